"""A ruleset is built of effects, and the triggers, offers, marks and pools that carry them."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Any, Final, final

from mypy_extensions import i64

from des.engine.plan.formulas import Node


class Kind(Enum):
    """What an action does."""

    NOTHING = "nothing"  # beyond its own effects
    WAIT = "wait"
    ATTACK = "attack"
    CAST = "cast"
    USE = "use"
    MOVE = "move"
    DRAW = "draw"
    STAND = "stand"
    STABILIZE = "stabilize"
    ABORT = "abort"
    LOOSE = "loose"


class Moment(Enum):
    """Something that happens to a combatant, which can set a trigger off or end a mark."""

    START = "start"
    EVERY = "every"
    BEGINS_TURN = "begins a turn"
    BEGINS_ACTION = "begins an action"
    MOVES = "moves"
    STANDS = "stands"
    ATTACKS = "attacks"
    CASTS_TO_HARM = "casts a harmful spell"
    SPELL_IDENTIFIED = "has a spell identified"
    HITS = "hits"
    MISSES = "misses"
    ATTACKED = "attacked"
    HIT = "hit"
    MISSED = "missed"
    DAMAGED = "damaged"
    HEALED = "healed"
    INTERRUPTED = "interrupted"
    FALLS = "falls"
    DAMAGED_WHILE_DOWN = "damaged while down"
    STABILIZED = "stabilized"
    GETS_UP = "gets up"
    DIES = "dies"
    FELLS = "fells"
    ALLY_FALLS = "ally falls"
    ENEMY_ENTERS_REACH = "enemy enters reach"
    ENEMY_LEAVES_REACH = "enemy leaves reach"
    ENEMY_MOVES_IN_REACH = "enemy moves in reach"  # it steps from a square in reach, to any other
    CLOSES = "closes"
    SHORT_REST = "short rest"
    LONG_REST = "long rest"
    GIVER_FALLS = "giver falls"
    GIVER_CANNOT_ACT = "giver cannot act"  # which includes falling
    MARK_ENDS = "ends"


# These come so often that a fight in which no trigger waits for any of them does not even look.
BUSY_MOMENTS: Final = (
    Moment.BEGINS_ACTION,
    Moment.ATTACKS,
    Moment.HITS,
    Moment.MISSES,
    Moment.ATTACKED,
    Moment.HIT,
    Moment.MISSED,
    Moment.DAMAGED,
)


REACH_MOMENTS: Final = (Moment.ENEMY_LEAVES_REACH, Moment.ENEMY_MOVES_IN_REACH)
# These happen to whoever gave a mark. They end the mark, and set off no trigger.
GIVER_MOMENTS: Final = (Moment.GIVER_FALLS, Moment.GIVER_CANNOT_ACT)


class Relation(Enum):
    """Whom a zone affects or a trigger listens to, as seen from one side."""

    ANYONE = "anyone"
    ENEMIES = "enemies"
    ALLIES = "allies"

    def holds(self, my_side: int, other_side: int) -> bool:
        """Return whether a combatant of `other_side` has this relation to one of `my_side`."""
        if self is Relation.ANYONE:
            return True
        is_ally = my_side == other_side
        return is_ally if self is Relation.ALLIES else not is_ally


class Stacking(Enum):
    """What happens when a mark is given to someone who has it."""

    GREATEST = "greatest"  # each runs its time, and the greatest counts
    SEPARATE = "separate"  # each runs its time, and all count
    ADD = "add"  # the amounts add up, and the time starts over
    REPLACE = "replace"
    EXCLUSIVE = "exclusive"  # one from another action ends first, with all that its end sets off


class Effect:
    """Something that a rule does. The kinds are in `rules.rolls` and `effects.kinds`."""

    def work_out(self, context: Any) -> None:
        """Roll the effect from the state that the wave shares, and leave its changes pending."""

    def apply(self, fight: Any, pending: Any) -> None:
        """Make the change that `work_out` left pending."""

    def report(self, outcome: Any, pending: Any, on_me: bool, chance: float) -> None:
        """Add what is pending, which has this chance, to an agent's estimate of the action."""

    def stops_spell(self) -> bool:
        """Return whether the effect makes the spell that its target is casting fail."""
        return False

    def expected_later(self) -> Trigger | None:
        """Return what an agent can expect to happen to the target once this is applied, if any."""
        return None


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Pool:
    """A number that is spent and gained. Below its maximum, it refills at intervals."""

    name: str
    gear: str | None  # the weapon, spell or item that it belongs to
    start: Node
    most: Node  # the maximum
    refill: Node | None  # how much comes back at each interval
    every: Node  # the interval, in native ticks
    kept_in: int = -1  # the gear whose uses it stands for, as a pool of spell slots does
    absorbs: bool = False  # damage comes off it before hit points
    per_turn: bool = False  # it is filled for each turn, and the log leaves it out


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Cost:
    """What an action or an offer takes from a pool."""

    pool: int  # its place among the combatant's pools
    amount: Node


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Offer:
    """Something that a combatant may take at a price, giving up no action."""

    name: str
    allowed: Node | None
    usually: Node | None  # whether an agent with no view of its own takes it
    costs: list[Cost]


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Trigger:
    """Effects that follow a moment. With an offer, they follow only if it is taken."""

    name: str
    moment: Moment
    effects: list[Effect]
    test: Node | None = None  # it fires only if this holds
    every: Node | None = None  # native ticks between firings, if it repeats
    harm_types: int = 0  # only damage of these types sets it off, as bits
    offer: Offer | None = None
    listens_to: Relation | None = None  # it waits for the moment to happen to one of these
    within: int = 0  # squares of its owner
    once: bool = False  # however often a wave sets it off
    is_shared: bool = False  # one delayed effect stands for all the spells that would set it off
    quiet: bool = False  # the log leaves it out


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Mark:
    """A condition that a combatant can be in."""

    name: str
    key: i64  # a hash of the name
    changes: list[Node | None]  # by stat; each is multiplied by the mark's amount
    pace: int  # above 0 it hastes, and below 0 it slows
    helpless: bool
    incapacitates: bool  # its bearer cannot act: it is helpless, or everything is forbidden
    flees: bool  # its bearer runs from the nearest enemy, whatever its orders
    keeps_away: bool  # its bearer cannot move toward whoever gave it
    spares_giver: bool  # its bearer cannot aim an attack or a harmful spell at whoever gave it
    forbids: list[Kind]
    forbids_spells: bool  # it forbids spells and scrolls, but not innate powers
    on_target: bool  # counts only against the target of the action that gave it
    ends_on: list[Moment]
    stacking: Stacking
    most: int  # the maximum amount
    triggers: list[Trigger]
    quiet: bool  # the log leaves it out
