"""These functions send interrupts, and say what a process does when it gets one."""

from __future__ import annotations

from enum import Enum
from typing import Final, final

from des.engine.choice.foresight import lands_at
from des.engine.plan.clock import NEVER
from des.engine.plan.dice import BREAK, RULE
from des.engine.plan.rules import Moment
from des.engine.plan.tables import Break, Ends
from des.engine.rules import pools, triggers
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context, acting
from des.engine.state.fight import Fight
from des.engine.state.lane import NO_PLACE, Lane, State
from des.engine.time import phases


class Cause(Enum):
    """The reasons for which an action can be interrupted."""

    CHOICE = "choice"
    DAMAGE = "damage"
    DOWN = "down"
    HELPLESS = "helpless"
    FLED = "fled"
    EFFECT = "effect"


@final
class Interruption:
    """This is the `cause` of a SimPy interrupt: why an action breaks, and who broke it."""

    def __init__(self, cause: Cause, rule: Break | None, by: Combatant | None) -> None:
        self.cause: Final = cause
        self.rule: Final = rule  # what follows the break; with None, the action is simply over
        self.by: Final = by


def interrupt(
    fight: Fight, lane: Lane, cause: Cause, rule: Break | None, by: Combatant | None
) -> None:
    """Send a lane's process a SimPy interrupt, and let it handle that at once."""
    lane.process.interrupt(Interruption(cause, rule, by))
    fight.timeline.catch_up()


def abort(fight: Fight, lane: Lane) -> None:
    """Interrupt a lane because its owner has chosen to give the action up."""
    interrupt(fight, lane, Cause.CHOICE, lane.action.phase.on_abort, by=None)


def check_damage(fight: Fight, lane: Lane, damage: int) -> bool:
    """Interrupt a lane if this wave's damage breaks its phase, and return whether it did."""
    action = lane.action
    rule = lane.action.phase.on_hit
    # A phase that ended in this wave has ended, and the one after it has not yet begun.
    has_just_begun = action.followed_on and action.entered == fight.now
    if rule is None or lane.state is State.LANDING or has_just_begun:
        return False
    attacker = fight.combatant(lane.combatant.health.attacker)
    context = Context(fight, lane, action.order, attacker, BREAK)
    context.amount = damage
    if rule.applies is not None and not rule.applies.value(context):
        return False
    if rule.save is not None and rule.against is not None:
        total = rule.save.value(context)
        needed = rule.against.value(context)
        events.check(fight, lane, total, needed)
        if total >= needed:
            return False
    interrupt(fight, lane, Cause.DAMAGE, rule, attacker)
    return True


def costs_time(fight: Fight, lane: Lane, rule: Break) -> bool:
    """Return whether breaking off under this rule makes the lane sit through penalty phases."""
    if rule.penalty is None:
        return False
    if rule.penalty_if is None:
        return True
    context = acting(fight, lane, BREAK)
    context.amount = lane.combatant.health.harm
    return rule.penalty_if.value(context) != 0


def break_off(fight: Fight, lane: Lane, why: object) -> None:
    """Handle an interrupt inside its process: pay a penalty, go back a stage or drop the action."""
    if not isinstance(why, Interruption):
        return  # only its timeout is stopped: the lane already says what comes next
    rule = why.rule
    has_just_stepped = lane.move.wants != NO_PLACE or lane.move.is_midway
    if has_just_stepped and lane.action.phase.ends is Ends.STEPS:
        phases.pay_for(fight, lane, lane.action.phase)  # the move will not go on to pay for it
    _count_loss(fight, lane, why)
    if rule is not None and rule.then is not None:
        triggers.fire_for_action(fight, lane, rule.then, lane.combatant.health.harm)
    if rule is not None and rule.penalty is not None and costs_time(fight, lane, rule):
        phases.pay_penalty(fight, lane, rule.penalty, rule.back_to)
    elif rule is not None and rule.restarts():
        phases.go_back(fight, lane, rule.back_to)
    else:
        phases.drop_action(fight, lane)


def _count_loss(fight: Fight, lane: Lane, why: Interruption) -> None:
    """Tally and log the work and the spell that an interruption costs, and set off its triggers."""
    phase = lane.action.phase
    has_no_landing_left = phase.to_landing < 0
    if has_no_landing_left and phase.ends is not Ends.STEPS and why.rule is None:
        events.stop(fight, lane)  # cut down while recovering: nothing is lost
        return
    lost_since = _work_began(fight, lane, why.rule)
    ticks_lost = fight.clock.shown(fight.now) - fight.clock.shown(lost_since)
    ticks_short = _ticks_short_of_landing(fight, lane)
    phases.note_lost_work(fight, lane, lost_since)
    # With no rule of its own, an interruption loses the spell if damage would have done so.
    spent = _spend_if_lost(fight, lane, why.rule or phase.on_hit)
    if why.cause is Cause.CHOICE:  # giving up is not tallied as being interrupted
        events.abort(fight, lane, ticks_lost)
        return
    _tally_interruption(lane, why.by, ticks_lost)
    restarts = why.rule is not None and why.rule.restarts()
    cause: str = why.cause.value if fight.journal is not None else ""  # an enum is slow to read
    events.interrupt(fight, lane, cause, why.by, ticks_lost, ticks_short, spent, restarts)
    triggers.fire(fight, lane.combatant, Moment.INTERRUPTED, why.by)


def _ticks_short_of_landing(fight: Fight, lane: Lane) -> int:
    """Return the logged ticks until a lane's action would land, or -1 if that is not known."""
    landing_tick = lands_at(fight, lane)
    if landing_tick == NEVER:
        return -1
    return fight.clock.shown(landing_tick) - fight.clock.shown(fight.now)


def _tally_interruption(lane: Lane, by: Combatant | None, ticks_lost: int) -> None:
    """Count an interruption for its victim, the gear in use, and whoever caused it."""
    me = lane.combatant
    me.tally.interrupts_taken += 1
    me.tally.ticks_lost += ticks_lost
    if by is not None:
        by.tally.interrupts_given += 1
    ability = lane.action.ability()
    assert ability is not None
    uses_gear = ability.gear >= 0
    if uses_gear:
        gear = me.gear_at(ability.gear)
        gear.interrupted += 1
        gear.ticks_lost += ticks_lost


def _spend_if_lost(fight: Fight, lane: Lane, rule: Break | None) -> bool:
    """Spend a broken action's spell and costs, if the rule says so. Return whether any was lost."""
    ability = lane.action.ability()
    if ability is not None and lane.action.paid:  # it has landed once, as a channelled spell has
        return ability.is_spell()
    if rule is None or not rule.spends or ability is None:
        return False
    if ability.is_spell():
        pools.spend_use(fight, lane.combatant, lane.combatant.gear_at(ability.gear))
    pools.pay(acting(fight, lane, RULE), ability.costs)
    return ability.is_spell() or bool(ability.costs)


def _work_began(fight: Fight, lane: Lane, rule: Break | None) -> int:
    """Return the tick on which the work that an interruption throws away began.

    An action that ends loses all its work, unless it has moved or landed, which stays done. An
    action that starts over loses this phase, and the earlier ones that it has to do again.
    """
    action = lane.action
    if rule is None or not rule.restarts():
        loses_only_this_phase = action.phase.ends is Ends.STEPS or action.landed > 0
        return action.entered if loses_only_this_phase else action.worked_from
    ticks_to_redo = 0
    for phase in action.schedule.phases[: action.at]:
        if phase.stage >= rule.back_to:
            ticks_to_redo += phase.ticks
    clock_ticks_to_redo = action.tick_after(ticks_to_redo, fight.clock) - action.origin
    return action.entered - clock_ticks_to_redo
