"""These classes hold what each study finds, as plain numbers. They are the fields of its JSON."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, is_dataclass
from typing import Any

from des.formats.scenario_file import DEFAULT_GAME
from des.study.axes import as_text
from des.study.difficulty import Difficulty
from des.study.ratings import Pair, Rating
from des.study.run import RunData
from des.study.stats import Estimate, Rate, share
from des.version import VERSION
from des.wording import rules_named

RESULT_FORMAT = 1
Record = dict[str, Any]
_NOT_MEANS = ("side", "falls", "dies")


@dataclass(frozen=True)
class Replay:
    """A fight worth watching."""

    seed: int
    fight: int
    winner: str | None
    seconds: float
    label: str = ""  # its variant
    command: str = ""

    def ends_as(self, fight: RunData) -> bool:
        """Return whether a fight has the same number, winner and length as this one."""
        return (fight.fight, fight.winner, fight.seconds) == (self.fight, self.winner, self.seconds)


@dataclass(frozen=True, kw_only=True, repr=False)
class ResultData(ABC):
    """What every study records."""

    kind: str
    format: int = RESULT_FORMAT
    version: str = VERSION
    name: str
    game: str = DEFAULT_GAME  # of the first variant, if they differ
    seed: int
    fights: int
    complete: bool = True  # False if Ctrl-C cut it short
    notes: list[str] = field(default_factory=list)
    typical: Replay
    scenario: str  # the text of the typical fight's variant; empty inside another result
    events: list[Record] = field(default_factory=list)  # of the typical fight, if they were kept

    @abstractmethod
    def records(self) -> list[Record]:
        """Return the main table as plain values, for a data frame or a file."""

    def to_json(self) -> Record:
        """Return the result as the JSON values that `--json` prints."""
        record: Record = _plain(self)
        for long_field in ("scenario", "events"):  # move these to the end, out of a reader's way
            record[long_field] = record.pop(long_field)
        return record


@dataclass(frozen=True)
class Outcome:
    """How many fights ended in one way."""

    winner: str | None
    reason: str
    count: int


@dataclass(frozen=True)
class FightLength:
    """How long fights took, in seconds. `histogram` has even bins from `min` to `max`."""

    mean: float
    min: float
    p5: float
    p25: float
    median: float
    p75: float
    p95: float
    max: float
    histogram: list[int]

    def __post_init__(self) -> None:
        """Refuse a damaged saved result, whose histogram is empty."""
        if not any(self.histogram):
            raise ValueError("there are no fights in it")


@dataclass(frozen=True)
class Member:
    """One member's chances to fall and to die, and its means for one fight."""

    side: str
    falls: Rate
    dies: Rate
    damage: float
    damage_taken: float
    interrupts_given: float
    interrupts_taken: float
    missiles_spent: float
    spells_spent: float


@dataclass(frozen=True)
class Unused:
    """A weapon, spell or item that was used in none of the fights."""

    member: str
    ability: str
    reason: str


@dataclass(frozen=True)
class Encounter:
    """One fight of a day. Each rate is a share of all the days, and is of the party."""

    name: str
    reached: Rate
    won: Rate
    any_death: Rate  # in the fight, or before the next


@dataclass(frozen=True, kw_only=True, repr=False)
class OddsData(ResultData):
    """The odds of one variant."""

    kind: str = "odds"
    ruleset: str
    sides: dict[str, Rate]
    draws: Rate
    measures: dict[str, Estimate]
    outcomes: list[Outcome]
    seconds: FightLength
    any_death: dict[str, Rate]
    members: dict[str, Member]
    side: str  # whose best and worst fights these are
    best: Replay
    worst: Replay
    difficulty: Difficulty | None = None  # None with no heroes, or if saved by 0.2.0 or earlier
    unused: list[Unused] | None = None  # not looked for inside another result, or by 0.1.0
    under_rounds: dict[str, Rate] | None = None  # each side's wins in ordinary rounds, if played
    encounters: list[Encounter] = field(default_factory=list)  # a day's fights, in order

    @property
    def rules(self) -> str:
        """Return the names of the game and the ruleset, as in "5e under rounds"."""
        return rules_named([self.game], [self.ruleset])

    @property
    def timing_only(self) -> bool:
        """Return whether the scenario's `until` cut most fights short, so that wins say little."""
        cut_short = sum(outcome.count for outcome in self.outcomes if outcome.reason == "until")
        return cut_short > self.fights / 2

    def decided(self, side: str) -> Estimate:
        """Return a side's share of the fights that somebody won."""
        return share(self.sides[side].count, self.fights - self.draws.count)

    def records(self) -> list[Record]:
        """Return a row for each rate, measure and member's mean."""
        rates = [("wins", name, rate) for name, rate in self.sides.items()]
        rates += [("draws", "", self.draws)]
        if self.under_rounds:
            rates += [("wins_under_rounds", name, rate) for name, rate in self.under_rounds.items()]
        rates += [("any_death", name, rate) for name, rate in self.any_death.items()]
        for encounter in self.encounters:
            for figure in ("reached", "won", "any_death"):
                rates.append((f"encounter_{figure}", encounter.name, getattr(encounter, figure)))
        rates += [("falls", name, member.falls) for name, member in self.members.items()]
        rates += [("dies", name, member.dies) for name, member in self.members.items()]
        rows: list[tuple[object, ...]] = []
        for figure, name, rate in rates:
            rows.append((figure, name, rate.rate, rate.low, rate.high))
        for name, estimate in self.measures.items():
            rows.append(("measure", name, estimate.mean, estimate.low, estimate.high))
        for name, member in self.members.items():
            for figure, mean in vars(member).items():
                if figure not in _NOT_MEANS:
                    rows.append((figure, name, mean, None, None))  # it has no interval
        columns = ("figure", "of", "value", "low", "high")
        return [dict(zip(columns, row, strict=True), fights=self.fights) for row in rows]


@dataclass(frozen=True)
class RowData:
    """One variant. `diff` is its win rates and measures less the first row's, fight by fight."""

    values: dict[str, Any]
    odds: OddsData
    diff: dict[str, Estimate]
    differs: list[str] | None = None  # the keys of `diff` that are more than luck

    def __post_init__(self) -> None:
        """Work out `differs` from the intervals, for a result saved by 0.1.0, which lacks it."""
        if self.differs is None:
            differs = [name for name, diff in self.diff.items() if not diff.covers(0)]
            object.__setattr__(self, "differs", differs)  # the class is frozen

    def figure(self, name: str) -> Rate | Estimate | None:
        """Return the measure of this name, or else the win rate of this side."""
        return self.odds.measures.get(name) or self.odds.sides.get(name)


@dataclass(frozen=True, kw_only=True, repr=False)
class SweepData(ResultData):
    """The odds over a grid of variants."""

    kind: str = "sweep"
    study: str
    side: str  # whose wins the tables and plots follow
    axes: dict[str, list[Any]]
    rows: Sequence[RowData]
    within_rows: bool = False  # a `diff` is from the latest row with the last PATH's first value

    def __post_init__(self) -> None:
        """Refuse a damaged saved result. A sweep that was stopped has fewer rows than cells."""
        cells = math.prod(len(values) for values in self.axes.values())
        if not self.axes or not 0 < len(self.rows) <= cells:
            raise ValueError("the rows do not fit the axes")

    @property
    def row_length(self) -> int:
        """Return how many variants in a row are compared with the first of them."""
        *_, last_values = self.axes.values()
        return len(last_values) if self.within_rows else len(self.rows)

    @property
    def subjects(self) -> list[str]:
        """Return what to tabulate: the measures, and the side unless `until` ended most fights."""
        measures = list(self.rows[0].odds.measures)
        wins_say_little = measures and all(row.odds.timing_only for row in self.rows)
        return measures if wins_say_little else [*measures, self.side]

    def records(self) -> list[Record]:
        """Return a row for each variant."""
        return [{"variant": index} | _sweep_record(row) for index, row in enumerate(self.rows)]


@dataclass(frozen=True)
class Target:
    """What a search aims for."""

    name: str
    value: float
    is_side: bool  # a share of decided fights, and not a measure


@dataclass(frozen=True)
class Trial:
    """One value that a search tried."""

    value: Any
    fights: int
    figure: Estimate | None  # None if no fight was decided


@dataclass(frozen=True, kw_only=True, repr=False)
class BalanceData(ResultData):
    """The value that meets a target."""

    kind: str = "balance"
    path: str
    target: Target
    value: Any  # None unless it is reached, or values were found on both sides of the target
    nearest: Any
    reached: bool  # the nearest value is shown to be near the target
    settled: bool = True  # False if it is shown neither to be near nor to be off
    jumps_to: Any = None  # the value next to `nearest`, if the target is shown to lie between them
    achieved: Estimate | None
    odds: OddsData  # of the nearest value, from a fresh seed
    trials: list[Trial]  # in the order of their values

    def rival(self) -> Trial | None:
        """Return another trial that may be as near to the target as `nearest` is, or else None.

        The next best trial qualifies if its smallest likely miss is within the largest likely miss
        of `nearest`. At a jump, only the value on its other side can.
        """
        others = [
            (self._miss_range(trial.figure), trial)
            for trial in self.trials
            if trial.figure and trial.value != self.nearest and self.jumps_to in (None, trial.value)
        ]
        if not others or self.achieved is None:
            return None
        rival_misses, rival = min(others, key=lambda other: other[0])
        rival_least_miss, _ = rival_misses
        _, nearest_most_miss = self._miss_range(self.achieved)
        return rival if rival_least_miss <= nearest_most_miss else None

    def _miss_range(self, figure: Estimate) -> tuple[float, float]:
        """Return the least and the greatest distance from the target to a figure's interval."""
        low = figure.mean if figure.low is None else figure.low
        high = figure.mean if figure.high is None else figure.high
        target = self.target.value
        least = max(0, low - target, target - high)  # 0 if the interval covers the target
        most = max(target - low, high - target)
        return least, most

    def records(self) -> list[Record]:
        """Return a row for each value that the search tried."""
        column = "share" if self.target.is_side else "mean"
        records = []
        for trial in self.trials:
            is_chosen = trial.value == self.nearest
            record = {self.path: trial.value, "fights": trial.fights, "chosen": is_chosen}
            if trial.figure:
                record |= columns_of(column, trial.figure)
            records.append(record)
        return records


@dataclass(frozen=True)
class CurvePoint:
    """The search at one value of a second PATH."""

    at: Any
    balance: BalanceData


@dataclass(frozen=True, kw_only=True, repr=False)
class BalanceCurveData(ResultData):
    """The value that meets a target, at each value of a second PATH."""

    kind: str = "balance-curve"
    path: str
    values: list[Any]  # of `path`, which each search chose among
    target: Target
    across: str  # the second PATH
    rows: Sequence[CurvePoint]  # a study that was stopped lacks the last ones

    def __post_init__(self) -> None:
        """Refuse a damaged saved result, which has no rows."""
        if not self.rows:
            raise ValueError("there are no rows in it")

    def records(self) -> list[Record]:
        """Return a row for each value of the second PATH."""
        column = "share" if self.target.is_side else "mean"
        records = []
        for row in self.rows:
            found = row.balance
            values = {self.across: row.at, self.path: found.value, "nearest": found.nearest}
            record = {name: _as_cell(value) for name, value in values.items()}
            record |= {"reached": found.reached, "settled": found.settled, "fights": found.fights}
            records.append(record | (columns_of(column, found.achieved) if found.achieved else {}))
        return records


@dataclass(frozen=True)
class Venue:
    """One scenario under one ruleset."""

    name: str
    ruleset: str
    pairs: list[Pair]
    game: str = DEFAULT_GAME


@dataclass(frozen=True)
class Seating:
    """The measures of one pair, on one pair of sides."""

    label: str
    measures: dict[str, Estimate]


@dataclass(frozen=True, kw_only=True, repr=False)
class TournamentData(ResultData):
    """The standings of a round robin."""

    kind: str = "tournament"
    study: str
    ratings: dict[str, Rating]
    pairs: list[Pair]  # over all the venues
    cycles: list[list[str]]  # each beats the next, and the last beats the first
    venues: list[Venue]
    seatings: list[Seating]  # empty if nothing was measured

    def ranked(self) -> dict[str, Rating]:
        """Return the ratings with the best first, even if a tool has sorted a saved file's keys."""
        return dict(sorted(self.ratings.items(), key=lambda entry: -entry[1].rating))

    def matrix(self) -> dict[tuple[str, str], Pair]:
        """Return the fights between each two agents: `matrix[a, b]` has them as `a` saw them."""
        matrix = {}
        for pair in self.pairs:
            matrix[pair.a, pair.b] = pair
            matrix[pair.b, pair.a] = pair.turned()
        return matrix

    def records(self) -> list[Record]:
        """Return a row for each pair of agents in each scenario and ruleset."""
        return [
            {"scenario": venue.name, "ruleset": venue.ruleset, **vars(pair), "score": pair.score}
            | {"a.rating": self.ratings[pair.a].rating, "b.rating": self.ratings[pair.b].rating}
            for venue in self.venues
            for pair in venue.pairs
        ]


def _sweep_record(row: RowData) -> Record:
    """Flatten one variant of a sweep into a row of a table."""
    odds = row.odds
    record: Record = {path: _as_cell(value) for path, value in row.values.items()}
    record["fights"] = odds.fights
    # Each figure and its difference from the first variant, by the name of its column.
    figures: dict[str, tuple[Rate | Estimate, Estimate | None]] = {}
    for side, rate in odds.sides.items():
        figures[f"{side}.wins"] = rate, row.diff.get(side)
    figures["draws"] = odds.draws, None
    for name, mean in odds.measures.items():
        figures[name] = mean, row.diff.get(name)
    for name, (figure, diff) in figures.items():
        column = f"{name}.mean" if name in record else name  # `tick` can be varied and measured
        record |= columns_of(column, figure)
        if diff:
            record |= columns_of(f"{column}.diff", diff)
    return record | {"median_seconds": odds.seconds.median}


def _as_cell(value: Any) -> Any:
    """Return the value of a PATH as a table's cell holds it."""
    return as_text(value) if isinstance(value, list | dict | bool) else value


def _plain(value: Any) -> Any:
    """Convert dataclasses and tuples, at any depth, to dictionaries and lists."""
    if isinstance(value, float | int | str | None):
        return value
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    items = vars(value) if is_dataclass(value) else value
    return {key: _plain(item) for key, item in items.items()}


def columns_of(name: str, figure: Rate | Estimate) -> Record:
    """Return a figure and the ends of its interval as three columns."""
    middle = figure.rate if isinstance(figure, Rate) else figure.mean
    return {name: middle, f"{name}.low": figure.low, f"{name}.high": figure.high}
