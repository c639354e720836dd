import json
import math
from pathlib import Path

import pytest
from arena import tickfight

import des


def test_an_unbeaten_agent_has_a_finite_rating_and_members_lose_their_own_agents(scrap):
    scrap["sides"]["west"]["members"]["a"]["agent"] = "brawler"
    found = des.tournament(scrap, ["idle", "default"], 20, seed=1).to_json()
    assert found["pairs"] == [{"a": "idle", "b": "default", "wins": 0, "draws": 0, "losses": 20}]
    best = found["ratings"]["default"]
    assert best["rating"] == pytest.approx(200 * math.log10(20.5 / 0.5), abs=0.01)
    assert 0 < best["low"] < best["high"] < 1000


def test_swapping_sides_on_the_same_seeds_cancels_a_lopsided_scenario(scrap):
    Path("twin.yaml").write_text("extends: brawler")
    [pair] = des.tournament(scrap, "brawler,twin.yaml", 60, seed=1, set={"a.hp": 14}).pairs
    assert (pair.b, pair.fights) == ("twin", 60)
    assert pair.wins == pair.losses > 20


def test_the_totals_are_those_of_the_log_over_every_scenario_and_ruleset(scrap):
    Path("scrap.json").write_text(json.dumps(scrap))
    arguments = ["--agents", "default,random,idle", "--ruleset", "tccs,phased", "-n", 2]
    found = tickfight(
        "tournament", "scrap.json", "scrap.json", *arguments, "--log", "all.jsonl", "--json"
    ).json
    wins, agents, labels = [], {}, set()
    for line in map(json.loads, Path("all.jsonl").read_text().splitlines()):
        if line["event"] == "header":
            labels.add(line["label"])
        elif line["event"] == "join":
            agents[line["side"]] = line["agent"]
        elif line["event"] == "fight_end" and line["winner"]:
            wins.append((agents.pop(line["winner"]), agents.popitem()[1]))
    assert found["fights"] == 2 * 2 * 3 * 2
    assert "idle (east) against default (west)" not in labels
    assert "default (east) against idle (west) in scrap under phased" in labels
    for pair in found["pairs"]:
        a, b = pair["a"], pair["b"]
        assert (pair["wins"], pair["losses"]) == (wins.count((a, b)), wins.count((b, a)))


@pytest.mark.parametrize(
    ("agents", "words"),
    [("default", "from 2 agents"), ("idle,idle", "twice"), ("idle,brawlr", "'brawler'")],
)
def test_bad_entrants_are_refused(agents, words):
    ran = tickfight("tournament", "standard", "--agents", agents)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err
