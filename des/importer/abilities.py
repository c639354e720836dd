"""A named ability of a Pathfinder or fifth edition block is played, harmless, or left out."""

from __future__ import annotations

import re

from des.importer import powers
from des.importer.attacks import add_riders, count_all_as
from des.importer.defenses import put_regeneration
from des.importer.entry import Entry
from des.importer.facts import CONDITIONS, FACTS, HARMLESS
from des.importer.prose import plain_sentences
from des.importer.riders import charge_test, only_if, riders_of
from des.importer.spells import played_spell
from des.importer.templates import Facts, match, read

# `2d6 fire damage`, `attack rolls`, `save or`, `becomes stunned`, `slain`
_FIGHTING_NUMBERS = re.compile(
    r"\d ?d\d+[^.]{0,30}\bdamage\b|\battack rolls?\b|\bto hit\b|\b(?:ac|armou?r class)\b"
    r"|\bsav(?:e|ing throw)\b[^.]{0,30}\bor\b|\bextra (?:attack|damage)|\bhit points? per\b"
    rf"|\b(?:struck|becomes?|falls?|or be) (?:{CONDITIONS.pattern}|blind|dead)\b"
    r"|\b(?:saves? (?:vs|versus)|anyone|whoever|victims?|to stone|dies|slain|killed)\b"
    r"|\btakes? \d+ (?:\w+ )?damage\b|\bbe surprised\b|advantage when attacking\b"
    r"|\bflat-footed\b|\bflanked\b"
)
_GIVES_A_CONDITION = re.compile(rf"\btarget is (?:knocked )?{CONDITIONS.pattern}")


def is_harmless(name: str, written: str = "") -> bool:
    """Return whether an ability has no bearing on a fight. Only its exact name can show that.

    An author may use such a name for something else, so a text that speaks of harm counts.
    """
    if name in FACTS["harmless_whatever_the_text"]:
        return not _GIVES_A_CONDITION.search(written.lower())
    return name in HARMLESS and not _FIGHTING_NUMBERS.search(written.lower())


def cannot_matter(entry: Entry, name: str, written: str) -> bool:
    """Return whether an ability has no bearing on a fight, by its name, its text or its game."""
    if is_harmless(name, written):
        entry.note_slow_disease(name)
        return True
    if spells := FACTS["harmless_without"].get(name):  # it matters only against these spells
        return not any(played_spell(entry, spell) for spell in spells)
    sentences = plain_sentences(written)
    return bool(sentences) and all(match("idle", sentence) == {} for sentence in sentences)


def keeps_its_form(entry: Entry, written: str) -> bool:
    """Return whether a text describes a change of shape that keeps the creature's statistics.

    If it does, this also records the guess that the creature stays as printed.
    """
    is_the_same = "same" in read("changes shape", written).facts
    if is_the_same:
        entry.guess("it does not change shape, and has the first size, AC and speed printed")
    return is_the_same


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


def play_passive_ability(entry: Entry, name: str, written: str) -> bool:
    """Play a passive ability if its text shows what kind it is, and return whether it did."""
    if "never_heals" in read("swarm", written).facts:
        entry.add("immune", "healing")
        return True
    if read("magic weapons", written).facts:
        count_all_as(entry, "magic")
        return True
    reading = read("regeneration", written)
    if "regeneration" in reading.facts:
        put_regeneration(entry, reading.facts)
        entry.leave_out_rest(name, reading)
        return True
    # Each of these plays the ability, and returns True, only if the text is of its kind.
    return (
        _save_advantage(entry, written)
        or _charge(entry, name, written)
        or powers.always_on(entry, name, read("when hit", written))
        or powers.always_on(entry, name, read("power", written))
    )


def _save_advantage(entry: Entry, written: str) -> bool:
    """Play advantage on some saves, and return whether the text gives that."""
    facts = read("save advantage", written).facts
    if not facts:
        return False
    entry.add("advantage_against", *_with_fear(facts["advantage_against"]))
    if "sleepless" in facts:
        entry.add("immune", "asleep")
    return True


def add_save_bonus(entry: Entry, against: list[str], bonus: int) -> None:
    """Give the entry a bonus to saves against each of these conditions or types."""
    entry.keys.setdefault("saves_against", {}).update(dict.fromkeys(_with_fear(against), bonus))


def _with_fear(against: list[str]) -> list[str]:
    """Add `fear` to a list that has `frightened`, so that it covers being shaken too."""
    return [*against, "fear"] if "frightened" in against else against


def _charge(entry: Entry, name: str, written: str) -> bool:
    """Play what a charge adds to one weapon's hits, and return whether the text is such a trait."""
    # For example: `... hits it with a gore, the target takes an extra 2d6 damage. If the target is
    # prone, it can make one stomp attack`. The first effect names the weapon, and the last may
    # name a follow-up attack.
    reading = read("charge", written)
    riders = riders_of(reading)
    first = reading.effects[0]
    last = reading.effects[-1]
    weapon = entry.weapon_called(first["weapon"]) if "weapon" in first else None
    if not riders or weapon is None:
        return False
    if "follow_up" in last:
        follow_up = entry.weapon_called(last["follow_up"])
        if follow_up is None or "plus" in follow_up:  # the key `follow_up` holds only damage
            entry.leave_out(f'part of {name} ("one {last["follow_up"]} attack")')
        else:
            entry.keys["follow_up"] = follow_up["damage"]
            riders.append({"roll": "following-up"})
    after_a_run = charge_test(first)
    add_riders(weapon, *(only_if(after_a_run, {"name": name} | rider) for rider in riders))
    entry.leave_out_rest(name, reading)
    return True
