"""These functions set a fight up, and bring combatants onto the field."""

from __future__ import annotations

from dataclasses import replace

from des.engine.effects import snapshots, wounds
from des.engine.plan.clock import NEVER
from des.engine.plan.dice import OPENING
from des.engine.plan.formulas import FightError
from des.engine.plan.lineup import Plan
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import Moment
from des.engine.rules import pools, saving, triggers
from des.engine.space.distance import can_stand, nearest_free
from des.engine.state import events
from des.engine.state.combatant import Combatant, Status
from des.engine.state.context import value_for
from des.engine.state.day import DayState
from des.engine.state.dice_source import ByHand, DiceSource
from des.engine.state.fight import Fight, Journal
from des.engine.state.lane import NO_PLACE, Lane
from des.engine.state.pending import Alarm, Timer
from des.engine.time import phases, turns
from des.engine.time.actions import open_side_lane
from des.engine.time.movement import meet
from des.engine.time.process import start_process


def start_fight(plan: Plan, seed: int, number: int, journal: Journal | None = None) -> Fight:
    """Return fight `number` of the batch with this seed, ready to be played."""
    fight = create_fight(plan, seed, number, journal, by_hand=None)
    place_starters(fight)
    return fight


def start_encounter(
    plan: Plan, seed: int, number: int, journal: Journal | None, day: DayState, earlier: int
) -> Fight:
    """Return the next fight of day `number`, ready to be played after `earlier` fights.

    Those who are dead or still down take no part.
    """
    fight = create_fight(plan, seed, number, journal, by_hand=None, day=day, earlier=earlier)
    place_starters(fight)
    return fight


def create_fight(
    plan: Plan,
    seed: int,
    number: int,
    journal: Journal | None,
    by_hand: ByHand | None,
    day: DayState | None = None,
    earlier: int = 0,
) -> Fight:
    """Create a fight with its combatants enlisted, before any die is rolled or anyone is placed.

    `by_hand`, if given, supplies the dice that people roll for themselves. `day` and `earlier` are
    for one of a day of fights.
    """
    first_tick = plan.clock.span(plan.rounds.start)
    own_seed = seed + (earlier << 64)  # no seed has these bits, so each fight has its own dice
    fight = Fight(plan, DiceSource(own_seed, number, by_hand), first_tick, journal)
    fight.day = day
    for index, roster_entry in enumerate(plan.recruits):
        combatant = Combatant(index, roster_entry)
        policy = roster_entry.sheet.policy.enlist(seed, number, index)
        fight.enlist(combatant, Lane(combatant, is_side=False), policy)
        snapshot = None if day is None else day.snapshots.get(index)
        if snapshot is not None and snapshot.status is not Status.UP:
            combatant.roster_entry = replace(roster_entry, joins=NEVER)
            if snapshot.status is Status.DEAD:
                wounds.stay_dead(combatant)
        is_reserve = combatant.roster_entry.joins == NEVER
        if is_reserve:
            continue  # a reserve counts for nothing until it is called in
        fight.score.add(roster_entry.side)
        if roster_entry.joins > fight.now:
            fight.set_timer(roster_entry.joins, Timer(Alarm.ARRIVE, index))
            fight.score.progress(roster_entry.joins)  # no stalemate before it has come
    return fight


def place_starters(fight: Fight) -> None:
    """Bring everyone who is in the fight from its start onto the field."""
    if fight.plan.is_day:
        raise FightError("this plays a single fight, and the scenario is a day of `encounters`")
    if fight.plan.draws_posts:  # the scenario leaves the sides' starting positions to chance
        _shuffle_starting_positions(fight)
    starters = [me for me in fight.combatants if me.roster_entry.joins <= fight.now]
    arrive(fight, starters)
    if fight.rounds.rerolls_turns:
        fight.set_timer(fight.now, Timer(Alarm.ROUND, NOBODY))


def arrive(fight: Fight, combatants: list[Combatant]) -> None:
    """Place these combatants, roll their hit points, fill their pools and start their processes."""
    fight.changed()
    _place_on_starting_squares(fight, combatants)
    for combatant in combatants:
        wounds.enter(fight, combatant)
        if combatant.sheet.pools:
            pools.fill(fight, combatant)
        if fight.day is None:
            events.join(fight, combatant)
    if fight.day is not None:
        _join_from_earlier(fight, fight.day, combatants)
    if fight.rounds.has_turns:
        turns.join_order(fight, combatants)
    for combatant in combatants:
        lane = fight.lane_of(combatant)
        sheet = combatant.sheet
        meet(fight, combatant, came_from=NO_PLACE)
        start_process(fight, lane)
        delay = 0 if sheet.opening is None else value_for(fight, combatant, sheet.opening, OPENING)
        _start_after(fight, lane, delay)
        if sheet.automatic is not None:
            _start_after(fight, open_side_lane(fight, lane), delay)
        _fire_start_triggers(fight, combatant)
        triggers.start_repeating(fight, combatant, sheet.triggers, serial=0)  # 0: of no mark


def _fire_start_triggers(fight: Fight, combatant: Combatant) -> None:
    """Fire a combatant's own `start` triggers, but not those of marks from an earlier fight."""
    carried_marks = combatant.marks
    combatant.marks = []
    triggers.fire(fight, combatant, Moment.START, other=None)
    combatant.marks = carried_marks


def call_in(fight: Fight, me: Combatant, square: int) -> None:
    """Bring a reserve into the fight, on this square or the nearest that is free."""
    posts = [square] * len(fight.plan.sides)  # the same, whichever starting position its side has
    me.roster_entry = replace(me.roster_entry, posts=posts, joins=fight.now)
    fight.score.add(me.side)
    fight.score.progress(fight.now)
    arrive(fight, [me])


def _join_from_earlier(fight: Fight, day: DayState, combatants: list[Combatant]) -> None:
    """Log that these combatants join a fight of a day, each in the state that it was left in."""
    for combatant in combatants:
        snapshot = day.snapshots.get(combatant.index)
        if snapshot is not None:
            wounds.resume(combatant, snapshot.hp, snapshot.max_hp)
        events.join(fight, combatant)
    for combatant in combatants:
        snapshot = day.snapshots.get(combatant.index)
        if snapshot is not None:
            snapshots.restore(fight, combatant, snapshot)
        saving.set_aside(day, combatant)


def _start_after(fight: Fight, lane: Lane, delay: int) -> None:
    """Have a lane make its first choice now, or after its opening delay."""
    if delay > 0:
        phases.rest(fight, lane, fight.after(delay))
    else:
        phases.report(fight, lane)


def _starting_square(fight: Fight, combatant: Combatant) -> int:
    """Return the square on which a combatant starts this fight."""
    # It has a square for each starting position, and `fight.posts` says which each side drew.
    position = 0 if fight.posts is None else fight.posts[combatant.side]
    return combatant.roster_entry.posts[position]


def _place_on_starting_squares(fight: Fight, arriving: list[Combatant]) -> None:
    """Put each arrival on its starting square or, if that is taken, on the nearest free one.

    Who gets a shared square is picked at random.
    """
    if fight.plan.shares_posts:  # the first to be placed gets the square
        arriving = [arriving[index] for index in _shuffled(fight, len(arriving))]
    displaced: list[Combatant] = []
    for combatant in arriving:
        if can_stand(fight, combatant, _starting_square(fight, combatant)):
            fight.ground.place(combatant, _starting_square(fight, combatant))
        else:
            displaced.append(combatant)
    for combatant in displaced:
        free_square = nearest_free(fight, combatant, _starting_square(fight, combatant))
        fight.ground.place(combatant, free_square)


def _shuffle_starting_positions(fight: Fight) -> None:
    """Give the sides their starting positions at random.

    A grid has no positions that are equally good for three or more sides.
    """
    # A side that has only reserves needs no position.
    starting_sides = sorted(
        {roster_entry.side for roster_entry in fight.plan.recruits if roster_entry.joins != NEVER}
    )
    fight.posts = posts = [0] * len(fight.plan.sides)
    for side, post in zip(starting_sides, _shuffled(fight, len(starting_sides)), strict=True):
        posts[side] = post


def _shuffled(fight: Fight, count: int) -> list[int]:
    """Return the numbers below `count` in a random order, by a Fisher-Yates shuffle."""
    numbers = list(range(count))
    for last in range(count - 1, 0, -1):
        other = fight.random_index(fight.combatants[0], last + 1)
        numbers[last], numbers[other] = numbers[other], numbers[last]
    return numbers
