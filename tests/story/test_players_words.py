"""The story and the sheet say what is true, in the words of the game's players."""

from fractions import Fraction

import pytest
from arena import brawl, duel, play_with_dice

import des
from des.show.story import tell
from des.wording import long_time

CAST = [{"do": "cast"}]


def story(scenario, *dice, then=None):
    log = play_with_dice(scenario, *dice, then=then)
    return [line.text for line in tell(des.load(scenario), list(log))]


def in_rounds(game, a, b=None, rounds=1, **keys):
    return duel(a, b, game=game, ruleset="rounds", time_limit=f"{rounds} rounds", **keys)


def sheet(game, member, **others):
    sides = {"party": {"members": {"a": member, **others}}, "foes": {"members": {"b": {"hp": 9}}}}
    return str(des.sheet({"game": game, "ruleset": "rounds", "sides": sides}, "a"))


def test_a_death_is_told_with_its_wound_and_not_with_what_came_after():
    bolt = {"spells": [{"name": "bolt", "damage": 9}], "orders": CAST}
    glue = {"spells": [{"name": "glue", "condition": "slow", "save": "negates"}], "orders": CAST}
    for west in ({"a": bolt, "c": glue}, {"a": glue, "c": bolt}):
        lines = story(brawl(west, {"b": {"hp": 5}}, time_limit="6s"), then=20)
        [fall] = [line for line in lines if "falls" in line]
        assert "bolt" in fall
        assert any("glue" in line for line in lines)


def burnt_troll(damage, rounds):
    torch = {"spells": [{"name": "scorch", "damage": damage, "damage_type": "fire", "uses": 1}]}
    regeneration = {"hp": 5, "stopped_by": "fire", "rises": True}
    troll = {"hp": 60, "con": 23, "regeneration": regeneration}
    scenario = brawl({"a": torch | {"orders": CAST}}, {"troll": troll, "ox": {"at": [60, 0]}})
    keys = {"game": "pathfinder", "ruleset": "rounds", "time_limit": f"{rounds} rounds"}
    return play_with_dice(scenario | keys, then=10)


@pytest.mark.parametrize(("damage", "dies"), [(61, False), (82, False), (83, True)])
def test_a_burnt_pathfinder_troll_dies_at_minus_its_con(damage, dies):
    assert bool(burnt_troll(damage, rounds=2).of("dead")) == dies


def test_a_burnt_pathfinder_troll_is_helpless_until_it_has_healed_above_0():
    log = burnt_troll(72, rounds=7)
    heals = log.of("heal")
    assert [heal["hp"] for heal in heals[:3]] == [-7, -2, 3]
    [risen] = log.of("condition_end", condition="felled")
    assert risen["tick"] == heals[2]["tick"]


def test_size_is_used_wherever_it_takes_squares():
    assert des.load(in_rounds("5e", {"size": "large"})).warnings == []


def test_a_tie_between_sides_says_who_won_the_reroll():
    lines = story(in_rounds("old-school", {}), then=3)
    first = play_with_dice(in_rounds("old-school", {}), then=3).of("turn")[0]["actor"]
    order = "west before east" if first == "a" else "east before west"
    assert f"Initiative: west 3, east 3 (tie rerolled: {order})." in lines


def test_a_spells_condition_is_told_by_its_spell_and_in_hours():
    wizard = {"base": "wizard", "level": 1, "conditions": ["mage-armor"]}
    assert "a is under mage armor for 8 hours." in story(in_rounds("5e", wizard))
    assert "Starts with mage armor for 8 hours" in sheet("5e", wizard)


def glowing(told_as):
    rules = {"extends": "action-times", "marks": {"lit": {"told_as": told_as}}}
    start = {"conditions": [{"mark": "lit", "amount": 3, "lasts": "1s"}]}
    return duel(start, ruleset=rules, time_limit="2s")


def test_a_marks_words_tell_its_start_and_its_end():
    lines = story(glowing("has {amount} lamps"))
    assert {"a has 3 lamps for 1.0 s.", "a no longer has 3 lamps."} <= set(lines)


@pytest.mark.parametrize("words", ["glows", "has {count} lamps"])
def test_words_that_the_story_cannot_use_are_refused(words):
    with pytest.raises(des.InputError, match="told_as"):
        des.load(glowing(words))


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(60, ""), (150, ""), (180, "3 minutes"), (3594, "1 hour"), (5400, "1 hour 30 minutes")],
)
def test_long_times_are_in_hours_and_minutes(seconds, words):
    assert long_time(Fraction(seconds)) == words


def test_healing_of_nothing_is_not_told():
    healer = {"spells": [{"name": "mend", "healing": 5}], "orders": [{"do": "cast", "target": "a"}]}
    lines = story(in_rounds("5e", healer))
    assert "a casts mend." in lines


def test_pathfinder_has_its_5_foot_step_and_names_a_trip():
    bite = {"name": "bite", "attack_bonus": 9, "damage": 1, "plus": "trip"}
    wolf = {"weapons": [bite], "orders": [{"do": "attack", "step": "toward"}]}
    told = " ".join(story(in_rounds("pathfinder", wolf, distance=10), then=18))
    assert "a takes a 5-foot step." in told
    assert "b is tripped and is knocked prone" in told


def test_two_moves_on_one_course_are_one():
    runner = {"orders": [{"do": "move", "away_from": "b"}]}
    told = story(in_rounds("5e", runner, distance=30))
    assert "a moves 60 ft away from b and takes the Dash action." in told


def test_a_friend_is_woken_with_no_at():
    west = {"a": {"orders": [{"do": "wake", "target": "c"}]}, "c": {"conditions": ["asleep"]}}
    scenario = brawl(west, {"b": {}}, game="old-school", ruleset="rounds", time_limit="2 rounds")
    assert "a tries to wake c." in story(scenario)


def test_a_sheet_has_only_the_members_own_pools_and_its_sneak_attack_dice():
    wizard, rogue = ({"base": base, "level": 5} for base in ("wizard", "rogue"))
    of_rogue = sheet("5e", rogue, c=wizard)
    assert "recover slots" not in of_rogue
    assert "sneak attack 3d6" in of_rogue
    assert "recover slots left 1" in sheet("5e", wizard)
    assert "sneak attack 3d6" in sheet("pathfinder", rogue)


def test_healing_that_goes_by_the_target_has_no_figure():
    cleric = sheet("5e", {"base": "cleric", "level": 5})
    assert "preserve life: healing depends on the target" in cleric


def test_an_old_school_sheet_has_that_games_numbers():
    cleric = {"base": "cleric", "level": 4, "str": 10, "armor": "plate", "weapons": "mace"}
    text = sheet("old-school", cleric | {"spells": ["hold person", "mirror image"]})
    for shown in ("2 [17]", "THAC0 19", "hold person (level 2): save at -2"):
        assert shown in text
    for foreign in ("Touch AC", "DC", "images 0"):
        assert foreign not in text


@pytest.mark.parametrize(
    ("bow", "damage"),
    [
        ("composite longbow", "1d8+2 "),
        ("+1 composite longbow", "1d8+3 "),
        ("composite shortbow +1", "1d6+3 "),
        ({"base": "composite-longbow", "str_rating": 0}, "1d8 "),
        ("longbow", "1d8 "),
    ],
)
def test_a_composite_bow_with_no_rating_is_made_for_its_owner(bow, damage):
    assert f"damage {damage}" in sheet("pathfinder", {"hp": 9, "str": 14, "weapons": [bow]})
