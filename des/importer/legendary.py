"""This module plays fifth edition's legendary actions: attacks and powers, each with its cost."""

from __future__ import annotations

import re

from des.importer import powers
from des.importer.entry import Entry, Keys
from des.importer.prose import states_a_condition
from des.importer.templates import read

_USUAL_NUMBER = 3
_COST = re.compile(r"costs ([1-5]) actions?")  # `costs 2 actions`


def put_number(entry: Entry, introduction: str) -> None:
    """Set `legendary_actions` from the text that opens their section, if any of them is played."""
    weapons_and_powers = (*entry.weapons, *entry.keys.get("spells", ()))
    if not any("legendary" in gear for gear in weapons_and_powers):
        return
    reading = read("legendary introduction", introduction)
    stated = reading.effects[0].get("number")
    entry.keys["legendary_actions"] = stated or _USUAL_NUMBER
    if stated is None:
        entry.guess(f"it has {_USUAL_NUMBER} legendary actions a round")
    entry.leave_out_rest("legendary actions", reading)


def has_a_limit(introduction: str) -> bool:
    """Return whether the text that opens the section limits all the actions, as to a lair."""
    return any(map(states_a_condition, read("legendary introduction", introduction).not_understood))


def play_option(entry: Entry, name: str, detail: str, written: str) -> bool:
    """Play one legendary action, and return whether it could be.

    `detail` is what stands in the brackets after its name.
    """
    stated_cost = _COST.fullmatch(detail)
    if detail and not stated_cost:
        return False  # the brackets hold some other limit
    cost = int(stated_cost[1]) if stated_cost else 1
    # This fits a text that only refers to other actions, such as `It makes a tail attack`.
    reading = read("legendary action", written)
    if not reading.is_whole:
        return _own_power(entry, name, written, cost)
    named = [reading.facts[slot] for slot in ("weapon", "other") if slot in reading.facts]
    options = {words: _gear_called(entry, words) for words in named}
    if named and not any(options.values()):
        return False  # every action that it refers to was left out
    for words, gear in options.items():
        if gear is None:
            entry.leave_out_part(name, words)
        else:
            # If two legendary actions use it, the cheaper one counts.
            gear["legendary"] = min(cost, gear.get("legendary", cost))
    entry.leave_out_rest(name, reading)
    return True


def _own_power(entry: Entry, name: str, written: str, cost: int) -> bool:
    """Play a power that is only a legendary action, and return whether it could be."""
    if not powers.power(entry, name, read("power", written)):
        return False
    new_power = entry.keys["spells"][-1]
    new_power |= {"legendary": cost, "legendary_only": True}
    return True


def _gear_called(entry: Entry, words: str) -> Keys | None:
    """Return the power or else the weapon that some words name, or None."""
    by_name = {spell.get("name"): spell for spell in entry.keys.get("spells", ())}
    return by_name.get(words) or entry.weapon_called(words)
