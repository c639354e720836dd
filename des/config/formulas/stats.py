"""This module reads a key or a term of whoever a formula is about, as in `target.defence`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, LiveWord, Value, Word
from des.config.formulas.scope import Scope
from des.documents.problems import input_error, unknown
from des.engine.choice.readings import StatOf, Who
from des.engine.plan.dice import PURPOSES, Purpose
from des.engine.plan.formulas import Node, Number
from des.engine.rules.dice import RolledFor


class Purposes:
    """This registry lists what dice are rolled for. Each purpose has its own stream of dice."""

    def __init__(self) -> None:
        self._named = {purpose.name: purpose for purpose in PURPOSES}

    def rolled(self, value: Live, why: str, by_target: bool = False) -> Node:
        """Return a value's node, with any dice in it drawn from the stream of the purpose `why`."""
        if not value.rolls:
            return value.node
        name = why.replace("_", " ")
        purpose = self._named.setdefault(name, Purpose(name, len(self._named)))
        return RolledFor(purpose, by_target, value.node)


class Stats:
    """This class evaluates a stat for every stat block at load. If all agree, it is a constant."""

    def __init__(self, purposes: Purposes) -> None:
        self.purposes = purposes
        # By stat block: with no marks, and with whatever marks it has in play.
        self.unmarked: list[Scope] = []
        self.marked: list[Scope] = []
        self._cache: dict[tuple[Who, str, bool], Value] = {}  # by who, name and `with_marks`
        self._in_progress: list[str] = []  # the stats being evaluated, to catch a cycle

    def of(self, who: Who, name: str, source: str, with_marks: bool = True) -> Value:
        """Return the value of a key or a term for `who`, whose stat block is known only in play."""
        if (who, name, with_marks) not in self._cache:
            if name in self._in_progress:
                cycle = " -> ".join([*self._in_progress, name])
                raise input_error(source, f"a term goes round in a cycle: {cycle}")
            self._in_progress.append(name)
            try:
                self._cache[who, name, with_marks] = self._evaluate(who, name, source, with_marks)
            finally:
                self._in_progress.pop()
        return self._cache[who, name, with_marks]

    def asked(self) -> set[str]:
        """Return the names of all the keys and terms that evaluating stats has read so far."""
        return {name for scope in self.marked for name in scope.read}

    def each(self, who: Who, numbers: Sequence[int]) -> Fraction | Live:
        """Return a value that in play is the item of `numbers` for the stat block of `who`."""
        if len(set(numbers)) <= 1:
            return Fraction(numbers[0] if numbers else 0)
        node = StatOf(who, [Number(number) for number in numbers], [*numbers])
        # The bounds take in 0, which is the value when there is no such combatant.
        return Live(node, low=Fraction(min(0, *numbers)), high=Fraction(max(0, *numbers)))

    def _evaluate(self, who: Who, name: str, source: str, with_marks: bool) -> Value:
        """Evaluate a stat for every stat block, and return a value that picks one in play."""
        path = tuple(name.split("."))
        scopes = self.marked if with_marks else self.unmarked
        by_block = _value_in_each(scopes, path, source)
        words = [value for value in by_block if isinstance(value, Word)]
        if words:
            return LiveWord(lambda word: _is_word(who, words, word, source))
        if not by_block:
            return Fraction(0)
        if all(isinstance(value, Fraction) and value == by_block[0] for value in by_block):
            return by_block[0]  # it is the same for everyone, so it is a constant
        return self._picked_in_play(who, name, source, by_block)

    def _picked_in_play(self, who: Who, name: str, source: str, by_block: list[Value]) -> Live:
        """Return a value that in play is the one in `by_block` for the stat block of `who`."""
        live_values = [arithmetic.live(value) for value in by_block]
        over = math.lcm(*(live.over for live in live_values))  # their common denominator
        formulas = [replace(live, node=arithmetic.numerator(live, over)) for live in live_values]
        unmarked = _value_in_each(self.unmarked, tuple(name.split(".")), source)
        if who is Who.ME:
            nodes = [formula.node for formula in formulas]
        else:  # the dice in another's stat get a stream of their own, named after the stat
            nodes = [self.purposes.rolled(formula, name) for formula in formulas]
        # For a combatant with no marks, the engine takes the constant and skips the formula.
        constants = [
            int(value * over) if isinstance(value, Fraction) else None for value in unmarked
        ]
        timed = any(live.timed for live in live_values)
        stat = Live(StatOf(who, nodes, constants), over, timed=timed)
        numbers = [value for value in by_block if isinstance(value, Fraction)]
        if len(numbers) == len(by_block):  # all are known at load, and so are the bounds
            numbers.append(Fraction(0))  # the value when there is no such combatant
            return replace(stat, low=min(numbers), high=max(numbers))
        return replace(stat, rolls=any(live.rolls for live in live_values))


def _value_in_each(scopes: list[Scope], path: tuple[str, ...], source: str) -> list[Value]:
    """Return the value of a name in each scope."""
    # A copy has no terms in progress, so one that is reading this stat is not taken for a cycle.
    return [scope.within().look_up(path, source) for scope in scopes]


def _is_word(who: Who, words: list[Word], wanted: str, source: str) -> Fraction | Live:
    """Return whether a stat of `who`, such as its size, is the word `wanted`.

    `words` has that stat's value for each stat block.
    """
    if words[0].choices and wanted not in words[0].choices:
        raise unknown(wanted, "word", words[0].choices, source)
    matches = [int(word.text == wanted) for word in words]
    if len(set(matches)) == 1:  # the answer is the same for every stat block
        return Fraction(matches[0])
    nodes = [arithmetic.live(Fraction(match)).node for match in matches]
    return Live(StatOf(who, nodes, [*matches]))
