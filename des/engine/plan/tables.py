"""These tables hold actions as they are worked out for one combatant before the first roll.

Lengths are in native ticks and distances in squares, unless a comment says otherwise.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Final, final

from mypy_extensions import i64

from des.engine.plan.clock import ceil_div
from des.engine.plan.formulas import Node
from des.engine.plan.rules import Cost, Effect, Kind, Mark, Trigger

UNLIMITED: Final = -1  # in place of a limit on uses, steps or time
NO_RESTART: Final = -1  # in place of the stage that a broken action starts over from
NO_SPELL: Final = -1  # in place of a spell's level
ANYWHERE: Final = 1 << 20  # a reach that covers any field


class Ends(Enum):
    """How a phase ends."""

    TIMED = "timed"
    STEPS = "steps"  # one step after another, until the mover arrives
    HOLD = "trigger"  # when the order's `hold_until` comes true
    SLOT = "slot"
    NEXT_ROUND = "next-round"
    OWN_TURN = "own-turn"  # when its owner's turn comes
    PLANNED_END = "planned-end"  # when the action that was broken would have ended


class Shape(Enum):
    """The shapes that a spell's area can have."""

    BURST = "burst"
    CONE = "cone"
    LINE = "line"
    EMANATION = "emanation"  # a burst that spreads from its caster, who is not caught

    def as_drawn(self) -> str:
        """Return its name for logs and pages, where an emanation is a burst."""
        return "burst" if self is Shape.EMANATION else str(self.value)


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Break:
    """What damage, or a change of mind, does to a phase."""

    applies: Node | None  # the break happens only if this holds; None: always
    save: Node | None  # a check that avoids the break; None: there is no check
    against: Node | None  # what the save must equal or beat
    back_to: int  # the stage to start over from, or NO_RESTART to end the action
    spends: bool  # the action's use of its gear is lost
    penalty: Schedule | None  # phases to sit through afterwards
    penalty_if: Node | None  # the condition for the penalty
    then: Trigger | None  # effects that follow the break

    def restarts(self) -> bool:
        """Return whether the broken action starts over from `back_to`, rather than ending."""
        return self.back_to >= 0


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Phase:
    """A part of an action, such as `nock` or `aim`. It is one timeout."""

    name: str  # empty for an instant, which lands without taking time
    stage: i64  # its place in the action as written
    ends: Ends = Ends.TIMED
    ticks: int = 0
    rolled: Node | None = None  # the length, when it is known only in play
    slot: int = 0  # the slot of the round that it waits for, with Ends.SLOT
    lands: bool = False  # the action takes effect as it ends
    is_aim: bool = False  # its time counts as time aimed
    is_counted: bool = False  # its time is added up, as it is an aim or a hold
    is_asked: bool = False  # its length depends on the order's `ticks`
    keeps: bool = False  # stays finished if the action is dropped
    open: bool = False  # the agent may think again at each slot
    mark: Mark | None = None
    costs: list[Cost] | None = None  # paid as it begins, or for each step of a move
    on_hit: Break | None = None  # None: damage cannot break it
    on_abort: Break | None = None  # None: it cannot be aborted
    quiet: bool = False  # its end concerns nobody else, so the referee is not needed
    to_landing: int = -1  # from its end to the next landing, or -1 if none is left
    to_end: int = 0  # from its end to the end of the action


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Schedule:
    """An action's phases, for one combatant at one pace."""

    phases: list[Phase]
    scale_top: int = 1  # lengths are multiplied by scale_top / scale_bottom
    scale_bottom: int = 1
    step_top: int = 0  # a step takes step_top / step_bottom
    step_bottom: int = 1
    most_steps: int = UNLIMITED
    is_penalty: bool = False


NO_PHASE: Final = Phase(name="", stage=0)
FREE_STEP: Final = Phase(name="", stage=-1, to_landing=0)
NO_SCHEDULE: Final = Schedule(phases=[])


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Retiming:
    """How marks change an action's timing."""

    stats: list[int]
    # Returns the schedules, given the pace and then the change to each of `stats`.
    schedules: Callable[[tuple[int, ...]], list[Schedule]]


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Backfire:
    """The chance that a spell goes wrong as it lands."""

    chance: Node  # percent
    happens: Node


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Remark:
    """Words that the log has about an action if a test holds as the action ends."""

    words: str
    test: Node


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Ability:
    """One way for a combatant to act: an action, with the weapon, spell or item that it uses."""

    action: str
    name: str | None
    kind: Kind
    schedules: list[Schedule]  # on an even and an odd beat
    effects: list[Effect]
    own_effects: list[Effect]  # these follow though the action is wasted
    costs: list[Cost]
    gives: list[Mark]  # to its target
    retiming: Retiming | None = None
    on_begin: Trigger | None = None
    gear: i64 = -1  # its index in the combatant's gear, or -1 for none
    aimed: bool = False  # it needs its target in reach as it lands
    reach: i64 = ANYWHERE
    area: i64 = -1  # a radius or a length, or -1 for a single target
    shape: Shape = Shape.BURST
    max_targets: int = 0  # if not 0, its user picks so many from the area, and spares the rest
    picks_in_range: bool = False  # its `area` is only a bound, and each one picked is in its reach
    spell_level: int = NO_SPELL  # of a spell or a magical power
    is_quickened: bool = False  # it takes a bonus or a swift action
    is_spoken: bool = False  # it is a spell or a scroll, and not an innate power or a device
    can_be_reused: bool = False  # it gives its user a power for later turns
    flight_top: int = 0  # it flies a square in flight_top / flight_bottom native ticks
    flight_bottom: int = 1
    is_led: bool = False  # it flies to where its target was heading, and does not follow it
    strays: Node | None = None  # whether a miss strays toward another; None: it never does
    melee: bool = False
    missile: bool = False
    harmful: bool = False
    rolls_to_hit: bool = False  # of a spell
    heals: bool = False
    needs: Node | None = None  # a condition for beginning it
    can_use: Node | None = None  # another, from the game; agents do not wait for it to come true
    backfire: Backfire | None = None
    slots: int = 0  # where in the round it may begin, as bits; 0 is anywhere
    moves: bool = False  # it takes steps
    is_straight: bool = False  # its steps keep to the line to its target, and go round nothing
    remarks: list[Remark] | None = None
    holds: bool = False  # it has a phase in which it can be held ready
    has_phase_costs: bool = False  # some phase of it has to be paid for, as from a turn's actions
    is_declared: bool = False  # it begins before initiative is rolled, and waits for its turn
    beside: bool = False  # it can run beside the main action
    uses_asked: bool = False  # the order's `ticks` is its length, not a time limit

    def flight_over(self, squares: int) -> int:
        """Return the native ticks that a shot takes to fly this many squares, rounded up.

        Under half a tick counts as 0, or every shot would lag where ticks are long.
        """
        numerator = squares * self.flight_top  # the exact time is this over `flight_bottom`
        is_under_half_a_tick = 2 * numerator < self.flight_bottom
        return 0 if is_under_half_a_tick else ceil_div(numerator, self.flight_bottom)

    def is_spell(self) -> bool:
        """Return whether the ability casts a spell, or uses an item that works like one."""
        return self.kind is Kind.CAST or self.kind is Kind.USE
