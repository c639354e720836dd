"""Warning of a defence and a harm that miss each other by a typo.

Any word will do for either, so `immune: fier` is no mistake. It only never comes into play.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from des.config.resolve import extras
from des.config.resolve.catalog import GEAR_LISTS
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, Text, as_list, as_table, slug, where_of
from des.documents.problems import InputError, nearest, quote
from des.formats import printed, traits

Use = tuple[str, str, object]  # a word, the key that has it, and that key's value
_PROSE = re.compile(r'"(?:about|credit|name|left-out|guessed)":-(?:"(?:[^"\\]|\\.)*"|\[[^\]]*\])')
_KNOWN = {
    *map(slug, (*printed.DAMAGE_TYPES, *printed.COUNTS_AS)),
    *(word for pair in traits.SYNONYMS.items() for word in pair),
    *("weapons", "melee", "missiles", "natural", "spells", "death", "fear", "trip", "flanking"),
    *("good", "evil", "lawful", "chaotic", "holy", "disease"),
}


def warn_of_typos(sides: Section, ruleset: Section, diagnostics: Diagnostics) -> None:
    """Warn of a defence that nothing deals, or a damage type that nobody resists, if a near one
    exists.
    """
    members = [one for side in sides.values() for one in side.find("members").values()]
    sheet = as_table(ruleset.find("sheet"), "`sheet`")
    readers = _GUARDS | {key: partial(_listed_in, declared=one) for key, one in sheet.items()}
    guarded = [use for member in members for use in _read(member, readers)]
    if not guarded:
        return
    dealt = [use for member in members for use in _dealt(member)]
    known = {*_KNOWN, *map(slug, as_table(ruleset.find("marks"), "`marks`"))}
    guards, harms = ({word for word, _, _ in uses} for uses in (guarded, dealt))
    meant = set()
    for word, key, value in guarded:
        if word not in known and word not in harms and not extras.is_mark(word):
            near = nearest(word, [*known, *harms, *filter(extras.is_mark, extras.names())])
            if near and not _is_named(word, ruleset, [one.without(*readers) for one in members]):
                _warn(
                    value, f"`{key}` has {quote(word)}, which nothing here deals", near, diagnostics
                )
                meant.add(near)
    for word, key, value in dealt:
        is_idle = word not in {*known, *guards, *meant}
        if is_idle and (near := nearest(word, guards)) and not _is_named(word, ruleset, []):
            _warn(
                value,
                f"`{key}` has {quote(word)}, which nobody here has a defence for",
                near,
                diagnostics,
            )


def _warn(at: object, cause: str, near: str, diagnostics: Diagnostics) -> None:
    """Warn of a name that looks like a misspelling of a known one."""
    diagnostics.warn(f"{where_of(at)}: {cause}. Did you mean {quote(near)}?")


def _is_named(word: str, ruleset: Section, members: list[Section]) -> bool:
    """Return whether any effect, mark or formula has the word, so that it may be no typo."""
    written = json.dumps([ruleset, *members]).lower().replace(" ", "-").replace("_", "-")
    return re.search(rf"(?<![a-z]){re.escape(word)}(?![a-z])", _PROSE.sub("", written)) is not None


def _words(defences: list[traits.Defence]) -> list[str]:
    """Return the damage types and tags that these defences mention."""
    ways = [way for one in defences for way in ((one.against,), *one.unless)]
    return [word for way in ways for word in way if not traits.type_with_traits(word)]


def _listed_in(written: object, declared: object) -> list[str]:
    """Return the words in those fields of a key of the sheet that are lists of words."""
    fields = as_table(declared.find("fields"), "it") if isinstance(declared, Section) else {}
    if not isinstance(written, Section):
        return []
    forms = {
        name: one.find("form") if isinstance(one, Section) else one for name, one in fields.items()
    }
    lists = [written.find(name) for name, form in forms.items() if form == "words"]
    return [word for one in lists for word in traits.tags(one)]


_GUARDS: dict[str, Callable[[Any], list[str]]] = {
    "immune": lambda value: _words(traits.immunities(value)),
    "resist": lambda value: _words(traits.resistances(value)),
    "vulnerable": lambda value: _words(traits.vulnerabilities(value)),
    "dr": lambda value: _words([traits.damage_reduction(value)]),
    "saves_against": lambda value: list(traits.bonuses(value)),
}
_HARMS = dict.fromkeys(("damage_type", "counts_as"), traits.tags)


def _dealt(member: Section) -> Iterator[Use]:
    """Yield each damage type and material that a member's gear and riders deal."""
    gear = [one for section in GEAR_LISTS for one in as_list(member.find(section))]
    riders = [member.find(key) for key in ("auras", "when_hit", "on_death")]
    for one in gear:
        yield from _read(one, _HARMS)
        riders.append(one.find("plus"))
    for rider in (rider for some in riders for rider in as_list(some)):
        if isinstance(rider, Section):
            yield from _read(rider, {"type": traits.tags})
        elif isinstance(rider, Text) and (typed := re.fullmatch(r"\d\S* ([a-z -]{1,40})", rider)):
            yield slug(typed[1]), "plus", rider


def _read(entry: Section, readers: Mapping[str, Callable[[Any], list[str]]]) -> Iterator[Use]:
    """Yield each word that these readers find under their keys of an entry."""
    for key, read in readers.items():
        if (value := entry.find(key)) is not None:
            with suppress(InputError):  # it is told when the key is read
                yield from [(word, key, value) for word in read(value)]
