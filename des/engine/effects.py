"""An action landing: first worked out from the state that all share, then applied."""

from __future__ import annotations

from des.engine import conditions
from des.engine.attacks import attack
from des.engine.bursts import aim_burst
from des.engine.clock import NEVER
from des.engine.fighter import UP, Fighter
from des.engine.lane import Lane
from des.engine.movement import meet
from des.engine.orders import Order
from des.engine.spells import cast
from des.engine.tables import ATTACK, DRAW, ON_ATTACK, STABILIZE, STAND
from des.engine.targets import in_range, is_target, pick
from des.engine.terrain import gap


def work_out(lane: Lane, order: Order) -> None:
    """Roll the attack or the spell. Nothing that another effect could see changes yet."""
    ability, me = order.ability, lane.fighter
    first = not lane.landed
    lane.landed = True
    me.beat ^= 1 if first and ability.effect == ATTACK else 0
    strike, spell = ability.strike, ability.spell
    if strike is None and spell is None:
        return
    gear = me.gear[ability.gear]
    trouble = "none left" if gear.left == 0 else _find_target(lane, order)
    if trouble:
        if first and lane.fight.journal is not None:
            lane.fight.journal.wasted(lane, order, lane.target, trouble)
        return
    gear.stage = 0
    if strike is not None and lane.target is not None:
        gear.finished += 1 if first else 0
        attack(lane, ability, strike, lane.target)
    elif spell is not None:
        cast(lane, order, spell, lane.target)


def apply(lane: Lane, order: Order) -> None:
    """Make the changes that do not go through hit points."""
    ability, me, fight, target = order.ability, lane.fighter, lane.fight, lane.target
    if ability.effect == ATTACK:
        conditions.end_on(me, ON_ATTACK)
    elif ability.effect == DRAW:
        me.gear[me.in_hand].put_away()
        me.in_hand = ability.gear
        if fight.journal is not None:
            fight.journal.draw(lane)
        meet(me, me.square)
    elif ability.effect == STAND:
        me.must_stand = False
        conditions.remove(me, fight.rules.prone)
    elif ability.effect == STABILIZE and target is not None and is_target(ability, target):
        target.bleeds_at = NEVER
        if fight.journal is not None:
            fight.journal.stable(lane, target)
    grant = ability.grant
    if grant is not None:
        lane.trial, lane.subject = order, target
        conditions.give(me, grant.mark, grant.value.value(lane), grant.lasts, lane)


def target_trouble(lane: Lane, order: Order, target: Fighter) -> str:
    """Why the action cannot land on this target now; empty if it can."""
    ability, me = order.ability, lane.fighter
    if not is_target(ability, target):
        return "target down" if target.state != UP else "no target"
    strike = ability.strike
    # A blow begun in reach still lands, or nobody who walks could ever be hit.
    if strike is not None and not strike.missile and lane.steps_taken == 0:
        return ""
    if me.gap_to(target) > ability.reach:
        return "out of range"
    if not in_range(me, target, ability.reach):
        return "out of sight"
    if order.spares_friends and not aim_burst(me, ability, target)[1]:
        return "friends in the way"
    return ""


def switch_target(lane: Lane, target: Fighter) -> None:
    old = lane.target
    lane.aim_at(target)
    if target is not old and lane.fight.journal is not None:
        lane.fight.journal.switch(lane, old)


def _find_target(lane: Lane, order: Order) -> str:
    """Keep the target, or switch to another if it is lost. Gives the trouble if neither works."""
    me, target, terrain = lane.fighter, lane.target, lane.fight.terrain
    if target is None:
        x, y = order.spot % terrain.width, order.spot // terrain.width
        if gap(x - me.x, y - me.y) > order.ability.reach:
            return "out of range"
        return "" if terrain.sees(me.square, order.spot) else "out of sight"
    trouble = target_trouble(lane, order, target)
    if trouble:
        other = pick(lane, order.instead or order, order.ability.reach)
        if other is None:
            return trouble
        switch_target(lane, other)
    return ""
