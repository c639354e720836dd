"""A feature that `chooses` has words as its value, as in `favored-enemy: undead`.

This module turns those words into the formula that the feature's name then stands for.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from des.config.formulas.scope import plain
from des.documents.document import slug, text, where_of
from des.documents.problems import input_error, nearest, quote, unknown
from des.formats import printed
from des.formats.ruleset_file import FeatureFile, RulesetFile
from des.formats.scenario_file import MemberFile

_NO_CHOICE = ("true", "yes", "on", "1")
_TYPE_AND_BONUS = r"(?i)([a-z][a-z -]*?) *(?:\+([0-9]{1,3}))?"


def formula_of(name: str, feature: FeatureFile, member: MemberFile, game: RulesetFile) -> str:
    """Return the formula for whether the weapon in use, or the target, is one that was chosen."""
    written = str(member.own_keys[name])
    where = where_of(member.own_keys[name])
    words = [] if slug(written) in _NO_CHOICE else written.split(",")
    chosen = [text(word.strip(), where) for word in words]
    if slug(feature.chooses) == "weapon":
        return text(_is_chosen_weapon(chosen, member), where)
    if slug(feature.chooses) != "creature":
        raise unknown(feature.chooses, "thing to choose", ["weapon", "creature"])
    if not chosen:
        cause = f"{quote(name)} needs a type of creature"
        raise input_error(name, cause, f"Write `{name}: undead`, or the like")
    return text(f"max(0, {', '.join(_bonus_against(word, game) for word in chosen)})", where)


def _is_chosen_weapon(chosen: Sequence[str], member: MemberFile) -> str:
    """Return a test of the weapon in use. With no choice, it is for the member's first weapon."""
    carried = [slug(weapon.type or weapon.name) for weapon in member.weapons]
    types = [] if chosen else carried[:1]
    for word in chosen:
        # `longbow` names a composite longbow too, and `short sword` a shortsword.
        ending = printed.singular(slug(word)).replace("-", "")
        matches = [
            weapon_type
            for weapon_type, weapon in zip(carried, member.weapons, strict=True)
            if slug(word) == slug(weapon.name) or weapon_type.replace("-", "").endswith(ending)
        ]
        if not matches:
            raise unknown(word, "weapon of this member:", carried)
        types += matches
    return " or ".join(f"type == '{weapon_type}'" for weapon_type in types) or "0"


def _bonus_against(written: str, game: RulesetFile) -> str:
    """Return a formula that is 4 against the undead for `undead +4`, or 1 if no bonus is given."""
    found = re.fullmatch(_TYPE_AND_BONUS, written)
    if found is None:
        cause = f"{quote(written)} is not a type of creature"
        raise input_error(written, cause, "Write `undead` or `undead +4`, with commas between")
    creature_type = printed.singular(slug(found[1]))
    # Any word may be a type, so only a near miss of a well-known one is taken for a typo.
    if creature_type not in game.types and nearest(creature_type, game.types):
        raise unknown(text(creature_type, where_of(written)), "type of creature", game.types)
    return f"{found[2] or 1} * target.type_{plain(creature_type)}"
