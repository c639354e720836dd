"""An option costs its native ticks, the walk to its target, and the risk of an interrupt."""

from __future__ import annotations

from math import sqrt
from typing import Final

from des.engine.choice import foresight
from des.engine.choice.consider import may_step
from des.engine.plan.formulas import Number
from des.engine.plan.lists import is_among
from des.engine.plan.orders import Heading
from des.engine.plan.tables import UNLIMITED, Ends
from des.engine.rules import marks
from des.engine.space import routes
from des.engine.space.distance import has_enemy_within, threats_to
from des.engine.state.combatant import Combatant
from des.engine.state.lane import Lane
from des.engine.utility.decision import DecisionContext, Planning
from des.engine.utility.options import Option, length_of
from des.engine.utility.turn_plan import TurnPlan

_USES_PER_DRAW: Final = 3.0  # about how often a weapon is used once it is drawn
_LEAST_SHOTS: Final = 0.5  # the fewest shots that the drawing of a bow is shared among
_THRIFT: Final = 0.9  # discounts a limited spell, so that it has to be clearly better
_HABIT: Final = 0.8  # discounts a change of weapon, so that weapons are not swapped back and forth
_BUSY_ELSEWHERE: Final = 0.5  # discounts the attacks of an enemy who is after someone else
_SLIM_CHANCE: Final = 0.05  # the chance given to something that will hardly work
_OPENING: Final = 1.6  # scales the time of a turn that walks out of a melee, or shoots in one
# scales the time to leave a melee and help in a later turn, as the enemy follows and strikes freely
_UNANSWERED: Final = 2.0
_TURNS_A_SQUARE: Final = 0.01  # so that, of two targets in a turn's walk, the nearer is preferred
_FOR_EVER: Final = float("inf")


def ticks(decision: DecisionContext, option: Option) -> float:
    """Return the native ticks that an option takes, with a share of the time to draw its weapon."""
    fight = decision.fight
    me = decision.me
    if fight.rounds.has_turns:
        return float(fight.rounds.length)  # `time_for` plans the turns
    draw = option.order.draw
    duration = option.ticks(fight, me, afresh=False)
    if decision.is_under_way(option):
        spent = fight.clock.in_native(fight.now - decision.context.lane.action.worked_from)
        return max(1.0, duration - spent)
    if draw is None or not decision.must_draw(option):
        return duration
    draw_ticks = length_of(fight, me, draw.ability, afresh=True)
    if option.ability.missile:
        # It has to be put away again when the enemy comes, so the shots until then share two draws.
        return duration + 2 * draw_ticks / _shots_before_contact(decision, option, duration)
    return duration + draw_ticks / _USES_PER_DRAW


def _shots_before_contact(decision: DecisionContext, option: Option, ticks_a_shot: float) -> float:
    """Return about how many shots a missile weapon would get off before an enemy arrives."""
    left = decision.me.gear_at(option.ability.gear).left
    max_shots = 2 * _USES_PER_DRAW
    is_unlimited = left < 0
    ammunition = max_shots if is_unlimited else float(left)
    shots = min(_time_to_contact(decision) / ticks_a_shot, ammunition)
    return max(_LEAST_SHOTS, min(max_shots, shots))


def steps(decision: DecisionContext, option: Option, target: Combatant) -> int:
    """Return the steps to have a target in reach, going round others if `decision.minds_others`."""
    by_map = steps_by_map(decision, option, target)
    if by_map and decision.minds_others:
        return routes.steps_to_reach(decision.fight, decision.me, target, option.ability.reach)
    return by_map


def steps_by_map(decision: DecisionContext, option: Option, target: Combatant) -> int:
    """Return the steps to have a target in an option's reach, as though nobody were in the way."""
    if target is decision.me:
        return 0
    return routes.steps_by_map(decision.fight, decision.me, target, option.ability.reach)


def time_for(decision: DecisionContext, option: Option, own_ticks: float, squares: int) -> float:
    """Return the native ticks to walk so many squares, and then spend `own_ticks` on an option."""
    fight = decision.fight
    squares = _squares_to_walk(decision, option, squares) if squares else 0
    if fight.rounds.has_turns:
        return _time_in_turns(decision, option, squares)
    if squares == 0:
        return own_ticks
    walk = foresight.time_to_run(fight, decision.me, squares)
    if fight.rounds.slotted:  # the walk uses up the rest of its last round
        walk = (walk // fight.rounds.length + 1) * fight.rounds.length
    return own_ticks + float(walk)


def plan_turns(decision: DecisionContext, option: Option, squares: int) -> TurnPlan:
    """Plan the turns that it takes to draw an option's weapon, walk so many squares, and act."""
    this_turn_only = decision.is_for_this_turn()
    plan = TurnPlan(decision.context, decision.me.pools, this_turn_only)
    _add_to_plan(plan, decision, option, squares)
    return plan


def fits_this_turn(decision: DecisionContext, option: Option) -> bool:
    """Return whether what is left of the present turn can pay for an option, with no walk."""
    # Most are ruled out by one fixed cost, such as the action, which is quicker than a plan.
    first_costs = option.ability.schedules[0].phases[0].costs
    # The first phase is skipped, and so not paid for, if the gear has done it already.
    if first_costs is not None and decision.me.gear_at(option.ability.gear).stage == 0:
        for cost in first_costs:
            amount = cost.amount
            if isinstance(amount, Number) and decision.me.pool_level(cost.pool) < amount.number:
                return False
    return plan_turns(decision, option, squares=0).later_turns == 0


def delays(decision: DecisionContext, first: Option, main: Option, squares: int) -> bool:
    """Return whether using `first` would put off, or cut short, a walk and then `main`."""
    alone = plan_turns(decision, main, squares)
    together = plan_turns(decision, first, squares=0)
    _add_to_plan(together, decision, main, squares)
    return together.later_turns > alone.later_turns or together.share_landed < alone.share_landed


def _add_to_plan(plan: TurnPlan, decision: DecisionContext, option: Option, squares: int) -> None:
    """Have a plan pay for drawing an option's weapon, walking so many squares, and acting."""
    me = decision.me
    ability = option.ability
    draw = option.order.draw
    if draw is not None and decision.must_draw(option):
        plan.act(draw.ability, first_stage=0)
    if squares:
        plan.walk(me.sheet.run, squares)
    uses_gear = ability.gear >= 0
    first_stage_left = me.gear_at(ability.gear).stage if uses_gear else 0  # a bow may be nocked
    plan.act(ability, first_stage_left)


def _time_in_turns(decision: DecisionContext, option: Option, squares: int) -> float:
    """Return the native ticks that an option counts as taking, where a fight is played in turns.

    An option that is only part done in its turn, or that gives the enemy an opening, counts as
    taking longer. One that the present `planning` leaves out takes for ever.
    """
    fight, me = decision.fight, decision.me
    if squares and foresight.time_to_run(fight, me, squares) >= foresight.LONG:
        return _FOR_EVER  # it cannot move
    turns = 1 + _TURNS_A_SQUARE * squares
    if decision.planning is not Planning.NEXT_TURN:
        plan = plan_turns(decision, option, squares)
        if plan.later_turns and decision.is_for_this_turn():
            return _FOR_EVER
        turns = (turns + plan.later_turns) / plan.share_landed
        if plan.later_turns and squares and _leaves_melee_to_aid(decision, option):
            return turns * _UNANSWERED * fight.rounds.length
    shoots_on_the_spot = option.ability.missile and not may_step(fight, me, option.order)
    leaves_opening = squares > 0 and fight.plan.watches_reach
    if (leaves_opening or shoots_on_the_spot) and has_enemy_within(fight, me, reach=1):
        turns *= _OPENING
    return turns * fight.rounds.length


def _leaves_melee_to_aid(decision: DecisionContext, option: Option) -> bool:
    """Return whether a walk for this option would be from an enemy's reach to a friend."""
    if option.ability.harmful:
        return False
    return any(foe.able() for foe in threats_to(decision.fight, decision.me))


def _squares_to_walk(decision: DecisionContext, option: Option, squares: int) -> int:
    """Return how many of these squares are left to walk, after any charge or free step."""
    fight, me = decision.fight, decision.me
    if option.ability.moves:
        most_steps = marks.schedule_of(fight, me, option.ability).most_steps
        return squares if most_steps == UNLIMITED else max(0, squares - most_steps)
    has_free_step = option.order.step is Heading.TOWARD and may_step(fight, me, option.order)
    # With turns, a free step is the only movement of its turn, so it has to be the whole walk.
    if has_free_step and (squares == 1 or not fight.rounds.has_turns):
        return squares - 1
    return squares


def chance_to_catch(decision: DecisionContext, enemy: Combatant) -> float:
    """Return the chance of catching an enemy, which is slim if it is fleeing and no slower."""
    fight = decision.fight
    if _is_leaving(fight.lane_of(enemy)) and not foresight.is_slower(fight, enemy, decision.me):
        return _SLIM_CHANCE
    return 1.0


def discount(decision: DecisionContext, option: Option) -> float:
    """Return the share of an option's utility that counts, given its scarcity, delay and risk."""
    share = 1.0
    if option.is_limited(decision.me):
        share = _THRIFT
    elif decision.must_draw(option):
        share = _HABIT
    if option.ability.missile and _is_too_late_to_shoot(decision, option):
        share *= _SLIM_CHANCE
    # What lands late may never land, and the enemy has the use of its strength meanwhile.
    lifetime = decision.evaluator.lifetime(decision.fight.plan, decision.me)
    share *= lifetime / (lifetime + option.landing)
    # The square root softens the risk, as an interrupted action costs only a part of its time.
    return share * sqrt(_chance_to_finish(decision, option)) if option.can_break else share


def _is_leaving(lane: Lane) -> bool:
    """Return whether a lane is moving away from someone."""
    order = lane.action.order
    return order is not None and order.heading is Heading.AWAY


def _is_too_late_to_shoot(decision: DecisionContext, option: Option) -> bool:
    """Return whether an enemy who is closing in would arrive before this shot could be loosed."""
    fight, me = decision.fight, decision.me
    for lane in fight.targeted_by[me.index]:
        foe = lane.combatant
        is_coming = lane.action.phase.ends is Ends.STEPS and (not _is_leaving(lane))
        if is_coming and foe.side != me.side and not decision.is_under_way(option):
            arrives = foresight.reaches_in(fight, foe, me, foe.reach())
            if arrives < foresight.order_lands_in(fight, me, option.order):
                return True
    return False


def _time_to_contact(decision: DecisionContext) -> int:
    """Return the native ticks until the first enemy with a melee weapon could be in reach."""
    soonest = foresight.LONG
    for enemy in decision.enemies:
        if not enemy.held.item.missile:
            arrives_in = foresight.reaches_in(decision.fight, enemy, decision.me, enemy.reach())
            soonest = min(soonest, arrives_in)
    return soonest


def _chance_to_finish(decision: DecisionContext, option: Option) -> float:
    """Return the chance that no enemy who is in reach, or coming, interrupts an option."""
    fight = decision.fight
    me = decision.me
    chance = 1.0
    foes = threats_to(fight, me)
    for lane in fight.targeted_by[me.index]:
        if lane.is_busy() and lane.combatant.side != me.side and not is_among(lane.combatant, foes):
            foes.append(lane.combatant)
    for foe in foes:
        chance *= _chance_to_withstand(decision, option, foe)
    return max(chance, _SLIM_CHANCE)


def _chance_to_withstand(decision: DecisionContext, option: Option, foe: Combatant) -> float:
    """Return the chance that one foe's attacks do not interrupt an option before it lands."""
    fight = decision.fight
    me = decision.me
    evaluator = decision.evaluator
    attack = evaluator.usual_attack(foe) if foe.able() else None
    if attack is None:
        return 1.0
    outcome = evaluator.outcome(fight.plan, attack, foe, me, gap=1)
    if outcome.damage_chance <= 0:
        return 1.0
    damage_per_hit = round(outcome.harm / outcome.damage_chance)
    risk = outcome.damage_chance * evaluator.chance_to_break(fight.plan, option, me, damage_per_hit)
    exposed_ticks = option.exposed(fight, me)
    exposed_ticks -= foresight.reaches_in(fight, foe, me, attack.ability.reach)
    attacks = max(0.0, exposed_ticks) / attack.ticks(fight, foe, afresh=True)
    if fight.lane_of(foe).action.target is not me:
        attacks *= _BUSY_ELSEWHERE
    # A fraction of an attack scales the risk, and several attacks compound it.
    chance: float = max(0.0, 1 - risk * min(1.0, attacks)) ** max(1.0, attacks)
    return chance
