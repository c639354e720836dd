"""This compiles all of a ruleset's effects, even those that no member or gear leads to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction

from des.config.compile.abilities import Abilities
from des.config.compile.effects import EffectCompiler
from des.config.compile.formula_compiler import Outcomes
from des.config.compile.marks import fill_mark
from des.config.formulas.arithmetic import Live
from des.config.formulas.scope import plain
from des.config.resolve import library
from des.documents import limits
from des.documents.problems import InputError
from des.engine.plan.rules import Effect
from des.engine.rules.pools import Level
from des.formats.effect_file import EffectFile, OfferFile


def check_every_rule(abilities: Abilities) -> None:
    """Compile every effect for one member, whose first weapon stands for all gear.

    What is compiled is thrown away, as the purpose is only to report its mistakes.
    """
    ruleset = abilities.ruleset
    file = ruleset.file
    # Nothing is played, so any pool will do for those that are not a member's.
    pools = {
        plain(name): Live(Level(0)) for name, pool in file.pools.items() if pool.of != "member"
    }
    gear = abilities.carried[0].marked.within(**pools)
    with_gear = _EveryBranch(ruleset, gear, on_me=False, gear=gear)
    member = _EveryBranch(ruleset, abilities.marked, on_me=True)
    for name in file.rolls:
        with _reporting_errors(with_gear) as compiler:
            compiler.roll(name)
    for name, action in file.actions.items():
        with _reporting_errors(with_gear) as compiler:
            compiler.at_once(name, action.on_begin)
            compiler.effects(action.then)
            compiler.costs(action.costs)
    with _reporting_errors(with_gear) as compiler:
        compiler.effects(list(file.riders.values()))
    for name, rule in file.breaks.items():
        with _reporting_errors(with_gear) as compiler:
            compiler.at_once(name, rule.then)
    for name, trigger in file.triggers.items():
        with _reporting_errors(member) as compiler:
            list(compiler.triggers(name, trigger))
    for name, offer in file.offers.items():
        with _reporting_errors(member) as compiler:
            list(compiler.offered_triggers(name, offer))
    for name, mark in file.marks.items():
        with _reporting_errors(member.but(scope=ruleset.anyone)) as compiler:
            fill_mark(compiler, name, mark)


class _EveryBranch(EffectCompiler):
    """This compiler also compiles the effects whose conditions can never hold."""

    def rules_out(self, holds: Fraction | Live) -> bool:
        """Rule out no branch, so that every one is compiled and checked."""
        return False

    def is_offered(self, offer: OfferFile) -> bool:
        """Return whether to compile an offer. A bundled one need not suit the user's own rolls."""
        return not library.is_from_bundle(offer.written) or super().is_offered(offer)

    def effects(self, files: Sequence[EffectFile]) -> list[Effect]:
        """Compile each effect apart, so that an error in one does not hide those in the next."""
        effects: list[Effect] = []
        for file in files:
            try:
                effects += super().effects([file])
            except InputError as error:
                if self.outcomes.size > limits.EFFECTS:  # every later effect would fail as well
                    raise
                self.report(error)
        return effects

    def report(self, error: InputError) -> None:
        """Record an error, unless the made-up member's values caused it, as in a division by 0."""
        self.ruleset.diagnostics.record(
            InputError(
                *(problem for problem in error.problems if not problem.depends_on_stat_block)
            )
        )


@contextmanager
def _reporting_errors(compiler: EffectCompiler) -> Iterator[EffectCompiler]:
    """Yield a fresh compiler, and report any error in the block instead of raising it."""
    try:
        yield compiler.but(outcomes=Outcomes())
    except InputError as error:
        compiler.report(error)
