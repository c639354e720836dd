"""Copying a fight between any two of the referee's steps, so that it can be played on apart."""

from __future__ import annotations

from des.engine.plan.orders import Mind
from des.engine.state.cup import Cup
from des.engine.state.fight import Fight
from des.engine.state.fighter import Fighter, Status
from des.engine.time import questions
from des.engine.time.process import start_process
from des.engine.time.ranks import reroll_later_ranks


def fork(fight: Fight) -> Fight:
    """An exact copy, with the same dice to come. It keeps no log."""
    return branch(fight, fight.cup, [mind.clone() for mind in fight.minds])


def branch(fight: Fight, cup: Cup, minds: list[Mind]) -> Fight:
    """A copy with other dice to come, and other minds."""
    return _bring_to_life(fight.clone(cup, minds))


def fork_with_fresh_dice(fight: Fight, seed: int, number: int) -> Fight:
    """An exact copy, but with the dice of another fight to come, and its agents' luck too."""
    minds = [mind.clone() for mind in fight.minds]
    for index, mind in enumerate(minds):
        mind.reseed(seed, number, index)
    return branch(fight, Cup(seed, number), minds)


def imagine(fight: Fight, me: Fighter, seed: int, number: int, minds: list[Mind]) -> Fight:
    """A copy of the fight that holds only what this combatant could know.

    The dice are fresh, and `minds` (one for each combatant) stand in for the real agents. The
    choices already made in this wave are forgotten, and so are the enemy's orders.
    """
    enlisted = [mind.enlist(seed, number, index) for index, mind in enumerate(minds)]
    twin = branch(fight, Cup(seed, number), enlisted)
    for lane in twin.tick.asking:
        questions.forget_answer(lane)
    for lane in twin.lanes:
        if lane.fighter.side != me.side:
            lane.fighter.script.skip(len(lane.fighter.kit.script))
            questions.queue(lane, None)
    if not twin.plan.ranked_by_round and not twin.rounds.slotted:
        reroll_later_ranks(twin)
    return twin


def _bring_to_life(twin: Fight) -> Fight:
    for lane in twin.lanes:
        if lane.fighter.health.status is not Status.TO_COME:
            start_process(twin, lane)
            if lane.side is not None:
                start_process(twin, lane.side)
    return twin
