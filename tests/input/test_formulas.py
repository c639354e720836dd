"""Formulas give what exact arithmetic gives, whether worked out at load or in play."""

import math
import operator
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import des
from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, live
from des.config.formulas.formula import Formula
from des.config.formulas.scope import Results
from des.engine.arrivals import start_fight
from des.engine.ending import whole_fight
from des.engine.plan.formulas import Number

SIGNS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "and": lambda a, b: bool(a and b),
    "or": lambda a, b: bool(a or b),
}
CALLS = {
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "-": operator.neg,
    "not ": operator.not_,
}


def binary(sign, a, b):
    # A quotient of two values in play is exact only for small divisors, so it is tested apart.
    if sign in ("/", "//", "%") and (not b[1] or (sign == "/" and "[" in b[0])):
        sign = "+"
    return f"({a[0]} {sign} {b[0]})", Fraction(SIGNS[sign](a[1], b[1]))


def grow(parts):
    return st.one_of(
        st.builds(binary, st.sampled_from(list(SIGNS)), parts, parts),
        st.builds(
            lambda f, a: (f"({f}({a[0]}))", Fraction(CALLS[f](a[1]))),
            st.sampled_from(list(CALLS)),
            parts,
        ),
        st.builds(
            lambda f, a, b: (f"{f.__name__}({a[0]}, {b[0]})", f(a[1], b[1])),
            st.sampled_from([min, max]),
            parts,
            parts,
        ),
        st.builds(
            lambda a, t, b: (f"({a[0]} if {t[0]} else {b[0]})", a[1] if t[1] else b[1]),
            parts,
            parts,
            parts,
        ),
    )


# Each is a formula and its value. A name is written [n], for the tests to spell.
LEAVES = st.one_of(
    st.integers(0, 9).map(lambda n: (str(n), Fraction(n))),
    st.sampled_from(["0.5", ".05", "1.25", "007"]).map(lambda n: (n, Fraction(n))),
    st.integers(0, 18).map(lambda n: (f"[{n}]", Fraction(n - 9))),
)


def value(source, in_play):
    def look_up(path, source):
        number = int(path[0][1:]) - 9
        return Live(Number(number)) if in_play else Fraction(number)

    found = live(Formula(source.replace("[", "n").replace("]", "")).value(look_up))
    return Fraction(found.node.value(CONTEXT), found.over)


CONTEXT = whole_fight(start_fight(des.load("standard").plan, 1, 0))


@settings(max_examples=250)
@given(st.recursive(LEAVES, grow, max_leaves=7))
def test_a_formula_agrees_with_fractions(formula):
    source, expected = formula
    assert value(source, in_play=False) == value(source, in_play=True) == expected


@given(st.integers(-500, 500), st.integers(-500, 500).filter(bool))
def test_a_quotient_in_play(top, bottom):
    source, exact = f"(n9 + {top}) / (n9 + {bottom})", Fraction(top, bottom)
    assert 0 <= exact - value(source, True) < Fraction(1, 3_603_600)
    assert abs(bottom) > 16 or value(source, True) == exact
    assert value(f"ceil({source})", True) == math.ceil(exact)
    assert value(f"{source} <= 1/3", True) == (exact <= Fraction(1, 3))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        *[("1 < n11 < 3", 1), ("3 > n12 > 1", 0), ("n11 in (1, 2)", 1), ("n11 not in (1, 2)", 0)],
        *[("2 × 3 − 1 ≥ 5", 1), ("0,5", 0.5), ("12 ticks", 12), ("Off", 0), ("TRUE AND 2", 1)],
        *[("6 - 1", 5), ("6-1", 5), ("1 - 6", -5), ("'a b' == 'A_B'", 1)],
    ],
)
def test_spellings(source, expected):
    assert value(source, in_play=False) == value(source, in_play=True) == expected


@pytest.mark.parametrize(
    "source", ["5x", "10ft", "1_000", "1e3", "0x10", "2(3)", "1 # 2", "1, 2", ""]
)
def test_what_python_would_read_another_way_is_refused(source):
    with pytest.raises(des.InputError):
        value(source, in_play=False)


def test_what_is_remembered_of_a_formula_does_not_grow_for_ever():
    results, first = Results(), {"x": Fraction(-1)}
    for values in (first, *({"x": Fraction(n)} for n in range(arithmetic.SHARED))):
        results.keep("x", values, (values["x"], {"x": ""}))
    assert results.find("x", first) is None
    assert results.find("x", values) == (arithmetic.SHARED - 1, {"x": ""})
