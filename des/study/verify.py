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
from des.study.seeds import MAX_SEED
from des.version import TABLE_LABEL, VERSION

_MISSING = object()  # stands for a field that an event lacks, which differs from a null field
_MAX_NUMBER = 2**40 - 1  # of a fight or a variant, in a log that is not damaged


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
        keys = replayed | logged
        return [key for key in keys if logged.get(key, _MISSING) != replayed.get(key, _MISSING)]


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
    notes: dict[str, None] = {}  # an ordered set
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
        if is_between_fights:  # this line begins a fight, so play that fight again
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
            return VerdictData(
                reader.name,
                fights,
                events,
                difference=None,
                loss=reader.loss,
                other_version=header.version,
            )
        events += 1
        if not expected:  # that was the fight's last event
            fights += 1
    if not fights:
        raise reader.no_fights()
    return VerdictData(
        reader.name, fights, events, difference=None, notes=[*notes], loss=reader.loss
    )


def _scenario(header: Header, agents: list[Any]) -> Scenario:
    """Load a header's scenario, unless its fights cannot be replayed from their seed."""
    if header.label == TABLE_LABEL:
        cause = "this fight was played at the table, so its seed alone cannot give it again"
        raise input_error(
            header.where, cause, "Its saved table can: open that with `tickfight table`"
        )
    is_in_range = (
        0 <= header.seed <= MAX_SEED
        and 0 <= header.fight <= _MAX_NUMBER
        and 0 <= header.variant <= _MAX_NUMBER
    )
    if not is_in_range:
        raise input_error(
            header.where, "the log is damaged: its seed, variant or fight is out of range"
        )
    return Scenario.from_text(header.text, str(header.where), agents=agents)
