"""Drawing rows of phases as bars, for `run` and `timing` alike."""

from __future__ import annotations

import base64
import html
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
from des.show.canvas import picture, plain, style
from des.show.palette import ink_on, phase_colours

MOST_ROWS = 120
_INK, _FAINT, _GRID, _HARM = "#1c222b", "#667080", "#e3e7ec", "#c8102e"
_MARKS: dict[str, dict[str, Any]] = {
    "takes effect": {"marker": "D", "color": _INK, "s": 22},
    "misses": {"marker": "D", "color": "white", "edgecolors": _INK, "s": 20, "linewidths": 0.9},
    "interrupted": {"marker": "X", "color": _HARM, "edgecolors": "white", "s": 95},
    "falls": {"marker": "v", "color": _HARM, "edgecolors": "white", "s": 75},
    "flees": {"marker": ">", "color": _FAINT, "edgecolors": "white", "s": 75},
}
# In inches.
_PLOT_WIDTH, _ROW, _TOP, _BOTTOM, _LETTER, _LEGEND_ROW = 8.2, 0.3, 0.85, 0.65, 0.062, 0.24
_LEGEND_COLUMNS, _LONGEST_LABEL = 7, 34


@dataclass(frozen=True)
class Bar:
    """One phase, from `start` to `end` in seconds."""

    phase: str
    start: float
    end: float
    label: str
    lost: bool = False  # its work was thrown away


@dataclass
class Row:
    """One line of a chart: its bars, and the signs at moments along it."""

    label: str
    bars: list[Bar] = field(default_factory=list)
    marks: list[tuple[float, str]] = field(default_factory=list)
    reach: tuple[float, float] | None = None  # the soonest and the latest that dice may end it
    remark: str = ""
    is_heading: bool = False


@dataclass(frozen=True)
class Chart:
    """Rows of bars under a title. Times are in seconds."""

    title: str
    subtitle: str
    rows: list[Row]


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
    """Return hTML with the chart above its text."""
    drawn = base64.b64encode(render(chart, "svg")).decode()
    image = f'<img alt="{html.escape(chart.title)}" src="data:image/svg+xml;base64,{drawn}">'
    return f'{image}<pre style="white-space: pre-wrap">{html.escape(text)}</pre>'


def render(chart: Chart, kind: str) -> bytes:
    """Return the chart as the bytes of an `svg` or a `png`."""
    with style(), matplotlib.rc_context({"font.size": 9}):
        return picture(_figure(chart), kind)


def _figure(chart: Chart) -> Figure:
    """Draw a chart on a figure that is sized to its rows, labels and legend."""
    rows = chart.rows[:MOST_ROWS]
    subtitle = chart.subtitle
    if len(chart.rows) > len(rows):
        subtitle += f" The first {len(rows)} of {len(chart.rows)} rows."
    colours = phase_colours(bar.phase for row in rows for bar in row.bars if bar.end > bar.start)
    left = 0.55 + 1.2 * _LETTER * max(
        (len(plain(row.label, _LONGEST_LABEL)) for row in rows), default=0
    )
    right = 0.35 + 1.1 * _LETTER * max((len(row.remark) for row in rows), default=0)
    entries = len({*colours.values(), *(kind for row in rows for _, kind in row.marks)})
    entries += any(bar.lost for row in rows for bar in row.bars)
    bottom = _BOTTOM + _LEGEND_ROW * -(-entries // _LEGEND_COLUMNS)
    body = _ROW * max(1, len(rows))
    width, height = left + _PLOT_WIDTH + right, _TOP + body + bottom
    figure = Figure(figsize=(width, height), facecolor="white")
    axes = figure.add_axes((left / width, bottom / height, _PLOT_WIDTH / width, body / height))
    margin = 0.2 / width
    title = plain(chart.title, 90)
    figure.text(margin, 1 - 0.36 / height, title, size=13, weight="bold", color=_INK)
    figure.text(margin, 1 - 0.6 / height, plain(subtitle, 170), color=_FAINT)
    _frame(axes, rows)
    _bars(axes, rows, colours)
    _labels(axes, rows, -(left - 0.2) / _PLOT_WIDTH)
    _legend(figure, axes, colours, any(bar.lost for row in rows for bar in row.bars))
    return figure


def _frame(axes: Axes, rows: list[Row]) -> None:
    """Set the range of time that the axes show, and their grid."""
    times = [time for row in rows for bar in row.bars for time in (bar.start, bar.end)]
    times += [time for row in rows for time in (*(row.reach or ()), *(t for t, _ in row.marks))]
    first, last = min(times, default=0), max(times, default=0)
    first = first if first > last / 2 else 0
    axes.set_xlim(first, last + ((last - first) * 0.015 or 1))
    axes.set_ylim(max(1, len(rows)) - 0.4, -0.6)
    axes.set_yticks([])
    axes.set_xlabel("seconds", color=_FAINT)
    axes.tick_params(colors=_FAINT, length=0, labelsize=9)
    axes.grid(axis="x", color=_GRID)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)


def _bars(axes: Axes, rows: list[Row], colours: dict[str, str]) -> None:
    """Draw each row's phases as labelled bars, with hatching on lost work and signs for events."""
    first, last = axes.get_xlim()
    inches = _PLOT_WIDTH / (last - first)
    for at, row in enumerate(rows):
        for lost in (False, True):
            if bars := [bar for bar in row.bars if bar.lost == lost and bar.end > bar.start]:
                axes.broken_barh(
                    [(bar.start, bar.end - bar.start) for bar in bars],
                    (at - 0.36, 0.72),
                    facecolors=[colours[bar.phase] for bar in bars],
                    edgecolor="white",
                    linewidths=[0.8 * ((bar.end - bar.start) * inches > 0.04) for bar in bars],
                    hatch="////" if lost else None,
                )
        for bar in row.bars:
            room = ((bar.end - bar.start) * inches - 0.1) / _LETTER
            text = next((one for one in (bar.label, bar.phase) if len(one) <= room), "")
            if text:
                colour, middle = colours[bar.phase], (bar.start + bar.end) / 2
                backing = {"color": colour, "pad": 0.8} if bar.lost else None
                ink = ink_on(colour)
                axes.text(
                    middle, at, plain(text), size=7.5, color=ink, ha="center", va="center_baseline"
                ).set_bbox(backing)
        if row.reach is not None:
            ends = [at + 0.43] * 2
            axes.plot(row.reach, ends, color=_INK, linewidth=0.8, marker="|", markersize=4)
    for kind, look in _MARKS.items():
        found = [(t, at) for at, row in enumerate(rows) for t, one in row.marks if one == kind]
        if found:
            times, lines = zip(*found, strict=True)
            axes.scatter(times, lines, label=kind, zorder=3, clip_on=False, **look)


def _labels(axes: Axes, rows: list[Row], left: float) -> None:
    """Write each row's name on its left, and its remark on its right."""
    beside = axes.get_yaxis_transform()
    for at, row in enumerate(rows):
        indent, weight = (0, "bold") if row.is_heading else (0.012, "normal")
        label = plain(row.label, _LONGEST_LABEL)
        axes.text(
            left + indent, at, label, transform=beside, va="center", color=_INK, weight=weight
        )
        axes.text(1.012, at, row.remark, transform=beside, va="center", color=_FAINT, size=8.5)


def _legend(figure: Figure, axes: Axes, colours: dict[str, str], has_lost: bool) -> None:
    """Add a legend of the phases' colours and of the signs."""
    handles, labels = axes.get_legend_handles_labels()
    alike: dict[str, list[str]] = {}
    for name, colour in colours.items():
        alike.setdefault(colour, []).append(name)
    patches = [Patch(color=colour) for colour in alike]
    patches += [Patch(facecolor=_FAINT, edgecolor="white", hatch="////")] * has_lost
    phases = [plain(", ".join(names), 32) for names in alike.values()]
    names = [*phases, *["time lost"] * has_lost, *labels]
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
