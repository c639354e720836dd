"""How a fight ends."""

from __future__ import annotations

from typing import Final

from des.engine.choice.targets import nearest_enemy
from des.engine.effects import wounds
from des.engine.plan.clock import NEVER
from des.engine.plan.dice import RULE
from des.engine.plan.tables import Ends
from des.engine.space.goals import Goal
from des.engine.state import events
from des.engine.state.context import Context, preview_context
from des.engine.state.fight import Fight

_LATELY: Final = 10  # one part in so many of the time that makes a stalemate


def check_end(fight: Fight) -> None:
    """End the fight if at most one side is left, or if its `until` holds.

    It goes on while triggers wait or shots fly, as those may change who wins.
    """
    score, until = fight.score, fight.plan.until
    if fight.tick.fired:
        return
    if score.sides_left == 0 and not fight.shots:
        end(fight, "all_down")
    elif score.sides_left == 1 and not fight.shots:
        score.winner = score.standing.index(max(score.standing))
        end(fight, "rout" if score.routed else "last_standing")
    elif until is not None and until.value(whole_fight(fight)):
        end(fight, "until")


def whole_fight(fight: Fight) -> Context:
    """Return the context of `until` and of measures, which are nobody's own."""
    return Context(fight, fight.lanes[0], None, None, RULE)


def stalemate_at(fight: Fight) -> int:
    """Return the tick on which the fight is a stalemate, unless it makes progress before then."""
    return fight.score.progress_at + fight.plan.stalemate


def is_closing_in(fight: Fight) -> bool:
    """Return whether anyone still walks, and is nearer to an enemy than at any such look before."""
    score, closing = fight.score, False
    score.nearest = nearest = score.nearest or {}
    for lane in fight.lanes:
        me = lane.combatant
        has_moved = stalemate_at(fight) - me.moved_at <= fight.plan.stalemate // _LATELY
        is_stepping = lane.action.phase.ends is Ends.STEPS and lane.due != NEVER
        enemy = (
            nearest_enemy(preview_context(fight, lane))
            if me.is_up() and (has_moved or is_stepping)
            else None
        )
        if enemy is not None:
            steps = Goal(fight, me, enemy, -1, 1).walk_from(me.place)
            if steps < nearest.get(me.index, NEVER):
                nearest[me.index], closing = steps, True
    return closing


def end(fight: Fight, reason: str) -> None:
    """End the fight for this reason, and log the result."""
    fight.score.reason = reason
    wounds.kill_those_left_behind(fight)
    events.fight_end(fight)
