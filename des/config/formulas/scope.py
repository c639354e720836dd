"""Giving the names in a formula their values, for one member and one piece of gear."""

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
_SPAN = re.compile(r"(-?[0-9]{1,12}) ?(?:[-\u2013]|\.\.|to) ?(-?[0-9]{1,12})")


@lru_cache(maxsize=65536)
def plain(name: str) -> str:
    """Return a name as formulas spell it."""
    return slug(name).replace("-", "_")


@lru_cache(maxsize=65536)
def dotted(path: Path) -> str:
    """Return a name with dots in it, as formulas spell it."""
    return ".".join(map(plain, path))


def own_terms(own_keys: Mapping[str, object]) -> dict[str, object]:
    """Return the values written for a ruleset's own keys, in place of its defaults."""
    for key, value in own_keys.items():
        if value is not None and not isinstance(value, str):
            raise input_error(value, f"{key}: expected one value, not {quote(value)}")
    return {plain(key): value for key, value in own_keys.items() if value is not None}


Found = tuple[T, dict[str, str]]  # a result, and the names that went into it
Conditions = list[tuple[Value, set[str]]]


class Results(Generic[T]):
    """What formulas have come to, by the values of the names that each of them read."""

    def __init__(self) -> None:
        self._found: dict[str, dict[Path, dict[tuple[Value | None, ...], Found[T]]]] = {}

    def find(self, source: str, values: Mapping[str, Value]) -> Found[T] | None:
        """Return the cached result of a formula whose names had these same values, or None."""
        for names, results in self._found.get(source, {}).items():
            if found := results.get(tuple(map(values.get, names))):
                return found
        return None

    def keep(self, source: str, values: Mapping[str, Value], found: Found[T]) -> None:
        """Cache a formula's result, under the values of the names that it read."""
        results = self._found.setdefault(source, {}).setdefault(tuple(found[1]), {})
        if len(results) >= arithmetic.SHARED:  # some values are new in every scenario
            results.clear()
        results[tuple(map(values.get, found[1]))] = found


@dataclass
class Scope:
    """Names are looked for in `values`, then in `terms`, and last among the facts of a fight."""

    owner: str  # whose formulas these are, for messages
    values: Mapping[str, Value]
    terms: Mapping[str, object]  # formulas, tables and choices as written, or functions
    facts: Callable[[Path, str, Iterable[str]], Value]
    odd_names: tuple[str, ...] = ()
    read: dict[str, str] = field(default_factory=dict)  # the names used, with the row of a table
    changes: Mapping[str, Value] = field(default_factory=dict)  # what marks add to names
    lasting: Results[Value] = field(default_factory=Results)  # those that hold in any scenario
    _local: Results[Value] = field(default_factory=Results)
    _conditions: Results[Conditions] = field(default_factory=Results)
    _working: list[str] = field(default_factory=list)

    def within(
        self, owner: str = "", terms: Mapping[str, object] | None = None, /, **values: Value
    ) -> Scope:
        """Return a scope with more names, which adds to this one's record of what was read."""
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
        """Return a scope in which these amounts are added to the names that they are for."""
        return replace(
            self,
            changes=changes,
            lasting=lasting or Results(),
            _local=Results(),
            _conditions=Results(),
            _working=[],
        )

    def value_among(self, source: str, own: Callable[[str], Value | None]) -> Value:
        """Return a formula's value, with its `own` names coming first.

        Its terms do not see those.
        """
        if source in _NUMERALS:
            return _NUMERALS[source]

        def look_up(path: Path, at: str) -> Value:
            found = own(plain(path[0])) if len(path) == 1 else None
            return self.look_up(path, at) if found is None else found

        return Formula(source).value(look_up)

    def value(self, source: str) -> Value:
        """Evaluate a formula as far as it can be before the fight."""
        if source in _NUMERALS:
            return _NUMERALS[source]
        try:
            return self._recall(source)
        except InputError as error:
            first = error.problems[0]
            if "divides by zero" not in first.cause or self._working:
                raise
            raise input_error(
                first.where, f"{first.cause} for {self.owner}", of_values=True
            ) from None

    def _recall(self, source: str) -> Value:
        """Return a formula's value from the cache or else by evaluating it, and note the names
        read.
        """
        found = self.lasting.find(source, self.values) or self._local.find(source, self.values)
        if found is None:
            found = self._read_anew(source, Formula.value)
            lasts = all(name in self.values or name in self.terms for name in found[1])
            (self.lasting if lasts else self._local).keep(source, self.values, found)
        self.read.update(found[1])
        return found[0]

    def conditions(self, source: str) -> Conditions:
        """Return each part of `a and b and c`, with the first words of the names in it."""
        found = self._conditions.find(source, self.values)
        if found is None:
            found = self._read_anew(source, Formula.conditions)
            self._conditions.keep(source, self.values, found)
        self.read.update(found[1])
        return found[0]

    def _read_anew(self, source: str, work_out: Callable[[Formula, Lookup], T]) -> Found[T]:
        """Evaluate a formula with no cache, and return the result with the names that it read."""
        outer, self.read = self.read, {}
        try:
            return self._read(source, work_out), self.read
        finally:
            self.read = outer

    def _read(self, source: str, work_out: Callable[[Formula, Lookup], T]) -> T:
        """Try without `odd_names` first, so that a member named `not target` changes nothing."""
        if self.odd_names and "." in source:
            with suppress(InputError):
                return work_out(Formula(source), self.look_up)
        return work_out(Formula(source, self.odd_names), self.look_up)

    def traced(self, source: str) -> tuple[Value, dict[str, str]]:
        """Return a formula's value, and the names that went into it."""
        outer, self.read = self.read, {}
        try:
            return self.value(source), self.read
        finally:
            outer.update(self.read)
            self.read = outer

    def amount(self, source: str) -> Fraction | Live:
        """Return a formula's value, which may be known only in play but is no word."""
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
        """Return a formula to work out in play, rounded up."""
        return arithmetic.whole(self.amount(source)).node

    def test(self, source: str) -> Node | None:
        """Return a condition to test in play, or None if it always holds."""
        value = self.amount(source)
        return None if isinstance(value, Fraction) and value else arithmetic.live(value).node

    def look_up(self, path: Path, source: str) -> Value:
        """Return the value of one name in the formula `source`, with what marks add to it."""
        name = dotted(path)
        if name in self.values:
            value, self.read[name] = self.values[name], ""
        elif name in self.terms:
            value, read = self._work_out(name, source)
            self.read.update(read)
        else:
            self.read[name] = ""
            return self.facts(path, source, chain(self.values, self.terms))
        return arithmetic.combine("+", value, self.changes[name]) if name in self.changes else value

    def _work_out(self, name: str, source: str) -> tuple[Value, dict[str, str]]:
        """Evaluate the term of this name, and return its value with the names that it read."""
        if name in self._working or len(self._working) >= limits.CHAIN:
            trouble = (
                "goes round in a cycle" if name in self._working else "is nested past the limit"
            )
            raise input_error(source, f"a term {trouble}: {' -> '.join([*self._working, name])}")
        term, read = self.terms[name], {name: ""}
        if isinstance(term, list):
            choices = tuple(map(slug, term))
            is_flag = set(choices) == {"true", "false"}
            return Fraction(choices[0] == "true") if is_flag else Word(choices[0], choices), read
        self._working.append(name)
        try:
            if callable(term):
                return term(), read
            if isinstance(term, Section):
                key, used = self.traced(term.find("by"))
                if isinstance(key, Live | LiveWord):
                    return self._row_in_play(name, term, key), read | used
                read = {name: self._row(name, term, key), **used}
                term = term[read[name]]
            assert isinstance(term, str)
            value, used = self.traced(term)
        except RecursionError:
            raise input_error(source, f"the term {name} is nested past the limit") from None
        finally:
            self._working.pop()
        return value, read | used

    def _row_in_play(self, name: str, term: Section, key: Live | LiveWord) -> Value:
        """Return the value of a table whose row is known only in play, as a chain of tests."""
        rows = term.without("by", "otherwise")
        if term.find("otherwise") is None or (isinstance(key, Live) and key.rolls):
            cause = f"the row of {name} is known only in play"
            raise input_error(term, cause, "Give it an `otherwise`, and roll no dice in its `by`")
        found = self.value(term.find("otherwise"))
        for row, formula in reversed(rows.items()):
            test = key.equals(slug(row)) if isinstance(key, LiveWord) else self._is_in_row(key, row)
            found = arithmetic.choose(test, partial(self.value, formula), lambda: found)  # noqa: B023
        return found

    def _is_in_row(self, key: Fraction | Live, row: str) -> Value:
        """Return whether a number is in a table's row, which is one value or a
        span such as `2-3`.
        """
        span = _SPAN.fullmatch(row.strip())
        if span is None:
            return arithmetic.combine("==", key, self.number(row))
        low, high = map(Fraction, span.groups())
        if low > high:
            raise input_error(row, f"the row {quote(row)} runs backwards", f"Write {high} to {low}")
        ends = (arithmetic.combine(">=", key, low), arithmetic.combine("<=", key, high))
        return arithmetic.junction(ends, either=False)

    def _row(self, name: str, term: Section, key: Value) -> str:
        """Return the row of a table that this value selects."""
        rows = term.without("by")
        if isinstance(key, Word) and key.choices:
            for one in rows:
                if slug(one) not in (*key.choices, "otherwise"):
                    raise unknown(one, f"row of {name}", key.choices)
        wanted = key.text if isinstance(key, Word) else str(key)
        kin = key.kin if isinstance(key, Word) else ()
        if isinstance(key, Fraction):
            numbers = (row for row in rows.without("otherwise") if self._is_in_row(key, row) == 1)
            found = next(numbers, None) or rows.key("otherwise")
        else:
            found = next(filter(None, map(rows.key, (wanted, *kin, "otherwise"))), None)
        if found is None or not isinstance(key, Word | Fraction):
            fix = f"Add {quote(wanted)} or `otherwise`"
            raise input_error(term, f"{name} has no row for {self.owner}", fix, of_values=True)
        return found
