"""This module completes a member's spells: it drops, upcasts and adds summoned creatures."""

from __future__ import annotations

from typing import Any

from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, as_list, as_table, from_python, row, slug, table, text
from des.documents.problems import Where, input_error
from des.formats import traits, values
from des.formats.model import respelled
from des.wording import possessive

_EFFECT_KEYS = ("damage", "healing", "condition", "plus", "then", "on_cast", "summons")
_SUMMONS_KEYS = ("creature", "count", "lasts")
_CASTINGS_PER_FIGHT = 2  # creatures wait in reserve for so many castings of each summons


def without_unplayed(member: Section) -> Section:
    """Return a member without the spells that are known only by name, noted under `left_out`."""
    spells = as_list(member.find("spells"))
    unplayed = [spell for spell in spells if _is_unplayed(spell)]
    if not unplayed:
        return member
    names = ", ".join(str(spell.find("name")).replace("-", " ") for spell in unplayed)
    notes = [*as_list(member.find("left_out")), text(f"spells: {names}", member.where)]
    played = [spell for spell in spells if not _is_unplayed(spell)]
    member = member.put("left_out", row(notes, member.where)).put("spells", row(played, None))
    return member if any(map(_is_spell, played)) else member.without("slots")


def with_upcast_spells(member: Section) -> Section:
    """Return a member with a copy of each slot spell for each higher level of its slots."""
    spells = as_list(member.find("spells"))
    if member.find("slots") is None or any(spell.find("upcast_of") for spell in spells):
        return member
    slot_levels = sorted(traits.slots(member.find("slots")))
    completed = []
    for spell in spells:
        level = 1 if spell.find("level") is None else values.whole(spell.find("level"))
        uses_slots = _is_spell(spell) and spell.find("uses") is None and not spell.find("recharge")
        higher = [slot for slot in slot_levels if slot > level > 0] if uses_slots else []
        if higher and level not in slot_levels:  # it can be cast only from a higher slot
            spell = spell.put("level", text(str(higher.pop(0)), spell.where))
        completed += [spell, *(_upcast(spell, slot) for slot in higher)]
    return member.put("spells", row(completed, None))


def with_summons_declared(
    name: str, member: Section, diagnostics: Diagnostics
) -> tuple[Section, dict[str, Section]]:
    """Return a member with each `summons` written as an effect, and the members that those call.

    The second is by name, as they would be written on the summoner's side.
    """
    casters = 1 if member.find("count") is None else values.whole(member.find("count"), 0)
    summoned: dict[str, Section] = {}
    for section in ("spells", "items"):
        spells = list(as_list(member.find(section)))
        for index, spell in enumerate(spells):
            if spell.find("summons") is None:
                continue
            summons = _read_summons(spell, diagnostics)
            creature_name = f"{possessive(name)} {str(summons['creature']).replace('-', ' ')}"
            count = 1 if summons.find("count") is None else values.whole(summons["count"], 1, 100)
            reserve = {
                "base": summons["creature"],
                "count": count * casters * _CASTINGS_PER_FIGHT,
                "summoned": True,
                **({"game": member["game"]} if member.find("game") else {}),
            }
            where = spell.where or Where(name)
            summoned.setdefault(creature_name, from_python(reserve, where))
            call = {"member": creature_name, "count": count, "lasts": summons.find("lasts")}
            on_cast = [*as_list(spell.find("on_cast")), from_python({"summon": call}, where)]
            spells[index] = spell.without("summons").put("on_cast", row(on_cast, where))
            member = member.put(section, row(spells, None))
    return member, summoned


def _read_summons(spell: Section, diagnostics: Diagnostics) -> Section:
    """Return a spell's `summons` as a mapping. A lone name is its `creature`."""
    written = spell.find("summons")
    if isinstance(written, str):
        return table({"creature": written}, spell.where)
    summons = respelled(as_table(written, "`summons`"), _SUMMONS_KEYS, "a summons", diagnostics)
    if summons.find("creature") is None:
        raise input_error(written, "`summons` needs a `creature`")
    return table({slug(key): value for key, value in summons.items()}, summons.where)


def _upcast(spell: Section, slot_level: int) -> Section:
    """Return a copy of a spell that is cast from a slot of this level."""
    name = spell.find("name") or text("spell", spell.where)
    changes: dict[str, Any] = {
        "name": text(f"{name} (level {slot_level})", spell.where),
        "type": spell.find("type") or name,
        "level": text(str(slot_level), spell.where),
        "upcast_of": name,
    }
    return table({**spell.without(*changes, "left_out"), **changes}, spell.where)


def _is_spell(entry: Section) -> bool:
    """Return whether an entry under `spells` is a spell, and not an innate power or a breath."""
    return slug(str(entry.find("kind") or "spell")) == "spell"


def _is_unplayed(spell: Section) -> bool:
    """Return whether a spell has a note of what is left out, and no effect at all."""
    return spell.find("left_out") is not None and all(
        spell.find(key) is None for key in _EFFECT_KEYS
    )
