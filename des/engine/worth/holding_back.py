"""Letting the enemy come, so that its front rank arrives far from the help of its shooters."""

from __future__ import annotations

from typing import Final

from des.engine.choice.foresight import LONG, reaches_in
from des.engine.space.distance import gap_between, has_enemy_within, in_range
from des.engine.state.fighter import Fighter
from des.engine.worth.scene import Scene

_FAR_OFF: Final = 12  # squares
_AS_GOOD: Final = 0.8  # of the enemy's shooting
_PATIENCE: Final = 2  # rounds in which nobody is hurt, or in which the enemy stays put


def pays(scene: Scene) -> bool:
    """While the enemy is far off and has to close in, and our side shoots as well as it does."""
    fight, me = scene.fight, scene.me
    nearest = scene.enemy_nearest_to(me)
    if nearest is None or gap_between(me, nearest) <= _FAR_OFF:
        return False
    patience = fight.clock.span(_PATIENCE * fight.rounds.length)
    if fight.now - fight.score.progress_at >= patience:
        return False
    ours = theirs = 0.0
    for friend in scene.friends():
        if has_enemy_within(fight, friend, friend.reach()):
            return False
        ours += _shooting(scene, friend, nearest)
    has_to_close = False
    for enemy in scene.enemies if ours else []:
        shooting = _shooting(scene, enemy, me)
        theirs += shooting
        has_to_close = has_to_close or (shooting == 0 and _may_come(scene, enemy, patience))
    return has_to_close and ours >= _AS_GOOD * theirs


def _may_come(scene: Scene, enemy: Fighter, patience: int) -> bool:
    fight = scene.fight
    if fight.now - max(enemy.moved_at, enemy.recruit.joins) >= patience:
        return False
    return reaches_in(fight, enemy, scene.me, enemy.reach()) < LONG


def _shooting(scene: Scene, who: Fighter, foe: Fighter) -> float:
    """Its threat, if it can harm the foe from where it stands with what it has ready."""
    for option in scene.judge.options_of(who.kit) if who.able() else []:
        ability = option.ability
        is_ready = option.order.draw is None or option.order.weapon() == who.in_hand
        if ability.harmful and is_ready and who.gear_at(ability.gear).left != 0:
            if in_range(scene.fight, who, foe, ability.reach):
                return scene.judge.threat(scene.fight.plan, who)
    return 0.0
