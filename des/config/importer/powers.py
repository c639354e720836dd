"""Abilities that reach out: breath and other powers, auras, gazes and a burst at death."""

from __future__ import annotations

import re

from des.config.importer.entry import Entry, Keys
from des.config.importer.facts import DAMAGE_TYPES
from des.config.importer.prose import AMOUNT, DICE, FEET, Prose
from des.config.importer.riders import effect_in, save_sentence

RECHARGED_APART = "each of its breath weapons recharges by itself"
_WITHIN = rf"(?:within|range(?: of)?) {FEET}|{FEET}(?:[ -](?:radius|emanation|range|spread|burst))"
_AS_SPELL = {"type": "damage_type", "lasts": "duration"}
_SPELL_KEYS = {"save", "dc", "damage", "half", "condition", "repeats", *_AS_SPELL}
_LIMITS = ("affects", "spares", "up_to_size")


def shape_in(prose: Prose) -> Keys:
    """The keys for the cone, line or cloud that the text describes."""
    for shape in ("cone", "line"):
        found = prose.take(rf"{FEET} long (?:by|and) .{{0,30}}\b{shape}\b")
        found = found or prose.take(rf"{FEET}(?:[ -]long)?[ ,~]*{shape}")
        if found := found or prose.take(rf"\b{shape}\b.{{0,60}}?{FEET}(?: long|(?=[,)]|$))"):
            return {shape: found[1]}
    if found := prose.take(rf"\b(?:bolt|stream|jet)\b.{{0,60}}?{FEET} long"):
        return {"line": found[1]}
    if found := prose.take(rf"\bcloud\b.{{0,40}}?{FEET} (?:long|x|by|diameter|across)"):
        return {"range": found[1], "area": max(5, int(found[1]) // 10 * 5)}
    return {}


def how_often(prose: Prose) -> Keys:
    """The keys `recharge` and `uses`, as far as the text gives them."""
    found: Keys = {}
    if faces := prose.take(r"recharge ((?:[1-6]-)?6)\b"):
        found["recharge"] = faces[1]
    elif wait := prose.take(rf"(?:(?:once )?every|once per) ({AMOUNT}) rounds"):
        found["recharge"] = f"{wait[1]} rounds"
        prose.strike(rf"(?:once )?every {re.escape(wait[1])} rounds")
    elif prose.take(r"(?:once per|1/) ?minute"):
        found["recharge"] = "1 minute"
    if daily := prose.take(r"\b([1-9]\d?)(?:/| times (?:per|a) )day"):
        found["uses"] = daily[1]
    elif prose.take(
        r"once (?:per|an?|every \d+) (?:day|hour)|recharges after a (?:short or )?long rest"
    ):
        found["uses"] = 1
    return found


def add_spell(entry: Entry, name: str, kind: str, effect: Keys, rest: Keys) -> None:
    """`effect` is a rider. As far as a spell has keys for it, it is written in those."""
    spell: Keys = {"name": name, "kind": kind}
    spell |= {key: effect[key] for key in _LIMITS if key in effect}
    effect = {key: one for key, one in effect.items() if key not in _LIMITS}
    if effect.keys() <= _SPELL_KEYS:
        spell |= {_AS_SPELL.get(key, key): one for key, one in effect.items() if key != "half"}
        outcome = "half" if "half" in effect else "negates"
        spell["save"] = f"{effect['save']} {outcome}" if "save" in effect else "none"
        if "save" not in effect:
            spell.pop("dc", None)
    else:
        spell |= {"plus": [effect], "harmful": True}
    endless = {} if rest.keys() & {"uses", "recharge"} else {"uses": "unlimited"}
    entry.add("spells", spell | rest | endless)


def breath(entry: Entry, name: str, prose: Prose, usual: Keys) -> bool:
    """Play a breath weapon. `usual` has the save, shape and recharge for a text that gives none."""
    often, shape = how_often(prose), shape_in(prose)
    effect = effect_in(prose, usual.get("save"))
    if not effect or not (shape or usual.get("shape")):
        return False
    if not shape:
        entry.guess(f"{name} is a cone of {usual['shape']['cone']} ft")
    if "damage" in effect:
        kinds = DAMAGE_TYPES.names_in(" ".join([name, *prose.sentences]))
        effect = ({"type": kinds[0]} if kinds else {}) | effect
        if effect.get("save") in ("ref", "breath"):
            effect["half"] = True
    add_spell(entry, name, "breath", effect, (shape or usual["shape"]) | (often or usual["often"]))
    prose.strike(r"\bbreath\w*")
    entry.leave_out_rest(name, prose)
    return True


def power(entry: Entry, name: str, prose: Prose) -> bool:
    """An action with a save. It is played only if all is understood up to its effect."""
    at, often, shape = save_sentence(prose), how_often(prose), shape_in(prose)
    is_burst = prose.find(
        r"\b(?:each|every|all|any) (?:[\w-]+ ){0,2}(?:creature|humanoid)s?\b|^those within"
    )
    if not shape and (reach := prose.take(_WITHIN)):
        if is_burst is not None and prose.find(r"\bpoint\b|centered on") is not None:
            return False
        feet = reach[1] or reach[2]
        shape = {"range": feet} if is_burst is None else {"range": 0, "area": feet}
    effect = effect_in(prose)
    _once(prose)
    if not shape or "save" not in effect or not _is_clear(prose, at):
        return False
    add_spell(entry, name, "innate", effect, shape | often)
    entry.leave_out_rest(name, prose)
    return True


def around(entry: Entry, key: str, name: str, prose: Prose, within: str = "") -> bool:
    """A rider on all who are near: under `auras`, or `on_death`.

    Given `within`, it is known to be such a thing, and reaches so far unless the text says.
    """
    at = save_sentence(prose)
    reach = prose.take(_WITHIN) or prose.take(rf"^{FEET}")
    is_once = _once(prose)
    effect = effect_in(prose)
    prose.strike(r"\bdies\b|\bdeath\b|\bslain\b")
    is_clear = within or _is_clear(prose, at)
    within = next(filter(None, reach.groups())) if reach else within
    is_harm = "save" in effect or effect.keys() <= {"damage", "type"}
    if not effect or not within or not is_harm or not is_clear:
        return False
    rider = {"name": name, "within": within} | ({"gaze": True} if "gaze" in name else {}) | effect
    entry.add(key, rider | ({"once": True} if is_once and key == "auras" else {}))
    entry.leave_out_rest(name, prose)
    return True


def healing_touch(entry: Entry, name: str, prose: Prose) -> bool:
    """Play an action that heals by touch, and say whether it was one."""
    found = prose.take(rf"target (?:magically )?regains ({DICE}) hit points")
    if found and prose.find(r"\btouches\b") is not None:
        spell = {"name": name, "kind": "innate", "healing": found[1], "range": 5}
        entry.add("spells", spell | (how_often(prose) or {"uses": "unlimited"}))
        entry.leave_out_rest(name, prose)
        return True
    return False


def when_hit(entry: Entry, name: str, prose: Prose) -> bool:
    """Play what befalls a melee attacker, and say whether the text has any such thing."""
    at = prose.find(r"hits it with a melee attack")
    effect = effect_in(Prose(prose.sentences[at])) if at is not None else {}
    if effect:
        prose.take(".+", at)
        entry.add("when_hit", {"name": name} | effect)
        entry.leave_out_rest(name, prose)
    return bool(effect)


def _once(prose: Prose) -> bool:
    safe = r"(?:immune to|(?:cannot|can't) be (?:\w+ )?affected|not be affected)"
    return bool(prose.take(rf".*{safe}.*(?:24 hours|(?:1|one) (?:day|hour)).*"))


def _is_clear(prose: Prose, upto: int) -> bool:
    unread = prose.first_unread()
    return unread is None or unread > upto


def is_breath(name: str) -> bool:
    return bool(re.search(r"\bbreath\b|^b\. weapon", name)) and name not in (
        "hold breath",
        "no breath",
    )
