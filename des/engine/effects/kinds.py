"""These effects change a fight. A new kind is a class here, and its entry in the file format.

`work_out` rolls from the state that the whole wave shares. `apply` comes once all have rolled.
`report` adds the effect to an agent's estimate. Damage needs none, as it is read from the wounds.
"""

from __future__ import annotations

from typing import Final, final

from des.engine.choice.foresight import is_yet_to_land
from des.engine.effects import wounds
from des.engine.plan.dice import RULE
from des.engine.plan.formulas import FightError, Node
from des.engine.plan.lists import is_among
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import Effect, Kind, Mark, Moment
from des.engine.plan.tables import NO_RESTART, UNLIMITED, Ability, Break, Ends
from des.engine.plan.terrain import FEET
from des.engine.rules import marks, pools, rolls, triggers
from des.engine.space import distance, routes
from des.engine.state import events
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane
from des.engine.state.outcome import Outcome
from des.engine.state.pending import PendingEffect, Source
from des.engine.time import movement, phases, questions, waiting
from des.engine.time.breaks import Cause, interrupt

_SPELL_IS_LOST: Final = Break(
    applies=None,
    save=None,
    against=None,
    back_to=NO_RESTART,
    spends=True,
    penalty=None,
    penalty_if=None,
    then=None,
)
ANY_IN_HAND: Final = "held"  # in place of a weapon's name
PROBE: Final = 1000  # points of damage, whose fate tells the log what a victim's defences do
_MAX_STRIKES: Final = 50  # at once, or one inside another


class OnSomeone(Effect):
    """An effect of some amount, on oneself or on the target, if that one is still in the fight."""

    def __init__(self, on_me: bool, amount: Node) -> None:
        self.on_me = on_me  # it affects whoever acts, and not the target
        self.amount = amount

    def work_out(self, context: Context) -> None:
        """Roll the amount, and call `work_out_on` if the one affected is still in the fight."""
        on = context.me if self.on_me else context.target
        source = context.source
        assert source is not None
        if on is not None and (on.is_up() or on.is_down()):
            self.work_out_on(context, source, on, self.amount.value(context))

    def work_out_on(self, context: Context, source: Source, on: Combatant, amount: int) -> None:
        """Work out the effect of this amount on one combatant. By default, it is left pending."""
        self.leave_pending(context, source, on, amount, extra=0)

    def leave_pending(
        self, context: Context, source: Source, on: Combatant, amount: int, extra: int
    ) -> None:
        """Queue the effect, to be applied once every effect of the wave has been rolled.

        `extra` is a second number for `apply`, such as a mark's duration or a push's direction.
        """
        target = NOBODY if context.target is None else context.target.index
        context.fight.tick.pending.append(
            PendingEffect(self, source, on.index, amount, extra, target)
        )

    def report(self, outcome: Outcome, pending: PendingEffect, on_me: bool, chance: float) -> None:
        """Add what a pending effect does to the outcome that an agent is estimating."""
        if not on_me and pending.amount:
            self.report_on_target(outcome, pending.amount, chance)

    def report_on_target(self, outcome: Outcome, amount: int, chance: float) -> None:
        """Add what this amount, with this chance, does to the target of an action."""


@final
class Harm(OnSomeone):
    """An effect that deals damage."""

    def __init__(self, on_me: bool, amount: Node, harm_type: str, types: int, cause: str) -> None:
        super().__init__(on_me, amount)
        self.harm_type: Final = harm_type  # the type of damage, for the log
        self.types = types  # a bit for each word that a trigger may ask about
        self.cause: Final = cause  # the name of the rider that deals it, if any
        self.is_main = False  # the damage of a weapon or a spell itself
        self.probe: Node | None = None  # what defences leave of PROBE points; None if all
        self.is_part = False  # more of that damage, such as a sneak attack

    def work_out_on(self, context: Context, source: Source, on: Combatant, amount: int) -> None:
        """Add the damage to the victim's wounds.

        Damage reduction that the main damage did not use up comes off the later parts of the hit.
        """
        if self.is_part:
            amount -= context.defence_left
        if self.is_main or self.is_part:
            context.defence_left = max(0, -amount)  # below 0, some reduction was not needed
        context.dealt = amount = max(0, amount)
        wounds.wound(context.fight, source, on, amount, self.types)
        if context.fight.journal is not None:
            defence = self._defence(context)
            events.damage(context.fight, source, on, amount, self.harm_type, self.cause, defence)

    def _defence(self, context: Context) -> str:
        """Return the log's word for what the victim's defences do to this damage, if anything."""
        left = PROBE if self.probe is None else self.probe.value(context)
        if left < PROBE:
            return "resisted" if left > 0 else "immune"
        return "vulnerable" if left > PROBE else ""


@final
class Kill(OnSomeone):
    """An effect that kills outright."""

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Kill the victim, unless the amount is 0."""
        if pending.amount:
            wounds.kill(fight, pending.source, fight.combatants[pending.on])

    def report_on_target(self, outcome: Outcome, amount: int, chance: float) -> None:
        """Count the chance that the target is taken out of the fight."""
        outcome.ends += chance


@final
class LowerMaxHp(OnSomeone):
    """An effect that lowers a combatant's maximum hit points."""

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Lower the victim's maximum hit points by the amount or, below 0, raise them."""
        wounds.lower_max_hp(fight, fight.combatants[pending.on], pending.amount)

    def report_on_target(self, outcome: Outcome, amount: int, chance: float) -> None:
        """Count the chance that the target's maximum is lowered, and by how much."""
        if amount > 0:
            outcome.lowers_max_hp += chance
            outcome.max_hp_lost += chance * amount


@final
class Tell(OnSomeone):
    """An effect that writes a note in the log and the story."""

    def __init__(self, on_me: bool, amount: Node, words: str) -> None:
        super().__init__(on_me, amount)
        self.words: Final = words

    def work_out_on(self, context: Context, source: Source, on: Combatant, amount: int) -> None:
        """Log the words as a note about the combatant."""
        events.note(context.fight, source, on, self.words)


@final
class Bleed(OnSomeone):
    """An effect that takes away hit points without being damage, so that it interrupts nothing."""

    def work_out_on(self, context: Context, source: Source, on: Combatant, amount: int) -> None:
        """Take the hit points from the victim, and log it."""
        if amount > 0:
            wounds.bleed(context.fight, on, amount)
            events.bleed(context.fight, on, amount)


@final
class Heal(OnSomeone):
    """An effect that restores hit points."""

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Heal the combatant by the amount."""
        if pending.amount > 0:
            wounds.heal(fight, pending.source, fight.combatants[pending.on], pending.amount)

    def report_on_target(self, outcome: Outcome, amount: int, chance: float) -> None:
        """Count the hit points that the target is expected to regain."""
        outcome.healing += chance * max(0, amount)


@final
class Stabilize(OnSomeone):
    """An effect that stops the bleeding of a combatant who is dying."""

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """End the combatant's marks that first aid ends, if it is dying."""
        patient = fight.combatants[pending.on]
        if pending.amount and marks.is_dying(patient):
            marks.happen(fight, patient, Moment.STABILIZED, fight.combatants[pending.source.actor])
            events.stable(fight, pending.source, patient)


@final
class Give(OnSomeone):
    """An effect that gives a mark.

    Those who are down get only the marks that they give themselves.
    """

    def __init__(self, on_me: bool, amount: Node, mark: Mark, lasts: Node | None) -> None:
        super().__init__(on_me, amount)
        self.mark = mark
        self.lasts = lasts  # in native ticks; None for no time limit
        self.ends_on = mark.ends_on

    def work_out(self, context: Context) -> None:
        """Roll the mark, unless it would end as soon as it was given.

        That happens when a combatant who cannot act gives itself a mark that lasts only while it
        can, such as concentration. Then only the triggers for the mark's end are set off.
        """
        me = context.me
        source = context.source
        if self.on_me and not me.can_act() and self._has_ended_already(me):
            assert source is not None
            marks.end_at_once(context.fight, me, self.mark, source)
        else:
            super().work_out(context)

    def work_out_on(self, context: Context, source: Source, on: Combatant, amount: int) -> None:
        """Roll how long the mark lasts, and leave it pending unless that or its amount is 0."""
        lasts = UNLIMITED if self.lasts is None else max(0, self.lasts.value(context))
        if amount and lasts:
            self.leave_pending(context, source, on, amount, lasts)

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Put the mark on the combatant, and interrupt whatever the mark forbids it to do."""
        bearer = fight.combatants[pending.on]
        source = pending.source
        mark = self.mark
        if not bearer.is_up() and not (bearer.is_down() and self.on_me):
            return
        giver = fight.combatants[source.actor]
        if not giver.can_act() and self._has_ended_already(giver):
            # The giver has been put out of action since the mark was rolled.
            if giver is bearer:
                marks.end_at_once(fight, bearer, mark, source)
            return
        amount = pending.amount
        lasts = pending.extra
        against = pending.other
        marks.give(fight, bearer, mark, amount, lasts, source, against, self.ends_on)
        if mark.incapacitates:
            wounds.mark_dirty(fight, bearer)  # its holds end once the whole wave has been applied
        if bearer.health.hp <= 0 or mark.flees:
            # It may now have to fall, or to be woken so that it runs.
            wounds.mark_dirty(fight, bearer)
        self._interrupt_bearer(fight, bearer, giver)

    def _interrupt_bearer(self, fight: Fight, bearer: Combatant, giver: Combatant) -> None:
        """Stop whatever the mark's new bearer is doing that the mark does not allow."""
        mark = self.mark
        lane = fight.lane_of(bearer)
        if mark.flees or (mark.keeps_away and lane.action.phase.ends is Ends.STEPS):
            _interrupt_unfinished(fight, lane, giver)
        if mark.helpless:
            wounds.stop_everything(fight, bearer, Cause.HELPLESS, giver)
        elif mark.forbids or mark.forbids_spells:
            _interrupt_if_forbidden(fight, lane, giver)
            if lane.side is not None:
                _interrupt_if_forbidden(fight, lane.side, giver)

    def report(self, outcome: Outcome, pending: PendingEffect, on_me: bool, chance: float) -> None:
        """Count the mark as given, with its amount and how long it lasts."""
        outcome.add_mark(self.mark, on_me, pending.amount, pending.extra, chance)

    def _has_ended_already(self, giver: Combatant) -> bool:
        """Return whether the mark is over before it is given, as its giver cannot act or is down.

        The caller has checked that the giver cannot act.
        """
        if is_among(Moment.GIVER_CANNOT_ACT, self.ends_on):
            return True
        return not giver.is_up() and is_among(Moment.GIVER_FALLS, self.ends_on)


@final
class Remove(OnSomeone):
    """An effect that takes a mark away: all of it, or only what the effect's own action gave."""

    def __init__(self, on_me: bool, amount: Node, mark: Mark, only_own: bool = False) -> None:
        super().__init__(on_me, amount)
        self.mark = mark
        self.only_own = only_own

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Take the mark off the combatant."""
        bearer = fight.combatants[pending.on]
        if self.only_own:
            source = pending.source.of_mark or pending.source
            marks.end_those_of_origin(fight, bearer, source, self.mark)
        else:
            marks.remove(fight, bearer, self.mark)
        wounds.mark_dirty(fight, bearer)  # it may be able to act again

    def report_on_target(self, outcome: Outcome, amount: int, chance: float) -> None:
        """Count the chance that the target loses the mark."""
        outcome.removes[self.mark] = outcome.removes.get(self.mark, 0.0) + chance


@final
class ChangePool(OnSomeone):
    """An effect that adds to a pool or, with an amount below 0, spends from it."""

    def __init__(self, on_me: bool, amount: Node, pool: int) -> None:
        super().__init__(on_me, amount)
        self.pool = pool

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Change the combatant's pool by the amount."""
        pools.change(fight, fight.combatants[pending.on], self.pool, pending.amount)

    def report_on_target(self, outcome: Outcome, amount: int, chance: float) -> None:
        """Count the expected change in the target's pool."""
        outcome.pools[self.pool] = outcome.pools.get(self.pool, 0.0) + chance * amount


@final
class Delay(OnSomeone):
    """An effect that puts off a combatant's phase, or its next action."""

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Delay the combatant by the amount, in native ticks."""
        on = fight.combatants[pending.on]
        lane = fight.lanes[pending.on]
        if pending.amount > 0 and on.able():
            events.delay(fight, pending.source, on, pending.amount)
            phases.delay(fight, lane, pending.amount)
            if lane.owed and not lane.is_busy() and not lane.with_referee():
                questions.ask(fight, lane)  # so that its delay runs from now

    def report_on_target(self, outcome: Outcome, amount: int, chance: float) -> None:
        """Count the native ticks that the target is expected to lose."""
        outcome.delay += chance * max(0, amount)


@final
class BreakOff(OnSomeone):
    """An effect that interrupts a move, or an action that is yet to land, with no check."""

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Interrupt the combatant, unless the amount is 0."""
        if pending.amount:
            by = fight.combatants[pending.source.actor]
            _interrupt_unfinished(fight, fight.lanes[pending.on], by)

    def report_on_target(self, outcome: Outcome, amount: int, chance: float) -> None:
        """Count the chance that the target is interrupted."""
        outcome.breaks += chance


@final
class Counter(OnSomeone):
    """An effect that makes a spell fail before it lands. Its caster loses the use or the slot."""

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Interrupt the spell that the combatant is casting, if any, unless the amount is 0."""
        lane = fight.lanes[pending.on]
        ability = lane.action.ability()
        is_casting = ability is not None and ability.is_spell() and is_yet_to_land(fight, lane)
        if pending.amount and is_casting:
            by = fight.combatants[pending.source.actor]
            interrupt(fight, lane, Cause.EFFECT, _SPELL_IS_LOST, by)
            waiting.set_free(fight, lane)

    def stops_spell(self) -> bool:
        """Return True, so that nobody else pays to counter the same spell in this wave."""
        return True

    def report_on_target(self, outcome: Outcome, amount: int, chance: float) -> None:
        """Count the chance that the target is interrupted."""
        outcome.breaks += chance


@final
class Identify(OnSomeone):
    """An effect that shows a caster's enemies which spell it is casting."""

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Make the combatant's spell known, and set off what waits for that, unless it is known."""
        lane = fight.lanes[pending.on]
        ability = lane.action.ability()
        if ability is None or not ability.is_spell() or lane.action.is_identified:
            return
        if pending.amount and is_yet_to_land(fight, lane):
            phases.note_identified(lane)
            fight.changed()
            by = fight.combatants[pending.source.actor]
            words = f"identifies the spell as {ability.name}"
            events.note(fight, pending.source, by, words)
            triggers.fire(fight, lane.combatant, Moment.SPELL_IDENTIFIED, by)

    def report_on_target(self, outcome: Outcome, amount: int, chance: float) -> None:
        """Count nothing, as knowing a spell does not change it."""


@final
class Push(OnSomeone):
    """An effect that pushes a combatant `amount` feet from the other party; below 0, it pulls."""

    def work_out_on(self, context: Context, source: Source, on: Combatant, amount: int) -> None:
        """Settle the direction of the push from where both stand now, and leave it pending."""
        other = context.target if self.on_me else context.me
        if other is not None:
            way = routes.away_from(context.fight, on, other)
            squares = abs(amount) // FEET
            self.leave_pending(context, source, on, squares, way if amount > 0 else -way)

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Move the combatant up to `amount` squares in the direction `extra`, as room allows."""
        on = fight.combatants[pending.on]
        crossed = routes.slide(fight, on, pending.extra, pending.amount) if on.is_up() else []
        if crossed:
            events.push(fight, pending.source, on, len(crossed))
            movement.shove(fight, on, crossed)

    def report_on_target(self, outcome: Outcome, amount: int, chance: float) -> None:
        """Count the squares that the target is expected to be pushed."""
        outcome.pushed += chance * amount


@final
class Leave(OnSomeone):
    """An effect that takes a combatant off the field for good."""

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Have the combatant leave, if it is still up."""
        on = fight.combatants[pending.on]
        if pending.amount and on.is_up() and on.health.hp > 0:  # not if this wave fells it
            wounds.leave(fight, on)

    def report_on_target(self, outcome: Outcome, amount: int, chance: float) -> None:
        """Count the chance that the target is taken out of the fight."""
        outcome.ends += chance


@final
class EndSpell(OnSomeone):
    """An effect that ends all that its action has left: marks, zones and delayed effects."""

    def work_out(self, context: Context) -> None:
        """Leave the ending pending, if there is an action behind this effect."""
        source = context.source
        assert source is not None
        source = source.of_mark or source  # a mark's trigger ends the spell that gave the mark
        if source.action_id and self.amount.value(context):  # its caster may be dead
            self.leave_pending(context, source, context.me, amount=1, extra=0)

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """Cancel the action's delayed effects, remove its zones, and end its marks on everyone."""
        source = pending.source
        if fight.journal is not None and marks.has_left_anything(fight, source, but=None):
            events.spell_end(fight, source)
        fight.cancel_delayed_effects(source)
        fight.zones = [zone for zone in fight.zones if not zone.source.has_origin_of(source)]
        for combatant in fight.combatants:
            wounds.end_marks_of_origin(fight, combatant, source, mark=None)


@final
class Strike(OnSomeone):
    """An effect that attacks the target with a weapon, taking no time."""

    def __init__(self, amount: Node, using: str) -> None:
        super().__init__(False, amount)
        # A weapon's name, or ANY_IN_HAND. If it is empty, it means the melee weapon in hand.
        self.using: Final = using

    def work_out_on(self, context: Context, source: Source, on: Combatant, amount: int) -> None:
        """Roll `amount` attacks on the target, if the weapon reaches it."""
        me = context.me
        if amount > _MAX_STRIKES:
            cause = f"{me.name} would strike {amount:,} times at once"
            raise FightError(f"{cause}, which is over the limit of {_MAX_STRIKES}")
        for ability in me.sheet.attacks:
            if not self._is_made_with(me, ability):
                continue
            if not (marks.can_attack(me) and on.is_up()) or me.must_spare(on):
                continue
            if not self._reaches(context, on, ability.reach):
                continue
            if not self.using and not _can_use_on(context, on, ability):
                continue
            _roll_strikes(context, source, on, ability, amount)
            if me.marks:  # attacking may end some, which `apply` sees to
                self.leave_pending(context, source, me, amount, extra=0)

    def apply(self, fight: Fight, pending: PendingEffect) -> None:
        """End the attacker's marks that an attack ends, such as invisibility."""
        marks.end_on(fight, fight.combatants[pending.on], Moment.ATTACKS)

    def _is_made_with(self, me: Combatant, ability: Ability) -> bool:
        """Return whether this is the attack of the weapon that the strike uses."""
        if ability.kind is not Kind.ATTACK:
            return False
        if not self.using:
            return ability.gear == me.in_hand and ability.melee
        if self.using == ANY_IN_HAND:
            return ability.gear == me.in_hand
        return me.gear_at(ability.gear).item.key == self.using

    def _reaches(self, context: Context, on: Combatant, reach: int) -> bool:
        """Return whether the target is within reach, allowing a square if it has just stepped."""
        if on is context.me:
            return False
        has_stepped = on.moved_at == context.fight.now
        if has_stepped:  # the strike may answer that very step, as an attack of opportunity does
            reach += 1
        return distance.in_range(context.fight, context.me, on, reach)


def _can_use_on(context: Context, victim: Combatant, ability: Ability) -> bool:
    """Return whether the game lets `context.me` use a weapon on a victim now."""
    if ability.can_use is None:
        return True
    attack = Context(context.fight, context.lane, order=None, target=victim, why=RULE)
    return ability.can_use.value(attack) != 0


def _roll_strikes(
    context: Context, source: Source, victim: Combatant, ability: Ability, count: int
) -> None:
    """Roll `count` attacks with a weapon on a victim, or fewer if the ammunition runs out."""
    fight, me = context.fight, context.me
    attack = Context(fight, context.lane, order=None, target=victim, why=RULE)
    attack.source = Source(me.index, action_id=0, ability=ability, cause=source.cause)
    fight.tick.strikes += 1  # a strike's effects may strike again, so count how deep that goes
    if fight.tick.strikes > _MAX_STRIKES:
        cause = source.cause or me.held.item.name
        raise FightError(f"time has stopped: strikes lead to strikes without end: {cause!r}")
    gear = me.gear_at(ability.gear)
    for _ in range(count):
        if gear.left == 0:
            break
        if ability.missile and not fight.is_estimate:
            pools.spend_use(fight, me, gear)
        rolls.work_out(ability.effects, attack)
    fight.tick.strikes -= 1


def _interrupt_unfinished(fight: Fight, lane: Lane, by: Combatant) -> None:
    """Interrupt a lane's move, or its action if that has yet to land, and let it choose again."""
    if lane.is_busy() and (is_yet_to_land(fight, lane) or lane.action.phase.ends is Ends.STEPS):
        interrupt(fight, lane, Cause.EFFECT, rule=None, by=by)
        waiting.set_free(fight, lane)


def _interrupt_if_forbidden(fight: Fight, lane: Lane, by: Combatant) -> None:
    """Interrupt a lane's action if one of its combatant's marks now forbids it."""
    ability = lane.action.ability()
    if ability is not None and marks.forbid_use(lane.combatant, ability):
        _interrupt_unfinished(fight, lane, by)
