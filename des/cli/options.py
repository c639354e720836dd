"""Every command that takes a scenario shares these options."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from des.documents.diagnostics import STRICT
from des.show.terminal import Notes

if TYPE_CHECKING:
    from des.config.scenario import Scenario
    from des.documents.document import Text

_MAX_STEM_LENGTH = 40

ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A path, or the name of a bundled scenario.")
]
Game = Annotated[str | None, typer.Option(metavar="NAME", help="A game's name or path.")]
Ruleset = Annotated[str | None, typer.Option(metavar="NAME", help="A ruleset's name or path.")]
Tick = Annotated[str | None, typer.Option(metavar="TIME", help="The clock's tick, such as 0.5s.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="By default, one is drawn and shown.")]
Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="PATH=VALUE", help="Change a value, as in ilsa.dex=18."),
]
Picture = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw the phases as bars: .svg or .png.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]


def assignment(flag: str, written: str) -> tuple[Text, str]:
    """Split PATH=VALUE into its path and its value. The path remembers its flag, for errors."""
    from des.config.shell import QUOTED, unquoted
    from des.documents.document import text
    from des.documents.problems import Where, input_error, quote

    where = Where(f"{flag} {written[:80]}", trusted=True)
    # A formula may have an equals sign in it, and so may a PATH that is in quotes.
    # This matches `ilsa.dex=18`, and splits it at the first equals sign after the PATH.
    match = re.fullmatch(rf"({QUOTED}|.+?)=(.*)", written, re.DOTALL)
    if not match:
        raise input_error(where, f"{quote(written)} has no value", f"Write {flag} PATH=VALUE")
    path = unquoted(match[1].strip(), where)
    value = match[2].strip()
    return text(path, where), value


def value_of(path: Text, written: str) -> object:
    """Read the VALUE of `--set PATH=VALUE`. Errors in it are reported at the flag of `path`.

    A list, a mapping or a quoted value is parsed as YAML. An empty value is None, and any other is
    kept as text.
    """
    from des.documents.document import text
    from des.documents.yaml_reader import parse

    assert path.where is not None
    if written.startswith(("[", "{", '"', "'")):
        return parse(written, path.where, STRICT, lines=False)
    return text(written, path.where) if written else None


def changes_from(
    game: str | None, ruleset: str | None, tick: str | None, sets: list[str] | None
) -> list[tuple[str, object]]:
    """Return the changes that --game, --ruleset, --tick and --set ask for, in that order."""
    from des.config.shell import unquoted
    from des.documents.document import text
    from des.documents.problems import Where

    changes: list[tuple[str, object]] = []
    for key, value in (("game", game), ("ruleset", ruleset), ("tick", tick)):
        if value is not None:
            where = Where(f"--{key}", trusted=True)
            changes.append((text(key, where), unquoted(value, where)))
    for setting in sets or []:
        path, written = assignment("--set", setting)
        changes.append((path, value_of(path, written)))
    return changes


def load_scenario(
    name: str,
    game: str | None,
    ruleset: str | None,
    tick: str | None,
    sets: list[str] | None,
    notes: Notes | None = None,
) -> Scenario:
    """Load a scenario with the options' changes, and print its warnings.

    Pass the same `notes` to several calls to print each warning only once.
    """
    from des.config.scenario import load
    from des.config.shell import unquoted
    from des.documents.problems import Where

    scenario = load(unquoted(name, Where("SCENARIO")), set=changes_from(game, ruleset, tick, sets))
    notes = notes or Notes()
    for note in scenario.warnings:
        notes.say(note)
    return scenario


def file_stem(name: str) -> str:
    """Return a scenario's name as the start of a file name, or nothing if it has no letters."""
    hyphenated = re.sub(r"\W+", "-", name.lower())  # "Ogre at dawn" gives "ogre-at-dawn"
    return hyphenated[:_MAX_STEM_LENGTH].strip("-")
