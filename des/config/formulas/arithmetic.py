"""This module does exact arithmetic on values that are known at load, or only in play.

A number that is known at load is a `Fraction`, and one that is known only in play is a `Live`.
True and false are the numbers 1 and 0.
"""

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
_OPERATORS: dict[str, Callable[[Any, Any], Fraction | int]] = {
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
    """A live value is known only in play, when it comes to `node / over`.

    It never changes, and is equal only to itself. Sums of the same values are made once and
    shared, as every weapon of every variant has much the same rolls.
    """

    node: Node
    over: int = 1  # the denominator, as the engine has only integers
    low: Fraction | None = None  # with `high`, its bounds, where they are known
    high: Fraction | None = None
    timed: bool = False  # the clock alone can change it
    size: int = 1  # how many parts it has, counted against a limit
    rolls: bool = False  # it has dice in it, so it differs each time it is read


@dataclass(frozen=True)
class Word:
    """A word is a value such as `large`, with the choices that it is one of."""

    text: str
    choices: tuple[str, ...] = ()
    kin: tuple[str, ...] = ()  # the rows that stand in for its own in a table


@dataclass(frozen=True)
class LiveWord:
    """A live word is known only in play, so it can only be compared with a given word."""

    equals: Callable[[str], Fraction | Live]


Value = Fraction | Live | Word | LiveWord
WORDS = (Word, LiveWord)


# Nearly every value in a ruleset is one of these, and a Fraction is slow to make.
_SMALL = {number: Fraction(number) for number in range(-64, 256)}
_TRUE, _FALSE = _SMALL[1], _SMALL[0]
_MAX_DENOMINATOR = limits.NUMBER**2


def exact(number: Fraction | int) -> Fraction:
    """Return the number as a Fraction. A small integer comes from a table, which is quicker."""
    return _SMALL[number] if isinstance(number, int) and number in _SMALL else Fraction(number)


def checked(number: Fraction | int) -> Fraction:
    """Return the number as a Fraction, or raise `OutOfRange` if it is too large or too fine."""
    if isinstance(number, int):
        if number in _SMALL:
            return _SMALL[number]
        number = Fraction(number)
    dividend, divisor = number.as_integer_ratio()
    if abs(dividend) > limits.NUMBER * divisor or divisor > _MAX_DENOMINATOR:
        raise OutOfRange(f"gives a number past the limit of {limits.NUMBER:,}")
    return number


def numeric(value: Value) -> Fraction | Live:
    """Return a value that has to be a number, and refuse a word."""
    if isinstance(value, WORDS):
        raise Impossible("uses a word where a number belongs")
    return value


def live(value: Value) -> Live:
    """Return a number as a `Live`, so that it has a node for the engine even if it is constant."""
    number = numeric(value)
    if isinstance(number, Live):
        return number
    dividend, over = number.as_integer_ratio()
    return Live(Number(dividend), over, number, number)


def combine(sign: str, left: Value, right: Value, source: str = "a formula") -> Fraction | Live:
    """Return the result of an operator on two numbers, as in `combine("+", left, right)`.

    `sign` is an arithmetic operator, a comparison, `min` or `max`. `source` is how an error in play
    will refer to the formula.
    """
    left, right = numeric(left), numeric(right)
    if sign in ("/", "//", "%") and right == 0:
        raise OutOfRange("divides by zero")
    if isinstance(left, Live) or isinstance(right, Live):
        return _combine_live(sign, left, right, source)
    (first, over), (second, other_over) = left.as_integer_ratio(), right.as_integer_ratio()
    if over == other_over == 1:  # plain integers are much quicker
        return checked(_OPERATORS[sign](first, second))
    return checked(_OPERATORS[sign](left, right))


@lru_cache(SHARED)
def _combine_live(
    sign: str, left: Fraction | Live, right: Fraction | Live, source: str
) -> Fraction | Live:
    """Combine two values, at least one of them known only in play, simplifying if possible."""
    match sign:
        # These operators are rewritten in terms of others, so that the engine needs fewer.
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
        # In these cases, the result needs no new node.
        case "+" if left == 0 or right == 0:
            return right if left == 0 else left
        case "*" if left == 1 or right == 1:
            return right if left == 1 else left
        case "<" | "<=" if (settled := _certain_outcome(sign, live(left), live(right))) is not None:
            return _TRUE if settled else _FALSE
        # The left side can never be the greater, and to leave it out drops no roll of dice.
        case "max" if _certain_outcome("<=", live(left), live(right)) and not live(left).rolls:
            return right
    return _operate(sign, live(left), live(right), source)


def apply(function: str, value: Value) -> Fraction | Live:
    """Return the `abs`, `floor` or `ceil` of a value."""
    value = numeric(value)
    if function == "abs":
        if isinstance(value, Fraction):
            return abs(value)
        unused_right = Number(0)  # every operation has two sides
        return joined(_operation("abs", value.node, unused_right), value.over, value)
    if isinstance(value, Live):
        return _round_live(function, value)
    if value.denominator == 1:  # a shortcut, as most numbers are whole
        return checked(value.numerator)
    return checked(_ROUNDING[function](value))


def _round_live(function: str, value: Live) -> Live:
    """Return the `floor` or `ceil` of a value that is known only in play."""
    round_off = _ROUNDING[function]
    if value.over == 1:  # it is a whole number already
        return value
    dividend = value.node
    if function == "ceil":  # ceil(a / b) is (a + b - 1) // b
        dividend = _operation("+", dividend, Number(value.over - 1))
    node = _operation("//", dividend, Number(value.over))
    low = None if value.low is None else Fraction(round_off(value.low))
    high = None if value.high is None else Fraction(round_off(value.high))
    return replace(value, node=node, over=1, low=low, high=high)


def whole(value: Value) -> Live:
    """Return a number rounded up, as a `Live` whose node gives that integer."""
    return live(apply("ceil", value))


def negation(value: Value) -> Fraction | Live:
    """Return 1 if a value is 0, and otherwise 0."""
    return combine("==", value, _SMALL[0])


def choose(test: Value, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
    """Return `yes if test else no`. If the test is known at load, only its branch is evaluated."""
    test = numeric(test)
    if not isinstance(test, Live):
        return yes() if test else no()
    is_always_true = test.low is not None and test.low > 0
    if is_always_true:
        return yes()
    return _choose_in_play(test, numeric(yes()), numeric(no()))


@lru_cache(SHARED)
def _choose_in_play(test: Live, yes: Fraction | Live, no: Fraction | Live) -> Live:
    """Return a choice between two values by a test that is known only in play."""
    if_true = live(yes)
    if_false = live(no)
    over = math.lcm(if_true.over, if_false.over)
    node = _branch(test.node, numerator(if_true, over), numerator(if_false, over))
    return joined(node, over, test, if_true, if_false)


def junction(parts: Iterable[Value], either: bool) -> Fraction | Live:
    """Return the `or` of some values if `either` is true, and otherwise their `and`.

    Like Python's operators, it stops at the first value that decides the result.
    """
    # One true part decides an `or`, and one false part an `and`.
    if_decided, otherwise = (_TRUE, _FALSE) if either else (_FALSE, _TRUE)
    live_parts: list[Live] = []
    for part in map(numeric, parts):
        if isinstance(part, Live):
            live_parts.append(part)
        elif bool(part) == either:
            return if_decided
    return _junction_of_live(either, *live_parts) if live_parts else otherwise


@lru_cache(SHARED)
def _junction_of_live(either: bool, *parts: Live) -> Live:
    """Return the `or` (if `either`) or the `and` of live values, as nested choices.

    `a or b` is `1 if a else (1 if b else 0)`, and `a and b` is `(1 if b else 0) if a else 0`.
    """
    node: Node = Number(0 if either else 1)
    for part in reversed(parts):
        if either:
            node = _branch(part.node, Number(1), node)
        else:
            node = _branch(part.node, node, Number(0))
    return joined(node, 1, *parts)


def _branch(test: Node, yes: Node, no: Node) -> Node:
    """Return a node for `yes if test else no`, simplifying a negated or a redundant test."""
    if isinstance(test, Operation) and test.sign is Sign.EQUAL and _is_number(test.right, 0):
        return _branch(test.left, no, yes)  # `a if x == 0 else b` is `b if x else a`
    if _is_number(yes, 1) and _is_number(no, 0) and _is_boolean(test):
        return test  # `1 if x < y else 0` is `x < y`
    return Either(test, yes, no)


def _is_number(node: Node, number: int) -> bool:
    """Return whether a node is exactly this constant."""
    return isinstance(node, Number) and node.number == number


def _is_boolean(node: Node) -> bool:
    """Return whether a node's value is sure to be 1 or 0."""
    if isinstance(node, Either):
        return _is_boolean(node.yes) and _is_boolean(node.no)
    if isinstance(node, Operation):
        return node.sign in (Sign.EQUAL, Sign.AT_MOST, Sign.LESS)
    return isinstance(node, Number) and node.number in (0, 1)


def _certain_outcome(sign: str, left: Live, right: Live) -> bool | None:
    """Return the result of `<` or `<=` if it is the same however the dice fall, or else None."""
    if left.low is None or left.high is None or right.low is None or right.high is None:
        return None
    can_hold = _OPERATORS[sign](left.low, right.high)
    must_hold = _OPERATORS[sign](left.high, right.low)
    return bool(must_hold) if can_hold == must_hold else None


def _operate(sign: str, left: Live, right: Live, source: str) -> Live:
    """Return `left SIGN right` as a new node for the engine, with its denominator and bounds.

    The engine has only integers, so both sides are put over one denominator: `a/2 + b/3` becomes
    `(3a + 2b)/6`.
    """
    over = math.lcm(left.over, right.over)
    left_node = numerator(left, over)
    right_node = numerator(right, over)
    if sign == "*":  # a product needs no common denominator
        left_node = left.node
        right_node = right.node
        over = left.over * right.over
    elif sign == "/":  # the engine divides only integers, so the dividend is scaled up
        left_node = _operation("*", left_node, Number(_PRECISION))
        sign = "//"
        over = _PRECISION
    elif sign in ("<", "<=", "=="):  # a comparison gives 1 or 0, which is no fraction
        over = 1
    result = joined(Operation(Sign(sign), left_node, right_node, source), over, left, right)
    return _with_bounds(result, sign, left, right)


def _with_bounds(result: Live, sign: str, left: Live, right: Live) -> Live:
    """Return the result of `left SIGN right` with its bounds, if those of both sides give them."""
    if left.low is None or left.high is None or right.low is None or right.high is None:
        return result
    if sign not in ("+", "*", "min", "max"):
        return result
    # Each of these four is least and greatest where both sides are at a bound.
    corners = [
        _OPERATORS[sign](a, b) for a in (left.low, left.high) for b in (right.low, right.high)
    ]
    return replace(result, low=checked(min(corners)), high=checked(max(corners)))


def _operation(sign: str, left: Node, right: Node) -> Node:
    """Return a node that applies an operator to two others."""
    return Operation(Sign(sign), left, right, "a formula")


def numerator(value: Live, over: int) -> Node:
    """Return the node for a value's numerator, once its denominator is scaled up to `over`."""
    if over == value.over:
        return value.node
    if isinstance(value.node, Number):
        return Number(value.node.number * (over // value.over))
    return _operation("*", value.node, Number(over // value.over))


def joined(node: Node, over: int, *parts: Live) -> Live:
    """Return the live value `node / over`, built from `parts`. Refuse one that is too large."""
    size = 1 + sum(part.size for part in parts)
    if size > limits.FORMULA_NODES or over > _MAX_DENOMINATOR:
        raise Impossible(f"grows past the limit of {limits.FORMULA_NODES:,} parts")
    timed = any(part.timed for part in parts)
    rolls = any(part.rolls for part in parts)
    return Live(node, over, timed=timed, size=size, rolls=rolls)
