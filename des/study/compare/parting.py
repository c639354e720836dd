"""This module finds two fights on the same dice that end differently, and where they part."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, zip_longest

import numpy as np

from des.engine.state.fight import Event
from des.study.compare.differences import Fights
from des.study.compare.logged import PAGE_FIGHTS

# What happens, as opposed to how it came about: a hit is the same hit at another armor class.
_HAPPENINGS = frozenset({
    *("join", "action", "move", "attack", "cast", "backfire", "save", "damage", "heal"),
    *("interrupt", "condition", "down", "up", "fled", "fight_end"),
})  # fmt: skip
_FIELDS = ("event", "actor", "target", "ability", "action", "hit", "saved", "amount", "condition")
_FIELDS_OF = {"move": ("event", "actor", "x", "y"), "fight_end": ("event", "winner")}
Moment = tuple[int, float]  # which fight of a day it is in, from 0, and the seconds into that


def telling_fight(fights: Fights, side: str, change: float) -> tuple[int | None, int]:
    """Return the first pair that the side wins in one variant alone, and how many there are.

    A pair that goes the way of the `change` in wins is preferred. With none, the number is None.
    """
    first, second = fights.variants
    earliest: dict[bool, int] = {}  # by whether it goes the way of the change
    count = 0
    for number, (a, paired), (b, _) in fights.pages():
        gaps = (second.wins(b, side) - first.wins(a, side)) * paired
        for place in np.flatnonzero(gaps).tolist():
            earliest.setdefault(bool(gaps[place] * change >= 0), number * PAGE_FIGHTS + place)
            count += 1
    return earliest.get(True, earliest.get(False)), count


def parting(first: Sequence[Event], second: Sequence[Event]) -> tuple[Moment, list[int | None]]:
    """Return the first moment at which two fights that end differently are not the same.

    With it comes the index, in each fight, of the event that shows the difference. If something
    happens in one fight alone, the other's is the same combatant's next of that kind, or None.
    """
    fights = first, second
    nothing: tuple[Moment, list[int]] = (len(first) + len(second), math.inf), []
    for pair in zip_longest(_moments(first), _moments(second), fillvalue=nothing):
        moment = min(when for when, _ in pair)
        now = [indexes if when == moment else [] for when, indexes in pair]
        a, b = (Counter(_gist(fights[side][index]) for index in now[side]) for side in (0, 1))
        if a != b:
            break
    odd = [
        [index for index in indexes if _gist(events[index]) in surplus]
        for events, indexes, surplus in zip(fights, now, (a - b, b - a), strict=True)
    ]
    lead = first[odd[0][0]] if odd[0] else second[odd[1][0]]
    shown = []
    for events, own, same, (_, upcoming) in zip(fights, odd, now, pair, strict=True):
        by_actor = [index for index in own if events[index].get("actor") == lead.get("actor")]
        start = same[-1] + 1 if same else min(upcoming, default=len(events))
        others = [] if lead["event"] == "join" else own
        shown.append(next(chain(by_actor, _like(lead, events, start), others), None))
    return moment, shown


def _like(lead: Event, events: Sequence[Event], start: int) -> Iterator[int]:
    """Yield the index of each event of the same kind and actor, from `start` to the fight's end."""
    for index, event in enumerate(events[start:], start):
        if (event["event"], event.get("actor")) == (lead["event"], lead.get("actor")):
            yield index
        if event["event"] == "fight_end":
            return


def _moments(events: Sequence[Event]) -> Iterator[tuple[Moment, list[int]]]:
    """Yield each moment at which something happens, with the indexes of its events."""
    timed = []
    encounter = 0
    for index, event in enumerate(events):
        if event["event"] in _HAPPENINGS:
            timed.append(((encounter, round(event["seconds"], 6)), index))
        encounter += event["event"] == "fight_end"
    for moment, group in groupby(timed, key=lambda entry: entry[0]):
        yield moment, [index for _, index in group]


def _gist(event: Event) -> tuple[object, ...]:
    """Return the fields by which two events count as the same."""
    return tuple(map(event.get, _FIELDS_OF.get(event["event"], _FIELDS)))
