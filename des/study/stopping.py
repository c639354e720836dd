"""This module decides when enough fights have been played."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real

from des.documents.problems import input_error
from des.study import limits
from des.study.seeds import MAX_FIGHTS, in_range
from des.study.stats import Sums, Z, wilson

DEFAULT_PRECISION = 0.01


@dataclass(frozen=True)
class Looks:
    """The numbers of fights at which a study looks at its intervals. No batch runs past one."""

    first: int = 1_000
    every: int = 500

    def after(self, fights: int) -> int:
        """Return the next number of fights at which to look at the intervals."""
        if fights < self.first:
            return self.first
        since_last_look = (fights - self.first) % self.every
        return fights - since_last_look + self.every

    def at(self, fights: int) -> bool:
        """Return whether the intervals are looked at after exactly this many fights."""
        return self.after(fights - 1) == fights


@dataclass(frozen=True)
class Goal:
    """When to stop: after so many `fights` or, given a `precision`, as soon as it is met."""

    fights: int
    precision: float | None = None

    @classmethod
    def of(cls, fights: int | None, precision: float | None) -> Goal:
        """Check the user's `-n` and `--precision`, and return the goal that they set.

        Given a precision, the goal's `fights` is the most that a rate could need to reach it.
        """
        if fights is not None:
            if precision is not None:
                raise input_error(None, "-n and --precision both say when to stop", "Give only one")
            return cls(in_range(fights, "the number of fights", 1, MAX_FIGHTS))
        wanted: object = DEFAULT_PRECISION if precision is None else precision
        finest, coarsest = limits.FINEST_PRECISION, limits.COARSEST_PRECISION
        if not isinstance(wanted, Real) or not finest <= float(wanted) <= coarsest:
            fix = f"Use the limit of {finest} to {coarsest}; 0.01 is ±1 point"
            raise input_error(None, f"the precision cannot be {wanted!r}", fix)
        # Even odds take the most fights: after n of them, the interval is ±Z / (2 * sqrt(n)).
        most_needed = math.ceil((Z / 2 / float(wanted)) ** 2)
        return cls(Looks().after(most_needed), float(wanted))

    @property
    def looks(self) -> Looks | None:
        """Return when to test the precision, or None if the number of fights is fixed."""
        return None if self.precision is None else Looks()

    def met(self, outcomes: Sequence[int], measures: Iterable[Sums] = ()) -> bool:
        """Return whether every interval is narrow enough to stop.

        `outcomes` counts each side's wins, and the draws. For a measure, the precision is a share
        of the range of its values.
        """
        fights = sum(outcomes)
        if self.precision is None:  # the number of fights is fixed
            return False
        if not Looks().at(fights):  # so that where it stops does not depend on the batches' sizes
            return False
        rates = [wilson(count, fights) for count in outcomes]
        widths = [rate.high - rate.low for rate in rates]
        widths += [sums.relative_width() for sums in measures]
        return max(widths) <= 2 * self.precision  # a precision is half of a width
