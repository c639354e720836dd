"""This module walks a schedule's phases to find their lengths, over every way the dice can fall."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from des.engine.plan.clock import Clock
from des.engine.plan.lineup import Plan
from des.engine.plan.tables import Ends, Phase, Schedule
from des.engine.state.lane import Action
from des.study.timing.odds import Odds, Unknowable, check_size, is_endless, outcomes

_NEARLY_ALWAYS = Fraction(99, 100)


class _Case(NamedTuple):
    """How far an action has got, for one way that its dice may have fallen."""

    native_at_gate: int  # the time at its last gate, or at its start, in native ticks
    played_at_gate: int  # the same time, in the ticks that the fight is played in
    work: int  # the native ticks of the phases since then, not yet scaled or rounded


@dataclass(frozen=True)
class Spread:
    """The least, the mean and the most of something that dice may decide."""

    low: float
    mean: float
    high: float
    endless: bool = False  # dice explode, so `high` is only what 99 rolls in 100 keep within

    @classmethod
    def of(cls, odds: Odds, endless: bool, unit: Fraction = Fraction(1)) -> Spread:
        """Summarize a distribution as its minimum, mean and maximum, each multiplied by `unit`."""
        mean = sum((value * chance for value, chance in odds.items()), Fraction(0))
        high = _quantile(odds, _NEARLY_ALWAYS if endless else Fraction(1))
        return cls(_number(unit * min(odds)), _number(unit * mean), _number(unit * high), endless)

    def __add__(self, other: Spread) -> Spread:
        """Return the spread of the sum, rounded so that 0.1 + 0.2 shows as 0.3."""
        return Spread(
            low=round(self.low + other.low, 9),
            mean=round(self.mean + other.mean, 9),
            high=round(self.high + other.high, 9),
            endless=self.endless or other.endless,
        )


@dataclass(frozen=True)
class Length:
    """A length of time that dice may decide, in each of three units."""

    ticks: Spread  # native
    clock_ticks: Spread
    seconds: Spread

    def __add__(self, other: Length) -> Length:
        clock_ticks = self.clock_ticks + other.clock_ticks
        return Length(self.ticks + other.ticks, clock_ticks, self.seconds + other.seconds)


class PhaseTimer:
    """This class finds the `lengths` of a schedule's phases, its `first_landing` and its `total`.

    A length is None where only the fight can tell it, and so is every total after it.

    Where actions wait for a slot, the walk starts with the round, and `wait` is the first wait.
    """

    def __init__(self, schedule: Schedule, slots: int, plan: Plan) -> None:
        """Walk the whole schedule. `slots` is a bitmask of the slots in which it may begin."""
        self._schedule = schedule
        self._slots = slots
        self._plan = plan
        self._action = Action()  # only to scale and round times as the engine does
        self._action.schedule = schedule
        self._native_clock = Clock(plan.clock.native, plan.clock.native, is_divided=False)
        self._start = self._until_slot(0, slots)  # native ticks into the round
        # The chance of each `_Case`.
        self._cases = {_Case(self._start, plan.clock.span(self._start), work=0): Fraction(1)}
        self._is_known = True  # until a phase's length depends on the fight
        self._is_endless = False  # until a phase rolls exploding dice
        self.wait = self._length_so_far() if self._start else None
        self.lengths: list[Length | None] = []
        self.first_landing: Length | None = None
        self.landings = sum(phase.lands for phase in schedule.phases)
        for phase in schedule.phases:
            self.lengths.append(self._walk_phase(phase))
            if phase.lands and self.first_landing is None:
                self.first_landing = self._length_so_far()
        self.total = self._length_so_far()

    def period(self) -> Fraction | None:
        """Return the mean seconds from one beginning to the next, when it is done over and over.

        It is None if only the fight can tell, or if the action takes no time.
        """
        if not self._is_known:
            return None
        clock, seconds = self._plan.clock, Fraction(0)
        for case, chance in self._cases.items():
            native, played = self._time_reached(case)
            if self._plan.rounds.has_turns:  # it can begin only once in a turn
                seconds += chance * max(native, self._plan.rounds.length) * clock.native
            elif self._plan.rounds.slotted:  # it must wait for a slot in which it may begin
                native += self._until_slot(native, self._slots) - self._start
                seconds += chance * native * clock.native
            else:
                seconds += chance * played * clock.tick
        return seconds or None

    def _walk_phase(self, phase: Phase) -> Length | None:
        """Advance every case through one phase, and return the phase's length if it is knowable."""
        try:
            rolls = self._rolls_of(phase)
            check_size(len(rolls) * len(self._cases))
            endless = phase.rolled is not None and is_endless(phase.rolled)
        except Unknowable:
            self._is_known = False
            return None
        next_cases: dict[_Case, Fraction] = defaultdict(Fraction)
        lengths: list[tuple[int, int, Fraction]] = []  # native ticks, clock ticks and their chance
        clock = self._plan.clock
        for case, case_chance in self._cases.items():
            native_start, played_start = self._time_reached(case)
            for roll, roll_chance in rolls.items():
                chance = case_chance * roll_chance
                next_case = self._case_after(case, phase, roll)
                next_cases[next_case] += chance
                native_end, played_end = self._time_reached(next_case)
                clock_ticks = clock.shown(played_end) - clock.shown(played_start)
                lengths.append((native_end - native_start, clock_ticks, chance))
        self._cases = next_cases
        self._is_endless |= endless
        return _length(tuple(lengths), endless, clock.tick)

    def _rolls_of(self, phase: Phase) -> Odds:
        """Return the chance of each number of ticks for a phase, or raise `Unknowable`."""
        if phase.ends in (Ends.HOLD, Ends.PLANNED_END):
            raise Unknowable  # it waits for something in the fight
        steps_take_time = self._schedule.step_top != 0
        if phase.ends == Ends.STEPS and steps_take_time:
            raise Unknowable  # it depends on how far the move is
        return {phase.ticks: Fraction(1)} if phase.rolled is None else outcomes(phase.rolled)

    def _case_after(self, case: _Case, phase: Phase, roll: int) -> _Case:
        """Return a case's times after one more phase, whose dice gave `roll`."""
        native, played = self._time_reached(case)
        if phase.ends == Ends.TIMED:
            # If a roll would leave the whole action with no length, it counts as one tick.
            no_time_before = native == self._start
            no_time_after = roll + phase.to_end == 0
            if phase.rolled is not None and no_time_before and no_time_after:
                roll = 1
            return case._replace(work=case.work + roll)
        # The phase is a gate. Its wait is not scaled, and work is counted afresh from its end.
        wait = 0
        if phase.ends == Ends.SLOT:
            wait = self._until_slot(native, slots=1 << phase.slot)
        elif phase.ends == Ends.NEXT_ROUND:
            wait = self._plan.rounds.until_next(self._plan.rounds.start + native)
        return _Case(native + wait, played + wait, work=0)

    def _time_reached(self, case: _Case) -> tuple[int, int]:
        """Return the time that a case has reached, in native ticks and in the fight's ticks.

        Work is scaled and rounded from the start of the action, or from its last gate.
        """
        native_work = self._action.tick_after(case.work, self._native_clock)
        played_work = self._action.tick_after(case.work, self._plan.clock)
        return case.native_at_gate + native_work, case.played_at_gate + played_work

    def _until_slot(self, tick: int, slots: int) -> int:
        """Return the native ticks from `tick` of the round until a slot in the bitmask `slots`."""
        return self._plan.rounds.until_slot(self._plan.rounds.start + tick, slots)

    def _length_so_far(self) -> Length | None:
        """Return the length of the phases walked so far, or None if only the fight can tell."""
        if not self._is_known:
            return None
        clock = self._plan.clock
        lengths = []
        for case, chance in self._cases.items():
            native, played = self._time_reached(case)
            lengths.append((native, clock.shown(played), chance))
        return _length(tuple(lengths), self._is_endless, clock.tick)


@lru_cache(maxsize=1024)  # most actions of most members take the same few lengths
def _length(cases: tuple[tuple[int, int, Fraction], ...], endless: bool, tick: Fraction) -> Length:
    """Build a length from cases, each of which is native ticks, clock ticks and a chance."""
    native: Odds = defaultdict(Fraction)
    shown: Odds = defaultdict(Fraction)
    for native_ticks, clock_ticks, chance in cases:
        native[native_ticks] += chance
        shown[clock_ticks] += chance
    seconds = Spread.of(shown, endless, tick)
    return Length(Spread.of(native, endless), Spread.of(shown, endless), seconds)


def _quantile(odds: Odds, share: Fraction) -> int:
    """Return the least value that this share of all rolls does not exceed."""
    chance_so_far = Fraction(0)
    for value in sorted(odds):
        chance_so_far += odds[value]
        if chance_so_far >= share:
            break
    return value


def _number(exact: Fraction) -> float:
    """Return a fraction as an `int` if it is whole, and otherwise as a `float`."""
    return int(exact) if exact.denominator == 1 else float(exact)
