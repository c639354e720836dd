"""This module makes a fight's page. `run` always writes one, so nothing heavy is imported."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from des.config import shell
from des.config.scenario import Scenario
from des.documents.problems import quote
from des.engine.state.fight import Event
from des.show.pages.played import facts_of_fight
from des.show.pages.render import render
from des.show.pages.replay import replay
from des.show.story import day
from des.show.story.ends import outcome
from des.show.story.time import TimeWords
from des.show.story.turns import Outlook
from des.version import TABLE_LABEL

# The parts of a replay draw whatever fight they are given, and `replay.js` gives them the page's.
PARTS = (
    *("replay.css", "fight.js", "view.js", "paint.js", "words.js", "tip.js"),
    *("axis.js", "signs.js", "bars.js", "timeline.js", "chart.js"),
    *("framing.js", "ground.js", "tokens.js", "battlefield.js", "lists.js", "controls.js"),
)
REPLAY_ASSETS = (*PARTS, "replay.js")


def fight_page(
    scenario: Scenario,
    seed: int,
    fight: int,
    events: Sequence[Event],
    variant: str = "",
    log: str = "",
    outlook: Outlook | None = None,
) -> str:
    """Return one offline HTML page: the timeline, the battlefield, the story and the events.

    A fight that was read from a `log` is played again from there, as that holds its scenario.
    """
    command = scenario.replay(seed, fight)
    if variant == TABLE_LABEL:
        command = ""  # people played it at the table, so no command plays it again
    elif log:
        needs_quotes = shell.argument(log) != log  # and shells differ in how they quote
        command = "" if needs_quotes else shell.command("verify", log)
    facts = {"Variant": variant} | facts_of_fight(scenario, command)
    return render(
        "fight.html",
        REPLAY_ASSETS,
        title=scenario.name,
        headline=ending(scenario, events),
        facts=facts | {"Seed": seed, "Day" if scenario.is_day else "Fight": fight},
        commands={"Play it again": command},
        credit=scenario.built.ruleset.file.credit,
        **replay_values(scenario, events, outlook),
    )


def replay_values(
    scenario: Scenario, events: Sequence[Event], outlook: Outlook | None
) -> dict[str, Any]:
    """Return what `replay.html` needs: a `replay` and, for a day, each of its `encounters`."""
    if not scenario.is_day:
        return {"replay": replay(scenario, events, outlook), "encounters": []}
    encounters = [
        {
            "title": part.title,
            "ending": ending(part.scenario, part.events),
            "afterward": day.tell_afterward(part),
            "replay": replay(part.scenario, part.events),
        }
        for part in day.parts_of(scenario, events)
    ]
    return {"replay": encounters[0]["replay"], "encounters": encounters}


def unknown_name_in(scenario: Scenario, events: Sequence[Event]) -> tuple[int, str] | None:
    """Find the first event that names somebody who is not in the scenario.

    Return the event's index and a message, or None if every name is known.
    """
    if scenario.is_day:
        for part in day.parts_of(scenario, events):
            if unknown := unknown_name_in(part.scenario, part.events):
                index, cause = unknown
                return part.first + index, cause
        return None
    known_names = {None, *(roster_entry.name for roster_entry in scenario.plan.recruits)}
    for index, event in enumerate(events):
        for name in map(event.get, ("actor", "target", "source", "old_target")):
            if name not in known_names:
                return index, f"{quote(name)} is not in its scenario"
    return None


def ending(scenario: Scenario, events: Sequence[Event]) -> str:
    """Return how the fight ended and when, in a line."""
    if scenario.is_day:
        return day.outcome(scenario, events)
    end = events[-1]
    rounds = [event["round"] for event in events if event["event"] == "slot"]
    when = f"in round {rounds[-1]}" if rounds else f"after {TimeWords(scenario).span(end['tick'])}"
    return f"{outcome(end['winner'], end['reason'])}, {when}"
