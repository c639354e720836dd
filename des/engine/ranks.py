"""The tie rule: who goes first among those due on one tick. A lower rank is earlier."""

from __future__ import annotations

from typing import Final

from des.engine.fight import Fight
from des.engine.lane import Lane
from des.engine.tables import TieKey

_KEY_RANGE: Final = 1 << 12
_LOTS: Final = 1 << 24
_FEW: Final = 12


def sort_lanes(lanes: list[Lane]) -> None:
    """Put lanes in a fixed order, so that SimPy's queue order never decides who gets a die."""
    # They come nearly in order, so shifting each into place is quicker than a general sort.
    swaps = 0
    for at in range(1, len(lanes)):
        while at and lanes[at - 1].index > lanes[at].index:
            lanes[at - 1], lanes[at] = lanes[at], lanes[at - 1]
            at, swaps = at - 1, swaps + 1
        if swaps > 4 * len(lanes):
            lanes.sort(key=lambda lane: lane.index)
            return


def keep_to_ranks(fight: Fight) -> None:
    """Leave only the earliest rank in the next wave. Anyone woken in mid-tick is ranked too."""
    due = fight.due
    if len(due) == 1 and not fight.later and not fight.slotted:
        return
    period = _period(fight)
    for lane in due:
        if lane.fighter.ranked_in != period or lane.fighter.rank != fight.rank:
            fight.due = []
            sort_lanes(due)
            queue_by_rank(fight, due)
            call_next_rank(fight)
            return


def queue_by_rank(fight: Fight, lanes: list[Lane]) -> None:
    """Add lanes to `fight.later`, which has the last first."""
    for lane in lanes:
        lane.rank = rank_of(lane)
    later = fight.later
    if len(lanes) > _FEW:
        later.extend(lanes)
        later.sort(key=lambda lane: lane.rank, reverse=True)
        return
    for lane in lanes:
        at = len(later)
        later.append(lane)
        while at and later[at - 1].rank < lane.rank:
            later[at] = later[at - 1]
            at -= 1
        later[at] = lane


def call_next_rank(fight: Fight) -> None:
    later = fight.later
    if fight.rank != later[-1].rank:
        fight.rank, fight.rank_began = later[-1].rank, fight.waves
    while later and later[-1].rank == fight.rank:
        fight.due.append(later.pop())


def rank_of(lane: Lane) -> int:
    """Roll the lane's tie keys, unless they stand for this tick or round already."""
    fight, fighter = lane.fight, lane.fighter
    period = _period(fight)
    if fighter.ranked_in == period:
        return fighter.rank
    if fight.side_rolls_in != period:
        fight.side_rolls_in = period
        if fight.side_rolls:
            fight.side_rolls.clear()
    rank = 0
    for number, key in enumerate(fighter.kit.ties):
        size = _LOTS if key.value is None else _KEY_RANGE
        value = _shared(lane, key, number) if key.shared else _roll(lane, key)
        rank = rank * size + max(0, min(size - 1, value + size // 2))
        if key.label and fight.journal is not None:
            fight.journal.tie(fighter, key.label, abs(value))
    fighter.rank, fighter.ranked_in = rank, period
    return rank


def _period(fight: Fight) -> int:
    return fight.round() if fight.rules.ranked_by_round else fight.now


def _roll(lane: Lane, key: TieKey) -> int:
    if key.value is None:
        return lane.fight.lots.roll(_LOTS // 2) - 1
    return key.value.value(lane)


def _shared(lane: Lane, key: TieKey, number: int) -> int:
    fight = lane.fight
    entry = number * len(fight.standing) + lane.fighter.side
    if entry not in fight.side_rolls:
        fight.side_rolls[entry] = _roll(lane, key)
    return fight.side_rolls[entry]
