"""A judge watches a fight step by step, and notes the wave in which each action lands.

The log cannot tell that: it has no event for a wave, nor for the landing of every action.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from des.engine.plan.formulas import Number
from des.engine.plan.lineup import Plan
from des.engine.plan.rules import Kind
from des.engine.referee import take_step
from des.engine.space.routes import has_arrived
from des.engine.state.fight import Fight
from des.engine.state.tick import Step

NOT_LANDED = 1 << 60  # in place of the step on which an action landed


class Runner:
    """A runner follows one combatant, whose last order is its action in the race."""

    def __init__(self, fight: Fight, index: int) -> None:
        self.fight = fight
        self.me = fight.combatants[index]
        self.lane = fight.lanes[index]
        self.ways = [way for ways in self.me.sheet.script[-1:] for way in ways]
        self.action_id = 0  # once it has begun, after any drawing or closing in
        self.is_released = False  # it has taken effect, is in flight, or has backfired
        self.landed_on = NOT_LANDED  # the referee's step
        self.landed_at = 0  # the tick
        self.is_channelling = False  # it is no attack, has been released, and is to land again
        self.goes_on_until = 0  # the tick on which it landed, or else on which its channel ended

    def look(self, step: int) -> None:
        """Note whether the action has begun, been released or landed, as of this step."""
        action = self.lane.action
        if action.id != self.action_id and action.order in self.ways:
            self.action_id, self.order = action.id, action.order
        if not self.action_id:
            return
        if self.is_channelling:
            self.goes_on_until = self.fight.now
        if self.landed_on == NOT_LANDED:
            self._look_for_landing(step)
        self.is_channelling = (
            self.is_released
            and self.order.ability.kind not in (Kind.ATTACK, Kind.MOVE)
            and action.id == self.action_id
            and self.lane.is_busy()
            and action.phase.to_landing >= 0
        )

    def _look_for_landing(self, step: int) -> None:
        """Note whether the action has been released or has landed, as of this step."""
        action = self.lane.action
        if action.paid and action.id == self.action_id:
            self.is_released = True
        if self._has_landed():
            self.is_released = True
            self.landed_on, self.landed_at = step, self.fight.now
            self.goes_on_until = self.fight.now

    def _has_landed(self) -> bool:
        """Return whether a move has arrived, or another action has taken effect, hit or miss."""
        ability = self.order.ability
        if ability.kind is Kind.MOVE:
            return has_arrived(self.fight, self.me, self.order, self.lane.action.target)
        if self.is_released and ability.aimed and ability.gear >= 0:
            return self.me.gear[ability.gear].finished > 0  # not in flight, wasted or backfired
        return self.is_released

    def is_through(self) -> bool:
        """Return whether all of the action is over, with any later blows and shots in flight."""
        me, lane = self.me, self.lane
        is_carried_out = me.script.at >= len(me.sheet.script) and not lane.is_busy()
        if me.is_up() and (not is_carried_out or lane.question.queued is not None):
            return False
        return all(shot.source.actor != me.index for shot in self.fight.shots)

    def has_just_struck(self, rival: Runner) -> bool:
        """Return whether what has just interrupted the rival was a blow, and not a counterspell."""
        now = self.fight.now
        is_harmed = rival.me.health.hurt_at == now or not rival.me.can_act()
        has_just_landed = self.landed_on != NOT_LANDED and self.goes_on_until == now
        return is_harmed or has_just_landed

    def has_lost_to(self, rival: Runner) -> bool:
        """Return whether the rival has landed, and this one is kept from acting for now."""
        is_held_up = self.me.script.stuck == self.me.script.at or not self.me.able()
        return is_held_up and rival.landed_on != NOT_LANDED and not self.fight.shots


@dataclass(frozen=True)
class RaceJudge:
    """This judge times the combatants with the indexes `first` and `second`."""

    first: int
    second: int
    head_start: int = 0

    @property
    def figure_count(self) -> int:
        """Return how many figures it takes from each fight."""
        return 3

    @property
    def delays(self) -> tuple[int, int]:
        """Return the native ticks that the first and the second wait before they begin."""
        return max(0, -self.head_start), max(0, self.head_start)

    def prepare(self, plan: Plan) -> Plan:
        """Return the plan as `MEMBER.rules.opening` would change it, without compiling it again."""
        for index, delay in zip((self.first, self.second), self.delays, strict=True):
            plan = with_sheet_changed(plan, index, opening=Number(delay))
        return plan

    def figures(self, fight: Fight) -> tuple[int, ...]:
        """Play a race. Return the step on which each landed, and 1 if the first interrupted."""
        first, second, interrupts = self.watch(fight)
        return first.landed_on, second.landed_on, int(interrupts)

    def watch(self, fight: Fight) -> tuple[Runner, Runner, bool]:
        """Play until the race is decided. Return its runners, and whether the first interrupted."""
        first, second = Runner(fight, self.first), Runner(fight, self.second)
        interrupts = False
        step = given = 0
        while not fight.score.reason:
            take_step(fight)
            if fight.tick.step is Step.ROLLED:
                continue  # all that was rolled lands together, on the next step
            step += 1
            was_channelling = second.is_channelling
            first.look(step)
            second.look(step)
            if first.me.tally.interrupts_given > given:
                given = first.me.tally.interrupts_given
                is_too_late = second.is_released and not was_channelling
                if not is_too_late and first.has_just_struck(second):
                    interrupts = second.me.tally.interrupts_taken > 0
            if first.is_through():
                if second.is_through() or second.has_lost_to(first):
                    break
            elif second.is_released and second.is_through() and first.has_lost_to(second):
                break
        return first, second, interrupts


def with_sheet_changed(plan: Plan, index: int, **changes: object) -> Plan:
    """Return a copy of a plan in which some fields of one combatant's sheet are changed."""
    recruits = list(plan.recruits)
    sheet = replace(recruits[index].sheet, **changes)  # type: ignore[arg-type]
    recruits[index] = replace(recruits[index], sheet=sheet)
    return replace(plan, recruits=recruits)
