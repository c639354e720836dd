"""This module defines the format of orders, and of the tactic files that are made of them."""

from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from des.documents import limits
from des.documents.document import as_list, slug
from des.engine.plan.orders import Wake
from des.formats import values
from des.formats.model import (
    Duration,
    Feet,
    Flag,
    FormulasByRule,
    Model,
    Name,
    Names,
    Point,
    Scalar,
    Several,
    SharedModel,
    Words,
    Written,
    between,
    read_with,
)

WAKE_REASONS = [reason.value for reason in Wake]


def _name_or_point(value: object) -> object:
    """Read either a combatant's name or an [x, y] point."""
    return values.point(value) if isinstance(value, list) else values.name(value)


def _wake_reasons(value: object) -> list[Wake]:
    """Read a reaction's `when`: the events at which an agent is asked in mid-action."""
    return [Wake(values.choice(item, WAKE_REASONS)) for item in as_list(value)]


Aim = Annotated[Any, read_with(_name_or_point, str | tuple[Scalar, Scalar])]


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
    ticks: Duration = Field(values.NO_TIME, description="How long to keep at it")
    for_: Duration = Field(values.NO_TIME, alias="for", description="The same as `ticks`")
    until: Written = Field("", description="Stop when this comes true")
    hold_until: Written = Field("", description="Hold the shot or spell until this comes true")
    hold_for: Duration = Field(values.NO_TIME, description="Hold it no longer than this")
    repeat: Annotated[int, between(1, limits.NUMBER)] = Field(1, description="In orders only")
    beside: Flag = Field(False, description="Beside the main action, where the ruleset allows")
    reckless: Flag = Field(False, description="An area spell may catch friends")
    when: Annotated[list[Wake], read_with(_wake_reasons, str | list[str])] = Field(
        [], description=f"In reactions only: {', '.join(WAKE_REASONS)}"
    )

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
    lines: Several[OrderFile] = Field([], description="What to do when free")
    reactions: Several[OrderFile] = Field([], description="What to do in mid-action")
    offers: FormulasByRule = Field({}, description="When to take each of these offers")
    # Set when lines are gathered from several files, so that the log can still name each.
    places: Names = Field([], description="Where each line and reaction came from")
