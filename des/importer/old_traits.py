"""The defences and traits that an old-school block states in words."""

from __future__ import annotations

from des.importer import defenses
from des.importer.entry import Entry
from des.importer.prose import plain_sentences
from des.importer.templates import Facts, match, read

_AS_STATED = ("light_sensitivity", "dies_hard", "rend")


def play_trait(entry: Entry, sentence: str) -> bool:
    """Play one sentence, already made plain, and return whether it was understood."""
    if match("idle", sentence) is not None:
        return True
    facts = match("old trait", sentence)
    if facts is None:
        return False
    if facts.keys() & {"stopped_by", "rises"} and "regeneration" not in {*facts, *entry.keys}:
        return False
    _put(entry, facts)
    return True


def play_traits(entry: Entry, written: str) -> bool:
    """Play a text if each of its sentences is understood, and return whether they were."""
    sentences = plain_sentences(written)
    if any(match("old trait", one) is None and match("idle", one) is None for one in sentences):
        return False
    played = [play_trait(entry, one) for one in sentences]
    return bool(played) and all(played)


def play_passage(entry: Entry, written: str) -> list[str]:
    """Play a sentence and those that refer back to it, and return the sentences left unplayed.

    A sentence that is not understood may limit the one before it, so that is not played either.
    """
    sentences = plain_sentences(written)
    is_known = [
        match("old trait", one) is not None or match("idle", one) is not None for one in sentences
    ]
    unplayed = []
    for at, sentence in enumerate(sentences):
        if not all(is_known[at : at + 2]) or not play_trait(entry, sentence):
            unplayed.append(sentence)
    return unplayed


def swallow_on_a_roll(entry: Entry, written: str) -> bool:
    """Play a bite that swallows on a high attack roll, and return whether the text is one."""
    facts, bite = read("old swallow", written).facts, entry.weapon_called("bite")
    if bite is None or not {"number", "swallow"} <= facts.keys():
        return False
    rider = {"name": "swallow", "if": f"roll >= {facts['number']}", "condition": "swallowed"}
    if "up_to_size" in facts:
        rider["up_to_size"] = facts["up_to_size"]
    bite["plus"] = [*bite.get("plus", ()), rider]
    entry.keys["swallow"] = facts["swallow"]
    entry.guess("one who is swallowed attacks with the weapon in hand, at -4")
    return True


def _put(entry: Entry, facts: Facts) -> None:
    """Set the entry's keys from the facts of one sentence about its defences or traits."""
    keys = entry.keys
    keys |= {key: facts[key] for key in _AS_STATED if key in facts}
    if "magic" in facts:
        defenses.only_magic_harms(entry, or_silver="silver" in facts)
        if "number" in facts:
            entry.leave_out(f"needing a +{facts['number']} weapon (any magic one will do)")
    if "undead" in facts:
        defenses.undead(entry)
    entry.add("immune", *facts.get("immune", ()))
    if "resists" in facts:
        keys["resist"] = keys.get("resist", {}) | dict.fromkeys(facts["resists"], "half")
    if "vulnerable_to" in facts:
        keys.setdefault("vulnerable", {})[facts["vulnerable_to"]] = "double"
    if "surprises" in facts:
        keys["surprises"] = f"{facts['surprises']} in 6"
    if "morale" in facts:
        keys["morale"] = facts["morale"]
        entry.guess("its morale is that of melee")
    if facts.keys() & {"regeneration", "stopped_by", "rises"}:
        defenses.put_regeneration(entry, facts)
    if "stopped_by" in facts:
        kinds = " or ".join(facts["stopped_by"])
        entry.guess(f"damage from {kinds} stops its regeneration for a round, and then heals too")
