"""One tactic, as a file and as a Python agent, on the standard fight.

Run: python benchmarks/tactic_speed.py [SECONDS]
"""

import sys
import time

import des
from des.engine.arrivals import start_fight
from des.engine.referee import play

LINES = [
    {"do": "attack", "with": "melee", "target": "weakest enemy"},
    {"do": "move", "toward": "nearest enemy"},
]
ORDERS = [des.Order("attack", "melee", "weakest enemy"), des.Order("move", toward="nearest enemy")]


class WithSelectors:
    def choose(self, view):
        return next((order for order in ORDERS if view.can(order)), None)


class ByHand:
    def choose(self, view):
        enemies = view.enemies
        if near := [one for one in enemies if one.distance <= view.me.reach]:
            return des.Order("attack", "melee", min(near, key=lambda one: one.hp))
        return des.Order("move", toward=enemies[0]) if enemies else None


def fights_a_second(agent, size, seconds):
    changes = {"agents": {"file": {"lines": LINES}}}
    for side in ("red", "blue"):
        changes |= {f"{side}.agent": agent, f"{side}.count": size}
    plan = des.load("standard", set=changes).plan
    count, began = 0, time.process_time()
    while time.process_time() - began < seconds:
        fight = start_fight(plan, 1, count)
        play(fight)
        fight.close()
        count += 1
    return count / (time.process_time() - began)


def main(seconds=2):
    agents = {
        "A tactic file": "file",
        "Python, with the same selectors": WithSelectors,
        "Python, choosing its own targets": ByHand,
    }
    print("| Fights a second | 1v1 | 4v4 | 50v50 |\n|---|---|---|---|")
    for name, agent in agents.items():
        rates = [f"{fights_a_second(agent, size, float(seconds)):,.0f}" for size in (1, 4, 50)]
        print("|", " | ".join([name, *rates]), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
