"""These nodes of a formula roll dice, or read a value that a roll has named."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64

from des.engine.plan.dice import Purpose
from des.engine.plan.formulas import FightError, Node
from des.engine.state.context import Context

MAX_DICE: Final = 1000
MAX_DICE_REPEATED: Final = 10_000  # with every `times` around them multiplied out
_MAX_EXPLOSIONS: Final = 100


@final
@dataclass(eq=False, repr=False, kw_only=True)
class DiceRoll(Node):
    """Dice of one kind, whose value is their sum or, with `at_least`, their number of successes."""

    count: Node
    faces: int
    # If not 0, a die that shows its highest face explodes: it adds a die of this many faces.
    again: int = 0
    again_less: int = 0  # taken off each die that an explosion adds
    keeps: int = 0  # only this many of the highest dice count or, if negative, of the lowest
    at_least: Node | None = None  # a die that shows this or more is a success
    doubles: int = 0  # a success that shows this or more counts twice

    def value(self, context: Context) -> int:
        """Roll the dice, and return their sum or their number of successes."""
        count = _how_many(self.count, context)
        is_plain_sum = not self.keeps and self.at_least is None
        total_shows_explosions = count == 1 or not self.again  # of several dice, any might explode
        if count and is_plain_sum and total_shows_explosions:
            # The common case needs no list of the dice.
            total = context.total(count, self.faces)
            if self.again and total == self.faces:
                total += sum(self._explosion_dice(context))
            return total
        dice = context.throw(count, self.faces) if count else []
        if self.again:
            dice = self._explode(dice, context)
        if self.keeps:
            keeps_highest = self.keeps > 0
            dice = sorted(dice, reverse=keeps_highest)[: abs(self.keeps)]
        if self.at_least is not None:
            needed = self.at_least.value(context)
            return sum([self.successes(die, needed) for die in dice])
        return sum(dice)

    def successes(self, die: int, needed: int) -> int:
        """Return how many successes one die counts as: 0, 1 or 2."""
        if die < needed:
            return 0
        counts_twice = self.doubles > 0 and die >= self.doubles
        return 2 if counts_twice else 1

    def _explode(self, dice: list[int], context: Context) -> list[int]:
        """Return the dice with their explosions.

        An explosion is added to its die, unless successes are counted: then it is a die of its own.
        """
        result: list[int] = []
        for die in dice:
            if die != self.faces:
                result.append(die)
            elif self.at_least is None:
                result.append(die + sum(self._explosion_dice(context)))
            else:
                result += [die, *self._explosion_dice(context)]
        return result

    def _explosion_dice(self, context: Context) -> list[int]:
        """Roll and return the extra dice of one explosion, which may itself explode."""
        added: list[int] = []
        faces = self.again
        explodes = True
        while explodes and len(added) < _MAX_EXPLOSIONS:
            face = context.throw(count=1, faces=faces)[0]
            added.append(face - self.again_less)
            explodes = face == faces
        return added


@final
class Times(Node):
    """A formula that is rolled `count` times and added up."""

    def __init__(self, count: Node, each: Node) -> None:
        self.count: Final = count
        self.each: Final = each

    def value(self, context: Context) -> int:
        """Roll the formula `count` times, and return the total."""
        count = _how_many(self.count, context)
        outer_repeats = context.repeats
        total = 0
        context.repeats = outer_repeats * count  # so that the limit on dice covers nested repeats
        for _ in range(count):
            total += self.each.value(context)
        context.repeats = outer_repeats
        return total


@final
class RolledFor(Node):
    """This node sets the purpose of a formula's dice, and whether the target rolls them."""

    def __init__(self, purpose: Purpose, by_target: bool, node: Node) -> None:
        self.purpose = purpose
        self.by_target = by_target
        self.node: Final = node

    def value(self, context: Context) -> int:
        """Return the formula's value, with its dice taken from this purpose's stream."""
        outer_purpose = context.purpose
        outer_roller = context.roller
        context.purpose = self.purpose
        if self.by_target and context.target is not None:
            context.roller = context.target
        result = self.node.value(context)
        context.purpose = outer_purpose
        context.roller = outer_roller
        return result


@final
class Named(Node):
    """A value that a roll has named with `let`."""

    def __init__(self, slot: i64) -> None:
        self.slot: i64 = slot  # its index in `context.values`

    def value(self, context: Context) -> int:
        """Return the value that the roll has stored."""
        return context.values[self.slot]


def _how_many(count: Node, context: Context) -> int:
    """Return how many dice or repeats a formula asks for, and refuse more than the limit."""
    number = count.value(context)
    if number > MAX_DICE:
        raise _too_many(context, number, MAX_DICE)
    if context.repeats > 1 and number * context.repeats > MAX_DICE_REPEATED:
        raise _too_many(context, number * context.repeats, MAX_DICE_REPEATED)
    return max(0, number)


def _too_many(context: Context, dice: int, limit: int) -> FightError:
    """Return the error for a roll of more dice than the limit."""
    cause = f"{context.me.name} would roll {dice:,} dice for {context.purpose.name}"
    return FightError(f"{cause}, which is over the limit of {limit:,}")
