"""A `Fight` holds the state of one fight."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from des.engine.plan.clock import NEVER
from des.engine.plan.dice import TIE_BREAK
from des.engine.plan.lineup import Plan
from des.engine.plan.lists import drop
from des.engine.plan.orders import NOBODY, Policy, Wake
from des.engine.state.combatant import Combatant
from des.engine.state.day import DayState
from des.engine.state.dice_source import DiceSource
from des.engine.state.ground import Ground
from des.engine.state.lane import Lane
from des.engine.state.pending import Alarm, Source, Timer
from des.engine.state.shots import NO_SHOTS
from des.engine.state.tick import Tick, twins
from des.engine.state.timeline import Timeline
from des.engine.state.zone import NO_ZONES

CROWD: Final = 16  # a fight with more combatants than this is indexed as a crowd
Event = dict[str, Any]


@final
class Journal:
    """The events of one fight, which `events` adds to."""

    def __init__(self, variant: int, fight: int) -> None:
        self.variant = variant  # the number of the scenario's variant
        self.fight = fight  # the number of the fight in its batch
        self.events: list[Event] = []


@final
class Score:
    """The score says who is still in the fight, and how the fight ended."""

    def __init__(self, sides: int, now: int) -> None:
        self.standing = [0] * sides  # how many are up on each side, reinforcements included
        self.sides_left: i64 = 0
        self.losses: i64 = 0  # how many have fallen or fled, each counted once
        self.routed = False  # the last to leave the fight fled, and did not fall
        self.progress_at = now  # when the fight last got anywhere
        self.nearest: dict[int, int] | None = None  # each walker's fewest steps from an enemy
        self.reason = ""  # why the fight ended; empty until it does
        self.winner = -1  # the index of the winning side, or -1

    def add(self, side: i64) -> None:
        """Count one more combatant as standing on a side."""
        if not self.standing[side]:
            self.sides_left += 1
        self.standing[side] += 1

    def remove(self, side: i64, is_first: bool, fled: bool) -> None:
        """Count one fewer as standing on a side, as a combatant falls or has `fled`.

        `is_first` is false if it has fallen before, so that it counts as a loss only once.
        """
        self.standing[side] -= 1
        if not self.standing[side]:
            self.sides_left -= 1
        self.losses += int(is_first)
        self.routed = fled

    def progress(self, tick: int) -> None:
        """Record that the fight got somewhere on this tick, which puts off a stalemate."""
        self.progress_at = max(self.progress_at, tick)

    def copy_to(self, twin: Score) -> None:
        """Copy every field to the same record of a fork."""
        twin.standing = self.standing.copy()
        twin.sides_left = self.sides_left
        twin.progress_at = self.progress_at
        twin.losses = self.losses
        twin.routed = self.routed
        twin.nearest = None if self.nearest is None else self.nearest.copy()
        twin.reason = self.reason
        twin.winner = self.winner


@final
class Fight:
    """The state of one fight: all that changes in it, beside the plan that it is played from."""

    def __init__(
        self, plan: Plan, dice_source: DiceSource, now: int, journal: Journal | None
    ) -> None:
        """Create a fight at tick `now` with nobody in it. With no journal, nothing is logged."""
        self.plan = plan
        self.clock: Final = plan.clock
        self.rounds: Final = plan.rounds
        self.terrain: Final = plan.terrain
        self.dice_source: Final = dice_source
        self.journal = journal

        crowded = len(plan.recruits) > CROWD and plan.indexes_crowds
        self.now = now
        self.timeline: Final = Timeline(now, crowded)
        self.retimed: Final[list[Lane]] = []  # those whose timeouts have yet to be started
        self.timers: Final[dict[int, list[Timer]]] = {}  # by the tick on which they go off
        self.delayed_effects: i64 = 0  # how many of the timers are for delayed effects
        self.shots = NO_SHOTS  # in flight. The list is replaced, never changed
        self.zones = NO_ZONES  # likewise
        self.tick: Final = Tick()
        self.ground: Final = Ground(plan, crowded)
        self.score: Final = Score(len(plan.sides), now)
        self.posts: list[int] | None = None  # each side's starting position, if picked at random
        self.day: DayState | None = None  # if it is one of a day of fights

        # By combatant.
        self.combatants: Final[list[Combatant]] = []
        self.lanes: Final[list[Lane]] = []
        self.policies: Final[list[Policy]] = []
        self.targeted_by: list[list[Lane]] = []  # the lanes whose target it is, or last was

        self.warns_targets = False  # some policy here reacts to being targeted
        self.tells_allies = False  # or to a fall on its side
        self.has_restless = False  # or to anything at all
        self.has_blocked = False  # some mover has had to wait for room
        self.actions: i64 = 0  # how many have begun, which is the id of the latest
        self.marks_given = 0  # how many so far, which is the serial of the latest
        self.changes: i64 = 0  # counts everything that happens
        self.is_estimate = False  # it is an agent's scratch fight, which uses no ammunition
        self.pause_after = NEVER  # the last tick to play before a pause

    def enlist(self, combatant: Combatant, lane: Lane, policy: Policy) -> None:
        """Add a combatant to the fight, with its main lane and its policy."""
        self.combatants.append(combatant)
        self.lanes.append(lane)
        self.targeted_by.append([])
        self.policies.append(policy)
        self.hand_over(combatant, policy)

    def hand_over(self, combatant: Combatant, policy: Policy) -> None:
        """Give a combatant a policy, and note which events that policy wants to be woken by.

        The engine does not even look for an event that no policy in the fight has asked for.
        """
        self.policies[combatant.index] = policy
        for wake in policy.reacts_to:
            self.warns_targets = self.warns_targets or wake is Wake.TARGETED
            self.tells_allies = self.tells_allies or wake is Wake.ALLY_DOWN
            self.has_restless = self.has_restless or wake is Wake.ANYTHING

    def combatant(self, index: i64) -> Combatant | None:
        """Return the combatant at an index, or None for NOBODY."""
        return None if index == NOBODY else self.combatants[index]

    def lane_of(self, combatant: Combatant) -> Lane:
        """Return a combatant's main lane."""
        return self.lanes[combatant.index]

    def policy_of(self, lane: Lane) -> Policy:
        """Return the policy that chooses for a lane. A side lane may have an automatic one."""
        automatic = lane.combatant.sheet.automatic if lane.is_side else None
        return self.policies[lane.combatant.index] if automatic is None else automatic

    def changed(self) -> None:
        """Record that something has happened, so that waiting lanes are checked again."""
        self.changes += 1

    def random_index(self, combatant: Combatant, choices: i64) -> i64:
        """Return a random index below `choices`. A tie-break is never rolled by hand."""
        roll = combatant.count_roll(TIE_BREAK)
        face = self.dice_source.die(combatant.dice, TIE_BREAK, roll, place=0, faces=choices)
        return face - 1

    def after(self, native_ticks: int) -> int:
        """Return the tick of the fight that comes `native_ticks` from now."""
        return self.now + self.clock.span(native_ticks)

    def round(self) -> int:
        """Return the present round, counted from 0."""
        return self.rounds.round_of(self.now)

    def set_timer(self, tick: int, timer: Timer) -> None:
        """Set a timer to go off on a tick, and make sure that the timeline stops at that tick."""
        if timer.alarm is Alarm.FIRE:
            self.delayed_effects += 1
        timers = self.timers.get(tick)
        if timers is None:
            self.timers[tick] = [timer]
            self.timeline.stop_at(tick)
        else:
            timers.append(timer)

    def take_timers(self) -> list[Timer] | None:
        """Remove and return the timers that are due now, or None if there are none."""
        timers = self.timers.pop(self.now, None) if self.timers else None
        if timers is not None:
            for timer in timers:
                if timer.alarm is Alarm.FIRE:
                    self.delayed_effects -= 1
        return timers

    def cancel_delayed_effects(self, source: Source) -> None:
        """Drop the timers of the delayed effects that one action has scheduled.

        Two kinds are kept: the arrival of a shot that is already in flight, and an effect that is
        shared with other spells.
        """
        for timers in self.timers.values():
            for timer in timers.copy():
                fired = timer.fired
                if timer.alarm is Alarm.FIRE and fired and fired.source.has_origin_of(source):
                    is_in_flight = any(shot.source is fired.source for shot in self.shots)
                    if not is_in_flight and not fired.trigger.is_shared:
                        self.drop_delayed_effect(timers, timer)

    def drop_delayed_effect(self, timers: list[Timer], timer: Timer) -> None:
        """Remove a delayed effect's timer from the list of its tick."""
        drop(timers, timer)
        self.delayed_effects -= 1

    def clear_timers(self) -> None:
        """Drop every timer."""
        self.timers.clear()
        self.delayed_effects = 0

    def visit_next_tick(self) -> None:
        """Make sure that the next native tick is played, as time alone may change something.

        With turns, the next turn is soon enough.
        """
        if not self.rounds.has_turns and self.after(1) not in self.timers:
            self.set_timer(self.after(1), Timer(Alarm.LOOK, NOBODY))

    def clone(self, dice_source: DiceSource, policies: list[Policy]) -> Fight:
        """Return a copy with no log, whose lanes have no processes yet."""
        twin = Fight(self.plan, dice_source, self.now, journal=None)
        combatants = [combatant.clone() for combatant in self.combatants]
        for combatant in combatants:
            lane = self.lane_of(combatant).clone(combatants)
            twin.enlist(combatant, lane, policies[combatant.index])
        twin.targeted_by = [twins(lanes, twin.lanes) for lanes in self.targeted_by]
        for tick, timers in self.timers.items():
            for timer in timers:
                twin.set_timer(tick, timer)
        twin.shots = self.shots
        twin.zones = self.zones
        self.tick.copy_to(twin.tick, twin.lanes)
        self.score.copy_to(twin.score)
        twin.ground.copy_from(self.ground, combatants)
        twin.posts = self.posts
        twin.day = None if self.day is None else self.day.clone()
        twin.has_blocked = self.has_blocked
        twin.is_estimate = self.is_estimate
        twin.actions = self.actions
        twin.marks_given = self.marks_given
        twin.changes = self.changes
        return twin

    def close(self) -> None:
        """Break the fight's reference cycles to free it at once. It cannot be played on."""
        self.journal = None
        self.timeline.catch_up()
        for lane in self.lanes:
            lane.process.close()
            if lane.side is not None:
                lane.side.process.close()
        self.timeline.close()
        self.ground.close()
