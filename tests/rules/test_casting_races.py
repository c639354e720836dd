"""Seeing, identifying and countering a spell, and spells that are channelled."""

import pytest
from arena import RULESETS, TIMELINES, duel, play, play_with_dice, tickfight

import des

SURGE = {"name": "surge", "level": 3, "damage": 7, "casting_time": "1 round"}
SPARK = {"name": "spark", "level": 1, "damage": 1}


def casts(*spells):
    return {
        "level": 9,
        "spells": list(spells),
        "orders": [{"do": "cast", "with": s["name"]} for s in spells],
    }


def counters(tactic=None, **scenario):
    """`a` stands still and may counter once. `b` casts spark and then surge."""
    tactic = {"lines": [{"do": "wait"}]} | (tactic or {})
    watcher = {"spells": ["counterspell"], "agent": "watch"}
    scenario = {"distance": 30, "time_limit": "6 rounds", "agents": {"watch": tactic}} | scenario
    return duel(watcher, casts(SPARK, SURGE), **scenario)


def spells_cast(log):
    return [event["ability"] for event in log.of("cast")]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_counterspell_is_kept_for_the_greater_spell(ruleset):
    assert spells_cast(play(counters(ruleset=ruleset))) == ["spark"]


@pytest.mark.parametrize(
    ("test", "cast"),
    [
        ("target.casting_level >= 3", ["spark"]),
        ("target.casting_level >= 4", ["spark", "surge"]),
        ("target.spell == 'spark'", ["surge"]),
        ("target.spell in ('fireball', 'surge')", ["spark"]),
    ],
)
def test_a_tactic_sees_the_spell_and_its_level(test, cast):
    assert spells_cast(play(counters({"offers": {"counterspell": test}}))) == cast


def test_a_misspelt_spell_is_an_error():
    with pytest.raises(des.InputError, match="fireball"):
        des.load(counters({"offers": {"counterspell": "target.spell == 'firebal'"}}))


@pytest.mark.parametrize(("ticks", "cast"), [(44, ["spark"]), (46, ["spark", "surge"])])
def test_a_counterspell_has_to_be_done_before_the_spell(ticks, cast):
    tactic = {"offers": {"counterspell": "target.casting_level == 3"}}  # it takes 45 ticks
    assert spells_cast(play(counters(tactic, rules={"counter_time": ticks}))) == cast


def test_a_counterspell_has_a_range():
    assert spells_cast(play(counters(distance=65))) == ["spark", "surge"]


@pytest.mark.parametrize(("die", "cast"), [(16, ["spark", "surge"]), (17, ["spark"])])
def test_a_spell_may_have_to_be_identified_first(die, cast):
    # The check is d20 + level 1 against 15 + 3. The surge is begun at 25, and each step takes 5.
    log = play_with_dice(counters(rules={"identify_spells": True}), 1, die)
    assert spells_cast(log) == cast
    assert log.ticks("offer") == ([30] if die == 17 else [])
    assert log.ticks("interrupt") == ([35] if die == 17 else [])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_identifying_works_under_every_ruleset(ruleset):
    rules = {"identify_spells": True, "identify_dc": -20}
    assert spells_cast(play(counters(ruleset=ruleset, rules=rules))) == ["spark"]


BEAM = {"name": "beam", "level": 2, "damage": 4, "channel": 3, "casting_time": 3}


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("game", ["d20", "5e", "old-school"])
def test_a_channelled_spell_lands_once_a_round_and_is_paid_once(ruleset, game):
    beam = BEAM | {"casting_time": "6s" if game == "d20" else None}
    scenario = duel(casts(beam), distance=30, ruleset=ruleset, game=game, time_limit="9 rounds")
    log = play(scenario)
    first, second, third = log.ticks("damage")
    assert third - second == second - first == des.load(scenario).plan.rounds.length
    assert len(log.of("action", action="cast")) == 1


def test_a_hit_ends_a_channel():
    beam = BEAM | {"channel_every": "1s"}  # it lands at 35, 45 and 55
    jabber = {"spells": [SPARK], "orders": [{"do": "wait", "ticks": 46}, "cast"]}
    jabber["rules"] = {"spell": {"cast": {"ticks": 3, "plus": {"level": 0}}}}
    log = play(duel(casts(beam), jabber, distance=30, rules={"interruption": "always"}))
    assert log.ticks("damage", target="b") == [35, 45]
    assert log.of("interrupt", actor="a")[0]["spent"]


@pytest.mark.parametrize("ruleset", TIMELINES)
def test_the_default_channels_a_spell_that_is_worth_its_time(ruleset):
    weak = {"name": "spit", "level": 2, "damage": 2, "uses": 9}
    caster = {"level": 9, "spells": [BEAM | {"damage": 40}, weak], "agent": "default", "speed": 0}
    log = play(duel(caster, distance=30, ruleset=ruleset, time_limit="6 rounds"))
    assert spells_cast(log)[:3] == ["beam"] * 3


@pytest.mark.parametrize("ruleset", TIMELINES)
def test_a_readied_shot_waits_for_the_spell_under_every_timeline(ruleset):
    order = {"do": "attack", "hold_until": "target.casting"}
    archer = {"weapons": ["shortbow"], "orders": [order]}
    caster = {"level": 9, "spells": [SURGE], "orders": [{"do": "wait", "for": "3 rounds"}, "cast"]}
    log = play(duel(archer, caster, distance=30, ruleset=ruleset, time_limit="9 rounds"))
    assert log.ticks("attack")[0] >= log.ticks("action", action="cast")[0]


def test_a_later_use_of_a_spell_is_not_a_casting():
    again = {"do": "cast", "with": "call-lightning (again)"}
    druid = {"level": 9, "spells": ["call-lightning"], "orders": ["cast", again]}
    wizard = {"spells": ["counterspell"], "slots": {3: 2}, "agent": "late"}
    late = {"lines": ["wait"], "offers": {"counterspell": "round > 1"}}
    scenario = duel(wizard, druid, distance=30, game="5e", ruleset="rounds", agents={"late": late})
    log = play(scenario | {"time_limit": "3 rounds"})
    assert (len(log.of("cast")), log.of("offer")) == (2, [])


def test_the_story_does_not_credit_a_counterspell_to_another_action():
    scenario = counters({"lines": ["attack"]})
    scenario["sides"]["west"]["members"]["a"]["weapons"] = ["longbow"]
    story = str(des.run(scenario, seed=1, set={"rules.interruption": "never"}))
    assert "a completes the counterspell" in story
    assert "uses longbow" not in story
    waits = counters({"lines": [{"do": "wait", "ticks": 500}]})
    assert "uses wait" not in str(des.run(waits, seed=1))


def test_a_tactic_alone_may_name_gear_and_spells_of_some_scenario(tmp_path):
    (tmp_path / "parent.yaml").write_text("lines: [{do: cast, with: zzyzx}]")
    child = tmp_path / "child.yaml"
    child.write_text("extends: parent.yaml\nlines: [{do: attack, if: target.spell == 'qwghlm'}]")
    ran = tickfight("check", child)
    assert ran.status == 0, ran.err
    assert "'zzyzx', 'qwghlm'" in ran.out + ran.err
