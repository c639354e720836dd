"""These functions predict how soon things will happen, counting dice as their mean."""

from __future__ import annotations

from typing import Final

from des.engine.plan.clock import NEVER, ceil_div
from des.engine.plan.orders import CompiledOrder
from des.engine.plan.tables import UNLIMITED, Ability, Ends
from des.engine.plan.terrain import FAR
from des.engine.rules.marks import schedule_of
from des.engine.space.areas import burst_of, catches
from des.engine.space.distance import gap_between
from des.engine.space.routes import steps_by_map
from des.engine.state.combatant import Combatant
from des.engine.state.context import preview_context
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane, State
from des.engine.state.shots import Shot

# The answer to "how soon?" when it is not going to happen.
LONG: Final = 1_000_000
_LONG_RUN: Final = 120  # the steps over which two combatants' speeds are compared


def is_yet_to_land(fight: Fight, lane: Lane) -> bool:
    """Return whether the lane's action will take effect, or take effect again."""
    action = lane.action
    is_wave_applied = not fight.tick.landing
    if lane.state is State.LANDING and action.phase.lands and is_wave_applied:
        # This phase has just landed, so only a later one counts.
        phases = action.schedule.phases
        following = action.at + 1
        return following < len(phases) and phases[following].to_landing >= 0
    return action.phase.to_landing >= 0  # it is -1 once no landing is left


def lands_at(fight: Fight, lane: Lane) -> int:
    """Return the tick on which the action will next take effect, if all goes to plan; or NEVER."""
    action = lane.action
    phase = lane.action.phase
    has_landing_left = phase.to_landing >= 0
    if action.order is None or not has_landing_left:
        return NEVER
    if phase.ends is Ends.HOLD:
        return fight.now  # what is held ready can be loosed at any moment
    ticks_ahead = phase.to_landing
    if action.order.ability.uses_asked and not phase.lands and not action.schedule.is_penalty:
        ticks_ahead += ticks_asked_for(fight, lane.combatant, action.order, action.at + 1)
    if phase.ends is not Ends.TIMED:
        return min(NEVER, lane.due + fight.clock.span(ticks_ahead))
    # Timed phases are added up before they are rounded to the clock's ticks.
    return max(lane.due, action.tick_after(action.elapsed + ticks_ahead, fight.clock))


def ticks_left(fight: Fight, combatant: Combatant) -> int:
    """Return the native ticks until the combatant's phase ends, or 0 if it is in none."""
    lane = fight.lane_of(combatant)
    return _ticks_until(fight, lane.due) if lane.is_busy() else 0


def lands_in(fight: Fight, combatant: Combatant) -> int:
    """Return the native ticks until a combatant's action, or a shot in flight, first lands."""
    soonest = _action_lands_in(fight, combatant, fight.lane_of(combatant).action.target)
    for shot in fight.shots:
        if shot.source.actor == combatant.index:
            soonest = min(soonest, _ticks_until(fight, shot.due))
    return soonest


def next_turn_in(fight: Fight, combatant: Combatant) -> int:
    """Return the native ticks until a combatant's next turn.

    If that is yet to be rolled, the start of the next round stands for it. With no turns, it is
    always a round away.
    """
    is_turn_known = combatant.turn_at != NEVER
    if is_turn_known:
        return combatant.turn_at - fight.now
    rounds = fight.rounds
    return rounds.until_next(fight.now) if rounds.rerolls_turns else rounds.length


def other_turn_in(fight: Fight, me: Combatant) -> int:
    """Return the native ticks until another combatant's turn, or 0 if one is due on this tick."""
    if any(index != me.index for index in fight.tick.turns):
        return 0
    soonest = fight.rounds.length
    for other in fight.combatants:
        if other is not me and other.is_up():
            soonest = min(soonest, next_turn_in(fight, other))
    return soonest


def flight_to(ability: Ability, shooter: Combatant, target: Combatant | None) -> int:
    """Return the native ticks that a shot would fly to a target.

    A target out of range counts as being at the edge of the range.
    """
    arrives_at_once = ability.flight_top == 0
    if arrives_at_once or target is None:
        return 0
    return ability.flight_over(min(gap_between(shooter, target), ability.reach))


def would_land_in(fight: Fight, combatant: Combatant, ability: Ability) -> int:
    """Return the native ticks until an ability, if begun now, would take effect or be loosed."""
    schedule = schedule_of(fight, combatant, ability)
    rounds = fight.rounds
    uses_gear = ability.gear >= 0
    first_stage_left = combatant.gear_at(ability.gear).stage if uses_gear else 0
    ticks = rounds.until_slot(fight.now, ability.slots)
    for phase in schedule.phases:
        if phase.ends is Ends.SLOT:
            ticks += rounds.until_slot(fight.now + ticks, 1 << phase.slot)  # slots are bits
        elif phase.stage >= first_stage_left:
            ticks += phase.ticks
        if phase.lands:
            break
    return ceil_div(ticks * schedule.scale_top, schedule.scale_bottom)  # haste or slowness


def order_lands_in(fight: Fight, combatant: Combatant, order: CompiledOrder) -> int:
    """Return what `would_land_in` does, with the time that the order's `ticks` adds."""
    ticks = would_land_in(fight, combatant, order.ability)
    if order.ability.uses_asked:
        schedule = schedule_of(fight, combatant, order.ability)
        asked = ticks_asked_for(fight, combatant, order, first_phase=0)
        ticks += ceil_div(asked * schedule.scale_top, schedule.scale_bottom)
    return min(LONG, ticks)


def ticks_asked_for(fight: Fight, me: Combatant, order: CompiledOrder, first_phase: int) -> int:
    """Return the native ticks that an order's `ticks` adds, from a phase up to the next landing."""
    context = preview_context(fight, fight.lane_of(me))
    context.order = order
    ticks = 0
    for phase in schedule_of(fight, me, order.ability).phases[first_phase:]:
        if phase.is_asked and phase.rolled is not None:
            ticks += max(0, phase.rolled.value(context) - phase.ticks)
        if phase.lands:
            break
    return min(LONG, ticks)


def reaches_in(fight: Fight, mover: Combatant, goal: Combatant, reach: int) -> int:
    """Return the native ticks that the mover needs to have the goal in reach, or LONG if never."""
    steps = steps_by_map(fight, mover, goal, reach)
    if steps == 0:
        return 0
    if steps == FAR:
        return LONG
    return time_to_run(fight, mover, steps)


def is_slower(fight: Fight, combatant: Combatant, other: Combatant) -> bool:
    """Return whether `combatant` would take longer than `other` over a long run."""
    return time_to_run(fight, combatant, _LONG_RUN) > time_to_run(fight, other, _LONG_RUN)


def threatens_in(fight: Fight, enemy: Combatant, victim: Combatant) -> int:
    """Return the native ticks until this enemy's attack or spell could land on the victim.

    That is the soonest of its shots in flight, its action under way, and any attack that it could
    begin. It is LONG if there is none.
    """
    action = fight.lane_of(enemy).action
    soonest = LONG
    for shot in fight.shots:
        if shot.source.actor == enemy.index:
            soonest = min(soonest, _shot_lands_in(fight, shot, victim))
    if not enemy.able():
        return soonest
    current = action.ability()
    if current is not None and current.harmful and gap_between(enemy, victim) <= current.reach:
        # An action aimed at another lands here only if it loses its target.
        if action.target is victim or current.holds:
            soonest = min(soonest, _action_lands_in(fight, enemy, victim))
    return min(soonest, _new_attack_lands_in(fight, enemy, victim))


def _new_attack_lands_in(fight: Fight, enemy: Combatant, victim: Combatant) -> int:
    """Return the native ticks that an enemy needs to close in and land a new attack, or LONG."""
    lane = fight.lane_of(enemy)
    must_finish_phase = lane.is_busy() and lane.action.phase.on_abort is None
    soonest = LONG
    for ability in enemy.sheet.attacks:
        if enemy.gear_at(ability.gear).left != 0:
            ticks = reaches_in(fight, enemy, victim, ability.reach)
            ticks += would_land_in(fight, enemy, ability) + flight_to(ability, enemy, victim)
            if must_finish_phase:
                ticks += ticks_left(fight, enemy)
            soonest = min(soonest, ticks)
    return soonest


def danger_in(fight: Fight, victim: Combatant) -> int:
    """Return the native ticks until any enemy's attack or spell could land on the victim."""
    soonest = LONG
    for shot in fight.shots:  # its shooter may have left the field
        if fight.combatants[shot.source.actor].side != victim.side:
            soonest = min(soonest, _shot_lands_in(fight, shot, victim))
    for sector in fight.ground.sectors:
        if sector.side != victim.side:
            for enemy in sector.members:
                soonest = min(soonest, threatens_in(fight, enemy, victim))
    return soonest


def _action_lands_in(fight: Fight, combatant: Combatant, target: Combatant | None) -> int:
    """Return the native ticks until a combatant's action would reach a target, with its flight."""
    lane = fight.lane_of(combatant)
    ticks = _ticks_until(fight, lands_at(fight, lane))
    ability = lane.action.ability()
    return ticks if ability is None else min(LONG, ticks + flight_to(ability, combatant, target))


def _shot_lands_in(fight: Fight, shot: Shot, victim: Combatant) -> int:
    """Return the native ticks until a shot in flight harms this combatant, or LONG if it won't."""
    if not shot.ability.harmful:
        return LONG
    area = burst_of(shot)  # None if the shot is for one target
    will_reach = shot.target == victim.index if area is None else catches(fight, area, victim)
    return _ticks_until(fight, shot.due) if will_reach else LONG


def _ticks_until(fight: Fight, tick: int) -> int:
    """Return the native ticks from now until a tick, or LONG if it never comes."""
    return LONG if tick >= NEVER else min(LONG, fight.clock.in_native(max(0, tick - fight.now)))


def time_to_run(fight: Fight, mover: Combatant, steps: int) -> int:
    """Return the native ticks that the mover needs for these steps, or LONG if it cannot move."""
    run = mover.sheet.run
    schedule = schedule_of(fight, mover, run)
    if schedule.most_steps == 0 or not mover.able():
        return LONG
    ticks = ceil_div(steps * schedule.step_top, schedule.step_bottom)  # a step takes top / bottom
    ticks = ceil_div(ticks * schedule.scale_top, schedule.scale_bottom)  # haste or slowness
    ticks += fight.rounds.until_slot(fight.now, run.slots)
    if schedule.most_steps != UNLIMITED:  # each further move is taken to need another round
        extra_rounds = (steps - 1) // schedule.most_steps
        ticks += extra_rounds * fight.rounds.length
    return ticks
