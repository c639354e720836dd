"""Helpers for tests of the ground. Points are in squares, unless they come from a log."""

from arena import POST

import des
from des.engine.arrivals import start_fight

STRONG = {"attack_bonus": 30, "weapons": [{"base": "dagger", "damage": 100}]}


def at(x, y, **more):
    return {"at": [5 * x, 5 * y], **more}


def scene(west, east, **scenario):
    """All stand idle, unless they are given an agent or orders."""

    def side(members):
        return {"agent": "idle", "members": {k: POST | v for k, v in members.items()}}

    return {"sides": {"west": side(west), "east": side(east)}, "time_limit": "40 rounds"} | scenario


def posed(scenario):
    """The fight as it opens, and its combatants by name."""
    fight = start_fight(des.load(scenario).plan, 1, 0)
    return fight, {one.name: one for one in fight.combatants}


def covered_by(line):
    across = range((line["space"] or 5) // 5)
    return {(line["x"] // 5 + dx, line["y"] // 5 + dy) for dx in across for dy in across}


def path(log, actor):
    return [(x // 5, y // 5) for x, y in log.of("move", actor=actor).pick("x", "y")]
