"""A context says whom and what a formula is about, and whose dice it rolls."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from des.engine.plan.dice import CHOICE, Purpose
from des.engine.plan.formulas import Node, Number
from des.engine.plan.orders import CompiledOrder
from des.engine.plan.tables import Shape
from des.engine.state.area import Area
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane
from des.engine.state.pending import Source
from des.engine.state.shots import Shot

_NO_VALUES: Final[list[int]] = []


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Context:
    """The fight, the combatants and the dice that a formula is evaluated with.

    It is made for one question or one landing, and then thrown away.

    With the purpose CHOICE it is a preview: its dice and tie-breaks are those that the combatant's
    next choice will have, and rolling them changes nothing in the fight.
    """

    def __init__(
        self,
        fight: Fight,
        lane: Lane,
        order: CompiledOrder | None,
        target: Combatant | None,
        why: Purpose,
    ) -> None:
        """Create a context for the lane's combatant, with dice rolled for the purpose `why`."""
        self.fight: Final = fight
        self.lane: Final = lane
        self.me: Final = lane.combatant
        self.order = order
        self.target = target
        self.amount = 0  # of the damage or the mark that set a rule off
        self.dealt = 0  # the damage of the last effect that was rolled here
        self.defence_left = 0  # points of damage reduction that the last hit did not use up
        self.values = _NO_VALUES  # those that rolls have named so far
        self.caught: list[Combatant] | None = None  # all whom a spell reaches
        self.area: Area | None = None  # where it reaches them
        self.source: Source | None = None
        self.shot: Shot | None = None  # the one that is arriving
        self.repeats: i64 = 1  # how often `times` rolls the formula that is being worked out
        self.roller = lane.combatant  # whose dice are rolled
        self.purpose = why
        self.is_preview = why is CHOICE
        self.dice_previewed: i64 = 0  # how many dice this preview has looked at

    def seen_by(self, other: Combatant) -> Context:
        """Return this context turned round, with `other` as `me` and this `me` as the target.

        A formula such as `target.ac` needs that, to work out the AC from the target's side.
        """
        if other is self.me:
            return self
        turned = Context(
            self.fight, self.fight.lane_of(other), order=None, target=self.me, why=self.purpose
        )
        turned.amount = self.amount
        turned.values = self.values
        turned.source = self.source
        turned.is_preview = self.is_preview
        turned.dice_previewed = self.dice_previewed
        turned.repeats = self.repeats
        return turned

    def centre_of_burst(self) -> int:
        """Return the square at the centre of the spell's burst, or -1 if there is no burst."""
        area = self.area
        if area is None or area.shape is not Shape.BURST:
            return -1
        return int(area.y * self.fight.terrain.width + area.x)

    def as_preview(self) -> Context:
        """Return a copy of this context whose dice change nothing in the fight."""
        preview = Context(self.fight, self.lane, self.order, self.target, CHOICE)
        preview.amount = self.amount
        preview.values = self.values
        return preview

    def throw(self, count: int, faces: int, summed: bool = False) -> list[int]:
        """Roll `count` dice of `faces` sides, and return what each shows.

        In a preview no roll is used up. Otherwise a person who rolls real dice supplies them, or
        else the fight's dice source does. `summed` tells that person that only the total matters.
        """
        dice_source = self.fight.dice_source
        roller = self.roller
        purpose = self.purpose
        if self.is_preview:
            return [self._preview_die(faces) for _ in range(count)]
        roll = roller.count_roll(purpose)
        if dice_source.by_hand is not None:
            dice = dice_source.by_hand(roller.index, purpose, count, faces, summed)
            if dice is not None:
                return dice
        return [dice_source.die(roller.dice, purpose, roll, index, faces) for index in range(count)]

    def total(self, count: int, faces: int) -> int:
        """Roll `count` dice and return their sum, without the cost of the list from `throw`."""
        dice_source = self.fight.dice_source
        roller = self.roller
        purpose = self.purpose
        if self.is_preview or dice_source.by_hand is not None:  # only `throw` handles these
            return sum(self.throw(count, faces, summed=True))
        roll = roller.count_roll(purpose)
        total = 0
        for index in range(count):
            total += dice_source.die(roller.dice, purpose, roll, index, faces)
        return total

    def random_index(self, choices: i64) -> i64:
        """Return a random index below `choices`. A preview uses up no roll."""
        if self.is_preview:
            return self._preview_die(choices) - 1
        return self.fight.random_index(self.me, choices)

    def _preview_die(self, faces: i64) -> i64:
        """Return the next die of this preview, without using up any roll in the fight.

        The die depends on how many choices the combatant has made, and how many dice this preview
        has looked at. So a new preview gets the same dice until the combatant has chosen.
        """
        me = self.me
        self.dice_previewed += 1
        return self.fight.dice_source.die(me.dice, CHOICE, me.choices, self.dice_previewed, faces)


def preview_context(fight: Fight, lane: Lane) -> Context:
    """Return a context for asking about a lane, whose dice change nothing in the fight."""
    return Context(fight, lane, order=None, target=lane.action.target, why=CHOICE)


def acting(fight: Fight, lane: Lane, why: Purpose) -> Context:
    """Return a context for the lane's current action, with dice rolled for the purpose `why`."""
    return Context(fight, lane, lane.action.order, lane.action.target, why)


def value_for(fight: Fight, me: Combatant, node: Node, why: Purpose) -> int:
    """Return the value of a formula about one combatant. A plain number needs no context."""
    if isinstance(node, Number):
        return node.number
    return node.value(acting(fight, fight.lane_of(me), why))


def source_of(lane: Lane) -> Source:
    """Return the lane's action as the source of an effect."""
    return Source(lane.combatant.index, lane.action.id, lane.action.ability(), cause="")
