"""Rules that a ruleset takes on only if something refers to them.

These are its game's features, and the bundled extras of d20: conditions and monsters' traits, each
in a small file. So a fight compiles only the rules that its creatures have. A ruleset's own
definition of a name comes before that of an extra.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from des.config.formulas import syntax
from des.config.resolve import features, library
from des.documents.cache import Cache
from des.documents.diagnostics import STRICT, Diagnostics
from des.documents.document import Section, as_list, as_table, merged, slug, table, text, where_of
from des.documents.problems import input_error, quote, unknown
from des.formats import values

_SECTIONS = ("terms", "marks", "rolls", "riders", "triggers", "offers", "pools")
_NOT_SECTIONS = ("about", "needs", "order", "requires", "wraps")
_worked = Cache(256)


def names() -> list[str]:
    """Return the names of all the extras."""
    return list(_files())


def is_mark(name: str) -> bool:
    """Return whether an extra of this name defines a mark of this name."""
    return slug(name) in _files() and slug(name) in _names_in(_read(slug(name)), ["marks"])


def is_roll(name: str) -> bool:
    """Return whether an extra of this name defines a roll of this name."""
    return slug(name) in _files() and slug(name) in _names_in(_read(slug(name)), ["rolls"])


def member_keys(written: Iterable[str], own: Section) -> list[str]:
    """Return the member keys of the extras that are written or, if one key may be a typo, of them
    all.
    """
    wanted = [slug(key) for key in written if own.key(key) is None]
    among = wanted if all(name in _files() for name in wanted) else names()
    return [key for name in among for key in _keys(_read(name))]


def rider_keys() -> list[str]:
    """Return the keys that the extras give to riders."""
    return [key for name in names() for key in _part(_read(name), "rider_keys")]


def features_for(ruleset: Section) -> dict[str, list[str]]:
    """Return the keys of each feature that a member may have, by the feature's slug."""
    bundled = {name: list(_keys(_read(name))) for name in (names() if are_open_to(ruleset) else ())}
    found = {name: keys for name, keys in bundled.items() if name in map(slug, keys)}
    for name, feature in features.defined_in(ruleset).items():
        found[slug(name)] = list(features.keys_of(name, feature))
    return found


def needs_of(key: str) -> list[str]:
    """Return the names of which a stat block needs one, for the extra behind this key to act."""
    return as_list(_read(slug(key)).find("needs")) if slug(key) in _files() else []


def are_open_to(ruleset: Section) -> bool:
    """Return whether its game has the extras. One that names no game is taken to be of d20."""
    return ruleset.find("game") is None or ruleset.find("extras") == "true"


def with_those_defining(
    ruleset: Section, references: Iterable[str], diagnostics: Diagnostics
) -> Section:
    """Return the ruleset with the feature or the extra behind each slug that it does not define."""
    own = _worked.by_identity((ruleset,), lambda: _names_in(ruleset, _SECTIONS), STRICT)
    wanted = {one for name in references if name not in own for one in behind(ruleset, name)}
    for name in sorted(wanted, key=lambda name: (_order(_rules(ruleset, name)), name)):
        ruleset = with_extra(ruleset, name, diagnostics)
    return ruleset


def behind(ruleset: Section, name: str) -> list[str]:
    """Return the slugs of the features that define this slug, or else those of the extras."""
    defined = features.defined_in(ruleset)
    if defined and name in (
        index := _worked.by_identity((defined,), lambda: _index(defined), STRICT)
    ):
        return index[name]
    return _extras_behind(name) if are_open_to(ruleset) else []


def _index(defined: Section) -> dict[str, list[str]]:
    """Return the feature behind each name. A parameter loads nothing, as features share them."""
    found: dict[str, list[str]] = {}
    for name, feature in defined.items():
        sections = [section for section in _SECTIONS if section != "terms"]
        written = as_table(feature, "a feature")
        for part in {*_names_in(written, sections), *map(slug, _part(written, "terms"))}:
            found.setdefault(part, [slug(name)])
    return found | {slug(name): [slug(name)] for name in defined}


def _rules(ruleset: Section, name: str) -> Section:
    """Return the sections that a feature or an extra adds to a ruleset."""
    defined = features.defined_in(ruleset)
    if (key := defined.key(name)) is not None:
        return features.as_rules(key, as_table(defined[key], "a feature"))
    if slug(name) not in _files():
        raise unknown(name, "feature or condition", [*defined, *names()])
    return _read(slug(name))


def _order(rules: Section) -> int:
    """Return the `order` in which these rules wrap terms, which is 0 by default."""
    return 0 if rules.find("order") is None else values.whole(rules.find("order"))


@lru_cache(maxsize=4096)
def _extras_behind(name: str) -> list[str]:
    """Return the extra of this name, or those that define it, as `grab` does `grab-bonus`."""
    if name in _files():
        return [name]
    return [one for one in _files() if f"-{one}-" in f"-{name}-" and name in _defined_by(one)]


def with_the_one_defining(ruleset: Section, key: str, diagnostics: Diagnostics) -> Section:
    """Return the ruleset with the extra that defines this name, if any,
    for a house rule to change.
    """
    for name in behind(ruleset, slug(key)) if features.defined_in(ruleset) else ():
        return with_extra(ruleset, name, diagnostics)
    for name in sorted(names() if are_open_to(ruleset) else (), key=lambda one: one != slug(key)):
        if slug(key) in _defined_by(name):
            return with_extra(ruleset, name, diagnostics)
    return ruleset


def with_extra(ruleset: Section, name: str, diagnostics: Diagnostics) -> Section:
    """Return the ruleset with the extra of this name, and all that it needs."""
    return _worked.by_value(
        (id(ruleset), name), lambda: _added(ruleset, name, diagnostics), diagnostics, ruleset
    )


def _added(ruleset: Section, name: str, diagnostics: Diagnostics) -> Section:
    """Return the ruleset with the sections of a feature or an extra added, unless it has them
    already.
    """
    extra, terms = _rules(ruleset, name), _part(ruleset, "terms")
    is_wrapped = any(terms.key(_before(term, name)) for term in _part(extra, "wraps"))
    if is_wrapped or name in _names_in(ruleset, _SECTIONS):
        return ruleset
    if features.defined_in(ruleset).key(name) is not None:
        _refuse_taken_names(ruleset, extra)
    for section, entries in extra.without(*_NOT_SECTIONS).items():
        old = _part(ruleset, section)
        whole = merged(entries, old) if section == "keys" else {**old, **entries.without(*old)}
        ruleset = ruleset.put(section, table(whole, old.where))
    for other in as_list(extra.find("requires")):
        ruleset = with_extra(ruleset, text(slug(other), where_of(other)), diagnostics)
    for term, formula in _part(extra, "wraps").items():
        ruleset = ruleset.put("terms", _wrapped(_part(ruleset, "terms"), term, formula, name))
    return ruleset


def _refuse_taken_names(ruleset: Section, rules: Section) -> None:
    """Refuse a part of a feature that has the name of a different one, and so would be lost."""
    pairs = [(_part(rules, one), _part(ruleset, one)) for one in (*_SECTIONS, "actions")]
    for new, old in [*pairs, (_keys(rules), _keys(ruleset))]:
        for name, part in new.items():
            if old.key(name) is not None and old.find(name) != part:
                raise input_error(name, f"{quote(name)} is already defined", "Rename one of them")


def _wrapped(terms: Section, term: str, formula: str, name: str) -> Section:
    """Return the terms with a new formula for one, in which its own name stands
    for its old value.
    """
    if terms.find(term) is None:
        if library.is_users(term):
            raise unknown(term, "term", terms)
        return terms  # a ruleset with no d20 core has no use for it
    before = _before(term, name)
    wrapper = text(syntax.renamed(formula, term, before), where_of(formula))
    return terms.put(text(before, where_of(formula)), terms.find(term)).put(term, wrapper)


def _before(term: str, name: str) -> str:
    """Return the name under which a term's old formula is kept when some rules wrap it."""
    return slug(f"{term}_before_{name}").replace("-", "_")


def _names_in(document: Section, sections: Iterable[str]) -> set[str]:
    """Return the names that a document defines in these sections."""
    found = {slug(name) for section in sections for name in _part(document, section)}
    return found | {*map(slug, _keys(document))} if "terms" in sections else found


@cache
def _defined_by(name: str) -> set[str]:
    """Return the names that one bundled condition or trait defines."""
    return _names_in(_read(name), [*_SECTIONS, "options"])


def _keys(document: Section) -> Section:
    """Return the keys that a document adds to a member."""
    return _part(_part(document, "keys"), "member")


def _part(document: Section, name: str) -> Section:
    """Return a section of a document, or an empty one if it is missing."""
    found = document.find(name)
    return found if isinstance(found, Section) else Section()


@cache
def _files() -> dict[str, Path]:
    """Return the file of each bundled condition and trait, by name."""
    return library.extras()


@cache
def _read(name: str) -> Section:
    """Read the file of one bundled condition or trait."""
    return library.read_bundled(_files()[name])
