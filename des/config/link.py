"""This module adds to a scenario's ruleset the features and extras that the scenario refers to.

Only a parsed reference counts: a name in a formula, a field that names a rule, or a key of a stat
block. The names of members, gear and triggers never do.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from des.config.formulas.formula import Formula
from des.config.resolve import bundled_features, extras, features, guests, house_rules
from des.config.resolve.member_rules import ruleset_with
from des.documents.cache import Cache
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, as_table, slug, where_of
from des.documents.problems import InputError, unknown
from des.formats.effect_file import EffectFile, RollFile
from des.formats.model import Model
from des.formats.ruleset_file import FeatureFile, RulesetFile
from des.formats.scenario_file import GearFile, MemberFile, ScenarioFile, SpellFile
from des.wording import possessive

_references_cache = Cache(64)


def link(flat: Section, diagnostics: Diagnostics, also: Iterable[str] = ()) -> Section:
    """Return a flat scenario whose ruleset has every extra that anything in it refers to.

    `also` has more names to load the rules of, as slugs.
    """
    ruleset = as_table(flat.find("ruleset"), "the ruleset")
    defined_features = features.defined_in(ruleset)
    if not (defined_features or extras.allowed_in(ruleset)):
        return flat  # there is nothing that could be added
    scenario = ScenarioFile.read(flat, diagnostics)
    names = _references_in(scenario) | _references_of_ruleset(ruleset, diagnostics) | {*also}
    _check_requires(ruleset, diagnostics)
    for side in scenario.sides.values():
        for name, member in side.members.items():
            _warn_of_useless_traits(name, member, ruleset, diagnostics)
            if member.rules:
                member_ruleset, _ = ruleset_with(ruleset, member.rules, diagnostics)
                names |= _references_of_ruleset(member_ruleset, diagnostics)
    names = _with_feature_references(ruleset, names, diagnostics)
    linked = extras.with_definers_of_names(ruleset, names, diagnostics)
    if ruleset.find("guests"):
        linked = _with_guest_rules(linked, names, diagnostics)
    if defined_features:  # a feature's action may be `like` another
        linked = house_rules.spell_out(linked, diagnostics)
        linked = bundled_features.without_unused(linked, extras.loaded_features(linked))
    return flat.put("ruleset", linked)


def references_of(flat: Section, diagnostics: Diagnostics) -> set[str]:
    """Return the slug of each name that a flat scenario refers to, outside its ruleset."""
    return _references_in(ScenarioFile.read(flat, diagnostics))


def _check_requires(ruleset: Section, diagnostics: Diagnostics) -> None:
    """Report each name in a ruleset's `requires` that no feature or extra defines."""
    for name in RulesetFile.read(ruleset, diagnostics).requires:
        if not extras.definers_of(ruleset, slug(name)):
            known = [*features.defined_in(ruleset), *extras.names(ruleset)]
            diagnostics.record(unknown(name, "feature or condition", known))


def _with_guest_rules(ruleset: Section, names: set[str], diagnostics: Diagnostics) -> Section:
    """Return the ruleset plus what the spells of another game's creatures need from that game."""
    while True:  # what is added may refer to more, so go on until nothing is
        before = ruleset
        names = names | _references_of_ruleset(ruleset, diagnostics)
        ruleset = guests.with_guest_definitions(ruleset, names)
        ruleset = extras.with_definers_of_names(ruleset, names, diagnostics)
        if ruleset == before:
            return ruleset


def _with_feature_references(
    ruleset: Section, names: set[str], diagnostics: Diagnostics
) -> set[str]:
    """Return these names, and every name that the features defining them refer to in turn."""
    defined_features = features.defined_in(ruleset)
    all_names = set(names)
    to_visit = list(names)
    while defined_features and to_visit:
        for name in extras.definers_of(ruleset, to_visit.pop()):
            if defined_features.key(name) is not None:
                feature = FeatureFile.read(defined_features.find(name), diagnostics)
                new_names = _references_in(feature) - all_names
                all_names |= new_names
                to_visit += new_names
    return all_names


def _warn_of_useless_traits(
    name: str, member: MemberFile, ruleset: Section, diagnostics: Diagnostics
) -> None:
    """Warn of each trait of a member that needs another, such as a grab, which the member lacks."""
    for key in member.own_keys:
        needed = extras.needs_of(key, ruleset)
        # A feature of the same name takes the place of the trait.
        if not needed or features.defined_in(ruleset).key(key) is not None:
            continue
        if _keys_and_references(member).isdisjoint(needed):
            words = " or ".join(f"`{word}`" for word in needed)
            diagnostics.warn(
                f"{where_of(key)}: {possessive(name)} `{key}` does nothing without {words}"
            )


def _keys_and_references(member: MemberFile) -> set[str]:
    """Return the slug of every key written in a member or its gear, and of every name they use."""
    keys = {slug(key) for part in member.models() for key in part.written}
    return keys | _references_in(member)


def _references_of_ruleset(ruleset: Section, diagnostics: Diagnostics) -> set[str]:
    """Return the names that a ruleset refers to, from a cache if it has been seen."""
    return _references_cache.by_identity(
        (ruleset,), lambda: _references_in(RulesetFile.read(ruleset, diagnostics)), diagnostics
    )


def _references_in(file: Model) -> set[str]:
    """Return the slug of each name that a file refers to, except for its own local variables."""
    formula_names: set[str] = set()
    rule_names: set[str] = set()
    local_names: set[str] = set()
    for model in file.models():
        formula_names.update(map(slug, _last_words_of_names(model.own_formulas)))
        rule_names.update(map(slug, model.own_references))
        if isinstance(model, GearFile):
            rule_names.update(map(slug, model.own_keys))
        if isinstance(model, SpellFile):
            amounts = (model.damage, model.healing)  # each is dice, or the text of a formula
            formulas = [amount for amount in amounts if isinstance(amount, str)]
            formula_names.update(map(slug, _last_words_of_names(formulas)))
        if isinstance(model, MemberFile):
            formula_names.update(map(slug, _last_words_of_names(model.slots.values())))
        if isinstance(model, RollFile | EffectFile):
            local_names.update(map(slug, model.let))
        if isinstance(model, EffectFile):
            local_names.update(map(slug, model.keeps))
    return rule_names | (formula_names - local_names)


def _last_words_of_names(formulas: Iterable[str]) -> Iterator[str]:
    """Yield the last word of each name in these formulas, such as `stunned` of `Ann.stunned`."""
    for formula in formulas:
        with suppress(InputError):  # it is reported when the formula is compiled
            yield from [path[-1] for path in Formula(formula).names()]
