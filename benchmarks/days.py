"""Measures what saving resources is worth over a day, and what a day costs beside its fights.

Run `python benchmarks/days.py [DAYS]`. Each day is four like fights, with no rest. For its cost,
it has long rests, as a tired party's fights are longer than those that it is compared with.
"""

import sys
from time import process_time

import des
from des.wording import counted

SHARED = ("fighter", "rogue", "priest", "wizard")
CLASSIC = ("fighter", "rogue", "cleric", "wizard")
# The game, the ruleset, the party's classes at level 5, and the enemies in each fight.
DAYS = [
    ("d20", "rounds", SHARED, "ogre", 2),
    ("d20", "action-times", SHARED, "orc", 6),
    ("5e", "rounds", CLASSIC, "ogre", 4),
    ("5e", "rounds", ("fighter", "paladin", "monk", "ranger"), "ogre", 5),
    ("pathfinder", "rounds", CLASSIC, "ogre", 5),
    ("old-school", "rounds", ("fighter", "thief", "cleric", "magic-user"), "orc", 5),
]


def day(game, ruleset, classes, enemy, count, rests=(), **keys):
    """Return a day of four fights against the same enemies, with `rests` between them."""
    party = {name: {"base": name, "level": 5} for name in classes}
    fight = {"sides": {"foes": {"members": {"foe": {"base": enemy, "count": count}}}}}
    sides = {"party": {"members": party}}
    written = {
        "game": game,
        "ruleset": ruleset,
        "sides": sides,
        "encounters": [fight, *rests] * 3 + [fight],
    }
    return des.load(written | keys)


def single_fight(game, ruleset, classes, enemy, count):
    """Return one fight of such a day, as a scenario of its own."""
    party = {name: {"base": name, "level": 5} for name in classes}
    foes = {"foe": {"base": enemy, "count": count}}
    sides = {"party": {"members": party}, "foes": {"members": foes}}
    return des.load({"game": game, "ruleset": ruleset, "sides": sides})


def survival(scenario, days):
    """Return the share of days that the party wins."""
    return des.odds(scenario, days, seed=1, workers=1).sides["party"].rate


def seconds_for_odds(scenario, count):
    """Return the least time that `odds` takes, in three tries after one to warm up."""
    times = []
    for _ in range(4):
        began = process_time()
        des.odds(scenario, count, seed=1, workers=1)
        times.append(process_time() - began)
    return min(times[1:])


def cost(row, days):
    """Return the time for the odds of a day, as a share of that for its fights played singly."""
    rested = day(*row, rests=[{"rest": "long"}])
    odds = des.odds(rested, days, seed=1, workers=1)
    fights = sum(encounter.reached.count for encounter in odds.encounters)
    return seconds_for_odds(rested, days) / seconds_for_odds(single_fight(*row), fights)


def main(days):
    """Print a row for each party."""
    print("| Rules | Party | Each fight | Spends at once | Saves |")
    for row in DAYS:
        game, ruleset, classes, enemy, count = row
        spends, saves = (survival(day(*row, saves_resources=on), days) for on in (False, True))
        cells = [f"`{game}`, `{ruleset}`", ", ".join(classes), counted(count, enemy)]
        print(f"| {' | '.join(cells)} | {spends:.1%} | {saves:.1%} |", flush=True)
    print(f"A day takes {cost(DAYS[2], days // 4):.2f} times as long as its fights played singly")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
