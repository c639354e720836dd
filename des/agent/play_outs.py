"""A play-out tries an order on a copy of the fight."""

from __future__ import annotations

from dataclasses import dataclass, replace

from des.engine.choice.tactic import Tactic
from des.engine.plan.orders import Choice, CompiledOrder, Policy
from des.engine.referee import play
from des.engine.state.combatant import Status
from des.engine.state.fight import Fight

_WORK_TO_COPY = 8  # units of `PlayOut.work` for each combatant


@dataclass(frozen=True)
class PlayOut:
    """This is the state of a play-out when it stopped."""

    over: bool
    winner: str | None
    rounds: float  # since the choice
    hp: dict[str, int]  # by name, for all who have come onto the field
    work: int = 0  # grows with the CPU time that it took, but is the same on every machine


def as_committed(choice: Choice) -> Choice:
    """Return the choice in a form that the stand-in tactic of a play-out will not abandon.

    An agent may choose again during an `open` phase, but not if its order is scripted. So an order
    that has such a phase is marked as scripted.
    """
    order = choice.begins
    if order is None or not any(phase.open for phase in order.ability.schedules[0].phases):
        return choice
    return Choice(choice.goal, replace(order, scripted=True), choice.target, choice.wait)


def with_first_lines(stand_in: Policy, ways: list[CompiledOrder]) -> Policy:
    """Return a tactic that tries the orders in `ways` first, and then the lines of `stand_in`."""
    if not isinstance(stand_in, Tactic):  # it has no lines, reactions or offers to keep
        return Tactic(stand_in.name, ways, [], {})
    return Tactic(stand_in.name, ways + stand_in.lines, stand_in.reactions, stand_in.offers)


def play_on(fight: Fight, ticks: int) -> PlayOut:
    """Play a copied fight for at most `ticks` native ticks, close it, and return how it stood."""
    began = fight.now
    score = fight.score
    work_before = _work_done(fight)
    fight.pause_after = fight.after(ticks)
    over = play(fight)
    arrived = [
        combatant for combatant in fight.combatants if combatant.health.status is not Status.TO_COME
    ]
    has_winner = score.winner >= 0
    outcome = PlayOut(
        over=over,
        winner=fight.plan.sides[score.winner] if has_winner else None,
        rounds=fight.clock.in_native(fight.now - began) / fight.rounds.length,
        hp={combatant.name: combatant.health.hp for combatant in arrived},
        work=_work_done(fight) - work_before + _WORK_TO_COPY * len(fight.combatants),
    )
    fight.close()
    return outcome


def _work_done(fight: Fight) -> int:
    """Count a fight's changes and choices so far: a measure of work that no machine affects."""
    return fight.changes + sum([combatant.choices for combatant in fight.combatants])
