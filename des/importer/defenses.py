"""This module reads immunity, resistance and regeneration from the lists that a block prints."""

from __future__ import annotations

import re

from des.importer.entry import Entry
from des.importer.facts import DAMAGE_TYPES, FACTS, IMMUNITIES
from des.importer.prose import items_of
from des.importer.templates import Facts

_WEAPON_DAMAGE_TYPES = ("bludgeoning", "piercing", "slashing")
# `slashing from nonmagical attacks that aren't silvered`
_NONMAGICAL = re.compile(
    r"(.*?)nonmagical(.*?)( (?:that aren't|not made with) (?:silvered|adamantine)(?: weapons)?)?"
)
_ANY_BLOW = re.compile(r"\b(?:weapons?|attacks?|damage)\b")  # after `nonmagical`, these add nothing


def immune_to(entry: Entry, listed: str) -> None:
    """Read a list of immunities into the entry.

    Examples are `fire, undead traits` and `slashing from nonmagical attacks`.
    """
    for item in _items(listed):
        if traits := re.fullmatch(r"(\w+) traits", item):  # `undead traits`
            type_traits(entry, traits[1])
        elif "nonmagical" in item:
            entry.add(
                "immune", *(f"{kind}{unless}" for kind, unless in _nonmagical_kinds(entry, item))
            )
        elif item == "magic":
            entry.add("immune", "spells")
        elif (names := IMMUNITIES.whole_list(item)) is not None:
            entry.add("immune", *names)
        else:
            entry.leave_out(f"immune to {item}")


def resistant_to(entry: Entry, listed: str) -> None:
    """Read a list of resistances, such as `cold 10, fire`. One with no number halves the damage."""
    for item in _items(listed):
        resistances: dict[str, str] = {}
        amount = re.search(r" ([1-9]\d{0,2})$", item)  # `cold 10`
        without_amount = item[: amount.start()] if amount else item
        if "nonmagical" in item:
            # Each comes with an exception, and gives a value such as "half unless magic".
            resistances = {kind: f"half{unless}" for kind, unless in _nonmagical_kinds(entry, item)}
        elif names := DAMAGE_TYPES.whole_list(without_amount):
            resistances = dict.fromkeys(names, amount[1] if amount else "half")
        else:
            entry.leave_out(f"resists {item}")
        entry.keys["resist"] = entry.keys.get("resist", {}) | resistances


def vulnerable_to(entry: Entry, listed: str, share: str) -> None:
    """Read a list of vulnerabilities, each of which multiplies damage by `share`."""
    for item in _items(listed):
        names = DAMAGE_TYPES.whole_list(item)
        if not names:
            entry.leave_out(f"vulnerable to {item}")
        vulnerabilities = dict.fromkeys(names or (), share)
        entry.keys["vulnerable"] = entry.keys.get("vulnerable", {}) | vulnerabilities


def type_traits(entry: Entry, kind: str) -> None:
    """Add `undead traits` or its like to the immunities, if the game knows them."""
    if kind in FACTS["types_with_traits"]:
        entry.add("immune", f"{kind} traits")
    else:
        entry.leave_out(f"{kind} traits")


def only_magic_harms(entry: Entry, or_silver: bool = False) -> None:
    """Make the creature immune to weapons that are not magic, or with `or_silver`, not silver too.

    A block may say this twice. The statement that lets more weapons through is the one kept.
    """
    magic_only = "weapons unless magic"
    others = [immunity for immunity in entry.keys.get("immune", ()) if immunity != magic_only]
    if or_silver:  # this takes the place of an earlier `magic_only`
        entry.keys["immune"] = others
    if not any(immunity.startswith("weapons") for immunity in others):
        entry.add("immune", f"{magic_only} or silver" if or_silver else magic_only)


def only_types_harm(entry: Entry, kinds: list[str]) -> None:
    """Make the creature immune to all damage but that of these types, such as fire and cold."""
    others = [kind for kind in FACTS["words_for"] if kind not in (*kinds, *_WEAPON_DAMAGE_TYPES)]
    entry.add("immune", f"weapons unless {' or '.join(kinds)}", *others)
    entry.guess("spells that do no damage, or damage of no type, still work on it")


def undead(entry: Entry) -> None:
    """Make the creature an old-school undead, with the immunities of one."""
    entry.keys["type"] = ["undead"]
    entry.add("immune", *FACTS["old_school_undead"])


def put_regeneration(entry: Entry, facts: Facts) -> None:
    """Merge what the facts say of regeneration into the entry's `regeneration` key."""
    regeneration = entry.keys.setdefault("regeneration", {})
    if "regeneration" in facts:
        regeneration["hp"] = facts["regeneration"]
    regeneration |= {key: facts[key] for key in ("stopped_by", "rises") if key in facts}


def _items(listed: str) -> list[str]:
    """Split a list of defences into items.

    The commas in `bludgeoning, piercing, and slashing from ...` do not split it.
    """
    listed = listed.lower().replace("non-magical", "nonmagical")
    # ` and slashing from` or ` and slashing nonmagical`
    qualifier = (
        r"[a-z, ]{0,30}?(?:nonmagical|(?<=ing )(?:damage )?(?:from|while|when|that|except)\b)"
    )
    joined = re.sub(rf"(bludgeoning|piercing),(?= {qualifier})", r"\1", listed)
    return [item.strip(".") for item in items_of(joined) if item.strip(" .-")]


def _nonmagical_kinds(entry: Entry, item: str) -> list[tuple[str, str]]:
    """Return pairs such as ("slashing", " unless magic") for `slashing from nonmagical attacks`."""
    parts = _NONMAGICAL.fullmatch(item)
    # The types may stand before `nonmagical` (1) or after it (2). Any exceptions come last (3).
    kinds = parts and DAMAGE_TYPES.whole_list(_ANY_BLOW.sub("", f"{parts[1]} {parts[2]}"))
    if not parts or kinds is None:
        entry.leave_out(item)
        return []
    materials = re.findall(r"silver|adamantine", parts[3] or "")
    unless = f" unless {' or '.join(['magic', *materials])}"
    if not kinds or len(kinds) >= len(_WEAPON_DAMAGE_TYPES):
        kinds = ["weapons"]
    return [(kind, unless) for kind in kinds]
