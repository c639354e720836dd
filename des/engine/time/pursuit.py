"""A faster combatant that runs up to a fleeing enemy keeps pace with it until its blow lands."""

from __future__ import annotations

from math import ceil

from des.engine.choice.foresight import is_yet_to_land
from des.engine.plan.dice import RULE
from des.engine.plan.rules import Kind
from des.engine.plan.tables import UNLIMITED
from des.engine.rules import marks
from des.engine.space import routes
from des.engine.space.distance import gap_between
from des.engine.space.goals import NO_SPOT, Goal
from des.engine.space.motion import step_time
from des.engine.state.context import acting
from des.engine.state.fight import Fight
from des.engine.state.lane import NO_PLACE, Lane, Move


def step_after(fight: Fight, attacker: Lane, runner: Lane) -> int:
    """Return the place to which an attacker follows a runner that has just stepped, or NO_PLACE."""
    me = attacker.combatant
    ability = attacker.action.ability()
    if ability is None or not ability.melee:
        return NO_PLACE
    has_just_left_reach = gap_between(me, runner.combatant) == ability.reach + 1
    if not has_just_left_reach or not is_yet_to_land(fight, attacker):
        return NO_PLACE
    if not _keeps_pace(fight, attacker, runner):
        return NO_PLACE
    goal = Goal(fight, me, runner.combatant, NO_SPOT, ability.reach)
    return routes.step_toward(acting(fight, attacker, RULE), goal, Move())


def _keeps_pace(fight: Fight, attacker: Lane, runner: Lane) -> bool:
    """Return whether an attacker was running as it began its blow, and can outrun its target."""
    me = attacker.combatant
    run = marks.schedule_of(fight, me, me.sheet.run)
    # Where the rules allow only so many steps, all of them have to be taken in a move.
    if run.most_steps != UNLIMITED or marks.forbid(me, Kind.MOVE):
        return False
    runner_step = step_time(runner.action.schedule)
    was_running = attacker.action.began - me.moved_at <= fight.clock.span(ceil(runner_step))
    return was_running and step_time(run) < runner_step
