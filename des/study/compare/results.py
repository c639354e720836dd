"""These classes hold what a comparison finds. They are the fields of its JSON."""

from __future__ import annotations

from dataclasses import dataclass, field

from des.study.results import Record, ResultData, columns_of
from des.study.stats import Estimate, Rate

CURVE_FIGHTS = 1_000  # of each variant. More would hardly change a curve, and take long
CAUTION = (
    "These are associations: each may be a cause of the change in wins, an effect, or neither."
)


@dataclass(frozen=True)
class Finding:
    """A measure that differs by more than luck: its mean in each variant, and `b` less `a`."""

    measure: str
    a: float
    b: float
    diff: Estimate
    # The parts of the measure's name. One that it lacks is empty.
    who: str
    what: str
    counter: str
    other: str
    is_chance: bool  # it is 0 or 1 in every fight
    along_with: list[Finding] = field(default_factory=list)  # who interrupts the action


@dataclass(frozen=True)
class Compared:
    """One of the two variants."""

    label: str
    rules: str
    seed: int
    fights: int  # that were compared
    wins: Rate | None  # None if the variants share no side
    only_here: list[str]  # the sides and members that the other variant lacks
    draws: Rate | None = None


@dataclass(frozen=True)
class Branch:
    """One of two fights on the same dice, with what happens in it as they part."""

    winner: str | None
    seconds: float  # of that happening, which in one fight may come later
    when: str  # the same in words, as in "at 4.5 s" or "in round 2"
    text: str
    command: str  # shows the fight; empty if none can


@dataclass(frozen=True)
class Parting:
    """Two fights on the same dice that end differently. The result's `events` are the first's."""

    fight: int
    among: int  # how many pairs the side wins in one variant alone
    encounter: int  # the fight of a day in which they part, from 0
    seconds: float
    when: str
    a: Branch
    b: Branch
    events: list[Record]  # of the second fight, if they were kept


@dataclass(frozen=True, kw_only=True, repr=False)
class ComparisonData(ResultData):
    """What differs between two variants. `seed` and the typical fight are those of the first."""

    kind: str = "compare"
    side: str | None  # whose wins are followed; None if the variants share no side
    wins: Estimate | None  # its share in `b`, less that in `a`
    paired: bool
    unit: str  # "fight" or "day"
    a: Compared
    b: Compared
    tested: int  # how many measures were compared
    differences: list[Finding]
    caution: str = CAUTION
    parting: Parting | None
    b_scenario: str  # the text of the second variant, as `scenario` is that of the first
    packed_curves: str

    def records(self) -> list[Record]:
        """Return a row for the wins, and one for each difference."""
        rows = [(found.measure, found.a, found.b, found.diff) for found in self.differences]
        if self.wins and self.a.wins and self.b.wins:
            rows.insert(0, (f"{self.side}.wins", self.a.wins.rate, self.b.wins.rate, self.wins))
        return [
            {"measure": name, "a": a, "b": b, **columns_of("diff", diff), "paired": self.paired}
            for name, a, b, diff in rows
        ]
