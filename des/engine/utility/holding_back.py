"""Letting the enemy come, so that its front rank arrives far from the help of its shooters."""

from __future__ import annotations

from typing import Final

from des.engine.choice.foresight import LONG, reaches_in
from des.engine.space.distance import gap_between, has_enemy_within, in_range
from des.engine.state.combatant import Combatant
from des.engine.utility.decision import DecisionContext

_FAR_OFF: Final = 12  # squares
_AS_GOOD: Final = 0.8  # of the enemy's shooting
_PATIENCE: Final = 2  # rounds in which nobody is hurt, or in which the enemy stays put


def pays(decision: DecisionContext) -> bool:
    """Return whether to wait: the enemy is far off and has to close in, and our side shoots as
    well.
    """
    fight, me = decision.fight, decision.me
    nearest = decision.enemy_nearest_to(me)
    if nearest is None or gap_between(me, nearest) <= _FAR_OFF:
        return False
    patience = fight.clock.span(_PATIENCE * fight.rounds.length)
    if fight.now - fight.score.progress_at >= patience:
        return False
    ours = theirs = 0.0
    for friend in decision.friends():
        if has_enemy_within(fight, friend, friend.reach()):
            return False
        ours += _shooting(decision, friend, nearest)
    has_to_close = False
    for enemy in decision.enemies if ours else []:
        shooting = _shooting(decision, enemy, me)
        theirs += shooting
        has_to_close = has_to_close or (shooting == 0 and _may_come(decision, enemy, patience))
    return has_to_close and ours >= _AS_GOOD * theirs


def _may_come(decision: DecisionContext, enemy: Combatant, patience: int) -> bool:
    """Return whether an enemy has moved or joined lately, and has a way to reach us."""
    fight = decision.fight
    if fight.now - max(enemy.moved_at, enemy.roster_entry.joins) >= patience:
        return False
    return reaches_in(fight, enemy, decision.me, enemy.reach()) < LONG


def _shooting(decision: DecisionContext, who: Combatant, foe: Combatant) -> float:
    """Return a combatant's threat if it can harm the foe from where it stands, and otherwise 0."""
    for option in decision.evaluator.options_of(who.sheet) if who.able() else []:
        ability = option.ability
        is_ready = option.order.draw is None or option.order.weapon() == who.in_hand
        if ability.harmful and is_ready and who.gear_at(ability.gear).left != 0:
            if in_range(decision.fight, who, foe, ability.reach):
                return decision.evaluator.threat(decision.fight.plan, who)
    return 0.0
