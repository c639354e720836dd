"""This module plots where the combatants of many fights stand and fall."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from des.config.scenario import Scenario
from des.documents.problems import InputError
from des.engine.plan.terrain import COVER, FEET, WALL, WATER
from des.log.header import Header
from des.show.canvas import NARROW, folded, ink, panels
from des.show.palette import side_colours
from des.show.plots import draw_legend
from des.study.curves.results import CurveSet, Group

_GROUND = {WALL: ("wall", "#6b7380"), WATER: ("water", "#c4e8e2"), COVER: ("cover", "#e0d3b0")}
_MAX_CELLS = 200  # along a side of a map; on a larger one, each cell is several squares


def scenarios_of(header: Header, encounter: str | None) -> list[Scenario]:
    """Return a header's scenario or, for a day, each of its fights that has this name."""
    scenario = header.scenario
    if encounter is None:
        return [scenario]
    return [fight for fight in scenario.encounters if fight.name == encounter]


def plot_map(title: str, sets: Sequence[CurveSet], width: float) -> Figure:
    """Plot a map for each side of each set. All have one scale of distance, time and falls."""
    sides = [(one, group) for one in sets for group in one.groups if group.member is None]
    colours = side_colours(list(dict.fromkeys(group.side for _, group in sides)))
    grounds = {id(curves): _ground(curves) for curves in sets}
    squares = [square for _, group in sides for square in group.squares] or [(0, 0)]
    for ground in grounds.values():
        if ground.size:
            rows, columns = ground.shape
            squares += [(0, 0), (FEET * (columns - 1), FEET * (rows - 1))]
    margin = 0 if all(ground.size for ground in grounds.values()) else FEET
    corner = np.min(squares, axis=0) - margin
    size = np.max(squares, axis=0) + margin + FEET - corner
    cell = FEET * -(-size.max() // (FEET * _MAX_CELLS))
    shape = -(-size // cell)
    tallies = [_tally(group, corner, cell, shape) for _, group in sides]
    most = np.max([tally.max(axis=(0, 1)) for tally in tallies], axis=0).clip(1e-9)

    is_long = size[0] > 3 * size[1]
    columns = 1 if width <= NARROW or is_long else 2
    panel_width = width / columns - 0.55
    inches = min(panel_width / size[0], 3.2 / size[1])  # to a foot
    figure, grid = panels(title, width, len(sides), columns, inches * size[1] + 0.65)
    left, top = corner - FEET / 2
    for axes, (curves, group), tally in zip(grid, sides, tallies, strict=True):
        _draw_ground(axes, grounds[id(curves)])
        seconds, falls = np.moveaxis(tally / most, -1, 0)
        shades = np.full((*seconds.shape, 4), to_rgba(colours[group.side]))
        shades[..., 3] = np.sqrt(seconds)  # so that a square which is only crossed still shows
        extent = (left, left + cell * shape[0], top + cell * shape[1], top)
        axes.imshow(shades, extent=extent, interpolation="none")
        ys, xs = np.nonzero(falls)
        across = np.clip(72 * inches * cell, 7, 16)  # the largest ring, in points
        xs, ys, areas = left + (xs + 0.5) * cell, top + (ys + 0.5) * cell, falls[ys, xs] * across**2
        axes.scatter(xs, ys, 0.8 * areas, fc="none", ec=ink(), linewidths=0.8)
        axes.set(xlim=(left, left + size[0]), ylim=(top + size[1], top))
        axes.spines[:].set_visible(True)
        axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], min_n_ticks=1))
        name = ", ".join(filter(None, [group.side, curves.label]))
        axes.set_title(folded(name, int(10 * width / columns)), size=9.5)
    grid[-1].set_xlabel("feet", size=9)

    handles: dict[str, Any] = {
        f"{side}: time stood": Patch(color=colour) for side, colour in colours.items()
    }
    handles["falls, by area"] = Line2D([], [], ls="", marker="o", mfc="none", mec=ink())
    for kind, (name, colour) in _GROUND.items():
        if any(kind in ground for ground in grounds.values()):
            handles[name] = Patch(color=colour)
    draw_legend(figure, handles, width)
    return figure


def _tally(group: Group, corner: np.ndarray, cell: int, shape: np.ndarray) -> np.ndarray:
    """Return a side's seconds and falls in each row and column of cells, each `cell` feet wide."""
    tally = np.zeros((shape[1], shape[0], 2))
    for (x, y), figures in group.squares.items():
        tally[(y - corner[1]) // cell, (x - corner[0]) // cell] += figures
    return tally


def _ground(curves: CurveSet) -> np.ndarray:
    """Return the kind of each square of a set's map. It is empty if there is no one map."""
    try:
        scenarios = scenarios_of(curves.header, curves.encounter) if curves.has_one_map else []
    except InputError:  # the events can be plotted, though this version cannot load their scenario
        scenarios = []
    if len(scenarios) != 1 or scenarios[0].built.file.map is None:
        return np.zeros((0, 0))
    terrain = scenarios[0].plan.terrain
    squares = np.frombuffer(terrain.squares, dtype=np.uint8).reshape(-1, terrain.width)
    return squares[1:-1, 1:-1]  # without the border of walls that the engine adds


def _draw_ground(axes: Axes, ground: np.ndarray) -> None:
    """Draw the walls, water and cover of a map."""
    if ground.size:
        image = np.zeros((*ground.shape, 4))
        for kind, (_, colour) in _GROUND.items():
            image[ground == kind] = to_rgba(colour)
        bottom, right = FEET * (np.array(ground.shape) - 0.5)
        axes.imshow(image, extent=(-FEET / 2, right, bottom, -FEET / 2), interpolation="none")
