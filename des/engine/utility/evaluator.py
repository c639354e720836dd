"""The evaluator says how much a combatant counts for, and how an outcome changes that.

As in Lanchester's square law, a combatant's strength is the square root of the damage that it deals
in a tick times the ticks that it can last. So an attack is worth most on an enemy who is dangerous
and nearly down.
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
from des.engine.plan.rules import Kind, Mark, Moment, Stacking
from des.engine.plan.tables import UNLIMITED
from des.engine.rules import marks
from des.engine.space.distance import has_enemy_within
from des.engine.state.combatant import Combatant
from des.engine.state.dice_source import mix
from des.engine.state.fight import Fight
from des.engine.state.outcome import Given, Outcome
from des.engine.state.pending import HeldMark
from des.engine.utility.estimator import OutcomeEstimator
from des.engine.utility.options import Option, length_of

_MAX_FOES: Final = 4  # kinds of enemy that a stat block is measured against
_CACHE_SIZE: Final = 5_000  # a cache with more entries is emptied
_LEAST_RATE: Final = 1e-3  # the floor of a damage rate, as even the harmless have to be felled
_LEAST_IN_ROUND: Final = 0.06  # where ticks are very short, the floor is this much a round
_SPELLS_IN_A_FIGHT: Final = 3
_TARGETS_IN_AREA: Final = 2.0  # how many an area is assumed to catch
_MIDWAY: Final = 0.7  # the share of the rest of the fight that one combatant can expect to see
_MAX_RATIO: Final = 4.0  # the most that a mark is taken to multiply damage by
_WITH_ONE_FOE_SPARED: Final = 0.7  # scales the damage of one who may not attack a certain enemy
_STUCK_OUT_OF_REACH: Final = 0.4  # likewise, of a melee fighter who cannot move to its enemies
_STUCK_IN_TURNS: Final = 0.15  # the same in turns, where its enemies know to keep away from it
_FATAL_DRAIN: Final = 12.0  # the amount of a mark that builds up at which it is taken to kill
_MAX_HP_SHARE: Final = 2.0  # the most that a healing mark is taken to multiply hit points by
_LEAST_TAKEN: Final = 0.1  # the least share of damage that is taken to get past a protective mark
_MAX_DEALT_PER_TAKEN: Final = 10  # the most damage that one is taken to deal for a point suffered
_SHORTEST_HORIZON: Final = 0.25  # in rounds
_TINY_CHANCE: Final = 1e-9  # added to a chance that is divided by, as it may be 0
_NO_ATTACK: Final = -1  # in place of the index of an option
# How ready a weapon is.
_SHEATHED: Final = 0
_ALWAYS_READY: Final = 1  # as a fist is
_IN_HAND: Final = 2
_BANDS: Final = 32  # more than there can be bands of range, each twice as far as the last
_PAIR_HASH_BITS: Final = 35  # the size of a result of `_hash_pair`
_TARGET_BITS: Final = 20  # of an outcome's key, for the target's stat block and the band of range
_LOW_32_BITS: Final = 0xFFFF_FFFF
_NO_MARKS: Final[list[HeldMark]] = []
_ESTIMATOR_LOCK: Final = RLock()  # the estimator has one fight, which threads must take turns with


@final
class Measure:
    """What is known of a stat block before the fight. Rates are hit points a native tick."""

    def __init__(self, least_rate: float) -> None:
        self.deals = least_rate  # its best damage rate that never runs out
        self.shoots: Final[dict[int, float]] = {}  # replaces `deals`, by the missile weapon in hand
        self.strikes = 0.0  # its best damage rate with a melee weapon
        self.takes = least_rate  # the damage rate that it suffers from one enemy
        self.spells: Final[list[Option]] = []  # its limited spells that do better than `deals`
        self.adds: Final[list[float]] = []  # what each of those spells adds to `deals`
        self.weight = 1.0  # its strength at one hit point, with no spells


@final
class Pulse:
    """A pulse is what a mark's repeating triggers do, on average, in a native tick."""

    def __init__(self) -> None:
        self.harm = 0.0  # damage to the bearer; below 0, it heals
        self.harm_to_enemy = 0.0  # damage to an enemy beside the bearer
        self.time_lost = 0.0  # the share of its time in which the bearer cannot attack
        self.ends = 0.0  # the chance that the mark ends


@final
class Shift:
    """A shift holds the factors by which a mark scales the damage its bearer deals and takes."""

    def __init__(self, deals: float, takes: float, pulse: Pulse) -> None:
        self.deals: Final = deals
        self.takes: Final = takes
        self.pulse: Final = pulse


@final
class Evaluator:
    """The evaluator estimates strengths and outcomes for all the fights of one scenario.

    All that it caches follows from the plan, so no fight affects another.
    """

    def __init__(
        self, sheets: int, options_of: Callable[[int], list[Option]], round_length: int
    ) -> None:
        """Start with empty caches for `sheets` stat blocks.

        `options_of` takes a stat block's index and compiles its attacks and spells.
        """
        self._compile_options: Final = options_of
        self._least_rate = min(_LEAST_RATE, _LEAST_IN_ROUND / round_length)
        self._estimator: OutcomeEstimator | None = None
        self._option_cache: Final[list[list[Option] | None]] = [None] * sheets  # by stat block
        self._measure_cache: Final[list[Measure | None]] = [None] * sheets  # by stat block
        # The helpful options of each combatant who plays `best` with no limits, by its index.
        self.aid_options: Final[dict[int, list[Option]]] = {}
        self._foe_cache: Final[dict[int, list[Sheet]]] = {}  # by side
        # by the bearer's and the giver's stat blocks, the mark and its amount
        self._pulse_cache: Final[dict[tuple[int, int, Mark, int], Pulse]] = {}
        # by the bearer's stat block, and then by `_shift_key`
        self._shift_cache: list[dict[int, Shift]] = [{} for _ in range(sheets)]

    def outcome(
        self, plan: Plan, option: Option, me: Combatant, target: Combatant, gap: i64
    ) -> Outcome:
        """Return the average outcome of an option on a target `gap` squares away, with caching."""
        my_marks = _marks_against(me, target)
        return self._outcome(plan, option, me.sheet, my_marks, target.sheet, target.marks, gap)

    def outcome_with(
        self, plan: Plan, option: Option, me: Combatant, target: Combatant, gap: i64, given: Given
    ) -> Outcome:
        """Return what `outcome` would if `me` had this mark, in place of what it has of it now."""
        other_marks = [held for held in _marks_against(me, target) if held.mark is not given.mark]
        my_marks = given.added_to(other_marks)
        return self._outcome(plan, option, me.sheet, my_marks, target.sheet, target.marks, gap)

    def lifetime(self, plan: Plan, who: Combatant) -> float:
        """Return the native ticks that a combatant would last against one enemy."""
        return float(max(1, who.health.hp)) / self._measure(plan, who).takes

    def steady_damage(self, plan: Plan, who: Combatant) -> float:
        """Return the damage that a combatant deals in a native tick, with no limited spells."""
        return _steady_rate(self._measure(plan, who), who)

    def melee_damage(self, plan: Plan, who: Combatant) -> float:
        """Return the damage that a combatant deals in a native tick with its best melee weapon."""
        return self._measure(plan, who).strikes

    def is_better_in_melee(self, plan: Plan, who: Combatant, bow: int, times: float) -> bool:
        """Return whether a combatant can deal so many `times` the damage of a missile weapon."""
        measure = self._measure(plan, who)
        return measure.strikes > times * measure.shoots.get(bow, measure.deals)

    def strength(self, plan: Plan, who: Combatant) -> float:
        """Return a combatant's strength at one hit point.

        Strength grows as the root of hit points.
        """
        measure = self._measure(plan, who)
        if not measure.spells and not who.held.item.missile:  # nothing in play can change it
            return measure.weight
        return sqrt(self.threat(plan, who) / measure.takes)

    def threat(self, plan: Plan, who: Combatant) -> float:
        """Return the damage that a combatant deals in a native tick, counting its spells left.

        Each use left adds a share of what its spell gains over the steady rate. As spells are
        cast one at a time, together they add no more than the best of them does.
        """
        measure = self._measure(plan, who)
        best_gain = 0.0
        total_gain = 0.0
        for index, spell in enumerate(measure.spells):
            uses = min(who.gear_at(spell.ability.gear).left, _SPELLS_IN_A_FIGHT)
            if uses > 0:
                best_gain = max(best_gain, measure.adds[index])
                total_gain += measure.adds[index] * float(uses) / _SPELLS_IN_A_FIGHT
        return _steady_rate(measure, who) + min(best_gain, total_gain)

    def horizon(self, fight: Fight, side: int) -> float:
        """Return the native ticks that a combatant of this side can expect to go on fighting."""
        # The sums start just above 0, so that an empty side causes no division by zero.
        our_hp = their_hp = our_rate = their_rate = self._least_rate
        for sector in fight.ground.sectors:
            for member in sector.members:
                if sector.side == side:
                    our_hp = our_hp + member.health.hp
                    our_rate = our_rate + self.threat(fight.plan, member)
                else:
                    their_hp += member.health.hp
                    their_rate += self.threat(fight.plan, member)
        until_one_side_falls = min(our_hp / their_rate, their_hp / our_rate)
        return max(fight.rounds.length * _SHORTEST_HORIZON, _MIDWAY * until_one_side_falls)

    def chance_to_break(self, plan: Plan, option: Option, me: Combatant, damage: int) -> float:
        """Return the chance that so much damage interrupts an option."""
        chance = option.break_chances.get(damage)
        rule = option.on_hit()
        if chance is None and rule is not None:  # with no rule, damage cannot interrupt it
            with _ESTIMATOR_LOCK:
                estimator = self._get_estimator(plan)
                sheet = me.sheet.index  # who deals the damage is of no account, so it plays both
                estimator.set_up(sheet, _NO_MARKS, sheet, _NO_MARKS, gap=1)
                chance = estimator.chance_to_break(option.order, rule, damage)
                option.break_chances[damage] = chance
        return chance or 0.0

    def usual_attack(self, who: Combatant) -> Option | None:
        """Return a combatant's attack with the weapon in hand, or another that has shots left."""
        index = self._usual_attack_index(who)
        return None if index == _NO_ATTACK else self.options_of(who.sheet)[index]

    def with_mark(
        self,
        fight: Fight,
        who: Combatant,
        foe: Combatant,
        given: Given,
        horizon: float,
        wait: float,
    ) -> float:
        """Return a combatant's strength against `foe` with a mark, as a share of its strength now.

        The mark would come in `wait` native ticks, and the combatant expects to fight for `horizon`
        more.
        """
        mark = given.mark
        shift = self._shift(fight.plan, who, foe, given)
        most_ticks = horizon * horizon / (horizon + wait)  # a late mark has less time to act
        lasts = min(self._expected_duration(fight, who, given, shift.pulse), most_ticks)
        # Average the damage dealt and taken over the time with the mark and the time without.
        time_marked = lasts / horizon
        dealt_share = self._dealt_share(fight.plan, who, mark, shift)
        if is_among(Kind.MOVE, mark.forbids) and _has_to_close_in(fight, who):
            dealt_share *= _STUCK_IN_TURNS if fight.rounds.has_turns else _STUCK_OUT_OF_REACH
        deals = 1 - time_marked + time_marked * dealt_share
        takes = 1 - time_marked + time_marked * shift.takes
        hp_share = max(0.0, 1 - shift.pulse.harm * lasts / float(max(1, who.health.hp)))
        # Strength is the square root of the damage dealt, times hit points, over the damage taken.
        return sqrt(max(0.0, deals) * min(hp_share, _MAX_HP_SHARE) / max(_LEAST_TAKEN, takes))

    def _expected_duration(self, fight: Fight, who: Combatant, given: Given, pulse: Pulse) -> float:
        """Return the native ticks until a mark runs out, or its bearer or its triggers end it."""
        lasts = min(given.lasts, self._ends_in(fight, who, given.mark))
        if fight.rounds.has_turns and 0 < lasts < fight.rounds.length:
            lasts = float(fight.rounds.length)  # it is there to cover one turn
        ticks_until_shaken_off = 1 / (pulse.ends + _TINY_CHANCE)
        return min(lasts, ticks_until_shaken_off)

    def _dealt_share(self, plan: Plan, who: Combatant, mark: Mark, shift: Shift) -> float:
        """Return the factor by which a mark scales all the damage that its bearer deals.

        `shift.deals` covers only the usual attack. This adds the time that the mark costs, the
        target or spells that it forbids, and the damage that it does to enemies nearby.
        """
        share = shift.deals * (1 - min(1.0, shift.pulse.time_lost))
        if mark.spares_giver:
            share *= _WITH_ONE_FOE_SPARED
        if mark.forbids_spells or is_among(Kind.CAST, mark.forbids):
            share *= _steady_rate(self._measure(plan, who), who) / self.threat(plan, who)
        if shift.pulse.harm_to_enemy:
            share += _TARGETS_IN_AREA * shift.pulse.harm_to_enemy / self.threat(plan, who)
        return min(share, _MAX_RATIO)

    def _usual_attack_index(self, who: Combatant) -> int:
        """Return the index of `usual_attack` among a combatant's options, or _NO_ATTACK."""
        best_index = _NO_ATTACK
        best_readiness = -1
        for index, option in enumerate(self.options_of(who.sheet)):
            if option.ability.kind is Kind.ATTACK and who.gear_at(option.ability.gear).left != 0:
                readiness = _readiness(option, who)
                if readiness == _IN_HAND:
                    return index
                if readiness > best_readiness:
                    best_index = index
                    best_readiness = readiness
        return best_index

    def _shift(self, plan: Plan, who: Combatant, foe: Combatant, given: Given) -> Shift:
        """Return how a mark would change the damage that `who` deals to `foe` and takes from it."""
        mark = given.mark
        key = self._shift_key(who, foe, given)
        shifts = self._shift_cache[who.sheet.index]
        shift = shifts.get(key)
        if shift is None:
            new_marks = given.added_to(who.marks)
            # Enemies leave a sleeper alone, so it gains them nothing that it is easier to hit.
            is_sleep = mark.helpless and Moment.DAMAGED in mark.ends_on
            takes = 1.0 if is_sleep else self._taken_ratio(plan, who, new_marks, foe)
            pulse = self._pulse(plan, who.sheet, foe.sheet, given)
            if len(shifts) > _CACHE_SIZE:
                shifts.clear()
            shift = Shift(self._dealt_ratio(plan, who, new_marks, foe), takes, pulse)
            shifts[key] = shift
        return shift

    def _shift_key(self, who: Combatant, foe: Combatant, given: Given) -> int:
        """Pack all that a `Shift` depends on into one number, as a tuple would be slower.

        That is both usual attacks, the foe's stat block, and a hash of the old and new marks.
        """
        # Each index of an attack has 1 added, so that _NO_ATTACK becomes 0.
        key = self._usual_attack_index(foe) + 1
        key = key * (len(self.options_of(who.sheet)) + 1) + self._usual_attack_index(who) + 1
        key = key * len(self._measure_cache) + int(foe.sheet.index)
        new_mark_hash = _hash_mark(given.mark, given.whole_amount())
        return (key << _PAIR_HASH_BITS) + int(_hash_pair(_hash_marks(who.marks), new_mark_hash))

    def _dealt_ratio(
        self, plan: Plan, who: Combatant, new_marks: list[HeldMark], foe: Combatant
    ) -> float:
        """Return the factor by which holding `new_marks` would scale the damage `who` deals.

        The last of `new_marks` is the mark that is being weighed.
        """
        mark = new_marks[-1].mark
        option = self.usual_attack(who)
        if mark.helpless or mark.flees or Kind.ATTACK in mark.forbids:
            return 0.0
        if Moment.STANDS in mark.ends_on:
            return 0.0  # its time goes on getting up
        if option is None:
            return 1.0
        before = self._rate(plan, option, who.sheet, who.marks, foe.sheet, _NO_MARKS)
        after = self._rate(plan, option, who.sheet, new_marks, foe.sheet, _NO_MARKS)
        return (after + self._least_rate) / (before + self._least_rate)

    def _taken_ratio(
        self, plan: Plan, who: Combatant, new_marks: list[HeldMark], foe: Combatant
    ) -> float:
        """Return the factor by which holding `new_marks` would scale the damage `who` takes."""
        option = self.usual_attack(foe)
        if option is None:
            return 1.0
        before = self._outcome(plan, option, foe.sheet, _NO_MARKS, who.sheet, who.marks, gap=1).harm
        after = self._outcome(plan, option, foe.sheet, _NO_MARKS, who.sheet, new_marks, gap=1).harm
        return min(_MAX_RATIO, (after + _LEAST_RATE) / (before + _LEAST_RATE))

    def _ends_in(self, fight: Fight, who: Combatant, mark: Mark) -> float:
        """Return the native ticks until a mark's bearer is likely to do something that ends it."""
        ticks = float(NEVER)
        option = self.usual_attack(who) if mark.ends_on else None
        for moment in mark.ends_on:
            if moment is Moment.STANDS:
                ticks = min(ticks, length_of(fight, who, who.sheet.stand.ability, afresh=True))
            elif moment is Moment.BEGINS_ACTION:
                ticks = 0.0
            elif moment is Moment.ATTACKS and option is not None:
                ticks = min(ticks, option.ticks(fight, who, afresh=True))
            elif moment is Moment.MOVES and (option is None or not option.ability.missile):
                ticks = 0.0  # one who does not shoot is taken to move at once
        return ticks

    def _pulse(self, plan: Plan, sheet: Sheet, giver: Sheet, given: Given) -> Pulse:
        """Return what a mark's repeating triggers do in a native tick."""
        mark = given.mark
        key = (int(sheet.index), int(giver.index), mark, given.whole_amount())
        pulse = self._pulse_cache.get(key)
        if pulse is None:
            pulse = Pulse()
            with _ESTIMATOR_LOCK:
                estimator = self._get_estimator(plan)
                estimator.set_up(
                    giver.index, _NO_MARKS, sheet.index, given.added_to(_NO_MARKS), gap=1
                )
                for trigger in mark.triggers:
                    if trigger.every is not None or trigger.moment is Moment.BEGINS_TURN:
                        outcome = estimator.pulse(trigger)
                        interval = estimator.interval(trigger)
                        pulse.harm += (outcome.harm - outcome.healing) / interval
                        pulse.harm_to_enemy += outcome.harm_to_me / interval
                        pulse.time_lost += _time_lost(outcome, float(interval), plan)
                        pulse.ends += outcome.removes.get(mark, 0.0) / interval
            self._pulse_cache[key] = pulse
        return pulse

    def _outcome(
        self,
        plan: Plan,
        option: Option,
        sheet: Sheet,
        my_marks: list[HeldMark],
        target_sheet: Sheet,
        target_marks: list[HeldMark],
        gap: i64,
    ) -> Outcome:
        """Return an option's outcome between two stat blocks with these marks, with caching."""
        band = _range_band(gap) if option.ability.missile else i64(0)
        key = _outcome_key(my_marks, target_sheet, target_marks, band)
        if not option.latest:  # on first use, make room for each stat block
            option.latest += [None] * len(self._measure_cache)
        # The outcome last used on this stat block is usually right, and is quicker than the dict.
        outcome = option.latest[target_sheet.index]
        if outcome is not None and outcome.key == key:
            return outcome
        outcome = option.outcomes.get(key)
        if outcome is None:
            with _ESTIMATOR_LOCK:
                estimator = self._get_estimator(plan)
                typical_gap = (3 << band) // 2  # the middle of the band: 1, 3, 6, 12...
                estimator.set_up(
                    sheet.index, my_marks, target_sheet.index, target_marks, typical_gap
                )
                outcome = estimator.blows(option.blows)
            outcome.key = key
            if len(option.outcomes) > _CACHE_SIZE:
                option.outcomes.clear()
            option.outcomes[key] = outcome
        option.latest[target_sheet.index] = outcome
        return outcome

    def _rate(
        self,
        plan: Plan,
        option: Option,
        sheet: Sheet,
        my_marks: list[HeldMark],
        target_sheet: Sheet,
        target_marks: list[HeldMark],
    ) -> float:
        """Return the hit points a native tick that an option takes from a target, or heals."""
        outcome = self._outcome(plan, option, sheet, my_marks, target_sheet, target_marks, gap=1)
        if outcome.rate >= 0:  # it is cached
            return outcome.rate
        with _ESTIMATOR_LOCK:
            estimator = self._get_estimator(plan)
            me = estimator.dummy(sheet.index)
            target = estimator.dummy(target_sheet.index)
            marks.hold(me, my_marks)
            amount = _in_hit_points(outcome, target.health.hp)
            # The outcome is for `blows`, but the number of blows may vary from use to use.
            amount *= option.landings(estimator.fight, me) / len(option.blows)
            has_area = option.ability.area >= 0
            targets = _TARGETS_IN_AREA if has_area else 1.0
            outcome.rate = amount * targets / option.ticks(estimator.fight, me, afresh=True)
        return outcome.rate

    def _measure(self, plan: Plan, who: Combatant) -> Measure:
        """Return the cached measure of a combatant's stat block."""
        measure = self._measure_cache[who.sheet.index]
        if measure is None:
            self._measure_cache[who.sheet.index] = measure = self._assess(plan, who)
        return measure

    def _assess(self, plan: Plan, who: Combatant) -> Measure:
        """Measure the damage a tick that a stat block deals and takes against its usual foes."""
        measure = Measure(self._least_rate)
        sheet = who.sheet
        foes = self._foes_of(plan, who.side)
        options = self.options_of(sheet)
        rates = [self._rate_against(plan, option, sheet, foes) for option in options]
        _fill_in_damage_dealt(measure, sheet, options, rates)
        _fill_in_missile_rates(measure, sheet, options, rates, self._least_rate)
        for foe in foes:
            measure.takes += self._best_steady_rate(plan, foe, victim=sheet) / len(foes)
        # Whoever shrugs off weapons may yet fall to spells, so it is not taken to last for ever.
        measure.takes = max(measure.takes, measure.deals / _MAX_DEALT_PER_TAKEN)
        measure.weight = sqrt(measure.deals / measure.takes)
        return measure

    def _best_steady_rate(self, plan: Plan, attacker: Sheet, victim: Sheet) -> float:
        """Return the damage a tick of the attacker's best option that never runs out."""
        best_rate = 0.0
        for option in self.options_of(attacker):
            if not _runs_out(option, attacker):
                best_rate = max(best_rate, self._rate_against(plan, option, attacker, [victim]))
        return best_rate

    def _rate_against(self, plan: Plan, option: Option, sheet: Sheet, foes: list[Sheet]) -> float:
        """Return the hit points a native tick that an option takes from these foes, on average.

        A helpful option is tried on its own user instead, and its healing counts half.
        """
        if not option.ability.harmful:
            return self._rate(plan, option, sheet, _NO_MARKS, sheet, _NO_MARKS) / 2
        total = 0.0
        for foe in foes:
            total += self._rate(plan, option, sheet, _NO_MARKS, foe, _NO_MARKS)
        return total / max(1, len(foes))

    def options_of(self, sheet: Sheet) -> list[Option]:
        """Return a stat block's attacks and spells, compiling them on first use."""
        options = self._option_cache[sheet.index]
        if options is None:
            self._option_cache[sheet.index] = options = self._compile_options(sheet.index)
        return options

    def _foes_of(self, plan: Plan, side: int) -> list[Sheet]:
        """Return the most numerous stat blocks among a side's enemies."""
        foes = self._foe_cache.get(side)
        if foes is None:
            counts: dict[Sheet, int] = {}
            for roster_entry in plan.recruits:
                is_reserve = roster_entry.joins == NEVER
                if roster_entry.side != side and not is_reserve:
                    counts[roster_entry.sheet] = counts.get(roster_entry.sheet, 0) + 1
            self._foe_cache[side] = foes = sorted(counts, key=lambda sheet: -counts[sheet])[
                :_MAX_FOES
            ]
        return foes

    def _get_estimator(self, plan: Plan) -> OutcomeEstimator:
        """Return the estimator, creating it on first use."""
        if self._estimator is None:
            self._estimator = OutcomeEstimator(plan)
        return self._estimator


def _fill_in_damage_dealt(
    measure: Measure, sheet: Sheet, options: list[Option], rates: list[float]
) -> None:
    """Record a stat block's best unlimited rate, and the limited spells that do better.

    `rates` holds the damage a tick of each option.
    """
    for index, option in enumerate(options):
        if not _runs_out(option, sheet):
            measure.deals = max(measure.deals, rates[index])
        if option.ability.melee:
            measure.strikes = max(measure.strikes, rates[index])
    for index, option in enumerate(options):
        if _runs_out(option, sheet) and rates[index] > measure.deals:
            measure.spells.append(option)
            measure.adds.append(rates[index] - measure.deals)


def _fill_in_missile_rates(
    measure: Measure, sheet: Sheet, options: list[Option], rates: list[float], least_rate: float
) -> None:
    """Record the damage a tick that a stat block deals with each missile weapon in hand.

    That is the weapon's own rate or, if higher, that of an unlimited spell, which needs no draw.
    """
    spell_rate = least_rate
    for index, option in enumerate(options):
        if not _runs_out(option, sheet) and option.ability.is_spell():
            spell_rate = max(spell_rate, rates[index])
    for index, option in enumerate(options):
        if option.ability.missile:
            weapon = option.order.weapon()
            measure.shoots[weapon] = max(measure.shoots.get(weapon, spell_rate), rates[index])


def _has_to_close_in(fight: Fight, who: Combatant) -> bool:
    """Return whether a combatant can do nothing from afar, and has no enemy within reach."""
    if who.held.item.missile or who.sheet.has_spells:
        return False
    return not has_enemy_within(fight, who, who.reach())


def _in_hit_points(outcome: Outcome, target_hp: int) -> float:
    """Return all that an outcome does to a target with `target_hp`, as a number of hit points.

    A kill counts as all of the target's hit points, and making it helpless as half of them. A hit
    that does no damage but builds up a mark is taken to drain an ability score.
    """
    amount = outcome.harm + outcome.healing + outcome.ends * target_hp
    amount += min(outcome.max_hp_lost, outcome.lowers_max_hp * target_hp)
    for given in outcome.gives:
        if given.mark.helpless:
            amount += given.chance * target_hp / 2
        elif (
            given.mark.stacking is Stacking.ADD
            and not given.on_me
            and outcome.hits
            and not outcome.harm
        ):
            amount += given.chance * min(1.0, given.amount / _FATAL_DRAIN) * target_hp
    return amount


def _time_lost(outcome: Outcome, interval: float, plan: Plan) -> float:
    """Return the share of an interval for which a repeating outcome stops its victim attacking."""
    share = 0.0
    for given in outcome.gives:
        mark = given.mark
        if mark.helpless or mark.flees or Kind.ATTACK in mark.forbids:
            # With turns, a mark of any length is taken to cost the whole turn.
            covered = 1.0 if plan.rounds.has_turns else min(1.0, given.lasts / interval)
            share += given.chance * covered
    return share


def _steady_rate(measure: Measure, who: Combatant) -> float:
    """Return the damage a tick that a combatant can keep up, with its bow if it is shooting."""
    if who.held.item.missile and who.held.left != 0:
        return measure.shoots.get(who.in_hand, measure.deals)
    return measure.deals


def _readiness(option: Option, who: Combatant) -> int:
    """Rank an option by how ready to use it is, where higher is readier."""
    if option.order.weapon() == who.in_hand:
        return _IN_HAND
    return _ALWAYS_READY if option.order.draw is None else _SHEATHED


def _runs_out(option: Option, sheet: Sheet) -> bool:
    """Return whether an option is a spell or item with limited uses."""
    return option.ability.is_spell() and sheet.items[option.ability.gear].uses != UNLIMITED


def _marks_against(me: Combatant, target: Combatant) -> list[HeldMark]:
    """Return a combatant's marks, without those that count only against some other target."""
    for held in me.marks:  # a new list is made only if some mark has to be left out
        if held.mark.on_target and held.against != target.index:
            return [
                kept for kept in me.marks if not kept.mark.on_target or kept.against == target.index
            ]
    return me.marks


def _range_band(gap: i64) -> i64:
    """Return the band of a shot's range: 0 for 1 square, 1 for 2-3, 2 for 4-7, and so on."""
    band: i64 = 0
    while gap > 1:
        gap >>= 1
        band += 1
    return band


def _outcome_key(
    my_marks: list[HeldMark], target_sheet: Sheet, target_marks: list[HeldMark], band: i64
) -> i64:
    """Pack all that an option's outcome depends on into one number, as a tuple would be slower."""
    key = target_sheet.index * _BANDS + band
    if my_marks or target_marks:
        marks_hash = _hash_pair(_hash_marks(my_marks), _hash_marks(target_marks))
        key += (marks_hash + 1) << _TARGET_BITS  # the 1 keeps it apart from having no marks
    return key


def _hash_marks(held_marks: list[HeldMark]) -> i64:
    """Return a 32-bit hash of these marks and their amounts, whatever their order."""
    total: i64 = 0
    for held in held_marks:
        total += _hash_mark(held.mark, held.amount)
    return total & _LOW_32_BITS


def _hash_pair(first: i64, second: i64) -> i64:
    """Combine two 32-bit hashes, so that swapping them gives another result."""
    return first * 7 + second


def _hash_mark(mark: Mark, amount: int) -> i64:
    """Hash a mark and its amount, for the key of a cache."""
    return mix((mark.key + (amount & _LOW_32_BITS)) & _LOW_32_BITS)
