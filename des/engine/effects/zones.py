"""This module makes zones, and keeps their marks on just those who are inside them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Final, final

from des.engine.effects import wounds
from des.engine.plan.clock import NEVER
from des.engine.plan.formulas import FightError, Node
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import Effect, Mark, Relation, Trigger
from des.engine.plan.tables import UNLIMITED, Shape
from des.engine.space.areas import burst_round, caught_in
from des.engine.state import events
from des.engine.state.area import Area
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.fight import Fight
from des.engine.state.outcome import Outcome
from des.engine.state.pending import Alarm, Fired, PendingEffect, Timer
from des.engine.state.zone import Zone

_MAX_ZONES: Final = 500  # at once


@final
@dataclass(eq=False, repr=False, kw_only=True)
class MakeZone(Effect):
    """An effect that lays a zone where a spell bursts, or else on its target or on oneself."""

    mark: Mark  # held by those inside
    on_entering: Trigger  # fires for each combatant who comes in
    on_staying: Trigger  # what agents expect it to do to a victim, beyond giving its mark
    affects: Relation
    radius: int  # in squares
    has_spells_shape: bool  # it covers the very area of the spell, if that has one
    lasts: Node | None  # in native ticks; None for no time limit
    on_me: bool  # it is centred on its maker
    follows: bool  # it moves with the combatant at its centre

    def work_out(self, context: Context) -> None:
        """Leave the zone pending, with how long it lasts as the `amount`."""
        fight = context.fight
        source = context.source
        assert source is not None
        lasts = UNLIMITED if self.lasts is None else max(0, self.lasts.value(context))
        if not lasts:
            return
        centre = context.me if self.on_me or context.target is None else context.target
        caught = None
        # Victims with no area were listed by a game master, and the zone holds just those.
        if context.caught is not None and context.area is None and not self.on_me:
            caught = [combatant.index for combatant in context.caught]
        zone = Zone(
            source=source,
            mark=self.mark,
            on_entering=self.on_entering,
            affects=self.affects,
            area=self._area(context, centre),
            caught=None if self.follows else caught,
            follows=centre.index if self.follows else NOBODY,
            expires=NEVER if lasts == UNLIMITED else fight.after(lasts),
            inside=[],
        )
        fight.tick.pending.append(
            PendingEffect(
                _AddZone(zone, self.on_staying), source, centre.index, lasts, extra=0, other=NOBODY
            )
        )

    def _area(self, context: Context, centre: Combatant) -> Area:
        """Return the spell's own area, or else a burst round the spell's point or `centre`."""
        if context.area is not None and self.has_spells_shape:
            return context.area
        burst = context.centre_of_burst()
        width = context.fight.terrain.width
        has_burst = burst >= 0
        square = burst if has_burst and not self.on_me else centre.square
        return Area(Shape.BURST, self.radius, square % width, square // width, extra=0)


@final
class _AddZone(Effect):
    """The pending half of `MakeZone`, which holds the zone that has been worked out."""

    def __init__(self, zone: Zone, on_staying: Trigger) -> None:
        self.zone: Final = zone
        self.on_staying: Final = on_staying

    def expected_later(self) -> Trigger | None:
        """Return the effects that the zone has on someone who stays inside for a round."""
        return self.on_staying

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Add the zone to the fight. `update` then finds who is inside it."""
        if len(fight.zones) >= _MAX_ZONES:
            cause = f"there would be more than the limit of {_MAX_ZONES} zones at once"
            raise FightError(f"{cause}: {self.zone.mark.name!r} is laid without end")
        if self.zone.expires != NEVER:
            fight.set_timer(self.zone.expires, Timer(Alarm.LOOK, NOBODY))
        fight.zones = [*fight.zones, self.zone]

    def report(self, outcome: Outcome, pending: PendingEffect, on_me: bool, chance: float) -> None:
        """Count the mark as given to the action's target, who is taken to stay inside."""
        outcome.add_mark(self.zone.mark, on_me=False, amount=1, lasts=pending.amount, chance=chance)


def update(fight: Fight) -> None:
    """Drop the zones that are over, and give or end the marks of those who have come or gone."""
    kept: list[Zone] = []
    for zone in fight.zones:
        is_over = _is_over(fight, zone)
        if is_over:
            events.spell_end(fight, zone.source)
        inside = [] if is_over else _who_is_inside(fight, zone)
        for index in zone.inside:
            if index not in inside:  # it has left
                wounds.end_marks_of_origin(fight, fight.combatants[index], zone.source, zone.mark)
        for index in inside:
            if index not in zone.inside:  # it has come in
                maker = zone.source.actor
                fight.tick.fired.append(
                    Fired(zone.on_entering, maker, index, amount=0, source=zone.source)
                )
        if not is_over:
            kept.append(zone if inside == zone.inside else replace(zone, inside=inside))
    fight.zones = kept


def _is_over(fight: Fight, zone: Zone) -> bool:
    """Return whether a zone has expired, or follows someone who is dead or has fled."""
    centre = fight.combatant(zone.follows)
    is_gone = centre is not None and not centre.is_up() and not centre.is_down()
    return is_gone or zone.expires <= fight.now


def _who_is_inside(fight: Fight, zone: Zone) -> list[int]:
    """Return the sorted indexes of the combatants whom a zone affects.

    A combatant who falls inside stays in, but one who was already down is left out.
    """
    centre = fight.combatant(zone.follows)
    side = fight.combatants[zone.source.actor].side
    if zone.caught is not None:
        present = [fight.combatants[index] for index in zone.caught]
    else:
        area = zone.area if centre is None else burst_round(centre, zone.area.size)
        present = caught_in(fight, area)
    inside: list[int] = []
    for other in present:
        if zone.affects.holds(side, other.side) and (other.is_up() or other.index in zone.inside):
            inside.append(other.index)
    return sorted(inside)
