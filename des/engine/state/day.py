"""These records link a fight to its day: the state carried in, and the resources saved."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, final

from des.engine.plan.lineup import Plan
from des.engine.plan.rules import Moment
from des.engine.state.combatant import Combatant, Status

NO_LIMIT: Final = -1.0  # in place of the seconds that a mark has left


@final
@dataclass(eq=False, repr=False, kw_only=True)
class CarriedMark:
    """A mark that a combatant takes to its next fight."""

    name: str
    amount: int
    seconds: float  # that it has left, or NO_LIMIT
    ends_on: list[Moment]
    giver: str  # a combatant's name
    action_id: int  # below 0, and shared by the marks of one spell; 0 if no action gave it
    cause: str


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Snapshot:
    """A combatant's state between two fights. It uses names, so it fits any fight's plan."""

    status: Status
    hp: int
    max_hp: int
    max_hp_lost: int  # since the day began; below 0 if the maximum has been raised
    uses: list[int]  # what is left of each weapon, spell and item
    pools: dict[tuple[str, str | None], int]  # by the pool's name and that of its gear
    marks: list[CarriedMark]


@final
class Budget:
    """Resources that are saved together, such as all of a caster's slots."""

    def __init__(
        self, gear: list[int], costs: list[int], pools: list[int], share_saved: float
    ) -> None:
        self.gear: Final = gear  # indexes; gear that shares its uses is listed once
        self.costs: Final = costs  # what one use of each counts for, such as its level
        self.pools: Final = pools  # indexes
        self.share_saved: Final = share_saved  # the share that is for later fights

    def left(self, me: Combatant) -> int:
        """Return how much a combatant has left: its uses times their costs, plus its pools."""
        total = 0
        for place, index in enumerate(self.gear):
            total += self.costs[place] * int(me.gear[index].left)
        for index in self.pools:
            total += me.pool_level(index)
        return total


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Savings:
    """What the party keeps back in one fight for those to come. `rules.saving` applies it.

    A fight's *danger* is the enemy's hit points times its damage rate, over the same for the party.
    By Lanchester's square law, that is about the share of its strength that the party will lose.
    """

    # By combatant, and then by the index of its gear or its pool.
    gear_budgets: dict[int, dict[int, Budget]]
    pool_budgets: dict[int, dict[int, Budget]]
    threat: Callable[[Plan, Combatant], float]  # a combatant's damage rate
    easy_danger: float  # below this danger, nothing that has a budget is spent
    dire_danger: float  # at this danger or above, nothing is saved
    badly_hurt: float  # a member with this share of its hit points, or less, saves nothing


@final
class DayState:
    """What one fight of a day knows of the fights before and after it."""

    def __init__(self, snapshots: dict[int, Snapshot], savings: Savings | None) -> None:
        self.snapshots: Final = snapshots  # by combatant: the state that it enters in
        self.savings: Final = savings
        self.reserves: dict[Budget, float] = {}  # how much of each to keep for later fights
        self.danger = 0.0  # a cache; see `Savings`
        self.danger_at = -1  # the value of `fight.changes` for which the cache is valid

    def clone(self) -> DayState:
        """Return a copy for a forked fight."""
        twin = DayState(self.snapshots, self.savings)
        twin.reserves = self.reserves.copy()
        twin.danger = self.danger
        twin.danger_at = self.danger_at
        return twin
