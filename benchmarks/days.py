"""Measures what saving resources is worth over a day, and what a day costs beside its fights.

Run `python benchmarks/days.py [DAYS]`. Each day is four like fights, with no rest.
"""

import sys
from time import process_time

import des
from des.engine.arrivals import start_fight
from des.engine.referee import play
from des.study.days import play_day

SHARED = ("fighter", "rogue", "priest", "wizard")
# The game, the ruleset, the party's classes at level 5, and the enemies in each fight.
DAYS = [
    ("d20", "rounds", SHARED, {"base": "ogre", "count": 3}),
    ("d20", "action-times", SHARED, {"base": "ogre", "count": 2}),
    ("5e", "rounds", ("fighter", "paladin", "monk", "ranger"), {"base": "ogre", "count": 4}),
    ("5e", "rounds", ("fighter", "rogue", "cleric", "wizard"), {"base": "ogre", "count": 4}),
    (
        "pathfinder",
        "rounds",
        ("fighter", "druid", "cleric", "wizard"),
        {"base": "ogre", "count": 3},
    ),
    (
        "old-school",
        "rounds",
        ("fighter", "elf", "cleric", "magic-user"),
        {"base": "orc", "count": 6},
    ),
]


def day(game, ruleset, classes, enemies, **keys):
    """Return a day of four fights against the same enemies."""
    party = {name: {"base": name, "level": 5} for name in classes}
    fight = {"sides": {"foes": {"members": {"foe": enemies}}}}
    sides = {"party": {"members": party}}
    written = {"game": game, "ruleset": ruleset, "sides": sides, "encounters": [fight] * 4}
    return des.load(written | keys)


def survival(scenario, days):
    """Return the share of days that the party wins."""
    return des.odds(scenario, days, seed=1, workers=1).sides["party"].rate


def cost(scenario, days):
    """Return the time that days take, as a share of that of the same fights played singly."""
    reached = [len(play_day(scenario, 1, number).fights) for number in range(days)]  # warms up too
    began = process_time()
    for number in range(days):
        play_day(scenario, 1, number).totals.close()
    as_days = process_time() - began
    began = process_time()
    for number, fights in enumerate(reached):
        for index, stage in enumerate(scenario.stages[:fights]):
            fight = start_fight(stage.plan, 1 + index, number)
            play(fight)
            fight.close()
    return as_days / (process_time() - began)


def main(days):
    """Print a row for each party."""
    print("| Game | Party | Each fight | Spends at once | Saves | Time against its fights |")
    for game, ruleset, classes, enemies in DAYS:
        saver = day(game, ruleset, classes, enemies)
        spender = day(game, ruleset, classes, enemies, saves_resources=False)
        print(
            f"| `{game}`, `{ruleset}` | {', '.join(classes)}"
            f" | {enemies['count']} {enemies['base']}s"
            f" | {survival(spender, days):.1%} | {survival(saver, days):.1%}"
            f" | {cost(saver, days // 4):.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
