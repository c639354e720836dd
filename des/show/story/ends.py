"""This module words the opening and closing lines of a story."""

from __future__ import annotations

from des.show.combatants import Combatants, CombatantState
from des.wording import listed

OVER = "over"  # in place of the reason, for those who may not know who won
_DRAWS = {
    OVER: "The fight is over",
    "all_down": "A draw: nobody is left standing",
    "stalemate": "A draw: the fight is getting nowhere",
    "time_limit": "A draw: time is up",
    "stopped": "The game master stops the fight here",
    "until": "The fight stops here, as the scenario's `until` is true",
}


def opening(combatants: dict[str, CombatantState]) -> str:
    """Return the story's first line: who is against whom."""
    sides = _by_side(combatants, "up")
    return " against ".join(f"{listed(names)} ({side})" for side, names in sides.items())


def outcome(winner: str | None, reason: str) -> str:
    """Return who won, or why nobody did, in words."""
    if winner is None:
        return _DRAWS.get(reason, "A draw")
    return f"Victory for {winner}{' in a rout' if reason == 'rout' else ''}"


def final_states(combatants: Combatants) -> list[str]:
    """Return a sentence for each side, such as "rangers: Ann (4 of 9 hp) standing; Bo down"."""
    sides: dict[str, list[str]] = {combatant.side: [] for combatant in combatants.values()}
    for side, names in _by_side(combatants, "up").items():
        for state in ("standing", "helpless"):
            alike = [
                f"{name} ({combatants[name].hp} of {combatants[name].max_hp} hp)"
                for name in names
                if combatants.is_helpless(name) == (state == "helpless")
            ]
            if alike:
                sides[side].append(f"{listed(alike)} {state}")
    for state in ("down", "dead", "fled"):
        for side, names in _by_side(combatants, state).items():
            sides[side].append(f"{listed(names)} {state}")
    return [f"{side}: {'; '.join(parts)}" for side, parts in sides.items()]


def _by_side(combatants: dict[str, CombatantState], state: str) -> dict[str, list[str]]:
    """Return the names of those in one state, such as `down`, by side."""
    sides: dict[str, list[str]] = {}
    for name, combatant in combatants.items():
        if combatant.state == state and not combatant.was_dismissed:
            sides.setdefault(combatant.side, []).append(name)
    return sides
