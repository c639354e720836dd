"""What an action comes to on average, found by playing its effects in a fight that does not count.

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
from des.engine.state.pending import Alarm, HeldMark, Source
from des.engine.utility.dice_enumerator import DiceEnumerator, EvenlySpreadDice, ExhaustiveDice

ROUGHLY: Final = 60  # plays, which most dice divide
_FINEST: Final = 100 * ROUGHLY  # a spread gains little from more plays
SHARES: Final = 4
_DEEPEST: Final = 3  # triggers that set off triggers


@final
class OutcomeEstimator:
    """Estimates what an action does. `set_up` two combatants, and then ask what comes of it.

    With `most` above ROUGHLY, every throw of the dice is tried, unless there are more than that.
    """

    def __init__(self, plan: Plan, most: int = ROUGHLY) -> None:
        self.most = most
        self.enumerator: DiceEnumerator = EvenlySpreadDice(1)
        self.fight = fight = create_fight(_on_open_ground(plan), 0, 0, None, self._dice)
        fight.clear_timers()
        self.me = self.target = fight.combatants[0]
        self._by_sheet: Final[dict[int, Combatant]] = {}
        for combatant in fight.combatants:
            self._by_sheet.setdefault(combatant.sheet.index, combatant)

    def dummy(self, sheet: int) -> Combatant:
        """Return an unhurt combatant with this stat block,
        who takes offers as the ruleset advises.
        """
        combatant = self._by_sheet[sheet]
        if not combatant.is_up():
            self.enumerator = EvenlySpreadDice(1)
            self.enumerator.advance()
            self.fight.ground.set_position(combatant, 0)
            wounds.enter(self.fight, combatant)
            pools.fill(self.fight, combatant)
            self.fight.clear_timers()
        return combatant

    def set_up(
        self, sheet: int, held: list[HeldMark], other: int, theirs: list[HeldMark], gap: int
    ) -> None:
        """Place a dummy of each stat block, a gap apart, with these marks.

        Each mark comes from the other.
        """
        self.me, self.target = self.dummy(sheet), self.dummy(other)
        self.fight.ground.set_position(self.target, 0)
        self.fight.ground.set_position(
            self.me, 0 if self.me is self.target else gap + self.target.extra
        )
        marks.hold(self.me, [_as_given_by(one, self.target) for one in held])
        marks.hold(self.target, [_as_given_by(one, self.me) for one in theirs])

    def blows(self, orders: list[CompiledOrder]) -> Outcome:
        """Return the average outcome of landing each of these orders once."""
        return self._average(lambda: self._land(orders))

    def pulse(self, trigger: Trigger) -> Outcome:
        """Return the average outcome of one repeat of the target's last mark, on it and on a
        neighbour.
        """
        fired = triggers.of_mark(self.target, self.target.marks[-1], trigger)
        self.fight.ground.add_to_index(self.me)
        outcome = self._average(lambda: rolls.work_out_trigger(self.fight, fired))
        self.fight.ground.remove_from_index(self.me)
        return outcome

    def interval(self, trigger: Trigger) -> int:
        """Return the native ticks between the repeats of a trigger on the target."""
        assert trigger.every is not None
        return max(1, trigger.every.value(self._context(self.target, None).as_preview()))

    def chance_to_break(self, order: CompiledOrder, rule: Break, damage: int) -> float:
        """Return the chance that so much damage interrupts an order, under this break."""
        context, chance = self._context(self.me, order), 0.0
        context.amount, context.purpose = damage, BREAK
        self.enumerator = enumerator = EvenlySpreadDice(ROUGHLY)
        while enumerator.advance():
            if rule.applies is None or rule.applies.value(context):
                save, against = rule.save, rule.against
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
        context.source = Source(me.index, 0, None if order is None else order.ability, "")
        return context

    def _land(self, orders: list[CompiledOrder]) -> None:
        """Roll the effects of each order once, from `me` to the target."""
        for order in orders:
            context = self._context(self.me, order)
            rolls.work_out(order.ability.effects, context)
            rolls.work_out(order.ability.own_effects, context)

    def _average(self, play: Callable[[], None]) -> Outcome:
        """Return the average outcome of a play: over every roll if they are few, or else an even
        spread.
        """
        if self.most > ROUGHLY:
            every = ExhaustiveDice(self.most)
            outcome = self._play_through(play, every)
            if every.is_whole:
                outcome.is_exact = True
                return outcome
        return self._play_through(play, EvenlySpreadDice(min(self.most, _FINEST)))

    def _play_through(self, play: Callable[[], None], enumerator: DiceEnumerator) -> Outcome:
        """Run a play once for each way that the enumerator's dice fall, and return the weighted
        outcome.
        """
        self.enumerator, outcome, harms = enumerator, Outcome(), dict[int, float]()
        mine, theirs = _pool_levels(self.me), _pool_levels(self.target)
        while enumerator.advance():
            try:
                play()
                self._follow_up()
            except FightError:
                pass  # it is told if it ever comes to that in a real fight
            harm = self._count(outcome, enumerator.chance)
            if harm > 0:
                harms[harm] = harms.get(harm, 0.0) + enumerator.chance
            _restore_pools(self.me, mine)
            _restore_pools(self.target, theirs)
        outcome.finish()
        outcome.hurts = sum(harms.values()) if harms else 0.0
        outcome.harms = _in_shares(harms, outcome.hurts / SHARES)
        return outcome

    def _follow_up(self) -> None:
        """Roll the triggers that a play set off and the effects that it put off,
        a few levels deep.
        """
        fight = self.fight
        for _ in range(_DEEPEST):
            if not fight.tick.fired and not fight.timers:
                return
            due, fight.tick.fired = fight.tick.fired, []
            for timers in fight.timers.values():
                due += [one.fired for one in timers if one.alarm is Alarm.FIRE and one.fired]
            fight.clear_timers()
            for fired in due:
                rolls.work_out_trigger(fight, fired)

    def _count(self, outcome: Outcome, chance: float) -> int:
        """Add this play to the outcome, and wipe it away. Gives its harm."""
        tick, health = self.fight.tick, self.target.health
        harm = health.harm + health.bled
        outcome.harm += chance * harm
        if self.me is not self.target:
            outcome.harm_to_me += chance * self.me.health.harm
        for gear in self.me.gear:
            outcome.attacks += chance * gear.attacks
            outcome.hits += chance * gear.hits
            gear.attacks = gear.hits = 0
        for pending in tick.pending:
            pending.effect.report(outcome, pending, pending.on != self.target.index, chance)
        wounds.forget_wave(self.fight)
        tick.pending.clear()
        tick.fired.clear()
        self.fight.clear_timers()
        return harm


def _pool_levels(who: Combatant) -> list[int]:
    """Return what is in each of a combatant's pools."""
    return [who.pool_level(at) for at in range(len(who.pools))]


def _restore_pools(who: Combatant, levels: list[int]) -> None:
    """Put a combatant's pools back to these levels."""
    for at, level in enumerate(levels):
        if who.pool_level(at) != level:
            who.set_pool_level(at, level)


def _on_open_ground(plan: Plan) -> Plan:
    """Return the plan without walls or cover, which are the same for every option.

    With no agents or orders, which lead back to the evaluator that keeps this fight. The collector
    does not look inside a `Combatant`, so it would never free that cycle.
    """
    policy = Tactic("estimate", [], [], {})
    sheets = {roster_entry.sheet.index: roster_entry.sheet for roster_entry in plan.recruits}
    bare = {index: replace(sheet, policy=policy, script=[]) for index, sheet in sheets.items()}
    roster = [
        replace(roster_entry, sheet=bare[roster_entry.sheet.index])
        for roster_entry in plan.recruits
    ]
    return replace(plan, terrain=plan.terrain.cleared(), recruits=roster)


def _as_given_by(held: HeldMark, other: Combatant) -> HeldMark:
    """Return a copy of a held mark that names another combatant as its giver."""
    source = Source(other.index, 0, None, "")
    return HeldMark(held.mark, held.amount, held.expires, other.index, source, held.serial)


def _in_shares(harms: dict[int, float], share: float) -> list[float]:
    """Return the mean damage in each of SHARES equally likely parts of its range,
    the lowest first.
    """
    means, before = [0.0] * (SHARES if harms else 0), 0.0
    for harm in sorted(harms):
        after = before + harms[harm] / share
        for at in range(int(before), min(SHARES, int(after) + 1)):
            means[at] += harm * (min(after, at + 1.0) - max(before, float(at)))
        before = after
    return means
