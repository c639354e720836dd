"""Trying an order out on a copy of the fight."""

from __future__ import annotations

from dataclasses import dataclass, replace

from des.engine.choice.tactic import Tactic
from des.engine.plan.orders import Choice, CompiledOrder, Policy
from des.engine.referee import play
from des.engine.state.combatant import Status
from des.engine.state.fight import Fight

_WORK_TO_COPY = 8  # a combatant


@dataclass(frozen=True)
class PlayOut:
    """How a play-out stood when it stopped."""

    over: bool
    winner: str | None
    rounds: float  # since the choice
    hp: dict[str, int]  # by name, for all who have come onto the field
    work: int = 0  # grows with the CPU time that it took, but is the same on every machine


def held_to(choice: Choice) -> Choice:
    """Keep the stand-in from thinking better of a choice while it waits at a gate."""
    order = choice.begins
    if order is None or not any(phase.open for phase in order.ability.schedules[0].phases):
        return choice
    return Choice(choice.goal, replace(order, scripted=True), choice.target, choice.wait)


def with_habit(stand_in: Policy, ways: list[CompiledOrder]) -> Policy:
    """Return the stand-in policy with an order added as its first line."""
    if not isinstance(stand_in, Tactic):
        return Tactic(stand_in.name, ways, [], {})
    return Tactic(stand_in.name, ways + stand_in.lines, stand_in.reactions, stand_in.offers)


def play_on(fight: Fight, ticks: int) -> PlayOut:
    """Play an imagined fight for so many native ticks at most, and throw it away."""
    began, score, done = fight.now, fight.score, _work_done(fight)
    fight.pause_after = fight.after(ticks)
    over = play(fight)
    came = [one for one in fight.combatants if one.health.status is not Status.TO_COME]
    outcome = PlayOut(
        over=over,
        winner=None if score.winner < 0 else fight.plan.sides[score.winner],
        rounds=fight.clock.in_native(fight.now - began) / fight.rounds.length,
        hp={one.name: one.health.hp for one in came},
        work=_work_done(fight) - done + _WORK_TO_COPY * len(fight.combatants),
    )
    fight.close()
    return outcome


def _work_done(fight: Fight) -> int:
    """Return a measure of the work that a play-out took, which is the same on every machine."""
    return fight.changes + sum([one.choices for one in fight.combatants])
