"""This module defines the command `tickfight schema`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.show.terminal import print_json

Kind = Annotated[str, typer.Argument(metavar="KIND", help="scenario, ruleset, catalog or tactic.")]


def command(kind: Kind) -> None:
    """Print a file format's JSON Schema, for completion in an editor."""
    from des.config.schemas import schema

    print_json(schema(kind))
