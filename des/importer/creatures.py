"""This module reads pasted text into the creatures that it describes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from des.documents import limits
from des.documents.diagnostics import Diagnostics, collect_errors
from des.documents.problems import InputError, Problem, Where, input_error, quote
from des.importer.blocks import FIFTH, OLD_SCHOOL, PATHFINDER, THIRD, Block, blocks_in
from des.importer.challenge import challenge_keys
from des.importer.entry import Entry, Keys, Known
from des.importer.fifth import Fifth
from des.importer.old_school import OldSchool
from des.importer.other_games import refuse_other_games
from des.importer.paste import lines_of
from des.importer.pathfinder import Pathfinder
from des.importer.third import as_pathfinder, is_third

_FAMILIES: dict[str, type[Pathfinder | Fifth | OldSchool]] = {
    PATHFINDER: Pathfinder,
    FIFTH: Fifth,
    OLD_SCHOOL: OldSchool,
}
_GAMES = {PATHFINDER: "pathfinder", THIRD: "pathfinder", FIFTH: "5e", OLD_SCHOOL: "old-school"}
_DATA_FILES = {
    "JSON": re.compile(r'\A[\s\[]*\{\s*"[^"\n]{1,60}"\s*:'),  # `[{"name":`
    # `name: Orc`, over `hp: 5`
    "YAML": re.compile(r"(?ms)^[ -]*name: \S.*^[ -]*(?:ac|armor_class|hp|hit_points): "),
}
_HOW_MANY = r"^(\d+(?:[d-]\d+)?) | ?\((\d[\dd-]*)\)$"  # `6 orcs`, `2d4 orcs` or `Orcs (6)`
_NO_NAME = "creature"
_LONGEST_KEY = 60
_OPENING = 5000  # characters, which are enough to tell a data file


@dataclass(frozen=True)
class Creature:
    """An imported stat block: its printed name, and its key and entry in a catalog."""

    name: str
    key: str
    entry: Keys


def creatures_of(
    texts: list[tuple[str, Where]], known_of: Callable[[str], Known], diagnostics: Diagnostics
) -> tuple[list[Creature], list[Problem]]:
    """Return the creatures in the texts, and the problems of the blocks that were skipped.

    `known_of` gives the catalog of a game, by the game's name.
    """
    creatures: list[Creature] = []
    skipped: list[Problem] = []
    for pasted, where in texts:
        with diagnostics.continue_on_error():
            for block in _blocks_of(pasted, where):
                try:
                    with collect_errors() as block_diagnostics:
                        place = replace(where, line=where.line + block.number)
                        known = known_of(_GAMES[block.family])
                        creatures.append(_creature(block, place, known, block_diagnostics))
                except InputError as error:
                    skipped += error.problems
    return _with_distinct_keys(creatures), skipped


def _blocks_of(pasted: str, where: Where) -> list[Block]:
    """Return the stat blocks in a text, and refuse a text with none.

    `where` is the line before the text's first.
    """
    if len(pasted) > limits.FILE_BYTES:
        raise input_error(where, f"the text is over the limit of {limits.FILE_BYTES:,} characters")
    for language, sign in _DATA_FILES.items():
        if sign.search(pasted[:_OPENING]):
            cause = f"this is {language} data, as another tool exports it, and not a stat block"
            raise input_error(where, cause, "Paste the block as a book or a web page prints it")
    lines = lines_of(pasted)
    blocks = blocks_in(lines)
    if not blocks:
        refuse_other_games("this text", "\n".join(line.text for line in lines), where)
        fix = "Paste a whole one, with its armor class, its hit points or hit dice, and its attacks"
        raise input_error(where, "there is no stat block in this text", fix)
    if len(blocks) > limits.IMPORTED:
        raise input_error(
            where, f"there are more stat blocks than the limit of {limits.IMPORTED:,}"
        )
    return blocks


def _with_distinct_keys(creatures: list[Creature]) -> list[Creature]:
    """Return the creatures with a number added to each repeated key, as in `orc-2`."""
    taken = {creature.key for creature in creatures}
    last_number: Counter[str] = Counter()  # for each plain key, the number of its latest creature
    distinct = []
    for creature in creatures:
        key = plain = creature.key
        last_number[plain] += 1
        is_repeated = last_number[plain] > 1
        if is_repeated:
            # Another creature may have `orc-2` as its own key.
            while f"{plain}-{last_number[plain]}" in taken:
                last_number[plain] += 1
            key = f"{plain}-{last_number[plain]}"
            taken.add(key)
        distinct.append(replace(creature, key=key))
    return distinct


def _creature(block: Block, where: Where, known: Known, diagnostics: Diagnostics) -> Creature:
    """Read one block into a creature, with the reader of its family."""
    heading = block.name[: limits.NAME_LENGTH].replace("*", "").strip(" :")
    name = re.sub(rf"^\d+\. |{_HOW_MANY}", "", heading).strip(" :")  # `12. ` numbers a room
    entry = Entry(name or _NO_NAME, where, known)
    # How many there are is for the scenario to say.
    how_many = re.search(_HOW_MANY, heading)
    number = (how_many[1] or how_many[2]) if how_many else "1"
    if number != "1":
        entry.guess(f"the {number} by its name is not used (`count` says how many there are)")
    refuse_other_games(quote(entry.name), "\n".join(line.text for line in block.lines), where)
    challenge = challenge_keys(block)
    if is_third(block):
        entry.guess(f"it is a creature of 3.5, and is played under the game {known.game}")
        block = as_pathfinder(block, entry)
    reader = _FAMILIES[block.family](block, entry)
    reader.read()  # fills in the entry
    entry.keys |= challenge
    words = re.findall(r"[^\W_]+", name.casefold().replace("'", ""))  # of letters and digits
    key = "-".join(words)[:_LONGEST_KEY]
    return Creature(entry.name, key or _NO_NAME, entry.finished(diagnostics))
