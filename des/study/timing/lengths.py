"""One member's actions, timed from the schedules that the engine plays."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from des.config.compile.abilities import Abilities, Carried, Derived
from des.config.compile.schedules import in_order
from des.documents.document import slug
from des.engine.plan.formulas import Node
from des.engine.plan.lineup import Plan
from des.engine.plan.rules import Kind
from des.engine.plan.tables import Ends, Phase, Schedule
from des.engine.plan.terrain import FEET
from des.engine.state.context import preview_context
from des.engine.utility.estimator import OutcomeEstimator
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
    lands_after: Length | None
    length: Length | None
    scale: Part | None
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
        usual = self.ability is not None and self.action in ("attack", "cast", "use")
        runs = [(name, len(list(run))) for name, run in groupby(self.blows)]
        blows = ", ".join(f"{name} x{n}" if n > 2 else ", ".join([name] * n) for name, n in runs)
        words = (None if usual else self.action, blows or self.ability, self.gait)
        return " ".join(word for word in words if word)

    @property
    def is_main(self) -> bool:
        """Return whether it is an attack, a spell, an item, a move or has a cost,
        unlike drawing.
        """
        with_gear = bool(self.ability) and self.action != "draw"
        return with_gear or self.feet_per_minute is not None or bool(self.costs) or self.automatic


def actions_of(abilities: Abilities, plan: Plan) -> Iterator[ActionTiming]:
    """Yield a timing for everything that this member can do."""
    for way in ways_of(abilities):
        first, *later = (_Timer(abilities, action, plan) for action in way.actions)
        yield first.timing(way, later)


class _Timer:
    """Times one action, and with it any `later` ones of the same routine."""

    def __init__(self, abilities: Abilities, derived: Derived, plan: Plan) -> None:
        gear = abilities.carried[derived.ability.gear] if derived.ability.gear >= 0 else None
        self.abilities, self.gear, self.derived, self.plan = abilities, gear, derived, plan
        self.sources = Sources(abilities, gear, derived)
        self.costs = [
            cost_timing(cost, abilities.pools[cost.pool], plan, self._at_start)
            for cost in derived.ability.costs
        ]
        self._walks: dict[Schedule, PhaseTimer] = {}

    def timing(self, way: Way, later: list[_Timer]) -> ActionTiming:
        """Return the timing of this action, together with the later ones of its routine."""
        derived, group = self.derived, self.abilities.group
        schedule = derived.worked.schedule
        walk, is_move = self._walk(schedule), derived.ability.kind is Kind.MOVE
        (instant, phases), length = self._phases(), walk.total
        for timer in later:
            at_once, more = timer._phases()
            phases[-1:] = [replace(phases[-1], lands=phases[-1].lands + at_once), *more]
            added = timer._walk(timer.derived.worked.schedule).total
            length = length and added and length + added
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

    def _at_start(self, node: Node) -> int:
        """Work out a part of a formula for this member as it enters a fight."""
        estimator = OutcomeEstimator(self.plan)
        me = estimator.dummy(self.plan.recruits[self.abilities.group.first].sheet.index)
        return node.value(preview_context(estimator.fight, estimator.fight.lane_of(me)))

    def _walk(self, schedule: Schedule) -> PhaseTimer:
        """Return the timer of a schedule's phases, caching it."""
        if schedule not in self._walks:
            self._walks[schedule] = PhaseTimer(schedule, self.derived.ability.slots, self.plan)
        return self._walks[schedule]

    def _phases(self) -> tuple[int, list[PhaseTiming]]:
        """Return how often the action lands as it begins, and the timing of each phase.

        An effect that takes no time is counted with the phase before it.
        """
        schedule = self.derived.worked.schedule
        walk = self._walk(schedule)
        rows: list[tuple[str, Length | None, str, str, list[Part]]] = []
        if walk.wait is not None:
            rows.append(("wait", walk.wait, self._slots()[0], "", []))
        lands = [0] * (len(rows) + 1)
        for phase, length in zip(schedule.phases, walk.lengths, strict=True):
            if phase.name:
                file = self.derived.action.phases.get(phase.name)
                on_hit = str(file.on_hit) if file and phase.on_hit else ""
                parts = self.sources.of_phase(phase.name)
                rows.append((phase.name, length, self._until(phase), on_hit, parts))
                lands.append(0)
            lands[-1] += phase.lands
        return lands[0], [
            PhaseTiming(name, length, until, count, on_hit, parts)
            for (name, length, until, on_hit, parts), count in zip(rows, lands[1:], strict=True)
        ]

    def _until(self, phase: Phase) -> str:
        """Return what a phase waits for, or nothing if it has a length."""
        if phase.ends in (Ends.TIMED, Ends.STEPS):
            return ""
        return str(self.derived.action.phases[phase.name].until)

    def _slots(self) -> list[str]:
        """Return the names of the slots of a round in which the action may begin."""
        bits = self.derived.ability.slots
        return [slot for at, slot in enumerate(self.plan.rounds.slots) if bits >> at & 1]

    def _rate(self, pace: int, later: list[_Timer]) -> float | None:
        """Return how many times a minute the action lands at this pace, if that can be known."""
        timers = [self, *later]
        beats = list(zip(*(map(t._walk, t.derived.at_pace(pace)) for t in timers), strict=True))
        periods = [period for walks in beats if (period := self._period(walks))]
        if len(periods) < len(beats) or self.derived.ability.kind is Kind.MOVE:
            return None
        return 60 * sum(walk.landings for walks in beats for walk in walks) / sum(periods)

    def _period(self, walks: Sequence[PhaseTimer]) -> float | None:
        """Return the seconds from one use to the next, with any wait for a pool to refill."""
        periods, landing = (
            [each for walk in walks if (each := walk.period())],
            walks[0].first_landing,
        )
        if len(periods) < len(walks):
            return None
        paid_at = 0 if landing is None else landing.seconds.mean
        return max([float(sum(periods)), *(cost.period(paid_at) for cost in self.costs)])

    def _sustained(self, way: Way, per_minute: float | None) -> float | None:
        """Return the rate that a pool's refill allows, if that is below the action's own rate."""
        landings = len([*way.landings(0), *way.landings(1)]) / 2
        paid_for = [c.per_minute * landings for c in self.costs if c.per_minute and not c.cooldown]
        return min((rate for rate in paid_for if rate < (per_minute or 0)), default=None)

    def _speed(self, schedule: Schedule) -> float:
        """Return the feet moved in a minute, over a way so long that rounding does not matter."""
        if schedule.most_steps == 0:
            return 0.0
        if not schedule.step_top:
            period = self._walk(schedule).period() or self.plan.clock.native
            return float(60 * FEET * schedule.most_steps / period)
        step = Fraction(schedule.step_top, schedule.step_bottom) * self.plan.clock.native
        return float(60 * FEET / (step * Fraction(schedule.scale_top, schedule.scale_bottom)))

    def _flight(self, gear: Carried) -> str:
        """Describe a missile's time in the air, over the starting distance."""
        ability, speed = self.derived.ability, gear.file.flight_speed
        squares = min(self.abilities.ruleset.distance // FEET, ability.reach)
        seconds = self.plan.clock.seconds(self.plan.clock.span(ability.flight_over(squares)))
        return f"then flies at {speed:,} ft a second: {seconds:g} s over {squares * FEET:,} ft"

    def _notes(self, is_mixed: bool) -> Iterator[str]:
        """Yield remarks on the action, such as its slots, its flight and its bonus to hit."""
        ability, action, gear = self.derived.ability, self.derived.action, self.gear
        if len(self._slots()) > 1:
            yield f"may begin in {' or '.join(self._slots())}"
        even, odd = (self._walk(one).landings for one in ability.schedules)
        if even != odd:
            yield f"lands {even} and {odd} times by turns"
        if gear is None or is_mixed or ability.kind is Kind.DRAW:
            return
        names = in_order(action.phases)
        ready = self.abilities.group.file.ready and gear.index == 0
        stage = self.abilities.first_stage(gear, ready)
        if any(phase.name and phase.stage < stage for phase in self.derived.worked.schedule.phases):
            yield f"the first time, it starts at {names[stage]}"
        if any(slug(phase.until) == "trigger" for phase in action.phases.values()):
            yield "can be held"
        if ability.flight_top:
            yield self._flight(gear)
        if ability.kind is Kind.ATTACK:
            scope = self.sources.scope
            if "wielding" in scope.terms and (penalty := scope.whole("wielding")):
                why = ", ".join(self.sources.reasons("wielding")) or "wielding"
                member = self.abilities.group.file
                final = gear.file.has("attack_bonus") or member.has("attack_bonus")
                yield why if final or member.has("thac0") else f"{why}: {penalty:+} to hit"
            if isinstance(bonus := scope.value(action.to_hit), Fraction) and bonus:
                yield f"{math.ceil(bonus):+} to hit"
            pierces = scope.value("penetration") if "penetration" in scope.terms else None
            if isinstance(pierces, Fraction) and pierces > 0:
                yield f"pierces armor up to +{pierces}"
