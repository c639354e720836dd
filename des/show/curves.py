"""This module plots the curves of many fights. Several sets of curves are drawn together."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from des.show.canvas import NARROW, WIDE, blank, folded, ink, name_ticks, panels, style
from des.show.maps import plot_map
from des.show.palette import PASSING_TIME, SIDE_COLOURS, ink_on, phase_colours, side_colours
from des.show.plots import draw_legend
from des.study.curves.results import CurveSet, Group

MAX_SETS = 8
MAX_MEMBERS = 24
PLOTS = {
    "up": "Who is still up",
    "hp": "Hit points",
    "damage": "Damage dealt a second",
    "interrupts": "Interrupts suffered a second",
    "time": "Where the time goes",
    "map": "Where they stand and fall",
}
Key = tuple[str, str | None]  # of a group: its side and its member
_DASHES: list[Any] = ["-", (0, (4, 1.5)), (0, (1, 1)), (0, (5, 1.5, 1, 1.5))]
_LAST_FIGHTS = 0.01  # the time axis ends when no more than this share of fights are still going
_BIN_SECONDS = (0.1, 0.2, 0.5, 1, 2, 3, 6, 12, 30, 60)
_RATES = ("damage", "interrupts")
_MAX_BINS = 30
_MAX_ACTIVITIES = 14
_COLOURED_AS = {"attack": "swing", "move": "step"}  # with turns, time goes to actions
_NOT_PHASES = {"idle": "#d5dae0", "other": "#8c6256", "fled": "#b3a6e6", "down": "#4b5361"}


def figures(sets: Sequence[CurveSet], width: float = WIDE) -> dict[str, Figure]:
    """Return the plots by their names in `PLOTS`. `left_out` says what they have no room for."""
    return {name: figure(sets, name, width) for name in PLOTS}


def figure(sets: Sequence[CurveSet], name: str, width: float = WIDE) -> Figure:
    """Return the one of `PLOTS` that has this name."""
    sets = sets[:MAX_SETS]
    with style():
        if name == "map":
            return plot_map(PLOTS[name], sets, width)
        if name == "time":
            return _plot_time(sets, width)
        groups = (group for curves in sets for group in curves.groups)
        if name in _RATES and not any(getattr(group, name).any() for group in groups):
            empty, axes = blank(f"{PLOTS[name]}: none in any fight", width, height=0.4)
            axes.remove()
            return empty
        return _OverTime(sets, width).plot(name)


def left_out(sets: Sequence[CurveSet]) -> list[str]:
    """Return a note for each limit on what the plots show that these sets go over."""
    notes = []
    if len(sets) > MAX_SETS:
        notes.append(f"the plots show the first {MAX_SETS} of {len(sets):,} sets of fights")
    members = {key for key in _all_keys(sets[:MAX_SETS]) if key[1] is not None}
    if len(members) > MAX_MEMBERS:
        notes.append(f"the plots show whole sides, as there are over {MAX_MEMBERS} members")
    return notes


def _all_keys(sets: Sequence[CurveSet]) -> list[Key]:
    """Return the key of every group that any set has, in order."""
    return list(dict.fromkeys((group.side, group.member) for one in sets for group in one.groups))


def _keys(sets: Sequence[CurveSet]) -> list[Key]:
    """Return the groups to draw: each side, and then its members if it has several."""
    keys = _all_keys(sets)
    members = Counter(side for side, member in keys if member is not None)
    has_room = members.total() <= MAX_MEMBERS
    sides = [side for side, member in keys if member is None]
    shown = [key for key in keys if key[1] is None or (has_room and members[key[0]] > 1)]
    return sorted(shown, key=lambda key: sides.index(key[0]))


def _groups(sets: Sequence[CurveSet], key: Key) -> Iterator[tuple[int, CurveSet, Group]]:
    """Yield each set that has this group, with the set's index and the group."""
    for index, curves in enumerate(sets):
        for group in curves.groups:
            if (group.side, group.member) == key:
                yield index, curves, group


def _name(sets: Sequence[CurveSet], key: Key) -> str:
    """Return a group's name, with its number if it is several who are always as many."""
    side, member = key
    if member is None:
        return side
    size, *other_sizes = {group.size for _, _, group in _groups(sets, key)}
    return f"{member} (all {size:g})" if size > 1 and not size % 1 and not other_sizes else member


class _OverTime:
    """This class plots a panel for each group, with a line in it for each set."""

    def __init__(self, sets: Sequence[CurveSet], width: float) -> None:
        self._sets, self._width = sets, width
        self._keys = _keys(sets)
        self._side_colours = side_colours([side for side, member in self._keys if member is None])
        self._end = max(
            max(one.step, one.seconds[np.argmax(one.going <= _LAST_FIGHTS)]) for one in sets
        )

    def plot(self, name: str) -> Figure:
        """Return the plot `up`, `hp`, `damage` or `interrupts`."""
        draw: Callable[[Axes, CurveSet, Group, dict[str, Any]], None] = getattr(self, f"_{name}")
        columns = 2 if self._width <= NARROW else 4
        by_side = [[key for key in self._keys if key[0] == side] for side in self._side_colours]
        # Each side starts a row, unless the rows would be mostly empty.
        runs = by_side if min(map(len, by_side)) > 1 else [self._keys]
        columns = min(columns, max(map(len, runs)))
        places = []
        for run in runs:
            empty_places = -len(run) % columns  # what is left of the run's last row
            places += [*run, *[None] * empty_places]
        figure, grid = panels(PLOTS[name], self._width, len(places), columns, height=1.5)
        members = []
        for key, axes in zip(places, grid, strict=True):
            if key is None:
                axes.remove()
                continue
            for index, curves, group in _groups(self._sets, key):
                draw(axes, curves, group, self._line(index, group.side))
            self._finish(axes, key, columns, is_count=name == "up")
            if key[1] is not None:
                members.append(axes)
        if name in _RATES:  # on one scale, members can be compared
            top = max((axes.get_ylim()[1] for axes in members), default=0)
            for axes in members:
                axes.set_ylim(-0.03 * top, top)
        figure.axes[-1].set_xlabel("seconds", size=9)
        if handles := self._legend(name):
            draw_legend(figure, handles, self._width)
        return figure

    def _line(self, index: int, side: str) -> dict[str, Any]:
        """Return the style of a set's line. A set that is alone has the colours of its sides."""
        colour = SIDE_COLOURS[index] if len(self._sets) > 1 else self._side_colours[side]
        return {"color": colour, "linestyle": _DASHES[index % len(_DASHES)], "linewidth": 1.5}

    def _held(self, curves: CurveSet, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return times and values up to the end of the axis, where the last value still holds."""
        count = np.searchsorted(curves.seconds, self._end, side="right")
        seconds, values = curves.seconds[:count], values[:count]
        return np.append(seconds, self._end), np.append(values, values[-1])

    def _up(self, axes: Axes, curves: CurveSet, group: Group, line: dict[str, Any]) -> None:
        """Draw how many are up, over the share of fights that are still going."""
        axes.plot(*self._held(curves, group.up), drawstyle="steps-post", **line)
        axes.update_datalim([(0, max(1, group.size))])
        if len(self._sets) == 1:
            seconds, going = self._held(curves, curves.going * max(1, group.size))
            axes.fill_between(seconds, going, step="post", color=PASSING_TIME, alpha=0.3, lw=0)

    def _hp(self, axes: Axes, curves: CurveSet, group: Group, line: dict[str, Any]) -> None:
        """Draw the mean of hit points, in the bands that hold 50% and 80% of fights."""
        axes.plot(*self._held(curves, group.hp), drawstyle="steps-post", **line)
        for percent in (25, 10) if len(self._sets) == 1 else (25,):
            seconds, low = self._held(curves, group.hp_quantiles[percent])
            _, high = self._held(curves, group.hp_quantiles[100 - percent])
            axes.fill_between(seconds, low, high, step="post", fc=line["color"], alpha=0.2)

    def _damage(self, axes: Axes, curves: CurveSet, group: Group, line: dict[str, Any]) -> None:
        """Draw the damage dealt a second."""
        self._rate(axes, curves, group.damage, line)

    def _interrupts(self, axes: Axes, curves: CurveSet, group: Group, line: dict[str, Any]) -> None:
        """Draw the interrupts suffered a second."""
        self._rate(axes, curves, group.interrupts, line)

    def _rate(self, axes: Axes, curves: CurveSet, sums: np.ndarray, line: dict[str, Any]) -> None:
        """Draw amounts as a rate a second, in bins that are wide enough to smooth them."""
        least = max(self._end / _MAX_BINS, *(one.step for one in self._sets))
        wanted = next((seconds for seconds in _BIN_SECONDS if seconds >= least), least)
        steps = math.ceil(round(wanted / curves.step, 6))  # in a bin
        width = steps * curves.step
        bins = int(self._end / width) + 1
        totals = np.bincount(np.arange(len(sums)) // steps, sums, bins)[:bins]
        edges = width * np.arange(bins + 1)
        axes.stairs(totals / width, edges, baseline=None, **line)
        if len(self._sets) == 1:
            axes.stairs(totals / width, edges, fill=True, color=line["color"], alpha=0.2, lw=0)

    def _finish(self, axes: Axes, key: Key, columns: int, is_count: bool) -> None:
        """Give a panel its title and its scales."""
        title = folded(_name(self._sets, key), int(9.5 * self._width / columns))
        axes.set_title(title, size=9.5, weight="bold" if key[1] is None else "normal")
        top = 1.05 * axes.dataLim.ymax or 0.01
        axes.set(xlim=(0, 1.02 * self._end), ylim=(-0.03 * top, top))
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 3, 6, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10], integer=top > 2))
        if is_count and top < 1.06:  # it is one combatant, so the mean is its chance to be up
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y")

    def _legend(self, name: str) -> dict[str, Any]:
        """Return the handles of a plot's legend, by their labels."""
        handles: dict[str, Any] = {}
        if len(self._sets) > 1:
            for index, curves in enumerate(self._sets):
                handles[curves.label] = Line2D([], [], **self._line(index, ""))
        elif name == "up":
            handles["the mean number up"] = Line2D([], [], color=ink())
            handles["fights still going"] = Patch(color=PASSING_TIME, alpha=0.3, lw=0)
        elif name == "hp":
            handles["the mean"] = Line2D([], [], color=ink())
        if name == "hp":
            handles["the middle 50% of fights"] = Patch(color=ink(), alpha=0.3, lw=0)
            if len(self._sets) == 1:
                handles["the middle 80%"] = Patch(color=ink(), alpha=0.16, lw=0)
        return handles


def _plot_time(sets: Sequence[CurveSet], width: float) -> Figure:
    """Plot each group's time as a bar, split by what it was doing."""
    names, shares = [], []
    # A row has little room for a name, so it leaves out a `PATH=` that every label starts with.
    paths = {"".join(curves.label.rpartition("=")[:2]) for curves in sets}
    path = paths.pop() if len(paths) == 1 else ""
    for key in _keys(sets):
        for _, curves, group in _groups(sets, key):
            total = sum(group.time_spent.values())
            names.append(", ".join(filter(None, [_name(sets, key), curves.label[len(path) :]])))
            shares.append({name: seconds / total for name, seconds in group.time_spent.items()})
    greatest = {name: max(row.get(name, 0) for row in shares) for row in shares for name in row}
    phases = sorted(set(greatest) - set(_NOT_PHASES), key=lambda name: (-greatest[name], name))
    for row in shares:
        row["other"] = sum(row.get(name, 0) for name in ["other", *phases[_MAX_ACTIVITIES:]])
    alike = {name: _COLOURED_AS.get(name, name) for name in phases[:_MAX_ACTIVITIES]}
    if len(set(alike.values())) < len(alike):  # sets with turns and without are drawn together
        alike = {name: name for name in alike}
    colours = dict(zip(alike, phase_colours(alike.values()).values(), strict=True)) | _NOT_PHASES
    figure, axes = blank(PLOTS["time"], width, height=1.2 + 0.27 * len(names))
    handles = {}
    lefts = np.zeros(len(names))
    for name, colour in colours.items():
        lengths = np.array([row.get(name, 0) for row in shares])
        if not lengths.any():
            continue
        handles[name] = axes.barh(
            range(len(names)), lengths, 0.8, lefts, color=colour, ec=axes.get_facecolor(), lw=0.5
        )
        for y in np.flatnonzero(lengths * width > 0.11 * (len(name) + 1)).tolist():  # the name fits
            middle = lefts[y] + lengths[y] / 2
            axes.text(
                middle, y, folded(name, 40), ha="center", va="center", size=7.5, c=ink_on(colour)
            )
        lefts += lengths
    name_ticks(axes, "y", names)
    axes.set(xlim=(0, 1), ylim=(len(names) - 0.5, -0.5), xlabel="of the time in a fight")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    if handles:
        draw_legend(figure, handles, width)
    return figure
