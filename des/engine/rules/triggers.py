"""These functions set triggers off. Their effects are worked out in the next wave.

A *moment* is a kind of happening, such as being hit. To set a trigger off is to add a `Fired`
record to `tick.fired`.
"""

from __future__ import annotations

from des.engine.plan.dice import RULE
from des.engine.plan.lists import is_among
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import Moment, Stacking, Trigger
from des.engine.space.distance import gap_between
from des.engine.state.combatant import Combatant
from des.engine.state.context import value_for
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane
from des.engine.state.pending import Alarm, Fired, HeldMark, Source, Timer


def fire(
    fight: Fight, me: Combatant, moment: Moment, other: Combatant | None, amount: int = 0
) -> None:
    """Set off each trigger of the combatant, and of its marks, that waits for this moment.

    `other` becomes the trigger's target, and `amount` is the damage or healing, if any. With
    none, a mark's trigger is given the amount of the mark.
    """
    # A trigger with `listens_to` waits for what happens to others: see `_tell_listeners`.
    for trigger in me.sheet.triggers:
        if trigger.moment is moment and trigger.listens_to is None:
            _set_off(fight, me, trigger, other, amount, subject=me)
    for held in me.marks:
        for trigger in held.mark.triggers:
            if trigger.moment is moment and trigger.listens_to is None and counts(me, held):
                _set_off(fight, me, trigger, other, amount or held.amount, subject=me, held=held)
    if fight.plan.listened_for and is_among(moment, fight.plan.listened_for):
        _tell_listeners(fight, me, moment, amount)


def _tell_listeners(fight: Fight, subject: Combatant, moment: Moment, amount: int) -> None:
    """Set off the triggers of others who listen for this, with `subject` as their target."""
    for listener in fight.combatants:
        if listener is subject or not listener.is_up():
            continue
        for trigger in listener.sheet.triggers:
            if trigger.moment is moment and _hears(listener, trigger, subject):
                _set_off(fight, listener, trigger, other=subject, amount=amount, subject=subject)
        for held in listener.marks:
            for trigger in held.mark.triggers:
                is_heard = trigger.moment is moment and _hears(listener, trigger, subject)
                if is_heard and counts(listener, held):
                    _set_off(fight, listener, trigger, subject, amount, subject=subject, held=held)


def _hears(listener: Combatant, trigger: Trigger, subject: Combatant) -> bool:
    """Return whether a listener's trigger listens to this combatant, and has it within range."""
    relation = trigger.listens_to
    if relation is None or not relation.holds(listener.side, subject.side):
        return False
    return gap_between(listener, subject) <= trigger.within


def fire_for_action(fight: Fight, lane: Lane, trigger: Trigger, amount: int = 0) -> None:
    """Set off the effects that the lane's action has as it begins, or as it breaks."""
    action = lane.action
    me = lane.combatant
    target = NOBODY if action.target is None else action.target.index
    source = Source(me.index, action.id, action.ability(), trigger.name)
    fired = Fired(trigger, me.index, target, amount, source)
    fired.order = action.order
    fight.tick.fired.append(fired)


def of_mark(me: Combatant, held: HeldMark, trigger: Trigger) -> Fired:
    """Return the `Fired` record for a trigger of a mark that `me` holds.

    The trigger counts as the doing of the mark's giver, who is also its `target`.
    """
    giver = held.source
    source = Source(giver.actor, giver.action_id, giver.ability, trigger.name)
    return Fired(trigger, me.index, giver.actor, held.amount, source)


def start_repeating(fight: Fight, me: Combatant, triggers: list[Trigger], serial: int) -> None:
    """Start a timer for each trigger that has `every`. `serial` is their mark's, or 0 if none."""
    for trigger in triggers:
        if trigger.every is not None:
            fired = _fired_by(me, trigger, other=None, amount=0)
            timer = Timer(Alarm.REPEAT, me.index, which=serial, fired=fired)
            _schedule_repeat(fight, me, trigger, timer)


def repeat(fight: Fight, timer: Timer, fired: Fired) -> Fired | None:
    """Schedule a repeating trigger's next time, and return it to be rolled now.

    Return None once its mark has ended or its bearer is gone.
    """
    me = fight.combatants[timer.combatant]
    serial = timer.which
    if not me.is_up() and not me.is_down():
        return None
    if not serial:  # the trigger is the combatant's own, and belongs to no mark
        _schedule_repeat(fight, me, fired.trigger, timer)
        return fired
    for held in me.marks:
        if held.serial == serial:
            _schedule_repeat(fight, me, fired.trigger, timer)
            return of_mark(me, held, fired.trigger) if counts(me, held) else None
    return None


def counts(me: Combatant, held: HeldMark) -> bool:
    """Return whether an instance of a mark has any effect.

    Of instances that do not stack, only the greatest does and, among equals, the oldest.
    """
    if held.mark.stacking is Stacking.GREATEST:
        for other in me.marks:
            if other.mark is held.mark and other.amount >= held.amount:
                is_older = other.serial < held.serial
                if other.amount > held.amount or is_older:
                    return False
    return True


def _set_off(
    fight: Fight,
    me: Combatant,
    trigger: Trigger,
    other: Combatant | None,
    amount: int,
    subject: Combatant,
    held: HeldMark | None = None,
) -> None:
    """Fire a trigger of `me` at `other`, for a moment that has happened to `subject`.

    It is skipped if it fires `once` and is queued already, or waits for another type of damage.
    `held` is the mark that the trigger belongs to, if any.
    """
    if trigger.once:
        for fired in fight.tick.fired:
            if fired.trigger is trigger and fired.me == me.index:
                return
    takes_any_damage = not trigger.harm_types  # otherwise it has a bit for each type that counts
    if takes_any_damage or trigger.harm_types & subject.health.harm_types:
        fired = _fired_by(me, trigger, other, amount)
        fired.source.of_mark = None if held is None else held.source
        fight.tick.fired.append(fired)


def _fired_by(me: Combatant, trigger: Trigger, other: Combatant | None, amount: int) -> Fired:
    """Return the `Fired` record for a combatant's own trigger, with `other` as its target."""
    target = NOBODY if other is None else other.index
    source = Source(me.index, action_id=0, ability=None, cause=trigger.name)
    return Fired(trigger, me.index, target, amount, source)


def _schedule_repeat(fight: Fight, me: Combatant, trigger: Trigger, timer: Timer) -> None:
    """Set the timer for a repeating trigger's next time."""
    assert trigger.every is not None
    ticks = value_for(fight, me, trigger.every, RULE)
    fight.set_timer(fight.after(max(1, ticks)), timer)
