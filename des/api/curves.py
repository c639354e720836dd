"""`des.curves` shows what happens when, and where, over many logged fights."""

from __future__ import annotations

import base64
import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from des.api.analysis import losses, open_logs
from des.documents.problems import Where, input_error, unknown
from des.files import AnyPath
from des.outputs import PICTURE, check_target, output
from des.show import notebook
from des.show.canvas import picture, sheet
from des.show.curves import PLOTS, figure, figures, left_out
from des.show.notes import on_pooled
from des.show.table import Table
from des.study.analysis import grouping
from des.study.curves.results import QUANTILES, CurveSet
from des.study.curves.totals import curves_of
from des.wording import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_WHO = ("label", "side", "member")


@dataclass(frozen=True, repr=False)
class Curves:
    """These are the curves of one or more sets of fights. Every figure is a mean over fights."""

    sets: Sequence[CurveSet]
    notes: list[str] = field(default_factory=list)  # such as what a cut-off log has lost

    @property
    def headline(self) -> str:
        """Return a line that counts the fights."""
        return counted(sum(one.fights for one in self.sets), "fight")

    @cached_property
    def over_time(self) -> Table:
        """Return a row for each side or member at each time. A side's `member` is None."""
        rows = []
        for one in self.sets:
            for group in one.groups:
                rates = group.damage / one.step, group.interrupts / one.step
                columns = one.seconds, one.going, group.up, group.hp, *group.hp_quantiles.values()
                for values in zip(*(column.tolist() for column in (*columns, *rates)), strict=True):
                    rows.append((one.label, group.side, group.member, *values))
        names = ["seconds", "going", "up", "hp", *(f"hp_{percent}" for percent in QUANTILES)]
        return Table([*_WHO, *names, "damage_a_second", "interrupts_a_second"], rows)

    @cached_property
    def time(self) -> Table:
        """Return the seconds that each side or member spends on each thing."""
        rows = [
            (one.label, group.side, group.member, phase, seconds, seconds / total)
            for one in self.sets
            for group in one.groups
            if (total := sum(group.time_spent.values()))
            for phase, seconds in group.time_spent.items()
        ]
        return Table([*_WHO, "phase", "seconds", "share"], rows)

    @cached_property
    def squares(self) -> Table:
        """Return the seconds that each side stands on each square, and its falls there."""
        rows = [
            (one.label, group.side, *square, *figures)
            for one in self.sets
            for group in one.groups
            for square, figures in group.squares.items()
        ]
        return Table(["label", "side", "x", "y", "seconds", "falls"], rows)

    def to_pandas(self) -> DataFrame:
        """Return `over_time` as a pandas DataFrame. This needs the `frames` extra."""
        return self.over_time.to_pandas()

    def plot(self, name: str = "up") -> Figure:
        """Return one plot: `up`, `hp`, `damage`, `interrupts`, `time` or `map`."""
        check_names([name])
        return figure(self.sets, name)

    def figures(self) -> dict[str, Figure]:
        """Return every plot by its name."""
        return figures(self.sets)

    def save(self, path: AnyPath, *names: str) -> None:
        """Write the named plots, or all of them, as one .png or .svg picture."""
        kind = picture_kind(path)
        drawn = sheet([self.plot(name) for name in names or PLOTS], kind)
        with output(path, PICTURE) as file:
            file.write(drawn)

    def __repr__(self) -> str:
        return f"<Curves: {self.headline}>"

    def _repr_html_(self) -> str:
        """Return the headline, the notes and every plot, for a notebook."""
        parts = [notebook.findings(self.headline, [], self.notes)]
        for name, plot in self.figures().items():
            source = "data:image/png;base64," + base64.b64encode(picture(plot, "png")).decode()
            width = round(96 * plot.get_figwidth())
            parts.append(f'<img src="{source}" alt="{html.escape(PLOTS[name])}" width="{width}">')
        return "".join(parts)


def curves(*logs: AnyPath | Iterable[AnyPath], by: str | Iterable[str] = ()) -> Curves:
    """Return the curves of these logs, with a set for each log and for each encounter of a day.

    `by` may hold `variant`, to give each variant a set, and `side` or `agent`, to pool combatants.
    """
    readers = open_logs(*logs)
    sets = curves_of(readers, *grouping(by))
    pooled = on_pooled(max(one.variants for one in sets))
    return Curves(sets, [*losses(readers), *pooled, *left_out(sets)])


def check_names(names: Iterable[str]) -> None:
    """Refuse any name that is not that of a plot."""
    for name in names:
        if name not in PLOTS:
            raise unknown(name, "plot", list(PLOTS), None)


def picture_kind(path: AnyPath) -> str:
    """Return "png" or "svg", and refuse a path that plots cannot be saved as."""
    kind = Path(path).suffix.lower()[1:]
    if kind not in ("png", "svg"):
        raise input_error(Where(str(path)), "a plot is a picture", "End its name with .png or .svg")
    check_target(path, PICTURE)
    return kind
