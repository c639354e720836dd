"""This module plays breath weapons and other powers, auras, gazes and bursts at death."""

from __future__ import annotations

import math
import re

from des.importer.entry import Entry, Keys
from des.importer.facts import DAMAGE_TYPES
from des.importer.riders import rider_of
from des.importer.templates import Facts, Reading

# the keys of a rider that a spell has under another name
_AS_SPELL = {"type": "damage_type", "lasts": "duration"}
_SPELL_KEYS = {"save", "dc", "damage", "half", "condition", "repeats", *_AS_SPELL}
_LIMITS = ("affects", "spares", "up_to_size")
_IMMUNITIES = ("once", "until_saved")  # a victim is immune after one try, or after one save
_ALL_ENEMIES = 50  # as `targets`, this lets a creature pick every enemy in its area and no ally
_KEY_BY_TRIGGER = {"turn": "auras", "death": "on_death", "hit": "when_hit"}


def is_breath(name: str) -> bool:
    """Return whether an ability's name is that of a breath weapon."""
    is_named_so = re.search(r"\bbreath\b|^b\. weapon", name)  # `fire breath`, `b. weapon`
    return bool(is_named_so) and name not in ("hold breath", "no breath")


def how_often(facts: Facts) -> Keys:
    """Return the keys `recharge` and `uses`, as far as the facts give them."""
    return {key: facts[key] for key in ("recharge", "uses") if key in facts}


def breath(entry: Entry, name: str, reading: Reading, usual: Facts) -> bool:
    """Play a breath weapon, and return whether it could be.

    `usual` has the `save`, `cone`, `recharge` or `uses` that its game gives one that states none.
    """
    facts = dict(reading.facts)
    if not reading.is_whole or len(reading.effects) > 1:
        return False
    if facts.keys() & {"when", "within", "chosen", *_IMMUNITIES}:
        return False  # a breath has no key for any of these
    if "dice" in facts:
        facts["damage"] = facts.pop("dice")
    if "save" in usual:
        facts.setdefault("save", usual["save"])
        # A save to dodge halves the damage, unless the text says that it negates it.
        if "damage" in facts and "negates" not in facts and facts["save"] in ("ref", "breath"):
            facts["half"] = True
    if "damage" not in facts:
        facts.pop("type", None)  # of a cloud that does no damage
    elif kinds := DAMAGE_TYPES.names_in(name):
        facts.setdefault("type", kinds[0])
    effect = rider_of(facts)
    shape = _shape(facts)
    if not effect or not (shape or "cone" in usual):
        return False
    if not shape:
        entry.guess(f"{name} is a cone of {usual['cone']} ft")
    if "cloud_width" in facts:
        entry.guess(f"{name} is a circle of about the same area as its cloud")
    limits = (shape or _shape(usual)) | (how_often(facts) or how_often(usual))
    _add_spell(entry, name, "breath", effect, limits)
    entry.leave_out_rest(name, reading)
    return True


def share_one_breath(entry: Entry) -> None:
    """Make the entry's later breaths `forms` of its first, so that they recharge as one."""
    breaths = [spell for spell in entry.keys.get("spells", ()) if spell.get("kind") == "breath"]
    for other in breaths[1:]:
        first = breaths[0]
        # The forms of a spell share its DC too.
        if how_often(other) != how_often(first) or other.get("dc") not in (None, first.get("dc")):
            entry.guess("each of its breath weapons recharges by itself")
            continue
        entry.keys["spells"].remove(other)
        first.setdefault("forms", []).append(other)


def power(entry: Entry, name: str, reading: Reading) -> bool:
    """Play an action that calls for a save, or that heals by touch. Return whether it was one."""
    facts = reading.facts
    is_played = (
        _healing_touch(entry, name, facts)
        if "healing" in facts
        else _harmful_power(entry, name, facts)
    )
    if is_played:
        entry.leave_out_rest(name, reading)
    return is_played


def _healing_touch(entry: Entry, name: str, facts: Facts) -> bool:
    """Add a power that heals by touch, and return True, unless it has a second effect."""
    if rider_of(facts):
        return False
    spell = {"name": name, "kind": "innate", "healing": facts["healing"], "range": 5}
    spell |= {key: facts[key] for key in _LIMITS if key in facts}
    entry.add("spells", spell | (how_often(facts) or {"uses": "unlimited"}))
    return True


def _harmful_power(entry: Entry, name: str, facts: Facts) -> bool:
    """Add a power that calls for a save from one target or an area. Return whether it could be."""
    effect = rider_of(facts)
    shape = _shape(facts)
    if "single" in facts:
        shape = {"range": facts["within"]}
    elif "around" in facts:
        shape = {"range": 0, "area": facts["within"]}
    is_passive = "when" in facts  # an aura, or a burst at death
    if not shape or "save" not in effect or is_passive or facts.keys() & set(_IMMUNITIES):
        return False
    if "chosen" in facts:
        shape["targets"] = _ALL_ENEMIES
    _add_spell(entry, name, "innate", effect, shape | how_often(facts))
    return True


def always_on(entry: Entry, name: str, reading: Reading, usual: Facts | None = None) -> bool:
    """Play an aura, a burst at death or an effect on attackers. Return whether it was one.

    `usual` has the `when` and `within` of an ability whose name or place says what it is.
    """
    facts = (usual or {}) | reading.facts
    effect = rider_of(facts)
    key = _KEY_BY_TRIGGER.get(facts.get("when", ""))
    is_an_action = "single" in facts or _shape(facts) or how_often(facts)
    if not effect or key is None or is_an_action:
        return False
    if key != "auras" and facts.keys() & {"chosen", *_IMMUNITIES}:
        return False  # only an aura spares allies, or those who have saved
    rider: Keys = {"name": name}
    if "within" in facts:
        rider["within"] = facts["within"]
    elif key != "when_hit":
        return False  # an aura or a burst needs a radius
    if key == "auras" and "gaze" in name:
        rider["gaze"] = True
    if key == "auras":
        effect |= {limit: True for limit in _IMMUNITIES if limit in facts}
        if "until_turn" in effect.get("lasts", ""):
            effect["lasts"] = "1 round"  # a timeline tries it once a round, and has no turns
        if "on_its_turn" in facts:
            effect["on_own_turn"] = True
        if "damage" in effect or "chosen" not in facts:
            entry.guess(f"{name} spares its allies")
    entry.add(key, rider | effect)
    entry.leave_out_rest(name, reading)
    return True


def _shape(facts: Facts) -> Keys:
    """Return the spell keys for the cone, line or cloud that the facts describe.

    A cloud is played as a circle, whose radius is a whole number of 5 ft squares.
    """
    if "cloud" in facts and "cloud_width" in facts:
        length = int(facts["cloud"])
        radius_for_same_area = math.sqrt(length * int(facts["cloud_width"]) / math.pi)
        radius = max(5, 5 * round(radius_for_same_area / 5))
        return {"range": max(5, length - radius), "area": radius}  # its far edge is at `length`
    if "cloud" in facts:
        half_its_length = int(facts["cloud"]) // 2
        return {"range": facts["cloud"], "area": max(5, half_its_length // 5 * 5)}
    return {key: facts[key] for key in ("cone", "line") if key in facts}


def _add_spell(entry: Entry, name: str, kind: str, effect: Keys, delivery: Keys) -> None:
    """Add a spell with the rider `effect`, written in a spell's own keys where it can be.

    `delivery` has the spell's range or shape, and how often it can be used.
    """
    spell: Keys = {"name": name, "kind": kind}
    spell |= {key: effect[key] for key in _LIMITS if key in effect}
    effect = {key: value for key, value in effect.items() if key not in _LIMITS}
    if effect.keys() <= _SPELL_KEYS:
        spell |= {_AS_SPELL.get(key, key): value for key, value in effect.items() if key != "half"}
        outcome = "half" if "half" in effect else "negates"
        spell["save"] = f"{effect['save']} {outcome}" if "save" in effect else "none"
        if "save" not in effect:
            spell.pop("dc", None)
        if "damage" not in effect:
            spell["harmful"] = True  # not every game marks its conditions as harmful
    else:  # only a rider has keys for the rest, such as a push or a drain
        spell |= {"plus": [effect], "harmful": True}
    default_uses = {} if delivery.keys() & {"uses", "recharge"} else {"uses": "unlimited"}
    entry.add("spells", spell | delivery | default_uses)
