"""Setting a fight up, and bringing combatants onto the field."""

from __future__ import annotations

from des.engine.effects import wounds
from des.engine.plan.clock import NEVER
from des.engine.plan.dice import OPENING
from des.engine.plan.lineup import Plan
from des.engine.plan.rules import Moment
from des.engine.rules import pools, triggers
from des.engine.space.distance import can_stand, nearest_free
from des.engine.state import events
from des.engine.state.context import value_for
from des.engine.state.cup import ByHand, Cup
from des.engine.state.fight import Fight, Journal
from des.engine.state.fighter import Fighter
from des.engine.state.lane import Lane
from des.engine.state.pending import Alarm, Timer
from des.engine.time import phases
from des.engine.time.actions import open_side_lane
from des.engine.time.movement import meet
from des.engine.time.process import start_process


def muster(plan: Plan, seed: int, number: int, journal: Journal | None = None) -> Fight:
    """Fight `number` of the batch with this seed, ready to be played."""
    fight = line_up(plan, seed, number, journal, None)
    take_the_field(fight)
    return fight


def line_up(
    plan: Plan, seed: int, number: int, journal: Journal | None, by_hand: ByHand | None
) -> Fight:
    """The fight before its first die."""
    fight = Fight(plan, Cup(seed, number, by_hand), plan.clock.span(plan.rounds.start), journal)
    for index, recruit in enumerate(plan.recruits):
        fighter = Fighter(index, recruit)
        fight.enlist(fighter, Lane(fighter, False), recruit.kit.mind.enlist(seed, number, index))
        if recruit.joins == NEVER:
            continue
        fight.score.add(recruit.side)
        if recruit.joins > fight.now:
            fight.set_timer(recruit.joins, Timer(Alarm.ARRIVE, index))
            fight.score.progress(recruit.joins)
    return fight


def take_the_field(fight: Fight) -> None:
    if fight.plan.draws_posts:
        _draw_posts(fight)
    arrive(fight, [fighter for fighter in fight.fighters if fighter.recruit.joins <= fight.now])


def arrive(fight: Fight, fighters: list[Fighter]) -> None:
    fight.changed()
    _take_posts(fight, fighters)
    for fighter in fighters:
        wounds.enter(fight, fighter)
        if fighter.kit.pools:
            pools.fill(fight, fighter)
        events.join(fight, fighter)
    for fighter in fighters:
        lane, kit = fight.lane_of(fighter), fighter.kit
        meet(fight, fighter, -1)
        start_process(fight, lane)
        delay = 0 if kit.opening is None else value_for(fight, fighter, kit.opening, OPENING)
        _start_after(fight, lane, delay)
        if kit.automatic is not None:
            _start_after(fight, open_side_lane(fight, lane), delay)
        triggers.fire(fight, fighter, Moment.START, None)
        triggers.start_repeating(fight, fighter, kit.triggers, 0)


def _start_after(fight: Fight, lane: Lane, delay: int) -> None:
    if delay > 0:
        phases.rest(fight, lane, fight.after(delay))
    else:
        phases.report(fight, lane)


def _post(fight: Fight, fighter: Fighter) -> int:
    return fighter.recruit.posts[0 if fight.posts is None else fight.posts[fighter.side]]


def _take_posts(fight: Fight, arriving: list[Fighter]) -> None:
    """Whoever finds its square taken gets the nearest free one. Rivals for a square draw lots."""
    if fight.plan.shares_posts:
        arriving = [arriving[index] for index in _shuffled(fight, len(arriving))]
    crowded: list[Fighter] = []
    for fighter in arriving:
        if can_stand(fight, fighter, _post(fight, fighter)):
            fight.ground.place(fighter, _post(fight, fighter))
        else:
            crowded.append(fighter)
    for fighter in crowded:
        fight.ground.place(fighter, nearest_free(fight, fighter, _post(fight, fighter)))


def _draw_posts(fight: Fight) -> None:
    """A square grid has no even places for three sides or more, so they draw for them."""
    present = sorted({recruit.side for recruit in fight.plan.recruits if recruit.joins != NEVER})
    fight.posts = posts = [0] * len(fight.plan.sides)
    for side, post in zip(present, _shuffled(fight, len(present)), strict=True):
        posts[side] = post


def _shuffled(fight: Fight, count: int) -> list[int]:
    numbers = list(range(count))
    for last in range(count - 1, 0, -1):
        other = fight.draw_lot(fight.fighters[0], last + 1)
        numbers[last], numbers[other] = numbers[other], numbers[last]
    return numbers
