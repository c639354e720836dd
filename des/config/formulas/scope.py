"""This module gives the names in a formula their values, for one member and one piece of gear."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain
from typing import Generic, TypeVar

from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, LiveWord, Value, Word
from des.config.formulas.formula import Formula, Lookup, Path
from des.documents import limits
from des.documents.document import Section, slug
from des.documents.problems import InputError, input_error, quote, unknown
from des.engine.plan.formulas import Node

T = TypeVar("T")
# Most formulas in a ruleset are one of these.
_NUMERALS = {str(number): Fraction(number) for number in range(256)}
# A range of whole numbers, such as `2-3`, `2..3` or `-1 to 4`.
_SPAN = re.compile(r"(-?[0-9]{1,12}) ?(?:[-\u2013]|\.\.|to) ?(-?[0-9]{1,12})")


@lru_cache(maxsize=65536)
def plain(name: str) -> str:
    """Return a name as formulas spell it, such as `magic_missile` for `Magic Missile`."""
    return slug(name).replace("-", "_")


@lru_cache(maxsize=65536)
def dotted(path: Path) -> str:
    """Return a name with dots in it, as formulas spell it."""
    return ".".join(map(plain, path))


def own_terms(own_keys: Mapping[str, object]) -> dict[str, object]:
    """Return as terms what a member or its gear gives for the keys that the ruleset declares.

    An empty value is left out, so that the ruleset's default stands.
    """
    for key, value in own_keys.items():
        if value is not None and not isinstance(value, str):
            raise input_error(value, f"{key}: expected one value, not {quote(value)}")
    return {plain(key): value for key, value in own_keys.items() if value is not None}


# A result, and the names that went into it. A table's name maps to the row used, any other to "".
Found = tuple[T, dict[str, str]]
Conditions = list[tuple[Value, set[str]]]


class Results(Generic[T]):
    """This cache keeps each formula's results, by the values of the names that the formula read."""

    def __init__(self) -> None:
        # The keys are a formula's text, then the names that it read, then their values.
        self._by_formula: dict[str, dict[Path, dict[tuple[Value | None, ...], Found[T]]]] = {}

    def find(self, source: str, values: Mapping[str, Value]) -> Found[T] | None:
        """Return the cached result of a formula whose names had these same values, or None."""
        # A formula with an `if` reads different names in each branch, so each set is tried.
        for names, results in self._by_formula.get(source, {}).items():
            current_values = tuple(map(values.get, names))
            if found := results.get(current_values):
                return found
        return None

    def keep(self, source: str, values: Mapping[str, Value], found: Found[T]) -> None:
        """Cache a formula's result, under the values of the names that it read."""
        _, names_read = found
        by_names = self._by_formula.setdefault(source, {})
        results = by_names.setdefault(tuple(names_read), {})
        # Some values are new in every scenario, so without a limit the cache would grow for ever.
        if len(results) >= arithmetic.SHARED:
            results.clear()
        results[tuple(map(values.get, names_read))] = found


@dataclass(eq=False, repr=False)
class Scope:
    """A scope looks names up in `values`, then in `terms`, and last among a fight's `facts`."""

    owner: str  # whose formulas these are, for messages
    values: Mapping[str, Value]
    terms: Mapping[str, object]  # formulas, tables and choices as written, or functions
    facts: Callable[[Path, str, Iterable[str]], Value]
    odd_names: tuple[str, ...] = ()  # names that are not identifiers, such as `acolyte-1`
    read: dict[str, str] = field(default_factory=dict)  # the names used, with the row of a table
    changes: Mapping[str, Value] = field(default_factory=dict)  # what marks add to names
    lasting: Results[Value] = field(default_factory=Results)  # results that hold in any scenario
    _local: Results[Value] = field(default_factory=Results)  # results that read a fact
    _conditions: Results[Conditions] = field(default_factory=Results)
    _terms_in_progress: list[str] = field(default_factory=list)  # to catch a cycle

    def within(
        self, owner: str = "", terms: Mapping[str, object] | None = None, /, **values: Value
    ) -> Scope:
        """Return a scope with more terms and values, which shares this one's record of names read.

        New terms can change any result, so with them the scope starts with empty caches.
        """
        return Scope(
            owner=owner or self.owner,
            values={**self.values, **values} if values else self.values,
            terms={**self.terms, **terms} if terms else self.terms,
            facts=self.facts,
            odd_names=self.odd_names,
            read=self.read,
            changes=self.changes,
            lasting=Results() if terms else self.lasting,
            _local=Results() if terms else self._local,
            _conditions=Results() if terms else self._conditions,
        )

    def marked(self, changes: Mapping[str, Value], lasting: Results[Value] | None = None) -> Scope:
        """Return a scope that adds to each name in `changes` the amount that marks give it.

        That can change any result, so its caches start empty, unless it is given a `lasting` one.
        """
        return replace(
            self,
            changes=changes,
            lasting=lasting or Results(),
            _local=Results(),
            _conditions=Results(),
            _terms_in_progress=[],
        )

    def value_among(self, source: str, own: Callable[[str], Value | None]) -> Value:
        """Return a formula's value, with some local names that hide those of this scope.

        `own` gives the value of a local name, or None for any other name. Only the formula itself
        sees the local names, and not the terms that it reads.
        """
        if source in _NUMERALS:
            return _NUMERALS[source]

        def look_up(path: Path, formula: str) -> Value:
            own_value = own(plain(path[0])) if len(path) == 1 else None
            return self.look_up(path, formula) if own_value is None else own_value

        return Formula(source).value(look_up)

    def value(self, source: str) -> Value:
        """Evaluate a formula as far as it can be before the fight."""
        if source in _NUMERALS:
            return _NUMERALS[source]
        try:
            return self._cached_value(source)
        except InputError as error:
            problem = error.problems[0]
            # A division by zero gets the owner's name, but only once: in the outermost formula.
            if "divides by zero" not in problem.cause or self._terms_in_progress:
                raise
            raise input_error(
                problem.where, f"{problem.cause} for {self.owner}", depends_on_stat_block=True
            ) from None

    def _cached_value(self, source: str) -> Value:
        """Return a formula's value, from a cache if possible, and record the names that it read."""
        found = self.lasting.find(source, self.values) or self._local.find(source, self.values)
        if found is None:
            found = self._evaluate_traced(source, Formula.value)
            _, names_read = found
            reads_no_fact = all(name in self.values or name in self.terms for name in names_read)
            cache = self.lasting if reads_no_fact else self._local
            cache.keep(source, self.values, found)
        value, names_read = found
        self.read.update(names_read)
        return value

    def conditions(self, source: str) -> Conditions:
        """Return each part of `a and b and c` as `Formula.conditions` does, but cached."""
        found = self._conditions.find(source, self.values)
        if found is None:
            found = self._evaluate_traced(source, Formula.conditions)
            self._conditions.keep(source, self.values, found)
        conditions, names_read = found
        self.read.update(names_read)
        return conditions

    def _evaluate_traced(self, source: str, evaluate: Callable[[Formula, Lookup], T]) -> Found[T]:
        """Evaluate a formula with no cache, and return the result with the names that it read."""
        outer = self.read
        self.read = {}
        try:
            return self._evaluate(source, evaluate), self.read
        finally:
            self.read = outer

    def _evaluate(self, source: str, evaluate: Callable[[Formula, Lookup], T]) -> T:
        """Parse a formula and apply `evaluate` to it.

        The first try ignores `odd_names`, so that a member named `not target` changes nothing.
        """
        if self.odd_names and "." in source:
            with suppress(InputError):
                return evaluate(Formula(source), self.look_up)
        return evaluate(Formula(source, self.odd_names), self.look_up)

    def traced(self, source: str) -> tuple[Value, dict[str, str]]:
        """Return a formula's value and the names that it read, which are also added to `read`."""
        outer = self.read
        self.read = {}
        try:
            return self.value(source), self.read
        finally:
            outer.update(self.read)
            self.read = outer

    def amount(self, source: str) -> Fraction | Live:
        """Return a formula's value as a number, known now or only in play. Refuse a word."""
        return self.as_amount(self.value(source), source)

    def as_amount(self, value: Value, source: str) -> Fraction | Live:
        """Return a value that has to be a number, and refuse a word."""
        if isinstance(value, arithmetic.WORDS):
            raise input_error(source, f"{quote(source)} is a word, where a number belongs")
        return value

    def number(self, source: str) -> Fraction:
        """Return a formula's value, which has to be known at load."""
        value = self.amount(source)
        if isinstance(value, Live):
            raise input_error(
                source,
                f"{quote(source)} has to be known before the fight",
                "Leave out dice and facts",
            )
        return value

    def whole(self, source: str, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> int:
        """Return a formula's value at load, rounded up, and refuse one outside this range."""
        value = math.ceil(self.number(source))
        if not least <= value <= most:
            fix = f"It must be {least:,} or more" if value < least else f"The limit is {most:,}"
            raise input_error(source, f"{quote(source)} comes to {value:,} for {self.owner}", fix)
        return value

    def node(self, source: str) -> Node:
        """Return the node by which the engine evaluates a formula in play, rounded up."""
        return arithmetic.whole(self.amount(source)).node

    def test(self, source: str) -> Node | None:
        """Return a condition to test in play, or None if it always holds."""
        value = self.amount(source)
        always_holds = isinstance(value, Fraction) and value != 0
        return None if always_holds else arithmetic.live(value).node

    def look_up(self, path: Path, source: str) -> Value:
        """Return the value of one name in the formula `source`, with what marks add to it."""
        name = dotted(path)
        if name in self.values:
            value = self.values[name]
            self.read[name] = ""
        elif name in self.terms:
            value, read = self._term_value(name, source)
            self.read.update(read)
        else:
            self.read[name] = ""
            return self.facts(path, source, chain(self.values, self.terms))
        return arithmetic.combine("+", value, self.changes[name]) if name in self.changes else value

    def _term_value(self, name: str, source: str) -> tuple[Value, dict[str, str]]:
        """Evaluate the term of this name, and return its value with the names that it read."""
        self._refuse_endless_nesting(name, source)
        term = self.terms[name]
        read = {name: ""}
        if isinstance(term, list):  # an option's choices
            return _option_value(term), read
        self._terms_in_progress.append(name)
        try:
            if callable(term):
                return term(), read
            if isinstance(term, Section):  # a table, whose `by` selects the row
                key, used = self.traced(term.find("by"))
                if isinstance(key, Live | LiveWord):
                    return self._row_in_play(name, term, key), read | used
                row = self._selected_row(name, term, key)
                read = {name: row, **used}
                term = term[read[name]]  # the row's formula
            assert isinstance(term, str)
            value, used = self.traced(term)
        except RecursionError:
            raise input_error(source, f"the term {name} is nested past the limit") from None
        finally:
            self._terms_in_progress.pop()
        return value, read | used

    def _refuse_endless_nesting(self, name: str, source: str) -> None:
        """Refuse a term that is defined by itself, or through too long a chain of others."""
        is_cycle = name in self._terms_in_progress
        if is_cycle or len(self._terms_in_progress) >= limits.CHAIN:
            trouble = "goes round in a cycle" if is_cycle else "is nested past the limit"
            links = " -> ".join([*self._terms_in_progress, name])
            raise input_error(source, f"a term {trouble}: {links}")

    def _row_in_play(self, name: str, term: Section, key: Live | LiveWord) -> Value:
        """Return the value of a table whose row is known only in play, as a chain of tests."""
        rows = term.without("by", "otherwise")
        if term.find("otherwise") is None or (isinstance(key, Live) and key.rolls):
            cause = f"the row of {name} is known only in play"
            raise input_error(term, cause, "Give it an `otherwise`, and roll no dice in its `by`")
        result = self.value(term.find("otherwise"))
        for row, formula in reversed(rows.items()):  # so that the first row is tested first
            test = key.equals(slug(row)) if isinstance(key, LiveWord) else self._is_in_row(key, row)
            result = arithmetic.choose(test, partial(self.value, formula), lambda: result)  # noqa: B023
        return result

    def _is_in_row(self, key: Fraction | Live, row: str) -> Value:
        """Return whether a number is in a table's row, which is a value or a span such as `2-3`."""
        span = _SPAN.fullmatch(row.strip())
        if span is None:
            return arithmetic.combine("==", key, self.number(row))
        low, high = map(Fraction, span.groups())
        if low > high:
            raise input_error(row, f"the row {quote(row)} runs backwards", f"Write {high} to {low}")
        ends = (arithmetic.combine(">=", key, low), arithmetic.combine("<=", key, high))
        return arithmetic.junction(ends, either=False)

    def _selected_row(self, name: str, term: Section, key: Value) -> str:
        """Return the row of a table that this value selects."""
        rows = term.without("by")
        if isinstance(key, Word) and key.choices:  # refuse a row that no choice could select
            for row_name in rows:
                if slug(row_name) not in (*key.choices, "otherwise"):
                    raise unknown(row_name, f"row of {name}", key.choices)
        wanted = key.text if isinstance(key, Word) else str(key)
        if isinstance(key, Fraction):
            matches = (row for row in rows.without("otherwise") if self._is_in_row(key, row) == 1)
            selected = next(matches, None) or rows.key("otherwise")
        else:  # a word: its own row, or else that of a similar word, as `tiny` serves for `fine`
            similar_words = key.kin if isinstance(key, Word) else ()
            candidates = [rows.key(word) for word in (wanted, *similar_words, "otherwise")]
            selected = next((row for row in candidates if row), None)
        if selected is None or not isinstance(key, Word | Fraction):
            fix = f"Add {quote(wanted)} or `otherwise`"
            raise input_error(
                term, f"{name} has no row for {self.owner}", fix, depends_on_stat_block=True
            )
        return selected


def _option_value(written_choices: list[str]) -> Value:
    """Return the value of a ruleset's option: a list of choices, with the one in force first."""
    choices = tuple(map(slug, written_choices))
    if set(choices) == {"true", "false"}:
        return Fraction(choices[0] == "true")
    return Word(choices[0], choices)
