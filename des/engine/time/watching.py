"""These functions test the conditions that lanes wait for, and wake a lane when one holds."""

from __future__ import annotations

from des.engine.choice.targets import pick
from des.engine.plan.dice import RULE
from des.engine.plan.lists import is_among
from des.engine.plan.orders import CompiledOrder, Wake
from des.engine.plan.rules import Kind
from des.engine.plan.tables import ANYWHERE, UNLIMITED, Ends
from des.engine.state import events
from des.engine.state.context import acting
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane
from des.engine.time import phases, questions
from des.engine.time.breaks import abort
from des.engine.time.waiting import set_free, tell


def loose_held_shots(fight: Fight) -> None:
    """End the holds whose conditions have come true, so that they land in the next wave."""
    still_holding: list[Lane] = []
    fight.tick.holders_saw = fight.changes
    for lane in fight.tick.holding:
        order = lane.action.order
        if order is None or lane.action.phase.ends is not Ends.HOLD or lane.is_due():
            continue  # its hold has ended in some other way
        if _is_time_to_loose(fight, lane, order):
            phases.loose(fight, lane)
        else:
            still_holding.append(lane)
            if order.timed:
                fight.visit_next_tick()
    fight.tick.holding = still_holding


def last_call(fight: Fight) -> None:
    """Before the tick closes, check each watching lane against all that has happened.

    A lane may be asked for a choice, or have its action stopped. One that has nothing more to watch
    for is dropped from the list.
    """
    fight.tick.watchers_saw = fight.changes
    for lane in questions.take_watchers(fight):
        if _check_watcher(fight, lane):
            questions.watch(fight, lane)


def has_time_limit(order: CompiledOrder) -> bool:
    """Return whether an order's `ticks` cuts its action short, rather than setting its length."""
    return order.ticks != UNLIMITED and not order.ability.uses_asked


def time_limit_of(order: CompiledOrder) -> int:
    """Return the native ticks after which an order is cut short. Every action takes at least 1."""
    return max(1, order.ticks)


def _is_time_to_loose(fight: Fight, lane: Lane, order: CompiledOrder) -> bool:
    """Return whether a held shot or spell should be released now.

    If some target meets the order's `hold_until`, the action is switched to that target.
    """
    assert order.hold_until is not None
    context = acting(fight, lane, RULE)
    if order.selector is None:  # it has no choice of targets
        return order.hold_until.value(context) != 0
    target = pick(context, order, order.ability.reach, order.hold_until)
    if target is not None:
        phases.switch_target(fight, lane, target)
        return True
    # With nobody left to wait for, there is no use in holding.
    return pick(context, order, ANYWHERE) is None


def _check_watcher(fight: Fight, lane: Lane) -> bool:
    """Act on the news for one watching lane, and return whether it should go on watching.

    An idle lane is asked for a choice. A busy one is stopped if its time is up or its `until`
    holds, and may react if its agent wakes for anything.
    """
    order = lane.action.order
    if order is None and not lane.question.alert:
        return False  # its rest is not one that news can end
    if order is None or lane.action.phase.open:  # it is idle, or may still change its mind
        _ask_if_news(fight, lane)
        return True
    return _check_busy_watcher(fight, lane, order)


def _ask_if_news(fight: Fight, lane: Lane) -> None:
    """Have a lane asked for a choice, if anything has happened since it last looked."""
    if lane.question.seen == fight.changes:
        return
    if fight.rounds.slotted:
        fight.visit_next_tick()  # it is asked in the next slot
    else:
        questions.ask(fight, lane)


def _check_busy_watcher(fight: Fight, lane: Lane, order: CompiledOrder) -> bool:
    """Stop a lane's action if it is over, or let it react. Return whether to go on watching."""
    policy = fight.policy_of(lane)
    has_news = lane.question.seen != fight.changes
    reacts_to_anything = is_among(Wake.ANYTHING, policy.reacts_to)
    if order.until is None and not has_time_limit(order) and not reacts_to_anything:
        return False  # nothing can cut its action short
    if lane.action.phase.on_abort is not None and _is_time_to_stop(fight, lane, order):
        _stop_action(fight, lane, order)
        return lane.is_busy()
    if has_news and reacts_to_anything:
        questions.catch_up(fight, lane)
        tell(fight, lane, Wake.ANYTHING)
    if order.timed or (reacts_to_anything and policy.patience == 1):
        fight.visit_next_tick()  # the clock alone may stop it, or its agent is asked every tick
    return True


def _is_time_to_stop(fight: Fight, lane: Lane, order: CompiledOrder) -> bool:
    """Return whether an action has run out its time limit, or met its `until`."""
    began = lane.action.began
    if has_time_limit(order) and fight.now >= began + fight.clock.span(time_limit_of(order)):
        return True
    if order.until is None or not order.until.value(acting(fight, lane, RULE)):
        return False
    if began == fight.now:
        fight.visit_next_tick()  # every action takes at least one tick
    return began < fight.now


def _stop_action(fight: Fight, lane: Lane, order: CompiledOrder) -> None:
    """End an action whose order says that it is over, and free the lane."""
    fight.changed()
    if order.ability.kind is Kind.WAIT:  # ending a wait loses no work, so it is no abort
        events.stop(fight, lane)
        lane.process.cancel()
        phases.drop_action(fight, lane)
    else:
        abort(fight, lane)
    if not lane.is_busy():
        set_free(fight, lane)
