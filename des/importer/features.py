"""This module gives an entry its game's features: feats, and the features of classes.

The game's own files say which are played. The patterns here only read their printed numbers.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from des.documents.document import Section, as_list, slug
from des.formats import printed
from des.importer.entry import Entry, Keys
from des.importer.facts import CREATURE_TYPE, FACTS
from des.importer.prose import items_of, name_and_detail
from des.importer.templates import read

_WHOLLY = "all of it"  # the `left_out` of a feature that is known only by name
_NAMES_PER_NOTE = 6
_FAVORED = re.compile(r"([a-z ]+?) \+([1-9]\d?)")  # `magical beasts +4`
_IRREGULAR_PLURALS = {"elves": "elf", "dwarves": "dwarf"}
# For each number that a feature works out from its owner's level, how it does so.
_BY_LEVEL: dict[str, Callable[[int], int]] = {
    "smite_damage": lambda level: level,
    "touch_dice": lambda level: max(1, level // 2),
    "courage_bonus": lambda level: 1 + (level + 1) // 6,
    "bleed_damage": lambda level: (level + 1) // 2,
}


def is_played(entry: Entry, name: str) -> bool:
    """Return whether the entry's game has a feature of this name, and more than its name."""
    feature = entry.known.features.get(slug(name))
    return feature is not None and feature.get("left_out") != _WHOLLY


def add_feature(entry: Entry, name: str, value: Keys | str | None = None) -> bool:
    """Give an entry a feature, unless it would change nothing. Return whether it is played."""
    if not is_played(entry, name):
        return False
    name = slug(name)
    feature = entry.known.features[name]
    # A chosen weapon has its bonus, its damage and its critical range printed.
    if feature.get("chooses") != "weapon" and not _is_idle(name, feature):
        # A feat such as Stunning Fist is printed twice, once with its numbers.
        entry.features[name] = value or entry.features.get(name)
    return True


def _is_idle(name: str, feature: Section) -> bool:
    """Return whether a feature has no rules, and no formula of its game reads it."""
    if feature.keys() != {"about"} or feature.where is None:
        return False
    game_folder = Path(feature.where.source).parent.parent
    return name.replace("-", "_") not in _names_in_formulas(game_folder)


@cache
def _names_in_formulas(game_folder: Path) -> frozenset[str]:
    """Return each word of a game's rules, leaving aside the keys and comments."""
    paths = [game_folder / "game.yaml", *game_folder.glob("[ef]*/*.yaml")]  # extras and features
    rules = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    return frozenset(re.findall(r"(?<![\w-])\w+(?![\w:-])", re.sub(r"(?:#|about:).*", "", rules)))


def read_feats(entry: Entry, written: str, included: set[str]) -> None:
    """Play or report each feat of a Pathfinder block. Those `included` are in its attacks."""
    missing: list[str] = []
    # This drops the footnote of a bonus feat, as in `DodgeB` or `Weapon Focus (bite)B`.
    for item in items_of(re.sub(r"(?<=[a-z)]) ?B\b|\*", "", written).lower()):
        name, detail = name_and_detail(item)
        if name in included:
            entry.guess(f"its printed attacks include {name}, so that feat adds nothing")
        elif not _is_accounted_for(entry, name) and not _add_feat(entry, name, detail):
            missing.append(name)
    missing = list(dict.fromkeys(missing))
    for start in range(0, len(missing), _NAMES_PER_NOTE):
        entry.leave_out(f"feats: {', '.join(missing[start : start + _NAMES_PER_NOTE])}")


def _is_accounted_for(entry: Entry, name: str) -> bool:
    """Return whether a feat cannot matter, or the rest of the block shows all that it does."""
    if name in FACTS["harmless_feats"]:
        return True
    if name == "hover":  # which only a Large or bigger creature can use to raise a cloud of dust
        return bool(FACTS["size_modifiers"].get(entry.keys.get("size"), 0) >= 0)
    if shown_by := FACTS["feats_shown_in"].get(name):
        spells = (spell.get("name", "") for spell in entry.keys.get("spells", ()))
        places = (str(entry.keys.get("cmb")), *spells, *entry.left_out)
        return any(re.search(rf"\b{shown_by}\b", place) for place in places)
    # Extra Rage only raises a number of uses, so it is in a printed one.
    feature = entry.known.features.get(slug(name))
    changes = (feature and feature.find("changes")) or ()
    stated = {key for value in entry.features.values() if isinstance(value, dict) for key in value}
    return bool(changes) and all(key in stated for key in changes)


def _add_feat(entry: Entry, name: str, detail: str) -> bool:
    """Add a feat, and return whether it is played."""
    if name in FACTS["feats_in_printed_dcs"]:
        return True
    if name == "extra rage" and "rage" not in entry.features:
        return True  # its rage is printed, or is reported
    # Brackets may name a weapon or a skill, but may not limit a feat that has rules.
    feature = entry.known.features.get(slug(name))
    if detail and feature and feature.keys() != {"about"} and "chooses" not in feature:
        return False
    return add_feature(entry, name)


def play_class_feature(entry: Entry, name: str, detail: str) -> bool:
    """Play a Pathfinder class feature from its name and brackets; return whether it could be."""
    if name in FACTS["lists_of_features"]:
        _play_each(entry, detail)
        return bool(detail)
    if name in ("favored enemy", "favored enemies"):
        return _favored_enemies(entry, detail)
    if name in ("bardic performance", "bardic performances"):
        return _performances(entry, detail)
    if name == "fascinate" and "bardic-performance" not in entry.features:
        return False  # unlike a bard's, a monster's may work during a fight
    row = FACTS["class_features"].get(name, {})
    numbers = _numbers_in(detail, row.get("prints", ()))
    feature = row.get("feature", name)
    if numbers is None or not is_played(entry, feature):
        return False
    if name == "channel positive energy" and "channel_uses" not in numbers and _is_paladin(entry):
        feature = name  # which spends its uses of lay on hands
        entry.guess("the dice and DC of its channeling come from its Hit Dice and scores")
        numbers = {}
    definition = entry.known.features[slug(feature)]
    needs_a_rage = "rage" in as_list(definition.get("requires")) and "rage" not in entry.features
    if needs_a_rage or (name == "rage" and "humanoid" not in entry.keys.get("type", ["humanoid"])):
        return False  # the game gives any other creature the rage of a beast
    _check_against_level(entry, name, definition, numbers)
    if "ki_strike" in numbers:
        for weapon in entry.weapons:
            if weapon.get("base") in ("unarmed", "unarmed-strike"):
                weapon["counts_as"] = list(dict.fromkeys([*weapon.get("counts_as", ()), "magic"]))
    parameters = definition.get("parameters") or {}
    return add_feature(entry, feature, {key: n for key, n in numbers.items() if key in parameters})


def _is_paladin(entry: Entry) -> bool:
    """Return whether the entry has a paladin's smite or touch."""
    return (
        bool(entry.features.keys() & {"smite-evil", "lay-on-hands"}) or "paladin" in entry.classes
    )


def _numbers_in(detail: str, patterns: list[str]) -> Keys | None:
    """Return the named groups of the patterns that make up a text, or None if it has more."""
    numbers: Keys = {}
    for pattern in patterns:
        if found := re.search(rf"(?<![\w+]){pattern}(?!\w)", detail):
            numbers |= {key: value for key, value in found.groupdict().items() if value}
            detail = detail.replace(found[0], "", 1)
    return None if re.search(r"\w", detail) else numbers


def _check_against_level(entry: Entry, name: str, definition: Section, numbers: Keys) -> None:
    """Note each printed number that differs from what the feature works out for itself."""
    keys = entry.keys
    level = int(keys["level"])
    usual = {key: formula(level) for key, formula in _BY_LEVEL.items()}
    usual["smite_bonus"] = max(0, (int(keys.get("cha", 10)) - 10) // 2)
    usual["stun_dc"] = 10 + level // 2 + (int(keys.get("wis", 10)) - 10) // 2
    for key in numbers:
        if key in usual and int(numbers[key]) != usual[key]:
            what = key.partition("_")[2]
            entry.guess(f"its {name} has {usual[key]} for its {what}, and not {numbers[key]}")
    reads_level = re.search(r"\blevel\b", str(definition.without("about")))
    has_its_numbers = {"channel_dice", "channel_dc"} <= numbers.keys()
    if reads_level and not has_its_numbers and list(entry.classes.values()) != [level]:
        entry.guess(f"its class features take its {level} Hit Dice for its class level")


def _play_each(entry: Entry, written: str) -> None:
    """Play or report each feature of a list such as `bleeding attack +3, trap spotter`."""
    for item in items_of(written.replace("[", "(").replace("]", ")")):
        name, detail = name_and_detail(item)
        if numbered := re.fullmatch(r"([a-z' -]+) ([+\d].*)", name):
            name, detail = numbered[1], f"{numbered[2]} {detail}"
        # Such a talent is a feat, which the block lists as well.
        if name not in FACTS["talents_that_are_feats"] and not play_class_feature(
            entry, name, detail
        ):
            entry.leave_out(name)


def _performances(entry: Entry, detail: str) -> bool:
    """Play `14 rounds/day (move action; fascinate, inspire courage +2)`."""
    found = re.fullmatch(r"(\d\d?) rounds(?:/| per )day ?(?:(\w+) action[;,] ?)?(.+)", detail)
    if not found or not add_feature(entry, "bardic performance", {"daily_performance": found[1]}):
        return False
    if found[2] in ("move", "swift"):
        add_feature(entry, "quick performance")
    if found[2] == "swift":
        entry.guess("it starts a performance with a move action")
    _play_each(entry, found[3])
    return True


def _favored_enemies(entry: Entry, detail: str) -> bool:
    """Play `undead +4, orcs +2`, and report an enemy that is no single word of a `type`."""
    enemies = []
    others = []
    for item in items_of(detail):
        # `humanoids [orc] +2` is `orc +2`.
        found = _FAVORED.fullmatch(re.sub(r"humanoids? [(\[](\w+)[)\]]", r"\1", item))
        kind = found and (_IRREGULAR_PLURALS.get(found[1]) or printed.singular(found[1]))
        if found and kind and (" " not in kind or re.fullmatch(CREATURE_TYPE, kind)):
            enemies.append(f"{kind} +{found[2]}")
        else:
            others.append(item)
    if not enemies or not add_feature(entry, "favored enemy", ", ".join(enemies)):
        return False
    for item in others:
        entry.leave_out_part("favored enemy", item)
    return True


def play_fifth_feature(entry: Entry, name: str, written: str) -> bool:
    """Play a fifth-edition class feature that has its usual name and text; return whether it is."""
    reading = read(f"fifth feature {name}", written)
    facts = reading.facts
    if "usual" not in facts or not is_played(entry, name):
        return False
    if "uses" not in facts and name in FACTS["features_used_once"]:
        entry.guess(f"it can use {name} once, as a character can")
    if name == "divine smite":
        if not entry.printed_slots:
            return False
        entry.keys["slots"] = entry.printed_slots
    entry.leave_out_rest(name, reading)
    if facts.get("healing", usual := f"1d10+{entry.keys['level']}") != usual:
        # The feature goes by level, which for a block is its hit dice, so it needs its own power.
        power = {"name": name, "kind": "innate", "level": 0, "range": 0, "quickened": True}
        limits = {"uses": 1, "restored_by": "short rest"}
        entry.add("spells", power | {"healing": facts["healing"]} | limits)
        return True
    return add_feature(entry, name)
