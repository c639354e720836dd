"""These classes hold what a race finds, as plain numbers. They are the fields of its JSON."""

from __future__ import annotations

from dataclasses import dataclass

from des.study.results import Record, ResultData, columns_of
from des.study.stats import Rate

RATES = ("first", "tie", "second", "interrupts")


@dataclass(frozen=True)
class RaceRow:
    """The chances at one head start, which is in the ruleset's native ticks."""

    ruleset: str
    head_start: int
    fights: int
    first: Rate  # the first action lands, and the second lands later or never
    tie: Rate
    second: Rate
    interrupts: Rate  # the first interrupts the second


@dataclass(frozen=True)
class Latest:
    """The least head starts from which the first action lands first, or None if none was tried."""

    always: int | None
    usually: int | None  # in half of the fights or more
    sometimes: int | None


@dataclass(frozen=True)
class Span:
    """A phase, from `start` to `end` in seconds after the second action's start."""

    phase: str
    start: float
    end: float


@dataclass(frozen=True)
class Timeline:
    """What one entrant did in one fight, up to the moment that its action landed."""

    spans: list[Span]
    lands: float | None
    interrupted: list[float]


@dataclass(frozen=True)
class RulesetRace:
    """The answer under one ruleset, and the timelines of one fight with the head start `drawn`."""

    name: str
    tick_name: str
    tick_seconds: float | None  # None where turns leave no room for a head start
    latest: Latest
    drawn: int
    first: Timeline
    second: Timeline


@dataclass(frozen=True)
class Racer:
    """A member, and the action that it races with."""

    member: str
    action: str


@dataclass(frozen=True, kw_only=True, repr=False)
class RaceData(ResultData):
    """Which of two actions lands first, at each head start and under each ruleset."""

    kind: str = "race"
    first: Racer
    second: Racer
    rulesets: list[RulesetRace]
    rows: list[RaceRow]  # by ruleset, and then from the least head start

    def rows_under(self, ruleset: RulesetRace) -> list[RaceRow]:
        """Return the rows of one ruleset."""
        return [row for row in self.rows if row.ruleset == ruleset.name]

    def records(self) -> list[Record]:
        """Return a row for each head start under each ruleset."""
        records = []
        for row in self.rows:
            record = {"ruleset": row.ruleset, "head_start": row.head_start, "fights": row.fights}
            for name in RATES:
                record |= columns_of(name, getattr(row, name))
            records.append(record)
        return records
