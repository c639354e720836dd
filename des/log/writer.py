"""This module writes events as JSON Lines, through structlog."""

from __future__ import annotations

import io
from collections.abc import Iterable

import orjson
import structlog
from structlog.typing import EventDict

from des.config.scenario import Scenario
from des.engine.state.fight import Event
from des.version import LOG_FORMAT, VERSION


class _EventLogger(structlog.BoundLoggerBase):
    """A logger that takes events ready-made. Spreading each as keywords would double the cost."""

    def write(self, events: Iterable[Event]) -> None:
        """Pass each event through structlog's processors to the sink."""
        process = self._process_event
        write_to_sink = self._logger.write
        for event in events:
            args, _kwargs = process("write", None, event)
            write_to_sink(*args)


def _render(_sink: object, _method: str, event: EventDict) -> bytes:
    """Render an event as one line of JSON. This is a structlog processor."""
    return orjson.dumps(event, option=orjson.OPT_APPEND_NEWLINE)


def encode(events: Iterable[Event]) -> bytes:
    """Return the events as lines of a log."""
    # The sink is in memory, so that a fight is written whole. The logger is built here, and
    # not by structlog's global factory, so that a host program's configure() changes nothing.
    sink = io.BytesIO()
    _EventLogger(sink, [_render], {}).write(events)
    return sink.getvalue()


def header(
    scenario: Scenario, seed: int, variant: int = 0, fight: int = 0, label: str = ""
) -> Event:
    """Return the line that opens a variant. `fight` is the first fight that follows it."""
    return {
        "event": "header",
        "variant": variant,
        "fight": fight,
        "seq": 0,
        "tick": 0,
        "seconds": 0.0,
        "format": LOG_FORMAT,
        "version": VERSION,
        "seed": seed,
        "label": label,
        "scenario": scenario.text,
    }


def log_end(fights: int, variant: int, fight: int) -> Event:
    """Return the last line of a whole log. `variant` and `fight` are those of its last fight."""
    place = {"variant": variant, "fight": fight, "seq": 0, "tick": 0, "seconds": 0.0}
    return {"event": "log_end", **place, "fights": fights}
