"""In a fight with turns, these say where a combatant can go without giving the enemy an opening."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from des.engine.choice.consider import may_step
from des.engine.plan.dice import RULE
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import Moment
from des.engine.plan.tables import Ability
from des.engine.plan.terrain import FAR, gap, offset, sign
from des.engine.rules import marks, pools
from des.engine.space import routes
from des.engine.space.areas import catches
from des.engine.space.distance import (
    enemies_near,
    gap_between,
    gap_from,
    has_enemy_within,
    has_friend_opposite,
    is_flanked,
    threats_to,
)
from des.engine.state.area import is_within
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.fight import Fight
from des.engine.state.lane import NO_PLACE
from des.engine.utility.decision import DecisionContext
from des.engine.utility.options import Option

_STAND_OFF: Final = 2  # squares beyond an enemy's reach, so that one step does not close the gap


def openings(decision: DecisionContext, target: Combatant, steps: i64) -> int:
    """Return how many enemies, other than `target`, could strike `me` on a straight walk at it."""
    me = decision.me
    count = 0
    for foe in decision.enemies:
        beyond_reach = gap_between(me, foe) - foe.reach()
        if foe is target or beyond_reach >= steps:
            continue
        if beyond_reach <= 0 or _passes_within(me, target, steps, foe, foe.reach()):
            if _could_strike(decision.fight, foe, me, leaves_reach=True):
                count += 1
    return count


def _could_strike(fight: Fight, foe: Combatant, me: Combatant, leaves_reach: bool) -> bool:
    """Return whether a step by `me`, from a square in a foe's reach, would set off its triggers."""
    if not foe.can_act():
        return False
    for trigger in foe.sheet.triggers:
        is_leaving = leaves_reach and trigger.moment is Moment.ENEMY_LEAVES_REACH
        if is_leaving or trigger.moment is Moment.ENEMY_MOVES_IN_REACH:
            context = Context(fight, fight.lane_of(foe), None, me, RULE).as_preview()
            offer = trigger.offer
            if trigger.test is not None and not trigger.test.value(context):
                continue
            if offer is None:
                return True
            is_allowed = offer.allowed is None or offer.allowed.value(context) != 0
            if is_allowed and not pools.short_of(context, offer.costs):
                return True
    return False


def hindrances(decision: DecisionContext, option: Option) -> int:
    """Return how many times a shot or a ray is hindered by enemies whom no step gets clear of.

    With free steps, each enemy who has `me` in reach counts. Otherwise any beside it count as one.
    """
    fight, me = decision.fight, decision.me
    if not me.sheet.free_step_every:
        if not option.ability.missile and not fight.plan.watches_reach:
            return 0
        return int(_foe_beside(fight, me) is not None and foe_to_back_away_from(decision) is None)
    if not routes.is_menaced_at(fight, me, me.place):
        return 0
    if may_step(fight, me, option.order):
        if routes.step_out_of_reach(decision.context, None, reach=0) != NO_PLACE:
            return 0
    return len([foe for foe in threats_to(fight, me) if foe.is_a_threat_to(me)])


def foe_to_back_away_from(decision: DecisionContext) -> Combatant | None:
    """Return the enemy beside `me`, if one step of a move gets clear of all with no opening."""
    fight, me = decision.fight, decision.me
    foe = _foe_beside(fight, me)
    if foe is None or not fight.plan.watches_reach or me.moved_at == fight.now:
        return None
    place = routes.step_away(decision.context, foe)
    if place == NO_PLACE:
        return None
    for enemy in enemies_near(fight, me, fight.plan.longest_reach + 1):
        new_gap = gap_from(fight, me, place, enemy, enemy.place)
        if new_gap <= 1 and enemy.can_act():
            return None
        if gap_between(me, enemy) <= enemy.reach():
            if _could_strike(fight, enemy, me, leaves_reach=new_gap > enemy.reach()):
                return None
    return foe


def _foe_beside(fight: Fight, me: Combatant) -> Combatant | None:
    """Return an enemy who is beside `me` and can act, or None."""
    for enemy in enemies_near(fight, me, reach=1):
        if enemy.can_act():
            return enemy
    return None


def flanking_place(fight: Fight, me: Combatant, target: Combatant, reach: i64) -> int:
    """Return a free place a step away from which `me` would newly flank a target, or NO_PLACE."""
    floor = me.sheet.floor
    if floor.extra or len(enemies_near(fight, target, fight.plan.longest_reach)) < 2:
        return NO_PLACE
    if is_flanked(fight, target, me):
        return NO_PLACE
    width = fight.terrain.width
    for place in floor.exits(me.place):
        if fight.ground.is_free(me, place):
            east = 2 * (place % width - target.x) - target.extra
            south = 2 * (place // width - target.y) - target.extra
            if gap_from(fight, me, place, target, target.place) <= reach:
                if has_friend_opposite(fight, target, me, east, south):
                    return place
    return NO_PLACE


def is_screened(decision: DecisionContext, option: Option, target: Combatant, steps: i64) -> bool:
    """Return whether a walk over open ground to a target would first run into a nearer enemy."""
    me = decision.me
    target_gap = gap_between(me, target)
    for other in decision.enemies:
        if gap_between(me, other) >= target_gap or (
            other.marks and marks.is_out_of_fight(decision.fight, other)
        ):
            continue
        reach = me.reach()
        if decision.fight.plan.watches_reach and gap_between(me, other) > other.reach():
            reach = max(reach, other.reach())
        if _passes_within(me, target, steps, other, reach) and not me.must_spare(other):
            if decision.outcome(option, other).damage_chance > 0:
                return True
    return False


def _passes_within(
    me: Combatant, target: Combatant, steps: i64, other: Combatant, reach: i64
) -> bool:
    """Return whether a walk at a target comes within `reach` of another before its last step."""
    x = me.x
    y = me.y
    for _ in range(min(steps - 1, routes.LOOK_AHEAD)):
        x += sign(offset(x, me.extra, target.x, target.extra))
        y += sign(offset(y, me.extra, target.y, target.extra))
        east = offset(x, me.extra, other.x, other.extra)
        if gap(east, offset(y, me.extra, other.y, other.extra)) <= reach:
            return True
    return False


def gap_to_cover(me: Combatant, ability: Ability, target: Combatant) -> int:
    """Return the gap at which a straight walk at a target first has it in a cone or a line."""
    east = gap(offset(me.x, me.extra, target.x, target.extra), 0)
    south = gap(offset(me.y, me.extra, target.y, target.extra), 0)
    far = max(east, south)
    skew = far - min(east, south)  # diagonal steps keep this, until the walk is in line
    ahead: i64 = min(far, ability.reach)
    while ahead > 1:
        aside = max(0, ahead - skew)
        if is_within(ahead * ahead + aside * aside, ability.area):
            break
        ahead -= 1
    return ability.reach if ahead == far else ahead  # it may be near enough already


def walks_into_reach(decision: DecisionContext, target: Combatant, steps: i64) -> bool:
    """Return whether a straight walk at a target brings `me` into an enemy's reach."""
    me = decision.me
    for foe in decision.enemies:
        if gap_between(me, foe) > foe.reach() and foe.is_a_threat_to(me):
            if _passes_within(me, target, steps + 1, foe, foe.reach()):
                return True
    return False


def room_to_advance(decision: DecisionContext, target: Combatant) -> int:
    """Return the steps that keep `me` short of every enemy who is free to turn on it.

    One who is shooting, or is in a melee already, is worth standing next to but not walking past.
    So is any other, if a friend is fighting the target.
    """
    fight, me = decision.fight, decision.me
    room = FAR
    joins_melee = has_enemy_within(fight, target, target.reach())
    for enemy in decision.enemies:
        if enemy.is_a_threat_to(me):
            is_busy = joins_melee or enemy.held.item.missile
            is_busy = is_busy or has_enemy_within(fight, enemy, enemy.reach())
            to_reach = gap_between(me, enemy) - max(1, enemy.reach())
            room = min(room, to_reach if is_busy else to_reach - _STAND_OFF)
    return room


def crosses_hazard(fight: Fight, me: Combatant, target: Combatant, steps: i64) -> bool:
    """Return whether a straight walk at a target enters a harmful zone that would affect `me`."""
    for zone in fight.zones:
        ability = zone.source.ability
        if ability is None or not ability.harmful or zone.follows != NOBODY:
            continue
        if len(zone.on_entering.effects) <= 1 and not zone.mark.triggers:
            continue  # it only gives its mark, as rough ground does
        affects_me = zone.affects.holds(fight.combatants[zone.source.actor].side, me.side)
        if not affects_me or catches(fight, zone.area, me):
            continue
        x = me.x
        y = me.y
        for _ in range(min(steps, routes.LOOK_AHEAD)):
            x += sign(offset(x, me.extra, target.x, target.extra))
            y += sign(offset(y, me.extra, target.y, target.extra))
            if zone.area.overlaps(fight.terrain, x, y, me.extra):
                return True
    return False
