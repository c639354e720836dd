"""The referee plays each tick rank by rank, and each rank in waves.

In a wave, every effect is worked out from one state, then all are applied, and then all who are
free choose, without seeing one another's choices.
"""

from __future__ import annotations

from typing import Final

from des.engine import conditions, effects
from des.engine.actions import act, begin_phases
from des.engine.arrivals import arrive
from des.engine.choices import follow_script, propose
from des.engine.concerns import set_free, think_again, warn_targets
from des.engine.fight import ARRIVE, BLEED, EXPIRE, Fight
from des.engine.lane import Lane
from des.engine.movement import FREE_STEP, keep_moving, plan_step, take_steps
from des.engine.nodes import FightError
from des.engine.phases import go_on
from des.engine.ranks import call_next_rank, keep_to_ranks, sort_lanes
from des.engine.tables import STEPS
from des.engine.triggers import join_slot, last_call, loose_held_shots
from des.engine.wounds import bleed, come_round, settle_wounds

_MOST_WAVES: Final = 100_000


def play(fight: Fight) -> bool:
    """Play to the end and give True, or give False at a pause. Call again to go on.

    A fight pauses after the tick `pause_after`, and when a mind leaves its answer to the caller.
    """
    while not fight.reason:
        if fight.asking:
            if not _hear_answers(fight):
                return False
            _act_on_answers(fight)
        elif fight.hurry:
            fight.hurry = False
            fight.timeline.release()
        elif fight.opening:
            _open_tick(fight)
        elif fight.holding and fight.triggers_seen != fight.news and not _is_fresh(fight):
            fight.triggers_seen = fight.news
            loose_held_shots(fight)
        elif fight.due or fight.timers_due is not None:
            _settle_wave(fight)
        elif fight.later:
            call_next_rank(fight)
        elif fight.watching and fight.watchers_seen != fight.news:
            fight.watchers_seen = fight.news
            last_call(fight)
        elif not _advance(fight):
            return False
    return True


def waiting_for_answer(fight: Fight) -> Lane | None:
    """The lane that a paused fight is asking. Answer with `propose`, and set its `decided`."""
    for lane in fight.asking:
        if not lane.decided:
            return lane
    return None


def _is_fresh(fight: Fight) -> bool:
    """Held shots answer a wave, so they wait for the first one of the tick."""
    return fight.waves == 0 and bool(fight.due)


def _advance(fight: Fight) -> bool:
    """Run SimPy to the next tick on which anything happens. False at a pause."""
    if fight.plan.until_timed:
        fight.look_again()
    tick = fight.timeline.release()
    limit = fight.plan.time_limit
    stalemate = fight.last_blood + fight.stalemate
    while tick <= min(limit, stalemate):
        if tick > fight.pause_after:
            return False
        fight.now, news = tick, fight.news
        tick = fight.timeline.go_to(tick)
        if fight.due or fight.now in fight.timers or (fight.news != news and _is_watched(fight)):
            fight.opening = True
            return True
    fight.now = min(limit, stalemate)
    _end(fight, "stalemate" if stalemate <= limit else "time_limit")
    return True


def _is_watched(fight: Fight) -> bool:
    return len(fight.watching) > 0 or len(fight.holding) > 0 or fight.plan.until is not None


def _open_tick(fight: Fight) -> None:
    fight.opening = False
    fight.waves = fight.rank = fight.rank_began = 0
    if fight.slotted and fight.journal is not None:
        fight.journal.slot(fight)
    if fight.timers and fight.now in fight.timers:
        fight.news += 1
        fight.timers_due = timers = fight.timers.pop(fight.now)
        newcomers = [fight.fighters[timer.fighter] for timer in timers if timer.kind == ARRIVE]
        if newcomers:
            arrive(fight, newcomers)
        if fight.rules.ranked:
            _take_toll(fight)  # before all ranks, so that none of them is special
    if fight.slotted:
        join_slot(fight)
    _check_end(fight)


def _settle_wave(fight: Fight) -> None:
    if fight.rules.ranked and (fight.waves == 0 or not fight.slotted):
        keep_to_ranks(fight)
    wave, fight.due = fight.due, []
    sort_lanes(wave)
    _count_wave(fight, wave)
    movers = _work_out(wave)
    if movers is not None:
        take_steps(fight, movers)
    for lane in wave:
        if lane.settling and lane.phase.lands and lane.order is not None:
            effects.apply(lane, lane.order)
    _take_toll(fight)
    _check_end(fight)
    if not fight.reason:
        for lane in wave:
            _go_on(lane)


def _work_out(wave: list[Lane]) -> list[Lane] | None:
    """Roll every effect and plan every step. Gives those who want to step."""
    movers: list[Lane] | None = None
    for lane in wave:
        order, phase = lane.order, lane.phase
        if order is None or not lane.ended or lane.settling:
            continue
        lane.settling = True
        lane.fight.news += 1
        if phase.lands:
            effects.work_out(lane, order)
        elif phase.ends == STEPS or phase is FREE_STEP:
            plan_step(lane, order)
            if lane.wants >= 0:
                if movers is None:
                    movers = []
                movers.append(lane)
    return movers


def _go_on(lane: Lane) -> None:
    order, settled = lane.order, lane.settling
    lane.settling = False
    if order is not None and settled:
        if lane.phase is FREE_STEP:
            lane.steps_taken += 1
            begin_phases(lane, order)
        elif lane.phase.ends == STEPS:
            keep_moving(lane, order)
        else:
            go_on(lane)
    elif order is not None and lane.phase.open:
        think_again(lane)
    lane.wants = -1
    if lane.order is None and (lane.with_referee or lane.alert):
        lane.ended = False
        set_free(lane)


def _take_toll(fight: Fight) -> None:
    """Bleeding and expiry, if they are still due on this tick; then all wounds together."""
    timers, fight.timers_due = fight.timers_due, None
    if timers is not None:
        for timer in timers:
            fighter = fight.fighters[timer.fighter]
            if timer.kind == BLEED:
                bleed(fighter)
            elif timer.kind == EXPIRE:
                conditions.expire(fighter, fight.now)
                come_round(fighter)
    if fight.hurt or fight.boons:
        settle_wounds(fight)


def _hear_answers(fight: Fight) -> bool:
    for lane in fight.asking:
        if lane.decided:
            continue
        me = lane.fighter
        lane.answer = lane.answer_for = None
        lane.ask_again = 0
        lane.seen = fight.news
        # Nobody begins anything on the last tick, nor after falling since the question was put.
        if fight.now < fight.plan.time_limit and me.able():
            if not _answers_itself(lane) and not me.mind.decide(lane):
                return False
        lane.decided = True
    return True


def _answers_itself(lane: Lane) -> bool:
    """An order that has waited out a penalty comes first, then the script, then the mind."""
    me, queued = lane.fighter, lane.queued
    if queued is not None and lane.order is None:
        lane.queued = None
        if not propose(lane, queued):
            return True
    return me.script_at < len(me.kit.script) and follow_script(lane)


def _act_on_answers(fight: Fight) -> None:
    lanes, fight.asking = fight.asking, []
    for lane in lanes:
        lane.asked = lane.decided = False
        lane.concerns = 0
        lane.said_at = fight.now
        if lane.fighter.able():
            act(lane)
    if fight.targeted:
        warn_targets(fight.targeted)
    if fight.plan.until is not None:
        _check_end(fight)


def _count_wave(fight: Fight, wave: list[Lane]) -> None:
    fight.waves += 1
    if fight.waves > _MOST_WAVES:
        lane = wave[0]
        reason = "" if lane.order is None else f" ({lane.order.reason})"
        raise FightError(f"time has stopped: {lane.fighter.name} keeps acting on one tick{reason}")


def _check_end(fight: Fight) -> None:
    until = fight.plan.until
    if fight.sides_left == 0:
        _end(fight, "all_down")
    elif fight.sides_left == 1:
        fight.winner = fight.standing.index(max(fight.standing))
        _end(fight, "last_standing")
    elif until is not None and until.value(fight.fighters[0].lane):
        _end(fight, "until")


def _end(fight: Fight, reason: str) -> None:
    fight.reason = reason
    if fight.journal is not None:
        fight.journal.fight_end(fight)
