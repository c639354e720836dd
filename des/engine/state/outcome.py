"""What an action comes to on average. Each kind of effect adds its own part, in its `report`."""

from __future__ import annotations

from math import floor
from typing import Final, final

from des.engine.plan.clock import NEVER
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import Mark
from des.engine.plan.tables import UNLIMITED
from des.engine.state.pending import HeldMark, Source

_ENDLESS: Final = 1_000_000.0  # native ticks


@final
class Given:
    """A mark that an action may give, with its mean amount and length in native ticks."""

    def __init__(self, mark: Mark, on_me: bool) -> None:
        self.mark = mark
        self.on_me = on_me
        self.chance = 0.0
        self.amount = 0.0
        self.lasts = 0.0

    def whole_amount(self) -> int:
        """Return the mean amount, to the nearest whole number."""
        return floor(self.amount + 0.5)

    def added_to(self, held: list[HeldMark]) -> list[HeldMark]:
        """Return these marks and this one, as though nobody had given it."""
        nobodys = Source(NOBODY, 0, None, "")
        return [*held, HeldMark(self.mark, self.whole_amount(), NEVER, NOBODY, nobodys, 0)]


@final
class Outcome:
    """Means and chances, for the target unless they say otherwise."""

    def __init__(self) -> None:
        self.is_exact = False
        self.is_plain = True  # nothing but hit points changes
        self.attacks = 0.0
        self.hits = 0.0
        self.harm = 0.0
        self.harm_to_me = 0.0
        self.hurts = 0.0  # the chance of any harm
        self.harms: list[float] = []  # given any, the mean of each quarter from the least up
        self.healing = 0.0
        self.rate = -1.0  # for whoever works out what all this comes to in a tick
        self.delay = 0.0
        self.pushed = 0.0  # in squares
        self.breaks = 0.0
        self.ends = 0.0  # it is killed outright, or leaves
        self.lowers_max_hp = 0.0  # the chance of that
        self.max_hp_lost = 0.0
        self.gives: Final[list[Given]] = []
        self.removes: Final[dict[Mark, float]] = {}
        self.pools: Final[dict[int, float]] = {}  # the change to each
        self.summons: Final[list[list[int]]] = []  # for each that comes, those who may

    def add_mark(self, mark: Mark, on_me: bool, amount: int, lasts: int, chance: float) -> None:
        """Count a mark that is given with this chance."""
        given = self._entry_for(mark, on_me)
        given.chance += chance
        given.amount += chance * amount
        given.lasts += chance * (_ENDLESS if lasts == UNLIMITED else float(lasts))

    def finish(self) -> None:
        """Turn the sums over all plays into means."""
        for given in self.gives:
            given.amount, given.lasts = given.amount / given.chance, given.lasts / given.chance
        has_marks = bool(self.gives or self.removes or self.pools or self.summons)
        self.is_plain = not (
            has_marks or self.ends or self.delay or self.pushed or self.max_hp_lost
        )

    def _entry_for(self, mark: Mark, on_me: bool) -> Given:
        """Return the record of this mark being given, adding one if there is none."""
        for given in self.gives:
            if given.mark is mark and given.on_me == on_me:
                return given
        self.gives.append(Given(mark, on_me))
        return self.gives[-1]
