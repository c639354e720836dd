"""This module handles damage, healing, falling, dying, getting up and leaving the field.

It is the one module that changes a combatant's `health`.
"""

from __future__ import annotations

from des.engine.plan.dice import HIT_POINTS, RULE
from des.engine.plan.lists import drop, is_among
from des.engine.plan.orders import NOBODY, Wake
from des.engine.plan.rules import Mark, Moment
from des.engine.plan.tables import UNLIMITED, Ends
from des.engine.rules import marks, pools, triggers
from des.engine.space.distance import nearest_free
from des.engine.state import events
from des.engine.state.combatant import Combatant, Gear, Status
from des.engine.state.context import value_for
from des.engine.state.fight import Fight
from des.engine.state.lane import NO_PLACE, Lane, State
from des.engine.state.pending import Source
from des.engine.time import phases, questions, waiting
from des.engine.time.breaks import Cause, check_damage, interrupt
from des.engine.time.movement import make_room, meet


def enter(fight: Fight, me: Combatant) -> None:
    """Roll a combatant's hit points as it enters the fight."""
    me.health.status = Status.UP
    hp = value_for(fight, me, me.sheet.hp, HIT_POINTS)
    me.health.hp = me.health.max_hp = me.health.rolled = max(1, hp)


def resume(me: Combatant, hp: int, max_hp: int) -> None:
    """Give a combatant who has just entered the hit points that an earlier fight left it."""
    me.health.hp = hp
    me.health.max_hp = max_hp


def stay_dead(me: Combatant) -> None:
    """Have one who died in an earlier fight count as dead in this one, which it never joins."""
    me.health.status = Status.DEAD


def lay_down(fight: Fight, me: Combatant) -> None:
    """Have one who is still down from an earlier fight lie on this field, and set nothing off."""
    me.health.status = Status.DOWN
    fight.ground.fallen.append(me)
    fight.ground.lift(me)
    fight.score.remove(me.side, is_first=False, fled=False)


def come_back(fight: Fight, me: Combatant) -> None:
    """Bring one who fled back to the field, once the fight is over."""
    me.health.status = Status.UP
    fight.score.add(me.side)
    fight.ground.place(me, nearest_free(fight, me, me.place))


def wound(fight: Fight, source: Source, victim: Combatant, amount: int, types: int) -> None:
    """Add damage to a victim's total for this wave, which `take_damage` later subtracts.

    `types` has a bit for each type of the damage.
    """
    health = victim.health
    gear = _gear_of(fight, source)
    fight.combatants[source.actor].tally.damage += amount
    if gear is not None:
        gear.damage += amount
    health.harm += amount
    if amount:
        health.harm_types |= types
    if amount > health.worst_blow:  # whoever deals the most in a wave counts as the attacker
        health.worst_blow = amount
        health.worst_by = source.actor
    mark_dirty(fight, victim)


def bleed(fight: Fight, victim: Combatant, amount: int) -> None:
    """Take away hit points without damage: it interrupts nothing, and counts for nobody."""
    victim.health.bled += amount
    mark_dirty(fight, victim)


def heal(fight: Fight, source: Source, target: Combatant, amount: int) -> None:
    """Restore hit points, up to the maximum, and set off whatever waits for healing."""
    health = target.health
    gear = _gear_of(fight, source)
    gained = min(amount, health.max_hp - health.hp)
    health.hp += gained
    fight.combatants[source.actor].tally.healing += gained
    if gear is not None:
        gear.healing += gained
        if gained and gear.left != UNLIMITED:  # only limited healing puts off a stalemate
            health.lowest = health.hp
            fight.score.progress(fight.now)
    mark_dirty(fight, target)
    is_from_trigger = bool(source.cause)
    if gained or not is_from_trigger:  # a trigger that heals nothing is not worth logging
        events.heal(fight, source, target, gained)
    marks.happen(fight, target, Moment.HEALED, fight.combatants[source.actor], gained)


def kill(fight: Fight, source: Source, victim: Combatant) -> None:
    """Mark a combatant as slain, so that it dies at the end of this wave."""
    health = victim.health
    health.slain = True
    health.hp = min(health.hp, 0)
    if source.actor != victim.index:
        health.attacker = source.actor
    mark_dirty(fight, victim)


def lower_max_hp(fight: Fight, victim: Combatant, amount: int) -> None:
    """Lower a combatant's maximum hit points, to no less than 1, and its hit points with them.

    An amount below 0 raises the maximum alone.
    """
    health = victim.health
    amount = min(amount, health.max_hp - 1)
    if amount:
        health.max_hp -= amount
        events.wither(fight, victim, amount)
    if health.hp > health.max_hp:
        lost = health.hp - health.max_hp
        health.hp = health.max_hp
        events.shrink(fight, victim, lost)


def allow_healing_to(fight: Fight, me: Combatant, hp: int) -> None:
    """Make it possible to heal a combatant to `hp`: raise its maximum, and undo its death."""
    me.health.max_hp = max(me.health.max_hp, hp)
    if me.health.status is Status.DEAD:
        me.health.status = Status.DOWN
        fight.ground.fallen.append(me)


def mark_dirty(fight: Fight, me: Combatant) -> None:
    """List a combatant among those whose health is settled at the end of this wave."""
    if not me.health.touched:
        me.health.touched = True
        fight.tick.hurt.append(me)


def take_damage(fight: Fight) -> None:
    """Subtract this wave's damage from everyone who was hurt, and set off what waits for damage."""
    for victim in fight.tick.hurt:
        health = victim.health
        health.hp -= health.harm + health.bled
        if victim.pools and health.harm:
            health.hp += pools.absorb(fight, victim, health.harm)  # temporary hit points
        if health.bled and victim.is_up():
            _note_new_low(fight, victim)
        if health.harm:
            victim.tally.damage_taken += health.harm
            health.hurt_at = fight.now
            health.attacker = health.worst_by
            _note_new_low(fight, victim)
            moment = Moment.DAMAGED if victim.is_up() else Moment.DAMAGED_WHILE_DOWN
            # DAMAGED is frequent, so it is skipped where no trigger waits for any such moment.
            if fight.plan.has_busy_triggers or not victim.is_up():
                triggers.fire(fight, victim, moment, fight.combatant(health.attacker), health.harm)
            marks.end_on(fight, victim, Moment.DAMAGED)


def apply_falls(fight: Fight) -> None:
    """Settle who falls, gets up or is interrupted, once this wave's damage and healing are in.

    Each pass covers every victim before the next begins, so their order in the list decides
    nothing.
    """
    for victim in fight.tick.hurt:
        if victim.health.slain:
            victim.health.hp = min(victim.health.hp, 0)  # whatever healed it in this wave
        if victim.health.hp <= 0 and (victim.is_down() or _is_felled(fight, victim)):
            _fall(fight, victim)
    for victim in fight.tick.hurt:
        if victim.incapacitated:
            _end_marks_from(fight, victim, Moment.GIVER_CANNOT_ACT)
    for victim in fight.tick.hurt:
        health = victim.health
        if victim.is_down() and health.hp > 0:
            _get_up(fight, victim)
        elif victim.is_up():
            _react_to_damage(fight, victim)
    forget_wave(fight)


def forget_wave(fight: Fight) -> None:
    """Clear the record of what this wave has done to each combatant."""
    for victim in fight.tick.hurt:
        health = victim.health
        health.harm = health.harm_types = health.bled = health.worst_blow = 0
        health.touched = False
        health.slain = False
        health.worst_by = NOBODY
    fight.tick.hurt.clear()


def leave(fight: Fight, me: Combatant, cause: str | None = None) -> None:
    """Take a combatant who is up off the field for good. `cause` is for the log."""
    me.health.status = Status.FLED
    events.fled(fight, me, cause)
    _take_off_field(fight, me, Cause.FLED, by=None)


def dismiss(fight: Fight, me: Combatant) -> None:
    """Take a summoned creature off the field, unless it is dead or gone already."""
    if me.is_up():
        leave(fight, me, events.DISMISSED)
    elif me.is_down():
        me.health.status = Status.FLED
        drop(fight.ground.fallen, me)
        events.fled(fight, me, events.DISMISSED)


def end_marks_of_origin(fight: Fight, me: Combatant, source: Source, mark: Mark | None) -> None:
    """End the marks that one action gave a combatant, or only `mark` if that is given.

    A combatant who was helpless gets the chance to act again.
    """
    was_helpless = me.helpless
    if marks.end_those_of_origin(fight, me, source, mark) and was_helpless:
        waiting.wake_if_able(fight, me)


def kill_those_left_behind(fight: Fight) -> None:
    """Kill whoever is down as the fight ends, if nobody on its side is left standing."""
    for victim in fight.ground.fallen.copy():
        if not fight.score.standing[victim.side]:
            victim.health.status = Status.DEAD
            drop(fight.ground.fallen, victim)
            events.dead(fight, victim, events.LEFT_BEHIND)


def stop_everything(fight: Fight, me: Combatant, cause: Cause, by: Combatant | None) -> None:
    """Interrupt both of a combatant's lanes, as when it falls or is put to sleep."""
    lane = fight.lane_of(me)
    me.held.put_away()
    _stop_lane(fight, lane, cause, by)
    if lane.side is not None:
        _stop_lane(fight, lane.side, cause, by)


def _gear_of(fight: Fight, source: Source) -> Gear | None:
    """Return the weapon, spell or item behind an effect, or None if there is none."""
    ability = source.ability
    if ability is None or ability.gear < 0:  # an index of -1 means that it uses no gear
        return None
    return fight.combatants[source.actor].gear_at(ability.gear)


def _note_new_low(fight: Fight, victim: Combatant) -> None:
    """Put off a stalemate if the victim's hit points are at their lowest since anyone last fell.

    Damage that only undoes healing does not count, or such a fight might never end.
    """
    health = victim.health
    losses = fight.score.losses
    if health.hp < health.lowest or health.lowest_since != losses:
        health.lowest = health.hp
        health.lowest_since = losses
        fight.score.progress(fight.now)


def _react_to_damage(fight: Fight, victim: Combatant) -> None:
    """Check whether this wave's damage interrupts a combatant; if not, let its agent react."""
    lane = fight.lane_of(victim)
    damage = victim.health.harm
    if not lane.is_busy():
        waiting.wake_if_able(fight, victim)  # the wave may have ended a sleep or the like
    elif damage:
        phases.note_damage(lane, damage)
        is_interrupted = check_damage(fight, lane, damage)
        if is_interrupted and not lane.is_busy():  # it has no penalty or restart to play
            waiting.set_free(fight, lane)
        else:
            waiting.tell(fight, lane, Wake.HIT)
    side = lane.side
    if damage and side is not None:  # the side lane's action may break too, but it never reacts
        is_interrupted = check_damage(fight, side, damage)
        if is_interrupted and not side.is_busy():
            waiting.set_free(fight, side)


def _is_felled(fight: Fight, me: Combatant) -> bool:
    """Return whether a combatant with no hit points left falls.

    Some traits let it fight on below 0.
    """
    if not me.is_up():
        return False
    return me.health.slain or me.health.hp <= value_for(fight, me, me.sheet.falls_at, RULE)


def _fall(fight: Fight, victim: Combatant) -> None:
    """Have a combatant fall if it is up, and die if it is slain or has lost enough."""
    health = victim.health
    attacker = fight.combatant(victim.health.attacker)
    dies = health.slain or health.hp <= value_for(fight, victim, victim.sheet.dead_at, RULE)
    health.hp = max(health.hp, victim.sheet.lowest_hp)
    if victim.is_up():
        health.status = Status.DOWN
        fight.ground.fallen.append(victim)
        events.down(fight, victim)
        _take_off_field(fight, victim, Cause.DOWN, attacker)
        victim.tally.falls += 1
        triggers.fire(fight, victim, Moment.FALLS, attacker)
        if attacker is not None and health.harm:  # only damage counts as felling someone
            triggers.fire(fight, attacker, Moment.FELLS, victim)
    if dies:
        health.status = Status.DEAD
        drop(fight.ground.fallen, victim)
        events.dead(fight, victim, cause=None)
        triggers.fire(fight, victim, Moment.DIES, attacker)


def _take_off_field(fight: Fight, me: Combatant, cause: Cause, by: Combatant | None) -> None:
    """Take a combatant off the map and the score, end its actions and holds, and tell others."""
    fight.ground.lift(me)
    fight.score.remove(me.side, is_first=not me.tally.falls, fled=cause is Cause.FLED)
    stop_everything(fight, me, cause, by)
    make_room(fight, me, me.place)
    for lane in fight.targeted_by[me.index]:
        if not lane.action.landed and not lane.is_side:
            waiting.tell(fight, lane, Wake.TARGET_LOST)
    _end_marks_from(fight, me, Moment.GIVER_FALLS)
    _end_marks_from(fight, me, Moment.GIVER_CANNOT_ACT)
    if fight.tells_allies or is_among(Moment.ALLY_FALLS, fight.plan.moments):
        for ally in fight.combatants:
            if ally.side == me.side and ally.is_up():
                waiting.tell(fight, fight.lane_of(ally), Wake.ALLY_DOWN)
                triggers.fire(fight, ally, Moment.ALLY_FALLS, me)


def _end_marks_from(fight: Fight, giver: Combatant, moment: Moment) -> None:
    """End every mark, on anyone, that lasts until this happens to its giver."""
    if is_among(moment, fight.plan.moments):
        for other in fight.combatants:
            was_helpless = other.helpless
            if marks.end_those_from(fight, other, giver, moment) and was_helpless:
                waiting.wake_if_able(fight, other)


def _stop_lane(fight: Fight, lane: Lane, cause: Cause, by: Combatant | None) -> None:
    """End whatever one lane is doing or waiting for, and stop asking it for choices."""
    action = lane.action
    questions.queue(lane, None)
    phases.serve_delay(fight, lane)  # any delay that it owed is written off
    if action.order is not None:
        takes_the_round = action.schedule.phases[-1].ends is Ends.NEXT_ROUND
        if takes_the_round and (action.landed or lane.move.taken):
            phases.use_up_round(fight, lane)
        if lane.state is State.LANDING:  # its phase ended in this wave, so nothing is interrupted
            phases.drop_action(fight, lane)
        else:
            interrupt(fight, lane, cause, rule=None, by=by)
    waiting.stop_asking(fight, lane)


def _get_up(fight: Fight, me: Combatant) -> None:
    """Bring a healed combatant back into the fight, on the nearest free square."""
    me.health.status = Status.UP
    fallen_place = me.place
    drop(fight.ground.fallen, me)
    fight.score.add(me.side)
    fight.ground.place(me, nearest_free(fight, me, fallen_place))
    events.up(fight, me)
    if me.place != fallen_place:
        events.move(fight, me, lane=None)
    triggers.fire(fight, me, Moment.GETS_UP, other=None)
    meet(fight, me, came_from=NO_PLACE)
    waiting.wake_if_able(fight, me)
