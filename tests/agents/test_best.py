"""The default agent weighs its options. Each case has one choice that any player would make."""

import itertools

import pytest
from arena import JAB, RULESETS, Log, many, play

import des


def sides(west, east, **scenario):
    """The west plays as it likes, and the east does only as ordered."""
    both = {"west": {"members": west}, "east": {"agent": "idle", "members": east}}
    return {"distance": 30, "time_limit": "6 rounds", "sides": both} | scenario


def first(log, actor="a"):
    """The first weapon or spell that it uses, and on whom."""
    used = (line for line in log if line["event"] in ("attack", "cast") and line["actor"] == actor)
    return Log(used).pick("ability", "target")[0]


def bolt(name, damage, **keys):
    return {"name": name, "level": 1, "damage": damage, "uses": "unlimited"} | keys


POST = {"hp": 200, "ac": 10}
BRUTE = {"hp": 60, "attack_bonus": 5, "weapons": [{"base": "club", "damage": "2d6"}]}
CURE = {"name": "cure", "healing": 30, "range": 60}
ZAP = {"hp": 50, "spells": [bolt("zap", 9, range=300)]}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_strongest_spell_is_cast_wherever_it_is_listed(ruleset):
    for spells in itertools.permutations([bolt("spark", 1), bolt("blast", 20), bolt("dart", 5)]):
        scenario = sides({"a": {"hp": 9, "spells": list(spells)}}, {"b": POST}, ruleset=ruleset)
        assert first(play(scenario)) == ("blast", "b")


def test_a_quick_spell_beats_a_slightly_stronger_slow_one():
    spells = [bolt("slow", 12, level=9), bolt("quick", 10, level=0)]
    assert first(play(sides({"a": {"hp": 9, "spells": spells}}, {"b": POST})))[0] == "quick"


def test_it_minds_what_the_target_is_immune_to():
    spells = [bolt("flame", 20, damage_type="fire"), bolt("frost", 5, damage_type="cold")]
    log = play(sides({"a": {"hp": 9, "spells": spells}}, {"b": POST | {"immune": "fire"}}))
    assert set(log.of("cast").pick("ability")) == {("frost",)}


def test_it_follows_a_house_rule():
    caster = {"hp": 9, "spells": [bolt("big", 12, level=3), bolt("small", 10, level=1)]}
    assert first(play(sides({"a": caster}, {"b": POST})))[0] == "small"
    assert first(play(sides({"a": caster}, {"b": POST}, rules={"ticks_per_level": 0})))[0] == "big"


def test_of_two_who_are_as_frail_it_picks_the_dangerous_one():
    east = {"meek": BRUTE | {"weapons": [{"base": "club", "damage": 1}]}, "brute": BRUTE}
    assert first(play(sides({"a": {"hp": 9, "spells": [bolt("dart", 5)]}}, east)))[1] == "brute"


def test_it_lets_one_who_flees_go_while_another_still_fights():
    scared = {"scared": {"when": "start", "then": {"gives": "turned"}}}
    east = {"coward": BRUTE | {"hp": 4, "triggers": scared}, "brute": BRUTE}
    assert first(play(sides({"a": {"hp": 9, "spells": [bolt("dart", 5)]}}, east)))[1] == "brute"


def test_a_spell_that_runs_out_is_not_spent_where_a_cantrip_will_do():
    caster = {"hp": 9, "spells": [bolt("doom", 50, uses=1), bolt("dart", 3)]}
    assert first(play(sides({"a": caster}, {"b": {"hp": 2, "count": 2}})))[0] == "dart"


def test_a_paralysing_touch_is_used_on_a_strong_foe():
    touch = {
        "name": "touch",
        "kind": "innate",
        "condition": "held",
        "range": 5,
        "duration": "3 rounds",
    }
    ghoul = {"hp": 13, "weapons": "bite", "spells": [touch]}
    assert first(play(sides({"a": ghoul}, {"b": BRUTE}, distance=5)))[0] == "touch"


def test_a_healing_burst_is_used_once_friends_are_hurt():
    burst = {"name": "channel", "kind": "innate", "healing": 8, "range": 0, "area": 30}
    west = {"a": {"hp": 20, "speed": 0, "spells": [burst]}, "v": {"hp": 12, "agent": "idle"}}
    log = play(sides(west, {"z": ZAP | {"orders": {"do": "cast", "target": "v"}}}))
    assert log.of("heal", target="v").pick("ability", "amount") == [("channel", 8)]
    assert log.ticks("action", actor="a")[0] == log.ticks("damage")[0]


def test_two_healers_do_not_both_heal_one_wound():
    healer = {"hp": 20, "speed": 0, "spells": [CURE], "count": 2}
    west = {"a": healer, "v": {"hp": 12, "agent": "idle"}}
    log = play(sides(west, {"z": ZAP | {"orders": {"do": "cast", "target": "v"}}}))
    assert len(log.of("action", ability="cure")) == 1


def test_a_healing_spell_is_kept_if_its_target_is_healed_first():
    slow = {"hp": 20, "speed": 0, "spells": [CURE | {"level": 9}]}
    quick = {"hp": 20, "agent": "idle", "spells": [CURE]}
    quick["orders"] = [{"do": "wait", "ticks": 30}, {"do": "cast", "target": "v"}]
    west = {"a": slow, "q": quick, "v": {"hp": 12, "agent": "idle"}}
    log = play(sides(west, {"z": ZAP | {"orders": {"do": "cast", "target": "v"}}}))
    assert log.of("wasted", actor="a").pick("cause") == [("nothing to heal",)]
    assert not log.of("cast", actor="a")


def test_two_clerics_do_not_both_bless():
    cleric = {"hp": 90, "weapons": "mace", "spells": "bless", "count": 2}
    log = play(sides({"a": cleric}, {"b": BRUTE | {"hp": 300}}, distance=50))
    assert len(log.of("cast", ability="bless")) == 1


def test_it_closes_in_by_free_steps_where_those_are_quicker():
    log = play(
        sides({"a": {"base": "fighter", "armor": "none"}}, {"b": POST}, ruleset="combat-time")
    )
    assert log.ticks("move", actor="a")[:3] == [
        log.ticks("action", actor="a")[0] + 3 * k for k in range(3)
    ]


def test_whoever_cannot_get_across_shoots():
    west, east = {"a": {"base": "rogue", "at": [15, 0]}}, {"b": POST | {"at": [30, 0]}}
    scenario = sides(west, east, map=["....~~...."])
    del scenario["distance"]
    assert first(play(scenario))[0] == "shortbow"


def test_the_second_rank_in_a_corridor_shoots():
    west = {
        "front": {"base": "fighter", "at": [10, 5]},
        "a": {"hp": 12, "at": [5, 5], "weapons": ["battleaxe", "light-crossbow"]},
    }
    scenario = sides(west, {"b": POST | {"at": [15, 5]}}, map=["#" * 7, "." * 7, "#" * 7])
    del scenario["distance"]
    assert first(play(scenario, ruleset="phased"))[0] == "light-crossbow"


@pytest.mark.parametrize(("ruleset", "arrows"), [("phased", 20), ("action-times", 0)])
def test_an_archer_who_cannot_shoot_fights_unarmed(ruleset, arrows):
    archer = {"hp": 9, "weapons": [{"base": "longbow", "ammo": arrows}]}
    assert (
        first(play(sides({"a": archer}, {"b": POST}, distance=5, ruleset=ruleset)))[0] == "unarmed"
    )


def test_one_of_those_who_can_be_spared_stabilizes_a_dying_friend():
    west = {
        "a": {"hp": 20, "spells": [bolt("dart", 1)], "count": 2},
        "v": {"hp": 8, "agent": "idle"},
    }
    east = {"z": ZAP | {"hp": 500, "orders": {"do": "cast", "target": "v"}}}
    log = play(sides(west, east, distance=100))
    assert len(log.of("stable", target="v")) == 1
    assert len(log.of("action", action="stabilize")) == 1


def test_the_log_says_why():
    caster = {"hp": 9, "speed": 0, "spells": [bolt("blast", 2), bolt("dart", 1)]}
    reason = play(sides({"a": caster}, {"b": POST})).of("action")[0]["reason"]
    assert reason.endswith(": best (blast is worth 2.0 times dart)")


def test_with_and_if_narrow_it():
    caster = {"hp": 9, "spells": [bolt("blast", 20), bolt("dart", 1)], "agent": "picky"}
    picky = {"lines": [{"do": "best", "with": "dart", "if": "target.max_hp > 100"}]}
    log = play(sides({"a": caster}, {"b": BRUTE, "c": POST}, agents={"picky": picky}))
    assert set(log.of("cast").pick("ability", "target")) == {("dart", "c")}


def test_a_key_that_it_would_ignore_is_refused():
    picky = {"lines": [{"do": "best", "target": "weakest enemy"}]}
    with pytest.raises(des.InputError, match="settles `target` itself"):
        des.load(sides({"a": {"hp": 9, "agent": "picky"}}, {"b": POST}, agents={"picky": picky}))


def test_a_fight_does_not_depend_on_those_played_before_it():
    assert many("skirmish", 4)[3] == des.run("skirmish", seed=1, fight=3).events


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("weapons", [["longsword"], ["longsword", "sling"]])
def test_it_does_not_stand_idle_beside_one_enemy_for_want_of_a_better(ruleset, weapons):
    a = {"hp": 50, "at": [0, 0], "attack_bonus": 5, "weapons": weapons}
    wall = {"hp": 200, "ac": 18, "at": [0, 5], "weapons": [{"base": "club", "reach": 10}]}
    weakling = {"hp": 3, "ac": 10, "at": [10, 0], "attack_bonus": 5, "weapons": ["greataxe"]}
    log = play(sides({"a": a}, {"wall": wall, "weakling": weakling}, ruleset=ruleset))
    assert any(line["event"] == "attack" and line["actor"] == "a" for line in log)


def test_a_spell_that_loses_its_target_does_not_turn_to_one_who_is_immune():
    hold = {"name": "hold", "condition": "held", "level": 2, "duration": 600, "affects": "humanoid"}
    frail = {"hp": 1, "at": [25, 0], "attack_bonus": 9, "weapons": ["greataxe"]}
    ours = {
        "mage": {"hp": 9, "at": [0, 0], "spells": [hold], "speed": 0},
        "pal": {
            "hp": 9,
            "at": [0, 5],
            "spells": [JAB],
            "orders": [{"do": "cast", "target": "frail"}],
        },
    }
    bones = {"type": "undead", "hp": 500, "at": [40, 0]}
    log = play(sides(ours, {"frail": frail, "bones": bones}, time_limit=50))
    assert log.of("action", actor="mage").pick("target")[0] == ("frail",)
    assert log.of("down").pick("actor") == [("frail",)]
    assert not log.of("cast", actor="mage")


def test_one_who_turns_back_for_the_dying_does_not_hold_up_a_bridge():
    ends = [des.run("bridge", ruleset="combat-time", tick="2s", seed=1, fight=n) for n in range(20)]
    assert "stalemate" not in [end.reason for end in ends]


@pytest.mark.parametrize("ruleset", ["tccs", "phased"])
def test_haste_is_worth_the_blows_that_it_adds(ruleset):
    a = BRUTE | {"hp": 200, "spells": ["haste"], "level": 7}
    assert first(play(sides({"a": a}, {"b": BRUTE | POST}, ruleset=ruleset)))[0] == "haste"


@pytest.mark.parametrize(("hp", "used"), [(8, "dart"), (80, "club")])
def test_the_frailest_of_a_side_keeps_out_of_the_front(hp, used):
    a = BRUTE | {"hp": hp, "spells": [bolt("dart", 3, range=60)]}
    west = {"a": a, "friend": BRUTE | {"agent": "idle"}}
    assert first(play(sides(west, {"b": BRUTE})))[0] == used


def test_it_does_not_spend_a_blows_time_aiming_for_half_as_much_again():
    a = {"hp": 30, "weapons": [{"base": "club", "damage": 2}]}
    log = play(sides({"a": a}, {"b": POST}, ruleset="combat-time", distance=5))
    assert set(log.of("action", actor="a").pick("action")) == {("attack",)}


def test_it_does_not_change_weapons_for_ever():
    a = {"hp": 30, "at": [0, 0], "weapons": ["longspear", "javelin", "dagger"]}
    east = {"wall": POST | {"at": [0, 5]}, "weakling": BRUTE | {"hp": 2, "at": [10, 0]}}
    log = play(sides({"a": a}, east, ruleset="count-up"))
    assert len(log.of("draw")) <= 2 <= len(log.of("attack"))


@pytest.mark.parametrize(("count", "tends"), [(11, True), (12, False)])
def test_only_a_small_band_breaks_off_for_the_dying(count, tends):
    west = {"a": BRUTE | {"count": count, "speed": 0}, "victim": {"hp": 1, "at": [-5, 0]}}
    sniper = {"hp": 9, "at": [200, 0], "spells": [bolt("zap", 2, range=300)]}
    sniper["orders"] = [{"do": "cast", "target": "victim"}]
    assert bool(play(sides(west, {"b": sniper})).of("stable")) == tends


def test_one_hit_point_does_not_settle_whom_it_picks_in_every_fight():
    east = {"b": BRUTE, "c": BRUTE | {"hp": 61}}
    logs = many(sides({"a": ZAP}, east, time_limit="1 round"), 100)
    assert 25 < [first(log)[1] for log in logs].count("c") < 60


ARCHER = {"hp": 30, "weapons": ["longbow"]}


def opening(west, east, **scenario):
    """What `a` does first, against an enemy who plays."""
    both = {"west": {"members": west}, "east": {"agent": "brawler", "members": east}}
    return play({"sides": both, "distance": 150} | scenario).of("action", actor="a")[0]


@pytest.mark.parametrize("ruleset", ["action-times", "tccs", "phased", "count-up"])
def test_it_lets_the_enemy_come_while_its_side_has_the_better_of_the_shooting(ruleset):
    began = opening({"a": BRUTE, "bow": ARCHER}, {"b": BRUTE, "c": BRUTE}, ruleset=ruleset)
    assert began["action"] == "wait"
    assert "lets the enemy come" in began["reason"]


@pytest.mark.parametrize(
    ("friend", "east", "feet"),
    [
        (BRUTE, {"b": BRUTE, "c": BRUTE}, 150),  # nobody shoots
        (ARCHER, {"b": BRUTE, "c": ARCHER | {"count": 3}}, 150),  # it is outshot
        (ARCHER | {"count": 3}, {"b": ARCHER, "c": ARCHER}, 150),  # the enemy need never come
        (ARCHER, {"b": BRUTE, "c": BRUTE}, 60),  # there is no time for a shot
    ],
)
def test_otherwise_it_closes_in(friend, east, feet):
    assert opening({"a": BRUTE, "friend": friend}, east, distance=feet)["action"] == "move"


def test_it_does_not_wait_for_ever_beside_a_friend_who_never_shoots():
    west = {"a": BRUTE, "bow": ARCHER | {"agent": "idle"}}
    log = play(sides(west, {"b": BRUTE, "c": BRUTE}, distance=150))
    assert log.of("attack", actor="a")


def test_it_takes_no_cover_with_an_enemy_beside_it():
    east = {"b": {"hp": 300, "weapons": ["longbow"], "attack_bonus": 10}}
    log = play(sides({"a": {"hp": 300, "weapons": ["shortbow"]}}, east, distance=5, ruleset="tccs"))
    assert set(log.of("action", actor="a").pick("action")) == {("attack",)}


def test_an_archer_is_judged_by_its_bow_and_not_by_the_sword_at_its_side():
    def archer(arrow, sword):
        weapons = [{"base": "longbow", "damage": arrow}, {"base": "longsword", "damage": sword}]
        return {"hp": 30, "weapons": weapons}

    east = {"sharp": archer(8, 1), "blunt": archer(1, 40)}
    assert first(play(sides({"a": ZAP}, east, distance=200)))[1] == "sharp"


@pytest.mark.parametrize("pull", [2, 5, 10, 20])
def test_it_begins_no_shot_that_a_charge_would_cut_short(pull):
    log = play("charge", set={"rules.longbow.pull": pull, "raider.hp": 500})
    assert log.of("attack", actor="Ilsa", ability="longbow")
    assert not log.of("abort", actor="Ilsa")


def test_in_a_crowd_it_weighs_only_the_nearest():
    near = {f"b{at}": BRUTE | {"at": [30, 5 * at]} for at in range(8)}
    prize = {"prize": BRUTE | {"hp": 1, "at": [30, 45]}}
    caster = ZAP | {"at": [0, 0]}
    assert first(play(sides({"a": caster}, near | prize)))[1] == "prize"
    rear = {"rear": BRUTE | {"count": 8, "at": [200, 0]}}
    assert first(play(sides({"a": caster}, near | prize | rear)))[1] in near


GHOST = POST | {"immune": ["weapons"]}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_leaves_one_whom_it_cannot_hurt_for_one_whom_it_can(ruleset):
    east = {"ghost": GHOST | {"at": [5, 0]}, "b": POST | {"at": [-30, 0]}}
    log = play(sides({"a": BRUTE | {"at": [0, 0]}}, east, ruleset=ruleset))
    assert ("b",) in log.of("damage", actor="a").pick("target")


@pytest.mark.parametrize("a", [BRUTE, ARCHER])
def test_it_looks_beyond_a_crowd_that_it_cannot_hurt(a):
    east = {"ghost": GHOST | {"count": 17, "at": [25, 0]}, "b": POST | {"at": [-80, 0]}}
    assert play(sides({"a": a | {"at": [0, 0]}}, east)).of("attack", actor="a", target="b")


def test_it_does_not_wait_for_one_who_cannot_come():
    east = {"b": BRUTE | {"speed": 0}, "c": BRUTE | {"speed": 0}}
    assert opening({"a": BRUTE, "bow": ARCHER}, east)["action"] == "move"


def test_it_waits_only_two_rounds_for_one_who_stays_put():
    west = {"a": BRUTE, "bow": ARCHER | {"attack_bonus": 30}}
    log = play(sides(west, {"b": POST, "c": BRUTE}, distance=150))
    assert log.of("action", actor="a", action="move")[0]["seconds"] == 2 * 6


def test_an_archer_shoots_at_a_faster_runner_and_does_not_chase_it():
    a = {"hp": 30, "weapons": ["longbow", {"base": "shortsword", "damage": "2d6"}]}
    runner = POST | {"speed": 60, "orders": [{"do": "move", "away_from": "a", "distance": 200}]}
    log = play(sides({"a": a | {"orders": [{"do": "wait", "ticks": 2}]}}, {"b": runner}))
    assert log.of("action", actor="a")[1]["ability"] == "longbow"


def beside_a_sleeper(enemy_at, sleeper_at, hp=60, enemy_hp=200):
    """Play two rounds in which `a` may wake a friend, which takes the whole of a turn."""
    west = {
        "a": BRUTE | {"speed": 40, "at": [0, 0]},
        "friend": {"hp": hp, "weapons": ["sword"], "conditions": ["asleep"], "at": [sleeper_at, 0]},
    }
    east = {"b": POST | {"hp": enemy_hp, "weapons": ["club"], "at": [enemy_at, 0]}}
    return play(sides(west, east, game="old-school", ruleset="rounds", time_limit="2 rounds"))


@pytest.mark.parametrize("enemy_at", [15, 100])  # it could still strike in that turn, or could not
def test_it_stays_by_the_sleeper_that_it_walked_to_and_wakes_it_next_turn(enemy_at):
    log = beside_a_sleeper(enemy_at, sleeper_at=-15)
    assert log.of("action", actor="a", target="friend").pick("action") == [("move",), ("wake",)]
    assert not log.of("action", actor="a", target="b")


def test_it_leaves_a_melee_only_for_a_sleeper_who_is_worth_the_attacks_lost():
    for hp, action in [(3, "attack"), (60, "move")]:
        log = beside_a_sleeper(enemy_at=5, sleeper_at=-25, hp=hp, enemy_hp=8)
        assert log.of("action", actor="a")[0]["action"] == action


def test_it_wakes_a_sleeper_in_reach_even_in_a_melee():
    assert beside_a_sleeper(enemy_at=5, sleeper_at=-5).of("action", actor="a", action="wake")
