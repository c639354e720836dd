"""The values that a roll or an effect names under `let`, each rolled once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache

from des.config.compile.formula_compiler import FormulaCompiler
from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, Value
from des.config.formulas.scope import plain
from des.documents.problems import input_error, unknown
from des.engine.plan.formulas import Node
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
    """The values that one `let` names. Each comes after those that it reads, and else in order."""

    def __init__(
        self,
        compiler: FormulaCompiler,
        owner: str,
        roll: str,
        written: Mapping[str, str],
        in_place: Mapping[str, Fraction | Live],
        by_target: bool,
        stores: bool,
        added_to: list[str] | None = None,
    ) -> None:
        self.lets: list[Let] = []
        self._compiler, self._owner, self._roll = compiler, owner, roll
        self._written = {plain(name): source for name, source in written.items()}
        self._in_place, self._by_target = in_place, by_target
        self._stores = stores  # even those that are known at load, for offers and the log to read
        self._added_to = set(map(plain, added_to or ()))
        self._found: dict[str, Fraction | Live] = {}
        self._working: list[str] = []
        self._reads: dict[str, set[str]] = {name: set() for name in self._written}
        for name in self._written:
            self.get(name)

    def get(self, name: str) -> Value | None:
        """Return the value of this name, or None if it is not one of these."""
        # In `ac: ac + 1`, the second is the one from outside.
        if name not in self._written or self._working[-1:] == [name]:
            return None
        if name in self._working:
            cycle = " -> ".join([*self._working, name])
            raise input_error(self._written[name], f"named values go round in a cycle: {cycle}")
        if name not in self._found:
            self._working.append(name)
            self._found[name] = self._work_out(name)
            self._working.pop()
        if self._working:
            self._reads[self._working[-1]] |= {name, *self._reads[name]}
        return self._found[name]

    def follows_from(self, name: str, other: str) -> bool:
        """Return whether the one value reads the other, directly or not."""
        return other in self._reads[name]

    def or_else(self, outer: Callable[[str], Value | None]) -> Callable[[str], Value | None]:
        """Return a look-up that tries these names first, and then the outer ones."""
        return lambda name: outer(name) if (found := self.get(name)) is None else found

    def let_named(self, name: str) -> Let:
        """Return the stored value of this name, or raise an error that lists those there are."""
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
        figures = [self._found.get(name, Fraction(0)) for name in _FIGURES[counts_as]]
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
        )

    def _work_out(self, name: str) -> Fraction | Live:
        """Evaluate one named value and, unless it is a constant, add the step that rolls and stores
        it.
        """
        ruleset, value = self._compiler.ruleset, self._in_place.get(name)
        if value is None:
            inner = self._compiler.but(named=self.or_else(self._compiler.named))
            value = inner.value(self._written[name])
        value = arithmetic.apply("ceil", value)
        if isinstance(value, Fraction) and not self._stores:
            return value
        whole, slot = arithmetic.live(value), ruleset.value_slot(self._owner, name)
        node = ruleset.purposes.rolled(whole, f"{self._roll} {name}".strip(), self._by_target)
        self.lets.append(Let(name=name, slot=slot, node=node, reactions=[]))
        if name in self._added_to:
            return _named(slot, None, None)
        return value if isinstance(value, Fraction) else _named(slot, whole.low, whole.high)


@lru_cache(arithmetic.SHARED)
def _named(slot: int, low: Fraction | None, high: Fraction | None) -> Live:
    """Return a value that is read from a slot in play, with its known bounds."""
    return Live(Named(slot), low=low, high=high)
