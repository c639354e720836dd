"""`Result` is the base class that lets every study's result be shown and saved."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

from des.api.saved import PICTURES, check_targets
from des.outputs import PICTURE, output, result_of
from des.show import notebook, results
from des.show.table import Table
from des.study.results import ResultData

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class Result(ResultData):
    """A result holds a study's numbers, and can show and save them."""

    def headline(self) -> str:
        """Return the answer, in a line or two."""
        return results.headline(self)

    def tables(self) -> list[Table]:
        """Return the details, as they are shown."""
        return results.tables(self)

    def to_pandas(self) -> DataFrame:
        """Return the result's rows as a pandas DataFrame. This needs the `frames` extra."""
        return Table.of(self.records()).to_pandas()

    def plot(self) -> Figure:
        """Return the main plot. `des.show.plots.figures` gives them all."""
        from des.show.plots import main_figure

        return main_figure(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the result as .json, .csv, .parquet, .png or .svg."""
        check_targets([path], self.kind)
        suffix = Path(path).suffix.lower()
        if suffix == ".json":
            with output(path, result_of(self.kind)) as file:
                written = json.dumps(self.to_json(), indent=2, allow_nan=False)
                file.write(written.encode() + b"\n")
        elif suffix in PICTURES:
            from des.show.canvas import picture

            with output(path, PICTURE) as file:
                file.write(picture(self.plot(), suffix[1:]))
        else:
            # Each row says where it is from, so that a later study can recognize the file.
            stamp = {"seed": self.seed, "format": self.format}
            if study := getattr(self, "study", None):
                stamp["study"] = study
            records = [record | stamp for record in self.records()]
            Table.of(records).save(path)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.headline()}>"

    def _repr_html_(self) -> str:
        return notebook.findings(self.headline(), self.tables(), self.notes)
