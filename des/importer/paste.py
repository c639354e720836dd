"""From text as it comes off a page or a PDF, to plain lines that are whole again."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass

from des.formats import printed, values
from des.importer.facts import CREATURE_TYPE, FACTS, any_of

_UNSEEN = re.compile("\u00ad\n|[\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_QUOTES = str.maketrans(dict.fromkeys("“”„″", '"') | dict.fromkeys("‘´`", "'"))
_LINK = re.compile(r"\[([^\[\]]{1,100})\]\((?:https?:|[/#])[^()\s]{0,300}\)")
# The stars of `HD 3**` stand after a digit, and so open nothing.
_EMPHASIS = re.compile(r"(?<![\w*+)])(\*{1,3}|_{1,3})(?=[^\s*_])([^*]{1,200}?)\1")
_MARGIN = re.compile(r"^(?:[>•▶►▪◆\s]|#+ |[-*] (?=\D|\d\w* (?:level|\())|\|)+")
# The markup of the Homebrewery: a block's braces, a spacer, a break, and the `::` after a label.
_BREW = re.compile(r"^\s*(?:\{\{[\w,:-]*|\}\}|:+|\\(?:column|page)(?:break)?)\s*$|(?<=\s)::(?=\s)")
_SIZE_AND_TYPE = re.compile(rf"{any_of(printed.SIZES)} {CREATURE_TYPE}\b[^.]*$")
_RULE = re.compile(r"[-_=*:|'\s]{3,}")
_FURNITURE = re.compile(rf"(?:\d+\W+)?{any_of(FACTS['page_furniture'])}.{{0,100}}", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"\d{1,3}")
_RUNNING_HEAD = re.compile(r"\d{1,3}\W+[A-Z][A-Za-z :&'|-]{6,50}|[A-Z][A-Za-z :&'|-]{6,50} \d{1,3}")
_DANGLES = re.compile(
    r"(?:[,;(/+x]|[a-z]-|\b(?:a|an|and|or|is|the|of|to|plus|by|with|vs\.?|versus|DC))$"
)
_OPENS = re.compile(
    r"[A-Z#%](?!\d)|hp \d|[a-z][a-z. ]{1,20}:\s|\d{1,3}\.? [A-Z][^:(]{1,40}[:(] ?AC\b"
)
_ANY_LABEL = re.compile(
    any_of(one for family in FACTS["labels"].values() for each in family.values() for one in each)
    + r"(?!\w)",
    re.IGNORECASE,
)
_AWAITS_A_VALUE = re.compile(rf"[,;] {_ANY_LABEL.pattern}$|^{_ANY_LABEL.pattern}:$", re.IGNORECASE)
_ENDS_AN_ALIGNMENT = re.compile("Good|Evil|Neutral")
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
    written = _UNSEEN.sub("", html.unescape(pasted).replace("\r\n", "\n").replace("\r", "\n"))
    rows = [_plain(row) for row in written.split("\n")]
    found: list[tuple[int, list[str]]] = []
    tail, gap = "", True
    for at, row in enumerate(rows):
        if row and _is_furniture(rows, at, tail):
            continue
        if not row or _RULE.fullmatch(row):
            gap = gap or not row
            continue
        if found and _goes_on(tail, row, gap):
            parts = found[-1][1]
            parts[-1] = _before_a_break(parts[-1], row)
            parts.append(row)
            tail = f"{tail} {row}"[-_LONGEST_BRACKET:]
        else:
            found.append((at + 1, [row]))
            tail = row[-_LONGEST_BRACKET:]
        gap = False
    return [Line(number, "".join(parts)) for number, parts in found]


def _plain(row: str) -> str:
    """Strip a line of its markup and control characters, and put a tab between the cells of a
    table.
    """
    row = values.plain(row.translate(_QUOTES)).replace("''", '"')
    row = _BREW.sub("", row)
    row = _MARGIN.sub("", _LINK.sub(r"\1", _CONTROLS.sub(" ", row)))
    row = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", row))
    cells = (" ".join(cell.split()) for cell in re.split(r"[\t|]", row))
    return "\t".join(filter(None, cells))


def _is_furniture(rows: list[str], at: int, tail: str) -> bool:
    """Return whether a line is a page number or a running head, which may fall inside a block."""
    row, beside = rows[at], [*rows[max(0, at - 1) : at], *rows[at + 1 : at + 2]]
    if _FURNITURE.fullmatch(row):
        return True
    if _PAGE_NUMBER.fullmatch(row):
        is_value = (
            len(tail) <= 3
            or _AWAITS_A_VALUE.search(tail[-30:])
            or _ANY_LABEL.fullmatch(tail.rstrip(":"))
            or any(re.match(r"[+(\d-]", x) for x in beside)
        )
        return not is_value and ("" in beside or tail.endswith((".", ")")))
    is_head = _RUNNING_HEAD.fullmatch(row) and not _ANY_LABEL.match(row) and " CR " not in row
    return bool(is_head) and not any(beside) and len(beside) == 2


def _goes_on(tail: str, row: str, gap: bool) -> bool:
    """Return whether a line continues the text before it.

    `gap` says that a blank line lies between.
    """
    if _SIZE_AND_TYPE.match(row) and len(tail.split()) <= 8 and not _DANGLES.search(tail[-8:]):
        return False  # the line under a name, though it has no capital
    if gap:
        return row[0].islower() and not _OPENS.match(row) and bool(re.search(r"[,.;()]", row))
    if "\t" in row:
        return False
    is_open = tail.rfind("(") > tail.rfind(")") and ")" in row.partition("(")[0]
    dangles = _DANGLES.search(tail[-8:]) and not re.search(r"[A-Za-z]x$", tail)
    is_value = _AWAITS_A_VALUE.search(tail[-30:]) or _ENDS_AN_ALIGNMENT.fullmatch(row)
    return is_open or bool(dangles or is_value) or not _OPENS.match(row)


def _before_a_break(part: str, row: str) -> str:
    """Return the end of a wrapped line ready to join the next: with a space,
    or without its hyphen.
    """
    broken = re.search(r"(\w+)-$", part[-30:])
    if not broken:
        return part if part.endswith("/") else f"{part} "
    is_split = broken[1].isalpha() and row[0].islower()
    return part[:-1] if is_split and broken[1].lower() not in FACTS["hyphenated"] else part
