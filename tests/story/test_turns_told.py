"""The story of a fight in rounds explains each save, each ending and each odd number."""

import pytest
from arena import brawl, duel, play_with_dice

import des
from des.show.story import tell

FIRST, LAST = {"initiative_bonus": 50}, {"initiative_bonus": -50}
CLAW = {"name": "claw", "kind": "natural", "attack_bonus": 50, "damage": 4}
ATTACKS = {"orders": ["attack"]}


def story(game, scenario, rounds=1, then=10):
    scenario |= {"game": game, "ruleset": "rounds", "time_limit": f"{rounds} rounds"}
    log = play_with_dice(scenario, then=then)
    return " ".join(line.text for line in tell(des.load(scenario), list(log)))


@pytest.mark.parametrize(("feet", "dashes"), [(30, 0), (35, 1)])
def test_a_move_past_ones_speed_is_a_dash(feet, dashes):
    orders = [{"do": "move", "away_from": "b", "distance": feet}]
    assert story("5e", duel({"orders": orders}, distance=30)).count("Dash") == dashes


def test_a_dash_is_told_once_in_a_turn_of_several_moves():
    orders = [{"do": "move", "to": point} for point in ([40, 0], [40, 10])]
    scenario = duel({"at": [0, 0], "orders": orders}, {"at": [0, 100]})
    del scenario["distance"]
    assert story("5e", scenario).count("Dash") == 1


def test_a_spell_ends_when_its_caster_cannot_keep_it_up():
    cleric = FIRST | {"spells": ["spirit-guardians"], "orders": ["cast"]}
    ghoul = LAST | ATTACKS | {"weapons": [CLAW | {"damage": 0, "plus": {"condition": "held"}}]}
    told = story("5e", duel(cleric, ghoul), then=19)
    assert told.count("a's spirit guardians ends.") == 1
    assert told.index("a is held") < told.index("guardians ends")


def test_a_zone_that_runs_out_is_told():
    cloud = {"name": "cloud", "area": 5, "on_cast": {"zone": {"mark": "slow", "lasts": "1 round"}}}
    scenario = duel({"spells": [cloud], "orders": ["cast"]}, distance=30)
    assert "a's cloud ends." in story("5e", scenario, rounds=2)


def test_a_charge_that_is_stopped_is_not_told_as_a_short_one():
    charger = LAST | {"at": [0, 0], "hp": 1, "weapons": [CLAW]}
    guard = FIRST | {"at": [10, 5], "weapons": [CLAW], "agent": "default"}
    charger["orders"] = [{"do": "charge", "target": "b"}]
    guard["orders"] = [{"do": "wait", "for": "1 round"}]
    scenario = brawl({"a": charger}, {"b": {"at": [40, 0]}, "c": guard})
    del scenario["distance"]
    assert "a starts to charge toward b and gets 10 ft." in story("pathfinder", scenario)


def test_an_old_school_rend_is_its_owners_hug():
    bear = ATTACKS | {"rend": 5, "weapons": [CLAW | {"rends": True}], "routine": "2 claw"}
    assert "a's hug: b takes 5." in story("old-school", duel(bear))


@pytest.mark.parametrize(
    ("keeper", "victim", "told", "untold"),
    [
        ({"cmd": 1, "constrict": 1}, {"cmd": 10}, "and breaks free", "lets go"),
        ({"cmd": 99, "constrict": 1}, {"cmd": 10}, "is still held", "no longer grappled"),
        ({"cmd": 1}, {"cmd": 10}, "a lets go", "breaks free"),
    ],
)
def test_a_try_to_escape_is_told(keeper, victim, told, untold):
    grabber = keeper | ATTACKS | {"cmb": 50, "weapons": [CLAW | {"plus": "grab"}]}
    text = story("pathfinder", duel(grabber, victim), rounds=2)
    assert told in text
    assert untold not in text


@pytest.mark.parametrize(
    ("dc", "words"),
    [(5, "b saves against being stunned."), (25, "b fails the save and is stunned.")],
)
def test_a_save_says_what_it_is_against(dc, words):
    rider = {"save": "con", "dc": dc, "condition": "stunned"}
    assert words in story("5e", duel(ATTACKS | {"weapons": [CLAW | {"plus": rider}]}))


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("resist", "hits b for 2 (resisted)."),
        ("vulnerable", "hits b for 8 (vulnerable)."),
        ("immune", "hits b, but does no damage (immune)."),
    ],
)
def test_a_defence_explains_the_damage(key, words):
    claw = CLAW | {"damage_type": "fire"}
    assert words in story("5e", duel(ATTACKS | {"weapons": [claw]}, {key: "fire"}))
    assert "hits b for 4." in story("5e", duel(ATTACKS | {"weapons": [claw]}, {key: "cold"}))


def test_darts_and_cures_of_one_spell_are_told_together():
    darts = {"name": "darts", "damage": 1, "then": {"harm": 2, "type": "same"}}
    assert "darts hits b for 1 and 2." in story("5e", duel({"spells": [darts], "orders": ["cast"]}))
    cure = {"name": "cure", "healing": 3, "then": {"heal": 4}}
    healer = {"hp": 20, "current_hp": 1, "spells": [cure], "orders": ["cast"]}
    assert "a regains 7 hp." in story("5e", duel(healer))


def test_one_who_will_not_fall_is_not_said_to_be_healed():
    zombie = {"hp": 3, "undead_fortitude": True}
    told = story("5e", duel(ATTACKS | {"weapons": [CLAW]}, zombie), then=19)
    assert "b makes the Undead Fortitude save and is left with 1 hp." in told


def test_a_condition_that_is_given_again_is_no_news():
    claws = ATTACKS | {"weapons": [CLAW | {"plus": {"condition": "prone"}}], "routine": "2 claw"}
    told = story("5e", duel(claws))
    assert told.index("b is knocked prone.") < told.index("b is still prone.")


def test_temporary_hit_points_are_told():
    ward = {"name": "ward", "range": 0, "then": {"gain": {"temporary_hp": 5}}}
    told = story("5e", duel({"spells": [ward], "orders": ["cast"]}))
    assert "a casts ward. a has 5 temporary hp." in told


def test_an_offer_may_have_its_own_words():
    scenario = duel(ATTACKS | {"weapons": [CLAW]}, {"agent": "default"})
    ducking = {"during": "attack", "told_as": "ducks", "adds": {"ac": 1}}
    rules = {"extends": "rounds", "offers": {"evade": ducking}}
    run = des.run(scenario | {"ruleset": rules, "time_limit": "1 round"}, seed=1)
    assert "b ducks." in [line.text for line in run.story]


def test_a_sleeper_is_not_said_to_be_standing():
    assert "east: b (9 of 9 hp) helpless." in story(
        "5e", duel({}, {"hp": 9, "conditions": "asleep"})
    )


def test_help_with_a_save_is_told_before_its_outcome():
    blast = {"name": "blast", "area": 5, "damage": 8, "save": "dex half", "dc": 15}
    scenario = duel({"spells": [blast], "orders": ["cast"]}, {"agent": "default"}, distance=60)
    luck = {"luck": {"during": "save", "adds": {"roll": 50}}}
    scenario |= {"ruleset": {"extends": "rounds", "offers": luck}, "time_limit": "1 round"}
    told = " ".join(line.text for line in des.run(scenario, seed=1, game="5e").story)
    assert "b uses luck, saves and takes 4." in told
