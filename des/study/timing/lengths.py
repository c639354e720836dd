"""This module times one member's actions, from the schedules that the engine plays."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby

from des.config.compile.abilities import Abilities, Carried, CompiledAction
from des.config.compile.schedules import in_order
from des.documents.document import slug
from des.engine.plan.formulas import Node
from des.engine.plan.lineup import Plan
from des.engine.plan.rules import Cost, Kind
from des.engine.plan.tables import Ends, Phase, Schedule
from des.engine.plan.terrain import FEET
from des.engine.rules import pools
from des.engine.state.context import Context, preview_context
from des.engine.utility.estimator import OutcomeEstimator
from des.engine.utility.turn_plan import TurnPlan
from des.formats.ruleset_file import CHANNEL
from des.study.timing.costs import CostTiming, cost_timing
from des.study.timing.preparations import Preparations
from des.study.timing.sources import Part, Sources
from des.study.timing.walk import Length, PhaseTimer
from des.study.timing.ways import Way, ways_of

_SLOW, _NORMAL, _FAST = -1, 0, 1


@dataclass(frozen=True)
class PhaseTiming:
    """How long one phase takes, and the `parts` that make up that length."""

    name: str
    length: Length | None  # None if only the fight can tell
    until: str  # what it waits for, if it is a gate
    lands: int  # how many times the action takes effect at its end
    on_hit: str  # the break that damage causes
    parts: list[Part]
    costs: list[CostTiming] = field(default_factory=list)  # paid as it begins, or for each step


@dataclass(frozen=True)
class ActionTiming:
    """How long one member takes over one action, and how often it can do it.

    `per_minute` counts blows, shots or spells when the action is done over and over.

    It waits out any cooldown. A pool that holds more than one use is taken to last, and
    `per_minute_sustained` is the rate once it is empty, where its refill cannot keep up.
    """

    ruleset: str
    side: str
    member: str
    action: str
    ability: str | None
    blows: list[str]  # the weapon of each, if it is a routine
    gait: str | None
    phases: list[PhaseTiming]
    instant: int  # how many times it takes effect as it begins
    lands_after: Length | None  # the time until it first takes effect
    length: Length | None
    scale: Part | None  # what its times are multiplied by; None if that is 1
    per_minute: float | None
    per_minute_hasted: float | None
    per_minute_slowed: float | None
    per_minute_sustained: float | None
    feet_per_minute: float | None
    costs: list[CostTiming]
    automatic: bool  # it repeats by itself, beside all else
    notes: list[str]
    preparations: list[str]  # the actions that have to come first, which no figure here counts

    @property
    def label(self) -> str:
        """Return the action's name in a table, such as "longbow", "bite, claw" or "claw x4"."""
        weapons = []
        for name, repeats in groupby(self.blows):
            count = len(list(repeats))
            if count > 2:
                weapons.append(f"{name} x{count}")
            else:
                weapons += [name] * count
        verb_is_implied = self.ability is not None and self.action in ("attack", "cast", "use")
        verb = None if verb_is_implied else self.action
        words = (verb, ", ".join(weapons) or self.ability, self.gait)
        return " ".join(word for word in words if word)

    @property
    def is_main(self) -> bool:
        """Return whether this is one of the member's main actions, and not a minor one.

        A main action uses gear, moves, costs something or is automatic. Drawing a weapon does not
        count as using it.
        """
        with_gear = bool(self.ability) and self.action != "draw"
        return with_gear or self.feet_per_minute is not None or bool(self.costs) or self.automatic


def actions_of(
    abilities: Abilities, plan: Plan, preparations: Preparations | None = None
) -> Iterator[ActionTiming]:
    """Yield a timing for all that this member can do, and with `preparations` what comes first."""
    for way in ways_of(abilities):
        first, *later = (_ActionTimer(abilities, action, plan) for action in way.actions)
        before = preparations.before(abilities, way.ability) if preparations else []
        yield first.timing(way, later, before)


class _ActionTimer:
    """This class times one action, and with it any `later` actions of the same routine."""

    def __init__(self, abilities: Abilities, compiled: CompiledAction, plan: Plan) -> None:
        """Prepare to time the action `compiled`, of the stat block that has these `abilities`."""
        uses_gear = compiled.ability.gear >= 0
        gear = abilities.carried[compiled.ability.gear] if uses_gear else None
        self.abilities = abilities
        self.gear = gear
        self.compiled = compiled
        self.plan = plan
        self.sources = Sources(abilities, gear, compiled)
        self.costs = self._cost_timings(compiled.ability.costs)
        self._phase_timers: dict[Schedule, PhaseTimer] = {}  # the cache of `_phase_timer`

    def timing(self, way: Way, later: list[_ActionTimer], preparations: list[str]) -> ActionTiming:
        """Return the timing of this action, together with the later ones of its routine."""
        compiled, group = self.compiled, self.abilities.group
        schedule = compiled.worked.schedule
        phase_timer = self._phase_timer(schedule)
        is_move = compiled.ability.kind is Kind.MOVE
        instant, phases = self._phases()
        length = phase_timer.total
        for timer in later:
            # What lands as a later action begins is counted with the phase before it.
            later_instant, later_phases = timer._phases()
            phases[-1] = replace(phases[-1], lands=phases[-1].lands + later_instant)
            phases += later_phases
            later_length = timer._phase_timer(timer.compiled.worked.schedule).total
            # If the length of any action is unknown (None), so is that of the routine.
            length = length + later_length if length and later_length else None
        per_minute = self._landings_per_minute(_NORMAL, later)
        scale = self.sources.part(
            "scale", compiled.action.scale, f"{self.sources.action_path}.scale"
        )
        return ActionTiming(
            ruleset=str(self.abilities.ruleset.file.name),
            side=self.plan.sides[group.side],
            member=group.name,
            action=compiled.ability.action,
            ability=way.name,
            blows=way.weapons,
            gait=str(compiled.gait) if is_move and compiled.gait else None,
            phases=phases,
            instant=instant,
            lands_after=phase_timer.first_landing,
            length=length,
            scale=None if scale.value == 1 else scale,
            per_minute=per_minute,
            per_minute_hasted=self._landings_per_minute(_FAST, later),
            per_minute_slowed=self._landings_per_minute(_SLOW, later),
            per_minute_sustained=self._sustained_rate(way, per_minute),
            feet_per_minute=self._feet_per_minute(schedule) if is_move else None,
            costs=self.costs,
            automatic=compiled.action.automatic,
            notes=list(self._notes(is_mixed=len(set(way.weapons)) > 1)),
            preparations=preparations,
        )

    def _cost_timings(self, costs: list[Cost]) -> list[CostTiming]:
        """Return what these costs come to, and how their pools refill."""
        return [
            cost_timing(cost, self.abilities.pools[cost.pool], self.plan, self._value_at_start)
            for cost in costs
        ]

    def _value_at_start(self, node: Node) -> int:
        """Work out a part of a formula for this member as it enters a fight."""
        return node.value(self._fresh_context())

    def _fresh_context(self) -> Context:
        """Return a context in which this member has just entered a fight."""
        estimator = OutcomeEstimator(self.plan)  # only for its mock fight and combatants
        sheet = self.plan.recruits[self.abilities.group.first].sheet
        me = estimator.dummy(sheet.index)
        return preview_context(estimator.fight, estimator.fight.lane_of(me))

    def _seconds_to_pay(self) -> float:
        """Return the seconds in all the rounds whose turns go to paying for the action.

        Where there are turns, phases are paid for from pools that refill each turn. An action that
        costs more than one turn provides runs on into later turns.
        """
        context = self._fresh_context()
        turn_plan = TurnPlan(context, pools.full_for_turn(context.fight, context.me))
        turn_plan.act(self.compiled.ability, first_stage=0)
        round_ticks = self.plan.rounds.length
        phases = self.compiled.worked.schedule.phases
        # Whole rounds that a phase lasts are spent waiting, and not paying.
        turns_waited = sum(phase.ticks // round_ticks for phase in phases)
        turns_paying = 1 + turn_plan.later_turns - turns_waited
        return float(turns_paying * round_ticks * self.plan.clock.native)

    def _phase_timer(self, schedule: Schedule) -> PhaseTimer:
        """Return the timer of a schedule's phases, caching it."""
        if schedule not in self._phase_timers:
            self._phase_timers[schedule] = PhaseTimer(
                schedule, self.compiled.ability.slots, self.plan
            )
        return self._phase_timers[schedule]

    def _phases(self) -> tuple[int, list[PhaseTiming]]:
        """Return how often the action lands as it begins, and the timing of each phase.

        An effect that takes no time is counted with the phase before it.
        """
        schedule = self.compiled.worked.schedule
        phase_timer = self._phase_timer(schedule)
        instant = 0
        timings: list[PhaseTiming] = []
        if phase_timer.wait is not None:  # show the wait for its slot as a phase of its own
            first_slot = self._starting_slots()[0]
            timings.append(
                PhaseTiming("wait", phase_timer.wait, first_slot, lands=0, on_hit="", parts=[])
            )
        for phase, length in zip(schedule.phases, phase_timer.lengths, strict=True):
            if phase.name:
                file = self.compiled.action.phases.get(phase.name)
                on_hit = str(file.on_hit) if file and phase.on_hit else ""
                parts = self.sources.of_phase(phase.name)
                if file is None and phase.name == CHANNEL:
                    parts = [self.sources.of_channel(phase.ticks, self.plan.clock.native)]
                    if phase.on_hit:  # it breaks as the last breakable phase before it does
                        on_hit = next(
                            (each.on_hit for each in timings[::-1] if each.on_hit), "drop"
                        )
                until = self._waits_for(phase)
                costs = self._cost_timings(phase.costs or [])
                timings.append(
                    PhaseTiming(phase.name, length, until, int(phase.lands), on_hit, parts, costs)
                )
            elif timings:  # a phase with no name is an instant, which only lands
                timings[-1] = replace(timings[-1], lands=timings[-1].lands + phase.lands)
            else:
                instant += phase.lands
        return instant, timings

    def _waits_for(self, phase: Phase) -> str:
        """Return what a phase waits for, or nothing if it has a length."""
        if phase.ends in (Ends.TIMED, Ends.STEPS):
            return ""
        return str(self.compiled.action.phases[phase.name].until)

    def _starting_slots(self) -> list[str]:
        """Return the names of the slots of a round in which the action may begin."""
        bitmask = self.compiled.ability.slots
        slots = enumerate(self.plan.rounds.slots)
        return [slot for index, slot in slots if bitmask & (1 << index)]

    def _landings_per_minute(self, pace: int, later: list[_ActionTimer]) -> float | None:
        """Return how many times a minute the action lands, when it is done over and over.

        `pace` is `_SLOW`, `_NORMAL` or `_FAST`. The result is None for a move, and if only the
        fight can tell.
        """
        # Even and odd uses may differ, so each action of the routine has a schedule for both.
        even_use, odd_use = [], []
        for timer in (self, *later):
            even_schedule, odd_schedule = timer.compiled.at_pace(pace)
            even_use.append(timer._phase_timer(even_schedule))
            odd_use.append(timer._phase_timer(odd_schedule))
        even_seconds, odd_seconds = self._period(even_use), self._period(odd_use)
        if not even_seconds or not odd_seconds or self.compiled.ability.kind is Kind.MOVE:
            return None
        landings = sum(phase_timer.landings for phase_timer in even_use + odd_use)
        return 60 * landings / (even_seconds + odd_seconds)

    def _period(self, phase_timers: Sequence[PhaseTimer]) -> float | None:
        """Return the seconds from one use to the next, with any wait for a cooldown.

        `phase_timers` has a timer for each action of the routine. The result is None if any of the
        actions has no period.
        """
        periods = []
        for phase_timer in phase_timers:
            period = phase_timer.period()
            if period is None:
                return None
            periods.append(period)
        if (
            self.plan.rounds.has_turns
        ):  # the actions of a routine share a turn, so they do not add up
            seconds = max(float(max(periods)), self._seconds_to_pay())
        else:
            seconds = float(sum(periods))
        landing = phase_timers[0].first_landing
        paid_at = 0 if landing is None else landing.seconds.mean  # costs are paid as it lands
        cooldowns = [cost.period(paid_at) for cost in self.costs]
        return max([seconds, *cooldowns])

    def _sustained_rate(self, way: Way, per_minute: float | None) -> float | None:
        """Return the landings a minute that can be kept up once a pool has run empty.

        The result is None unless the pool refills too slowly for `per_minute`, the action's own
        rate.
        """
        landings_in_two_uses = [*way.landings(beat=0), *way.landings(beat=1)]
        landings_per_use = len(landings_in_two_uses) / 2
        affordable_rates = [
            cost.per_minute * landings_per_use
            for cost in self.costs
            if cost.per_minute and not cost.cooldown  # `per_minute` has allowed for cooldowns
        ]
        if per_minute is None or not affordable_rates:
            return None
        slowest = min(affordable_rates)
        return slowest if slowest < per_minute else None

    def _feet_per_minute(self, schedule: Schedule) -> float:
        """Return the feet moved in a minute, over a way so long that rounding does not matter."""
        if schedule.most_steps == 0:
            return 0.0
        step_ticks = Fraction(schedule.step_top, schedule.step_bottom)
        if step_ticks == 0:  # steps take no time, so the speed is `most_steps` for each use
            period = self._phase_timer(schedule).period() or self.plan.clock.native
            return float(60 * FEET * schedule.most_steps / period)
        scale = Fraction(schedule.scale_top, schedule.scale_bottom)
        seconds_per_step = step_ticks * scale * self.plan.clock.native
        return float(60 * FEET / seconds_per_step)

    def _flight_note(self, gear: Carried) -> str:
        """Describe a missile's time in the air, over the starting distance."""
        ability, speed = self.compiled.ability, gear.file.flight_speed
        squares = min(self.abilities.ruleset.distance // FEET, ability.reach)
        seconds = self.plan.clock.seconds(self.plan.clock.span(ability.flight_over(squares)))
        return f"then flies at {speed:,} ft a second: {seconds:g} s over {squares * FEET:,} ft"

    def _notes(self, is_mixed: bool) -> Iterator[str]:
        """Yield remarks on the action, such as its slots, its flight and its bonus to hit.

        `is_mixed` says that it is a routine of different weapons, which gets no remarks on gear.
        """
        ability = self.compiled.ability
        gear = self.gear
        if len(self._starting_slots()) > 1:
            yield f"may begin in {' or '.join(self._starting_slots())}"
        even, odd = (self._phase_timer(schedule).landings for schedule in ability.schedules)
        if even != odd:
            yield f"lands {even} and {odd} times by turns"
        if gear is not None and not is_mixed and ability.kind is not Kind.DRAW:
            yield from self._gear_notes(gear)

    def _gear_notes(self, gear: Carried) -> Iterator[str]:
        """Yield remarks on using this weapon, spell or item."""
        ability = self.compiled.ability
        action = self.compiled.action
        # The first use may skip some early phases, as when the member enters `ready` to shoot.
        starts_ready = self.abilities.group.file.ready and gear.index == 0
        first_stage = self.abilities.first_stage(gear, starts_ready)
        phases = self.compiled.worked.schedule.phases
        if any(phase.name and phase.stage < first_stage for phase in phases):
            yield f"the first time, it starts at {in_order(action.phases)[first_stage]}"
        if any(slug(phase.until) == "trigger" for phase in action.phases.values()):
            yield "can be held"
        if self.plan.rounds.has_turns and phases and phases[-1].name == CHANNEL:
            yield "the next casting can begin in the turn of its last pulse, as the rate assumes"
        takes_time_to_fly = ability.flight_top != 0
        if takes_time_to_fly:
            yield self._flight_note(gear)
        if ability.kind is Kind.ATTACK:
            yield from self._attack_notes(gear)

    def _attack_notes(self, weapon: Carried) -> Iterator[str]:
        """Yield remarks on an attack's modifiers to hit, and on the armor that it pierces."""
        scope = self.sources.scope
        # `wielding` is the ruleset's modifier to hit for how the weapon is wielded.
        if "wielding" in scope.terms and (penalty := scope.whole("wielding")):
            why = ", ".join(self.sources.reasons("wielding")) or "wielding"
            member = self.abilities.group.file
            # A printed bonus to hit already includes the modifier, so only the reason is shown.
            bonus_is_final = (
                weapon.file.has("attack_bonus") or member.has("attack_bonus") or member.has("thac0")
            )
            yield why if bonus_is_final else f"{why}: {penalty:+} to hit"
        bonus = scope.value(self.compiled.action.to_hit)
        if isinstance(bonus, Fraction) and bonus:
            yield f"{math.ceil(bonus):+} to hit"
        pierces = scope.value("penetration") if "penetration" in scope.terms else None
        if isinstance(pierces, Fraction) and pierces > 0:
            yield f"pierces armor up to +{pierces}"
