"""A shot that would land just before an enemy begins a spell may be worth holding, to break it."""

from __future__ import annotations

from des.engine.choice import foresight
from des.engine.choice.foresight import LONG
from des.engine.plan.rules import Kind
from des.engine.plan.tables import Ends
from des.engine.space.distance import gap_between
from des.engine.state.combatant import Combatant
from des.engine.utility import harm
from des.engine.utility.decision import DecisionContext
from des.engine.utility.options import Option


def ticks_to_hold(decision: DecisionContext, shot: Option, caster: Combatant) -> int:
    """Return the native ticks to put a shot off for a caster's next spell, or 0 if it does not pay.

    It pays if the chance to break the spell adds more to the shot than the wait takes from it.
    """
    fight, me = decision.fight, decision.me
    spell = _spell_at_risk(decision, caster)
    lane = decision.context.lane
    has_waited = lane.question.said_at > lane.action.began  # and once is enough
    if spell is None or has_waited or not caster.can_act():
        return 0
    lands_in = foresight.order_lands_in(fight, me, shot.order)
    lands_in += foresight.flight_to(shot.ability, me, caster)
    under_way = fight.lane_of(caster).action.ability()
    is_casting = under_way is not None and under_way.is_spell()
    if is_casting and lands_in < foresight.lands_in(fight, caster) < LONG:
        return 0  # it is in time for this spell
    wait = _next_spell_in(decision, caster, spell) + 1 - lands_in
    if not 0 < wait <= fight.rounds.length:  # what comes later than that is too uncertain
        return 0
    shot_ticks = shot.ticks(fight, me, afresh=True)
    gain = harm.gain_from_breaking(decision, shot, caster, spell)
    return wait if gain * shot_ticks > shot_ticks + wait else 0


def _spell_at_risk(decision: DecisionContext, caster: Combatant) -> Option | None:
    """Return the caster's highest harmful spell with a use left that damage can break, if any."""
    highest: Option | None = None
    for option in decision.evaluator.options_of(caster.sheet):
        ability = option.ability
        is_at_risk = ability.is_spell() and ability.harmful and option.can_break
        if is_at_risk and caster.gear_at(ability.gear).left != 0:
            if highest is None or ability.spell_level > highest.ability.spell_level:
                highest = option
    return highest


def _next_spell_in(decision: DecisionContext, caster: Combatant, spell: Option) -> int:
    """Return the native ticks until a caster is free to begin a spell, or LONG if that is unknown.

    One who is moving is taken to be closing to the spell's range. One who is idle, or fights with a
    weapon, is not expected to cast.
    """
    fight = decision.fight
    action = fight.lane_of(caster).action
    phase = action.phase
    if action.order is None or action.order.ability.kind is Kind.ATTACK:
        return LONG
    if phase.ends is Ends.STEPS:
        is_in_range = gap_between(caster, decision.me) <= spell.ability.reach
        if is_in_range:
            return LONG  # it is moving for some other reason
        return foresight.reaches_in(fight, caster, decision.me, spell.ability.reach)
    if phase.ends is not Ends.TIMED:
        return LONG
    return foresight.ticks_left(fight, caster) + phase.to_end
