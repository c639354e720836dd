"""This module draws rows of phases as bars, for both `run` and `timing`."""

from __future__ import annotations

import base64
import html
import math
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from des.documents.problems import input_error, quote
from des.outputs import PICTURE, output
from des.show.canvas import Plot, picture, plain, style
from des.show.palette import ink_on, phase_colours

MAX_ROWS = 120
_INK = "#1c222b"
_FAINT = "#667080"
_GRID = "#e3e7ec"
_HARM = "#c8102e"
_MARKS: dict[str, dict[str, Any]] = {
    "takes effect": {"marker": "D", "color": _INK, "s": 22},
    "misses": {"marker": "D", "color": "white", "edgecolors": _INK, "s": 20, "linewidths": 0.9},
    "interrupted": {"marker": "X", "color": _HARM, "edgecolors": "white", "s": 95},
    "falls": {"marker": "v", "color": _HARM, "edgecolors": "white", "s": 75},
    "flees": {"marker": ">", "color": _FAINT, "edgecolors": "white", "s": 75},
}
# In inches.
_PLOT_WIDTH = 8.2
_ROW_HEIGHT = 0.3
_TOP_MARGIN = 0.85
_BOTTOM_MARGIN = 0.65
_TEXT_MARGIN = 0.2  # left of the title and the rows' labels
_LETTER_WIDTH = 0.062  # on a bar
_THIN_BAR = 0.04
_LEGEND_ROW_HEIGHT = 0.24

_BAR_HEIGHT = 0.72  # as a share of its row
_LEGEND_COLUMNS = 7
_LONGEST_LABEL = 34  # letters


@dataclass(frozen=True)
class Bar:
    """A bar shows one phase, from `start` to `end` in seconds."""

    phase: str
    start: float
    end: float
    label: str
    lost: bool = False  # its work was thrown away


@dataclass
class Row:
    """A row of a chart has its bars, and its `marks`, each a time and a kind of marker."""

    label: str
    bars: list[Bar] = field(default_factory=list)
    marks: list[tuple[float, str]] = field(default_factory=list)
    reach: tuple[float, float] | None = None  # the soonest and the latest that dice may end it
    remark: str = ""
    is_heading: bool = False
    starts_panel: bool = False  # it and the rows below it have a scale of their own


@dataclass(frozen=True)
class Chart:
    """A chart is rows of bars under a title. Times are in seconds."""

    title: str
    subtitle: str
    rows: list[Row]
    colours: dict[str, str] = field(default_factory=dict)  # by phase, in place of the usual


def format_of(path: str | os.PathLike[str]) -> str:
    """Return `svg` or `png` by a file's name, and refuse any other."""
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in ("svg", "png"):
        cause = f"cannot draw a picture as {quote(os.fspath(path))}"
        raise input_error(None, cause, "End its name with .svg or .png")
    return suffix


def save(chart: Chart, path: str | os.PathLike[str]) -> None:
    """Write a chart to an SVG or a PNG file."""
    kind = format_of(path)
    with output(path, PICTURE) as file:
        file.write(render(chart, kind))


def in_notebook(chart: Chart, text: str) -> str:
    """Return HTML with the chart above its text."""
    return f'{as_image(chart)}<pre style="white-space: pre-wrap">{html.escape(text)}</pre>'


def as_image(chart: Chart) -> str:
    """Return the chart as an HTML image."""
    drawn = base64.b64encode(render(chart, "svg")).decode()
    return f'<img alt="{html.escape(chart.title)}" src="data:image/svg+xml;base64,{drawn}">'


def render(chart: Chart, kind: str) -> bytes:
    """Return the chart as the bytes of an `svg` or a `png`."""
    return picture(figure_of(chart), kind)


def figure_of(chart: Chart) -> Figure:
    """Return the chart as a figure."""
    with style(), matplotlib.rc_context({"font.size": 9}):
        return _figure(chart)


def _figure(chart: Chart) -> Figure:
    """Draw a chart on a figure that is sized to its rows, labels and legend."""
    rows = chart.rows[:MAX_ROWS]
    subtitle = chart.subtitle
    if len(chart.rows) > len(rows):
        subtitle += f" The first {len(rows)} of {len(chart.rows)} rows."
    colours = phase_colours(bar.phase for row in rows for bar in row.bars if bar.end > bar.start)
    colours = {phase: chart.colours.get(phase, usual) for phase, usual in colours.items()}
    has_lost = any(bar.lost for row in rows for bar in row.bars)
    # Sizes are in inches. matplotlib takes positions as shares of the figure.
    left, right = _side_margins(rows)
    bottom = _BOTTOM_MARGIN + _legend_height(rows, colours, has_lost)
    panels = _panels(rows)
    body = _ROW_HEIGHT * max(1, len(rows)) + _BOTTOM_MARGIN * (len(panels) - 1)
    width = left + _PLOT_WIDTH + right
    height = _TOP_MARGIN + body + bottom
    figure = Plot(figsize=(width, height), facecolor="white")
    _draw_titles(figure, chart.title, subtitle)
    for panel in reversed(panels):  # from the bottom up
        tall = _ROW_HEIGHT * max(1, len(panel))
        axes = figure.add_axes((left / width, bottom / height, _PLOT_WIDTH / width, tall / height))
        _set_up_axes(axes, panel)
        _draw_bars(axes, panel, colours)
        _draw_labels(axes, panel, left=-(left - _TEXT_MARGIN) / _PLOT_WIDTH)
        bottom += tall + _BOTTOM_MARGIN
    _draw_legend(figure, colours, has_lost)
    return figure


def _panels(rows: list[Row]) -> list[list[Row]]:
    """Split rows into the groups that share a scale of time."""
    panels: list[list[Row]] = [[]]
    for row in rows:
        if row.starts_panel and panels[-1]:
            panels.append([])
        panels[-1].append(row)
    return panels


def _side_margins(rows: list[Row]) -> tuple[float, float]:
    """Estimate the inches needed for the labels on the left, and the remarks on the right."""
    longest_label = max((len(plain(row.label, _LONGEST_LABEL)) for row in rows), default=0)
    longest_remark = max((len(row.remark) for row in rows), default=0)
    left_padding, right_padding = 0.55, 0.35
    label_scale, remark_scale = 1.2, 1.1  # their letters are larger than those on a bar
    return (
        left_padding + label_scale * _LETTER_WIDTH * longest_label,
        right_padding + remark_scale * _LETTER_WIDTH * longest_remark,
    )


def _legend_height(rows: list[Row], colours: dict[str, str], has_lost: bool) -> float:
    """Return the height in inches of a legend of the colours, the markers and any lost time."""
    markers = {kind for row in rows for _, kind in row.marks}
    entries = len(set(colours.values())) + len(markers)
    if has_lost:
        entries += 1
    return _LEGEND_ROW_HEIGHT * math.ceil(entries / _LEGEND_COLUMNS)


def _draw_titles(figure: Figure, title: str, subtitle: str) -> None:
    """Write the title and the subtitle in the top left corner of a figure."""
    width, height = figure.get_size_inches()
    title_drop, subtitle_drop = 0.36, 0.6  # inches below the top
    x = _TEXT_MARGIN / width
    title_y, subtitle_y = 1 - title_drop / height, 1 - subtitle_drop / height
    figure.text(x, title_y, plain(title, max_letters=90), size=13, weight="bold", color=_INK)
    figure.text(x, subtitle_y, plain(subtitle, max_letters=170), color=_FAINT)


def _set_up_axes(axes: Axes, rows: list[Row]) -> None:
    """Set the range of time that the axes show, and their grid."""
    times = [time for row in rows for bar in row.bars for time in (bar.start, bar.end)]
    for row in rows:
        times += row.reach or ()
        times += [time for time, _ in row.marks]
    first = min(times, default=0)
    last = max(times, default=0)
    if 0 < first <= last / 2:  # start at 0, unless that would leave most of the chart empty
        first = 0
    padding = (last - first) * 0.015 or 1  # a second, if no time passes at all
    axes.set_xlim(first, last + padding)
    axes.set_ylim(max(1, len(rows)) - 0.4, -0.6)  # the first row is at the top
    axes.set_yticks([])
    axes.set_xlabel("seconds", color=_FAINT)
    axes.tick_params(colors=_FAINT, length=0, labelsize=9)
    axes.grid(axis="x", color=_GRID)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)


def _draw_bars(axes: Axes, rows: list[Row], colours: dict[str, str]) -> None:
    """Draw each row's phases as labelled bars, with hatching on lost work and signs for events."""
    first, last = axes.get_xlim()
    inches_per_second = _PLOT_WIDTH / (last - first)
    for y, row in enumerate(rows):
        for lost in (False, True):  # one call draws bars that are all hatched, or all plain
            bars = [bar for bar in row.bars if bar.lost == lost and bar.end > bar.start]
            if not bars:
                continue
            widths = [(bar.end - bar.start) * inches_per_second for bar in bars]
            axes.broken_barh(
                [(bar.start, bar.end - bar.start) for bar in bars],
                (y - _BAR_HEIGHT / 2, _BAR_HEIGHT),
                facecolors=[colours[bar.phase] for bar in bars],
                edgecolor="white",
                # An edge would hide a very thin bar.
                linewidths=[0.8 if width > _THIN_BAR else 0.0 for width in widths],
                hatch="////" if lost else None,
            )
        for bar in row.bars:
            _label_bar(axes, bar, y, colours, inches_per_second)
        if row.reach is not None:  # a line from the soonest end that dice allow to the latest
            under_bars = [y + 0.43, y + 0.43]
            axes.plot(row.reach, under_bars, color=_INK, linewidth=0.8, marker="|", markersize=4)
    _draw_markers(axes, rows)


def _label_bar(
    axes: Axes, bar: Bar, y: int, colours: dict[str, str], inches_per_second: float
) -> None:
    """Write a bar's label on it or, if that does not fit, its phase. If neither fits, skip it."""
    bar_inches, padding_inches = (bar.end - bar.start) * inches_per_second, 0.1
    max_letters = (bar_inches - padding_inches) / _LETTER_WIDTH
    text = next((name for name in (bar.label, bar.phase) if len(name) <= max_letters), "")
    if not text:
        return
    colour = colours[bar.phase]
    middle = (bar.start + bar.end) / 2
    label = axes.text(
        middle, y, plain(text), size=7.5, color=ink_on(colour), ha="center", va="center_baseline"
    )
    if bar.lost:  # a plain background keeps the hatching off the letters
        label.set_bbox({"color": colour, "pad": 0.8})


def _draw_markers(axes: Axes, rows: list[Row]) -> None:
    """Draw the rows' markers a kind at a time, so that each kind has one entry in the legend."""
    for kind, marker_style in _MARKS.items():
        points = [
            (time, y) for y, row in enumerate(rows) for time, mark in row.marks if mark == kind
        ]
        if points:
            times, ys = [time for time, _ in points], [y for _, y in points]
            axes.scatter(times, ys, label=kind, zorder=3, clip_on=False, **marker_style)


def _draw_labels(axes: Axes, rows: list[Row], left: float) -> None:
    """Write each row's name on its left, and its remark on its right.

    `left` is where the names begin, as a share of the axes' width. It is below 0, outside them.
    """
    transform = axes.get_yaxis_transform()  # x is a share of the axes' width, and y is a row
    for y, row in enumerate(rows):
        indent, weight = (0, "bold") if row.is_heading else (0.012, "normal")
        label = plain(row.label, _LONGEST_LABEL)
        axes.text(
            left + indent, y, label, transform=transform, va="center", color=_INK, weight=weight
        )
        axes.text(1.012, y, row.remark, transform=transform, va="center", color=_FAINT, size=8.5)


def _draw_legend(figure: Figure, colours: dict[str, str], has_lost: bool) -> None:
    """Add a legend of the phases' colours and of the signs."""
    signs = {drawn.get_label(): drawn for axes in figure.axes for drawn in axes.collections}
    labels = [kind for kind in _MARKS if kind in signs]
    handles = [signs[kind] for kind in labels]
    phases_by_colour: dict[str, list[str]] = {}
    for name, colour in colours.items():
        phases_by_colour.setdefault(colour, []).append(name)
    patches = [Patch(color=colour) for colour in phases_by_colour]
    names = [plain(", ".join(phases), max_letters=32) for phases in phases_by_colour.values()]
    if has_lost:
        patches.append(Patch(facecolor=_FAINT, edgecolor="white", hatch="////"))
        names.append("time lost")
    names += labels
    if names:
        figure.legend(
            [*patches, *handles],
            names,
            loc="lower center",
            ncols=_LEGEND_COLUMNS,
            frameon=False,
            labelcolor=_INK,
            handlelength=1.2,
        )
