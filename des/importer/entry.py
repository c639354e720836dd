"""The catalog entry that a stat block becomes, with what was left out and what was guessed."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeVar

from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, Text, from_python, slug, text
from des.documents.problems import InputError, Where, input_error, quote
from des.formats.scenario_file import MemberFile
from des.formats.sheet_file import SheetKeyFile, read_sheet
from des.importer.facts import FACTS
from des.importer.prose import effects_on_victim, in_short, name_and_detail
from des.importer.riders import Keys as Keys
from des.importer.riders import with_rest_for_the_immune
from des.importer.templates import Reading

T = TypeVar("T")

_LAST_KEYS = ("weapons", "routine", "routines", "slots", "spells", "auras", "when_hit", "on_death")
_LONGEST_FIELD, _LONGEST_NOTE = 3_000, 200
_AROUND_A_NAME = re.compile(r"\b(?:its|his|her|their|the|an?|attacks?)\b")  # `its bite attack`
_TURNS = re.compile(r"(\S+) turn(s?)")  # `3 turns`
_STEM = 5  # letters, which `paralysis` and `paralyzed` share


@dataclass(frozen=True)
class Known:
    """A game's name, and the weapons, spells and features that an entry may name."""

    game: str
    weapons: Mapping[str, Section]
    spells: Mapping[str, Section]
    features: Mapping[str, Section]
    sheet: dict[str, SheetKeyFile]  # the keys that the game declares


class Entry:
    """A catalog entry in the making, which the reader of each family fills in."""

    def __init__(self, name: str, where: Where, known: Known) -> None:
        """Start an empty entry. `where` is the block's place in the text, for errors."""
        self.name = name
        self.where = where
        self.known = known
        self.keys: Keys = {}  # all but the weapons, routines and notes
        self.weapons: list[Keys] = []
        self.routines: list[list[str]] = []  # each has a weapon's name for each attack
        self.features: dict[str, Keys | str | None] = {}  # each with its parameters or its value
        self.classes: dict[str, int] = {}  # the level in each class that its block names
        self.printed_slots: dict[str, str] = {}  # by level, even if no spell is played from them
        self.unplayed_attacks: list[str] = []  # the names of those whose effect is left out
        # These two are ordered sets of notes.
        self._left_out: dict[str, None] = {}
        self._guessed: dict[str, None] = {}

    def leave_out(self, what: str, written: str = "") -> None:
        """Record that `what` is not played.

        Given its `written` text, the note adds what it does to a victim, as in `wail (stunned)`.
        """
        # An effect that the name shows already, as `paralysis` shows `paralyzed`, is not added.
        effects = [effect for effect in effects_on_victim(written) if effect[:_STEM] not in what]
        note = (what or written).strip(" .,;")[:_LONGEST_NOTE]
        if effects:
            note += f" ({', '.join(effects)})"
        self._left_out[note] = None

    def leave_out_rest(self, name: str, reading: Reading) -> None:
        """Record the guesses and the unplayed sentences of an ability that is otherwise played."""
        for note in reading.guesses:
            self.guess(note)
        if any("remedy" in effect for effect in reading.effects):
            self.guess(f"nobody uses the remedy for its {name} during the fight")
        if any("unnamed_save" in effect for effect in reading.effects):
            self.guess(f"the save against its {name} is Fortitude")
        if sentences := [*reading.not_understood, *reading.not_played]:
            self.leave_out_part(name, sentences[0], ". ".join(sentences))

    def leave_out_part(self, name: str, sentence: str, rest: str = "") -> None:
        """Record that one sentence of an ability is not played, by quoting its first words.

        `rest` is all of the unplayed text, if that is more than the sentence.
        """
        self.leave_out(f'part of {name} ("{in_short(sentence)}")', rest or sentence)

    def guess(self, what: str) -> None:
        """Record a reading that the block did not settle."""
        self._guessed[what[:_LONGEST_NOTE]] = None

    def note_slow_disease(self, written: str) -> None:
        """Say that an ability which is passed over is a slow disease, if its words show that."""
        if disease := re.search(r"disease|fever|lycanthropy", written.lower()):
            self.guess(f"its {disease[0]} is too slow to matter in a fight")

    @property
    def left_out(self) -> list[str]:
        """Return the notes on all that is not played, in the order that they were made."""
        played = self._played_names()
        notes = []
        for note in filter(None, self._left_out):
            name, _ = name_and_detail(note)
            # One place in a block may give an ability's numbers, and another say more of it.
            notes.append(f"part of {note}, beyond its numbers" if name in played else note)
        return notes

    def _played_names(self) -> set[str]:
        """Return the names of the entry's traits, powers, auras, weapons and their riders."""
        parts: list[Keys | str] = [*self.weapons]
        for key in ("spells", "auras", "when_hit", "on_death"):
            parts += self.keys.get(key, ())
        for weapon in self.weapons:
            if weapon["damage"] == 0 and not weapon.keys() & {"plus", "then"}:
                parts.remove(weapon)  # it only stands in for an attack that is left out
            parts += weapon.get("plus", ())
        names = {part if isinstance(part, str) else part.get("name", "") for part in parts}
        return names | {key.replace("_", " ") for key in self.keys.keys() - set(_LAST_KEYS)}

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
        """Return what `reader` makes of a printed value, or None if it refuses the value."""
        try:
            return reader(text(written, self.where))
        except InputError:
            return None

    def put(self, key: str, written: str, reader: Callable[[Text], object], label: str) -> None:
        """Set a key to the printed text if `reader` accepts it, or else leave it out as `label`."""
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
        """Add a weapon unless it is there already, and return its name.

        The name gets a number if a different weapon has it.
        """
        if len(self.weapons) >= limits.GEAR:
            raise self._too_many("weapons")
        by_slug = {slug(other["name"]): other for other in self.weapons}
        numbered = dict(weapon)
        number = 1
        while slug(numbered["name"]) in by_slug and numbered not in self.weapons:
            number += 1
            numbered["name"] = f"{weapon['name']}-{number}"
        if numbered not in self.weapons:
            self.weapons.append(numbered)
        return str(numbered["name"])

    def add_routine(self, names: list[str]) -> None:
        """Add a list of weapon names as a routine, unless it is empty or is there already."""
        if names and names not in self.routines:
            self.routines.append(names)
        if len(self.routines) > limits.GEAR:
            raise self._too_many("routines")

    def weapon_called(self, written: str) -> Keys | None:
        """Return the weapon that some words refer to, or None.

        For example, `its claws` is the claw, and `sword` is the longsword. But `vicious bite` is
        not the bite, as its other word may be a rule.
        """
        # The list is reversed so that, of two weapons with one stem, the first is kept.
        by_stem = {_stem(weapon["name"]): weapon for weapon in reversed(self.weapons)}
        wanted = _stem(written)
        if wanted not in by_stem:
            wanted = _stem(_AROUND_A_NAME.sub("", written.lower()))
        if wanted in by_stem:
            return by_stem[wanted]
        for stem, weapon in by_stem.items():
            if wanted and wanted in stem:
                return weapon
        return None

    def finished(self, diagnostics: Diagnostics) -> Keys:
        """Return the entry's keys in the order of a stat block, checked as a catalog's are."""
        if not self.weapons:
            # A member with no weapon would be given a punch, so add one that does nothing.
            name = next(iter(self.unplayed_attacks), "harmless touch")
            self.weapons.append({"name": name, "kind": "natural", "damage": 0})
        features = [
            name if value is None else {name: value} for name, value in self.features.items()
        ]
        keys = {"game": self.known.game} | self.keys | {"features": features}
        keys |= {"weapons": self.weapons} | self._routine_keys()
        self._adapt_to_game(keys)
        _keep_effects_on_the_immune(keys)
        # Removing keys and adding them again moves them to the end.
        last_keys = {key: keys.pop(key, None) for key in _LAST_KEYS}
        keys |= last_keys | {"left_out": self.left_out, "guessed": list(self._guessed)}
        keys = {key: _plain(value) for key, value in keys.items() if value not in (None, [], {})}
        self._check(keys, diagnostics)
        return keys

    def _check(self, keys: Keys, diagnostics: Diagnostics) -> None:
        """Read the finished keys as a scenario would, so that a bad value is reported now."""
        if len(self.weapons) + len(keys.get("spells", ())) > limits.GEAR:
            raise self._too_many("weapons and spells")
        # A spell with a `base` cannot be checked until the catalog has filled it in.
        custom_spells = [spell for spell in keys.get("spells", ()) if "base" not in spell]
        written = from_python(keys | {"spells": custom_spells}, self.where)
        member = MemberFile.read(written.without("features"), diagnostics)
        read_sheet(self.known.sheet, member.written, diagnostics)

    def _adapt_to_game(self, value: object) -> None:
        """Replace each condition or unit of time that the game lacks, at any depth."""
        if isinstance(value, list):
            for item in value:
                self._adapt_to_game(item)
        elif isinstance(value, dict):
            played_as = FACTS["conditions_played_as"].get(self.known.game, {})
            for key in ("condition", "mark"):
                if nearest := played_as.get(value.get(key)):
                    self.guess(f"{value[key]} is played as {nearest}")
                    value[key] = nearest
            for key in ("lasts", "duration", "after"):
                turns = _TURNS.fullmatch(str(value.get(key)))
                if turns and self.known.game not in FACTS["games_with_long_turns"]:
                    value[key] = f"{turns[1]} round{turns[2]}"
                    self.guess(f"{turns[0]} is taken for {value[key]}")
            self._adapt_to_game(list(value.values()))

    def _routine_keys(self) -> Keys:
        """Return the `routine` or `routines` key.

        Natural weapons that strike singly need one each, as they would otherwise all make one
        routine.
        """
        natural = [weapon["name"] for weapon in self.weapons if weapon.get("kind") == "natural"]
        if any(len(routine) > 1 for routine in self.routines):
            routines = self.routines
        elif len(natural) > 1:
            routines = [[name] for name in natural]
        else:
            routines = []
        written = [_with_counts(routine) for routine in routines]
        return {"routine": written[0]} if len(written) == 1 else {"routines": written}

    def _too_many(self, what: str) -> InputError:
        """Return the error for a creature with more entries under a key than the limit."""
        cause = f"{quote(self.name)} has more under {what} than the limit of {limits.GEAR}"
        return input_error(self.where, cause)


def _keep_effects_on_the_immune(keys: Keys) -> None:
    """Follow each rider that has damage and another effect with one for those who are immune."""
    for key in ("plus", "auras", "when_hit", "on_death"):
        if key in keys:
            keys[key] = [part for rider in keys[key] for part in with_rest_for_the_immune(rider)]
    for key in ("weapons", "spells", "forms"):
        for gear in keys.get(key, ()):
            _keep_effects_on_the_immune(gear)


def _with_counts(routine: list[str]) -> list[str]:
    """Shorten each run of one weapon in a routine, so that `claw, claw, bite` is `2 claw, bite`."""
    shortened = []
    for name, run in groupby(routine):
        times = len(list(run))
        shortened.append(f"{times} {name}" if times > 1 else name)
    return shortened


def _stem(name: str) -> str:
    """Reduce an attack's name to a form in which its singular and plural are equal."""
    return re.sub(r"s\b|\W", "", name.lower().replace("hooves", "hoof"))  # `claws` is `claw`


def _plain(value: Any) -> Any:
    """Return a deep copy with digits as integers, so that its YAML has no quotes or anchors."""
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, str):
        return int(value) if re.fullmatch(r"-?[0-9]{1,9}", value) else str(value)
    return value
