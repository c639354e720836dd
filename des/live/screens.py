"""This module builds the state that the game master's page and the players' page are sent."""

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
from des.engine.plan.dice import Dice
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
_STORY_TICK, _STORY_KIND = 0, 3  # indexes in a line of the replay's story
_MAX_BUTTON_TEXT = 60  # characters


def for_game_master(live: LiveFight) -> Screen:
    """Return all that the game master's page shows, as JSON values."""
    scenario = live.scenario
    since, events = _recent_events(live)
    ruleset = scenario.built.ruleset
    outlook = _outlook(live)
    own_catalog = from_python(live.encounter.document.get("catalog"), Where("", stored=True))
    return {
        **_in_common(live, events),
        "name": scenario.name,
        "ruleset": scenario.ruleset,
        "rulesets": list(library.bundled("ruleset")),
        "creatures": sorted(set(Catalog(STRICT, own_catalog).names("creatures"))),
        "conditions": [spoken(mark.name) for mark in ruleset.marks.values() if not mark.quiet],
        "tick": str(ruleset.file.words.tick),
        "distance": scenario.built.file.distance,
        "ready": live.encounter.is_ready,
        "warnings": scenario.warnings,
        "frozen": live.frozen,
        "undo": _last_input_in_words(live.inputs),
        "redo": _last_input_in_words(live.undone),
        "roster": _roster(live),
        "question": live.question,
        "turns": outlook["turns"],
        "bars": coloured(outlook["bars"]),
        "replay": _replay(live, since, events, live.names),
    }


def for_the_players(live: LiveFight) -> Screen:
    """Return what the players' page shows, as JSON values.

    It has no setting up, nobody who is hidden or yet to come, and no monster's numbers.
    """
    if not live.has_started:
        return {"revision": live.revision, "stage": "setup"}
    since, events = _recent_events(live)
    heroes = live.heroes
    hands = live.hands
    joined = [event["actor"] for event in events if event["event"] == "join"]
    hidden = {name for name in live.names if hands[name].hidden or name not in joined}
    events = for_players(events, heroes, hidden)
    shown = _replay(live, since, events, [name for name in live.names if name not in hidden])
    _censor_replay(shown, heroes)
    if live.time_only:  # the figures are on a real mat
        shown["map"] = None
    outlook = _outlook(live)
    visible_heroes = set(heroes) - hidden
    asked = _who_is_asked(live)
    return {
        **_in_common(live, events),
        "asked": asked if asked in visible_heroes else None,
        "turns": [
            _without_hidden_names(turn, hidden)
            for turn in outlook["turns"]
            if turn["who"] in visible_heroes
        ],
        "bars": coloured([bar for bar in outlook["bars"] if bar["who"] in visible_heroes]),
        "replay": shown,
    }


def _outlook(live: LiveFight) -> Screen:
    """Return who is due when and the phases to come. Both are empty if no fight is in play."""
    return {"turns": [], "bars": []} if live.play is None else prompts.outlook(live.play)


def _who_is_asked(live: LiveFight) -> str | None:
    """Return the name of the combatant whom the fight is waiting for, if any."""
    play = live.play
    if play is None or play.playthrough.question is None:
        return None
    return play.fight.combatants[play.playthrough.question.combatant].name


def _censor_replay(shown: Screen, heroes: list[str]) -> None:
    """Change replay data in place, so that it names no unseen side and no monster's hit points."""
    for number, side in enumerate(shown["sides"]):
        is_seen = any(fighter["side"] == number for fighter in shown["fighters"])
        if not is_seen:
            side |= {"name": "", "names": [""]}
    for fighter in shown["fighters"]:
        # The page shows a monster's hit points as the grade at that index.
        fighter["grades"] = None if fighter["name"] in heroes else GRADES
    # What follows the outcome lists everyone's hit points.
    ends = [index for index, line in enumerate(shown["story"]) if line[_STORY_KIND] == "end"]
    if ends:
        shown["story"] = shown["story"][: ends[0] + 1]


def _without_hidden_names(turn: Screen, hidden: set[str]) -> Screen:
    """Return a row of the turn order, reduced to "acts" if it names anyone who is hidden."""
    names_hidden = any(name in turn["what"] for name in hidden)
    return turn | {"what": "acts"} if names_hidden else turn


def coloured(bars: list[Screen]) -> list[Screen]:
    """Return the bars, each with the colour of its phase."""
    colours = phase_colours(bar["phase"] for bar in bars)
    return [bar | {"colour": colours[bar["phase"]]} for bar in bars]


def _recent_events(live: LiveFight) -> tuple[int, list[Event]]:
    """Return the first tick that the page shows, and the recent events.

    Until the fight is over, they end with a made-up `now` event that carries the current tick.
    """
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
    if live.is_over:
        stage = "over"
    elif live.has_started:
        stage = "play"
    else:
        stage = "setup"
    return {
        "revision": live.revision,
        "stage": stage,
        "timeOnly": live.time_only,
        "time": TimeWords(live.scenario).time(last["tick"]),
        "outcome": outcome(last["winner"], last["reason"]) if live.is_over else "",
    }


def _replay(live: LiveFight, since: int, events: list[Event], names: list[str]) -> Screen:
    """Return the replay data for these combatants, from the tick `since`."""
    shown = replay(live.scenario, events)
    return shown | {
        "since": since,
        "fighters": [fighter for fighter in shown["fighters"] if fighter["name"] in names],
        "story": [line for line in shown["story"] if line[_STORY_TICK] >= since],
    }


def _integer_stat(live: LiveFight, group: MemberGroup, name: str) -> int | str:
    """Return a stat of a stat block as an integer, or "" if its game has no such stat."""
    stats = live.scenario.built.ruleset.stats_of(group.file, group.side_file.players)
    value = stats.values.get(name)
    return int(value) if isinstance(value, Fraction) else ""


def _hit_points(live: LiveFight, group: MemberGroup) -> Dice:
    """Return a member's hit points as they are written, or as its `hp_formula` gives them."""
    if group.file.has("hp_formula"):
        return live.scenario.built.ruleset.of(group).maximum_hp(group)
    return group.file.hp_dice


def _roster(live: LiveFight) -> list[Screen]:
    """Return each combatant's entry in the game master's roster."""
    lineup = live.scenario.built.lineup
    names = set(live.names)
    heroes = live.heroes
    hands = live.hands
    editable = None if live.has_started else live.encounter
    rows = []
    for roster_entry, group in zip(live.scenario.plan.recruits, lineup.group_of, strict=True):
        name = roster_entry.name
        if name not in names:  # the dummy member of an empty side
            continue
        file = group.file
        to_hit = None if editable is None else editable.to_hit(name)
        row: Screen = {
            "name": name,
            "hero": name in heroes,
            "agent": group.agent,
            "numbers": {
                "hp": str(_hit_points(live, group)),
                "ac": roster_entry.sheet.ac,
                "attack_bonus": "" if to_hit is None else to_hit,
                "speed": file.speed,
                "dex": _integer_stat(live, group, "dex"),
            },
            "gear": [spoken(item.name) for item in roster_entry.sheet.items],
            "marks": [],
            "left_out": file.left_out,
            "guessed": file.guessed,
            **asdict(hands[name]),
        }
        if live.play is not None:
            row |= _state_in_fight(live.play, live.play.combatant(name))
        rows.append(row)
    return rows


def _state_in_fight(play: Play, me: Combatant) -> Screen:
    """Return a combatant's current hit points, conditions, gear and pools, for the roster."""
    words = TimeWords(play.scenario)
    fight = play.fight
    ruleset_marks = play.scenario.built.ruleset.marks

    def time_left(expires: int) -> str:
        if expires == NEVER:
            return ""
        return words.span(fight.clock.shown(expires) - fight.clock.shown(fight.now))

    marks = [
        {
            "name": spoken(held.mark.name),
            "reminder": held.mark.name not in ruleset_marks,  # the game master made it up
            "left": time_left(held.expires),
        }
        for held in me.marks
        if not held.mark.quiet
    ]
    gear = [
        spoken(carried.item.name) + ("" if carried.left == UNLIMITED else f" ×{carried.left}")
        for carried in me.gear
    ]
    if me.pools:  # the page lists pools, such as "mana 4", with the gear
        for index, pool in enumerate(me.sheet.pools):
            gear.append(f"{spoken(pool.name)} {me.pool_level(index)}")
    return {"hp": me.health.hp, "most": me.health.max_hp, "marks": marks, "gear": gear}


def _last_input_in_words(inputs: list[dict[str, Any]]) -> str:
    """Describe the last of these inputs, for the button that undoes or redoes it.

    The text is the input's values, as in "hurt ogre 5". A bare True or False would say nothing.
    """
    if not inputs:
        return ""
    last = inputs[-1]
    written = last.get("order", last)  # an order is described by its own keys
    words: list[str] = []
    for value in written.values():
        items = value if isinstance(value, list) else [value]
        words += [str(item) for item in items if not isinstance(item, bool)]
    return " ".join(words)[:_MAX_BUTTON_TEXT]
