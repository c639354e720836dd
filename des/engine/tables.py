"""What a fight is played from: everything that can be worked out before the first roll.

Lengths are in native ticks and distances in squares, unless a comment says otherwise.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final, final

from des.engine.clock import Clock
from des.engine.dice import Dice
from des.engine.nodes import Node
from des.engine.terrain import Terrain

if TYPE_CHECKING:
    from des.engine.orders import Mind, Order

# How a phase ends.
TIMED: Final = 0
STEPS: Final = 1  # one step after another, until the mover arrives
HOLD: Final = 2  # when the order's trigger comes true
SLOT: Final = 3  # at a slot in the round
NEXT_ROUND: Final = 4
PLANNED_END: Final = 5  # when the action that was broken would have ended

# What an action does when it lands.
NOTHING: Final = 0
ATTACK: Final = 1
SPELL: Final = 2
MOVE: Final = 3
DRAW: Final = 4
STAND: Final = 5
STABILIZE: Final = 6
ABORT: Final = 7
LOOSE: Final = 8

# What ends a mark early, as bits.
ON_DAMAGE: Final = 1
ON_ATTACK: Final = 2
ON_MOVE: Final = 4
ON_ACTION: Final = 8

UNLIMITED: Final = -1
ANYWHERE: Final = 1 << 20


@final
@dataclass(eq=False, kw_only=True)
class Mark:
    """A condition. Its bonuses are multiplied by the value that it is given with."""

    name: str
    melee_attack: int
    missile_attack: int
    melee_ac: int
    missile_ac: int
    damage: int
    pace: int
    helpless: bool
    cover: bool
    on_target: bool  # counts only against the target of the action that gave it
    ends_on: int


@final
@dataclass(eq=False, kw_only=True)
class Grant:
    mark: Mark
    value: Node
    lasts: int  # or UNLIMITED


@final
@dataclass(eq=False, kw_only=True)
class Break:
    """What damage, or a change of mind, does to a phase."""

    applies: Node | None
    save: Node | None  # None: no check, it breaks
    against: Node | None
    back_to: int  # the stage to start over from, or -1 to end the action
    spends: bool
    penalty: Routine | None
    penalty_if: Node | None


@final
@dataclass(eq=False, kw_only=True)
class Phase:
    name: str  # empty for an instant, which lands without taking time
    stage: int  # its place in the action as written
    ends: int = TIMED
    ticks: int = 0
    rolled: Node | None = None  # the length, when it is known only in play
    slot: int = 0
    lands: bool = False
    keeps: bool = False  # stays finished if the action is dropped
    open: bool = False  # the agent may think again at each slot
    mark: Mark | None = None
    on_hit: Break | None = None
    on_abort: Break | None = None  # None: it cannot be aborted
    quiet: bool = False  # its end concerns nobody else, so the referee is not needed
    to_landing: int = -1  # from its end to the next effect, or -1 if none is left
    to_end: int = 0


@final
@dataclass(eq=False, kw_only=True)
class Routine:
    """An action's phases, for one combatant at one pace."""

    phases: list[Phase]
    scale_top: int = 1
    scale_bottom: int = 1
    step_top: int = 0  # a step takes step_top / step_bottom
    step_bottom: int = 1
    most_steps: int = UNLIMITED


@final
@dataclass(eq=False, kw_only=True)
class Strike:
    to_hit: int
    damage: Dice
    threat: int
    multiplier: int
    missile: bool
    increment: int  # in feet
    pierces: int  # the most armor that it ignores, or -1


@final
@dataclass(eq=False, kw_only=True)
class Spell:
    damage: Dice | None
    healing: Dice | None
    grant: Grant | None
    area: int  # a radius, or -1 for a single target
    dc: int  # 0: no save
    halves: bool  # a save halves the damage, rather than negating it


@final
@dataclass(eq=False, kw_only=True)
class Ability:
    """One way for a combatant to act: an action, with the weapon, spell or item that it uses."""

    action: str
    name: str | None
    effect: int
    routines: list[Routine]  # slow, normal and fast, each on an even and an odd beat
    gear: int = -1
    reach: int = ANYWHERE
    harmful: bool = False
    strike: Strike | None = None
    spell: Spell | None = None
    grant: Grant | None = None
    needs: Node | None = None
    backfire: Node | None = None  # percent
    slots: int = 0  # where in the round it may begin, as bits; 0 is anywhere
    moves: bool = False
    holds: bool = False
    beside: bool = False
    uses_asked: bool = False  # the order's `ticks` is its length, not a time limit


@final
@dataclass(eq=False, kw_only=True)
class Item:
    """A weapon, spell or item as a combatant brings it."""

    name: str
    uses: int
    stage: int  # the stages before this one are already done
    keeps_to: int  # and those before this one stay done if it is put away
    reach: int  # how far its holder threatens
    missile: bool
    spell: bool


@final
@dataclass(eq=False, kw_only=True)
class TieKey:
    value: Node | None  # the lowest goes first; None draws lots
    shared: bool  # one roll for the whole side
    label: str  # what the log calls the roll; empty if it is not logged


@final
@dataclass(eq=False, kw_only=True)
class Kit:
    """A stat block, shared by all who were listed under one name."""

    hp: Dice
    ac: int
    touch_ac: int
    armor: int
    dr: int
    touch_dr: int
    save: int
    items: list[Item]
    in_hand: int
    attacks: list[Ability]
    run: Ability
    stand: Order
    opening: Node | None
    ties: list[TieKey]
    script: list[list[Order]]  # each order, as the ways of carrying it out
    wards: list[int]
    mind: Mind


@final
@dataclass(eq=False, kw_only=True)
class Recruit:
    name: str
    side: int
    kit: Kit
    posts: list[int]  # a starting square for each post that its side may draw
    joins: int  # a tick of the clock


@final
@dataclass(eq=False, kw_only=True)
class Rules:
    start: int
    round: int
    slots: list[str]
    ranked: bool
    ranked_by_round: bool
    free_step_every: int  # 0: there is no free step
    range_penalty: int
    cover: int
    bleed: int
    dead_at: int
    stalemate: int
    prone: Mark


@final
@dataclass(eq=False, kw_only=True)
class Plan:
    rules: Rules
    clock: Clock
    terrain: Terrain
    sides: list[str]
    recruits: list[Recruit]
    draws_posts: bool
    shares_posts: bool  # some may find their starting square taken
    longest_reach: int
    time_limit: int  # a tick of the clock
    until: Node | None
    until_timed: bool  # it can come true by the clock alone
