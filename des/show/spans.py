"""From phases to bars."""

from __future__ import annotations

from collections.abc import Sequence

from des.engine.state.fight import Event
from des.log.phases import Played, phases


def spans(events: Sequence[Event]) -> list[Played]:
    """Return the phases of one fight, with the steps of each move joined into one."""
    landed = {
        (e["action_id"], e["tick"]) for e in events if e["event"] in ("loose", "attack", "cast")
    }
    found: list[Played] = []
    latest: dict[int, Played] = {}
    for played in phases(events):
        number = played.action["action_id"]
        last = latest.get(number)
        follows_on = last and (last.phase, last.end, last.cut) == (played.phase, played.start, None)
        if last and follows_on and (number, played.start) not in landed:
            last.end, last.cut = played.end, played.cut
            last.planned, last.due = played.planned, played.due
        else:
            found.append(played)
            latest[number] = played
    return found
