"""A named ability of a Pathfinder or fifth edition block is played, harmless, or left out."""

from __future__ import annotations

import re

from des.importer import powers
from des.importer.attacks import add_riders, count_all_as
from des.importer.defenses import put_regeneration
from des.importer.entry import Entry
from des.importer.facts import CONDITIONS, FACTS, HARMLESS
from des.importer.riders import riders_of
from des.importer.templates import Facts, read

_ADVANTAGE = 5  # about what the better of two d20 is worth, on an even chance
_FIGHTING_NUMBERS = re.compile(
    r"\d ?d\d+[^.]{0,30}\bdamage\b|\battack rolls?\b|\bto hit\b|\b(?:ac|armou?r class)\b"
    r"|\bsav(?:e|ing throw)\b[^.]{0,30}\bor\b|\bextra (?:attack|damage)|\bhit points? per\b"
    rf"|\b(?:struck|becomes?|falls?|or be) (?:{CONDITIONS.pattern}|blind|dead)\b"
    r"|\b(?:saves? (?:vs|versus)|anyone|whoever|victims?|to stone|dies|slain|killed)\b"
)


def is_harmless(name: str, written: str = "") -> bool:
    """Return whether an ability has no bearing on a fight. Only its exact name can show that.

    An author may use such a name for something else, so a text that speaks of harm counts.
    """
    if name in FACTS["harmless_whatever_the_text"]:
        return True
    return name in HARMLESS and not _FIGHTING_NUMBERS.search(written.lower())


def plain_trait(entry: Entry, family: str, name: str, written: str) -> Facts | None:
    """Play a trait that only sets keys of the entry. Return its facts, or None if it is not one.

    Its text has to be the usual one, as an author may have changed the rule and kept the name.
    """
    keys = FACTS["traits"][family].get(name)
    if keys is None:
        return None
    reading = read(f"{family} {name}", written)
    # In the table, `dice` and `number` stand for the value that the text gives.
    slots = [value for value in keys.values() if value in ("dice", "number")]
    if not reading.is_whole or any(slot not in reading.facts for slot in slots):
        return None
    for key, value in keys.items():
        entry.keys[key] = reading.facts[value] if value in slots else value
    entry.leave_out_rest(name, reading)
    return reading.facts


def described(entry: Entry, name: str, written: str) -> bool:
    """Play a passive ability if its text shows what kind it is, and return whether it did."""
    if read("magic weapons", written).facts:
        count_all_as(entry, "magic")
        return True
    facts = read("regeneration", written).facts
    if "regeneration" in facts:
        put_regeneration(entry, facts)
        return True
    return (
        _save_advantage(entry, written)
        or _charge(entry, name, written)
        or powers.always_on(entry, name, read("when hit", written))
        or powers.always_on(entry, name, read("power", written))
    )


def _save_advantage(entry: Entry, written: str) -> bool:
    """Play advantage on saves as a flat bonus, and return whether the text gives that."""
    facts = read("save advantage", written).facts
    if not facts:
        return False
    add_save_bonus(entry, facts["advantage_against"], _ADVANTAGE)
    if "sleepless" in facts:
        entry.add("immune", "asleep")
    entry.guess(f"advantage on a save is +{_ADVANTAGE}")
    return True


def add_save_bonus(entry: Entry, against: list[str], bonus: int) -> None:
    """Give the entry a bonus to saves against each of these conditions or types."""
    if "frightened" in against:
        against = [*against, "fear"]  # which covers being shaken too
    entry.keys.setdefault("saves_against", {}).update(dict.fromkeys(against, bonus))


def _charge(entry: Entry, name: str, written: str) -> bool:
    """Play what a charge adds to one weapon's hits, and return whether the text is such a trait."""
    reading = read("charge", written)
    riders = riders_of(reading)
    first = reading.effects[0]
    last = reading.effects[-1]
    weapon = entry.weapon_called(first["weapon"]) if "weapon" in first else None
    if not riders or weapon is None:
        return False
    if "follow_up" in last:
        follow_up = entry.weapon_called(last["follow_up"])
        follow_up = follow_up or entry.for_the_fallen.pop(last["follow_up"], None)
        if follow_up is None or "plus" in follow_up:
            entry.leave_out(f'part of {name} ("one {last["follow_up"]} attack")')
        else:
            entry.keys["follow_up"] = follow_up["damage"]
            riders.append({"roll": "following-up"})
    add_riders(weapon, *({"name": name, "if": "charged"} | rider for rider in riders))
    entry.leave_out_rest(name, reading)
    return True
