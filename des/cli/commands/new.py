"""This module defines the command `tickfight new`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli.options import Json
from des.show.terminal import print_json, printable

Name = Annotated[
    str,
    typer.Argument(metavar="NAME", help="scenario, ruleset, tactic, catalog, or a bundled name."),
]
Target = Annotated[
    str | None, typer.Argument(metavar="[PATH]", help="The file or folder to write.")
]


def command(name: Name, path: Target = None, json: Json = False) -> None:
    """Start a commented file, or copy a bundled one to edit. It never overwrites."""
    from des.config.starters import kind_of_new, new

    written = str(new(name, path))
    kind = kind_of_new(name)
    if json:
        print_json({"file": written, "kind": kind})
    else:
        print(printable(f"Wrote {written}. Try it: {_to_try(kind, written)}"))


def _to_try(kind: str, path: str) -> str:
    """Return a command that tries out a new file of this kind."""
    from des.config import shell

    # With no scenario named, `run` plays the default one, of which `rangers` is a side.
    words = {
        "scenario": [shell.argument(path)],
        "ruleset": ["--ruleset", shell.argument(path)],
        "tactic": ["--set", shell.setting("rangers.agent", path)],
        "catalog": ["--set", shell.setting("catalog", path)],
    }
    return shell.command("run", *words[kind])
