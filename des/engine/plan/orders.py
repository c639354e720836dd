"""This module defines orders, the ways that they name a target, and the policies that give them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from des.engine.plan.formulas import Node
from des.engine.plan.rules import Offer
from des.engine.plan.tables import ANYWHERE, UNLIMITED, Ability

NOBODY: Final[i64] = -1  # in place of a combatant's index


class Among(Enum):
    """Whom a selector chooses among."""

    ENEMIES = "enemy"
    ALLIES = "ally"  # oneself included
    FRIENDS = "friend"  # oneself left out
    SELF = "me"
    WARDS = "ward"
    ATTACKER = "attacker"
    CURRENT = "current"
    NAMED = "named"


class Prefers(Enum):
    """Which of its candidates a selector takes."""

    NEAREST = "nearest"
    FARTHEST = "farthest"
    WEAKEST = "weakest"
    STRONGEST = "strongest"
    MOST_HURT = "most-hurt"
    SOONEST = "soonest"
    ANY = "random"


class Heading(Enum):
    """Which way a move or a free step goes."""

    STAY = "stay"
    TO = "to"
    TOWARD = "toward"
    AWAY = "away"


class Wake(Enum):
    """Why a busy combatant is asked whether it wants to react."""

    HIT = "hit"
    TARGET_LOST = "target_lost"
    CONTACT = "contact"
    TARGETED = "targeted"
    ALLY_DOWN = "ally_down"
    ANYTHING = "anything"


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Selector:
    """How an order picks its target, as in `weakest enemy`."""

    among: Among
    prefers: Prefers
    named: list[int]  # the indexes of the candidates, with Among.NAMED
    within: i64 = ANYWHERE  # the farthest that a target may be, in squares


class SpellInfo:
    """What a caster knows of whom its spell can affect."""

    def affects(self, fight: Any, caster: Any, other: Any) -> bool:
        """Return whether the spell could do anything to the other."""
        return True


@final
@dataclass(eq=False, repr=False, kw_only=True)
class CompiledOrder:
    """One way for one stat block to carry out an order or a tactic's line."""

    ability: Ability
    reason: str  # why it is given, for the log
    tells_why_target: bool = False  # the log adds why its selector took that target
    when: Node | None = None  # its `if` condition
    selector: Selector | None = None
    suits: Node | None = None  # what a target must be like
    spot: int = -1  # a square, in place of a target
    heading: Heading = Heading.STAY
    within: int = 0  # a move stops at this range; 0: the usual one
    most_steps: int = UNLIMITED
    step: Heading = Heading.STAY  # the free step before it
    step_to: int = -1  # the square that the free step heads for, with Heading.TO
    hold_until: Node | None = None  # it is held back until this is true
    hold_for: int = UNLIMITED  # but for no more native ticks than this
    until: Node | None = None
    ticks: int = UNLIMITED
    ticks_formula: Node | None = None  # gives `ticks` as the action begins, if that is not fixed
    timed: bool = False  # its `hold_until` or `until` can come true by the clock alone
    condition_is_timed: bool = False  # and so can its `if`
    repeat: int = 1
    scripted: bool = False  # it comes from a script, and not from a tactic
    passes: bool = False  # do nothing until something happens
    beside: bool = False  # it runs in the side lane, beside the main action
    spares_friends: bool = False  # its area is aimed so as to catch no friend
    needs_wounds: bool = False  # it is kept back from one who is unhurt
    in_hand_only: bool = False
    under_way_only: bool = False  # only for the ability in use, to switch its target
    for_gear: list[int] | None = None  # it is of no use once all of these are used up
    # Finds a new target if this one's is lost. With none, it does so itself.
    instead: CompiledOrder | None = None
    draw: CompiledOrder | None = None  # comes first if the weapon is not in hand
    approach: CompiledOrder | None = None  # comes first if the target is out of reach
    # A routine is either one action whose landings take turns among `blows`, or a chain of actions.
    blows: list[CompiledOrder] | None = None
    follows: CompiledOrder | None = None
    is_later_blow: bool = False
    routine_reach: int = 0  # in squares, if this is one long weapon of a routine, used alone
    spell_info: SpellInfo | None = None  # with it, the spell is kept for those whom it can affect
    chooser: Policy | None = None  # for `best`, which stands for whatever order that one picks

    def weapon(self) -> i64:
        """Return the index of the gear that has to be in hand.

        That is the gear which the order's `draw` draws or, with no `draw`, its ability's own.
        """
        return self.ability.gear if self.draw is None else self.draw.ability.gear

    def with_ticks(self, ticks: int) -> CompiledOrder:
        """Return a copy that has this fixed number of `ticks`."""
        blows = None if self.blows is None else [blow.with_ticks(ticks) for blow in self.blows]
        return replace(self, ticks=ticks, ticks_formula=None, blows=blows)

    def pinned_to(self, target: int) -> CompiledOrder:
        """Return a copy that targets, and walks to, only the combatant with this index."""
        selector = Selector(among=Among.NAMED, prefers=Prefers.NEAREST, named=[target])
        approach = None if self.approach is None else replace(self.approach, selector=selector)
        return replace(self, selector=selector, approach=approach)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Choice:
    """What a combatant has decided on. It never changes, so forks share it."""

    def __init__(
        self, goal: CompiledOrder, begins: CompiledOrder | None, target: i64, wait: int
    ) -> None:
        self.goal = goal  # the order that was chosen
        self.begins: Final = begins  # the goal, or what comes before it; None if it has to wait
        self.target: i64 = target  # a combatant's index, or NOBODY
        self.wait = wait  # native ticks until it is to be asked again; 0: when something happens
        self.holds_back = False  # it waits for the goal's `hold_until`
        self.trouble = ""  # what a script's order is waiting out
        self.why = ""  # more for the log than the goal's own reason

    def reason(self) -> str:
        """Return the reason for the log: that of the goal, with any `why` in brackets."""
        return f"{self.goal.reason} ({self.why})" if self.why else self.goal.reason

    def intention(self) -> CompiledOrder:
        """Return the chosen order tied to the chosen target, so that it can be taken up later."""
        has_target = self.target != NOBODY and self.goal.selector is not None
        return self.goal.pinned_to(self.target) if has_target else self.goal


@mypyc_attr(allow_interpreted_subclasses=True)
class Policy:
    """A policy chooses for a combatant. This base class never does anything.

    Each `context` is a `state.context.Context`, which this layer may not import.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.reacts_to: list[Wake] = []  # what it is woken for while busy
        self.patience = UNLIMITED  # how long it sits without an order before it is asked again
        self.reacts_beside = False  # it may begin a side action, so is asked though it cannot abort
        self.is_outside = False  # the fight pauses, so that its caller can answer

    def decide(self, context: Any) -> Choice | None:
        """Return one of the choices that `consider` gives; or None, to wait or to carry on."""
        return None

    def accepts(self, context: Any, offer: Offer) -> bool:
        """Return whether to take an offer."""
        return False

    def enlist(self, seed: int, fight: int, combatant: int) -> Policy:
        """Return the policy of one combatant in a new fight.

        A policy with a memory makes a fresh one.
        """
        return self

    def reseed(self, seed: int, fight: int, combatant: int) -> None:
        """Have a policy that rolls dice of its own go on with those of another fight."""

    def clone(self) -> Policy:
        """Return the policy of this combatant in a fork. A policy with a memory copies it."""
        return self
