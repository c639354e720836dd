"""This module lays out a stat block of the 3.5 rules as Pathfinder does, to be read as one."""

from __future__ import annotations

import re
from dataclasses import replace

from des.documents.problems import input_error, quote
from des.importer.blocks import IGNORED, LABELS, PATHFINDER, SIZE, THIRD, Block
from des.importer.entry import Entry
from des.importer.facts import CREATURE_TYPE
from des.importer.paste import Line
from des.importer.prose import items_of

# `Size/Type: Large Giant (Aquatic)`
_KIND = re.compile(rf"(?i)(?:Size/Type:?\s)?({SIZE} {CREATURE_TYPE}(?: \([^()]*\))?)")
# lines that only 3.5 prints, such as `Base Atk +3; Grp +12`
_SIGN = re.compile(r"Base Atk [+-]\d+; Grp |Base Attack/Grapple|Full Attack:|Face/Reach:")
# Pathfinder's field for each special quality that has one there.
_QUALITIES = {
    "DR": re.compile(r"(?:damage reduction|dr) (.*)"),  # `damage reduction 5/magic`
    "SR": re.compile(r"(?:spell resistance|sr) (.*)"),  # `spell resistance 14`
    "Immune": re.compile(r"immun(?:e|ity) to (.*)"),  # `immunity to fire`
    "Resist": re.compile(r"resistance to (.*)"),  # `resistance to cold 10`
}


def is_third(block: Block) -> bool:
    """Return whether a block is of 3.5, in its first layout or in the one that Pathfinder kept."""
    return block.family == THIRD or any(_SIGN.match(line.text) for line in block.lines)


def as_pathfinder(block: Block, entry: Entry) -> Block:
    """Return a block of 3.5 with the lines that Pathfinder would print for it."""
    if block.family == PATHFINDER:
        return block
    if block.family != THIRD or any(line.text.count("\t") > 1 for line in block.lines):
        cause = f"{quote(entry.name)} is in the layout of 3.5, but is not one whole block of it"
        fix = "Paste one creature, from its name, size and type down to its ability scores"
        raise input_error(entry.where, cause, fix)
    fields: dict[str, str] = {}
    kind = ""
    description: list[Line] = []
    for line in block.lines:
        key, value = LABELS[THIRD].opening(line.text) or ("", "")
        is_new = key == IGNORED or key not in fields
        # A sentence may open with a label, but only a field has a colon or a tab after it.
        is_field = key and is_new and re.match(r"[^:\t]{1,24}[:\t]", line.text)
        size_and_type = None if fields else _KIND.fullmatch(line.text)
        if size_and_type:
            kind = size_and_type[1]
        elif is_field:
            fields[key] = "" if value == "-" else value
        else:
            description.append(line)
    rows = [kind, *_defence(fields), *_offence(fields), "Special Abilities"]
    lines = [Line(block.number, row) for row in rows if row]
    return replace(block, family=PATHFINDER, lines=[*lines, *description])


def _defence(fields: dict[str, str]) -> list[str]:
    """Return the lines for initiative, AC, hit points, saves and special qualities."""
    listed: dict[str, list[str]] = {}
    for quality in items_of(fields.get("qualities", "").lower()):
        label, value = _field_for(quality)
        values = value.split(" and ") if label == "Resist" else [value]
        listed.setdefault(label, []).extend(values)
    # Pathfinder prints fast healing after the hit points.
    healing = [quality for quality in listed.get("SQ", ()) if quality.startswith("fast healing")]
    listed["SQ"] = [quality for quality in listed.get("SQ", ()) if quality not in healing]
    hit_points = re.fullmatch(r"(.*?) ?\((\d+) hp\)", fields.get("hd", ""))  # `5d8+15 (37 hp)`
    return [
        _labelled("Init", fields.get("initiative")),
        _labelled("AC", re.sub(r" ?\([^()]*\)", "", fields.get("ac", ""))),
        "; ".join([f"hp {hit_points[2]} ({hit_points[1]})", *healing]) if hit_points else "",
        fields.get("saves", ""),
        *(_labelled(label, ", ".join(values)) for label, values in listed.items()),
    ]


def _field_for(quality: str) -> tuple[str, str]:
    """Return Pathfinder's label and value for a quality: `spell resistance 14` is ("SR", "14")."""
    for label, form in _QUALITIES.items():
        if found := form.fullmatch(quality):
            return label, found[1]
    return "SQ", quality


def _offence(fields: dict[str, str]) -> list[str]:
    """Return the lines for speed, attacks, reach, special attacks, ability scores and feats."""
    attacks = fields.get("full_attack") or fields.get("attack", "")
    choices = items_of(attacks, r"[,;]? or ")
    # `javelin +3 ranged`
    ranged = [choice for choice in choices if re.search(r"\d ranged\b", choice)]
    specials = items_of(fields.get("attacks", "").lower())
    return [
        _labelled("Speed", fields.get("speed", "").partition("; base")[0]),
        _labelled("Melee", " or ".join(choice for choice in choices if choice not in ranged)),
        _labelled("Ranged", " or ".join(ranged)),
        _labelled("Reach", fields.get("reach", "").partition("/")[2]),
        _labelled("Special Attacks", ", ".join(specials)),
        fields.get("scores", ""),
        _labelled("Base Atk", fields.get("base_attack", "").partition("/")[0]),
        _labelled("Feats", fields.get("feats")),
    ]


def _labelled(label: str, value: str | None) -> str:
    """Return a field as a line, or an empty string if it has no value."""
    return f"{label} {value}" if value else ""
