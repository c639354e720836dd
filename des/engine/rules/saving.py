"""In a day of fights, agents keep a share of their slots, uses and pools for the fights to come."""

from __future__ import annotations

from des.engine.plan.rules import Cost
from des.engine.state.combatant import Combatant
from des.engine.state.day import Budget, DayState, Savings
from des.engine.state.fight import Fight


def set_aside(day: DayState, me: Combatant) -> None:
    """Work out how much of what a combatant enters with is for the later fights."""
    savings = day.savings
    if savings is not None and me.index in savings.of_gear:
        for budgets in (savings.of_gear[me.index], savings.of_pools[me.index]):
            for budget in budgets.values():
                day.kept[budget] = budget.left(me) * budget.saved


def holds_back(fight: Fight, me: Combatant, gear: int, costs: list[Cost]) -> bool:
    """Return whether a combatant would rather not use this gear and pay these costs now.

    `gear` is an index, or -1 for none.
    """
    day = fight.day
    savings = None if day is None else day.savings
    if day is None or savings is None or me.index not in savings.of_gear:
        return False
    if _is_saved(fight, day, savings, me, savings.of_gear[me.index].get(gear)):
        return True
    for cost in costs:
        if _is_saved(fight, day, savings, me, savings.of_pools[me.index].get(cost.pool)):
            return True
    return False


def _is_saved(
    fight: Fight, day: DayState, savings: Savings, me: Combatant, budget: Budget | None
) -> bool:
    """Return whether a budget is closed: its share is spent or not needed, and all is well."""
    if budget is None or me.health.hp <= savings.badly_hurt * me.health.max_hp:
        return False
    if day.danger_at != fight.changes:
        day.danger_at = fight.changes
        day.danger = _danger(fight, savings, me.side)
    if day.danger >= savings.dire:
        return False
    return day.danger < savings.easy or budget.left(me) <= day.kept.get(budget, 0.0)


def _danger(fight: Fight, savings: Savings, side: int) -> float:
    """Return the danger that a side is in. It is dire while any of the party is down."""
    our_hp = their_hp = our_rate = their_rate = 0.0
    for other in fight.combatants:
        if other.side == side and other.is_down() and not other.sheet.is_summoned:
            return savings.dire
        if not other.is_up():
            continue
        rate = savings.threat(fight.plan, other)
        if other.side == side:
            our_hp += max(1, other.health.hp)
            our_rate += 0.0 if other.incapacitated else rate
        else:
            their_hp += max(1, other.health.hp)
            their_rate += rate
    ours = our_hp * our_rate
    return their_hp * their_rate / ours if ours > 0 else savings.dire
