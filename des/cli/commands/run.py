"""This module defines the command `tickfight run`."""

from __future__ import annotations

import importlib
import re
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from des.cli import options, studies
from des.show.terminal import print_json, printable

if TYPE_CHECKING:
    from des.api.run import Run

_LOG_ENDING = re.compile(r"(\.jsonl|\.json|\.log)?(\.gz)?$", re.IGNORECASE)  # as in `.jsonl.gz`


def command(
    scenario: options.ScenarioName = "skirmish",
    fight: Annotated[
        int, typer.Option(metavar="K", help="Play fight K of the batch with this seed.")
    ] = 0,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, a new file in logs/.")
    ] = None,
    picture: options.Picture = None,
    chances: studies.Chances = False,
    forks: studies.Forks = None,
    game: options.Game = None,
    ruleset: options.Ruleset = None,
    tick: options.Tick = None,
    seed: options.Seed = None,
    sets: options.Sets = None,
    workers: studies.Workers = None,
    cluster: studies.Cluster = None,
    as_json: options.Json = False,
) -> None:
    """Play one fight and tell its story. Writes its log, and a page with a replay."""
    from des.api.run import run
    from des.outputs import LOG, PICTURE, refuse_to_overwrite

    _import_log_writer()
    # A path that cannot be used is refused before the fight is played.
    if log is not None:
        refuse_to_overwrite(log, LOG)
    if picture is not None:
        from des.show.bars import format_of

        format_of(picture)  # refuses an unknown suffix
        refuse_to_overwrite(picture, PICTURE)
    loaded = options.load_scenario(scenario, game, ruleset, tick, sets)
    if picture is not None:
        loaded.refuse_a_day("--picture")
    result = run(
        loaded,
        seed=seed,
        fight=fight,
        chances=chances,
        forks=forks,
        workers=workers,
        cluster=cluster,
    )
    replay = result.scenario.replay(result.seed, fight)
    # Each path is filled in once its file has been written.
    written: dict[str, str | None] = {"log": None, "page": None, "picture": None}
    with ExitStack() as stack:
        # The story is printed on leaving this block, even if a file could not be written.
        # The files come first, because printing to a closed pipe ends the command.
        stack.callback(_show, result, replay, written, as_json)
        log, page = _log_and_page_paths(result, log, stack)
        files = {
            "log": (log, result.save),
            "page": (page, result.page),
            "picture": (picture, result.picture),
        }
        for what, (path, write) in files.items():
            if path is not None:
                write(path)
                written[what] = str(path)


def _import_log_writer() -> None:
    """Import the log's writer, without the tracebacks that structlog would import from Rich.

    Only structlog's console output uses those, and they take longer to import than a fight to play.
    """
    if "rich" not in sys.modules:
        sys.modules["rich"] = None  # type: ignore[assignment]  # Python's way to block an import
        try:
            importlib.import_module("des.log.writer")
        finally:
            del sys.modules["rich"]


def _show(result: Run, replay: str, written: dict[str, str | None], as_json: bool) -> None:
    """Print the fight, and the paths of those files that could be written."""
    from des.show.fight_text import print_story

    if as_json:
        print_json(result.to_dict() | {"replay": replay} | written)
    else:
        print_story(result, result.story)
        print(f"\nReplay:  {printable(replay)}")
    for kind, path in written.items():
        if path is not None:
            line = printable(f"{kind.capitalize() + ':':<8} {path}")
            print(line, file=sys.stderr if as_json else sys.stdout)


def _log_and_page_paths(
    result: Run, log: Path | None, stack: ExitStack
) -> tuple[Path, Path | None]:
    """Return where the log and its page go, and reserve any new name until `stack` closes.

    An existing page is written over only if the log beside it is too.
    """
    from des.files import is_stream, new_path
    from des.outputs import PAGE, has_content, kind_at

    if log is None:
        name = options.file_stem(result.scenario.name) or "fight"
        stem = f"{name}-{result.seed}"
        if result.fight:
            stem += f"-fight-{result.fight}"
        log = stack.enter_context(new_path(Path("logs"), stem, ".jsonl", ".html"))
    if is_stream(log):
        return log, None  # a device or a pipe has nothing beside it
    stem = _LOG_ENDING.sub("", log.name)
    page = log.with_name(f"{stem}.html")
    if has_content(log) and has_content(page) and kind_at(page) == PAGE:
        return log, page  # the old page goes with the old log
    return log, stack.enter_context(new_path(log.parent, stem, ".html"))
