"""This module plots the results of studies."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from des.show.canvas import WIDE, blank, folded, heat_map, ink, label, name_ticks, picture, style
from des.show.palette import PASSING_TIME, SIDE_COLOURS, side_colours
from des.show.results import is_race, subject_of
from des.show.units import with_unit
from des.show.weights import unit
from des.show.wording import percent
from des.study.against import Damage
from des.study.axes import as_text, is_numeric, label_of
from des.study.results import (
    BalanceCurveData,
    BalanceData,
    OddsData,
    ResultData,
    SweepData,
    TournamentData,
)
from des.study.stats import Estimate, Rate
from des.study.tune.results import TuneData
from des.study.weights.results import WeightsData

Plots = Iterator[tuple[str, Figure]]
Figures = Sequence[Rate | Estimate | None]
_MARKERS = "osD^vP*X"  # so that no line is known by its colour alone
_MAX_ROWS = 25
_NOTABLE_DRAWS = 0.01  # a sweep plots draws only if some variant has a greater share of them
_NO_FIGURE = (math.nan,) * 3  # a middle, a low and a high, which matplotlib leaves undrawn
_LEGEND_LETTERS = 30  # on each line of a label
_MARKERS_ON_A_LINE = 40  # at most


def figures(result: ResultData, width: float = WIDE) -> dict[str, Figure]:
    """Return every plot of a result by title, the main one first."""
    with style():
        return dict(_plots(result, width))


def main_figure(result: ResultData) -> Figure:
    """Return the first of `figures`, without drawing the rest."""
    with style():
        _, figure = next(_plots(result, WIDE))
        return figure


def across_armor_classes(
    title: str, curves: Mapping[str, list[Damage]], target_acs: set[int]
) -> Figure:
    """Plot each option's damage a second against armor class, and mark the target's own AC."""
    with style():
        figure, axes = blank(title, WIDE, height=4)
        handles: dict[str, Any] = {}
        for (name, curve), colour, marker in zip(
            curves.items(), SIDE_COLOURS, _MARKERS, strict=False
        ):
            classes = [point.armor_class for point in curve]
            rates = [point.per_second or 0 for point in curve]
            line_style = "-" if curve[0].uses is None else "--"
            [handles[name]] = axes.plot(classes, rates, line_style, c=colour, marker=marker, ms=4)
        if any(curve[0].uses is not None for curve in curves.values()):
            # An empty line, drawn only to explain the dashes in the legend.
            [handles["limited uses"]] = axes.plot([], [], "--", color=ink(), linewidth=1)
        for armor_class in target_acs:
            handles["its own AC"] = axes.axvline(armor_class, color=ink(), ls=":", linewidth=1)
        axes.set_ylim(bottom=0)
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        axes.grid(axis="y")
        draw_legend(figure, handles, WIDE)
        label(axes, "armor class", "damage a second")
        return figure


def svg(figure: Figure) -> str:
    """Return a figure as an SVG element to put in a page."""
    written = picture(figure, "svg").decode()
    return written[written.index("<svg") :]


def _plots(result: ResultData, width: float) -> Plots:
    """Yield each plot that suits this kind of result, with its title."""
    match result:
        case OddsData():
            yield from _plot_odds(result, width)
        case SweepData():
            yield from _plot_sweep(result, width)
        case BalanceData():
            yield "The search", _plot_search(result, width)
            yield from _plot_odds(result.odds, width)
        case BalanceCurveData():
            yield "The curve", _plot_curve(result, width)
        case TournamentData():
            yield "Head to head", _plot_head_to_head(result, width)
            yield "Ratings", _plot_ratings(result, width)
        case TuneData():
            yield "Before and after", _plot_tune(result, width)
        case WeightsData():
            yield "Weights", _plot_weights(result, width)
    if is_race(result):
        from des.show import bars, race_plots

        yield "The timelines and the window", bars.figure_of(race_plots.chart(result))


def _plot_odds(odds: OddsData, width: float) -> Plots:
    """Yield the plots of odds: who wins, how long a fight lasts, and who falls."""
    colour_of = side_colours(list(odds.sides))
    if not odds.timing_only:
        yield "Who wins", _plot_wins(odds, colour_of, width)
    yield "How long", _plot_lengths(odds, width)
    if len(odds.members) <= _MAX_ROWS and not odds.timing_only:
        yield "Who falls", _plot_falls(odds, colour_of, width)


def _plot_wins(odds: OddsData, colour_of: dict[str, str], width: float) -> Figure:
    """Plot each side's share of the wins, and the draws."""
    rates = [*odds.sides.values(), odds.draws]
    title = f"{odds.name} · wins in {odds.fights:,} fights"
    figure, axes = blank(title, width, _height(len(rates)))
    _draw_bars(axes, [*odds.sides, "(draw)"], rates, [*colour_of.values(), PASSING_TIME])
    return figure


def _plot_lengths(odds: OddsData, width: float) -> Figure:
    """Plot a histogram of how long the fights lasted."""
    length = odds.seconds
    title = f"{odds.name} · length of a fight, median {length.median:,g} s"
    figure, axes = blank(title, width, height=3.2)
    bin_width = (length.max - length.min) / len(length.histogram)  # 0 if all are equally long
    middles = [length.min + (index + 0.5) * bin_width for index in range(len(length.histogram))]
    shares = [count / odds.fights for count in length.histogram]
    bar_width = 0.92 * (bin_width or 0.1)  # with a thin gap between bars
    axes.bar(middles, shares, bar_width, color=SIDE_COLOURS[0])
    axes.set(xlabel="seconds", ylabel="fights", xlim=(0, 1.05 * length.max + 0.1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _plot_falls(odds: OddsData, colour_of: dict[str, str], width: float) -> Figure:
    """Plot each member's chance to fall, with its chance to die as a thinner bar inside."""
    members = odds.members.values()
    figure, axes = blank("Chance to fall, and (inner bar) to die", width, _height(len(members)))
    colours = [colour_of.get(member.side, PASSING_TIME) for member in members]
    _draw_bars(axes, list(odds.members), [member.falls for member in members], colours)
    deaths = [member.dies.rate for member in members]
    axes.barh(range(len(members)), deaths, height=0.3, color=ink())
    return figure


def _plot_sweep(sweep: SweepData, width: float) -> Plots:
    """Yield a plot for each subject of a sweep, which is a side's wins or a measure.

    It has lines if the sweep varies one PATH, and is a heat map if it varies several.
    """
    for subject in sweep.subjects:
        is_wins = subject not in sweep.rows[0].odds.measures
        if len(sweep.axes) > 1:
            figure = _plot_sweep_grid(sweep, subject, is_wins, width)
        elif is_wins:
            figure = _plot_sweep_wins(sweep, width)
        else:
            figure = _plot_sweep_measure(sweep, subject, width)
        yield "Wins" if is_wins else subject, figure


def _plot_sweep_wins(sweep: SweepData, width: float) -> Figure:
    """Plot a line for each side's wins, over the values of a sweep's one PATH."""
    [(path, values)] = sweep.axes.items()
    figure, axes = blank(f"{sweep.name} · wins", width, height=4)
    lines = {side: [row.figure(side) for row in sweep.rows] for side in sweep.rows[0].odds.sides}
    if any(row.odds.draws.rate > _NOTABLE_DRAWS for row in sweep.rows):
        lines["(draw)"] = [row.odds.draws for row in sweep.rows]
    played_values = values[: len(sweep.rows)]  # the sweep may have been stopped early
    handles = _draw_lines(axes, played_values, lines, shares=True)
    draw_legend(figure, handles, width)
    label(axes, _axis_label(sweep, path), "share of fights")
    return figure


def _plot_sweep_measure(sweep: SweepData, measure: str, width: float) -> Figure:
    """Plot the mean of a measure, over the values of a sweep's one PATH."""
    [(path, values)] = sweep.axes.items()
    figure, axes = blank(f"{sweep.name} · {measure}", width, height=4)
    means = [row.figure(measure) for row in sweep.rows]
    played_values = values[: len(sweep.rows)]  # the sweep may have been stopped early
    _draw_lines(axes, played_values, {measure: means}, shares=False)
    label(axes, _axis_label(sweep, path), f"mean of {with_unit(measure)}")
    return figure


def _axis_label(sweep: SweepData, path: str) -> str:
    """Return a PATH that a sweep varies, with its unit if its values are numbers."""
    return with_unit(path, sweep.scenario) if is_numeric(sweep.axes[path]) else path


def _plot_sweep_grid(sweep: SweepData, subject: str, is_wins: bool, width: float) -> Figure:
    """Plot a heat map with a column for each value of the last PATH, and rows for the others."""
    *row_paths, column_path = sweep.axes
    *row_values, columns = sweep.axes.values()
    rows = list(itertools.product(*row_values))
    by_label = {label_of(row.values): row.figure(subject) for row in sweep.rows}

    def cell(values: tuple[Any, ...]) -> float:
        variant = dict(zip(sweep.axes, values, strict=True))
        middle, _, _ = _middle_low_high(by_label.get(label_of(variant)))
        return middle

    cells = [[cell((*row, column)) for column in columns] for row in rows]
    row_names = [", ".join(map(as_text, row)) for row in rows]
    title = f"wins for {subject}" if is_wins else subject
    cell_unit = "" if is_wins else f"mean of {with_unit(subject)}"
    figure, axes = blank(f"{sweep.name} · {title}", width, height=3.6)
    heat_map(axes, cells, row_names, list(map(as_text, columns)), cell_unit)
    rows_label = ", ".join(_axis_label(sweep, path) for path in row_paths)
    label(axes, _axis_label(sweep, column_path), rows_label)
    return figure


def _plot_search(balance: BalanceData, width: float) -> Figure:
    """Plot the values that a balance search tried, with its target and its answer."""
    target = balance.target
    values = [trial.value for trial in balance.trials]
    figure, axes = blank(f"{balance.name} · {subject_of(target)}", width, height=4)
    searched = {"the search": [trial.figure for trial in balance.trials]}
    handles = _draw_lines(axes, values, searched, target.is_side)
    handles["the target"] = axes.axhline(target.value, color=ink(), linestyle="--", linewidth=1)
    if balance.nearest in values:
        # Values that are words are drawn at the positions 0, 1, 2 and so on.
        x = balance.nearest if _is_scale(values) else values.index(balance.nearest)
        name = f"the {'answer' if balance.reached else 'nearest'}: {as_text(balance.nearest)}"
        handles[name] = axes.axvline(x, color=ink(), linestyle=":", linewidth=1)
        if balance.complete:
            middle, errors = _with_errors([balance.achieved])
            handles["its check, on fresh dice"] = axes.errorbar(
                [x], middle, errors, fmt="D", c=SIDE_COLOURS[1], capsize=3
            )
    draw_legend(figure, handles, width)
    path = with_unit(balance.path, balance.scenario) if is_numeric(values) else balance.path
    label(axes, path, "share" if target.is_side else f"mean of {with_unit(target.name)}")
    return figure


def _plot_curve(curve: BalanceCurveData, width: float) -> Figure:
    """Plot the value that meets a target at each value of a second PATH, with gaps where none does.

    Values that are words are drawn at the positions 0, 1, 2 and so on.
    """
    target = curve.target
    wanted = percent(target.value) if target.is_side else f"{target.value:g}"
    figure, axes = blank(f"{curve.name} · where {subject_of(target)} is {wanted}", width, height=4)
    rows = list(curve.rows)
    if has_x_scale := _is_scale([row.at for row in rows]):
        rows.sort(key=lambda row: row.at)
    searches = [row.balance for row in rows]
    xs: list[Any] = [row.at for row in rows] if has_x_scale else list(range(len(rows)))
    ys: list[Any] = [found.nearest for found in searches]
    if has_x_scale:
        _use_round_ticks(axes.xaxis, xs)
    else:
        name_ticks(axes, "x", [as_text(row.at) for row in rows])
        axes.set_xlim(-0.5, len(rows) - 0.5)
    if has_y_scale := is_numeric(curve.values):
        _use_round_ticks(axes.yaxis, ys)
    else:
        words = list(map(as_text, curve.values))
        ys = [words.index(as_text(y)) for y in ys]
        name_ticks(axes, "y", words)
    colour = SIDE_COLOURS[0]
    if has_x_scale:
        answers = [
            math.nan if one.value is None else y for one, y in zip(searches, ys, strict=True)
        ]
        axes.plot(xs, answers, c=colour)
    marks: dict[str, dict[str, Any]] = {
        "meets the target": {"marker": "o", "c": colour},
        "the nearest to it": {"marker": "o", "c": colour, "mfc": axes.get_facecolor()},
        "none in the range": {"marker": "x", "c": SIDE_COLOURS[1]},
    }
    met, near, none = marks
    kinds = [met if one.reached else none if one.value is None else near for one in searches]
    handles = {}
    for kind, mark in marks.items():
        if points := [(x, y) for x, y, its in zip(xs, ys, kinds, strict=True) if its == kind]:
            [handles[kind]] = axes.plot(*zip(*points, strict=True), linestyle="", **mark)
    axes.grid(axis="y")
    draw_legend(figure, handles, width)
    x_label = with_unit(curve.across, curve.scenario) if has_x_scale else curve.across
    label(axes, x_label, with_unit(curve.path, curve.scenario) if has_y_scale else curve.path)
    return figure


def _use_round_ticks(axis: Axis, values: list[Any]) -> None:
    """Put an axis's ticks at round numbers, which are whole if all the values are."""
    all_integers = all(isinstance(value, int) for value in values)
    axis.set_major_locator(MaxNLocator("auto", integer=all_integers, steps=[1, 2, 5, 10]))


def _plot_head_to_head(tournament: TournamentData, width: float) -> Figure:
    """Plot a heat map of each agent's score against each other agent."""
    agents, matrix = list(tournament.ranked()), tournament.matrix()

    def score(agent: str, opponent: str) -> float:
        return matrix[agent, opponent].score if (agent, opponent) in matrix else math.nan

    cells = [[score(agent, opponent) for opponent in agents] for agent in agents]
    title = f"{tournament.name} · score of each row against each column"
    figure, axes = blank(title, width, height=3.2)
    heat_map(axes, cells, agents, agents, unit="")
    return figure


def _plot_ratings(tournament: TournamentData, width: float) -> Figure:
    """Plot each agent's rating with its interval, the best at the top."""
    ranked = tournament.ranked()
    figure, axes = blank("Ratings, with 95% intervals", width, _height(len(ranked)))
    ratings = [Estimate(rated.rating, rated.low, rated.high) for rated in ranked.values()]
    means, errors = _with_errors(ratings)
    axes.errorbar(means, range(len(ranked)), xerr=errors, fmt="o", capsize=3, c=SIDE_COLOURS[0])
    name_ticks(axes, "y", list(ranked))
    axes.set_ylim(len(ranked) - 0.5, -0.5)  # the first is at the top
    label(axes, "Elo points above the middle of the field")
    axes.grid(axis="x")
    return figure


def _plot_tune(result: TuneData, width: float) -> Figure:
    """Plot the win rate before and after tuning."""
    rates = result.rates()
    figure, axes = blank(f"{result.name} · wins for {result.side}", width, _height(len(rates)))
    before_and_after = [PASSING_TIME, SIDE_COLOURS[0]]
    colours = before_and_after[: len(rates)]  # there may be no rate after tuning
    _draw_bars(axes, list(rates), list(rates.values()), colours)
    return figure


def _plot_weights(result: WeightsData, width: float) -> Figure:
    """Plot what each step, a small change to one of a member's numbers, is worth.

    The point is hollow if the difference may be only luck.
    """
    weights = result.ranked()[:_MAX_ROWS]
    scale = 1 if result.measure else 100  # wins are shown in percentage points
    title = f"{result.name} · what a step is worth to {result.member}"
    figure, axes = blank(title, width, _height(len(weights)))
    for y, weight in enumerate(weights):
        mean, low, high = _middle_low_high(weight.diff)
        colour = SIDE_COLOURS[0]
        errors = [[scale * abs(mean - low)], [scale * abs(high - mean)]]  # below, and above
        fill = colour if weight.differs else "none"
        axes.errorbar(scale * mean, y, xerr=errors, fmt="o", capsize=3, c=colour, mfc=fill)
    axes.axvline(0, color=ink(), linewidth=1)
    name_ticks(axes, "y", [weight.label for weight in weights])
    label(axes, f"{unit(result)}, with 95% intervals")
    axes.set_ylim(max(1, len(weights)) - 0.5, -0.5)  # the first is at the top
    axes.grid(axis="x")
    return figure


def _draw_bars(axes: Axes, names: list[str], rates: Sequence[Rate], colours: list[str]) -> None:
    """Draw rates as horizontal bars, with their intervals and percentages."""
    means, errors = _with_errors(rates)
    axes.barh(
        range(len(names)), means, height=0.65, xerr=errors, color=colours, ecolor=ink(), capsize=3
    )
    for y, rate in enumerate(rates):
        axes.text(rate.high + 0.012, y, percent(rate.rate), va="center")
    name_ticks(axes, "y", names)
    axes.set(xlim=(0, 1), ylim=(len(names) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _draw_lines(
    axes: Axes, values: list[Any], lines: Mapping[str, Figures], shares: bool
) -> dict[str, Any]:
    """Draw each series in `lines` over the x `values`, and return the legend's handles by name.

    Over numbers, a series is a line in the band of its interval. Over words, it is points with
    error bars. With `shares`, the y axis runs from 0 to 100%.
    """
    handles: list[Any] = []
    colours = side_colours(list(lines)) | {"(draw)": PASSING_TIME}
    for index, (name, series) in enumerate(lines.items()):
        colour = colours[name]
        marker = _MARKERS[index % len(_MARKERS)]
        if _is_scale(values):
            handles.append(_draw_line_in_band(axes, values, series, colour, marker))
        else:
            # The series sit side by side, so that their error bars do not overlap.
            places_from_middle = index - (len(lines) - 1) / 2
            shift = places_from_middle * 0.3 / len(lines)
            places = [place + shift for place in range(len(values))]
            middles, errors = _with_errors(series)
            handles.append(axes.errorbar(places, middles, errors, fmt=marker, c=colour, capsize=3))
    if not _is_scale(values):
        name_ticks(axes, "x", list(map(as_text, values)))
        axes.set_xlim(-0.5, len(values) - 0.5)
    axes.grid(axis="y")
    if shares:
        axes.set_ylim(-0.02, 1.02)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    return dict(zip(lines, handles, strict=True))


def _draw_line_in_band(
    axes: Axes, values: list[Any], series: Figures, colour: str, marker: str
) -> Line2D:
    """Draw a series over numeric x `values`, as a line in the shaded band of its interval."""
    places, means, lows, highs = [], [], [], []
    points = zip(values, map(_middle_low_high, series), strict=True)
    for place, (mean, low, high) in sorted(points):  # from left to right
        places.append(place)
        means.append(mean)
        lows.append(low)
        highs.append(high)
    axes.fill_between(places, lows, highs, color=colour, alpha=0.2, linewidth=0)
    marker_stride = 1 + len(places) // _MARKERS_ON_A_LINE
    [line] = axes.plot(places, means, c=colour, marker=marker, ms=4, markevery=marker_stride)
    _use_round_ticks(axes.xaxis, places)
    return line


def _is_scale(values: list[Any]) -> bool:
    """Return whether values can go on a numeric axis."""
    return is_numeric(values) and len(values) > 1


def draw_legend(figure: Figure, handles: Mapping[str, Any], width: float) -> None:
    """Add a legend below the plot, and make the figure taller to fit it."""
    # Each opens with a space, as matplotlib leaves out a label that opens with an underscore.
    labels = [f" {folded(name, _LEGEND_LETTERS)}" for name in handles]
    longest = min(_LEGEND_LETTERS, max(map(len, labels)))
    handle_inches, letter_inches, line_inches = 0.7, 0.085, 0.2
    column_inches = handle_inches + letter_inches * longest
    columns = max(1, int(width / column_inches))
    lines_per_row = max(text.count("\n") + 1 for text in labels)
    lines = lines_per_row * math.ceil(len(labels) / columns)
    figure.set_figheight(figure.get_figheight() + line_inches * lines)
    figure.legend(list(handles.values()), labels, loc="outside lower center", ncols=columns)


def _middle_low_high(figure: Rate | Estimate | None) -> tuple[float, float, float]:
    """Return a rate or a mean, and the two ends of its interval, with NaN for any that it lacks."""
    if figure is None:
        return _NO_FIGURE
    middle = figure.rate if isinstance(figure, Rate) else figure.mean
    if figure.low is None or figure.high is None:
        return middle, math.nan, math.nan
    return middle, figure.low, figure.high


def _with_errors(series: Figures) -> tuple[list[float], list[list[float]]]:
    """Return the means, and their distances to each end of their intervals, for `errorbar`."""
    estimates = list(map(_middle_low_high, series))
    below = [abs(mean - low) for mean, low, _ in estimates]
    above = [abs(high - mean) for mean, _, high in estimates]
    return [mean for mean, _, _ in estimates], [below, above]


def _height(rows: int) -> float:
    """Return the height in inches of a plot with so many rows."""
    title_and_axis, row_height = 1.3, 0.34
    return title_and_axis + row_height * min(rows, _MAX_ROWS)
