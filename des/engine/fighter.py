"""A combatant in one fight: its health, place, gear and conditions, and what it has done."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from des.engine.clock import NEVER
from des.engine.lane import Lane
from des.engine.orders import Order
from des.engine.tables import Ability, Item, Mark, Recruit, Routine
from des.engine.terrain import gap

if TYPE_CHECKING:
    from des.engine.fight import Fight
    from des.engine.ground import Zone

TO_COME: Final = 0
UP: Final = 1
DOWN: Final = 2
DEAD: Final = 3


@final
class Condition:
    """A mark on a combatant. It never changes, so forks share it."""

    def __init__(self, mark: Mark, value: int, expires: int, target: int) -> None:
        self.mark = mark
        self.value = value
        self.expires = expires
        self.target = target


@final
class Gear:
    """A weapon, spell or item in play, with its tally."""

    def __init__(self, item: Item) -> None:
        self.item = item
        self.left = item.uses
        self.stage = item.stage
        self.begun = 0
        self.finished = 0
        self.interrupted = 0
        self.ticks_lost = 0
        self.spent = 0
        self.attacks = 0
        self.before_contact = 0
        self.hits = 0
        self.damage = 0
        self.healing = 0

    def spend(self) -> None:
        self.spent += 1
        if self.left > 0:
            self.left -= 1

    def put_away(self) -> None:
        """Only the phases that keep stay done."""
        self.stage = min(self.stage, self.item.keeps_to)

    def clone(self) -> Gear:
        twin = Gear(self.item)
        twin.left, twin.stage, twin.spent = self.left, self.stage, self.spent
        twin.begun, twin.finished = self.begun, self.finished
        twin.interrupted, twin.ticks_lost = self.interrupted, self.ticks_lost
        twin.attacks, twin.before_contact, twin.hits = self.attacks, self.before_contact, self.hits
        twin.damage, twin.healing = self.damage, self.healing
        return twin


@final
class Fighter:
    __deletable__ = ["lane"]

    def __init__(self, fight: Fight, index: int, recruit: Recruit, gear: list[Gear]) -> None:
        self.index = index
        self.recruit = recruit
        self.name = recruit.name
        self.side = recruit.side
        self.kit = recruit.kit
        self.mind = recruit.kit.mind
        self.state = TO_COME
        self.hp = 0
        self.max_hp = 0
        self.bleeds_at = NEVER
        self.square = 0
        self.x: i64 = 0
        self.y: i64 = 0
        self.zone: Zone | None = None
        self.gear = gear
        self.in_hand = recruit.kit.in_hand
        self.conditions: list[Condition] = []
        self.pace = 0
        self.helpless = False
        self.must_stand = False
        self.acts_again_at = 0  # it has had its one action of the round
        self.beat = 0  # odd after every other attack routine
        self.script_at = 0
        self.repeats = 0
        self.script_steps = 0  # of the present order, in earlier rounds
        self.stepped_at = -NEVER
        self.hurt_at = -NEVER
        self.attacker: Fighter | None = None
        self.rank = 0
        self.ranked_in = -1
        self.sought_by: list[Lane] = []  # those whose target it is, or last was
        # The damage of the wave being settled.
        self.harm = 0
        self.worst_blow = 0
        self.touched = False
        # The tally.
        self.contact_at = NEVER
        self.falls = 0
        self.damage_taken = 0
        self.interrupts_given = 0
        self.interrupts_taken = 0
        self.ticks_lost = 0
        self.steps = 0
        self.side_lane: Lane | None = None
        self.lane = Lane(fight, self, 2 * index)

    def gap_to(self, other: Fighter) -> i64:
        return gap(other.x - self.x, other.y - self.y)

    def reach(self) -> int:
        return self.gear[self.in_hand].item.reach

    def able(self) -> bool:
        return self.state == UP and not self.helpless

    def routine(self, ability: Ability) -> Routine:
        return ability.routines[2 * self.pace + 2 + self.beat]

    def count_order(self, order: Order) -> None:
        self.repeats, self.script_steps = self.repeats + 1, 0
        if self.repeats >= order.repeat:
            self.next_order()

    def next_order(self) -> None:
        self.script_at, self.repeats, self.script_steps = self.script_at + 1, 0, 0

    def has(self, mark: Mark) -> bool:
        for condition in self.conditions:
            if condition.mark is mark:
                return True
        return False

    def close(self) -> None:
        self.lane.close()
        if self.side_lane is not None:
            self.side_lane.close()
        del self.lane
        self.side_lane = self.zone = self.attacker = None
        self.sought_by.clear()

    def copy_from(self, other: Fighter) -> None:
        """Take on the other's state, but for what points into its own fight."""
        self.state, self.hp, self.max_hp = other.state, other.hp, other.max_hp
        self.square, self.x, self.y = other.square, other.x, other.y
        self.bleeds_at, self.in_hand = other.bleeds_at, other.in_hand
        self.conditions = other.conditions.copy()
        self.pace, self.helpless, self.must_stand = other.pace, other.helpless, other.must_stand
        self.beat, self.script_at, self.repeats = other.beat, other.script_at, other.repeats
        self.stepped_at, self.hurt_at = other.stepped_at, other.hurt_at
        self.acts_again_at, self.script_steps = other.acts_again_at, other.script_steps
        self.rank, self.ranked_in = other.rank, other.ranked_in
        self.contact_at, self.falls, self.steps = other.contact_at, other.falls, other.steps
        self.damage_taken, self.ticks_lost = other.damage_taken, other.ticks_lost
        self.interrupts_given = other.interrupts_given
        self.interrupts_taken = other.interrupts_taken
