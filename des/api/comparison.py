"""`des.Comparison` is apart from `des.compare`, so that loading a result needs no database."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from des.api.result import Result
from des.api.saved import check_targets, is_page
from des.show import comparison, notebook
from des.study.compare.results import ComparisonData

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from des.api.curves import Curves


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(ComparisonData, Result):
    """A comparison holds the change in wins between two variants, and what goes with it."""

    def sentences(self) -> list[str]:
        """Return each difference in words, the clearest first."""
        return [
            ", ".join(
                comparison.sentence(part, self.unit).strip() for part in (found, *found.along_with)
            )
            for found in self.differences
        ]

    @property
    def curves(self) -> Curves:
        """Return both variants' curves, with their tables and plots."""
        from des.api.curves import Curves
        from des.show.curves import left_out
        from des.study.compare.packed_curves import unpack

        sets = unpack(self)
        return Curves(sets, left_out(sets))

    def plot(self, name: str = "up") -> Figure:
        """Return one plot of both variants' curves, by the name that `Curves.plot` takes."""
        return self.curves.plot(name)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the comparison as .json, .csv, .parquet, .png or .svg, or its page as .html."""
        if is_page(path, self.kind):
            from des.show.pages.comparison_page import comparison_page
            from des.show.pages.render import save_page

            check_targets([path], self.kind)
            save_page(comparison_page(self), path)
        else:
            super().save(path)

    def _repr_html_(self) -> str:
        opening = " ".join([self.headline(), "; ".join(comparison.variants(self))])
        closing = [comparison.summary(self), *comparison.pair_lines(self), *self.notes]
        return notebook.findings(opening, self.tables(), closing)
