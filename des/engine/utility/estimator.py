"""An action's average outcome is found by playing its effects in a scratch fight.

No rule is written here a second time, so the answer holds under any ruleset.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Final, final

from des.engine.arrivals import create_fight
from des.engine.choice.tactic import Tactic
from des.engine.effects import wounds
from des.engine.plan.dice import BREAK, RULE, Purpose
from des.engine.plan.formulas import FightError
from des.engine.plan.lineup import Plan
from des.engine.plan.orders import CompiledOrder
from des.engine.plan.rules import Trigger
from des.engine.plan.tables import Break
from des.engine.rules import marks, pools, rolls, triggers
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.outcome import Outcome
from des.engine.state.pending import Alarm, Fired, HeldMark, Source
from des.engine.utility.dice_enumerator import DiceEnumerator, EvenlySpreadDice, ExhaustiveDice

ROUGHLY: Final = 60  # the plays of a rough estimate; most dice divide it evenly
_MAX_SPREAD_PLAYS: Final = 100 * ROUGHLY  # a spread gains little from more plays
_PLAYS_FOR_A_LONG_SHOT: Final = 20 * ROUGHLY  # enough to find a hit that needs two 20s
SHARES: Final = 4  # damage is summed up as this many equally likely amounts
_MAX_TRIGGER_DEPTH: Final = 3  # how far triggers that set off triggers are followed


@final
class OutcomeEstimator:
    """An estimator of what actions do. Call `set_up` for two combatants, and then ask."""

    def __init__(self, plan: Plan, max_plays: int = ROUGHLY) -> None:
        """Create the scratch fight. An estimate plays its action up to `max_plays` times.

        With `max_plays` above ROUGHLY, every way that the dice can fall is tried, if that many
        plays are enough.
        """
        self.max_plays = max_plays
        self.enumerator: DiceEnumerator = EvenlySpreadDice(1)  # supplies the fight's dice
        self.fight = fight = create_fight(
            _on_open_ground(plan), seed=0, number=0, journal=None, by_hand=self._dice
        )
        fight.is_estimate = True
        fight.clear_timers()
        self.me = self.target = fight.combatants[0]
        self._by_sheet: Final[dict[int, Combatant]] = {}  # a dummy for each stat block's index
        for combatant in fight.combatants:
            self._by_sheet.setdefault(combatant.sheet.index, combatant)

    def dummy(self, sheet: int) -> Combatant:
        """Return the scratch fight's unhurt combatant for the stat block with this index."""
        combatant = self._by_sheet[sheet]
        if not combatant.is_up():  # bring it onto the field, with the same dice every time
            self.enumerator = EvenlySpreadDice(1)
            self.enumerator.advance()
            self.fight.ground.set_position(combatant, east=0)
            wounds.enter(self.fight, combatant)
            pools.fill(self.fight, combatant)
            self.fight.clear_timers()
        return combatant

    def set_up(
        self,
        sheet: int,
        my_marks: list[HeldMark],
        target_sheet: int,
        target_marks: list[HeldMark],
        gap: int,
    ) -> None:
        """Place dummies of two stat blocks `gap` squares apart, as `me` and `target`.

        Each holds its marks as though the other had given them.
        """
        self.me = self.dummy(sheet)
        self.target = self.dummy(target_sheet)
        self.fight.ground.set_position(self.target, east=0)
        # One dummy plays both parts if the stat blocks are the same.
        my_place = 0 if self.me is self.target else gap + self.target.extra
        self.fight.ground.set_position(self.me, my_place)
        marks.hold(self.me, [_as_given_by(held, self.target) for held in my_marks])
        marks.hold(self.target, [_as_given_by(held, self.me) for held in target_marks])

    def blows(self, orders: list[CompiledOrder]) -> Outcome:
        """Return the average outcome of landing each of these orders once."""
        return self._average(lambda: self._land(orders))

    def pulse(self, trigger: Trigger) -> Outcome:
        """Return the average outcome of one firing of a trigger of the target's last mark.

        `me` stands in for a neighbour of the target.
        """
        fired = triggers.of_mark(self.target, self.target.marks[-1], trigger)
        self.fight.ground.add_to_index(self.me)
        outcome = self._average(lambda: rolls.work_out_trigger(self.fight, fired))
        self.fight.ground.remove_from_index(self.me)
        return outcome

    def interval(self, trigger: Trigger) -> int:
        """Return the native ticks between the repeats of a trigger on the target."""
        if trigger.every is None:  # it goes off as each turn begins
            return self.fight.rounds.length
        return max(1, trigger.every.value(self._context(self.target, order=None).as_preview()))

    def chance_to_break(self, order: CompiledOrder, rule: Break, damage: int) -> float:
        """Return the chance that so much damage interrupts an order, under this break.

        That is the share of the plays in which the break applies, and no save avoids it.
        """
        context = self._context(self.me, order)
        chance = 0.0
        context.amount = damage
        context.purpose = BREAK
        self.enumerator = enumerator = EvenlySpreadDice(ROUGHLY)
        while enumerator.advance():
            if rule.applies is None or rule.applies.value(context):
                save = rule.save
                against = rule.against
                if save is None or against is None or save.value(context) < against.value(context):
                    chance += enumerator.chance
        return chance

    def _dice(self, roller: int, why: Purpose, count: int, faces: int, summed: bool) -> list[int]:
        """Supply the dice of the outcome that is being enumerated, in place of random ones."""
        if summed:
            return [self.enumerator.total(count, faces)]
        return [self.enumerator.die(faces) for _ in range(count)]

    def _context(self, me: Combatant, order: CompiledOrder | None) -> Context:
        """Return a context in which one dummy acts on the other."""
        target = self.target if me is self.me else self.me
        context = Context(self.fight, self.fight.lane_of(me), order, target, RULE)
        context.source = Source(
            me.index, action_id=0, ability=None if order is None else order.ability, cause=""
        )
        return context

    def _land(self, orders: list[CompiledOrder]) -> None:
        """Roll the effects of each order once, from `me` to the target.

        What a zone is expected to do in one round is then queued, for `_follow_up` to roll.
        """
        for order in orders:
            context = self._context(self.me, order)
            rolls.work_out(order.ability.effects, context)
            rolls.work_out(order.ability.own_effects, context)
        for pending in self.fight.tick.pending:
            trigger = pending.effect.expected_later()
            if trigger is not None:
                fired = Fired(
                    trigger, self.me.index, self.target.index, amount=0, source=pending.source
                )
                self.fight.tick.fired.append(fired)

    def _average(self, play: Callable[[], None]) -> Outcome:
        """Call `play` over and over with different dice, and return its mean outcome.

        Above ROUGHLY plays, try every way that the dice can fall. If there are too many ways, or
        for a rough estimate, use an even spread of them.
        """
        if self.max_plays > ROUGHLY:
            exhaustive = ExhaustiveDice(self.max_plays)
            outcome = self._play_through(play, exhaustive)
            if exhaustive.is_complete:
                outcome.is_exact = True
                return outcome
        outcome = self._play_through(play, EvenlySpreadDice(min(self.max_plays, _MAX_SPREAD_PLAYS)))
        has_only_missed = outcome.attacks > 0 and outcome.hits == 0
        if has_only_missed and self.max_plays < _PLAYS_FOR_A_LONG_SHOT:
            return self._play_through(play, EvenlySpreadDice(_PLAYS_FOR_A_LONG_SHOT))
        return outcome

    def _play_through(self, play: Callable[[], None], enumerator: DiceEnumerator) -> Outcome:
        """Run a play for each way that the enumerator's dice fall, and return the mean outcome."""
        self.enumerator = enumerator
        outcome = Outcome()
        chance_by_damage = dict[int, float]()
        my_pools = _pool_levels(self.me)
        target_pools = _pool_levels(self.target)
        while enumerator.advance():
            try:
                play()
                self._follow_up()
            except FightError:
                pass  # a real fight reports the error, if it ever gets there
            enumerator.end_play()
            damage = self._record_play(outcome, enumerator.chance)
            if damage > 0:
                chance_by_damage[damage] = chance_by_damage.get(damage, 0.0) + enumerator.chance
            _restore_pools(self.me, my_pools)
            _restore_pools(self.target, target_pools)
        outcome.finish()
        outcome.damage_chance = sum(chance_by_damage.values()) if chance_by_damage else 0.0
        outcome.damage_quartiles = _in_shares(chance_by_damage, outcome.damage_chance / SHARES)
        return outcome

    def _follow_up(self) -> None:
        """Roll the triggers and the delayed effects that a play set off, a few levels deep."""
        fight = self.fight
        for _ in range(_MAX_TRIGGER_DEPTH):
            if not fight.tick.fired and not fight.timers:
                return
            due = fight.tick.fired
            fight.tick.fired = []
            for timers in fight.timers.values():
                due += [
                    timer.fired for timer in timers if timer.alarm is Alarm.FIRE and timer.fired
                ]
            fight.clear_timers()
            for fired in due:
                rolls.work_out_trigger(fight, fired)

    def _record_play(self, outcome: Outcome, chance: float) -> int:
        """Add a play with this chance to the outcome, undo it, and return the target's damage."""
        tick = self.fight.tick
        health = self.target.health
        damage = health.harm + health.bled
        outcome.harm += chance * damage
        if self.me is not self.target:
            outcome.harm_to_me += chance * self.me.health.harm
        for gear in self.me.gear:
            outcome.attacks += chance * gear.attacks
            outcome.hits += chance * gear.hits
            gear.attacks = gear.hits = 0
        for pending in tick.pending:
            on_me = pending.on != self.target.index
            pending.effect.report(outcome, pending, on_me, chance)
        wounds.forget_wave(self.fight)
        tick.pending.clear()
        tick.fired.clear()
        self.fight.clear_timers()
        return damage


def _pool_levels(who: Combatant) -> list[int]:
    """Return what is in each of a combatant's pools."""
    return [who.pool_level(index) for index in range(len(who.pools))]


def _restore_pools(who: Combatant, levels: list[int]) -> None:
    """Put a combatant's pools back to these levels."""
    for index, level in enumerate(levels):
        if who.pool_level(index) != level:
            who.set_pool_level(index, level)


def _on_open_ground(plan: Plan) -> Plan:
    """Return the plan without walls or cover, which are the same for every option.

    Agents and scripts are left out too, as they refer back to the evaluator that keeps this fight.
    The garbage collector does not look inside a `Combatant`, so it would never free that cycle.
    """
    policy = Tactic("estimate", lines=[], reactions=[], offers={})
    sheets = {roster_entry.sheet.index: roster_entry.sheet for roster_entry in plan.recruits}
    bare = {index: replace(sheet, policy=policy, script=[]) for index, sheet in sheets.items()}
    roster = [
        replace(roster_entry, sheet=bare[roster_entry.sheet.index])
        for roster_entry in plan.recruits
    ]
    return replace(plan, terrain=plan.terrain.cleared(), recruits=roster)


def _as_given_by(held: HeldMark, other: Combatant) -> HeldMark:
    """Return a copy of a held mark that names another combatant as its giver."""
    source = Source(other.index, action_id=0, ability=None, cause="")
    return HeldMark(held.mark, held.amount, held.expires, other.index, source, held.serial)


def _in_shares(chance_by_damage: dict[int, float], share: float) -> list[float]:
    """Split a spread of damage into SHARES equally likely parts, and return the mean of each.

    `share` is the chance of one part. The lowest damage comes first.
    """
    means = [0.0] * (SHARES if chance_by_damage else 0)
    # Lay the amounts end to end on a line from 0 to SHARES, each as long as it is likely.
    start = 0.0
    for damage in sorted(chance_by_damage):
        end = start + chance_by_damage[damage] / share
        for part in range(int(start), min(SHARES, int(end) + 1)):
            overlap = min(end, part + 1.0) - max(start, float(part))
            means[part] += damage * overlap
        start = end
    return means
