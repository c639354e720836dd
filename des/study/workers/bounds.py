"""The least and the most that a measure can be, worked out from its formula."""

from __future__ import annotations

import ast
import math
from collections.abc import Sequence
from functools import reduce

from des.config.formulas import syntax
from des.config.formulas.scope import plain
from des.config.scenario import Scenario
from des.documents.document import NAMED
from des.engine.choice import measures
from des.study.workers.sample import ANYTHING, YES_OR_NO, Bounds

# Each is 0 or 1 for one member, and is added up for several.
FLAGS = frozenset(
    {"falls", "deaths", "survivors", "contact", "up", "down", "dying", "dead", "helpless"}
    | {"fled", "beset", "behind_cover"}
    | {"in_sight", "engaged", "threatened", "busy", "casting", "shooting", "swinging", "moving"}
    | {"holding", "interruptible", "after_me", "after_ward", "has_spells", "has_missiles"}
    | {"missile_in_hand", "hurt_this_round", "slower", "cannot_act", "cannot_attack"}
)
NEVER_NEGATIVE = frozenset(
    {*measures.OF_MEMBER, *measures.OF_GEAR, "seconds", "seconds_lost", "tick", "round", "max_hp"}
    | {"distance", "ward_distance", "reach", "ticks_spent", "ticks_left", "lands_in"}
    | {"reaches_me_in", "hits_me_in", "danger_in"}
)


def bounds_of(scenario: Scenario, measure: str) -> Bounds:
    """Return the least and the most that a measure can be: perhaps too wide,
    but never too narrow.
    """
    tree, spelled = syntax.parse(measure, scenario.built.measures.odd_names)
    lineup = scenario.built.lineup

    def words(part: ast.expr) -> list[str]:
        if isinstance(part, ast.Attribute):
            return [*words(part.value), spelled[part.attr]]
        assert isinstance(part, ast.Name)
        return [spelled[part.id]]

    def of(part: ast.expr) -> Bounds:
        match part:
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
                return YES_OR_NO
            case ast.Constant(value=int() | float() as number):
                return number, number
            case ast.Name() | ast.Attribute():
                *owner, name = words(part)
                if len(owner) > 1 and plain(owner[0]) == NAMED:
                    del owner[0]
                if plain(name) in FLAGS:
                    members = lineup.find(".".join(owner)) if owner else None
                    return 0, len(lineup.actors if members is None else members)
                return (0, math.inf) if plain(name) in NEVER_NEGATIVE else ANYTHING
            case ast.UnaryOp(op=sign, operand=operand):
                return _combine("-" if isinstance(sign, ast.USub) else "+", (0, 0), of(operand))
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in syntax.BINARY:
                return _combine(syntax.BINARY[type(sign)], of(left), of(right))
            case ast.IfExp(body=yes, orelse=no):
                return _around([*of(yes), *of(no)])
            case ast.Call(func=ast.Name(id="_dice"), args=[count, faces]):
                return of(count)[0], of(count)[1] * of(faces)[1]
            case ast.Call(func=ast.Name(id=name)) if spelled[name].lower() in syntax.DICE_FUNCTIONS:
                return ANYTHING
            case ast.Call(func=ast.Name(id=stand_in), args=[only]):
                return _apply(spelled[stand_in].lower(), of(only))
            case ast.Call(func=ast.Name(id=stand_in), args=several):
                function = spelled[stand_in].lower()
                return reduce(lambda a, b: _combine(function, a, b), map(of, several))
        return ANYTHING

    return of(tree)


def _combine(sign: str, left: Bounds, right: Bounds) -> Bounds:
    """Return the bounds of an operator's result, by interval arithmetic."""
    (a, b), (c, d) = left, right
    match sign:
        case "+":
            return a + c, b + d
        case "-":
            return a - d, b - c
        case "*":
            return _around([x * y if x and y else 0 for x in left for y in right])  # 0 * inf is 0
        case "/" if c >= 0 and d > 0:
            return _combine("*", left, (1 / d, 1 / c if c else math.inf))
        case "/" if c < 0 and d <= 0:
            return _combine("/", (-b, -a), (-d, -c))
        case "//":
            return _apply("floor", _combine("/", left, right))
        case "%":
            return _around([0, c, d])
        case "min":
            return min(a, c), min(b, d)
        case "max":
            return max(a, c), max(b, d)
    return ANYTHING


def _apply(function: str, bounds: Bounds) -> Bounds:
    """Return the bounds of `abs`, `floor` or `ceil` of a bounded value."""
    low, high = bounds
    if function == "abs":
        return max(0, low, -high), max(-low, high)
    whole = math.floor if function == "floor" else math.ceil
    # Floats may put a bound a hair to the wrong side of a whole number.
    return _around([end if math.isinf(end) else whole(round(end, 9)) for end in bounds])


def _around(values: Sequence[float]) -> Bounds:
    """Return the smallest bounds that hold all these values."""
    return min(values), max(values)
