"""An action, as a ruleset writes it, is compiled into the phases that the engine plays.

A *stage* is the index of a phase as the ruleset lists them. An action *lands* when it takes effect,
and an *instant* is a nameless phase that lands without taking time. A *break* is a rule for what an
interruption does.
"""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from des.config.compile.effects import EffectCompiler
from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Live, Value
from des.config.formulas.scope import Scope
from des.documents import limits
from des.documents.document import slug
from des.documents.problems import InputError, input_error, quote, unknown
from des.engine.plan.rules import Cost
from des.engine.plan.tables import Break, Ends, Phase, Schedule
from des.formats.ruleset_file import CHANNEL, ActionFile, BreakFile, PhaseFile

_ENDS = {end.value: end for end in (Ends.HOLD, Ends.NEXT_ROUND, Ends.OWN_TURN, Ends.PLANNED_END)}
_AIM = "aim"  # the phase whose time is the fact `ticks_aimed`
_MAX_STEPS_PER_TICK = 1000
_NO_STAGE = -1  # for a break that goes back to no earlier phase
_NO_LANDING = -1  # in place of the ticks to the next landing, when none is left


class Addend(NamedTuple):
    """An addend is one number in a phase's length: its key, formula, value and the names read."""

    key: str
    formula: str
    value: Value
    read: dict[str, str]


class Channel(NamedTuple):
    """A channelled spell lands `pulses` times in all, `interval` native ticks apart."""

    pulses: int
    interval: int


@dataclass(eq=False, repr=False)
class ExplainedSchedule:
    """A schedule is kept with the arithmetic behind it, which `tickfight timing` shows."""

    schedule: Schedule
    scope: Scope
    lengths: dict[str, Fraction | Live] = field(default_factory=dict)  # by phase name
    addends: dict[str, list[Addend]] = field(default_factory=dict)  # by phase name


def in_order(phases: dict[str, PhaseFile]) -> list[str]:
    """Return the phases' names in playing order: as written, except where `before` moves one."""
    names = [name for name, phase in phases.items() if not phase.before]
    for name, phase in phases.items():
        if phase.before:
            names.insert(stage_of(phase.before, names), name)
    return names


def stage_of(name: str, names: list[str]) -> int:
    """Return the index of a phase among these names."""
    slugs = [slug(known) for known in names]
    if slug(name) not in slugs:
        raise unknown(name, "phase", names)
    return slugs.index(slug(name))


class ScheduleBuilder:
    """This builds one action's phases. `scope` gives their lengths, and `in_play` their breaks."""

    def __init__(self, action: ActionFile, scope: Scope, in_play: EffectCompiler) -> None:
        self.ruleset = in_play.ruleset
        self.action = action
        self.scope = scope
        self.in_play = in_play
        self.names = in_order(action.phases)  # a stage is an index into these
        self.worked = ExplainedSchedule(Schedule(phases=[]), scope)
        self._breaks: dict[tuple[str, int], Break] = {}  # cached by name and `back_to` stage

    def build(self, holds: bool, channel: Channel | None = None) -> ExplainedSchedule:
        """Build the action's schedule. With `holds`, a phase `until: trigger` is played too."""
        action, scope = self.action, self.scope
        schedule = self.worked.schedule
        scale = scope.number(action.scale)
        if scale <= 0:
            raise input_error(
                action.scale, f"{quote(action.scale)} comes to {scale} for {scope.owner}"
            )
        schedule.scale_top, schedule.scale_bottom = scale.numerator, scale.denominator
        phases = schedule.phases
        self._add_landings(phases, self._count(action.instant or "0"), stage=0)
        for stage, name in enumerate(self.names):
            self._add_stage(phases, name, stage, holds)
            if len(phases) > limits.PHASES:
                raise input_error(
                    name, f"an action has more than the limit of {limits.PHASES} phases"
                )
        if not action.instant and not any(file.lands for file in action.phases.values()):
            # With no landing written, any action but a move lands once, at its end.
            times = 0 if slug(action.does) == "move" else 1
            self._add_landings(phases, times, len(self.names) - 1)
        self._ensure_one_tick(phases)
        if channel is not None:
            self._add_channel(phases, channel)
        self._set_times_ahead(phases)
        return self.worked

    def _add_channel(self, phases: list[Phase], channel: Channel) -> None:
        """Add a phase for each later pulse of a spell, after its last landing.

        Damage ends the channel if it would have broken the casting.
        """
        after = 1 + max((index for index, phase in enumerate(phases) if phase.lands), default=0)
        breaks = [phase.on_hit for phase in phases[:after] if phase.on_hit is not None]
        pulse = Phase(name=CHANNEL, stage=phases[after - 1].stage, ticks=channel.interval)
        pulse.lands = True
        pulse.on_hit = replace(breaks[-1], back_to=_NO_STAGE) if breaks else None
        pulse.on_abort = self._break(self.ruleset.file.on_abort, _NO_STAGE)
        phases[after:after] = [replace(pulse) for _ in range(channel.pulses - 1)]
        self.worked.lengths[CHANNEL] = Fraction(channel.interval)

    def _add_stage(self, phases: list[Phase], name: str, stage: int, holds: bool) -> None:
        """Add one written phase to the schedule, as often as it repeats, with its landings."""
        file = self.action.phases[name]
        if slug(file.until) == Ends.PLANNED_END.value:
            raise input_error(
                file.until, "`planned end` is only for a phase of a break's `penalty`"
            )
        is_hold = slug(file.until) == "trigger"
        if self.scope.number(file.if_) and (holds or not is_hold):
            for _ in range(self._count(file.repeat)):
                phase = self._phase(name, file, stage)
                if phase is not None:
                    self._set_breaks(phase, file)
                    phases.append(phase)
                self._add_landings(phases, self._count(file.lands or "0"), stage)
        elif is_hold:  # a shot that is not held still lands
            self._add_landings(phases, self._count(file.lands or "0"), stage)

    def _count(self, source: str) -> int:
        """Evaluate a formula for a number of repeats or landings, as a whole number from 0 up."""
        return max(0, self.scope.whole(source, most=limits.PHASES))

    def _add_landings(self, phases: list[Phase], times: int, stage: int) -> None:
        """Have the action land `times` times: as the last phase ends, or in instants after it."""
        for _ in range(times):
            last = phases[-1] if phases else None
            if last and last.keeps:  # the next use starts after that phase, and must still land
                stage = max(stage, last.stage + 1)
            # After a gate or a move it lands a wave later, with the instant actions beside it.
            is_timed = last and last.ends in (Ends.TIMED, Ends.HOLD)
            if last and is_timed and not last.lands and not self._may_skip(last, stage):
                last.lands = True
            else:
                phases.append(Phase(name="", stage=max(0, stage), lands=True))

    def _may_skip(self, phase: Phase, stage: int) -> bool:
        """Return whether some use of the action may skip `phase`, and still play `stage`.

        That happens if the phase stays done, or if the action can start between the two. A landing
        for `stage` cannot be put on such a phase, as it would be skipped too.
        """
        starts = filter(None, (self.action.ready_at, self.action.starts_at))
        return phase.keeps or any(
            phase.stage < stage_of(start, self.names) <= stage for start in starts
        )

    def _phase(self, name: str, file: PhaseFile, stage: int) -> Phase | None:
        """Return a phase with its length, or None if it takes no time and so is left out."""
        phase = Phase(name=str(name), stage=stage, keeps=file.keeps, open=file.open)
        phase.mark = self.ruleset.mark_named(file.mark) if file.mark else None
        phase.costs = self._costs(file)
        if file.step:
            self._set_steps(name, file)
            phase.ends = Ends.STEPS
        elif file.until:
            phase.ends, phase.slot = self._end_named(file.until)
        else:
            length = self._length(name, file)
            if isinstance(length, Live):
                phase.rolled = length.node
                if length.low is not None and length.high is not None:
                    phase.ticks = math.ceil((length.low + length.high) / 2)  # an estimate
                elif any("asked" in addend.read for addend in self.worked.addends[name]):
                    phase.is_asked = True
                    phase.ticks = self._length_unasked(name, file)
            elif length or file.costs:
                phase.ticks = int(length)
            else:
                return None
        phase.is_aim = slug(name) == _AIM
        phase.is_counted = phase.is_aim or phase.ends is Ends.HOLD
        return phase

    def _length_unasked(self, name: str, file: PhaseFile) -> int:
        """Return a phase's length for an order with no `ticks`, or 0 if that is not fixed."""
        builder = ScheduleBuilder(self.action, self.scope.within(asked=Fraction(0)), self.in_play)
        with suppress(InputError):  # it may be valid only with `ticks`
            length = builder._length(name, file)
            return 0 if isinstance(length, Live) else int(length)
        return 0

    def _costs(self, file: PhaseFile) -> list[Cost] | None:
        """Compile what a phase costs, and refuse a pool that stands for slots or uses."""
        for name in file.costs:
            pools = self.ruleset.file.pools.items()
            pool = next((pool for key, pool in pools if slug(key) == slug(name)), None)
            if pool is not None and (pool.slots or pool.uses):
                cause = f"a phase cannot cost {quote(name)}, which stands for slots or uses"
                raise input_error(name, cause, "Put it under the action's `costs`")
        return self.in_play.costs(file.costs) if file.costs else None

    def _length(self, name: str, file: PhaseFile) -> Fraction | Live:
        """Add up a phase's length, record the working for `timing`, and refuse a length below 0."""
        written = {
            "ticks": file.ticks,
            **{f"plus.{label}": formula for label, formula in file.plus.items()},
        }
        addends = [
            Addend(key, source, *self.scope.traced(source)) for key, source in written.items()
        ]
        total: Fraction | Live = Fraction(0)
        try:
            for addend in addends:
                amount = self.scope.as_amount(addend.value, addend.formula)
                total = arithmetic.combine("+", total, amount)
            if file.has("least"):
                total = arithmetic.combine("max", total, self.scope.amount(file.least))
        except arithmetic.Impossible as error:
            raise input_error(file.ticks, f"the phase {name} {error}") from None
        total = arithmetic.apply("ceil", total)
        lowest = total.low if isinstance(total, Live) else total
        if lowest is not None and lowest < 0:
            sum_of = quote(" + ".join(written.values()))
            cause = f"the phase {name}, {sum_of}, comes to {lowest} ticks for {self.scope.owner}"
            fix = "A phase takes 0 or more; `least` sets a floor"
            raise input_error(file.place("ticks"), cause, fix)
        self.worked.lengths[name], self.worked.addends[name] = total, addends
        return total

    def _set_steps(self, name: str, file: PhaseFile) -> None:
        """Set how long each step of a move takes, and how many it may have."""
        schedule, scope = self.worked.schedule, self.scope
        if self.action.does not in ("move", "charge"):
            raise input_error(file.step, "only a move or a charge has steps")
        if self.action.gaits and scope.values["gait_speed"] == 0:
            schedule.most_steps = 0  # it cannot move at this gait
            return
        step_ticks = scope.number(file.step)
        if file.most_steps:
            maximum = math.floor(scope.number(file.most_steps))
            schedule.most_steps = max(0, min(maximum, _MAX_STEPS_PER_TICK))
        is_too_quick = step_ticks * _MAX_STEPS_PER_TICK < 1
        if step_ticks < 0 or (is_too_quick and not file.most_steps):
            cause = f"a step of {quote(file.step)} takes {step_ticks} ticks for {scope.owner}"
            raise input_error(file.step, cause, "Make it longer, or set `most_steps`")
        schedule.step_top, schedule.step_bottom = step_ticks.numerator, step_ticks.denominator
        self.worked.lengths[name] = step_ticks
        self.worked.addends[name] = [Addend("step", file.step, *scope.traced(file.step))]

    def _end_named(self, until: str) -> tuple[Ends, int]:
        """Return how a phase with `until` ends, and the index of the slot it waits for, or 0."""
        slots = [slug(slot) for slot in self.ruleset.file.slots]
        if slug(until) in slots:
            return Ends.SLOT, slots.index(slug(until))
        known = [Ends.HOLD.value, Ends.PLANNED_END.value]
        if slots:
            known.append(Ends.NEXT_ROUND.value)
        if self.ruleset.rounds.rerolls_turns:
            known.append(Ends.OWN_TURN.value)
        if slug(until) not in known:
            raise unknown(until, "end for a phase", [*known, *slots])
        return _ENDS[slug(until)], 0

    def _set_breaks(self, phase: Phase, file: PhaseFile) -> None:
        """Set what a hit does to this phase, and what giving it up costs."""
        phase.on_hit = self._break(file.on_hit, phase.stage)
        on_abort = file.on_abort or self.action.on_abort or self.ruleset.file.on_abort
        phase.on_abort = self._break(on_abort, _NO_STAGE)

    def _break(self, name: str, stage: int) -> Break | None:
        """Compile the break of this name for a phase, or return None if it never applies.

        `stage` is that of the phase, or `_NO_STAGE` for an abort, which never goes back.
        """
        if slug(name) in ("", "never"):
            return None
        files = self.ruleset.break_files
        if slug(name) not in files:
            raise unknown(name, "break", [*files, "never"])
        file = files[slug(name)]
        scope, marked = self.scope, self.in_play.scope
        if marked.amount(file.if_) == 0:
            return None
        back_to = _NO_STAGE
        if file.back_to and stage != _NO_STAGE:
            is_itself = slug(file.back_to) == "itself"
            back_to = min(stage, stage if is_itself else stage_of(file.back_to, self.names))
        key = (slug(name), back_to)
        if key not in self._breaks:
            has_save = bool(file.save) and not scope.number(file.automatic)
            self._breaks[key] = compiled = Break(
                applies=marked.test(file.if_),
                save=marked.node(file.save) if has_save else None,
                against=marked.node(file.against) if has_save else None,
                back_to=back_to,
                spends=bool(scope.number(file.spends)),
                penalty=None,
                penalty_if=marked.test(file.penalty_if),
                then=self.in_play.at_once(str(name), file.then),
            )
            # Last, as the phases of its penalty may have this break too.
            compiled.penalty = self._penalty(file, stage)
        return self._breaks[key]

    def _penalty(self, file: BreakFile, stage: int) -> Schedule | None:
        """Return the phases that a break has its victim play, or None if there are none."""
        builder = ScheduleBuilder(self.action, self.scope, self.in_play)
        builder._breaks = self._breaks
        phases: list[Phase] = []
        for name in in_order(file.penalty):
            written = file.penalty[name]
            if written.step or slug(written.until) == "trigger" or written.keeps:
                raise input_error(name, "a phase of a penalty cannot hold, move or keep")
            if not self.scope.number(written.if_):
                continue
            for _ in range(self._count(written.repeat)):
                if phase := builder._phase(name, written, stage=0):
                    phase.on_hit = builder._break(written.on_hit, stage)
                    phase.on_abort = builder._break(written.on_abort, _NO_STAGE)
                    phases.append(phase)
                self._add_landings(phases, self._count(written.lands or "0"), stage=0)
        self._set_times_ahead(phases)
        return Schedule(phases=phases, is_penalty=True) if phases else None

    def _ensure_one_tick(self, phases: list[Phase]) -> None:
        """Add a phase of one tick to an action that would otherwise take no time."""
        # A phase with no name is an instant landing.
        takes_no_time = all(not phase.name or phase.ends == Ends.HOLD for phase in phases)
        if takes_no_time:
            timed = [name for name in self.names if not self.action.phases[name].until]
            name = str(timed[-1]) if timed else "act"
            phase = Phase(name=name, stage=max(0, len(self.names) - 1), ticks=1)
            self.worked.lengths[name] = Fraction(1)
            if self.action.instant or not phases:
                phases.append(phase)
            elif phases[0].name:  # a hold, which has to stay just before the landing
                phases.insert(0, replace(phase, stage=phases[0].stage))
            else:  # an instant landing
                phases[0] = replace(phase, lands=True)

    def _set_times_ahead(self, phases: list[Phase]) -> None:
        """Set each phase's ticks to the next landing and to the end, and whether it is `quiet`."""
        ranked = bool(self.ruleset.file.ties.order)
        to_landing = _NO_LANDING
        to_end = 0
        following: Phase | None = None
        for phase in reversed(phases):
            phase.to_landing = 0 if phase.lands else to_landing
            phase.to_end = to_end
            phase.quiet = following is not None and _goes_straight_on(phase, following, ranked)
            to_end += phase.ticks
            has_landing_ahead = phase.to_landing >= 0
            to_landing = phase.to_landing + phase.ticks if has_landing_ahead else _NO_LANDING
            following = phase


def _goes_straight_on(phase: Phase, following: Phase, ranked: bool) -> bool:
    """Return whether going on to the next phase concerns nobody else, so needs no referee.

    `ranked` says that the ruleset orders those who act on the same tick.
    """
    ends_plainly = phase.ends == Ends.TIMED and not phase.lands and phase.mark is None
    # Dice must be rolled in a fixed order, and a later rank's phase can still be broken.
    is_fixed = following.ends == Ends.TIMED and following.rolled is None
    starts_plainly = is_fixed and following.mark is None and not following.open
    if phase.costs is not None:
        return False  # what its beginning has set off comes before the next phase
    return ends_plainly and starts_plainly and not (ranked and phase.on_hit)
