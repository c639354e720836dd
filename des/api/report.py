"""`des.write_report` writes an HTML page for a fight, a log or a result."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from des.api.chances import forecaster
from des.api.run import Run
from des.documents.problems import Where, input_error
from des.files import new_path
from des.log.completeness import damage
from des.log.reader import LogReader
from des.show.pages.fight_page import fight_page, unknown_name_in
from des.show.pages.render import check_page, save_page
from des.show.story.turns import Forecast, Outlook
from des.study.run import RunData

if TYPE_CHECKING:
    from des.api.result import Result


def write_report(
    source: Run | Result | str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    *,
    fight: int | None = None,
    variant: int | None = None,
    on_note: Callable[[str], object] = warnings.warn,
    chances: bool = False,
    forks: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    on_chances: Callable[[Outlook], object] | None = None,
) -> Path:
    """Write one offline page, and return its path.

    `source` is a fight, a study's result, or the path of a log or of a result saved as JSON.
    A log of many fights gives their curves, unless `fight` picks one. `variant` narrows either.
    With no `out`, the page gets a new name beside its source.
    `chances`, `forks`, `workers` and `cluster` are as for `des.run`. `on_chances` is called with
    the chances once they are worked out, and `on_note` with any warning about a damaged log.
    """
    forecast = forecaster(chances, forks, workers, cluster, on_chances)
    path = Path(source) if isinstance(source, str | os.PathLike) else None
    if out is not None:
        check_page(out)
    if isinstance(source, Run):
        page = _page_of_run(source, fight, variant, forecast)
    elif not isinstance(source, str | os.PathLike):
        page = _page_of_result(source, fight, variant, forecast)
    elif _is_result(Path(source)):
        from des.api.load_result import load_result

        page = _page_of_result(load_result(source), fight, variant, forecast)
    else:
        log = LogReader(source)
        if fight is None and forecast is None and _has_many_fights(log):
            page = _page_of_curves(log, variant, on_note)
        else:
            page = _page_of_log(log, fight, variant, on_note, forecast)
    destination = _new_name(path, fight, variant) if out is None else nullcontext(Path(out))
    with destination as written:
        save_page(page, written)
    return written


def _is_result(path: Path) -> bool:
    """Return whether a file is a saved result and not a log.

    A result opens with its `kind`, and a log with its header. Failing both, the name tells.
    """
    if not (path.is_file() and os.access(path, os.R_OK)):
        return False  # the log reader says what is wrong
    with path.open("rb") as file:
        start = file.read(32)  # enough for the first key and its value
    if b'"kind"' in start:
        return True
    if b'"header"' in start:
        return False
    return path.suffix.lower() == ".json"


def _page_of_run(
    run: Run, fight: int | None, variant: int | None, forecast: Forecast | None
) -> str:
    """Return the HTML page of a run, and refuse a `fight` or a `variant` other than its own."""
    asks_for_another = fight not in (None, run.fight) or bool(variant)
    if asks_for_another:
        raise input_error(None, f"this run holds fight {run.fight} alone", "Play the other one")
    outlook = forecast(run) if forecast else run.outlook
    return fight_page(run.scenario, run.seed, run.fight, run.events, outlook=outlook)


def _page_of_result(
    result: Result, fight: int | None, variant: int | None, forecast: Forecast | None
) -> str:
    """Return the HTML page of a study's result."""
    from des.show.pages.study_page import study_page
    from des.show.results import is_comparison

    if is_comparison(result):
        from des.show.pages.comparison_page import comparison_page

        if fight is not None or variant is not None or forecast:
            cause = "a comparison's page shows its own two fights, with no chances"
            raise input_error(None, cause, "Compare with --log FILE, and report on that")
        return comparison_page(result)
    if variant is not None:
        fix = "Run the study with --log FILE, and report on that"
        raise input_error(None, "a result can replay only the variant of its typical fight", fix)
    return study_page(result, fight, forecast)


def _has_many_fights(log: LogReader) -> bool:
    """Return whether a log has more than one whole fight, or more than one day."""
    return len(list(islice(log, 2))) > 1


def _page_of_curves(log: LogReader, variant: int | None, on_note: Callable[[str], object]) -> str:
    """Return the HTML page of all a log's fights, or of those of one variant."""
    from des.show.curves import MAX_SETS
    from des.show.pages.curves_page import curves_page
    from des.study.curves.totals import curves_of

    sets = curves_of([log], by_variant=True, variant=variant, max_sets=MAX_SETS)
    if not sets:  # this says that there is no such variant, and which the log has
        return _page_of_log(log, None, variant, on_note, None)
    if log.loss:
        on_note(log.loss)
    return curves_page(log, sets)


def _page_of_log(
    log: LogReader,
    fight: int | None,
    variant: int | None,
    on_note: Callable[[str], object],
    forecast: Forecast | None,
) -> str:
    """Return the HTML page of one fight of a log."""
    try:
        logged = log.fight(fight, variant)
    finally:  # a loss is reported even if the fight is not found, as it may be the reason
        if log.loss:
            on_note(log.loss)
    header = logged.header
    if unknown := unknown_name_in(header.scenario, logged.events):
        index, cause = unknown
        raise damage(Where(log.name, logged.lines[index]), cause)
    scenario, seed = header.scenario, header.seed
    outlook = forecast(RunData(scenario, seed, logged.number, logged.events)) if forecast else None
    return fight_page(scenario, seed, logged.number, logged.events, header.label, log.name, outlook)


def _new_name(
    source: Path | None, fight: int | None, variant: int | None
) -> AbstractContextManager[Path]:
    """Reserve a free name for the page, beside its source and named after it."""
    source = source or Path("report")
    stem = Path(source.name.removesuffix(".gz")).stem
    if variant is not None:
        stem += f"-variant-{variant}"
    if fight is not None:
        stem += f"-fight-{fight}"
    return new_path(source.parent, stem, ".html")
