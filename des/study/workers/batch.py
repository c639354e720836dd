"""A worker plays a batch of fights, and brings back a sample with what a study needs of them."""

from __future__ import annotations

import pickle
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import attrgetter
from time import perf_counter
from typing import Any, NamedTuple, NoReturn, Protocol

from des.collecting import collecting_seldom
from des.config.formulas.names import TickUnits
from des.config.scenario import Scenario
from des.documents.problems import input_error
from des.engine.arrivals import start_fight
from des.engine.ending import whole_fight
from des.engine.fork import fork_with_fresh_dice
from des.engine.plan.clock import NEVER
from des.engine.plan.formulas import FightError, Number
from des.engine.plan.lineup import Plan
from des.engine.referee import play
from des.engine.state.combatant import Status
from des.engine.state.fight import Fight, Journal
from des.study.days import PlayedDay, play_day
from des.study.workers.bounds import bounds_of
from des.study.workers.origin import Origin
from des.study.workers.sample import (
    DRAW,
    FIGHT_NUMBER,
    Ending,
    GearTotals,
    MemberTotals,
    Sample,
    Standing,
    VariantInfo,
)
from des.study.workers.toll import TollCounter, stakes_of
from des.version import VERSION

# A batch comes back early past either of these, and the rest of it is shared out again.
LONGEST_SECONDS = 0.5
MAX_LOG_BYTES = 2_000_000

Claim = Callable[[], Sample]  # waits for a batch, and gives its sample or raises its error

# These read, as a tuple, what a study needs of one combatant or one item at the end of a fight.
_OF_MEMBER = attrgetter(
    *("health.hp", "health.status", "tally.falls", "tally.damage", "tally.damage_taken"),
    *("tally.interrupts_given", "tally.interrupts_taken", "tally.contact_at"),
)
_OF_GEAR = attrgetter(*GearTotals._fields)


class PackedScenario:
    """A scenario on its way to workers. It is packed once, and each worker builds it once."""

    def __init__(self, contents: Scenario | bytes) -> None:
        self._contents = contents

    def open(self) -> Scenario:
        """Return the scenario, unpickling it if it came from another process."""
        if isinstance(self._contents, bytes):
            return _unpack(self._contents, threading.get_ident())
        return self._contents

    @cached_property
    def _packed(self) -> bytes:
        """Pickle the scenario, once."""
        return pickle.dumps(self._contents)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as the cached bytes, so that many batches share one pickling of the scenario."""
        packed = self._contents if isinstance(self._contents, bytes) else self._packed
        return PackedScenario, (packed,)


@lru_cache(maxsize=16)
def _unpack(packed: bytes, thread: int) -> Scenario:
    """Unpickle a scenario once for each thread, since agents may keep state.

    `thread` is there only to be part of the cache's key.
    """
    scenario: Scenario = pickle.loads(packed)
    return scenario


class Judge(Protocol):
    """A judge takes figures from a fight as it is played, where measures see only its end."""

    @property
    def figure_count(self) -> int:
        """Return how many figures it takes from each fight."""

    def prepare(self, plan: Plan) -> Plan:
        """Return the plan to play the fights from."""

    def figures(self, fight: Fight) -> tuple[int, ...]:
        """Play a fight for as long as it takes to know its figures, and return them."""


@dataclass(frozen=True)
class Batch:
    """Fights `start` up to `stop` of one variant, and what is wanted of them."""

    scenario: PackedScenario
    variant: int
    label: str
    seed: int
    start: int
    stop: int
    measures: tuple[str, ...]
    side: str | None  # whose best and worst fights are wanted
    logged: bool
    version: str
    origin: Origin | None = None  # they are forks of this, and not new fights
    units: TickUnits | None = None  # of the ticks in its measures; by default, the scenario's
    judge: Judge | None = None  # takes the figures, in place of `measures`


@dataclass
class _Played:
    """This class holds the raw results of a batch's fights, in the order that they were played."""

    ends: list[tuple[int, str, int]]  # by fight: the winner, the reason and the last tick
    figures: list[list[int]]  # by measure, then by fight
    members: list[tuple[Any, ...]]  # `_OF_MEMBER`, by fight and then by member
    gear: list[tuple[int, ...]]  # `_OF_GEAR`, by fight, then by member, then by item
    toll: TollCounter
    log: bytearray
    began: float  # when play began, by `perf_counter`
    encounters: list[list[int]] = field(default_factory=list)  # as a `Sample` has them


@collecting_seldom()
def play_batch(batch: Batch) -> Sample:
    """Play the batch's fights, or as many as fit in its time, and sum them up."""
    if batch.version != VERSION:
        cause = f"a worker has tickfight {VERSION}, and this is {batch.version}"
        raise input_error(None, cause, "Install the same version everywhere")
    scenario = batch.scenario.open()
    return _sum_up(batch, scenario, _play_fights(batch, scenario))


def _play_fights(batch: Batch, scenario: Scenario) -> _Played:
    """Play a batch's fights in order, and stop early once it is out of time or log space."""
    seed, judge = batch.seed, batch.judge
    plan = scenario.plan if judge is None else judge.prepare(scenario.plan)
    formulas = [scenario.measure(name, batch.units).node for name in batch.measures]
    log = bytearray()
    if batch.logged:
        from des.log.writer import encode, header

        if batch.start == 0:  # a variant's log begins with a header
            log += encode([header(scenario, seed, batch.variant, label=batch.label)])
    played = _Played(
        ends=[],
        figures=[[] for _ in range(len(formulas) if judge is None else judge.figure_count)],
        members=[],
        gear=[],
        toll=TollCounter(scenario),
        log=log,
        began=perf_counter(),
    )
    measures = list(zip(formulas, played.figures, strict=judge is None))
    origin = None if batch.origin is None else _fight_at(batch.origin, scenario)
    is_day = scenario.is_day
    played.encounters = [[0, 0, 0] for _ in scenario.day_fights]
    for number in range(batch.start, batch.stop):
        journal = Journal(batch.variant, number) if batch.logged and not is_day else None
        before_rest = None
        try:
            if is_day:
                day = _play_day(batch, scenario, number, played)
                fight, before_rest = day.totals, day.before_final_rest
            elif origin is None:
                fight = start_fight(plan, seed, number, journal)
            else:
                fight = fork_with_fresh_dice(origin, seed, number)
            if judge is not None:
                for figures, figure in zip(played.figures, judge.figures(fight), strict=True):
                    figures.append(figure)
            if judge is None or batch.logged:  # a log has each fight to its end
                play(fight)  # a day's totals are of a fight that is over already
            for formula, figures in measures:
                figures.append(formula.value(whole_fight(fight)))
        except FightError as error:
            _raise_with_source(error, batch, scenario.replay(seed, number))
        played.ends.append((fight.score.winner, fight.score.reason, fight.now))
        for combatant in fight.combatants:
            played.members.append(_OF_MEMBER(combatant))
            played.gear.extend(map(_OF_GEAR, combatant.gear))
        played.toll.count(fight, before_rest)
        fight.close()
        if journal is not None:
            played.log += encode(journal.events)
        if perf_counter() - played.began > LONGEST_SECONDS or len(played.log) > MAX_LOG_BYTES:
            break
    return played


def _play_day(batch: Batch, scenario: Scenario, number: int, played: _Played) -> PlayedDay:
    """Play and return one day, and count and log its fights."""
    day = play_day(scenario, batch.seed, number, batch.variant if batch.logged else None)
    for counts, result in zip(played.encounters, day.fights, strict=False):
        for index, happened in enumerate((True, result.won, result.any_death)):
            counts[index] += happened
    if batch.logged:
        from des.log.writer import encode

        played.log += encode(day.events)
    return day


def _sum_up(batch: Batch, scenario: Scenario, played: _Played) -> Sample:
    """Reduce the raw results of a batch to the sample that is sent back."""
    plan, ends = scenario.plan, played.ends
    side = chosen_side(scenario, batch.side)
    histories = _histories(played.members, len(plan.recruits))
    best, worst = _best_and_worst(plan, side, histories, ends, batch.start)
    # Every fight adds one row for each item, so an item's rows are `item_count` apart.
    item_count = len(played.gear) // len(ends)
    gear = [GearTotals.of(played.gear[index::item_count]) for index in range(item_count)]
    return Sample(
        variant=batch.variant,
        start=batch.start,
        info=_variant_info(scenario, side, batch) if batch.start == 0 else None,
        winners=[winner for winner, _, _ in ends],
        figures=played.figures,
        endings=_endings(plan, ends, batch.start),
        tallies=_tallies(plan, histories, gear),
        gear=gear,
        toll=played.toll.totals(),
        contacts=[history.fights_with_contact for history in histories],
        any_death=_any_death(plan, histories),
        best=best,
        worst=worst,
        encounters=played.encounters,
        took=perf_counter() - played.began,
        log=bytes(played.log),
    )


def _raise_with_source(error: FightError, batch: Batch, replay: str) -> NoReturn:
    """Raise a fight's error again, naming its fork or giving `replay`, the command to repeat it."""
    if batch.origin is not None:  # no command plays a fork by itself
        cause, _, _ = str(error).partition("\nTo play it again")  # so cut off any such advice
        raise FightError(f"in a fork from tick {batch.origin.tick}: {cause}") from error
    if replay in str(error):  # a Python agent's error already has it
        raise error
    raise FightError(f"{error}. Replay it with: {replay}") from error


@lru_cache(maxsize=2)
def _fight_at(origin: Origin, scenario: Scenario) -> Fight:
    """Return the fight to fork from, paused at the origin.

    It is cached, because a batch may hold only a fork or two, and many batches share an origin.
    """
    return origin.reach(scenario.plan)


def chosen_side(scenario: Scenario, name: str | None) -> int:
    """Return the index of the side with this name, or else of the players' side, or else 0."""
    if name in scenario.sides:
        return scenario.sides.index(name)
    sides = scenario.built.file.sides.values()
    return next((index for index, side in enumerate(sides) if side.players), 0)


def _variant_info(scenario: Scenario, side: int, batch: Batch) -> VariantInfo:
    """Return the names and units that a variant's samples need to be understood."""
    roster = scenario.plan.recruits
    openings_are_fixed = all(isinstance(entry.sheet.opening, Number | None) for entry in roster)
    has_jitter_option = '"start_jitter"' in scenario.text  # the text is JSON, with all the rules
    return VariantInfo(
        name=scenario.name,
        label=batch.label,
        replay=scenario.replay(batch.seed, FIGHT_NUMBER),
        game=scenario.game,
        ruleset=scenario.ruleset,
        sides=list(scenario.sides),
        side=side,
        members=[(str(entry.name), entry.side) for entry in roster],
        stakes=stakes_of(scenario),
        overs=[scenario.measure(name, batch.units).over for name in batch.measures],
        bounds=[bounds_of(scenario, name) for name in batch.measures],
        could_jitter=openings_are_fixed and has_jitter_option,
        encounters=[fight.name for fight in scenario.day_fights],
    )


class _History(NamedTuple):
    """A history is how one member ended each fight. Its fields are those of `_OF_MEMBER`."""

    hp: tuple[int, ...]
    status: tuple[Status, ...]
    falls: tuple[int, ...]
    damage: tuple[int, ...]
    damage_taken: tuple[int, ...]
    interrupts_given: tuple[int, ...]
    interrupts_taken: tuple[int, ...]
    contact_at: tuple[int, ...]

    @property
    def fights_with_contact(self) -> int:
        """Return the number of fights in which an enemy came within the member's reach."""
        fights_without = self.contact_at.count(NEVER)
        return len(self.contact_at) - fights_without


def _histories(rows: list[tuple[Any, ...]], member_count: int) -> list[_History]:
    """Regroup rows that run by fight and then by member, into one history for each member."""
    histories = []
    for member in range(member_count):
        row_by_fight = rows[member::member_count]
        columns = zip(*row_by_fight, strict=True)  # each has one field's value in every fight
        histories.append(_History(*columns))
    return histories


def _endings(plan: Plan, ends: list[tuple[int, str, int]], start: int) -> list[Ending]:
    """Group the fights by winner, reason and length. `start` is the number of the first."""
    fights: dict[tuple[int, str, int], list[int]] = {}
    for number, end in enumerate(ends, start):
        fights.setdefault(end, []).append(number)
    return [
        Ending(winner, reason, plan.clock.seconds(tick), len(numbers), numbers[0])
        for (winner, reason, tick), numbers in fights.items()
    ]


def _tallies(plan: Plan, histories: list[_History], gear: list[GearTotals]) -> list[MemberTotals]:
    """Add up each member's falls, damage, interrupts and spending over the fights.

    `gear` is one flat list: the first member's items, then the second's, and so on.
    """
    spent_by_item = (use.spent for use in gear)
    tallies = []
    for roster_entry, history in zip(plan.recruits, histories, strict=True):
        missiles = spells = 0
        for item in roster_entry.sheet.items:
            if item.spell:
                spells += next(spent_by_item)
            else:
                missiles += next(spent_by_item)
        tallies.append(
            MemberTotals(
                falls=len(history.falls) - history.falls.count(0),  # fights with any fall
                deaths=history.status.count(Status.DEAD),
                damage=sum(history.damage),
                damage_taken=sum(history.damage_taken),
                interrupts_given=sum(history.interrupts_given),
                interrupts_taken=sum(history.interrupts_taken),
                missiles_spent=missiles,
                spells_spent=spells,
            )
        )
    return tallies


def _any_death(plan: Plan, histories: list[_History]) -> list[int]:
    """Return, for each side, the number of fights in which a member who was not summoned died."""
    dead = Status.DEAD  # looked up once, as this runs for every member of every fight
    deadly_fights: list[set[int]] = [set() for _ in plan.sides]
    for roster_entry, history in zip(plan.recruits, histories, strict=True):
        if not roster_entry.sheet.is_summoned:
            deadly_fights[roster_entry.side].update(
                [fight for fight, status in enumerate(history.status) if status is dead]
            )
    return [len(fights) for fights in deadly_fights]


def _best_and_worst(
    plan: Plan, side: int, histories: list[_History], ends: list[tuple[int, str, int]], start: int
) -> tuple[Standing, Standing]:
    """Return a side's best fight and its worst, by outcome and then by hit points left.

    A tie goes to the earlier fight. `start` is the number of the first fight in `ends`.
    """
    margins = [0] * len(ends)  # by fight: the side's hit points left, less its enemies'
    for roster_entry, history in zip(plan.recruits, histories, strict=True):
        sign = 1 if roster_entry.side == side else -1
        for index, hp in enumerate(history.hp):
            if hp > 0:
                margins[index] += sign * hp
    won, drew, lost = 1, 0, -1
    outcome_by_winner = {side: won, DRAW: drew}
    outcomes = [outcome_by_winner.get(winner, lost) for winner, _, _ in ends]
    scores = list(zip(outcomes, margins, strict=True))

    def first_with(score: tuple[int, int]) -> Standing:
        index = scores.index(score)
        winner, _, tick = ends[index]
        return Standing(*score, start + index, winner, plan.clock.seconds(tick))

    return first_with(max(scores)), first_with(min(scores))
