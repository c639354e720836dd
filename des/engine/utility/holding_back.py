"""A side may let the enemy come, so that its front rank arrives far from its shooters' help."""

from __future__ import annotations

from typing import Final

from des.engine.choice.foresight import LONG, reaches_in
from des.engine.plan.rules import Kind
from des.engine.rules import marks
from des.engine.space.distance import gap_between, has_enemy_within, in_range
from des.engine.state.combatant import Combatant
from des.engine.utility import restraint
from des.engine.utility.decision import DecisionContext

_FAR_OFF: Final = 12  # squares; nobody waits for an enemy who is this near
_AS_GOOD: Final = 0.8  # our shooting must be at least this share of the enemy's


def pays(decision: DecisionContext, would_arrive_idle: bool) -> bool:
    """Return whether waiting pays: the enemy is far off, must close in, and cannot outshoot us.

    Any distance is far for one who `would_arrive_idle`, with too little of its turn left to strike.
    """
    fight, me = decision.fight, decision.me
    nearest = decision.enemy_nearest_to(me)
    if nearest is None or (gap_between(me, nearest) <= _FAR_OFF and not would_arrive_idle):
        return False
    if restraint.is_stalled(fight):  # or both sides might wait for ever
        return False
    our_shooting = their_shooting = 0.0
    for friend in decision.friends():
        if has_enemy_within(fight, friend, friend.reach()):
            return False  # the melee has begun
        our_shooting += _shooting(decision, friend, nearest)
    if not our_shooting:
        return False
    one_must_come = False  # some enemy cannot shoot, and may be on its way
    for enemy in decision.enemies:
        shooting = _shooting(decision, enemy, me)
        their_shooting += shooting
        if shooting == 0 and not one_must_come:
            one_must_come = _may_come(decision, enemy)
    return one_must_come and our_shooting >= _AS_GOOD * their_shooting


def _may_come(decision: DecisionContext, enemy: Combatant) -> bool:
    """Return whether an enemy has moved or joined lately, and can reach us."""
    fight = decision.fight
    if fight.now - max(enemy.moved_at, enemy.roster_entry.joins) >= restraint.patience(fight):
        return False
    if marks.must_flee(enemy) or marks.forbid(enemy, Kind.MOVE):
        return False
    goal = fight.lane_of(enemy).action.target
    if fight.rounds.has_turns and goal is not None and goal.side == enemy.side:
        return False  # it is busy with its own side
    return reaches_in(fight, enemy, decision.me, enemy.reach()) < LONG


def _shooting(decision: DecisionContext, who: Combatant, foe: Combatant) -> float:
    """Return a combatant's threat if it can harm the foe from where it stands, and otherwise 0."""
    if not who.able():
        return 0.0
    for option in decision.evaluator.options_of(who.sheet):
        ability = option.ability
        is_ready = option.order.draw is None or option.order.weapon() == who.in_hand
        if ability.harmful and is_ready and who.gear_at(ability.gear).left != 0:
            if in_range(decision.fight, who, foe, ability.reach):
                return decision.evaluator.threat(decision.fight.plan, who)
    return 0.0
