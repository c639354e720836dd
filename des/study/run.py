"""This module plays one fight, and keeps every event."""

from __future__ import annotations

from dataclasses import dataclass, field

from des.config.scenario import Scenario
from des.engine.arrivals import start_fight
from des.engine.referee import play
from des.engine.state.fight import Event, Journal


@dataclass(frozen=True)
class RunData:
    """A fight that has been played. `events` are the lines of its log, after the header."""

    scenario: Scenario
    seed: int
    fight: int
    events: list[Event] = field(repr=False)

    @property
    def winner(self) -> str | None:
        """Return the name of the winning side, or None for a draw."""
        winner: str | None = self.events[-1]["winner"]
        return winner

    @property
    def reason(self) -> str:
        """Return why the fight ended."""
        return str(self.events[-1]["reason"])

    @property
    def seconds(self) -> float:
        """Return how long the fight lasted, in seconds."""
        return float(self.events[-1]["seconds"])


def play_one(scenario: Scenario, seed: int, fight: int, variant: int = 0) -> RunData:
    """Play the fight, or the day, that has this seed and number, and return it with its events."""
    if scenario.is_day:
        from des.study.days import play_day  # a single fight need not wait for this to load

        day = play_day(scenario, seed, fight, variant)
        day.totals.close()
        return RunData(scenario, seed, fight, day.events)
    journal = Journal(variant, fight)
    played = start_fight(scenario.plan, seed, fight, journal)
    play(played)
    played.close()
    return RunData(scenario, seed, fight, journal.events)
