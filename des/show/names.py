"""These functions shorten names to fit a small space. No two names get the same short form."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence


def shortened(names: Sequence[str], max_letters: int) -> list[str]:
    """Return each name in at most `max_letters` letters, by cutting out its middle.

    Names that this would make identical are shown from where they differ.
    """
    names_by_cut = defaultdict(list)
    for name in names:
        names_by_cut[_cut(name, max_letters)].append(name)
    short = {}
    for cut, alike in names_by_cut.items():
        if len(alike) == 1:
            short[alike[0]] = cut
        else:
            start = _start_of_difference(alike, max_letters)
            short |= {name: _shown_from(name, start, max_letters) for name in alike}
    return _numbered([short[name] for name in names])


def _shown_from(name: str, start: int, max_letters: int) -> str:
    """Shorten a name that is too long, by keeping the letters from the index `start` onward."""
    if len(name) <= max_letters:
        return name
    rest = "…" + name[start:] if start else name
    return rest if len(rest) <= max_letters else rest[: max_letters - 1] + "…"


def initials(names: Sequence[str]) -> list[str]:
    """Return a label for each name's token on the map: two letters, where that is enough."""
    return _numbered([_initials(name) for name in names], letters_kept=1)


def _start_of_difference(names: list[str], max_letters: int) -> int:
    """Return the index from which to show similar names, so that their difference is in view.

    That is the start of the word in which they differ or, in a long word, two letters before.
    """
    shared = names[0]  # cut down to the start that all the names share
    while not all(name.startswith(shared) for name in names):
        shared = shared[:-1]
    # The word begins after the last space or hyphen (any `\W`) that they share, or else at 0.
    word_start = max((gap.end() for gap in re.finditer(r"\W", shared)), default=0)
    if len(shared) - word_start < max_letters // 2:
        return word_start
    return len(shared) - 2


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


def _numbered(labels: list[str], letters_kept: int | None = None) -> list[str]:
    """Return the labels, with those that are repeated numbered: "Go", "Go" become "Go1", "Go2".

    Given `letters_kept`, only that many letters are kept before the number, as in "G1", "G2".
    """
    occurrences = Counter(labels)
    taken = set(labels)
    unique = []
    last_number: Counter[str] = Counter()
    for label in labels:
        if occurrences[label] == 1:
            unique.append(label)
            continue
        numbered = label
        prefix = label[:letters_kept]
        while numbered in taken:  # skip any number that would give another's label
            last_number[prefix] += 1
            numbered = f"{prefix}{last_number[prefix]}"
        taken.add(numbered)
        unique.append(numbered)
    return unique
