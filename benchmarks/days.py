"""Measures what saving resources is worth over a day, and what a day costs beside its fights.

Run `python benchmarks/days.py [DAYS]`. Each day is four like fights, with no rest. For its cost,
it has long rests, as a tired party's fights are longer than those that it is compared with.
"""

import sys
from time import process_time

import des
from des.engine.arrivals import start_fight
from des.engine.referee import play
from des.study.days import play_day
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


def survival(scenario, days):
    """Return the share of days that the party wins."""
    return des.odds(scenario, days, seed=1, workers=1).sides["party"].rate


def play_singly(scenario, reached):
    """Play the fights that each day has `reached`, each with a fresh party."""
    for number, fights in enumerate(reached):
        for index, day_fight in enumerate(scenario.day_fights[:fights]):
            fight = start_fight(day_fight.plan, 1 + index, number)
            play(fight)
            fight.close()


def cost(scenario, days):
    """Return the time that days take, as a share of that of the same fights played singly."""
    reached = [len(play_day(scenario, 1, number).fights) for number in range(days)]  # warms up too
    began = process_time()
    for number in range(days):
        play_day(scenario, 1, number).totals.close()
    as_days = process_time() - began
    play_singly(scenario, reached)
    began = process_time()
    play_singly(scenario, reached)
    return as_days / (process_time() - began)


def main(days):
    """Print a row for each party."""
    print("| Rules | Party | Each fight | Spends at once | Saves |")
    for row in DAYS:
        game, ruleset, classes, enemy, count = row
        spends, saves = (survival(day(*row, saves_resources=on), days) for on in (False, True))
        cells = [f"`{game}`, `{ruleset}`", ", ".join(classes), counted(count, enemy)]
        print(f"| {' | '.join(cells)} | {spends:.1%} | {saves:.1%} |", flush=True)
    rested = day(*DAYS[2], rests=[{"rest": "long"}])
    print(f"A day takes {cost(rested, days // 4):.2f} times as long as its fights played singly")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
