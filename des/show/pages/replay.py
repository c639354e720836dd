"""A fight, whole or so far, as the page's scripts read it.

All that takes knowledge of the rules is worked out here: phases, causes, states, and times in the
ruleset's words. The scripts only look things up and draw them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from des.config.scenario import Scenario
from des.engine.plan.terrain import COVER, FEET, OPEN, WALL, WATER
from des.engine.state.fight import Event
from des.log.phases import Played
from des.show.causes import causes, changes_of_mind, subject_of
from des.show.names import initials, shortened
from des.show.pages.tracks import tracks
from des.show.palette import PASSING_TIME, ink_on, phase_colours, side_colours
from des.show.spans import spans
from des.show.story import tell
from des.show.story.time import TimeWords
from des.show.story.turns import Outlook, percentage, with_turns

_IMPLIED = frozenset({"variant", "fight", "seq", "seconds"})
_LENGTHS = {"ticks": "length", "ticks_short": "short"}
_MOST_TIMES = 2_000  # in a longer fight, only some of the ticks between events are named
_SQUARES = bytes.maketrans(bytes([OPEN, COVER, WATER, WALL]), b".+~#")
_SHORT_NAMES = (22, 11)  # letters
# The sign that each kind of event has on the timeline.
_SIGNS = {kind: kind for kind in ("loose", "cast", "damage", "heal", "interrupt", "delay", "push")}
_SIGNS |= {"trigger": "trigger", "offer": "offer", "backfire": "interrupt", "bleed": "damage"}
_SIGNS |= {"abort": "dropped", "wasted": "dropped"}


def replay(
    scenario: Scenario, events: Sequence[Event], outlook: Outlook | None = None
) -> dict[str, Any]:
    """Return the JSON of a replay.

    It refers to events, sides, combatants and phases by their places.
    """
    words, played = TimeWords(scenario), spans(events)
    first, last = events[0]["tick"], events[-1]["tick"]
    named = {*range(first, last, 1 + (last - first) // _MOST_TIMES), *(e["tick"] for e in events)}
    colours = phase_colours(span.phase for span in played)
    return {
        "clock": _clock(words),
        "times": [(tick, words.time(tick)) for tick in sorted(named)],
        "map": map_rows(scenario),
        "feet": FEET,
        **_lineup(scenario, events),
        "story": [
            (line.tick, line.time, line.text, line.kind, line.seqs)
            for line in with_turns(
                tell(scenario, events), outlook.turning_points if outlook else []
            )
        ],
        "chances": outlook and _chances(outlook),
        "phases": [
            {"name": name, "colour": colour, "ink": ink_on(colour), "faint": colour == PASSING_TIME}
            for name, colour in colours.items()
        ],
        "spans": _packed(_bars(played, list(colours), events, words)),
        "events": _packed(_annotated(events, words)),
    }


def _clock(keeper: TimeWords) -> dict[str, Any]:
    """Return how the page's ruler counts: `first + tick / unit`, in the ruleset's own measure of
    time.
    """
    clock, rounds, words = keeper.clock, keeper.rounds, keeper.words
    seconds, first = {
        "seconds": (Fraction(1), 0.0),
        "ticks": (clock.native, 0.0),
        "rounds": (clock.native * rounds.length, 1 - rounds.start / rounds.length),
    }[words.time]
    return {
        "tick": float(clock.tick),
        "axis": keeper.axis,
        "unit": float(seconds / clock.tick),
        "first": first,
        "whole": words.time != "seconds",
        "slots": rounds.slots if words.time == "rounds" else [],
        "wraps": words.wraps_after + 1 if words.wraps_after and words.time == "ticks" else 0,
    }


def map_rows(scenario: Scenario) -> list[str] | None:
    """Return the rows of the map, without the border of walls that the engine adds."""
    if scenario.built.file.map is None:
        return None
    terrain = scenario.plan.terrain
    squares, width = terrain.squares.translate(_SQUARES).decode(), terrain.width
    return [squares[at + 1 : at + width - 1] for at in range(width, len(squares) - width, width)]


def _lineup(scenario: Scenario, events: Sequence[Event]) -> dict[str, Any]:
    """Return the sides and the combatants of a replay, with their names, colours and histories."""
    own, totals = tracks(scenario, events)
    roster, colours = scenario.plan.recruits, side_colours(scenario.sides)
    labels = initials([roster_entry.name for roster_entry in roster])
    return {
        "sides": [
            {"name": side, "names": names, "colour": colours[side], "health": totals[side]}
            for side, names in _forms(scenario.sides).items()
        ],
        "fighters": [
            {
                "name": name,
                "names": names,
                "label": label,
                "side": roster_entry.side,
                **vars(own[name]),
            }
            for (name, names), label, roster_entry in zip(
                _forms(list(own)).items(), labels, roster, strict=True
            )
        ],
    }


def _chances(outlook: Outlook) -> list[list[tuple[int, int]]]:
    """Return a track for each side, in percent."""
    return [
        [(chance.tick, percentage(chance.sides[side].rate)) for chance in outlook.chances]
        for side in outlook.chances[0].sides
    ]


def _forms(names: list[str]) -> dict[str, list[str]]:
    """Return each name, and ever shorter forms of it."""
    forms = zip(names, *(shortened(names, most) for most in _SHORT_NAMES), strict=True)
    return {each[0]: list(dict.fromkeys(each)) for each in forms}


def _bars(
    played: list[Played], phases: list[str], events: Sequence[Event], words: TimeWords
) -> Iterator[dict[str, Any]]:
    """Yield a bar for each phase that was played, with its target,
    its length and any interruption.
    """
    switches = defaultdict(list)
    for event in events:
        if event["event"] == "switch":
            switches[event["action_id"]].append(event)
    for span in played:
        action, start = span.action, span.start
        aims = [action, *(one for one in switches[action["action_id"]] if one["tick"] <= span.end)]
        bar = {"action": action["seq"], "phase": phases.index(span.phase), "tick": start}
        bar |= {"end": span.end, "due": span.due, "target": aims[-1]["target"]}
        bar["length"] = words.span(span.end - start, start)
        if span.planned is not None and span.planned != span.end:
            bar["length"] += f" (planned: {words.span(span.planned - start, start)})"
        if span.planned != span.due:
            bar["delayedFrom"] = span.planned
        yield bar if span.cut is None else bar | {"cut": span.cut["seq"]}


def _annotated(events: Sequence[Event], words: TimeWords) -> Iterator[dict[str, Any]]:
    """Yield each event's fields, with lengths in words. Those that the page adds start with `_`."""
    cause_of, reasons = causes(events), changes_of_mind(events)
    actions = {event["action_id"]: event for event in events if event["event"] == "action"}
    at_tick = {tick: words.time(tick) for tick in {event["tick"] for event in events}}
    for event, time in zip(events, words.of_each(events), strict=True):
        kind, seq = event["event"], event["seq"]
        shown = {field: value for field, value in event.items() if field not in _IMPLIED}
        for field, name in _LENGTHS.items():
            if shown.pop(field, None) is not None:
                shown[name] = words.ahead(event, field)
        if lost := shown.pop("ticks_lost", 0):
            shown |= {"lost": words.lost(event), "_lostFrom": event["tick"] - lost}
        if time != at_tick[event["tick"]]:
            shown["_time"] = time
        if subject_of(event) != event.get("actor"):
            shown["_subject"] = subject_of(event)
        if kind == "loose":
            shown["_arrives"] = event["tick"] + event["ticks"]
        if seq in cause_of:
            shown["_cause"] = cause_of[seq]["seq"]
        if sign := _sign(event):
            shown["_sign"] = sign
        if seq in reasons:
            shown["reason"] = reasons[seq]
        elif kind in ("loose", "attack", "cast", "backfire") and event["action_id"] in actions:
            shown["_action"] = actions[event["action_id"]]["seq"]
        yield shown


def _sign(event: Event) -> str | None:
    """Return the sign that the replay shows for an event, if any."""
    if event["event"] == "attack":
        return "hit" if event["hit"] else "miss"
    is_unfelt = event["event"] == "bleed" and min(event["hp"], 0) + event["amount"] <= 0
    return None if is_unfelt else _SIGNS.get(event["event"])


def _packed(records: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """Pack records into rows, storing each set of fields and each text only once."""
    shapes: dict[tuple[tuple[str, bool], ...], int] = {}
    texts: dict[str, int] = {}
    rows = []
    for record in records:
        shape, values = [], []
        for field, value in record.items():
            is_text = isinstance(value, str)
            shape.append((field, is_text))
            values.append(texts.setdefault(value, len(texts)) if is_text else value)
        rows.append([shapes.setdefault(tuple(shape), len(shapes)), *values])
    return {"shapes": list(shapes), "texts": list(texts), "rows": rows}
