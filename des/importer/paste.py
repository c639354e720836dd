"""This module turns text, as it comes off a page or a PDF, into plain and unwrapped lines."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass

from des.formats import printed, values
from des.importer.facts import CREATURE_TYPE, FACTS, any_of

# soft hyphens, spaces of no width, marks of direction and lone surrogates
_INVISIBLE = re.compile("\u00ad\n|[\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # all but tab and newline
_QUOTES = str.maketrans(dict.fromkeys("“”„″", '"') | dict.fromkeys("‘´`", "'"))
# `[fireball](https://example.com/fireball)`
_LINK = re.compile(r"\[([^\[\]]{1,100})\]\((?:https?:|[/#])[^()\s]{0,300}\)")
# The stars of `HD 3**` stand after a digit, and so open nothing.
# This finds `**Bite.**` or `_Hit:_`.
_EMPHASIS = re.compile(r"(?<![\w*+)])(\*{1,3}|_{1,3})(?=[^\s*_])([^*]{1,200}?)\1")
# `> `, `## `, `- ` or a bullet, at the start of a line
_MARGIN = re.compile(r"^(?:[>•▶►▪◆\s]|#+ |[-*] (?=\D|\d\w* (?:level|\())|\|)+")
# The markup of the Homebrewery: a block's braces, a spacer, a break, and the `::` after a label.
_BREW = re.compile(r"^\s*(?:\{\{[\w,:-]*|\}\}|:+|\\(?:column|page)(?:break)?)\s*$|(?<=\s)::(?=\s)")
# `large monstrosity, unaligned`
_SIZE_AND_TYPE = re.compile(rf"{any_of(printed.SIZES)} {CREATURE_TYPE}\b[^.]*$")
_HORIZONTAL_RULE = re.compile(r"[-_=*:|'\s]{3,}")  # `---` or `|:--|:--|`
# a line that facts.yaml knows as part of the page, perhaps after its number
_FURNITURE = re.compile(rf"(?:\d+\W+)?{any_of(FACTS['page_furniture'])}.{{0,100}}", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"\d{1,3}")  # `112`
# `112 Chapter Four` or `Chapter Four 112`
_RUNNING_HEAD = re.compile(r"\d{1,3}\W+[A-Z][A-Za-z :&'|-]{6,50}|[A-Z][A-Za-z :&'|-]{6,50} \d{1,3}")
# an end that needs more, as in `2 claws,` or `1d6 plus`
_DANGLES = re.compile(
    r"(?:[,;(/+x]|[a-z]-|\b(?:a|an|and|or|is|the|of|to|plus|by|with|vs\.?|versus|DC))$"
)
# `Speed`, `hp 52`, `morale: ` or `6 Orcs (AC`
_OPENS_A_LINE = re.compile(
    r"[A-Z#%](?!\d)|hp \d|[a-z][a-z. ]{1,20}:\s|\d{1,3}\.? [A-Z][^:(]{1,40}[:(] ?AC\b"
)
# `Armor Class`, or any other label of any family
_ANY_LABEL = re.compile(
    any_of(one for family in FACTS["labels"].values() for each in family.values() for one in each)
    + r"(?!\w)",
    re.IGNORECASE,
)
# a label at the very end, as in `AC 6, HD` or `Morale:`
_AWAITS_A_VALUE = re.compile(rf"[,;] {_ANY_LABEL.pattern}$|^{_ANY_LABEL.pattern}:$", re.IGNORECASE)
# This is description, even right after a label that was left blank.
# One is `They live in caves.`
SENTENCE = re.compile(r"[A-Z][a-z]*,?(?: [a-z][a-z',-]*){2}(?:.{60}|.*\.)|[A-Z].{20,}\.$")
_ENDS_AN_ALIGNMENT = re.compile("Good|Evil|Neutral")  # the rest of `Chaotic Evil`
_HEADINGS = ("DEFENSE", "OFFENSE", "TACTICS", "STATISTICS", "ECOLOGY", "SPECIAL ABILITIES")
_LONGEST_BRACKET = 200


@dataclass(frozen=True)
class Line:
    """A whole line of pasted text, with the number of the line that it began on."""

    number: int
    text: str  # a tab parts the cells of a table


def lines_of(pasted: str) -> list[Line]:
    """Return pasted text as whole lines, without page numbers.

    A wrapped line is joined up again, unless it broke before a capital.
    """
    pasted = re.sub(r"&([mn]dash|minus)\b;?", r"&\1;", pasted)  # some pages drop the semicolon
    written = _INVISIBLE.sub("", html.unescape(pasted).replace("\r\n", "\n").replace("\r", "\n"))
    rows = [_plain(row) for row in written.split("\n")]
    lines: list[tuple[int, list[str]]] = []  # each line's number and its parts
    tail = ""  # the end of the line that is being joined up
    after_blank = True
    for index, row in enumerate(rows):
        if row and _is_part_of_the_page(rows, index, tail):
            continue
        if not row or _HORIZONTAL_RULE.fullmatch(row):
            after_blank = after_blank or not row
            continue
        if lines and _continues(tail, row, after_blank):
            parts = lines[-1][1]
            parts[-1] = _before_a_break(parts[-1], row)
            parts.append(row)
            tail = f"{tail} {row}"[-_LONGEST_BRACKET:]
        else:
            lines.append((index + 1, [row]))
            tail = row[-_LONGEST_BRACKET:]
        after_blank = False
    return [Line(number, "".join(parts)) for number, parts in lines]


def _plain(row: str) -> str:
    """Strip a line of markup and control characters, and put tabs between a table's cells."""
    row = values.plain(row.translate(_QUOTES)).replace("''", '"')
    row = _BREW.sub("", row)
    row = _MARGIN.sub("", _LINK.sub(r"\1", _CONTROLS.sub(" ", row)))
    row = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", row))  # twice, for `**_Bite._**`
    cells = (" ".join(cell.split()) for cell in re.split(r"[\t|]", row))
    return "\t".join(filter(None, cells))


def _is_part_of_the_page(rows: list[str], index: int, tail: str) -> bool:
    """Return whether `rows[index]` is a page number, a header or a footer, even inside a block.

    `tail` is the end of the text before it.
    """
    row = rows[index]
    neighbours = [*rows[max(0, index - 1) : index], *rows[index + 1 : index + 2]]
    if _FURNITURE.fullmatch(row):
        return True
    if _PAGE_NUMBER.fullmatch(row):
        # A bare number may instead be the value of a label, or one of a column of figures.
        is_value = (
            len(tail) <= 3
            or _AWAITS_A_VALUE.search(tail[-30:])
            or _ANY_LABEL.fullmatch(tail.rstrip(":"))
            or any(re.match(r"[+(\d-]", neighbour) for neighbour in neighbours)
        )
        return not is_value and ("" in neighbours or tail.endswith((".", ")")))
    is_head = _RUNNING_HEAD.fullmatch(row) and not _ANY_LABEL.match(row) and " CR " not in row
    is_between_blank_lines = neighbours == ["", ""]
    return bool(is_head) and is_between_blank_lines


def _continues(tail: str, row: str, after_blank: bool) -> bool:
    """Return whether `row` continues the text that ends with `tail`.

    `after_blank` says that a blank line lies between them.
    """
    if _SIZE_AND_TYPE.match(row) and len(tail.split()) <= 8 and not _DANGLES.search(tail[-8:]):
        return False  # the line under a name, though it has no capital
    if after_blank:  # only the rest of a sentence goes on after a break of page or column
        is_mid_sentence = row[0].islower() and re.search(r"[,.;()]", row)
        return bool(is_mid_sentence) and not _OPENS_A_LINE.match(row)
    if "\t" in row or row in _HEADINGS:
        return False
    closes_a_bracket = tail.rfind("(") > tail.rfind(")") and ")" in row.partition("(")[0]
    # The `x` of `2 x` dangles, but not that of `Sphinx`.
    dangles = _DANGLES.search(tail[-8:]) and not re.search(r"[A-Za-z]x$", tail)
    is_awaited = _AWAITS_A_VALUE.search(tail[-30:]) and not SENTENCE.match(row)
    is_value = is_awaited or _ENDS_AN_ALIGNMENT.fullmatch(row)
    return closes_a_bracket or bool(dangles or is_value) or not _OPENS_A_LINE.match(row)


def _before_a_break(part: str, row: str) -> str:
    """Return `part` ready to be joined to the next `row`: with a space, or without its hyphen."""
    hyphenated = re.search(r"(\w+)-$", part[-30:])  # `para-`
    if not hyphenated:
        return part if part.endswith("/") else f"{part} "
    is_split = hyphenated[1].isalpha() and row[0].islower()
    keeps_its_hyphen = hyphenated[1].lower() in FACTS["hyphenated"]  # `mind-affecting`
    return part.removesuffix("-") if is_split and not keeps_its_hyphen else part
