"""This module finds the optional feats that a Pathfinder block has counted into its attacks."""

from __future__ import annotations

import re

from des.formats import printed
from des.importer.entry import Entry, Keys
from des.importer.facts import FACTS, any_of

_OPTIONAL = any_of(FACTS["optional_feats"])
_LIST = rf"{_OPTIONAL}(?:(?:,? and |, ){_OPTIONAL})*"
# `* includes Power Attack`, as a line of its own
FOOTNOTE = re.compile(
    rf"(?i)\W*(?:(?:these |its |his |her )?(?:attacks|numbers|statistics) )?"
    rf"(?:includes?|including|with) (?:adjustments for )?(?:the )?{_LIST}(?: feats?)?\W*"
)
# ` with power attack` or ` (rapid shot)`, in a line of attacks
IN_AN_ATTACK = re.compile(
    rf"(?i) (?:(?:with|using|includes?|including) {_LIST}|\((?:with |includes )?{_LIST}\))"
)
_INCLUDES = re.compile(r"\binclud|\bfactored\b|\breflect|^base statistics")


def named_as_included(lines: list[str], attacks: str) -> set[str]:
    """Return the feats that the `attacks` name, or that one of the `lines` says are included."""
    remarks = [
        line for line in map(str.lower, lines) if _INCLUDES.search(line) or FOOTNOTE.fullmatch(line)
    ]
    return set(re.findall(_OPTIONAL, " ".join([attacks.lower(), *remarks])))


def trades_accuracy(
    entry: Entry, weapon: Keys, name: printed.WeaponName, feats: str, is_ranged: bool
) -> bool:
    """Return whether a weapon's numbers show Power Attack or Deadly Aim to be in them already.

    They do if it hits less often than its owner's scores would have it, and does as much more
    damage as the feat gives. `feats` is the block's line of feats, in lower case.
    """
    keys = entry.keys
    damage = entry.read(printed.damage, str(weapon["damage"]))
    if not damage or "attack_bonus" not in weapon or not {"base_attack", "str"} <= keys.keys():
        return False
    strength, dexterity = ((int(keys.get(score, 10)) - 10) // 2 for score in ("str", "dex"))
    magic = name.bonus
    noun = weapon["name"].split()[-1]
    base_attack = int(keys["base_attack"])
    penalty = 1 + base_attack // 4
    size = FACTS["size_modifiers"].get(keys.get("size", "medium"), 0)
    plain_bonus = base_attack + (dexterity if is_ranged else strength) + size
    plain_bonus += max(magic, name.masterwork)
    plain_bonus += len(re.findall(rf"weapon focus \([^()]*{re.escape(noun)}", feats))
    bonus_over = int(str(weapon["attack_bonus"]).split("/")[0]) - plain_bonus
    if "crossbow" in weapon["name"]:
        strength = 0
    elif not is_ranged and strength > 0 and _may_add_half_again(entry, weapon):
        strength = strength * 3 // 2
    damage_over = damage.dice.bonus - strength - magic
    damage_over -= 2 * len(re.findall(rf"weapon specialization \([^()]*{re.escape(noun)}", feats))
    return bonus_over < 0 and damage_over >= 2 * penalty and damage_over - bonus_over >= 3 * penalty


def _may_add_half_again(entry: Entry, weapon: Keys) -> bool:
    """Return whether a melee weapon may add one and a half times its owner's Str bonus."""
    return weapon.get("kind") == "natural" or "shield" not in entry.keys
