"""The referee's work on the tick in hand."""

from __future__ import annotations

from enum import Enum
from typing import Final, final

from mypy_extensions import i64

from des.engine.state.combatant import Combatant
from des.engine.state.lane import Lane
from des.engine.state.pending import Fired, PendingEffect, Timer

NO_LANES: Final[list[Lane]] = []  # never added to


class Step(Enum):
    """How far the wave in hand has got."""

    NONE = "none"
    ROLLED = "rolled"
    APPLIED = "applied"


@final
class Tick:
    """The referee's queues: who is due, what is pending, and who has to choose."""

    def __init__(self) -> None:
        self.is_new = True
        self.timers: list[Timer] | None = None  # those that are still to go off
        self.hurry = False  # a phase of no length is waiting for its process to time it
        # Ranks.
        self.due: list[Lane] = []  # the next wave
        self.later: list[Lane] = []  # later ranks, the last first
        self.rank = 0
        self.rank_began: i64 = 0  # after so many waves
        self.side_rolls: dict[int, int] | None = None
        self.side_rolls_in = -1
        # The wave in hand.
        self.waves: i64 = 0
        self.step = Step.NONE
        self.wave = NO_LANES
        self.landing = NO_LANES  # the wave, until its actions have been applied
        self.hurt: list[Combatant] = []
        self.pending: list[PendingEffect] = []
        self.fired: list[Fired] = []
        self.chain: list[str] = []  # the triggers that the wave has led to so far
        self.strikes: i64 = 0  # those being worked out, one inside another; none between steps
        # Who has to choose, and who waits for something to happen.
        self.asking: list[Lane] = []
        self.holding: list[Lane] = []
        self.holders_saw: i64 = 0
        self.watching: list[Lane] = []
        self.watchers_saw: i64 = 0

    def take_due(self) -> list[Lane]:
        """Remove and return the lanes that are due."""
        due, self.due = self.due, []
        return due

    def copy_to(self, twin: Tick, lanes: list[Lane]) -> None:
        """Copy every field to the same record of a fork, whose main lanes are given."""
        twin.is_new, twin.timers, twin.hurry = self.is_new, self.timers, self.hurry
        twin.due, twin.later = twins(self.due, lanes), twins(self.later, lanes)
        twin.rank, twin.rank_began = self.rank, self.rank_began
        twin.side_rolls = None if self.side_rolls is None else self.side_rolls.copy()
        twin.side_rolls_in = self.side_rolls_in
        twin.waves, twin.step, twin.chain = self.waves, self.step, self.chain.copy()
        twin.wave, twin.landing = twins(self.wave, lanes), twins(self.landing, lanes)
        twin.hurt = [lanes[combatant.index].combatant for combatant in self.hurt]
        twin.pending, twin.fired = self.pending.copy(), self.fired.copy()
        twin.asking = twins(self.asking, lanes)
        twin.holding, twin.watching = twins(self.holding, lanes), twins(self.watching, lanes)
        twin.holders_saw, twin.watchers_saw = self.holders_saw, self.watchers_saw


def twins(old: list[Lane], lanes: list[Lane]) -> list[Lane]:
    """Return the same lanes in a fork, whose main lanes are given."""
    found: list[Lane] = []
    for lane in old:
        main = lanes[lane.combatant.index]
        found.append(main.side if lane.is_side and main.side is not None else main)
    return found
