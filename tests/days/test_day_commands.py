"""A day is loaded, varied, studied, logged and shown as a single fight is."""

import json
import re
from pathlib import Path

import pytest
import yaml

import des
from des.documents.problems import InputError

DAY = """\
ruleset: rounds
sides:
  party:
    members:
      Ann: {hp: 30, ac: 14, attack_bonus: 5, weapons: longsword, items: potion-of-healing}
      Bo: {base: priest, level: 1}
encounters:
  - name: gate
    sides: {foes: {members: {orc: {base: orc, count: 2}}}}
  - rest: short
  - name: hall
    distance: 15
    sides:
      party: {members: {guide: guard}}
      foes: {members: {orc: orc}}
  - name: den
    map: [".....", ".....", "....."]
    sides:
      party: {members: {Ann: {at: [0, 0]}, Bo: {at: [0, 10]}}}
      beasts: {members: {ogre: {base: ogre, hp: 15, at: [15, 0]}}}
"""


@pytest.fixture(autouse=True)
def day_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("d.yaml").write_text(DAY)


def names(scenario):
    return [[entry.name for entry in fight.plan.recruits] for fight in scenario.encounters]


def test_the_party_is_in_every_fight_and_others_in_their_own():
    assert names(des.load("d.yaml")) == [
        ["Ann", "Bo", "orc-1", "orc-2"],
        ["Ann", "Bo", "guide", "orc"],
        ["Ann", "Bo", "ogre"],
    ]


def test_the_first_fight_is_the_fight_alone():
    written = yaml.safe_load(DAY) | {"saves_resources": False}
    first = written["encounters"][0]
    alone = {"ruleset": "rounds", "sides": written["sides"] | first["sides"]}
    expected = des.run(alone, seed=4).events
    played = des.run(written, seed=4).events[1 : len(expected) + 1]
    assert [event | {"seq": event["seq"] - 1} for event in played] == expected


def test_like_fights_have_their_own_dice():
    written = yaml.safe_load(DAY)
    written["encounters"] = [written["encounters"][0], {"rest": "long"}] * 2
    events = des.run(written, seed=1).events
    rolls = [event["roll"] for event in events if event["event"] == "tie"]
    assert rolls[:4] != rolls[4:8]


@pytest.mark.parametrize(
    ("path", "counts"),
    [
        ("orc.count", [3, 3, 0]),
        ("foes.orc.count", [3, 3, 0]),
        ("hall.orc.count", [2, 3, 0]),
        ("encounters.1.orc.count", [3, 1, 0]),
    ],
)
def test_paths_reach_the_members_of_encounters(path, counts):
    fights = names(des.load("d.yaml", set={path: 3}))
    assert [sum(name.startswith("orc") for name in fight) for fight in fights] == counts


def test_paths_reach_the_party_and_the_keys_of_encounters():
    day = des.load("d.yaml", set={"party.hp": 77, "gate.distance": 90, "encounters.2.rest": "long"})
    joins = [e for e in des.run(day, seed=1).events if e["event"] == "join"]
    assert {event["hp"] for event in joins if event["side"] == "party"} == {77}
    assert joins[2]["x"] - joins[0]["x"] == 90
    assert [rest.name for rest in day.day_fights[0].rests] == ["long rest"]


@pytest.mark.parametrize(
    ("path", "surprised"),
    [
        ("gate.party.surprised", [["Ann", "Bo"], [], []]),
        ("hall.party.surprised", [[], ["Ann", "Bo", "guide"], []]),
        ("gate.Bo.surprised", [["Bo"], [], []]),
        ("den.party.Ann.surprised", [[], [], ["Ann"]]),
        ("hall.party.guide.surprised", [[], ["guide"], []]),
    ],
)
def test_paths_reach_the_party_in_one_fight(path, surprised):
    found = []
    for fight in des.load("d.yaml", set={path: True}).encounters:
        files = {group.name: (group.file, group.side_file) for group in fight.built.lineup.groups}
        found.append([name for name in files if any(f.has("surprised") for f in files[name])])
    assert found == surprised


@pytest.mark.parametrize("path", ["gate.Ann.hp", "hall.party.hp"])
def test_a_path_cannot_change_a_party_members_stats_for_one_fight(path):
    with pytest.raises(InputError, match="'Ann' is in every fight, so its 'hp' cannot change"):
        des.load("d.yaml", set={path: 5})


def test_odds_have_a_row_for_each_fight():
    odds = des.odds("d.yaml", 30, seed=1, workers=1, measures=["orc.deaths", "foes.deaths"])
    rows = odds.to_json()["encounters"]
    assert [list(row) for row in rows] == [["name", "reached", "won", "any_death"]] * 3
    assert [row["name"] for row in rows] == ["gate", "hall", "den"]
    runs = [des.run("d.yaml", seed=1, fight=number) for number in range(30)]
    for index, row in enumerate(odds.encounters):
        fights = [run.encounters[index] for run in runs if len(run.encounters) > index]
        assert row.reached.count == len(fights)
        assert row.won.count == sum(fight["winner"] == "party" for fight in fights)
    assert odds.sides["party"].count == sum(run.winner == "party" for run in runs)
    dead = [e for run in runs for e in run.events if e["event"] == "dead" and "orc" in e["actor"]]
    assert odds.measures["orc.deaths"].mean == pytest.approx(len(dead) / 30)
    assert odds.measures["foes.deaths"] == odds.measures["orc.deaths"]
    assert "30 days" in odds.headline()


def test_a_stored_day_plays_the_same():
    changes = {"hall.ruleset": "phased", "den.rules.bleeding": 2, "Bo.rules.overall_ac_modifier": 2}
    day = des.load("d.yaml", set=changes | {"Ann.current_hp": 25, "hall.time_between": "1h"})
    stored = des.Scenario.from_text(day.text)
    assert json.loads(stored.text) == json.loads(day.text)
    assert des.run(stored, seed=2).events == des.run(day, seed=2).events


def test_workers_give_the_same_result():
    alone, shared = (des.odds("d.yaml", 12, seed=1, workers=count) for count in (1, 2))
    assert alone.to_json() == shared.to_json()


def test_sweep_and_balance():
    sweep = des.sweep("d.yaml", {"ogre.hp": [1, 900]}, 10, seed=1, workers=1)
    weak, strong = (row.odds.encounters for row in sweep.rows)
    assert weak[:2] == strong[:2]
    assert weak[2].won.count > strong[2].won.count == 0


def test_a_log_is_verified_analyzed_and_shown():
    odds = des.odds("d.yaml", 6, seed=1, workers=1, log="d.jsonl")
    verdict = des.verify("d.jsonl")
    assert (bool(verdict), verdict.fights) == (True, 6)
    analysis = des.analyze("d.jsonl")
    assert not [note for note in analysis.notes if "d.jsonl" in note]
    won = {r["encounter"]: r["fights"] for r in analysis.encounters if r["winner"] == "party"}
    assert won.pop("(the whole day)") == odds.sides["party"].count
    assert won == {row.name: row.won.count for row in odds.encounters}
    query = "SELECT count(*) AS n FROM fights WHERE encounter = 'hall'"
    assert next(iter(des.analyze("d.jsonl", sql=query)))["n"] == odds.encounters[1].reached.count
    page = des.write_report("d.jsonl", "d.html", fight=odds.best.fight).read_text()
    assert "Fight 3 of 3: den" in page


def test_a_log_that_stops_between_two_fights_is_cut_off():
    des.run("d.yaml", seed=1, log="d.jsonl")
    lines = Path("d.jsonl").read_text().splitlines(keepends=True)
    end = next(index for index, line in enumerate(lines) if '"fight_end"' in line)
    Path("cut.jsonl").write_text("".join(lines[: end + 1]))
    with pytest.raises(InputError, match="cut off"):
        des.verify("cut.jsonl")


def test_a_saved_result_has_its_page():
    des.odds("d.yaml", 4, seed=1, workers=1).save("odds.json")
    assert len(des.load_result("odds.json").encounters) == 3
    assert "Fight 1 of 3: gate" in des.write_report("odds.json", "odds.html").read_text()


def test_the_story_tells_each_fight_and_what_came_between():
    story = str(des.run("d.yaml", seed=1, set={"Ann.ac": 40, "Ann.current_hp": 3, "Bo.hp": 99}))
    assert re.search(r"Fight 1 of 3: gate.*short rest.*Fight 2 of 3: hall.*The day", story, re.S)


@pytest.mark.parametrize(
    "call",
    [
        lambda: des.weights("d.yaml", "Ann"),
        lambda: des.tune("d.yaml", side="party"),
        lambda: des.tournament("d.yaml", ["default", "brawler"]),
        lambda: des.LiveFight("d.yaml"),
        lambda: des.run("d.yaml", chances=True),
        lambda: des.run("d.yaml").sheets,
        lambda: des.run("d.yaml").picture("d.svg"),
        lambda: pytest.importorskip("des.rl").FightEnv("d.yaml"),
    ],
)
def test_what_needs_a_single_fight_says_so(call):
    with pytest.raises(InputError, match=r"d.yaml:7: .* is for a single fight"):
        call()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rest: short", "rest: shrot", r"d.yaml:10: .*short"),
        ("rest: short", "rest:", r"d.yaml:10: `rest` has no value"),
        ("rest: short", "short rest", r"d.yaml:10: an encounter is a fight or a rest"),
        ("rest: short", "{rest: short, distance: 5}", r"d.yaml:10: a rest cannot have"),
        ("rest: short", "name: empty", r"d.yaml:10: an encounter needs `sides`"),
        ("distance: 15", "distnce: 15", r"d.yaml:12: .*'distance'"),
        ("distance: 15", "game: 5e", r"d.yaml:12: `game` is for the whole day"),
        ("distance: 15", "time_between: soon", r"d.yaml:12: "),
        ("guide: guard", "Ann: {hp: 5}", r"d.yaml:14: 'Ann' is in every fight"),
        ("guide: guard", "guide: gaurd", r"d.yaml:14: .*'guard'"),
        ("count: 2", "count: 0", r"d.yaml:9: a fight needs two sides"),
        ("encounters:\n", "encounters:\n  - rest: long\n", r"d.yaml:8: a day begins with a fight"),
    ],
)
def test_mistakes_are_reported_where_they_are(old, new, message):
    Path("d.yaml").write_text(DAY.replace(old, new))
    [problem] = des.check("d.yaml").problems
    assert re.search(message, str(problem))


def test_a_day_needs_a_party_and_a_fight():
    written = yaml.safe_load(DAY)
    with pytest.raises(InputError, match="has no fight"):
        des.load(written | {"encounters": []})
    with pytest.raises(InputError, match="needs `sides` of its own"):
        des.load(written | {"sides": None})


def test_a_wrong_path_names_the_nearest():
    with pytest.raises(InputError, match="Did you mean 'ogre'"):
        des.load("d.yaml", set={"orge.count": 2})


def test_keys_of_days_are_reported_in_a_single_fight():
    [warning] = des.load("charge", set={"saves_resources": False}).warnings
    assert "does nothing without `encounters`" in warning
