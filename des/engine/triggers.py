"""Waking those who wait for something to happen."""

from __future__ import annotations

from des.engine.actions import abort, loose
from des.engine.concerns import ask, set_free, tell
from des.engine.effects import switch_target
from des.engine.fight import Fight
from des.engine.lane import Lane
from des.engine.orders import ANYTHING, Order
from des.engine.phases import drop_action, rouse
from des.engine.tables import ANYWHERE, HOLD, UNLIMITED
from des.engine.targets import pick


def loose_held_shots(fight: Fight) -> None:
    """Those whose trigger has come true join the next wave."""
    holding: list[Lane] = []
    for lane in fight.holding:
        order = lane.order
        if order is None or lane.phase.ends != HOLD or lane.ended:
            continue
        if _is_triggered(lane, order):
            loose(lane)
        else:
            holding.append(lane)
            if order.timed:
                fight.look_again()
    fight.holding = holding


def last_call(fight: Fight) -> None:
    """Before the tick closes, show what has happened to all who are watching for it."""
    lanes = fight.watching
    fight.watching = []
    for lane in lanes:
        lane.watched = False
    for lane in lanes:
        if _keeps_watching(lane) and not lane.watched:
            lane.watched = True
            fight.watching.append(lane)


def join_slot(fight: Fight) -> None:
    """Whoever has not acted yet has a say in each slot in which anything is going on."""
    for lane in fight.watching:
        if not lane.ended and (lane.alert or lane.phase.open):
            fight.due.append(lane)


def _is_triggered(lane: Lane, order: Order) -> bool:
    assert order.trigger is not None
    if order.selector is None:
        return order.trigger.value(lane) != 0
    target = pick(lane, order, order.ability.reach, order.trigger)
    if target is not None:
        switch_target(lane, target)
        return True
    # With nobody left to wait for, there is no use in holding.
    return pick(lane, order, ANYWHERE) is None


def _keeps_watching(lane: Lane) -> bool:
    fight, order = lane.fight, lane.order
    news = lane.seen != fight.news
    if order is None or lane.phase.open:
        if order is None and not lane.alert:
            return False
        if news and fight.slotted:
            fight.look_again()
        elif news:
            ask(lane)
        return True
    limited = order.ticks != UNLIMITED and not order.ability.uses_asked
    restless = lane.fighter.mind.cares & ANYTHING != 0
    if order.until is None and not limited and not restless:
        return False
    if lane.phase.on_abort is not None and _is_time_to_stop(lane, order, limited):
        _stop(lane, order)
        return lane.is_busy()
    if news and restless:
        lane.seen = fight.news
        tell(lane, ANYTHING)
    if order.timed or (restless and lane.fighter.mind.patience == 1):
        fight.look_again()
    return True


def _is_time_to_stop(lane: Lane, order: Order, limited: bool) -> bool:
    fight = lane.fight
    if limited and fight.now >= lane.began + fight.clock.span(order.ticks):
        return True
    lane.trial, lane.subject = order, lane.target
    if order.until is None or not order.until.value(lane):
        return False
    if lane.began == fight.now:
        fight.look_again()  # every action takes at least one tick
    return lane.began < fight.now


def _stop(lane: Lane, order: Order) -> None:
    lane.fight.news += 1
    if order.ability.action == "wait":
        if lane.fight.journal is not None:
            lane.fight.journal.stop(lane)
        rouse(lane)
        drop_action(lane)
    else:
        abort(lane)
    if not lane.is_busy():
        set_free(lane)
