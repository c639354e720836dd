"""Between two fights of a day, the party tends its fallen, heals, waits and rests.

All this is played on the fight that has just ended, with its own effects and triggers. So there is
no second set of rules for healing, or for the end of a condition.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, final

from des.engine.arrivals import arrive
from des.engine.effects import snapshots, wounds
from des.engine.plan.clock import NEVER
from des.engine.plan.dice import CHOICE, RULE
from des.engine.plan.orders import NOBODY
from des.engine.plan.rules import Moment, Stacking
from des.engine.plan.tables import UNLIMITED
from des.engine.referee import apply_pending, settle_triggers
from des.engine.rules import marks, pools, rolls
from des.engine.state import events
from des.engine.state.combatant import Combatant, Status
from des.engine.state.context import Context, value_for
from des.engine.state.day import Snapshot
from des.engine.state.fight import Fight
from des.engine.state.pending import Alarm, HeldMark, Source, Timer
from des.engine.utility.evaluator import Evaluator
from des.engine.utility.options import Option

# What comes back when. Each also comes back at all that are greater.
EACH_FIGHT: Final = 0
SHORT_REST: Final = 1
LONG_REST: Final = 2
NOT_TODAY: Final = 3

_ROUNDS_PLAYED: Final = 10  # of repeating and delayed effects, such as poison, after a fight
_MAX_CURES: Final = 200  # at one time; more would only be an endless cure that does not work
_MAX_REFILLS: Final = 1_000  # of one pool, at one time
_HURT: Final = 0.7  # below this share of hit points, one is worth a spell or a power
_BADLY_HURT: Final = 0.5  # and below this, a potion or a scroll
_WELL_USED: Final = 0.75  # the share of such healing that must count, for one who is up


@final
@dataclass(eq=False, kw_only=True)
class Cure:
    """A spell, power or item with which a member of the party can heal."""

    option: Option
    comes_back: int  # when what it spends does; EACH_FIGHT if it spends nothing
    weight: int  # how dear a use is, such as the level of its slot
    is_consumed: bool  # it is a potion or the like, with few uses that never come back


@final
@dataclass(eq=False, kw_only=True)
class Traveller:
    """One who is in every fight of the day, as one of those fights has it."""

    index: int  # among the fight's combatants
    cures: list[Cure]
    gear_comes_back: list[int]  # by gear
    pools_come_back: list[int]  # by pool
    fills: list[bool]  # by pool: a rest fills it, and does not put it back to its start
    lingering: dict[str, int]  # the marks that outlast a fight, and what a long rest takes off each


@final
class Respite:
    """The time after one fight of a day, until the next begins."""

    def __init__(self, fight: Fight, travellers: list[Traveller], evaluator: Evaluator) -> None:
        self.fight: Final = fight
        self.travellers: Final = travellers
        self.party: Final = [fight.combatants[traveller.index] for traveller in travellers]
        self.evaluator: Final = evaluator
        self.refilled_at = fight.now  # pools have been refilled for the time until this tick

    def gather(self) -> None:
        """Bring together all who are alive, with those who fled or took no part, and clear up."""
        fight = self.fight
        tick = fight.tick
        tick.timers = None
        fight.shots = []
        for me in self.party:
            if me.health.status is Status.TO_COME:
                self._bring_in(me)
            elif me.health.status is Status.FLED:
                wounds.come_back(fight, me)
        for traveller in self.travellers:
            me = fight.combatants[traveller.index]
            for held in me.marks:
                is_of_this_fight = not self._outlasts_fight(traveller, held)
                if is_of_this_fight and marks.is_dying(me):
                    continue  # first aid is yet to end it
                if is_of_this_fight or snapshots.is_kept_up(fight, me, held):
                    marks.end(fight, me, held)
        fight.zones = []
        self._settle()

    def tend(self) -> None:
        """Stop the bleeding of the dying, if anyone is able to."""
        fight = self.fight
        for me in self.party:
            helper = self._able_friend(me) if marks.is_dying(me) else None
            if helper is not None:
                marks.happen(fight, me, Moment.STABILIZED, helper)
                events.stable(fight, Source(helper.index, 0, None, ""), me)
        self._settle()

    def heal(self, rest: int, only_fallen: bool) -> None:
        """Use cures for as long as any is worth it, on the worst hurt first.

        Whatever the coming `rest` brings back is used freely. With `only_fallen`, all else is kept
        for those who are down, as the rest will heal the others.
        """
        for _ in range(_MAX_CURES):
            if not self._use_a_cure(rest, only_fallen):
                return

    def play_on(self, seconds: float) -> float:
        """Play the first rounds of what still acts on the party, and return how long that took.

        It takes no more than `seconds`.
        """
        fight = self.fight
        began = fight.now
        until = fight.after(_ROUNDS_PLAYED * fight.rounds.length)
        until = min(until, began + round(seconds / fight.clock.played_seconds))
        while fight.timers:
            tick = min(fight.timers)
            if tick > until:
                break
            fight.now = tick
            timers = [timer for timer in fight.take_timers() or [] if self._concerns_party(timer)]
            if timers:
                fight.tick.timers = timers
                self._settle()
        return (fight.now - began) * fight.clock.played_seconds

    def wait(self, seconds: float) -> None:
        """Let time pass, in which marks run out and pools refill."""
        fight = self.fight
        until = fight.now + max(0, round(seconds / fight.clock.played_seconds))
        for _ in range(marks.MAX_MARKS):  # the end of one mark may give another
            soonest = NEVER
            for me in self.party:
                for held in me.marks:
                    soonest = min(soonest, held.expires)
            if soonest > until:
                break
            fight.now = max(fight.now, soonest)
            for me in self.party:
                marks.expire(fight, me)
            self._settle()
        fight.now = until
        for me in self.party:
            self._refill(me, fight.clock.in_native(until - self.refilled_at))
        self.refilled_at = until

    def rest(self, rest: int) -> None:
        """Bring back all that comes back with this rest, and set off the rest's triggers."""
        fight = self.fight
        for traveller in self.travellers:
            me = fight.combatants[traveller.index]
            if not _is_alive(me):
                continue
            self._restore(traveller, me, rest)
            if rest == LONG_REST:
                self._recover(traveller, me)
                marks.happen(fight, me, Moment.LONG_REST, None)
            elif rest == SHORT_REST:
                marks.happen(fight, me, Moment.SHORT_REST, None)
        self._settle()

    def restore_max_hp(self, max_hp_lost: list[int]) -> None:
        """Undo what has lowered or raised each traveller's maximum hit points."""
        for place, me in enumerate(self.party):
            if _is_alive(me):
                wounds.lower_max_hp(self.fight, me, -max_hp_lost[place])

    def leave(self, max_hp_lost: list[int]) -> list[Snapshot]:
        """Return the state in which each traveller goes on to the next fight."""
        origins: list[Source] = []
        found = []
        for place, me in enumerate(self.party):
            earlier = None if self.fight.day is None else self.fight.day.snapshots.get(me.index)
            if earlier is not None and earlier.status is Status.DEAD:
                found.append(earlier)  # it never entered this fight
                continue
            traveller = self.travellers[place]
            # There has been time to stand up, and so on.
            lasting = [held for held in me.marks if self._outlasts_fight(traveller, held)]
            marks.hold(me, lasting)
            found.append(snapshots.take(self.fight, me, max_hp_lost[place], origins))
        return found

    def _outlasts_fight(self, traveller: Traveller, held: HeldMark) -> bool:
        """Return whether a mark has a time limit, lingers, or is of a spell that is kept up."""
        if held.expires != NEVER or held.mark.name in traveller.lingering:
            return True
        for caster in self.party:
            for other in caster.marks:
                is_kept_up = other.mark.stacking is Stacking.EXCLUSIVE and other.expires != NEVER
                if is_kept_up and other.source.has_origin_of(held.source):
                    return True
        return False

    def _bring_in(self, me: Combatant) -> None:
        """Put on the field one who took no part, as it was down or had yet to arrive."""
        fight = self.fight
        snapshot = None if fight.day is None else fight.day.snapshots.get(me.index)
        journal = fight.journal
        fight.journal = None  # its state is no news
        fight.score.add(me.side)
        arrive(fight, [me])
        if snapshot is not None and snapshot.status is Status.DOWN:
            wounds.lay_down(fight, me)
        self._settle()
        fight.journal = journal

    def _settle(self) -> None:
        """Apply all that is pending, and all that follows from it."""
        apply_pending(self.fight)
        settle_triggers(self.fight)

    def _able_friend(self, me: Combatant) -> Combatant | None:
        """Return someone on a combatant's side who is up."""
        for other in self.party:
            if other.side == me.side and other.is_up():
                return other
        return None

    def _concerns_party(self, timer: Timer) -> bool:
        """Return whether a timer is for an effect on one of the party."""
        fired = timer.fired
        whom = timer.combatant
        if timer.alarm is Alarm.FIRE and fired is not None:
            if fired.trigger.name == "arrival":
                return False  # the shots are no longer in flight
            whom = whom if fired.target == NOBODY else fired.target
        elif timer.alarm is not Alarm.REPEAT and timer.alarm is not Alarm.EXPIRE:
            return False
        return any(me.index == whom for me in self.party)

    def _use_a_cure(self, rest: int, only_fallen: bool) -> bool:
        """Use the best cure on the worst hurt for whom there is one. Return whether any was."""
        hurt = [
            (me.health.hp / me.health.max_hp, place)
            for place, me in enumerate(self.party)
            if _is_alive(me) and me.health.hp < me.health.max_hp
        ]
        for _, place in sorted(hurt):
            patient = self.party[place]
            best: Cure | None = None
            best_healer = patient
            best_worth = 0.0
            for traveller in self.travellers:
                healer = self.fight.combatants[traveller.index]
                for cure in traveller.cures:
                    is_free = cure.comes_back <= rest
                    if only_fallen and not is_free and not patient.is_down():
                        continue
                    worth = self._worth(healer, cure, patient, is_free)
                    if worth > best_worth:
                        best = cure
                        best_healer = healer
                        best_worth = worth
            if best is not None:
                self._use(best_healer, best, patient)
                return True
        return False

    def _worth(self, healer: Combatant, cure: Cure, patient: Combatant, is_free: bool) -> float:
        """Return how good a cure would be for a patient, or 0 if it is not to be used.

        What is free comes first, and what is consumed last. Otherwise it goes by the hit points
        that it is expected to restore, for its weight.
        """
        health = patient.health
        share = health.hp / health.max_hp
        if not is_free and share >= (_BADLY_HURT if cure.is_consumed else _HURT):
            return 0.0
        if not self._can_use(healer, cure, patient):
            return 0.0
        healing = self.evaluator.outcome(self.fight.plan, cure.option, healer, patient, 1).healing
        if healing <= 0:
            return 0.0
        useful = min(healing, float(health.max_hp - health.hp))
        if not is_free and patient.is_up() and share >= _BADLY_HURT:
            if useful < _WELL_USED * healing:
                return 0.0
        for other in self._caught(healer, cure, patient)[1:]:
            useful += min(healing, float(other.health.max_hp - other.health.hp))
        rank = 2.0 if is_free else 0.0 if cure.is_consumed else 1.0
        return rank + useful / (useful + cure.weight)

    def _can_use(self, healer: Combatant, cure: Cure, patient: Combatant) -> bool:
        """Return whether the rules let a healer use a cure on a patient, once it is beside it."""
        ability = cure.option.ability
        if healer.side != patient.side or not healer.is_up() or healer.helpless:
            return False
        if ability.gear >= 0 and healer.gear[ability.gear].left == 0:
            return False
        is_for_itself = ability.reach == 0 and ability.area < 0
        if is_for_itself and patient is not healer:
            return False
        context = Context(
            self.fight, self.fight.lane_of(healer), cure.option.order, patient, CHOICE
        )
        for test in (ability.needs, ability.can_use):
            if test is not None and not test.value(context):
                return False
        for cost in ability.costs:
            is_of_turn = healer.sheet.pools[cost.pool].per_turn
            if not is_of_turn and pools.short_of(context, [cost]):
                return False
        return not marks.forbid_use(healer, ability)

    def _caught(self, healer: Combatant, cure: Cure, patient: Combatant) -> list[Combatant]:
        """Return the patient and, for a cure with an area, the others who are hurt."""
        ability = cure.option.ability
        caught = [patient]
        if ability.area >= 0:
            for other in self.party:
                is_hurt = _is_alive(other) and other.health.hp < other.health.max_hp
                if is_hurt and other is not patient and other.side == healer.side:
                    caught.append(other)
        return caught[: ability.max_targets] if ability.max_targets else caught

    def _use(self, healer: Combatant, cure: Cure, patient: Combatant) -> None:
        """Pay for a cure, and roll its effects."""
        fight = self.fight
        ability = cure.option.ability
        context = Context(fight, fight.lane_of(healer), cure.option.order, patient, RULE)
        fight.actions += 1
        context.source = Source(healer.index, fight.actions, ability, "")
        if ability.area >= 0:
            context.caught = self._caught(healer, cure, patient)
        pools.pay(context, ability.costs)
        if ability.gear >= 0:
            gear = healer.gear[ability.gear]
            gear.begun += 1
            gear.finished += 1
            pools.spend_use(fight, healer, gear)
        rolls.work_out(ability.effects, context)
        rolls.work_out(ability.own_effects, context)
        self._settle()
        if patient.is_up():
            marks.happen(fight, patient, Moment.STANDS, None)  # so that it can heal in its turn
            self._settle()

    def _refill(self, me: Combatant, native_ticks: int) -> None:
        """Refill a combatant's pools as often as they would in so long."""
        fight = self.fight
        for index, pool in enumerate(me.sheet.pools):
            if pool.refill is None or not _is_alive(me):
                continue
            most = value_for(fight, me, pool.most, RULE)
            times = native_ticks // max(1, value_for(fight, me, pool.every, RULE))
            for _ in range(min(times, _MAX_REFILLS)):
                if me.pool_level(index) >= most:
                    break
                pools.refill(fight, me, index)

    def _restore(self, traveller: Traveller, me: Combatant, rest: int) -> None:
        """Give back the uses and the pools that come back with this rest."""
        for index, gear in enumerate(me.gear):
            if traveller.gear_comes_back[index] <= rest and gear.left != UNLIMITED:
                gear.left = gear.item.uses
        for index, pool in enumerate(me.sheet.pools):
            if pool.kept_in < 0 and traveller.pools_come_back[index] <= rest:
                level = pool.most if traveller.fills[index] else pool.start
                me.set_pool_level(index, max(0, value_for(self.fight, me, level, RULE)))

    def _recover(self, traveller: Traveller, me: Combatant) -> None:
        """Take off each lingering mark as much as a long rest does."""
        for name, recovers in traveller.lingering.items():
            left = recovers
            for held in me.marks:
                if held.mark.name != name or left <= 0:
                    continue
                if held.amount <= left:
                    marks.end(self.fight, me, held)
                else:
                    self._lessen(me, held, left)
                left -= held.amount

    def _lessen(self, me: Combatant, held: HeldMark, amount: int) -> None:
        """Lower the amount of a mark that a combatant keeps."""
        less = HeldMark(
            held.mark, held.amount - amount, held.expires, held.against, held.source, held.serial
        )
        less.ends_on = held.ends_on
        marks.hold(me, [less if other is held else other for other in me.marks])


def add_tallies(total: Combatant, part: Combatant) -> bool:
    """Add what a combatant did in one fight to its record for the day, and copy how it ended.

    Return whether it took part.
    """
    if not part.health.max_hp:
        return False
    part.health.copy_to(total.health)
    mine = total.tally
    more = part.tally
    mine.contact_at = min(mine.contact_at, more.contact_at)
    mine.falls += more.falls
    mine.damage += more.damage
    mine.damage_taken += more.damage_taken
    mine.healing += more.healing
    mine.interrupts_given += more.interrupts_given
    mine.interrupts_taken += more.interrupts_taken
    mine.ticks_lost += more.ticks_lost
    mine.steps += more.steps
    for index, used in enumerate(part.gear):
        gear = total.gear[index]
        gear.left = used.left
        gear.begun += used.begun
        gear.finished += used.finished
        gear.interrupted += used.interrupted
        gear.ticks_lost += used.ticks_lost
        gear.spent += used.spent
        gear.attacks += used.attacks
        gear.before_contact += used.before_contact
        gear.hits += used.hits
        gear.damage += used.damage
        gear.healing += used.healing
    return True


def _is_alive(me: Combatant) -> bool:
    """Return whether a combatant is on the field, up or down."""
    return me.is_up() or me.is_down()
