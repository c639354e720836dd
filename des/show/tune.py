"""This module puts a tuned tactic into words and tables."""

from __future__ import annotations

from des.show import days
from des.show.table import Table
from des.show.wording import between, in_points, percent
from des.study.stats import Estimate
from des.study.tune.results import TuneData
from des.wording import counted


def headline(result: TuneData) -> str:
    """Return whether a better tactic was found and what it gains, in a line."""
    played = (
        f"{counted(result.tried, 'tactic')} in {counted(result.fights, days.unit(result.odds))}"
    )
    opening = f"{result.name} ({result.odds.rules}, {played}, seed {result.seed}):"
    before = percent(result.before.rate)
    if result.after is None:
        return f"{opening} the best tactic so far for {result.side} has not been checked."
    if result.gain is None:
        return f"{opening} no better tactic was found for {result.side}, who win {before}."
    rise = f"from {before} to {percent(result.after.rate)}"
    return f"{opening} a tuned tactic takes {result.side} {rise}, {_points(result.gain)}."


def tables(result: TuneData) -> list[Table]:
    """Return the wins before and after, and what each added line is worth."""
    rates = [[name, percent(rate.rate), between(rate)] for name, rate in result.rates().items()]
    fights = counted(result.odds.fights, days.unit(result.odds))
    title = f"Wins for {result.side}, in {fights} that the search never saw"
    changes = [[change.line, _points(change.worth)] for change in result.changes]
    searched = [
        [path, f"{values[0]} to {values[-1]}", str(result.params.get(path, "as it was"))]
        for path, values in result.searched.items()
    ]
    candidates = [
        Table(["Tactic", "Wins", "95% interval"], rates, title, labels=1),
        Table(["Parameter", "Searched", "Tuned"], searched, "Parameters", labels=1),
        Table(["Line", "Worth"], changes, "What it adds", labels=1),
    ]
    return [table for table in candidates if table.rows]


def tactic(result: TuneData) -> str:
    """Return the tuned tactic as YAML to paste into a file, or advice if none was found."""
    if result.complete and not result.found:
        return "A larger --budget can find a smaller gain."
    agents = [f"--set {path}=FILE" for path in result.paths]
    params = [f"--set {path}={value}" for path, value in result.params.items()]
    flags = " ".join(params if result.params_only and params else [*agents, *params])
    return f"# Play it with {flags}\n{result.tactic.rstrip()}"


def _points(gain: Estimate) -> str:
    """Format a gain in percentage points, with its interval."""
    return in_points(gain.mean, gain.low or 0, gain.high or 0)
