"""Rules that a ruleset takes on only if something names them: conditions, and monsters' traits.

Each is a small file, so a fight reads only the rules that its creatures have. One lists the
others that it `requires`. A ruleset's own definition of a name comes before that of an extra.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from des.config.resolve import library
from des.documents.cache import Cache
from des.documents.document import Section, as_list, merged, slug, table, text, where_of
from des.documents.problems import warn
from des.wording import possessive

_SECTIONS = ("terms", "marks", "rolls", "riders", "triggers", "offers", "pools")
_PROSE = re.compile(r'"(?:about|credit|name|left-out|guessed)":-(?:"(?:[^"\\]|\\.)*"|\[[^\]]*\])')
_SEPARATORS = str.maketrans(" _", "--")
_worked = Cache(256)


def names() -> list[str]:
    """The names of all the extras."""
    return list(_files())


def is_mark(name: str) -> bool:
    """Whether an extra of this name defines a mark of this name."""
    return slug(name) in _files() and slug(name) in _names_in(_read(slug(name)), ["marks"])


def is_roll(name: str) -> bool:
    """Whether an extra of this name defines a roll of this name."""
    return slug(name) in _files() and slug(name) in _names_in(_read(slug(name)), ["rolls"])


def member_keys(written: Iterable[str], own: Section) -> list[str]:
    """The member keys of the extras that are written or, if one key may be a typo, of them all."""
    wanted = [slug(key) for key in written if own.key(key) is None]
    among = wanted if all(name in _files() for name in wanted) else names()
    return [key for name in among for key in _keys(_read(name))]


def warn_of_idle_traits(name: str, member: Section, ruleset: Section) -> None:
    """An extra may say that its key `needs` one of some words elsewhere in the stat block."""
    for key in member:
        if slug(key) in _files() and _keys(ruleset).key(key) is None:
            needed = as_list(_read(slug(key)).find("needs"))
            if needed and not mentioned(needed, member.without(key)):
                words = " or ".join(f"`{word}`" for word in needed)
                warn(f"{where_of(key)}: {possessive(name)} `{key}` does nothing without {words}")


def are_open_to(ruleset: Section) -> bool:
    """Return whether its game has the extras. One that names no game is taken to be of d20."""
    return ruleset.find("game") is None or ruleset.find("extras") == "true"


def with_those_defining(ruleset: Section, references: Iterable[str]) -> Section:
    """Return the ruleset with the extra behind each of these slugs that it does not define."""
    own = _worked.by_identity((ruleset,), lambda: _names_in(ruleset, _SECTIONS))
    wanted = {extra for name in references if name not in own for extra in _extras_behind(name)}
    for name in sorted(wanted):
        ruleset = with_extra(ruleset, name)
    return ruleset


@lru_cache(maxsize=4096)
def _extras_behind(name: str) -> list[str]:
    """Return the extra of this name, or those that define it, as `grab` does `grab-bonus`."""
    if name in _files():
        return [name]
    return [one for one in _files() if f"-{one}-" in f"-{name}-" and name in _defined_by(one)]


def with_the_one_defining(ruleset: Section, key: str) -> Section:
    """The ruleset with the extra that defines this name, if any, for a house rule to change."""
    for name in sorted(names() if are_open_to(ruleset) else (), key=lambda one: one != slug(key)):
        if slug(key) in _defined_by(name):
            return with_extra(ruleset, name)
    return ruleset


def with_extra(ruleset: Section, name: str) -> Section:
    """Return the ruleset with the extra of this name, and all that it needs."""
    return _worked.by_value((id(ruleset), name), lambda: _added(ruleset, name), ruleset)


def _added(ruleset: Section, name: str) -> Section:
    """Adding an extra twice changes nothing."""
    extra, terms = _read(name), _part(ruleset, "terms")
    is_wrapped = any(terms.key(_before(term, name)) for term in _part(extra, "wraps"))
    if is_wrapped or name in _names_in(ruleset, _SECTIONS):
        return ruleset
    for section, entries in extra.without("about", "needs", "requires", "wraps").items():
        old = _part(ruleset, section)
        whole = merged(entries, old) if section == "keys" else {**old, **entries.without(*old)}
        ruleset = ruleset.put(section, table(whole, old.where))
    for other in as_list(extra.find("requires")):
        ruleset = with_extra(ruleset, str(other))
    for term, formula in _part(extra, "wraps").items():
        ruleset = ruleset.put("terms", _wrapped(_part(ruleset, "terms"), term, formula, name))
    return ruleset


def _wrapped(terms: Section, term: str, formula: str, name: str) -> Section:
    """The term gets a new formula, in which its own name stands for what it was before."""
    if terms.find(term) is None:
        return terms  # a ruleset with no d20 core has no use for it
    before = _before(term, name)
    wrapper = text(re.sub(rf"(?<![\w.]){term}\b", before, formula), where_of(formula))
    return terms.put(text(before, where_of(formula)), terms.find(term)).put(term, wrapper)


def _before(term: str, name: str) -> str:
    return f"{term}_before_{name.replace('-', '_')}"


def mentioned(among: Iterable[str], document: Section) -> list[str]:
    """Those of these words that stand anywhere in the document, other than in its prose."""
    words = _PROSE.sub("", json.dumps(document).lower().translate(_SEPARATORS))
    return [
        name
        for name in among
        if name in words and re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", words)
    ]


def _names_in(document: Section, sections: Iterable[str]) -> set[str]:
    found = {slug(name) for section in sections for name in _part(document, section)}
    return found | {*map(slug, _keys(document))} if "terms" in sections else found


@cache
def _defined_by(name: str) -> set[str]:
    return _names_in(_read(name), [*_SECTIONS, "options"])


def _keys(document: Section) -> Section:
    return _part(_part(document, "keys"), "member")


def _part(document: Section, name: str) -> Section:
    found = document.find(name)
    return found if isinstance(found, Section) else Section()


@cache
def _files() -> dict[str, Path]:
    return library.extras()


@cache
def _read(name: str) -> Section:
    return library.read(_files()[name])
