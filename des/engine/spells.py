"""A spell or an item taking effect."""

from __future__ import annotations

from des.engine.bursts import aim_burst, caught_in
from des.engine.fight import Boon
from des.engine.fighter import UP, Fighter
from des.engine.lane import Lane
from des.engine.orders import Order
from des.engine.tables import Spell
from des.engine.wounds import wound


def cast(lane: Lane, order: Order, spell: Spell, target: Fighter | None) -> None:
    me, fight, ability = lane.fighter, lane.fight, order.ability
    gear = me.gear[ability.gear]
    gear.spend()
    if _backfires(lane, order):
        if not ability.harmful:
            return
        target, centre = me, me.square
    else:
        centre = _centre(lane, order, target)
        gear.finished += 1
        if fight.journal is not None:
            fight.journal.cast(lane, target, centre, spell.area)

    if spell.area >= 0:
        caught = caught_in(me, centre, spell.area)
        if not ability.harmful:
            caught = [other for other in caught if other.side == me.side]
    else:
        caught = [] if target is None else [target]
    damage = 0 if spell.damage is None else max(1, spell.damage.roll(fight.dice))
    healing = 0 if spell.healing is None else max(0, spell.healing.roll(fight.dice))
    for other in caught:
        saved = spell.dc > 0 and other.state == UP and _saves(lane, other, spell.dc)
        if damage and (spell.halves or not saved):
            wound(lane, gear, other, damage // 2 if saved else damage)
        grant = None if saved else spell.grant
        if healing or grant is not None:
            fight.boons.append(Boon(lane, gear, other, healing, grant))


def _centre(lane: Lane, order: Order, target: Fighter | None) -> int:
    if target is None:
        return order.spot
    if not order.spares_friends:
        return target.square
    centres = aim_burst(lane.fighter, order.ability, target)[1]
    return centres[0] if len(centres) == 1 else centres[lane.fight.lots.roll(len(centres)) - 1]


def _backfires(lane: Lane, order: Order) -> bool:
    fight, chance = lane.fight, order.ability.backfire
    percent = 0 if chance is None else chance.value(lane)
    if percent <= 0 or fight.dice.roll(100) > percent:
        return False
    if fight.journal is not None:
        fight.journal.backfire(lane, min(100, percent), order.ability.harmful)
    return True


def _saves(lane: Lane, victim: Fighter, dc: int) -> bool:
    fight = lane.fight
    total = fight.dice.roll(20) + victim.kit.save
    if fight.journal is not None:
        fight.journal.save(lane, victim, total, dc)
    return total >= dc
