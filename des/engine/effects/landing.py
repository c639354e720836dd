"""An action lands in two steps: it is rolled from the state that all share, and then applied."""

from __future__ import annotations

from des.engine.choice.targets import pick, target_trouble
from des.engine.effects import flight
from des.engine.plan.clock import NEVER
from des.engine.plan.dice import RULE
from des.engine.plan.orders import CompiledOrder
from des.engine.plan.rules import Kind, Moment
from des.engine.plan.tables import Ability, Shape
from des.engine.rules import marks, pools, rolls
from des.engine.space import areas
from des.engine.space.distance import gap_to_square, sees_square
from des.engine.state import events
from des.engine.state.area import Area
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane
from des.engine.state.pending import Source
from des.engine.time import phases
from des.engine.time.movement import meet


def work_out(fight: Fight, lane: Lane, order: CompiledOrder) -> None:
    """Roll the effects of an action as it lands, or log why it is wasted.

    The effects are left pending, so nothing that another action of this wave could see changes yet.
    """
    action = lane.action
    if order.blows is not None:  # a routine: each landing is its next blow
        order = order.blows[action.landed % len(order.blows)]
    ability = order.ability
    is_first = not action.landed
    phases.note_landing(lane, order)
    context = Context(fight, lane, order, action.target, RULE)
    context.source = Source(lane.combatant.index, action.id, ability, cause="")
    trouble = _why_unaffordable(context, ability)
    if not trouble and ability.aimed:
        trouble = _keep_or_switch_target(context, order)
    if not trouble:
        _take_effect(context, order)
    elif is_first:  # an action that lands several times is wasted only if its first landing is
        events.wasted(fight, lane, order, trouble)
    if ability.own_effects:  # these follow even if the action was wasted
        context.target = lane.action.target
        rolls.work_out(ability.own_effects, context)


def apply(fight: Fight, lane: Lane, order: CompiledOrder) -> None:
    """Make the changes that follow from the action's kind, such as drawing or standing up."""
    ability = order.ability
    me = lane.combatant
    target = lane.action.target
    if ability.kind is Kind.ATTACK:
        marks.happen_if_awaited(fight, me, Moment.ATTACKS, target)
    elif ability.harmful and ability.is_spell():
        marks.happen(fight, me, Moment.CASTS_TO_HARM, target)
        if ability.rolls_to_hit:  # such a spell counts as an attack too
            marks.end_on(fight, me, Moment.ATTACKS)
    elif ability.kind is Kind.DRAW:
        me.held.put_away()
        me.take_in_hand(ability.gear)
        events.draw(fight, lane)
        meet(fight, me, came_from=me.place)  # the new weapon may have a longer reach
    elif ability.kind is Kind.STAND:
        marks.happen(fight, me, Moment.STANDS, other=None)


def _why_unaffordable(context: Context, ability: Ability) -> str:
    """Return why the action cannot be paid for, such as "none left", or "" if it can.

    Each shot needs its own arrow, but all else is paid once, however often the action lands.
    """
    is_paid = context.lane.action.paid
    uses_gear = ability.aimed and ability.gear >= 0
    if uses_gear and (ability.missile or not is_paid):
        if context.me.gear_at(ability.gear).left == 0:
            return "none left"
    if ability.costs and not is_paid:
        pool = pools.short_of(context, ability.costs)
        if pool:
            return f"not enough {pool}"
    return ""


def _keep_or_switch_target(context: Context, order: CompiledOrder) -> str:
    """Keep the target, or switch to another if it is lost. Return why neither works, or ""."""
    fight = context.fight
    lane = context.lane
    me = context.me
    if context.target is None:  # it is aimed at a square, `order.spot`
        if order.ability.shape is not Shape.BURST:
            return ""  # the point only gives its direction
        if gap_to_square(fight, me, order.spot) > order.ability.reach:
            return "out of range"
        return "" if sees_square(fight, me, order.spot) else "out of sight"
    trouble = target_trouble(fight, lane, order, context.target)
    if trouble:
        other = pick(context, order.instead or order, order.ability.reach)
        if other is None or (other.marks and _would_rouse(fight, order, me, other)):
            return trouble
        phases.switch_target(fight, lane, other)
        context.target = other
    return ""


def _would_rouse(fight: Fight, order: CompiledOrder, me: Combatant, other: Combatant) -> bool:
    """Return whether an agent's stray attack would bring back an enemy while others fight on."""
    if order.scripted or not order.ability.harmful or not marks.is_freed_by_damage(other):
        return False
    return marks.has_fighting_enemy(fight, me)


def _take_effect(context: Context, order: CompiledOrder) -> None:
    """Pay for an action that has landed, and then let it backfire, fly or take effect."""
    ability = order.ability
    me = context.me
    is_first = not context.lane.action.paid
    phases.note_payment(context.lane)
    if is_first and ability.costs:
        pools.pay(context, ability.costs)
    has_area = ability.area >= 0
    uses_gear = ability.aimed and ability.gear >= 0
    if uses_gear:
        gear = me.gear_at(ability.gear)
        gear.ready_to(0)  # its next use starts from the first phase
        if ability.missile or (is_first and ability.is_spell()):
            pools.spend_use(context.fight, me, gear)
        if ability.is_spell() and is_first and _backfires(context, ability):
            if ability.harmful:  # any other spell just fails
                _strike_caster(context, ability)
            return
    area = _area(context, order) if has_area else None
    takes_time_to_fly = ability.flight_top != 0
    if takes_time_to_fly and flight.loose(context, ability, area, is_first):
        return  # it takes effect when it arrives
    before_contact = me.tally.contact_at == NEVER
    flight.take_effect(context, ability, area, is_first, before_contact)


def _backfires(context: Context, ability: Ability) -> bool:
    """Roll whether a spell backfires, and log it if it does."""
    if ability.backfire is None:
        return False
    chance = ability.backfire.chance.value(context)
    context.amount = chance  # the `happens` formula reads the percentage as `amount`
    happens = chance > 0 and ability.backfire.happens.value(context) != 0
    context.amount = 0
    if happens:
        events.backfire(context.fight, context.lane, min(100, chance), ability.harmful)
    return happens


def _strike_caster(context: Context, ability: Ability) -> None:
    """Roll a backfired spell's effects on its caster. A burst goes off round the caster."""
    context.target = context.me
    has_area = ability.area >= 0
    if has_area and ability.shape is Shape.BURST:
        flight.catch(context, ability, areas.burst_round(context.me, ability.area))
    rolls.work_out(ability.effects, context)


def _area(context: Context, order: CompiledOrder) -> Area:
    """Return the area that an order covers, picking at random among equally good aims."""
    fight = context.fight
    me = context.me
    ability = order.ability
    target = context.target
    if target is None:
        return areas.aimed_at_square(fight, me, ability, order.spot)
    if order.spares_friends:
        candidates = areas.best_aim(fight, me, ability, target, order.spell_info).areas
    else:
        candidates = areas.aimed_at(fight, me, ability, target)
    if len(candidates) == 1:
        return candidates[0]
    return candidates[context.random_index(len(candidates))]
