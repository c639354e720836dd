"""Mistakes in the input: where they are, what is wrong, and the likely fix."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

_MOST_LISTED = 16
# How alike a name must be to suggest it, and to go on as if it were meant.
_LIKELY, _SURE = 0.7, 0.75
_SHORT = 3
# What stat blocks call things, where that is too unlike our word to be taken for a typo.
_OTHER_WORDS = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
    "hit points": "hp",
    "health": "hp",
    "hd": "hit_dice",
    "mv": "speed",
    "move": "speed",
    "dmg": "damage",
    "armor class": "ac",
    "to hit": "attack_bonus",
    "bab": "base_attack",
    "critical": "crit",
    "damage reduction": "dr",
    "position": "at",
    "number": "count",
    "movement": "speed",
    "teams": "sides",
    "tactic": "agent",
    "radius": "area",
    "description": "about",
}


@dataclass(frozen=True)
class Where:
    """A line of a file, or a flag or call that gave a value."""

    source: str
    line: int = 0
    folder: Path | None = None  # what a path written here is relative to
    trusted: bool = False  # given by the user in person, so it may name Python code
    stored: bool = False  # in a log or a result, perhaps a stranger's, so it may name no file
    editable: bool = False  # though it is stored, its writer is there to put it right
    pasted: bool = False  # it was read from a printed stat block

    def __str__(self) -> str:
        return f"{self.source}:{self.line}" if self.line else self.source


@dataclass(frozen=True)
class Problem:
    """One mistake: its place, its cause and, if one is known, its fix."""

    where: Where | None
    cause: str
    fix: str = ""
    value_id: int = field(default=0, compare=False)  # the `id` of the value that it is about
    unknown: tuple[str, str] | None = field(default=None, compare=False)  # what, and its name
    guess: str = field(default="", compare=False)  # the name that was surely meant
    of_values: bool = field(default=False, compare=False)  # another stat block may not have it

    def __str__(self) -> str:
        place = f"{self.where}: " if self.where and self.where.source else ""
        return f"{place}{self.cause}" + (f". {self.fix}" if self.fix else "")


class InputError(ValueError):
    """Bad input. `problems` holds every mistake that was found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def input_error(at: object, cause: str, fix: str = "", of_values: bool = False) -> InputError:
    """Return an error to raise. `at` is a value from a document, a Where, or None."""
    where = at if isinstance(at, Where) else getattr(at, "where", None)
    return InputError(Problem(where, cause, fix, value_id=id(at), of_values=of_values))


def nearest(wrong: str, names: Iterable[str], alike: float = _SURE) -> str:
    """Return the name that is most like the wrong one, or "" if none is alike enough."""
    known = {name.casefold(): name for name in sorted(names)}
    known = {other: word for other, word in _OTHER_WORDS.items() if word in known} | known
    wrong = wrong.casefold()[:100]
    # A short name is inside many a word that has nothing to do with it, as `int` is in `init`.
    likely = [n for n in known if len(n) > _SHORT or len(wrong) <= len(n) or wrong.startswith(n)]
    near = difflib.get_close_matches(wrong, likely, n=1, cutoff=alike)
    return known[near[0]] if near else ""


def suggest(wrong: str, names: Iterable[str]) -> str:
    """Return a fix for a wrong name: the one that was likely meant,
    or else those to choose from.
    """
    known = sorted(set(names))
    swapped = [name for name in known if sorted(name.casefold()) == sorted(wrong[:100].casefold())]
    if near := nearest(wrong, known, _LIKELY) or next(iter(swapped), ""):
        return f"Did you mean {quote(near)}?"
    more = " ..." if len(known) > _MOST_LISTED else ""
    return f"Choose from: {', '.join(known[:_MOST_LISTED])}{more}" if known else ""


def unknown(name: str, what: str, names: Iterable[str], at: object = None) -> InputError:
    """Return the error to raise for a name that is none of `names`. `what` is the sort of name."""
    names = list(names)
    error = input_error(at or name, f"unknown {what} {quote(name)}", suggest(name, names))
    return InputError(replace(error.problems[0], unknown=(what, name), guess=nearest(name, names)))


def quote(value: object) -> str:
    """Return a user's value for a message: in quotes, cut short, and with no control characters."""
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    if value is None:
        return "nothing"
    text = str(value)
    return repr(text if len(text) <= 80 else text[:77] + "...")
