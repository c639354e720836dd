"""Deciding who is asked for a choice in this wave."""

from __future__ import annotations

from des.engine.clock import NEVER
from des.engine.lane import AT_GATE, Lane
from des.engine.orders import TARGET_LOST, TARGETED
from des.engine.phases import rest
from des.engine.ranks import queue_by_rank, rank_of
from des.engine.tables import HOLD


def set_free(lane: Lane) -> None:
    """The lane has no action: ask for one, if it is a main lane and its owner can act."""
    fight = lane.fight
    if lane.index & 1 or not lane.fighter.able():
        lane.alert = False
        rest(lane, NEVER)
    elif not fight.slotted or _has_its_say(lane):
        ask(lane)


def think_again(lane: Lane) -> None:
    """The lane waits at an open gate: it may give its action up for another."""
    if not lane.order or not lane.order.scripted:
        lane.rethink = AT_GATE
        ask(lane)


def tell(lane: Lane, concern: int) -> None:
    """Let a busy combatant react, if it cares to and there is anything that it could do."""
    order, phase = lane.order, lane.phase
    if not lane.fighter.mind.cares & concern or order is None or order.scripted:
        return
    if lane.fight.slotted:
        return  # there, each combatant has one say a slot and no more
    if may_abort(lane) or phase.ends == HOLD or concern == TARGET_LOST:
        lane.concerns |= concern
        ask(lane)


def warn_targets(lanes: list[Lane]) -> None:
    for lane in lanes:
        tell(lane, TARGETED)
    lanes.clear()


def may_abort(lane: Lane) -> bool:
    # Not on the tick that it began, or an agent could stop the clock or fish for a good roll.
    return lane.phase.on_abort is not None and lane.began < lane.fight.now


def ask(lane: Lane) -> None:
    if not lane.asked:
        lane.asked = True
        lane.fight.asking.append(lane)


def _has_its_say(lane: Lane) -> bool:
    """In a round of slots, each combatant speaks once a slot, when its rank comes."""
    fight = lane.fight
    rank = rank_of(lane) if fight.rules.ranked else 0
    if lane.said_at == fight.now or rank < fight.rank:
        rest(lane, fight.now + 1)
        return False
    if rank > fight.rank:
        lane.alert = True
        queue_by_rank(fight, [lane])
        return False
    return True
