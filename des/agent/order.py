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
        """Return an order that lets the bundled tactic of this name make this one choice."""
        return cls(FOLLOW, tactic)

    def written(self) -> dict[str, object]:
        """Return the same order as a line of a tactic file."""
        # The field `with_` is the key `with`, which Python does not allow as a name.
        values = {field.name.rstrip("_"): getattr(self, field.name) for field in fields(self)}
        return {key: value for key, value in values.items() if value is not None}

    def __str__(self) -> str:
        """Return the order in words, such as "attack with longbow target ogre"."""
        words = []
        for key, value in self.written().items():
            if key != "do":
                words.append(key.replace("_", " "))
            words.append(str(value))
        return " ".join(words)

    def __repr__(self) -> str:
        return f"<Order: {self}>"


WAIT: Final = Order("wait")
