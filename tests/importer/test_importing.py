"""The command, `stat_block`, and imported creatures in a fight."""

import io
import json
import sys
from pathlib import Path

import pytest
import yaml
from arena import POST, RULESETS, play, tickfight

import des
from des.importer.facts import FACTS

BEETLE = (
    "Beetle: AC 4 [15], HD 2 (9hp), Att 1 x bite (1d6), THAC0 18, MV 90' (30')\nSpray: 1d4 damage."
)


def against_a_post(member, **scenario):
    sides = {"west": {"members": {"a": member}}, "east": {"agent": "idle", "members": {"b": POST}}}
    return {"distance": 5, "time_limit": "3 rounds", "sides": sides} | scenario


def test_the_printed_catalog_is_the_one_in_the_json(block):
    Path("a.txt").write_text(block("pathfinder"), encoding="utf-8")
    Path("b.txt").write_text(BEETLE, encoding="utf-8")
    ran, as_json = (
        tickfight("import", "a.txt", "b.txt"),
        tickfight("import", "a.txt", "b.txt", "--json"),
    )
    assert yaml.safe_load(ran.out) == as_json.json["catalog"]
    assert "note: not played for beetle: spray\n" in ran.err
    beetle = {"name": "Beetle", "key": "beetle", "left_out": ["spray"]}
    assert as_json.json["creatures"][1].items() >= beetle.items()


def test_standard_input_is_saved_as_a_catalog_that_checks(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(BEETLE.encode())))
    assert (
        tickfight("import", "-", "-o", "mine.yaml").out == "Wrote 1 creature to mine.yaml: beetle\n"
    )
    assert des.check("mine.yaml").ok


def test_no_file_is_replaced():
    Path("a.txt").write_text(BEETLE, encoding="utf-8")
    ran = tickfight("import", "a.txt", "-o", "a.txt")
    assert (ran.status, Path("a.txt").read_text(encoding="utf-8")) == (2, BEETLE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_file_may_have_any_encoding_that_a_scenario_may(encoding):
    Path("a.txt").write_bytes(f"\ufeff{BEETLE}".replace("\n", "\r\n").encode(encoding))
    assert tickfight("import", "a.txt", "--json").json == des.import_creatures(BEETLE).to_json()


@pytest.mark.parametrize(
    ("data", "error"),
    [
        (None, "a.txt: cannot read"),
        (b"%PDF\n\xff\xfe", "a.txt:2: this is not plain text"),
        ("one\ntwo\nthree".encode("utf-16")[:-1], "a.txt:3: this is not plain text"),
    ],
)
def test_a_file_that_is_no_text_is_refused(data, error):
    if data:
        Path("a.txt").write_bytes(data)
    ran = tickfight("import", "a.txt")
    assert (ran.status, error in ran.err) == (2, True)


def test_other_keys_override_the_block_and_the_text_is_not_stored():
    scenario = des.load(against_a_post({"stat_block": BEETLE, "hp": 30}), set={"a.bite.damage": 2})
    stored = json.loads(scenario.text)["sides"]["west"]["members"]["a"]
    assert (stored["hp"], stored["ac"], stored["weapons"][0]["damage"]) == ("30", "15", "2")
    assert "stat_block" not in stored
    assert "not played for a: spray" in des.Scenario.from_text(scenario.text).warnings


def test_other_weapons_take_the_place_of_its_routines(block):
    member = {"stat_block": block("fifth"), "weapons": "club", "spells": []}
    attacks = play(against_a_post(member)).of("attack", actor="a")
    assert {one["ability"] for one in attacks} == {"club"}


def test_a_member_is_one_creature():
    with pytest.raises(des.InputError, match="more than one: Beetle and Beetle"):
        des.load(against_a_post({"stat_block": f"{BEETLE}\n\n{BEETLE}"}))


def test_a_mistake_in_a_stat_block_has_the_line_of_the_file():
    member = "      a:\n        stat_block: |\n\n          Imp: AC 5, HD 2, MV 30'\n"
    Path("s.yaml").write_text(f"sides:\n  west:\n    members:\n{member}", encoding="utf-8")
    assert "s.yaml:7: the stat block of 'Imp' has no attacks" in tickfight("run", "s.yaml").err


@pytest.mark.parametrize(
    "command",
    [["run"], ["timing"], ["odds", "-n", 2], ["sweep", "--vary", "a.hp=5,6", "-n", 2]],
    ids=lambda command: command[0],
)
def test_each_command_says_once_what_is_left_out(command):
    Path("s.yaml").write_text(json.dumps(against_a_post({"stat_block": BEETLE})), encoding="utf-8")
    ran = tickfight(command[0], "s.yaml", *command[1:])
    assert (ran.status, ran.err.count("not played for a: spray\n")) == (0, 1)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_sample_fights_under_every_ruleset(block, ruleset):
    names = ("pathfinder", "fifth", "fifth-2024", "old-school", "one-line")
    catalog = des.import_creatures("\n".join(map(block, names))).catalog
    scenario = against_a_post({}, catalog=catalog, ruleset=ruleset)
    scenario["sides"]["west"]["members"] = {key: key for key in catalog["creatures"]}
    log = play(scenario)
    assert dict(log.of("join").pick("actor", "hp"))["fen-stalker"] == 66
    assert log.of("damage", target="b")


def test_it_attacks_with_the_printed_routine(block):
    member = {"stat_block": block("fifth"), "orders": [{"do": "attack", "with": "melee"}]}
    scenario = against_a_post(member | {"agent": "idle"}, ruleset="tccs")
    scenario["sides"]["east"]["members"]["b"] = POST | {"immune": "prone"}
    assert sorted(play(scenario).of("attack").pick("bonus")) == [(5,), (5,), (6,)]


def test_each_trait_in_the_tables_is_a_key_that_the_rules_play():
    keys = {key for family in FACTS["traits"].values() for one in family.values() for key in one}
    assert des.load(against_a_post(POST | dict.fromkeys(keys, 1))).notes == []


def test_a_printed_speed_sets_flight_and_reports_only_the_rest():
    scenario = des.load(
        against_a_post({"hp": 5, "speed": "10 ft., fly 60 ft. (good), swim 20 ft."})
    )
    assert json.loads(scenario.text)["sides"]["west"]["members"]["a"]["fly"] == "60"
    assert scenario.warnings == ["not played for a: speed 'swim 20 ft.'"]
