"""`tickfight new`"""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli.options import Json
from des.cli.output import print_json, printable

Name = Annotated[
    str,
    typer.Argument(metavar="NAME", help="scenario, ruleset, tactic, catalog, or a bundled name."),
]
Target = Annotated[
    str | None, typer.Argument(metavar="[PATH]", help="The file or folder to write.")
]
_TO_TRY = {
    "scenario": "tickfight run {}",
    "ruleset": "tickfight run --ruleset {}",
    "tactic": "tickfight run --set rangers.agent={}",
    "catalog": "tickfight run --set catalog={}",
}


def command(name: Name, path: Target = None, json: Json = False) -> None:
    """Start a commented file, or copy a bundled one to edit. It never overwrites."""
    import shlex

    from des.config.starters import kind_of_new, new

    written, kind = str(new(name, path)), kind_of_new(name)
    if json:
        print_json({"file": written, "kind": kind})
    else:
        print(printable(f"Wrote {written}. Try it: {_TO_TRY[kind].format(shlex.quote(written))}"))
