"""Shorter forms of names, for where there is little room. No two names ever get the same one."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence


def shortened(names: Sequence[str], most: int) -> list[str]:
    """Return each name in at most so many letters: cut in the middle,
    or else to where it differs.
    """
    alike = defaultdict(list)
    for name in names:
        alike[_cut(name, most)].append(name)
    short = {name: cut for cut, group in alike.items() for name in group}
    for group in (group for group in alike.values() if len(group) > 1):
        first, last = min(group), max(group)
        shared = next((n for n in range(len(first)) if first[n] != last[n]), len(first))
        start = max(0, *(found.end() for found in re.finditer(r"^|\W", first[:shared])))
        start = start if shared - start < most // 2 else shared - 2
        for name in (name for name in group if len(name) > most):
            rest = "…" * bool(start) + name[start:]
            short[name] = rest if len(rest) <= most else rest[: most - 1] + "…"
    return _numbered([short[name] for name in names])


def initials(names: Sequence[str]) -> list[str]:
    """Return a label for each name's token: two letters, where that is enough."""
    return _numbered([_initials(name) for name in names], stem=1)


def _cut(name: str, most: int) -> str:
    """Shorten a name to at most so many letters, keeping its start and its end."""
    return name if len(name) <= most else f"{name[: most - 4]}…{name[-3:]}"


def _initials(name: str) -> str:
    """Return a name's initials for a token, as in "G2" for `goblin-2`."""
    words: list[str] = re.findall(r"[^\W_]+", name) or [name]
    first, *more = words
    if more and more[-1].isdigit():
        return first[0].upper() + more[-1]
    return first[:1].upper() + (more[-1][0].upper() if more else first[1:2])


def _numbered(labels: list[str], stem: int | None = None) -> list[str]:
    """Return the labels with a number on each that is repeated, after its first `stem` letters."""
    times, taken, found = Counter(labels), set(labels), []
    numbers: Counter[str] = Counter()
    for label in labels:
        numbered, start = label, label[:stem]
        while times[label] > 1 and numbered in taken:
            numbers[start] += 1
            numbered = f"{start}{numbers[start]}"
        taken.add(numbered)
        found.append(numbered)
    return found
