"""A lane is a combatant's place in its action: plain data, which a process is a cursor over."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from simpy import Event, Process

from des.engine.clock import NEVER
from des.engine.orders import Order
from des.engine.tables import Ability, Phase, Routine

if TYPE_CHECKING:
    from des.engine.fight import Fight
    from des.engine.fighter import Fighter

NO_PHASE: Final = Phase(name="", stage=0)
NO_ROUTINE: Final = Routine(phases=[])

# Why a busy combatant is asked as though it were free.
AT_GATE: Final = 1
ABORTING: Final = 2


@final
class Lane:
    def __init__(self, fight: Fight, fighter: Fighter, index: int) -> None:
        self.fight = fight
        self.fighter = fighter
        self.index = index  # odd for a side lane

        # The action under way.
        self.order: Order | None = None
        self.action_id = 0
        self.target: Fighter | None = None
        self.began = 0
        self.worked_from = 0  # later than `began` by the work that has been lost already
        self.landed = False
        self.damage_taken = 0
        self.routine = NO_ROUTINE
        self.origin = 0  # phase ends are measured from this tick, so rounding never piles up
        self.elapsed = 0  # native ticks from the origin to the end of this phase
        self.queued: Order | None = None  # chosen already, to follow a penalty

        # The phase under way.
        self.at = 0
        self.phase = NO_PHASE
        self.entered = 0
        self.due = NEVER
        self.followed_on = False  # it began where another ended

        # The move under way.
        self.steps = 0  # since the origin
        self.steps_taken = 0
        self.sidesteps = 0
        self.came_from = -1
        self.last_walk = 0
        self.blocked = False
        self.held_up = False  # it lost its last step
        self.gives_up = False
        self.resumes = False  # a scripted move, which goes on next round if this one's is too short

        # Its business with the referee.
        self.with_referee = True
        self.ended = False  # the phase's time is up
        self.settling = False  # and it is in the wave being settled
        self.rank = 0
        self.alert = False  # without an order, and asked again when something happens
        self.watched = False
        self.seen = 0
        self.said_at = -1
        self.wants = -1  # the square that it is about to step to

        # The question, and the answer.
        self.asked = False
        self.concerns = 0
        self.rethink = 0
        self.decided = False
        self.answer: Order | None = None
        self.answer_for: Order | None = None  # the order that the answer prepares for
        self.answer_target: Fighter | None = None
        self.ask_again = 0  # the tick to come back on, if the answer has to wait
        self.subject: Fighter | None = None  # what formulas call `target`
        self.trial: Order | None = None  # the order that formulas speak of

        # The process.
        self.process: Process | None = None
        self.alarm: Event | None = None
        self.awake = True  # it will read this lane again before time moves

    def ability(self) -> Ability | None:
        return None if self.order is None else self.order.ability

    def aim_at(self, target: Fighter | None) -> None:
        if target is not self.target:
            if self.target is not None:
                self.target.sought_by.remove(self)
            if target is not None:
                target.sought_by.append(self)
            self.target = target

    def is_busy(self) -> bool:
        return self.order is not None

    def is_free(self) -> bool:
        """Whether the question is what to do next, rather than whether to react."""
        return self.order is None or self.rethink != 0

    def close(self) -> None:
        if self.process is not None:
            self.process.target.callbacks.clear()
            self.process = None

    def copy_from(self, other: Lane) -> None:
        """Take on the other's state, but for what points into its own fight."""
        self.order, self.action_id, self.began = other.order, other.action_id, other.began
        self.landed, self.damage_taken, self.queued = other.landed, other.damage_taken, other.queued
        self.routine, self.origin, self.elapsed = other.routine, other.origin, other.elapsed
        self.worked_from, self.resumes = other.worked_from, other.resumes
        self.at, self.phase, self.entered = other.at, other.phase, other.entered
        self.due, self.followed_on = other.due, other.followed_on
        self.steps, self.steps_taken = other.steps, other.steps_taken
        self.sidesteps, self.came_from = other.sidesteps, other.came_from
        self.last_walk, self.blocked, self.held_up = other.last_walk, other.blocked, other.held_up
        self.with_referee, self.ended, self.rank = other.with_referee, other.ended, other.rank
        self.alert, self.watched = other.alert, other.watched
        self.seen, self.said_at = other.seen, other.said_at
        self.asked, self.concerns, self.rethink = other.asked, other.concerns, other.rethink
        self.decided, self.ask_again = other.decided, other.ask_again
        self.answer, self.answer_for, self.trial = other.answer, other.answer_for, other.trial
