"""This module tells lore from what may be a rule, in the description of an old-school creature.

A sentence may be a rule if it has a number or a word of a fight. It is lore all the same if it is
on a topic, such as treasure, that accounts for every one of those.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from des.importer.facts import CONDITIONS, FACTS, any_of

_LONGEST_SENTENCE = 400
# `2d6`, `30%`, `save` or `stunned`
_SIGN_OF_A_RULE = re.compile(
    rf"[+-]?\d[\dd,%/+-]*|\b{any_of(FACTS['rule_words'])}\b|{CONDITIONS.pattern}"
)
# a measurement such as `8 feet tall`, or an idiom
_NO_RULE = re.compile(any_of([*FACTS["measurements"], *(rf"\b{i}\b" for i in FACTS["idioms"])]))
_LIMIT = re.compile(rf"\b{any_of(FACTS['limits'])}\b")  # `unless`, `if`


@dataclass(frozen=True)
class _Topic:
    """A subject outside the fight, such as treasure, whose sentences can look like rules."""

    about: re.Pattern[str]  # finds a word that puts a sentence on this topic
    excuses: re.Pattern[str]  # matches the signs of a rule that are normal on this topic
    unless: re.Pattern[str] | None  # finds a word that takes a sentence off this topic

    def is_of(self, sentence: str) -> bool:
        """Return whether a sentence in lower case is on this topic."""
        is_barred = self.unless is not None and self.unless.search(sentence)
        return bool(self.about.search(sentence)) and not is_barred


def _whole_words(patterns: list[str]) -> re.Pattern[str]:
    """Compile a pattern for any one of these as whole words. `<title>` is any leader's title."""
    pattern = any_of(patterns).replace("<title>", any_of(FACTS["titles"]))
    return re.compile(rf"(?<!\w){pattern}(?!\w)")


_TOPICS = [
    _Topic(
        _whole_words(topic["about"]),
        re.compile(any_of(topic["excuses"])),
        _whole_words(topic["unless"]) if "unless" in topic else None,
    )
    for topic in FACTS["topics"].values()
]


def may_be_a_rule(sentence: str) -> bool:
    """Return whether a sentence has a number or a word of a fight that no topic accounts for."""
    if len(sentence) > _LONGEST_SENTENCE:
        return True
    lower = sentence.lower()
    signs = _SIGN_OF_A_RULE.findall(_NO_RULE.sub(" ", lower))
    topics = [topic for topic in _TOPICS if topic.is_of(lower)] if signs else []
    for sign in signs:
        is_excused = any(topic.excuses.fullmatch(sign) for topic in topics)
        if not is_excused:
            return True
    return False


def is_on_another_topic(sentence: str) -> bool:
    """Return whether a sentence shows itself to be lore, and does not just lack signs of a rule."""
    return not may_be_a_rule(sentence) and any(topic.is_of(sentence.lower()) for topic in _TOPICS)


def own_names(creature: str) -> list[str]:
    """Return the parts of a creature's name to ignore when its sentences are judged as lore.

    They are the whole name if it has several words, and any title of a leader in it. Otherwise the
    `flame` of `flame newt` would look like a rule, and a shaman's own rules like those of a leader.
    """
    parts = re.findall(r"[a-z][a-z' -]*[a-z]", creature.lower())  # `newt` and `flame`
    whole = " ".join(reversed(parts[:2]))  # `Newt, Flame` is a flame newt
    titles = [title for title in FACTS["titles"] if title in whole]
    return [whole, *titles] if " " in whole else titles


def is_an_aside(clause: str) -> bool:
    """Return whether a clause is lore, and cannot limit a rule that follows it in its sentence."""
    return not _LIMIT.search(clause) and not may_be_a_rule(clause)
