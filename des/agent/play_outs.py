"""Trying an order out on a copy of the fight."""

from __future__ import annotations

from dataclasses import dataclass, replace

from des.engine.fighter import TO_COME
from des.engine.lane import Lane
from des.engine.referee import play


@dataclass(frozen=True)
class PlayOut:
    """How a play-out stood when it stopped."""

    over: bool
    winner: str | None
    rounds: float  # since the choice
    hp: dict[str, int]  # by name, for all who have come onto the field


def hold_to(lane: Lane) -> None:
    """Keep the stand-in from thinking better of the lane's answer while it waits at a gate."""
    order = lane.answer
    if order is not None and any(p.open for p in lane.fighter.routine(order.ability).phases):
        lane.answer = replace(order, scripted=True)


def play_on(lane: Lane, ticks: int) -> PlayOut:
    """Play an imagined fight for so many native ticks at most, and throw it away."""
    fight = lane.fight
    began = fight.now
    fight.pause_after = fight.after(ticks)
    outcome = PlayOut(
        over=play(fight),
        winner=None if fight.winner < 0 else fight.plan.sides[fight.winner],
        rounds=fight.clock.in_native(fight.now - began) / fight.rules.round,
        hp={one.name: one.hp for one in fight.fighters if one.state != TO_COME},
    )
    fight.close()
    return outcome
