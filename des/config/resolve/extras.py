"""This module adds to a ruleset the rules that it takes on only if something refers to them.

These are its game's features, and the bundled extras: conditions and monsters' traits, each in a
small file. So a fight compiles only the rules that its creatures have. A ruleset's own definition
of a name comes first, then its game's extra, then d20's, and last that of a guest creature's game.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from des.config.resolve import features, library
from des.documents.cache import Cache
from des.documents.diagnostics import STRICT, Diagnostics
from des.documents.document import Section, as_list, as_table, merged, slug, table, text, where_of
from des.documents.problems import input_error, quote, unknown
from des.formats import syntax, values
from des.formats.scenario_file import DEFAULT_GAME

_SECTIONS = ("terms", "marks", "rolls", "riders", "triggers", "offers", "pools")
_NOT_SECTIONS = ("about", "needs", "order", "requires", "wraps")
_cache = Cache(256)


def names(ruleset: Section) -> list[str]:
    """Return the names of all the extras that a ruleset may use."""
    return list(_files(ruleset))


def is_mark(name: str, ruleset: Section) -> bool:
    """Return whether an extra of this name defines a mark of this name."""
    return slug(name) in _names_in(_read(slug(name), ruleset), ["marks"])


def is_roll(name: str, ruleset: Section) -> bool:
    """Return whether an extra of this name defines a roll of this name."""
    return slug(name) in _names_in(_read(slug(name), ruleset), ["rolls"])


def keys_among(written: Iterable[str], kind: str, ruleset: Section) -> list[str]:
    """Return the keys for a `kind` (member, weapon or spell) of the extras that are `written`.

    A key that names no extra may be a typo, so then the keys of all the extras are returned.
    """
    wanted = list(map(slug, written))
    if not all(name in _files(ruleset) for name in wanted):
        wanted = names(ruleset)
    return [key for name in wanted for key in _keys(_read(name, ruleset), kind)]


def rider_keys(ruleset: Section) -> list[str]:
    """Return the keys that the extras give to riders."""
    extras = (_read(name, ruleset) for name in names(ruleset))
    return [key for extra in extras for key in _section(extra, "rider_keys")]


def features_for(ruleset: Section) -> dict[str, list[str]]:
    """Return the keys of each feature that a member may have, by the feature's slug."""
    keys_by_feature = {}
    for name in names(ruleset):
        keys = list(_keys(_read(name, ruleset)))
        if name in map(slug, keys):  # an extra with a key of its own name acts as a feature
            keys_by_feature[name] = keys
    for name, feature in features.defined_in(ruleset).items():
        keys_by_feature[slug(name)] = list(features.keys_of(name, feature))
    return keys_by_feature


def needs_of(key: str, ruleset: Section) -> list[str]:
    """Return the `needs` of the extra named by `key`. A member must have one for it to act."""
    return as_list(_read(slug(key), ruleset).find("needs"))


def allowed_in(ruleset: Section) -> bool:
    """Return whether a ruleset may use the extras. A ruleset that names no game is d20, and may."""
    return ruleset.find("game") is None or ruleset.find("extras") == "true"


def with_those_defining(
    ruleset: Section, references: Iterable[str], diagnostics: Diagnostics
) -> Section:
    """Return the ruleset plus the features and extras that define the `references` it lacks."""
    defined = _cache.by_identity((ruleset,), lambda: _names_in(ruleset, _SECTIONS), STRICT)
    wanted = {
        extra for name in references if name not in defined for extra in definers_of(ruleset, name)
    }
    for name in sorted(wanted, key=lambda name: (_order(_rules(ruleset, name)), name)):
        ruleset = with_extra(ruleset, name, diagnostics)
    return ruleset


def can_define(ruleset: Section, name: str) -> bool:
    """Return whether a ruleset defines this slug, or can load a feature or an extra that does."""
    defined = _cache.by_identity((ruleset,), lambda: _names_in(ruleset, _SECTIONS), STRICT)
    return name in defined or bool(definers_of(ruleset, name))


def definers_of(ruleset: Section, name: str) -> list[str]:
    """Return the slugs of the features that define this slug, or else those of the extras."""
    defined = features.defined_in(ruleset)
    if defined:
        index = _cache.by_identity((defined,), lambda: _index_features(defined), STRICT)
        if name in index:
            return index[name]
    return _extras_defining(name, _games_of(ruleset))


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
    if slug(name) not in _files(ruleset):
        raise unknown(name, "feature or condition", [*defined, *names(ruleset)])
    return _read(slug(name), ruleset)


def _order(rules: Section) -> int:
    """Return the `order` of a feature or an extra, or 0. Lower ones are added first."""
    return 0 if rules.find("order") is None else values.whole(rules.find("order"))


@lru_cache(maxsize=4096)
def _extras_defining(name: str, games: tuple[str, ...]) -> list[str]:
    """Return the extra of this name, or those that define it, as `grab` does `grab-bonus`."""
    files = _files_of_games(games)
    if name in files:
        return [name]
    # Only the files whose own name is part of this one are read.
    candidates = [extra for extra in files if f"-{extra}-" in f"-{name}-"]
    return [extra for extra in candidates if name in _defined_by(files[extra])]


def with_the_one_defining(ruleset: Section, key: str, diagnostics: Diagnostics) -> Section:
    """Return the ruleset plus any feature or extra that defines `key`, for a rule to change."""
    if features.defined_in(ruleset):
        definers = definers_of(ruleset, slug(key))
        if definers:
            return with_extra(ruleset, definers[0], diagnostics)
    files = _files(ruleset)
    namesake_first = sorted(files, key=lambda extra: extra != slug(key))
    for name in namesake_first:
        if slug(key) in _defined_by(files[name]):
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
    # An extra that only wraps terms is known to be there by the old formulas that it kept.
    is_wrapped = any(terms.key(_wrapped_term_name(term, name)) for term in _section(extra, "wraps"))
    if is_wrapped or name in _names_in(ruleset, _SECTIONS):
        return ruleset
    if features.defined_in(ruleset).key(name) is not None:
        _refuse_taken_names(ruleset, extra)
    for section, entries in extra.without(*_NOT_SECTIONS).items():
        old = _section(ruleset, section)
        # What the ruleset already has wins. `keys` is one level deeper, so it is merged.
        combined = merged(entries, old) if section == "keys" else {**old, **entries.without(*old)}
        if combined != old:  # or the order of a stored scenario's keys would change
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
    """Return the slugs that a document defines in these sections. Its keys count as terms."""
    slugs = {slug(name) for section in sections for name in _section(document, section)}
    if "terms" in sections:
        for kind in _section(document, "keys"):
            slugs.update(map(slug, _keys(document, kind)))
    return slugs


@cache
def _defined_by(path: Path) -> set[str]:
    """Return the names that the bundled condition or trait in this file defines."""
    return _names_in(library.read_bundled(path), [*_SECTIONS, "options"])


def _keys(document: Section, kind: str = "member") -> Section:
    """Return the keys that a document adds to a member, a weapon or a spell."""
    return _section(_section(document, "keys"), kind)


def _section(document: Section, name: str) -> Section:
    """Return a section of a document, or an empty one if it is missing."""
    section = document.find(name)
    return section if isinstance(section, Section) else Section()


def _games_of(ruleset: Section) -> tuple[str, ...]:
    """Return the bundled games whose extras a ruleset may use, in order of precedence.

    They are its own game (`content`), d20, and the games of creatures from elsewhere (`guests`).
    """

    def find_games() -> tuple[str, ...]:
        games = (ruleset.find("content"), DEFAULT_GAME, *as_list(ruleset.find("guests")))
        return tuple(str(game) for game in games if game) if allowed_in(ruleset) else ()

    return _cache.by_value((id(ruleset), "games of"), find_games, STRICT, ruleset)


def _files(ruleset: Section) -> dict[str, Path]:
    """Return the file of each extra that a ruleset may use, by name."""
    return _files_of_games(_games_of(ruleset))


@lru_cache(maxsize=64)
def _files_of_games(games: tuple[str, ...]) -> dict[str, Path]:
    """Return the file of each extra of these games, by name. An earlier game's comes first."""
    files: dict[str, Path] = {}
    for game in reversed(games):
        files |= library.of_game(game, "extras")
    return files


def _read(name: str, ruleset: Section) -> Section:
    """Read the extra with this slug, or return an empty mapping if the ruleset has none."""
    path = _files(ruleset).get(name)
    return Section() if path is None else library.read_bundled(path)
