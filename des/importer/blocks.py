"""Finding where each stat block starts and ends, its family, and its labelled fields."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from des.formats import printed
from des.importer.facts import CREATURE_TYPE, FACTS, any_of
from des.importer.paste import Line

PATHFINDER, FIFTH, OLD_SCHOOL = "pathfinder", "fifth", "old-school"
SIZE = any_of(printed.SIZES)
RATING = re.compile(r"(?:^|\s)\(?CR:? ?[\d/-]+\)?(?: ?[/(].{0,20})?$")
_FIFTH_HEAD = re.compile(
    rf"(?i){SIZE}(?: or {SIZE})? {CREATURE_TYPE}\b[^.\n]{{0,120}}\n"
    r"(?:Armou?r Class|AC\b|Hit Points)"
)
_PATHFINDER_BELOW = re.compile(r"(?m)^(?:Init\b|XP [\d,]+$|AC:? -?\d+.{0,40}\btouch -?\d)")
_FIFTH_HIT_POINTS = re.compile(r"(?i)(?:Init.*\n)?(?:Hit Points|HP)\W+\d+ \(\d+d")
_INLINE_AC = re.compile(r"(?:^|[:(;,.-] ?)(A?AC:? ?-?\d)")
BASE_STATISTICS = re.compile(r"Base Statistics\b", re.IGNORECASE)
_NAME_LABEL = re.compile(r"(?:NPC|Name|Monster|Creature|Boss): ", re.IGNORECASE)
_NEAR = 6  # lines; the numbers of one block are never further from its AC or hit points
_ONE_LINE = 200  # characters, in which a one-line block has shown itself to be one
_LONGEST_NAME = 8  # words


class Labels:
    """The labels of one family, in capitals or not."""

    def __init__(self, family: str) -> None:
        table = FACTS["labels"][family]
        pairs = [(pattern, key) for key, patterns in table.items() for pattern in patterns]
        # `Attack Bonus` is tried before `Attack`.
        pairs.sort(key=lambda pair: -len(pair[0]))
        self._keys: list[str] = [key for _, key in pairs]
        label = any_of(f"({pattern})" for pattern, _ in pairs) + r"(?![\w'/-])[ .]?:?\s*"
        # Some books part their fields with nothing but bold type, which a paste loses.
        after_a_value = r"(?<=[\d)\]'\"*]) (?=[A-Z#]\S* \S)|(?<=[a-z]) (?=[\w.]+(?: \w+)?: )"
        after_a_value = after_a_value if family == OLD_SCHOOL else "$^"
        self._opening = re.compile(label, re.IGNORECASE)
        self._within = re.compile(rf"(?:[;,]\s|{after_a_value})(?=[A-Z#]|hp)(?i:{label})")

    def opening(self, line: str) -> tuple[str, str] | None:
        """Return the key of the label that the line starts with, and the rest of the line."""
        found = self._opening.match(line)
        return found and (self._key(found), line[found.end() :])

    def split(self, line: str) -> Iterator[tuple[str, str]]:
        """Yield each field of a line that has several, as `DR 5/magic; SR 14` has."""
        key, rest = self.opening(line) or ("", line)
        start = depth = counted = 0
        for found in self._within.finditer(rest):
            passed = rest[counted : found.start()]
            depth, counted = depth + passed.count("(") - passed.count(")"), found.start()
            if depth <= 0:
                yield key, rest[start : found.start()]
                key, start = self._key(found), found.end()
        yield key, rest[start:]

    def _key(self, found: re.Match[str]) -> str:
        """Return the field that a matched label stands for."""
        return self._keys[(found.lastindex or 1) - 1]


LABELS = {family: Labels(family) for family in (PATHFINDER, FIFTH, OLD_SCHOOL)}


@dataclass(frozen=True)
class Block:
    """The lines of one stat block."""

    family: str
    name: str  # empty if it has none
    number: int  # of its first line
    lines: list[Line]  # those after its name


@dataclass(frozen=True)
class _Mark:
    """A line that a block has only one of."""

    at: int
    kind: str
    family: str


def blocks_in(lines: list[Line]) -> list[Block]:
    """Cut the lines into stat blocks."""
    lines = [replace(line, text=_with_plain_thac0(line.text)) for line in lines]
    lines = _with_base_statistics_joined(lines)
    lines = [part for line in lines for piece in _one_each(line) for part in _name_apart(piece)]
    firsts: list[_Mark] = []
    seen: set[str] = set()
    last = 0
    for mark in _marks(lines):
        is_far = mark.at - last > (3 * _NEAR if seen == {"head"} else _NEAR)
        if not firsts or mark.kind in seen or mark.kind == "head" or is_far:
            firsts.append(mark)
            seen = set()
        seen.add(mark.kind)
        last = mark.at
    floors = [0, *(mark.at + 1 for mark in firsts)]
    starts = [_start(lines, mark, floor) for mark, floor in zip(firsts, floors, strict=False)]
    ends = [*(start for start, _ in starts[1:]), len(lines)]
    found = []
    for mark, (start, name), end in zip(firsts, starts, ends, strict=False):
        body = lines[start + bool(name) : end]
        found += _by_column(Block(mark.family, name, lines[start].number, body))
    return found


def _with_base_statistics_joined(lines: list[Line]) -> list[Line]:
    """Make one line of a creature's numbers when it is not raging, so they start no new block."""
    joined: list[Line] = []
    room = 0  # for more lines of them
    for line in lines:
        is_more = LABELS[PATHFINDER].opening(line.text) and re.search(r"\d", line.text)
        if room and is_more:
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text}; {line.text}")
            room -= 1
        else:
            joined.append(line)
            room = 2 * _NEAR if BASE_STATISTICS.match(line.text) else 0
    return joined


def _with_plain_thac0(written: str) -> str:
    """Rewrite a THAC0 that is listed by hit dice, so that `4 HD: 17` is not taken for a field."""
    if not written.upper().startswith("THAC"):
        return written
    plain, count = re.subn(r"\b(\d[\d+-]{0,8}) (?:HD|Hit Dice): (\d+)", r"\2 (at \1 dice)", written)
    return plain if count > 1 else written


def _one_each(line: Line) -> list[Line]:
    """Split a paragraph that holds several one-line blocks, just before the name of each."""
    starts = [one.start(1) for one in _INLINE_AC.finditer(line.text)]
    starts = [at for at in starts if _is_one_line_block(line.text[at : at + _ONE_LINE])]
    cuts = [0]
    for before, at in pairwise(starts):
        ends = [line.text.rfind(end, before, at - 3) for end in (". ", ") ", "; ")]
        cuts.append(max(*ends, before) + 2)
    return [
        replace(line, text=line.text[a:b].strip()) for a, b in pairwise([*cuts, len(line.text)])
    ]


def _is_one_line_block(written: str) -> bool:
    """Return whether a line has enough old-school labels to be a whole stat block."""
    keys = {key for key, _ in LABELS[OLD_SCHOOL].split(written)}
    return len(keys) >= 3 and bool(keys & {"hd", "thac0", "move"})


def _name_apart(line: Line) -> list[Line]:
    """Split `Orc: AC 6, HD 1 ...` into a name and its numbers,
    and any text after closing brackets.
    """
    found = _INLINE_AC.search(line.text)
    if not found or not found.start(1):
        return [line]
    first = re.search(r"[:(] ?((?:HD|MV|hp) \d)", line.text[: found.start()]) or found
    name, opens = line.text[: first.start()].strip(), first.start(1)
    rest = line.text[opens:]
    if re.match(r"HD\b|Hit Dice", name) or not _is_one_line_block(rest[:_ONE_LINE]):
        return [line]
    after = ""
    if line.text[:opens].rstrip().endswith("("):
        rest, after = _to_closing_bracket(rest)
    # In `Beyond the door wait 6 orcs (AC ...)`, the name starts at the number.
    name = " ".join(re.split(r"[.:!?] | (?=\d+ [a-z])", name)[-1].split()[-_LONGEST_NAME:])
    parts = [Line(line.number, part) for part in (rest, after) if part]
    return [replace(line, text=name), *parts] if name else parts


def _to_closing_bracket(written: str) -> tuple[str, str]:
    """Split a text at the bracket that closes one which was opened before it."""
    depth = 1
    for bracket in re.finditer(r"[()]", written):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return written[: bracket.start()], written[bracket.end() :].strip(" .,;")
    return written, ""


def _marks(lines: list[Line]) -> Iterator[_Mark]:
    """Yield each line that heads a block or gives its AC or hit dice, with the family that it
    shows.
    """
    old = [_old_school_keys(line) for line in lines]
    for at, line in enumerate(lines):
        after = "\n".join(one.text[:100] for one in lines[at + 1 : at + _NEAR])
        has_hit_dice = any("hd" in keys for keys in old[at : at + 4])
        if RATING.search(line.text[-40:]) and _PATHFINDER_BELOW.search(after):
            yield _Mark(at, "head", PATHFINDER)
        elif _FIFTH_HEAD.match(f"{line.text[:200]}\n{after}") and not has_hit_dice:
            yield _Mark(at, "head", FIFTH)
        elif re.match(r"AC:? -?\d+.{0,40}\b(?:touch|flat-?footed) -?\d", line.text):
            yield _Mark(at, "ac", PATHFINDER)
        elif re.match(r"hp \d+ (?:each )?\(", line.text) and re.search(r"(?m)^Fort\b", after):
            yield _Mark(at, "hd", PATHFINDER)
        elif "ac" in old[at] and _FIFTH_HIT_POINTS.match(after) and not has_hit_dice:
            yield _Mark(at, "ac", FIFTH)
        elif old[at] & {"ac", "hd"} and re.match(r"\D{0,24}[\d:\t]", line.text):
            near = set().union(*old[max(0, at - _NEAR) : at + _NEAR]) - {"", "_"}
            if len(near) >= 3 and near & {"hd", "thac0", "attacks", "move"}:
                yield from (_Mark(at, key, OLD_SCHOOL) for key in ("ac", "hd") if key in old[at])


def _old_school_keys(line: Line) -> set[str]:
    """Return the old-school fields on a line.

    A label in mid-line counts only if a figure follows.
    """
    first, *others = LABELS[OLD_SCHOOL].split(line.text)
    return {first[0], *(key for key, written in others if re.search(r"\d", written[:12]))}


def _start(lines: list[Line], mark: _Mark, floor: int) -> tuple[int, str]:
    """Return the line that a block starts on, and its name if that is what the line is."""
    at = mark.at
    if mark.kind == "head" and mark.family == PATHFINDER:
        if name := RATING.sub("", lines[at].text[:200]).strip():
            return at, _NAME_LABEL.sub("", name)
    elif mark.kind != "head":
        while at > floor and _is_field(lines[at - 1], mark.family):
            at -= 1
    # A few lines of description may come between the name and the numbers.
    for above in reversed(range(max(floor, at - 3), at)):
        written = lines[above].text
        if _is_field(lines[above], mark.family):
            break
        is_short = all(len(cell.split()) <= _LONGEST_NAME for cell in written.split("\t"))
        name = written[label.end() :] if (label := _NAME_LABEL.match(written)) else written
        # Right above the line of its size and type, nothing but a name can stand.
        is_in_place = mark.kind == "head" and above == at - 1
        if is_short and not name.endswith((".", "!")) and (is_in_place or ": " not in name):
            return above, name
    return at, ""


def _is_field(line: Line, family: str) -> bool:
    """Return whether a line is a labelled field: `Frequency: Rare` is, but `Treasure Guardian` is a
    name.
    """
    return bool(LABELS[family].opening(line.text) and re.search(r"[:\t\d]", line.text))


def _by_column(block: Block) -> list[Block]:
    """Split an old-school table that has a column for each of several creatures
    into their blocks.
    """
    rows = [line.text.split("\t") for line in block.lines]
    keyed = [(LABELS[OLD_SCHOOL].opening(row[0]), len(row) - 1) for row in rows]
    width = min((cells for key, cells in keyed if key and key[0] in ("ac", "hd")), default=1)
    if block.family != OLD_SCHOOL or not 1 < width <= 12:
        return [replace(block, name=block.name.replace("\t", " "))]
    heads = block.name.split("\t")[-width:]
    names = heads if len(heads) == width else [f"{block.name} {n + 1}" for n in range(width)]
    found = []
    for column, name in enumerate(names, start=1):
        cells = ["\t".join(row[:1] + (row[column : column + 1] or row[1:2])) for row in rows]
        lines = [replace(line, text=cell) for line, cell in zip(block.lines, cells, strict=True)]
        found.append(replace(block, name=name, lines=lines))
    return found
