"""A header is the line of a log that opens a variant."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from des.config.scenario import Scenario
from des.documents.problems import Where, input_error
from des.engine.state.fight import Event
from des.log.events import fault_in
from des.version import LOG_FORMAT


@dataclass(frozen=True)
class Header:
    """A header says which version of Tickfight played a variant, on which seed and scenario."""

    where: Where  # the file and line that it was read from
    format: int  # the version of the log format
    variant: int
    fight: int  # the number of the first fight that follows
    version: str
    seed: int
    label: str  # what sets this variant apart
    text: str = field(repr=False)  # the scenario, as JSON

    @classmethod
    def of(cls, line: Event, where: Where) -> Header:
        """Check a header line, and return it as a `Header`."""
        format = line.get("format")
        if isinstance(format, int) and format > LOG_FORMAT:
            cause = f"this log has format {format}, and this Tickfight reads up to {LOG_FORMAT}"
            raise input_error(where, cause, "Upgrade Tickfight")
        if fault := fault_in(line):
            raise input_error(where, f"this is not the header of a Tickfight log: {fault}")
        keys = ("format", "variant", "fight", "version", "seed", "label", "scenario")
        return cls(where, *(line[key] for key in keys))

    @cached_property
    def is_day(self) -> bool:
        """Return whether the scenario is a day, without loading it."""
        if '"encounters"' not in self.text:
            return False
        with suppress(ValueError, TypeError, RecursionError):  # loading it reports any damage
            return "encounters" in json.loads(self.text)
        return False

    @cached_property
    def scenario(self) -> Scenario:
        """Return the scenario that the header holds."""
        return Scenario.from_text(self.text, str(self.where))
