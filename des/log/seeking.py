"""This module takes a few fights from a large log that has been checked, and parses little else."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from des.engine.state.fight import Event
from des.log.completeness import BOUNDARIES
from des.log.database import parquet_lines
from des.log.events import fill_in
from des.log.reader import Line, LogReader

_BLOCK_BYTES = 1 << 20


class Place(NamedTuple):
    """This says where a fight, or one fight of a day, is in its log."""

    fight_id: int  # as in SQL over that log alone: its first line, not counting some blank ones
    variant: int
    fight: int
    events: int


def fights_at(log: LogReader, places: set[Place]) -> dict[Place, list[Event]]:
    """Return the events at each place. A day's fight is as if alone: from `join`, with `seq` 0."""
    wanted = sorted(places)
    found = {}
    lines: list[Event] = []
    for number, line in _lines_from(log, wanted):
        if line["event"] in BOUNDARIES and line["event"] != "fight_end":
            continue
        if line["seq"] == 0:
            lines = []
        lines.append(line)
        if line["event"] != "fight_end":
            continue
        for place in wanted:
            is_alike = place[1:] == (line["variant"], line["fight"], len(lines))
            if is_alike and number >= place.fight_id:
                own = (one for one in lines if one["event"] not in ("between", "encounter"))
                found[place] = [fill_in(one) | {"seq": seq} for seq, one in enumerate(own)]
                wanted.remove(place)
                break
    return found


def _lines_from(log: LogReader, wanted: list[Place]) -> Iterator[Line]:
    """Yield lines that include those of the `wanted` fights. The caller removes each as it ends."""
    if log.is_parquet:
        ranges = (
            f"line BETWEEN {one.fight_id} AND {one.fight_id + one.events - 1}" for one in wanted
        )
        yield from parquet_lines(log.path, log.name, None, where=" OR ".join(ranges))
        return
    for block in log.blocks(_BLOCK_BYTES):
        if not wanted:
            return
        if wanted[0].fight_id <= block.first_line + block.data.count(b"\n"):
            yield from log.parse(block)
