"""A course is a race under one ruleset. It chooses the head starts, and plays and counts them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from des.config.scenario import Scenario
from des.documents.problems import Where, input_error, quote
from des.engine.arrivals import start_fight
from des.engine.plan.formulas import Number
from des.engine.plan.orders import Policy
from des.engine.plan.rules import Kind
from des.engine.state.fight import Event, Journal
from des.study.race.entrants import Entrant, alone_together, entrant_called, fight_with
from des.study.race.judge import NOT_LANDED, RaceJudge, with_sheet_changed
from des.study.race.results import RATES, Latest, RaceRow
from des.study.session import Session, Variant
from des.study.stats import wilson
from des.study.workers.sample import Sample

_TRIAL_RUNS = 40  # of each action alone, to see how long it can take
_FIRST_ROWS = 6  # the default range is cut into so many steps, before any is halved
_ENOUGH_ROWS = 24  # past this, a step is halved only to find an end of the window
_PREPARATIONS = {"draw": "draw a weapon", "move": "close in", "stand": "stand up"}

_NEEDLESS = {
    Kind.DRAW: "it is in hand already, or its owner cannot act",
    Kind.STAND: "it is standing already, or cannot act",
    Kind.MOVE: "it is in reach already, or cannot get there",
}


class Course:
    """A course holds the scenario of a race, and the outcomes of its fights so far."""

    def __init__(self, whole: Scenario, first: str, second: str, seed: int) -> None:
        """Set the race up, and refuse it if either action cannot land even when left alone."""
        self.notes = []
        if whole.is_day:
            whole = fight_with(whole, first, second)
            self.notes.append(f"this is the fight {quote(whole.name)}, which all enter fresh")
        self.entrants = entrant_called(whole, first), entrant_called(whole, second)
        self.scenario = alone_together(whole, *self.entrants)
        self.seed = seed
        self.notes += _notes_on_set_up(whole, self.entrants)
        self.has_turns = self.scenario.plan.rounds.has_turns
        names = [entry.name for entry in self.scenario.plan.recruits]
        self._indexes = [names.index(entrant.group.name) for entrant in self.entrants]
        self._longest = [self._time_alone(0), self._time_alone(1)]  # in native ticks
        self._counts: dict[int, Counter[str]] = {}  # by head start
        self._clearest: dict[int, tuple[tuple[bool, bool], int]] = {}  # a rank, and a fight

    def judge(self, head_start: int) -> RaceJudge:
        """Return the judge of the fights with this head start."""
        first, second = self._indexes
        return RaceJudge(first, second, head_start)

    def changes(self, head_start: int) -> dict[str, object]:
        """Return the values, by PATH, that give the scenario this head start."""
        delays = zip(self.entrants, self.judge(head_start).delays, strict=True)
        return {f"{entrant.path}.rules.opening": delay for entrant, delay in delays if delay}

    def label(self, head_start: int) -> str:
        """Return the label of a head start's fights, as logs and the progress bar show it."""
        return f"ruleset={self.scenario.ruleset}, head_start={head_start}"

    def check(self, head_starts: Sequence[int]) -> None:
        """Refuse a head start so long that the fight would be called off before its race is run."""
        plan = self.scenario.plan
        most = plan.clock.in_native(plan.stalemate) - max(self._longest)
        if not self.has_turns and (widest := max(map(abs, head_starts))) > most:
            cause = f"{widest:,} is over the limit of {most:,} under {self.scenario.ruleset}"
            raise input_error(Where("--head-start"), cause, "Use a narrower range")

    def run(self, session: Session, fights: int, head_starts: Sequence[int] | None) -> None:
        """Play `fights` fights at each head start. With none given, find the ones that matter."""
        if self.has_turns:
            self._play(session, fights, [0])
        elif head_starts is not None:
            self._play(session, fights, head_starts)
        else:
            # At each end, one has landed before the other begins.
            low, high = -self._longest[1] - 1, self._longest[0] + 1
            step = math.ceil((high - low) / _FIRST_ROWS)
            self._play(session, fights, sorted({*range(low, high, step), 0, high}))
            while halves := self._halves():
                self._play(session, fights, halves)

    def rows(self) -> list[RaceRow]:
        """Return a row for each head start that has been played, from the least."""
        return [
            RaceRow(
                self.scenario.ruleset,
                head_start,
                counts["fights"],
                *(wilson(counts[name], counts["fights"]) for name in RATES),
            )
            for head_start, counts in sorted(self._counts.items())
        ]

    def latest(self) -> Latest:
        """Return the least head starts from which the first lands first always, usually or ever."""
        rows = self.rows()

        def holds_from(share: float) -> int | None:
            least = None
            for row in reversed(rows):
                if row.first.rate < share:
                    break
                least = row.head_start
            return least

        sometimes = next((row.head_start for row in rows if row.first.count), None)
        return Latest(holds_from(1), holds_from(0.5), sometimes)

    def fight_to_draw(self) -> tuple[int, int]:
        """Return the head start and the number of a fight that the first wins from a late start."""
        latest = self.latest()
        choices = (latest.usually, latest.sometimes, max(self._counts))
        head_start = next(choice for choice in choices if choice is not None)
        _, number = self._clearest[head_start]
        return head_start, number

    def _halves(self) -> list[int]:
        """Return the head start midway between each two rows whose answers differ."""
        rows = self.rows()
        halves = []
        for low, high in pairwise(rows):
            differ = (low.first, low.interrupts) != (high.first, high.interrupts)
            is_sloping = differ and len(rows) < _ENOUGH_ROWS
            if high.head_start - low.head_start > 1 and (is_sloping or _kind(low) != _kind(high)):
                halves.append((low.head_start + high.head_start) // 2)
        return halves

    def _play(self, session: Session, fights: int, head_starts: Sequence[int]) -> None:
        """Play the same seeds at each of these head starts, and count the outcomes."""
        variants = [
            # Only a log needs a scenario of its own for each head start, to be played again from.
            Variant(
                self.label(head_start),
                self.scenario,
                self.changes(head_start) if session.is_logged else {},
                judge=self.judge(head_start),
            )
            for head_start in head_starts
        ]
        before = session.variants

        def take(sample: Sample) -> None:
            self._count(head_starts[sample.variant - before], sample)

        session.play(variants, self.seed, fights, take)

    def _count(self, head_start: int, sample: Sample) -> None:
        """Add a sample's outcomes to those of its head start."""
        firsts, seconds, interrupts = sample.figures
        counts = self._counts.setdefault(head_start, Counter())
        counts["fights"] += len(firsts)
        counts["interrupts"] += sum(interrupts)
        for number, (first, second) in enumerate(zip(firsts, seconds, strict=True), sample.start):
            if first != second:
                counts["first" if first < second else "second"] += 1
            elif first != NOT_LANDED:
                counts["tie"] += 1
            # The clearest picture is of a fight in which the first wins, and both land.
            rank = (first < second, max(first, second) != NOT_LANDED)
            if head_start not in self._clearest or rank > self._clearest[head_start][0]:
                self._clearest[head_start] = rank, number

    def _time_alone(self, which: int) -> int:
        """Return the most native ticks that an entrant takes to land, if the other does nothing.

        For a channelled spell, that is until its last pulse.
        """
        plan, entrant = self.scenario.plan, self.entrants[which]
        mine, other = self._indexes[which], self._indexes[1 - which]
        plan = with_sheet_changed(
            plan, other, script=[], opening=Number(plan.stalemate), policy=Policy("idle")
        )
        times: list[int] = []
        for number in range(_TRIAL_RUNS):
            journal = Journal(0, number)
            fight = start_fight(plan, self.seed, number, journal)
            began = fight.now
            runner, _, _ = RaceJudge(mine, other).watch(fight)
            is_stuck = bool(fight.score.reason) and not runner.action_id
            fight.close()
            events = [event for event in journal.events if event.get("actor") == runner.me.name]
            if runner.landed_on != NOT_LANDED:
                if not times:
                    self.notes += _notes_on_preparing(entrant, events, runner.action_id)
                times.append(plan.clock.in_native(runner.goes_on_until - began + 1))
            elif is_stuck:
                break
        if not times:
            cause = (
                f"{quote(f'{entrant.group.name}.{entrant.action}')} never takes effect under"
                f" {self.scenario.ruleset}: {_trouble_in(events, entrant)}"
            )
            raise input_error(None, cause, "Race another action, or change the scenario with --set")
        # Where actions wait for a slot, a later start can mean waiting for up to a round longer.
        return max(times) + (plan.rounds.length if plan.rounds.slotted else 0)


def _kind(row: RaceRow) -> tuple[bool, ...]:
    """Return what a row says in outline. Where that changes, the exact head start is wanted."""
    first = row.first.rate
    return first > 0, first >= 0.5, first == 1, row.tie.count > 0, row.interrupts.count > 0


def _trouble_in(events: list[Event], entrant: Entrant) -> str:
    """Return why an entrant with these events did not carry its order out."""
    for event in reversed(events):
        if event["event"] in ("wasted", "note"):
            # A note reads "waits with order 1 (not enough mana)".
            return str(event["cause"]).rpartition("(")[2].removesuffix(")")
        if event["event"] == "backfire":
            return "it backfires"
    return _NEEDLESS.get(entrant.ability.kind, "it cannot act, or cannot get within range")


def _notes_on_preparing(entrant: Entrant, events: list[Event], action_id: int) -> list[str]:
    """Return a note for each thing that an entrant had to do before the action with this id."""
    verbs = [e["action"] for e in events if e["event"] == "action" and e["action_id"] < action_id]
    taken = {verb: f"take the action `{verb}`" for verb in entrant.preparations}
    return [
        f"{entrant.group.name} has to {words} first, which is counted"
        for verb, words in (taken | _PREPARATIONS).items()
        if verb in verbs and verb != entrant.ability.action
    ]


def _notes_on_set_up(whole: Scenario, entrants: Sequence[Entrant]) -> list[str]:
    """Return notes on what a race leaves out of its scenario, and on a bow that starts drawn."""
    notes = []
    starters = [entry for entry in whole.plan.recruits if not entry.sheet.is_summoned]
    if entrants[0].group.side == entrants[1].group.side:
        notes.append("the two are on one side, so their nearest enemy stands idle as a target")
    elif len(starters) > len(entrants):
        notes.append("everyone else in the scenario is left out")
    entries = [whole.plan.recruits[entrant.index] for entrant in entrants]
    if any(entry.joins > whole.plan.clock.span(whole.plan.rounds.start) for entry in entries):
        notes.append("both are on the field from the start, whenever they would join")
    if any(entry.sheet.opening is not None for entry in entries):
        notes.append("the head start takes the place of any opening delay, such as `start_jitter`")
    for entrant in entrants:
        if entrant.group.file.ready and entrant.ability.missile:
            setting = f"--set {entrant.path}.ready=false"
            notes.append(f"{entrant.group.name} starts `ready`; {setting} times the whole shot")
    return notes
