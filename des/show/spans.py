"""This module joins a fight's phases into the spans that are drawn as bars."""

from __future__ import annotations

from collections.abc import Sequence

from des.engine.state.fight import Event
from des.log.phases import Played, phases


def spans(events: Sequence[Event]) -> list[Played]:
    """Return the phases of one fight, with the steps of each move joined into one.

    Any phase is joined to the one before if it repeats it with no gap, break or landing between.
    """
    landings = {
        (event["action_id"], event["tick"])
        for event in events
        if event["event"] in ("loose", "attack", "cast")
    }
    joined: list[Played] = []
    latest: dict[int, Played] = {}  # the last span of each action
    for played in phases(events):
        action_id = played.action["action_id"]
        last = latest.get(action_id)
        lands_between = (action_id, played.start) in landings
        if last is not None and _continues(last, played) and not lands_between:
            last.end, last.cut = played.end, played.cut
            last.planned, last.due = played.planned, played.due
        else:
            joined.append(played)
            latest[action_id] = played
    return joined


def _continues(last: Played, played: Played) -> bool:
    """Return whether a phase repeats the `last` one, with no gap or break between the two."""
    return played.phase == last.phase and played.start == last.end and last.cut is None
