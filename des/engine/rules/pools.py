"""Numbers that are spent and gained: mana, stamina, charges and cooldowns."""

from __future__ import annotations

from typing import final

from des.engine.plan.dice import RULE
from des.engine.plan.formulas import Node
from des.engine.plan.rules import Cost
from des.engine.state import events
from des.engine.state.combatant import Combatant, Gear
from des.engine.state.context import Context
from des.engine.state.fight import Fight
from des.engine.state.pending import Alarm, Timer


def fill(fight: Fight, me: Combatant) -> None:
    """Give each of a combatant's pools its starting level, as it enters the fight."""
    context = _context(fight, me)
    me.pools = [0] * len(me.sheet.pools)
    for at, pool in enumerate(me.sheet.pools):
        me.set_pool_level(at, max(0, min(pool.start.value(context), pool.most.value(context))))
        _time_refill(context, at)


def change(fight: Fight, me: Combatant, at: int, amount: int) -> None:
    """Add to a pool or take from it, keeping it between 0 and its maximum."""
    context, pool, before = _context(fight, me), me.sheet.pools[at], me.pool_level(at)
    left = max(0, min(before + amount, pool.most.value(context)))
    if left != before:
        me.set_pool_level(at, left)
        fight.changed()
        events.pool(fight, me, pool, left - before, left)
    _time_refill(context, at)


def spend_use(fight: Fight, me: Combatant, gear: Gear) -> None:
    """Spend one use of some gear, and tell of it if a pool stands for those uses."""
    me.spend(gear)
    if me.pools and gear.item.shares_uses:
        for at, pool in enumerate(me.sheet.pools):
            if pool.kept_in in gear.item.shares_uses:
                events.pool(fight, me, pool, -1, gear.left)
                _time_refill(_context(fight, me), at)


def absorb(fight: Fight, me: Combatant, damage: int) -> int:
    """Take damage from the pools that absorb it, in their order. Return how much they took."""
    left = damage
    for at, pool in enumerate(me.sheet.pools):
        if pool.absorbs:
            taken = min(left, me.pool_level(at))
            change(fight, me, at, -taken)
            left -= taken
    return damage - left


def fit(fight: Fight, me: Combatant) -> None:
    """Bring each pool within its maximum, which a mark that came or went may have changed."""
    for at in range(len(me.pools)):
        change(fight, me, at, 0)


def refill(fight: Fight, me: Combatant, at: int) -> None:
    """Add a pool's refill to it, now that its timer has gone off."""
    pool = me.sheet.pools[at]
    me.refilling &= ~(1 << at)
    if pool.refill is not None and (me.is_up() or me.is_down()):
        change(fight, me, at, pool.refill.value(_context(fight, me)))


def short_of(context: Context, costs: list[Cost]) -> str:
    """Return the name of a pool that holds too little, or an empty string."""
    me = context.me
    for cost in costs:
        if me.pool_level(cost.pool) < cost.amount.value(context):
            return me.sheet.pools[cost.pool].name
    return ""


def pay(context: Context, costs: list[Cost]) -> None:
    """Take each cost from its pool."""
    for cost in costs:
        change(context.fight, context.me, cost.pool, -cost.amount.value(context))


@final
class Level(Node):
    """What is in one of the combatant's pools, as a part of a formula."""

    def __init__(self, at: int) -> None:
        self.at = at

    def value(self, context: Context) -> int:
        """Return what is in the pool of `me`."""
        return context.me.pool_level(self.at)


def _time_refill(context: Context, at: int) -> None:
    """Start a pool's refill timer, if it refills, is below its maximum and has no timer running."""
    me, fight = context.me, context.fight
    pool = me.sheet.pools[at]
    if (
        pool.refill is None
        or me.refilling >> at & 1
        or me.pool_level(at) >= pool.most.value(context)
    ):
        return
    me.refilling |= 1 << at
    fight.set_timer(
        fight.after(max(1, pool.every.value(context))), Timer(Alarm.REFILL, me.index, at)
    )


def _context(fight: Fight, me: Combatant) -> Context:
    """Return a context in which to evaluate a pool's formulas for its owner."""
    return Context(fight, fight.lane_of(me), None, None, RULE)
