"""This module says, for the log, why `best` took its target. An unlogged fight never asks.

A score mixes many things, so a reason names one that it counts and in which the target leads.
"""

from __future__ import annotations

from des.engine.choice import foresight
from des.engine.choice.reasons import (
    AS_BEFORE,
    about_target,
    is_nearest,
    is_only_enemy,
    rivals_within,
)
from des.engine.plan.orders import Choice
from des.engine.space.distance import gap_between, straight_line
from des.engine.state.combatant import Combatant
from des.engine.utility.decision import DecisionContext, Planning
from des.engine.utility.options import Option


def add_why_target(
    choice: Choice,
    decision: DecisionContext,
    option: Option | None,
    target: Combatant | None,
    steps: int,
) -> Choice:
    """Put the reason for a logged choice's target before any that it has, and return the choice.

    `steps` is the length of the walk that brings the target into reach.
    """
    if decision.fight.journal is None or option is None or target is None:
        return choice
    if choice.target == target.index:  # a step back is aimed at somebody else
        if target.side == decision.me.side:
            words = _why_friend(option, target)
        else:
            words = _why_enemy(decision, option, target, steps)
        clauses = [about_target(decision.fight, words), choice.why]
        choice.why = "; ".join([clause for clause in clauses if clause])
    return choice


def _why_friend(option: Option, friend: Combatant) -> str:
    """Return why a helpful option is used on this friend, or nothing if it has no other target."""
    if not option.ability.aimed or option.ability.reach == 0:
        return ""
    return "down" if friend.is_down() else "the one it helps most"


def _why_enemy(decision: DecisionContext, option: Option, target: Combatant, steps: int) -> str:
    """Return why an option is used on this enemy, and not on another."""
    fight, me = decision.fight, decision.me
    ability = option.ability
    if is_only_enemy(fight, me):
        return "the only enemy"
    if not ability.harmful:
        return "that of its next attack"  # it takes aim
    if decision.is_under_way(option) and target is decision.context.lane.action.target:
        return AS_BEFORE
    rivals = [enemy for enemy in decision.enemies if enemy is not target]
    if decision.planning is Planning.QUICKENED and not rivals:
        return "that of its next attack"
    if steps:
        if is_nearest(fight, me, target):
            return "the nearest"
    elif ability.area >= 0:
        return "where the area does most"
    elif ability.melee:
        in_reach = rivals_within(fight, me, target, ability.reach)
        if not in_reach:
            return "the only one in reach"
        return _lead_over(decision, option, target, in_reach, " in reach")
    elif all(gap_between(me, rival) > ability.reach for rival in rivals):
        if not rivals_within(fight, me, target, ability.reach):
            return "the only one in range"
    enemies = sum([len(one.members) for one in fight.ground.sectors if one.side != me.side])
    scope = "" if len(rivals) + 1 == enemies else " nearby"  # in a crowd, not all are weighed
    return _lead_over(decision, option, target, rivals, scope)


def _lead_over(
    decision: DecisionContext,
    option: Option,
    target: Combatant,
    rivals: list[Combatant],
    scope: str,
) -> str:
    """Return the first thing in which the target leads its rivals. `scope` says who those are."""
    fight, me = decision.fight, decision.me
    if not rivals:
        return "the only one nearby"
    if _could_break_spell(decision, option, target):
        return "casting a spell"
    outcome = decision.outcome(option, target)
    hp = target.health.hp
    usual_hit_fells = outcome.damage_chance > 0 and hp <= outcome.harm / outcome.damage_chance
    if usual_hit_fells and 2 * hp <= target.health.max_hp:
        return "nearly down"
    everyone = [target, *rivals]
    if _first_leads([decision.evaluator.threat(fight.plan, one) for one in everyone]):
        return "the most dangerous" + scope
    if outcome.harm > 0 and _first_leads([float(-one.health.hp) for one in everyone]):
        return "the weakest" + scope
    if _first_leads([decision.outcome(option, one).harm for one in everyone]):
        return "the easiest to hurt" + scope
    is_closest = _first_leads([float(-straight_line(me, one)) for one in everyone])
    if is_closest and is_nearest(fight, me, target):
        return "the nearest"
    is_like_the_rest = all(one.sheet is target.sheet and one.health.hp == hp for one in rivals)
    return "as good as any" + scope if is_like_the_rest else "the best on balance"


def _could_break_spell(decision: DecisionContext, option: Option, enemy: Combatant) -> bool:
    """Return whether an enemy is casting a spell that a hit breaks, and the option lands first."""
    fight = decision.fight
    action = fight.lane_of(enemy).action
    ability = action.ability()
    if ability is None or not ability.is_spell() or action.phase.on_hit is None:
        return False
    spell_lands_in = foresight.lands_in(fight, enemy)
    option_lands_in = foresight.order_lands_in(fight, decision.me, option.order)
    return option_lands_in < spell_lands_in and spell_lands_in < foresight.LONG


def _first_leads(values: list[float]) -> bool:
    """Return whether no value is above the first, and some value is below it."""
    return values[0] == max(values) and values[0] > min(values)
