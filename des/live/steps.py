"""This module checks an input to a table, and works out the step that records all it changes.

Nothing here adds to the history or plays the fight. `des.live.history` lists a step's keys.
"""

from __future__ import annotations

import json
from dataclasses import asdict
from typing import Any

from des.config.resolve import extras
from des.documents.document import slug
from des.documents.problems import input_error, unknown
from des.live import entries
from des.live.encounter import Encounter
from des.live.history import History, Step

NOT_STARTED = "the fight has not started"


def step_for(history: History, entry: entries.AnyEntry) -> Step:
    """Return the step that records an input, or raise an input error if the input is refused."""
    step: Step = {"input": entry.model_dump(mode="json", exclude_defaults=True)}
    if isinstance(entry, entries.Hand):
        return step | {"hands": _hands_after(history, entry)}
    if isinstance(entry, entries.Add):
        return step | _adding_creatures(history, entry)
    if history.has_started:
        return step | _changes_in_play(history, entry)
    return step | _changes_in_set_up(history, entry)


def _changes_in_set_up(history: History, entry: entries.AnyEntry) -> Step:
    """Return what an input changes before the fight, and refuse one that needs a fight."""
    if isinstance(entry, entries.Start):
        history.check_ready()
        encounter = history.as_set_up
        if history.time_only:
            encounter = encounter.without_positions()
        return _new_scenario(history, encounter)
    if not isinstance(entry, entries.Remove | entries.Place | entries.Edit):
        raise input_error(None, NOT_STARTED)
    changes: Step = {}
    if isinstance(entry, entries.Choose) and entry.time_only is not None:
        changes["time_only"] = entry.time_only
    return changes | _making_edit(history, entry)


def _changes_in_play(history: History, entry: entries.AnyEntry) -> Step:
    """Return what an input changes in the scenario in mid-fight, which is usually nothing."""
    if isinstance(entry, entries.Edit | entries.Start):
        raise input_error(None, "the fight has started", "Undo back to its start to change that")
    if isinstance(entry, entries.Condition):
        return _loading_condition(history, entry.name)
    if isinstance(entry, entries.TemporaryHp):
        if not extras.is_mark(
            entries.GRANTED_HP, history.current.scenario.built.ruleset.file.written
        ):
            raise input_error(None, "this game has no temporary hit points")
        return _loading_condition(history, entries.GRANTED_HP)
    return {}


def _loading_condition(history: History, name: str) -> Step:
    """Return the changes that load a bundled condition into the ruleset, if that is needed.

    A game master may give a condition that nobody in the scenario could inflict, and so was not
    loaded. A name that is no bundled condition is only a reminder, and needs no rules.
    """
    ruleset = history.current.scenario.built.ruleset
    is_loaded = slug(name) in ruleset.marks
    if is_loaded or not extras.is_mark(name, ruleset.file.written):
        return {}
    encounter = history.current.with_condition(slug(name))
    return _new_scenario(history, encounter) | {"added": []}  # it grows, but with no newcomer


def _making_edit(history: History, entry: entries.Remove | entries.Place | entries.Edit) -> Step:
    """Return the changes that an edit makes. A combatant whose name changes keeps its `Hands`."""
    before = history.as_set_up
    edited = before.edited(entry)
    changes = _new_encounter(history, edited)
    if edited.names == before.names:
        return changes
    # A name can change without a `Rename`: "red.orc" becomes "orc" when "blue.orc" is removed.
    # So combatants are matched by their side and bare name, which only a `Rename` changes.
    old_names = {side_and_name: who for who, side_and_name in before.members.items()}
    renamed_from = entry.who if isinstance(entry, entries.OfOne) else ""
    old_hands = history.chosen_hands
    new_hands = {}
    for who, side_and_name in edited.members.items():
        old_name = old_names.get(side_and_name, renamed_from)
        new_hands[who] = old_hands.get(old_name, {})
    return changes | {"hands": new_hands}


def _hands_after(history: History, entry: entries.Hand) -> dict[str, Any]:
    """Return the step's `hands`: those chosen so far, with this entry's changes made."""
    if entry.person is False and history.time_only:
        raise input_error(None, "an agent needs positions, and they are off at this table")
    hands = history.hands
    if strangers := set(entry.who) - set(hands):
        raise unknown(strangers.pop(), "combatant", list(hands))
    change = entry.model_dump(exclude={"do", "who"}, exclude_none=True)
    chosen = dict(history.chosen_hands)
    for who in entry.who:
        # With positions off, `hands` has a person play everyone. That must not be stored as
        # a choice, or it would still hold when positions are back.
        before = chosen.get(who, {}) if history.time_only else asdict(hands[who])
        chosen[who] = before | change
    return chosen


def _adding_creatures(history: History, entry: entries.Add) -> Step:
    """Return the changes that add creatures, before or during the fight."""
    if not history.has_started and entry.at is not None:
        raise input_error(None, "`at` is for a newcomer to a fight", "Add it, and then place it")
    before = history.current
    encounter = before.with_newcomers(entry) if history.has_started else before.edited(entry)
    old_hands = history.hands
    added = [name for name in encounter.names if name not in old_hands]
    friends = [old_hands[who] for who in encounter.friends_of(added[0]) if who in old_hands]
    # A newcomer rolls real dice if all the rest of its side do.
    real_dice = bool(friends) and all(friend.real_dice for friend in friends)
    newcomers_hands = {"hidden": entry.hidden, "real_dice": real_dice}
    hands = history.chosen_hands | dict.fromkeys(added, newcomers_hands)
    if history.has_started:
        return _new_scenario(history, encounter) | {"added": added, "hands": hands}
    return _new_encounter(history, encounter) | {"hands": hands}


def _new_encounter(history: History, encounter: Encounter) -> Step:
    """Return the change that records an edited encounter, and cache it to save a second build."""
    history.encounters.put(json.dumps(encounter.document), encounter)
    return {"encounter": encounter.document}


def _new_scenario(history: History, encounter: Encounter) -> Step:
    """Return the change that records the scenario to play, and cache it to save a second build."""
    history.encounters.put(encounter.scenario.text, encounter.filled_in())
    return {"scenario": encounter.scenario.text}
