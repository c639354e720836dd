"""A tournament is a round robin in which two agents play the same seeds twice, swapping sides."""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from des.config.resolve.changes import in_path
from des.config.scenario import Scenario
from des.documents.diagnostics import collect_errors
from des.documents.document import text
from des.documents.problems import Where, input_error, quote
from des.study.axes import as_json
from des.study.ratings import Pair
from des.study.results import Seating
from des.study.stats import wilson
from des.study.totals import Totals
from des.study.workers.sample import Sample

_LOPSIDED = 0.9  # a side that wins more than this share decides fights, whoever plays it


def contested_sides(venue: Scenario) -> list[int]:
    """Return the two sides that the agents play: the first two that have anyone on them."""
    return sorted({roster_entry.side for roster_entry in venue.plan.recruits})[:2]


def seating_changes(
    venue: Scenario, agents: Mapping[int, object], where: Where
) -> dict[str, object]:
    """Return the changes that hand whole sides to agents, such as {"red.agent": "brawler"}.

    `agents` is keyed by the side's index. Errors in the changes are reported at `where`.
    """
    changes: dict[str, object] = {}
    for index, (side, file) in enumerate(venue.built.file.sides.items()):
        if index not in agents:
            continue
        changes[text(f"{in_path(side)}.agent", where)] = agents[index]
        for name, member in file.members.items():
            if member.agent:  # its own agent would override its side's
                changes[text(f"{in_path(side)}.{in_path(name)}.agent", where)] = agents[index]
    return changes


def try_out(
    venues: list[Scenario], agents: list[object], where: Where
) -> tuple[list[str], list[str]]:
    """Seat each agent in each venue, to find errors before any fight is played.

    A venue is one scenario under one ruleset, and to seat an agent is to have it play a side.
    Return the agents' names, and the text of each scenario that was built.
    """
    names, texts = [], []
    with collect_errors() as diagnostics:
        for venue, agent in itertools.product(venues, agents):
            with diagnostics.continue_on_error():
                sides = contested_sides(venue)
                tried = venue.changed(seating_changes(venue, dict.fromkeys(sides, agent), where))
                seated = next(entry for entry in tried.plan.recruits if entry.side == sides[0])
                names.append(str(seated.sheet.policy.name))
                texts.append(tried.text)
    names_in_first_venue = names[: len(agents)]
    return _distinct_names(names_in_first_venue, agents, where), texts


def _distinct_names(names: list[str], agents: list[object], where: Where) -> list[str]:
    """Return the agents' names, with a path in place of a name that two files share.

    Raise an error if the very same agent is entered twice.
    """
    names = [
        str(as_json(agent)) if names.count(name) > 1 else name
        for name, agent in zip(names, agents, strict=True)
    ]
    if duplicates := [name for name in names if names.count(name) > 1]:
        raise input_error(where, f"{quote(duplicates[0])} is entered twice", "List each agent once")
    return names


@dataclass(frozen=True)
class Seat:
    """Who plays which side in one variant."""

    venue: int
    a: str
    b: str
    own: int  # the side that `a` plays
    other: int  # the side that `b` plays


class Scores:
    """This class adds up each pair's wins, draws and losses.

    A seating is one pair of agents on one pair of sides, and `seats` has an item for each.
    `on_seating` is given a seating's totals once all its fights are in.
    """

    def __init__(
        self,
        seats: list[Seat],
        fights: int,
        measures: list[str],
        on_seating: Callable[[Totals], None],
    ) -> None:
        self._on_seating = on_seating
        self.seatings: list[Seating] = []  # the measures of each finished seating
        self._measures = measures
        self._seats = seats
        self._fights = fights  # of each seating
        # By venue, and then by pair of agents: "wins", "draws" and "losses".
        self._counts: dict[int, dict[tuple[str, str], Counter[str]]] = defaultdict(dict)
        self._by_side: dict[int, Counter[int]] = defaultdict(Counter)  # wins by venue, then by side

    def take(self, sample: Sample) -> None:
        """Add a sample to its seating's totals and its pair's wins, draws and losses."""
        self._add_to_seating(sample)
        seat = self._seats[sample.variant]
        wins, losses = sample.winners.count(seat.own), sample.winners.count(seat.other)
        self._by_side[seat.venue].update({seat.own: wins, seat.other: losses})
        counts = self._counts[seat.venue].setdefault((seat.a, seat.b), Counter())
        counts.update(wins=wins, losses=losses, draws=len(sample.winners) - wins - losses)

    def _add_to_seating(self, sample: Sample) -> None:
        """Add a sample to its seating's totals, and report the seating after its last sample."""
        if sample.start == 0:  # a new seating begins
            self._totals = Totals(sample, self._measures)
        if sample.variant == 0:
            self.first = self._totals  # the tournament's typical fight is taken from these
        self._totals.add(sample)
        if sample.stop == self._fights:
            self._on_seating(self._totals)
            means = {name: sums.estimate() for name, sums in self._totals.measures.items()}
            if means:
                self.seatings.append(Seating(self._totals.info.label, means))

    def lopsided(self) -> list[tuple[int, int, float]]:
        """Return the sides that win nearly always, whichever agent plays them.

        Each item is the venue's index, the side's index and its share of the decided fights.
        """
        lopsided = []
        for venue, wins_by_side in self._by_side.items():
            decided = wins_by_side.total()
            for side, wins in wins_by_side.items():
                is_more_than_luck = wilson(wins, decided).low > 0.5
                if wins > _LOPSIDED * decided and is_more_than_luck:
                    lopsided.append((venue, side, wins / decided))
        return lopsided

    def pairs(self, venues: Iterable[int]) -> list[Pair]:
        """Return each pair's results, added up over these venues."""
        totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for venue in venues:
            for agents, counts in self._counts[venue].items():
                totals[agents].update(counts)
        return [
            Pair(a, b, count["wins"], count["draws"], count["losses"])
            for (a, b), count in totals.items()
        ]
