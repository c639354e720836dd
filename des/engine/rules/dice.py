"""The parts of a formula that roll dice, or that read what a roll has named."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64

from des.engine.plan.dice import Purpose
from des.engine.plan.formulas import FightError, Node
from des.engine.state.context import Context

MOST_DICE: Final = 1000
MOST_DICE_REPEATED: Final = 10_000  # with every `times` around them multiplied out
_MOST_EXPLOSIONS: Final = 100


@final
@dataclass(eq=False, kw_only=True)
class Handful(Node):
    """Dice of one kind. It gives their sum or, with `at_least`, how many reach that."""

    count: Node
    faces: int
    again: int = 0  # on its highest face, a die adds another of so many faces, and so does that
    again_less: int = 0  # taken off each die that is added so
    keeps: int = 0  # only so many of the highest count or, below 0, of the lowest
    at_least: Node | None = None
    doubles: int = 0  # a success that shows this or more counts twice

    def value(self, context: Context) -> int:
        """Roll the dice, and return their sum or their number of successes."""
        count = _how_many(self.count, context)
        if count and not self.keeps and self.at_least is None and (count == 1 or not self.again):
            total = context.total(count, self.faces)
            return (
                total + sum(self._added(context)) if self.again and total == self.faces else total
            )
        dice = context.throw(count, self.faces) if count else []
        if self.again:
            dice = self._explode(dice, context)
        if self.keeps:
            dice = sorted(dice, reverse=self.keeps > 0)[: abs(self.keeps)]
        if self.at_least is not None:
            needed = self.at_least.value(context)
            return sum([self.successes(die, needed) for die in dice])
        return sum(dice)

    def successes(self, die: int, needed: int) -> int:
        """Return how many successes one die counts as: 0, 1 or 2."""
        if die < needed:
            return 0
        return 2 if 0 < self.doubles <= die else 1

    def _explode(self, dice: list[int], context: Context) -> list[int]:
        """Return the dice with their explosions, which are dice of their own only if successes are
        counted.
        """
        result: list[int] = []
        for die in dice:
            if die != self.faces:
                result.append(die)
            elif self.at_least is None:
                result.append(die + sum(self._added(context)))
            else:
                result += [die, *self._added(context)]
        return result

    def _added(self, context: Context) -> list[int]:
        """Return the dice that follow one which shows its highest face."""
        added: list[int] = []
        face = self.again
        while face == self.again and len(added) < _MOST_EXPLOSIONS:
            face = context.throw(1, self.again)[0]
            added.append(face - self.again_less)
        return added


@final
class Times(Node):
    """A formula, rolled so many times and added up."""

    def __init__(self, count: Node, each: Node) -> None:
        self.count: Final = count
        self.each: Final = each

    def value(self, context: Context) -> int:
        """Roll the formula so many times, and return the total."""
        count, repeats, total = _how_many(self.count, context), context.repeats, 0
        context.repeats = repeats * count
        for _ in range(count):
            total += self.each.value(context)
        context.repeats = repeats
        return total


@final
class RolledFor(Node):
    """Says why the dice in a formula are rolled, and whether the target rolls them."""

    def __init__(self, purpose: Purpose, by_target: bool, node: Node) -> None:
        self.purpose = purpose
        self.by_target = by_target
        self.node: Final = node

    def value(self, context: Context) -> int:
        """Return the formula's value, with its dice taken from this purpose's stream."""
        purpose, roller = context.purpose, context.roller
        context.purpose = self.purpose
        if self.by_target and context.target is not None:
            context.roller = context.target
        result = self.node.value(context)
        context.purpose, context.roller = purpose, roller
        return result


@final
class Named(Node):
    """A value that a roll has named with `let`."""

    def __init__(self, slot: i64) -> None:
        self.slot: i64 = slot

    def value(self, context: Context) -> int:
        """Return the value that the roll has stored."""
        return context.values[self.slot]


def _how_many(count: Node, context: Context) -> int:
    """Return how many dice or repeats a formula asks for, and refuse more than the limit."""
    number = count.value(context)
    if number > MOST_DICE:
        raise _too_many(context, number, MOST_DICE)
    if context.repeats > 1 and number * context.repeats > MOST_DICE_REPEATED:
        raise _too_many(context, number * context.repeats, MOST_DICE_REPEATED)
    return max(0, number)


def _too_many(context: Context, dice: int, limit: int) -> FightError:
    """Return the error for a roll of more dice than the limit."""
    cause = f"{context.me.name} would roll {dice:,} dice for {context.purpose.name}"
    return FightError(f"{cause}, which is over the limit of {limit:,}")
