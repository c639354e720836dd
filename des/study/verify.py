"""This module plays a log again from its headers, to check that every line comes out the same."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any

from des.config.scenario import Scenario
from des.documents.problems import Where, input_error
from des.engine.state.fight import Event
from des.log.header import Header
from des.log.reader import LogReader
from des.study.run import play_one
from des.version import TABLE_LABEL, VERSION


@dataclass(frozen=True)
class Mismatch:
    """A line of the log, and what the replay has in its place."""

    line: int
    logged: Event
    replayed: Event

    @property
    def fields(self) -> list[str]:
        """Return the fields in which the two events differ."""
        logged, replayed = self.logged, self.replayed
        # The default of `...` tells a missing field from a null one.
        return [key for key in replayed | logged if logged.get(key, ...) != replayed.get(key, ...)]


@dataclass(frozen=True)
class VerdictData:
    """What a replay found: true if all is well. `fights` and `events` are those that matched."""

    log: str
    fights: int
    events: int
    difference: Mismatch | None
    notes: list[str] = field(default_factory=list)
    loss: str = ""  # what is cut off, missing or doubled
    other_version: str = ""  # the one that wrote the log, if it plays differently from this one

    def __bool__(self) -> bool:
        return not (self.difference or self.loss or self.other_version)

    def to_dict(self) -> dict[str, Any]:
        """Return the verdict as the JSON values that `--json` prints."""
        return {"identical": bool(self), **asdict(self)}


def replay_log(log: str | os.PathLike[str], agents: Iterable[Any]) -> VerdictData:
    """Replay a log up to its first line that differs. `agents` are its Python agents."""
    reader = LogReader(log)
    supplied = [agents] if isinstance(agents, str | os.PathLike | type) else list(agents)
    notes: dict[str, None] = {}
    expected: deque[Event] = deque()  # the rest of the replayed fight
    fights = events = 0
    for number, line in reader.lines():
        is_between_fights = not expected
        if is_between_fights and line.get("event") == "header":
            header = Header.of(line, Where(reader.name, number))
            scenario = _scenario(header, supplied)
            next_fight = header.fight
            notes |= dict.fromkeys(scenario.notes)
            continue
        if is_between_fights and line.get("event") == "log_end":
            continue
        if is_between_fights:
            expected.extend(play_one(scenario, header.seed, next_fight, header.variant).events)
            next_fight += 1
        replayed = expected.popleft()
        if line != replayed:
            if header.version == VERSION:
                difference = Mismatch(number, line, replayed)
                return VerdictData(reader.name, fights, events, difference, [*notes])
            # Another version may play differently, but reading to the end still finds any `loss`.
            for _ in reader:
                pass
            return VerdictData(reader.name, fights, events, None, [], reader.loss, header.version)
        events += 1
        if not expected:  # that was the fight's last event
            fights += 1
    if not fights:
        raise reader.no_fights()
    return VerdictData(reader.name, fights, events, None, [*notes], reader.loss)


def _scenario(header: Header, agents: list[Any]) -> Scenario:
    """Load a header's scenario, unless its fights cannot be replayed from their seed."""
    if header.label == TABLE_LABEL:
        cause = "this fight was played at the table, so its seed alone cannot give it again"
        raise input_error(
            header.where, cause, "Its saved table can: open that with `tickfight table`"
        )
    if not (0 <= header.seed < 2**63 and 0 <= header.fight < 2**40 and 0 <= header.variant < 2**40):
        raise input_error(
            header.where, "the log is damaged: its seed, variant or fight is out of range"
        )
    return Scenario.from_text(header.text, str(header.where), agents=agents)
