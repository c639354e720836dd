"""This module works out confidence intervals.

Sums are whole numbers, so no figure depends on how the fights were shared out among workers.
"""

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
    """Return how many standard errors each way make several intervals all hold 95% of the time.

    This is Bonferroni's correction: the `comparisons` share the 2.5% chance of a miss on each side.
    """
    from statistics import NormalDist

    return NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons))


def wilson(count: int, trials: int, z: float = Z) -> Rate:
    """Return `count / trials`, with Wilson's score interval at `z` standard errors."""
    if not trials:  # nothing is known
        return Rate(0, 0.0, 0.0, 1.0)
    centre = (count + z * z / 2) / (trials + z * z)
    half_width = z * math.sqrt(count * (trials - count) / trials + z * z / 4) / (trials + z * z)
    # With no successes or no failures, one end is exact, and rounding must not move it.
    low = centre - half_width if count else 0.0
    high = centre + half_width if count < trials else 1.0
    return Rate(count, count / trials, low, high)


def share(count: int, trials: int) -> Estimate:
    """Return a rate and its Wilson interval as an `Estimate`."""
    rate = wilson(count, trials)
    return Estimate(rate.rate, rate.low, rate.high)


def apart(first: Rate, second: Rate) -> Estimate:
    """Return `first` minus `second`, for rates from separate fights, with Newcombe's interval."""
    gap = first.rate - second.rate
    below = math.hypot(first.rate - first.low, second.high - second.rate)
    above = math.hypot(first.high - first.rate, second.rate - second.low)
    return Estimate(gap, gap - below, gap + above)


def student(freedom: int, z: float = Z) -> float:
    """Return the value of Student's t that stands in for `z` when a sample is small.

    It uses the Cornish-Fisher series, which is accurate from 5 degrees of `freedom`.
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
    """This class adds up one figure over many fights, for its mean and its interval.

    Each value is an integer, which stands for `value / denominator`.
    """

    denominator: int = 1
    bounds: Bounds = ANYTHING
    count: int = 0  # of fights
    total: int = 0
    squares: int = 0  # the sum of the values' squares
    cubes: int = 0
    least: int = 0  # the smallest value so far
    most: int = 0
    # How often each of the first few distinct values came up.
    # If all but a few fights have one value, it is among the first few values to be seen.
    first_values: Counter[int] = field(default_factory=Counter)

    @classmethod
    def of_count(cls, count: int, trials: int) -> Sums:
        """Return the sums of a yes-or-no figure that was true in `count` of the trials."""
        sums = cls(1, YES_OR_NO)
        sums._add_value(1, times=count)
        sums._add_value(0, times=trials - count)
        return sums

    def add(self, values: Iterable[int]) -> None:
        """Add one value for each fight."""
        for value, times in Counter(values).items():
            self._add_value(value, times)

    def _add_value(self, value: int, times: int) -> None:
        """Add a value that came up in `times` fights."""
        if not times:  # it never came up, so it must not become the least or the most
            return
        self.least = min(self.least, value) if self.count else value
        self.most = max(self.most, value) if self.count else value
        self.count += times
        self.total += times * value
        self.squares += times * value**2
        self.cubes += times * value**3
        if value in self.first_values or len(self.first_values) < FEWEST_UNUSUAL:
            self.first_values[value] += times

    @property
    def is_rate(self) -> bool:
        """Return whether the figure can only be 0 or 1."""
        return self.denominator == 1 and tuple(self.bounds) == YES_OR_NO

    @property
    def mean(self) -> float:
        """Return the mean of the figure over the fights."""
        return self.total / (self.denominator * self.count)

    @property
    def unusual_fights(self) -> int:
        """Return how many fights gave a value other than the commonest.

        The count is exact while it is below `FEWEST_UNUSUAL`, and may be too high after that.
        """
        return self.count - max(self.first_values.values())

    @property
    def deviation(self) -> float:
        """Return the standard deviation of one fight."""
        squared_deviations, _ = self._moments()
        return math.sqrt(squared_deviations / max(1, self.count - 1)) / self.denominator

    def interval(self, z: float = Z) -> Bounds | None:
        """Return the interval of the mean, or None if too few fights differ to show a spread."""
        if self.is_rate:
            rate = wilson(self.total, self.count, z)
            return rate.low, rate.high
        if self.unusual_fights < FEWEST_UNUSUAL:
            return None
        t = student(self.count - 1, z)
        half_width = t * self.deviation / math.sqrt(self.count)  # of the usual t interval
        # A skewed figure has rare extreme values on one side, which a sample may have missed. So
        # the interval reaches further on that side, by the same formula as Wilson's for a rate.
        second_moment, third_moment = self._moments()
        skew = t * t * float(third_moment / second_moment) / self.denominator / (2 * self.count)
        tail_width = abs(skew) + math.hypot(skew, half_width)
        below, above = (half_width, tail_width) if skew > 0 else (tail_width, half_width)
        return self._clamp(self.mean - below), self._clamp(self.mean + above)

    def estimate(self, z: float = Z) -> Estimate:
        """Return the mean with its interval."""
        return Estimate(self.mean, *(self.interval(z) or (None, None)))

    def relative_width(self) -> float:
        """Return the width of the mean's interval, as a share of the range of the values."""
        if (interval := self.interval()) is None:
            # Nearly all fights are alike, so use the largest likely share of those that are not.
            return wilson(self.unusual_fights, self.count).high
        span = 1 if self.is_rate else (self.most - self.least) / self.denominator
        return (interval[1] - interval[0]) / span

    def _moments(self) -> tuple[Fraction, Fraction]:
        """Return the sums of the squared and of the cubed deviations from the mean."""
        mean = Fraction(self.total, self.count)
        second = self.squares - mean * self.total
        third = self.cubes - 3 * mean * self.squares + 2 * mean**2 * self.total
        return second, third

    def _clamp(self, value: float) -> float:
        """Clamp a value to the bounds that the figure can take."""
        return float(min(max(value, self.bounds[0]), self.bounds[1]))


class Difference:
    """A difference is a figure in a second variant minus the same in a first, fight by fight."""

    def __init__(self, first: Sums, second: Sums) -> None:
        """Start with no fights. Of the two sums, only their units and bounds are read."""
        denominator = math.lcm(first.denominator, second.denominator)
        bounds = second.bounds[0] - first.bounds[1], second.bounds[1] - first.bounds[0]
        self._gaps = Sums(denominator, bounds)  # the difference in each pair of fights
        # What each variant's values are multiplied by, to bring them to the common denominator.
        self._scales = denominator // first.denominator, denominator // second.denominator
        self._of_rates = first.is_rate and second.is_rate

    @classmethod
    def of_wins(cls) -> Difference:
        """Return an empty difference in wins, to which each fight adds a 1 or a 0."""
        return cls(Sums(bounds=YES_OR_NO), Sums(bounds=YES_OR_NO))

    @property
    def count(self) -> int:
        """Return how many pairs of fights have been added."""
        return self._gaps.count

    @property
    def span(self) -> float:
        """Return the range from the smallest difference in any fight to the largest."""
        return (self._gaps.most - self._gaps.least) / self._gaps.denominator

    def add(self, first: Iterable[int], second: Iterable[int]) -> None:
        """Add the figures of the same fights under the first variant and the second."""
        first_scale, second_scale = self._scales
        self._gaps.add(
            b * second_scale - a * first_scale for a, b in zip(first, second, strict=True)
        )

    def estimate(self, z: float = Z) -> Estimate:
        """Return the mean difference with its interval."""
        gaps = self._gaps
        if not self._of_rates:
            return gaps.estimate(z)
        # This is Bonett and Price's interval for paired rates. It adds two imaginary pairs, with
        # gaps of +1 and -1, so that the interval has some width even if all real pairs agree.
        count = gaps.count + 2
        centre = gaps.total / count
        half_width = z * math.sqrt(((gaps.squares + 2) / count - centre**2) / count)
        return Estimate(gaps.mean, max(-1.0, centre - half_width), min(1.0, centre + half_width))

    def is_detectable(self, z: float = Z) -> bool:
        """Return whether the difference is more than luck."""
        estimate = self.estimate(z)
        has_interval = estimate.low is not None
        if has_interval:
            return not estimate.covers(0)
        # Nearly every fight has the same gap. It counts if surely more than half of all fights do.
        [(gap, fights)] = self._gaps.first_values.most_common(1)
        return gap != 0 and wilson(fights, self._gaps.count, z).low > 0.5


class Unpaired:
    """This is a figure in a second variant minus the same in a first, from separate fights."""

    def __init__(self, first: Sums, second: Sums) -> None:
        """Keep the two sums, which `add` adds to."""
        self._first, self._second = first, second

    def add(self, first: Iterable[int], second: Iterable[int]) -> None:
        """Add the figures of some fights of each variant. They need not be as many."""
        self._first.add(first)
        self._second.add(second)

    def estimate(self, z: float = Z) -> Estimate:
        """Return the difference of the means. Its interval joins theirs, as Newcombe's does."""
        first, second = self._first, self._second
        gap = second.mean - first.mean
        if not (first.interval(z) or second.interval(z)):
            return Estimate(gap, None, None)
        (first_below, first_above), (below, above) = self._margins(z)
        return Estimate(
            gap, gap - math.hypot(below, first_above), gap + math.hypot(above, first_below)
        )

    def is_detectable(self, z: float = Z) -> bool:
        """Return whether the difference is more than luck."""
        estimate = self.estimate(z)
        both = self._first, self._second
        if estimate.low is not None and all(sums.interval(z) for sums in both):
            return not estimate.covers(0)
        # A figure with no interval may only seem steady. It counts if surely more than half of all
        # fights have its one value.
        usual = []
        for sums in both:
            [(value, fights)] = sums.first_values.most_common(1)
            if not sums.interval(z) and wilson(fights, sums.count, z).low <= 0.5:
                return False
            usual.append(Fraction(value, sums.denominator))
        return usual[0] != usual[1] if estimate.low is None else not estimate.covers(0)

    def _margins(self, z: float) -> list[tuple[float, float]]:
        """Return how far each variant's interval reaches below its mean, and above.

        A figure that has too little spread for an interval is given the other's spread, since a
        small sample may have missed rare values that the other shows.
        """
        both = self._first, self._second
        margins = []
        for sums in both:
            if interval := sums.interval(z):
                margins.append((sums.mean - interval[0], interval[1] - sums.mean))
            else:
                margin = z * max(other.deviation for other in both) / math.sqrt(sums.count)
                margins.append((margin, margin))
        return margins
