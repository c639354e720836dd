"""This module turns a fight, whole or so far, into the JSON that the page's scripts read.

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
_MAX_TIMES = 2_000  # in a longer fight, only some of the ticks between events are named
_SQUARES = bytes.maketrans(bytes([OPEN, COVER, WATER, WALL]), b".+~#")
_SHORT_NAMES = (22, 11)  # letters
# The sign that each kind of event has on the timeline.
_SIGNS = {kind: kind for kind in ("loose", "cast", "damage", "heal", "interrupt", "delay", "push")}
_SIGNS |= {"trigger": "trigger", "offer": "offer", "backfire": "interrupt", "bleed": "damage"}
_SIGNS |= {"abort": "dropped", "wasted": "dropped"}


class _PageTimes(TimeWords):
    """These times name the lap of a count that wraps, as a page is not read from top to bottom."""

    @property
    def lap_length(self) -> int:
        """Return the count that reads as 0 again, or 0 if there is none."""
        wraps_after = self.words.wraps_after
        return wraps_after + 1 if wraps_after and self.words.time == "ticks" else 0

    def time(self, tick: int) -> str:
        """Return a tick as words, such as "tick 31, lap 2"."""
        return self.with_lap(super().time(tick), tick)

    def with_lap(self, time: str, tick: int) -> str:
        """Add the lap to a tick's time, from the second lap on."""
        laps_done = self._native(tick) // self.lap_length if self.lap_length else 0
        return f"{time}, lap {laps_done + 1}" if laps_done and time else time


def replay(
    scenario: Scenario, events: Sequence[Event], outlook: Outlook | None = None
) -> dict[str, Any]:
    """Return the JSON of a replay.

    It refers to events, sides, combatants and phases by their indexes.
    """
    words = _PageTimes(scenario)
    played = spans(events)
    story = with_turns(tell(scenario, events), outlook.turning_points if outlook else [])
    colours = phase_colours(span.phase for span in played)
    return {
        "clock": _clock(words),
        "times": list(_times_by_tick(events, words).items()),
        "map": map_rows(scenario),
        "feet": FEET,
        **_lineup(scenario, events),
        "story": [
            (line.tick, words.with_lap(line.time, line.tick), line.text, line.kind, line.seqs)
            for line in story
        ],
        "chances": None if outlook is None else _chances(outlook),
        "draws": None if outlook is None else _draws(outlook),
        "phases": [
            {"name": name, "colour": colour, "ink": ink_on(colour), "faint": colour == PASSING_TIME}
            for name, colour in colours.items()
        ],
        "spans": _packed(_bars(played, list(colours), events, words)),
        "events": _packed(_annotated(events, words)),
    }


def _times_by_tick(events: Sequence[Event], words: TimeWords) -> dict[int, str]:
    """Return the time in words for the tick of each event, and for ticks evenly spread between."""
    first, last = events[0]["tick"], events[-1]["tick"]
    stride = 1 + (last - first) // _MAX_TIMES
    ticks = set(range(first, last, stride)) | {event["tick"] for event in events}
    times = {tick: words.time(tick) for tick in sorted(ticks)}
    if words.rounds.has_turns:  # an event's own time also says whose turn it is
        for event, time in zip(events, words.of_each(events), strict=True):
            times[event["tick"]] = time
    return times


def _clock(time_words: _PageTimes) -> dict[str, Any]:
    """Return how the page's ruler counts time: it shows a tick as `first + tick / unit`."""
    clock, rounds, words = time_words.clock, time_words.rounds, time_words.words
    if time_words.counts_rounds:
        unit_seconds = clock.native * rounds.length
        reading_at_start = 1 - rounds.start / rounds.length  # round 1 may begin after tick 0
    else:
        unit_seconds = clock.native if words.time == "ticks" else Fraction(1)
        reading_at_start = 0.0
    return {
        "tick": float(clock.tick),
        "axis": time_words.axis,
        "unit": float(unit_seconds / clock.tick),
        "first": reading_at_start,
        "whole": words.time != "seconds",  # the ruler shows no fractions
        "slots": rounds.slots if words.time == "rounds" else [],
        "wraps": time_words.lap_length,
    }


def map_rows(scenario: Scenario) -> list[str] | None:
    """Return the rows of the map, without the border of walls that the engine adds."""
    if scenario.built.file.map is None:
        return None
    terrain = scenario.plan.terrain
    squares = terrain.squares.translate(_SQUARES).decode()
    width = terrain.width
    rows = [squares[start : start + width] for start in range(0, len(squares), width)]
    return [row[1:-1] for row in rows[1:-1]]


def _lineup(scenario: Scenario, events: Sequence[Event]) -> dict[str, Any]:
    """Return the sides and the combatants of a replay, with their names, colours and histories."""
    tracks_by_name, side_health = tracks(scenario, events)
    colours = side_colours(scenario.sides)
    sides = [
        {"name": side, "names": forms, "colour": colours[side], "health": side_health[side]}
        for side, forms in _name_forms(scenario.sides).items()
    ]
    roster = scenario.plan.recruits
    names = [roster_entry.name for roster_entry in roster]
    forms_by_name = _name_forms(names)
    fighters = []
    for roster_entry, label in zip(roster, initials(names), strict=True):
        name = roster_entry.name
        fighter = {
            "name": name,
            "names": forms_by_name[name],
            "label": label,
            "side": roster_entry.side,
        }
        fighters.append(fighter | vars(tracks_by_name[name]))
    return {"sides": sides, "fighters": fighters}


def _chances(outlook: Outlook) -> list[list[tuple[int, int]]]:
    """Return a list for each side, in order, of its chances to win as (tick, percent) pairs."""
    return [
        [(chance.tick, percentage(chance.sides[side].rate)) for chance in outlook.chances]
        for side in outlook.chances[0].sides
    ]


def _draws(outlook: Outlook) -> list[tuple[int, int]] | None:
    """Return the chances of a draw as (tick, percent) pairs, or None if there never is one."""
    draws = [(chance.tick, percentage(chance.draws.rate)) for chance in outlook.chances]
    return draws if any(percent for _, percent in draws) else None


def _name_forms(names: list[str]) -> dict[str, list[str]]:
    """Map each name to its distinct forms, from the full name to the shortest."""
    forms = {name: [name] for name in names}
    for max_letters in _SHORT_NAMES:
        for name, short in zip(names, shortened(names, max_letters), strict=True):
            if short not in forms[name]:
                forms[name].append(short)
    return forms


def _bars(
    played: list[Played], phases: list[str], events: Sequence[Event], words: TimeWords
) -> Iterator[dict[str, Any]]:
    """Yield a bar for each phase that was played, with its target, length and any interrupt."""
    switches = defaultdict(list)
    for event in events:
        if event["event"] == "switch":
            switches[event["action_id"]].append(event)
    for span in played:
        action = span.action
        start = span.start
        target = action["target"]  # the bar shows the last target that it had by its end
        for switch in switches[action["action_id"]]:
            if switch["tick"] <= span.end:
                target = switch["target"]
        bar = {
            "action": action["seq"],
            "phase": phases.index(span.phase),
            "tick": start,
            "end": span.end,
            "due": span.due,
            "target": target,
            "length": words.span(span.end - start, start),
        }
        if span.planned is not None and span.planned != span.end:
            bar["length"] += f" (planned: {words.span(span.planned - start, start)})"
        was_delayed = span.planned != span.due
        if was_delayed:
            bar["delayedFrom"] = span.planned
        if span.cut is not None:
            bar["cut"] = span.cut["seq"]
        yield bar


def _annotated(events: Sequence[Event], words: TimeWords) -> Iterator[dict[str, Any]]:
    """Yield each event's fields, with lengths in words. Those that the page adds start with `_`."""
    cause_of = causes(events)
    reasons = changes_of_mind(events)
    actions = {event["action_id"]: event for event in events if event["event"] == "action"}
    time_of_tick = {tick: words.time(tick) for tick in {event["tick"] for event in events}}
    for event, time in zip(events, words.of_each(events), strict=True):
        kind, seq = event["event"], event["seq"]
        shown = _with_lengths_in_words(event, words)
        if time != time_of_tick[event["tick"]]:  # as when several slots of a round share a tick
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


def _with_lengths_in_words(event: Event, words: TimeWords) -> dict[str, Any]:
    """Return the fields of an event that the page shows, with words in place of counts of ticks."""
    shown = {field: value for field, value in event.items() if field not in _IMPLIED}
    for field, name_on_page in _LENGTHS.items():
        ticks = shown.pop(field, None)
        if ticks is not None:
            shown[name_on_page] = words.ahead(event, field)
    ticks_lost = shown.pop("ticks_lost", 0)
    if ticks_lost:
        shown |= {"lost": words.lost(event), "_lostFrom": event["tick"] - ticks_lost}
    return shown


def _sign(event: Event) -> str | None:
    """Return the sign that the replay shows for an event, if any."""
    if event["event"] == "attack":
        return "hit" if event["hit"] else "miss"
    if event["event"] == "bleed":
        hp_before = event["hp"] + event["amount"]
        if event["amount"] <= 0 or hp_before <= 0:
            return None  # it lost nothing, or had no hit points left to lose
    return _SIGNS.get(event["event"])


def _packed(records: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """Pack records into rows, storing each set of fields and each text only once.

    A shape lists a record's fields, and whether each is text. A row is the index of its shape
    and then its values, with each text replaced by its index in `texts`.
    """
    shapes: dict[tuple[tuple[str, bool], ...], int] = {}
    texts: dict[str, int] = {}
    rows = []
    for record in records:
        shape, values = [], []
        for field, value in record.items():
            is_text = isinstance(value, str)
            shape.append((field, is_text))
            # `setdefault` gives a new text or shape the next index, and finds that of an old one.
            values.append(texts.setdefault(value, len(texts)) if is_text else value)
        rows.append([shapes.setdefault(tuple(shape), len(shapes)), *values])
    return {"shapes": list(shapes), "texts": list(texts), "rows": rows}
