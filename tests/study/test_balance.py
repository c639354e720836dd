from dataclasses import replace

import pytest
from arena import JAB, duel, tickfight

import des
from des.study.balance import Search


def drill():
    """Each jab takes 1.5 s and one hit point."""
    return duel({"spells": [JAB], "orders": [{"do": "cast", "with": "jab", "repeat": 99}]})


def test_a_mirror_match_is_found_and_most_fights_are_spent_near_it(scrap):
    found = des.balance(scrap, {"a.attack_bonus": "-9..27:6"}, {"west": 0.5}, 2400, seed=1)
    assert (found.value, found.reached) == (3, True)
    assert max(found.trials, key=lambda trial: trial.fights).value == 3
    assert found.trials[0].fights == 50
    assert found.odds.seed != found.seed
    again = des.odds(scrap, 2400, seed=found.odds.seed, set={"a.attack_bonus": 3})
    assert found.odds.sides == again.sides


@pytest.mark.parametrize("values", ["1..40", "40..1"])
def test_a_measure_can_be_the_target_in_a_rising_range_or_a_falling_one(values):
    found = des.balance(drill(), {"b.hp": values}, {"seconds": 19.5}, 400, seed=1)
    assert (found.value, found.reached, found.odds.measures["seconds"].mean) == (13, True, 19.5)
    assert len(found.trials) <= 8


def test_a_target_between_two_values_gets_the_nearer_and_says_so():
    found = des.balance(drill(), {"b.hp": "1..9"}, {"seconds": 7}, 400, seed=1)
    assert (found.value, found.reached) == (5, False)
    assert "jumps past" in found.headline()


def test_a_target_outside_the_range_is_said_plainly():
    found = des.balance(drill(), {"b.hp": "1..4"}, {"seconds": 60}, 400, seed=1)
    assert (found.value, found.nearest, found.reached) == (None, 4, False)
    assert "no value in the range" in found.headline()


def test_a_target_that_both_ends_miss_is_found_between_them():
    found = des.balance(drill(), {"b.hp": [1, 2, 3, 6, 8, 5, 3, 2, 1]}, {"seconds": 9}, 2, seed=1)
    assert found.value == 6


def test_a_range_in_which_nobody_wins_has_no_answer():
    found = des.balance(duel({}), {"b.hp": "1..2"}, {"west": "50%"}, 3, seed=1)
    assert (found.value, found.achieved) == (None, None)
    assert "decided fight" in found.headline()


@pytest.mark.parametrize(
    ("target", "words"),
    [("red=50", "50%"), ("red=half", "not a number"), ("bleu=0.5", "'blue'"), ("red", "no value")],
)
def test_bad_targets_are_refused(target, words):
    ran = tickfight("balance", "standard", "--vary", "red.hp=1..9", "--target", target)
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def swing():
    """One blow at +0: a hit takes a roll of the AC or more."""
    club = {"base": "club", "attack_bonus": 0}
    return duel({"weapons": [club], "orders": [{"do": "attack"}]}, until="a.attacks")


def test_by_default_a_few_thousand_fights_settle_it():
    found = des.balance(swing(), {"b.ac": "3..19:4"}, {"a.hits>0": 0.5}, seed=1, workers=1)
    assert (found.value, found.reached) == (11, True)
    assert found.achieved.high - found.achieved.low <= 0.05
    assert found.fights < 5_000


def test_a_mean_is_not_dropped_on_a_few_fights():
    found = des.balance(drill(), {"b.hp": "1..3"}, {"seconds": 3}, 400, seed=1)
    assert min(trial.fights for trial in found.trials) == 200


def test_a_value_that_misses_by_as_much_is_named_too():
    # The two hit 60% and 40% of the time.
    found = des.balance(swing(), {"b.ac": [9, 13]}, {"a.hits>0": 0.5}, seed=1, workers=1)
    assert f"b.ac={22 - found.nearest} may be as near" in found.headline()
    found = des.balance(swing(), {"b.ac": [9, 19]}, {"a.hits>0": 0.5}, seed=1, workers=1)
    assert (found.nearest, "as near" in found.headline()) == (9, False)


def test_a_jump_is_between_neighbours_on_either_side():
    found = des.balance(drill(), {"b.hp": "1..30"}, {"seconds": 7}, 400, seed=1)
    assert (found.nearest, found.jumps_to) == (5, 4)  # 7.5 s and 6 s
    assert "between 5 and 4" in found.headline()
    assert "jumps" not in replace(found, jumps_to=None).headline()


@pytest.mark.parametrize(("values", "lucky"), [("3..19:4", 1), ("19..3:4", 1), ("3..19:4", 4)])
def test_the_search_goes_on_when_its_check_misses(monkeypatch, values, lucky):
    # Only AC 11 is hit half the time. The search's first answer is made to be another.
    run = Search.run

    def run_with_luck(search):
        if search.misses:
            return run(search)
        for place in {0, lucky, 4}:
            search._play_value(place, may_drop=True)
        return lucky

    monkeypatch.setattr(Search, "run", run_with_luck)
    found = des.balance(swing(), {"b.ac": values}, {"a.hits>0": 0.5}, 1000, seed=1, workers=1)
    assert (found.value, found.jumps_to) == (11, None)


@pytest.mark.parametrize("key", ["hp", "rules.overall_ac_modifier"])
def test_a_path_that_another_overrides_is_refused(key):
    member, side = {f"b.{key}": "1..3"}, {f"east.{key}": [1, 2]}
    with pytest.raises(des.InputError, match=f"'b.{key}' overrides it"):
        des.balance(drill(), member, {"seconds": 3}, 2, across=side)
    with pytest.raises(des.InputError, match=f"'east.{key}' overrides it"):
        des.sweep(drill(), member | side, 2)


def test_a_path_that_is_overridden_for_only_some_members_is_played():
    field = drill()
    field["sides"]["east"]["members"]["c"] = field["sides"]["east"]["members"]["b"]
    swept = des.sweep(field, {"east.hp": [1, 2], "b.hp": [3]}, 1, measures="seconds", seed=1)
    assert [row.odds.measures["seconds"].mean for row in swept.rows] == [6, 7.5]


@pytest.mark.parametrize(
    ("path", "is_reported"),
    [
        ("a.rules.longbow.pull", True),
        ("a.rules.actions.longbow.phases.pull", True),
        ("west.rules.longbow.pull", True),
        ("a.rules.melee.swing", False),
    ],
)
def test_a_rule_for_an_action_that_the_member_cannot_take_is_reported(path, is_reported):
    warnings = []
    des.balance(swing(), {path: "5..6"}, {"seconds": 3}, 2, seed=1, on_warning=warnings.append)
    assert any("has no effect" in warning for warning in warnings) == is_reported
    assert bool(des.load(swing(), set={path: 5}).warnings) == is_reported


@pytest.mark.parametrize(("rule", "count"), [("longbow.pull", 1), ("melee.swing", 0)])
def test_varying_everyones_rule_for_an_action_that_nobody_can_take_is_reported(rule, count):
    warnings = []
    des.sweep(swing(), {f"rules.{rule}": "5..6"}, 1, seed=1, on_warning=warnings.append)
    assert sum("has no effect" in warning for warning in warnings) == count
