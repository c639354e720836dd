"""This module says, for the log, why a selector took its target. An unlogged fight never asks."""

from __future__ import annotations

from typing import Final

from des.engine.plan.orders import Among, Prefers, Selector
from des.engine.space.distance import gap_between, in_range
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight

AS_BEFORE: Final = "the same as before"


def about_target(fight: Fight, words: str) -> str:
    """Return the words as they go into a reason. In a duel, none are needed."""
    return f"target: {words}" if words and not _is_duel(fight) else ""


def _is_duel(fight: Fight) -> bool:
    """Return whether only two have entered the fight. One who is yet to come must not count."""
    entered = 0
    for combatant in fight.combatants:
        if combatant.health.max_hp:  # hit points are set on entering
            entered += 1
            if entered > 2:
                return False
    return True


def why_selected(
    fight: Fight, me: Combatant, selector: Selector, target: Combatant, reach: int
) -> str:
    """Return what sets a selector's target apart from the others within `reach` squares."""
    if selector.among is Among.CURRENT or selector.among is Among.NAMED:
        return AS_BEFORE
    if selector.among is not Among.ENEMIES:
        return "the nearest friend in need" if target is not me else ""
    if is_only_enemy(fight, me):
        return "the only enemy"
    if selector.prefers is Prefers.NEAREST:
        # A nearer one may be asleep, or behind a wall.
        return "the nearest" if is_nearest(fight, me, target) else "the nearest worth going for"
    if selector.prefers is not Prefers.WEAKEST:
        return ""
    rivals = rivals_within(fight, me, target, reach)
    if not rivals:
        return "the only one in reach"
    if any(rival.health.hp < target.health.hp for rival in rivals):
        return "the weakest worth striking"
    if any(rival.health.hp > target.health.hp for rival in rivals):
        return "the weakest in reach"
    return "as weak as any in reach"


def is_only_enemy(fight: Fight, me: Combatant) -> bool:
    """Return whether just one enemy is up."""
    count = 0
    for sector in fight.ground.sectors:
        if sector.side != me.side:
            count += len(sector.members)
    return count == 1


def is_nearest(fight: Fight, me: Combatant, target: Combatant) -> bool:
    """Return whether no enemy is fewer squares away than the target."""
    gap = gap_between(me, target)
    for sector in fight.ground.sectors:
        if sector.side != me.side and sector.gap(me.x, me.y) < gap:
            for enemy in sector.members:
                if gap_between(me, enemy) < gap:
                    return False
    return True


def rivals_within(fight: Fight, me: Combatant, target: Combatant, reach: int) -> list[Combatant]:
    """Return the enemies other than the target who are in sight, and within `reach` squares."""
    rivals = []
    for sector in fight.ground.sectors:
        if sector.side != me.side and sector.gap(me.x, me.y) <= reach:
            for enemy in sector.members:
                if enemy is not target and in_range(fight, me, enemy, reach):
                    rivals.append(enemy)
    return rivals
