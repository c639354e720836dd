"""Whether an order can be carried out now, later or not at all, and on whom."""

from __future__ import annotations

from typing import Final

from des.engine.fighter import TO_COME, Fighter
from des.engine.lane import Lane
from des.engine.movement import free_step_to
from des.engine.orders import AWAY, NAMED, STAY, TO, TOWARD, Order
from des.engine.routes import has_arrived, in_the_way, step_away
from des.engine.tables import (
    ABORT,
    ANYWHERE,
    DRAW,
    HOLD,
    LOOSE,
    MOVE,
    NOTHING,
    STAND,
)
from des.engine.targets import in_range, pick
from des.engine.terrain import gap

# Not a fault in the order: it has nothing left to do.
NEEDLESS: Final = "nothing to do"
TOO_LATE: Final = "its slot in this round has passed"


def propose(lane: Lane, order: Order) -> str:
    """Make the order the lane's answer, and give an empty string; or say what is against it."""
    lane.trial = order
    trouble = _kit_trouble(lane, order)
    if trouble:
        return trouble
    if order.when is not None and not order.when.value(lane):
        return "its condition is false"
    if order.passes:
        return _answer(lane, None, order, None, 0)
    me, ability = lane.fighter, order.ability
    target: Fighter | None = None
    if order.selector is not None:
        target = pick(lane, order, _reach_for_choosing(lane, order))
    first = _comes_first(lane, order, target)
    # A script is judged when its slot comes, as the field may look different by then.
    wait = lane.fight.until_slot(first.ability.slots) if first.ability.slots else 0
    if order.scripted and wait:
        return _answer(lane, None, order, None, wait)
    if order.selector is not None and target is None:
        return _without_target(lane, order)
    if first.ability.effect == MOVE and _goes_nowhere(lane, first, target):
        return NEEDLESS
    if first is order:
        lane.subject = target
        if ability.needs is not None and not ability.needs.value(lane):
            return _answer(lane, None, order, None, 1) if order.scripted else "the rules forbid it"
        if order.trigger is not None and not ability.holds:
            # With no phase to hold in, the action waits to begin.
            if order.selector is not None:
                target = pick(lane, order, _reach_for_choosing(lane, order), order.trigger)
            if target is None and (order.selector is not None or not order.trigger.value(lane)):
                return _answer(lane, None, order, None, 1 if order.timed else 0)
        if order.beside and me.side_lane is not None and me.side_lane.order is not None:
            return _answer(lane, None, order, None, 1) if order.scripted else "both hands are busy"
    if wait:
        if lane.fight.slot() + wait >= lane.fight.rules.round:
            return TOO_LATE
        return _answer(lane, None, order, None, wait)
    return _answer(lane, first, order, target, 0)


def follow_script(lane: Lane) -> bool:
    """Answer with the next of the member's orders. False once they have run out."""
    me, journal = lane.fighter, lane.fight.journal
    while me.script_at < len(me.kit.script):
        ways = me.kit.script[me.script_at]
        trouble = ""
        for order in ways:
            trouble = propose(lane, order)
            if not trouble:
                return True
        if journal is not None and trouble != NEEDLESS:
            journal.wasted(lane, ways[-1], None, trouble)
        me.next_order()
    return False


def may_step(lane: Lane, order: Order) -> bool:
    fight, me = lane.fight, lane.fighter
    every = fight.rules.free_step_every
    if order.step == STAY or not every or order.ability.moves or me.has(fight.rules.prone):
        return False
    return fight.now >= me.stepped_at + fight.clock.span(every)


def _answer(lane: Lane, order: Order | None, goal: Order, target: Fighter | None, wait: int) -> str:
    lane.answer, lane.answer_for, lane.answer_target = order, goal, target
    lane.ask_again = lane.fight.after(wait) if wait else 0
    return ""


def _kit_trouble(lane: Lane, order: Order) -> str:
    me, ability = lane.fighter, order.ability
    if ability.gear >= 0:
        if ability.effect == DRAW:
            return NEEDLESS if me.in_hand == ability.gear else ""
        if me.gear[ability.gear].left == 0:
            return "none left"
        if order.in_hand_only and me.in_hand != ability.gear:
            return "it is not in hand"
        if order.under_way_only and (lane.order is None or lane.order.ability.gear != ability.gear):
            return "it is not in use"
    elif order.for_gear is not None:
        for index in order.for_gear:
            if me.gear[index].left != 0:
                return ""
        return "none left"
    elif ability.effect == STAND:
        return "" if me.has(lane.fight.rules.prone) else NEEDLESS
    elif ability.effect == LOOSE:
        return "" if lane.phase.ends == HOLD else "nothing is being held"
    elif ability.effect == ABORT:
        return "" if lane.order is not None else "nothing is under way"
    return ""


def _reach_for_choosing(lane: Lane, order: Order) -> int:
    ability = order.ability
    if ability.effect == MOVE or ability.effect == NOTHING or order.approach is not None:
        return ANYWHERE
    strike = ability.strike
    if ability.reach > 1 and (strike is None or strike.missile):
        # Range and sight are checked as a shot or spell lands: a script or a hold may bet on them.
        return ANYWHERE if order.scripted or ability.holds else ability.reach
    if order.step == TOWARD or order.step == TO:
        return _reach_with_step(lane, order)
    return ability.reach


def _reach_with_step(lane: Lane, order: Order) -> int:
    """A free step adds a square of reach, if nobody is in reach and there is room for it."""
    reach = order.ability.reach
    if not may_step(lane, order):
        return reach
    target = pick(lane, order, reach + 1)
    if target is None or in_range(lane.fighter, target, reach):
        return reach
    square, width = free_step_to(lane, order, target, False), lane.fight.terrain.width
    closes = square >= 0 and gap(square % width - target.x, square // width - target.y) <= reach
    return reach + 1 if closes else reach


def _comes_first(lane: Lane, order: Order, target: Fighter | None) -> Order:
    """The order itself, or what has to be done before it: stand up, draw, or close in."""
    me, ability = lane.fighter, order.ability
    if me.conditions and ability.effect != ABORT and ability.effect != LOOSE:
        moves = ability.moves or order.approach is not None
        if (moves or me.must_stand) and me.has(lane.fight.rules.prone):
            return order if ability.effect == STAND else me.kit.stand
    if order.draw is not None and me.in_hand != ability.gear:
        return order.draw
    if order.approach is not None and target is not None:
        if ability.moves:
            steps = me.routine(ability).most_steps
            return order.approach if 0 <= steps < me.gap_to(target) - ability.reach else order
        if not in_range(me, target, ability.reach):
            return order.approach
    return order


def _without_target(lane: Lane, order: Order) -> str:
    selector, fighters = order.selector, lane.fight.fighters
    if not order.scripted:
        return "no target in reach"
    if selector is not None and selector.among == NAMED:
        for index in selector.named:
            if fighters[index].state == TO_COME:
                return _answer(lane, None, order, None, 0)
    if pick(lane, order, ANYWHERE) is None:
        return "no target"
    if order.trigger is not None:
        return _answer(lane, None, order, None, 1 if order.timed else 0)
    return "out of reach"


def _goes_nowhere(lane: Lane, order: Order, target: Fighter | None) -> bool:
    if lane.fighter.routine(order.ability).most_steps == 0:
        return True
    if order.heading == AWAY and target is not None and step_away(lane, target, False) < 0:
        return True
    if not order.scripted and in_the_way(lane.fighter, order) is not None:
        return True
    return has_arrived(lane, order, target)
