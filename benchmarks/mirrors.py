"""How well the default agent plays, on mirror matches of two to four stat blocks, drawn at random.

Run: python benchmarks/mirrors.py [--matches 100] [--first 200] [--only old|order|extra|lines] [-v]
The default was developed on the first 200 and on those from 1000 up, so these are fresh.
"""

import argparse
import copy
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import yaml

import des

RULESETS = ["action-times", "tccs", "combat-time", "phased", "count-up"]
RULESETS += ["splinter", "count-up-opposed", "cast-bar"]
HEROES = ["fighter", "archer", "rogue", "mage", "cleric", "wizard", "priest", "barbarian", "ranger"]
MONSTERS = ["orc", "goblin", "kobold", "wolf", "ogre", "guard", "crossbowman", "skeleton", "ghoul"]
WEAPONS = ["longsword", "dagger", "greataxe", "longspear", "shortbow", "light-crossbow", "javelin"]
SPELLS = ["ray-of-frost", "magic-missile", "burning-hands", "scorching-ray", "lightning-bolt"]
SPELLS += ["cure-light-wounds", "healing-word", "bless", "shield", "haste", "sleep", "hold-person"]
PASTED = [
    "Marsh Stalker: AC 5; MV 12; HD 3+1; #AT 3; Dmg 1-4/1-4/1-8; THAC0 17",
    "Pit Adder: AC 6; MV 15; HD 2; #AT 1; Dmg 1-3 + poison; THAC0 19",
    """Fen Lurker CR 3
N Large magical beast
AC 15, touch 10, flat-footed 14; hp 30 (4d10+8); Fort +6, Ref +5, Will +2
Speed 30 ft.
Melee bite +6 (1d8+3 plus grab), 2 claws +6 (1d4+3)
Str 17, Dex 12, Con 15, Int 2, Wis 12, Cha 7
Base Atk +4; CMB +8; CMD 19""",
    """Ash Hound
Medium monstrosity, unaligned
Armor Class 13
Hit Points 26 (4d8 + 8)
Speed 40 ft.
STR 14 (+2) DEX 13 (+1) CON 14 (+2) INT 4 (-3) WIS 12 (+1) CHA 6 (-2)
Damage Resistances fire
Challenge 1 (200 XP)
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage.
Ember Breath (Recharge 5-6). It breathes embers in a 15-foot cone. Each creature in that area must \
make a DC 12 Dexterity saving throw, taking 10 (3d6) fire damage on a failed save, or half as much \
damage on a successful one.""",
]
EXTRAS = [
    ("spells", {"name": "spark", "level": 0, "damage": 1, "range": 60, "uses": "unlimited"}),
    ("spells", "bane"),
    ("spells", "healing-word"),
    ("weapons", "sling"),
    ("weapons", "club"),
    ("items", "potion-of-healing"),
]
# The default agent of 0.1.0.
OLD = yaml.safe_load("""
lines:
  - {do: stand}
  - do: cast
    with: healing
    target: most hurt ally
    if: target.hp <= target.max_hp / 3 and not threatened
  - {do: cast, with: blast, if: caught >= 2 or enemies == 1}
  - {do: cast, with: hex, if: not threatened and not affected and not target.helpless}
  - {do: cast, with: buff, target: me, if: not threatened and not affected}
  - {do: cast, with: bolt}
  - {do: attack, with: melee, target: weakest enemy}
  - {do: cast, with: blast}
  - {do: attack, with: missile, if: missile_in_hand or nearest.reaches_me_in > 2 * my_ticks}
  - {do: attack, with: melee, target: weakest enemy, step: toward}
  - do: move
    toward: nearest friend
    with: healing
    if: target.dying and target.distance <= 30 and not threatened
  - {do: move, toward: nearest enemy, with: missile, if: missile_in_hand and has_missiles}
  - {do: move, toward: nearest enemy, with: harmful, if: has_spells}
  - {do: wait, with: bolt}
  - {do: charge}
  - {do: move, toward: nearest enemy}
reactions:
  - {when: contact, do: attack, with: melee, if: has_missiles and shooting and lands_in > my_ticks}
  - {when: hit, do: abort, if: has_spells and backfire_chance >= 30}
  - {when: target_lost, do: abort, if: swinging and nearest.distance > reach}
""")
LINES = yaml.safe_load("""
- {do: cast, with: bolt}
- {do: cast, with: blast}
- {do: cast, with: bolt, target: weakest enemy}
- {do: cast, with: hex, if: not affected}
- {do: cast, with: buff, if: not affected}
- {do: cast, with: healing, target: most hurt ally, if: target.hp < target.max_hp / 2}
- {do: attack, with: melee, target: weakest enemy}
- {do: attack, with: melee, target: nearest enemy}
- {do: attack, with: missile, target: weakest enemy}
- {do: attack, with: missile, target: nearest enemy}
- {do: attack, with: missile, step: away, if: not threatened}
- {do: charge}
- {do: wait, if: not threatened and not has_missiles and not has_spells and nearest.moving}
- {do: defend, if: not threatened and not has_missiles and not has_spells and round <= 2}
- {do: defend, step: toward, if: nearest.distance > 10 and not has_missiles and not has_spells}
- {do: take_cover, if: has_missiles and not covered and not threatened}
- {do: move, away_from: nearest enemy, if: threatened and hp < max_hp / 3 and allies > 1}
""")
STRONG = 0.65


def draw_member(luck):
    kind = luck.random()
    if kind < 0.1:
        return {"stat_block": luck.choice(PASTED)}
    if kind < 0.35:
        return {"base": luck.choice(MONSTERS), "count": luck.randint(1, 2)}
    if kind < 0.7:
        return {"base": luck.choice(HEROES), "level": luck.randint(2, 6)}
    return {
        "hp": luck.randint(12, 40),
        "ac": luck.randint(11, 18),
        "level": 4,
        "str": luck.randint(10, 18),
        "dex": luck.randint(10, 18),
        "int": 16,
        "weapons": luck.sample(WEAPONS, luck.randint(1, 3)),
        "spells": luck.sample(SPELLS, luck.choice([0, 0, 2, 3])),
    }


def draw_match(number):
    luck = random.Random(number)
    members = [draw_member(luck) for _ in range(luck.randint(2, 4))]
    sides = {
        side: {"members": {f"{side}{at}": copy.deepcopy(one) for at, one in enumerate(members)}}
        for side in ("red", "blue")
    }
    match = {"ruleset": RULESETS[number % len(RULESETS)], "sides": sides}
    if luck.random() < 0.7:
        return match | {"distance": luck.choice([5, 15, 30, 60, 120])}
    halves = ["....." + "".join(luck.choices(".#+~", [16, 3, 1, 1], k=4)) for _ in range(6)]
    halves[0] = "." * 9  # so that there is a way across
    rows = [half + half[::-1] for half in halves]
    for side, x in (("red", 10), ("blue", 75)):
        sides[side]["at"] = [x, 25]
    return match | {"map": rows + rows[::-1][1:]}


def play(match, fights, seed=1):
    """The wins of red and of blue, and how many fights stalled."""
    odds = des.odds(match, fights, seed=seed, workers=1, on_warning=lambda _: None).to_json()
    red, blue = (odds["sides"][side]["count"] for side in ("red", "blue"))
    return red, blue, sum(one["count"] for one in odds["outcomes"] if one["reason"] == "stalemate")


def share(result):
    return result[0] / (result[0] + result[1]) if result[0] + result[1] else 0.5


def with_agent(match, side, tactic):
    changed = copy.deepcopy(match) | {"agents": {"trial": tactic}}
    changed["sides"][side]["agent"] = "trial"
    return changed


def against_old(match):
    """From both sides on the same dice, so that luck cancels, and with a seed of its own."""
    seed = random.Random(str(match)).getrandbits(32)
    won, lost, _ = play(with_agent(match, "blue", OLD), 50, seed)
    also_lost, also_won, _ = play(with_agent(match, "red", OLD), 50, seed)
    return won + also_won, lost + also_lost


def order_matters(match):
    """Whether any result changes with the lists turned round, and how many fights stalled."""
    turned = copy.deepcopy(match)
    for member in turned["sides"]["red"]["members"].values():
        if "weapons" in member:
            member["weapons"][1:] = member["weapons"][:0:-1]
            member["spells"].reverse()
    plain = play(match, 100)
    return play(turned, 100) != plain, plain[2]


def cost_of_extra(match):
    """In points of winning, when all of red who list their gear get one more thing."""
    changed, luck = copy.deepcopy(match), random.Random(str(match))
    section, extra = luck.choice(EXTRAS)
    for member in changed["sides"]["red"]["members"].values():
        if "weapons" in member or section == "items":
            member[section] = [*member.get(section, []), extra]
        elif section == "spells" and member.get("base") in (*MONSTERS, "fighter", "archer"):
            member[section] = [extra]
    points = 100 * (0.5 - share(play(changed, 200)))
    return (points if points < 5 else 100 * (0.5 - share(play(changed, 1000, 2)))), extra


def best_line(match):
    """Lines that look good on a few fights are tried again on more, with fresh seeds."""
    best = (0.5, None)
    for line in LINES:
        trial = with_agent(match, "red", {"extends": "default", "lines": ["stand", line]})
        try:
            loaded = des.load(trial)
        except des.InputError:
            continue  # the ruleset has no such action
        if share(play(loaded, 40)) >= 0.55 and share(play(loaded, 120, 2)) >= 0.58:
            best = max(best, (share(play(loaded, 600, 3)), line), key=lambda pair: pair[0])
    return best


def measure(test, number):
    return test(draw_match(number))


def main():
    tests = {"old": against_old, "order": order_matters, "extra": cost_of_extra, "lines": best_line}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--first", type=int, default=200)
    parser.add_argument("--only", choices=tests, action="append")
    parser.add_argument("-v", action="store_true", help="name each match that falls short")
    given = parser.parse_args()
    numbers = range(given.first, given.first + given.matches)
    with ProcessPoolExecutor() as pool:
        for name in given.only or tests:
            found = dict(
                zip(numbers, pool.map(partial(measure, tests[name]), numbers), strict=True)
            )
            summary, poor = SUMMARIES[name](found)
            print(summary, flush=True)
            for number in poor if given.v else ():
                print(f"  {number} {RULESETS[number % len(RULESETS)]}: {found[number]}", flush=True)


def sum_up_old(found):
    won, lost = (sum(result[at] for result in found.values()) for at in (0, 1))
    poor = [number for number, result in found.items() if share(result) < 0.42]
    return f"Against the default of 0.1.0: {won / (won + lost):.1%} of decided fights", poor


def sum_up_order(found):
    counts = Counter(order=sum(one[0] for one in found.values()))
    counts["stalls"] = sum(one[1] > 0 for one in found.values())
    summary = f"The order of lists matters in {counts['order']}; fights stall in {counts['stalls']}"
    return summary, [number for number, result in found.items() if any(result)]


def sum_up_extra(found):
    poor = [number for number, (points, _) in found.items() if points > 10]
    most = max(points for points, _ in found.values())
    return f"An extra option costs over 10 points in {len(poor)}, and {most:.0f} at most", poor


def sum_up_lines(found):
    poor = [number for number, (won, _) in found.items() if won >= STRONG]
    return f"One added line wins {STRONG:.0%} in {len(poor)} of {len(found)}", poor


SUMMARIES = {"old": sum_up_old, "order": sum_up_order, "extra": sum_up_extra, "lines": sum_up_lines}

if __name__ == "__main__":
    main()
