"""This module evaluates formulas and conditions, which are a few Python expressions plus dice.

Nothing is ever executed. A formula is folded to an exact value where all its names are known at
load, and otherwise becomes a tree of engine nodes.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property, lru_cache

from des.config.formulas import arithmetic, dice
from des.config.formulas.arithmetic import (
    Impossible,
    Live,
    LiveWord,
    OutOfRange,
    Value,
    Word,
    combine,
)
from des.documents.document import slug
from des.documents.problems import InputError, input_error, quote, unknown
from des.formats import syntax
from des.formats.values import dice_faces

Path = tuple[str, ...]  # a name, split at its dots
Lookup = Callable[[Path, str], Value]
# A fold evaluates part of a formula, given a name lookup and the text, which knows its line.
Fold = Callable[[Lookup, str], Value]


class Formula:
    """A formula is parsed once, and can then be evaluated for any member or piece of gear."""

    def __init__(self, source: str, odd_names: tuple[str, ...] = ()) -> None:
        """Parse `source`. `odd_names` are names that are not identifiers, such as `acolyte-1`."""
        self.source = source
        try:
            # Such a name is recognized only next to a dot, as in `acolyte-1.hp`.
            odd = _NamesKey(odd_names) if odd_names and "." in source else None
            self._parsed = _parse(str(source), odd)
        except InputError as error:  # only `source` knows its line, so the error is made again
            raise input_error(source, error.problems[0].cause, error.problems[0].fix) from None
        except Impossible as error:
            raise input_error(source, f"{quote(source)} {error}") from None

    def names(self) -> Iterable[Path]:
        """Return every name that the formula reads, each split at its dots."""
        return self._parsed.all_names

    @property
    def tree(self) -> ast.expr:
        """Return the formula's syntax tree, in which each name is a placeholder."""
        return self._parsed.tree

    @property
    def spelled(self) -> dict[str, str]:
        """Return the name that each placeholder in the tree stands for."""
        return self._parsed.spelled

    def names_in(self, branch: ast.expr) -> Iterable[Path]:
        """Return every name that one branch of the tree reads."""
        return self._parsed.names(branch)

    def value_of(self, branch: ast.expr, look_up: Lookup) -> Value:
        """Evaluate one branch of the tree, as `value` does the whole."""
        return self._evaluate(self._parsed._fold(branch), look_up)

    def in_words(self, branch: ast.expr, word_for: Callable[[Path], str]) -> str:
        """Return one branch of the tree as text, with each name replaced by its `word_for`."""
        names = set(self.names_in(branch))

        def replaced(placeholders: re.Match[str]) -> str:
            path = tuple(self.spelled[word] for word in placeholders[0].split("."))
            return word_for(path) if path in names else path[0]  # the latter is a function

        written = re.sub(r"_dice\((\d+), (\d+)\)", r"\1d\2", ast.unparse(branch))
        return re.sub(r"\b_\d+(?:\._\d+)*", replaced, written)

    def conditions(self, look_up: Lookup) -> list[tuple[Value, set[str]]]:
        """Split `a and b and c` into its parts, and return (value, subjects) for each part.

        A part's subjects are the first words of the names that it reads, such as `target` for
        `target.hp`. They tell the caller whom that part is about.
        """
        return [(self._evaluate(fold, look_up), set(words)) for fold, words in self._parsed.parts]

    def value(self, look_up: Lookup) -> Value:
        """Evaluate the formula as far as is possible at load. `look_up` gives each name's value."""
        return self._evaluate(self._parsed.whole, look_up)

    def _evaluate(self, fold: Fold, look_up: Lookup) -> Value:
        """Evaluate part of the formula, and turn a failure into an error at the formula's line."""
        try:
            return fold(look_up, self.source)
        except Impossible as error:
            cause = f"{quote(self.source)} {error}"
            raise input_error(
                self.source, cause, depends_on_stat_block=isinstance(error, OutOfRange)
            ) from None


class _NamesKey:
    """This cache key stands for thousands of names, without hashing each of them."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names

    def __hash__(self) -> int:
        """Hash only the count and the first name. `__eq__` tells the rest apart."""
        return hash((len(self.names), self.names[:1]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _NamesKey) and (
            self.names is other.names or self.names == other.names
        )


@lru_cache(maxsize=4096)
def _parse(source: str, odd: _NamesKey | None) -> _ParsedFormula:
    """Parse a formula's text, in which the names in `odd` may appear though not identifiers."""
    return _ParsedFormula(source, odd.names if odd else ())


class _ParsedFormula:
    """A parsed formula holds functions, called folds, that evaluate it and its parts."""

    def __init__(self, source: str, odd_names: tuple[str, ...]) -> None:
        """Parse the text, and build the fold that evaluates the whole formula."""
        self.label = quote(source)  # how errors refer to the formula
        # Names in the tree are placeholders, which `spelled` maps back to what was written.
        self.tree, self.spelled = syntax.parse(source, odd_names)
        self._names_folded: list[Path] = []
        self.whole = self._fold(self.tree)
        self.all_names = list(self._names_folded)  # every name that the formula mentions

    @cached_property
    def parts(self) -> list[tuple[Fold, list[str]]]:
        """Return a fold for each part of `a and b and c`, with the first words of its names."""
        tree = self.tree
        parts = [tree]
        if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And):
            parts = tree.values
        return [(self._fold(part), [name[0] for name in self.names(part)]) for part in parts]

    def names(self, tree: ast.AST) -> Iterable[Path]:
        """Yield each name in a syntax tree, other than those of functions."""
        if isinstance(tree, ast.Name | ast.Attribute):
            yield self._name(tree)
        else:
            children = tree.args if isinstance(tree, ast.Call) else ast.iter_child_nodes(tree)
            for child in children:
                yield from self.names(child)

    def _name(self, tree: ast.expr) -> Path:
        """Return a dotted name in a syntax tree as the user spelled it."""
        if isinstance(tree, ast.Attribute):
            return (*self._name(tree.value), self.spelled[tree.attr])
        assert isinstance(tree, ast.Name)
        return (self.spelled[tree.id],)

    def _fold(self, tree: ast.expr) -> Fold:
        """Turn a syntax tree into a fold: a function of `(look_up, source)` that evaluates it.

        The `*inputs` of each lambda here are those two arguments, which it passes on to its parts.
        """
        match tree:
            case ast.Constant(value=str() as written):
                return _constant(Word(slug(written)))
            case ast.Constant(value=int() as whole):
                return _constant(arithmetic.checked(whole))
            case ast.Constant(value=number):
                return _constant(arithmetic.checked(Fraction(str(number))))
            case ast.Name() | ast.Attribute():
                name = self._name(tree)
                self._names_folded.append(name)
                return lambda look_up, source: look_up(name, source)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return self._combined("==", self._fold(operand), _constant(arithmetic.exact(0)))
            case ast.UnaryOp(op=op, operand=operand):
                sign = arithmetic.exact(-1 if isinstance(op, ast.USub) else 1)
                return self._combined("*", _constant(sign), self._fold(operand))
            case ast.BinOp(left=left, op=ast.Pow(), right=right):  # `(level)d6` is parsed so
                count, die = self._fold(left), self._fold(right)
                return lambda *inputs: dice.with_count(count(*inputs), die(*inputs))
            case ast.BinOp(left=left, op=op, right=right):
                return self._combined(syntax.BINARY[type(op)], self._fold(left), self._fold(right))
            case ast.BoolOp(op=op, values=parts):
                folds = [self._fold(part) for part in parts]
                either = isinstance(op, ast.Or)
                return lambda *inputs: arithmetic.junction(
                    (fold(*inputs) for fold in folds), either
                )
            case ast.IfExp(test=test, body=body, orelse=orelse):
                condition, yes, no = self._fold(test), self._fold(body), self._fold(orelse)
                return lambda *inputs: arithmetic.choose(
                    condition(*inputs), lambda: yes(*inputs), lambda: no(*inputs)
                )
            case ast.Compare():
                return self._comparison(tree)
            case ast.Call(  # `2d6` is parsed as `_dice(2, 6)`
                func=ast.Name(id="_dice"),
                args=[ast.Constant(int(dice_count)), ast.Constant(int(faces))],
            ):
                dice_faces(dice_count, faces, f"{dice_count}d{faces}")  # only to refuse bad dice
                return _constant(dice.plain(dice_count, faces))
            case ast.Call(func=ast.Name(id=placeholder), args=arguments):
                function = self.spelled[placeholder].lower()
                return self._call(function, [self._fold(argument) for argument in arguments])
        raise Impossible("has a list where one value belongs")

    def _call(self, function: str, arguments: list[Fold]) -> Fold:
        """Return a function that evaluates a call, such as `max(a, b)` or `highest(4d6, 3)`."""
        if function in dice.FUNCTIONS:
            roll = dice.FUNCTIONS[function]
            return lambda *inputs: roll(*(argument(*inputs) for argument in arguments))
        first, *rest = arguments
        if not rest:  # `abs`, `floor` or `ceil`
            return lambda *inputs: arithmetic.apply(function, first(*inputs))
        result = first
        for argument in rest:  # `min` or `max`, two values at a time
            result = self._combined(function, result, argument)
        return result

    def _combined(self, sign: str, left: Fold, right: Fold) -> Fold:
        """Return a function that evaluates two parts and applies an operator to them."""
        label = self.label
        return lambda look_up, source: combine(
            sign, left(look_up, source), right(look_up, source), label
        )

    def _comparison(self, tree: ast.Compare) -> Fold:
        """Return a function that evaluates a comparison, a chain of them, or an `in` test."""
        first = self._fold(tree.left)
        # A step is an operator with its right side, which for `x in (a, b)` is several options.
        steps: list[tuple[ast.cmpop, list[Fold]]] = []
        for op, right in zip(tree.ops, tree.comparators, strict=True):
            is_list = isinstance(op, ast.In | ast.NotIn) and right is tree.comparators[-1]
            options = [right]
            if is_list and isinstance(right, ast.Tuple | ast.List):
                options = right.elts
            steps.append((op, [self._fold(option) for option in options]))

        def tests(look_up: Lookup, source: str) -> Iterable[Value]:
            """Yield the outcome of each step: for `a < b < c`, those of `a < b` and `b < c`."""
            left = first(look_up, source)
            for position, (op, folds) in enumerate(steps):
                left_is_reused = position > 0 or len(folds) > 1
                if isinstance(left, Live) and left.rolls and left_is_reused:
                    raise Impossible("would roll the same dice twice; make one comparison of it")
                rights = [fold(look_up, source) for fold in folds]
                sign = syntax.COMPARISONS.get(type(op), "==")  # `in` tests for equality
                outcomes = [self._compare(left, sign, right, source) for right in rights]
                if len(outcomes) == 1:
                    test = outcomes[0]
                else:
                    test = arithmetic.junction(outcomes, either=True)
                yield arithmetic.negation(test) if isinstance(op, ast.NotIn) else test
                if rights:  # this step's right side is the next step's left
                    left = rights[0]

        if len(steps) == 1:
            return lambda *inputs: next(iter(tests(*inputs)))
        return lambda *inputs: arithmetic.junction(tests(*inputs), either=False)

    def _compare(self, left: Value, sign: str, right: Value, source: str) -> Value:
        """Compare two numbers or two words, and refuse a word that is not among the choices."""
        if isinstance(left, Word) and isinstance(right, Word | LiveWord) and not left.choices:
            left, right = right, left  # put the word that knows its choices on the left
        if sign not in ("==", "!=") or not isinstance(left, Word | LiveWord):
            return combine(sign, left, right, self.label)  # it refuses anything but numbers
        if not isinstance(right, Word):
            raise Impossible("compares a word with something else")
        if isinstance(left, LiveWord):
            same = left.equals(right.text)
        elif left.choices and not right.choices and right.text not in left.choices:
            raise unknown(right.text, "word", left.choices, source)
        else:
            same = arithmetic.checked(left.text == right.text)
        return same if sign == "==" else arithmetic.negation(same)


def _constant(value: Value) -> Fold:
    """Return a function that evaluates to a constant."""
    return lambda look_up, source: value
