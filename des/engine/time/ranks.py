"""The tie rule: who goes first among those due on one tick. A lower rank is earlier."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from des.engine.plan.dice import TIES
from des.engine.plan.lineup import TieKey
from des.engine.state import events
from des.engine.state.context import acting
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane

_KEY_BITS: Final = 12
_TIE_BREAK_BITS: Final = 24
_FEW: Final = 12


def sort_lanes(lanes: list[Lane]) -> None:
    """Put lanes in the order of the scenario, so that SimPy's queue order never decides a thing."""
    last: i64 = 0
    for at, lane in enumerate(lanes):
        if lane.index >= last:
            last = lane.index
        elif len(lanes) > _FEW:
            lanes.sort(key=lambda one: one.index)
            return
        else:
            _shift_back(lanes, at)


def _shift_back(lanes: list[Lane], at: int) -> None:
    """Move one lane back to its sorted place.

    For a few, this is much quicker than a sort with a key.
    """
    lane = lanes[at]
    while at and lanes[at - 1].index > lane.index:
        lanes[at] = lanes[at - 1]
        at -= 1
    lanes[at] = lane


def begin_tick(fight: Fight) -> None:
    """Start a tick with no rank called yet."""
    fight.tick.rank = fight.tick.rank_began = 0


def keep_to_ranks(fight: Fight) -> None:
    """Leave only the earliest rank in the next wave. Anyone woken in mid-tick is ranked too."""
    tick = fight.tick
    if len(tick.due) == 1 and not tick.later and not fight.rounds.slotted:
        return
    period = _period(fight)
    if any(
        one.combatant.ranked_in != period or one.combatant.rank != tick.rank for one in tick.due
    ):
        due = tick.take_due()
        sort_lanes(due)
        queue_by_rank(fight, due)
        call_next_rank(fight)


def queue_by_rank(fight: Fight, lanes: list[Lane]) -> None:
    """Add lanes to those of later ranks, which has the last first."""
    later = fight.tick.later
    for lane in lanes:
        lane.rank = rank_of(fight, lane)
    if len(lanes) > _FEW:
        later.extend(lanes)
        later.sort(key=lambda lane: lane.rank, reverse=True)
        return
    # Shifting a few into place is much quicker than a sort that calls a key for each.
    for lane in lanes:
        at = len(later)
        later.append(lane)
        while at and later[at - 1].rank < lane.rank:
            later[at] = later[at - 1]
            at -= 1
        later[at] = lane


def call_next_rank(fight: Fight) -> None:
    """Make due the lanes of the earliest rank that is still waiting."""
    tick, later = fight.tick, fight.tick.later
    if tick.rank != later[-1].rank:
        tick.rank, tick.rank_began = later[-1].rank, tick.waves
    while later and later[-1].rank == tick.rank:
        tick.due.append(later.pop())


def rank_of(fight: Fight, lane: Lane) -> int:
    """Roll the lane's tie keys, unless they stand for this tick or round already."""
    me, period = lane.combatant, _period(fight)
    if me.ranked_in == period:
        return me.rank
    rank = 0
    for number, key in enumerate(me.sheet.ties):
        bits = _TIE_BREAK_BITS if key.value is None else _KEY_BITS
        value = _shared(fight, lane, key, number) if key.shared else _roll(fight, lane, key)
        rank = (rank << bits) + max(0, min((1 << bits) - 1, value + (1 << bits - 1)))
        if key.label:
            events.tie(fight, me, key.label, abs(value))
    me.rank, me.ranked_in = rank, period
    return rank


def reroll_later_ranks(fight: Fight) -> None:
    """Give fresh rolls to those who are still to come on this tick. They stay after this rank."""
    tick = fight.tick
    later = tick.later.copy()
    tick.later.clear()
    sort_lanes(later)
    for lane in later:
        lane.combatant.ranked_in = -1
    queue_by_rank(fight, later)
    for lane in later:
        lane.combatant.rank = lane.rank = lane.rank + tick.rank + 1


def _period(fight: Fight) -> int:
    """Return the round or the tick that initiative rolls hold for."""
    return fight.round() if fight.plan.ranked_by_round else fight.now


def _roll(fight: Fight, lane: Lane, key: TieKey) -> int:
    """Roll one key of a lane's initiative. With no formula it is a random tie-break."""
    if key.value is None:
        return fight.random_index(lane.combatant, 1 << _TIE_BREAK_BITS - 1)
    return key.value.value(acting(fight, lane, TIES))


def _shared(fight: Fight, lane: Lane, key: TieKey, number: int) -> int:
    """Return the roll of a tie key that the lane's whole side shares,
    rolling it if nobody has yet.
    """
    tick, rolls = fight.tick, fight.tick.side_rolls
    if rolls is None or tick.side_rolls_in != _period(fight):
        tick.side_rolls = rolls = {}
        tick.side_rolls_in = _period(fight)
    entry = number * len(fight.plan.sides) + lane.combatant.side
    if entry not in rolls:
        rolls[entry] = _roll(fight, lane, key)
    return rolls[entry]
