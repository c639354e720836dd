"""Orders, the ways that they name a target, and the minds that give them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import mypyc_attr

from des.engine.nodes import Node
from des.engine.tables import UNLIMITED, Ability

if TYPE_CHECKING:
    from des.engine.fighter import Fighter
    from des.engine.lane import Lane

# Whom a selector chooses among.
ENEMIES: Final = 0
ALLIES: Final = 1  # oneself included
FRIENDS: Final = 2  # oneself left out
SELF: Final = 3
WARDS: Final = 4
ATTACKER: Final = 5
CURRENT: Final = 6
NAMED: Final = 7

# Which of them it prefers.
NEAREST: Final = 0
FARTHEST: Final = 1
WEAKEST: Final = 2
STRONGEST: Final = 3
MOST_HURT: Final = 4
SOONEST: Final = 5
ANY: Final = 6

# Which way a move or a free step goes.
STAY: Final = 0
TO: Final = 1
TOWARD: Final = 2
AWAY: Final = 3

# What may concern a busy combatant, as bits.
HIT: Final = 1
TARGET_LOST: Final = 2
CONTACT: Final = 4
TARGETED: Final = 8
ALLY_DOWN: Final = 16
ANYTHING: Final = 32


@final
@dataclass(eq=False, kw_only=True)
class Selector:
    among: int
    prefers: int
    named: list[int]


@final
@dataclass(eq=False, kw_only=True)
class Order:
    ability: Ability
    reason: str
    when: Node | None = None
    selector: Selector | None = None
    suits: Node | None = None  # what a target must be like
    spot: int = -1  # a square, in place of a target
    heading: int = STAY
    within: int = 0  # a move stops at this range; 0: the usual one
    most_steps: int = UNLIMITED
    step: int = STAY  # the free step before it
    step_to: int = -1
    trigger: Node | None = None
    hold_for: int = UNLIMITED
    until: Node | None = None
    ticks: int = UNLIMITED
    timed: bool = False  # its trigger or `until` can come true by the clock alone
    restless: bool = False  # and so can its `if`
    repeat: int = 1
    scripted: bool = False
    passes: bool = False  # do nothing until something happens
    beside: bool = False
    spares_friends: bool = False
    in_hand_only: bool = False
    under_way_only: bool = False  # only for the ability in use, to switch its target
    for_gear: list[int] | None = None  # it is of no use once all of these are used up
    instead: Order | None = None  # finds a new target if this one's is lost; else it does so itself
    draw: Order | None = None  # comes first if the weapon is not in hand
    approach: Order | None = None  # comes first if the target is out of reach


@mypyc_attr(allow_interpreted_subclasses=True)
class Mind:
    """Chooses for a combatant. This one never does anything."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.cares = 0  # the concerns that it is asked about in mid-action
        self.patience = UNLIMITED  # how long it sits without an order before it is asked again

    def decide(self, lane: Lane) -> bool:
        """Give the lane an answer with `choices.propose`, or none. False pauses the fight."""
        return True

    def enlist(self, fighter: Fighter) -> Mind:
        """The mind of one combatant in a new fight. A mind with a memory makes a fresh one."""
        return self

    def clone(self, fighter: Fighter) -> Mind:
        """The mind of this combatant in a fork. A mind with a memory copies it."""
        return self


@final
class Outside(Mind):
    """Pauses the fight, so that the caller can answer."""

    def __init__(self, name: str, cares: int, patience: int) -> None:
        super().__init__(name)
        self.cares = cares
        self.patience = patience

    def decide(self, lane: Lane) -> bool:
        return False
