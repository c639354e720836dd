"""Reading a key or a term of whoever a formula is about, as in `target.defence`."""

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
    """What dice are rolled for in one scenario. Each purpose has a stream of its own."""

    def __init__(self) -> None:
        self._named = {purpose.name: purpose for purpose in PURPOSES}

    def rolled(self, value: Live, why: str, by_target: bool = False) -> Node:
        """Return the formula's node, with a stream of its own for any dice in it."""
        if not value.rolls:
            return value.node
        name = why.replace("_", " ")
        purpose = self._named.setdefault(name, Purpose(name, len(self._named)))
        return RolledFor(purpose, by_target, value.node)


class Stats:
    """Works a stat out for every stat block at load. If all agree, it is a plain number."""

    def __init__(self, purposes: Purposes) -> None:
        self.purposes = purposes
        # By stat block: with no marks, and with whatever marks it has in play.
        self.unmarked: list[Scope] = []
        self.marked: list[Scope] = []
        self._found: dict[tuple[Who, str, bool], Value] = {}
        self._working: list[str] = []

    def of(self, who: Who, name: str, source: str, with_marks: bool = True) -> Value:
        """Return the value of a key or a term for `who`, whose stat block is known only in play."""
        if (who, name, with_marks) not in self._found:
            if name in self._working:
                cycle = " -> ".join([*self._working, name])
                raise input_error(source, f"a term goes round in a cycle: {cycle}")
            self._working.append(name)
            try:
                self._found[who, name, with_marks] = self._work_out(who, name, source, with_marks)
            finally:
                self._working.pop()
        return self._found[who, name, with_marks]

    def asked(self) -> set[str]:
        """Return every name that has gone into a stat which some rule reads of a combatant."""
        return {name for scope in self.marked for name in scope.read}

    def each(self, who: Who, numbers: Sequence[int]) -> Fraction | Live:
        """Return the value that is, in play, the number of whichever stat block `who` has."""
        if len(set(numbers)) <= 1:
            return Fraction(numbers[0] if numbers else 0)
        node = StatOf(who, [Number(number) for number in numbers], [*numbers])
        return Live(node, low=Fraction(min(0, *numbers)), high=Fraction(max(0, *numbers)))

    def _work_out(self, who: Who, name: str, source: str, with_marks: bool) -> Value:
        """Evaluate a stat for every stat block, and return a value that picks
        among them in play.
        """
        path = tuple(name.split("."))
        scopes = self.marked if with_marks else self.unmarked
        marked = [scope.within().look_up(path, source) for scope in scopes]
        words = [value for value in marked if isinstance(value, Word)]
        if words:
            return LiveWord(lambda word: _is_word(who, words, word, source))
        if all(isinstance(value, Fraction) and value == marked[0] for value in marked):
            return marked[0] if marked else Fraction(0)
        lives = [arithmetic.live(value) for value in marked]
        over = math.lcm(*(one.over for one in lives))
        formulas = [replace(one, node=arithmetic.numerator(one, over)) for one in lives]
        unmarked = [scope.within().look_up(path, source) for scope in self.unmarked]
        node = StatOf(
            who,
            [one.node if who is Who.ME else self.purposes.rolled(one, name) for one in formulas],
            [int(value * over) if isinstance(value, Fraction) else None for value in unmarked],
        )
        found = Live(node, over, timed=any(one.timed for one in lives))
        numbers = [value for value in marked if isinstance(value, Fraction)]
        if len(numbers) == len(marked):
            numbers.append(Fraction(0))  # for nobody
            return replace(found, low=min(numbers), high=max(numbers))
        return replace(found, rolls=any(one.rolls for one in lives))


def _is_word(who: Who, words: list[Word], wanted: str, source: str) -> Fraction | Live:
    """Return whether `who` has the word that is wanted, given each stat block's word."""
    if words[0].choices and wanted not in words[0].choices:
        raise unknown(wanted, "word", words[0].choices, source)
    matches = [int(word.text == wanted) for word in words]
    if len(set(matches)) == 1:
        return Fraction(matches[0])
    return Live(StatOf(who, [arithmetic.live(Fraction(one)).node for one in matches], [*matches]))
