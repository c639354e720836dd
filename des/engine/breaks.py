"""Interrupts: who sends them, and what a process does when it gets one."""

from __future__ import annotations

from typing import Final, final

from des.engine.clock import NEVER
from des.engine.fighter import Fighter
from des.engine.lane import Lane
from des.engine.phases import drop_action, lands_at, leave_phase, start_routine, tick_after
from des.engine.tables import STEPS, TIMED, Break

DAMAGE: Final = "damage"
CHOICE: Final = "choice"


@final
class Upset:
    """The cause of an interrupt. With no rule, the combatant is out of the action for good."""

    def __init__(self, cause: str, rule: Break | None, source: Fighter | None) -> None:
        self.cause = cause
        self.rule = rule
        self.source = source


def interrupt(lane: Lane, upset: Upset) -> None:
    """Interrupt the lane's process, and let it deal with that before anything else happens."""
    assert lane.process is not None
    lane.process.interrupt(upset)
    lane.fight.timeline.catch_up()


def check_damage(lane: Lane) -> bool:
    """Test the phase against the damage of this wave. True if it breaks."""
    fight, rule = lane.fight, lane.phase.on_hit
    # A phase that ended in this wave has ended, and the one after it has not yet begun.
    if rule is None or lane.settling or (lane.followed_on and lane.entered == fight.now):
        return False
    lane.trial, lane.subject = lane.order, lane.fighter.attacker
    if rule.applies is not None and not rule.applies.value(lane):
        return False
    if rule.save is not None and rule.against is not None:
        total, needed = rule.save.value(lane), rule.against.value(lane)
        if fight.journal is not None:
            fight.journal.check(lane, total, needed)
        if total >= needed:
            return False
    interrupt(lane, Upset(DAMAGE, rule, lane.fighter.attacker))
    return True


def costs_time(lane: Lane, rule: Break) -> bool:
    if rule.penalty is None:
        return False
    return rule.penalty_if is None or rule.penalty_if.value(lane) != 0


def break_off(lane: Lane, upset: object) -> None:
    """Run by the interrupted process: go back a phase, pay a penalty, or drop the action."""
    if not isinstance(upset, Upset):
        return  # only roused: the lane already says what comes next
    rule = upset.rule
    _count_loss(lane, upset)
    if rule is not None and rule.back_to >= 0:
        leave_phase(lane)
        start_routine(lane, lane.routine, rule.back_to)
    elif rule is not None and rule.penalty is not None and costs_time(lane, rule):
        if lane.phase.ends == TIMED:
            lane.due = tick_after(lane, lane.elapsed + lane.phase.to_end)
        leave_phase(lane)
        lane.rethink = 0
        start_routine(lane, rule.penalty, 0)
    else:
        drop_action(lane)


def _count_loss(lane: Lane, upset: Upset) -> None:
    fight, fighter, order, phase = lane.fight, lane.fighter, lane.order, lane.phase
    assert order is not None
    if phase.to_landing < 0 and phase.ends != STEPS and upset.rule is None:
        # Cut down while recovering: nothing is lost.
        if fight.journal is not None:
            fight.journal.stop(lane)
        return
    clock, rule = fight.clock, upset.rule or phase.on_hit
    since = _work_began(lane, upset.rule)
    lost = clock.shown(fight.now) - clock.shown(since)
    lane.worked_from = min(fight.now, lane.worked_from + fight.now - since)
    landing = lands_at(lane)
    short = -1 if landing == NEVER else clock.shown(landing) - clock.shown(fight.now)
    gear = fighter.gear[order.ability.gear] if order.ability.gear >= 0 else None
    spent = rule is not None and rule.spends and gear is not None and gear.item.spell
    if gear is not None and spent:
        gear.spend()
    if upset.cause == CHOICE:
        if fight.journal is not None:
            fight.journal.abort(lane, lost)
        return
    fighter.interrupts_taken += 1
    fighter.ticks_lost += lost
    if upset.source is not None:
        upset.source.interrupts_given += 1
    if gear is not None:
        gear.interrupted += 1
        gear.ticks_lost += lost
    if fight.journal is not None:
        fight.journal.interrupt(lane, upset, lost, short, spent)


def _work_began(lane: Lane, rule: Break | None) -> int:
    """The tick from which the work that is thrown away would have had to start."""
    if rule is None or rule.back_to < 0:
        return lane.entered if lane.phase.ends == STEPS or lane.landed else lane.worked_from
    redone = 0
    for phase in lane.routine.phases[: lane.at]:
        if phase.stage >= rule.back_to:
            redone += phase.ticks
    return lane.entered - (tick_after(lane, redone) - lane.origin)
