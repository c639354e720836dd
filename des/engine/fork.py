"""Copying a fight at a pause, in mid-phase if need be, so that it can be played on apart."""

from __future__ import annotations

from des.engine.arrivals import cups
from des.engine.fight import Fight
from des.engine.fighter import TO_COME, Fighter
from des.engine.lane import Lane
from des.engine.orders import Mind
from des.engine.process import begin_life
from des.engine.ranks import queue_by_rank


def fork(fight: Fight) -> Fight:
    """An exact copy, with the same dice to come. It keeps no log."""
    twin = _copy(Fight(fight.plan, fight.now, fight.dice.clone(), fight.lots.clone()), fight)
    for fighter in twin.fighters:
        fighter.mind = fight.fighters[fighter.index].mind.clone(fighter)
    return twin


def imagine(lane: Lane, seed: int, number: int, minds: list[Mind]) -> Lane:
    """The lane in a copy of its fight that holds only what its owner could know.

    The dice are fresh, and `minds` (one for each combatant) stand in for the real agents. The
    choices already made in this wave are forgotten, and so are the enemy's orders.
    """
    fight = lane.fight
    dice, lots = cups(seed, number)
    twin = _copy(Fight(fight.plan, fight.now, dice, lots), fight)
    twin.cares = 0
    for fighter in twin.fighters:
        fighter.mind = minds[fighter.index].enlist(fighter)
        twin.cares |= fighter.mind.cares
        fighter.lane.decided = False
        if fighter.side != lane.fighter.side:
            fighter.script_at = len(fighter.kit.script)
            fighter.lane.queued = None
    if not twin.rules.ranked_by_round and not twin.slotted:
        later, twin.later = sorted(twin.later, key=lambda other: other.index), []
        for other in later:
            other.fighter.ranked_in = -1
        queue_by_rank(twin, later)
        for other in later:
            other.fighter.rank = other.rank = other.rank + twin.rank + 1  # still after this one
    return _lane(twin, lane)


def _copy(twin: Fight, fight: Fight) -> Fight:
    for old in fight.fighters:
        new = Fighter(twin, old.index, old.recruit, [gear.clone() for gear in old.gear])
        new.copy_from(old)
        if old.side_lane is not None:
            new.side_lane = Lane(twin, new, old.side_lane.index)
        twin.fighters.append(new)
    for old in fight.fighters:
        _copy_links(twin, old)
    _copy_ground(twin, fight)
    for tick, timers in fight.timers.items():
        for timer in timers:
            twin.set_timer(tick, timer)
    twin.timers_due = fight.timers_due
    twin.fallen = [twin.fighters[fighter.index] for fighter in fight.fallen]
    twin.posts, twin.standing = fight.posts, fight.standing.copy()
    twin.sides_left, twin.blocked, twin.cares = fight.sides_left, fight.blocked, fight.cares
    twin.actions, twin.news, twin.last_blood = fight.actions, fight.news, fight.last_blood
    twin.opening, twin.rank, twin.waves = fight.opening, fight.rank, fight.waves
    twin.hurry, twin.rank_began = fight.hurry, fight.rank_began
    twin.due, twin.later = _lanes(twin, fight.due), _lanes(twin, fight.later)
    twin.asking = _lanes(twin, fight.asking)
    twin.holding, twin.watching = _lanes(twin, fight.holding), _lanes(twin, fight.watching)
    twin.triggers_seen, twin.watchers_seen = fight.triggers_seen, fight.watchers_seen
    twin.side_rolls, twin.side_rolls_in = fight.side_rolls.copy(), fight.side_rolls_in
    twin.reason, twin.winner = fight.reason, fight.winner
    twin.seed, twin.number = fight.seed, fight.number
    return twin


def _copy_links(twin: Fight, old: Fighter) -> None:
    new = twin.fighters[old.index]
    new.attacker = _fighter(twin, old.attacker)
    new.sought_by = _lanes(twin, old.sought_by)
    for lane in [old.lane] if old.side_lane is None else [old.lane, old.side_lane]:
        copy = _lane(twin, lane)
        copy.copy_from(lane)
        copy.target = _fighter(twin, lane.target)
        copy.answer_target = _fighter(twin, lane.answer_target)
        if old.state != TO_COME:
            begin_life(copy)


def _copy_ground(twin: Fight, fight: Fight) -> None:
    # Zone by zone, as the order of the members decides who gets which lot.
    for zone in fight.ground.zones:
        twin.ground.zone_at(zone.side, zone.left, zone.top)
        for member in zone.members:
            twin.ground.place(twin.fighters[member.index], member.square)


def _fighter(twin: Fight, fighter: Fighter | None) -> Fighter | None:
    return None if fighter is None else twin.fighters[fighter.index]


def _lane(twin: Fight, lane: Lane) -> Lane:
    fighter = twin.fighters[lane.fighter.index]
    return fighter.side_lane if lane.index & 1 and fighter.side_lane else fighter.lane


def _lanes(twin: Fight, lanes: list[Lane]) -> list[Lane]:
    return [_lane(twin, lane) for lane in lanes]
