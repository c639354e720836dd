"""What an option costs: its native ticks, the walk to its target, and the risk of a break."""

from __future__ import annotations

from math import sqrt
from typing import Final

from des.engine.choice import foresight
from des.engine.choice.consider import may_step
from des.engine.plan.lists import is_among
from des.engine.plan.orders import Heading
from des.engine.plan.tables import Ends
from des.engine.rules import marks
from des.engine.space import routes
from des.engine.space.distance import threats_to
from des.engine.state.combatant import Combatant
from des.engine.state.lane import Lane
from des.engine.utility.decision import DecisionContext
from des.engine.utility.options import Option, length_of

_USES: Final = 3.0  # a weapon that is drawn serves about so often
_THRIFT: Final = 0.9  # a spell that runs out has to be clearly better
_HABIT: Final = 0.8  # and so has another weapon, or it would change them back and forth
_BUSY_ELSEWHERE: Final = 0.5  # one who is after someone else is less of a danger
_LONG_SHOT: Final = 0.05


def ticks(decision: DecisionContext, option: Option) -> float:
    """Return the native ticks that an option takes, with its share of the time
    to draw its weapon.
    """
    fight, me, draw = decision.fight, decision.me, option.order.draw
    whole = option.ticks(fight, me, False)
    if decision.is_under_way(option):
        spent = fight.clock.in_native(fight.now - decision.context.lane.action.worked_from)
        return max(1.0, whole - spent)
    if draw is None or not decision.must_draw(option):
        return whole
    drawing = length_of(fight, me, draw.ability, True)
    if option.ability.missile:  # it has to be put away again when the enemy comes
        left = me.gear_at(option.ability.gear).left
        shots = min(_time_to_contact(decision) / whole, 2 * _USES if left < 0 else float(left))
        return whole + 2 * drawing / max(0.5, min(2 * _USES, shots))
    return whole + drawing / _USES


def steps(decision: DecisionContext, option: Option, target: Combatant) -> int:
    """Return the steps to have a target in an option's reach,
    round others if they are in the way.
    """
    by_map = steps_by_map(decision, option, target)
    if by_map and decision.minds_others:
        return routes.steps_to_reach(decision.fight, decision.me, target, option.ability.reach)
    return by_map


def steps_by_map(decision: DecisionContext, option: Option, target: Combatant) -> int:
    """Return the steps to have a target in an option's reach, as though nobody were in the way."""
    if target is decision.me:
        return 0
    return routes.steps_by_map(decision.fight, decision.me, target, option.ability.reach)


def walking(decision: DecisionContext, option: Option, squares: int) -> float:
    """Return the native ticks to walk so many squares, less any that a charge or a free step
    covers.
    """
    fight, me, order = decision.fight, decision.me, option.order
    if squares and option.ability.moves:
        squares -= max(0, marks.schedule_of(fight, me, option.ability).most_steps)
    elif squares and order.step is Heading.TOWARD and may_step(fight, me, order):
        squares -= 1
    if squares <= 0:
        return 0.0
    time, a_round = foresight.time_to_run(fight, me, squares), fight.rounds.length
    return float((time // a_round + 1) * a_round if fight.rounds.slotted else time)


def chance_to_catch(decision: DecisionContext, enemy: Combatant) -> float:
    """Return how likely a chase is to pay: hardly, if the enemy is running away
    and is no slower.
    """
    fight = decision.fight
    escapes = _is_leaving(fight.lane_of(enemy)) and not foresight.is_slower(
        fight, enemy, decision.me
    )
    return _LONG_SHOT if escapes else 1.0


def discount(decision: DecisionContext, option: Option) -> float:
    """Return the share of an option's utility that counts, given its scarcity, delay and risk."""
    share = (
        _THRIFT if option.is_limited(decision.me) else _HABIT if decision.must_draw(option) else 1.0
    )
    if option.ability.missile and _is_too_late_to_shoot(decision, option):
        share *= _LONG_SHOT
    # What lands late may never land, and the enemy has the use of its strength meanwhile.
    lifetime = decision.evaluator.lifetime(decision.fight.plan, decision.me)
    share *= lifetime / (lifetime + option.landing)
    # What is broken has cost only a part of its time.
    return share * sqrt(_chance_to_finish(decision, option)) if option.can_break else share


def _is_leaving(lane: Lane) -> bool:
    """Return whether a lane is moving away from someone."""
    order = lane.action.order
    return order is not None and order.heading is Heading.AWAY


def _is_too_late_to_shoot(decision: DecisionContext, option: Option) -> bool:
    """Return whether an enemy who is closing in would arrive before this shot could be loosed."""
    fight, me = decision.fight, decision.me
    for lane in fight.seekers[me.index]:
        foe, is_coming = (
            lane.combatant,
            lane.action.phase.ends is Ends.STEPS and not _is_leaving(lane),
        )
        if is_coming and foe.side != me.side and not decision.is_under_way(option):
            arrives = foresight.reaches_in(fight, foe, me, foe.reach())
            if arrives < foresight.would_land_in(fight, me, option.ability):
                return True
    return False


def _time_to_contact(decision: DecisionContext) -> int:
    """Return the native ticks until the first enemy with a melee weapon could be in reach."""
    soonest = foresight.LONG
    for enemy in decision.enemies:
        if not enemy.held.item.missile:
            soonest = min(
                soonest, foresight.reaches_in(decision.fight, enemy, decision.me, enemy.reach())
            )
    return soonest


def _chance_to_finish(decision: DecisionContext, option: Option) -> float:
    """Return the chance that an option is not interrupted by the enemies who are in reach or
    coming.
    """
    fight, me, evaluator, chance = decision.fight, decision.me, decision.evaluator, 1.0
    foes = threats_to(fight, me)
    for lane in fight.seekers[me.index]:
        if lane.is_busy() and lane.combatant.side != me.side and not is_among(lane.combatant, foes):
            foes.append(lane.combatant)
    for foe in foes:
        attack = evaluator.usual_attack(foe) if foe.able() else None
        if (
            attack is not None
            and (blow := evaluator.outcome(fight.plan, attack, foe, me, 1)).hurts > 0
        ):
            damage = round(blow.harm / blow.hurts)
            risk = blow.hurts * evaluator.chance_to_break(fight.plan, option, me, damage)
            time = option.exposed(fight, me)
            time -= foresight.reaches_in(fight, foe, me, attack.ability.reach)
            blows = max(0.0, time) / attack.ticks(fight, foe, True)
            blows *= 1.0 if fight.lane_of(foe).action.target is me else _BUSY_ELSEWHERE
            chance *= max(0.0, 1 - risk * min(1.0, blows)) ** max(1.0, blows)
    return max(chance, _LONG_SHOT)
