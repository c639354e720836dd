"""Fights a second for a level 5 party of each game against four monsters, on one core."""

from fights import player, print_table, seconds_a_call

import des

CLUB = {"base": "greatclub", "attack_bonus": 6, "damage": "2d8+4"}
FIFTH_EDITION_OGRE = {"hp": 59, "ac": 11, "size": "large", "speed": 40, "weapons": [CLUB]}
OLD_SCHOOL_OGRE = {
    "hit_dice": "4+1",
    "descending_ac": 5,
    "weapons": [{"base": "club", "damage": "1d10"}],
}
PARTIES = {
    "5e": (["fighter", "rogue", "cleric", "wizard"], FIFTH_EDITION_OGRE),
    "pathfinder": (["fighter", "rogue", "cleric", "wizard"], {"base": "ogre"}),
    "old-school": (["fighter", "thief", "cleric", "magic-user"], OLD_SCHOOL_OGRE),
}
RULESETS = ["rounds", "action-times"]


def encounter(game, ruleset):
    classes, ogre = PARTIES[game]
    party = {name: {"base": name, "level": 5} for name in classes}
    sides = {"party": {"members": party}, "foes": {"members": {"ogre": ogre | {"count": 4}}}}
    return des.load({"game": game, "ruleset": ruleset, "distance": 40, "sides": sides})


def fights_a_second(game):
    players = [player(encounter(game, ruleset)) for ruleset in RULESETS]
    return [f"{1 / seconds:,.0f}" for seconds in seconds_a_call(players, each=0.5)]


if __name__ == "__main__":
    print_table(
        ["Fights a second", *RULESETS], [[game, *fights_a_second(game)] for game in PARTIES]
    )
