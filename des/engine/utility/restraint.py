"""Some enemies are best left alone, and some spells are best kept for a harder fight."""

from __future__ import annotations

from typing import Final

from des.engine.plan.rules import Kind
from des.engine.rules import marks
from des.engine.space.distance import has_enemy_within
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight
from des.engine.state.outcome import Outcome
from des.engine.utility import footing
from des.engine.utility.decision import DecisionContext
from des.engine.utility.estimator import SHARES
from des.engine.utility.options import Option

_PATIENCE: Final = 2  # rounds in which nobody is hurt, after which nothing is held back
_LIKELY: Final = 0.7  # a hit that fells its target this often is worth the risk of waking it
_MINOR_LEVEL: Final = 1  # a harmful spell up to this level may be spent to end a fight sooner
_FULL_YIELD: Final = 2.0  # an area is well used on hit points of so many times its damage


def is_stalled(fight: Fight) -> bool:
    """Return whether nobody has been hurt for so long that waiting may never end the fight."""
    return fight.now - fight.score.progress_at >= patience(fight)


def patience(fight: Fight) -> int:
    """Return the ticks for which a combatant will wait for something to change."""
    return fight.clock.span(_PATIENCE * fight.rounds.length)


def are_all_out_of_fight(fight: Fight, enemies: list[Combatant]) -> bool:
    """Return whether each of these is fleeing, asleep or held for a long time."""
    for enemy in enemies:
        if not enemy.marks or not marks.is_out_of_fight(fight, enemy):
            return False
    return True


def is_any_out_of_fight(fight: Fight, enemies: list[Combatant]) -> bool:
    """Return whether any of these is fleeing, asleep or held for a long time."""
    for enemy in enemies:
        if enemy.marks and marks.is_out_of_fight(fight, enemy):
            return True
    return False


def leaves_alone(decision: DecisionContext, option: Option, enemy: Combatant, steps: int) -> bool:
    """Return whether to keep an option from an enemy who is out of the fight, `steps` away.

    Damage is not to bring it back while others fight on, or if a friend can slay it outright.
    Nor is the rest of a turn spent on going after it.
    """
    fight = decision.fight
    if is_stalled(fight):
        return False
    others_fight_on = marks.has_fighting_enemy(fight, decision.me)
    if marks.is_freed_by_damage(enemy) and _would_rouse(decision.outcome(option, enemy), enemy):
        if others_fight_on or (enemy.helpless and _friend_can_slay(decision, enemy)):
            return True
    takes_effort = steps > 0 or decision.must_draw(option) or option.is_limited(decision.me)
    return others_fight_on and takes_effort and decision.is_for_this_turn()


def _would_rouse(outcome: Outcome, enemy: Combatant) -> bool:
    """Return whether an outcome's damage would too often leave an enemy on its feet."""
    if outcome.damage_chance <= 0 or outcome.ends >= _LIKELY * outcome.damage_chance:
        return False
    felling_shares = 0
    for damage in outcome.damage_quartiles:
        if damage >= enemy.health.hp:
            felling_shares += 1
    return felling_shares < _LIKELY * SHARES


def _friend_can_slay(decision: DecisionContext, enemy: Combatant) -> bool:
    """Return whether a friend has a melee attack that would kill this enemy outright."""
    evaluator = decision.evaluator
    for friend in decision.friends():
        if friend.can_act() and not marks.forbid(friend, Kind.MOVE):
            for option in evaluator.options_of(friend.sheet):
                if option.ability.melee:
                    outcome = evaluator.outcome(decision.fight.plan, option, friend, enemy, gap=1)
                    if outcome.ends >= _LIKELY:
                        return True
    return False


def waits_outside(decision: DecisionContext, enemy: Combatant, steps: int) -> bool:
    """Return whether to keep out of a harmful zone, as the enemy can do no harm from there."""
    fight = decision.fight
    strikes_from_afar = enemy.held.item.missile or enemy.sheet.has_spells
    if is_stalled(fight) or (enemy.can_act() and strikes_from_afar):
        return False
    if has_enemy_within(fight, enemy, enemy.reach()):
        return False
    return footing.crosses_hazard(fight, decision.me, enemy, steps)


def is_risky_walk(decision: DecisionContext, option: Option, enemy: Combatant, steps: int) -> bool:
    """Return whether a walk enters a harmful zone, or takes a weak caster into an enemy's reach.

    A caster is weak if it is frail, or has lost half of its hit points.
    """
    fight, me = decision.fight, decision.me
    if fight.zones and footing.crosses_hazard(fight, me, enemy, steps):
        return not is_stalled(fight)
    if not option.ability.is_spoken or is_stalled(fight):
        return False
    if not footing.walks_into_reach(decision, enemy, steps):
        return False
    return 2 * me.health.hp <= me.health.max_hp or decision.is_frail_caster()


def is_pinned(fight: Fight, enemy: Combatant) -> bool:
    """Return whether an enemy cannot move, and can harm nobody from where it is."""
    if not marks.forbid(enemy, Kind.MOVE) or enemy.held.item.missile or enemy.sheet.has_spells:
        return False
    return not has_enemy_within(fight, enemy, enemy.reach())


def saves_spell(decision: DecisionContext, option: Option) -> bool:
    """Return whether a limited spell is kept, as the fight is as good as won without it."""
    ability = option.ability
    if ability.heals or not decision.is_nearly_won() or is_stalled(decision.fight):
        return False
    if ability.harmful and ability.spell_level <= _MINOR_LEVEL:
        return not marks.has_fighting_enemy(decision.fight, decision.me)
    return not ability.is_quickened or ability.spell_level >= _MINOR_LEVEL


def share_of_yield(decision: DecisionContext, option: Option, victim: Combatant) -> float:
    """Return how much of a good use of a limited area spell one victim makes, where 1 is all."""
    outcome = decision.outcome(option, victim)
    if not outcome.is_plain:
        return 1.0  # it does more than damage
    if outcome.harm <= 0 or (victim.marks and marks.is_out_of_fight(decision.fight, victim)):
        return 0.0
    return float(max(1, victim.health.hp)) / (_FULL_YIELD * outcome.harm)
