"""A sweep finds the odds over a grid of variants, on the same seeds so differences are sharp."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable

from des.config.scenario import Scenario
from des.documents.diagnostics import collect_errors
from des.documents.problems import input_error
from des.study import limits
from des.study.axes import Axis, as_json, is_numeric
from des.study.session import Variant
from des.study.stats import Difference, Estimate, z_for
from des.study.totals import Totals
from des.study.workers.sample import Sample

_SAME = Estimate(0.0, 0.0, 0.0)  # the first variant's difference from itself


def check_variants(count: int) -> None:
    """Refuse a study of too many variants."""
    if count > limits.VARIANTS:
        cause = f"{count:,} variants is over the limit of {limits.VARIANTS:,}"
        raise input_error(None, cause, "Try fewer values at a time")


def try_out(axes: list[Axis], variants: list[Variant]) -> list[Scenario]:
    """Build and return a few of the variants, to find errors before any fight is played.

    These are the first variant, and some that differ from it along one axis. The scenarios include
    any files that the values name, so they also serve for the study's fingerprint.
    """
    places = {0}  # indexes into `variants`, in which the last axis changes fastest
    stride = len(variants)  # from one value of an axis to its next, in `variants`
    for axis in axes:
        stride //= len(axis.values)
        places |= {index * stride for index in _indexes_to_try(axis)}
    built = [variants[0].build()]  # a mistake that all variants share is reported just once
    with collect_errors() as diagnostics:
        for place in sorted(places - {0}):
            with diagnostics.continue_on_error():
                built.append(variants[place].build())
    return built


def _indexes_to_try(axis: Axis) -> Iterable[int]:
    """Return the indexes of an axis's least and greatest numbers, or else of all its values."""
    if not is_numeric(axis.values):
        return range(len(axis.values))
    numbers = as_json(axis.values)
    return numbers.index(min(numbers)), numbers.index(max(numbers))


class Comparison:
    """This class compares each variant with the first, whose results it keeps fight by fight.

    Given a `row_length`, it starts afresh with a new first after so many variants.

    `on_row` is given each variant's totals, its differences, and the names of those that are more
    than luck.
    """

    def __init__(
        self,
        variants: int,
        names: list[str],
        fights: int,
        on_row: Callable[[Totals, dict[str, Estimate], list[str]], None],
        row_length: int | None = None,
    ) -> None:
        """Prepare to compare `variants` variants of `fights` fights, in wins and named measures."""
        self._names = names
        self._fights = fights
        self._on_row = on_row
        self._row_length = row_length or variants
        self._finished = 0  # variants
        self._first_winners = array("b")  # by fight, at one byte each
        self._first_figures: list[list[int]] = [[] for _ in names]  # by measure, then by fight
        self._totals: Totals | None = None  # of the variant being played
        # The tables set each later row against the first, in each measure and in one side's wins.
        firsts = variants // self._row_length
        self._z = z_for((variants - firsts) * (len(names) + 1))

    @property
    def _is_first(self) -> bool:
        """Return whether the variant being played is one that others are compared with."""
        return self._finished % self._row_length == 0

    def take(self, sample: Sample) -> None:
        """Add a sample to its variant's totals and to the differences from the first variant."""
        totals = self._totals or self._begin_variant(sample)
        if self._is_first:
            self._first_winners.extend(sample.winners)
            for kept, figures in zip(self._first_figures, sample.figures, strict=True):
                kept.extend(figures)
        totals.add(sample)
        self._add_differences(sample, totals.info.sides)
        if sample.stop == self._fights:  # that was the variant's last sample
            self.close()

    def _add_differences(self, sample: Sample, sides: list[str]) -> None:
        """Compare each fight of a sample with the same fight of the first variant.

        `sides` are those of the sample's variant, which may not be the same as the first's.
        """
        same_fights = slice(sample.start, sample.stop)
        for side, difference in self._wins.items():
            index_in_first = self._first.info.sides.index(side)
            index_here = sides.index(side)
            difference.add(
                (winner == index_in_first for winner in self._first_winners[same_fights]),
                (winner == index_here for winner in sample.winners),
            )
        for index, name in enumerate(self._names):
            self._measures[name].add(self._first_figures[index][same_fights], sample.figures[index])

    def close(self) -> None:
        """Pass the current variant's row to `on_row`, even if not all its fights were played."""
        totals = self._totals
        if totals is None:  # no variant is under way
            return
        gaps = self._wins | self._measures
        diff = {
            name: _SAME if self._is_first else gap.estimate(self._z) for name, gap in gaps.items()
        }
        differs = [name for name, gap in gaps.items() if gap.is_detectable(self._z)]
        self._on_row(totals, diff, differs)
        self._totals = None
        self._finished += 1

    def _begin_variant(self, sample: Sample) -> Totals:
        """Begin the totals and the differences of a new variant."""
        totals = self._totals = Totals(sample, self._names)
        if self._is_first:
            self._first = totals
            for kept in (self._first_winners, *self._first_figures):
                del kept[:]
        sides = [side for side in totals.info.sides if side in self._first.info.sides]
        self._wins = {str(side): Difference.of_wins() for side in sides}
        self._measures = {
            name: Difference(self._first.measures[name], sums)
            for name, sums in totals.measures.items()
        }
        return totals
