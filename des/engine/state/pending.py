"""These records hold what a fight has worked out, or set off, and not yet done.

They name combatants by index and never change, so forks share them.
"""

from __future__ import annotations

from enum import Enum
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from des.engine.plan.orders import CompiledOrder
from des.engine.plan.rules import Effect, Mark, Trigger
from des.engine.plan.tables import Ability
from des.engine.state.area import Area


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Source:
    """A source says who and what is behind an effect, for the log and the tally."""

    def __init__(self, actor: i64, action_id: i64, ability: Ability | None, cause: str) -> None:
        self.actor: i64 = actor  # a combatant's index
        self.action_id: i64 = action_id  # 0 for no action; below 0 for one of an earlier fight
        self.ability: Final = ability
        self.cause: Final = cause  # the trigger's name; empty for the action itself
        # Where a mark's trigger acts for its bearer, this is the source of the mark.
        self.of_mark: Source | None = None

    def has_origin_of(self, other: Source) -> bool:
        """Return whether two sources are the same action of the same combatant.

        Where no action is behind either, they have to be the same trigger of that combatant.
        """
        if self.actor != other.actor or self.action_id != other.action_id:
            return False
        return self.action_id != 0 or self.cause == other.cause


@final
@mypyc_attr(acyclic=True)
class HeldMark:
    """A mark on a combatant. It keeps its `serial` when it is renewed."""

    def __init__(
        self, mark: Mark, amount: int, expires: int, against: int, source: Source, serial: int
    ) -> None:
        self.mark: Final = mark
        self.amount = amount
        self.expires = expires  # a tick, or NEVER
        self.against = against  # the one target that the mark counts against, or NOBODY
        self.source: Final = source
        self.serial = serial  # counts up as the fight's marks are given
        self.ends_on = mark.ends_on  # the moments that end it; its effect may add to the mark's


@final
@mypyc_attr(acyclic=True)
class PendingEffect:
    """An effect that has been rolled in this wave, and is yet to be applied.

    `on` is the index of the combatant that it applies to. Each kind of effect gives its own meaning
    to `amount`, `extra` and `other`.
    """

    def __init__(
        self, effect: Effect, source: Source, on: int, amount: int, extra: int, other: int
    ) -> None:
        self.effect: Final = effect
        self.source = source
        self.on = on
        self.amount = amount
        self.extra = extra
        self.other = other


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Fired:
    """A trigger that has been set off, with all that its effects need in order to be rolled."""

    def __init__(self, trigger: Trigger, me: i64, target: i64, amount: int, source: Source) -> None:
        self.trigger: Final = trigger
        self.me: i64 = me  # the index of the combatant whose trigger it is
        self.target: i64 = target  # a combatant's index, or NOBODY
        self.amount = amount  # of the damage or the mark that set it off
        self.source = source
        self.order: CompiledOrder | None = None  # of the action that led to it
        self.values: list[int] | None = None  # of the rolls that led to it
        self.caught: list[int] | None = None  # by the spell that led to it
        self.area: Area | None = None  # of that spell


class Alarm(Enum):
    """These are the things that a timer can do when it goes off."""

    ARRIVE = "arrive"
    FIRE = "fire"  # effects that were put off
    REPEAT = "repeat"  # a trigger with `every`
    REFILL = "refill"
    EXPIRE = "expire"
    ROUND = "round"  # a round begins, for which the order of turns is to be rolled
    TURN = "turn"
    LOOK = "look"  # only makes the referee look at the tick


@final
@mypyc_attr(acyclic=True)
class Timer:
    """Something to do on a later tick.

    `which` is the pool to refill, or the serial of a mark that repeats.
    """

    def __init__(
        self, alarm: Alarm, combatant: i64, which: int = 0, fired: Fired | None = None
    ) -> None:
        self.alarm: Final = alarm
        self.combatant: i64 = combatant
        self.which = which
        self.fired = fired  # the trigger to roll, for FIRE and REPEAT
