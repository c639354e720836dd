"""This module defines the command `tickfight import`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from des.cli.options import Json
from des.show.terminal import print_file, print_json, printable, say
from des.wording import counted, listed

if TYPE_CHECKING:
    from des.documents.problems import Where

Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", help="Text with stat blocks in it; - is standard input."),
]
Target = Annotated[
    str | None,
    typer.Option("--out", "-o", metavar="CATALOG", help="Write the catalog to this new file."),
]


def command(files: Files, out: Target = None, json: Json = False) -> None:
    """Turn pasted stat blocks into a catalog of creatures."""
    from des.api.importing import Imported
    from des.config.resolve.pasted import readable_creatures

    imported = Imported(*readable_creatures([_read(file) for file in files]))
    for problem in imported.skipped:
        say(f"note: not imported: {problem}")
    if out is not None:
        imported.save(out)
    if json:
        print_json(imported.to_json())
        return
    keys = [creature["key"] for creature in imported.creatures]
    if out is None:
        print_file(str(imported).rstrip())
    else:
        wrote = f"Wrote {counted(len(keys), 'creature')} to {out}: {listed(keys)}"
        print(printable(wrote), flush=True)
    for creature in imported.creatures:
        for field, label in (("left_out", "not played"), ("guessed", "guessed")):
            if creature[field]:
                say(f"note: {label} for {creature['key']}: {'; '.join(creature[field])}")


def _read(file: str) -> tuple[str, Where]:
    """Return the text of a file, or of standard input for `-`, and its name for errors."""
    from des.documents.problems import Where
    from des.documents.yaml_reader import decode, read_bytes

    where = Where("standard input" if file == "-" else file)
    data = read_bytes(sys.stdin.buffer if file == "-" else Path(file), where)
    return decode(data, where), where
