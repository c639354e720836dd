"""A combatant in one fight: its health, place, gear and marks, and what it has done."""

from __future__ import annotations

from enum import Enum
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from des.engine.plan.clock import NEVER
from des.engine.plan.dice import PURPOSES, Purpose
from des.engine.plan.lineup import Item, RosterEntry
from des.engine.plan.orders import NOBODY, CompiledOrder
from des.engine.state.pending import HeldMark

# These lists are replaced and never changed, so that combatants and forks can share them.
_NO_MARKS: Final[list[HeldMark]] = []
_NO_POOLS: Final[list[int]] = []
_NO_ROLLS: Final = [0] * (len(PURPOSES) + 4)


class Status(Enum):
    """The states that a combatant can be in. One who is DOWN has fallen but is alive."""

    TO_COME = "to come"
    UP = "up"
    DOWN = "down"
    DEAD = "dead"
    FLED = "fled"


@final
@mypyc_attr(acyclic=True)
class Health:
    """Written by `effects.wounds`."""

    def __init__(self) -> None:
        self.status = Status.TO_COME
        self.hp = 0
        self.max_hp = 0
        self.hurt_at = -NEVER
        self.attacker: i64 = NOBODY
        self.lowest = NEVER  # its fewest hit points, since so many had fallen
        self.lowest_since: i64 = 0
        # What the wave in hand has done to it so far.
        self.touched = False
        self.harm = 0
        self.harm_types = 0
        self.bled = 0
        self.worst_blow = 0
        self.worst_by: i64 = NOBODY
        self.slain = False

    def copy_to(self, twin: Health) -> None:
        """Copy every field to the same record of a fork."""
        twin.status, twin.hp, twin.max_hp = self.status, self.hp, self.max_hp
        twin.hurt_at, twin.attacker = self.hurt_at, self.attacker
        twin.lowest, twin.lowest_since = self.lowest, self.lowest_since
        twin.touched, twin.harm, twin.harm_types = self.touched, self.harm, self.harm_types
        twin.bled, twin.worst_blow, twin.worst_by = self.bled, self.worst_blow, self.worst_by
        twin.slain = self.slain


@final
@mypyc_attr(acyclic=True)
class Gear:
    """A weapon, spell or item in play, with its tally."""

    def __init__(self, item: Item) -> None:
        self.item: Final = item
        self.left: i64 = item.uses
        self.stage: i64 = item.stage
        self.begun: i64 = 0
        self.finished: i64 = 0
        self.interrupted: i64 = 0
        self.ticks_lost = 0
        self.spent: i64 = 0
        self.attacks = 0
        self.before_contact: i64 = 0
        self.hits = 0
        self.damage = 0
        self.healing = 0

    def spend(self) -> None:
        """Spend one use, unless the uses are unlimited."""
        self.spent += 1
        if self.left > 0:
            self.left -= 1

    def ready_to(self, stage: i64) -> None:
        """Record that the stages of its use before this one are done."""
        self.stage = stage

    def put_away(self) -> None:
        """Undo the progress of its use, except for the phases that keep."""
        self.stage = min(self.stage, self.item.keeps_to)

    def copy_to(self, twin: Gear) -> None:
        """Copy every field to the same record of a fork."""
        twin.left, twin.stage, twin.spent = self.left, self.stage, self.spent
        twin.begun, twin.finished = self.begun, self.finished
        twin.interrupted, twin.ticks_lost = self.interrupted, self.ticks_lost
        twin.attacks, twin.before_contact, twin.hits = self.attacks, self.before_contact, self.hits
        twin.damage, twin.healing = self.damage, self.healing


@final
@mypyc_attr(acyclic=True)
class Tally:
    """What is counted in every fight, logged or not."""

    def __init__(self) -> None:
        self.contact_at = NEVER
        self.falls: i64 = 0
        self.damage = 0
        self.damage_taken = 0
        self.healing = 0
        self.interrupts_given: i64 = 0
        self.interrupts_taken: i64 = 0
        self.ticks_lost = 0
        self.steps: i64 = 0

    def copy_to(self, twin: Tally) -> None:
        """Copy every field to the same record of a fork."""
        twin.contact_at, twin.falls, twin.steps = self.contact_at, self.falls, self.steps
        twin.damage, twin.damage_taken, twin.healing = self.damage, self.damage_taken, self.healing
        twin.interrupts_given, twin.interrupts_taken = self.interrupts_given, self.interrupts_taken
        twin.ticks_lost = self.ticks_lost


@final
@mypyc_attr(acyclic=True)
class Script:
    """How far a combatant has got with its `orders`."""

    def __init__(self) -> None:
        self.at: i64 = 0
        self.repeats = 0
        self.steps = 0  # of the present order, in earlier rounds
        self.stuck = -1  # the last order that the log has shown to be waiting

    def count(self, order: CompiledOrder) -> None:
        """Count one more use of the present order, and go on to the next once it has been repeated
        enough.
        """
        self.repeats, self.steps = self.repeats + 1, 0
        if self.repeats >= order.repeat:
            self.skip()

    def get_stuck(self) -> bool:
        """Record that the present order has to wait, and return whether that is news."""
        is_new, self.stuck = self.stuck != self.at, self.at
        return is_new

    def skip(self, orders: int = 1) -> None:
        """Move on by so many orders."""
        self.at, self.repeats, self.steps = self.at + orders, 0, 0

    def copy_to(self, twin: Script) -> None:
        """Copy every field to the same record of a fork."""
        twin.stuck = self.stuck
        twin.at, twin.repeats, twin.steps = self.at, self.repeats, self.steps


@final
@mypyc_attr(acyclic=True)
class Combatant:
    """One combatant. What it is doing is in its `Lane`."""

    def __init__(self, index: i64, roster_entry: RosterEntry) -> None:
        self.index: i64 = index
        self.roster_entry = roster_entry
        self.name: Final = roster_entry.name
        self.side: i64 = roster_entry.side
        self.sheet: Final = roster_entry.sheet
        self.health: Final = Health()
        self.tally: Final = Tally()
        self.script: Final = Script()
        self.gear: Final = [Gear(item) for item in roster_entry.sheet.items]
        self.in_hand: i64 = 0
        self.held = self.gear[0]  # that one
        self.dice: i64 = roster_entry.dice
        self.rolls = _NO_ROLLS.copy()  # how many it has made, by purpose
        self.choices: i64 = 0
        # Written by `Ground`.
        self.place: i64 = 0  # see `plan.floor`
        self.square: i64 = 0  # its top left one
        self.extra: i64 = 0  # squares across, beyond the first
        self.x: i64 = 0
        self.y: i64 = 0
        # By `rules.marks` and `rules.pools`.
        self.marks = _NO_MARKS
        self.helpless = False
        self.incapacitated = False
        self.pools = _NO_POOLS
        self.refilling = 0  # the pools that have a timer running, as bits
        # By the modules in `time`.
        self.beat: i64 = 0  # odd after every other attack
        self.moved_at = -NEVER
        self.stepped_at = -NEVER  # its last free step
        self.rank = 0
        self.ranked_in = -1

    def is_up(self) -> bool:
        """Return whether it is on the field and has not fallen."""
        return self.health.status is Status.UP

    def is_in_reserve(self) -> bool:
        """Return whether it waits for a game master to call it in, and so counts for nothing."""
        return self.roster_entry.joins == NEVER

    def is_down(self) -> bool:
        """Return whether it has fallen but is still alive."""
        return self.health.status is Status.DOWN

    def able(self) -> bool:
        """Return whether it is up and not helpless, and so is asked what to do."""
        return self.health.status is Status.UP and not self.helpless

    def can_act(self) -> bool:
        """Return whether it can react, flank, help an ally, keep a hold or concentrate.

        One who is only dazed cannot, though it is still `able`: it is asked, and may stand up.
        """
        return self.health.status is Status.UP and not self.incapacitated

    def gear_at(self, index: i64) -> Gear:
        """Return the gear at this index.

        That in hand is nearly always wanted, and is quicker to get.
        """
        return self.held if index == self.in_hand else self.gear[index]

    def take_in_hand(self, index: i64) -> None:
        """Make the weapon at this index the one in hand."""
        self.in_hand, self.held = index, self.gear[index]

    def reach(self) -> i64:
        """Return the reach of the weapon in hand, in squares."""
        return self.held.item.reach

    def spend(self, gear: Gear) -> None:
        """Spend one use of some gear, and so of all the gear that shares its uses."""
        gear.spend()
        for index in gear.item.shares_uses:
            self.gear[index].left = gear.left

    def pool_level(self, at: int) -> int:
        """Return what is in one of its pools. One that has yet to enter the fight has nothing."""
        if not self.pools:
            return 0
        gear = self.sheet.pools[at].kept_in
        return self.pools[at] if gear < 0 else int(self.gear[gear].left)

    def temporary_hp(self) -> int:
        """Return how much damage its pools can absorb."""
        total = 0
        for at, level in enumerate(self.pools):
            total += level if self.sheet.pools[at].absorbs else 0
        return total

    def set_pool_level(self, at: int, level: int) -> None:
        """Set what is in one of its pools."""
        gear = self.sheet.pools[at].kept_in
        if gear < 0:
            self.pools = self.pools.copy()
            self.pools[at] = level
        else:
            for index in self.gear[gear].item.shares_uses:
                self.gear[index].left = level

    def count_choice(self) -> None:
        """Count a choice, so that the next one has other tie-breaks."""
        self.choices += 1

    def count_roll(self, purpose: Purpose) -> i64:
        """Count a roll for this purpose, and return how many came before it."""
        while len(self.rolls) <= purpose.slot:
            self.rolls.append(0)
        number: i64 = self.rolls[purpose.slot]
        self.rolls[purpose.slot] = number + 1
        return number

    def clone(self) -> Combatant:
        """Return a copy for a fork."""
        twin = Combatant(self.index, self.roster_entry)
        self.health.copy_to(twin.health)
        self.tally.copy_to(twin.tally)
        self.script.copy_to(twin.script)
        for at, gear in enumerate(self.gear):
            gear.copy_to(twin.gear[at])
        twin.take_in_hand(self.in_hand)
        twin.rolls, twin.choices = self.rolls.copy(), self.choices
        twin.square, twin.x, twin.y = self.square, self.x, self.y
        twin.place, twin.extra = self.place, self.extra
        twin.marks, twin.helpless = self.marks, self.helpless
        twin.incapacitated = self.incapacitated
        twin.pools, twin.refilling = self.pools, self.refilling
        twin.beat, twin.moved_at, twin.stepped_at = self.beat, self.moved_at, self.stepped_at
        twin.rank, twin.ranked_in = self.rank, self.ranked_in
        return twin
