"""A lane is a combatant's place in its action: plain data, which a process is a cursor over."""

from __future__ import annotations

from enum import Enum
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from des.engine.plan.clock import NEVER, Clock, ceil_div
from des.engine.plan.orders import Choice, CompiledOrder, Wake
from des.engine.plan.tables import NO_PHASE, NO_SCHEDULE, Ability, Ends, Schedule
from des.engine.state.combatant import Combatant
from des.engine.state.timeline import ProcessHandle

NO_REASONS: Final[list[Wake]] = []
NO_DETOUR: Final[list[int]] = []
NO_PLACE: Final = -1  # where a place on the map is expected, and there is none


class State(Enum):
    """These are the states of a lane. `time.phases` makes every change from one to another."""

    CHOOSING = "choosing"  # it has no action, and the referee is about to ask for one
    RESTING = "resting"  # it has no action, and waits for a time or for something to happen
    PLAYING = "playing"  # it is in a phase
    BLOCKED = "blocked"  # it is in a move, and waits for room
    DUE = "due"  # its phase or its rest is over, and it waits for its wave
    LANDING = "landing"  # its phase has ended in the wave in hand


class Rethink(Enum):
    """These are the reasons for asking a busy combatant as though it were free."""

    NO = "no"
    AT_GATE = "at a gate"
    ABORTING = "aborting"


@final
@mypyc_attr(acyclic=True)
class Action:
    """The action under way or, with no `order`, what is left of the last. Written by `phases`."""

    def __init__(self) -> None:
        """Start with no action under way."""
        self.order: CompiledOrder | None = None
        self.id: i64 = 0  # its number among the fight's actions, from 1
        self.target: Combatant | None = None
        self.began = 0  # the tick on which it began
        self.worked_from = 0  # later than `began` by the work that has been lost already
        self.landed: i64 = 0  # how many times it has taken effect
        self.paid = False  # a spell that lands several times is spent once
        self.damage_taken = 0
        self.ticks_aimed: i64 = 0  # in the phases of aiming that have ended since it last started
        self.ticks_held: i64 = 0  # likewise, in a hold
        self.is_identified = False  # its enemies have made out which spell it is
        self.schedule = NO_SCHEDULE
        self.origin = 0  # phase ends are measured from this tick, so rounding never piles up
        self.elapsed = 0  # native ticks from the origin to the end of this phase
        self.steps = 0  # since the origin
        self.at: i64 = 0  # the index of `phase` in the schedule
        self.phase = NO_PHASE
        self.entered = 0  # the tick on which this phase or step began
        self.followed_on = False  # the phase began where another ended
        self.planned_end = 0  # in a penalty: when what was broken would have ended
        self.schedule_to_resume: Schedule | None = None  # put aside while a penalty is played
        self.back_stage: i64 = 0  # the stage at which that schedule resumes

    def ability(self) -> Ability | None:
        """Return the ability that is in use, or None if there is no action."""
        return None if self.order is None else self.order.ability

    def time_aimed(self, now: int) -> int:
        """Return the ticks that the action has spent aiming since it last started."""
        return self.ticks_aimed + (now - self.entered if self.phase.is_aim else 0)

    def time_held(self, now: int) -> int:
        """Return the ticks for which the action has been held ready since it last started."""
        return self.ticks_held + (now - self.entered if self.phase.ends is Ends.HOLD else 0)

    def tick_after(self, native_ticks: int, clock: Clock) -> int:
        """Return the tick that is `native_ticks` after `origin`, allowing for haste or slowness."""
        # The pace is the fraction `scale_top / scale_bottom`, which multiplies every length.
        scaled = ceil_div(native_ticks * self.schedule.scale_top, self.schedule.scale_bottom)
        return self.origin + clock.span(scaled)

    def copy_to(self, twin: Action, combatants: list[Combatant]) -> None:
        """Copy every field to the same record of a fork, whose combatants are given."""
        twin.order = self.order
        twin.id = self.id
        twin.began = self.began
        twin.target = None if self.target is None else combatants[self.target.index]
        twin.worked_from = self.worked_from
        twin.landed = self.landed
        twin.paid = self.paid
        twin.damage_taken = self.damage_taken
        twin.ticks_aimed = self.ticks_aimed
        twin.ticks_held = self.ticks_held
        twin.is_identified = self.is_identified
        twin.schedule = self.schedule
        twin.origin = self.origin
        twin.elapsed = self.elapsed
        twin.steps = self.steps
        twin.at = self.at
        twin.phase = self.phase
        twin.entered = self.entered
        twin.followed_on = self.followed_on
        twin.planned_end = self.planned_end
        twin.schedule_to_resume = self.schedule_to_resume
        twin.back_stage = self.back_stage


@final
@mypyc_attr(acyclic=True)
class Move:
    """The steps of the action under way. Written by `movement`."""

    def __init__(self) -> None:
        """Start with no step taken or planned."""
        self.taken: i64 = 0  # how many steps so far
        self.wants: i64 = NO_PLACE  # where it steps in this wave; kept until the wave is over
        self.came_from: i64 = NO_PLACE  # its place before its last step
        self.line_from: i64 = NO_PLACE  # where a straight move set out
        self.sidesteps: i64 = 0  # steps in a row that brought it no nearer
        self.last_walk: i64 = 0  # how far its goal was a step ago
        self.held_up = False  # it lost its last step
        self.effort: i64 = 0  # steps' time spent so far on a squeeze, or on flying over someone
        self.is_midway = False  # this step's time went into `effort`
        self.detour = NO_DETOUR  # its places, from the end back; replaced and never changed
        self.detour_at: i64 = 0  # which of them it has got to
        self.detour_to: i64 = -1  # the square where its goal was
        self.gives_up = False  # its destination is taken, so the move is to end
        self.resumes = False  # a scripted move, which goes on next round if this one's is too short

    def copy_to(self, twin: Move) -> None:
        """Copy every field to the same record of a fork."""
        twin.taken = self.taken
        twin.wants = self.wants
        twin.came_from = self.came_from
        twin.line_from = self.line_from
        twin.sidesteps = self.sidesteps
        twin.last_walk = self.last_walk
        twin.held_up = self.held_up
        twin.effort = self.effort
        twin.is_midway = self.is_midway
        twin.detour = self.detour
        twin.detour_at = self.detour_at
        twin.detour_to = self.detour_to
        twin.gives_up = self.gives_up
        twin.resumes = self.resumes


@final
@mypyc_attr(acyclic=True)
class Question:
    """This says whether a lane is being asked what to do, and its answer. `questions` writes it."""

    def __init__(self) -> None:
        self.asked = False
        self.reasons = NO_REASONS  # why a busy lane is asked to react
        self.rethink = Rethink.NO
        self.answered = False
        self.choice: Choice | None = None
        self.said_at = -1  # the tick of its last answer
        self.queued: CompiledOrder | None = None  # chosen already, to follow a penalty
        self.held_back: CompiledOrder | None = None  # an order that waits for its `hold_until`
        self.held_since = 0  # the tick on which that wait began
        self.alert = False  # it has no action, and is asked again when something happens
        self.watched = False  # it is in `tick.watching`
        self.seen: i64 = 0  # the fight's count of changes when it last looked

    def copy_to(self, twin: Question) -> None:
        """Copy every field to the same record of a fork."""
        twin.asked = self.asked
        twin.reasons = self.reasons
        twin.rethink = self.rethink
        twin.answered = self.answered
        twin.choice = self.choice
        twin.said_at = self.said_at
        twin.queued = self.queued
        twin.held_back = self.held_back
        twin.held_since = self.held_since
        twin.alert = self.alert
        twin.watched = self.watched
        twin.seen = self.seen


@final
class Lane:
    """A combatant's place in its action.

    Each has a main lane, and may have a side lane for what it does beside that.
    """

    def __init__(self, combatant: Combatant, is_side: bool) -> None:
        """Create a lane that has no action, and is about to choose one."""
        self.combatant: Final = combatant
        self.is_side = is_side
        self.index: i64 = 2 * combatant.index + int(is_side)  # sorts a side lane after its main
        self.state = State.CHOOSING
        self.due = NEVER  # when its phase or its rest ends
        self.owed = 0  # native ticks of delay that it has yet to serve
        self.free_at = 0  # the tick before which it cannot act, as its turn is used up
        self.rank = 0  # what `tick.later` is sorted by
        self.action: Final = Action()
        self.move: Final = Move()
        self.question: Final = Question()
        self.process: Final = ProcessHandle()
        self.side: Lane | None = None  # a main lane's side lane, once it has one

    def is_busy(self) -> bool:
        """Return whether an action is under way."""
        return self.action.order is not None

    def is_free(self) -> bool:
        """Return whether the lane is asked what to do next, rather than whether to react.

        That is so if it has no action, or is being asked to rethink the one that it has.
        """
        return self.action.order is None or self.question.rethink is not Rethink.NO

    def is_due(self) -> bool:
        """Return whether its phase has ended, and the referee has yet to move it on."""
        return self.state is State.DUE or self.state is State.LANDING

    def with_referee(self) -> bool:
        """Return whether the lane waits for the referee, and so needs no timeout.

        That is so when it is about to be asked for a choice, or its phase has ended.
        """
        return self.state is State.CHOOSING or self.is_due()

    def clone(self, combatants: list[Combatant]) -> Lane:
        """Return a copy for a fork, whose combatants are given."""
        twin = Lane(combatants[self.combatant.index], self.is_side)
        twin.state = self.state
        twin.due = self.due
        twin.rank = self.rank
        twin.owed = self.owed
        twin.free_at = self.free_at
        self.action.copy_to(twin.action, combatants)
        self.move.copy_to(twin.move)
        self.question.copy_to(twin.question)
        twin.side = None if self.side is None else self.side.clone(combatants)
        return twin
