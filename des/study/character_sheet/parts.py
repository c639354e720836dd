"""This module breaks a formula of the rules into the parts that add up to its value.

It reads the scopes that the fight is compiled from. What is known only in play, such as a
condition, is read from a scratch fight. What depends on an opponent is left out.
"""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, LiveWord, Value
from des.config.formulas.formula import Formula, Path
from des.config.formulas.names import WHO
from des.config.formulas.scope import Results, Scope, dotted, plain
from des.documents.document import Section
from des.engine.plan.formulas import Node, Number, Operation, Sign
from des.engine.rules.dice import DiceRoll, RolledFor, Times
from des.engine.state.context import Context

_WRAPPED = re.compile(r"(\w+?)_before_(\w+)")  # the old formula of a term that a feature changes
_OPPONENTS = tuple(f"{who}." for who in WHO if who != "me")
_ON_DICE = ("reroll",)  # functions that change how dice are rolled, and not which


@dataclass(frozen=True)
class Part:
    """One addend of a number: a constant, or else dice."""

    label: str
    value: Fraction = Fraction(0)
    dice: str = ""
    written: object = field(default=None, compare=False)  # the key's value, if it is a key's
    is_final: bool = field(default=False, compare=False)  # that key is the whole number, as `ac` is
    is_base: bool = False  # it is a bare number in a sum, as the 10 of an AC is, and has no label


class Breakdown:
    """This class breaks down formulas for one combatant, with one piece of gear or none."""

    def __init__(
        self,
        scope: Scope,
        context: Context | None,
        labels: Mapping[str, str],
        parts_of_key: Callable[[Breakdown, str], list[Part] | None],
        features: list[str],
        target: Breakdown | None = None,
        lets: Mapping[str, str] | None = None,
    ) -> None:
        """Fix all that `scope` reads in play at its value in `context`, or at 0 with no context.

        `parts_of_key` explains a name that the stat block settles, and gives None for any other.
        `features` names the feature behind each change to the member's terms, in their order.
        `target` is whom `target.NAME` is about, and `lets` are the named values of a roll.
        """
        self._context = context
        self._labels = labels
        self._parts_of_key = parts_of_key
        self._features = features
        self._target = target
        self._lets = {plain(name): formula for name, formula in (lets or {}).items()}
        self._facts = scope.facts
        self._stats = list(scope.changes)
        fixed = scope.marked({name: self._now(change) for name, change in scope.changes.items()})
        values = {name: self._now(value) for name, value in scope.values.items()}
        self.scope = replace(fixed, values=values, facts=self._fact, read={}, lasting=Results())

    def of(self, formula: str) -> list[Part]:
        """Return the parts of a formula that are not 0."""
        parsed = Formula(formula)
        return self._of_tree(parsed, parsed.tree)

    def label(self, name: str) -> str:
        """Return the game's word for a name in a formula, or else the name as words."""
        return self._labels.get(name) or name.rpartition(".")[2].replace("_", " ")

    def _now(self, value: Value) -> Value:
        """Return a value as it is in the scratch fight. Dice are left to be rolled."""
        if isinstance(value, LiveWord):
            return LiveWord(lambda word: self._now_number(value.equals(word)))
        return self._now_number(value) if isinstance(value, Live) else value

    def _now_number(self, value: Fraction | Live) -> Fraction | Live:
        """Return a number as it is in the scratch fight, or 0 if there is none."""
        if isinstance(value, Fraction) or value.rolls:
            return value
        if self._context is None:
            return Fraction(0)
        return Fraction(value.node.value(self._context), value.over)

    def _fact(self, path: Path, source: str, others: Iterable[str]) -> Value:
        """Return a fact of the scratch fight. One about an unknown opponent is 0."""
        if self._target is not None and len(path) == 2 and path[0] == "target":
            return self._target.scope.look_up(path[1:], source)
        value = self._facts(path, source, others)
        if not dotted(path).startswith(_OPPONENTS):
            return self._now(value)
        if isinstance(value, LiveWord):
            return LiveWord(lambda word: Fraction(0))
        return value if isinstance(value, arithmetic.Word) else Fraction(0)

    def _look_up(self, path: Path, source: str) -> Value:
        """Return the value of a name, which may be one of the roll's own."""
        name = dotted(path)
        if name not in self._lets:
            return self.scope.look_up(path, source)
        formula = self._lets.pop(name)  # in its own formula, the name is the one from outside
        try:
            return Formula(formula).value(self._look_up)
        finally:
            self._lets[name] = formula

    def _evaluate(self, formula: Formula, tree: ast.expr) -> tuple[Value, bool]:
        """Return the value of part of a formula, and whether it needs an unknown opponent."""
        self.scope.read = {}
        value = formula.value_of(tree, self._look_up)
        needs_opponent = any(name.startswith(_OPPONENTS) for name in self.scope.read)
        return value, needs_opponent and self._target is None

    def _of_tree(self, formula: Formula, tree: ast.expr) -> list[Part]:
        """Return the parts of one branch of a formula."""
        match tree:
            case ast.Name() | ast.Attribute():
                return self._of_name(dotted(next(iter(formula.names_in(tree)))))
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return self._of_addend(formula, left) + self._of_addend(formula, right)
            case ast.BinOp(left=left, op=ast.Mult(), right=right) if self._is_one(formula, left):
                parts = self._of_tree(formula, right)
                if any(part.dice for part in parts):
                    return parts
            case ast.BinOp(left=left, op=ast.Sub(), right=right):
                return self._of_tree(formula, left) + _negated(self._of_tree(formula, right))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return _negated(self._of_tree(formula, operand))
            case ast.IfExp():
                return self._of_choice(formula, tree)
            case ast.Call(func=ast.Name(id=placeholder), args=arguments):
                function = formula.spelled.get(placeholder, "").lower()
                if function in ("min", "max", "floor", "ceil", *_ON_DICE):
                    picked = self._of_call(formula, function, arguments)
                    if picked is not None:
                        return picked
        value, needs_opponent = self._evaluate(formula, tree)
        if needs_opponent:
            return []
        names = [dotted(path) for path in formula.names_in(tree)]
        if not names:
            return parts_of_value("", value)
        parts = parts_of_value(self._label_of_product(formula, tree, names), value)
        return [replace(part, label="") if part.dice else part for part in parts]

    def _of_addend(self, formula: Formula, tree: ast.expr) -> list[Part]:
        """Return the parts of one side of a sum."""
        parts = self._of_tree(formula, tree)
        return (
            [replace(p, is_base=True) for p in parts] if isinstance(tree, ast.Constant) else parts
        )

    def _is_one(self, formula: Formula, tree: ast.expr) -> bool:
        """Return whether part of a formula comes to 1, whoever the opponent is."""
        return self._evaluate(formula, tree) == (Fraction(1), False)

    def _label_of_product(self, formula: Formula, tree: ast.expr, names: list[str]) -> str:
        """Return the label of what is not a sum: that of its one name, or else its arithmetic."""
        if len(set(names)) == 1:
            return self.label(names[0])
        return f"({formula.in_words(tree, self._name_with_value)})"

    def _name_with_value(self, path: Path) -> str:
        """Return a name's label and its value, as in `Con 2`."""
        value = self._look_up(path, dotted(path))
        label = self.label(dotted(path))
        return f"{label} {value}" if isinstance(value, Fraction) else label

    def _of_choice(self, formula: Formula, tree: ast.IfExp) -> list[Part]:
        """Return the parts of `a if test else b`. A bare number takes its label from the test."""
        holds, needs_opponent = self._evaluate(formula, tree.test)
        if needs_opponent or isinstance(holds, Live):  # keep what it has either way
            otherwise = self._of_tree(formula, tree.orelse)
            return otherwise if self._of_tree(formula, tree.body) else []
        parts = self._of_tree(formula, tree.body if holds else tree.orelse)
        names = [dotted(path) for path in formula.names_in(tree.test)]
        if not (holds and names and len(parts) == 1) or parts[0].label:
            return parts
        is_extra = isinstance(tree.orelse, ast.Constant) and not tree.orelse.value
        if is_extra or not (parts[0].dice or parts[0].is_base):
            return [replace(parts[0], label=self.label(names[0]))]
        return parts

    def _of_call(
        self, formula: Formula, function: str, arguments: list[ast.expr]
    ) -> list[Part] | None:
        """Return the parts of the argument that a function picks, or None if dice decide that."""
        choices = [self._of_tree(formula, argument) for argument in arguments]
        if function in _ON_DICE:
            up_to = total(choices[1])
            note = f"rerolling {up_to} or less"
            return [replace(p, label=note) if p.dice and up_to else p for p in choices[0]]
        has_dice = any(part.dice for parts in choices for part in parts)
        if function in ("floor", "ceil"):  # whole dice and numbers need no rounding
            is_whole = all(p.value.denominator == 1 and "(" not in p.dice for p in choices[0])
            return choices[0] if has_dice and is_whole else None
        if has_dice:
            return None
        return max(choices, key=total) if function == "max" else min(choices, key=total)

    def _of_name(self, name: str) -> list[Part]:
        """Return the parts of a name, and then what each condition adds to it."""
        if name in self._lets:
            formula = self._lets.pop(name)
            try:
                return self.of(formula)
            finally:
                self._lets[name] = formula
        if name.startswith(_OPPONENTS):
            is_known = self._target is not None and name.startswith("target.")
            return (
                self._target._of_name(name.partition(".")[2]) if self._target and is_known else []
            )
        parts = self._parts_of_key(self, name)
        if parts is None:
            if name in self.scope.terms and name not in self.scope.values:
                parts = self._of_term(name)
            else:  # no condition changes a fact, and `_parts_of_key` has every value
                value = self.scope.look_up(tuple(name.split(".")), name)
                return parts_of_value(self.label(name), value)
        return parts + self.of_conditions(name)

    def of_conditions(self, name: str) -> list[Part]:
        """Return what each of the combatant's conditions adds to a key or a term."""
        if self._context is None or name not in self._stats:
            return []
        parts = []
        for held in self._context.me.marks:
            change = held.mark.changes[self._stats.index(name)]
            if change is not None and not held.mark.on_target:
                amount = Fraction(held.amount * change.value(self._context))
                parts += parts_of_value(held.mark.name.replace("-", " "), amount)
        return parts

    def _of_term(self, name: str) -> list[Part]:
        """Return the parts of a term. One that has a label, or is a bare number, is one part."""
        term = self.scope.terms[name]
        root = wrapped[1] if (wrapped := _WRAPPED.fullmatch(name)) else name
        if isinstance(term, Section):  # a table, of which one row applies
            _, rows_read = self.scope.traced(name)
            term = term.get(rows_read[name])
        if not isinstance(term, str):  # an option, or a key of the weapon in hand
            unmarked = self.scope.marked({}).value(name)
            return parts_of_value(self.label(root), self._now(unmarked))
        parts = self.of(term)
        for path in Formula(term).names():
            older = _WRAPPED.fullmatch(dotted(path))
            if older and older[1] == root and older[0] in self.scope.terms:
                return self._with_feature_named(parts, older)
        has_dice = any(part.dice for part in parts)
        is_a_correction = any(part.value < 0 for part in parts) and " - " in term
        if is_a_correction and not has_dice and not total(parts):
            return []  # it takes off what it adds, to leave only what a condition changes
        is_unnamed = len(parts) == 1 and parts[0].label[:1] in ("", "(") and not parts[0].is_base
        if has_dice or not (root in self._labels or is_unnamed):
            return parts
        written = term if not Formula(term).names() else None
        return parts_of_value(self.label(root), total(parts), written)

    def _with_feature_named(self, parts: list[Part], older: re.Match[str]) -> list[Part]:
        """Return a changed term's parts, with all that the feature adds as one part of its name.

        `older` is the name of the term's formula from before the feature.
        """
        number = older[2].removeprefix("feature_")
        feature = self._features[int(number)] if number.isdecimal() else older[2]
        label = self.label(plain(feature))
        before = self._of_term(older[0])
        if Counter(before) - Counter(parts):  # it replaces some of them
            return parts
        added = list((Counter(parts) - Counter(before)).elements())
        dice = [replace(part, label=label) for part in added if part.dice]
        return [*before, *dice, *parts_of_value(label, total(added))]


def total(parts: list[Part]) -> Fraction:
    """Return the sum of the parts that are not dice."""
    return sum((part.value for part in parts), Fraction(0))


def parts_of_value(label: str, value: Value, written: object = None) -> list[Part]:
    """Return a value as a part for each kind of dice in it, and one for the rest, unless 0."""
    if isinstance(value, Fraction):
        return [Part(label, value, written=written)] if value else []
    if not isinstance(value, Live):
        return []
    addends = _addends(value.node) if value.over == 1 else None
    if addends is None:
        bounds = "" if value.low is None or value.high is None else f"{value.low} to {value.high}"
        return [Part(label, dice=f"({bounds or 'rolled'})", written=written)]
    dice = [
        Part(label, dice=addend, written=written) for addend in addends if isinstance(addend, str)
    ]
    rest = sum(addend for addend in addends if isinstance(addend, int))
    return dice + parts_of_value(label, Fraction(rest), written)


def _addends(node: Node) -> list[str | int] | None:
    """Return the dice and the numbers that a node adds up, or None if it is not such a sum."""
    if isinstance(node, Number):
        return [node.number]
    if isinstance(node, RolledFor):
        return _addends(node.node)
    if isinstance(node, DiceRoll) and isinstance(node.count, Number) and node.at_least is None:
        explodes = ("p" if node.again_less else "!") if node.again else ""
        keeps = f"k{'h' if node.keeps > 0 else 'l'}{abs(node.keeps)}" if node.keeps else ""
        return [f"{node.count.number}d{node.faces}{explodes}{keeps}"]
    if isinstance(node, Times) and isinstance(node.count, Number):
        each = _addends(node.each)
        return None if each is None else _merged(each * max(0, node.count.number))
    if isinstance(node, Operation) and node.sign is Sign.ADD:
        left, right = _addends(node.left), _addends(node.right)
        return None if left is None or right is None else left + right
    return None


def _merged(addends: list[str | int]) -> list[str | int]:
    """Return addends with single dice of one kind counted together: `1d4` twice is `2d4`."""
    single = Counter(addend for addend in addends if re.fullmatch(r"1d\d+", str(addend)))
    dice = [f"{count}{str(die)[1:]}" for die, count in single.items()]
    return [*dice, *(addend for addend in addends if addend not in single)]


def without_opposites(parts: list[Part]) -> list[Part]:
    """Return the parts without each pair that cancels out, as armor does in a touch AC."""
    kept: list[Part] = []
    for part in parts:
        opposite = replace(part, value=-part.value)
        if not part.dice and opposite in kept:
            kept.remove(opposite)
        else:
            kept.append(part)
    return kept


def _negated(parts: list[Part]) -> list[Part]:
    """Return the parts with their signs changed."""
    return [
        replace(part, value=-part.value, dice=part.dice and f"-{part.dice}".removeprefix("--"))
        for part in parts
    ]
