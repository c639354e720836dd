"""In a day of fights, agents keep a share of their slots, uses and pools for the fights to come."""

from __future__ import annotations

from des.engine.plan.rules import Cost
from des.engine.state.combatant import Combatant
from des.engine.state.day import Budget, DayState, Savings
from des.engine.state.fight import Fight


def set_aside(day: DayState, me: Combatant) -> None:
    """Record how much of each of its budgets an entering combatant keeps for later fights."""
    savings = day.savings
    if savings is not None and me.index in savings.gear_budgets:
        for budgets in (savings.gear_budgets[me.index], savings.pool_budgets[me.index]):
            for budget in budgets.values():
                day.reserves[budget] = budget.left(me) * budget.share_saved


def holds_back(fight: Fight, me: Combatant, gear: int, costs: list[Cost]) -> bool:
    """Return whether a combatant is saving this gear, or a pool in these costs, for a later fight.

    `gear` is an index, or -1 for none.
    """
    day = fight.day
    savings = None if day is None else day.savings
    if day is None or savings is None or me.index not in savings.gear_budgets:
        return False
    if _is_saved(fight, day, savings, me, savings.gear_budgets[me.index].get(gear)):
        return True
    for cost in costs:
        if _is_saved(fight, day, savings, me, savings.pool_budgets[me.index].get(cost.pool)):
            return True
    return False


def _is_saved(
    fight: Fight, day: DayState, savings: Savings, me: Combatant, budget: Budget | None
) -> bool:
    """Return whether a combatant should spend no more from a budget now.

    It spends freely if it is badly hurt or the fight is dire, and nothing if the fight is easy.
    Otherwise it spends down to its reserve. A `budget` of None means that there is no limit.
    """
    if budget is None or me.health.hp <= savings.badly_hurt * me.health.max_hp:
        return False
    if day.danger_at != fight.changes:  # the cached danger is out of date
        day.danger_at = fight.changes
        day.danger = _danger(fight, savings, me.side)
    if day.danger >= savings.dire_danger:
        return False
    return day.danger < savings.easy_danger or budget.left(me) <= day.reserves.get(budget, 0.0)


def _danger(fight: Fight, savings: Savings, side: int) -> float:
    """Return a side's danger: the enemy's hit points times damage rate, over the side's own.

    The danger is dire if any of the side is down, or if the side can deal no damage.
    """
    our_hp = their_hp = our_rate = their_rate = 0.0
    for other in fight.combatants:
        if other.side == side and other.is_down() and not other.sheet.is_summoned:
            return savings.dire_danger
        if not other.is_up():
            continue
        rate = savings.threat(fight.plan, other)
        if other.side == side:
            our_hp += max(1, other.health.hp)
            our_rate += 0.0 if other.incapacitated else rate
        else:
            their_hp += max(1, other.health.hp)
            their_rate += rate
    our_strength = our_hp * our_rate
    return their_hp * their_rate / our_strength if our_strength > 0 else savings.dire_danger
