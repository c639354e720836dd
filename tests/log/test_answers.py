"""Every figure of `analyze`, on scripted fights whose answers are worked out from the rules."""

import pytest
from arena import JAB, brawl, duel, play

import des

BOW = {"base": "longbow", "str_rating": 3, "damage": 5, "crit": "none"}  # 10 + 5 + 23 + 10
KNIFE = {"base": "dagger", "damage": 4, "crit": "none"}  # 10 ticks
BOLT = {"name": "bolt", "level": 3, "damage": 2, "uses": 9}  # 45 ticks
SHOOT, STAB = {"do": "attack", "with": "longbow"}, {"do": "attack", "with": "dagger"}


def analysed(scenario, seed=1, **options):
    log = play(scenario, seed, log="fight.jsonl", **options)
    assert not log.of("attack", roll=1)  # so every attack hits
    return des.analyze("fight.jsonl")


def ticks(analysis, actor):
    return {row["phase"]: row["ticks"] for row in analysis.time if row["actor"] == actor}


def rows(table):
    return [pytest.approx(row, abs=1e-6) for row in table.rows]


ARROW_AND_BOLT = duel(
    {"weapons": [BOW], "orders": [SHOOT | {"target": "b"}]},
    {"spells": [BOLT], "orders": [{"do": "cast", "with": "bolt", "target": "a", "repeat": 2}]},
    distance=60,
    time_limit=100,
    rules={"interruption": "always"},
)


def test_an_arrow_and_a_bolt_spoil_each_other():
    # The first bolt lands on 45, seven ticks into the aim, so the bow is pulled again. The arrow
    # flies on 45 + 23 + 10 = 78, which is 33 ticks into the second bolt.
    analysis = analysed(ARROW_AND_BOLT)
    assert rows(analysis.outcomes) == [(None, "time_limit", 1, 1.0, 10.0)]
    assert rows(analysis.time) == [
        ("a", "pull", 46, 4.6, 0.46),
        ("a", "idle", 22, 2.2, 0.22),
        ("a", "aim", 17, 1.7, 0.17),
        ("a", "draw", 10, 1.0, 0.10),
        ("a", "nock", 5, 0.5, 0.05),
        ("b", "cast", 78, 7.8, 0.78),
        ("b", "idle", 22, 2.2, 0.22),
    ]
    assert rows(analysis.interrupts) == [
        ("a", "longbow", "aim", "b", "damage", 1, 30),
        ("b", "bolt", "cast", "a", "damage", 1, 33),
    ]
    assert rows(analysis.spells) == [("b", "bolt", 2, 1, 0.5, 1, 0, 0, 0, 2, 0)]
    assert rows(analysis.shots) == [("a", "longbow", 1, 6.0, 60 / 7.8, 1, 1.0)]
    assert rows(analysis.weapons) == [("a", "longbow", 1, 1, 1.0, 0, 5, 0.5, 5 / 7.8)]
    assert rows(analysis.wasted) == [
        ("a", "interrupted: damage", 1, 30, 3.0, 0.30),
        ("b", "interrupted: damage", 1, 33, 3.3, 0.33),
    ]


def test_the_views_tell_the_same_fight():
    sql = analysed(ARROW_AND_BOLT).sql
    phases = "SELECT phase, start_tick, end_tick, planned, seconds, cut_by FROM phases"
    assert sql(f"{phases} WHERE actor = 'a' AND ticks > 0 ORDER BY seq").rows == [
        ("draw", 0, 10, 10, 1.0, None),
        ("nock", 10, 15, 5, 0.5, None),
        ("pull", 15, 38, 23, 2.3, None),
        ("aim", 38, 45, 10, 0.7, "interrupt"),
        ("pull", 45, 68, 23, 2.3, None),
        ("aim", 68, 78, 10, 1.0, None),
    ]
    actions = "ability, start_tick, end_tick, landed_tick, outcome, hits, damage, ticks_lost"
    assert sql(f"SELECT {actions} FROM actions ORDER BY seq").rows == [
        ("longbow", 0, 78, 78, "finished", 1, 5, 30),
        ("bolt", 0, 45, 45, "finished", 0, 2, 0),
        ("bolt", 45, 78, None, "interrupted", 0, 0, 33),
    ]
    fights = sql("SELECT seed, winner, reason, ticks, seconds FROM fights")
    assert fights.rows == [(1, None, "time_limit", 100, 10.0)]


def test_ticks_are_those_of_the_chosen_clock():
    # At 0.5 s the phases end on ticks 2, 3, 8 and 10.
    archer = {"weapons": [BOW], "orders": [SHOOT]}
    analysis = analysed(duel(archer, distance=60, time_limit="6s"), tick="0.5s")
    assert ticks(analysis, "a") == {"draw": 2, "nock": 1, "pull": 5, "aim": 2, "idle": 2}
    assert analysis.shots[0]["shots_a_minute"] == 10


def test_the_end_of_the_fight_cuts_a_phase_short():
    analysis = analysed(duel({"weapons": [BOW], "orders": [SHOOT]}, distance=60, time_limit=20))
    assert ticks(analysis, "a") == {"draw": 10, "nock": 5, "pull": 5}
    assert analysis.sql("SELECT phase FROM phases WHERE cut_by = 'fight_end'").rows == [("pull",)]
    assert analysis.sql("SELECT outcome FROM actions").rows == [("unfinished",)]


def test_a_hold_lasts_until_the_shot_and_a_wait_until_its_condition():
    archer = {"weapons": [BOW], "orders": [SHOOT | {"hold_until": "target.casting"}]}
    mage = {"spells": [BOLT], "orders": [{"do": "wait", "ticks": 60}, {"do": "cast"}]}
    guard = {"orders": [{"do": "wait", "until": "nearest.casting"}]}
    rules = {"interruption": "never"}
    scenario = brawl({"a": archer, "c": guard}, {"b": mage}, distance=60, time_limit=100)
    analysis = analysed(scenario | {"rules": rules})
    assert ticks(analysis, "a")["hold"] == 60 - 48
    assert ticks(analysis, "c") == {"wait": 60, "idle": 40}


def test_shots_after_contact_are_told_apart():
    # Shots fly on 48, 96 and 144. The enemy sets off on 60, and sprints 30 ft in 10 ticks.
    archer = {"weapons": [BOW], "orders": [SHOOT | {"repeat": 3}]}
    runner = {"orders": [{"do": "wait", "ticks": 60}, {"do": "move", "toward": "a"}]}
    analysis = analysed(duel(archer, runner, distance=35, time_limit=150))
    assert rows(analysis.shots) == [("a", "longbow", 3, 12.0, 12.5, 1, 1.0)]
    assert ticks(analysis, "b") == {"wait": 60, "step": 10, "idle": 80}


def test_time_down_and_time_before_joining():
    # The victim falls on 10, in mid-swing. A level 1 spell heals it on 25.
    mend = {"name": "mend", "level": 1, "healing": 3}
    victim = {"hp": 4, "str": 14, "weapons": ["greatsword"], "orders": [{"do": "attack"}]}
    healer = {"spells": [mend], "orders": [{"do": "cast", "target": "victim"}]}
    killer = {"weapons": [KNIFE], "orders": [STAB | {"target": "victim"}]}
    east = {"victim": victim, "healer": healer, "late": {"joins": 30}}
    analysis = analysed(brawl({"a": killer}, east, time_limit=40))
    assert ticks(analysis, "victim") == {"swing": 10, "down": 15, "idle": 15}
    assert ticks(analysis, "late") == {"idle": 10}
    assert rows(analysis.interrupts) == [("victim", "greatsword", "swing", "a", "down", 1, 10)]
    assert rows(analysis.spells) == [("healer", "mend", 1, 1, 1.0, 0, 0, 0, 0, 0, 3)]


def test_a_spell_whose_target_falls_is_wasted():
    killer = {"weapons": [KNIFE], "orders": [STAB | {"target": "b"}]}
    mage = {"spells": [BOLT], "orders": [{"do": "cast", "target": "b"}]}
    east = {"b": {"hp": 1}, "far": {"at": [250, 0]}}
    analysis = analysed(brawl({"a": killer, "mage": mage}, east, time_limit=50))
    assert rows(analysis.wasted) == [("mage", "target down", 1, 45, 4.5, 0.9)]
    assert rows(analysis.spells) == [("mage", "bolt", 1, 0, 0.0, 0, 0, 0, 1, 0, 0)]


def test_a_backfire_wastes_the_whole_action():
    # A spell of level 0 takes just the initiative die. Twenty points make a backfire sure.
    blast = JAB | {"damage": 20}
    mage = {"spells": [BOLT], "orders": [{"do": "cast"}]}
    written = duel({"spells": [blast], "orders": [{"do": "cast"}]}, mage, time_limit=20)
    scenario = des.load(written, ruleset="tccs")

    def rolls(seed):
        log = play(scenario, seed)
        return dict(log.of("phase", phase="initiative").pick("actor", "ticks"))

    seed = next(seed for seed in range(999) if rolls(seed) == {"a": 1, "b": 4})
    analysis = analysed(scenario, seed)
    assert [row[:5] for row in analysis.wasted.rows] == [("b", "backfired", 1, 4 + 3, 42.0)]
    assert analysis.spells[1]["backfired"] == 1
    assert analysis.spells[1]["finished"] == 0


def test_a_side_action_takes_nothing_from_idle_time():
    orders = [{"do": "other", "ticks": 2, "beside": True}]
    analysis = analysed(duel({"orders": orders}, time_limit=20), ruleset="tccs")
    assert ticks(analysis, "a")["other (beside)"] == 2
    assert ticks(analysis, "a")["idle"] == ticks(analysis, "b")["idle"] == 19  # from 1 to 20


def test_waiting_for_room_is_wasted_time():
    # In a corridor, the first step falls due on tick 2, and there is nowhere to take it.
    west = {"a": {"at": [0, 0], "orders": [{"do": "move", "toward": "b"}]}, "c": {"at": [5, 0]}}
    analysis = analysed(brawl(west, {"b": {"at": [10, 0]}}, map="...", time_limit=20))
    assert rows(analysis.wasted) == [("a", "blocked", 1, 18, 1.8, 0.9)]


def test_hit_rate_and_criticals_follow_the_dice():
    # Against AC 11 with no bonus, 11 and up hits.
    sword = {"base": "longsword", "damage": 3, "crit": "19-20/x2"}
    orders = [{"do": "attack", "repeat": 200}]
    scenario = duel(
        {"attack_bonus": 0, "str": 14, "weapons": [sword], "orders": orders}, {"ac": 11}
    )
    log = play(scenario | {"time_limit": 200 * 16}, log="fight.jsonl")
    hits = sum(roll >= 11 for (roll,) in log.of("attack").pick("roll"))
    doubled = len(log.of("damage", amount=6))
    damage = 3 * (hits + doubled)
    assert doubled
    assert rows(des.analyze("fight.jsonl").weapons) == [
        ("a", "longsword", 200, hits, hits / 200, doubled, damage, damage / 320, damage / 320)
    ]


def test_tactic_lines_that_fired_and_that_never_did():
    # The jab lands on 15. The caster gives up its spell, defends, and starts again on 30.
    tactic = {
        "lines": [{"do": "cast", "target": "nearest enemy"}, {"do": "defend"}],
        "reactions": [{"when": "hit", "do": "defend"}, {"when": "ally_down", "do": "abort"}],
    }
    jabber = {"spells": [JAB], "orders": [{"do": "cast"}]}
    scenario = duel({"spells": [BOLT], "agent": "timid"}, jabber, time_limit=60)
    scenario |= {"agents": {"timid": tactic}, "rules": {"interruption": "never"}}
    analysis = analysed(scenario)
    assert analysis.tactics.rows == [
        ("timid", "timid line 1: cast target nearest enemy", 2, 1),
        ("timid", "timid line 2: defend", 0, 0),
        ("timid", "timid reaction 1: defend when hit", 1, 1),
        ("timid", "timid reaction 2: abort when ally_down", 0, 0),
    ]
    assert rows(analysis.wasted) == [("a", "aborted", 1, 15, 1.5, 0.25)]
    assert analysis.spells[0]["aborted"] == 1

    tactic["reactions"][0]["do"] = "abort"  # which begins no action, and counts all the same
    assert analysed(scenario).tactics[2]["fired"] == 1
