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
    for at in range(1, len(lanes)):
        if lanes[at - 1].index > lanes[at].index:
            if len(lanes) > _FEW:
                lanes.sort(key=lambda lane: lane.index)
                return
            while at and lanes[at - 1].index > lanes[at].index:
                lanes[at - 1], lanes[at] = lanes[at], lanes[at - 1]
                at -= 1


def split_into_ranks(fight: Fight, lanes: list[Lane]) -> None:
    """Queue the lanes of a new tick in `fight.later`, the last first."""
    for lane in lanes:
        lane.rank = rank_of(lane)
    later = fight.later
    if len(lanes) > _FEW:
        later.extend(sorted(lanes, key=lambda lane: lane.rank))
        later.reverse()
        return
    for lane in lanes:
        at = len(later)
        later.append(lane)
        while at and later[at - 1].rank <= lane.rank:
            later[at] = later[at - 1]
            at -= 1
        later[at] = lane


def call_next_rank(fight: Fight) -> None:
    later = fight.later
    fight.rank = later[-1].rank
    while later and later[-1].rank == fight.rank:
        fight.due.append(later.pop())


def rank_of(lane: Lane) -> int:
    """Roll the lane's tie keys, unless they stand for this round already."""
    fight, fighter = lane.fight, lane.fighter
    period = fight.round() if fight.rules.ranked_by_round else fight.now
    if fighter.ranked_in == period and fight.rules.ranked_by_round:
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
