"""Playing a log again from its headers, to see that every line comes out the same."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

import orjson

from des.config.problems import Where, mistake
from des.config.scenario import Scenario
from des.engine.arrivals import muster
from des.engine.journal import Event, Journal
from des.engine.referee import play
from des.log.reader import Header, LogReader
from des.version import VERSION
from des.wording import counted


@dataclass(frozen=True)
class Difference:
    """A line of the log, and what the replay has in its place."""

    line: int
    logged: Event
    replayed: Event

    @property
    def fields(self) -> list[str]:
        logged, replayed = self.logged, self.replayed
        return [key for key in replayed | logged if logged.get(key, ...) != replayed.get(key, ...)]


@dataclass(frozen=True)
class Verdict:
    """True if the log replays. `fights` and `events` are those that matched."""

    log: str
    fights: int
    events: int
    difference: Difference | None
    notes: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.difference is None

    def to_dict(self) -> dict[str, Any]:
        return {"identical": bool(self), **asdict(self)}

    def __str__(self) -> str:
        found = self.difference
        if found is None:
            fights = counted(self.fights, "fight")
            return f"{self.log}: {fights} and {self.events:,} events replay identically"
        where = f"fight {found.replayed['fight']} of variant {found.replayed['variant']}"
        what = "event" if "event" in found.fields else ", ".join(found.fields)
        return (
            f"{self.log}:{found.line}: line {found.line} differs, in {where}: {what}\n"
            f"  logged:   {orjson.dumps(found.logged).decode()[:1000]}\n"
            f"  replayed: {orjson.dumps(found.replayed).decode()[:1000]}"
        )


def verify(log: str | os.PathLike[str], *, agents: Iterable[Any] = ()) -> Verdict:
    """Play each fight again, and stop at the first line that differs.

    A log names a user's Python agent and never loads it: give its path or its class in `agents`.
    """
    reader = LogReader(log)
    supplied = [agents] if isinstance(agents, str | os.PathLike | type) else list(agents)
    notes: dict[str, None] = {}
    expected: deque[Event] = deque()
    fights = events = 0
    for number, line in reader.lines():
        if line.get("event") == "header" and not expected:
            header = Header.of(line, Where(reader.name, number))
            scenario, upcoming = _scenario(header, supplied), header.fight
            notes |= dict.fromkeys(_doubts(header, scenario))
            continue
        if not expected:
            expected.extend(_replay(scenario, header, upcoming))
            upcoming += 1
        if line != (replayed := expected.popleft()):
            return Verdict(
                reader.name, fights, events, Difference(number, line, replayed), [*notes]
            )
        events += 1
        fights += not expected
    if not fights:
        raise reader.no_fights()
    return Verdict(reader.name, fights, events, None, [*notes, *filter(None, [reader.loss])])


def _scenario(header: Header, agents: list[Any]) -> Scenario:
    if not (0 <= header.seed < 2**63 and 0 <= header.fight < 2**40 and 0 <= header.variant < 2**40):
        raise mistake(
            header.where, "the log is damaged: its seed, variant or fight is out of range"
        )
    return Scenario.from_text(header.text, str(header.where), agents=agents)


def _doubts(header: Header, scenario: Scenario) -> list[str]:
    """What may make a sound log replay differently."""
    older = f"the log was written by Tickfight {header.version}, and this is {VERSION}"
    return [older] * (header.version != VERSION) + scenario.notes


def _replay(scenario: Scenario, header: Header, number: int) -> list[Event]:
    journal = Journal(header.variant, number)
    fight = muster(scenario.plan, header.seed, number, journal)
    play(fight)
    fight.close()
    return journal.events
