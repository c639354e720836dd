"""A roll or an effect can name values under `let`, each of which is rolled once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from des.config.compile.formula_compiler import FormulaCompiler
from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, Value
from des.config.formulas.scope import plain
from des.documents.document import slug
from des.documents.problems import input_error, unknown
from des.engine.plan.formulas import Node, Number
from des.engine.plan.rules import Effect
from des.engine.rules.dice import Named
from des.engine.rules.rolls import CountsAs, Let, Roll
from des.formats.effect_file import RollFile

# The named values that go into the log's `attack` and `save` events.
_FIGURES = {
    CountsAs.ATTACK: ("roll", "bonus", "ac", "touch", "critical"),
    CountsAs.SAVE: ("total", "dc"),
    CountsAs.NOTHING: (),
}


class NamedValues:
    """This compiles the values of one `let` in order, but each after those that it reads."""

    def __init__(
        self,
        compiler: FormulaCompiler,
        owner: str,
        roll: str,
        written: Mapping[str, str],
        overrides: Mapping[str, Fraction | Live],
        by_target: bool,
        stores: bool,
        added_to: list[str] | None = None,
    ) -> None:
        """Compile each of the `written` formulas, except those that `overrides` replaces.

        In play each value is stored at an index, its slot. `owner` keeps these slots apart from
        those of any other `let`. `roll` is the roll's name, if any. `added_to` names the values
        that offers may add to.
        """
        self.lets: list[Let] = []  # the steps that roll and store the values, in order
        self.times_read = 0  # by the formulas that have been compiled so far
        self._compiler = compiler
        self._owner = owner
        self._roll = roll
        self._written = {plain(name): source for name, source in written.items()}
        self._overrides = overrides
        self._by_target = by_target  # whether the target rolls the dice
        self._stores = stores  # whether constants are stored too, for offers and the log to read
        self._added_to = set(map(plain, added_to or ()))
        self._values: dict[str, Fraction | Live] = {}
        self._in_progress: list[str] = []  # the names being evaluated, innermost last
        # For each name, the others that it reads, directly or not.
        self._reads: dict[str, set[str]] = {name: set() for name in self._written}
        for name in self._written:
            self.get(name)  # compiles it, and fills `lets`

    def get(self, name: str) -> Value | None:
        """Return the value of this name, or None if this `let` does not define it.

        The value is compiled the first time that it is asked for. If another value's formula is
        asking, that dependency is recorded for `follows_from`.
        """
        # In `ac: ac + 1`, the second is the one from outside.
        is_in_own_formula = bool(self._in_progress) and self._in_progress[-1] == name
        if name not in self._written or is_in_own_formula:
            return None
        if name in self._in_progress:
            cycle = " -> ".join([*self._in_progress, name])
            raise input_error(self._written[name], f"named values go round in a cycle: {cycle}")
        if name not in self._values:
            self._in_progress.append(name)
            self._values[name] = self._evaluate(name)
            self._in_progress.pop()
        if self._in_progress:
            reader = self._in_progress[-1]  # the value whose formula asked for this one
            self._reads[reader] |= {name, *self._reads[name]}
        self.times_read += 1
        return self._values[name]

    def follows_from(self, name: str, other: str) -> bool:
        """Return whether the value `name` reads the value `other`, directly or not."""
        return other in self._reads[name]

    def or_else(self, outer: Callable[[str], Value | None]) -> Callable[[str], Value | None]:
        """Return a look-up that tries these names first, and then the outer ones."""

        def look_up(name: str) -> Value | None:
            found = self.get(name)
            return outer(name) if found is None else found

        return look_up

    def let_named(self, name: str) -> Let:
        """Return the step that stores this name's value, or raise an error if there is none."""
        for let in self.lets:
            if let.name == plain(name):
                return let
        raise unknown(name, f"value of the roll {self._roll}:", self._written)

    def roll(
        self,
        succeeds: Node | None,
        then: list[Effect],
        otherwise: list[Effect],
        file: RollFile | None = None,
    ) -> Effect:
        """Return the effect that rolls these values, and then picks `then` or `otherwise`."""
        counts_as = CountsAs(file.counts_as if file else "nothing")
        figures = [self._values.get(name, Fraction(0)) for name in _FIGURES[counts_as]]
        return Roll(
            name=self._roll,
            by_target=self._by_target,
            lets=self.lets,
            blanks=[0] * max((let.slot + 1 for let in self.lets), default=0),
            succeeds=succeeds,
            then=then,
            otherwise=otherwise,
            counts_as=counts_as,
            figures=[arithmetic.live(figure).node for figure in figures],
            told=[self.let_named(name) for name in (file.tells if file else ())],
            label=self._label(),
        )

    def _label(self) -> str:
        """Return the name of the effect that this roll is part of, or else what a rider does."""
        compiler = self._compiler
        if compiler.label or not (compiler.is_rider and compiler.save_tags):
            return compiler.label
        marks = [tag for tag in compiler.save_tags if slug(tag) in compiler.ruleset.mark_files]
        return str((marks or compiler.save_tags)[0])

    def unrolled(self, effects: list[Effect]) -> list[Effect]:
        """Return effects that read each of these values as 0, for a roll that is not made."""
        zeros = [replace(let, node=Number(0), reactions=[]) for let in self.lets]
        roll = self.roll(succeeds=None, then=effects, otherwise=[])
        assert isinstance(roll, Roll)
        return [replace(roll, lets=zeros)]

    def _evaluate(self, name: str) -> Fraction | Live:
        """Evaluate one named value, and add a step to roll and store it if one is needed."""
        ruleset = self._compiler.ruleset
        value = self._overrides.get(name)
        if value is None:
            inner = self._compiler.but(named=self.or_else(self._compiler.named))
            value = inner.value(self._written[name])
        value = arithmetic.apply("ceil", value)
        if isinstance(value, Fraction) and not self._stores:
            return value
        amount = arithmetic.live(value)
        slot = ruleset.value_slot(self._owner, name)
        node = ruleset.purposes.rolled(amount, f"{self._roll} {name}".strip(), self._by_target)
        self.lets.append(Let(name=name, slot=slot, node=node, reactions=[]))
        if name in self._added_to:
            return _slot_value(slot, None, None)  # an offer can take it past its bounds
        return value if isinstance(value, Fraction) else _slot_value(slot, amount.low, amount.high)


@lru_cache(arithmetic.SHARED)
def _slot_value(slot: int, low: Fraction | None, high: Fraction | None) -> Live:
    """Return a value that is read from a slot in play, with its known bounds."""
    return Live(Named(slot), low=low, high=high)
