"""A blow or a shot."""

from __future__ import annotations

from des.engine import conditions
from des.engine.clock import NEVER
from des.engine.fighter import Fighter
from des.engine.lane import Lane
from des.engine.tables import Ability, Strike
from des.engine.terrain import FEET
from des.engine.wounds import wound


def attack(lane: Lane, ability: Ability, strike: Strike, target: Fighter) -> None:
    me, fight = lane.fighter, lane.fight
    gear = me.gear[ability.gear]
    gear.attacks += 1
    to_hit, extra = strike.to_hit, 0
    if strike.missile:
        gear.spend()
        gear.before_contact += 1 if me.contact_at == NEVER else 0
        increments = max(0, me.gap_to(target) * FEET - 1) // strike.increment
        to_hit -= increments * fight.rules.range_penalty
    if me.conditions:
        bonus, extra = conditions.attack_bonuses(me, target, strike.missile)
        to_hit += bonus

    touch = target.kit.armor <= strike.pierces
    ac = _armor_class(me, target, strike.missile, touch)
    roll = fight.dice.roll(20)
    hit = _hits(roll, to_hit, ac)
    critical = hit and roll >= strike.threat and _hits(fight.dice.roll(20), to_hit, ac)
    if fight.journal is not None:
        fight.journal.attack(lane, target, strike.missile, roll, to_hit, ac, hit, touch, critical)
    if not hit:
        return

    gear.hits += 1
    damage = 0
    for _ in range(strike.multiplier if critical else 1):
        damage += strike.damage.roll(fight.dice) + extra
    reduction = target.kit.touch_dr if touch else target.kit.dr
    wound(lane, gear, target, max(0, max(1, damage) - reduction))


def _hits(roll: int, to_hit: int, ac: int) -> bool:
    return roll == 20 or (roll != 1 and roll + to_hit >= ac)


def _armor_class(me: Fighter, target: Fighter, missile: bool, touch: bool) -> int:
    fight = me.lane.fight
    ac = target.kit.touch_ac if touch else target.kit.ac
    covered = fight.terrain.has_cover and fight.terrain.covers(me.square, target.square)
    if target.conditions:
        bonus, took_cover = conditions.defence(target, missile)
        ac += bonus
        covered = covered or took_cover
    return ac + fight.rules.cover if covered else ac
