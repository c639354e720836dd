"""The ruleset `rounds`: turns, what can be done in one, and how they are told."""

import pytest
import tables
from arena import JAB, brawl, duel, many, play, play_with_dice, tickfight
from hypothesis import given, settings
from hypothesis import strategies as st

import des

GAMES = ["d20", "5e", "pathfinder", "old-school"]
SWORD = {"base": "longsword", "damage": 1, "attack_bonus": 50}
BOW = {"base": "longbow", "damage": 1, "attack_bonus": 50}
FIGHTS = {"agent": "default", "weapons": [SWORD]}
FIRST, LAST = {"initiative_bonus": 50}, {"initiative_bonus": -50}


def in_rounds(scenario, rounds):
    return scenario | {"ruleset": "rounds", "time_limit": f"{rounds} rounds"}


def by_turn(log, event, actor):
    """How many such events the actor has in each of its turns."""
    counts = []
    for line in log:
        if line["event"] == "turn" and line["actor"] == actor:
            counts.append(0)
        elif line["event"] == event and line["actor"] == actor:
            counts[-1] += 1
    return counts


@settings(max_examples=12)
@given(st.sampled_from(GAMES), st.integers(1, 4), st.integers(1, 5), st.integers(0, 99))
def test_a_limit_of_so_many_rounds_gives_everyone_so_many_turns(game, rounds, count, seed):
    scenario = brawl({"a": FIGHTS | {"count": count}}, {"b": FIGHTS})
    log = play(in_rounds(scenario, rounds), seed, game=game)
    for (actor,) in log.of("join").pick("actor"):
        assert log.of("turn", actor=actor).pick("round") == [(n + 1,) for n in range(rounds)]


def test_the_higher_initiative_goes_first_in_every_round():
    scenario = in_rounds(duel({"dex": 14}, {"dex": 10}), 3)
    assert [line["actor"] for line in play_with_dice(scenario, 9, 10).of("turn")] == [*"ababab"]
    assert [line["actor"] for line in play_with_dice(scenario, 7, 10).of("turn")] == [*"bababa"]


def test_a_tie_goes_to_the_higher_dex():
    scenario = in_rounds(duel({"dex": 10}, {"dex": 14}), 1)
    assert [line["actor"] for line in play_with_dice(scenario, 12, 10).of("turn")] == [*"ba"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("attacks", "made"), [(1, [1, 1, 1, 1]), (2, [2] * 4), ("3/2", [1, 2] * 2)]
)
def test_a_turn_has_the_attacks_of_one_round(game, attacks, made):
    log = play(in_rounds(duel(FIGHTS | {"attacks": attacks}), 4), game=game)
    assert by_turn(log, "attack", "a") == made


@pytest.mark.parametrize(("feet", "first_attack"), [(35, 0), (40, 1), (95, 1), (100, 2)])
def test_one_moves_its_speed_and_attacks_or_else_moves_twice(feet, first_attack):
    log = play(in_rounds(duel(FIGHTS | {"speed": 30}, distance=feet), 3))
    assert by_turn(log, "attack", "a").index(1) == first_attack


def test_a_quickened_spell_leaves_the_action_free():
    bolt = JAB | {"damage": 10}
    quick = JAB | {"name": "quick", "quickened": True}
    log = play(in_rounds(duel({"agent": "default", "spells": [bolt, quick]}), 2))
    assert by_turn(log, "cast", "a") == [2, 2]
    assert len(log.of("cast", ability="quick")) == 2


def test_a_spell_that_takes_a_round_lands_in_the_next_turn():
    spell = JAB | {"casting_time": "1 round", "uses": 1}
    log = play(in_rounds(duel({"spells": [spell], "orders": [{"do": "cast"}]}), 2))
    assert by_turn(log, "cast", "a") == [0, 1]


def test_a_readied_shot_comes_before_the_spell_that_sets_it_off():
    order = {"do": "attack", "hold_until": "target.casting"}
    archer = FIRST | {"weapons": [BOW | {"damage": 10}], "attacks": 2, "orders": [order]}
    caster = LAST | {"spells": [JAB], "orders": [{"do": "cast"}]}
    log = play_with_dice(in_rounds(duel(archer, caster, distance=30), 1), then=19)
    assert [line["event"] for line in log if line["event"] in ("attack", "cast")] == [
        "attack",
        "cast",
    ]
    log = play_with_dice(in_rounds(duel(archer, caster | {"hp": 5}, distance=30), 1), then=19)
    assert log.of("attack")
    assert not log.of("cast")


@pytest.mark.parametrize("order", [(FIRST, LAST), (LAST, FIRST)])
def test_a_stun_of_one_round_costs_its_victim_exactly_one_turn(order):
    stun = {"name": "stun", "condition": "stunned", "duration": "1 round", "uses": 1}
    caster = order[0] | {"spells": [stun], "orders": [{"do": "cast"}]}
    log = play(in_rounds(duel(caster, order[1] | FIGHTS), 4))
    assert len(log.of("attack", actor="b")) == 3


def test_a_newcomer_takes_its_place_in_the_order():
    late = {"initiative_bonus": 0, "joins": "1 round"}
    log = play(in_rounds(brawl({"a": FIRST, "c": late}, {"b": LAST}), 3))
    assert [line["actor"] for line in log.of("turn")] == [*"abacbacb"]


def test_nobody_is_favoured_by_the_order_in_which_they_are_written():
    logs = many(in_rounds(duel({}), 1), 400)
    firsts = sum(log.of("turn")[0]["actor"] == "a" for log in logs)
    assert abs(firsts - 200) < 45  # 4.5 standard deviations


@pytest.mark.parametrize(
    "changes", [{"time_limit": 60}, {"a.joins": "15 ticks"}, {"a.jab.duration": 3}]
)
def test_a_time_in_ticks_is_refused(changes):
    caster = {"spells": [JAB | {"condition": "dazed"}]}
    with pytest.raises(des.InputError, match="has turns and no ticks"):
        des.load(duel(caster), ruleset="rounds", set=changes)


def test_the_story_is_told_turn_by_turn():
    fight = des.run(in_rounds(duel(FIRST | FIGHTS, LAST | FIGHTS), 2), seed=1)
    times = [line.time for line in fight.story if "longsword" in line.text]
    assert times == ["round 1, a", "round 1, b", "round 2, a", "round 2, b"]


@pytest.mark.parametrize("game", GAMES)
def test_every_result_names_its_game_and_its_ruleset(game):
    flags = ["skirmish", "--game", game, "--ruleset", "rounds", "--seed", 1]
    for command in (["run"], ["odds", "-n", 2], ["sweep", "-n", 2, "--vary", "distance=30,60"]):
        assert f"{game} under rounds" in tickfight(*command, *flags).out.splitlines()[0]
        assert tickfight(*command, *flags, "--json").json["game"] == game


def test_odds_for_a_games_creatures_are_also_given_in_its_rounds():
    orc = {"base": "orc", "game": "5e"}
    scenario = {"sides": {"west": {"members": {"a": orc}}, "east": {"members": {"b": orc}}}}
    odds = des.odds(scenario, 20, seed=1)
    assert (odds.game, odds.ruleset) == ("5e", "action-times")
    assert odds.under_rounds == des.odds(scenario, 20, seed=1, ruleset="rounds").sides
    assert "ordinary rounds" in odds.headline()
    assert des.odds(scenario, 2, seed=1, ruleset="action-times").under_rounds is None
    assert des.odds("skirmish", 2, seed=1).under_rounds is None


@pytest.mark.parametrize(("attacks", "per_minute"), [(1, 10), (2, 20), ("3/2", 15)])
def test_timing_counts_one_action_to_a_turn(attacks, per_minute):
    scenario = duel({"weapons": [SWORD], "attacks": attacks, "speed": 30})
    actions = [one for one in des.timing(scenario, ruleset="rounds").actions if one.member == "a"]
    by_label = {action.label: action for action in actions}
    assert by_label["longsword"].per_minute == per_minute
    assert by_label["move run"].feet_per_minute == 600


def test_a_table_says_what_is_left_of_a_turn():
    live = tables.started(tables.duel(FIRST | {"speed": 30}, ruleset="rounds"))
    attack = des.Order("attack", target="Bob")
    assert live.question["about"].startswith(
        "left in this turn: 1 action, 1 quick action and 60 ft"
    )
    assert live.preview(attack) == "takes effect now; the turn goes on"
    live.give("order", order=attack.written())
    assert live.question["about"].startswith("left in this turn: 1 quick action and 30 ft")
    assert live.question["wait"] == "end turn"
    live.give("order", order={"do": "wait"})
    assert tables.of(live, "turn", "actor", "round") == [("Ann", 1), ("Bob", 1), ("Ann", 2)]


@pytest.mark.parametrize(("change", "feet"), [(30, 60), (0, 30), (-20, 10)])
def test_a_new_speed_counts_in_the_turn_in_which_it_comes(change, feet):
    spell = {"name": "stride", "range": 0, "condition": "striding"}
    orders = [{"do": "cast"}, {"do": "move", "toward": "b"}]
    scenario = in_rounds(duel({"spells": [spell], "orders": orders}, distance=300), 1)
    ruleset = {"extends": "rounds", "marks": {"striding": {"changes": {"speed": change}}}}
    assert 5 * len(play(scenario, ruleset=ruleset).of("move")) == feet


def test_an_archer_told_to_approach_stays_where_it_can_shoot():
    agents = {"fixed": {"lines": [{"do": "attack", "approach": True}]}}
    scenario = duel({"agent": "fixed", "weapons": [BOW]}, distance=60, agents=agents)
    log = play(in_rounds(scenario, 2))
    assert len(log.of("attack")) == 2
    assert not log.of("move")


def test_a_turn_that_never_ends_is_stopped_with_an_error():
    fumble = {"on_begin": "interrupt", "phases": {"fumble": {"costs": {}, "ticks": 5}}}
    agents = {"clumsy": {"lines": [{"do": "fumble"}]}}
    ruleset = {"extends": "rounds", "actions": {"fumble": fumble}}
    with pytest.raises(des.FightError, match="time has stopped"):
        play(duel({"agent": "clumsy"}, agents=agents, ruleset=ruleset))


def test_no_initiative_is_rolled_for_the_round_after_the_limit():
    log = play(in_rounds(duel({}), 2), game="old-school")
    assert max(log.ticks("tie")) < log.ticks("fight_end")[0]


def test_a_paladin_who_keeps_up_a_spell_still_goes_to_fight():
    party = {name: {"base": name, "level": 11} for name in ("paladin", "fighter", "rogue")}
    party["paladin"] |= {
        "spells": ["shield-of-faith"],
        "orders": [{"do": "cast", "with": "shield-of-faith", "target": "me"}],
    }
    brutes = {"brute": {"count": 3, "hp": 150, "attacks": 2, "weapons": "mace"}}
    sides = {"party": {"members": party}, "foes": {"members": brutes}}
    scenario = {"game": "5e", "ruleset": "rounds", "time_limit": "2 rounds", "sides": sides}
    assert play(scenario).of("attack", actor="paladin")
