"""Immunity, resistance and regeneration, from a list of words or from sentences."""

from __future__ import annotations

import re

from des.config.formats.traits import TYPE_TRAITS
from des.config.importer.entry import Entry
from des.config.importer.facts import DAMAGE_TYPES, FACTS, IMMUNITIES, Vocabulary, any_of
from des.config.importer.prose import Prose, items_of

_FILLERS = re.compile(
    rf"\b(?:{any_of(FACTS['idle_immunities'])}|and|or|the|all|any|of|to|from|by|most"
    r"|as well as|such|as|e\.g|also|damage|attacks?|effects?|spells?|magics?|weapons?"
    r"|based|types?|forms?|kinds?|that affect living creatures|including|both|etc)\b|[\W_]"
)
_MUNDANE = r"(?:non-?magical|normal|mundane|ordinary)"
FOR_GOOD = r"\bto kill an? [\w ,]{1,40} must be|only be (?:killed|slain|destroyed) (?:by|with)"
_CLAUSE = r"((?:(?!\b(?:but|except|although|though|takes?|suffers?|can|are|is|only)\b)[^;~])+)"
_HARMED = r"(?:harmed|hit|damaged|hurt|struck|injured|affected)"
_ONLY_MAGIC = (
    rf"(?:only (?:be )?{_HARMED}|{_HARMED} only) (?:by|with) [^;~]{{0,40}}"
    r"(?:magic|silver|\+\d)(?:(?! and (?:are|is)\b)[^;~]){0,30}\b"
    rf"|(?:immun(?:e|ity) to|unharmed by|unaffected by|cannot be {_HARMED} by) (?:all )?{_MUNDANE} "
    r"(?:weapons|attacks|damage)"
    r"|(?:silver or )?(?:\+\d(?: or better)?|magic\w*|silver) (?:magic\w* )?weapons? "
    r"(?:\w+ ){0,2}to hit"
)


def immune_to(entry: Entry, listed: str) -> None:
    """A list such as `fire, undead traits`, or `slashing from nonmagical attacks`."""
    for item in _items(listed):
        if traits := re.fullmatch(r"(\w+) traits", item):
            type_traits(entry, traits[1])
        elif "nonmagical" in item:
            entry.add("immune", *(f"{kind}{unless}" for kind, unless in _mundane(entry, item)))
        elif item == "magic":
            entry.add("immune", "spells")
        elif (names := _all_known(item, IMMUNITIES)) is not None:
            entry.add("immune", *names)
        else:
            entry.leave_out(f"immune to {item}")


def resistant_to(entry: Entry, listed: str) -> None:
    """`cold 10, fire 5`. With no number, it takes half."""
    for item in _items(listed):
        found: dict[str, str] = {}
        amount = re.search(r" ([1-9]\d{0,2})$", item)
        if "nonmagical" in item:
            found = {kind: f"half{unless}" for kind, unless in _mundane(entry, item)}
        elif names := _all_known(item[: amount.start()] if amount else item, DAMAGE_TYPES):
            found = dict.fromkeys(names, amount[1] if amount else "half")
        else:
            entry.leave_out(f"resists {item}")
        entry.keys["resist"] = entry.keys.get("resist", {}) | found


def vulnerable_to(entry: Entry, listed: str, share: str) -> None:
    for item in _items(listed):
        names = _all_known(item, DAMAGE_TYPES)
        if not names:
            entry.leave_out(f"vulnerable to {item}")
        found = dict.fromkeys(names or (), share)
        entry.keys["vulnerable"] = entry.keys.get("vulnerable", {}) | found


def type_traits(entry: Entry, kind: str) -> None:
    """Add the immunities that `undead traits` and its like stand for."""
    if kind in TYPE_TRAITS:
        entry.add("immune", *TYPE_TRAITS[kind])
    else:
        entry.leave_out(f"{kind} traits")


def only_magic_harms(entry: Entry, written: str = "") -> None:
    """Make it immune to plain weapons, unless the block has said already what gets past."""
    immune = [one for one in entry.keys.get("immune", ()) if one != "weapons unless magic"]
    if "silver" in written:
        entry.keys["immune"] = immune
    if not any(one.startswith("weapons") for one in immune):
        entry.add("immune", "weapons unless magic" + " or silver" * ("silver" in written))
    if plus := re.search(r"\+[2-9]", written):
        entry.leave_out(f"needing a {plus[0]} weapon (any magic one will do)")


def undead(entry: Entry) -> None:
    """Make it an old-school undead, with the immunities of one."""
    entry.keys["type"] = ["undead"]
    entry.add("immune", *FACTS["old_school_undead"])


def defenses_in(entry: Entry, prose: Prose) -> bool:
    """Play those that the sentences state outright, and say whether there were any."""
    before = list(prose.rest)
    if found := prose.take(_ONLY_MAGIC):
        only_magic_harms(entry, found[0])
    if prose.take(r"\b(?:like all|as with all|are|is|being) (?:the |an? )?undead\b"):
        undead(entry)
    for names in _clauses(
        prose, "(?:immune to|unharmed by|(?:un|not )affected by|no damage from)", IMMUNITIES
    ):
        entry.add("immune", *names)
    for names in _clauses(prose, "half(?: normal)? damage from", DAMAGE_TYPES):
        resistant_to(entry, ", ".join(names))
    for names in _clauses(prose, "double damage (?:from|when attacked by)", DAMAGE_TYPES):
        vulnerable_to(entry, ", ".join(names), "double")
    chance = r"surpris(?:es?|ing)\b:?(?: \w+){0,2} on (?:a roll of |an? )?1-([1-5])"
    chance += r"(?: (?:on|in) (?:1?d)?6)?"
    if found := prose.take(chance):
        entry.keys["surprises"] = f"{found[1]} in 6"
        prose.strike(r"due to [\w -]{1,30}\.?$")  # why it does
    if prose.find(r"regenerat") is not None:
        regeneration_in(entry, prose)
    return prose.rest != before


def regeneration_in(entry: Entry, prose: Prose) -> bool:
    """Play the regeneration that the sentences state, and say whether they state one."""
    each_round = r"(?:(?:per|a|each|every|/) ?(?:melee )?round|at the start of (?:each|its))"
    rate = prose.take(rf"\b([1-9]\d?) ?(?:hit points?|hp|points?)(?: of damage)? ?{each_round}")
    if not rate:
        return False
    found: dict[str, object] = {"hp": rate[1]}
    stops = r"(?:doesn't function|(?:cannot|can't|not|never) (?:be )?regenerat|except|unless)"
    at = prose.find(rf"{stops}.*{DAMAGE_TYPES.pattern}|{DAMAGE_TYPES.pattern}.*{stops}")
    if at is not None:
        found["stopped_by"] = DAMAGE_TYPES.names_in(prose.rest[at])
        prose.take(".+", at)
    if prose.take(r".*(?:dies only if|return\w* from death|will (?:rise|fight again)).*"):
        found["rises"] = True
    if end := prose.take(rf".*(?:{FOR_GOOD}).*(?:burn|{DAMAGE_TYPES.pattern}).*"):
        kinds = DAMAGE_TYPES.names_in(re.sub(r"burn\w*", "fire", end[0]))
        found |= {"stopped_by": kinds, "rises": True}
    prose.strike(r"regenerat\w+|regains|heals|repairs damage|if it has at least 1 hit point")
    entry.keys["regeneration"] = entry.keys.get("regeneration", {}) | found
    return True


def _clauses(prose: Prose, opening: str, words: Vocabulary) -> list[list[str]]:
    """The lists that follow the opening. One with a word that is not known is left unread."""
    found = []
    for at, rest in enumerate(prose.rest):
        for clause in re.finditer(f"{opening} {_CLAUSE}", rest):
            if (names := _all_known(clause[1], words)) is not None:
                prose.take(re.escape(clause[0]), at)
                found.append(names)
    return found


def _items(listed: str) -> list[str]:
    """The commas of `bludgeoning, piercing, and slashing from ...` part nothing."""
    listed = listed.lower().replace("non-magical", "nonmagical")
    limit = r"[a-z, ]{0,30}?(?:nonmagical|(?<=ing )(?:damage )?(?:from|while|when|that|except)\b)"
    joined = re.sub(rf"(bludgeoning|piercing),(?= {limit})", r"\1", listed)
    return [item.strip(".") for item in items_of(joined) if item.strip(" .-")]


def _all_known(item: str, words: Vocabulary) -> list[str] | None:
    item = re.sub(any_of(FACTS["idle_immunities"]), "", item)
    return None if _FILLERS.sub("", re.sub(words.pattern, "", item)) else words.names_in(item)


def _mundane(entry: Entry, item: str) -> list[tuple[str, str]]:
    kinds = DAMAGE_TYPES.names_in(item.partition("nonmagical")[0])
    also = re.findall(r"silver|adamantine", item)
    if re.search(r"\(|\b(?:while|when|in)\b", item):
        entry.leave_out(item)
        return []
    unless = f" unless {' or '.join(['magic', *also])}"
    return [(kind, unless) for kind in (kinds if 0 < len(kinds) < 3 else ["weapons"])]
