"""This module puts a member's weights into words and tables.

A step is a small change to one of the member's numbers, and its weight is what that is worth.
"""

from __future__ import annotations

from des.show.table import Table
from des.show.wording import NO_INTERVAL, amount, figure
from des.study.stats import Estimate
from des.study.weights.results import Weight, WeightsData
from des.wording import counted


def unit(result: WeightsData) -> str:
    """Return the unit of the weights: a measure, or percentage points of the win rate."""
    return result.measure or f"points of winning for {result.side}"


def headline(result: WeightsData) -> str:
    """Return the step that is worth the most, in a line."""
    played = f"{counted(result.fights, 'fight')}, seed {result.seed}"
    opening = f"{result.member} in {result.name} ({result.odds.rules}, {played}):"
    best = next((weight for weight in result.ranked() if weight.differs), None)
    if best is None:
        return f"{opening} no step makes a detectable difference."
    worth = f"{_worth(result, best.diff)} {_unit_in_sentence(result)}"
    return f"{opening} {best.label} does the most, {worth}."


def tables(result: WeightsData) -> list[Table]:
    """Return what each step is worth, and the weights that hold only for this one step."""
    rows = [
        [
            weight.label,
            weight.path,
            _signed(result, weight.diff.mean),
            _interval(result, weight.diff),
            f"{weight.fights:,}",
            "" if weight.in_hit_points is None else _format_hit_points(weight.in_hit_points),
        ]
        for weight in result.ranked()
    ]
    columns = ["Step", "Path", "Worth", "95% interval", "Fights", "In hit points"]
    title = f"What a step is worth, in {unit(result)}"
    remarks = [
        [weight.label, remark] for weight in result.ranked() for remark in _remarks(result, weight)
    ]
    candidates = [
        Table(columns, rows, title, labels=2),
        Table(["Step", "Why"], remarks, "Weights that do not carry over", labels=2),
    ]
    return [table for table in candidates if table.rows]


def _remarks(result: WeightsData, weight: Weight) -> list[str]:
    """Return the reasons why a weight holds only for this one step."""
    remarks = []
    if weight.next_step is not None:
        remarks.append(f"A breakpoint: a second step is worth {_worth(result, weight.next_step)}")
    if weight.staggered is not None:
        worth = _worth(result, weight.staggered)
        remarks.append(
            f"It depends on everyone starting on one tick: with start_jitter 1d10, {worth}"
        )
    return remarks


def _unit_in_sentence(result: WeightsData) -> str:
    """Return the unit that follows a weight in a sentence."""
    return f"in {result.measure}" if result.measure else "points"


def _format_hit_points(hit_points: float) -> str:
    """Format a worth in hit points with few digits, as it is a ratio of two rough figures."""
    return figure(hit_points, 1 if abs(hit_points) < 10 else 0)


def _signed(result: WeightsData, value: float) -> str:
    """Format a weight with its sign: in a measure's units, or in percentage points."""
    return amount(value, "+") if result.measure else f"{100 * value:+z.1f}"


def _interval(result: WeightsData, diff: Estimate) -> str:
    """Format a weight's interval."""
    if diff.low is None or diff.high is None:
        return NO_INTERVAL
    return f"{_signed(result, diff.low)} to {_signed(result, diff.high)}"


def _worth(result: WeightsData, diff: Estimate) -> str:
    """Format a weight with its interval in brackets."""
    return f"{_signed(result, diff.mean)} ({_interval(result, diff)})"
