"""How much a combatant counts for in a fight, and how much of that an outcome takes or gives.

As in Lanchester's square law, its strength is the root of the damage that it deals in a tick times
the ticks that it can last. So a blow is worth most on one who is dangerous and nearly down.
"""

from __future__ import annotations

from collections.abc import Callable
from math import sqrt
from threading import RLock
from typing import Final, final

from mypy_extensions import i64

from des.engine.plan.clock import NEVER
from des.engine.plan.lineup import Plan, Sheet
from des.engine.plan.lists import is_among
from des.engine.plan.rules import Kind, Mark, Moment
from des.engine.plan.tables import UNLIMITED
from des.engine.rules import marks
from des.engine.state.combatant import Combatant
from des.engine.state.dice_source import mix
from des.engine.state.fight import Fight
from des.engine.state.outcome import Given, Outcome
from des.engine.state.pending import HeldMark
from des.engine.utility.estimator import OutcomeEstimator
from des.engine.utility.options import Option, length_of

_FOES: Final = 4  # kinds of enemy that a stat block is measured against
_KEPT: Final = 5_000  # outcomes for one option
_LEAST_RATE: Final = 1e-3  # even the harmless have to be felled
_SPELLS_IN_A_FIGHT: Final = 3
_CAUGHT: Final = 2.0  # by an area, as a rule
_MIDWAY: Final = 0.7  # of the rest of the fight is what one combatant can expect to see
_WORD: Final = 0xFFFF_FFFF
_NO_MARKS: Final[list[HeldMark]] = []
_ESTIMATOR_LOCK: Final = RLock()  # the estimator has one fight, which threads must take turns with


@final
class Measure:
    """What is known of a stat block before the fight. Rates are hit points a native tick."""

    def __init__(self) -> None:
        self.deals = _LEAST_RATE
        self.shoots: Final[dict[int, float]] = {}  # in place of that, by the missile in hand
        self.takes = _LEAST_RATE  # from one enemy
        self.spells: Final[list[Option]] = []  # those that run out, with what each adds to `deals`:
        self.adds: Final[list[float]] = []
        self.weight = 1.0  # its strength at one hit point, with no spells


@final
class Pulse:
    """What a mark does by itself in a native tick."""

    def __init__(self) -> None:
        self.harm = 0.0  # below 0, it heals
        self.harm_to_enemy = 0.0  # who stands beside its bearer
        self.ends = 0.0


@final
class Shift:
    """What a mark does to the damage that its bearer deals and takes, as shares of the old."""

    def __init__(self, deals: float, takes: float, pulse: Pulse) -> None:
        self.deals: Final = deals
        self.takes: Final = takes
        self.pulse: Final = pulse


@final
class Evaluator:
    """One for each scenario. All that it keeps follows from the plan, so no fight sways another.

    `options_of` gives the attacks and spells of a stat block, whatever its agent.
    """

    def __init__(self, sheets: int, options_of: Callable[[int], list[Option]]) -> None:
        self._compile_options: Final = options_of
        self._estimator: OutcomeEstimator | None = None
        self._options: Final[list[list[Option] | None]] = [None] * sheets
        self._measures: Final[list[Measure | None]] = [None] * sheets
        self._foes: Final[dict[int, list[Sheet]]] = {}
        self._pulses: Final[dict[tuple[int, int, Mark, int], Pulse]] = {}
        self._shifts: list[dict[int, Shift]] = [{} for _ in range(sheets)]

    def outcome(
        self, plan: Plan, option: Option, me: Combatant, target: Combatant, gap: int
    ) -> Outcome:
        """Return the average outcome of an option on a target, from a cache if it has been
        estimated.
        """
        at = target.sheet.index
        if me.marks or target.marks or (option.ability.missile and gap > 1):
            return self._outcome(plan, option, me.sheet, me.marks, target.sheet, target.marks, gap)
        if not option.plain:
            option.plain += [None] * len(self._measures)
        outcome = option.plain[at]
        if outcome is None:
            outcome = self._outcome(plan, option, me.sheet, _NO_MARKS, target.sheet, _NO_MARKS, 1)
            option.plain[at] = outcome
        return outcome

    def lifetime(self, plan: Plan, who: Combatant) -> float:
        """Return native ticks that it would last against one enemy."""
        return float(max(1, who.health.hp)) / self._measure(plan, who).takes

    def strength(self, plan: Plan, who: Combatant) -> float:
        """Return a combatant's strength at one hit point.

        Strength grows as the root of hit points.
        """
        measure = self._measure(plan, who)
        if not measure.spells and not who.held.item.missile:
            return measure.weight
        return sqrt(self.threat(plan, who) / measure.takes)

    def threat(self, plan: Plan, who: Combatant) -> float:
        """Return the damage that a combatant deals in a native tick, with the spells that it has
        left.
        """
        measure, best, all_told = self._measure(plan, who), 0.0, 0.0
        for at, spell in enumerate(measure.spells):
            left = min(who.gear_at(spell.ability.gear).left, _SPELLS_IN_A_FIGHT)
            if left > 0:
                best = max(best, measure.adds[at])
                all_told += measure.adds[at] * float(left) / _SPELLS_IN_A_FIGHT
        return _steady_rate(measure, who) + min(best, all_told)

    def horizon(self, fight: Fight, side: int) -> float:
        """Return native ticks that a combatant can expect to go on fighting."""
        ours = theirs = our_rate = their_rate = _LEAST_RATE
        for sector in fight.ground.sectors:
            for one in sector.members:
                if sector.side == side:
                    ours, our_rate = ours + one.health.hp, our_rate + self.threat(fight.plan, one)
                else:
                    theirs += one.health.hp
                    their_rate += self.threat(fight.plan, one)
        return max(fight.rounds.length / 4, _MIDWAY * min(ours / their_rate, theirs / our_rate))

    def chance_to_break(self, plan: Plan, option: Option, me: Combatant, damage: int) -> float:
        """Return the chance that so much damage interrupts an option."""
        chance, rule = option.breaks.get(damage), option.on_hit()
        if chance is None and rule is not None:
            with _ESTIMATOR_LOCK:
                estimator = self._get_estimator(plan)
                estimator.set_up(me.sheet.index, _NO_MARKS, me.sheet.index, _NO_MARKS, 1)
                option.breaks[damage] = chance = estimator.chance_to_break(
                    option.order, rule, damage
                )
        return chance or 0.0

    def usual_attack(self, who: Combatant) -> Option | None:
        """Return a combatant's attack with the weapon in hand, or another that has shots left."""
        at = self._usual(who)
        return None if at < 0 else self.options_of(who.sheet)[at]

    def with_mark(
        self,
        fight: Fight,
        who: Combatant,
        foe: Combatant,
        given: Given,
        horizon: float,
        wait: float,
    ) -> float:
        """Return its strength against this foe if it gets the mark after a wait,
        as a share of now.
        """
        mark, shift = given.mark, self._shift(fight.plan, who, foe, given)
        lasts = min(given.lasts, self._ends_in(fight, who, mark))
        lasts = min(min(lasts, 1 / (shift.pulse.ends + 1e-9)), horizon * horizon / (horizon + wait))
        share = lasts / horizon
        deals = 1 - share + share * self._with_spells(fight.plan, who, mark, shift)
        takes = 1 - share + share * shift.takes
        left = max(0.0, 1 - shift.pulse.harm * lasts / float(max(1, who.health.hp)))
        return sqrt(max(0.0, deals) * min(left, 2.0) / max(0.1, takes))

    def dealing(self, plan: Plan, who: Combatant, given: Given, foe: Combatant) -> float:
        """Return the damage that it deals with this mark, as a share of that without."""
        return self._with_spells(plan, who, given.mark, self._shift(plan, who, foe, given))

    def _with_spells(self, plan: Plan, who: Combatant, mark: Mark, shift: Shift) -> float:
        """Return a mark's effect on its bearer's damage, counting forbidden spells and harm to
        neighbours.
        """
        share = shift.deals
        if is_among(Kind.CAST, mark.forbids):
            share *= _steady_rate(self._measure(plan, who), who) / self.threat(plan, who)
        if shift.pulse.harm_to_enemy:
            share += _CAUGHT * shift.pulse.harm_to_enemy / self.threat(plan, who)
        return min(share, 4.0)

    def _usual(self, who: Combatant) -> int:
        """Return the index of `usual_attack` among a combatant's options, or -1."""
        found, best = -1, -1
        for at, option in enumerate(self.options_of(who.sheet)):
            if option.ability.kind is Kind.ATTACK and who.gear_at(option.ability.gear).left != 0:
                if (in_hand := _is_in_hand(option, who)) > best:
                    found, best = at, in_hand
        return found

    def _shift(self, plan: Plan, who: Combatant, foe: Combatant, given: Given) -> Shift:
        """Return how a mark would change the damage that a combatant deals to this foe and takes
        from it.
        """
        mark, shifts = given.mark, self._shifts[who.sheet.index]
        key = self._usual(foe) + 1
        key = key * (len(self.options_of(who.sheet)) + 1) + self._usual(who) + 1
        key = key * len(self._measures) + int(foe.sheet.index)
        key = (key << 35) + int(_signature(who.marks) * 7 + _key(mark, given.whole_amount()))
        shift = shifts.get(key)
        if shift is None:
            held = given.added_to(who.marks)
            wakes = mark.helpless and Moment.DAMAGED in mark.ends_on  # so it is left alone
            takes = 1.0 if wakes else self._taking(plan, who, held, foe)
            pulse = self._pulse(plan, who.sheet, foe.sheet, given)
            if len(shifts) > _KEPT:
                shifts.clear()
            shifts[key] = shift = Shift(self._dealing(plan, who, held, foe), takes, pulse)
        return shift

    def _dealing(self, plan: Plan, who: Combatant, held: list[HeldMark], foe: Combatant) -> float:
        """Return the damage that a combatant deals with these marks, as a share of what it deals
        now.
        """
        mark, option = held[-1].mark, self.usual_attack(who)
        if mark.helpless or mark.flees or Kind.ATTACK in mark.forbids:
            return 0.0
        if Moment.STANDS in mark.ends_on:
            return 0.0  # its time goes on getting up
        if option is None:
            return 1.0
        before = self._rate(plan, option, who.sheet, who.marks, foe.sheet, _NO_MARKS)
        after = self._rate(plan, option, who.sheet, held, foe.sheet, _NO_MARKS)
        return (after + _LEAST_RATE) / (before + _LEAST_RATE)

    def _taking(self, plan: Plan, who: Combatant, held: list[HeldMark], foe: Combatant) -> float:
        """Return the damage that a combatant takes with these marks, as a share of what it takes
        now.
        """
        option = self.usual_attack(foe)
        if option is None:
            return 1.0
        before = self._outcome(plan, option, foe.sheet, _NO_MARKS, who.sheet, who.marks, 1).harm
        after = self._outcome(plan, option, foe.sheet, _NO_MARKS, who.sheet, held, 1).harm
        return min(4.0, (after + _LEAST_RATE) / (before + _LEAST_RATE))

    def _ends_in(self, fight: Fight, who: Combatant, mark: Mark) -> float:
        """Return the native ticks until a mark's bearer is likely to do something that ends it."""
        ticks, option = float(NEVER), self.usual_attack(who) if mark.ends_on else None
        for moment in mark.ends_on:
            if moment is Moment.STANDS:
                ticks = min(ticks, length_of(fight, who, who.sheet.stand.ability, True))
            elif moment is Moment.BEGINS_ACTION:
                ticks = 0.0
            elif moment is Moment.ATTACKS and option is not None:
                ticks = min(ticks, option.ticks(fight, who, True))
            elif moment is Moment.MOVES and (option is None or not option.ability.missile):
                ticks = 0.0
        return ticks

    def _pulse(self, plan: Plan, sheet: Sheet, giver: Sheet, given: Given) -> Pulse:
        """Return what a mark's repeating triggers do in a native tick."""
        mark = given.mark
        key = (int(sheet.index), int(giver.index), mark, given.whole_amount())
        pulse = self._pulses.get(key)
        if pulse is None:
            pulse = Pulse()
            with _ESTIMATOR_LOCK:
                estimator = self._get_estimator(plan)
                estimator.set_up(giver.index, _NO_MARKS, sheet.index, given.added_to(_NO_MARKS), 1)
                for trigger in mark.triggers:
                    if trigger.every is not None:
                        outcome, every = estimator.pulse(trigger), estimator.interval(trigger)
                        pulse.harm += (outcome.harm - outcome.healing) / every
                        pulse.harm_to_enemy += outcome.harm_to_me / every
                        pulse.ends += outcome.removes.get(mark, 0.0) / every
            self._pulses[key] = pulse
        return pulse

    def _outcome(
        self,
        plan: Plan,
        option: Option,
        sheet: Sheet,
        held: list[HeldMark],
        other: Sheet,
        theirs: list[HeldMark],
        gap: int,
    ) -> Outcome:
        """Return the cached outcome of an option between two stat blocks with these marks, or
        estimate it.
        """
        # Only a shot is the worse for distance, and each doubling of it is tried once.
        band = (gap // 2).bit_length() if option.ability.missile else 0
        key = other.index * 32 + band
        if held or theirs:
            key += int(_signature(held) * 7 + _signature(theirs) + 1) << 20
        outcome = option.outcomes.get(key)
        if outcome is None:
            with _ESTIMATOR_LOCK:
                estimator = self._get_estimator(plan)
                estimator.set_up(sheet.index, held, other.index, theirs, (3 << band) // 2)
                outcome = estimator.blows(option.blows)
            if len(option.outcomes) > _KEPT:
                option.outcomes.clear()
            option.outcomes[key] = outcome
        return outcome

    def _rate(
        self,
        plan: Plan,
        option: Option,
        sheet: Sheet,
        held: list[HeldMark],
        other: Sheet,
        theirs: list[HeldMark],
    ) -> float:
        """Return the hit points that an option takes or gives in a native tick, between two stat
        blocks.
        """
        outcome = self._outcome(plan, option, sheet, held, other, theirs, 1)
        if outcome.rate >= 0:
            return outcome.rate
        with _ESTIMATOR_LOCK:
            estimator = self._get_estimator(plan)
            me, target = estimator.dummy(sheet.index), estimator.dummy(other.index)
            marks.hold(me, held)
            amount = outcome.harm + outcome.healing + outcome.ends * target.health.hp
            amount += min(outcome.max_hp_lost, outcome.lowers_max_hp * target.health.hp)
            for given in outcome.gives:
                amount += given.chance * target.health.hp / 2 if given.mark.helpless else 0.0
            amount *= option.landings(estimator.fight, me) / len(option.blows)
            area = _CAUGHT if option.ability.area >= 0 else 1.0
            outcome.rate = amount * area / option.ticks(estimator.fight, me, True)
        return outcome.rate

    def _measure(self, plan: Plan, who: Combatant) -> Measure:
        """Return the cached measure of a combatant's stat block."""
        measure = self._measures[who.sheet.index]
        if measure is None:
            self._measures[who.sheet.index] = measure = self._assess(plan, who)
        return measure

    def _assess(self, plan: Plan, who: Combatant) -> Measure:
        """Measure a stat block: the damage that it deals and takes in a tick, against its usual
        foes.
        """
        measure, sheet, foes = Measure(), who.sheet, self._foes_of(plan, who.side)
        options = self.options_of(sheet)
        rates = [self._rate_against(plan, option, sheet, foes) for option in options]
        for at, option in enumerate(options):
            if not _runs_out(option, sheet):
                measure.deals = max(measure.deals, rates[at])
        for at, option in enumerate(options):
            if _runs_out(option, sheet) and rates[at] > measure.deals:
                measure.spells.append(option)
                measure.adds.append(rates[at] - measure.deals)
        from_afar = _LEAST_RATE
        for at, option in enumerate(options):
            if not _runs_out(option, sheet) and option.ability.is_spell():
                from_afar = max(from_afar, rates[at])
        for at, option in enumerate(options):
            if option.ability.missile:
                weapon = option.order.weapon()
                measure.shoots[weapon] = max(measure.shoots.get(weapon, from_afar), rates[at])
        for foe in foes:
            best = 0.0
            for option in self.options_of(foe):
                if not _runs_out(option, foe):
                    best = max(best, self._rate_against(plan, option, foe, [sheet]))
            measure.takes += best / len(foes)
        # Whoever shrugs off weapons may yet fall to spells, so it is not taken to last for ever.
        measure.takes = max(measure.takes, measure.deals / 10)
        measure.weight = sqrt(measure.deals / measure.takes)
        return measure

    def _rate_against(self, plan: Plan, option: Option, sheet: Sheet, foes: list[Sheet]) -> float:
        """Return an option's rate averaged over these foes, or half its rate on oneself if it is
        helpful.
        """
        total = 0.0
        for foe in foes if option.ability.harmful else [sheet]:
            total += self._rate(plan, option, sheet, _NO_MARKS, foe, _NO_MARKS)
        return total / max(1, len(foes)) if option.ability.harmful else total / 2

    def options_of(self, sheet: Sheet) -> list[Option]:
        """Return a stat block's attacks and spells, compiling them when they
        are first asked for.
        """
        options = self._options[sheet.index]
        if options is None:
            self._options[sheet.index] = options = self._compile_options(sheet.index)
        return options

    def _foes_of(self, plan: Plan, side: int) -> list[Sheet]:
        """Return the most numerous stat blocks among a side's enemies."""
        foes = self._foes.get(side)
        if foes is None:
            counts: dict[Sheet, int] = {}
            for roster_entry in plan.recruits:
                if roster_entry.side != side and roster_entry.joins != NEVER:
                    counts[roster_entry.sheet] = counts.get(roster_entry.sheet, 0) + 1
            self._foes[side] = foes = sorted(counts, key=lambda sheet: -counts[sheet])[:_FOES]
        return foes

    def _get_estimator(self, plan: Plan) -> OutcomeEstimator:
        """Return the estimator, creating it on first use."""
        if self._estimator is None:
            self._estimator = OutcomeEstimator(plan)
        return self._estimator


def _steady_rate(measure: Measure, who: Combatant) -> float:
    """Return the damage a tick that a combatant can keep up.

    One who is shooting is judged by its bow.
    """
    if who.held.item.missile and who.held.left != 0:
        return measure.shoots.get(who.in_hand, measure.deals)
    return measure.deals


def _is_in_hand(option: Option, who: Combatant) -> int:
    """Return 2 if an option's weapon is in hand, 1 if it needs no hand,
    and 0 if it must be drawn.
    """
    return 2 if option.order.weapon() == who.in_hand else int(option.order.draw is None)


def _runs_out(option: Option, sheet: Sheet) -> bool:
    """Return whether an option is a spell or item with limited uses."""
    return option.ability.is_spell() and sheet.items[option.ability.gear].uses != UNLIMITED


def _signature(held: list[HeldMark]) -> i64:
    """Return a number of 32 bits for these marks and their amounts, in any order."""
    total: i64 = 0
    for one in held:
        total += _key(one.mark, one.amount)
    return total & _WORD


def _key(mark: Mark, amount: int) -> i64:
    """Hash a mark and its amount, for the key of a cache."""
    return mix((mark.key + (amount & _WORD)) & _WORD)
