"""This module finds two fights on the same dice that end differently, and where they part."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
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


def parting(
    fights: Sequence[Sequence[Event]], lines: Sequence[Mapping[int, Sequence[int]]]
) -> tuple[Moment, list[int | None]]:
    """Return the first moment at which two fights that end differently are not the same.

    With it comes the index, in each fight, of the event that shows the difference, or None if
    that fight has nothing of the kind. For each fight, `lines` maps the index of an event to
    those of all that its story tells in the same line.
    """
    nothing: tuple[Moment, list[int]] = (sum(map(len, fights)), math.inf), []
    for pair in zip_longest(*map(_moments, fights), fillvalue=nothing):
        moment = min(when for when, _ in pair)
        now = [indexes if when == moment else [] for when, indexes in pair]
        a, b = (Counter(_gist(fights[side][index]) for index in now[side]) for side in (0, 1))
        if a != b:
            break
    odd = [
        [index for index in indexes if _gist(events[index]) in surplus]
        for events, indexes, surplus in zip(fights, now, (a - b, b - a), strict=True)
    ]

    def twins(side: int) -> list[int]:
        """Return what the other fight shares with the line of this one's first difference."""
        told = {_gist(fights[side][i]) for i in lines[side].get(odd[side][0], ()) if i in now[side]}
        return [i for i in reversed(now[1 - side]) if _gist(fights[1 - side][i]) in told]

    # A blow that fells in one fight alone is shown in both, or it would seem not to land in one.
    leader = max((side for side in (0, 1) if odd[side]), key=lambda side: bool(twins(side)))
    other = 1 - leader
    lead, events, own = fights[leader][odd[leader][0]], fights[other], odd[other]
    start = now[other][-1] + 1 if now[other] else min(pair[other][1], default=len(events))
    by_actor = [index for index in own if events[index].get("actor") == lead.get("actor")]
    same_kind = [index for index in by_actor if events[index]["event"] == lead["event"]]
    choices: Iterable[int]
    if lead["event"] == "fight_end":  # the other fight goes on, so its very next event differs
        later = (i for i in range(start, len(events)) if events[i]["event"] in _HAPPENINGS)
        choices = chain(same_kind, own, later)
    else:
        rest = [] if lead["event"] == "join" else own
        choices = chain(same_kind, twins(leader), by_actor, _like(lead, events, start), rest)
    shown = {leader: odd[leader][0], other: next(iter(choices), None)}
    encounter, elapsed = moment
    seconds = round(elapsed + min(_start_of(fight) for fight in fights), 6)
    return (encounter, seconds), [shown[0], shown[1]]


def _start_of(events: Sequence[Event]) -> float:
    """Return the second at which a fight opens, which is not 0 if its ruleset counts from 1."""
    return float(
        next((event for event in events if event["event"] == "join"), events[0])["seconds"]
    )


def _like(lead: Event, events: Sequence[Event], start: int) -> Iterator[int]:
    """Yield the index of each event of the same kind and actor, from `start` to the fight's end."""
    for index, event in enumerate(events[start:], start):
        if (event["event"], event.get("actor")) == (lead["event"], lead.get("actor")):
            yield index
        if event["event"] == "fight_end":
            return


def _moments(events: Sequence[Event]) -> Iterator[tuple[Moment, list[int]]]:
    """Yield each moment at which something happens, from the opening, with its events' indexes."""
    timed = []
    encounter, start = 0, _start_of(events)
    for index, event in enumerate(events):
        if event["event"] in _HAPPENINGS:
            timed.append(((encounter, round(event["seconds"] - start, 6)), index))
        encounter += event["event"] == "fight_end"
    for moment, group in groupby(timed, key=lambda entry: entry[0]):
        yield moment, [index for _, index in group]


def _gist(event: Event) -> tuple[object, ...]:
    """Return the fields by which two events count as the same."""
    return tuple(map(event.get, _FIELDS_OF.get(event["event"], _FIELDS)))
