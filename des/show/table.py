"""This module defines the one type of table, and lays it out as text."""

from __future__ import annotations

import html
import os
import shutil
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from des.show.export import export_rows
from des.show.terminal import print_styled, printable

if TYPE_CHECKING:
    import pandas


_MAX_ROWS_SHOWN = 60


@dataclass(frozen=True)
class Table:
    """A table holds rows of plain values. Looping over it gives each row as a dictionary."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    title: str = ""
    sources: Sequence[Path] = field(default=(), compare=False)  # logs that it may not replace
    # For a table whose numbers are already text: how many left-aligned columns come before them.
    labels: int | None = None
    marked: Sequence[int] = field(default=(), compare=False)  # rows that a page picks out
    legend: str = field(default="", compare=False)  # says why those rows are marked

    @classmethod
    def of(cls, records: Sequence[dict[str, Any]]) -> Table:
        """Build a table with a row for each record and a column for each key that any has."""
        columns = list(dict.fromkeys(name for record in records for name in record))
        return cls(columns, [list(map(record.get, columns)) for record in records])

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __getitem__(self, row: int) -> dict[str, Any]:
        return dict(zip(self.columns, self.rows[row], strict=True))

    def to_pandas(self) -> pandas.DataFrame:
        """Return the table as a pandas DataFrame. This needs the `frames` extra."""
        import pandas

        return pandas.DataFrame(list(self.rows), columns=list(self.columns))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .csv or a .parquet file."""
        export_rows(path, self.columns, self.rows, self.sources)

    def __repr__(self) -> str:
        heading, body = lay_out(replace(self, rows=self._first_rows))
        return "\n".join(
            filter(None, [printable(self.title), *heading, *body, self._more_rows_note])
        )

    def _repr_html_(self) -> str:
        """Return the table as HTML for a notebook."""

        def line(tag: str, cells: Iterable[object]) -> str:
            tagged = "".join(f"<{tag}>{html.escape(shown(cell))}</{tag}>" for cell in cells)
            return f"<tr>{tagged}</tr>"

        body = "".join(line("td", row) for row in self._first_rows)

        # The classes keep a notebook from reading $x$ in a name as mathematics.
        return (
            '<table class="tex2jax_ignore mathjax_ignore">'
            f"<caption>{html.escape(self.title)}</caption><thead>{line('th', self.columns)}</thead>"
            f"<tbody>{body}</tbody></table>{self._more_rows_note}"
        )

    @property
    def _first_rows(self) -> Sequence[Sequence[Any]]:
        """Return the first rows, which are all that a notebook or `repr` shows."""
        return self.rows[:_MAX_ROWS_SHOWN]

    @property
    def _more_rows_note(self) -> str:
        """Return a line that says how many rows are not shown, or "" if all are."""
        hidden = len(self) - _MAX_ROWS_SHOWN
        return f"... and {hidden:,} more rows" if hidden > 0 else ""


def shown(value: object) -> str:
    """Return a plain value as the text of a cell."""
    if isinstance(value, float):
        if abs(value) >= 0.01:
            return f"{value:.3f}".rstrip("0").rstrip(".")
        return f"{value:.3g}"  # three decimals would hide most of so small a number
    return "" if value is None else str(value)


Cells = Callable[[Table], Iterable[Sequence[str]]]  # gives the text of each row


def _plain_cells(table: Table) -> Iterator[list[str]]:
    """Yield each row's values as text, with no special formatting."""
    return ([shown(value) for value in row] for row in table.rows)


def print_table(table: Table, cells: Cells = _plain_cells) -> None:
    """Print a table, under its title if it has one. `cells` turns its rows into text."""
    if table.title and not table.rows:
        print_styled(f"{table.title}: none", "bold")
        return
    width = None
    if table.title:
        print_styled(table.title, "bold")
        if sys.stdout.isatty():  # only there is a heading folded to fit
            width = shutil.get_terminal_size().columns
    heading, body = lay_out(table, cells, width)
    for line in heading:
        print_styled(line, "dim")
    for line in body:
        print(line)


def lay_out(
    table: Table, cells: Cells = _plain_cells, width: int | None = None
) -> tuple[list[str], list[str]]:
    """Return the lines of the heading and those of the rows, with figures to the right.

    A table that is wider than `width` has its heading folded onto two lines.
    """
    names = _one_line_each(table.columns)
    body = [_one_line_each(row) for row in cells(table)]
    is_too_wide = width is not None and _full_width([names, *body]) > width
    heading = _folded_heading(names) if is_too_wide else [names]
    if table.labels is not None:  # its cells are text too, so the heading is underlined
        heading.append(["-" * column_width for column_width in column_widths(heading + body)])
    indent = "  " if table.title else ""
    lines = [(indent + line).rstrip() for line in aligned(heading + body, _number_columns(table))]
    return lines[: len(heading)], lines[len(heading) :]


def _one_line_each(cells: Iterable[str]) -> list[str]:
    """Return the cells with line breaks made into spaces, and control codes escaped."""
    return [printable(" ".join(cell.splitlines())) for cell in cells]


def _folded_heading(names: list[str]) -> list[list[str]]:
    """Return a heading as two rows. Each name breaks at its first space, or else goes below."""
    upper, lower = [], []
    for name in names:
        first_word, space, rest = name.partition(" ")
        upper.append(first_word if space else "")
        lower.append(rest if space else name)
    return [upper, lower]


def _full_width(rows: Sequence[Sequence[str]]) -> int:
    """Return the width in terminal cells of these rows, with two spaces before each column."""
    return sum(2 + column_width for column_width in column_widths(rows))


def _number_columns(table: Table) -> Container[int]:
    """Return the columns that hold numbers."""
    if table.labels is not None:
        return range(table.labels, len(table.columns))
    return {
        index
        for row in table.rows
        for index, value in enumerate(row)
        if isinstance(value, int | float | Decimal)
    }


def column_widths(rows: Sequence[Sequence[str]]) -> list[int]:
    """Return each column's width in terminal cells, of which some letters take two."""
    from rich.cells import cell_len

    return [max(map(cell_len, column)) for column in zip(*rows, strict=True)]


def aligned_under_headings(rows: Sequence[list[str] | str], right: Container[int]) -> list[str]:
    """Return a line for each row, with cells aligned in columns as `aligned` does.

    A row that is a plain string is a heading. It is kept as it is, and does not widen a column.
    """
    lines = iter(aligned([row for row in rows if isinstance(row, list)], right, gap=3))
    return [row if isinstance(row, str) else next(lines) for row in rows]


def aligned(rows: Sequence[Sequence[str]], right: Container[int] = (), gap: int = 2) -> list[str]:
    """Return an aligned line for each row. The columns in `right` are aligned to the right.

    No cell is cut or wrapped, so that a row can be searched for.
    """
    from rich.cells import cell_len

    widths = column_widths(rows)

    def padded(index: int, cell: str) -> str:
        spare = " " * (widths[index] - cell_len(cell))
        return spare + cell if index in right else cell + spare

    lines = []
    for row in rows:
        cells = [padded(index, cell) for index, cell in enumerate(row)]
        lines.append((" " * gap).join(cells).rstrip())
    return lines
