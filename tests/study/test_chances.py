"""Each side's chance through a fight, against duels that can be solved."""

import json
from pathlib import Path

import pytest
from arena import RULESETS
from duels import duel, swordsman, wins

import des
from des.cli.main import main

ARCHER = {"hp": 5, "weapons": [{"base": "longbow", "damage": 1, "crit": "none", "ammo": 99}]}
ARCHER["orders"] = [{"do": "attack", "with": "longbow", "repeat": 99}]
RACE = {
    "distance": 60,
    "rules": {"interruption": "always"},
    "sides": {
        "bow": {"agent": "idle", "members": {"Ilsa": ARCHER}},
        "spell": {"agent": "idle", "members": {"Morwen": {"hp": 3, "ac": 12}}},
    },
}


def near(rate, exact):
    return abs(rate.rate - exact) <= max(rate.high - rate.low, 1e-9)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_every_chance_is_what_arithmetic_gives(seed):
    run = des.run(duel(swordsman(2), swordsman(3)), seed=seed, chances=True, workers=1)
    for chance in run.chances:
        left = {"a": 2, "b": 3}
        for event in run.events:
            if event["event"] == "damage" and event["tick"] <= chance.tick:
                left[event["target"]] = event["hp"]
        assert near(chance.sides["west"], wins(left["b"], left["a"]))
        assert near(chance.sides["east"], wins(left["a"], left["b"]))
        assert sum(one.count for one in (*chance.sides.values(), chance.draws)) == 400
    ticks = [chance.tick for chance in run.chances]
    assert ticks == sorted({0, *ticks, *(e["tick"] for e in run.events if e["event"] == "attack")})


def test_the_story_names_the_arrow_that_breaks_the_fireball():
    """One arrow lands before the fireball would, and hits half the time. Only the spell kills."""
    fireball = {"name": "fireball", "level": 4, "damage": 99}
    changes = {"Morwen.spells": [fireball], "Morwen.orders": [{"do": "cast", "target": "Ilsa"}]}
    scenario = des.load(RACE, set=changes)
    runs = (des.run(scenario, seed=1, fight=k) for k in range(50))
    fight = next(one.fight for one in runs if one.winner == "bow")
    run = des.run(scenario, seed=1, fight=fight, chances=True, workers=1)
    [turn] = run.turning_points
    assert (turn.tick, turn.side, turn.after) == (45, "bow", 1)
    assert turn.before == pytest.approx(0.5, abs=0.1)
    text = f"Ilsa's arrow interrupts the fireball, {turn.before:.0%} to 100% for bow"
    assert str(turn) == f"4.5 s: {text}"
    at = [line.text for line in run.story].index(f"Turning point: {text}.")
    assert "loses the fireball" in " ".join(line.text for line in run.story[:at])


def test_a_foregone_fight_has_no_turning_point():
    run = des.run(RACE, seed=1, chances=True, forks=20)
    assert {chance.sides["bow"].rate for chance in run.chances} == {1}
    assert not run.turning_points


def test_forks_keep_the_hit_points_that_were_rolled():
    scenario = duel(swordsman(1), swordsman("1d2"))
    run = des.run(scenario, seed=1, chances=True, workers=1)
    rolled = run.events[1]["hp"]
    assert near(run.chances[0].sides["west"], (wins(1, 1) + wins(2, 1)) / 2)
    assert near(run.chances[1].sides["west"], wins(rolled, 1))


def test_an_agents_own_luck_is_fresh_in_each_fork():
    Path("coin.py").write_text(
        "class Coin:\n"
        "    brave = None\n"
        "    def choose(self, view):\n"
        "        flip = view.random.random() < 0.5\n"
        "        self.turns = getattr(self, 'turns', 0) + 1\n"
        "        self.brave = flip if self.turns == 3 else self.brave\n"
        "        if self.brave is not False:\n"
        "            return next(o for o in view.options() if o.do == 'attack')\n"
    )
    scenario = duel(swordsman(1, agent=Path("coin.py")), {"hp": 3, "ac": 0, "agent": "idle"})
    run = des.run(scenario, seed=1, chances=True, forks=200, workers=1)
    assert near(run.chances[1].sides["west"], 0.5)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_has_chances_from_start_to_end(scrap, ruleset):
    run = des.run(scrap, seed=1, ruleset=ruleset, tick="2s", chances=True, forks=10)
    assert run.chances[0].tick == run.events[0]["tick"]
    last = run.chances[-1]
    assert last.tick == run.events[-1]["tick"]
    assert last.sides.get(run.winner, last.draws).low == 1


def test_a_long_fight_is_thinned():
    run = des.run(duel(swordsman(50), swordsman(50)), seed=1, chances=True, forks=1)
    assert len({e["tick"] for e in run.events if e["event"] == "attack"}) > 70
    assert len(run.chances) <= 62


def test_a_long_fight_keeps_the_plain_miss_that_decides_it():
    """Eighty sure pricks outweigh the one even swing, which comes after the seventieth."""
    prick = {"name": "prick", "damage": 1, "uses": "unlimited"}
    sword = {"base": "longsword", "damage": 9, "attack_bonus": 0, "crit": "none"}
    a = {"hp": 80, "weapons": [sword], "orders": [{"do": "wait", "ticks": 1750}, {"do": "attack"}]}
    b = {"hp": 9, "ac": 11, "spells": [prick], "orders": [{"do": "cast", "repeat": 80}]}
    west, east = ({"agent": "idle", "members": one} for one in ({"a": a}, {"b": b}))
    scenario = {"distance": 5, "sides": {"west": west, "east": east}}
    seed = next(seed for seed in range(20) if des.run(scenario, seed=seed).winner == "east")
    run = des.run(scenario, seed=seed, chances=True, forks=60, workers=1)
    [turn] = run.turning_points
    assert [turn.tick] == [e["tick"] for e in run.events if e["event"] == "attack"]
    assert (turn.before, turn.after) == (pytest.approx(0.5, abs=0.2), 0)


def test_one_seed_gives_one_answer(scrap, small_batches):
    one, two = (des.run(scrap, seed=5, chances=True, forks=30, workers=n) for n in (1, 2))
    assert one.to_dict() == two.to_dict()
    assert one.events == des.run(scrap, seed=5).events


def test_the_command_prints_them(scrap, capsys):
    Path("scrap.yaml").write_text(json.dumps(scrap))
    with pytest.raises(SystemExit):
        main(["run", "scrap.yaml", "--chances", "--forks", "9", "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert set(printed["chances"][0]["sides"]["west"]) == {"count", "rate", "low", "high"}
    assert "turning_points" in printed


@pytest.mark.parametrize(
    ("options", "words"),
    [({"forks": 5}, "nothing without --chances"), ({"chances": True, "forks": 0}, "cannot be 0")],
)
def test_bad_options_are_refused(scrap, options, words):
    with pytest.raises(des.InputError, match=words):
        des.run(scrap, **options)


def test_analyze_says_what_goes_with_winning():
    """With two hit points each, first blood leaves a duel of one hit against two."""
    des.odds(duel(swordsman(2), swordsman(2)), 900, seed=1, log="duels.jsonl", workers=1)
    firsts = des.analyze("duels.jsonl").firsts
    assert "association" in firsts.title
    rows = {(row["side"], row["first"]): row for row in firsts}
    blood = rows["west", "blood"]
    # It draws first blood alone in a third of fights; in another third both do at once.
    without = (wins(2, 1) + wins(1, 1)) / 2
    assert blood["fights_with"] + blood["fights_without"] == 900
    assert blood["fights_with"] == pytest.approx(300, abs=60)
    assert blood["wins_with"] == pytest.approx(wins(1, 2), abs=0.1)
    assert blood["wins_without"] == pytest.approx(without, abs=0.07)
    assert blood["gap_low"] < blood["gap"] < blood["gap_high"]
    felled = rows["east", "enemy felled"]
    assert (felled["wins_with"], felled["wins_without"]) == (1, 0)
