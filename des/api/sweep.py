"""`des.sweep` finds the odds over a grid of variants."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Unpack

from des.api.odds import Odds, odds_of
from des.api.result import Result
from des.api.result_files import Paths, ResultFiles
from des.api.studies import Options, finish, load_with, open_session
from des.config.scenario import Scenario, ScenarioLike
from des.documents.problems import input_error
from des.show.notes import VariantNotes
from des.study import limits
from des.study.axes import Axis, Values, as_json, label_of, read_axes
from des.study.checkpoint import fingerprint
from des.study.odds import check_measures, measure_names, side_called
from des.study.results import RowData, SweepData
from des.study.seeds import in_range
from des.study.session import Variant
from des.study.stats import Estimate
from des.study.sweep import (
    Comparison,
    check_variants,
    refuse_overridden,
    try_out,
    warn_of_idle_rules,
)
from des.study.totals import Totals
from des.study.workers.batch import chosen_side
from des.wording import listed

DEFAULT_FIGHTS = 2_000


@dataclass(frozen=True)
class SweepRow(RowData):
    """A row holds one variant's odds, and how they differ from the first variant's."""

    odds: Odds


@dataclass(frozen=True, kw_only=True, repr=False)
class Sweep(SweepData, Result):
    """A sweep holds the odds over a grid of variants."""

    rows: list[SweepRow]


def sweep(
    scenario: ScenarioLike,
    vary: Mapping[str, Values],
    n: int = DEFAULT_FIGHTS,
    *,
    seed: int | None = None,
    measures: str | Iterable[str] = (),
    side: str | None = None,
    within_rows: bool = False,
    out: Paths = None,
    overwrite: bool = False,
    **options: Unpack[Options],
) -> Sweep:
    """Play `n` fights of every combination of values. The last PATH changes fastest.

    Each is compared with the first or, if `within_rows`, with the one that has the last PATH's
    first value and is otherwise the same.
    Given `out`, it saves the result there, and goes on from where an earlier try was stopped.
    """
    n = in_range(n, "the number of fights", 1, limits.PAIRED_FIGHTS)
    axes = read_axes(vary)
    if within_rows and len(axes) < 2:
        raise input_error(None, "comparing within rows takes two axes", "Give another --vary")
    check_variants(math.prod(len(axis.values) for axis in axes))
    base = load_with(scenario, options)
    cells = _grid(axes)
    variants = [Variant(label_of(as_json(cell)), base, cell) for cell in cells]
    scenarios_tried = try_out(axes, variants)
    refuse_overridden(base, axes)
    warn_of_idle_rules(axes, scenarios_tried)
    first = scenarios_tried[0]
    measured = measure_names(measures)
    for scenario_tried in scenarios_tried:
        check_measures(scenario_tried, measured)
    if side:
        side = side_called(first, side)
    side = first.sides[chosen_side(first, side)]  # by default, the players' side

    values = {str(axis.path): as_json(axis.values) for axis in axes}
    study = fingerprint(
        "sweep",
        [scenario_tried.text for scenario_tried in scenarios_tried],
        values,
        n,
        measured,
        side,
        *(["within rows"] if within_rows else []),
    )
    files = ResultFiles(out, "sweep", study, seed, overwrite)
    rows: list[SweepRow] = []
    notes = VariantNotes()

    def add_row(totals: Totals, diff: dict[str, Estimate], differs: list[str]) -> None:
        """Record the next variant's odds, and its differences from the first variant."""
        odds = odds_of(totals, files.seed, complete=totals.fights == n)
        rows.append(SweepRow(as_json(cells[len(rows)]), odds, diff, differs))
        notes.add(totals)

    row_length = len(axes[-1].values) if within_rows else None
    comparison = Comparison(len(variants), measured, n, add_row, row_length)
    with open_session(options, measured, side, files.checkpoint) as session:
        session.units = first.tick_units
        session.play(variants, files.seed, n, comparison.take)
    comparison.close()  # after Ctrl-C, this adds the row of the unfinished variant
    result = Sweep(
        name=base.name,
        game=first.game,
        seed=files.seed,
        fights=session.fights,
        complete=not session.interrupted,
        notes=[*notes.notes(), *note_on_units(scenarios_tried, measured)],
        typical=rows[0].odds.typical,
        scenario=first.text,
        study=study,
        side=str(side),
        axes=values,
        rows=rows,
        within_rows=within_rows,
    )
    return files.save(finish(session, result))


def _grid(axes: list[Axis]) -> list[dict[str, object]]:
    """Return every combination of the axes' values, each as a value for each PATH."""
    paths = [axis.path for axis in axes]
    combinations = itertools.product(*(axis.values for axis in axes))
    return [dict(zip(paths, values, strict=True)) for values in combinations]


def note_on_units(variants: list[Scenario], measures: list[str]) -> list[str]:
    """Return a note if a measure counts ticks, and the variants' ticks differ in length."""
    units = variants[0].tick_units
    in_ticks = [name for name in measures if "tick" in name]
    if not in_ticks or all(variant.tick_units == units for variant in variants):
        return []
    return [f"every row counts {listed(in_ticks)} in the ticks of the first row"]
