"""These records tie a fight to the others of its day: what comes into it, and what is saved."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, final

from des.engine.plan.lineup import Plan
from des.engine.plan.rules import Moment
from des.engine.state.combatant import Combatant, Status

NO_LIMIT: Final = -1.0  # in place of the seconds that a mark has left


@final
@dataclass(eq=False, kw_only=True)
class KeptMark:
    """A mark that a combatant takes to its next fight."""

    name: str
    amount: int
    seconds: float  # that it has left, or NO_LIMIT
    ends_on: list[Moment]
    giver: str  # a combatant's name
    action_id: int  # below 0, and shared by the marks of one spell; 0 if no action gave it
    cause: str


@final
@dataclass(eq=False, kw_only=True)
class Snapshot:
    """A combatant's state between two fights. It goes by names, so it suits any plan."""

    status: Status
    hp: int
    max_hp: int
    max_hp_lost: int  # since the day began; below 0 if the maximum has been raised
    uses: list[int]  # what is left of each weapon, spell and item
    pools: dict[tuple[str, str | None], int]  # by the pool's name and that of its gear
    marks: list[KeptMark]


@final
class Budget:
    """Resources that are saved as one, such as all of a caster's slots."""

    def __init__(self, gear: list[int], weights: list[int], pools: list[int], saved: float) -> None:
        self.gear: Final = gear  # indexes, with only one of any gear that shares its uses
        self.weights: Final = weights  # what a use of each of those counts for
        self.pools: Final = pools  # indexes
        self.saved: Final = saved  # the share of it that is for later fights

    def left(self, me: Combatant) -> int:
        """Return how much of it a combatant has."""
        total = 0
        for place, index in enumerate(self.gear):
            total += self.weights[place] * int(me.gear[index].left)
        for index in self.pools:
            total += me.pool_level(index)
        return total


@final
@dataclass(eq=False, kw_only=True)
class Savings:
    """What the party keeps back in one fight for those to come. `rules.saving` applies it.

    A fight's *danger* is the enemy's hit points times its damage rate, over the same for the party.
    By Lanchester's square law, that is about the share of its strength that the party will lose.
    """

    # By combatant, and then by the index of its gear or its pool.
    of_gear: dict[int, dict[int, Budget]]
    of_pools: dict[int, dict[int, Budget]]
    threat: Callable[[Plan, Combatant], float]  # a combatant's damage rate
    easy: float  # below this danger, nothing that has a budget is spent
    dire: float  # from this danger on, anything is
    badly_hurt: float  # so it is by one who has this share of its hit points, or less


@final
class DayState:
    """One fight's part in its day."""

    def __init__(self, snapshots: dict[int, Snapshot], savings: Savings | None) -> None:
        self.snapshots: Final = snapshots  # by combatant: the state that it enters in
        self.savings: Final = savings
        self.kept: dict[Budget, float] = {}  # how much of each is for later fights
        self.danger = 0.0
        self.danger_at = -1  # `fight.changes` when that was worked out

    def clone(self) -> DayState:
        """Return a copy for a fork."""
        twin = DayState(self.snapshots, self.savings)
        twin.kept = self.kept.copy()
        twin.danger = self.danger
        twin.danger_at = self.danger_at
        return twin
