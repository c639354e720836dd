"""Compares the default agent's aim with the best fixed aim, which a sweep finds.

Run `python benchmarks/aiming.py [FIGHTS]`. The best length is picked on one seed, and is then
played against the same enemy as the default is, on another.
"""

import sys

import des

DISTANCES = (30, 120, 240)
LENGTHS = range(0, 33, 4)
LONGBOW = {
    "phases": {"aim": {"ticks": "10 + asked"}},
    "to_hit": "min(12, 2 * (max(0, ticks_aimed - 10) // 4)) - target.distance // 60",
}
ARCHER = {"hp": 24, "ac": 14, "attack_bonus": 4, "speed": 0}
ENEMIES = {
    "crossbow": {"hp": 16, "ac": 17, "attack_bonus": 2, "weapons": ["heavy-crossbow"]},
    "sling": {"hp": 22, "ac": 11, "attack_bonus": 3, "weapons": [{"base": "sling", "range": 80}]},
}


def duel(enemy, distance):
    """Return a duel in which the archer's side can follow the tactic `fixed`."""
    archer = ARCHER | {"weapons": [{"base": "longbow", "ammo": "unlimited"}]}
    return {
        "distance": distance,
        "ruleset": {"extends": "action-times", "actions": {"longbow": LONGBOW}},
        "rules": {"take_cover": {"needs": False}},  # so that the agents differ only in their aim
        "agents": {"fixed": {"params": {"aim": 0}, "lines": [{"do": "attack", "ticks": "aim"}]}},
        "sides": {
            "bow": {"members": {"archer": archer}},
            "foe": {"members": {"enemy": ENEMIES[enemy] | {"speed": 0}}},
        },
    }


def wins(scenario, fights, seed, aim=None):
    """Return the archer's share of wins, with a fixed aim or else with the default agent."""
    changes = {} if aim is None else {"bow.agent": "fixed", "bow.params.aim": aim}
    return des.odds(scenario, fights, seed=seed, workers=1, set=changes).sides["bow"].rate


def main(fights):
    print("enemy     distance  best aim  its wins  the default's")
    for enemy in ENEMIES:
        for distance in DISTANCES:
            scenario = duel(enemy, distance)
            best = max(LENGTHS, key=lambda aim: wins(scenario, fights, 1, aim))
            fixed, default = wins(scenario, 2 * fights, 2, best), wins(scenario, 2 * fights, 2)
            print(f"{enemy:9} {distance:5} ft  {best:8}  {fixed:8.1%}  {default:13.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4000)
