"""This module sorts the lines of an old-school block into its labelled fields and its notes."""

from __future__ import annotations

import re

from des.formats import printed
from des.importer.blocks import IGNORED, LABELS, OLD_SCHOOL, Block
from des.importer.paste import SENTENCE
from des.importer.prose import items_of

# `S 18/76` or `Dex 12`
_SCORE = r"(?:S|I|W|D|C|Ch|Str|Int|Wis|Dex|Con|Cha) \d{1,2}(?:/\d\d| ?\(\d\d%?\))?"
# The other numbers count them already, and `D 12` would be taken for damage.
# This finds a run of them, such as `; S 16, I 9, W 10, D 12`.
_SCORES = re.compile(rf"[;,] {_SCORE}(?:[;,] {_SCORE}){{3,5}}(?![\w-])", re.IGNORECASE)
_CLASS_NAME = r"F|C|T|MU?|E|H|Fighter|Cleric|Thief|Magic-[Uu]ser|Dwarf|Elf|Halfling|Level|Lvl"
# `F3`, `Cleric 5` or `D4`, a dwarf
_CLASS = re.compile(rf"(?:(?:{_CLASS_NAME}) ?|D)\d{{1,2}}")  # `D 2` is damage
_HEADED = r"[A-Z][a-z]+(?: [A-Za-z]+)?: "  # `Marsh light: `
_OF_ATTACKS = ("attacks", "damage")
_MORE_ATTACKS = ("or", "and", "plus", "by", "weapon", *printed.NATURAL_WEAPONS)


def fields_and_notes(block: Block) -> tuple[dict[str, str], list[str]]:
    """Sort an old-school block into its labelled fields, by key, and its lines of notes."""
    rows, notes = _rows_and_notes(block)
    fields: dict[str, str] = {}
    specials: list[str] = []
    for row in rows:
        for key, value in LABELS[OLD_SCHOOL].split(_SCORES.sub("", row.replace("\t", " "))):
            # `9. They live in caves`, where a sentence runs on from the value
            value, *description = re.split(r"(?<!\bvs)\. (?=[A-Z][a-z]+ [a-z])", value, maxsplit=1)
            notes = description + notes
            # A line may go on after a semicolon with something that has no label of ours.
            first, *others = items_of(value.strip(" .;,"), rf"; ?|, (?={_HEADED})") or [""]
            field_parts = [first]
            for piece in others:
                if _CLASS.fullmatch(piece):
                    fields.setdefault("class", piece.lower())
                elif re.match(_HEADED + r"(?!\d)", piece) and key != "special":
                    notes.append(piece)
                elif key == IGNORED:  # as after `AL C`, where it may be a rule
                    notes.insert(0, f"{piece}.")
                elif _continues_field(key, first, piece):
                    field_parts.append(piece)
                else:
                    specials.append(piece)
            if key == "special":
                specials += field_parts
            elif key != IGNORED:
                fields.setdefault(key, "; ".join(field_parts).lower())
    fields["special"] = ", ".join(specials).lower()
    if "fly" in fields:
        fields["move"] = f"{fields.get('move', '')}, fly {fields.pop('fly')}"
    return fields, notes


def _continues_field(key: str, first: str, piece: str) -> bool:
    """Return whether the `piece` after a semicolon is more of the field `key`.

    `first` is the text before it. Otherwise the piece is a special ability with no label.
    """
    if key == "special" or not piece[0].isalpha():
        return True
    if key in _OF_ATTACKS:  # `1d6; bite 1d4` goes on, but `1d6; regenerates` does not
        return not first[:1].isdecimal() or printed.singular(piece.split()[0]) in _MORE_ATTACKS
    return key == "move" and bool(re.fullmatch(r"[A-Za-z.:]+ \d.{0,12}", piece))  # `Fly 60'`


def _rows_and_notes(block: Block) -> tuple[list[str], list[str]]:
    """Split a block's lines into those that start with a label and those of its description."""
    rows: list[str] = []
    notes: list[str] = []
    seen: set[str] = set()
    awaits_value = False  # whether the last row is a bare label, whose value may be the next line
    is_ignored = False  # whether that label is of a field that is not used
    for line in block.lines:
        key, rest = LABELS[OLD_SCHOOL].opening(line.text) or ("", "")
        # `Attacks by this beast are ...` opens with a label, but is a long sentence.
        is_prose = len(rest) > 100 and not re.match(r"\W?\d", rest) and key != "special"
        is_new = key in (IGNORED, "special") or key not in seen
        if key and is_new and not is_prose:
            rows.append(line.text)
            seen |= {row_key for row_key, _ in LABELS[OLD_SCHOOL].split(line.text)}
            awaits_value = not rest
            is_ignored = key == IGNORED
        elif awaits_value and not (is_ignored and SENTENCE.match(line.text)):
            rows[-1] += f" {line.text}"
            awaits_value = False
        elif rows:  # any text above the first field is skipped
            notes.append(line.text)
            awaits_value = False
    return rows, notes
