"""Numbers, lists and columns as plain text, the same wherever they are shown."""

from __future__ import annotations

import math
from collections.abc import Container, Sequence
from fractions import Fraction

_MOST_NAMED = 12


def figure(number: Fraction | float, places: int = 2) -> str:
    """A number with no more decimals than it needs. A small one keeps two digits."""
    size = abs(float(number))
    if 0 < size < 0.1:
        places = max(places, 1 - math.floor(math.log10(size)))
    written = f"{float(number):.{places}f}"
    return written.rstrip("0").rstrip(".") if places else written


def plural(noun: str, number: Fraction | float) -> str:
    return noun if number == 1 else f"{noun}s"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {plural(noun, number)}"


def listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 2], f"{len(names) - _MOST_NAMED + 2} more"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def column_widths(rows: Sequence[Sequence[str]]) -> list[int]:
    """In a terminal's cells, of which some letters take two."""
    from rich.cells import cell_len

    return [max(map(cell_len, column)) for column in zip(*rows, strict=True)]


def aligned(rows: Sequence[Sequence[str]], right: Container[int] = (), gap: int = 2) -> list[str]:
    """A line for each row. No cell is cut or wrapped, so that a row can be searched for."""
    from rich.cells import cell_len

    widths = column_widths(rows)

    def padded(at: int, cell: str) -> str:
        spare = " " * (widths[at] - cell_len(cell))
        return spare + cell if at in right else cell + spare

    return [(" " * gap).join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]
