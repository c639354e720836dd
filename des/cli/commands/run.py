"""`tickfight run`"""

from __future__ import annotations

import re
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from des.cli import options
from des.cli.output import console, print_json, printable

if TYPE_CHECKING:
    from des.study.run import Run

_STYLES = {"miss": "dim", "boon": "green", "down": "red", "break": "bold yellow", "end": "bold"}


def command(
    scenario: options.ScenarioName = "skirmish",
    fight: Annotated[
        int, typer.Option(metavar="K", help="Play fight K of the batch with this seed.")
    ] = 0,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, a new file in logs/.")
    ] = None,
    picture: options.Picture = None,
    ruleset: options.Ruleset = None,
    tick: options.Tick = None,
    seed: options.Seed = None,
    sets: options.Sets = None,
    as_json: options.Json = False,
) -> None:
    """Play one fight and tell its story. Writes its log, and a page with a replay."""
    from des.study.run import run

    if picture is not None:
        from des.report.bars import format_of

        format_of(picture)
    result = run(options.load_scenario(scenario, ruleset, tick, sets), seed=seed, fight=fight)
    flags = [("--ruleset", ruleset), ("--tick", tick), *(("--set", one) for one in sets or [])]
    flags += [("--seed", str(result.seed)), ("--fight", str(fight) if fight else None)]
    given = [word for flag, value in flags if value is not None for word in (flag, value)]
    replay = shlex.join(["tickfight", "run", scenario, *given])
    if not as_json:
        _tell(result)
        print(f"\nReplay:  {printable(replay)}", flush=True)
    written: dict[str, str | None] = dict.fromkeys(("log", "page", "picture"))
    try:
        log, page = _paths(result, log)
        files = {"log": (log, result.save), "page": (page, result.page)}
        for what, (path, write) in {**files, "picture": (picture, result.picture)}.items():
            if path is not None:
                write(path)
                written[what] = str(path)
                where = printable(f"{what.capitalize() + ':':<8} {path}")
                print(where, file=sys.stderr if as_json else sys.stdout, flush=True)
    finally:
        if as_json:
            print_json(result.to_dict() | {"replay": replay} | written)


def _tell(result: Run) -> None:
    if not sys.stdout.isatty():
        print(printable(str(result)))
        return
    from rich.table import Table
    from rich.text import Text

    from des.log.story.lines import in_columns

    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", no_wrap=True)
    table.add_column(overflow="fold")
    for time, line in in_columns(result.story):
        table.add_row(Text(printable(time)), Text(printable(line.text), _STYLES.get(line.kind, "")))
    console().print(Text(printable(f"{result.title} ({result.dice})\n"), "bold"), table, sep="")


def _paths(result: Run, log: Path | None) -> tuple[Path, Path | None]:
    """Where the log and its page go. The page replaces only the page of a log that is replaced."""
    from des.files import unused_path

    if log is None:
        name = re.sub(r"\W+", "-", result.scenario.name.lower())[:40].strip("-") or "fight"
        stem = f"{name}-{result.seed}" + (f"-fight-{result.fight}" if result.fight else "")
        log = unused_path(Path("logs"), stem, ".jsonl", ".html")
    if log.exists() and not log.is_file():
        return log, None  # a device or a pipe has nothing beside it
    stem = re.sub(r"(\.jsonl|\.json|\.log)?(\.gz)?$", "", log.name, flags=re.IGNORECASE)
    page = log.with_name(f"{stem}.html")
    is_stale = log.exists() and page.is_file() and _is_ours(page)
    return log, page if is_stale else unused_path(log.parent, stem, ".html")


def _is_ours(page: Path) -> bool:
    with page.open("rb") as file:
        return b'name="generator" content="Tickfight' in file.read(4096)
