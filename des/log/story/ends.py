"""How a story opens and how it closes."""

from __future__ import annotations

from des.log.story.stage import Player
from des.wording import listed

_DRAWS = {
    "all_down": "A draw: nobody is left standing",
    "stalemate": "A draw: for too long, nobody has done any harm",
    "time_limit": "A draw: time is up",
    "until": "The fight stops here, as the scenario's `until` has come true",
}


def opening(players: dict[str, Player]) -> str:
    sides = _by_side(players, "up")
    return " against ".join(f"{listed(names)} ({side})" for side, names in sides.items())


def outcome(winner: str | None, reason: str) -> str:
    return _DRAWS.get(reason, "A draw") if winner is None else f"Victory for {winner}"


def roll_call(players: dict[str, Player]) -> list[str]:
    """Who is left on each side, and in what state."""
    sides: dict[str, list[str]] = {player.side: [] for player in players.values()}
    for side, names in _by_side(players, "up").items():
        standing = [f"{name} ({players[name].hp} of {players[name].max_hp} hp)" for name in names]
        sides[side].append(f"{listed(standing)} standing")
    for state in ("down", "dead"):
        for side, names in _by_side(players, state).items():
            sides[side].append(f"{listed(names)} {state}")
    return [f"{side}: {'; '.join(parts)}" for side, parts in sides.items()]


def _by_side(players: dict[str, Player], state: str) -> dict[str, list[str]]:
    sides: dict[str, list[str]] = {}
    for name, player in players.items():
        if player.state == state:
            sides.setdefault(player.side, []).append(name)
    return sides
