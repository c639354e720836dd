"""A pool is a number that is spent and gained, such as mana, stamina, charges or a cooldown."""

from __future__ import annotations

from typing import final

from des.engine.plan.dice import RULE
from des.engine.plan.formulas import Node, Number
from des.engine.plan.rules import Cost
from des.engine.state import events
from des.engine.state.combatant import Combatant, Gear
from des.engine.state.context import Context, value_for
from des.engine.state.fight import Fight
from des.engine.state.pending import Alarm, Timer


def fill(fight: Fight, me: Combatant) -> None:
    """Give each of a combatant's pools its starting level, as it enters the fight."""
    context = _context(fight, me)
    me.pools = [0] * len(me.sheet.pools)
    for index, pool in enumerate(me.sheet.pools):
        start = pool.start.value(context)
        maximum = pool.most.value(context)
        me.set_pool_level(index, max(0, min(start, maximum)))
        _schedule_refill(context, index)


def change(fight: Fight, me: Combatant, at: int, amount: int) -> None:
    """Add `amount` to the pool at index `at`, keeping it between 0 and its maximum."""
    context = _context(fight, me)
    pool = me.sheet.pools[at]
    old_level = me.pool_level(at)
    maximum = pool.most.value(context)
    new_level = max(0, min(old_level + amount, maximum))
    if new_level != old_level:
        me.set_pool_level(at, new_level)
        fight.changed()
        if not pool.per_turn:  # the log leaves out the actions and movement of a turn
            events.pool(fight, me, pool, new_level - old_level, new_level)
    _schedule_refill(context, at)


def spend_use(fight: Fight, me: Combatant, gear: Gear) -> None:
    """Spend one use of some gear. If a pool stands for those uses, log it and time its refill."""
    me.spend(gear)
    if me.pools and gear.item.shares_uses:
        for index, pool in enumerate(me.sheet.pools):
            if pool.kept_in in gear.item.shares_uses:
                events.pool(fight, me, pool, change=-1, left=gear.left)
                _schedule_refill(_context(fight, me), index)


def absorb(fight: Fight, me: Combatant, damage: int) -> int:
    """Take damage from the pools that absorb it, in their order. Return how much they took."""
    left = damage
    for index, pool in enumerate(me.sheet.pools):
        if pool.absorbs:
            taken = min(left, me.pool_level(index))
            change(fight, me, index, -taken)
            left -= taken
    return damage - left


def turn_in_progress(fight: Fight, me: Combatant) -> list[int] | None:
    """Return what a combatant's pools hold for a whole turn, or None if it is not its turn.

    Call this before a mark comes or goes, and pass the result to `fit` afterwards.
    """
    return full_for_turn(fight, me) if fight.tick.turn_of == me.index else None


def fit(fight: Fight, me: Combatant, turn_before: list[int] | None) -> None:
    """Bring each pool within its maximum, which a mark that came or went may have changed.

    `turn_before` is what `turn_in_progress` gave before that change. What is left of the turn grows
    or shrinks in proportion, so a new speed counts at once.
    """
    if turn_before is not None:
        turn_after = full_for_turn(fight, me)
        levels: list[int] = []
        for level, full_before, full_after in zip(me.pools, turn_before, turn_after, strict=True):
            # With 15 of 30 ft left, a doubled speed leaves 30 of 60. An empty maximum has no ratio.
            levels.append(level * full_after // full_before if full_before else full_after)
        me.pools = levels
    for index in range(len(me.pools)):
        if not isinstance(me.sheet.pools[index].most, Number):  # no mark changes a fixed maximum
            change(fight, me, index, amount=0)  # adding nothing still cuts it down to its maximum


def refill(fight: Fight, me: Combatant, at: int) -> None:
    """Refill the pool at index `at`, now that its timer has gone off."""
    pool = me.sheet.pools[at]
    me.refilling &= ~(1 << at)  # its timer is no longer running
    if pool.refill is not None and (me.is_up() or me.is_down()):
        change(fight, me, at, pool.refill.value(_context(fight, me)))


def full_for_turn(fight: Fight, me: Combatant) -> list[int]:
    """Return the levels that a combatant's pools have as its turn begins."""
    levels = me.pools.copy()
    for index, pool in enumerate(me.sheet.pools):
        if pool.per_turn:
            levels[index] = max(0, value_for(fight, me, pool.most, RULE))
    return levels


def begin_turn(fight: Fight, me: Combatant) -> None:
    """Fill the pools that a combatant has for each turn, such as its actions and its movement."""
    me.pools = full_for_turn(fight, me)


def short_of(context: Context, costs: list[Cost]) -> str:
    """Return the name of the first pool that cannot pay its cost, or an empty string."""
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
        self.at = at  # the pool's index

    def value(self, context: Context) -> int:
        """Return what is in the pool of `me`."""
        return context.me.pool_level(self.at)


def _schedule_refill(context: Context, index: int) -> None:
    """Start a pool's refill timer, if it refills, is below its maximum and has no timer running."""
    me = context.me
    fight = context.fight
    pool = me.sheet.pools[index]
    if pool.refill is None:
        return
    has_timer = (me.refilling >> index) & 1  # `refilling` has a bit for each pool
    if has_timer or me.pool_level(index) >= pool.most.value(context):
        return
    me.refilling |= 1 << index
    interval = max(1, pool.every.value(context))
    fight.set_timer(fight.after(interval), Timer(Alarm.REFILL, me.index, index))


def _context(fight: Fight, me: Combatant) -> Context:
    """Return a context in which to evaluate a pool's formulas for its owner."""
    return Context(fight, fight.lane_of(me), order=None, target=None, why=RULE)
