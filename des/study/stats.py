"""Intervals. Sums are whole numbers, so no figure depends on how the fights were shared out."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from des.study.workers.sample import ANYTHING, YES_OR_NO, Bounds

Z = 1.959963984540054  # 95% of a normal distribution lies within so many standard deviations
FEWEST_UNUSUAL = 5  # fights that differ from the commonest, before their spread means anything


@dataclass(frozen=True)
class Rate:
    """How often something happened, with its 95% Wilson interval."""

    count: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """A mean, with its 95% interval. Both ends are None if there is too little spread for one."""

    mean: float
    low: float | None
    high: float | None

    def covers(self, value: float) -> bool:
        """Return whether the interval includes a value. With no interval, no value is ruled out."""
        return self.low is None or self.high is None or self.low <= value <= self.high


def z_for(comparisons: int) -> float:
    """Return the Z at which so many intervals all hold, 95% of the time (Bonferroni)."""
    from statistics import NormalDist

    return NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons))


def wilson(count: int, trials: int, z: float = Z) -> Rate:
    """Return a rate, with Wilson's interval."""
    if not trials:
        return Rate(0, 0.0, 0.0, 1.0)
    centre = (count + z * z / 2) / (trials + z * z)
    half = z * math.sqrt(count * (trials - count) / trials + z * z / 4) / (trials + z * z)
    low, high = centre - half if count else 0.0, centre + half if count < trials else 1.0
    return Rate(count, count / trials, low, high)


def share(count: int, trials: int) -> Estimate:
    """Return a rate and its Wilson interval as an `Estimate`."""
    found = wilson(count, trials)
    return Estimate(found.rate, found.low, found.high)


def apart(first: Rate, second: Rate) -> Estimate:
    """Return one rate less another from other fights, with Newcombe's interval."""
    gap = first.rate - second.rate
    below = math.hypot(first.rate - first.low, second.high - second.rate)
    above = math.hypot(first.high - first.rate, second.rate - second.low)
    return Estimate(gap, gap - below, gap + above)


def student(freedom: int, z: float = Z) -> float:
    """Return Student's t for a small sample, by the Cornish-Fisher series.

    It is good from 5 degrees of freedom.
    """
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


@dataclass
class Sums:
    """A figure of each fight, added up. Each is a whole number of `1 / over`."""

    over: int = 1
    bounds: Bounds = ANYTHING
    count: int = 0
    total: int = 0
    squares: int = 0
    cubes: int = 0
    least: int = 0
    most: int = 0
    # If all but a few fights have one value, it is among the first few values to be seen.
    early: Counter[int] = field(default_factory=Counter)

    @classmethod
    def of_count(cls, count: int, trials: int) -> Sums:
        """Return the sums of a yes-or-no figure that was true in `count` of the trials."""
        sums = cls(1, YES_OR_NO)
        sums.add(+Counter({1: count, 0: trials - count}))
        return sums

    def add(self, values: Iterable[int]) -> None:
        """Add one value for each fight."""
        for value, times in Counter(values).items():
            self.least = min(self.least, value) if self.count else value
            self.most = max(self.most, value) if self.count else value
            self.count += times
            self.total += times * value
            self.squares += times * value**2
            self.cubes += times * value**3
            if value in self.early or len(self.early) < FEWEST_UNUSUAL:
                self.early[value] += times

    @property
    def is_rate(self) -> bool:
        """Return whether the figure can only be 0 or 1."""
        return self.over == 1 and tuple(self.bounds) == YES_OR_NO

    @property
    def mean(self) -> float:
        """Return the mean of the figure over the fights."""
        return self.total / (self.over * self.count)

    @property
    def unusual(self) -> int:
        """Return how many fights lack the commonest value. It is exact below `FEWEST_UNUSUAL`."""
        return self.count - max(self.early.values())

    @property
    def deviation(self) -> float:
        """Return the standard deviation of one fight."""
        return math.sqrt(self._moments()[0] / max(1, self.count - 1)) / self.over

    def interval(self, z: float = Z) -> Bounds | None:
        """Return the interval of the mean.

        None if too few fights differ to tell how widely they can.
        """
        if self.is_rate:
            rate = wilson(self.total, self.count, z)
            return rate.low, rate.high
        if self.unusual < FEWEST_UNUSUAL:
            return None
        second, third = self._moments()
        t = student(self.count - 1, z)
        half = t * self.deviation / math.sqrt(self.count)
        # A sample that has missed its long tail has both too near a mean and too small a spread.
        # So that side reaches further, just as a Wilson interval's does.
        lean = t * t * float(third / second) / self.over / (2 * self.count)
        far = abs(lean) + math.hypot(lean, half)
        below, above = (half, far) if lean > 0 else (far, half)
        return self._possible(self.mean - below), self._possible(self.mean + above)

    def estimate(self, z: float = Z) -> Estimate:
        """Return the mean with its interval."""
        return Estimate(self.mean, *(self.interval(z) or (None, None)))

    def blur(self) -> float:
        """Return the width of its interval, as a share of the range of its values."""
        if (interval := self.interval()) is None:
            return wilson(self.unusual, self.count).high
        span = 1 if self.is_rate else (self.most - self.least) / self.over
        return (interval[1] - interval[0]) / span

    def _moments(self) -> tuple[Fraction, Fraction]:
        """Return the sums of the squares and of the cubes of each fight's
        distance from the mean.
        """
        mean = Fraction(self.total, self.count)
        second = self.squares - mean * self.total
        return second, self.cubes - 3 * mean * self.squares + 2 * mean**2 * self.total

    def _possible(self, value: float) -> float:
        """Clamp a value to the bounds that the figure can take."""
        return float(min(max(value, self.bounds[0]), self.bounds[1]))


class Difference:
    """A figure of one variant less the same figure of another, fight by fight."""

    def __init__(self, first: Sums, second: Sums) -> None:
        """Start with no fights. Of the two sums, only their units and bounds are read."""
        over = math.lcm(first.over, second.over)
        bounds = second.bounds[0] - first.bounds[1], second.bounds[1] - first.bounds[0]
        self._gaps = Sums(over, bounds)
        self._scales = over // first.over, over // second.over
        self._of_rates = first.is_rate and second.is_rate

    @property
    def count(self) -> int:
        """Return how many pairs of fights have been added."""
        return self._gaps.count

    @property
    def span(self) -> float:
        """Return the range from the smallest difference in any fight to the largest."""
        return (self._gaps.most - self._gaps.least) / self._gaps.over

    def add(self, first: Iterable[int], second: Iterable[int]) -> None:
        """Add the figures of the same fights under the first variant and the second."""
        one, other = self._scales
        self._gaps.add(b * other - a * one for a, b in zip(first, second, strict=True))

    def estimate(self, z: float = Z) -> Estimate:
        """Return the mean difference with its interval."""
        gaps = self._gaps
        if not self._of_rates:
            return gaps.estimate(z)
        # Bonett and Price add one disagreement each way, so that few of them never give ±0.
        count = gaps.count + 2
        centre = gaps.total / count
        half = z * math.sqrt(((gaps.squares + 2) / count - centre**2) / count)
        return Estimate(gaps.mean, max(-1.0, centre - half), min(1.0, centre + half))

    def is_detectable(self, z: float = Z) -> bool:
        """Return whether the difference is more than luck."""
        if (estimate := self.estimate(z)).low is not None:
            return not estimate.covers(0)
        # Nearly every fight has the same gap, so a sign test will do.
        [(gap, fights)] = self._gaps.early.most_common(1)
        return gap != 0 and wilson(fights, self._gaps.count, z).low > 0.5
