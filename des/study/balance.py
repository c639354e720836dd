"""This module finds the value that gives a win rate or a measure.

The search halves the range. A value far from the answer is dropped after as few as 50 fights,
so most fights are spent near it. The winner of a search looks better than it is, so its odds
are played again from a fresh seed. If that check misses the target, the search goes on.
"""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, replace

from des.config.scenario import Scenario
from des.documents.document import slug, text, where_of
from des.documents.problems import InputError, Where, input_error, quote, suggest
from des.study import limits
from des.study.odds import RunningTotals, check_measures, side_called
from des.study.results import Target
from des.study.session import Session, Variant
from des.study.stats import Estimate, Sums
from des.study.stopping import Goal, Looks
from des.study.totals import Totals
from des.study.workers.sample import Bounds

_USUAL_PRECISION = 0.025  # half of what counts as near, at even odds
_WIDENING = 1.6  # a search looks often, so it widens 95% intervals to about three sigma
_INNER_SHARE = 0.5  # a search ends at a value with the target in this inner share of its interval
_SCAN_ORDER = (
    0,
    8,
    4,
    2,
    6,
    1,
    3,
    5,
    7,
)  # eighths of the range to try, until two straddle the target
_MAX_TRIALS = 40
_MAX_CHECKS = 8
_NO_WINNER_AFTER = 1_000  # give up on a value after so many fights, if all are draws
_NEAR = 0.1  # of one fight's standard deviation: 5 points at even odds, and 1.4 at 98%
_NEAR_CERTAINTY = 0.005  # for a rate of 0 or 1, which has no deviation
_ENOUGH_ALIKE = 400  # fights that hardly differ, after which their mean is trusted with no interval


class _EarlyLooks(Looks):
    """These looks come early, and double at first: at 50, 100, 200, 400, 600 fights and so on."""

    def after(self, fights: int) -> int:
        """Return the next number of fights at which to look at the figure."""
        if fights < self.every:
            look = self.first
            while look <= fights:
                look *= 2
            return look
        return (fights // self.every + 1) * self.every  # the next multiple of `every`


_EARLY_LOOKS = _EarlyLooks(first=50, every=200)


def check_goal(fights: int | None, precision: float | None) -> Goal:
    """Return when to stop checking the search's answer on fresh dice.

    With neither `fights` nor `precision`, the check stops at a rough default precision.
    """
    goal = Goal.of(fights, precision)
    is_default = fights is None and precision is None
    return replace(goal, precision=_USUAL_PRECISION) if is_default else goal


def search_goal(goal: Goal) -> Goal:
    """Return when to stop playing one value during the search, given the final check's `goal`.

    The search only has to tell values apart, so its intervals may be twice as wide.
    """
    if goal.precision is None:  # the number of fights is fixed
        return goal
    return Goal.of(fights=None, precision=min(limits.COARSEST_PRECISION, 2 * goal.precision))


def read_target(scenario: Scenario, name: str, wanted: float | str) -> Target:
    """Check `--target NAME=WANTED`, where the name is a side or a measure, and return it."""
    where = where_of(name) or Where(f"target {name[:80]}")
    value = _read_number(wanted, where)
    if slug(name) in map(slug, scenario.sides):
        if not 0 <= value <= 1:
            raise input_error(where, f"a share cannot be {value:g}", "Use 0 to 1, or write 50%")
        return Target(side_called(scenario, name), value, is_side=True)
    try:
        check_measures(scenario, [text(name, where)])
    except InputError:
        # It is no measure either. If it is close to the name of a side, that is the likelier slip.
        fix = suggest(name, scenario.sides)
        resembles_a_side = "." not in name and fix.startswith("Did")  # "Did you mean ...?"
        if resembles_a_side:
            raise input_error(where, f"unknown side {quote(name)}", fix) from None
        raise
    return Target(str(name), value, is_side=False)


def _read_number(wanted: float | str, where: Where) -> float:
    """Return a finite number that is written as in `0.5` or `50%`, and refuse anything else."""
    written = str(wanted).strip()
    try:
        value = float(written.removesuffix("%"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise input_error(where, f"{quote(wanted)} is not a number", "Write it as in party=0.5")
    return value / 100 if written.endswith("%") else value


def sums_for(totals: Totals, target: Target) -> Sums | None:
    """Return the sums of the target's measure, or of its side's share of the decided fights.

    A share is None if no fight was decided.
    """
    if not target.is_side:
        return totals.measures[target.name]
    wins = totals.wins[totals.info.sides.index(target.name)]
    decided = sum(totals.wins[:-1])  # the last count is of draws
    return Sums.of_count(wins, decided) if decided else None


def estimate_for(totals: Totals, target: Target) -> Estimate | None:
    """Return the figure that the target is about, as a mean with its interval."""
    sums = sums_for(totals, target)
    return sums.estimate() if sums else None


def _widened_interval(sums: Sums, factor: float = _WIDENING) -> Bounds:
    """Return a figure's interval widened by `factor`, or just its mean if it has no interval."""
    mean = sums.mean
    low, high = sums.interval() or (mean, mean)
    return mean - factor * (mean - low), mean + factor * (high - mean)


def _could_be(sums: Sums, value: float, factor: float = _WIDENING) -> bool:
    """Return whether a figure's widened interval includes a value."""
    low, high = _widened_interval(sums, factor)
    return low <= value <= high


def is_near(sums: Sums, wanted: float) -> bool | None:
    """Return whether a figure is near the wanted value, or None if its fights cannot yet tell.

    It is near if its whole interval is within a tolerance of `wanted`, and not near if even its
    widened interval excludes `wanted`.
    """
    tolerance = _tolerance(sums, wanted)
    interval = sums.interval()
    if interval is None:  # nearly every fight gave the same value, so only the mean can be judged
        if sums.count < _ENOUGH_ALIKE:
            return None
        return math.isclose(sums.mean, wanted, abs_tol=tolerance)
    if not _could_be(sums, wanted):
        return False
    is_surely_near = all(abs(end - wanted) <= tolerance for end in interval)
    return True if is_surely_near else None


def _tolerance(sums: Sums, wanted: float) -> float:
    """Return how far a figure may be from `wanted` and still count as near it.

    This is a fixed share of one fight's standard deviation.
    """
    if not sums.is_rate:
        return _NEAR * sums.deviation
    variance = max(0, wanted * (1 - wanted))  # of a yes-or-no figure with the wanted rate
    return max(_NEAR_CERTAINTY, _NEAR * math.sqrt(variance))


@dataclass
class Search:
    """A search halves the range of `variants` toward the target.

    Each variant has one value of the PATH. A value is known by its place: its index in `variants`.
    """

    session: Session
    variants: list[Variant]
    names: list[str]  # the measures to record
    target: Target
    goal: Goal  # when to stop playing one value
    seed: int

    def __post_init__(self) -> None:
        self.totals_at: dict[int, Totals] = {}  # by place, for each value that has been tried
        # By place, the checks on fresh dice that missed the target. They overrule `totals_at`.
        self.misses: dict[int, Totals] = {}
        # Places that were given up early, as clearly off the target.
        self._dropped: set[int] = set()

    def run(self) -> int:
        """Run the search, and return the place of the value that comes nearest to the target."""
        while len(self.totals_at) < _MAX_TRIALS:
            place = self._next_place()
            if place is None:
                break
            self._play_value(place, may_drop=True)
            figure = self._figures().get(place)
            is_on_target = figure and _could_be(figure, self.target.value, factor=_INNER_SHARE)
            if is_on_target:
                return self.nearest()
        # No value is on target, so the answer is one of the two on either side of it. If either was
        # dropped early it is known only roughly, so play it in full before choosing.
        pair = self.straddle()
        if pair and not self._one_is_surely_nearer(*pair):
            for place in pair:
                if place in self._dropped and place not in self.misses:
                    self._play_value(place, may_drop=False)
        return self.nearest()

    def after_miss(self, place: int, check: Totals) -> int | None:
        """Search on from a value whose check missed the target, and return the next to check.

        Return None if no unchecked value is nearer, or could be on the target.
        """
        self.misses[place] = check
        if len(self.misses) >= _MAX_CHECKS:
            return None
        nearest = self.run()
        figures, pair = self._figures(), self.straddle() or ()
        for other in (nearest, *pair):
            is_nearer = other == nearest and other in pair
            could_meet = _could_be(figures[other], self.target.value)
            if other not in self.misses and (is_nearer or could_meet):
                return other
        return None

    def nearest_miss(self) -> int:
        """Return the place of the value whose check missed the target by the least."""
        figures = self._figures()
        return min(self.misses, key=lambda place: self._distance_to_target(figures[place].mean))

    def across_jump(self, place: int) -> int | None:
        """Return the place next to this one, if the two are clearly on either side of the target.

        Return None if no neighbour has been shown to be.
        """
        is_above = self._clearly_off()
        for other in (place - 1, place + 1):
            if {is_above.get(place), is_above.get(other)} == {True, False}:
                return other
        return None

    def nearest(self) -> int:
        """Return the place of the tried value that comes nearest to the target.

        A tie goes to a value that is next to where the figure crosses the target.
        """
        figures = self._figures()
        if not figures:  # every fight was a draw, so no value is nearer than another
            return min(self.totals_at)
        distances = {place: self._distance_to_target(sums.mean) for place, sums in figures.items()}
        beside_crossing = self.straddle() or ()
        return min(distances, key=lambda place: (distances[place], place not in beside_crossing))

    def straddle(self) -> tuple[int, int] | None:
        """Return the places of two neighbouring tried values on opposite sides of the target."""
        is_above = {place: sums.mean > self.target.value for place, sums in self._figures().items()}
        for left, right in itertools.pairwise(is_above):
            if is_above[left] != is_above[right]:
                return left, right
        return None

    def crossed(self) -> bool:
        """Return whether one value is clearly above the target, and another clearly below."""
        return set(self._clearly_off().values()) == {True, False}

    def _clearly_off(self) -> dict[int, bool]:
        """Return whether the figure is above the target, at each place where it is clearly off."""
        wanted = self.target.value
        return {
            place: sums.mean > wanted
            for place, sums in self._figures().items()
            if place in self.misses or not _could_be(sums, wanted)
        }

    def _next_place(self) -> int | None:
        """Return the place of the next value to try, or None if there is none left.

        It is halfway between two that straddle the target. Until two do, the range is scanned.
        """
        if pair := self.straddle():
            left, right = pair
            middle = (left + right) / 2
            places = sorted(range(left, right), key=lambda place: abs(place - middle))
        else:
            places = [eighths * (len(self.variants) - 1) // 8 for eighths in _SCAN_ORDER]
        return next((place for place in places if place not in self.totals_at), None)

    def _play_value(self, place: int, may_drop: bool) -> None:
        """Play one value until its figure is precise or, if `may_drop`, clearly off the target.

        Its totals are kept in `totals_at`, and its place in `_dropped` if it is given up early.
        """

        def enough(totals: Totals) -> bool:
            self.totals_at[place] = totals
            if not _EARLY_LOOKS.at(totals.fights):  # play may stop only at set numbers of fights
                return False
            if (figure := sums_for(totals, self.target)) is None:
                return totals.fights >= _NO_WINNER_AFTER  # every fight so far was a draw
            # A few fights can miss the rare ones that make up most of a mean.
            can_tell = figure.is_rate or totals.fights >= _EARLY_LOOKS.every
            if may_drop and can_tell and not _could_be(figure, self.target.value):
                self._dropped.add(place)
                return True
            return self.goal.met(totals.wins, totals.measures.values())

        self._dropped.discard(place)
        take = RunningTotals(self.names, enough).take
        self.session.play([self.variants[place]], self.seed, self.goal.fights, take, _EARLY_LOOKS)

    def _one_is_surely_nearer(self, left: int, right: int) -> bool:
        """Return whether one of two places is nearer to the target, even allowing for luck.

        That is so if both ends of its interval are nearer than both ends of the other's.
        """
        figures = self._figures()

        def distances_of_ends(place: int) -> list[float]:
            interval = _widened_interval(figures[place], factor=1)
            return [self._distance_to_target(end) for end in interval]

        left_ends, right_ends = distances_of_ends(left), distances_of_ends(right)
        return max(left_ends) < min(right_ends) or max(right_ends) < min(left_ends)

    def _distance_to_target(self, figure: float) -> float:
        """Return how far a figure is from the target."""
        return abs(figure - self.target.value)

    def _figures(self) -> dict[int, Sums]:
        """Return the measured result at each tried place that has one, by place and in order."""
        known = sorted((self.totals_at | self.misses).items())
        figures = {place: sums_for(totals, self.target) for place, totals in known}
        return {place: figure for place, figure in figures.items() if figure is not None}
