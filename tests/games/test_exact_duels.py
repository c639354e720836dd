"""Duels under `rounds` agree with exact arithmetic, written here from each book's rules."""

from collections import Counter
from functools import cache
from itertools import product
from math import sqrt
from typing import NamedTuple

import pytest

import des

FIGHTS = 3000
D20 = range(1, 21)


class Fighter(NamedTuple):
    hp: int
    ac: int
    to_hit: int
    faces: int  # of its one damage die
    plus: int
    attacks: int = 1
    initiative: int = 0
    dex_to_ac: int = 0
    threat: int = 20
    multiplier: int = 2


def dice(count, faces, plus):
    """The chance of each total."""
    totals = Counter(sum(roll) + plus for roll in product(range(1, faces + 1), repeat=count))
    return {total: ways / faces**count for total, ways in totals.items()}


def mixed(*parts):
    """The chance of each amount of damage, from (chance, dice) pairs. The rest is a miss."""
    damage = Counter({0: 1 - sum(chance for chance, _ in parts)})
    for chance, totals in parts:
        for total, share in totals.items():
            damage[total] += chance * share
    return damage


def hitting_rolls(attacker, ac):
    return [roll for roll in D20 if roll == 20 or (roll > 1 and roll + attacker.to_hit >= ac)]


def plain_attack(attacker, ac):
    return mixed((len(hitting_rolls(attacker, ac)) / 20, dice(1, attacker.faces, attacker.plus)))


def fifth_edition_attack(attacker, ac):
    """A 20 rolls the dice twice, and adds the bonus once."""
    ordinary = (len(hitting_rolls(attacker, ac)) - 1) / 20
    return mixed(
        (ordinary, dice(1, attacker.faces, attacker.plus)),
        (1 / 20, dice(2, attacker.faces, attacker.plus)),
    )


def pathfinder_attack(attacker, ac):
    """A threat that hits again rolls the damage, with its bonus, several times."""
    hits = hitting_rolls(attacker, ac)
    critical = sum(roll >= attacker.threat for roll in hits) / 20 * len(hits) / 20
    times = attacker.multiplier
    return mixed(
        (len(hits) / 20 - critical, dice(1, attacker.faces, attacker.plus)),
        (critical, dice(times, attacker.faces, times * attacker.plus)),
    )


ATTACKS = {
    "d20": plain_attack,
    "5e": fifth_edition_attack,
    "pathfinder": pathfinder_attack,
    "old-school": plain_attack,
}


def turn(game, attacker, ac):
    """The chance of each amount of damage from all of a turn's attacks."""
    totals = {0: 1.0}
    for _ in range(attacker.attacks):
        after = Counter()
        for (so_far, chance), (more, share) in product(
            totals.items(), ATTACKS[game](attacker, ac).items()
        ):
            after[so_far + more] += chance * share
        totals = after
    return totals


def first_wins(game, first, second):
    """The chance that the one who goes first in every round wins."""
    deals, takes = turn(game, first, second.ac), turn(game, second, first.ac)

    def after_a_round(hp, other_hp, dealt):
        """The chance to win, leaving out the round in which both miss."""
        chance = 0.0
        for damage, share in dealt.items():
            if damage >= other_hp:
                chance += share
                continue
            for taken, other_share in takes.items():
                if taken < hp and damage + taken:
                    chance += share * other_share * wins(hp - taken, other_hp - damage)
        return chance

    @cache
    def wins(hp, other_hp):
        return after_a_round(hp, other_hp, deals) / (1 - deals[0] * takes[0])

    # In Pathfinder, the second is flat-footed until its turn.
    opening = turn(game, first, second.ac - (second.dex_to_ac if game == "pathfinder" else 0))
    both_miss = opening[0] * takes[0] * wins(first.hp, second.hp)
    return after_a_round(first.hp, second.hp, opening) + both_miss


def wins_with_new_initiative_each_round(a, b):
    """The chance that `a` wins an old-school duel. Either is as likely to go first in a round."""
    deals, takes = turn("old-school", a, b.ac), turn("old-school", b, a.ac)

    @cache
    def wins(hp, other_hp):
        chance = 0.0
        for (damage, share), (taken, other_share) in product(deals.items(), takes.items()):
            if damage >= other_hp:
                chance += share * other_share * (0.5 if taken >= hp else 1)
            elif taken < hp and damage + taken:
                chance += share * other_share * wins(hp - taken, other_hp - damage)
        return chance / (1 - deals[0] * takes[0])

    return wins(a.hp, b.hp)


def exact_chance(game, a, b):
    if game == "old-school":
        return wins_with_new_initiative_each_round(a, b)
    # A tie goes to the higher bonus, or else by lot.
    tie = 0.5 if a.initiative == b.initiative else a.initiative > b.initiative
    leads = [roll + a.initiative - other - b.initiative for roll, other in product(D20, D20)]
    a_first = sum(tie if lead == 0 else lead > 0 for lead in leads) / 400
    return a_first * first_wins(game, a, b) + (1 - a_first) * (1 - first_wins(game, b, a))


def member(game, fighter):
    weapon = {
        "name": "blade",
        "kind": "one-handed",
        "damage": f"1d{fighter.faces}+{fighter.plus}",
        "attack_bonus": fighter.to_hit,
    }
    written = {"hp": fighter.hp, "ac": fighter.ac, "attacks": fighter.attacks, "weapons": [weapon]}
    if game != "old-school":
        written["dex"] = 10 + 2 * fighter.initiative
    if game == "pathfinder":
        weapon["crit"] = f"{fighter.threat}-20/x{fighter.multiplier}"
        # A construct falls at 0 hit points, where the living are only disabled.
        written |= {"flat_footed_ac": fighter.ac - fighter.dex_to_ac, "type": "construct"}
        written["immune"] = []
    return written


DUELS = {
    "equals": (Fighter(9, 13, 4, 8, 2), Fighter(9, 13, 4, 8, 2)),
    "quick against strong": (
        Fighter(10, 16, 5, 6, 3, initiative=4, dex_to_ac=4, threat=18),
        Fighter(15, 13, 5, 12, 3, initiative=-1, multiplier=3),
    ),
    "two attacks against armor": (
        Fighter(22, 12, 3, 6, 1, attacks=2, initiative=2, dex_to_ac=2),
        Fighter(14, 19, 4, 8, 2, threat=19),
    ),
}


@pytest.mark.parametrize("name", DUELS)
@pytest.mark.parametrize("game", ATTACKS)
def test_a_duel_is_won_as_often_as_arithmetic_says(game, name):
    a, b = DUELS[name]
    sides = {
        "west": {"members": {"a": member(game, a)}},
        "east": {"members": {"b": member(game, b)}},
    }
    scenario = {"game": game, "ruleset": "rounds", "distance": 5, "sides": sides}
    played = des.odds(scenario, FIGHTS, seed=1, workers=1).sides["west"].rate
    exact = exact_chance(game, a, b)
    assert abs(played - exact) <= 3.5 * sqrt(exact * (1 - exact) / FIGHTS)
