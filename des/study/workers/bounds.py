"""This module works out the least and the most that a measure can be, from its formula."""

from __future__ import annotations

import ast
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

from des.config.formulas.scope import plain
from des.config.resolve.lineup import Lineup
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
    """Return the least and the most that a measure can be: maybe too wide, but never too narrow.

    For example, `party.deaths` is from 0 to the size of the party.
    """
    tree, spelled = syntax.parse(measure, scenario.built.measures.odd_names)
    return _BoundsFinder(scenario.built.lineup, spelled).of(tree)


@dataclass(frozen=True)
class _BoundsFinder:
    """This class works out the bounds of each part of a parsed formula."""

    lineup: Lineup
    spelled: Mapping[str, str]  # what the user wrote, by the placeholder that the tree has for it

    def of(self, node: ast.expr) -> Bounds:
        """Return the bounds of a node, from those of its operands."""
        match node:
            case ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
                return YES_OR_NO
            case ast.Constant(value=int() | float() as number):
                return number, number
            case ast.Name() | ast.Attribute():
                return self._of_name(node)
            case ast.UnaryOp(op=sign, operand=operand):  # `-x` is `0 - x`
                operator = "-" if isinstance(sign, ast.USub) else "+"
                return _combine(operator, (0, 0), self.of(operand))
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in syntax.BINARY:
                return _combine(syntax.BINARY[type(sign)], self.of(left), self.of(right))
            case ast.IfExp(body=yes, orelse=no):
                return _around([*self.of(yes), *self.of(no)])
            case ast.Call(func=ast.Name(id="_dice"), args=[count, faces]):  # as `2d6` is parsed
                fewest_dice, most_dice = self.of(count)
                _, most_faces = self.of(faces)
                return fewest_dice, most_dice * most_faces
            case ast.Call(func=ast.Name(id=placeholder), args=arguments):
                return self._of_call(self.spelled[placeholder].lower(), arguments)
        return ANYTHING

    def _of_name(self, node: ast.expr) -> Bounds:
        """Return the bounds of a name such as `seconds` or `party.deaths`."""
        *owner, name = self._words_of(node)
        if len(owner) > 1 and plain(owner[0]) == NAMED:
            del owner[0]  # it only says that a name follows
        if plain(name) in FLAGS:  # so it is at most 1 for each member that it covers
            members = self.lineup.find(".".join(owner)) if owner else None
            return 0, len(self.lineup.actors if members is None else members)
        return (0, math.inf) if plain(name) in NEVER_NEGATIVE else ANYTHING

    def _of_call(self, function: str, arguments: list[ast.expr]) -> Bounds:
        """Return the bounds of a call such as `abs(x)` or `min(x, y, z)`."""
        if function in syntax.DICE_FUNCTIONS:
            return ANYTHING
        bounds = [self.of(argument) for argument in arguments]
        if len(bounds) == 1:
            return _apply(function, bounds[0])
        return reduce(lambda left, right: _combine(function, left, right), bounds)

    def _words_of(self, node: ast.expr) -> list[str]:
        """Return the parts of a dotted name as the user wrote them, such as ["party", "deaths"]."""
        if isinstance(node, ast.Attribute):
            return [*self._words_of(node.value), self.spelled[node.attr]]
        assert isinstance(node, ast.Name)
        return [self.spelled[node.id]]


def _combine(sign: str, left: Bounds, right: Bounds) -> Bounds:
    """Return the bounds of `left sign right`, by interval arithmetic.

    For example, (1, 6) minus (0, 2) is (-1, 6). A divisor that may have either sign gives no
    bounds.
    """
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
            reciprocal = 1 / right_high, 1 / right_low if right_low else math.inf
            return _combine("*", left, reciprocal)
        case "/" if right_low < 0 and right_high <= 0:  # negate both, to use the case above
            return _combine("/", (-left_high, -left_low), (-right_high, -right_low))
        case "//":
            return _apply("floor", _combine("/", left, right))
        case "%":  # a remainder lies between 0 and the divisor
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
        nearest_to_zero = max(0, low, -high)  # 0 if the bounds include it
        farthest_from_zero = max(-low, high)
        return nearest_to_zero, farthest_from_zero
    to_integer = math.floor if function == "floor" else math.ceil
    # Floats may put a bound a hair to the wrong side of a whole number.
    return _around([end if math.isinf(end) else to_integer(round(end, 9)) for end in bounds])


def _around(values: Sequence[float]) -> Bounds:
    """Return the smallest bounds that hold all these values."""
    return min(values), max(values)
