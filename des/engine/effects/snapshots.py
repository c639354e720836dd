"""These functions read a combatant's state out of one fight, and put it into the next."""

from __future__ import annotations

from des.engine.plan.clock import NEVER
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import GIVER_MOMENTS
from des.engine.rules import marks, pools, triggers
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.day import NO_LIMIT, KeptMark, Snapshot
from des.engine.state.fight import Fight
from des.engine.state.pending import Alarm, HeldMark, Source, Timer


def take(fight: Fight, me: Combatant, max_hp_lost: int, origins: list[Source]) -> Snapshot:
    """Return the state of a combatant who has entered the fight.

    `origins` numbers the actions behind marks, and is shared by all who go on together.
    """
    levels: dict[tuple[str, str | None], int] = {}
    for index, pool in enumerate(me.sheet.pools):
        if pool.kept_in < 0 and not pool.per_turn:  # or its gear has the level, or its turn will
            levels[pool.name, pool.gear] = me.pool_level(index)
    kept = [
        KeptMark(
            name=held.mark.name,
            amount=held.amount,
            seconds=seconds_left(fight, held),
            ends_on=held.ends_on,
            giver=fight.combatants[held.source.actor].name,
            action_id=_number_of(held.source, origins),
            cause=held.source.cause,
        )
        for held in me.marks
    ]
    return Snapshot(
        status=me.health.status,
        hp=me.health.hp,
        max_hp=me.health.max_hp,
        max_hp_lost=max_hp_lost,
        uses=[int(gear.left) for gear in me.gear],
        pools=levels,
        marks=kept,
    )


def restore(fight: Fight, me: Combatant, snapshot: Snapshot) -> None:
    """Give a combatant who has just joined the marks, uses and pools that it had before.

    Its marks go on where they left off, so their `start` triggers are not set off again.
    """
    if snapshot.hp < snapshot.max_hp:
        events.wounded(fight, me)
    for kept in snapshot.marks:
        _resume_mark(fight, me, kept)
    for index, left in enumerate(snapshot.uses):
        me.gear[index].left = left
    for index, pool in enumerate(me.sheet.pools):
        if (pool.name, pool.gear) in snapshot.pools:
            me.set_pool_level(index, snapshot.pools[pool.name, pool.gear])
    pools.fit(fight, me, None)  # which starts the refilling of any that is low


def seconds_left(fight: Fight, held: HeldMark) -> float:
    """Return the seconds until a mark runs out, or NO_LIMIT."""
    if held.expires == NEVER:
        return NO_LIMIT
    return (held.expires - fight.now) * fight.clock.played_seconds


def is_kept_up(fight: Fight, me: Combatant, held: HeldMark) -> bool:
    """Return whether a mark is of this field: a zone gives it, or it is about an enemy there."""
    for zone in fight.zones:
        if zone.mark is held.mark and me.index in zone.inside:
            return True
    giver = fight.combatants[held.source.actor]
    is_held_by_enemy = giver.side != me.side and any(end in GIVER_MOMENTS for end in held.ends_on)
    return is_held_by_enemy or held.mark.on_target


def _number_of(source: Source, origins: list[Source]) -> int:
    """Return a number below 0 for the action behind a mark, so that no new action shares it."""
    if not source.action_id:
        return 0
    for index, origin in enumerate(origins):
        if origin.has_origin_of(source):
            return -1 - index
    origins.append(source)
    return -len(origins)


def _resume_mark(fight: Fight, me: Combatant, kept: KeptMark) -> None:
    """Put a mark back on a combatant, for the time that it has left."""
    mark = fight.plan.marks.get(kept.name)
    if mark is None:
        return  # it belongs to another encounter's own rules, which loading has warned of
    giver = me
    for other in fight.combatants:
        if other.name == kept.giver and other.side == me.side and other.is_up():
            giver = other
    expires = NEVER
    if kept.seconds != NO_LIMIT:
        expires = fight.now + max(1, round(kept.seconds / fight.clock.played_seconds))
        fight.set_timer(expires, Timer(Alarm.EXPIRE, me.index))
    fight.marks_given += 1
    source = Source(giver.index, kept.action_id, None, kept.cause)
    held = HeldMark(mark, kept.amount, expires, NOBODY, source, fight.marks_given)
    held.ends_on = kept.ends_on
    triggers.start_repeating(fight, me, mark.triggers, held.serial)
    marks.hold(me, [*me.marks, held])
    events.kept_condition(fight, me, held)
