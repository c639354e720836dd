"""These classes hold what `tune` finds, as plain numbers. They are the fields of its JSON."""

from __future__ import annotations

from dataclasses import dataclass, field

from des.study.results import OddsData, Record, ResultData
from des.study.stats import Estimate, Rate


@dataclass(frozen=True)
class Change:
    """One thing that the tuned tactic adds, and the wins that are lost without it."""

    line: str
    worth: Estimate


@dataclass(frozen=True, kw_only=True, repr=False)
class TuneData(ResultData):
    """A better tactic for one side or, if none is `found`, the one that it had."""

    kind: str = "tune"
    side: str
    found: bool
    before: Rate
    after: Rate | None  # None if it was stopped, and then `tactic` is the best so far
    gain: Estimate | None  # None unless it is found
    tactic: str  # the text of a tactic file
    paths: list[str]  # set each of these to that file, to play it
    changes: list[Change]
    tried: int  # other tactics
    odds: OddsData  # of `after`, or else of `before`
    params: dict[str, int | float | str] = field(default_factory=dict)  # those it changed, by PATH
    searched: dict[str, list[int | float | str]] = field(
        default_factory=dict
    )  # the values, by PATH
    params_only: bool = False  # no lines were tried

    def rates(self) -> dict[str, Rate]:
        """Return the win rate before tuning and, if a better tactic was found, after it."""
        rates = {"as it is": self.before}
        if self.found and self.after:
            rates["tuned"] = self.after
        return rates

    def records(self) -> list[Record]:
        """Return a row for each of the two tactics."""
        return [
            {"tactic": name, "fights": self.odds.fights, "wins": rate.rate}
            | {"wins.low": rate.low, "wins.high": rate.high}
            for name, rate in self.rates().items()
        ]
