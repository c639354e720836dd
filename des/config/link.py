"""Finding the bundled rules that a scenario refers to, and adding them to its ruleset.

Only a parsed reference counts: a name in a formula, a field that names a rule, or a key of a stat
block. The names of members, gear and triggers never do.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from des.config.formulas.formula import Formula
from des.config.resolve import extras
from des.config.resolve.member_rules import ruleset_with
from des.documents.cache import Cache
from des.documents.document import Section, as_table, slug
from des.documents.problems import InputError, record_error, unknown
from des.formats.effect_file import EffectFile, RollFile
from des.formats.model import Model
from des.formats.ruleset_file import RulesetFile
from des.formats.scenario_file import MemberFile, ScenarioFile

_of_rulesets = Cache(64)


def link(flat: Section) -> Section:
    """Return a flat scenario whose ruleset has every extra that anything in it refers to."""
    ruleset = as_table(flat.find("ruleset"), "the ruleset")
    if not extras.are_open_to(ruleset):
        return flat
    scenario = ScenarioFile.model_validate(flat)
    names = _references_in(scenario) | _references_of_ruleset(ruleset)
    for name in RulesetFile.model_validate(ruleset).requires:
        if slug(name) not in extras.names():
            record_error(unknown(name, "extra", extras.names()))
    for member in scenario.models():
        if isinstance(member, MemberFile) and member.rules:
            names |= _references_of_ruleset(ruleset_with(ruleset, member.rules)[0])
    return flat.put("ruleset", extras.with_those_defining(ruleset, names))


def _references_of_ruleset(ruleset: Section) -> set[str]:
    return _of_rulesets.by_identity(
        (ruleset,), lambda: _references_in(RulesetFile.model_validate(ruleset))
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
