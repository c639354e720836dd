"""These nodes of a formula read a fact or a stat of some combatant."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import Final, final

from des.engine.choice.targets import nearest_enemy
from des.engine.plan.formulas import Node
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context

Reader = Callable[[Combatant, Context], int]


class Who(Enum):
    """Whom a formula speaks of, as in `target.hp`."""

    ME = "me"
    TARGET = "target"
    CURRENT = "current"
    NEAREST = "nearest"
    ATTACKER = "attacker"
    WARD = "ward"


def find(who: Who, context: Context) -> Combatant | None:
    """Return the combatant that a word such as `target` stands for here, or None."""
    if who is Who.ME:
        return context.me
    if who is Who.TARGET:
        return context.target
    if who is Who.CURRENT:
        return context.lane.action.target
    if who is Who.NEAREST:
        return nearest_enemy(context)
    if who is Who.ATTACKER:
        return context.fight.combatant(context.me.health.attacker)
    return ward_of(context)


def ward_of(context: Context) -> Combatant | None:
    """Return the first of those whom `me` guards that is still up, or None."""
    for index in context.me.sheet.wards:
        if context.fight.combatants[index].is_up():
            return context.fight.combatants[index]
    return None


@final
class FactOf(Node):
    """A fact about one combatant, or `absent` if there is no such combatant."""

    def __init__(self, who: Who, read: Reader, absent: int) -> None:
        self.who: Final = who
        self.read = read
        self.absent = absent

    def value(self, context: Context) -> int:
        """Return the fact about whoever `who` is in this context."""
        combatant = find(self.who, context)
        return self.absent if combatant is None else int(self.read(combatant, context))


@final
class StatOf(Node):
    """A stat of one combatant, or 0 if there is no such combatant."""

    def __init__(self, who: Who, formulas: list[Node], unmarked: list[int | None]) -> None:
        self.who: Final = who
        self.formulas: Final = formulas  # the stat's formula, by stat block
        self.unmarked: Final = unmarked  # its value with no marks, by stat block; None if it varies

    def value(self, context: Context) -> int:
        """Return the stat of whoever `who` is in this context, with what its marks add."""
        combatant = find(self.who, context)
        if combatant is None:
            return 0
        known = self.unmarked[combatant.sheet.index]
        if known is not None and not combatant.marks:
            return known
        return self.formulas[combatant.sheet.index].value(context.seen_by(combatant))


@final
class Total(Node):
    """A fact about several combatants: its sum or, given a `ceiling`, its minimum."""

    def __init__(self, members: list[int], read: Reader, ceiling: int) -> None:
        self.members: Final = members  # indexes of combatants
        self.read = read
        self.ceiling = ceiling  # 0 for a sum; otherwise the minimum's value if nobody is up

    def value(self, context: Context) -> int:
        """Return the sum over the members not in reserve, or the minimum over those who are up."""
        is_sum = self.ceiling == 0
        total = self.ceiling
        for index in self.members:
            combatant = context.fight.combatants[index]
            if combatant.is_in_reserve():
                continue
            if is_sum:
                total += self.read(combatant, context)
            elif combatant.is_up():
                total = min(total, self.read(combatant, context))
        return total
