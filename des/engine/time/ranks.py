"""Ranks settle who goes first among those who are due on one tick. A lower rank is earlier.

A rank is made of *tie keys*: the values, such as an initiative roll, that the ruleset compares in
turn. Lanes of the same rank act together.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from des.engine.plan.dice import TIES
from des.engine.plan.lineup import TieKey
from des.engine.state import events
from des.engine.state.combatant import NOT_RANKED
from des.engine.state.context import acting
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane

_KEY_BITS: Final = 12  # of a rank, for each tie key that has a formula
_TIE_BREAK_BITS: Final = 24  # for each key that is a random tie-break
_FEW: Final = 12  # up to this many lanes are sorted by insertion


def sort_lanes(lanes: list[Lane]) -> None:
    """Sort lanes into the order of the scenario, so that SimPy's queue order decides nothing.

    They are usually in order already. A short list is mended by insertion, and a long one is
    sorted.
    """
    highest_index: i64 = 0
    for position, lane in enumerate(lanes):
        if lane.index >= highest_index:
            highest_index = lane.index
        elif len(lanes) > _FEW:
            lanes.sort(key=lambda other: other.index)
            return
        else:
            _shift_back(lanes, position)


def _shift_back(lanes: list[Lane], position: int) -> None:
    """Move the lane at this position back to its sorted place, as in an insertion sort.

    For a few lanes, this is much quicker than a sort with a key.
    """
    lane = lanes[position]
    while position and lanes[position - 1].index > lane.index:
        lanes[position] = lanes[position - 1]
        position -= 1
    lanes[position] = lane


def begin_tick(fight: Fight) -> None:
    """Reset the ranks for a new tick, on which none has been played yet."""
    fight.tick.rank = fight.tick.rank_began = 0


def keep_to_ranks(fight: Fight) -> None:
    """Leave only the lanes of the earliest rank in `tick.due`, and queue the rest for later.

    A lane that is woken in mid-tick is ranked here too.
    """
    tick = fight.tick
    if len(tick.due) == 1 and not tick.later and not fight.rounds.slotted:
        return  # a lone lane has nobody to be ranked against
    period = _period(fight)
    # Sort them out if any has no rank for this period yet, or is not of the rank being played.
    if any(
        lane.combatant.ranked_in != period or lane.combatant.rank != tick.rank for lane in tick.due
    ):
        due = tick.take_due()
        sort_lanes(due)
        queue_by_rank(fight, due)
        call_next_rank(fight)


def queue_by_rank(fight: Fight, lanes: list[Lane]) -> None:
    """Rank these lanes and add them to `tick.later`, which is sorted with the earliest last."""
    later = fight.tick.later
    for lane in lanes:
        lane.rank = rank_of(fight, lane)
    if len(lanes) > _FEW:
        later.extend(lanes)
        later.sort(key=lambda lane: lane.rank, reverse=True)
        return
    # Shifting a few into place is much quicker than a sort that calls a key for each.
    for lane in lanes:
        position = len(later)
        later.append(lane)
        while position and later[position - 1].rank < lane.rank:
            later[position] = later[position - 1]
            position -= 1
        later[position] = lane


def call_next_rank(fight: Fight) -> None:
    """Make due the lanes of the earliest rank that is still waiting."""
    tick = fight.tick
    later = fight.tick.later
    if tick.rank != later[-1].rank:
        tick.rank = later[-1].rank
        tick.rank_began = tick.waves
    while later and later[-1].rank == tick.rank:
        tick.due.append(later.pop())


def rank_of(fight: Fight, lane: Lane) -> int:
    """Return a lane's rank, rolling its tie keys if it has none for this tick or round yet.

    The keys are packed into one number, with the first key in the highest bits.
    """
    me = lane.combatant
    period = _period(fight)
    if me.ranked_in == period:
        return me.rank
    rank = 0
    for key_index, key in enumerate(me.sheet.ties):
        bits = _TIE_BREAK_BITS if key.value is None else _KEY_BITS
        value = _side_roll(fight, lane, key, key_index) if key.shared else _roll(fight, lane, key)
        rank = (rank << bits) + _as_unsigned(value, bits)
        if key.label:
            events.tie(fight, me, key.label, -value if key.is_negated else value)
    me.rank = rank
    me.ranked_in = period
    return rank


def _as_unsigned(value: int, bits: int) -> int:
    """Fit a value that may be negative into `bits` bits, keeping the order of values.

    With 12 bits, -2048 or less becomes 0, 0 becomes 2048, and 2047 or more becomes 4095.
    """
    largest = (1 << bits) - 1
    middle = 1 << (bits - 1)
    return max(0, min(largest, value + middle))


def reroll_later_ranks(fight: Fight) -> None:
    """Roll new ranks for the lanes that are still to act on this tick.

    This hides their real order from an agent that looks ahead in a copy of the fight.
    """
    tick = fight.tick
    later = tick.later.copy()
    tick.later.clear()
    sort_lanes(later)
    for lane in later:
        lane.combatant.ranked_in = NOT_RANKED  # so that `rank_of` rolls again
    queue_by_rank(fight, later)
    for lane in later:
        lane.rank += tick.rank + 1  # so that it still comes after the rank being played
        lane.combatant.rank = lane.rank


def _period(fight: Fight) -> int:
    """Return the round or the tick that initiative rolls hold for."""
    return fight.round() if fight.plan.ranked_by_round else fight.now


def _roll(fight: Fight, lane: Lane, key: TieKey) -> int:
    """Roll one key of a lane's initiative. With no formula it is a random tie-break."""
    if key.value is None:
        # One bit is left over, as `_as_unsigned` keeps half its range for negative values.
        return fight.random_index(lane.combatant, 1 << (_TIE_BREAK_BITS - 1))
    return key.value.value(acting(fight, lane, TIES))


def _side_roll(fight: Fight, lane: Lane, key: TieKey, key_index: int) -> int:
    """Return the roll of a tie key that the lane's side shares, rolling it if nobody has yet."""
    tick = fight.tick
    rolls = fight.tick.side_rolls
    if rolls is None or tick.side_rolls_in != _period(fight):  # any old rolls are out of date
        tick.side_rolls = rolls = {}
        tick.side_rolls_in = _period(fight)
    cache_key = key_index * len(fight.plan.sides) + lane.combatant.side  # one number for the pair
    if cache_key not in rolls:
        rolls[cache_key] = _roll(fight, lane, key)
    return rolls[cache_key]
