"""This module parses a formula into a tree of a few Python expressions, and refuses all others."""

from __future__ import annotations

import ast
import re
import warnings
from contextlib import nullcontext
from functools import lru_cache

from des.documents import limits
from des.documents.document import NO_CODE, slug, text
from des.documents.problems import InputError, input_error, quote
from des.formats import values

_SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"\u00d7": "*", "\u2264": "<=", "\u2265": ">=", "\u2260": "!="}
    | dict.fromkeys("\u2018\u2019\u201c\u201d", "'")
)
_QUOTED = r"""'[^']*'|"[^"]*\""""
# `2d6`, `d6!` (explodes), `d6p` (penetrates) or `4d6kh3` (keeps the highest 3).
_DICE = (
    r"(?<![\w.])(?P<count>[0-9]*)[dw](?P<faces>[0-9]+)"
    r"(?:(?P<again>p|!(?!=))?(?:(?P<keep>kh|kl|k)(?P<kept>[0-9]*))?)(?!\w)"
)
_NUMBER = r"(?:[0-9]+|(?<!\w))\.[0-9]+|[0-9]+"  # but no .2 in `east.2nd guard.hp`
_SHORT_FOR = {"!": "explode", "p": "penetrate", "k": "highest", "kh": "highest", "kl": "lowest"}
_MAX_FLOAT = 1e300  # keeps out a number so long that Python reads it as infinity
_KEYWORDS = {"and", "or", "not", "in", "if", "else", "true", "false"}
BINARY = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}
COMPARISONS = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
# Each function has the fewest and the most arguments that it takes.
_FUNCTIONS = {"min": (2, 20), "max": (2, 20), "floor": (1, 1), "ceil": (1, 1), "abs": (1, 1)}
DICE_FUNCTIONS = {
    **dict.fromkeys(("explode", "penetrate", "highest", "lowest"), (1, 2)),
    "successes": (2, 3),
    "times": (2, 2),
    **dict.fromkeys(("more_dice", "reroll"), (2, 2)),
    **dict.fromkeys(("one_die", "die_size"), (1, 1)),
}
_STRUCTURE = (ast.BoolOp, ast.IfExp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Name, ast.Attribute)
_PARTS = (ast.Tuple, ast.List, ast.Load, ast.And, ast.Or, ast.Not, ast.USub, ast.UAdd)
_WITH_CONTENT = (ast.Call, ast.Name, ast.Attribute, ast.Constant)
_LEAVES = (ast.Name, ast.Constant, ast.Load, ast.boolop, ast.operator, ast.unaryop, ast.cmpop)
_ALLOWED = (
    *_STRUCTURE,
    *_PARTS,
    *BINARY,
    *COMPARISONS,
    ast.Pow,  # stands between a count that is worked out, and its dice
    ast.In,
    ast.NotIn,
    ast.Call,
    ast.Constant,
)


def parse(source: str, odd_names: tuple[str, ...]) -> tuple[ast.expr, dict[str, str]]:
    """Return a formula's syntax tree, and the spelling of each placeholder name in the tree.

    The text is first rewritten as Python: each name becomes a placeholder such as `_0`, and `2d6`
    becomes `_dice(2, 6)`. `odd_names` are names that are not identifiers, such as `acolyte-1`.
    """
    if len(source) > limits.FORMULA_LENGTH:
        raise input_error(
            None, f"a formula is over the limit of {limits.FORMULA_LENGTH} characters"
        )
    spelled: dict[str, str] = {}
    lowered = source.casefold()
    tokens = _token_pattern(*(name for name in odd_names if name.casefold() in lowered))
    python_source = tokens.sub(
        lambda token: _token_to_python(token, spelled), as_expression(source)
    )
    try:
        # Python only warns of a bad escape in a string.
        may_warn = "\\" in python_source
        with warnings.catch_warnings(action="error") if may_warn else nullcontext():
            tree = ast.parse(python_source, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        fix = _likely_fix(python_source)
        raise input_error(None, f"cannot read the formula {quote(source)}", fix) from None
    _check(tree, source, spelled, 0)
    return tree, spelled


def _token_to_python(token: re.Match[str], spelled: dict[str, str]) -> str:
    """Rewrite one match of `_token_pattern` as Python. A name is added to `spelled`."""
    written = token[0]
    if token["quoted"]:
        return written
    if token["number"]:
        return re.sub(r"^0+(?=[0-9])", "", written) + " "  # Python refuses `07`
    if token["faces"]:
        return _dice_to_python(token, spelled)
    if written.lower() in _KEYWORDS and not token["odd"]:  # beside a dot, a keyword is a name
        return {"true": "1", "false": "0"}.get(written.lower(), written.lower())
    if token["comment"]:
        return "?"  # a syntax error, where Python would drop all that follows a `#`
    if token["power"]:
        return "@"  # `_check` refuses this, as `**` is kept for a count of dice
    return _new_placeholder(written, spelled)


def _dice_to_python(token: re.Match[str], spelled: dict[str, str]) -> str:
    """Rewrite dice as calls: `4d6kh3` is `highest(_dice(4, 6), 3)`.

    Like any name, `highest` is written as a placeholder, which is added to `spelled`.
    """
    call = f"_dice({int(token['count'] or 1)}, {int(token['faces'])})"
    if token["again"]:  # `!` or `p`
        function = _new_placeholder(_SHORT_FOR[token["again"].lower()], spelled)
        call = f"{function}({call})"
    if token["keep"]:  # `k`, `kh` or `kl`
        function = _new_placeholder(_SHORT_FOR[token["keep"].lower()], spelled)
        call = f"{function}({call}, {int(token['kept'] or 1)})"
    # A bracket or a name just before the die is its count, as in `(level)d6`. Python needs an
    # operator between the two, and `**` binds the most tightly.
    before = re.search(r"(\)|\b[^\W\d]\w*) ?$", token.string[: token.start()])
    is_counted = before and not token["count"] and before[1].lower() not in _KEYWORDS
    return f"** {call}" if is_counted else call


def _new_placeholder(name: str, spelled: dict[str, str]) -> str:
    """Return the next placeholder, such as `_3`, and record in `spelled` the name it stands for."""
    placeholder = f"_{len(spelled)}"
    spelled[placeholder] = name
    return placeholder


@lru_cache(maxsize=256)
def _token_pattern(*odd_names: str) -> re.Pattern[str]:
    """Return a regex for each piece of a formula that `parse` has to rewrite or leave whole."""
    identifier = r"[^\W\d]\w*"
    any_name = "|".join([*map(re.escape, odd_names), identifier])
    # Beside a dot any word is a name, even `if` or `d6`.
    before_dot = rf"(?<!\w)(?:{any_name})(?=\.[^\W\d])"  # the `acolyte-1` of `acolyte-1.hp`
    after_dot = rf"(?<=\.)(?:{any_name})(?![\w])"  # its `hp`
    return re.compile(
        rf"(?P<odd>{before_dot}|{after_dot})|(?P<quoted>{_QUOTED})"
        rf"|{_DICE}|(?P<number>{_NUMBER})|{identifier}|(?P<comment>#)|(?P<power>\*\*)",
        re.IGNORECASE,
    )


def _likely_fix(python_source: str) -> str:
    """Return advice on a formula that Python cannot parse, given its rewritten text."""
    if re.search(r"[^=<>!]=[^=]", python_source):  # a lone `=`
        return "Write == to compare"
    if re.search(r"[0-9]  ?_", python_source):  # a number and then a name, as from `30 ft`
        return "Numbers here have no unit: times are in the ruleset's ticks, distances in feet"
    return "Check its signs and brackets"


def renamed(source: str, old: str, new: str) -> str:
    """Return a formula that reads `new` wherever it read `old`, in any spelling.

    A quoted word stays as it is, and so does a longer name such as `target.old`.
    """

    def rename(token: re.Match[str]) -> str:
        return new if token["name"] and slug(token["name"]) == slug(old) else token[0]

    return re.sub(rf"{_QUOTED}|(?P<name>[\w.]+)", rename, source.translate(_SIGNS))


def as_expression(source: str) -> str:
    """Rewrite one printed value, such as `2-8`, `1,5` or `yes`, as an ordinary formula."""
    plain = " ".join(source.translate(_SIGNS).split())
    if plain[:1].isalpha():  # most formulas start with a name, and so match neither pattern below
        return {"yes": "1", "on": "1", "no": "0", "off": "0"}.get(plain.lower(), plain)
    # A rising range, such as `2-8` or `2-8+1`, means dice and not a subtraction.
    span = re.fullmatch(r"(?P<low>[0-9]+)-(?P<high>[0-9]+)(?: ?[+-] ?[0-9]+)?", plain)
    if span and int(span["low"]) < int(span["high"]):
        return str(values.dice(text(plain, None)))
    # A lone number may have a decimal comma or the word `ticks`, as in `1,5 ticks`.
    number = re.fullmatch(r"([+-]?[0-9]+(?:,[0-9]{1,2})?) ?(?:ticks?)?", plain, re.IGNORECASE)
    if number:
        return number[1].replace(",", ".")
    return plain


def _check(part: ast.AST, source: str, spelled: dict[str, str], depth: int) -> None:
    """Refuse a syntax tree that is too deep, or that has any part which formulas do not allow."""
    if depth > limits.NESTING:
        raise input_error(None, f"a formula is nested deeper than the limit of {limits.NESTING}")
    if not _is_allowed(part, spelled):
        raise _not_allowed_error(part, source, spelled)
    if isinstance(part, _LEAVES):
        return
    for child in ast.iter_child_nodes(part):
        _check(child, source, spelled, depth + 1)


def _not_allowed_error(part: ast.AST, source: str, spelled: dict[str, str]) -> InputError:
    """Return the error for a node that `_is_allowed` refuses."""
    known = _FUNCTIONS | DICE_FUNCTIONS
    if isinstance(part, ast.Call) and isinstance(part.func, ast.Name):
        function = spelled.get(part.func.id, "").lower()
        if function in known:  # so only its number of arguments can be wrong
            fewest, most = known[function]
            wanted = str(most) if fewest == most else f"{fewest} to {most}"
            cause = f"{quote(source)} gives `{function}` the wrong number of values"
            return input_error(None, cause, f"It takes {wanted}")
    fix = f"Use numbers, dice, names, + - * / // %, comparisons, {', '.join(known)}"
    return input_error(None, f"{quote(source)} is not a formula, and {NO_CODE}", fix)


def _is_allowed(part: ast.AST, spelled: dict[str, str]) -> bool:
    """Return whether one node of a syntax tree is allowed in a formula."""
    if not isinstance(part, _WITH_CONTENT):  # as most nodes are, so they skip the patterns below
        return isinstance(part, _ALLOWED)
    match part:
        case ast.Call(func=ast.Name(id="_dice")):
            return True
        case ast.Call(func=ast.Name(id=function), args=arguments):
            known = _FUNCTIONS | DICE_FUNCTIONS
            function_name = spelled.get(function, "").lower()
            if function_name not in known:
                return False
            fewest, most = known[function_name]
            return fewest <= len(arguments) <= most
        case ast.Call():
            return False
        case ast.Name(id=name):
            return name in spelled or name == "_dice"
        case ast.Attribute(value=owner, attr=name):
            return isinstance(owner, ast.Name | ast.Attribute) and name in spelled
        case ast.Constant(value=value):
            return isinstance(value, str | int) or (isinstance(value, float) and value < _MAX_FLOAT)
    return False
