"""The odds of one variant, and how they are shown."""

from __future__ import annotations

import itertools
from dataclasses import dataclass

from des.study.result import (
    Record,
    Replay,
    Result,
    TextTable,
    amount,
    between,
    percent,
    with_interval,
)
from des.study.stats import Estimate, Rate, share
from des.wording import counted


@dataclass(frozen=True)
class Outcome:
    winner: str | None
    reason: str
    count: int


@dataclass(frozen=True)
class Length:
    """In seconds. `histogram` counts fights in even bins from `min` to `max`."""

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
        if not any(self.histogram):
            raise ValueError("there are no fights in it")


@dataclass(frozen=True)
class Member:
    """Its chances to fall and to die, and its means for one fight."""

    side: str
    falls: Rate
    dies: Rate
    damage: float
    damage_taken: float
    interrupts_given: float
    interrupts_taken: float
    missiles_spent: float
    spells_spent: float


_MOST_SHOWN = 100
_MEANS = {
    "damage": "Deals",
    "damage_taken": "Takes",
    "interrupts_given": "Breaks",
    "interrupts_taken": "Broken",
    "missiles_spent": "Arrows",
    "spells_spent": "Spells",
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Odds(Result):
    kind: str = "odds"
    ruleset: str
    sides: dict[str, Rate]
    draws: Rate
    measures: dict[str, Estimate]
    outcomes: list[Outcome]
    seconds: Length
    any_death: dict[str, Rate]
    members: dict[str, Member]
    side: str  # whose best and worst fights these are
    best: Replay
    worst: Replay

    @property
    def timing_only(self) -> bool:
        """`until` ended most fights, so wins say little."""
        cut_short = sum(outcome.count for outcome in self.outcomes if outcome.reason == "until")
        return cut_short > self.fights / 2

    def decided(self, side: str) -> Estimate:
        """A side's share of the fights that somebody won."""
        return share(self.sides[side].count, self.fights - self.draws.count)

    def headline(self) -> str:
        leader = max(self.sides, key=lambda side: self.sides[side].count)
        if self.measures and self.timing_only:
            name, figure = next(iter(self.measures.items()))
            answer = f"{name} is {with_interval(figure)}"
        elif self.sides[leader].count:
            answer = f"{with_interval(self.sides[leader])} won by {leader}"
        else:
            answer = "nobody wins"
        played = f"{counted(self.fights, 'fight')}, seed {self.seed}"
        return f"{self.name} ({self.ruleset}, {played}): {answer}."

    def tables(self) -> list[TextTable]:
        measures = [[name, amount(m.mean), between(m)] for name, m in self.measures.items()]
        length = self.seconds
        times = (length.min, length.p5, length.p25, length.median, length.p75, length.p95)
        found = [
            self._outcomes(),
            TextTable("Measures", ["Measure", "Mean", "95% interval"], measures),
            TextTable(
                "Length in seconds",
                ["Shortest", "5%", "25%", "Median", "75%", "95%", "Longest", "Mean"],
                [[f"{round(time, 2):,g}" for time in (*times, length.max, length.mean)]],
                labels=0,
            ),
            self._members(),
        ]
        return [table for table in found if table.rows]

    def records(self) -> list[Record]:
        rates = [("wins", name, rate) for name, rate in self.sides.items()]
        rates += [("draws", "", self.draws)]
        rates += [("any_death", name, rate) for name, rate in self.any_death.items()]
        rates += [("falls", name, member.falls) for name, member in self.members.items()]
        rates += [("dies", name, member.dies) for name, member in self.members.items()]
        rows: list[tuple[object, ...]] = [(f, of, r.rate, r.low, r.high) for f, of, r in rates]
        rows += [("measure", name, m.mean, m.low, m.high) for name, m in self.measures.items()]
        for name, member in self.members.items():
            rows += [(mean, name, getattr(member, mean), None, None) for mean in _MEANS]
        columns = ("figure", "of", "value", "low", "high")
        return [dict(zip(columns, row, strict=True), fights=self.fights) for row in rows]

    def _outcomes(self) -> TextTable:
        def row(name: str, rate: Rate, winner: str | None) -> list[str]:
            ways = [one for one in self.outcomes if one.winner == winner]
            reasons = ", ".join(
                one.reason.replace("_", " ") + (f" {one.count:,}" if len(ways) > 1 else "")
                for one in ways
            )
            deaths = "" if winner is None else percent(self.any_death[winner].rate)
            return [name, reasons, f"{rate.count:,}", percent(rate.rate), between(rate), deaths]

        rows = [row(side, rate, side) for side, rate in self.sides.items()]
        rows.append(row("(draw)", self.draws, None))
        columns = ["Winner", "By", "Fights", "Share", "95% interval", "Any death"]
        return TextTable("Outcomes", columns, rows, labels=2)

    def _members(self) -> TextTable:
        members = self.members.values()
        used = [mean for mean in _MEANS if any(getattr(member, mean) for member in members)]
        rows = [
            [name, member.side, percent(member.falls.rate), percent(member.dies.rate)]
            + [f"{getattr(member, mean):,.{1 if 'damage' in mean else 2}f}" for mean in used]
            for name, member in itertools.islice(self.members.items(), _MOST_SHOWN)
        ]
        title = "Members: chances, and means for a fight"
        if len(members) > _MOST_SHOWN:
            title += f" (the first {_MOST_SHOWN}; --json and --out have all {len(members):,})"
        columns = ["Member", "Side", "Falls", "Dies", *(_MEANS[mean] for mean in used)]
        return TextTable(title, columns, rows, labels=2)
