"""This module adds to a ruleset the rules that it takes on only if something refers to them.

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
_cache = Cache(256)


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
    """Return the member keys of the extras that the `written` keys name, ignoring those in `own`.

    A key that names no extra may be a typo, so then the keys of all the extras are returned.
    """
    wanted = [slug(key) for key in written if own.key(key) is None]
    if not all(name in _files() for name in wanted):
        wanted = names()
    return [key for name in wanted for key in _keys(_read(name))]


def rider_keys() -> list[str]:
    """Return the keys that the extras give to riders."""
    return [key for name in names() for key in _section(_read(name), "rider_keys")]


def features_for(ruleset: Section) -> dict[str, list[str]]:
    """Return the keys of each feature that a member may have, by the feature's slug."""
    keys_by_feature = {}
    if are_open_to(ruleset):
        for name in names():
            keys = list(_keys(_read(name)))
            if name in map(slug, keys):  # an extra with a key of its own name acts as a feature
                keys_by_feature[name] = keys
    for name, feature in features.defined_in(ruleset).items():
        keys_by_feature[slug(name)] = list(features.keys_of(name, feature))
    return keys_by_feature


def needs_of(key: str) -> list[str]:
    """Return the `needs` of the extra named by `key`. A member must have one for it to act."""
    return as_list(_read(slug(key)).find("needs")) if slug(key) in _files() else []


def are_open_to(ruleset: Section) -> bool:
    """Return whether a ruleset may use the extras. A ruleset that names no game is d20, and may."""
    return ruleset.find("game") is None or ruleset.find("extras") == "true"


def with_those_defining(
    ruleset: Section, references: Iterable[str], diagnostics: Diagnostics
) -> Section:
    """Return the ruleset plus the features and extras that define the `references` it lacks."""
    defined = _cache.by_identity((ruleset,), lambda: _names_in(ruleset, _SECTIONS), STRICT)
    wanted = {
        extra for name in references if name not in defined for extra in behind(ruleset, name)
    }
    for name in sorted(wanted, key=lambda name: (_order(_rules(ruleset, name)), name)):
        ruleset = with_extra(ruleset, name, diagnostics)
    return ruleset


def behind(ruleset: Section, name: str) -> list[str]:
    """Return the slugs of the features that define this slug, or else those of the extras."""
    defined = features.defined_in(ruleset)
    if defined:
        index = _cache.by_identity((defined,), lambda: _index_features(defined), STRICT)
        if name in index:
            return index[name]
    return _extras_behind(name) if are_open_to(ruleset) else []


def _index_features(defined: Section) -> dict[str, list[str]]:
    """Map each name that some feature defines to a list with that feature's slug.

    Parameters are left out, as several features may share one.
    """
    index: dict[str, list[str]] = {}
    for name, feature in defined.items():
        sections = [section for section in _SECTIONS if section != "terms"]
        written = as_table(feature, "a feature")
        for defined_name in {*_names_in(written, sections), *map(slug, _section(written, "terms"))}:
            index.setdefault(defined_name, [slug(name)])
    return index | {slug(name): [slug(name)] for name in defined}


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
    # Only the files whose own name is part of this one are read.
    candidates = [extra for extra in _files() if f"-{extra}-" in f"-{name}-"]
    return [extra for extra in candidates if name in _defined_by(extra)]


def with_the_one_defining(ruleset: Section, key: str, diagnostics: Diagnostics) -> Section:
    """Return the ruleset plus any feature or extra that defines `key`, for a rule to change."""
    if features.defined_in(ruleset):
        definers = behind(ruleset, slug(key))
        if definers:
            return with_extra(ruleset, definers[0], diagnostics)
    if are_open_to(ruleset):
        namesake_first = sorted(names(), key=lambda extra: extra != slug(key))
        for name in namesake_first:
            if slug(key) in _defined_by(name):
                return with_extra(ruleset, name, diagnostics)
    return ruleset


def with_extra(ruleset: Section, name: str, diagnostics: Diagnostics) -> Section:
    """Return the ruleset with the extra of this name, and all that it needs."""
    return _cache.by_value(
        (id(ruleset), name), lambda: _added(ruleset, name, diagnostics), diagnostics, ruleset
    )


def _added(ruleset: Section, name: str, diagnostics: Diagnostics) -> Section:
    """Return the ruleset with the sections of a feature or an extra added, unless it has them."""
    extra = _rules(ruleset, name)
    terms = _section(ruleset, "terms")
    is_wrapped = any(terms.key(_wrapped_term_name(term, name)) for term in _section(extra, "wraps"))
    if is_wrapped or name in _names_in(ruleset, _SECTIONS):
        return ruleset
    if features.defined_in(ruleset).key(name) is not None:
        _refuse_taken_names(ruleset, extra)
    for section, entries in extra.without(*_NOT_SECTIONS).items():
        old = _section(ruleset, section)
        combined = merged(entries, old) if section == "keys" else {**old, **entries.without(*old)}
        ruleset = ruleset.put(section, table(combined, old.where))
    for required in as_list(extra.find("requires")):
        ruleset = with_extra(ruleset, text(slug(required), where_of(required)), diagnostics)
    for term, formula in _section(extra, "wraps").items():
        ruleset = ruleset.put("terms", _wrapped(_section(ruleset, "terms"), term, formula, name))
    return ruleset


def _refuse_taken_names(ruleset: Section, rules: Section) -> None:
    """Refuse a feature's `rules` if they reuse a name that the ruleset defines differently."""
    pairs = [
        (_section(rules, section), _section(ruleset, section))
        for section in (*_SECTIONS, "actions")
    ]
    for new, old in [*pairs, (_keys(rules), _keys(ruleset))]:
        for name, part in new.items():
            if old.key(name) is not None and old.find(name) != part:
                raise input_error(name, f"{quote(name)} is already defined", "Rename one of them")


def _wrapped(terms: Section, term: str, formula: str, name: str) -> Section:
    """Return the terms with `term` redefined as `formula`, on behalf of the extra called `name`.

    Inside the new formula, the term's own name stands for its old value.
    """
    if terms.find(term) is None:
        if library.is_users(term):
            raise unknown(term, "term", terms)
        return terms  # a ruleset with no d20 core has no use for it
    before = _wrapped_term_name(term, name)
    wrapper = text(syntax.renamed(formula, term, before), where_of(formula))
    return terms.put(text(before, where_of(formula)), terms.find(term)).put(term, wrapper)


def _wrapped_term_name(term: str, name: str) -> str:
    """Return the name under which a term's old formula is kept when some rules wrap it."""
    return slug(f"{term}_before_{name}").replace("-", "_")


def _names_in(document: Section, sections: Iterable[str]) -> set[str]:
    """Return the slugs that a document defines in these sections. Member keys count as terms."""
    slugs = {slug(name) for section in sections for name in _section(document, section)}
    if "terms" in sections:
        slugs.update(map(slug, _keys(document)))
    return slugs


@cache
def _defined_by(name: str) -> set[str]:
    """Return the names that one bundled condition or trait defines."""
    return _names_in(_read(name), [*_SECTIONS, "options"])


def _keys(document: Section) -> Section:
    """Return the keys that a document adds to a member."""
    return _section(_section(document, "keys"), "member")


def _section(document: Section, name: str) -> Section:
    """Return a section of a document, or an empty one if it is missing."""
    section = document.find(name)
    return section if isinstance(section, Section) else Section()


@cache
def _files() -> dict[str, Path]:
    """Return the file of each bundled condition and trait, by name."""
    return library.extras()


@cache
def _read(name: str) -> Section:
    """Read the file of one bundled condition or trait."""
    return library.read_bundled(_files()[name])
