"""Odds against exact arithmetic, and mirror matches that nothing but the dice may decide."""

from collections import Counter
from functools import cache
from math import sqrt

import icepool
import pytest
from arena import RULESETS

import des
from des.engine.arrivals import start_fight
from des.engine.referee import play


def winners(scenario, fights, **options):
    plan, counts = des.load(scenario, **options).plan, Counter()
    for number in range(fights):
        fight = start_fight(plan, 7, number)
        play(fight)
        counts[
            plan.sides[fight.score.winner] if fight.score.winner >= 0 else fight.score.reason
        ] += 1
        fight.close()
    return counts


def within_chance(count, trials, chance):
    return abs(count - trials * chance) <= 3.5 * sqrt(trials * chance * (1 - chance))


def blows_to_fell(hp, to_hit, ac, damage, threat=21):
    """The chance that exactly n attacks are needed, for each n up to 80."""
    hits = icepool.d20.map(lambda roll: roll == 20 or (roll > 1 and roll + to_hit >= ac))

    def blow(roll):
        if roll == 1 or (roll < 20 and roll + to_hit < ac):
            return 0
        return hits.if_else(2 @ damage, damage) if roll >= threat else damage

    die = icepool.d20.map(blow)
    chances = [(amount, float(die.probability(amount))) for amount in die.outcomes()]

    @cache
    def exactly(n, left):
        if left <= 0 or n == 0:
            return float(left <= 0 and n == 0)
        return sum(chance * exactly(n - 1, left - amount) for amount, chance in chances)

    return {n: exactly(n, hp) for n in range(1, 81)}


@pytest.mark.parametrize(("weapon", "ticks"), [("longsword", 16), ("dagger", 10), ("greataxe", 23)])
def test_duel_odds_match_exact_arithmetic(weapon, ticks):
    sword = {"base": "longsword", "damage": "1d8+3", "crit": "19-20/x2"}
    other = {"base": weapon, "damage": "2d4+1", "crit": "none"}
    sides = {
        "a": {"members": {"x": {"hp": 20, "ac": 15, "attack_bonus": 5, "weapons": [sword]}}},
        "b": {"members": {"y": {"hp": 24, "ac": 14, "attack_bonus": 7, "weapons": [other]}}},
    }
    exact = Counter()
    theirs = blows_to_fell(20, 7, 15, 2 @ icepool.d4 + 1)
    for n, p in blows_to_fell(24, 5, 14, icepool.d8 + 3, threat=19).items():
        for m, q in theirs.items():
            exact["a" if 16 * n < ticks * m else "b" if 16 * n > ticks * m else "all_down"] += p * q
    counts = winners({"distance": 5, "sides": sides}, 5000)
    assert all(within_chance(counts[outcome], 5000, chance) for outcome, chance in exact.items())


def mirror(names, places, **scenario):
    sheets = {"f": "orc", "a": {"base": "archer", "hp": 9}, "m": {"base": "mage", "hp": 9}}

    def side(name, sign):
        members = {name + k: {"base": v} if isinstance(v, str) else v for k, v in sheets.items()}
        return {
            "members": {
                k: v | {"at": at(sign)} for (k, v), at in zip(members.items(), places, strict=True)
            }
        }

    return {"sides": {names[0]: side(names[0], -1), names[1]: side(names[1], 1)}, **scenario}


ACROSS = [lambda s: [15 * s, 0], lambda s: [30 * s, 10], lambda s: [30 * s, -15]]
DOWN = [lambda s: [0, -15 * s], lambda s: [10, -30 * s], lambda s: [-15, -30 * s]]
TURNED = [lambda s: [15 * s, 10 * s], lambda s: [30 * s, 10 * s], lambda s: [20 * s, 30 * s]]
WALLED = [lambda s: [20 + 15 * s, 10], lambda s: [20 + 20 * s, 0], lambda s: [20 + 20 * s, 20]]
PILLAR = [".........", "....#....", "..+.#.+..", "....#....", "........."]


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    ("scenario", "tick"),
    [
        (mirror("ab", ACROSS), "native"),
        (mirror("za", DOWN), "0.07s"),
        (mirror("ab", TURNED), "7s"),
        (mirror("za", WALLED, map=PILLAR), "2 ticks"),
    ],
    ids=["across", "down", "turned", "walled"],
)
def test_a_mirror_match_is_even(ruleset, scenario, tick):
    counts = winners(scenario, 600, ruleset=ruleset, tick=tick)
    first, second = (counts[side] for side in scenario["sides"])
    assert first + second > 300
    assert within_chance(first, first + second, 0.5)
    assert not counts["stalemate"] + counts["time_limit"]


def test_three_equal_sides_are_even():
    counts = winners({"sides": {name: {"members": {name * 2: "orc"}} for name in "abc"}}, 1500)
    decided = sum(counts[side] for side in "abc")
    assert all(within_chance(counts[side], decided, 1 / 3) for side in "abc")
