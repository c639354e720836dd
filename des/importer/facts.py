"""This module loads the tables of facts.yaml, and makes patterns of its lists."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import yaml

from des.documents.yaml_reader import SAFE_LOADER

T = TypeVar("T")

FACTS: dict[str, Any] = yaml.load(Path(__file__).with_name("facts.yaml").read_bytes(), SAFE_LOADER)


def any_of(patterns: Iterable[str]) -> str:
    """Return a pattern that matches any one of these."""
    return f"(?:{'|'.join(patterns)})"


_IDLE = re.compile(any_of(FACTS["idle_immunities"]))  # `disease`, and others that no fight has
_FILLERS = re.compile(rf"\b{any_of(FACTS['list_fillers'])}\b|[\W_]")  # `and`, or punctuation
_LIST_QUALIFIER = re.compile(any_of(FACTS["list_qualifiers"]))  # the `spells` of `fire spells`


class Vocabulary:
    """A vocabulary maps the words that books have for things to our names for them."""

    def __init__(self, words: Mapping[str, list[str]]) -> None:
        """Compile `words`, which gives the patterns of the printed words for each of our names."""
        self._words = {name: re.compile(any_of(patterns)) for name, patterns in words.items()}
        self.pattern = rf"\b{any_of(regex.pattern for regex in self._words.values())}(?!\w)"

    def name_of(self, word: str) -> str:
        """Return our name for a word that the vocabulary's pattern has matched."""
        return next(name for name, regex in self._words.items() if regex.fullmatch(word))

    def names_in(self, written: str) -> list[str]:
        """Return our names for all the vocabulary's words in a text."""
        return list(dict.fromkeys(map(self.name_of, re.findall(self.pattern, written))))

    def whole_list(self, written: str) -> list[str] | None:
        """Return our names in a list such as `fire and cold`, or None if it has other words."""
        if _LIST_QUALIFIER.search(written):
            return None
        written = _IDLE.sub("", written)
        unknown_words = _FILLERS.sub("", re.sub(self.pattern, "", written))
        if unknown_words:
            return None
        return self.names_in(written)


def row_for(table: Mapping[float, T], number: float) -> T:
    """Return the row with the greatest key that is not above `number`.

    For example, in {1: 19, 4: 17} the row for 3 is 19.
    """
    return table[max(start for start in table if start <= number)]


DAMAGE_TYPES = Vocabulary(FACTS["words_for"])
IMMUNITIES = Vocabulary(FACTS["words_for"] | FACTS["other_immunities"])
CONDITIONS = Vocabulary(FACTS["conditions"])
CREATURE_TYPE = any_of(FACTS["creature_types"])
KINDS = Vocabulary(
    {kind: [f"{kind}s?"] for kind in FACTS["creature_types"]} | {"elf": ["elf|elves"]}
)
HARMLESS = frozenset([*FACTS["harmless"], *FACTS["harmless_whatever_the_text"]])
