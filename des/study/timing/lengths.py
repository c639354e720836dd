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
from des.study.timing.costs import CostTiming, cost_timing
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

    @property
    def label(self) -> str:
        """Return the action's name in a table, such as "longbow" or "bite, claw, claw"."""
        weapons = []
        for name, run in groupby(self.blows):
            count = len(list(run))
            weapons += [f"{name} x{count}"] if count > 2 else [name] * count
        verb_is_implied = self.ability is not None and self.action in ("attack", "cast", "use")
        verb = None if verb_is_implied else self.action
        words = (verb, ", ".join(weapons) or self.ability, self.gait)
        return " ".join(word for word in words if word)

    @property
    def is_main(self) -> bool:
        """Return whether the action uses gear (not to draw it), moves, costs or is automatic."""
        with_gear = bool(self.ability) and self.action != "draw"
        return with_gear or self.feet_per_minute is not None or bool(self.costs) or self.automatic


def actions_of(abilities: Abilities, plan: Plan) -> Iterator[ActionTiming]:
    """Yield a timing for everything that this member can do."""
    for way in ways_of(abilities):
        first, *later = (_ActionTimer(abilities, action, plan) for action in way.actions)
        yield first.timing(way, later)


class _ActionTimer:
    """This class times one action, and with it any `later` actions of the same routine."""

    def __init__(self, abilities: Abilities, derived: CompiledAction, plan: Plan) -> None:
        """Prepare to time the action `derived`, of the stat block that has these `abilities`."""
        uses_gear = derived.ability.gear >= 0
        gear = abilities.carried[derived.ability.gear] if uses_gear else None
        self.abilities = abilities
        self.gear = gear
        self.derived = derived
        self.plan = plan
        self.sources = Sources(abilities, gear, derived)
        self.costs = self._cost_timings(derived.ability.costs)
        self._phase_timers: dict[Schedule, PhaseTimer] = {}  # the cache of `_phase_timer`

    def timing(self, way: Way, later: list[_ActionTimer]) -> ActionTiming:
        """Return the timing of this action, together with the later ones of its routine."""
        derived, group = self.derived, self.abilities.group
        schedule = derived.worked.schedule
        walk = self._phase_timer(schedule)
        is_move = derived.ability.kind is Kind.MOVE
        instant, phases = self._phases()
        length = walk.total
        for timer in later:
            # What lands as a later action begins is counted with the phase before it.
            later_instant, later_phases = timer._phases()
            phases[-1] = replace(phases[-1], lands=phases[-1].lands + later_instant)
            phases += later_phases
            later_length = timer._phase_timer(timer.derived.worked.schedule).total
            length = length + later_length if length and later_length else None
        per_minute = self._rate(_NORMAL, later)
        scale = self.sources.part(
            "scale", derived.action.scale, f"{self.sources.action_path}.scale"
        )
        return ActionTiming(
            ruleset=str(self.abilities.ruleset.file.name),
            side=self.plan.sides[group.side],
            member=group.name,
            action=derived.ability.action,
            ability=way.name,
            blows=way.weapons,
            gait=str(derived.gait) if is_move and derived.gait else None,
            phases=phases,
            instant=instant,
            lands_after=walk.first_landing,
            length=length,
            scale=None if scale.value == 1 else scale,
            per_minute=per_minute,
            per_minute_hasted=self._rate(_FAST, later),
            per_minute_slowed=self._rate(_SLOW, later),
            per_minute_sustained=self._sustained(way, per_minute),
            feet_per_minute=self._speed(schedule) if is_move else None,
            costs=self.costs,
            automatic=derived.action.automatic,
            notes=list(self._notes(is_mixed=len({*way.weapons}) > 1)),
        )

    def _cost_timings(self, costs: list[Cost]) -> list[CostTiming]:
        """Return what these costs come to, and how their pools refill."""
        return [
            cost_timing(cost, self.abilities.pools[cost.pool], self.plan, self._at_start)
            for cost in costs
        ]

    def _at_start(self, node: Node) -> int:
        """Work out a part of a formula for this member as it enters a fight."""
        return node.value(self._fresh_context())

    def _fresh_context(self) -> Context:
        """Return a context in which this member has just entered a fight."""
        estimator = OutcomeEstimator(self.plan)
        me = estimator.dummy(self.plan.recruits[self.abilities.group.first].sheet.index)
        return preview_context(estimator.fight, estimator.fight.lane_of(me))

    def _seconds_to_pay(self) -> float:
        """Return the seconds of all the turns that it takes to pay for the action's phases."""
        context = self._fresh_context()
        turn_plan = TurnPlan(context, pools.full_for_turn(context.fight, context.me))
        turn_plan.act(self.derived.ability, first_stage=0)
        round_ticks = self.plan.rounds.length
        phases = self.derived.worked.schedule.phases
        # Whole rounds that a phase lasts are spent waiting, and not paying.
        turns_waited = sum(phase.ticks // round_ticks for phase in phases)
        turns_paying = 1 + turn_plan.later_turns - turns_waited
        return float(turns_paying * round_ticks * self.plan.clock.native)

    def _phase_timer(self, schedule: Schedule) -> PhaseTimer:
        """Return the timer of a schedule's phases, caching it."""
        if schedule not in self._phase_timers:
            self._phase_timers[schedule] = PhaseTimer(
                schedule, self.derived.ability.slots, self.plan
            )
        return self._phase_timers[schedule]

    def _phases(self) -> tuple[int, list[PhaseTiming]]:
        """Return how often the action lands as it begins, and the timing of each phase.

        An effect that takes no time is counted with the phase before it.
        """
        schedule = self.derived.worked.schedule
        walk = self._phase_timer(schedule)
        instant = 0
        timings: list[PhaseTiming] = []
        if walk.wait is not None:
            first_slot = self._slots()[0]
            timings.append(PhaseTiming("wait", walk.wait, first_slot, lands=0, on_hit="", parts=[]))
        for phase, length in zip(schedule.phases, walk.lengths, strict=True):
            if phase.name:
                file = self.derived.action.phases.get(phase.name)
                on_hit = str(file.on_hit) if file and phase.on_hit else ""
                parts = self.sources.of_phase(phase.name)
                until = self._until(phase)
                costs = self._cost_timings(phase.costs or [])
                timings.append(
                    PhaseTiming(phase.name, length, until, int(phase.lands), on_hit, parts, costs)
                )
            elif timings:  # a phase with no name is an instant, which only lands
                timings[-1] = replace(timings[-1], lands=timings[-1].lands + phase.lands)
            else:
                instant += phase.lands
        return instant, timings

    def _until(self, phase: Phase) -> str:
        """Return what a phase waits for, or nothing if it has a length."""
        if phase.ends in (Ends.TIMED, Ends.STEPS):
            return ""
        return str(self.derived.action.phases[phase.name].until)

    def _slots(self) -> list[str]:
        """Return the names of the slots of a round in which the action may begin."""
        bitmask = self.derived.ability.slots
        return [slot for index, slot in enumerate(self.plan.rounds.slots) if bitmask >> index & 1]

    def _rate(self, pace: int, later: list[_ActionTimer]) -> float | None:
        """Return how many times a minute the action lands at this pace, if that can be known."""
        # An action has a schedule for each beat, as its even and its odd uses may differ.
        walks_by_action = [
            [timer._phase_timer(schedule) for schedule in timer.derived.at_pace(pace)]
            for timer in (self, *later)
        ]
        beats = list(zip(*walks_by_action, strict=True))
        periods = [period for walks in beats if (period := self._period(walks))]
        is_unknown = len(periods) < len(beats)
        if is_unknown or self.derived.ability.kind is Kind.MOVE:
            return None
        return 60 * sum(walk.landings for walks in beats for walk in walks) / sum(periods)

    def _period(self, walks: Sequence[PhaseTimer]) -> float | None:
        """Return the seconds from one use to the next, with any wait for a pool to refill.

        `walks` has one item for each action of the routine. If any has no period, nor has the use.
        """
        periods = [period for walk in walks if (period := walk.period())]
        if len(periods) < len(walks):
            return None
        seconds = float(sum(periods))
        if self.plan.rounds.has_turns:  # a whole routine fits in one turn
            seconds = max(float(max(periods)), self._seconds_to_pay())
        landing = walks[0].first_landing
        paid_at = 0 if landing is None else landing.seconds.mean
        return max([seconds, *(cost.period(paid_at) for cost in self.costs)])

    def _sustained(self, way: Way, per_minute: float | None) -> float | None:
        """Return the rate that a pool's refill allows, if that is below the action's own rate."""
        landings_in_two_uses = [*way.landings(beat=0), *way.landings(beat=1)]
        landings_per_use = len(landings_in_two_uses) / 2
        affordable_rates = [
            cost.per_minute * landings_per_use
            for cost in self.costs
            if cost.per_minute and not cost.cooldown  # `per_minute` has allowed for cooldowns
        ]
        return min((rate for rate in affordable_rates if rate < (per_minute or 0)), default=None)

    def _speed(self, schedule: Schedule) -> float:
        """Return the feet moved in a minute, over a way so long that rounding does not matter."""
        if schedule.most_steps == 0:
            return 0.0
        step_ticks = Fraction(schedule.step_top, schedule.step_bottom)
        if step_ticks == 0:  # so each use covers `most_steps`
            period = self._phase_timer(schedule).period() or self.plan.clock.native
            return float(60 * FEET * schedule.most_steps / period)
        scale = Fraction(schedule.scale_top, schedule.scale_bottom)
        seconds_per_step = step_ticks * scale * self.plan.clock.native
        return float(60 * FEET / seconds_per_step)

    def _flight(self, gear: Carried) -> str:
        """Describe a missile's time in the air, over the starting distance."""
        ability, speed = self.derived.ability, gear.file.flight_speed
        squares = min(self.abilities.ruleset.distance // FEET, ability.reach)
        seconds = self.plan.clock.seconds(self.plan.clock.span(ability.flight_over(squares)))
        return f"then flies at {speed:,} ft a second: {seconds:g} s over {squares * FEET:,} ft"

    def _notes(self, is_mixed: bool) -> Iterator[str]:
        """Yield remarks on the action, such as its slots, its flight and its bonus to hit.

        `is_mixed` says that it is a routine of different weapons, which gets no remarks on gear.
        """
        ability = self.derived.ability
        gear = self.gear
        action = self.derived.action
        if len(self._slots()) > 1:
            yield f"may begin in {' or '.join(self._slots())}"
        even, odd = (self._phase_timer(schedule).landings for schedule in ability.schedules)
        if even != odd:
            yield f"lands {even} and {odd} times by turns"
        if gear is None or is_mixed or ability.kind is Kind.DRAW:
            return
        starts_ready = self.abilities.group.file.ready and gear.index == 0
        first_stage = self.abilities.first_stage(gear, starts_ready)
        phases = self.derived.worked.schedule.phases
        if any(phase.name and phase.stage < first_stage for phase in phases):
            yield f"the first time, it starts at {in_order(action.phases)[first_stage]}"
        if any(slug(phase.until) == "trigger" for phase in action.phases.values()):
            yield "can be held"
        takes_time_to_fly = ability.flight_top != 0
        if takes_time_to_fly:
            yield self._flight(gear)
        if ability.kind is Kind.ATTACK:
            yield from self._attack_notes(gear)

    def _attack_notes(self, weapon: Carried) -> Iterator[str]:
        """Yield remarks on an attack's modifiers to hit, and on the armor that it pierces."""
        scope = self.sources.scope
        # `wielding` is the ruleset's modifier to hit for how the weapon is wielded.
        if "wielding" in scope.terms and (penalty := scope.whole("wielding")):
            why = ", ".join(self.sources.reasons("wielding")) or "wielding"
            member = self.abilities.group.file
            bonus_is_final = (
                weapon.file.has("attack_bonus") or member.has("attack_bonus") or member.has("thac0")
            )
            yield why if bonus_is_final else f"{why}: {penalty:+} to hit"
        bonus = scope.value(self.derived.action.to_hit)
        if isinstance(bonus, Fraction) and bonus:
            yield f"{math.ceil(bonus):+} to hit"
        pierces = scope.value("penetration") if "penetration" in scope.terms else None
        if isinstance(pierces, Fraction) and pierces > 0:
            yield f"pierces armor up to +{pierces}"
