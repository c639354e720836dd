"""These functions decide when a fight is over, and end it."""

from __future__ import annotations

from typing import Final

from des.engine.choice.targets import nearest_enemy
from des.engine.effects import wounds
from des.engine.plan.clock import NEVER
from des.engine.plan.dice import RULE
from des.engine.plan.tables import Ends
from des.engine.space.goals import NO_SPOT, Goal
from des.engine.state import events
from des.engine.state.context import Context, preview_context
from des.engine.state.fight import Fight

_RECENT_DIVISOR: Final = 10  # a move is recent in the last tenth of the wait for a stalemate


def check_end(fight: Fight) -> None:
    """End the fight if at most one side is left, or if the scenario's `until` holds.

    The fight goes on while triggers wait or shots fly, as those may change who wins.
    """
    score = fight.score
    until = fight.plan.until
    if fight.tick.fired:
        return
    if score.sides_left == 0 and not fight.shots:
        end(fight, "all_down")
    elif score.sides_left == 1 and not fight.shots:
        score.winner = score.standing.index(max(score.standing))  # the only side above 0
        end(fight, "rout" if score.routed else "last_standing")
    elif until is not None and until.value(whole_fight(fight)):
        end(fight, "until")


def whole_fight(fight: Fight) -> Context:
    """Return a context for formulas about the whole fight, such as `until` and measures.

    A context needs a lane, so the first one stands in.
    """
    return Context(fight, fight.lanes[0], order=None, target=None, why=RULE)


def stalemate_at(fight: Fight) -> int:
    """Return the tick on which the fight is a stalemate, unless it makes progress before then."""
    return fight.score.progress_at + fight.plan.stalemate


def is_closing_in(fight: Fight) -> bool:
    """Return whether anyone is still walking, and is nearer to an enemy than at any earlier check.

    This also updates `score.nearest`, which holds each walker's shortest distance so far.
    """
    score = fight.score
    fewest_steps = score.nearest or {}  # by combatant
    score.nearest = fewest_steps
    recent_since = stalemate_at(fight) - fight.plan.stalemate // _RECENT_DIVISOR
    is_anyone_nearer = False
    for lane in fight.lanes:
        me = lane.combatant
        has_moved = me.moved_at >= recent_since
        is_stepping = lane.action.phase.ends is Ends.STEPS and lane.due != NEVER
        if not me.is_up() or not (has_moved or is_stepping):
            continue
        enemy = nearest_enemy(preview_context(fight, lane))
        if enemy is not None:
            next_to_enemy = Goal(fight, me, enemy, NO_SPOT, within=1)
            steps = next_to_enemy.walk_from(me.place)
            if steps < fewest_steps.get(me.index, NEVER):
                fewest_steps[me.index] = steps
                is_anyone_nearer = True
    return is_anyone_nearer


def end(fight: Fight, reason: str) -> None:
    """End the fight for this reason, and log the result."""
    fight.score.reason = reason
    wounds.kill_those_left_behind(fight)
    events.fight_end(fight)
