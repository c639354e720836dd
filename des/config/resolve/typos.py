"""This module warns of a defence and a damage type that miss each other by a typo.

Any word will do for either, so `immune: fier` is no mistake. It only never comes into play.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from des.config.resolve import extras
from des.config.resolve.catalog import GEAR_LISTS
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, Text, as_list, as_table, slug, where_of
from des.documents.problems import InputError, nearest, quote
from des.formats import printed, traits
from des.formats.words import SYNONYMS, TAGS

Use = tuple[str, str, object]  # a word, the key that has it, and that key's value
# A key that holds only prose, with its value, in JSON whose spaces are hyphens: `"about":-"..."`.
_PROSE = re.compile(r'"(?:about|credit|name|left-out|guessed)":-(?:"(?:[^"\\]|\\.)*"|\[[^\]]*\])')
_KNOWN = {
    *map(slug, (*printed.DAMAGE_TYPES, *printed.COUNTS_AS)),
    *(word for pair in SYNONYMS.items() for word in pair),
    *TAGS,
}


def warn_of_typos(sides: Section, ruleset: Section, diagnostics: Diagnostics) -> None:
    """Warn of a defence or a damage type that matches nothing, but nearly matches another word."""
    members = [member for side in sides.values() for member in side.find("members").values()]
    sheet = as_table(ruleset.find("sheet"), "`sheet`")
    readers = _DEFENCE_READERS | {key: partial(_listed_in, declared=sheet[key]) for key in sheet}
    defences = [use for member in members for use in _words_under_keys(member, readers)]
    if not defences:
        return
    dealt = [use for member in members for use in _damage_words(member)]
    known = {*_KNOWN, *map(slug, as_table(ruleset.find("marks"), "`marks`"))}
    defence_words = {word for word, _, _ in defences}
    damage_words = {word for word, _, _ in dealt}
    suggested = set()  # so that one mismatch is not reported from both of its ends
    # First, the defences that nothing deals.
    for word, key, value in defences:
        if word in known or word in damage_words or extras.is_mark(word, ruleset):
            continue
        conditions = [name for name in extras.names(ruleset) if extras.is_mark(name, ruleset)]
        near = nearest(word, [*known, *damage_words, *conditions])
        if near and not _is_mentioned(
            word, ruleset, [member.without(*readers) for member in members]
        ):
            cause = f"`{key}` has {quote(word)}, which nothing here deals"
            _warn(value, cause, near, diagnostics)
            suggested.add(near)
    # Then the damage types that nobody has a defence for.
    for word, key, value in dealt:
        if word in known or word in defence_words or word in suggested:
            continue
        near = nearest(word, defence_words)
        if near and not _is_mentioned(word, ruleset, []):
            cause = f"`{key}` has {quote(word)}, which nobody here has a defence for"
            _warn(value, cause, near, diagnostics)


def _warn(at: object, cause: str, near: str, diagnostics: Diagnostics) -> None:
    """Warn of a name that looks like a misspelling of a known one."""
    diagnostics.warn(f"{where_of(at)}: {cause}. Did you mean {quote(near)}?")


def _is_mentioned(word: str, ruleset: Section, members: list[Section]) -> bool:
    """Return whether the ruleset or these members use a word anywhere but in descriptions.

    Such a word may be there on purpose, and is not taken for a typo.
    """
    # The documents are searched as one text, in which words are spelled as slugs are.
    written = json.dumps([ruleset, *members]).lower().replace(" ", "-").replace("_", "-")
    without_prose = _PROSE.sub("", written)
    return re.search(rf"(?<![a-z]){re.escape(word)}(?![a-z])", without_prose) is not None


def _defence_words(defences: list[traits.Defence]) -> list[str]:
    """Return the damage types and tags that these defences mention."""
    words = []
    for defence in defences:
        words.append(defence.against)
        for bypassing_tags in defence.unless:
            words += bypassing_tags
    return [word for word in words if not traits.type_with_traits(word)]  # not `plant traits`


def _listed_in(written: object, declared: object) -> list[str]:
    """Return the words that a member lists under one key of its sheet.

    `written` is the member's value, and `declared` is the game's declaration of the key. Only the
    fields that are declared with the form `words` count.
    """
    fields = as_table(declared.find("fields"), "it") if isinstance(declared, Section) else {}
    if not isinstance(written, Section):
        return []
    words: list[str] = []
    for name, field in fields.items():
        form = field.find("form") if isinstance(field, Section) else field
        if form == "words":
            words += traits.tags(written.find(name))
    return words


_DEFENCE_READERS: dict[str, Callable[[Any], list[str]]] = {
    "immune": lambda value: _defence_words(traits.immunities(value)),
    "resist": lambda value: _defence_words(traits.resistances(value)),
    "vulnerable": lambda value: _defence_words(traits.vulnerabilities(value)),
    "dr": lambda value: _defence_words([traits.damage_reduction(value)]),
    "saves_against": lambda value: list(traits.bonuses(value)),
    "advantage_against": traits.tags,
}
_DAMAGE_READERS = dict.fromkeys(("damage_type", "counts_as"), traits.tags)


def _damage_words(member: Section) -> Iterator[Use]:
    """Yield each damage type and material that a member's gear and riders deal."""
    gear = [item for section in GEAR_LISTS for item in as_list(member.find(section))]
    riders = [member.find(key) for key in ("auras", "when_hit", "on_death")]
    for item in gear:
        yield from _words_under_keys(item, _DAMAGE_READERS)
        riders.append(item.find("plus"))
    for rider in chain.from_iterable(map(as_list, riders)):
        if isinstance(rider, Section):
            yield from _words_under_keys(rider, {"type": traits.tags})
        elif isinstance(rider, Text) and (typed := re.fullmatch(r"\d\S* ([a-z -]{1,40})", rider)):
            yield slug(typed[1]), "plus", rider  # the `fire` of `1d6 fire`


def _words_under_keys(
    entry: Section, readers: Mapping[str, Callable[[Any], list[str]]]
) -> Iterator[Use]:
    """Yield (word, key, value) for each word in an entry. `readers` finds the words of each key."""
    for key, read in readers.items():
        if (value := entry.find(key)) is not None:
            with suppress(InputError):  # it is reported when the key is read
                yield from [(word, key, value) for word in read(value)]
