"""An error in the input says where it is, what is wrong, and the likely fix."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

_MAX_LISTED = 16  # names in a "Choose from" list
_LIKELY = 0.7  # how similar a name must be to be suggested
_SURE = 0.75  # how similar a name must be for loading to go on as if it had been written
_SHORT_NAME = 3  # characters
_MAX_COMPARED = 100  # characters of a wrong name
_MAX_QUOTED = 80  # characters
# What stat blocks call things, where that is too unlike our word to be taken for a typo.
_SYNONYMS = {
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


# It never changes, but is not `frozen`: that is slow to make, and there is one for each line read.
@dataclass(unsafe_hash=True)
class Where:
    """A line of a file, or a flag or call that gave a value."""

    source: str
    line: int = 0
    folder: Path | None = None  # what a path written here is relative to
    trusted: bool = False  # given by the user in person, so it may name Python code
    stored: bool = False  # in a log or a result, perhaps a stranger's, so it may name no file
    editable: bool = False  # stored, but the person who wrote it can still correct it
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
    unknown: tuple[str, str] | None = field(default=None, compare=False)  # (kind of name, name)
    guess: str = field(default="", compare=False)  # the name that was surely meant
    # True if one stat block's values cause the problem, so that another might not have it.
    depends_on_stat_block: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        place = f"{self.where}: " if self.where and self.where.source else ""
        fix = f". {self.fix}" if self.fix else ""
        return f"{place}{self.cause}{fix}"


class InputError(ValueError):
    """Bad input. `problems` holds every mistake that was found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def input_error(
    at: object, cause: str, fix: str = "", depends_on_stat_block: bool = False
) -> InputError:
    """Return an error to raise, which points at `at`: a value from a document, a Where, or None.

    `depends_on_stat_block` says that one stat block's values cause the error, and not a rule.
    """
    where = at if isinstance(at, Where) else getattr(at, "where", None)
    return InputError(
        Problem(where, cause, fix, value_id=id(at), depends_on_stat_block=depends_on_stat_block)
    )


def nearest(wrong: str, names: Iterable[str], min_similarity: float = _SURE) -> str:
    """Return the name that is most similar to a misspelled one, or "" if none is similar enough."""
    by_lowercase = {name.casefold(): name for name in sorted(names)}
    # A synonym counts as another spelling, so `strength` finds `str`.
    by_synonym = {synonym: name for synonym, name in _SYNONYMS.items() if name in by_lowercase}
    by_spelling = by_synonym | by_lowercase
    wrong = wrong.casefold()[:_MAX_COMPARED]
    # A short name is often inside a longer, unrelated word, as `int` is in `init`.
    candidates = [
        spelling
        for spelling in by_spelling
        if len(spelling) > _SHORT_NAME or len(wrong) <= len(spelling) or wrong.startswith(spelling)
    ]
    matches = difflib.get_close_matches(wrong, candidates, n=1, cutoff=min_similarity)
    return by_spelling[matches[0]] if matches else ""


def suggest(wrong: str, names: Iterable[str]) -> str:
    """Return a hint for a wrong name: the name that was likely meant, or else a list of choices."""
    known = sorted(set(names))
    if not known:
        return ""
    letters = sorted(wrong[:_MAX_COMPARED].casefold())
    anagrams = [name for name in known if sorted(name.casefold()) == letters]
    likely = nearest(wrong, known, _LIKELY)
    if not likely and anagrams:  # swapped letters make a short name look very different
        likely = anagrams[0]
    if likely:
        return f"Did you mean {quote(likely)}?"
    ellipsis = " ..." if len(known) > _MAX_LISTED else ""
    return f"Choose from: {', '.join(known[:_MAX_LISTED])}{ellipsis}"


def unknown(name: str, what: str, names: Iterable[str], at: object = None) -> InputError:
    """Return the error to raise for a name that is not in `names`, with a suggested fix.

    `what` is the kind of name, such as "weapon". The error points at `at`, or else at `name`.
    """
    names = list(names)
    error = input_error(at or name, f"unknown {what} {quote(name)}", suggest(name, names))
    problem = replace(error.problems[0], unknown=(what, name), guess=nearest(name, names))
    return InputError(problem)


def quote(value: object) -> str:
    """Return a user's value for a message: in quotes, cut short, and with no control characters."""
    if isinstance(value, dict):
        return "a mapping"
    if isinstance(value, list):
        return "a list"
    if value is None:
        return "nothing"
    text = str(value)
    if len(text) > _MAX_QUOTED:
        text = text[: _MAX_QUOTED - len("...")] + "..."
    return repr(text)
