"""This module reads the defences and traits that an old-school block states in words."""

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


def _is_understood(sentence: str) -> bool:
    """Return whether a sentence matches the template of a trait, or of one with no effect."""
    return match("old trait", sentence) is not None or match("idle", sentence) is not None


def play_traits(entry: Entry, written: str) -> bool:
    """Play a text if each of its sentences is understood, and return whether they were."""
    sentences = plain_sentences(written)
    if not all(map(_is_understood, sentences)):
        return False
    played = [play_trait(entry, sentence) for sentence in sentences]
    return bool(played) and all(played)


def play_passage(entry: Entry, written: str) -> list[str]:
    """Play a sentence and those that refer back to it, and return the sentences left unplayed.

    A sentence that is not understood may limit the one before it, so that is not played either.
    """
    sentences = plain_sentences(written)
    is_known = [_is_understood(sentence) for sentence in sentences]
    unplayed = []
    for index, sentence in enumerate(sentences):
        this_and_next = is_known[index : index + 2]
        if not all(this_and_next) or not play_trait(entry, sentence):
            unplayed.append(sentence)
    return unplayed


def swallow_on_a_roll(entry: Entry, written: str) -> bool:
    """Play a bite that swallows on a high attack roll, and return whether the text is one."""
    facts = read("old swallow", written).facts
    bite = entry.weapon_called("bite")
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
