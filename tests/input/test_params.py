"""A tactic's parameters: who sets them, what reads them, and what is said of mistakes."""

from pathlib import Path

import pytest
import yaml
from arena import JAB, brawl, play, tickfight

import des

# Each jab takes one hit point, so `jabber` leaves its enemy with exactly `spare`.
JABBER = {
    "params": {"spare": 17},
    "lines": [{"do": "cast", "with": "jab", "if": "target.hp > spare"}],
}
CASTER = {"spells": [JAB]}


def field(tactic=JABBER, a=CASTER, side=(), **more):
    written = brawl({"a": a}, {"b": {"hp": 20}}, agents={"mine": tactic}, time_limit="60s")
    written["sides"]["west"] |= {"agent": "mine", **dict(side)}
    return written | more


def jabs(scenario, **changes):
    return len(play(scenario, **changes).of("damage"))


def problems(scenario, **changes):
    with pytest.raises(des.InputError) as refused:
        des.load(scenario, **changes)
    return str(refused.value)


def test_a_member_comes_before_its_side_and_its_side_before_the_tactic():
    assert jabs(field()) == 3
    assert jabs(field(side={"params": {"spare": 15}})) == 5
    both = field(a=CASTER | {"params": {"Spare": 12}}, side={"params": {"spare": 15}})
    assert jabs(both) == 8
    assert "as its members have their own" in des.load(both).warnings[0]
    assert jabs(both, set={"a.params.spare": None}) == 5


@pytest.mark.parametrize("path", ["west.params.spare", "a.params.spare", "west.a.params.spare"])
def test_paths_reach_them_in_every_study(path):
    assert jabs(field(), set={path: 13.5}) == 7
    swept = des.sweep(field(), {path: "10..19:3"}, 1, seed=1, measures="a.damage", workers=1)
    assert [row.odds.measures["a.damage"].mean for row in swept.rows] == [10, 7, 4, 1]
    assert des.balance(field(), {path: "1..19"}, {"a.damage": 6}, 2, seed=1, workers=1).value == 14


def test_they_are_inherited_and_a_child_may_change_them():
    Path("parent.yaml").write_text(yaml.safe_dump(JABBER))
    assert jabs(field({"extends": "parent.yaml"})) == 3
    assert jabs(field({"extends": "parent.yaml", "params": {"spare": 14}})) == 6
    assert jabs(field({"extends": "parent.yaml"}), set={"a.params.spare": 19}) == 1


def test_members_who_share_a_tactic_have_values_of_their_own():
    written = field()
    written["sides"]["west"]["members"]["c"] = {"hp": 5, **CASTER, "params": {"spare": 20}}
    assert {actor for (actor,) in play(written).of("cast").pick("actor")} == {"a"}


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ({"do": "move", "toward": "b", "within": "n + 5"}, {"within": 25}),
        ({"do": "move", "away_from": "b", "distance": "n / 2"}, {"distance": 10}),
        ({"do": "move", "toward": "b", "within": "speed + n"}, {"within": 50}),
        ({"do": "move", "to": ["n", "10 ft"]}, {"to": [20, 10]}),
        ({"do": "attack", "with": "longbow", "hold_for": "n"}, {"hold_for": 20}),
        ({"do": "attack", "with": "longbow", "hold_for": "(n / 10) s"}, {"hold_for": "2s"}),
        ({"do": "attack", "hold_until": "tick > 4 * n"}, {"hold_until": "tick > 80"}),
        ({"do": "wait", "until": "tick > n"}, {"until": "tick > 20"}),
        ({"do": "wait", "ticks": "n + 1"}, {"ticks": 21}),
    ],
)
def test_an_order_plays_as_if_the_number_were_written(line, number):
    def events(order, n):
        tactic = {"params": {"n": n}, "lines": [order]}
        scenario = des.load(field(tactic, {"weapons": "longbow"}, distance=80, time_limit="15s"))
        assert bool(scenario.warnings) == (order is not line)
        return [event | {"reason": ""} for event in play(scenario)]

    assert events(line, 20) == events(line | number, 20) != events(line, 40)


def test_a_members_own_orders_and_offers_read_them():
    orders = [{"do": "cast", "with": "jab", "repeat": "times"}]
    scripted = des.load(field({"params": {"times": 4}}, CASTER | {"orders": orders}))
    assert (jabs(scripted), scripted.warnings) == (4, [])
    parrier = field({"params": {"keen": 0}, "offers": {"active-defence": "keen"}}, {})
    parrier["sides"]["east"] = {"members": {"b": {"hp": 9, "weapons": "dagger", "attack_bonus": 9}}}
    never, always = (
        play(parrier, ruleset="splinter", set={"a.params.keen": keen}) for keen in (0, 1)
    )
    assert (len(never.of("offer")), len(always.of("offer")) > 0) == (0, True)


def test_they_are_folded_in_before_the_fight():
    tactic = {"params": {"bold": 0}, "lines": [{"do": "cast", "if": "bold"}]}

    def lines(bold):
        return des.load(field(tactic), set={"a.params.bold": bold}).plan.recruits[0].sheet.policy

    assert (lines(0).lines, lines(1).lines[0].when) == ([], None)


def day():
    fight = {
        "sides": {"east": {"agent": "idle", "members": {"b": {"hp": 20}}}},
        "until": "b.hp < 1",
    }
    party = {"west": {"agent": "mine", "members": {"a": {"hp": 5, **CASTER}}}}
    tactic = JABBER | {"params": {"spare": 0, "other": 0}}
    tactic["lines"] = [{"do": "cast", "with": "jab", "if": "target.hp > spare + other"}]
    encounters = [fight, fight | {"name": "last"}]
    return {"agents": {"mine": tactic}, "sides": party, "encounters": encounters}


@pytest.mark.parametrize(
    ("changes", "count"),
    [
        ({}, 40),
        ({"west.params.spare": 15}, 5),  # the first fight is not won, so the day ends
        ({"a.params.spare": 16}, 4),
        ({"last.west.params.spare": 15}, 25),
        ({"encounters.2.a.params.spare": 17}, 23),
        ({"a.params.other": 0.5, "last.a.params.spare": 17.5}, 22),
        ({"west.params.other": 0.5, "last.west.params.spare": 17.5}, 22),
    ],
)
def test_a_day_takes_them_for_all_its_fights_or_for_one(changes, count):
    loaded = des.load(day() | {"saves_resources": False}, set=changes)
    assert loaded.warnings == []
    assert jabs(loaded) == jabs(des.Scenario.from_text(loaded.text)) == count


@pytest.mark.parametrize("scenario", [field(), day()])
def test_a_log_verifies_and_its_lines_are_counted(scenario):
    Path("field.yaml").write_text(yaml.safe_dump(scenario))
    flags = ["--vary", "a.params.spare=0,18", "-n", 2, "--workers", 1, "--log", "all.jsonl"]
    assert tickfight("sweep", "field.yaml", "--set", "west.params.spare=3", *flags).status == 0
    assert tickfight("verify", "all.jsonl").status == 0
    assert "unknown parameter 'spear'" in problems(scenario, set={"west.params.spear": 1})


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"a.params.spar": 1}, "unknown parameter 'spar'. Did you mean 'spare'?"),
        ({"west.params.zeal": 1}, "unknown parameter 'zeal'. Choose from: spare"),
        ({"b.params.spare": 1}, "The agent 'idle' has no `params`"),
        ({"west.agent": "random", "west.params.spare": 1}, "'random' has no `params`"),
        ({"a.params.spare": "many"}, "'many' is not a number"),
        ({"a.params": [1]}, "params:"),
    ],
)
def test_a_bad_value_is_refused(changes, words):
    assert words in problems(field(), set=changes)


@pytest.mark.parametrize(
    ("params", "line", "words"),
    [
        ({"distance": 1}, {}, "'distance' has the name of a fact"),
        ({"round": 1}, {}, "'round' has the name of a fact"),
        ({"prone": 1}, {}, "'prone' has the name of a fact, a condition"),
        ({"speed": 1}, {}, "'speed' has the name of a key"),
        ({"d6": 1}, {}, "'d6' cannot be a name"),
        ({"not": 1}, {}, "'not' cannot be a name"),
        ({"keep": 1}, {"within": "kep"}, "unknown name 'kep'. Did you mean 'keep'?"),
        ({"keep": 1}, {"if": "hp > kep"}, "unknown name 'kep'. Did you mean 'keep'?"),
        ({"keep": -5}, {"within": "keep"}, "'keep' comes to -5 for a"),
        ({"keep": 1}, {"within": "keep + hp"}, "has to be known before the fight"),
    ],
)
def test_a_bad_tactic_is_refused(params, line, words):
    tactic = {"params": params, "lines": [{"do": "move", "toward": "b"} | line]}
    assert words in problems(field(tactic))


def test_a_hold_in_ticks_is_refused_where_there_are_turns():
    tactic = {"params": {"n": 1}, "lines": [{"do": "cast", "hold_for": "n"}]}
    assert "`(n) rounds`" in problems(field(tactic), ruleset="rounds")


def test_one_that_nothing_reads_is_reported():
    Path("parent.yaml").write_text("params: {spare: 1}\nlines: [{do: wait, if: hp > spare}]")
    Path("child.yaml").write_text("extends: parent.yaml\nparams: {spar: 3}\n")
    said = "child.yaml:2: nothing reads the parameter 'spar', so it has no effect. Did you mean"
    assert said in des.load(field(), set={"west.agent": "child.yaml"}).warnings[0]
    assert said in str(des.check("child.yaml"))


def test_a_value_for_an_agent_that_was_replaced_is_only_reported():
    written = field(side={"params": {"spare": 15}})
    [warning] = des.load(written, set={"west.agent": "idle"}).warnings
    assert "'idle' has no parameter 'spare'" in warning
    assert des.tournament(written, ["mine", "idle"], 2, seed=1, workers=1).fights == 2
