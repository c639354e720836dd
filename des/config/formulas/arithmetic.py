"""Exact arithmetic over values that are known at load, or only in play."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from des.documents import limits
from des.engine.plan.formulas import Either, Node, Number, Operation, Sign

# A quotient of two live values is kept to this fraction, which every small divisor divides.
_PRECISION = 3_603_600
SHARED = 256  # how many values of each sort are kept for sharing
_EXACT: dict[str, Callable[[Any, Any], Fraction | int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "min": min,
    "max": max,
}
_ROUNDING: dict[str, Callable[[Fraction], int]] = {"floor": math.floor, "ceil": math.ceil}


class Impossible(Exception):
    """A formula has no value. The message finishes a sentence that starts with the formula."""


class OutOfRange(Impossible):
    """The formula is sound, but not for these values."""


@dataclass(eq=False, slots=True)
class Live:
    """Known only in play: `node / over`. Where only dice decide it, `low` and `high` bound it.

    It never changes, and is equal only to itself. Sums of the same values are made once and
    shared, as every weapon of every variant has much the same rolls.
    """

    node: Node
    over: int = 1
    low: Fraction | None = None
    high: Fraction | None = None
    timed: bool = False
    size: int = 1
    rolls: bool = False  # it has dice in it, so it differs each time it is read


@dataclass(frozen=True)
class Word:
    """A value such as `large`, with the choices that it is one of."""

    text: str
    choices: tuple[str, ...] = ()
    kin: tuple[str, ...] = ()  # the rows that stand in for its own in a table


@dataclass(frozen=True)
class LiveWord:
    """A word that is known only in play, so that it can only be compared."""

    equals: Callable[[str], Fraction | Live]


Value = Fraction | Live | Word | LiveWord
WORDS = (Word, LiveWord)


# Nearly every value in a ruleset is one of these, and a Fraction is slow to make.
_SMALL = {number: Fraction(number) for number in range(-64, 256)}
_FINEST = limits.NUMBER**2


def exact(number: Fraction | int) -> Fraction:
    """Return the number as a Fraction.

    A small one is shared, which also makes it quick to compare.
    """
    return _SMALL[number] if isinstance(number, int) and number in _SMALL else Fraction(number)


def checked(number: Fraction | int) -> Fraction:
    """Return the number as a Fraction, if it is within the limit."""
    if isinstance(number, int):
        if number in _SMALL:
            return _SMALL[number]
        number = Fraction(number)
    top, bottom = number.as_integer_ratio()
    if abs(top) > limits.NUMBER * bottom or bottom > _FINEST:
        raise OutOfRange(f"gives a number past the limit of {limits.NUMBER:,}")
    return number


def numeric(value: Value) -> Fraction | Live:
    """Return a value that has to be a number, and refuse a word."""
    if isinstance(value, WORDS):
        raise Impossible("uses a word where a number belongs")
    return value


def live(value: Value) -> Live:
    """Return a value as a node for the engine, even if it is known already."""
    found = numeric(value)
    if isinstance(found, Live):
        return found
    return Live(Number(found.numerator), found.denominator, found, found)


def combine(sign: str, left: Value, right: Value, source: str = "a formula") -> Fraction | Live:
    """Return `left SIGN right`, for arithmetic, a comparison, `min` or `max`."""
    left, right = numeric(left), numeric(right)
    if sign in ("/", "//", "%") and right == 0:
        raise OutOfRange("divides by zero")
    if isinstance(left, Live) or isinstance(right, Live):
        return _in_play(sign, left, right, source)
    if left.denominator == right.denominator == 1:  # plain integers are much quicker
        return checked(_EXACT[sign](left.numerator, right.numerator))
    return checked(_EXACT[sign](left, right))


@lru_cache(SHARED)
def _in_play(
    sign: str, left: Fraction | Live, right: Fraction | Live, source: str
) -> Fraction | Live:
    """Combine two values of which one is known only in play, simplifying where that is possible."""
    match sign:
        case ">" | ">=":
            return combine(sign.replace(">", "<"), right, left)
        case "!=":
            return negation(combine("==", left, right))
        case "-":
            return combine("+", left, combine("*", Fraction(-1), right))
        case "//":
            return apply("floor", combine("/", left, right, source))
        case "/" if isinstance(right, Fraction):
            return combine("*", left, 1 / right)
        case "+" if left == 0 or right == 0:
            return right if left == 0 else left
        case "*" if left == 1 or right == 1:
            return right if left == 1 else left
        case "<" | "<=" if (settled := _settled(sign, live(left), live(right))) is not None:
            return _SMALL[settled]
        case "max" if _settled("<=", live(left), live(right)) and not live(left).rolls:
            return right
    return _operate(sign, live(left), live(right), source)


def apply(function: str, value: Value) -> Fraction | Live:
    """Return the `abs`, `floor` or `ceil` of a value."""
    value = numeric(value)
    if function == "abs":
        if isinstance(value, Fraction):
            return abs(value)
        return joined(_operation("abs", value.node, Number(0)), value.over, value)
    rounded = _ROUNDING[function]
    if not isinstance(value, Live):
        return checked(value.numerator if value.denominator == 1 else rounded(value))
    if value.over == 1:
        return value
    top = value.node if function == "floor" else _operation("+", value.node, Number(value.over - 1))
    node = _operation("//", top, Number(value.over))
    low = None if value.low is None else Fraction(rounded(value.low))
    high = None if value.high is None else Fraction(rounded(value.high))
    return replace(value, node=node, over=1, low=low, high=high)


def whole(value: Value) -> Live:
    """Return the value rounded up, as a node for the engine."""
    return live(apply("ceil", value))


def negation(value: Value) -> Fraction | Live:
    """Return 1 if a value is 0, and otherwise 0."""
    return combine("==", value, _SMALL[0])


def choose(test: Value, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
    """Return `yes if test else no`. If the test is known at load, only its branch is evaluated."""
    test = numeric(test)
    if not isinstance(test, Live):
        return yes() if test else no()
    if test.low is not None and test.low > 0:
        return yes()
    return _either(test, numeric(yes()), numeric(no()))


@lru_cache(SHARED)
def _either(test: Live, yes: Fraction | Live, no: Fraction | Live) -> Live:
    """Return a choice between two values by a test that is known only in play."""
    one, other = live(yes), live(no)
    over = math.lcm(one.over, other.over)
    return joined(
        _branch(test.node, numerator(one, over), numerator(other, over)), over, test, one, other
    )


def junction(parts: Iterable[Value], either: bool) -> Fraction | Live:
    """Return the `or` of some values if `either`, and else their `and`.

    Stop at one that settles it.
    """
    open_parts: list[Live] = []
    for part in map(numeric, parts):
        if isinstance(part, Live):
            open_parts.append(part)
        elif bool(part) == either:
            return _SMALL[either]
    return _chain(either, *open_parts) if open_parts else _SMALL[not either]


@lru_cache(SHARED)
def _chain(either: bool, *parts: Live) -> Live:
    """Return the `or` or the `and` of values that are known only in play, as nested choices."""
    node: Node = Number(int(not either))
    for part in reversed(parts):
        yes, no = (Number(1), node) if either else (node, Number(0))
        node = _branch(part.node, yes, no)
    return joined(node, 1, *parts)


def _branch(test: Node, yes: Node, no: Node) -> Node:
    """Return a node for `yes if test else no`, without any step that only negates or repeats a
    test.
    """
    if isinstance(test, Operation) and test.sign is Sign.EQUAL and _is_number(test.right, 0):
        return _branch(test.left, no, yes)
    if _is_number(yes, 1) and _is_number(no, 0) and _is_truth(test):
        return test
    return Either(test, yes, no)


def _is_number(node: Node, number: int) -> bool:
    """Return whether a node is exactly this constant."""
    return isinstance(node, Number) and node.number == number


def _is_truth(node: Node) -> bool:
    """Return whether it is sure to be 1 or 0."""
    if isinstance(node, Either):
        return _is_truth(node.yes) and _is_truth(node.no)
    if isinstance(node, Operation):
        return node.sign in (Sign.EQUAL, Sign.AT_MOST, Sign.LESS)
    return isinstance(node, Number) and node.number in (0, 1)


def _settled(sign: str, left: Live, right: Live) -> bool | None:
    """Return what a comparison comes to, if it is the same however the dice fall."""
    if left.low is None or left.high is None or right.low is None or right.high is None:
        return None
    best, worst = _EXACT[sign](left.low, right.high), _EXACT[sign](left.high, right.low)
    return bool(best) if best == worst else None


def _operate(sign: str, left: Live, right: Live, source: str) -> Live:
    """Return an operation on two values in play, over a common denominator and with its bounds."""
    over = math.lcm(left.over, right.over)
    one, other = numerator(left, over), numerator(right, over)
    if sign == "*":
        one, other, over = left.node, right.node, left.over * right.over
    elif sign == "/":
        one, sign, over = _operation("*", one, Number(_PRECISION)), "//", _PRECISION
    elif sign in ("<", "<=", "=="):
        over = 1
    result = joined(Operation(Sign(sign), one, other, source), over, left, right)
    if left.low is None or left.high is None or right.low is None or right.high is None:
        return result
    if sign not in ("+", "*", "min", "max"):
        return result
    # Each of these four is least and greatest where both sides are at a bound.
    corners = [_EXACT[sign](a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    return replace(result, low=checked(min(corners)), high=checked(max(corners)))


def _operation(sign: str, left: Node, right: Node) -> Node:
    """Return a node that applies an operator to two others."""
    return Operation(Sign(sign), left, right, "a formula")


def numerator(value: Live, over: int) -> Node:
    """Return the value's numerator over a larger denominator."""
    if over == value.over:
        return value.node
    if isinstance(value.node, Number):
        return Number(value.node.number * (over // value.over))
    return _operation("*", value.node, Number(over // value.over))


def joined(node: Node, over: int, *parts: Live) -> Live:
    """Return the value of a node that is made of these parts, if it is within the limit."""
    size = 1 + sum(part.size for part in parts)
    if size > limits.FORMULA_NODES or over > _FINEST:
        raise Impossible(f"grows past the limit of {limits.FORMULA_NODES:,} parts")
    timed, rolls = any(part.timed for part in parts), any(part.rolls for part in parts)
    return Live(node, over, timed=timed, size=size, rolls=rolls)
