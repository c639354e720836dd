"""These functions shorten names to fit a small space. No two names get the same short form."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence


def shortened(names: Sequence[str], max_letters: int) -> list[str]:
    """Return each name in at most `max_letters` letters, by cutting out its middle.

    Names that this would make identical are shown from where they differ.
    """
    by_cut = defaultdict(list)
    for name in names:
        by_cut[_cut(name, max_letters)].append(name)
    short = {name: cut for cut, group in by_cut.items() for name in group}
    for group in by_cut.values():
        if len(group) == 1:
            continue
        start = _start_of_difference(group, max_letters)
        for name in group:
            if len(name) > max_letters:
                rest = "…" + name[start:] if start else name
                short[name] = rest if len(rest) <= max_letters else rest[: max_letters - 1] + "…"
    return _numbered([short[name] for name in names])


def initials(names: Sequence[str]) -> list[str]:
    """Return a label for each name's token on the map: two letters, where that is enough."""
    return _numbered([_initials(name) for name in names], stem=1)


def _start_of_difference(names: list[str], max_letters: int) -> int:
    """Return the index from which to show similar names, so that their difference is in view.

    That is the start of the word in which they differ or, in a long word, two letters before.
    """
    first, last = min(names), max(names)  # what these two share, all the names share
    shared = 0
    while shared < len(first) and first[shared] == last[shared]:
        shared += 1
    # The word begins after the last space or hyphen (any `\W`) that they share, or else at 0.
    word_start = max(boundary.end() for boundary in re.finditer(r"^|\W", first[:shared]))
    if shared - word_start < max_letters // 2:
        return word_start
    return shared - 2


def _cut(name: str, max_letters: int) -> str:
    """Shorten a name to at most `max_letters` letters, keeping its start and its end."""
    if len(name) <= max_letters:
        return name
    ending = f"…{name[-3:]}"
    return name[: max_letters - len(ending)] + ending


def _initials(name: str) -> str:
    """Return a name's initials for a token, as in "G2" for `goblin-2`."""
    words: list[str] = re.findall(r"[^\W_]+", name) or [name]  # runs of letters and digits
    first, *more = words
    if not more:
        return first[:1].upper() + first[1:2]
    last = more[-1]
    return first[0].upper() + (last if last.isdigit() else last[0].upper())


def _numbered(labels: list[str], stem: int | None = None) -> list[str]:
    """Return the labels, with those that are repeated numbered: "Go", "Go" become "Go1", "Go2".

    Given `stem`, only that many letters are kept before the number, as in "G1", "G2".
    """
    occurrences = Counter(labels)
    taken = set(labels)
    unique = []
    last_number: Counter[str] = Counter()
    for label in labels:
        numbered = label
        prefix = label[:stem]
        while occurrences[label] > 1 and numbered in taken:
            last_number[prefix] += 1
            numbered = f"{prefix}{last_number[prefix]}"
        taken.add(numbered)
        unique.append(numbered)
    return unique
