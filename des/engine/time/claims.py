"""Who gets a square, when several want to step onto it at once."""

from __future__ import annotations

from typing import Final

from des.engine.plan.floor import Places
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane

_FEW: Final = 16  # movers, whom it is quicker to compare in pairs
_RANDOM_RANKS: Final = 1 << 20


def settle_claims(fight: Fight, movers: list[Lane]) -> list[Lane]:
    """Return the movers who get the places that they want. The rest lose their step."""
    if len(movers) > 1 and _may_have_rivals(fight, movers):
        return _draw_for_ground(fight, movers)
    return movers


def _may_have_rivals(fight: Fight, movers: list[Lane]) -> bool:
    """Return whether two movers may want the same square.

    For a few small ones, the answer is exact.
    """
    if fight.plan.widest > 1 or len(movers) > _FEW:
        return True
    for at in range(1, len(movers)):
        wanted = movers[at].move.wants
        for before in range(at):
            if movers[before].move.wants == wanted:
                return True
    return False


def _draw_for_ground(fight: Fight, movers: list[Lane]) -> list[Lane]:
    """Give each disputed square to one of its rivals at random,
    and return the movers who can step.
    """
    floor = movers[0].combatant.sheet.floor
    claimed, disputed, is_any = floor.borrow_set(), floor.borrow_set(), False
    for lane in movers:
        for square in _squares_wanted(lane):
            if not claimed.add(square):
                is_any = disputed.add(square) or is_any
    if is_any:
        # Each random rank carries its mover's index, as plain numbers are quick to sort.
        ranks = [
            fight.random_index(lane.combatant, _RANDOM_RANKS) * len(movers) + at
            for at, lane in enumerate(movers)
            if _wants_any(lane, disputed)
        ]
        ranks.sort()
        claimed.clear()
        for rank in ranks:
            _claim(movers[rank % len(movers)], claimed)
        movers = [lane for lane in movers if lane.move.wants >= 0]
    floor.give_back(claimed)
    floor.give_back(disputed)
    return movers


def _claim(lane: Lane, claimed: Places) -> None:
    """Claim the squares that a mover wants, or cancel its step if any is claimed already."""
    if _wants_any(lane, claimed):
        lane.move.wants = -1
    else:
        for square in _squares_wanted(lane):
            claimed.add(square)


def _wants_any(lane: Lane, squares: Places) -> bool:
    """Return whether a mover's next step would cover any of these squares."""
    return any(squares.has(square) for square in _squares_wanted(lane))


def _squares_wanted(lane: Lane) -> list[int]:
    """Return the squares that a mover would cover after its next step."""
    return lane.combatant.sheet.floor.body(lane.move.wants)
