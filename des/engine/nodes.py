"""Formulas and conditions, as trees of whole-number operations. True is 1 and false is 0."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import mypyc_attr

from des.engine.dice import Dice

if TYPE_CHECKING:
    from des.engine.fighter import Fighter
    from des.engine.lane import Lane

OPERATORS: Final = ("<", "<=", "==", "+", "*", "min", "max", "abs", "//", "%")


@mypyc_attr(native_class=False)  # a native exception does not survive pickling
class FightError(Exception):
    """A rule or an agent asked for something that cannot be played."""


class Node:
    def value(self, lane: Lane) -> int:
        """The value as the owner of this lane sees it."""
        return 0


@final
class Number(Node):
    def __init__(self, number: int) -> None:
        self.number = number

    def value(self, lane: Lane) -> int:
        return self.number


@final
class Roll(Node):
    def __init__(self, dice: Dice) -> None:
        self.dice = dice

    def value(self, lane: Lane) -> int:
        return self.dice.roll(lane.fight.dice)


@final
class Fact(Node):
    """Something about the fight, or about what the lane is doing."""

    def __init__(self, read: Callable[[Lane], int]) -> None:
        self.read = read

    def value(self, lane: Lane) -> int:
        return self.read(lane)


@final
class About(Node):
    """Something about one combatant, or `absent` if there is no such combatant."""

    def __init__(
        self,
        who: Callable[[Lane], Fighter | None],
        read: Callable[[Fighter, Lane], int],
        absent: int,
    ) -> None:
        self.who = who
        self.read = read
        self.absent = absent

    def value(self, lane: Lane) -> int:
        fighter = self.who(lane)
        return self.absent if fighter is None else self.read(fighter, lane)


@final
class Total(Node):
    """Something about several combatants: the sum or, given a `most`, the least among those up."""

    def __init__(self, members: list[int], read: Callable[[Fighter, Lane], int], most: int) -> None:
        self.members = members
        self.read = read
        self.most = most

    def value(self, lane: Lane) -> int:
        total = self.most
        for index in self.members:
            fighter = lane.fight.fighters[index]
            if not self.most:
                total += self.read(fighter, lane)
            elif fighter.zone is not None:
                total = min(total, self.read(fighter, lane))
        return total


@final
class Choice(Node):
    """`yes if test else no`. It also spells `and`, `or` and `not`."""

    def __init__(self, test: Node, yes: Node, no: Node) -> None:
        self.test = test
        self.yes = yes
        self.no = no

    def value(self, lane: Lane) -> int:
        return self.yes.value(lane) if self.test.value(lane) else self.no.value(lane)


@final
class Operation(Node):
    def __init__(self, operator: str, left: Node, right: Node, source: str) -> None:
        self.code = OPERATORS.index(operator)
        self.left = left
        self.right = right
        self.source = source

    def value(self, lane: Lane) -> int:
        left, right, code = self.left.value(lane), self.right.value(lane), self.code
        if code <= 2:
            holds = left < right if code == 0 else left <= right if code == 1 else left == right
            return 1 if holds else 0
        if code == 3:
            return left + right
        if code == 4:
            return left * right
        if code <= 7:
            return min(left, right) if code == 5 else max(left, right) if code == 6 else abs(left)
        if right == 0:
            raise FightError(f"{self.source} divides by zero for {lane.fighter.name}")
        return left // right if code == 8 else left % right
