"""`odds` says how hard an encounter is, as it is played and by the book."""

import json
from pathlib import Path

import pytest
from arena import JAB, brawl, duel

import des
from des.study.difficulty import verdict_for


def difficulty(scenario, fights=4):
    return des.odds(scenario | {"time_limit": "3 rounds"}, fights, seed=1, workers=1).difficulty


def jabs(damage, times=1):
    return {"spells": [JAB | {"damage": damage}], "orders": [{"do": "cast", "with": "jab"}] * times}


@pytest.mark.parametrize(
    ("wipe_out", "death", "spent", "verdict"),
    [
        (0, 0, 0.09, "trivial"),
        (0, 0.009, 0.1, "easy"),
        (0, 0.01, 0, "medium"),
        (0, 0, 0.25, "medium"),
        (0, 0.05, 0, "hard"),
        (0, 0, 1, "hard"),
        (0.01, 0.01, 0, "hard"),
        (0, 0.25, 0, "deadly"),
        (0.05, 0.05, 0, "deadly"),
        (0.49, 1, 1, "deadly"),
        (0.5, 0.5, 0, "overwhelming"),
    ],
)
def test_the_thresholds_are_those_of_the_manual(wipe_out, death, spent, verdict):
    assert verdict_for(wipe_out, death, spent) == verdict


def test_resources_are_hit_points_and_powers_in_equal_parts():
    ruleset = {"extends": "rounds", "pools": {"grit": {"most": 4}}}
    spark = {"name": "spark", "level": 1, "damage": 1, "costs": {"grit": 1}}
    blaze = {"name": "blaze", "level": 3, "damage": 1}
    hero = {"hp": 50, "current_hp": 40, "spells": [spark, blaze], "slots": {1: 2, 3: 1}}
    hero |= {"orders": [{"do": "cast", "with": "spark"}] * 2}
    found = difficulty(duel(hero, jabs(4), ruleset=ruleset))
    assert found.hp_spent == pytest.approx(4 / 40)
    assert found.powers_spent == pytest.approx((2 / 5 + 2 / 4) / 2)  # slots by level, and grit
    assert (found.spent, found.verdict) == (pytest.approx(0.275), "medium")


def test_a_death_is_not_a_wipe_out():
    killer = {
        "spells": [JAB | {"damage": 99}],
        "orders": {"do": "cast", "with": "jab", "target": "a"},
    }
    found = difficulty(brawl({"a": {"hp": 5}, "c": {"hp": 15}}, {"b": killer}))
    assert (found.any_death.rate, found.wipe_out.rate, found.verdict) == (1, 0, "deadly")
    assert (found.spent, found.powers_spent) == (0.25, None)
    assert difficulty(duel({"hp": 5}, killer)).verdict == "overwhelming"


def test_the_heroes_are_the_players_side():
    scenario = duel(jabs(99), {"hp": 5})
    scenario["sides"]["east"]["players"] = True
    found = difficulty(scenario)
    assert (found.sides, found.wipe_out.rate) == (["east"], 1)


@pytest.mark.parametrize(
    ("game", "heroes", "foes", "book", "basis"),
    [
        # Four of level 3 have thresholds of 300, 600, 900 and 1,600.
        ("5e", (4, 3), {"cr": 1}, "trivial", "200 XP; easy starts at 300"),
        ("5e", (4, 3), {"cr": 1, "count": 2}, "medium", "400 XP x 1.5 = 600"),
        ("5e", (4, 3), {"cr": "1/2", "count": 7}, "deadly", "700 XP x 2.5 = 1,750"),
        ("5e", (4, 3), {"cr": 1, "xp": "1,100"}, "hard", "1,100 XP; hard starts at 900"),
        ("5e", (2, 3), {"cr": 2}, "hard", "450 XP x 1.5 = 675"),
        ("5e", (6, 3), {"cr": 5}, "medium", "1,800 XP x 0.5 = 900"),
        ("pathfinder", (4, 3), {"cr": 1, "count": 3}, "challenging", "1,200 XP is CR 4"),
        ("pathfinder", (3, 3), {"cr": 5}, "epic", "party level of 2"),
        ("pathfinder", (6, 3), {"cr": 3}, "easy", "party level of 4"),
        ("pathfinder", (4, 1), {"cr": "1/2"}, "easy", "200 XP is CR 1/2"),
        ("pathfinder", (4, 1), {"cr": "1/3"}, "trivial", "135 XP is CR 1/3"),
    ],
)
def test_the_book_rates_by_its_own_method(game, heroes, foes, book, basis):
    count, level = heroes
    found = difficulty(duel({"count": count, "level": level}, foes, game=game), fights=1)
    assert found.book == book
    assert basis in found.book_basis


def test_the_book_says_whom_it_leaves_out():
    assert difficulty(duel({}, {"xp": 20}, game="old-school")).book is None
    assert difficulty(duel({}, {}, game="5e")).book is None
    found = difficulty(brawl({"a": {}}, {"b": {"cr": 1}, "c": {}}, game="5e"))
    assert "not counting c" in found.book_basis


@pytest.mark.parametrize(
    ("block", "kept"),
    [
        ("Imp\nTiny fiend\nArmor Class 13\nHit Points 10\nChallenge 1/4 (50 XP)", {"cr": "1/4"}),
        (
            "Imp\nTiny fiend\nArmor Class 13\nHit Points 1\nChallenge 0 (0 XP)",
            {"cr": "0", "xp": "0"},
        ),
        ("Imp CR 12\nXP 19,200\nInit +1\nAC 13, touch 11\nhp 9\nMelee bite +1 (1d4)", {"cr": "12"}),
        ("Imp: AC 7 [12], HD 1 (4hp), Att 1 x bite (1d4), THAC0 19 [0], XP 1,250", {"xp": "1250"}),
    ],
)
def test_a_printed_rating_is_kept(block, kept):
    sides = {"a": {"members": {"a": "guard"}}, "b": {"members": {"b": {"stat_block": block}}}}
    member = json.loads(des.load({"sides": sides}).text)["sides"]["b"]["members"]["b"]
    assert {key: member[key] for key in ("cr", "xp") if key in member} == kept


def test_a_bad_rating_is_refused():
    with pytest.raises(des.InputError, match="not a challenge rating"):
        des.load(duel({}, {"cr": "1/0"}))


def test_it_is_one_line_and_a_result_without_it_still_opens():
    scenario = duel({"hp": 10}, jabs(3) | {"cr": 1}, game="5e", time_limit="2 rounds")
    odds = des.odds(scenario | {"ruleset": "rounds"}, 5, seed=1, workers=1)
    assert odds.headline().splitlines()[1] == (
        "Medium for west: 0.0% chance of a death, 0.0% of a wipe-out, 30% of resources spent."
        " By the book: deadly (200 XP x 1.5 = 300; deadly starts at 100)."
    )
    saved = odds.to_json()
    Path("new.json").write_text(json.dumps(saved))
    assert des.load_result("new.json").difficulty == odds.difficulty
    del saved["difficulty"]
    Path("old.json").write_text(json.dumps(saved))
    assert len(des.load_result("old.json").headline().splitlines()) == 1


def test_a_day_is_rated_as_a_whole():
    def fight(cr):
        foe = {"hp": 1, "cr": cr, "initiative_bonus": 50} | jabs(4)
        return {"sides": {"foes": {"agent": "idle", "members": {"foe": foe}}}}

    hero = {"hp": 40, "level": 3, "spells": [JAB | {"uses": "unlimited"}]}
    day = {"game": "pathfinder", "ruleset": "rounds", "encounters": [fight(1), fight(3), fight(2)]}
    day["sides"] = {"party": {"members": {"a": hero}}}
    found = des.odds(day, 2, seed=1, workers=1).difficulty
    assert (found.hp_spent, found.wipe_out.rate) == (pytest.approx(12 / 40), 0)
    assert found.book == "challenging"
    assert found.book_basis.endswith("easy, challenging, average")
    assert des.sheet(day, "a").hp.value == 40
