"""An outcome is what an action does on average. Each kind of effect adds to it, in `report`."""

from __future__ import annotations

from math import floor
from typing import Final, final

from mypy_extensions import i64

from des.engine.plan.clock import NEVER
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import Mark
from des.engine.plan.tables import UNLIMITED
from des.engine.state.pending import HeldMark, Source

_ENDLESS: Final = 1_000_000.0  # native ticks, counted for a mark that has no time limit


@final
class Given:
    """A mark that an action may give, with its mean amount and length in native ticks."""

    def __init__(self, mark: Mark, on_me: bool) -> None:
        self.mark = mark
        self.on_me = on_me  # the actor gets it, and not the target
        self.chance = 0.0
        self.amount = 0.0
        self.lasts = 0.0

    def whole_amount(self) -> int:
        """Return the mean amount, to the nearest whole number."""
        return floor(self.amount + 0.5)

    def of_amount(self, amount: int) -> Given:
        """Return the same mark in another amount."""
        other = Given(self.mark, self.on_me)
        other.amount = float(amount)
        return other

    def added_to(self, held: list[HeldMark]) -> list[HeldMark]:
        """Return the `held` marks plus this one, so that an agent can estimate what it would do.

        The added mark has no giver and never expires.
        """
        no_source = Source(NOBODY, action_id=0, ability=None, cause="")
        return [*held, HeldMark(self.mark, self.whole_amount(), NEVER, NOBODY, no_source, serial=0)]


@final
class Outcome:
    """An action's mean results and their chances, for its target unless a name says otherwise."""

    def __init__(self) -> None:
        """Start with an action that does nothing, for each effect's `report` to add to."""
        self.key: i64 = 0  # what the evaluator caches it under
        self.is_exact = False  # every way that the dice can fall was counted
        self.is_plain = True  # nothing but hit points changes
        self.attacks = 0.0
        self.hits = 0.0
        self.harm = 0.0  # mean damage
        self.harm_to_me = 0.0
        self.damage_chance = 0.0  # the chance of any damage
        # Given any damage, the mean of each quarter of the results, least first.
        self.damage_quartiles: list[float] = []
        self.healing = 0.0
        self.rate = -1.0  # a cache of all this as an amount a tick; -1 until it is worked out
        self.delay = 0.0  # in native ticks
        self.pushed = 0.0  # in squares
        self.breaks = 0.0  # the chance that an effect interrupts it
        self.ends = 0.0  # the chance that it is killed outright, or leaves
        self.lowers_max_hp = 0.0  # the chance that its maximum hit points fall
        self.max_hp_lost = 0.0
        self.gives: Final[list[Given]] = []
        self.removes: Final[dict[Mark, float]] = {}  # the chance that each mark is removed
        self.pools: Final[dict[int, float]] = {}  # the change to each pool, by index
        # How many are expected to be summoned, by the indexes of those who may come.
        self.summons: Final[dict[tuple[int, ...], float]] = {}

    def add_mark(self, mark: Mark, on_me: bool, amount: int, lasts: int, chance: float) -> None:
        """Count a mark that is given with this chance.

        Its amount and length are added up weighted by the chance, and `finish` turns them into
        means.
        """
        given = self._entry_for(mark, on_me)
        given.chance += chance
        given.amount += chance * amount
        given.lasts += chance * (_ENDLESS if lasts == UNLIMITED else float(lasts))

    def finish(self) -> None:
        """Turn the marks' weighted sums into means, and note whether only hit points change."""
        for given in self.gives:
            given.amount /= given.chance
            given.lasts /= given.chance
        has_marks = bool(self.gives or self.removes or self.pools or self.summons)
        has_other_effects = bool(self.ends or self.delay or self.pushed or self.max_hp_lost)
        self.is_plain = not has_marks and not has_other_effects

    def _entry_for(self, mark: Mark, on_me: bool) -> Given:
        """Return the record of this mark being given, adding one if there is none."""
        for given in self.gives:
            if given.mark is mark and given.on_me == on_me:
                return given
        self.gives.append(Given(mark, on_me))
        return self.gives[-1]
