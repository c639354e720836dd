"""Formulas and conditions are trees of whole-number operations. True is 1 and false is 0."""

from __future__ import annotations

from enum import Enum
from typing import Any, Final, final

from mypy_extensions import mypyc_attr


@mypyc_attr(native_class=False)  # a native exception does not survive pickling
class FightError(Exception):
    """A rule or an agent asked for something that cannot be played."""


class Node:
    """A part of a formula. Those that roll dice or read the fight are in `rules` and `choice`."""

    def value(self, context: Any) -> int:
        """Return the formula's value in a context.

        The context is a `state.context.Context`, which this layer may not import.
        """
        return 0


@final
class Number(Node):
    """A constant."""

    def __init__(self, number: int) -> None:
        self.number = number

    def value(self, context: Any) -> int:
        """Return the constant."""
        return self.number


@final
class Either(Node):
    """A choice between two formulas, as in `yes if test else no`.

    It also stands for `and`, `or` and `not`.
    """

    def __init__(self, test: Node, yes: Node, no: Node) -> None:
        self.test: Final = test
        self.yes: Final = yes
        self.no: Final = no

    def value(self, context: Any) -> int:
        """Return the value of `yes` if the test holds, and otherwise that of `no`."""
        return self.yes.value(context) if self.test.value(context) else self.no.value(context)


class Sign(Enum):
    """The operators that an `Operation` can apply."""

    ADD = "+"
    EQUAL = "=="
    AT_MOST = "<="
    LESS = "<"
    TIMES = "*"
    MAX = "max"
    MIN = "min"
    ABS = "abs"
    DIVIDE = "//"
    REMAINDER = "%"


@final
class Operation(Node):
    """An operator with its two operands. `source` is the formula, for an error message."""

    def __init__(self, sign: Sign, left: Node, right: Node, source: str) -> None:
        self.sign: Final = sign
        self.left: Final = left
        self.right: Final = right
        self.source = source

    def value(self, context: Any) -> int:
        """Return the result of the operator on the values of its operands."""
        left = self.left.value(context)
        sign = self.sign
        # Most right operands are constants, which are quicker to read than to evaluate.
        right = self.right.number if isinstance(self.right, Number) else self.right.value(context)
        if sign is Sign.ADD:
            return left + right
        if sign is Sign.EQUAL:
            return 1 if left == right else 0
        if sign is Sign.AT_MOST:
            return 1 if left <= right else 0
        if sign is Sign.LESS:
            return 1 if left < right else 0
        if sign is Sign.TIMES:
            return left * right
        if sign is Sign.MAX:
            return max(left, right)
        if sign is Sign.MIN:
            return min(left, right)
        if sign is Sign.ABS:
            return abs(left)
        if right == 0:
            raise FightError(f"{self.source} divides by zero for {context.me.name}")
        return left // right if sign is Sign.DIVIDE else left % right
