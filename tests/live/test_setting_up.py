"""Building an encounter by inputs, and saving it as a scenario."""

from pathlib import Path

import pytest
from tables import BOG_IMP, duel, give, of, party

import des
from des.live.screens import for_game_master

SCENARIOS = [entry.name for entry in des.contents("scenarios") if entry.name != "day"]


def places(live):
    return {join["actor"]: (join["x"], join["y"]) for join in live.encounter.opening}


def saved(live):
    Path("saved.yaml").write_text(live.scenario_yaml(), encoding="utf-8")
    return des.load("saved.yaml")


def test_an_encounter_is_built_from_nothing_and_saved_as_a_scenario():
    live = des.LiveFight()
    live.give("add", side="heroes", creature="fighter", name="Ann")
    with pytest.raises(des.InputError, match="two sides with someone on each"):
        live.give("start")
    live.give("add", side="monsters", creature="goblin", count=3)
    live.give("remove", who="goblin-2")
    live.give("change", who="Ann", key="hp", value=41)
    live.give("change", who="Ann", key="longsword.damage", value="9")
    live.give("rename", who="goblin", name="no: 1")
    live.give("choose", ruleset="count-up")
    live.give("map", size=[12, 5])
    live.give("place", who="Ann", at=[0, 0])
    live.give("draw", ground="#", squares=[[5, 0], [5, 5]])
    scenario = saved(live)
    events = des.run(scenario, seed=1).events
    joins = {e["actor"]: e for e in events if e["event"] == "join"}
    assert (scenario.ruleset, set(joins)) == ("count-up", {"Ann", "no: 1", "goblin-3"})
    assert [joins["Ann"][key] for key in ("hp", "x", "y")] == [41, 0, 0]
    assert scenario.built.file.map[:3] == [".#" + "." * 10] * 2 + ["." * 12]
    assert {e["amount"] % 9 for e in events if e["event"] == "damage" and e["actor"] == "Ann"} == {
        0
    }


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_is_saved_as_it_was_opened(name):
    assert des.run(saved(des.LiveFight(name)), seed=1).events == des.run(name, seed=1).events


def test_what_a_scenario_took_from_other_files_comes_with_it():
    Path("beasts.yaml").write_text("creatures: {yeti: {hp: 77}}")
    scenario = duel(catalog="beasts.yaml")
    scenario["sides"]["east"]["members"] = {"Bob": "yeti"}
    live = des.LiveFight(scenario)
    Path("beasts.yaml").unlink()
    live.give("add", side="east", creature="yeti")
    live.give("start")
    assert of(live, "join", "hp") == [(20,), (77,), (77,)]


def test_a_stat_block_is_pasted_while_setting_up_or_in_play():
    live = des.LiveFight(duel())
    with pytest.raises(des.InputError, match="stat block"):
        live.give("add", side="east", stat_block="A shopping list")
    live.give("add", side="east", stat_block=BOG_IMP)
    assert "mire step" in saved(live).warnings[0]
    live.give("start")
    live.give("add", side="west", stat_block=BOG_IMP)
    assert of(live, "join", "actor", "hp")[2:] == [("Bog Imp", 9), ("Bog Imp-2", 9)]


def test_a_routine_is_one_of_the_orders_on_offer():
    claws = [{"name": name, "kind": "natural", "damage": 1} for name in ("bite", "claw")]
    live = des.LiveFight(duel({"weapons": claws, "routine": ["bite", "claw", "claw"]}))
    live.give("start")
    option = live.question["options"][0]
    assert (option["label"], option["targets"]) == ("bite, claw, claw", ["Bob"])
    live.give("order", order=option["order"] | {"target": "Bob"})
    assert of(live, "attack", "ability") == [("bite",), ("claw",), ("claw",)]


def test_one_of_a_group_is_changed_and_moved_without_the_rest():
    live = des.LiveFight(party())
    before = places(live)
    live.give("place", who="orc-1", at=[60, 60])
    live.give("change", who="orc-2", key="hp", value=3)
    assert places(live) == before | {"orc-1": (60, 60)}
    assert [join["hp"] for join in live.encounter.opening if "orc" in join["actor"]] == [15, 3]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"do": "add", "side": "east", "creature": "orx"}, "unknown creature 'orx'"),
        ({"do": "add", "side": "east"}, "either a creature or a stat block"),
        ({"do": "change", "who": "Ann", "key": "hp", "value": "lots"}, "'lots'"),
        ({"do": "change", "who": "Ann", "key": "hpp", "value": 3}, "'hpp'"),
        ({"do": "rename", "who": "Ann", "name": "bob"}, "is taken"),
        ({"do": "place", "who": "Ann", "at": [5, 0]}, "are both at"),
        ({"do": "draw", "ground": "#", "squares": [[0, 0]]}, "no map"),
        ({"do": "map", "size": [101, 5]}, "100"),
        ({"do": "hurt", "who": "Ann", "amount": 1}, "has not started"),
        ({"do": "choose", "ruleset": "mine.yaml"}, "opens no file"),
        ({"do": "change", "who": "Ann", "key": "agent", "value": "mine.yaml"}, "opens no file"),
        ({"do": "change", "who": "Ann", "key": "agent", "value": "brawlr"}, "mean 'brawler'"),
        ({"do": "change", "who": "Ann", "key": "agent", "value": "mine.py"}, "cannot run code"),
    ],
)
def test_a_bad_edit_is_refused_and_no_edit_opens_a_file(written, message):
    Path("mine.yaml").write_text("extends: count-up")
    Path("mine.py").write_text("open('ran', 'w')")
    live = des.LiveFight(duel())
    before = live.scenario_yaml()
    with pytest.raises(des.InputError, match=message):
        give(live, written)
    assert (live.revision, live.scenario_yaml(), Path("ran").exists()) == (0, before, False)


def test_undo_goes_back_through_the_start_to_the_setting_up():
    live = des.LiveFight(duel())
    live.give("change", who="Bob", key="hp", value=7)
    live.give("start")
    live.undo()
    live.undo()
    assert (live.has_started, live.events, live.encounter.opening[1]["hp"]) == (False, [], 20)
    with pytest.raises(des.InputError, match="nothing to undo"):
        live.undo()
    live.redo()
    live.redo()
    assert of(live, "join", "hp") == [(20,), (7,)]


def chances_to_hit(live, who):
    found = des.timing(live.scenario, who, against="Ann").damage
    return {one.option: round(one.to_hit, 6) for one in found if one.option in ("tusk", "hoof")}


def test_to_hit_moves_the_bonuses_that_weapons_have_of_their_own():
    weapons = [
        {"name": name, "kind": "natural", "damage": 1, "attack_bonus": bonus}
        for name, bonus in (("tusk", 4), ("hoof", -1))
    ]
    scenario = duel({"ac": 15}, catalog={"creatures": {"hog": {"hp": 9, "weapons": weapons}}})
    scenario["sides"]["east"]["members"] = {"hog": {"base": "hog", "count": 2}}
    live = des.LiveFight(scenario)
    assert for_game_master(live)["roster"][1]["numbers"]["attack_bonus"] == 4
    for bonus in (9, 7):
        live.give("change", who="hog-1", key="attack_bonus", value=bonus)
    # Against AC 15, +7 needs an 8 and +2 a 13; +4 needs an 11 and -1 a 16.
    assert chances_to_hit(live, "hog-1") == {"tusk": 13 / 20, "hoof": 8 / 20}
    assert chances_to_hit(live, "hog-2") == {"tusk": 10 / 20, "hoof": 5 / 20}
    with pytest.raises(des.InputError, match="'lots'"):
        live.give("change", who="hog-1", key="attack_bonus", value="lots")


def test_to_hit_moves_later_attacks_too():
    live = des.LiveFight(duel())
    live.give("change", who="Bob", key="longsword.attack_bonus", value="+11/+6")
    live.give("change", who="Bob", key="attack_bonus", value=2)
    assert "+13/+8" in live.scenario_yaml()


def test_an_edit_builds_the_scenario_once_and_so_does_the_start(monkeypatch):
    live, builds, build = des.LiveFight(duel(), seed=1), [], des.config.scenario.build
    monkeypatch.setattr("des.config.scenario.build", lambda *a: builds.append(a) or build(*a))
    live.give("change", who="Bob", key="hp", value=7)
    live.give("start")
    assert (len(builds), of(live, "join", "hp")) == (2, [(20,), (7,)])


@pytest.mark.parametrize("ruleset", ["tccs", "mine.yaml"])
def test_a_table_builds_its_scenario_once_as_it_opens(ruleset, monkeypatch):
    Path("mine.yaml").write_text("extends: tccs\n")
    builds, build = [], des.config.scenario.build
    monkeypatch.setattr("des.config.scenario.build", lambda *a: builds.append(a) or build(*a))
    live = des.LiveFight(duel() | {"ruleset": ruleset}, seed=1)
    assert (len(builds), live.names) == (1, ["Ann", "Bob"])
    assert "mine.yaml" not in live.scenario_yaml()
