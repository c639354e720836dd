"""These functions settle who gets a square when several want to step onto it at once."""

from __future__ import annotations

from typing import Final

from des.engine.plan.floor import Places
from des.engine.state.fight import Fight
from des.engine.state.lane import NO_PLACE, Lane

_FEW: Final = 16  # up to this many movers are quicker to compare in pairs
_TIE_BREAK_RANGE: Final = 1 << 20  # how many values a random tie-break can have


def settle_claims(fight: Fight, movers: list[Lane]) -> list[Lane]:
    """Return the movers who get the places that they want. The rest lose their step."""
    if len(movers) > 1 and _may_have_rivals(fight, movers):
        return _settle_at_random(fight, movers)
    return movers


def _may_have_rivals(fight: Fight, movers: list[Lane]) -> bool:
    """Return whether two movers may want the same square. With many movers, always True."""
    if len(movers) > _FEW:
        return True
    for index in range(1, len(movers)):
        for earlier in range(index):
            if _want_same_square(fight, movers[index], movers[earlier]):
                return True
    return False


def _want_same_square(fight: Fight, one: Lane, other: Lane) -> bool:
    """Return whether the bodies of two movers would overlap after their next steps."""
    place = one.move.wants
    other_place = other.move.wants
    floor = one.combatant.sheet.floor
    other_floor = other.combatant.sheet.floor
    if floor.extra == 0 and other_floor.extra == 0:  # each covers one square
        return place == other_place
    squares_apart = fight.terrain.gap(
        floor.square_of(place),
        floor.extra_at(place),
        other_floor.square_of(other_place),
        other_floor.extra_at(other_place),
    )
    return squares_apart == 0


def _settle_at_random(fight: Fight, movers: list[Lane]) -> list[Lane]:
    """Give each disputed square to one of its rivals at random, and return those who can step."""
    floor = movers[0].combatant.sheet.floor
    claimed = floor.borrow_set()  # sets are reused, to save making new ones
    disputed = floor.borrow_set()
    has_dispute = False
    for lane in movers:
        for square in _squares_wanted(lane):
            is_first_claim = claimed.add(square)
            if not is_first_claim:
                disputed.add(square)
                has_dispute = True
    if has_dispute:
        # Each key packs a random number and its mover's index, as plain numbers are quick to sort.
        sort_keys = [
            fight.random_index(lane.combatant, _TIE_BREAK_RANGE) * len(movers) + index
            for index, lane in enumerate(movers)
            if _wants_any(lane, disputed)
        ]
        sort_keys.sort()
        claimed.clear()
        for sort_key in sort_keys:
            mover = movers[sort_key % len(movers)]
            _claim(mover, claimed)
        movers = [lane for lane in movers if lane.move.wants != NO_PLACE]
    floor.give_back(claimed)
    floor.give_back(disputed)
    return movers


def _claim(lane: Lane, claimed: Places) -> None:
    """Claim the squares that a mover wants, or cancel its step if any is claimed already."""
    if _wants_any(lane, claimed):
        lane.move.wants = NO_PLACE
    else:
        for square in _squares_wanted(lane):
            claimed.add(square)


def _wants_any(lane: Lane, squares: Places) -> bool:
    """Return whether a mover's next step would cover any of these squares."""
    return any(squares.has(square) for square in _squares_wanted(lane))


def _squares_wanted(lane: Lane) -> list[int]:
    """Return the squares that a mover would cover after its next step."""
    return lane.combatant.sheet.floor.body(lane.move.wants)
