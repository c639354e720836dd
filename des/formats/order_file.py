"""This module defines the format of orders, and of the tactic files that are made of them."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, partial
from typing import Annotated, Any

from pydantic import Field

from des.documents import limits
from des.documents.document import Text, as_list, as_table, slug
from des.documents.problems import InputError, input_error, quote
from des.engine.plan.orders import Wake
from des.formats import syntax, values
from des.formats.model import (
    IS_FORMULA,
    Flag,
    FormulasByRule,
    Model,
    Name,
    Names,
    Scalar,
    Several,
    SharedModel,
    Words,
    Written,
    length,
    read_with,
)

WAKE_REASONS = [reason.value for reason in Wake]


_NUMBER_KEYS = ("within", "distance", "hold_for", "repeat", "to")
_AIM_KEYS = ("target", "toward", "step")  # each is a name or a point


def is_formula(value: object) -> bool:
    """Return whether a number or a point is written with a name in it, as `keep + 5` is."""
    if isinstance(value, list):
        return len(value) == 2 and any(map(is_formula, value))
    if not isinstance(value, Text):
        return False
    # An amount in brackets may have a unit after it, as in `(patience) rounds`.
    without_unit = re.sub(r"(?<=\)) ?[a-z]+\.?$", "", value.strip())
    try:
        _, names = syntax.parse(without_unit, ())
    except InputError:
        return False
    return bool(names)


def _or_formula(read: Callable[[object], object], stand_in: object) -> Callable[[object], object]:
    """Return a reader that also accepts a formula, which is worked out later for each member."""
    return lambda value: stand_in if is_formula(value) else read(value)


_point = _or_formula(values.point, (0, 0))


def _name_or_point(value: object) -> object:
    """Read either a combatant's name or an [x, y] point."""
    return _point(value) if isinstance(value, list) else values.name(value)


def _time_or_formula(value: object) -> values.Time | Text:
    """Read a time such as `1.5s`, or a formula for one such as `target.distance // 10` or `1d6`."""
    has_dice = re.search(r"\dd\d", str(value))
    return length(value) if has_dice or is_formula(value) else values.time(value)


def _params(value: object) -> dict[str, Fraction]:
    """Read named numbers, without the empty entries. Refuse a name that no formula could use."""
    params: dict[str, Fraction] = {}
    for name, number in as_table(value, "it").items():
        spelled = slug(name).replace("-", "_")
        if not (spelled.isidentifier() and is_formula(Text(spelled))):
            cause = f"{quote(name)} cannot be a name in a formula"
            raise input_error(name, cause, "Use a word such as `keep_away`")
        if slug(name) in map(slug, params):
            raise input_error(name, f"{quote(name)} is written twice", "Keep one")
        if number is not None:
            params[name] = values.number(number)
    return params


def _wake_reasons(value: object) -> list[Wake]:
    """Read a reaction's `when`: the events at which an agent is asked in mid-action."""
    return [Wake(values.choice(item, WAKE_REASONS)) for item in as_list(value)]


Aim = Annotated[Any, read_with(_name_or_point, str | tuple[Scalar, Scalar])]
Point = Annotated[tuple[int, int], read_with(_point, tuple[Scalar, Scalar])]
Feet = Annotated[int, read_with(_or_formula(values.feet, 0))]
Hold = Annotated[values.Time, read_with(_or_formula(values.time, values.NO_TIME))]
Ticks = Annotated[values.Time | str, read_with(_time_or_formula), IS_FORMULA]
Repeats = Annotated[
    int, read_with(_or_formula(partial(values.whole, least=1, most=limits.NUMBER), 1))
]
Params = Annotated[dict[str, Fraction], read_with(_params, dict[str, Scalar])]


class OrderFile(SharedModel):
    """One order, or one line of a tactic."""

    what = "an order"
    short_for = "do"

    do: Name = Field(
        "", description="best, attack, cast, use, move, charge, wait, defend, draw ..."
    )
    with_: Names = Field([], alias="with", description="A weapon, spell or item, or a kind of them")
    target: Aim = Field(None, description="A name, a selector such as `nearest enemy`, or [x, y]")
    if_: Written = Field("", alias="if", description="Only if this holds")
    to: Point = Field((0, 0), description="Move to this point")
    toward: Aim = Field(None, description="Move toward this target")
    away_from: Name = Field("", description="Move away from this target")
    gait: Name = Field("", description="The fastest by default")
    within: Feet = Field(0, description="A move stops at this range from its target")
    distance: Feet = Field(0, description="A move stops after so many feet")
    approach: Flag = Field(False, description="Go to the target first, if it is out of reach")
    step: Aim = Field(None, description="A free step first: toward, away or [x, y]")
    ticks: Ticks = Field(values.NO_TIME, description="How long to keep at it")
    for_: Ticks = Field(values.NO_TIME, alias="for", description="The same as `ticks`")
    until: Written = Field("", description="Stop when this comes true")
    hold_until: Written = Field("", description="Hold the shot or spell until this comes true")
    hold_for: Hold = Field(values.NO_TIME, description="Hold it no longer than this")
    repeat: Repeats = Field(1, description="In orders only")
    beside: Flag = Field(False, description="Beside the main action, where the ruleset allows")
    reckless: Flag = Field(False, description="An area spell may catch friends")
    when: Annotated[list[Wake], read_with(_wake_reasons, str | list[str])] = Field(
        [], description=f"In reactions only: {', '.join(WAKE_REASONS)}"
    )

    @cached_property
    def number_formulas(self) -> dict[str, Any]:
        """Return the numbers and points that are written as formulas, by key.

        Their fields hold only stand-ins, until the order is compiled for a member.
        """
        written = {key: self.written.find(key) for key in _NUMBER_KEYS}
        written |= {
            key: aim for key in _AIM_KEYS if isinstance(aim := self.written.find(key), list)
        }
        return {key: value for key, value in written.items() if is_formula(value)}

    @cached_property
    def own_formulas(self) -> list[str]:
        """Return the order's conditions, and the formulas that stand for its numbers."""
        parts = (part for value in self.number_formulas.values() for part in as_list(value))
        return [*super().own_formulas, *(length(part) for part in parts if is_formula(part))]

    @cached_property
    def in_words(self) -> str:
        """Return the order as it would be read aloud, for the log."""
        verb: list[str] = []
        details: list[str] = []
        conditions: list[str] = []
        for key, value in self.written.items():
            if value is None:
                continue
            label = slug(key).replace("-", " ")
            words = f"[{', '.join(map(str, value))}]" if isinstance(value, list) else str(value)
            if label == "do":
                verb.append(words)
            elif label in ("if", "when"):
                conditions.append(f"{label} {words}")
            else:
                details.append(f"{label} {words}")
        return " ".join(verb + details + conditions)


class TacticFile(Model):
    """A tactic is a list of orders by priority, of which the first possible one is taken."""

    what = "a tactic"
    rivals = (("extends", "places"),)

    name: Words = ""
    about: Words = Field("", description="What it does, in a sentence")
    extends: Words = Field("", description="A tactic whose lines follow these")
    params: Params = Field({}, description="Named numbers that its lines can use")
    lines: Several[OrderFile] = Field([], description="What to do when free")
    reactions: Several[OrderFile] = Field([], description="What to do in mid-action")
    offers: FormulasByRule = Field({}, description="When to take each of these offers")
    # Set when lines are gathered from several files, so that the log can still name each.
    places: Names = Field([], description="Where each line and reaction came from")
