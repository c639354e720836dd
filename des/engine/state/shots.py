"""A shot is a missile or a spell on its way to its target."""

from __future__ import annotations

from typing import Final, final

from des.engine.plan.tables import Ability
from des.engine.state.pending import HeldMark, Source


@final
class Shot:
    """A missile or a spell in flight. It never changes, so forks share it."""

    def __init__(
        self, source: Source, ability: Ability, target: int, due: int, marks: list[HeldMark]
    ) -> None:
        self.source = source
        self.ability: Final = ability
        self.target = target  # a combatant's index, or NOBODY
        self.due = due  # the tick on which it arrives
        self.marks = marks  # those that its shooter had as it left
        self.place = 0  # where its shooter stood as it left
        self.range = 0  # squares from there to its target, at that moment
        self.ticks_aimed = 0  # how long it was aimed, in ticks of the clock
        self.ticks_held = 0  # and held ready
        # Where its target would be as it arrives, in squares, if the shot was led; or else None.
        self.led_to: tuple[float, float] | None = None
        self.lead_margin = 0.0  # how many squares from there its target may be, and still be hit
        self.had_cover = False  # its target was behind cover as it was led
        self.is_first = True  # it is the first shot of its action
        self.before_contact = False  # no enemy had yet had its shooter in reach
        self.burst: tuple[int, int, int] | None = None  # the `x`, `y` and `extra` of its area


NO_SHOTS: Final[list[Shot]] = []  # never added to
