"""A `Tick` holds the referee's work on the current tick."""

from __future__ import annotations

from enum import Enum
from typing import Final, final

from mypy_extensions import i64

from des.engine.plan.orders import NOBODY
from des.engine.state.combatant import Combatant
from des.engine.state.lane import Lane
from des.engine.state.pending import Fired, PendingEffect, Timer

NO_LANES: Final[list[Lane]] = []  # never added to
NO_TURNS: Final[list[int]] = []


class Step(Enum):
    """These are the stages of the current wave."""

    NONE = "none"
    ROLLED = "rolled"
    APPLIED = "applied"


@final
class Tick:
    """The referee's queues: who is due, what is pending, and who has to choose."""

    def __init__(self) -> None:
        """Start with every queue empty, on a tick that has yet to be opened."""
        self.is_new = True  # the referee has yet to open it
        self.timers: list[Timer] | None = None  # those that are still to go off
        self.has_instant_phase = False  # a phase of no length is waiting for its process to time it
        # Ranks.
        self.due: list[Lane] = []  # the next wave
        self.later: list[Lane] = []  # later ranks, the last first
        self.rank = 0  # the rank that is being played
        self.rank_began: i64 = 0  # the value of `waves` when that rank began
        self.side_rolls: dict[int, int] | None = None  # tie rolls that a whole side shares
        self.side_rolls_in = -1  # the round or tick that those hold for
        # The wave in hand.
        self.waves: i64 = 0  # how many this tick has had
        self.step = Step.NONE
        self.wave = NO_LANES
        self.landing = NO_LANES  # the wave, until its actions have been applied
        self.hurt: list[Combatant] = []  # those whose health the wave has to settle
        self.pending: list[PendingEffect] = []  # effects that are rolled and not yet applied
        self.fired: list[Fired] = []  # triggers that are set off and not yet rolled
        self.chain: list[str] = []  # the triggers that the wave has led to so far
        self.strikes: i64 = 0  # those being worked out, one inside another; none between steps
        # Turns.
        self.turns = NO_TURNS  # who has yet to finish a turn on this tick; replaced, never changed
        self.turn_of: i64 = NOBODY  # whose turn is under way
        self.is_declaring = False  # these turns are only for declaring, before initiative is rolled
        # Who has to choose, and who waits for something to happen.
        self.asking: list[Lane] = []  # those who choose in this wave
        self.holding: list[Lane] = []  # those who hold a shot or a spell
        self.holders_saw: i64 = 0  # `fight.changes` when the holds were last tested
        self.watching: list[Lane] = []  # those to look at when something happens
        self.watchers_saw: i64 = 0  # `fight.changes` when they were last looked at

    def take_due(self) -> list[Lane]:
        """Remove and return the lanes that are due."""
        due = self.due
        self.due = []
        return due

    def copy_to(self, twin: Tick, lanes: list[Lane]) -> None:
        """Copy every field to the same record of a fork, whose main lanes are given."""
        twin.is_new = self.is_new
        twin.timers = self.timers
        twin.has_instant_phase = self.has_instant_phase
        twin.due = twins(self.due, lanes)
        twin.later = twins(self.later, lanes)
        twin.rank = self.rank
        twin.rank_began = self.rank_began
        twin.side_rolls = None if self.side_rolls is None else self.side_rolls.copy()
        twin.side_rolls_in = self.side_rolls_in
        twin.turns = self.turns
        twin.turn_of = self.turn_of
        twin.is_declaring = self.is_declaring
        twin.waves = self.waves
        twin.step = self.step
        twin.chain = self.chain.copy()
        twin.wave = twins(self.wave, lanes)
        twin.landing = twins(self.landing, lanes)
        twin.hurt = [lanes[combatant.index].combatant for combatant in self.hurt]
        twin.pending = self.pending.copy()
        twin.fired = self.fired.copy()
        twin.asking = twins(self.asking, lanes)
        twin.holding = twins(self.holding, lanes)
        twin.watching = twins(self.watching, lanes)
        twin.holders_saw = self.holders_saw
        twin.watchers_saw = self.watchers_saw


def twins(old: list[Lane], lanes: list[Lane]) -> list[Lane]:
    """Return a fork's counterparts of the `old` lanes. `lanes` are the fork's main lanes."""
    counterparts: list[Lane] = []
    for lane in old:
        main = lanes[lane.combatant.index]
        if lane.is_side and main.side is not None:
            counterparts.append(main.side)
        else:
            counterparts.append(main)
    return counterparts
