"""The language of formulas and conditions: a few of Python's expressions, and dice.

Nothing is ever executed. A formula is folded to an exact value where all its names are known at
load, and otherwise becomes a tree of engine nodes.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, reduce

from des.config import arithmetic, limits
from des.config.arithmetic import Live, LiveWord, Value, Word
from des.config.document import NO_CODE, slug
from des.config.problems import InputError, mistake, quote, unknown
from des.config.values import handful
from des.engine.dice import Dice
from des.engine.nodes import Roll

Lookup = Callable[[tuple[str, ...], str], Value]

_SIGNS = str.maketrans(
    {"\u2013": "-", "\u2212": "-", "\u00d7": "*", "\u2264": "<=", "\u2265": ">=", "\u2260": "!="}
    | dict.fromkeys("\u2018\u2019\u201c\u201d", "'")
)
_QUOTED = r"""'[^']*'|"[^"]*\""""
_DICE = r"(?<![\w.])(?P<count>[0-9]*)[dw](?P<faces>[0-9]+)\b"
_KEYWORDS = {"and", "or", "not", "in", "if", "else", "true", "false"}
_BINARY = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}
_COMPARISONS = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
_FUNCTIONS = {"min": (2, 20), "max": (2, 20), "floor": (1, 1), "ceil": (1, 1), "abs": (1, 1)}
_STRUCTURE = (ast.BoolOp, ast.IfExp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Name, ast.Attribute)
_PARTS = (ast.Tuple, ast.List, ast.Load, ast.And, ast.Or, ast.Not, ast.USub, ast.UAdd)
_ALLOWED = (
    *_STRUCTURE,
    *_PARTS,
    *_BINARY,
    *_COMPARISONS,
    ast.In,
    ast.NotIn,
    ast.Call,
    ast.Constant,
)


class Formula:
    """`odd_names` are names that would not parse as they are, such as `acolyte-1`."""

    def __init__(self, source: str, odd_names: tuple[str, ...] = ()) -> None:
        self.source = source
        try:
            self._tree, self._spelled = _parse(str(source), odd_names)
        except InputError as error:
            raise mistake(source, error.problems[0].cause, error.problems[0].fix) from None

    def names(self) -> Iterable[tuple[str, ...]]:
        return self._names(self._tree)

    def conditions(self, look_up: Lookup) -> list[tuple[Value, set[str]]]:
        """Each part of `a and b and c`, with the first words of the names in it."""
        tree = self._tree
        is_and = isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And)
        parts = tree.values if is_and and isinstance(tree, ast.BoolOp) else [tree]
        return [
            (self._guarded(part, look_up), {name[0] for name in self._names(part)})
            for part in parts
        ]

    def value(self, look_up: Lookup) -> Value:
        return self._guarded(self._tree, look_up)

    def _guarded(self, tree: ast.expr, look_up: Lookup) -> Value:
        try:
            return self._fold(tree, look_up)
        except arithmetic.Impossible as error:
            raise mistake(self.source, f"{quote(self.source)} {error}") from None

    def _names(self, tree: ast.AST) -> Iterable[tuple[str, ...]]:
        if isinstance(tree, ast.Name | ast.Attribute):
            yield self._path(tree)
        else:
            for child in tree.args if isinstance(tree, ast.Call) else ast.iter_child_nodes(tree):
                yield from self._names(child)

    def _path(self, tree: ast.expr) -> tuple[str, ...]:
        if isinstance(tree, ast.Attribute):
            return (*self._path(tree.value), self._spelled[tree.attr])
        assert isinstance(tree, ast.Name)
        return (self._spelled[tree.id],)

    def _fold(self, tree: ast.expr, look_up: Lookup) -> Value:
        def fold(part: ast.expr) -> Value:
            return self._fold(part, look_up)

        def combine(sign: str, left: Value, right: Value) -> Value:
            return arithmetic.combine(sign, left, right, quote(self.source))

        match tree:
            case ast.Constant(value=str() as written):
                return Word(slug(written))
            case ast.Constant(value=int() as whole):
                return arithmetic.checked(Fraction(whole))
            case ast.Constant(value=number):
                return arithmetic.checked(Fraction(str(number)))
            case ast.Name() | ast.Attribute():
                return look_up(self._path(tree), self.source)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return arithmetic.negation(fold(operand))
            case ast.UnaryOp(op=op, operand=operand):
                return combine("*", Fraction(-1 if isinstance(op, ast.USub) else 1), fold(operand))
            case ast.BinOp(left=left, op=op, right=right):
                return combine(_BINARY[type(op)], fold(left), fold(right))
            case ast.BoolOp(op=op, values=parts):
                return arithmetic.junction(map(fold, parts), either=isinstance(op, ast.Or))
            case ast.IfExp(test=test, body=yes, orelse=no):
                return arithmetic.choose(fold(test), lambda: fold(yes), lambda: fold(no))
            case ast.Compare(left=left, ops=ops, comparators=rights):
                pairs = zip([left, *rights], ops, rights, strict=False)
                tests = (self._compare(fold(a), op, b, look_up) for a, op, b in pairs)
                return arithmetic.junction(tests, either=False)
            case ast.Call(
                func=ast.Name(id="_dice"), args=[ast.Constant(int(n)), ast.Constant(int(f))]
            ):
                dice = Dice(handful(n, f, self.source), 0)
                return Live(Roll(dice), low=Fraction(n), high=Fraction(n * f))
            case ast.Call(func=ast.Name(id=function), args=arguments):
                function = self._spelled[function].lower()
                if function in ("min", "max"):
                    return reduce(lambda a, b: combine(function, a, b), map(fold, arguments))
                return arithmetic.apply(function, fold(arguments[0]))
        raise arithmetic.Impossible("has a list where one value belongs")

    def _compare(self, left: Value, op: ast.cmpop, right: ast.expr, look_up: Lookup) -> Value:
        if isinstance(op, ast.In | ast.NotIn):
            options = right.elts if isinstance(right, ast.Tuple | ast.List) else [right]
            tests = [self._compare(left, ast.Eq(), option, look_up) for option in options]
            found = arithmetic.junction(tests, either=True)
            return found if isinstance(op, ast.In) else arithmetic.negation(found)
        sign, other = _COMPARISONS[type(op)], self._fold(right, look_up)
        if sign in ("==", "!=") and isinstance(left, Word | LiveWord):
            same = self._same_word(left, other)
            return same if sign == "==" else arithmetic.negation(same)
        return arithmetic.combine(sign, left, other, quote(self.source))

    def _same_word(self, left: Word | LiveWord, right: Value) -> Value:
        if not isinstance(right, Word):
            raise arithmetic.Impossible("compares a word with something else")
        if isinstance(left, LiveWord):
            return left.equals(right.text)
        if left.choices and not right.choices and right.text not in left.choices:
            raise unknown(right.text, "word", left.choices, self.source)
        return Fraction(left.text == right.text)


@lru_cache(maxsize=4096)
def _parse(source: str, odd_names: tuple[str, ...]) -> tuple[ast.expr, dict[str, str]]:
    if len(source) > limits.FORMULA_LENGTH:
        raise mistake(None, f"a formula is over the limit of {limits.FORMULA_LENGTH} characters")
    spelled: dict[str, str] = {}

    def stand_in(found: re.Match[str]) -> str:
        written = found[0]
        if found["quoted"] or found["number"]:
            return written if found["quoted"] else re.sub(r"^0+(?=[0-9])", "", written)
        if found["faces"]:
            return f"_dice({int(found['count'] or 1)}, {int(found['faces'])})"
        if written.lower() in _KEYWORDS and not found["odd"]:
            return {"true": "1", "false": "0"}.get(written.lower(), written.lower())
        spelled[f"_{len(spelled)}"] = written
        return f"_{len(spelled) - 1}"

    lowered = source.casefold()
    odd = "|".join(re.escape(name) for name in odd_names if name.casefold() in lowered) or "(?!)"
    pattern = (
        rf"(?P<odd>(?<!\w)(?:{odd})(?=\.[^\W\d])|(?<=\.)(?:{odd})(?![\w]))|(?P<quoted>{_QUOTED})"
        rf"|{_DICE}|(?P<number>[0-9]+\.[0-9]+|[0-9]+)|[^\W\d]\w*"
    )
    plain = re.sub(pattern, stand_in, " ".join(source.translate(_SIGNS).split()), flags=re.I)
    try:
        with warnings.catch_warnings(action="error"):
            tree = ast.parse(plain, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        fix = (
            "Write == to compare"
            if re.search(r"[^=<>!]=[^=]", plain)
            else "Check its signs and brackets"
        )
        raise mistake(None, f"cannot read the formula {quote(source)}", fix) from None
    _check(tree, source, spelled, 0)
    return tree, spelled


def _check(part: ast.AST, source: str, spelled: dict[str, str], depth: int) -> None:
    if depth > limits.NESTING:
        raise mistake(None, f"a formula is nested deeper than the limit of {limits.NESTING}")
    if not _is_allowed(part, spelled):
        fix = f"Use numbers, dice, names, + - * / // %, comparisons, {', '.join(_FUNCTIONS)}"
        raise mistake(None, f"{quote(source)} is not a formula, and {NO_CODE}", fix)
    for child in ast.iter_child_nodes(part):
        _check(child, source, spelled, depth + 1)


def _is_allowed(part: ast.AST, spelled: dict[str, str]) -> bool:
    match part:
        case ast.Call(func=ast.Name(id="_dice")):
            return True
        case ast.Call(func=ast.Name(id=function), args=arguments):
            fewest, most = _FUNCTIONS.get(spelled.get(function, "").lower(), (1, 0))
            return fewest <= len(arguments) <= most
        case ast.Call():
            return False
        case ast.Name(id=name):
            return name in spelled or name == "_dice"
        case ast.Attribute(value=owner, attr=name):
            return isinstance(owner, ast.Name | ast.Attribute) and name in spelled
        case ast.Constant(value=value):
            return isinstance(value, str | int) or (isinstance(value, float) and value < 1e300)
    return isinstance(part, _ALLOWED)
