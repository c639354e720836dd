"""Plots of the results of studies."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from des.show.canvas import WIDE, blank, folded, heat_map, ink, label, name_ticks, picture, style
from des.show.palette import PASSING_TIME, SIDE_COLOURS, side_colours
from des.show.results import subject_of
from des.show.units import with_unit
from des.show.weights import unit
from des.show.wording import percent
from des.study.against import Damage
from des.study.axes import as_text, is_numeric, label_of
from des.study.results import BalanceData, OddsData, ResultData, SweepData, TournamentData
from des.study.stats import Estimate, Rate
from des.study.tune.results import TuneData
from des.study.weights.results import WeightsData

Plots = Iterator[tuple[str, Figure]]
Figures = Sequence[Rate | Estimate | None]
_MARKERS = "osD^vP*X"  # so that no line is known by its colour alone
_MOST_MEMBERS = 25
_NOTHING = (math.nan,) * 3


def figures(result: ResultData, width: float = WIDE) -> dict[str, Figure]:
    """Return every plot of a result by title, the main one first."""
    with style():
        return dict(_plots(result, width))


def main_figure(result: ResultData) -> Figure:
    """Return the first of `figures`, without drawing the rest."""
    with style():
        return next(_plots(result, WIDE))[1]


def across_armor_classes(title: str, curves: Mapping[str, list[Damage]], own: set[int]) -> Figure:
    """Plot each option's damage a second against armor class, with a line at the target's `own`."""
    with style():
        figure, axes = blank(title, WIDE, 4)
        handles: dict[str, Any] = {}
        for (name, curve), colour, marker in zip(
            curves.items(), SIDE_COLOURS, _MARKERS, strict=False
        ):
            classes = [one.armor_class for one in curve]
            rates = [one.per_second or 0 for one in curve]
            line = "-" if curve[0].uses is None else "--"
            [handles[name]] = axes.plot(classes, rates, line, c=colour, marker=marker, ms=4)
        if any(curve[0].uses is not None for curve in curves.values()):
            [handles["limited uses"]] = axes.plot([], [], "--", color=ink(), linewidth=1)
        for armor_class in own:
            handles["its own AC"] = axes.axvline(armor_class, color=ink(), ls=":", linewidth=1)
        axes.set_ylim(bottom=0)
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        axes.grid(axis="y")
        _legend(figure, handles, WIDE)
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
            yield from _of_odds(result, width)
        case SweepData():
            yield from _of_sweep(result, width)
        case BalanceData():
            yield "The search", _search(result, width)
            yield from _of_odds(result.odds, width)
        case TournamentData():
            yield from _of_tournament(result, width)
        case TuneData():
            yield "Before and after", _of_tune(result, width)
        case WeightsData():
            yield "Weights", _of_weights(result, width)


def _of_odds(odds: OddsData, width: float) -> Plots:
    """Yield the plots of odds: who wins, how long a fight lasts, and who falls."""
    colour_of = side_colours(list(odds.sides))
    if not odds.timing_only:
        rates = [*odds.sides.values(), odds.draws]
        figure, axes = blank(
            f"{odds.name} · wins in {odds.fights:,} fights", width, _height(len(rates))
        )
        _bars(axes, [*odds.sides, "(draw)"], rates, [*colour_of.values(), PASSING_TIME])
        yield "Who wins", figure

    length = odds.seconds
    figure, axes = blank(
        f"{odds.name} · length of a fight, median {length.median:,g} s", width, 3.2
    )
    step = (length.max - length.min) / len(length.histogram)
    middles = [length.min + (at + 0.5) * step for at in range(len(length.histogram))]
    shares = [count / odds.fights for count in length.histogram]
    axes.bar(middles, shares, 0.92 * (step or 0.1), color=SIDE_COLOURS[0])
    axes.set(xlabel="seconds", ylabel="fights", xlim=(0, 1.05 * length.max + 0.1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    yield "How long", figure

    if len(odds.members) <= _MOST_MEMBERS and not odds.timing_only:
        members = odds.members.values()
        figure, axes = blank("Chance to fall, and (inner bar) to die", width, _height(len(members)))
        colours = [colour_of.get(member.side, PASSING_TIME) for member in members]
        _bars(axes, list(odds.members), [member.falls for member in members], colours)
        axes.barh(range(len(members)), [one.dies.rate for one in members], 0.3, color=ink())
        yield "Who falls", figure


def _of_sweep(sweep: SweepData, width: float) -> Plots:
    """Yield a plot for each subject of a sweep: lines for one axis, or a heat map for several."""
    *outer, last = sweep.axes
    named = {
        path: with_unit(path, sweep.scenario) if is_numeric(values) else path
        for path, values in sweep.axes.items()
    }
    for subject in sweep.subjects:
        wins = subject not in sweep.rows[0].odds.measures
        what = f"wins for {subject}" if wins and outer else "wins" if wins else subject
        mean, values = "" if wins else f"mean of {with_unit(subject)}", sweep.axes[last]
        figure, axes = blank(f"{sweep.name} · {what}", width, 3.6 if outer else 4)
        if outer:
            found = {label_of(row.values): row.figure(subject) for row in sweep.rows}
            rows = list(itertools.product(*(sweep.axes[path] for path in outer)))
            grid = [[dict(zip(sweep.axes, (*row, x), strict=True)) for x in values] for row in rows]
            cells = [[_three(found.get(label_of(cell)))[0] for cell in row] for row in grid]
            names = [", ".join(map(as_text, row)) for row in rows]
            heat_map(axes, cells, names, list(map(as_text, values)), mean)
            label(axes, named[last], ", ".join(named[path] for path in outer))
        else:
            names = list(sweep.rows[0].odds.sides) if wins else [subject]
            lines = {name: [row.figure(name) for row in sweep.rows] for name in names}
            if wins and any(row.odds.draws.rate > 0.01 for row in sweep.rows):
                lines["(draw)"] = [row.odds.draws for row in sweep.rows]
            handles = _lines(axes, values[: len(sweep.rows)], lines, wins)
            if wins:
                _legend(figure, handles, width)
            label(axes, named[last], mean or "share of fights")
        yield "Wins" if wins else subject, figure


def _search(balance: BalanceData, width: float) -> Figure:
    """Plot the values that a balance search tried, with its target and its answer."""
    target, values = balance.target, [trial.value for trial in balance.trials]
    figure, axes = blank(f"{balance.name} · {subject_of(target)}", width, 4)
    searched = {"the search": [one.figure for one in balance.trials]}
    handles = _lines(axes, values, searched, target.is_side)
    handles["the target"] = axes.axhline(target.value, color=ink(), linestyle="--", linewidth=1)
    if balance.nearest in values:
        place = balance.nearest if _is_scale(values) else values.index(balance.nearest)
        name = f"the {'answer' if balance.reached else 'nearest'}: {as_text(balance.nearest)}"
        handles[name] = axes.axvline(place, color=ink(), linestyle=":", linewidth=1)
        if balance.complete:
            middle, errors = _with_errors([balance.achieved])
            handles["its check, on fresh dice"] = axes.errorbar(
                [place], middle, errors, fmt="D", c=SIDE_COLOURS[1], capsize=3
            )
    _legend(figure, handles, width)
    path = with_unit(balance.path, balance.scenario) if is_numeric(values) else balance.path
    label(axes, path, "share" if target.is_side else f"mean of {with_unit(target.name)}")
    return figure


def _of_tournament(tournament: TournamentData, width: float) -> Plots:
    """Yield the plots of a tournament: each pair's score, and the ratings."""
    agents, matrix = list(tournament.ranked()), tournament.matrix()
    cells = [[matrix[a, b].score if (a, b) in matrix else math.nan for b in agents] for a in agents]
    figure, axes = blank(f"{tournament.name} · score of each row against each column", width, 3.2)
    heat_map(axes, cells, agents, agents, "")
    yield "Head to head", figure

    figure, axes = blank("Ratings, with 95% intervals", width, _height(len(agents)))
    ratings = [Estimate(one.rating, one.low, one.high) for one in tournament.ranked().values()]
    means, errors = _with_errors(ratings)
    axes.errorbar(means, range(len(agents)), xerr=errors, fmt="o", capsize=3, c=SIDE_COLOURS[0])
    name_ticks(axes, "y", agents)
    axes.set_ylim(len(agents) - 0.5, -0.5)
    label(axes, "Elo points above the middle of the field")
    axes.grid(axis="x")
    yield "Ratings", figure


def _of_tune(result: TuneData, width: float) -> Figure:
    """Plot the win rate before and after tuning."""
    rates = result.rates()
    figure, axes = blank(f"{result.name} · wins for {result.side}", width, _height(len(rates)))
    _bars(axes, list(rates), list(rates.values()), [PASSING_TIME, SIDE_COLOURS[0]][: len(rates)])
    return figure


def _of_weights(result: WeightsData, width: float) -> Figure:
    """Plot what each step is worth, with a hollow point for one that may be only luck."""
    weights, scale = result.ranked()[:_MOST_MEMBERS], 1 if result.measure else 100
    title = f"{result.name} · what a step is worth to {result.member}"
    figure, axes = blank(title, width, _height(len(weights)))
    for at, weight in enumerate(weights):
        [mean], [[below], [above]] = _with_errors([weight.diff])
        colour, errors = SIDE_COLOURS[0], [[scale * below], [scale * above]]
        fill = colour if weight.differs else "none"
        axes.errorbar(scale * mean, at, xerr=errors, fmt="o", capsize=3, c=colour, mfc=fill)
    axes.axvline(0, color=ink(), linewidth=1)
    name_ticks(axes, "y", [weight.label for weight in weights])
    label(axes, f"{unit(result)}, with 95% intervals")
    axes.set_ylim(max(1, len(weights)) - 0.5, -0.5)
    axes.grid(axis="x")
    return figure


def _bars(axes: Axes, names: list[str], rates: Sequence[Rate], colours: list[str]) -> None:
    """Draw rates as horizontal bars, with their intervals and percentages."""
    means, errors = _with_errors(rates)
    axes.barh(range(len(names)), means, 0.65, xerr=errors, color=colours, ecolor=ink(), capsize=3)
    for at, rate in enumerate(rates):
        axes.text(rate.high + 0.012, at, percent(rate.rate), va="center")
    name_ticks(axes, "y", names)
    axes.set(xlim=(0, 1), ylim=(len(names) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _lines(
    axes: Axes, values: list[Any], lines: Mapping[str, Figures], shares: bool
) -> dict[str, Any]:
    """Draw each series as a line in a band of its interval or, over words, as points with error
    bars.
    """
    handles: list[Any] = []
    colours = side_colours(list(lines)) | {"(draw)": PASSING_TIME}
    for at, (name, found) in enumerate(lines.items()):
        colour, marker = colours[name], _MARKERS[at % len(_MARKERS)]
        if _is_scale(values):
            points = sorted(zip(values, map(_three, found), strict=True))
            places = [place for place, _ in points]
            means, lows, highs = zip(*(three for _, three in points), strict=True)
            axes.fill_between(places, lows, highs, color=colour, alpha=0.2, linewidth=0)
            every = 1 + len(places) // 40
            handles += axes.plot(places, means, c=colour, marker=marker, ms=4, markevery=every)
            whole = all(isinstance(place, int) for place in places)
            axes.xaxis.set_major_locator(MaxNLocator("auto", integer=whole, steps=[1, 2, 5, 10]))
        else:
            shift = (at - (len(lines) - 1) / 2) * 0.3 / len(lines)
            places = [place + shift for place in range(len(values))]
            middles, errors = _with_errors(found)
            handles.append(axes.errorbar(places, middles, errors, fmt=marker, c=colour, capsize=3))
    if not _is_scale(values):
        name_ticks(axes, "x", list(map(as_text, values)))
        axes.set_xlim(-0.5, len(values) - 0.5)
    axes.grid(axis="y")
    if shares:
        axes.set_ylim(-0.02, 1.02)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    return dict(zip(lines, handles, strict=True))


def _is_scale(values: list[Any]) -> bool:
    """Return whether values can go on a numeric axis."""
    return is_numeric(values) and len(values) > 1


def _legend(figure: Figure, handles: Mapping[str, Any], width: float) -> None:
    """Add a legend below the plot, and make the figure taller to fit it."""
    # A label that starts with an underscore would be left out.
    labels = [f" {folded(name, 30)}" for name in handles]
    columns = max(1, int(width / (0.7 + 0.085 * min(30, max(map(len, labels))))))
    lines = max(one.count("\n") + 1 for one in labels) * -(-len(labels) // columns)
    figure.set_figheight(figure.get_figheight() + 0.2 * lines)
    figure.legend(list(handles.values()), labels, loc="outside lower center", ncols=columns)


def _three(figure: Rate | Estimate | None) -> tuple[float, float, float]:
    """Return a figure's middle, low and high, with NaN for any that it lacks."""
    if figure is None:
        return _NOTHING
    middle = figure.rate if isinstance(figure, Rate) else figure.mean
    if figure.low is None or figure.high is None:
        return middle, math.nan, math.nan
    return middle, figure.low, figure.high


def _with_errors(found: Figures) -> tuple[list[float], list[list[float]]]:
    """Return the means, and their distances to each end of their intervals, for `errorbar`."""
    threes = list(map(_three, found))
    below = [abs(mean - low) for mean, low, _ in threes]
    above = [abs(high - mean) for mean, _, high in threes]
    return [mean for mean, _, _ in threes], [below, above]


def _height(rows: int) -> float:
    """Return the height in inches of a plot with so many rows."""
    return 1.3 + 0.34 * min(rows, _MOST_MEMBERS)
