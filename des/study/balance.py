"""Finding the value that gives a win rate or a measure.

The search halves the range. A value far from the answer is dropped after as few as 50 fights,
so most fights are spent near it. The winner of a search looks better than it is, so its odds
are played again from a fresh seed.
"""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, replace

from des.config.scenario import Scenario
from des.documents.document import slug, text, where_of
from des.documents.problems import InputError, Where, input_error, quote, suggest
from des.study.odds import RunningTotals, check_measures, side_called
from des.study.results import Target
from des.study.session import Session, Variant
from des.study.stats import Estimate, Sums
from des.study.stopping import Goal, Looks
from des.study.totals import Totals
from des.study.workers.sample import Bounds

_USUAL_PRECISION = 0.025  # half of what counts as near, at even odds
_CAUTION = 1.6  # a search looks often, so it widens 95% intervals to about three sigma
_SCAN = (0, 8, 4, 2, 6, 1, 3, 5, 7)  # eighths of the range to try, until two straddle the target
_MOST_TRIALS = 40
_NO_WINNER_AFTER = 1_000
_NEAR = 0.1  # of one fight's standard deviation: 5 points at even odds, and 1.4 at 98%
_NEAR_CERTAINTY = 0.005  # for a rate of 0 or 1, which has no deviation
_ENOUGH_ALIKE = 400  # fights that hardly differ; any others take as many to be shown near


class _Glances(Looks):
    """Looks that come early and double at first: 50, 100, 200, 400, 600."""

    def after(self, fights: int) -> int:
        """Return the next number of fights at which to look at the figure."""
        if fights < self.every:
            return self.first << (fights // self.first).bit_length()
        return fights + self.every - fights % self.every


_GLANCES = _Glances(first=50, every=200)


def check_goal(fights: int | None, precision: float | None) -> Goal:
    """Return when to stop checking the answer on fresh dice.

    By default, once it is roughly known.
    """
    goal = Goal.of(fights, precision)
    is_default = fights is None and precision is None
    return replace(goal, precision=_USUAL_PRECISION) if is_default else goal


def search_goal(goal: Goal) -> Goal:
    """Return when to stop playing a value in the search, which needs only half the precision."""
    return goal if goal.precision is None else Goal.of(None, min(0.5, 2 * goal.precision))


def read_target(scenario: Scenario, name: str, wanted: float | str) -> Target:
    """Return a side or a measure, and the value wanted for it."""
    where, written = where_of(name) or Where(f"target {name[:80]}"), str(wanted).strip()
    try:
        value = float(written.removesuffix("%")) / (100 if written.endswith("%") else 1)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise input_error(where, f"{quote(wanted)} is not a number", "Write it as in party=0.5")
    if slug(name) in map(slug, scenario.sides):
        if not 0 <= value <= 1:
            raise input_error(where, f"a share cannot be {value:g}", "Use 0 to 1, or write 50%")
        return Target(side_called(scenario, name), value, True)
    try:
        check_measures(scenario, [text(name, where)])
    except InputError:
        if "." not in name and (fix := suggest(name, scenario.sides)).startswith("Did"):
            raise input_error(where, f"unknown side {quote(name)}", fix) from None
        raise
    return Target(str(name), value, False)


def sums_for(totals: Totals, target: Target) -> Sums | None:
    """Return the figure that the target is about.

    None if it is a share, and no fight was decided.
    """
    if not target.is_side:
        return totals.measures[target.name]
    wins, decided = totals.wins[totals.info.sides.index(target.name)], sum(totals.wins[:-1])
    return Sums.of_count(wins, decided) if decided else None


def estimate_for(totals: Totals, target: Target) -> Estimate | None:
    """Return the figure that the target is about, as a mean with its interval."""
    sums = sums_for(totals, target)
    return sums.estimate() if sums else None


def _reach(sums: Sums, times: float = _CAUTION) -> Bounds:
    """Return a figure's interval, widened. Where it has none, the search goes by the mean alone."""
    mean = sums.mean
    low, high = sums.interval() or (mean, mean)
    return mean - times * (mean - low), mean + times * (high - mean)


def _allows(sums: Sums, value: float, times: float = _CAUTION) -> bool:
    """Return whether a figure's widened interval includes a value."""
    low, high = _reach(sums, times)
    return low <= value <= high


def is_near(sums: Sums, wanted: float) -> bool | None:
    """Return True if the figure is shown to be near the wanted value, False if off, else None."""
    near = _NEAR * sums.deviation
    if sums.is_rate:
        near = max(_NEAR_CERTAINTY, _NEAR * math.sqrt(max(0, wanted * (1 - wanted))))
    if (interval := sums.interval()) is None:
        close = math.isclose(sums.mean, wanted, abs_tol=near)
        return close if sums.count >= _ENOUGH_ALIKE else None
    if not _allows(sums, wanted):
        return False
    return True if all(abs(end - wanted) <= near for end in interval) else None


@dataclass
class Search:
    """Halves the range of `variants` toward the target. A value is known by its place there."""

    session: Session
    variants: list[Variant]
    names: list[str]
    target: Target
    goal: Goal
    seed: int

    def __post_init__(self) -> None:
        self.totals_at: dict[int, Totals] = {}
        self._dropped: set[int] = set()

    def run(self) -> int:
        """Search, and give the place of the nearest value."""
        while (place := self._next()) is not None and len(self.totals_at) < _MOST_TRIALS:
            self._try(place, hasty=True)
            figure = self._figures().get(place)
            if figure and _allows(figure, self.target.value, 0.5):
                return self.nearest()
        # A value that was dropped early is known only roughly, and may yet be the nearest.
        if (pair := self.straddle()) and not self._is_clear(*pair):
            for place in sorted(self._dropped.intersection(pair)):
                self._try(place, hasty=False)
        return self.nearest()

    def nearest(self) -> int:
        """Return the value tried that comes nearest.

        Of equals, the one beside the target's crossing.
        """
        figures, pair = self._figures(), self.straddle() or ()
        if not figures:
            return min(self.totals_at)
        return min(figures, key=lambda at: (self._miss(figures[at].mean), at not in pair))

    def straddle(self) -> tuple[int, int] | None:
        """Return two values tried, with none between, that fall on either side of the target."""
        above = {at: one.mean > self.target.value for at, one in self._figures().items()}
        return next(((a, b) for a, b in itertools.pairwise(above) if above[a] != above[b]), None)

    def crossed(self) -> bool:
        """Return whether one value is clearly above the target, and another clearly below."""
        wanted = self.target.value
        clear = [one for one in self._figures().values() if not _allows(one, wanted)]
        return len({one.mean > wanted for one in clear}) == 2

    def _next(self) -> int | None:
        """Return the next value to try: halfway between two that straddle the target, or else a
        scan.
        """
        if pair := self.straddle():
            places = sorted(range(*pair), key=lambda at: abs(2 * at - sum(pair)))
        else:
            places = [eighths * (len(self.variants) - 1) // 8 for eighths in _SCAN]
        return next((at for at in places if at not in self.totals_at), None)

    def _try(self, place: int, hasty: bool) -> None:
        """Play one value until its figure is precise or, if `hasty`, clearly off the target."""

        def enough(totals: Totals) -> bool:
            self.totals_at[place] = totals
            if not _GLANCES.at(totals.fights):
                return False
            if (figure := sums_for(totals, self.target)) is None:
                return totals.fights >= _NO_WINNER_AFTER
            # A few fights can miss the rare ones that make up most of a mean.
            can_tell = figure.is_rate or totals.fights >= _GLANCES.every
            if hasty and can_tell and not _allows(figure, self.target.value):
                self._dropped.add(place)
                return True
            return self.goal.met(totals.wins, totals.measures.values())

        take = RunningTotals(self.names, enough).take
        self.session.play([self.variants[place]], self.seed, self.goal.fights, take, _GLANCES)

    def _is_clear(self, *pair: int) -> bool:
        """Return whether one of the two is surely nearer than the other."""
        figures = [self._figures()[at] for at in pair]
        misses = [sorted(map(self._miss, _reach(one, 1))) for one in figures]
        return misses[0][1] < misses[1][0] or misses[1][1] < misses[0][0]

    def _miss(self, figure: float) -> float:
        """Return how far a figure is from the target."""
        return abs(figure - self.target.value)

    def _figures(self) -> dict[int, Sums]:
        """Return the figure of each value that has been tried, in order."""
        found = {at: sums_for(one, self.target) for at, one in sorted(self.totals_at.items())}
        return {at: figure for at, figure in found.items() if figure is not None}
