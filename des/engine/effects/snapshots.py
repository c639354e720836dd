"""These functions read a combatant's state out of one fight, and put it into the next."""

from __future__ import annotations

from des.engine.plan.clock import NEVER
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import GIVER_MOMENTS
from des.engine.rules import marks, pools, triggers
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.day import NO_LIMIT, CarriedMark, Snapshot
from des.engine.state.fight import Fight
from des.engine.state.pending import Alarm, HeldMark, Source, Timer


def take(fight: Fight, me: Combatant, max_hp_lost: int, origins: list[Source]) -> Snapshot:
    """Return a combatant's hit points, uses, pools and marks, to carry into its next fight.

    `origins` collects the actions that gave the marks. Pass one list for the whole party, so that a
    spell's marks on several members still end together.
    """
    levels: dict[tuple[str, str | None], int] = {}
    for index, pool in enumerate(me.sheet.pools):
        stands_for_gear = pool.kept_in >= 0  # then `uses` has its level
        if not stands_for_gear and not pool.per_turn:
            levels[pool.name, pool.gear] = me.pool_level(index)
    carried = [
        CarriedMark(
            name=held.mark.name,
            amount=held.amount,
            seconds=seconds_left(fight, held),
            ends_on=held.ends_on,
            giver=fight.combatants[held.source.actor].name,
            action_id=_carried_action_id(held.source, origins),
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
        marks=carried,
    )


def restore(fight: Fight, me: Combatant, snapshot: Snapshot) -> None:
    """Give a combatant who has just joined the marks, uses and pools that it had before.

    The marks continue where they left off, so their `start` triggers do not fire again.
    """
    if snapshot.hp < snapshot.max_hp:
        events.wounded(fight, me)
    for carried in snapshot.marks:
        _resume_mark(fight, me, carried)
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


def is_tied_to_battlefield(fight: Fight, me: Combatant, held: HeldMark) -> bool:
    """Return whether a mark depends on a zone or an enemy, and so cannot leave this fight.

    Examples are being in a web, being grappled, and a bonus against one target.
    """
    for zone in fight.zones:
        if zone.mark is held.mark and me.index in zone.inside:
            return True
    giver = fight.combatants[held.source.actor]
    is_held_by_enemy = giver.side != me.side and any(end in GIVER_MOMENTS for end in held.ends_on)
    return is_held_by_enemy or held.mark.on_target


def _carried_action_id(source: Source, origins: list[Source]) -> int:
    """Return the id that the action behind a mark has in the next fight, or 0 if there was none.

    A new action is added to `origins`. The ids are -1, -2 and so on, by position in that list, so
    they cannot clash with the next fight's own actions.
    """
    if not source.action_id:
        return 0
    for index, origin in enumerate(origins):
        if origin.has_origin_of(source):
            return -1 - index
    origins.append(source)
    return -len(origins)


def _resume_mark(fight: Fight, me: Combatant, carried: CarriedMark) -> None:
    """Put a mark back on a combatant, for the time that it has left."""
    mark = fight.plan.marks.get(carried.name)
    if mark is None:
        return  # it belongs to another encounter's own rules, which loading has warned of
    giver = me  # it stands in for a giver who is not in this fight
    for other in fight.combatants:
        if other.name == carried.giver and other.side == me.side and other.is_up():
            giver = other
    expires = NEVER
    if carried.seconds != NO_LIMIT:
        expires = fight.now + _ticks_left(fight, carried)
        fight.set_timer(expires, Timer(Alarm.EXPIRE, me.index))
    fight.marks_given += 1
    source = Source(giver.index, carried.action_id, None, carried.cause)
    held = HeldMark(mark, carried.amount, expires, NOBODY, source, fight.marks_given)
    held.ends_on = carried.ends_on
    triggers.start_repeating(fight, me, mark.triggers, held.serial)
    marks.hold(me, [*me.marks, held])
    events.kept_condition(fight, me, held)


def _ticks_left(fight: Fight, carried: CarriedMark) -> int:
    """Return the ticks that a carried mark with a time limit lasts in a new fight.

    With turns, the time is rounded up to whole rounds. The new fight has a new turn order, and a
    mark that was to last through someone's next turn must not end before that turn comes.
    """
    ticks = max(1, round(carried.seconds / fight.clock.played_seconds))
    if not fight.rounds.has_turns:
        return ticks
    round_ticks = fight.clock.span(fight.rounds.length)
    whole_rounds = (ticks + round_ticks - 1) // round_ticks
    return whole_rounds * round_ticks
