"""These functions put marks on a combatant, take them off, and add up what they do.

`me.marks` is replaced and never changed, so a loop over it may end marks as it goes.

A `Mark` is a condition as the ruleset defines it. A `HeldMark` is one *instance* of it on a
combatant, who may have several. The mark's `stacking` says how those combine.
"""

from __future__ import annotations

from typing import Final, final

from des.engine.plan.clock import NEVER
from des.engine.plan.formulas import FightError, Node
from des.engine.plan.lists import is_among
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import GIVER_MOMENTS, Kind, Mark, Moment, Stacking
from des.engine.plan.tables import UNLIMITED, Ability, Retiming, Schedule
from des.engine.plan.terrain import sign
from des.engine.rules import pools, triggers
from des.engine.rules.triggers import counts
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context, preview_context
from des.engine.state.fight import Fight
from des.engine.state.pending import Alarm, HeldMark, Source, Timer

MAX_MARKS: Final = 500  # on one combatant
_LONG_ROUNDS: Final = 30  # a mark that lasts longer than this will outlast the fight


def give(
    fight: Fight,
    me: Combatant,
    mark: Mark,
    amount: int,
    lasts: int,
    source: Source,
    against: int,
    ends_on: list[Moment],
) -> None:
    """Put a mark on a combatant, or renew the one that it has.

    `lasts` is in native ticks, or UNLIMITED. `against` is the index of the one target that the mark
    counts against, or NOBODY. `ends_on` lists the moments that end the mark early.
    """
    expires = NEVER if lasts == UNLIMITED else fight.after(lasts)
    if expires != NEVER:
        fight.set_timer(expires, Timer(Alarm.EXPIRE, me.index))
    if mark.stacking is Stacking.EXCLUSIVE:
        _end_other_origins(fight, me, mark, source)
    old = _instance_to_renew(fight, me, mark, amount, source, ends_on)
    if old is None:
        serial = _start_instance(fight, me, mark)
    else:
        serial = old.serial
        if mark.stacking is Stacking.ADD:
            amount += old.amount
        if mark.stacking is not Stacking.REPLACE:
            expires = max(expires, old.expires)
    held = HeldMark(mark, min(amount, mark.most), expires, against, source, serial)
    held.ends_on = ends_on
    kept = [existing for existing in me.marks if existing is not old]
    kept.append(held)
    turn_before = pools.turn_in_progress(fight, me)  # the mark may change its speed or actions
    hold(me, kept)
    events.condition(fight, me, held)
    if old is None:
        _set_off(fight, me, held, Moment.START)
    pools.fit(fight, me, turn_before)


def _end_other_origins(fight: Fight, me: Combatant, mark: Mark, source: Source) -> None:
    """End the instances of a mark that came from any other action, as a new spell ends the last."""
    for held in me.marks:
        if held.mark is mark and not held.source.has_origin_of(source):
            end(fight, me, held)


def _start_instance(fight: Fight, me: Combatant, mark: Mark) -> int:
    """Start the repeating triggers of a new instance of a mark, and return its serial number."""
    if len(me.marks) >= MAX_MARKS:
        cause = f"{me.name} would have more than the limit of {MAX_MARKS} conditions at once"
        raise FightError(f"{cause}: {mark.name!r} is given without end")
    fight.marks_given += 1
    triggers.start_repeating(fight, me, mark.triggers, fight.marks_given)
    return fight.marks_given


def end_at_once(fight: Fight, me: Combatant, mark: Mark, source: Source) -> None:
    """Set off the `ends` triggers of a mark that is over before it can be given."""
    never_held = HeldMark(
        mark, amount=1, expires=fight.now, against=NOBODY, source=source, serial=0
    )
    _set_off(fight, me, never_held, Moment.MARK_ENDS)


def remove(fight: Fight, me: Combatant, mark: Mark) -> None:
    """End every instance of a mark on a combatant."""
    for held in me.marks:
        if held.mark is mark:
            end(fight, me, held)


def expire(fight: Fight, me: Combatant) -> None:
    """End the combatant's marks whose time is up."""
    for held in me.marks:
        if held.expires <= fight.now:
            end(fight, me, held)


def happen(
    fight: Fight, me: Combatant, moment: Moment, other: Combatant | None, amount: int = 0
) -> None:
    """Set off the triggers that wait for this moment, and end the marks that it ends."""
    triggers.fire(fight, me, moment, other, amount)
    end_on(fight, me, moment)


def happen_if_awaited(fight: Fight, me: Combatant, moment: Moment, other: Combatant | None) -> None:
    """Call `happen` for a frequent moment, but only if anything could be waiting for it."""
    if me.marks or fight.plan.has_busy_triggers:
        happen(fight, me, moment, other)


def end_on(fight: Fight, me: Combatant, moment: Moment) -> None:
    """End the combatant's marks that this moment ends."""
    for held in me.marks:
        if is_among(moment, held.ends_on):
            end(fight, me, held)


def end_those_from(fight: Fight, me: Combatant, giver: Combatant, moment: Moment) -> bool:
    """End the marks on `me` that last until this happens to their giver. Return whether any did."""
    before = me.marks
    for held in before:
        if held.source.actor == giver.index and is_among(moment, held.ends_on):
            fight.changed()
            end(fight, me, held)
    return me.marks is not before  # ending a mark replaces the list


def end_those_of_origin(fight: Fight, me: Combatant, source: Source, mark: Mark | None) -> bool:
    """End the marks on `me` that came from this source, and return whether any ended.

    If `mark` is given, only instances of that mark end.
    """
    before = me.marks
    for held in before:
        if held.source.has_origin_of(source) and (mark is None or held.mark is mark):
            fight.changed()
            end(fight, me, held)
    return me.marks is not before  # ending a mark replaces the list


def is_sustaining(fight: Fight, me: Combatant) -> bool:
    """Return whether `me` has an exclusive mark whose action has left anything else in effect.

    An example is concentration on a spell that still holds someone.
    """
    for held in me.marks:
        if held.mark.stacking is Stacking.EXCLUSIVE and has_left_anything(fight, held.source, held):
            return True
    return False


def has_left_anything(fight: Fight, source: Source, but: HeldMark | None) -> bool:
    """Return whether an action still has anything in effect, leaving aside the mark `but`.

    That is a zone, or a mark on someone who is up.
    """
    for zone in fight.zones:
        if zone.source.has_origin_of(source):
            return True
    for combatant in fight.combatants:
        for other in combatant.marks:
            if other is not but and combatant.is_up() and other.source.has_origin_of(source):
                return True
    return False


def must_flee(me: Combatant) -> bool:
    """Return whether any of the combatant's marks makes it run away."""
    for held in me.marks:
        if held.mark.flees:
            return True
    return False


def is_freed_by_damage(me: Combatant) -> bool:
    """Return whether a mark that damage would end has the combatant fleeing or unable to act."""
    for held in me.marks:
        if (held.mark.flees or held.mark.incapacitates) and is_among(Moment.DAMAGED, held.ends_on):
            return True
    return False


def is_out_of_fight(fight: Fight, me: Combatant) -> bool:
    """Return whether the combatant is fleeing, or cannot act until it is hurt or for long."""
    for held in me.marks:
        if held.mark.flees:
            return True
        if held.mark.incapacitates:
            is_long = fight.after(_LONG_ROUNDS * fight.rounds.length) < held.expires < NEVER
            if is_long or is_among(Moment.DAMAGED, held.ends_on):
                return True
    return False


def has_fighting_enemy(fight: Fight, me: Combatant) -> bool:
    """Return whether any enemy on the whole field is still in the fight."""
    for sector in fight.ground.sectors:
        if sector.side != me.side:
            for enemy in sector.members:
                if not enemy.marks or not is_out_of_fight(fight, enemy):
                    return True
    return False


def swap(me: Combatant, held: list[HeldMark]) -> list[HeldMark]:
    """Give a combatant these marks for a moment, and return its own for the caller to put back.

    For example, an arrow's attack is rolled with the marks that the archer had as it shot.
    """
    original = me.marks
    me.marks = held
    return original


def amount_of(me: Combatant, mark: Mark) -> int:
    """Return how much of a mark the combatant has, counting only the instances that stack."""
    total = 0
    for held in me.marks:
        if held.mark is mark and counts(me, held):
            total += held.amount
    return total


def has(me: Combatant, mark: Mark) -> bool:
    """Return whether the combatant has this mark."""
    for held in me.marks:
        if held.mark is mark:
            return True
    return False


def has_one_ended_by(me: Combatant, moment: Moment) -> bool:
    """Return whether the combatant has a mark that this moment would end."""
    for held in me.marks:
        if is_among(moment, held.ends_on):
            return True
    return False


def is_dying(me: Combatant) -> bool:
    """Return whether the combatant is down and could be stabilized."""
    return me.is_down() and has_one_ended_by(me, Moment.STABILIZED)


def forbid(me: Combatant, kind: Kind) -> bool:
    """Return whether any of the combatant's marks forbids this kind of action."""
    for held in me.marks:
        if is_among(kind, held.mark.forbids):
            return True
    return False


def can_attack(me: Combatant) -> bool:
    """Return whether a combatant could strike now, as it must to flank or make a free attack."""
    return me.can_act() and not forbid(me, Kind.ATTACK)


def forbid_use(me: Combatant, ability: Ability) -> bool:
    """Return whether any of the combatant's marks forbids this ability, or the moving in it."""
    if ability.is_spoken and any(held.mark.forbids_spells for held in me.marks):
        return True
    return forbid(me, ability.kind) or (ability.moves and forbid(me, Kind.MOVE))


def change_to(context: Context, stat: int) -> int:
    """Return what the marks on `context.me` add to one of its stats."""
    me = context.me
    target = context.target
    total = 0
    for held in me.marks:
        change = held.mark.changes[stat]
        if change is None or not counts(me, held):
            continue
        # A mark that is `on_target` counts only against the one combatant that it names.
        if not held.mark.on_target or (target is not None and target.index == held.against):
            total += held.amount * change.value(context)
    return total


@final
class Change(Node):
    """The part of a formula that reads what a combatant's marks add to one stat."""

    def __init__(self, stat: int) -> None:
        self.stat = stat

    def value(self, context: Context) -> int:
        """Return what the marks on `me` add to the stat."""
        return change_to(context, self.stat)


def schedule_of(fight: Fight, me: Combatant, ability: Ability) -> Schedule:
    """Return the ability's phases, at the combatant's pace and with its stats as they are now."""
    return schedules_of(fight, me, ability)[me.beat]


def schedules_of(fight: Fight, me: Combatant, ability: Ability) -> list[Schedule]:
    """Return the ability's phases as they are now, for an even beat and for an odd one.

    A combatant's `beat` flips with each attack, so its attacks alternate between the two.
    """
    retiming = ability.retiming
    if retiming is None or not me.marks or not _has_retiming_mark(me, retiming):
        return ability.schedules
    changes = [pace_of(me)]  # and then the change to each stat that the timing depends on
    if retiming.stats:
        context = preview_context(fight, fight.lane_of(me))
        changes += [change_to(context, stat) for stat in retiming.stats]
    return retiming.schedules(tuple(changes)) if any(changes) else ability.schedules


def _has_retiming_mark(me: Combatant, retiming: Retiming) -> bool:
    """Return whether any of the combatant's marks changes its pace, or a stat in `retiming`."""
    for held in me.marks:
        if held.mark.pace or any(held.mark.changes[stat] is not None for stat in retiming.stats):
            return True
    return False


def pace_of(me: Combatant) -> int:
    """Return 1 if the combatant is hasted, -1 if it is slowed, and 0 if it is neither or both."""
    faster = slower = 0
    for held in me.marks:
        faster = max(faster, held.mark.pace)
        slower = min(slower, held.mark.pace)
    return sign(faster) + sign(slower)


def _instance_to_renew(
    fight: Fight, me: Combatant, mark: Mark, amount: int, source: Source, ends_on: list[Moment]
) -> HeldMark | None:
    """Return the instance of a mark that a new one takes the place of, or None."""
    if mark.stacking is Stacking.SEPARATE:
        return None
    for held in me.marks:
        if held.mark is not mark:
            continue
        if mark.stacking is not Stacking.GREATEST or mark.on_target:
            return held
        # Where only the greatest counts, unlike instances are all kept, as one may outlast another.
        if held.amount == min(amount, mark.most) and _ends_alike(held, source, ends_on):
            # If a rule can end the marks of one spell alone, each spell needs its own instance.
            if not fight.plan.tracks_origins or held.source.has_origin_of(source):
                return held
    return None


def _ends_alike(held: HeldMark, source: Source, ends_on: list[Moment]) -> bool:
    """Return whether a held mark ends on the same events as a new one from this source.

    Two grapples by different holders do not, as each ends with its own holder.
    """
    if held.ends_on is not ends_on and held.ends_on != ends_on:
        return False
    is_tied_to_giver = any(moment in GIVER_MOMENTS for moment in ends_on)
    return not is_tied_to_giver or held.source.actor == source.actor


def end(fight: Fight, me: Combatant, held: HeldMark) -> None:
    """Take one instance of a mark off a combatant, log it, and set off its `ends` triggers."""
    turn_before = pools.turn_in_progress(fight, me)  # the mark may change its speed or actions
    hold(me, [other for other in me.marks if other is not held])
    if not _has_equal_instance(me, held):
        events.condition_end(fight, me, held)
    pools.fit(fight, me, turn_before)
    _set_off(fight, me, held, Moment.MARK_ENDS)


def _has_equal_instance(me: Combatant, ended: HeldMark) -> bool:
    """Return whether another instance does all that the `ended` one did, so nothing changes."""
    if ended.mark.stacking is Stacking.GREATEST:
        for held in me.marks:
            if held.mark is ended.mark and held.amount == ended.amount:
                return True
    return False


def _set_off(fight: Fight, me: Combatant, held: HeldMark, moment: Moment) -> None:
    """Fire a mark's own triggers for this moment."""
    for trigger in held.mark.triggers:
        # One with `listens_to` waits for what happens to others.
        if trigger.moment is moment and trigger.listens_to is None:
            fight.tick.fired.append(triggers.of_mark(me, held, trigger))


def hold(me: Combatant, marks: list[HeldMark]) -> None:
    """Set a combatant's marks, and with them whether it is helpless or incapacitated."""
    me.marks = marks
    me.helpless = any(held.mark.helpless for held in marks)
    me.incapacitated = any(held.mark.incapacitates for held in marks)
