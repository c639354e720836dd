"""A map, drawn in characters, is read into the engine's terrain."""

from __future__ import annotations

from dataclasses import replace

from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import Text, text
from des.documents.problems import input_error, quote
from des.engine.plan.terrain import COVER, OPEN, WALL, WATER, Terrain

LEGEND = {
    **dict.fromkeys(". _\u00b7\u00a0", OPEN),
    **dict.fromkeys("#X\u2588", WALL),
    **dict.fromkeys("+o%", COVER),
    "~": WATER,
}


def read_map(written: Text | list[Text], diagnostics: Diagnostics) -> list[bytes]:
    """Return the map's rows, with a byte of terrain for each square."""
    lines = _lines_of(written) if isinstance(written, Text) else written
    width = max((len(line.rstrip()) for line in lines), default=0)
    if not 0 < width * len(lines) <= limits.MAP_SQUARES:
        cause = f"a map has from 1 square to the limit of {limits.MAP_SQUARES:,}"
        raise input_error(lines[0] if lines else written, cause)
    if isinstance(written, Text) and len(lines) == 1 and " " in lines[0].strip():
        raise input_error(written, "the map's rows have run together", "Start it with `map: |`")
    for line in lines:
        unknown_symbols = set(line.rstrip()) - LEGEND.keys()
        if unknown_symbols:
            cause = f"the map has an unknown square {quote(min(unknown_symbols))}"
            fix = "Use . for open ground, # for a wall, ~ for water and + for cover"
            diagnostics.record(input_error(line, cause, fix))
    return [
        bytes(LEGEND.get(symbol, OPEN) for symbol in line.rstrip().ljust(width)) for line in lines
    ]


def _lines_of(block: Text) -> list[Text]:
    """Split a map into its rows, each of which remembers its own line of the file."""
    if block.count("\n") > limits.MAP_SQUARES:
        raise input_error(block, f"a map is over the limit of {limits.MAP_SQUARES:,} squares")
    lines = []
    where = block.where
    for number, line in enumerate(block.rstrip().splitlines(), start=1):
        place = replace(where, line=where.line + number) if where and where.line else where
        lines.append(text(line, place))
    return lines


def bordered(rows: list[bytes], left: int, top: int, is_drawn: bool) -> Terrain:
    """Return the terrain for these rows, with a wall all round.

    `left` and `top` locate the first square, and `is_drawn` says that the user drew the rows.
    """
    wall = bytes([WALL])
    edge = wall * (len(rows[0]) + 2)
    squares = edge + b"".join(wall + row + wall for row in rows) + edge
    return Terrain(squares, len(edge), left - 1, top - 1, is_drawn)


def mapped(rows: list[bytes]) -> Terrain:
    """Return the terrain of a map that the user drew."""
    return bordered(rows, left=0, top=0, is_drawn=True)
