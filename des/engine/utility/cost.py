"""An option costs its native ticks, the walk to its target, and the risk of an interrupt."""

from __future__ import annotations

from math import sqrt
from typing import Final

from des.engine.choice import foresight
from des.engine.choice.consider import may_step
from des.engine.plan.formulas import Number
from des.engine.plan.lists import is_among
from des.engine.plan.orders import Heading
from des.engine.plan.tables import UNLIMITED, Ends, Shape
from des.engine.rules import marks, pools
from des.engine.space import routes
from des.engine.space.distance import gap_between, has_enemy_within, threats_to
from des.engine.state.combatant import Combatant
from des.engine.state.lane import Lane
from des.engine.utility import footing, restraint
from des.engine.utility.decision import DecisionContext, Planning
from des.engine.utility.options import Option, length_of
from des.engine.utility.turn_plan import TurnPlan

_USES_PER_DRAW: Final = 3.0  # about how often a weapon is used once it is drawn
_LEAST_SHOTS: Final = 0.5  # the fewest shots that the drawing of a bow is shared among
_THRIFT: Final = 0.9  # discounts a limited spell, so that it has to be clearly better
_HABIT: Final = 0.8  # discounts a change of weapon, so that weapons are not swapped back and forth
_BUSY_ELSEWHERE: Final = 0.5  # discounts the attacks of an enemy who is after someone else
_SLIM_CHANCE: Final = 0.05  # the chance given to something that will hardly work
_THRIFT_A_LEVEL: Final = 0.97  # in turns, a further discount for each level of the spell
_OPENING: Final = 0.6  # the share of a turn lost to each free attack, or by shooting in a melee
_RUN_DOWN: Final = 0.25  # in turns, the chance given to catching one who flees but is slower
_HAZARD: Final = 0.25  # discounts a walk into a harmful zone, or up to an enemy who is stuck
_CASTS_UP_CLOSE: Final = 0.7  # discounts a frail caster's walk toward the enemy to cast a spell
_WAITS_UP_CLOSE: Final = 0.4  # likewise, if the spell is a touch or has to wait for a turn
_HANGS_BACK: Final = 0.5  # discounts the shots of a fighter who is needed at the front
_BETTER_IN_MELEE: Final = 1.15  # such a fighter's melee weapon does so many times the damage
# discounts leaving a melee to aid a friend in a later turn, as the enemy follows and strikes freely
_UNANSWERED: Final = 0.5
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
        reach = _reach_at(decision, option, target)
        return routes.steps_to_reach(decision.fight, decision.me, target, reach)
    return by_map


def steps_by_map(decision: DecisionContext, option: Option, target: Combatant) -> int:
    """Return the steps to have a target in an option's reach, as though nobody were in the way."""
    if target is decision.me:
        return 0
    reach = _reach_at(decision, option, target)
    return routes.steps_by_map(decision.fight, decision.me, target, reach)


def _reach_at(decision: DecisionContext, option: Option, target: Combatant) -> int:
    """Return the gap from which an option reaches a target, at the end of a straight walk at it.

    A cone or a line covers fewer squares along a diagonal. In turns, that may cost the action.
    """
    ability = option.ability
    if ability.shape is Shape.BURST or not decision.fight.rounds.has_turns:
        return ability.reach
    return footing.gap_to_cover(decision.me, ability, target)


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


def fits_a_fresh_turn(decision: DecisionContext, option: Option, squares: int) -> bool:
    """Return whether a whole turn could pay for a walk of so many squares, and all of an option."""
    plan = TurnPlan(decision.context, pools.full_for_turn(decision.fight, decision.me))
    _add_to_plan(plan, decision, option, squares)
    return plan.later_turns == 0 and plan.share_landed == 1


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

    An option that is only part done in its turn, or a shot from within a melee, counts as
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
    if option.is_shot and not squares:
        turns *= 1 + _OPENING * footing.hindrances(decision, option)
    return turns * fight.rounds.length


def lands_this_turn(decision: DecisionContext, option: Option, squares: int) -> bool:
    """Return whether the present turn can pay for a walk of so many squares, and then an option."""
    if decision.planning is Planning.NEXT_TURN:
        return False
    return not plan_turns(decision, option, _squares_to_walk(decision, option, squares)).later_turns


def walk_discount(
    decision: DecisionContext, option: Option, target: Combatant, squares: int
) -> float:
    """Return the share of an option's utility that counts, given the risks of a walk in turns."""
    fight, me = decision.fight, decision.me
    share = 1.0
    if target.side == me.side:
        if not lands_this_turn(decision, option, squares):
            if _has_helper_near(decision, option, target):
                return 0.0
            if _has_helper_waiting(decision, target):
                return _SLIM_CHANCE
            if _is_in_melee(decision):
                return _UNANSWERED
    elif option.ability.melee and target.marks and restraint.is_pinned(fight, target):
        share = _HAZARD
    elif option.ability.is_spoken and decision.sturdiness() < 1:
        keeps_distance = option.ability.reach > 1 and lands_this_turn(decision, option, squares)
        share = _CASTS_UP_CLOSE if keeps_distance else _WAITS_UP_CLOSE
    if fight.zones and footing.crosses_hazard(fight, me, target, squares):
        share *= _HAZARD
    is_free_step = not option.ability.moves and not _squares_to_walk(decision, option, squares)
    if fight.plan.watches_reach and not is_free_step:
        share /= 1 + _OPENING * footing.openings(decision, target, squares)
    return share


def share_for_hanging_back(decision: DecisionContext, option: Option) -> float:
    """Return the share of a shot's utility that counts, which is less if a friend needs relief.

    That is so for a sturdy fighter who is better in melee, while a frailer friend is in one.
    """
    fight, me = decision.fight, decision.me
    evaluator = decision.evaluator
    if decision.planning is Planning.THIS_TURN:
        return 1.0  # it has gone as far as it can
    if not evaluator.is_better_in_melee(fight.plan, me, option.order.weapon(), _BETTER_IN_MELEE):
        return 1.0
    lifetime = evaluator.lifetime(fight.plan, me)
    for friend in decision.friends():
        if friend is not me and has_enemy_within(fight, friend, reach=1):
            if evaluator.lifetime(fight.plan, friend) < lifetime:
                return _HANGS_BACK
    return 1.0


def _has_helper_waiting(decision: DecisionContext, friend: Combatant) -> bool:
    """Return whether another ally has just walked up to a friend, to aid it in its next turn."""
    for lane in decision.fight.targeted_by[friend.index]:
        helper = lane.combatant
        if helper.side == friend.side and helper is not decision.me and lane.move.taken:
            if helper.can_act() and gap_between(helper, friend) == 1:
                return True
    return False


def _has_helper_near(decision: DecisionContext, option: Option, friend: Combatant) -> bool:
    """Return whether another ally, who is in no melee, could give the same aid with no walk."""
    fight = decision.fight
    for helper in decision.friends():
        options = decision.evaluator.aid_options.get(helper.index)
        if options is None or helper is decision.me or helper is friend or not helper.can_act():
            continue
        if gap_between(helper, friend) > option.ability.reach or threats_to(fight, helper):
            continue
        for same in options:
            if same.name == option.name:
                if same.ability.gear < 0 or helper.gear_at(same.ability.gear).left != 0:
                    return True
    return False


def _is_in_melee(decision: DecisionContext) -> bool:
    """Return whether an enemy who is not helpless has the combatant in reach."""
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
    if fight.rounds.has_turns and enemy.marks and marks.must_flee(enemy):
        return _RUN_DOWN if foresight.is_slower(fight, enemy, decision.me) else _SLIM_CHANCE
    if _is_leaving(fight.lane_of(enemy)) and not foresight.is_slower(fight, enemy, decision.me):
        return _SLIM_CHANCE
    return 1.0


def discount(decision: DecisionContext, option: Option) -> float:
    """Return the share of an option's utility that counts, given its scarcity, delay and risk."""
    share = 1.0
    if option.is_limited(decision.me):
        share = _THRIFT
        if decision.fight.rounds.has_turns and option.ability.spell_level > 1:
            share *= _THRIFT_A_LEVEL ** float(option.ability.spell_level - 1)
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
