"""Between two fights of a day, the party gives first aid, heals, waits and rests.

All this is played on the `Fight` that has just ended, with its own effects and triggers. So there
is no second set of rules for healing, or for the end of a condition.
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

# The kinds of rest, from the shortest. A rest also restores all that a shorter kind does.
EACH_FIGHT: Final = 0  # no rest: only the pause before the next fight
SHORT_REST: Final = 1
LONG_REST: Final = 2
NOT_TODAY: Final = 3  # for what no rest restores, such as a potion

_ROUNDS_PLAYED: Final = 10  # how long poison and the like go on acting after a fight
_MAX_CURES: Final = 200  # in one call of `heal`; it stops a free cure that heals nothing
_MAX_REFILLS: Final = 1_000  # of one pool, in one call of `wait`
_HURT: Final = 0.7  # a member below this share of its hit points is worth a spell or a power
_BADLY_HURT: Final = 0.5  # a member below this share is also worth a potion or a scroll
_LEAST_USEFUL_SHARE: Final = 0.75  # of a cure's healing, unless the patient is badly hurt

# The whole part of a cure's score. A higher priority always wins.
_FREE_PRIORITY: Final = 2.0
_SPELL_PRIORITY: Final = 1.0
_CONSUMABLE_PRIORITY: Final = 0.0


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Cure:
    """A spell, power or item with which a member of the party can heal."""

    option: Option
    restored_by: int  # the kind of rest that restores what it spends; EACH_FIGHT if it is free
    cost: int  # of one use: the level of a spell, or else 1
    is_consumable: bool  # it has few uses and no rest restores them, as with a potion
    pays_by_the_point: bool  # it spends only what the patient needs, so it wastes no healing


@final
@dataclass(eq=False, repr=False, kw_only=True)
class PartyMember:
    """A combatant who is in every fight of the day, as compiled for one of those fights."""

    index: int  # among the fight's combatants
    cures: list[Cure]
    gear_restored_by: list[int]  # for each piece of gear, the kind of rest that restores its uses
    pools_restored_by: list[int]  # the same for each pool
    rest_fills_pool: list[bool]  # for each pool; if False, a rest resets it to its `start`
    # The names of the marks with no time limit that outlast a fight, such as exhaustion. Each has
    # the amount that a long rest takes off it.
    lingering: dict[str, int]


@final
class BetweenFights:
    """The steps that the party can take after a fight. `des.study.days` puts them in order."""

    def __init__(self, fight: Fight, members: list[PartyMember], evaluator: Evaluator) -> None:
        self.fight: Final = fight
        self.members: Final = members
        self.party: Final = [fight.combatants[member.index] for member in members]
        self.evaluator: Final = evaluator
        self.refilled_at = fight.now  # pools have been refilled for the time until this tick

    def regroup(self) -> None:
        """Bring back members who fled or took no part, and end what lasts only for the fight."""
        fight = self.fight
        fight.tick.timers = None
        fight.shots = []
        for me in self.party:
            if me.health.status is Status.TO_COME:
                self._bring_in(me)
            elif me.health.status is Status.FLED:
                wounds.come_back(fight, me)
        ending = [self._marks_ending_with_fight(member) for member in self.members]
        fight.zones = []
        for me, own_ending in zip(self.party, ending, strict=True):
            # End one at a time, as a mark's `ends` trigger may read or remove the later ones.
            for held in own_ending:
                if any(other is held for other in me.marks):
                    marks.end(fight, me, held)
                    self._settle()
        self._settle()

    def stabilize_the_dying(self) -> None:
        """Stabilize each dying member without a roll, if a friend is up to give first aid."""
        fight = self.fight
        for me in self.party:
            if not marks.is_dying(me):
                continue
            helper = self._friend_who_is_up(me)
            if helper is not None:
                marks.happen(fight, me, Moment.STABILIZED, helper)
                events.stable(fight, Source(helper.index, action_id=0, ability=None, cause=""), me)
        self._settle()

    def heal(self, coming_rest: int, only_fallen: bool) -> None:
        """Use cures, on the worst hurt first, until none is worth using.

        A cure that the `coming_rest` restores counts as free, and is used on anyone who is hurt.
        With `only_fallen`, the other cures are used only on members who are down.
        """
        for _ in range(_MAX_CURES):
            if not self._use_a_cure(coming_rest, only_fallen):
                return

    def play_ongoing_effects(self, max_seconds: float) -> float:
        """Play a few more rounds of poison, regeneration and the like. Return the seconds taken."""
        fight = self.fight
        began = fight.now
        rounds_end = fight.after(_ROUNDS_PLAYED * fight.rounds.length)
        until = min(rounds_end, began + round(max_seconds / fight.clock.played_seconds))
        while fight.timers:
            next_tick = min(fight.timers)
            if next_tick > until:
                break
            fight.now = next_tick
            due = fight.take_timers() or []
            timers = [timer for timer in due if self._affects_party(timer)]
            if timers:
                fight.tick.timers = timers
                self._settle()
        return (fight.now - began) * fight.clock.played_seconds

    def wait(self, seconds: float) -> None:
        """Let time pass, so that marks expire and pools refill."""
        fight = self.fight
        until = fight.now + max(0, round(seconds / fight.clock.played_seconds))
        # The end of one mark may give another, so step from one expiry to the next, with a limit.
        for _ in range(marks.MAX_MARKS):
            next_expiry = self._next_expiry()
            if next_expiry > until:
                break
            fight.now = max(fight.now, next_expiry)
            for me in self.party:
                marks.expire(fight, me)
            self._settle()
        fight.now = until
        for me in self.party:
            self._refill_pools(me, fight.clock.in_native(until - self.refilled_at))
        self.refilled_at = until

    def finish_rest(self, rest: int) -> None:
        """Restore the uses and pools that this kind of rest restores, and fire its triggers."""
        fight = self.fight
        for member in self.members:
            me = fight.combatants[member.index]
            if not _is_alive(me):
                continue
            self._restore_resources(member, me, rest)
            if rest == LONG_REST:
                self._reduce_lingering_marks(member, me)
                marks.happen(fight, me, Moment.LONG_REST, other=None)
            elif rest == SHORT_REST:
                marks.happen(fight, me, Moment.SHORT_REST, other=None)
        self._settle()

    def restore_max_hp(self, max_hp_lost: list[int]) -> None:
        """Give each member back the maximum hit points that `max_hp_lost` lists for it."""
        for place, me in enumerate(self.party):
            if _is_alive(me):
                wounds.lower_max_hp(self.fight, me, -max_hp_lost[place])

    def take_snapshots(self, max_hp_lost: list[int]) -> list[Snapshot]:
        """Return the state in which each member enters the next fight.

        This also removes any marks gained since `regroup` that do not carry over, such as prone.
        """
        origins: list[Source] = []
        taken = []
        for place, me in enumerate(self.party):
            on_entry = self._snapshot_on_entry(me)
            if on_entry is not None and on_entry.status is Status.DEAD:
                taken.append(on_entry)  # it died earlier, and never entered this fight
                continue
            member = self.members[place]
            marks.hold(me, [held for held in me.marks if self._outlasts_fight(member, held)])
            taken.append(snapshots.take(self.fight, me, max_hp_lost[place], origins))
        return taken

    def _snapshot_on_entry(self, me: Combatant) -> Snapshot | None:
        """Return the state in which a member came to this fight, or None in the day's first."""
        day = self.fight.day
        return None if day is None else day.snapshots.get(me.index)

    def _next_expiry(self) -> int:
        """Return the tick at which the next of the party's marks expires, or NEVER."""
        soonest = NEVER
        for me in self.party:
            for held in me.marks:
                soonest = min(soonest, held.expires)
        return soonest

    def _marks_ending_with_fight(self, member: PartyMember) -> list[HeldMark]:
        """Return the marks of a member that end as soon as the fight does."""
        me = self.fight.combatants[member.index]
        ending = []
        for held in me.marks:
            if self._outlasts_fight(member, held):
                if snapshots.is_tied_to_battlefield(self.fight, me, held):
                    ending.append(held)
            elif not marks.is_dying(me):  # first aid needs the mark of dying, and ends it
                ending.append(held)
        return ending

    def _outlasts_fight(self, member: PartyMember, held: HeldMark) -> bool:
        """Return whether a mark has a time limit, lingers, or lasts while a member concentrates."""
        if held.expires != NEVER or held.mark.name in member.lingering:
            return True
        for caster in self.party:
            for other in caster.marks:
                is_exclusive = other.mark.stacking is Stacking.EXCLUSIVE  # as concentration is
                is_from_same_spell = other.source.has_origin_of(held.source)
                if is_exclusive and is_from_same_spell and other.expires != NEVER:
                    return True
        return False

    def _bring_in(self, me: Combatant) -> None:
        """Put on the field a member who took no part, because it was down or had yet to arrive."""
        fight = self.fight
        on_entry = self._snapshot_on_entry(me)
        journal = fight.journal
        fight.journal = None  # nothing about the member changes, so log nothing
        fight.score.add(me.side)
        arrive(fight, [me])
        if on_entry is not None and on_entry.status is Status.DOWN:
            wounds.lay_down(fight, me)
        self._settle()
        fight.journal = journal

    def _settle(self) -> None:
        """Apply the pending effects, and then the triggers that they fire."""
        apply_pending(self.fight)
        settle_triggers(self.fight)

    def _friend_who_is_up(self, me: Combatant) -> Combatant | None:
        """Return the first member on a combatant's side who is up, or None."""
        for other in self.party:
            if other.side == me.side and other.is_up():
                return other
        return None

    def _affects_party(self, timer: Timer) -> bool:
        """Return whether a timer is for a delayed, repeating or expiring effect on a member."""
        fired = timer.fired
        affected = timer.combatant
        if timer.alarm is Alarm.FIRE and fired is not None:
            if fired.trigger.name == "arrival":
                return False  # it lands a missile, and `regroup` has removed those in flight
            if fired.target != NOBODY:
                affected = fired.target
        elif timer.alarm is not Alarm.REPEAT and timer.alarm is not Alarm.EXPIRE:
            return False
        return any(me.index == affected for me in self.party)

    def _use_a_cure(self, coming_rest: int, only_fallen: bool) -> bool:
        """Heal the worst hurt member who is worth a cure. Return whether there was one."""
        shares_and_places = [
            (me.health.hp / me.health.max_hp, place)
            for place, me in enumerate(self.party)
            if _is_hurt(me)
        ]
        for _, place in sorted(shares_and_places):
            patient = self.party[place]
            only_free = only_fallen and not patient.is_down()
            if self._use_best_cure_on(patient, coming_rest, only_free):
                return True
        return False

    def _use_best_cure_on(self, patient: Combatant, coming_rest: int, only_free: bool) -> bool:
        """Use the party's best scoring cure on a patient. Return whether any was worth using."""
        best_cure: Cure | None = None
        best_healer = patient
        best_score = 0.0
        for member in self.members:
            healer = self.fight.combatants[member.index]
            for cure in member.cures:
                is_free = cure.restored_by <= coming_rest
                if only_free and not is_free:
                    continue
                score = self._score(healer, cure, patient, is_free)
                if score > best_score:
                    best_cure = cure
                    best_healer = healer
                    best_score = score
        if best_cure is None:
            return False
        self._use(best_healer, best_cure, patient)
        return True

    def _score(self, healer: Combatant, cure: Cure, patient: Combatant, is_free: bool) -> float:
        """Return how good a cure would be for a patient, or 0 if it should not be used.

        The score is the cure's priority, plus a fraction below 1 that grows with the hit points
        that it is expected to restore for its cost.
        """
        if not self._can_use(healer, cure, patient):
            return 0.0
        healing = self.evaluator.outcome(self.fight.plan, cure.option, healer, patient, 1).healing
        if healing <= 0:
            return 0.0
        if not is_free and not _is_worth_spending(cure, patient, healing):
            return 0.0
        restored = 0.0
        for target in self._targets(healer, cure, patient):
            restored += min(healing, float(target.health.max_hp - target.health.hp))
        priority = _CONSUMABLE_PRIORITY if cure.is_consumable else _SPELL_PRIORITY
        if is_free:
            priority = _FREE_PRIORITY
        return priority + restored / (restored + cure.cost)

    def _can_use(self, healer: Combatant, cure: Cure, patient: Combatant) -> bool:
        """Return whether the rules let a healer use a cure on a patient, ignoring distance."""
        ability = cure.option.ability
        if healer.side != patient.side or not healer.is_up() or healer.helpless:
            return False
        if ability.gear >= 0 and healer.gear[ability.gear].left == 0:
            return False
        heals_only_its_user = ability.reach == 0 and ability.area < 0
        if heals_only_its_user and patient is not healer:
            return False
        lane = self.fight.lane_of(healer)
        context = Context(self.fight, lane, cure.option.order, patient, CHOICE)
        for test in (ability.needs, ability.can_use):
            if test is not None and not test.value(context):
                return False
        for cost in ability.costs:
            # There are no turns between fights, so a cost in actions is always affordable.
            is_per_turn = healer.sheet.pools[cost.pool].per_turn
            if not is_per_turn and pools.short_of(context, [cost]):
                return False
        return not marks.forbid_use(healer, ability)

    def _targets(self, healer: Combatant, cure: Cure, patient: Combatant) -> list[Combatant]:
        """Return the patient and, for a cure with an area, the other friends who are hurt."""
        ability = cure.option.ability
        targets = [patient]
        if ability.area >= 0:
            for other in self.party:
                if _is_hurt(other) and other is not patient and other.side == healer.side:
                    targets.append(other)
        return targets[: ability.max_targets] if ability.max_targets else targets

    def _use(self, healer: Combatant, cure: Cure, patient: Combatant) -> None:
        """Pay for a cure, and roll and apply its effects."""
        fight = self.fight
        ability = cure.option.ability
        context = Context(fight, fight.lane_of(healer), cure.option.order, patient, RULE)
        fight.actions += 1
        context.source = Source(healer.index, fight.actions, ability, cause="")
        if ability.area >= 0:
            context.caught = self._targets(healer, cure, patient)
        pools.pay(context, ability.costs)
        if ability.gear >= 0:
            gear = healer.gear[ability.gear]
            gear.begun += 1
            gear.finished += 1
            pools.spend_use(fight, healer, gear)
        rolls.work_out(ability.effects, context)
        rolls.work_out(ability.own_effects, context)
        self._settle()
        if patient.is_up():  # a revived patient stands up, so that it can use its own cures
            marks.happen(fight, patient, Moment.STANDS, other=None)
            self._settle()

    def _refill_pools(self, me: Combatant, native_ticks: int) -> None:
        """Refill each pool that has a `refill`, as many times as it would in `native_ticks`."""
        fight = self.fight
        for index, pool in enumerate(me.sheet.pools):
            if pool.refill is None or not _is_alive(me):
                continue
            maximum = value_for(fight, me, pool.most, RULE)
            interval = max(1, value_for(fight, me, pool.every, RULE))
            for _ in range(min(native_ticks // interval, _MAX_REFILLS)):
                if me.pool_level(index) >= maximum:
                    break
                pools.refill(fight, me, index)

    def _restore_resources(self, member: PartyMember, me: Combatant, rest: int) -> None:
        """Restore each of a member's uses and pools that this kind of rest restores."""
        for index, gear in enumerate(me.gear):
            if member.gear_restored_by[index] <= rest and gear.left != UNLIMITED:
                gear.left = gear.item.uses
        for index, pool in enumerate(me.sheet.pools):
            stands_for_gear = pool.kept_in >= 0  # then its level is those uses, restored above
            if not stands_for_gear and member.pools_restored_by[index] <= rest:
                level = pool.most if member.rest_fills_pool[index] else pool.start
                me.set_pool_level(index, max(0, value_for(self.fight, me, level, RULE)))

    def _reduce_lingering_marks(self, member: PartyMember, me: Combatant) -> None:
        """Reduce each lingering mark by what a long rest takes off, and end any that reaches 0."""
        for name, recovery in member.lingering.items():
            to_remove = recovery  # shared among all the instances of the mark
            for held in me.marks:
                if held.mark.name != name or to_remove <= 0:
                    continue
                if held.amount <= to_remove:
                    marks.end(self.fight, me, held)
                else:
                    _reduce_mark(me, held, to_remove)
                to_remove -= held.amount


def _is_worth_spending(cure: Cure, patient: Combatant, healing: float) -> bool:
    """Return whether a patient is hurt enough for a cure that is not free.

    `healing` is the cure's average, including any that would go past the patient's maximum.
    """
    health = patient.health
    share_left = health.hp / health.max_hp
    if share_left < _BADLY_HURT:
        return True
    if cure.is_consumable or share_left >= _HURT:
        return False
    wastes_little = health.max_hp - health.hp >= _LEAST_USEFUL_SHARE * healing
    return wastes_little or cure.pays_by_the_point or patient.is_down()


def _reduce_mark(me: Combatant, held: HeldMark, amount: int) -> None:
    """Lower a held mark by `amount`. It is replaced by a copy, as forks of a fight share it."""
    reduced = HeldMark(
        held.mark, held.amount - amount, held.expires, held.against, held.source, held.serial
    )
    reduced.ends_on = held.ends_on
    marks.hold(me, [reduced if other is held else other for other in me.marks])


def add_tallies(total: Combatant, in_fight: Combatant) -> bool:
    """Add what a combatant did in one fight to its `total` for the day, and copy its health.

    Return False, and change nothing, if the combatant never entered the fight.
    """
    if not in_fight.health.max_hp:  # hit points are set on entering
        return False
    in_fight.health.copy_to(total.health)
    day_tally = total.tally
    fight_tally = in_fight.tally
    day_tally.contact_at = min(day_tally.contact_at, fight_tally.contact_at)
    day_tally.falls += fight_tally.falls
    day_tally.damage += fight_tally.damage
    day_tally.damage_taken += fight_tally.damage_taken
    day_tally.healing += fight_tally.healing
    day_tally.interrupts_given += fight_tally.interrupts_given
    day_tally.interrupts_taken += fight_tally.interrupts_taken
    day_tally.ticks_lost += fight_tally.ticks_lost
    day_tally.steps += fight_tally.steps
    for index, used in enumerate(in_fight.gear):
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


def _is_hurt(me: Combatant) -> bool:
    """Return whether a combatant is alive and below its maximum hit points."""
    return _is_alive(me) and me.health.hp < me.health.max_hp
