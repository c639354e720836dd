"""An overruling is something that a game master does to a fight, whatever the rules say.

Each is made between two waves, out of the ordinary effects. So a wound given here calls for the
same check against interruption as any other, and whoever it fells starts to bleed.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Final, final

from des.engine.arrivals import call_in
from des.engine.effects import kinds, wounds, zones
from des.engine.ending import end
from des.engine.people import Person
from des.engine.plan.formulas import FightError, Number
from des.engine.plan.orders import CompiledOrder
from des.engine.plan.rules import Effect, Kind, Mark, Moment, Trigger
from des.engine.plan.tables import NO_RESTART, UNLIMITED, Ability, Break, Phase, Schedule
from des.engine.rules import marks, rolls
from des.engine.space.distance import can_stand
from des.engine.state.combatant import Combatant, Status
from des.engine.state.context import Context
from des.engine.state.fight import Fight
from des.engine.state.pending import Fired, Source
from des.engine.time import movement, phases, questions
from des.engine.time.breaks import Cause, interrupt

GAME_MASTER: Final = "game master"  # the log's `cause` or `reason`


class Overruling:
    """A game master's ruling about one combatant.

    If it cannot be made, `make` raises a FightError.
    """

    def __init__(self, combatant: int) -> None:
        self.combatant = combatant  # its index in the fight

    def make(self, fight: Fight, me: Combatant) -> None:
        """Make this ruling's change to the fight. Each kind of overruling has its own."""


@final
class Hurt(Overruling):
    """A ruling that deals damage to a combatant."""

    def __init__(self, combatant: int, amount: int) -> None:
        super().__init__(combatant)
        self.amount = amount

    def make(self, fight: Fight, me: Combatant) -> None:
        """Deal the damage, which may interrupt or fell the combatant as any other would."""
        _require_status(me, Status.UP, Status.DOWN)
        damage = kinds.Harm(on_me=True, amount=Number(self.amount), harm_type="", types=0, cause="")
        _apply_effect(fight, me, damage)


@final
class SetHitPoints(Overruling):
    """A ruling that sets a combatant's hit points.

    It interrupts nothing. It can revive the dead, and can raise the maximum hit points.
    """

    def __init__(self, combatant: int, hp: int) -> None:
        super().__init__(combatant)
        self.hp = hp

    def make(self, fight: Fight, me: Combatant) -> None:
        """Heal the combatant, or take hit points from it, until it has the number given."""
        if self.hp > 0:  # only then can it bring back the dead
            _require_status(me, Status.UP, Status.DOWN, Status.DEAD)
        else:
            _require_status(me, Status.UP, Status.DOWN)
        change = self.hp - me.health.hp
        wounds.allow_healing_to(fight, me, self.hp)
        if change > 0:
            _apply_effect(fight, me, kinds.Heal(on_me=True, amount=Number(change)))
        else:  # `Bleed` is not damage, so it interrupts nothing
            _apply_effect(fight, me, kinds.Bleed(on_me=True, amount=Number(-change)))


@final
class GiveMark(Overruling):
    """A ruling that gives a mark. `lasts` is its duration in native ticks, or UNLIMITED."""

    def __init__(self, combatant: int, mark: Mark, amount: int, lasts: int) -> None:
        super().__init__(combatant)
        self.mark = mark
        self.amount = amount
        self.lasts = lasts

    def make(self, fight: Fight, me: Combatant) -> None:
        """Give the mark to the combatant."""
        _require_status(me, Status.UP, Status.DOWN)
        lasts = None if self.lasts == UNLIMITED else Number(self.lasts)
        give = kinds.Give(on_me=True, amount=Number(self.amount), mark=self.mark, lasts=lasts)
        _apply_effect(fight, me, give)


@final
class RemoveMark(Overruling):
    """A ruling that takes a mark away."""

    def __init__(self, combatant: int, mark: Mark) -> None:
        super().__init__(combatant)
        self.mark = mark

    def make(self, fight: Fight, me: Combatant) -> None:
        """Take the mark off the combatant, and refuse if it does not have it."""
        _require_status(me, Status.UP, Status.DOWN)
        if not marks.has(me, self.mark):
            raise FightError(f"{me.name} does not have the condition {self.mark.name}")
        _apply_effect(fight, me, kinds.Remove(on_me=True, amount=Number(1), mark=self.mark))


@final
class Delay(Overruling):
    """A ruling that delays a combatant by a number of native ticks."""

    def __init__(self, combatant: int, native_ticks: int) -> None:
        super().__init__(combatant)
        self.native_ticks = native_ticks

    def make(self, fight: Fight, me: Combatant) -> None:
        """Put off the combatant's phase, or its next action."""
        _require_able(me)
        _apply_effect(fight, me, kinds.Delay(on_me=True, amount=Number(self.native_ticks)))


@final
class Place(Overruling):
    """A ruling that moves a combatant to a square at once."""

    def __init__(self, combatant: int, square: int) -> None:
        super().__init__(combatant)
        self.square = square

    def make(self, fight: Fight, me: Combatant) -> None:
        """Move the combatant, and refuse if there is no room for it there."""
        _require_status(me, Status.UP)
        if self.square != me.place:
            if not can_stand(fight, me, self.square):
                feet = list(fight.terrain.feet(self.square))
                raise FightError(f"there is no room for {me.name} at {feet}")
            movement.shove(fight, me, [self.square])
            zones.update(fight)
            fight.changed()


@final
class CallIn(Overruling):
    """A ruling that brings a reserve into the fight, on this square or the nearest free one."""

    def __init__(self, combatant: int, square: int) -> None:
        super().__init__(combatant)
        self.square = square

    def make(self, fight: Fight, me: Combatant) -> None:
        """Bring the reserve onto the field."""
        _require_status(me, Status.TO_COME)
        # The plan allows for the reserve's reach, size and flight only from now on. Had they
        # counted from the start, the fight so far might have gone otherwise.
        plan = fight.plan
        floor = me.sheet.floor
        reaches = [item.reach for item in me.sheet.items]
        fight.plan = replace(
            plan,
            longest_reach=max([plan.longest_reach, *reaches]),
            widest=max(plan.widest, floor.extra + 1),
            has_flyers=plan.has_flyers or floor.flies,
        )
        call_in(fight, me, self.square)
        zones.update(fight)


@final
class SendOff(Overruling):
    """A ruling that takes a combatant out of the fight for good."""

    def make(self, fight: Fight, me: Combatant) -> None:
        """Have the combatant leave the field."""
        _require_status(me, Status.UP)
        if me.health.hp <= 0:
            raise FightError(f"{me.name} has no hit points to leave with")
        _apply_effect(fight, me, kinds.Leave(on_me=True, amount=Number(1)))


@final
class Redirect(Overruling):
    """A ruling that stops a combatant's action at no cost, and gives it an order.

    With no `order`, the combatant chooses again.
    """

    def __init__(self, combatant: int, order: CompiledOrder | None) -> None:
        super().__init__(combatant)
        self.order = order

    def make(self, fight: Fight, me: Combatant) -> None:
        """Interrupt the combatant, and have it asked again with the order queued."""
        _require_able(me)
        lane = fight.lane_of(me)
        if lane.is_busy():
            interrupt(fight, lane, Cause.CHOICE, rule=None, by=None)
        policy = fight.policy_of(lane)
        if isinstance(policy, Person):
            fight.hand_over(me, Person(policy.on_offer))  # it no longer waits or holds
        phases.serve_delay(fight, lane)  # any delay that it owed is written off
        questions.queue(lane, self.order)
        questions.forget_answer(lane)
        questions.ask(fight, lane)
        fight.changed()


@final
class Stop(Overruling):
    """A ruling that ends the fight with no winner."""

    def make(self, fight: Fight, me: Combatant) -> None:
        """End the fight with the reason `stopped`."""
        end(fight, "stopped")


def improvised(name: str, native_ticks: int) -> CompiledOrder:
    """Return an action that only takes time. What comes of it is for the game master to say."""
    free_abort = Break(
        applies=None,
        save=None,
        against=None,
        back_to=NO_RESTART,
        spends=False,
        penalty=None,
        penalty_if=None,
        then=None,
    )
    phase = Phase(
        name="other", stage=0, ticks=native_ticks, lands=True, to_landing=0, on_abort=free_abort
    )
    ability = Ability(
        action="other",
        name=name,
        kind=Kind.NOTHING,
        schedules=[Schedule(phases=[phase])] * 2,  # the same on an even and an odd beat
        effects=[],
        own_effects=[],
        costs=[],
        gives=[],
    )
    return CompiledOrder(ability=ability, reason=GAME_MASTER)


@final
class Catching(Effect):
    """An effect that applies an area's effects to the combatants whom the game master lists."""

    def __init__(self, caught: list[int], effects: list[Effect]) -> None:
        self.caught = caught  # the combatants' indexes
        self.effects = effects

    def work_out(self, context: Context) -> None:
        """Roll the effects on those listed who are up or down, or on the caster in a backfire."""
        is_backfire = context.target is context.me and context.me.index not in self.caught
        listed = [context.fight.combatants[index] for index in self.caught]
        context.caught = [victim for victim in listed if victim.is_up() or victim.is_down()]
        context.area = None  # the game master's word counts, and not the map
        if is_backfire:
            context.caught = [context.me]
        rolls.work_out(self.effects, context)


def _apply_effect(fight: Fight, me: Combatant, effect: Effect) -> None:
    """Queue an effect on a combatant, as the game master's doing."""
    # It is wrapped in a trigger that has fired, which the referee rolls and applies next.
    trigger = Trigger(name=GAME_MASTER, moment=Moment.START, effects=[effect])
    source = Source(me.index, action_id=0, ability=None, cause=GAME_MASTER)
    fight.tick.fired.append(Fired(trigger, me.index, me.index, amount=0, source=source))


def _require_status(me: Combatant, *allowed: Status) -> None:
    """Raise a FightError that names the combatant's status, unless that status is allowed."""
    status = me.health.status
    if status in allowed:
        return
    if status is Status.TO_COME:
        raise FightError(f"{me.name} has not come yet")
    if status is Status.FLED:
        raise FightError(f"{me.name} has left the fight")
    raise FightError(f"{me.name} is {status.value}")


def _require_able(me: Combatant) -> None:
    """Refuse a ruling unless the combatant is up and not helpless."""
    _require_status(me, Status.UP)
    if me.helpless:
        raise FightError(f"{me.name} is helpless")
