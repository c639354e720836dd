"""This module tells a day: each of its fights, and in a few lines what happened between them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from des.config.scenario import Scenario
from des.documents.problems import input_error
from des.engine.state.fight import Event
from des.show.story import tell
from des.show.story.lines import HEADING, Line
from des.show.wording import spoken
from des.wording import counted, listed, possessive

_BETWEEN = "after"  # in place of the time of a line


@dataclass
class DayPart:
    """One fight of a day that was played, and what followed it."""

    title: str
    scenario: Scenario
    first: int  # the index of its first event among those of the day
    events: list[Event] = field(default_factory=list)  # with `seq` from 0, as if it were alone
    afterward: list[Event] = field(default_factory=list)  # the `between` lines


def parts_of(day: Scenario, events: Sequence[Event]) -> list[DayPart]:
    """Split a day's events by fight. Raise an error if they do not fit the day's encounters."""
    parts: list[DayPart] = []
    fights = day.encounters
    for index, event in enumerate(events):
        kind = event["event"]
        if kind == "encounter" and len(parts) < len(fights):
            fight = fights[len(parts)]
            title = f"Fight {len(parts) + 1} of {len(fights)}"
            if fight.name != f"fight {len(parts) + 1}":  # the default name adds nothing
                title += f": {fight.name}"
            parts.append(DayPart(title, fight, index + 1))
        elif kind == "encounter" or not parts:
            raise input_error(None, "the log is damaged: its fights are not those of its day")
        elif kind == "between":
            parts[-1].afterward.append(event)
        elif kind != "day_end":
            parts[-1].events.append(event | {"seq": len(parts[-1].events)})
    return parts


def tell_day(day: Scenario, events: Sequence[Event]) -> list[Line]:
    """Return the story of a day. The `seqs` of its lines are indexes into `events`."""
    lines = []
    parts = parts_of(day, events)
    for part in parts:
        lines.append(Line(0, "", part.title, HEADING, (part.first - 1,)))
        for line in tell(part.scenario, part.events):
            lines.append(replace(line, seqs=tuple(part.first + seq for seq in line.seqs)))
        last_tick = part.events[-1]["tick"]
        lines += [Line(last_tick, _BETWEEN, text, "boon", ()) for text in tell_afterward(part)]
    end = events[-1]
    return [*lines, Line(end["tick"], "", f"{outcome(day, events)}.", HEADING, (len(events) - 1,))]


def outcome(day: Scenario, events: Sequence[Event]) -> str:
    """Return how a day ended, in a line."""
    first = day.day_fights[0]
    party = first.plan.sides[first.party_side]
    names = [event["label"] for event in events if event["event"] == "encounter"]
    winner = events[-1]["winner"]
    if winner == party:
        return f"The day is won by {party}, after {counted(len(names), 'fight')}"
    where = f"fight {len(names)} of {len(day.day_fights)}"
    if names[-1] != f"fight {len(names)}":  # the default name adds nothing
        where += f" ({names[-1]})"
    if winner is None:
        return f"The day ends with no winner, at {where}"
    return f"The day is lost to {winner}, in {where}"


def tell_afterward(part: DayPart) -> list[str]:
    """Return sentences on what happened between a fight and the next."""
    sentences: list[str] = []
    for is_rest, events in groupby(part.afterward, key=lambda event: event["type"] == "rest"):
        if is_rest:
            sentences += [f"The party takes a {event['cause']}." for event in events]
        else:
            between_rests = list(events)
            sentences += _sentences_by_member(part.scenario, between_rests)
            sentences += _sentences_on_conditions(between_rests)
    return sentences


def _sentences_by_member(scenario: Scenario, events: list[Event]) -> Iterator[str]:
    """Yield a sentence for each member whose health or pools these events change."""
    for name in dict.fromkeys(event["target"] for event in events):  # each name once, in order
        own = [event for event in events if event["target"] == name]
        if phrases := [*_health_phrases(own), *_pool_phrases(scenario, own)]:
            yield f"{name} {listed(phrases)}."


def _sentences_on_conditions(events: list[Event]) -> Iterator[str]:
    """Yield sentences such as "Conditions that end: blessed (Ann, Bo); raging (Cy)."

    A condition that both begins and ends here, such as prone on coming round, is left out.
    """
    begun = [(e["condition"], e["target"]) for e in events if e["type"] == "condition"]
    ended = [(e["condition"], e["target"]) for e in events if e["type"] == "condition_end"]
    for verb, changes, opposite in (("end", ended, begun), ("begin", begun, ended)):
        bearers: dict[str, list[str]] = {}
        for condition, name in dict.fromkeys(changes):
            if (condition, name) not in opposite:
                bearers.setdefault(condition, []).append(name)
        if bearers:
            parts = [f"{spoken(mark)} ({', '.join(names)})" for mark, names in bearers.items()]
            yield f"Conditions that {verb}: {'; '.join(parts)}."


def _pool_phrases(scenario: Scenario, events: list[Event]) -> Iterator[str]:
    """Yield what a rest's triggers give one member, such as "gains 2 ki (meditation)"."""
    gains_by_cause: dict[str | None, list[str]] = {}
    for event in events:
        if event["type"] == "pool":
            gain = _amount_of_pool(scenario, event["ability"], event["amount"])
            gains_by_cause.setdefault(event["cause"], []).append(gain)
    for cause, gains in gains_by_cause.items():
        yield f"gains {listed(gains)}" + (f" ({spoken(cause)})" if cause else "")


def _amount_of_pool(scenario: Scenario, pool: str, amount: int) -> str:
    """Return an amount of a pool in words, such as "2 slots of level 1" or "3 hit dice"."""
    declared = scenario.built.ruleset.file.pools.get(pool)
    if declared is not None and declared.slots:
        return f"{counted(amount, 'slot')} of level {declared.slots}"
    return f"{amount} {spoken(pool).removesuffix(' left')}"


def _health_phrases(events: list[Event]) -> Iterator[str]:
    """Yield what happens to one member's health, with all its healing as one phrase."""

    def of_type(*types: str) -> list[Event]:
        return [event for event in events if event["type"] in types]

    if lost := sum(event["amount"] for event in of_type("damage", "bleed")):
        yield f"loses {lost} hp"
    if of_type("down"):
        yield "falls"
    if of_type("stable"):
        first = of_type("stable")[0]
        yield "is stable" if first["actor"] == first["target"] else f"is tended by {first['actor']}"
    if change := -sum(event["amount"] for event in of_type("wither")):
        yield f"{'gains' if change > 0 else 'loses'} {abs(change)} maximum hp"
    if gained := sum(event["amount"] for event in of_type("heal")):
        cures = Counter(map(_source_of_healing, of_type("heal")))
        sources = [cure if times == 1 else f"{cure} x{times}" for cure, times in cures.items()]
        hp = of_type("heal", "damage", "bleed")[-1]["hp"]
        yield f"heals {gained}, to {hp} hp ({', '.join(sources)})"
    if of_type("dead"):
        yield "is left behind" if of_type("dead")[0]["cause"] == "left behind" else "dies"


def _source_of_healing(heal: Event) -> str:
    """Return what has healed someone, such as "Oswin's cure light wounds" or "Hit Dice"."""
    what = spoken(heal["ability"] or heal["cause"] or "healing")
    return what if heal["actor"] == heal["target"] else f"{possessive(heal['actor'])} {what}"
