"""Plurals and lists in English, for every layer's messages."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

_MAX_NAMES = 12


def plural(noun: str, number: Fraction | float) -> str:
    """Return a noun with an "s" added, unless the number is 1."""
    return noun if number == 1 else f"{noun}s"


def possessive(name: str) -> str:
    """Return a name's possessive, as in "the ogre's", "the raiders'" or "Marcus's"."""
    is_plural = name.endswith("s") and not name.endswith(("ss", "us", "is"))
    return f"{name}'" if is_plural else f"{name}'s"


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, as in "1 fight" or "2,000 fights"."""
    return f"{number:,} {plural(noun, number)}"


def listed(names: Sequence[str]) -> str:
    """Join names as in "a, b and c". A long list ends with how many more there are."""
    if len(names) > _MAX_NAMES:
        shown = names[: _MAX_NAMES - 2]
        names = [*shown, f"{len(names) - len(shown)} more"]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def rules_named(games: Iterable[str], rulesets: Iterable[str]) -> str:
    """Return the names of some games and rulesets, each once, as in "5e under rounds"."""
    return f"{listed(list(dict.fromkeys(games)))} under {listed(list(dict.fromkeys(rulesets)))}"


def long_time(seconds: Fraction) -> str:
    """Return a long time as in "1 hour 30 minutes", or "" if it is better told in smaller units.

    A time is long from 10 minutes, and then rounded, or from 2 if it is a whole number of them.
    """
    if seconds < 120 or (seconds < 600 and seconds % 60):
        return ""
    hours, minutes = divmod(round(seconds / 60), 60)
    parts = ((hours, "hour"), (minutes, "minute"))
    return " ".join(counted(number, unit) for number, unit in parts if number)
