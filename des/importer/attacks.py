"""This module turns a printed attack into a weapon: what sets its timing, and what it counts as."""

from __future__ import annotations

import re
from collections.abc import Iterable

from des.documents.document import Section
from des.formats import printed
from des.formats.scenario_file import MISSILE
from des.importer.entry import Entry, Keys
from des.importer.facts import FACTS

_USUAL_CRIT = (20, 2)
# part of a name such as `greataxe`
_MANUFACTURED = r"weapon|sword|blade|axe|club|staff|spear|hammer|pick|chain|whip|lance|fork"
_LAUNCHERS = {"crossbow": "light-crossbow", "bow": "shortbow"}
_RAYS = ("ray", "beam")
_LONGEST_NAME = 40


def weapon_named(
    entry: Entry, written: str, is_ranged: bool = False, crit: tuple[int, int] | None = None
) -> Keys:
    """Return the keys for a weapon with the printed name `written`.

    If the catalog has such a weapon, that becomes its `base`, so that rulesets know its speed.
    `crit` is the lowest roll that threatens a critical hit, and the multiplier.
    """
    name = entry.read(printed.weapon_name, written)
    words = _words_of(name.words if name else ())
    weapon: Keys = {"name": " ".join(words)[-_LONGEST_NAME:].strip()}
    weapon |= _timing_keys(entry, words, is_ranged)
    if weapon.get("kind") == "":  # its name does not tell
        is_manufactured = crit or (name and (name.bonus or name.masterwork))
        weapon["kind"] = "one-handed" if is_manufactured else "natural"
        entry.guess(f"{weapon['name']} is timed as a {weapon['kind']} weapon")
    # With no printed critical, the usual one has to override any that its base has.
    if crit or ("base" in weapon and _inherited(entry, weapon["base"], "crit")):
        threat, multiplier = crit or _USUAL_CRIT
        weapon["crit"] = f"{threat}-20/x{multiplier}" if threat < 20 else f"x{multiplier}"
    if name and name.counts_as:
        weapon["counts_as"] = name.counts_as
    return weapon


def _words_of(printed_words: Iterable[str]) -> list[str]:
    """Return the words of a weapon's name, without figures and with the last in the singular."""
    words = [word for word in printed_words if word.replace("'", "").isalpha()]
    if not words:
        return ["blow"]
    return [*words[:-1], printed.singular(words[-1]) or words[-1]]


def _timing_keys(entry: Entry, words: list[str], is_ranged: bool) -> Keys:
    """Return a weapon's `base` in the catalog, or else its `kind`, which is empty if unknown."""
    noun = words[-1]
    base = None if noun in printed.NATURAL_WEAPONS else _base(entry, words)
    # A base of the other sort will not do, such as the catalog's spear for a thrown one.
    if base and (_inherited(entry, base, "kind") in MISSILE) == is_ranged:
        return {"base": base}
    if not is_ranged:
        return {"kind": "one-handed" if base else _melee_kind(noun)}
    launchers = (kind for word, kind in _LAUNCHERS.items() if noun.endswith(word))
    keys = {"kind": next(launchers, "thrown")}
    if noun in _RAYS:
        keys["ammo"] = "unlimited"
    return keys


def natural_damage_type(weapon: Keys) -> Keys:
    """Return the key `damage_type` for a bite, a claw or the like, if its name tells."""
    word = weapon["name"].split()[-1]
    kinds = [kind for kind, words in FACTS["natural_damage"].items() if word in words]
    return {"damage_type": kinds[0]} if kinds else {}


def add_riders(weapon: Keys, *riders: Keys | str) -> None:
    """Add riders to a weapon's `plus`, or to its `then` if they are effects. Skip empty ones.

    An effect has a `then`, and no `save`, `condition` or `drain` of its own.
    """
    for rider in filter(None, riders):
        keys = rider.keys() if isinstance(rider, dict) else set()
        is_effect = "then" in keys and not keys & {"save", "condition", "drain"}
        key = "then" if is_effect else "plus"
        weapon[key] = [*weapon.get(key, ()), rider]


def count_all_as(entry: Entry, *words: str) -> None:
    """Add `words`, such as "magic", to the `counts_as` of each of the entry's weapons."""
    if not words:
        return
    for weapon in entry.weapons:
        weapon["counts_as"] = list(dict.fromkeys([*weapon.get("counts_as", ()), *words]))


def _melee_kind(word: str) -> str:
    """Return the kind of melee weapon that a word names, or an empty string if it does not tell."""
    if word in (*printed.NATURAL_WEAPONS, *FACTS["bodily"]):
        return "natural"
    for kind, words in FACTS["weapon_kinds"].items():
        if word in map(printed.singular, words):
            return str(kind)
    return "one-handed" if re.search(_MANUFACTURED, word) else ""


def _base(entry: Entry, words: list[str]) -> str | None:
    """Return the catalog weapon that the name ends with. `short sword` is the shortsword."""
    by_joined_name = {name.replace("-", ""): name for name in entry.known.weapons}
    endings = ("".join(words[start:]) for start in range(len(words)))
    return next((by_joined_name[ending] for ending in endings if ending in by_joined_name), None)


def _inherited(entry: Entry, name: str, key: str) -> object:
    """Return a key of a catalog weapon, or else of the weapon that it is based on."""
    weapon: Section = entry.known.weapons[name]
    base = weapon.find("base")
    value = weapon.find(key)
    return _inherited(entry, base, key) if base and not value else value
