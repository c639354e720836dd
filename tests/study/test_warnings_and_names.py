"""What a user is told about the files in a study, and sides whose names are also PATHs."""

import json
import shlex
from pathlib import Path

import pytest
from arena import tickfight

import des

GUESS = "is played as a plain longsword"
SHADOW = "brawler.yaml is used in place of the bundled"
FEW = ("-n", 2, "--seed", 1, "--workers", 1)


def saved(scenario):
    Path("s.yaml").write_text(json.dumps(scenario))
    return "s.yaml"


@pytest.mark.parametrize(
    "command",
    [
        ["run"],
        ["timing", "--ruleset", "all"],
        ["odds", *FEW],
        ["sweep", "--vary", "a.hp=5,6,7", *FEW],
        ["balance", "--vary", "a.hp=5..7", "--target", "west=0.5", *FEW],
        ["tournament", "--agents", "default,idle", "--ruleset", "tccs,phased", *FEW],
    ],
    ids=lambda command: command[0],
)
def test_a_warning_about_the_scenario_is_printed_once(scrap, command):
    scrap["sides"]["west"]["members"]["a"]["weapons"] = [{"name": "rusty longsword"}]
    ran = tickfight(command[0], saved(scrap), *command[1:])
    assert (ran.status, ran.err.count(GUESS)) == (0, 1), ran.err


@pytest.fixture
def own_brawler():
    Path("agents").mkdir()
    Path("agents/brawler.yaml").write_text("lines: [attack]\n")


@pytest.mark.parametrize(
    "command",
    [
        ["sweep", "--vary", "west.agent=idle,brawler,default", "--vary", "a.hp=5,6"],
        ["balance", "--vary", "west.agent=idle,brawler,idle", "--target", "west=0.5"],
        ["tournament", "--agents", "default,brawler,idle"],
    ],
    ids=lambda command: command[0],
)
def test_so_is_one_about_a_file_that_only_some_variants_use(scrap, own_brawler, command):
    ran = tickfight(command[0], saved(scrap), *command[1:], *FEW)
    assert (ran.status, ran.err.count(SHADOW)) == (0, 1), ran.err


def test_a_program_hears_each_warning_once_if_it_asks(scrap, own_brawler, capsys):
    heard = []
    des.tournament(scrap, "default,brawler", 2, seed=1, on_warning=heard.append)
    assert [SHADOW in warning for warning in heard] == [True]
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("side", "member"), [("rules", "a"), ("west", "orders")])
def test_a_seating_is_replayed_by_its_command_whatever_the_names(scrap, side, member):
    combatant = scrap["sides"]["west"]["members"]["a"] | {"agent": "idle"}
    scrap["sides"] = {side: {"members": {member: combatant}}, "east": scrap["sides"]["east"]}
    result = tickfight("tournament", saved(scrap), "--agents", "brawler,idle", "--json", *FEW).json
    assert [pair["losses"] for pair in result["pairs"]] == [0]  # `idle` never strikes
    tickfight(*shlex.split(result["typical"]["command"])[1:], "--log", "again.jsonl")
    [again] = des.LogReader("again.jsonl")
    assert again.events == result["events"]
    joins = [event for event in again.events if event["event"] == "join"]
    assert {event["side"]: event["agent"] for event in joins} == {side: "brawler", "east": "idle"}
