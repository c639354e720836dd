"""What a designer writes in a ruleset does what it seems to, or is refused."""

import json

import pytest
from arena import duel, play, play_with_dice, tickfight
from hypothesis import given, settings
from hypothesis import strategies as st

import des

CLUB = {"base": "club", "damage": 1}
PATIENT = {"agents": {"patient": {"lines": ["wait"]}}}


def under(rules, a=None, b=None, **scenario):
    a = {"weapons": [CLUB], "orders": ["attack"]} | (a or {})
    ruleset = {"extends": "count-up", "opening": 0} | rules
    return duel(a, b, ruleset=ruleset, time_limit=30, **PATIENT | scenario)


def worked_out(let, *dice, b=None, **rules):
    rules |= {"rolls": {"r": {"let": let, "tells": ["x"]}}, "actions": {"melee": {"roll": "r"}}}
    return json.loads(play_with_dice(under(rules, b=b), *dice).of("roll")[0]["values"])["x"]


@settings(max_examples=15, deadline=None)
@given(st.lists(st.integers(1, 10), min_size=4, max_size=4), st.integers(1, 10))
def test_high_successes_count_twice(dice, doubles):
    hits = [die for die in dice if die >= 7]
    expected = len(hits) + len([die for die in hits if die >= doubles])
    assert worked_out({"x": f"successes(4d10, 7, {doubles})"}, *dice) == expected


def test_the_dice_of_a_targets_term_explode():
    assert worked_out({"x": "explode(target.luck)"}, 6, 2, terms={"luck": "1d6"}) == 8


@pytest.mark.parametrize("call", ["explode(d)", "penetrate(d)", "successes(d, 7)", "highest(d)"])
def test_dice_that_are_added_up_already_are_refused(call):
    with pytest.raises(des.InputError, match="already added up"):
        worked_out({"d": "3d10", "x": call})


@pytest.mark.parametrize(("call", "wanted"), [("successes(3d10)", "2 to 3"), ("floor(1, 2)", "1")])
def test_a_function_says_how_many_values_it_takes(call, wanted):
    with pytest.raises(des.InputError, match=f"It takes {wanted}"):
        worked_out({"x": call})


@pytest.mark.parametrize("by", ["{}", "{} + max_hp - hp"])
@pytest.mark.parametrize(("key", "row"), [(-3, 1), (0, 9), (2, 2), (3, 2), (4, 3), (0.5, 4)])
def test_a_table_finds_its_row_before_the_fight_and_in_play(by, key, row):
    table = {"by": by.format(key), "-4 to -1": 1, "2-3": 2, "3..4": 3, "0.5": 4, "otherwise": 9}
    assert worked_out({"x": "t"}, terms={"t": table}) == row


def test_a_table_has_rows_for_true_and_false():
    assert worked_out({"x": "t"}, terms={"t": {"by": "melee", "true": 5, "otherwise": 9}}) == 5


@pytest.mark.parametrize(("row", "cause"), [("3-2", "runs backwards"), ("few", "unknown name")])
def test_a_row_that_no_number_can_fit_is_refused(row, cause):
    with pytest.raises(des.InputError, match=cause):
        worked_out({"x": "t"}, terms={"t": {"by": "level", row: 1, "otherwise": 9}})


@pytest.mark.parametrize(
    "rules",
    [
        {"triggers": {"t": {"when": "attacked", "then": {"bleed": "guard"}}}},
        {"offers": {"o": {"during": "attack", "then": {"bleed": "guard"}}}},
        {"offers": {"o": {"when": "attacked", "then": {"bleed": "guard"}}}},
        {"actions": {"melee": {"on_begin": {"to": "target", "bleed": "target.guard"}}}},
    ],
)
def test_with_no_weapon_in_use_a_key_is_that_of_the_one_in_hand(rules):
    b = {"agent": "patient", "weapons": [CLUB | {"guard": 5}, {"base": "dagger", "guard": 2}]}
    log = play(under({"keys": {"weapon": {"guard": 1}}} | rules, b=b))
    assert log.of("bleed").pick("actor", "amount") == [("b", 5)]


def test_a_mark_changes_the_key_of_the_weapon_in_hand_once():
    b = {
        "weapons": [CLUB | {"guard": 5}],
        "triggers": {"t": {"when": "start", "then": {"gives": "m"}}},
    }
    rules = {"keys": {"weapon": {"guard": 1}}, "marks": {"m": {"changes": {"guard": 2}}}}
    assert worked_out({"x": "target.guard"}, b=b, **rules) == 7


@pytest.mark.parametrize("grant", [{"amount": 0}, {"lasts": 0}, {"lasts": "level - 4"}])
def test_a_mark_of_no_amount_or_no_length_is_not_given(grant):
    daze = {"t": {"when": "start", "then": {"gives": {"mark": "held"} | grant}}}
    log = play(under({}, {"triggers": daze}))
    assert not log.of("condition")
    assert log.ticks("attack") == [0]


@pytest.mark.parametrize(
    ("own", "ticks"), [({}, 4), ({"rest": "8s"}, 16), ({"rest": "2 rounds"}, 12)]
)
def test_a_rulesets_own_keys_take_units(own, ticks):
    rules = {"tick": "0.5s", "keys": {"weapon": {"rest": "2s"}}}
    rules |= {"actions": {"melee": {"phases": {"recover": "rest"}}}}
    assert play(under(rules, {"weapons": [CLUB | own]})).phases() == [("recover", 0, ticks)]


def parrying(test):
    offer = {"during": "attack", "if": test, "adds": {"ac": 5}}
    return under({"offers": {"parry": offer}}, {"attack_bonus": 0}, {"ac": 10, "agent": "patient"})


@pytest.mark.parametrize(("die", "ac", "hit"), [(9, 10, False), (14, 15, False), (15, 15, True)])
def test_an_offer_waits_for_the_values_that_it_reads(die, ac, hit):
    log = play_with_dice(parrying("roll + bonus >= ac"), die)
    assert log.of("attack").pick("ac", "hit") == [(ac, hit)]


def test_an_offer_cannot_read_what_it_would_change():
    with pytest.raises(des.InputError, match="`hit` needs what it adds"):
        des.load(parrying("hit"))


def test_a_key_with_no_value_leaves_its_rival_in_the_base():
    a = {"weapons": [{"base": "longsword", "damage": None}]}
    assert play_with_dice(under({}, a), 10, 8).of("damage").pick("amount") == [(8,)]


@pytest.mark.parametrize(
    ("rules", "order", "why"),
    [
        ({}, "take_cover", "the rules forbid it"),
        (
            {"pools": {"mana": 1}, "actions": {"melee": {"costs": {"mana": 2}}}},
            "attack",
            "enough mana",
        ),
    ],
)
def test_an_order_that_has_to_wait_says_why_once(rules, order, why, tmp_path):
    scenario = under(rules, {"orders": [order]}, map=["......"] * 3)
    (said,) = play(scenario).of("note", actor="a")
    assert why in said["cause"]
    (tmp_path / "stuck.json").write_text(json.dumps(scenario))
    assert why in tickfight("run", tmp_path / "stuck.json", "--log", tmp_path / "log.jsonl").out


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"keys": {"member": {"bleeding": 2}}}, "`bleeding` is already a term"),
        ({"marks": {"off-guard": {}}}, "`off-guard` is already a term"),
        ({"keys": {"member": {"luck": 1}, "weapon": {"luck": 0}}}, "already a key of members"),
        ({"keys": {"weapon": {"luck": 1}, "spell": {"luck": 0}}}, "already a key of weapons"),
        ({"keys": {"member": {"rage": 1}}, "marks": {"rage": {}}}, "already a key of members"),
        ({"terms": {"engaged": 1}}, "already a fact"),
    ],
)
def test_a_name_with_two_meanings_is_refused(rules, cause):
    with pytest.raises(des.InputError, match=cause):
        des.load(under(rules))


def kicked(then):
    kick = {"targets": "enemy", "phases": {"kick": 2}, "then": then}
    return play_with_dice(under({"actions": {"kick": kick}}, {"orders": ["kick"]}), then=15)


def test_an_action_with_no_roll_does_its_then_once():
    assert len(kicked({"roll": "attack"}).of("attack")) == 1
    assert kicked([{"harm": 3}, "riders"]).of("damage").pick("amount") == [(3,)]


def test_the_attackers_riders_do_not_ride_on_what_its_target_does_back():
    rules = {
        "rolls": {"riposte": {"then": [{"to": "target", "harm": 2}, "riders"]}},
        "offers": {"riposte": {"during": "attack", "then": {"roll": "riposte"}}},
    }
    burning = {"weapons": [CLUB | {"then": {"harm": 7}}]}
    log = play_with_dice(under(rules, burning, {"agent": "patient"}), then=15)
    assert sorted(log.of("damage").pick("target", "amount")) == [("a", 2), ("b", 1), ("b", 7)]


@pytest.mark.parametrize("routine", [None, ["club", "club"]])
@pytest.mark.parametrize(("gait", "ticks"), [(None, 1), ("run", 1), ("creep", 5)])
def test_a_charge_goes_at_the_gait_that_is_ordered(gait, ticks, routine):
    phases = {"step": {"step": "5 / gait_speed"}, "blow": 1}
    charge = {"does": "charge", "gaits": {"run": 5, "creep": 1}, "phases": phases}
    charger = {"orders": [{"do": "charge", "gait": gait}], "routine": routine}
    log = play(under({"actions": {"charge": charge}}, charger, distance=20))
    assert log.ticks("move", actor="a") == [ticks, 2 * ticks, 3 * ticks]
