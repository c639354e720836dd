"""This module works out the least and the most that a measure can be, from its formula."""

from __future__ import annotations

import ast
import math
from collections.abc import Sequence
from functools import reduce

from des.config.formulas.scope import plain
from des.config.scenario import Scenario
from des.documents.document import NAMED
from des.engine.choice import measures
from des.formats import syntax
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
    """Return the least and the most that a measure can be: maybe too wide, but never too narrow."""
    # The tree has placeholders for names, and `spelled` maps each back to what the user wrote.
    tree, spelled = syntax.parse(measure, scenario.built.measures.odd_names)
    lineup = scenario.built.lineup

    def dotted_name(part: ast.expr) -> list[str]:
        if isinstance(part, ast.Attribute):
            return [*dotted_name(part.value), spelled[part.attr]]
        assert isinstance(part, ast.Name)
        return [spelled[part.id]]

    def node_bounds(part: ast.expr) -> Bounds:
        match part:
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
                return YES_OR_NO
            case ast.Constant(value=int() | float() as number):
                return number, number
            case ast.Name() | ast.Attribute():
                *owner, name = dotted_name(part)
                if len(owner) > 1 and plain(owner[0]) == NAMED:
                    del owner[0]  # it only says that a name follows
                if plain(name) in FLAGS:  # so at most 1 for each member that it covers
                    members = lineup.find(".".join(owner)) if owner else None
                    return 0, len(lineup.actors if members is None else members)
                return (0, math.inf) if plain(name) in NEVER_NEGATIVE else ANYTHING
            case ast.UnaryOp(op=sign, operand=operand):
                return _combine(
                    "-" if isinstance(sign, ast.USub) else "+", (0, 0), node_bounds(operand)
                )
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in syntax.BINARY:
                return _combine(syntax.BINARY[type(sign)], node_bounds(left), node_bounds(right))
            case ast.IfExp(body=yes, orelse=no):
                return _around([*node_bounds(yes), *node_bounds(no)])
            case ast.Call(func=ast.Name(id="_dice"), args=[count, faces]):  # as `2d6` is parsed
                return node_bounds(count)[0], node_bounds(count)[1] * node_bounds(faces)[1]
            case ast.Call(func=ast.Name(id=name)) if spelled[name].lower() in syntax.DICE_FUNCTIONS:
                return ANYTHING
            case ast.Call(func=ast.Name(id=placeholder), args=[only]):
                return _apply(spelled[placeholder].lower(), node_bounds(only))
            case ast.Call(func=ast.Name(id=placeholder), args=several):
                function = spelled[placeholder].lower()
                return reduce(lambda a, b: _combine(function, a, b), map(node_bounds, several))
        return ANYTHING

    return node_bounds(tree)


def _combine(sign: str, left: Bounds, right: Bounds) -> Bounds:
    """Return the bounds of an operator's result, by interval arithmetic."""
    left_low, left_high = left
    right_low, right_high = right
    match sign:
        case "+":
            return left_low + right_low, left_high + right_high
        case "-":
            return left_low - right_high, left_high - right_low
        case "*":
            return _around([x * y if x and y else 0 for x in left for y in right])  # 0 * inf is 0
        case "/" if right_low >= 0 and right_high > 0:  # multiply by the reciprocal
            return _combine("*", left, (1 / right_high, 1 / right_low if right_low else math.inf))
        case "/" if right_low < 0 and right_high <= 0:  # negate both, to use the case above
            return _combine("/", (-left_high, -left_low), (-right_high, -right_low))
        case "//":
            return _apply("floor", _combine("/", left, right))
        case "%":
            return _around([0, right_low, right_high])
        case "min":
            return min(left_low, right_low), min(left_high, right_high)
        case "max":
            return max(left_low, right_low), max(left_high, right_high)
    return ANYTHING


def _apply(function: str, bounds: Bounds) -> Bounds:
    """Return the bounds of `abs`, `floor` or `ceil` of a bounded value."""
    low, high = bounds
    if function == "abs":
        return max(0, low, -high), max(-low, high)
    to_integer = math.floor if function == "floor" else math.ceil
    # Floats may put a bound a hair to the wrong side of a whole number.
    return _around([end if math.isinf(end) else to_integer(round(end, 9)) for end in bounds])


def _around(values: Sequence[float]) -> Bounds:
    """Return the smallest bounds that hold all these values."""
    return min(values), max(values)
