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
from des.documents.document import (
    Section,
    as_list,
    as_table,
    merged,
    slug,
    table,
    table_or_empty,
    text,
    where_of,
)
from des.documents.problems import input_error, quote, unknown
from des.formats import syntax, values
from des.formats.scenario_file import DEFAULT_GAME

_SECTIONS = ("terms", "marks", "rolls", "riders", "triggers", "offers", "pools")
_NOT_SECTIONS = ("about", "needs", "order", "requires", "wraps")
# These are applied as a ruleset is gathered, which is before any extra is added.
_ONLY_FOR_A_GAME = ("extends", "rules", "under")
_cache = Cache(256)


def names(ruleset: Section) -> list[str]:
    """Return the names of all the extras that a ruleset may use."""
    return list(_files(ruleset))


def is_mark(name: str, ruleset: Section) -> bool:
    """Return whether an extra of this name defines a mark of this name."""
    return slug(name) in _names_defined_in(_read_extra(slug(name), ruleset), ["marks"])


def is_roll(name: str, ruleset: Section) -> bool:
    """Return whether an extra of this name defines a roll of this name."""
    return slug(name) in _names_defined_in(_read_extra(slug(name), ruleset), ["rolls"])


def keys_among(written: Iterable[str], kind: str, ruleset: Section) -> list[str]:
    """Return the keys that extras declare for a `kind` of entry: member, weapon or spell.

    `written` has keys that the user wrote, and only the extras of those names are read. But a key
    that names no extra may be a typo, so then all the extras are read, for an error to suggest
    from.
    """
    wanted = list(map(slug, written))
    if not all(name in _files(ruleset) for name in wanted):
        wanted = names(ruleset)
    return [key for name in wanted for key in _declared_keys(_read_extra(name, ruleset), kind)]


def rider_keys(ruleset: Section) -> list[str]:
    """Return the keys that the extras give to riders."""
    extras = (_read_extra(name, ruleset) for name in names(ruleset))
    return [key for extra in extras for key in _section_or_empty(extra, "rider_keys")]


def features_for(ruleset: Section, wanted: Iterable[str]) -> dict[str, list[str]]:
    """Return the keys of each feature that a member may have, by the feature's slug.

    Only the `wanted` extras are read, unless one name is unknown, and so may be a typo of any.
    """
    defined = features.defined_in(ruleset)
    keys_by_feature = _cache.by_value(
        (id(defined), "keys of features"),
        lambda: {slug(name): list(features.keys_of(name, defined[name])) for name in defined},
        STRICT,
        keep_alive=defined,
    )
    missing = [slug(name) for name in wanted if slug(name) not in keys_by_feature]
    of_extras = _extras_as_features(missing, ruleset)
    if len(of_extras) < len(set(missing)):
        of_extras = _extras_as_features(names(ruleset), ruleset)
    return of_extras | keys_by_feature


def feature_named(name: str, ruleset: Section) -> Section | None:
    """Return the definition of a feature, or of an extra that acts as one, or else None."""
    defined = features.defined_in(ruleset)
    if defined.key(name) is not None:
        return as_table(defined.find(name), "a feature")
    return _read_extra(slug(name), ruleset) if _extras_as_features([slug(name)], ruleset) else None


def _extras_as_features(candidates: list[str], ruleset: Section) -> dict[str, list[str]]:
    """Return the keys of those of these extras that act as features, by the extra's slug.

    An extra does so if it has a key of its own name, as `parry` has.
    """
    keys_by_extra = {name: list(_declared_keys(_read_extra(name, ruleset))) for name in candidates}
    return {name: keys for name, keys in keys_by_extra.items() if name in map(slug, keys)}


def loaded_features(ruleset: Section) -> set[str]:
    """Return the slugs of the features whose rules have been added to a ruleset."""
    return set(map(slug, features.defined_in(ruleset))) & set(map(slug, _declared_keys(ruleset)))


def needs_of(key: str, ruleset: Section) -> list[str]:
    """Return the keys without one of which the extra named `key` does nothing for a member."""
    return as_list(_read_extra(slug(key), ruleset).find("needs"))


def allowed_in(ruleset: Section) -> bool:
    """Return whether a ruleset may use the extras. A ruleset that names no game is d20, and may."""
    return ruleset.find("game") is None or ruleset.find("extras") == "true"


def with_definers_of_names(
    ruleset: Section, references: Iterable[str], diagnostics: Diagnostics
) -> Section:
    """Return the ruleset plus the features and extras that define the `references` it lacks."""
    defined = _names_of_ruleset(ruleset)
    to_add: set[str] = set()
    for reference in references:
        if reference not in defined:
            to_add.update(definers_of(ruleset, reference))
    # The order matters, as a later one wraps the terms of an earlier one.
    in_order = sorted(to_add, key=lambda name: (_order(_sections_added_by(ruleset, name)), name))
    for name in in_order:
        ruleset = with_extra(ruleset, name, diagnostics)
    return ruleset


def can_define(ruleset: Section, name: str) -> bool:
    """Return whether a ruleset defines this slug, or can load a feature or an extra that does."""
    return name in _names_of_ruleset(ruleset) or bool(definers_of(ruleset, name))


def _names_of_ruleset(ruleset: Section) -> set[str]:
    """Return the slug of every rule and key that a ruleset has so far. The result is cached."""
    return _cache.by_identity((ruleset,), lambda: _names_defined_in(ruleset, _SECTIONS), STRICT)


def definers_of(ruleset: Section, name: str) -> list[str]:
    """Return the slugs of the features that define this slug, or else those of the extras."""
    defined = features.defined_in(ruleset)
    if defined:
        index = _cache.by_identity((defined,), lambda: _index_features(defined), STRICT)
        if name in index:
            return index[name]
    return _extras_defining(name, _games_of(ruleset))


def _index_features(defined: Section) -> dict[str, list[str]]:
    """Map each name that some feature defines to a list of one item: that feature's slug.

    Parameters are left out, as several features may share one.
    """
    index: dict[str, list[str]] = {}
    for feature_name, written in defined.items():
        feature = as_table(written, "a feature")
        for section in _SECTIONS:
            for name in _section_or_empty(feature, section):
                index.setdefault(slug(name), [slug(feature_name)])
    for feature_name in defined:  # a feature's own name always leads to that feature
        index[slug(feature_name)] = [slug(feature_name)]
    return index


def _sections_added_by(ruleset: Section, name: str) -> Section:
    """Return the sections that a feature or an extra adds to a ruleset."""
    defined = features.defined_in(ruleset)
    if (key := defined.key(name)) is not None:
        return features.as_rules(key, as_table(defined[key], "a feature"))
    if slug(name) not in _files(ruleset):
        raise unknown(name, "feature or condition", [*defined, *names(ruleset)])
    return _read_extra(slug(name), ruleset)


def _order(rules: Section) -> int:
    """Return the `order` of a feature or an extra, or 0. Lower ones are added first."""
    return 0 if rules.find("order") is None else values.whole(rules.find("order"))


@lru_cache(maxsize=4096)
def _extras_defining(name: str, games: tuple[str, ...]) -> list[str]:
    """Return the names of the extras of these games that define a name.

    That is the extra of the same name or else, for a name such as `grab-bonus`, an extra such as
    `grab` whose file defines it.
    """
    files = _files_of_games(games)
    if name in files:
        return [name]
    # Only the files whose own name is part of this one are read.
    candidates = [extra for extra in files if extra in name and f"-{extra}-" in f"-{name}-"]
    return [extra for extra in candidates if name in _names_defined_by_file(files[extra])]


def with_definer_of_key(ruleset: Section, key: str, diagnostics: Diagnostics) -> Section:
    """Return the ruleset plus the feature or extra that defines `key`, if there is one.

    A house rule needs this, as it can change only what the ruleset has.
    """
    if features.defined_in(ruleset):
        definers = definers_of(ruleset, slug(key))
        if definers:
            return with_extra(ruleset, definers[0], diagnostics)
    files = _files(ruleset)
    namesake_first = sorted(files, key=lambda extra: extra != slug(key))  # False sorts first
    for name in namesake_first:
        if slug(key) in _names_defined_by_file(files[name]):
            return with_extra(ruleset, name, diagnostics)
    return ruleset


def with_extra(ruleset: Section, name: str, diagnostics: Diagnostics) -> Section:
    """Return the ruleset plus the feature or extra of this name, and all that it `requires`."""
    return _cache.by_value(
        (id(ruleset), name), lambda: _add_extra(ruleset, name, diagnostics), diagnostics, ruleset
    )


def _add_extra(ruleset: Section, name: str, diagnostics: Diagnostics) -> Section:
    """Return the ruleset with the sections of a feature or an extra added, unless it has them."""
    extra = _sections_added_by(ruleset, name)
    if _is_already_added(ruleset, name, extra):
        return ruleset
    if features.defined_in(ruleset).key(name) is not None:
        _refuse_taken_names(ruleset, extra)
    for section, entries in extra.without(*_NOT_SECTIONS).items():
        if section in _ONLY_FOR_A_GAME:
            cause = f"`{section}` has no effect in a condition or a trait, such as {quote(name)}"
            fix = "Move it to the game's own file, or test `ruleset.has_turns` in a formula"
            raise input_error(section, cause, fix)
        old = _section_or_empty(ruleset, section)
        # What the ruleset already has wins.
        if section == "keys":  # its entries are a level deeper, under `member`, `weapon` or `spell`
            combined = merged(entries, old)
        else:
            combined = table({**old, **entries.without(*old)}, old.where)
        if combined != old:  # or the order of a stored scenario's keys would change
            ruleset = ruleset.put(section, table(combined, old.where))
    for required in as_list(extra.find("requires")):
        ruleset = with_extra(ruleset, text(slug(required), where_of(required)), diagnostics)
    for term, formula in _section_or_empty(extra, "wraps").items():
        ruleset = ruleset.put(
            "terms", _with_term_wrapped(_section_or_empty(ruleset, "terms"), term, formula, name)
        )
    return ruleset


def _is_already_added(ruleset: Section, name: str, extra: Section) -> bool:
    """Return whether a ruleset has the feature or extra called `name`, whose rules are `extra`."""
    # An extra that only wraps terms is known to be there by the old formulas that it kept.
    terms = _section_or_empty(ruleset, "terms")
    for term in _section_or_empty(extra, "wraps"):
        if terms.key(_wrapped_term_name(term, name)):
            return True
    return name in _names_defined_in(ruleset, _SECTIONS)


def _refuse_taken_names(ruleset: Section, rules: Section) -> None:
    """Refuse a feature's `rules` if they reuse a name that the ruleset defines differently."""
    for section in (*_SECTIONS, "actions"):
        _refuse_redefined(_section_or_empty(ruleset, section), _section_or_empty(rules, section))
    _refuse_redefined(_declared_keys(ruleset), _declared_keys(rules))


def _refuse_redefined(old: Section, new: Section) -> None:
    """Raise an error if a name is in both mappings, with different definitions."""
    for name, definition in new.items():
        if old.key(name) is not None and old.find(name) != definition:
            raise input_error(name, f"{quote(name)} is already defined", "Rename one of them")


def _with_term_wrapped(terms: Section, term: str, formula: str, name: str) -> Section:
    """Return the terms with `term` redefined as `formula`, on behalf of the extra called `name`.

    Inside the formula, the term's own name stands for its old value. So if `haste` wraps `speed` as
    `speed * 2`, the old formula becomes `speed_before_haste`, and `speed` is twice that.
    """
    if terms.find(term) is None:
        if library.is_users(term):
            raise unknown(term, "term", terms)
        return terms  # a ruleset with no d20 core has no use for it
    before = _wrapped_term_name(term, name)
    where = where_of(formula)
    terms = terms.put(text(before, where), terms.find(term))
    return terms.put(term, text(syntax.renamed(formula, term, before), where))


def _wrapped_term_name(term: str, name: str) -> str:
    """Return the name that keeps a wrapped term's old formula, such as `speed_before_haste`."""
    return slug(f"{term}_before_{name}").replace("-", "_")


def _names_defined_in(document: Section, sections: Iterable[str]) -> set[str]:
    """Return the slugs that a document defines in these sections. Its keys count as terms."""
    slugs = {slug(name) for section in sections for name in _section_or_empty(document, section)}
    if "terms" in sections:
        for kind in _section_or_empty(document, "keys"):
            slugs.update(map(slug, _declared_keys(document, kind)))
    return slugs


@cache
def _names_defined_by_file(path: Path) -> set[str]:
    """Return the names that the bundled condition or trait in this file defines."""
    return _names_defined_in(library.read_bundled(path), [*_SECTIONS, "options"])


def _declared_keys(document: Section, kind: str = "member") -> Section:
    """Return the keys that a document adds to a member, a weapon or a spell."""
    return _section_or_empty(_section_or_empty(document, "keys"), kind)


def _section_or_empty(document: Section, name: str) -> Section:
    """Return a section of a document, or an empty one if it is missing or is no mapping."""
    return table_or_empty(document.find(name))


def _games_of(ruleset: Section) -> tuple[str, ...]:
    """Return the bundled games whose extras a ruleset may use, in order of precedence.

    They are its own game (`content`), d20, and the games of creatures from elsewhere (`guests`).
    """

    def find_games() -> tuple[str, ...]:
        if not allowed_in(ruleset):
            return ()
        games = (ruleset.find("content"), DEFAULT_GAME, *as_list(ruleset.find("guests")))
        return tuple(str(game) for game in games if game)

    return _cache.by_value((id(ruleset), "games of"), find_games, STRICT, ruleset)


def _files(ruleset: Section) -> dict[str, Path]:
    """Return the file of each extra that a ruleset may use, by name."""
    return _files_of_games(_games_of(ruleset))


@lru_cache(maxsize=64)
def _files_of_games(games: tuple[str, ...]) -> dict[str, Path]:
    """Return the file of each extra of these games, by name. An earlier game's file wins."""
    files: dict[str, Path] = {}
    for game in reversed(games):
        files |= library.of_game(game, "extras")
    return files


def _read_extra(name: str, ruleset: Section) -> Section:
    """Read the extra with this slug, or return an empty mapping if the ruleset has none."""
    path = _files(ruleset).get(name)
    return Section() if path is None else library.read_bundled(path)
