"""One fight, with every event kept."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field

from des.config.scenario import DEFAULT_SCENARIO, Scenario, ScenarioLike, load
from des.engine.arrivals import muster
from des.engine.journal import Event, Journal
from des.engine.referee import play
from des.files import whole_file
from des.study.seeds import MOST_FIGHTS, in_range, settle_seed


@dataclass(frozen=True)
class Run:
    """A fight that has been played. `events` are the lines of its log, after the header."""

    scenario: Scenario
    seed: int
    fight: int
    events: list[Event] = field(repr=False)

    @property
    def winner(self) -> str | None:
        winner: str | None = self.events[-1]["winner"]
        return winner

    @property
    def reason(self) -> str:
        return str(self.events[-1]["reason"])

    @property
    def seconds(self) -> float:
        return float(self.events[-1]["seconds"])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the log."""
        from des.log.writer import encode, header

        with whole_file(path) as file:
            file.write(encode([header(self.scenario, self.seed, fight=self.fight), *self.events]))


def run(
    scenario: ScenarioLike = DEFAULT_SCENARIO,
    *,
    seed: int | None = None,
    fight: int = 0,
    log: str | os.PathLike[str] | None = None,
    ruleset: str | os.PathLike[str] | None = None,
    tick: str | float | None = None,
    set: Mapping[str, object] | None = None,
) -> Run:
    """Play one fight: number `fight` of the batch with this seed."""
    loaded = load(scenario, ruleset=ruleset, tick=tick, set=set)
    seed, fight = settle_seed(seed), in_range(fight, "the fight's number", 0, MOST_FIGHTS)
    journal = Journal(0, fight)
    play(muster(loaded.plan, seed, fight, journal))
    result = Run(loaded, seed, fight, journal.events)
    if log is not None:
        result.save(log)
    return result
