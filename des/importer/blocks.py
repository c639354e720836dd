"""This module finds where each stat block starts and ends, its family, and its labelled fields."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from des.formats import printed
from des.importer.facts import CREATURE_TYPE, FACTS, any_of
from des.importer.paste import Line

PATHFINDER, THIRD, FIFTH, OLD_SCHOOL = "pathfinder", "third", "fifth", "old-school"
SIZE = any_of(printed.SIZES)
# the end of `Ash Seer CR 6` or `Ash Seer (CR 1/2)`
RATING = re.compile(r"(?:^|\s)\(?CR:? ?[\d/-]+\)?(?: ?[/(].{0,20})?$")
# `Large monstrosity, unaligned`, over `Armor Class 14`
_FIFTH_HEAD = re.compile(
    rf"(?i){SIZE}(?: or {SIZE})? {CREATURE_TYPE}\b[^.\n]{{0,120}}\n"
    r"(?:Armou?r Class|AC\b|Hit Points)"
)
# a line such as `Init +6`, `XP 2,400` or `AC 19, touch 12`
_PATHFINDER_BELOW = re.compile(r"(?m)^(?:Init\b|XP [\d,]+$|AC:? -?\d+.{0,40}\btouch -?\d)")
# `Hit Points 59 (7d10 + 21)`, perhaps under a line of initiative
_FIFTH_HIT_POINTS = re.compile(r"(?i)(?:Init.*\n)?(?:Hit Points|HP)\W+\d+ \(\d+d")
# `Size/Type: Large Giant`, over `Hit Dice: 5d8+15 (37 hp)` and `Initiative`
_THIRD_HEAD = re.compile(
    rf"(?i)(?:Size/Type:?\s)?{SIZE} {CREATURE_TYPE}[^.\n]{{0,80}}\n"
    r"Hit Dice:?\s[^\n]{1,60}\(\d+ hp\)\nInitiative"
)
# `AC 19, touch 12`
_PATHFINDER_AC = re.compile(r"AC:? -?\d+.{0,40}\b(?:touch|flat-?footed) -?\d")
_PATHFINDER_HIT_POINTS = re.compile(r"hp \d+ (?:each )?\(")  # `hp 52 (8d8+16)`
_PATHFINDER_SAVES = re.compile(r"(?m)^Fort\b")  # `Fort +4, Ref +4, Will +7`
# `Armor Class 6` or `Hit Dice:`, where a figure, colon or tab comes within the length of a label
_VALUE_SOON = re.compile(r"\D{0,24}[\d:\t]")
_INLINE_AC = re.compile(r"(?:^|[:(;,.-] ?)(A?AC:? ?-?\d)")  # the `AC 6` of `Orc: AC 6, HD 1`
# `Base Statistics When not raging...`
BASE_STATISTICS = re.compile(r"Base Statistics\b", re.IGNORECASE)
# `NPC: ` before a name
_NAME_LABEL = re.compile(r"(?:NPC|Name|Monster|Creature|Boss): ", re.IGNORECASE)
_NEAR = 6  # lines; the numbers of one block are never further from its AC or hit points
_ONE_LINE = 200  # characters, in which a one-line block has shown itself to be one
_LONGEST_NAME = 8  # words
_LONGEST_RATING = 40  # characters at the end of a line, in which to look for `CR 6`
_LINES_TO_HIT_DICE = 4  # an old-school block gives them within so many lines of its head or AC
_FEWEST_FIELDS = 3  # different labels, which show a text to be an old-school block
_MAX_COLUMNS = 12  # creatures in one table
IGNORED = "_"  # the key, in facts.yaml, of every label whose value is not used, such as `Treasure`
_NO_LABEL = ""  # the key of any text before a line's first label


class Labels:
    """This finds the field labels of one family of stat blocks, such as `AC`, in any case."""

    def __init__(self, family: str) -> None:
        """Compile one pattern for a label that opens a line, and one for a label in mid-line."""
        table = FACTS["labels"][family]
        pairs = [(pattern, key) for key, patterns in table.items() for pattern in patterns]
        # `Attack Bonus` is tried before `Attack`.
        pairs.sort(key=lambda pair: -len(pair[0]))
        self._keys: list[str] = [key for _, key in pairs]  # one for each group of `label`
        # `AC: ` or `Att. `
        label = any_of(f"({pattern})" for pattern, _ in pairs) + r"(?![\w'/-])[ .]?:?\s*"
        # Some books part their fields with nothing but bold type, which a paste loses.
        # the space before the second label of `AC 6 HD 2` or `Move: fast Morale: 7`
        after_a_value = r"(?<=[\d)\]'\"*]) (?=[A-Z#]\S* \S)|(?<=[a-z]) (?=[\w.]+(?: \w+)?: )"
        if family != OLD_SCHOOL:
            after_a_value = "$^"  # does not occur in a line of text
        self._opening = re.compile(label, re.IGNORECASE)
        # the `; SR ` of `DR 5/magic; SR 14`
        self._mid_line = re.compile(rf"(?:[;,]\s|{after_a_value})(?=[A-Z#]|hp)(?i:{label})")

    def opening(self, line: str) -> tuple[str, str] | None:
        """Return the key of the label that the line starts with, and the rest of the line."""
        label = self._opening.match(line)
        if label is None:
            return None
        return self._key(label), line[label.end() :]

    def split(self, line: str) -> Iterator[tuple[str, str]]:
        """Yield the key and the text of each field in a line, such as `DR 5/magic; SR 14`.

        A label inside brackets starts no field. The key is empty for text before the first label.
        """
        key, rest = self.opening(line) or (_NO_LABEL, line)
        start = 0  # where the text of the current field begins
        depth = scanned = 0  # the number of brackets that are open at the index `scanned`
        for label in self._mid_line.finditer(rest):
            passed = rest[scanned : label.start()]
            depth += passed.count("(") - passed.count(")")
            scanned = label.start()
            if depth <= 0:
                yield key, rest[start : label.start()]
                key = self._key(label)
                start = label.end()
        yield key, rest[start:]

    def _key(self, label: re.Match[str]) -> str:
        """Return the field that a matched label stands for."""
        group_number = label.lastindex or 1  # each label has a group, and only one group matches
        return self._keys[group_number - 1]


LABELS = {family: Labels(family) for family in (PATHFINDER, THIRD, FIFTH, OLD_SCHOOL)}


@dataclass(frozen=True)
class Block:
    """The lines of one stat block."""

    family: str
    name: str  # empty if it has none
    number: int  # of its first line
    lines: list[Line]  # those after its name
    heading: str = ""  # its first line, which may have a CR after the name


@dataclass(frozen=True)
class _Landmark:
    """A landmark is a line that a block has only one of: its head, its AC or its hit dice."""

    at: int  # the index of the line
    kind: str  # "head", "ac" or "hd"
    family: str


def blocks_in(lines: list[Line]) -> list[Block]:
    """Cut the lines into stat blocks."""
    lines = [replace(line, text=_with_plain_thac0(line.text)) for line in lines]
    lines = _with_base_statistics_joined(lines)
    lines = [piece for line in lines for piece in _split_inline_blocks(line)]
    lines = [part for line in lines for part in _split_off_name(line)]
    firsts = _first_landmarks(lines)
    # A block cannot start at or above the first landmark of the block before it.
    floors = [0, *(mark.at + 1 for mark in firsts)]
    starts = [_start(lines, mark, floor) for mark, floor in zip(firsts, floors, strict=False)]
    ends = [*(start for start, _ in starts[1:]), len(lines)]
    blocks = []
    for mark, (start, name), end in zip(firsts, starts, ends, strict=False):
        body_start = start + 1 if name else start
        block = Block(mark.family, name, lines[start].number, lines[body_start:end])
        blocks += _by_column(replace(block, heading=lines[start].text))
    return blocks


def _first_landmarks(lines: list[Line]) -> list[_Landmark]:
    """Return the first landmark of each block.

    A new block begins at a head, at a kind of landmark that this block has had, or after a gap.
    """
    firsts: list[_Landmark] = []
    seen: set[str] = set()
    previous_at = 0
    for mark in _landmarks(lines):
        # Senses, auras and description may stand between a head and its numbers.
        max_gap = 3 * _NEAR if seen == {"head"} else _NEAR
        is_far = mark.at - previous_at > max_gap
        if not firsts or mark.kind in seen or mark.kind == "head" or is_far:
            firsts.append(mark)
            seen = set()
        seen.add(mark.kind)
        previous_at = mark.at
    return firsts


def _with_base_statistics_joined(lines: list[Line]) -> list[Line]:
    """Join the lines under `Base Statistics` into one, so that they start no new block.

    They repeat a creature's numbers as they are without its rage or spells.
    """
    joined: list[Line] = []
    lines_left = 0  # how many more may be joined to the last
    for line in lines:
        is_statistic = LABELS[PATHFINDER].opening(line.text) and re.search(r"\d", line.text)
        if lines_left and is_statistic:
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text}; {line.text}")
            lines_left -= 1
        else:
            joined.append(line)
            lines_left = 2 * _NEAR if BASE_STATISTICS.match(line.text) else 0
    return joined


def _with_plain_thac0(written: str) -> str:
    """Rewrite a THAC0 that is listed by hit dice, so that `4 HD: 17` is not taken for a field."""
    if not written.upper().startswith("THAC"):
        return written
    plain, count = re.subn(r"\b(\d[\d+-]{0,8}) (?:HD|Hit Dice): (\d+)", r"\2 (at \1 dice)", written)
    return plain if count > 1 else written  # a single one is no list


def _split_inline_blocks(line: Line) -> list[Line]:
    """Split a paragraph that holds several one-line blocks, just before the name of each."""
    ac_positions = [ac.start(1) for ac in _INLINE_AC.finditer(line.text)]
    ac_positions = [
        position
        for position in ac_positions
        if _is_one_line_block(line.text[position : position + _ONE_LINE])
    ]
    cuts = [0]
    for previous, position in pairwise(ac_positions):
        sentence_ends = [line.text.rfind(end, previous, position - 3) for end in (". ", ") ", "; ")]
        # The name follows the last such end before the AC, other than the `: ` or ` (` right by it.
        cuts.append(max(*sentence_ends, previous) + len(". "))
    return [
        replace(line, text=line.text[start:stop].strip())
        for start, stop in pairwise([*cuts, len(line.text)])
    ]


def _is_one_line_block(written: str) -> bool:
    """Return whether a line has enough old-school labels to be a whole stat block."""
    keys = {key for key, _ in LABELS[OLD_SCHOOL].split(written)}
    return len(keys) >= _FEWEST_FIELDS and bool(keys & {"hd", "thac0", "move"})


def _split_off_name(line: Line) -> list[Line]:
    """Split `Orc: AC 6, HD 1 ...` into lines: the name, the numbers, and any text after them."""
    ac = _INLINE_AC.search(line.text)
    if not ac or ac.start(1) == 0:
        return [line]  # no name stands before an AC
    # `Orc (HD 1, AC 6)`, where the AC is not first
    first_field = re.search(r"[:(] ?((?:HD|MV|hp) \d)", line.text[: ac.start()]) or ac
    name = line.text[: first_field.start()].strip()
    numbers_start = first_field.start(1)
    rest = line.text[numbers_start:]
    if re.match(r"HD\b|Hit Dice", name) or not _is_one_line_block(rest[:_ONE_LINE]):
        return [line]
    after = ""
    if line.text[:numbers_start].rstrip().endswith("("):
        rest, after = _to_closing_bracket(rest)
    # In `Beyond the door wait 6 orcs (AC ...)`, the name starts at the number.
    last_phrase = re.split(r"[.:!?] | (?=\d+ [a-z])", name)[-1]
    name = " ".join(last_phrase.split()[-_LONGEST_NAME:])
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


def _landmarks(lines: list[Line]) -> Iterator[_Landmark]:
    """Yield a landmark for each line that heads a block or gives its AC or hit dice.

    The later games are tried first, as their `AC 15` would pass for an old-school line too.
    """
    old_keys = [_old_school_keys(line) for line in lines]  # by the index of the line
    for at, line in enumerate(lines):
        if mark := _later_landmark(lines, old_keys, at):
            yield mark
        elif _is_among_old_fields(line, old_keys, at):
            # A block on one line has both.
            yield from (
                _Landmark(at, key, OLD_SCHOOL) for key in ("ac", "hd") if key in old_keys[at]
            )


def _later_landmark(lines: list[Line], old_keys: list[set[str]], at: int) -> _Landmark | None:
    """Return the landmark of Pathfinder, 3.5 or fifth edition that line `at` is, if it is one.

    The first test that fits wins: a head before an AC, and Pathfinder's AC, which names a touch
    or flat-footed figure, before the plain one of fifth edition.
    """
    written = lines[at].text
    below = "\n".join(line.text[:100] for line in lines[at + 1 : at + _NEAR])
    from_here = f"{written[:200]}\n{below}"  # the lines are cut short only to save time
    # Fifth edition has no field of hit dice, so one close below shows an older block.
    may_be_fifth = not any("hd" in keys for keys in old_keys[at : at + _LINES_TO_HIT_DICE])
    if RATING.search(written[-_LONGEST_RATING:]) and _PATHFINDER_BELOW.search(below):
        return _Landmark(at, "head", PATHFINDER)
    if _THIRD_HEAD.match(from_here):
        return _Landmark(at, "head", THIRD)
    if _FIFTH_HEAD.match(from_here) and may_be_fifth:
        return _Landmark(at, "head", FIFTH)
    if _PATHFINDER_AC.match(written):
        return _Landmark(at, "ac", PATHFINDER)
    if _PATHFINDER_HIT_POINTS.match(written) and _PATHFINDER_SAVES.search(below):
        return _Landmark(at, "hd", PATHFINDER)
    if "ac" in old_keys[at] and _FIFTH_HIT_POINTS.match(below) and may_be_fifth:
        return _Landmark(at, "ac", FIFTH)
    return None


def _is_among_old_fields(line: Line, old_keys: list[set[str]], at: int) -> bool:
    """Return whether a line gives an old-school AC or hit dice, with other such fields near it.

    A label alone is not enough, as a sentence of description may open with `Armor class`.
    """
    if not old_keys[at] & {"ac", "hd"} or not _VALUE_SOON.match(line.text):
        return False
    nearby = set().union(*old_keys[max(0, at - _NEAR) : at + _NEAR]) - {_NO_LABEL, IGNORED}
    return len(nearby) >= _FEWEST_FIELDS and bool(nearby & {"hd", "thac0", "attacks", "move"})


def _old_school_keys(line: Line) -> set[str]:
    """Return the old-school fields on a line.

    A label in mid-line counts only if a figure follows.
    """
    (first_key, _), *others = LABELS[OLD_SCHOOL].split(line.text)
    return {first_key} | {key for key, written in others if re.search(r"\d", written[:12])}


def _start(lines: list[Line], mark: _Landmark, floor: int) -> tuple[int, str]:
    """Return the index of a block's first line, and its name, which is empty if it has none.

    The search goes up from `mark`, the block's first landmark, no further than line `floor`.
    """
    at = mark.at
    if mark.kind == "head" and mark.family == PATHFINDER:  # `Ash Seer CR 6` has the name in it
        if name := RATING.sub("", lines[at].text[:200]).strip():
            return at, _NAME_LABEL.sub("", name)
    elif mark.kind != "head":  # other fields, such as `Frequency`, may stand above the landmark
        while at > floor and _is_field(lines[at - 1], mark.family):
            at -= 1
    # A few lines of description may come between the name and the numbers.
    for above in reversed(range(max(floor, at - 3), at)):
        written = lines[above].text
        if _is_field(lines[above], mark.family):
            break
        is_short = all(len(cell.split()) <= _LONGEST_NAME for cell in written.split("\t"))
        label = _NAME_LABEL.match(written)
        name = written[label.end() :] if label else written
        # Right above the line of its size and type, nothing but a name can stand.
        is_in_place = mark.kind == "head" and above == at - 1
        if is_short and not name.endswith((".", "!")) and (is_in_place or ": " not in name):
            return above, name
    return at, ""


def _is_field(line: Line, family: str) -> bool:
    """Return whether a line is a labelled field.

    `Frequency: Rare` is one, but `Treasure Guardian` is a name.
    """
    return bool(LABELS[family].opening(line.text) and re.search(r"[:\t\d]", line.text))


def _by_column(block: Block) -> list[Block]:
    """Split an old-school table with a column for each creature into a block for each."""
    rows = [line.text.split("\t") for line in block.lines]
    width = _number_of_columns(rows)
    if block.family != OLD_SCHOOL or not 1 < width <= _MAX_COLUMNS:
        return [replace(block, name=block.name.replace("\t", " "))]
    heads = block.name.split("\t")[-width:]
    names = heads if len(heads) == width else [f"{block.name} {n + 1}" for n in range(width)]
    blocks = []
    for column, name in enumerate(names, start=1):
        cells = [_label_and_cell(row, column) for row in rows]
        lines = [replace(line, text=cell) for line, cell in zip(block.lines, cells, strict=True)]
        blocks.append(replace(block, name=name, lines=lines))
    return blocks


def _number_of_columns(rows: list[list[str]]) -> int:
    """Return the fewest values in a row of AC or hit dice, which every creature has; else 1."""
    widths = []
    for label, *cells in rows:
        key, _ = LABELS[OLD_SCHOOL].opening(label) or (_NO_LABEL, "")
        if key in ("ac", "hd"):
            widths.append(len(cells))
    return min(widths, default=1)


def _label_and_cell(row: list[str], column: int) -> str:
    """Return a row of a table as the line for one column. The first column is number 1."""
    label, *cells = row
    if not cells:
        return label
    # A row that is too short for this column has one value for all the creatures.
    return f"{label}\t{row[column] if column <= len(cells) else cells[0]}"
