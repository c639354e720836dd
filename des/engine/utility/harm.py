"""What an attack or a harmful spell is worth: the strength that it takes from the enemy."""

from __future__ import annotations

from math import sqrt
from typing import Final

from des.engine.choice import foresight
from des.engine.plan.lists import is_among
from des.engine.plan.rules import Moment
from des.engine.rules import marks
from des.engine.space import areas
from des.engine.state.combatant import Combatant
from des.engine.state.outcome import Outcome
from des.engine.utility.decision import DecisionContext
from des.engine.utility.estimator import SHARES
from des.engine.utility.options import Option

_SPELL_BROKEN: Final = 0.4  # of its caster's strength
_CHECK_FAILS: Final = 0.6
_HELD: Final = 0.8  # one who cannot act is less pressing
_ASLEEP: Final = 0.01  # and one whom damage would wake is left till last
_FLEEING: Final = 0.02  # so is one who has been put to flight
_MISJUDGED: Final = 0.15  # at most
_WOKEN: Final = 0.7  # of a sleep is lost on the last enemy, who has to be struck in the end


def utility(
    decision: DecisionContext, option: Option, enemy: Combatant, is_in_reach: bool
) -> float:
    """Return the strength that a harmful option would take from an enemy, and any others in its
    area.
    """
    if option.ability.area < 0 or not is_in_reach:
        return _to_one(decision, option, enemy, is_in_reach)
    total = 0.0
    if not areas.falls_short(decision.me, option.ability, enemy):
        aim = areas.best_aim(
            decision.fight, decision.me, option.ability, enemy, option.order.spell_info
        )
        for one in aim.caught():
            total += _to_one(decision, option, one, True)
    return total


def _to_one(
    decision: DecisionContext, option: Option, enemy: Combatant, is_in_reach: bool
) -> float:
    """Return the strength that an option would take from one enemy.

    Strength goes as the square root of hit points, so that finishing an enemy is worth more than
    scratching a fresh one. `outcome.harms` holds `SHARES` equally likely amounts of damage, and
    `outcome.hurts` is the chance of any. Conditions and a broken spell take a share of the rest.
    """
    outcome, hp = decision.outcome(option, enemy), float(max(1, enemy.health.hp))
    whole, left = sqrt(hp), 0.0
    for harm in outcome.harms:
        left += sqrt(hp - harm) if harm < hp else 0.0
    left = outcome.hurts * left / SHARES + (1 - outcome.hurts) * whole
    if not outcome.is_plain:
        left *= _share_left(decision, option, enemy, outcome)
    taken = whole - left
    if enemy.sheet.has_spells and is_in_reach and _is_in_time(decision, option, enemy):
        taken += (
            left
            * _SPELL_BROKEN
            * max(outcome.breaks, outcome.hurts * _chance_to_lose_spell(decision, enemy))
        )
    if enemy.helpless:
        taken *= _ASLEEP if marks.has_one_ended_by(enemy, Moment.DAMAGED) else _HELD
    elif marks.must_flee(enemy):
        taken *= _FLEEING
    is_overkill = outcome.harm > hp and option.ability.area < 0 and len(decision.enemies) > 1
    if is_overkill and option.is_limited(decision.me):
        taken *= hp / outcome.harm  # it would be better spent on another
    return taken * decision.strength(enemy) * _misjudgement(decision, enemy)


def _misjudgement(decision: DecisionContext, enemy: Combatant) -> float:
    """Return a factor near 1 by which a stat block's danger is misjudged, all through one fight.

    Otherwise one hit point could settle which of two like enemies is picked in every fight, and
    the odds would jump with it.
    """
    return 1 + _MISJUDGED * (
        2 * decision.fight.dice_source.share(enemy.roster_entry.shared_dice) - 1
    )


def _share_left(
    decision: DecisionContext, option: Option, enemy: Combatant, outcome: Outcome
) -> float:
    """Return the share of its strength that the enemy keeps, apart from the damage."""
    step = enemy.sheet.run.schedules[0]
    delay = outcome.delay + outcome.pushed * step.step_top / step.step_bottom  # to walk back
    share = (1 - min(1.0, outcome.ends)) * sqrt(max(0.0, 1 - delay / decision.horizon()))
    share *= 1 + decision.gain_from_pools(enemy, outcome)
    if outcome.max_hp_lost:
        hp = float(max(1, enemy.health.hp))
        lowered = max(1.0, enemy.health.max_hp - outcome.max_hp_lost / outcome.lowers_max_hp)
        share *= 1 - min(1.0, outcome.lowers_max_hp) * (1 - sqrt(min(hp, lowered) / hp))
    for given in outcome.gives:
        if not given.on_me and not enemy.helpless and decision.is_new(enemy, given.mark):
            after = decision.with_mark(enemy, decision.me, given, option.landing)
            loss = min(1.0, given.chance) * (1 - after)
            if given.mark.helpless and is_among(Moment.DAMAGED, given.mark.ends_on):
                loss *= 1 - _WOKEN / float(len(decision.enemies))
            share *= 1 - loss
    return share


def _is_in_time(decision: DecisionContext, option: Option, enemy: Combatant) -> bool:
    """Return whether an option would land before the spell that an enemy is casting."""
    fight, ability = decision.fight, decision.fight.lane_of(enemy).action.ability()
    if ability is None or not ability.is_spell() or decision.must_draw(option):
        return False
    mine = foresight.would_land_in(fight, decision.me, option.ability)
    mine += foresight.flight_to(option.ability, decision.me, enemy)
    return mine < foresight.lands_in(fight, enemy) < foresight.LONG


def _chance_to_lose_spell(decision: DecisionContext, enemy: Combatant) -> float:
    """Return a rough chance that a hit now would break the enemy's casting."""
    rule = decision.fight.lane_of(enemy).action.phase.on_hit
    return 0.0 if rule is None else 1.0 if rule.save is None else _CHECK_FAILS
