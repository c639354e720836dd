"""These functions set up figures and save them. None touches pyplot or global settings."""

from __future__ import annotations

import io
import math
import re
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
from matplotlib.image import imread
from matplotlib.ticker import PercentFormatter

from des.outputs import PICTURE_MAKER
from des.show.palette import ink_on
from des.show.terminal import NoteWarning
from des.show.wording import amount, percent

_CJK_FONTS = ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic", "Arial Unicode MS")
_MISSING_GLYPH = re.compile(r"Glyph (\d+) .*missing")  # as matplotlib warns of it
_DPI = 144
_MAX_LABELS = 200
_MAX_LETTERS = 300
_MAX_LABELLED_CELLS = 1000
# In inches.
WIDE = 7.5
NARROW = 3.5
_LETTER_WIDTH = 0.085
_LINE_HEIGHT = 0.17
_MARGIN = 1.3
_NUMBER_HEIGHT = 0.3  # of a cell of a heat map that has its number in it
_COLOUR_BAR_HEIGHT = 0.8
_TITLE_SCALE = 1.15  # a title's letters are about this much wider than others
# The most of the figure's width or height that a line of a label may take.
_AXIS_LABEL_SHARE = 0.6
_ROW_NAME_SHARE = 0.38
_TURNED_NAME_LETTERS = 28  # on each line of a name that is turned on its side


class Plot(Figure):
    """A plot is a figure that a notebook can show without pyplot."""

    def _repr_png_(self) -> bytes:
        return picture(self, "png")


@cache
def _fonts() -> list[str]:
    """Return the fonts to draw with, including any installed ones that have CJK characters."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return ["DejaVu Sans", *(name for name in _CJK_FONTS if name in installed), "sans-serif"]


def ink() -> str:
    """Return the colour of text in the user's matplotlib style, which suits its background."""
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


def plain(text: str, max_letters: int = 40) -> str:
    """Return a user's text cut to `max_letters`, and escaped so that it is not read as math."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    if len(text) > max_letters:
        text = text[: max_letters - 1] + "…"
    return text.replace("$", r"\$")


def folded(text: str, letters: int) -> str:
    """Return a user's text, wrapped to lines of at most `letters` letters."""
    lines = textwrap.wrap(text[:_MAX_LETTERS], max(1, letters))
    return "\n".join(plain(line, letters) for line in lines)


def blank(title: str, width: float, height: float = 4.2) -> tuple[Figure, Axes]:
    """Return an empty figure and its axes. The size is in inches, and grows to fit the title."""
    figure = _titled(title, width, height)
    axes = figure.add_subplot()
    _pin_tick_colours(axes)
    return figure, axes


def panels(
    title: str, width: float, count: int, columns: int, height: float
) -> tuple[Figure, list[Axes]]:
    """Return an empty figure and its `count` small axes, in rows that are `height` inches tall."""
    rows = math.ceil(count / columns)
    figure = _titled(title, width, rows * height + _MARGIN / 2)
    grid = figure.add_gridspec(rows, columns)
    for index in range(count):
        axes = figure.add_subplot(grid[index])
        axes.tick_params(labelsize=8, length=2)
        _pin_tick_colours(axes)
    return figure, figure.axes


def _titled(title: str, width: float, height: float) -> Figure:
    """Return a figure that has only a title."""
    figure = Plot(figsize=(width, height), layout="constrained")
    heading = folded(title, int(width / _LETTER_WIDTH / _TITLE_SCALE))
    figure.suptitle(heading, x=0.01, horizontalalignment="left")
    _grow(figure, down=_LINE_HEIGHT * heading.count("\n"))
    return figure


def label(axes: Axes, x: str = "", y: str = "") -> None:
    """Label the axes. Call this last, as the labels are wrapped to the figure's final size."""
    width, height = _figure_of(axes).get_size_inches()
    axes.set(
        xlabel=folded(x, int(_AXIS_LABEL_SHARE * width / _LETTER_WIDTH)),
        ylabel=folded(y, int(_AXIS_LABEL_SHARE * height / _LETTER_WIDTH)),
    )


def _figure_of(axes: Axes) -> Figure:
    """Return the figure that these axes are in."""
    assert isinstance(axes.figure, Figure)
    return axes.figure


def _grow(figure: Figure, across: float = 0, down: float = 0) -> None:
    """Make a figure `across` inches wider and `down` inches taller. It never shrinks."""
    width, height = figure.get_size_inches()
    figure.set_size_inches(width + max(0, across), height + max(0, down))


def _pin_tick_colours(axes: Axes) -> None:
    """Set the ticks' colours now, as they are drawn later, when another style may be in force."""
    axes.tick_params(colors=ink(), grid_color=ink(), grid_alpha=0.15)


def name_ticks(axes: Axes, along: str, names: Sequence[str], min_spacing: float = 0) -> None:
    """Label the positions 0, 1, 2 and so on of the axis `along`, which is "x" or "y".

    The figure grows until the labels fit, and are at least `min_spacing` inches apart.
    """
    stride = math.ceil(len(names) / _MAX_LABELS)  # of very many, only some are labelled
    positions = range(0, len(names), stride)
    shown = [names[position] for position in positions]
    if along == "y":
        _name_rows(axes, positions, shown, min_spacing)
    else:
        _name_columns(axes, positions, shown, min_spacing)


def _name_rows(axes: Axes, positions: range, names: list[str], min_spacing: float) -> None:
    """Label these positions of the y axis, and make the figure tall enough for the labels."""
    figure = _figure_of(axes)
    width, height = figure.get_size_inches()
    labels = [folded(name, int(_ROW_NAME_SHARE * width / _LETTER_WIDTH)) for name in names]
    spacing = max(min_spacing, _tallest_height(labels))
    height_needed = len(labels) * spacing + _MARGIN
    _grow(figure, down=height_needed - height)
    axes.set_yticks(positions, labels)


def _name_columns(axes: Axes, positions: range, names: list[str], min_spacing: float) -> None:
    """Label these positions of the x axis: level if every word fits, or else on their sides."""
    figure = _figure_of(axes)
    room = _width_for_columns(axes)
    column_width = max(min_spacing, room / len(names))
    letters = int(column_width / _LETTER_WIDTH) - 1  # one is left as a gap
    fits_level = all(len(word) <= letters for name in names for word in name.split())
    if fits_level:
        labels = [folded(name, letters) for name in names]
        spacing = min_spacing
        labels_height = _tallest_height(labels)
    else:  # the labels are turned on their sides
        labels = [folded(name, _TURNED_NAME_LETTERS) for name in names]
        spacing = max(min_spacing, _tallest_height(labels))
        labels_height = max(map(_text_width, labels))
    # The figure has room for one line of labels already.
    _grow(figure, across=len(labels) * spacing - room, down=labels_height - _LINE_HEIGHT)
    axes.set_xticks(positions, labels, rotation=0 if fits_level else 90)


def _width_for_columns(axes: Axes) -> float:
    """Estimate the inches left for the x axis, beside the rows' labels and any colour bar."""
    width = _figure_of(axes).get_figwidth()
    label_widths = [_text_width(text.get_text()) for text in axes.get_yticklabels()]
    has_colour_bar_beside = bool(axes.images) and width > NARROW  # a heat map is an image
    margin = _MARGIN if has_colour_bar_beside else _MARGIN / 2
    return width - max(label_widths, default=0) - margin


def _tallest_height(labels: Sequence[str]) -> float:
    """Estimate the height in inches of the tallest label."""
    gap = 0.08
    return gap + _LINE_HEIGHT * max(text.count("\n") + 1 for text in labels)


def _text_width(text: str) -> float:
    """Estimate the width in inches of a label."""
    return _LETTER_WIDTH * max(map(len, text.split("\n")))


def heat_map(
    axes: Axes,
    cells: Sequence[Sequence[float]],
    rows: Sequence[str],
    columns: Sequence[str],
    unit: str,
) -> None:
    """Draw a grid of values. With no `unit` they are shares, from red to blue. NaN is grey."""
    colours = matplotlib.colormaps["viridis" if unit else "RdBu"].with_extremes(bad="#c9cdd3")
    minimum, maximum = (None, None) if unit else (0, 1)
    grid = np.array(cells, dtype=float)
    image = axes.imshow(
        grid, cmap=colours, vmin=minimum, vmax=maximum, aspect="auto", interpolation="none"
    )
    figure = _figure_of(axes)
    bar_location = "right" if figure.get_figwidth() > NARROW else "bottom"
    # The cells must be large enough for any numbers that are written in them.
    number_width = 0.0
    if grid.size <= _MAX_LABELLED_CELLS:
        number_width = _write_numbers(axes, grid, image.to_rgba(grid), unit)
    name_ticks(axes, "y", rows, min_spacing=_NUMBER_HEIGHT if number_width else 0)
    name_ticks(axes, "x", columns, min_spacing=number_width)
    if bar_location == "bottom":
        _grow(figure, down=_COLOUR_BAR_HEIGHT)
    colour_bar = figure.colorbar(
        image, format=None if unit else PercentFormatter(1), location=bar_location
    )
    colour_bar.set_label(folded(unit, letters=36), color=ink())
    _pin_tick_colours(colour_bar.ax)


def _write_numbers(axes: Axes, grid: np.ndarray, shades: np.ndarray, unit: str) -> float:
    """Write each cell's value on its shade, and return the inches that the widest one needs."""
    widest = 0.0
    for (row, column), cell in np.ndenumerate(grid):
        if not np.isnan(cell):
            colour = ink_on(to_hex(tuple(shades[row, column])))
            written = amount(cell) if unit else percent(cell)
            axes.text(column, row, written, ha="center", va="center", color=colour, size=9)
            widest = max(widest, _text_width(written) + 0.05)
    return widest


def picture(figure: Figure, kind: str) -> bytes:
    """Return a figure as the bytes of a `png` or an `svg` file, with no date in it."""
    file = io.BytesIO()
    with style(), warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", _MISSING_GLYPH.pattern)
        metadata: dict[str, str | None] = {"Software": PICTURE_MAKER}
        if kind == "svg":
            metadata = {"Creator": PICTURE_MAKER, "Date": None, "Format": None, "Type": None}
        figure.savefig(file, format=kind, dpi=_DPI, facecolor="auto", metadata=metadata)
    missing = set()
    for warning in caught:
        if glyph := _MISSING_GLYPH.match(str(warning.message)):
            missing.add(chr(int(glyph[1])))
        else:
            warnings.warn(warning.message, stacklevel=2)
    # An SVG keeps its text, and the viewer's fonts may have the letters that ours lack.
    if missing and kind == "png":
        cause = f"the plot's fonts lack {' '.join(sorted(missing))}, so a PNG shows empty boxes"
        warnings.warn(f"{cause}. Save it as .svg", NoteWarning, stacklevel=2)
    return file.getvalue()


def sheet(figures: Sequence[Figure], kind: str) -> bytes:
    """Return several figures as one `png` or `svg` picture, in two columns."""
    if len(figures) == 1:
        return picture(figures[0], kind)
    gap = 0.25  # inches, as are the other lengths
    column_width = max(figure.get_figwidth() for figure in figures) + gap
    bottoms = [gap, gap]
    corners = []
    for figure in figures:
        column = bottoms.index(min(bottoms))
        corners.append((gap + column * column_width, bottoms[column]))
        bottoms[column] += figure.get_figheight() + gap
    width, height = gap + 2 * column_width, max(bottoms)
    whole = Figure(figsize=(width, height))
    nested = []
    for figure, (left, top) in zip(figures, corners, strict=True):
        drawn = picture(figure, kind)
        if kind == "png":
            pixels = (255 * imread(io.BytesIO(drawn))).round().astype(np.uint8)
            whole.figimage(pixels, int(_DPI * left), int(_DPI * (height - top)) - len(pixels))
        else:
            # The sheet's unit is the point already, so the part's own size must have no unit.
            part = drawn[drawn.index(b"<svg") + len(b"<svg") :].replace(b'pt"', b'"', 2)
            nested.append(b'<svg x="%g" y="%g"' % (72 * left, 72 * top) + part)
    if kind == "png":
        return picture(whole, kind)
    return picture(whole, kind).replace(b"</svg>", b"".join(nested) + b"</svg>")
