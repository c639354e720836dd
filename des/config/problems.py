"""Mistakes in the input: where they are, what is wrong, and the likely fix."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

_MOST_SHOWN = 50
_MOST_LISTED = 16


@dataclass(frozen=True)
class Where:
    """A line of a file, or a flag or call that gave a value."""

    source: str
    line: int = 0
    folder: Path | None = None  # what a path written here is relative to
    trusted: bool = False  # given by the user in person, so it may name Python code

    def __str__(self) -> str:
        return f"{self.source}:{self.line}" if self.line else self.source


@dataclass(frozen=True)
class Problem:
    where: Where | None
    cause: str
    fix: str = ""

    def __str__(self) -> str:
        place = f"{self.where}: " if self.where else ""
        return f"{place}{self.cause}" + (f". {self.fix}" if self.fix else "")


class InputError(ValueError):
    """Bad input. `problems` holds every mistake that was found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def mistake(at: object, cause: str, fix: str = "") -> InputError:
    """The error to raise for a value from a document, a Where, or None."""
    where = at if isinstance(at, Where) else getattr(at, "where", None)
    return InputError(Problem(where, cause, fix))


_found: ContextVar[dict[Problem, None]] = ContextVar("problems")


@contextmanager
def gathering() -> Iterator[None]:
    """Report all the mistakes noted inside as one InputError."""
    found: dict[Problem, None] = {}
    token = _found.set(found)
    try:
        yield
    except InputError as error:
        found.update(dict.fromkeys(error.problems))
    finally:
        _found.reset(token)
    if found:
        raise InputError(*sorted(found, key=_place)) from None


def note(error: InputError) -> None:
    """Keep a mistake for the report and go on, so that one run finds them all."""
    found = _found.get(None)
    if found is None or len(found) >= _MOST_SHOWN:
        raise error
    found.update(dict.fromkeys(error.problems))


@contextmanager
def noting() -> Iterator[None]:
    """Note a mistake raised inside, and go on after the block."""
    try:
        yield
    except InputError as error:
        note(error)


def mistakes_so_far() -> int:
    return len(_found.get({}))


def suggest(wrong: str, names: Iterable[str]) -> str:
    known = {name.casefold(): name for name in sorted(names)}
    near = difflib.get_close_matches(wrong.casefold()[:100], known, n=1, cutoff=0.6)
    if near:
        return f"Did you mean {quote(known[near[0]])}?"
    more = " ..." if len(known) > _MOST_LISTED else ""
    return f"Choose from: {', '.join(list(known.values())[:_MOST_LISTED])}{more}" if known else ""


def unknown(name: str, what: str, names: Iterable[str], at: object = None) -> InputError:
    return mistake(at or name, f"unknown {what} {quote(name)}", suggest(name, names))


def quote(value: object) -> str:
    """Users' text for a message: short, and with no control characters."""
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    text = str(value)
    return repr(text if len(text) <= 80 else text[:77] + "...")


def _place(problem: Problem) -> tuple[str, int]:
    return (problem.where.source, problem.where.line) if problem.where else ("", 0)
