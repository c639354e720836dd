"""A fork is a copy of a fight, made between two of the referee's steps and played on by itself."""

from __future__ import annotations

from des.engine.plan.orders import Policy
from des.engine.state.combatant import Combatant, Status
from des.engine.state.dice_source import DiceSource
from des.engine.state.fight import Fight
from des.engine.time import questions
from des.engine.time.process import start_process
from des.engine.time.ranks import reroll_later_ranks


def fork(fight: Fight) -> Fight:
    """Return an exact copy of a fight, with the same dice to come. The copy keeps no log."""
    return branch(fight, fight.dice_source, [policy.clone() for policy in fight.policies])


def branch(fight: Fight, dice_source: DiceSource, policies: list[Policy]) -> Fight:
    """Return a copy of a fight that goes on with the given dice and policies."""
    return _start_processes(fight.clone(dice_source, policies))


def fork_with_fresh_dice(fight: Fight, seed: int, number: int) -> Fight:
    """Return a copy of a fight whose dice and agents are reseeded as fight `number` of `seed`."""
    policies = [policy.clone() for policy in fight.policies]
    for index, policy in enumerate(policies):
        policy.reseed(seed, number, index)
    return branch(fight, DiceSource(seed, number), policies)


def fork_as_seen_by(
    fight: Fight, me: Combatant, seed: int, number: int, policies: list[Policy]
) -> Fight:
    """Return a copy of the fight that holds only what this combatant could know.

    The dice are fresh, and `policies` (one for each combatant) stand in for the real agents. The
    choices already made in this wave are forgotten, and so are the enemy's orders.
    """
    enlisted = [policy.enlist(seed, number, index) for index, policy in enumerate(policies)]
    twin = branch(fight, DiceSource(seed, number), enlisted)
    for lane in twin.tick.asking:
        questions.forget_answer(lane)
    for lane in twin.lanes:
        if lane.combatant.side != me.side:
            lane.combatant.script.skip(len(lane.combatant.sheet.script))  # to its very end
            questions.queue(lane, None)
    # An order that holds for a whole round is known to all. One that is rolled each tick is not.
    if not twin.plan.ranked_by_round and not twin.rounds.slotted:
        reroll_later_ranks(twin)
    return twin


def _start_processes(twin: Fight) -> Fight:
    """Start a SimPy process for each lane of a copied fight, and return the fight."""
    for lane in twin.lanes:
        if lane.combatant.health.status is not Status.TO_COME:
            start_process(twin, lane)
            if lane.side is not None:
                start_process(twin, lane.side)
    return twin
