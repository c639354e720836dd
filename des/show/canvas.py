"""Blank figures, and finished ones as files. Nothing here touches pyplot or global settings."""

from __future__ import annotations

import io
import textwrap
import warnings
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from des.outputs import PICTURE_MAKER
from des.show.palette import ink_on
from des.show.wording import amount, percent

_WIDER_FONTS = ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Arial Unicode MS")
_MOST_LABELS, _MOST_LETTERS, _MOST_WRITTEN_CELLS = 200, 300, 1000
# In inches.
WIDE, NARROW = 7.5, 3.5
_LETTER, _LINE, _MARGIN = 0.085, 0.17, 1.3


class Plot(Figure):
    """A figure that a notebook shows without pyplot."""

    def _repr_png_(self) -> bytes:
        return picture(self, "png")


@cache
def _fonts() -> list[str]:
    """Return the fonts to draw with, including any installed ones for wider scripts."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return ["DejaVu Sans", *(name for name in _WIDER_FONTS if name in installed), "sans-serif"]


def ink() -> str:
    """Return the colour of text in the user's matplotlib style,
    which shows on that style's ground.
    """
    return to_hex(matplotlib.rcParams["text.color"])


def style() -> AbstractContextManager[None]:
    """Return our matplotlib settings, in force only within the block."""
    settings: Any = {
        "font.family": _fonts(),
        "font.size": 10,
        "text.usetex": False,
        "text.parse_math": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlelocation": "left",
        "axes.axisbelow": True,
        "legend.frameon": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "tickfight",
    }
    return matplotlib.rc_context(settings)


def plain(text: str, most: int = 40) -> str:
    """Return users' text, short enough to fit, and never read as mathematics."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    return (text if len(text) <= most else text[: most - 1] + "…").replace("$", r"\$")


def folded(text: str, letters: int) -> str:
    """Return a user's text wrapped to so many letters a line."""
    lines = textwrap.wrap(text[:_MOST_LETTERS], max(1, letters))
    return "\n".join(plain(line, letters) for line in lines)


def blank(title: str, width: float, height: float = 4.2) -> tuple[Figure, Axes]:
    """Return an empty figure of so many inches, which grows if its title or
    labels need the room.
    """
    figure = Plot(figsize=(width, height), layout="constrained")
    heading = folded(title, int(width / _LETTER / 1.15))
    figure.suptitle(heading, x=0.01, horizontalalignment="left")
    _grow(figure, down=_LINE * heading.count("\n"))
    axes = figure.add_subplot()
    _fix_ticks(axes)
    return figure, axes


def label(axes: Axes, x: str = "", y: str = "") -> None:
    """Name the axes. Do it last, once the figure has its size."""
    across, down = _figure_of(axes).get_size_inches()
    axes.set(
        xlabel=folded(x, int(0.6 * across / _LETTER)), ylabel=folded(y, int(0.6 * down / _LETTER))
    )


def _figure_of(axes: Axes) -> Figure:
    """Return the figure that these axes are in."""
    assert isinstance(axes.figure, Figure)
    return axes.figure


def _grow(figure: Figure, across: float = 0, down: float = 0) -> None:
    """Enlarge a figure by so many inches."""
    width, height = figure.get_size_inches()
    figure.set_size_inches(width + max(0, across), height + max(0, down))


def _fix_ticks(axes: Axes) -> None:
    """Fix the colours of the ticks now, as they are made later,
    when another style may be in force.
    """
    axes.tick_params(colors=ink(), grid_color=ink(), grid_alpha=0.15)


def name_ticks(axes: Axes, along: str, names: Sequence[str], least: float = 0) -> None:
    """Name the places 0, 1, 2 and so on, each `least` inches or more from the next."""
    figure = _figure_of(axes)
    width, height = figure.get_size_inches()
    places = range(0, len(names), -(-len(names) // _MOST_LABELS))
    names = [names[at] for at in places]
    if along == "y":
        labels = [folded(name, int(0.38 * width / _LETTER)) for name in names]
        _grow(figure, down=len(labels) * max(least, _thickness(labels)) + _MARGIN - height)
        axes.set_yticks(places, labels)
        return
    beside = max((_length(one.get_text()) for one in axes.get_yticklabels()), default=0)
    room = width - beside - (_MARGIN if axes.images and width > NARROW else _MARGIN / 2)
    letters = int(max(least, room / len(names)) / _LETTER) - 1
    is_level = all(len(word) <= letters for name in names for word in name.split())
    labels = [folded(name, letters if is_level else 28) for name in names]
    each = max(least, 0 if is_level else _thickness(labels))
    down = _thickness(labels) if is_level else max(map(_length, labels))
    _grow(figure, len(labels) * each - room, down - _LINE)
    axes.set_xticks(places, labels, rotation=0 if is_level else 90)


def _thickness(labels: Sequence[str]) -> float:
    """Estimate the height in inches of the tallest label."""
    return 0.08 + _LINE * max(text.count("\n") + 1 for text in labels)


def _length(text: str) -> float:
    """Estimate the width in inches of a label."""
    return _LETTER * max(map(len, text.split("\n")))


def heat_map(
    axes: Axes,
    cells: Sequence[Sequence[float]],
    rows: Sequence[str],
    columns: Sequence[str],
    unit: str,
) -> None:
    """Draw a grid of values. With no `unit` they are shares, from red to blue. NaN is grey."""
    colours = matplotlib.colormaps["viridis" if unit else "RdBu"].with_extremes(bad="#c9cdd3")
    least, most = (None, None) if unit else (0, 1)
    grid = np.array(cells, dtype=float)
    image = axes.imshow(
        grid, cmap=colours, vmin=least, vmax=most, aspect="auto", interpolation="none"
    )
    figure, widest = _figure_of(axes), 0.0
    place = "right" if figure.get_figwidth() > NARROW else "bottom"
    if grid.size <= _MOST_WRITTEN_CELLS:
        shades = image.to_rgba(grid)
        for (row, column), cell in np.ndenumerate(grid):
            if not np.isnan(cell):
                colour = ink_on(to_hex(tuple(shades[row, column])))
                written = amount(cell) if unit else percent(cell)
                axes.text(column, row, written, ha="center", va="center", color=colour, size=9)
                widest = max(widest, _length(written) + 0.05)
    name_ticks(axes, "y", rows, 0.3 if widest else 0)
    name_ticks(axes, "x", columns, widest)
    _grow(figure, down=0.8 * (place == "bottom"))
    scale = figure.colorbar(image, format=None if unit else PercentFormatter(1), location=place)
    scale.set_label(folded(unit, 36), color=ink())
    _fix_ticks(scale.ax)


def picture(figure: Figure, kind: str) -> bytes:
    """Return a `png` or an `svg`, with no date in it."""
    file = io.BytesIO()
    with style(), warnings.catch_warnings():
        # An SVG keeps its text, and the viewer's fonts may have the letters that ours lack.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        metadata: dict[str, str | None] = {"Software": PICTURE_MAKER}
        if kind == "svg":
            metadata = {"Creator": PICTURE_MAKER, "Date": None, "Format": None, "Type": None}
        figure.savefig(file, format=kind, dpi=144, facecolor="auto", metadata=metadata)
    return file.getvalue()
