"""Setting a fight up, and bringing combatants onto the field."""

from __future__ import annotations

from des.engine.dice import Cup
from des.engine.fight import ARRIVE, Fight, Timer
from des.engine.fighter import UP, Fighter, Gear
from des.engine.journal import Journal
from des.engine.movement import meet
from des.engine.phases import report, rest
from des.engine.process import begin_life
from des.engine.tables import Plan


def cups(seed: int, number: int) -> tuple[Cup, Cup]:
    """The dice and the lots of one fight. They depend on the seed and its number alone."""
    key = (seed << 40 | number) << 1
    return Cup(key), Cup(key | 1)


def muster(plan: Plan, seed: int, number: int, journal: Journal | None = None) -> Fight:
    """Fight `number` of the batch with this seed, ready to be played."""
    dice, lots = cups(seed, number)
    fight = Fight(plan, plan.clock.span(plan.rules.start), dice, lots)
    fight.journal, fight.seed, fight.number = journal, seed, number
    if plan.draws_posts:
        _draw_posts(fight)
    arriving: list[Fighter] = []
    for recruit in plan.recruits:
        gear = [Gear(item) for item in recruit.kit.items]
        fighter = Fighter(fight, len(fight.fighters), recruit, gear)
        fight.fighters.append(fighter)
        fight.sides_left += 0 if fight.standing[fighter.side] else 1
        fight.standing[fighter.side] += 1
        if recruit.joins > fight.now:
            fight.set_timer(recruit.joins, Timer(ARRIVE, fighter.index))
            fight.last_blood = max(fight.last_blood, recruit.joins)
        else:
            arriving.append(fighter)
    for fighter in fight.fighters:
        fighter.mind = fighter.mind.enlist(fighter)
        fight.cares |= fighter.mind.cares
    arrive(fight, arriving)
    return fight


def arrive(fight: Fight, fighters: list[Fighter]) -> None:
    fight.news += 1
    _take_posts(fight, fighters)
    for fighter in fighters:
        fighter.state = UP
        fighter.hp = fighter.max_hp = max(1, fighter.kit.hp.roll(fight.dice))
        if fight.journal is not None:
            fight.journal.join(fighter)
    for fighter in fighters:
        lane, opening = fighter.lane, fighter.kit.opening
        meet(fighter, -1)
        begin_life(lane)
        delay = 0 if opening is None else opening.value(lane)
        if delay > 0:
            rest(lane, fight.after(delay))
        else:
            report(lane)


def _post(fighter: Fighter) -> int:
    return fighter.recruit.posts[fighter.lane.fight.posts[fighter.side]]


def _take_posts(fight: Fight, arriving: list[Fighter]) -> None:
    """Whoever finds its square taken gets the nearest free one. Rivals for a square draw lots."""
    ground = fight.ground
    if fight.plan.shares_posts:
        arriving = [arriving[index] for index in _shuffled(len(arriving), fight.lots)]
    crowded: list[Fighter] = []
    for fighter in arriving:
        if ground.is_free(_post(fighter)):
            ground.place(fighter, _post(fighter))
        else:
            crowded.append(fighter)
    for fighter in crowded:
        ground.place(fighter, ground.nearest_free(_post(fighter), fight.lots))


def _draw_posts(fight: Fight) -> None:
    """A square grid has no even places for three sides or more, so they draw for them."""
    present = sorted({recruit.side for recruit in fight.plan.recruits})
    for side, post in zip(present, _shuffled(len(present), fight.lots), strict=True):
        fight.posts[side] = post


def _shuffled(count: int, lots: Cup) -> list[int]:
    numbers = list(range(count))
    for last in range(count - 1, 0, -1):
        other = lots.roll(last + 1) - 1
        numbers[last], numbers[other] = numbers[other], numbers[last]
    return numbers
