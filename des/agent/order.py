"""The answer that a Python agent gives."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, fields
from typing import Final

from des.agent.combatant import Combatant

Point = tuple[int, int]
FOLLOW: Final = "follow"
AIMS: Final = ("target", "toward", "away_from")


class Name(str):
    """A combatant's name, which means that combatant even if it is a word such as `enemy`."""


@dataclass(frozen=True, repr=False)
class Order:
    """An order in the words of a tactic file, as in `Order("attack", "longbow", "ogre")`.

    A target is a combatant, its name, a selector such as "weakest enemy", or (x, y) in feet.
    """

    do: str
    with_: str | None = None
    target: Combatant | str | Point | None = None
    _: KW_ONLY
    to: Point | None = None
    toward: Combatant | str | Point | None = None
    away_from: Combatant | str | None = None
    gait: str | None = None
    within: int | None = None
    distance: int | None = None
    step: str | Point | None = None
    ticks: int | str | None = None
    until: str | None = None
    hold_until: str | None = None
    hold_for: int | str | None = None
    beside: bool | None = None
    reckless: bool | None = None

    def __post_init__(self) -> None:
        """Replace each `Combatant` with its name, as a view is good for only one choice."""
        for key in AIMS:
            if isinstance(aim := getattr(self, key), Combatant):
                object.__setattr__(self, key, Name(aim.name))  # the class is frozen

    @classmethod
    def follow(cls, tactic: str = "default") -> Order:
        """Leave this one choice to a bundled tactic."""
        return cls(FOLLOW, tactic)

    def written(self) -> dict[str, object]:
        """Return the same order as a line of a tactic file."""
        values = {field.name.rstrip("_"): getattr(self, field.name) for field in fields(self)}
        return {key: value for key, value in values.items() if value is not None}

    def __str__(self) -> str:
        return " ".join(
            str(value) if key == "do" else f"{key.replace('_', ' ')} {value}"
            for key, value in self.written().items()
        )

    def __repr__(self) -> str:
        return f"<Order: {self}>"


WAIT: Final = Order("wait")
