"""The catalog entry that a stat block becomes, with what was left out and what was guessed."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count, groupby
from typing import Any, TypeVar

from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, Text, from_python, slug, text
from des.documents.problems import InputError, Where, input_error, quote
from des.formats.scenario_file import MemberFile
from des.formats.sheet_file import SheetKeyFile, read_sheet
from des.importer.prose import at_stake, in_short
from des.importer.templates import Reading

T = TypeVar("T")
Keys = dict[str, Any]

_LAST = ("weapons", "routine", "routines", "slots", "spells", "auras", "when_hit", "on_death")
_LONGEST_FIELD, _LONGEST_NOTE = 3_000, 200
_STEM = 5  # letters, which `paralysis` and `paralyzed` share


@dataclass(frozen=True)
class Known:
    """The gear of the bundled catalog, which an entry may take as a base."""

    weapons: Mapping[str, Section]
    spells: Mapping[str, Section]
    sheet: dict[str, SheetKeyFile]  # the keys that the game declares


class Entry:
    """A catalog entry in the making, which the reader of each family fills in."""

    def __init__(self, name: str, where: Where, known: Known) -> None:
        self.name = name
        self.where = where
        self.known = known
        self.keys: Keys = {}
        self.weapons: list[Keys] = []
        self.routines: list[list[str]] = []
        self.for_the_fallen: dict[str, Keys] = {}  # attacks on the prone alone, not yet played
        self._left_out: dict[str, None] = {}
        self._guessed: dict[str, None] = {}

    def leave_out(self, what: str, written: str = "") -> None:
        """Record what is not played. With its text, the note says more: `wail (stunned)`."""
        does = ", ".join(one for one in at_stake(written) if one[:_STEM] not in what)
        self._left_out[what.strip(" .,;")[:_LONGEST_NOTE] + f" ({does})" * bool(does)] = None

    def leave_out_rest(self, name: str, reading: Reading) -> None:
        """Record the sentences of an ability that are not played, though the ability is."""
        if sentences := [*reading.not_understood, *reading.not_played]:
            self.leave_out_part(name, sentences[0], ". ".join(sentences))

    def leave_out_part(self, name: str, sentence: str, rest: str = "") -> None:
        """Record that one sentence of an ability is not played, by quoting its first words."""
        self.leave_out(f'part of {name} ("{in_short(sentence)}")', rest or sentence)

    def guess(self, what: str) -> None:
        """Record a reading that the block did not settle."""
        self._guessed[what[:_LONGEST_NOTE]] = None

    @property
    def left_out(self) -> list[str]:
        """Return the notes on all that is not played, in the order that they were made."""
        return list(filter(None, self._left_out))

    def lacks(self, what: str) -> InputError:
        """Return the error to raise for a block with a part missing."""
        cause = f"the stat block of {quote(self.name)} has no {what}"
        return input_error(self.where, cause, "Paste all of it, from its name to its attacks")

    def check_lengths(self, fields: Mapping[str, str]) -> None:
        """Refuse a block in which any field is past the limit of length."""
        for written in fields.values():
            if len(written) > _LONGEST_FIELD:
                cause = f"{quote(written)} is over the limit of {_LONGEST_FIELD:,} characters"
                raise input_error(self.where, f"in the stat block of {quote(self.name)}, {cause}")

    def read(self, reader: Callable[[Text], T], written: str) -> T | None:
        """Return what one of the readers of printed values makes of it,
        or None if it is refused.
        """
        try:
            return reader(text(written, self.where))
        except InputError:
            return None

    def put(self, key: str, written: str, reader: Callable[[Text], object], label: str) -> None:
        """Set a key to the text as printed, if the key can take that."""
        if self.read(reader, written) is None:
            self.leave_out(f"{label} {written}")
        else:
            self.keys[key] = written

    def add(self, key: str, *items: object) -> None:
        """Add to the list under a key those items that it does not have yet."""
        for item in items:
            if item not in self.keys.setdefault(key, []):
                self.keys[key].append(item)
            if len(self.keys[key]) > limits.GEAR:
                raise self._too_many(key)

    def add_weapon(self, weapon: Keys) -> str:
        """Add a weapon and give its name, which gets a number if another weapon has it already."""
        if len(self.weapons) >= limits.GEAR:
            raise self._too_many("weapons")
        taken = {slug(one["name"]): one for one in self.weapons}
        for number in count(1):
            named = weapon | {"name": weapon["name"] + f"-{number}" * (number > 1)}
            if slug(named["name"]) not in taken:
                self.weapons.append(named)
            if named in self.weapons:
                break
        return str(named["name"])

    def add_routine(self, names: list[str]) -> None:
        """Add a list of weapon names as a routine, unless it is empty or is there already."""
        if names and names not in self.routines:
            self.routines.append(names)
        if len(self.routines) > limits.GEAR:
            raise self._too_many("routines")

    def weapon_called(self, written: str) -> Keys | None:
        """Return the weapon that some words refer to: `its claws` is the claw, and `sword` the
        longsword.
        """
        stems = {_stem(one["name"]): one for one in reversed(self.weapons)}
        wanted = _stem(written)
        near = (one for stem, one in stems.items() if wanted and (wanted in stem or stem in wanted))
        return stems.get(wanted) or next(near, None)

    def finished(self, diagnostics: Diagnostics) -> Keys:
        """Return the entry's keys, in the order of a stat block,
        checked as a catalog's would be.
        """
        if not self.weapons:
            # Or it would be given a punch.
            self.weapons.append({"name": "no attack", "kind": "natural", "damage": 0})
        keys = self.keys | {"weapons": self.weapons} | self._routine_keys()
        last = {key: keys.pop(key, None) for key in _LAST}
        keys |= last | {"left_out": self.left_out, "guessed": list(self._guessed)}
        keys = {key: _plain(one) for key, one in keys.items() if one not in (None, [], {})}
        if len(self.weapons) + len(keys.get("spells", ())) > limits.GEAR:
            raise self._too_many("weapons and spells")
        own = [one for one in keys.get("spells", ()) if "base" not in one]
        member = MemberFile.read(from_python(keys | {"spells": own}, self.where), diagnostics)
        read_sheet(self.known.sheet, member.written, diagnostics)
        return keys

    def _routine_keys(self) -> Keys:
        """Return the `routine` or `routines` key.

        Natural weapons that strike singly need one each, as they would otherwise all make one
        routine.
        """
        natural = [one["name"] for one in self.weapons if one.get("kind") == "natural"]
        routines = [one for one in self.routines if len(one) > 1]
        if not routines and len(natural) > 1:
            routines = [[name] for name in natural]
        elif routines:
            routines = self.routines
        short = [[_times(name, len(list(run))) for name, run in groupby(one)] for one in routines]
        return {"routine": short[0]} if len(short) == 1 else {"routines": short}

    def _too_many(self, what: str) -> InputError:
        """Return the error for a creature with more entries under a key than the limit."""
        cause = f"{quote(self.name)} has more under {what} than the limit of {limits.GEAR}"
        return input_error(self.where, cause)


def _times(name: str, times: int) -> str:
    """Write a weapon's name for a routine, as in `2 claw`."""
    return f"{times} {name}" if times > 1 else name


def _stem(name: str) -> str:
    """Reduce an attack's name to a form in which its singular and plural are equal."""
    return re.sub(r"s\b|\W", "", name.lower().replace("hooves", "hoof"))


def _plain(value: Any) -> Any:
    """Return a copy with numbers as numbers and nothing shared, so that its YAML has no quotes or
    anchors.
    """
    if isinstance(value, dict):
        return {str(key): _plain(one) for key, one in value.items()}
    if isinstance(value, list):
        return [_plain(one) for one in value]
    if isinstance(value, str):
        return int(value) if re.fullmatch(r"-?[0-9]{1,9}", value) else str(value)
    return value
