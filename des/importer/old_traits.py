"""This module reads the defences and traits that an old-school block states in words."""

from __future__ import annotations

from des.importer import defenses
from des.importer.attacks import add_riders
from des.importer.entry import Entry
from des.importer.lore import is_an_aside, is_on_another_topic
from des.importer.prose import plain_sentences
from des.importer.templates import Facts, match, read

# These facts become keys of the same name.
_AS_STATED = ("light_sensitivity", "dies_hard", "rend", "acts_last", "hard_to_hit")
# The test for each kind of victim who takes extra damage.
_VICTIMS = {
    "airborne": "target.airborne",
    "grounded": "not target.airborne",
    "cold": "target.type_cold",
}


def play_trait(entry: Entry, sentence: str) -> bool:
    """Play one sentence from `plain_sentences`, and return whether it was understood."""
    if match("idle", sentence) is not None:
        return True  # it changes nothing in a fight
    facts = match("old trait", sentence)
    if facts is None or not _agrees_with_the_block(entry, facts):
        return False
    _put(entry, facts)
    return True


def _agrees_with_the_block(entry: Entry, facts: Facts) -> bool:
    """Return whether a sentence's facts agree with what has been read of the block.

    Some sentences add no rule, but explain or limit one. For example, `a hit with both paws
    indicates a hug` is understood only if the line of attacks gave the damage of a hug.
    """
    regenerates = "regeneration" in facts or "regeneration" in entry.keys
    if facts.keys() & {"stopped_by", "rises"} and not regenerates:
        return False
    if "hugs" in facts and "rend" not in entry.keys:
        return False
    if "attacks_twice" in facts and not any(len(routine) == 2 for routine in entry.routines):
        return False  # it is understood only as an account of its line of attacks
    if "in_damage" in facts and not _is_in_its_damage(entry, facts["number"]):
        return False  # it states a bonus to damage that its weapons lack
    if "as_printed" in facts and {weapon["damage"] for weapon in entry.weapons} != {facts["dice"]}:
        return False  # it states other damage than its weapons do
    if "other_arms" in facts:  # what it does with weapons that it is not using
        return _has_its_own_arms(entry)
    return True


def _has_its_own_arms(entry: Entry) -> bool:
    """Return whether each attack is with a particular weapon, and not just any or its body."""
    return all(
        weapon["name"] != "weapon" and weapon.get("kind") != "natural" for weapon in entry.weapons
    )


def _is_in_its_damage(entry: Entry, bonus: str) -> bool:
    """Return whether the printed damage of each of the entry's weapons has this bonus."""
    return all(str(weapon["damage"]).endswith(f"+{bonus}") for weapon in entry.weapons)


def _is_understood(sentence: str) -> bool:
    """Return whether a sentence matches the template of a trait, or of one with no effect."""
    return match("old trait", sentence) is not None or match("idle", sentence) is not None


def _is_plain_lore(sentence: str) -> bool:
    """Return whether a sentence is on a topic outside the fight, and can limit no rule by it."""
    return is_on_another_topic(sentence) and is_an_aside(sentence)


def play_traits(entry: Entry, written: str) -> bool:
    """Play a text if each of its sentences is understood, and return whether they were."""
    sentences = [one for one in plain_sentences(written) if not _is_plain_lore(one)]
    if not all(map(_is_understood, sentences)):
        return False
    # This is a list so that a sentence that fails does not stop the later ones.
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
        is_absolute = "undead" in (match("old trait", sentence) or ())  # nothing limits a type
        this_and_next = is_known[index : index + (1 if is_absolute else 2)]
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


def _improve_saves(entry: Entry, bonus: int) -> None:
    """Lower the roll that each of the entry's saves needs."""
    keys = entry.keys
    if "save_target" in keys:
        keys["save_target"] = max(1, int(keys["save_target"]) - bonus)
    for name, roll in keys.get("save_targets", {}).items():
        keys["save_targets"][name] = max(1, int(roll) - bonus)
    entry.guess(f"its +{bonus} to saves is not in the printed ones, and is added to them")


def _put(entry: Entry, facts: Facts) -> None:
    """Set the entry's keys from the facts of one sentence about its defences or traits."""
    keys = entry.keys
    keys |= {key: facts[key] for key in _AS_STATED if key in facts}
    if "magic" in facts:
        defenses.only_magic_harms(entry, or_silver="silver" in facts)
        if "number" in facts:  # the plus that a weapon needs
            entry.leave_out(f"needing a +{facts['number']} weapon (any magic one will do)")
    if "harmed_by" in facts:
        defenses.only_types_harm(entry, facts["harmed_by"])
    if "against" in facts:
        extra = {"if": f"dealt and {_VICTIMS[facts['against']]}", "damage": facts["dice"]}
        for weapon in entry.weapons:
            add_riders(weapon, dict(extra))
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
    if "in_melee" in facts:
        entry.guess("its morale is that of melee")
    if "other_arms" in facts:
        entry.guess("it fights only with the weapon in its line of attacks")
    if "webs" in facts:
        entry.guess("the fight is not among the webs that it has spun")
    if "assumed" in facts:  # where it surprises, such as `in tall grass`
        entry.guess(f'it can surprise, as it does only "{facts["assumed"]}"')
    if "all_saves" in facts:
        _improve_saves(entry, int(facts["all_saves"]))
    if facts.keys() & {"regeneration", "stopped_by", "rises"}:
        defenses.put_regeneration(entry, facts)
    if "stopped_by" in facts:
        kinds = " or ".join(facts["stopped_by"])
        entry.guess(f"damage from {kinds} stops its regeneration for a round, and then heals too")
