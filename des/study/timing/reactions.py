"""This module explains a name that is a reaction, such as a parry, and so has no phases to time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from des.config.compile.abilities import Abilities
from des.documents.document import slug
from des.documents.problems import input_error, quote
from des.formats.effect_file import EffectFile, OfferFile, TriggerFile


def refuse_reaction(name: str, members: Iterable[Abilities]) -> None:
    """Raise an error that says where its time is set, if the name is an offer or a trigger."""
    for abilities in members:
        file = abilities.ruleset.file
        sections: dict[str, Iterable[tuple[str, OfferFile | TriggerFile]]]
        sections = {"offers": file.offers.items(), "triggers": file.triggers.items()}
        for section, rules in sections.items():
            for rule_name, rule in rules:
                if slug(rule_name) == slug(name):
                    cause = f"{quote(name)} is a reaction, so it has no phases and takes no order"
                    fix = f"Its rule is rules.{section}.{slug(rule_name)}"
                    # In turns no time passes, and a rule's delays are for timelines.
                    if not abilities.ruleset.rounds.has_turns:
                        fix += "".join(f", with {delay}" for delay in _delays(rule, abilities))
                    raise input_error(None, cause, fix)


def _delays(rule: OfferFile | TriggerFile, abilities: Abilities) -> Iterator[str]:
    """Describe each delay among a rule's effects, with the PATH that sets it if there is one."""
    scope = abilities.scope
    parts = (part for part in rule.models() if isinstance(part, EffectFile))
    for formula in dict.fromkeys(part.after for part in parts if part.after):
        if formula not in scope.terms:
            yield f"a delay of {quote(formula)}"
        elif isinstance(ticks := abilities.marked.value(formula), Fraction):
            word = abilities.ruleset.file.words.tick
            yield f"a delay, in {word}s, of rules.{formula}={float(ticks):g}"
        else:
            yield f"a delay of rules.{formula}"
