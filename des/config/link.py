"""Finding the features and bundled rules that a scenario refers to, and adding them to its ruleset.

Only a parsed reference counts: a name in a formula, a field that names a rule, or a key of a stat
block. The names of members, gear and triggers never do.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from des.config.formulas.formula import Formula
from des.config.resolve import extras, features, house_rules
from des.config.resolve.member_rules import ruleset_with
from des.documents.cache import Cache
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, as_table, slug, where_of
from des.documents.problems import InputError, unknown
from des.formats.effect_file import EffectFile, RollFile
from des.formats.model import Model
from des.formats.ruleset_file import FeatureFile, RulesetFile
from des.formats.scenario_file import MemberFile, ScenarioFile
from des.wording import possessive

_of_rulesets = Cache(64)


def link(flat: Section, diagnostics: Diagnostics) -> Section:
    """Return a flat scenario whose ruleset has every extra that anything in it refers to."""
    ruleset = as_table(flat.find("ruleset"), "the ruleset")
    defined = features.defined_in(ruleset)
    if not (defined or extras.are_open_to(ruleset)):
        return flat
    scenario = ScenarioFile.read(flat, diagnostics)
    names = _references_in(scenario) | _references_of_ruleset(ruleset, diagnostics)
    for name in RulesetFile.read(ruleset, diagnostics).requires:
        if not extras.behind(ruleset, slug(name)):
            diagnostics.record(unknown(name, "feature or condition", [*defined, *extras.names()]))
    for side in scenario.sides.values():
        for name, member in side.members.items():
            _warn_of_idle_traits(name, member, ruleset, diagnostics)
            if member.rules:
                names |= _references_of_ruleset(
                    ruleset_with(ruleset, member.rules, diagnostics)[0], diagnostics
                )
    linked = extras.with_those_defining(
        ruleset, _with_those_of_features(ruleset, names, diagnostics), diagnostics
    )
    return flat.put("ruleset", house_rules.spell_out(linked, diagnostics) if defined else linked)


def _with_those_of_features(
    ruleset: Section, names: set[str], diagnostics: Diagnostics
) -> set[str]:
    """Return these names, and all that the features behind them refer to in turn."""
    defined, found, waiting = features.defined_in(ruleset), set(names), list(names)
    while defined and waiting:
        for name in extras.behind(ruleset, waiting.pop()):
            if defined.key(name) is not None:
                more = _references_in(FeatureFile.read(defined.find(name), diagnostics)) - found
                found |= more
                waiting += more
    return found


def _warn_of_idle_traits(
    name: str, member: MemberFile, ruleset: Section, diagnostics: Diagnostics
) -> None:
    """Warn of a trait that follows from another, such as a grab, which the member lacks."""
    for key in member.own_keys:
        needed = extras.needs_of(key)
        if needed and features.defined_in(ruleset).key(key) is None:
            keys = {slug(one) for part in member.models() for one in part.written}
            if (keys | _references_in(member)).isdisjoint(needed):
                words = " or ".join(f"`{word}`" for word in needed)
                diagnostics.warn(
                    f"{where_of(key)}: {possessive(name)} `{key}` does nothing without {words}"
                )


def _references_of_ruleset(ruleset: Section, diagnostics: Diagnostics) -> set[str]:
    """Return the names that a ruleset refers to, from a cache if it has been seen."""
    return _of_rulesets.by_identity(
        (ruleset,), lambda: _references_in(RulesetFile.read(ruleset, diagnostics)), diagnostics
    )


def _references_in(file: Model) -> set[str]:
    """Return the slug of each name that a file refers to, other than the values that it names."""
    read, referred, local = set[str](), set[str](), set[str]()
    for model in file.models():
        read.update(_names_in(model.own_formulas))
        referred.update(model.own_references)
        if isinstance(model, RollFile | EffectFile):
            local.update(model.let)
        if isinstance(model, EffectFile):
            local.update(model.keeps)
    return {*map(slug, referred), *({*map(slug, read)} - {*map(slug, local)})}


def _names_in(formulas: Iterable[str]) -> Iterator[str]:
    """Yield the last word of each name, as the first of `Ann.stunned` only says who is meant."""
    for formula in formulas:
        with suppress(InputError):  # it is reported when the formula is compiled
            yield from [path[-1] for path in Formula(formula).names()]
