"""The formulas inside effects are compiled for one combatant and one piece of gear."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Self

from des.config.compile.defences import DamageKind, save_advantage_against, save_bonus_against
from des.config.compile.ruleset import SAVE_ADVANTAGE, SAVE_BONUS, SAVE_NAME, Ruleset
from des.config.formulas import arithmetic, stat_names
from des.config.formulas.arithmetic import Live, Value, Word
from des.config.formulas.scope import Scope, plain
from des.documents.problems import input_error, quote, unknown
from des.engine.plan.formulas import Node
from des.engine.plan.rules import Cost, Effect, Mark
from des.engine.rules.pools import Level
from des.engine.rules.rolls import If
from des.formats.effect_file import EffectFile


@dataclass(eq=False, repr=False)
class Outcomes:
    """This gathers what some effects can do to their target, for agents to go by."""

    marks: list[Mark] = field(default_factory=list)
    heals: bool = False
    size: int = 0  # effects compiled so far, to check against the limit


@dataclass(frozen=True, eq=False, repr=False)
class FormulaCompiler:
    """This compiles the formulas of effects, and holds all that those formulas can read."""

    ruleset: Ruleset
    scope: Scope
    on_me: bool  # whether effects apply to their owner, rather than to its target
    gear: Scope | None = None  # of the weapon or spell behind the effects, if there is one
    named: Callable[[str], Value | None] = lambda name: None  # what `let` has named so far
    outcomes: Outcomes = field(default_factory=Outcomes)
    damage_kind: DamageKind | None = None  # that of the weapon or spell
    body: tuple[DamageKind, ...] = ()  # the kinds of damage of the owner's natural weapons
    word_lists: Mapping[str, list[str]] = field(default_factory=dict)  # of its owner's sheet
    save_name: str = ""  # which save the roll being compiled is, if its caller has said
    save_tags: Sequence[str] = ()  # what that save is against
    is_rider: bool = False
    label: str = ""  # the name of the rider that this is part of
    # Whether the target is of a type, size and level that the spell being compiled allows.
    is_within_limits: Fraction | Live = Fraction(1)

    def but(self, **changes: object) -> Self:
        """Return a copy with some fields changed, as `dataclasses.replace` does but faster."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **changes)
        return copy

    def effects(self, files: Sequence[EffectFile]) -> list[Effect]:
        """Compile a list of effects, in order. `EffectCompiler` does this."""
        raise NotImplementedError

    def costs(self, written: Mapping[str, str]) -> list[Cost]:
        """Compile an amount to pay from each of these pools. A cost of 0 is left out."""
        pools = [(self.pool(pool, on_me=True), source) for pool, source in written.items()]
        return [
            Cost(pool=index, amount=self.unrolled(source, "a cost", "Use an effect with `spend`"))
            for index, source in pools
            if self.value(source) != 0
        ]

    def unrolled(self, source: str, what: str, fix: str) -> Node:
        """Compile a number that is read many times, and refuse one that rolls dice.

        `what` names the number in the error, and `fix` is the error's advice.
        """
        amount = arithmetic.whole(self.value(source))
        if amount.rolls:
            raise input_error(source, f"{what} cannot roll dice", fix)
        return amount.node

    def value(self, source: str) -> Fraction | Live:
        """Evaluate a formula as far as it can be before the fight."""
        return self.scope.as_amount(self.scope.value_among(source, self._local_value), source)

    def node(self, source: str, why: str) -> Node:
        """Return a formula to work out in play, rounded up. `why` names the stream of its dice."""
        return self.ruleset.purposes.rolled(arithmetic.whole(self.value(source)), why)

    def if_within_limits(self, effects: list[Effect]) -> list[Effect]:
        """Return the effects, kept off any target that the spell's `affects` or the like bars."""
        test = self.test(self.is_within_limits, "a spell's limits")
        return effects if test is None or not effects else [If(test, effects, [])]

    def _local_value(self, name: str) -> Value | None:
        """Return the value that a `let` or the gear in use gives to a name, or else None."""
        if (value := self.named(name)) is not None:
            return value
        if name == SAVE_NAME:
            of_spell = Word("none") if self.gear is None else self.gear.values["spell.save_name"]
            return Word(self.save_name) if self.save_name else of_spell
        if name == SAVE_BONUS:
            return save_bonus_against(self.ruleset, self.save_tags)
        if name == SAVE_ADVANTAGE:
            return save_advantage_against(self.ruleset, self.save_tags)
        is_about_gear = name in stat_names.NO_GEAR  # it has a blank value for each name of gear
        if not is_about_gear:
            return None
        if self.gear is None:
            raise arithmetic.Impossible(f"asks for `{name}`, where there is no weapon or spell")
        if self.gear is self.scope:
            return None  # the scope will find the name itself
        return self.gear.values[name]

    def all_of(self, *sources: str) -> Fraction | Live:
        """Return the condition that all these formulas hold, less any that is always true."""
        parts = [value for value in map(self.value, sources) if value != 1]
        return parts[0] if len(parts) == 1 else arithmetic.junction(parts, either=False)

    def test(self, value: Fraction | Live, why: str, by_target: bool = False) -> Node | None:
        """Return a condition to test in play, or None if it always holds.

        `why` names the stream of its dice, which the target rolls if `by_target` is set.
        """
        if isinstance(value, Fraction) and value:
            return None
        return self.ruleset.purposes.rolled(arithmetic.live(value), why, by_target)

    def pool(self, name: str, on_me: bool) -> int:
        """Return the index of the named pool. Only an effect `on_me` can use a gear's pool."""
        if plain(name) in self.ruleset.member_pools:
            return self.ruleset.member_pools.index(plain(name))
        # In the scope of a weapon or spell, the name of its pool is a reading of that pool.
        level = self.scope.values.get(plain(name))
        if isinstance(level, Live) and isinstance(level.node, Level) and on_me:
            return level.node.at
        if plain(name) in map(plain, self.ruleset.file.pools):
            raise input_error(
                name, f"{quote(name)} is a pool of gear, and no such gear is in use here"
            )
        raise unknown(name, "pool", self.ruleset.file.pools)
