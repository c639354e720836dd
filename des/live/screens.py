"""All that the game master's page is sent, and the little that the players' is."""

from __future__ import annotations

from dataclasses import asdict
from fractions import Fraction
from typing import Any

from des.config.resolve import library
from des.config.resolve.catalog import Catalog
from des.config.resolve.lineup import MemberGroup
from des.documents.diagnostics import STRICT
from des.documents.document import from_python
from des.documents.problems import Where
from des.engine.plan.clock import NEVER
from des.engine.plan.tables import UNLIMITED
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Event
from des.live import prompts
from des.live.fight import LiveFight
from des.live.play import Play
from des.live.players import GRADES, for_players
from des.live.recent import recent
from des.show.pages.replay import replay
from des.show.palette import phase_colours
from des.show.story.ends import outcome
from des.show.story.time import TimeWords
from des.show.wording import spoken

Screen = dict[str, Any]


def for_game_master(live: LiveFight) -> Screen:
    """Return all that the game master's page shows, as JSON values."""
    scenario, play = live.scenario, live.play
    since, events = _on_show(live)
    ruleset = scenario.built.ruleset
    outlook = {"turns": [], "bars": []} if play is None else prompts.outlook(play)
    own = from_python(live.encounter.document.get("catalog"), Where("", stored=True))
    return {
        **_in_common(live, events),
        "name": scenario.name,
        "ruleset": scenario.ruleset,
        "rulesets": list(library.bundled("ruleset")),
        "creatures": sorted(set(Catalog(STRICT, own).names("creatures"))),
        "conditions": [spoken(mark.name) for mark in ruleset.marks.values() if not mark.quiet],
        "tick": str(ruleset.file.words.tick),
        "distance": scenario.built.file.distance,
        "ready": live.encounter.is_ready,
        "warnings": scenario.warnings,
        "frozen": live.frozen,
        "undo": _in_words(live.inputs),
        "redo": _in_words(live.undone),
        "roster": _roster(live),
        "question": live.question,
        "turns": outlook["turns"],
        "bars": coloured(outlook["bars"]),
        "replay": _replay(live, since, events, live.names),
    }


def for_the_players(live: LiveFight) -> Screen:
    """Return the players' view: no setting up, nobody hidden or yet to come,
    no monster's numbers.
    """
    if not live.has_started:
        return {"revision": live.revision, "stage": "setup"}
    since, events = _on_show(live)
    heroes, hands = live.heroes, live.hands
    come = [event["actor"] for event in events if event["event"] == "join"]
    hidden = {name for name in live.names if hands[name].hidden or name not in come}
    events = for_players(events, heroes, hidden)
    shown = _replay(live, since, events, [name for name in live.names if name not in hidden])
    for number, side in enumerate(shown["sides"]):
        if not any(one["side"] == number for one in shown["fighters"]):
            side |= {"name": "", "names": [""]}
    for one in shown["fighters"]:
        one["grades"] = None if one["name"] in heroes else GRADES
    # What follows the outcome lists everyone's hit points.
    ends = [at for at, line in enumerate(shown["story"]) if line[3] == "end"]
    shown["story"] = shown["story"][: ends[0] + 1] if ends else shown["story"]
    outlook = {"turns": [], "bars": []} if live.play is None else prompts.outlook(live.play)
    known = set(heroes) - hidden
    question = None if live.play is None else live.play.door.question
    asked = None if question is None else live.playing().fight.combatants[question.combatant].name
    return {
        **_in_common(live, events),
        "asked": asked if asked in known else None,
        "turns": [
            turn | ({"what": "acts"} if any(name in turn["what"] for name in hidden) else {})
            for turn in outlook["turns"]
            if turn["who"] in known
        ],
        "bars": coloured([bar for bar in outlook["bars"] if bar["who"] in known]),
        "replay": shown | ({"map": None} if live.time_only else {}),
    }


def coloured(bars: list[Screen]) -> list[Screen]:
    """Return the bars, each with the colour of its phase."""
    colours = phase_colours(bar["phase"] for bar in bars)
    return [bar | {"colour": colours[bar["phase"]]} for bar in bars]


def _on_show(live: LiveFight) -> tuple[int, list[Event]]:
    """Return the recent events, ending with one that only says what time it is."""
    since, events = recent(live.events if live.has_started else live.encounter.opening)
    if live.is_over:
        return since, events
    tick = events[-1]["tick"] if events else 0
    if live.play is not None:
        tick = live.play.fight.clock.shown(live.play.fight.now)
    now = {"variant": 0, "fight": 0, "seq": len(events), "tick": tick, "seconds": 0.0}
    return since, [*events, {"event": "now", **now}]


def _in_common(live: LiveFight, events: list[Event]) -> Screen:
    """Return the fields that both the game master's and the players' screens have."""
    last = events[-1]
    return {
        "revision": live.revision,
        "stage": "over" if live.is_over else "play" if live.has_started else "setup",
        "timeOnly": live.time_only,
        "time": TimeWords(live.scenario).time(last["tick"]),
        "outcome": outcome(last["winner"], last["reason"]) if live.is_over else "",
    }


def _replay(live: LiveFight, since: int, events: list[Event], names: list[str]) -> Screen:
    """Return the replay data for these combatants, from the tick `since`."""
    shown = replay(live.scenario, events)
    return shown | {
        "since": since,
        "fighters": [one for one in shown["fighters"] if one["name"] in names],
        "story": [line for line in shown["story"] if line[0] >= since],
    }


def _whole_stat(live: LiveFight, group: MemberGroup, name: str) -> int | str:
    """Return a number of a stat block, or nothing if its game has no such stat."""
    stats = live.scenario.built.ruleset.stats_of(group.file, group.side_file.players)
    value = stats.values.get(name)
    return int(value) if isinstance(value, Fraction) else ""


def _roster(live: LiveFight) -> list[Screen]:
    """Return each combatant's entry in the game master's roster."""
    lineup, plan = live.scenario.built.lineup, live.scenario.plan
    names, heroes, hands, found = set(live.names), live.heroes, live.hands, []
    editable = None if live.has_started else live.encounter
    for roster_entry, group in zip(plan.recruits, lineup.group_of, strict=True):
        if (name := roster_entry.name) in names:
            file = group.file
            to_hit = None if editable is None else editable.to_hit(name)
            numbers = {
                "hp": str(file.hit_dice if file.has("hit_dice") else file.hp),
                "ac": roster_entry.sheet.ac,
                "attack_bonus": "" if to_hit is None else to_hit,
                "speed": file.speed,
                "dex": _whole_stat(live, group, "dex"),
            }
            found.append(
                {"name": name, "hero": name in heroes, "agent": group.agent, "numbers": numbers}
                | {"gear": [spoken(item.name) for item in roster_entry.sheet.items], "marks": []}
                | {"left_out": file.left_out, "guessed": file.guessed}
                | asdict(hands[name])
                | ({} if live.play is None else _state(live.play, live.play.combatant(name)))
            )
    return found


def _state(play: Play, me: Combatant) -> Screen:
    """Return a combatant's current hit points, conditions, gear and pools."""
    words, fight = TimeWords(play.scenario), play.fight
    shown, known = fight.clock.shown, play.scenario.built.ruleset.marks
    marks = [
        {
            "name": spoken(held.mark.name),
            "reminder": held.mark.name not in known,
            "left": ""
            if held.expires == NEVER
            else words.span(shown(held.expires) - shown(fight.now)),
        }
        for held in me.marks
        if not held.mark.quiet
    ]
    gear = [
        spoken(one.item.name) + ("" if one.left == UNLIMITED else f" ×{one.left}")
        for one in me.gear
    ]
    pools = [
        f"{spoken(pool.name)} {me.pool_level(at)}"
        for at, pool in enumerate(me.sheet.pools)
        if me.pools
    ]
    return {"hp": me.health.hp, "most": me.health.max_hp, "marks": marks, "gear": gear + pools}


def _in_words(inputs: list[dict[str, Any]]) -> str:
    """Describe the last of these inputs, for the button that undoes or redoes it."""
    if not inputs:
        return ""
    written = inputs[-1].get("order", inputs[-1])
    parts = (value if isinstance(value, list) else [value] for value in written.values())
    return " ".join(str(one) for part in parts for one in part if not isinstance(one, bool))[:60]
