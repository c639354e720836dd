"""The odds over a grid of variants. All play the same seeds, so differences are sharp."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable

from des.config.scenario import Scenario
from des.documents.diagnostics import collect_errors
from des.documents.problems import input_error
from des.study import limits
from des.study.axes import Axis, as_json, is_numeric
from des.study.session import Variant
from des.study.stats import Difference, Estimate, Sums, z_for
from des.study.totals import Totals
from des.study.workers.sample import YES_OR_NO, Sample

_SAME = Estimate(0.0, 0.0, 0.0)
_WINS = Sums(1, YES_OR_NO)


def check_variants(count: int) -> None:
    """Refuse a study of too many variants."""
    if count > limits.VARIANTS:
        cause = f"{count:,} variants is over the limit of {limits.VARIANTS:,}"
        raise input_error(None, cause, "Try fewer values at a time")


def try_out(axes: list[Axis], variants: list[Variant]) -> list[Scenario]:
    """Find mistakes before a fight is played: build each word, and the extremes of numbers.

    Words may name files, so these scenarios also tell one study from another.
    """
    places, stride = {0}, len(variants)
    for axis in axes:
        stride //= len(axis.values)
        wanted: Iterable[int] = range(len(axis.values))
        if is_numeric(axis.values):
            numbers = as_json(axis.values)
            wanted = numbers.index(min(numbers)), numbers.index(max(numbers))
        places |= {at * stride for at in wanted}
    built = [variants[0].build()]
    with collect_errors() as diagnostics:
        for place in sorted(places)[1:]:
            with diagnostics.continue_on_error():
                built.append(variants[place].build())
    return built


class Comparison:
    """Sets each variant against the first, which alone is remembered fight by fight.

    `on_row` is given each variant's totals, its differences, and those that are more than luck.
    """

    def __init__(
        self,
        variants: int,
        names: list[str],
        fights: int,
        on_row: Callable[[Totals, dict[str, Estimate], list[str]], None],
    ) -> None:
        self._names, self._fights, self._on_row = names, fights, on_row
        self._is_first = True
        self._winners = array("b")
        self._figures: list[list[int]] = [[] for _ in names]
        self._totals: Totals | None = None
        # The tables set each later row against the first, in each measure and in one side's wins.
        self._z = z_for((variants - 1) * (len(names) + 1))

    def take(self, sample: Sample) -> None:
        """Add a sample to its variant's totals and to the differences from the first variant."""
        totals = self._totals or self._open(sample)
        if self._is_first:
            self._winners.extend(sample.winners)
            for kept, figures in zip(self._figures, sample.figures, strict=True):
                kept += figures
        totals.add(sample)
        same = slice(sample.start, sample.stop)
        for side, wins in self._wins.items():
            first, second = self._first.info.sides.index(side), totals.info.sides.index(side)
            wins.add(map(first.__eq__, self._winners[same]), map(second.__eq__, sample.winners))
        for name, kept, figures in zip(self._names, self._figures, sample.figures, strict=True):
            self._measures[name].add(kept[same], figures)
        if sample.stop == self._fights:
            self.close()

    def close(self) -> None:
        """End the row in hand, though it be short."""
        if (totals := self._totals) is None:
            return
        gaps = self._wins | self._measures
        diff = {
            name: _SAME if self._is_first else gap.estimate(self._z) for name, gap in gaps.items()
        }
        differs = [name for name, gap in gaps.items() if gap.is_detectable(self._z)]
        self._on_row(totals, diff, differs)
        self._totals, self._is_first = None, False

    def _open(self, sample: Sample) -> Totals:
        """Begin the totals and the differences of a new variant."""
        totals = self._totals = Totals(sample, self._names)
        if self._is_first:
            self._first = totals
        sides = [side for side in totals.info.sides if side in self._first.info.sides]
        self._wins = {str(side): Difference(_WINS, _WINS) for side in sides}
        self._measures = {
            name: Difference(self._first.measures[name], sums)
            for name, sums in totals.measures.items()
        }
        return totals
