"""This module reads a printed list of spells as the spells of the catalog that it names."""

from __future__ import annotations

import re

from des.documents.document import Section, slug
from des.formats.scenario_file import USUAL_DC
from des.importer.entry import Entry, Keys
from des.importer.facts import FACTS
from des.importer.prose import items_of, name_and_detail

# What opens a line of the list: `3/day each:`, `At will-`, `2nd (5/day)-`, `1st level (4 slots):`
_HEADING = re.compile(
    r"(?<![\w(/])(?:(?P<level>\d(?:st|nd|rd|th)|0|cantrips)(?:[ -]level)?"
    r"(?: ?\((?P<slots>[^()]{1,20})\))?"
    r"|(?P<daily>\d{1,2}) ?/ ?(?:day|week|month|year)(?: each)?|at[ -]will|(?P<constant>constant))"
    r" ?[:-]+(?!level) ?"
)
# What is understood in the brackets after a spell: its DC, and how many are prepared.
_PLAYED_DETAIL = re.compile(r"(?:spell )?(?:save )?\bdc \d+|^x ?\d")
_SPELLS_PER_NOTE = 8


def read_spells(entry: Entry, written: str, is_innate: bool) -> None:
    """Add each spell of the list that the catalog has, and leave the others out."""
    written = re.sub(r"(?<=[a-z])[BDMS]\b|[;.]? D [Dd]omain.*", "", written).lower()
    # `(1/Day). It can innately cast sleep, requiring ...` is a list of one.
    written = re.sub(r"^(\d/day)\..{0,60}?cast ([a-z' ]+)(\([^()]*\))?[^:]*$", r"\1: \2\3", written)
    headings = list(_HEADING.finditer(written))
    if not headings:
        entry.leave_out("innate spells" if is_innate else "spells")
        return
    dc = re.search(r"save dc ([1-9]\d?)", written[: headings[0].start()])
    missing: list[str] = []
    ends = [*(heading.start() for heading in headings[1:]), len(written)]
    for heading, end in zip(headings, ends, strict=True):
        for item in items_of(written[heading.end() : end].strip(" -.")):
            name, detail = name_and_detail(item)
            name = re.sub(r"\d(?:st|nd|rd|th)$", "", name)
            base = _catalog_name(entry, name)
            if heading["constant"] and name == "fly" and "fly" in entry.keys:
                continue  # its speed has it
            if any(added.get("base", "") == base for added in entry.keys.get("spells", ())):
                missing.append(f"further uses of {name}")
            elif base and not heading["constant"]:
                catalog_spell = entry.known.spells[base]
                spell_dc = re.search(r"\bdc ([1-9]\d?)", detail) or dc
                spell = {"base": base}
                if is_innate:
                    spell["kind"] = "innate"
                if spell_dc and _has_save(catalog_spell):
                    spell["dc"] = spell_dc[1]
                entry.add("spells", spell | _uses(entry, heading, detail, catalog_spell, is_innate))
                entry.guess("spells are as the catalog has them, cast at its level in hit dice")
                if re.search(r"[a-z]", _PLAYED_DETAIL.sub("", detail)):
                    entry.leave_out(f'part of {name} ("{detail}")')
            elif name not in FACTS["harmless_spells"]:
                missing.append(name)
    for start in range(0, len(missing), _SPELLS_PER_NOTE):
        entry.leave_out(f"spells: {', '.join(missing[start : start + _SPELLS_PER_NOTE])}")


def read_old_spells(entry: Entry, written: str) -> bool:
    """Read a list such as `sleep, magic missile (x2)`.

    Return False if the catalog has none of them.
    """
    entry.check_lengths({"spells": written})
    is_by_level = _HEADING.search(written.lower())
    names = (name_and_detail(item)[0] for item in items_of(written.lower()))
    if not is_by_level and not any(_catalog_name(entry, name) for name in names):
        return False
    heading = "" if is_by_level else "1st: "
    read_spells(entry, f"save dc {USUAL_DC}. {heading}{written}", is_innate=False)
    return True


def _catalog_name(entry: Entry, name: str) -> str | None:
    """Return the catalog's name for a printed spell, or None if the catalog lacks it."""
    key = slug(FACTS["spell_names"].get(name, name))
    return key if key in entry.known.spells else None


def _has_save(spell: Section) -> bool:
    """Return whether a catalog spell allows a saving throw, so that a printed DC matters."""
    has_area = any(spell.find(key) for key in ("area", "cone", "line"))
    return bool(spell.find("save") or spell.find("plus") or (has_area and spell.find("damage")))


def _uses(
    entry: Entry, heading: re.Match[str], detail: str, base: Section, is_innate: bool
) -> Keys:
    """Return the keys that say how often a listed spell can be cast, and record any slots."""
    if heading["daily"]:
        return {"uses": heading["daily"]}
    slots = re.match(r"\d{1,2}", heading["slots"] or "")
    if slots and (is_innate or base.find("kind")):
        return {"uses": slots[0]}
    if heading["level"] and slots and heading["level"][0].isdecimal():
        level = heading["level"][0]
        entry.keys.setdefault("slots", {})[level] = slots[0]
        return {} if base.find("level") == level else {"level": level}
    if heading["level"] not in (None, "0", "cantrips"):
        prepared = re.match(r"(?:x ?)?(\d)\b", detail)
        return {"uses": prepared[1] if prepared else 1}
    return {"uses": "unlimited"}
