"""These records hold a combatant's health, place, gear and marks, and what it has done."""

from __future__ import annotations

from enum import Enum
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from des.engine.plan.clock import LONG_AGO, NEVER
from des.engine.plan.dice import PURPOSES, Purpose
from des.engine.plan.lineup import Item, RosterEntry
from des.engine.plan.lists import is_among
from des.engine.plan.orders import NOBODY, CompiledOrder
from des.engine.plan.rules import Kind
from des.engine.state.pending import HeldMark

NOT_RANKED: Final = -1  # in place of the round or tick that a rank was rolled for
# These lists are replaced and never changed, so that combatants and forks can share them.
_NO_MARKS: Final[list[HeldMark]] = []
_NO_POOLS: Final[list[int]] = []
_NO_ROLLS: Final = [0] * (len(PURPOSES) + 4)  # with room for a few of a ruleset's own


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
    """A combatant's status and hit points. `effects.wounds` writes them."""

    def __init__(self) -> None:
        """Start as a combatant who has yet to enter the fight."""
        self.status = Status.TO_COME
        self.hp = 0
        self.max_hp = 0
        self.rolled = 0  # its maximum as it entered, before anything changed that
        self.hurt_at = LONG_AGO  # the tick on which it last took damage
        self.attacker: i64 = NOBODY  # who dealt the worst of that damage, or killed it
        self.lowest = NEVER  # its fewest hit points lately; a new low puts off a stalemate
        self.lowest_since: i64 = 0  # `score.losses` when that was recorded
        # What the wave in hand has done to it so far.
        self.touched = False  # it is in `tick.hurt`
        self.harm = 0  # the damage
        self.harm_types = 0  # the types of that damage, as bits
        self.bled = 0  # hit points lost without damage
        self.worst_blow = 0  # the most damage from one effect
        self.worst_by: i64 = NOBODY  # who dealt that
        self.slain = False  # it is killed outright

    def copy_to(self, twin: Health) -> None:
        """Copy every field to the same record of a fork."""
        twin.status = self.status
        twin.hp = self.hp
        twin.max_hp = self.max_hp
        twin.rolled = self.rolled
        twin.hurt_at = self.hurt_at
        twin.attacker = self.attacker
        twin.lowest = self.lowest
        twin.lowest_since = self.lowest_since
        twin.touched = self.touched
        twin.harm = self.harm
        twin.harm_types = self.harm_types
        twin.bled = self.bled
        twin.worst_blow = self.worst_blow
        twin.worst_by = self.worst_by
        twin.slain = self.slain


@final
@mypyc_attr(acyclic=True)
class Gear:
    """A weapon, spell or item in play, with its tally."""

    def __init__(self, item: Item) -> None:
        """Start with the item's full uses, and with nothing counted."""
        self.item: Final = item
        self.left: i64 = item.uses  # uses, or UNLIMITED
        self.stage: i64 = item.stage  # the stage at which its next use begins
        self.begun: i64 = 0  # how many actions have begun with it
        self.finished: i64 = 0  # how many of those took effect
        self.interrupted: i64 = 0
        self.ticks_lost = 0
        self.spent: i64 = 0  # uses
        self.attacks = 0
        self.before_contact: i64 = 0  # shots made before an enemy had its owner in reach
        self.hits = 0
        self.damage = 0
        self.healing = 0

    def spend(self) -> None:
        """Spend one use, unless the uses are unlimited."""
        self.spent += 1
        if self.left > 0:  # UNLIMITED is below 0
            self.left -= 1

    def ready_to(self, stage: i64) -> None:
        """Record that the gear's next use begins at this stage, as the earlier ones are done.

        For example, the next shot of a loaded crossbow skips the loading.
        """
        self.stage = stage

    def put_away(self) -> None:
        """Undo the progress toward the gear's next use.

        Phases that the ruleset marks `keeps`, such as loading a crossbow, stay done.
        """
        self.stage = min(self.stage, self.item.keeps_to)

    def copy_to(self, twin: Gear) -> None:
        """Copy every field to the same record of a fork."""
        twin.left = self.left
        twin.stage = self.stage
        twin.spent = self.spent
        twin.begun = self.begun
        twin.finished = self.finished
        twin.interrupted = self.interrupted
        twin.ticks_lost = self.ticks_lost
        twin.attacks = self.attacks
        twin.before_contact = self.before_contact
        twin.hits = self.hits
        twin.damage = self.damage
        twin.healing = self.healing


@final
@mypyc_attr(acyclic=True)
class Tally:
    """A tally holds the figures that are counted for a combatant in every fight, logged or not."""

    def __init__(self) -> None:
        self.contact_at = NEVER  # the tick on which it first came within an enemy's reach
        self.falls: i64 = 0
        self.damage = 0  # dealt
        self.damage_taken = 0
        self.healing = 0  # given
        self.interrupts_given: i64 = 0
        self.interrupts_taken: i64 = 0
        self.ticks_lost = 0  # to interrupts
        self.steps: i64 = 0

    def copy_to(self, twin: Tally) -> None:
        """Copy every field to the same record of a fork."""
        twin.contact_at = self.contact_at
        twin.falls = self.falls
        twin.steps = self.steps
        twin.damage = self.damage
        twin.damage_taken = self.damage_taken
        twin.healing = self.healing
        twin.interrupts_given = self.interrupts_given
        twin.interrupts_taken = self.interrupts_taken
        twin.ticks_lost = self.ticks_lost


@final
@mypyc_attr(acyclic=True)
class Script:
    """A script records how far a combatant has got with its `orders`."""

    def __init__(self) -> None:
        self.at: i64 = 0  # the index of the present order
        self.repeats = 0  # how many times that order has been carried out
        self.steps = 0  # of the present order, in earlier rounds
        self.stuck = -1  # the index of the last order that was logged as waiting; -1 for none

    def count(self, order: CompiledOrder) -> None:
        """Count one use of the present order, and move on once it has been repeated enough."""
        self.repeats += 1
        self.steps = 0
        if self.repeats >= order.repeat:
            self.skip()

    def mark_waiting(self) -> bool:
        """Record that the present order has to wait, and return whether this is the first time."""
        is_new = self.stuck != self.at
        self.stuck = self.at
        return is_new

    def skip(self, orders: int = 1) -> None:
        """Move on in the script by this number of orders, and reset the counts."""
        self.at += orders
        self.repeats = 0
        self.steps = 0

    def copy_to(self, twin: Script) -> None:
        """Copy every field to the same record of a fork."""
        twin.stuck = self.stuck
        twin.at = self.at
        twin.repeats = self.repeats
        twin.steps = self.steps


@final
@mypyc_attr(acyclic=True)
class Combatant:
    """This is one combatant's state in a fight. What it is doing is in its `Lane`."""

    def __init__(self, index: i64, roster_entry: RosterEntry) -> None:
        """Create a combatant from its entry in the plan, before it has entered the field."""
        self.index: i64 = index
        self.roster_entry = roster_entry
        self.name: Final = roster_entry.name
        self.side: i64 = roster_entry.side
        self.sheet: Final = roster_entry.sheet
        self.health: Final = Health()
        self.tally: Final = Tally()
        self.script: Final = Script()
        self.gear: Final = [Gear(item) for item in roster_entry.sheet.items]
        self.in_hand: i64 = 0  # the index of the gear in its hand
        self.held = self.gear[0]  # that gear
        self.dice: i64 = roster_entry.dice  # the key of its own stream of dice
        self.rolls = _NO_ROLLS.copy()  # how many it has made, by purpose
        self.choices: i64 = 0  # how many it has made
        # Written by `Ground`.
        self.place: i64 = 0  # see `plan.floor`
        self.square: i64 = 0  # the top left square of its body
        self.extra: i64 = 0  # squares across, beyond the first
        self.x: i64 = 0
        self.y: i64 = 0
        # By `rules.marks` and `rules.pools`.
        self.marks = _NO_MARKS
        self.helpless = False
        self.incapacitated = False
        self.pools = _NO_POOLS  # the level of each
        self.refilling = 0  # the pools that have a timer running, as bits
        # By the modules in `time`.
        # 0 or 1, flipped by each attack; picks one of an ability's two schedules.
        self.beat: i64 = 0
        self.moved_at = LONG_AGO  # the tick of its last step
        self.stride_from: i64 = 0  # its square before the steps that it took on that tick
        self.stepped_at = LONG_AGO  # the tick of its last free step
        self.stuck_at = LONG_AGO  # the tick of the last turn in which a move of its own was blocked
        self.acted_at = LONG_AGO  # the tick of the last turn in which it attacked, cast or the like
        self.turn_at = NEVER  # the tick of its next turn, if that is known
        self.rank = 0
        self.ranked_in = NOT_RANKED  # the round or tick that `rank` was rolled for

    def is_up(self) -> bool:
        """Return whether the combatant is on the field and has not fallen."""
        return self.health.status is Status.UP

    def is_in_reserve(self) -> bool:
        """Return whether the combatant has yet to be summoned or called in by a game master."""
        arrival_tick = self.roster_entry.joins  # a reserve is given one only when it is called in
        return arrival_tick == NEVER

    def is_down(self) -> bool:
        """Return whether the combatant has fallen but is still alive."""
        return self.health.status is Status.DOWN

    def able(self) -> bool:
        """Return whether the combatant is up and not helpless, and so is asked what to do."""
        return self.health.status is Status.UP and not self.helpless

    def can_act(self) -> bool:
        """Return whether the combatant can react, flank, help, keep a hold or concentrate.

        One who is only dazed cannot, though it is still `able`: it is asked, and may stand up.
        """
        return self.health.status is Status.UP and not self.incapacitated

    def is_a_threat_to(self, other: Combatant) -> bool:
        """Return whether it could and would strike `other`, as it must to flank that one."""
        for held in self.marks:
            if held.mark.flees or is_among(Kind.ATTACK, held.mark.forbids):
                return False
        return self.can_act() and not self.must_spare(other)

    def must_spare(self, other: Combatant) -> bool:
        """Return whether a mark from `other` forbids this one to aim anything harmful at it."""
        for held in self.marks:
            if held.mark.spares_giver and held.source.actor == other.index:
                return True
        return False

    def gear_at(self, index: i64) -> Gear:
        """Return the gear at this index.

        The gear in hand is nearly always the one wanted, and is quicker to get.
        """
        return self.held if index == self.in_hand else self.gear[index]

    def take_in_hand(self, index: i64) -> None:
        """Make the weapon at this index the one in hand."""
        self.in_hand = index
        self.held = self.gear[index]

    def reach(self) -> i64:
        """Return the reach of the weapon in hand, in squares."""
        return self.held.item.reach

    def spend(self, gear: Gear) -> None:
        """Spend one use of some gear, and so of all the gear that shares its uses."""
        gear.spend()
        for index in gear.item.shares_uses:
            self.gear[index].left = gear.left

    def pool_level(self, at: int) -> int:
        """Return the level of the pool at index `at`, or 0 before the combatant has entered."""
        if not self.pools:
            return 0
        gear_index = self.sheet.pools[at].kept_in  # a pool may stand for the uses of some gear
        is_kept_in_gear = gear_index >= 0
        return int(self.gear[gear_index].left) if is_kept_in_gear else self.pools[at]

    def temporary_hp(self) -> int:
        """Return the temporary hit points: the sum of the pools that absorb damage."""
        total = 0
        for index, level in enumerate(self.pools):
            if self.sheet.pools[index].absorbs:
                total += level
        return total

    def set_pool_level(self, at: int, level: int) -> None:
        """Set the level of the pool at index `at`, or the uses of the gear that it stands for."""
        gear_index = self.sheet.pools[at].kept_in
        is_kept_in_gear = gear_index >= 0
        if is_kept_in_gear:
            for index in self.gear[gear_index].item.shares_uses:
                self.gear[index].left = level
        else:
            self.pools = self.pools.copy()  # forks share the old list
            self.pools[at] = level

    def count_choice(self) -> None:
        """Count a choice that the combatant has made.

        The count is hashed into the dice that its agent previews, so the next choice gets fresh
        ones.
        """
        self.choices += 1

    def count_roll(self, purpose: Purpose) -> i64:
        """Count a roll for this purpose, and return how many came before it."""
        # `rolls` has a counter for each purpose, at the index `purpose.slot`, and grows as needed.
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
        for index, gear in enumerate(self.gear):
            gear.copy_to(twin.gear[index])
        twin.take_in_hand(self.in_hand)
        twin.rolls = self.rolls.copy()
        twin.choices = self.choices
        twin.square = self.square
        twin.x = self.x
        twin.y = self.y
        twin.place = self.place
        twin.extra = self.extra
        twin.marks = self.marks
        twin.helpless = self.helpless
        twin.incapacitated = self.incapacitated
        twin.pools = self.pools
        twin.refilling = self.refilling
        twin.beat = self.beat
        twin.moved_at = self.moved_at
        twin.stride_from = self.stride_from
        twin.stepped_at = self.stepped_at
        twin.stuck_at = self.stuck_at
        twin.acted_at = self.acted_at
        twin.turn_at = self.turn_at
        twin.rank = self.rank
        twin.ranked_in = self.ranked_in
        return twin
