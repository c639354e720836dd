"""Writing events as JSON Lines, through structlog."""

from __future__ import annotations

from collections.abc import Iterable

import orjson
import structlog

from des.config.scenario import Scenario
from des.engine.journal import Event
from des.version import LOG_FORMAT, VERSION


class _Lines:
    """A structlog sink that collects lines in memory, so that a fight is written whole."""

    def __init__(self) -> None:
        self.lines: list[bytes] = []
        self.msg = self.lines.append


def encode(events: Iterable[Event]) -> bytes:
    sink = _Lines()
    # Every argument is given, so that a host program's structlog.configure() changes nothing.
    logger = structlog.wrap_logger(
        sink,
        processors=[structlog.processors.JSONRenderer(orjson.dumps)],
        wrapper_class=structlog.BoundLogger,
        context_class=dict,
        cache_logger_on_first_use=False,
        logger_factory_args=(),
    ).bind()
    write = logger.msg
    for event in events:
        write(**event)
    return b"\n".join([*sink.lines, b""])


def header(
    scenario: Scenario, seed: int, variant: int = 0, fight: int = 0, label: str = ""
) -> Event:
    """The line that opens a variant. `fight` is the first fight that follows it."""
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
