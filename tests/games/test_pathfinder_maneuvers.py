"""Pathfinder's maneuvers, and its feats for moving and holding out, against the book's numbers."""

import pytest
from arena import POST, RULESETS, many, play_with_dice

import des

SWORD = {"base": "longsword", "damage": 4, "attack_bonus": 10}
ARMED = {"weapons": [SWORD]}
ATTACK = {"do": "attack"}
AWAY = {"do": "move", "away_from": "nearest enemy", "distance": 100}


def scenario(a, b=None, friend=None, rounds=1, distance=5):
    """Return a fight of `a`, with CMB +10, and `b`, who has CMD 20 and acts first."""
    west = {"a": POST | ARMED | {"cmb": 10, "initiative_bonus": -50} | a}
    east = {"b": POST | {"cmd": 20, "initiative_bonus": 50} | (b or {})}
    if friend:
        west["friend"] = POST | {"initiative_bonus": 25} | friend
    return {
        "game": "pathfinder",
        "distance": distance,
        "time_limit": f"{rounds} rounds",
        # Unlike `idle`, this agent takes the usual offers.
        "agents": {"alert": {"lines": [{"do": "wait"}]}},
        "sides": {
            "west": {"agent": "alert", "members": west},
            "east": {"agent": "alert", "members": east},
        },
    }


def fight(*members, die=12, ruleset="rounds", **keys):
    return play_with_dice(scenario(*members, **keys), then=die, ruleset=ruleset)


def doing(action, *features, **keys):
    return {"features": list(features), "orders": [{"do": action}]} | keys


def feet_moved(log, who):
    """Return how far east or west of its start a combatant ends."""
    places = [
        line["x"] for line in log if line["event"] in ("join", "move") and line["actor"] == who
    ]
    return abs(places[-1] - places[0])


def is_prone(log):
    return bool(log.of("condition", condition="prone"))


def attackers(log):
    """Return who made each attack, having checked that it was aimed at the other side."""
    assert all("b" in pair for pair in log.of("attack").pick("actor", "target"))
    assert all(actor != target for actor, target in log.of("attack").pick("actor", "target"))
    return [line["actor"] for line in log.of("attack")]


@pytest.mark.parametrize(
    ("features", "die", "feet"),
    [
        (["bull-rush"], 9, 0),
        (["bull-rush"], 10, 5),
        (["bull-rush"], 14, 5),
        (["bull-rush"], 15, 10),
        (["improved-bull-rush"], 8, 5),
        (["improved-bull-rush", "greater-bull-rush"], 16, 15),
    ],
)
def test_a_bull_rush_pushes_5_ft_and_5_more_for_each_5_over(features, die, feet):
    assert feet_moved(fight(doing("bull-rush", *features), die=die), "b") == feet


def test_improved_bull_rush_adds_2_to_cmd():
    rusher, steady = doing("bull-rush", "bull-rush"), {"features": ["improved-bull-rush"]}
    assert [feet_moved(fight(rusher, steady, die=die), "b") for die in (11, 12)] == [0, 5]


@pytest.mark.parametrize(("size", "feet"), [("large", 5), ("huge", 0)])
def test_a_bull_rush_moves_one_who_is_at_most_one_size_larger(size, feet):
    assert feet_moved(fight(doing("bull-rush", "bull-rush"), {"size": size}), "b") == feet


@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
@pytest.mark.parametrize("action", ["bull-rush", "overrun"])
def test_only_an_untrained_maneuver_draws_an_attack(action, ruleset):
    guard = ARMED | {"attacks_of_opportunity": 2}  # so it need not have acted
    assert attackers(fight(doing(action, action), guard, ruleset=ruleset)) == ["b"]
    assert attackers(fight(doing(action, f"improved-{action}"), guard, ruleset=ruleset)) == []


@pytest.mark.parametrize(("die", "feet"), [(13, 0), (14, 5)])
def test_the_damage_of_that_attack_comes_off_the_check(die, feet):
    assert feet_moved(fight(doing("bull-rush", "bull-rush"), ARMED, die=die), "b") == feet


def test_greater_bull_rush_gives_only_friends_an_attack():
    rusher = doing("bull-rush", "improved-bull-rush", "greater-bull-rush")
    log = fight(rusher, {}, ARMED, die=19)
    assert (attackers(log), feet_moved(log, "b")) == (["friend"], 15)


@pytest.mark.parametrize(
    ("cmd", "die", "prone"),
    [
        (20, 12, False),
        (20, 13, True),
        ("20 (24 vs. trip)", 16, False),
        ("20 (24 vs. trip)", 17, True),
    ],
)
def test_an_overrun_knocks_down_if_it_wins_by_5(cmd, die, prone):
    assert is_prone(fight(doing("overrun", "improved-overrun"), {"cmd": cmd}, die=die)) == prone


@pytest.mark.parametrize(("die", "expected"), [(10, []), (11, ["a"])])
def test_greater_overrun_gives_an_attack_on_one_who_falls(die, expected):
    runner = doing("overrun", "improved-overrun", "greater-overrun")
    assert attackers(fight(runner, die=die)) == expected


@pytest.mark.parametrize(
    ("size", "die", "works"), [("medium", 10, True), ("medium", 9, False), ("large", 19, False)]
)
def test_an_awesome_blow_hurts_and_throws_a_smaller_enemy(size, die, works):
    log = fight(doing("awesome-blow", "awesome-blow", size="large"), {"size": size}, die=die)
    outcome = (log.of("damage").pick("amount"), feet_moved(log, "b"), is_prone(log))
    assert outcome == (([(4,)], 10, True) if works else ([], 0, False))


@pytest.mark.parametrize(("features", "steps"), [([], 4), (["flyby-attack"], 12)])
def test_flyby_attack_keeps_the_rest_of_the_move(features, steps):
    orders = [{"do": "move", "toward": "nearest enemy"}, ATTACK, AWAY]
    log = fight({"speed": 60, "fly": 60, "features": features, "orders": orders}, distance=25)
    assert (attackers(log), len(log.of("move", actor="a"))) == (["a"], steps)


def test_spring_attack_strikes_once_within_one_move_and_is_safe_from_its_target():
    orders = [{"do": "spring-attack"}, AWAY]
    springer = {"speed": 30, "attacks": 2, "features": ["spring-attack"], "orders": orders}
    log = fight(springer, ARMED, distance=15)
    assert (log.of("attack").pick("actor", "bonus"), len(log.of("move"))) == ([("a", 10)], 6)
    assert attackers(fight(springer, distance=10)) == []


@pytest.mark.parametrize("feat", ["flyby-attack", "spring-attack"])
def test_a_timeline_reports_the_feats_for_moving_on(feat):
    [warning] = des.load(scenario({"features": [feat]}), ruleset="tccs").warnings
    assert feat.replace("-", " ") in warning


@pytest.mark.parametrize(("feet", "hits"), [(5, True), (10, False)])
def test_wind_stance_conceals_one_who_has_moved_more_than_5_ft(feet, hits):
    runner = {"features": ["wind-stance"], "orders": [AWAY | {"distance": feet}]}
    archer = {"weapons": "longbow", "orders": [ATTACK], "initiative_bonus": -99}
    assert fight(runner, archer, distance=30).of("attack").pick("hit") == [(hits,)]


def test_diehard_fights_on_with_one_attack_a_turn_and_loses_1_for_it():
    hero = {"hp": 2, "con": 14, "attacks": 2, "features": ["diehard"], "orders": [ATTACK] * 2}
    log = fight(hero, ARMED | {"orders": [ATTACK]}, rounds=4)
    assert attackers(log) == ["b", "a", "a"]
    assert log.of("bleed").pick("hp") == [(-3,), (-4,)]
    assert not log.of("down")


@pytest.mark.parametrize(
    ("weapon", "die", "lost"),
    [("longsword", 19, [12, 24]), ("longsword", 12, []), ("club", 20, [])],
)
def test_bleeding_critical_adds_up(weapon, die, lost):
    hero = {"features": ["bleeding-critical"], "weapons": weapon, "orders": [ATTACK] * 2}
    assert [line["amount"] for line in fight(hero, die=die, rounds=3).of("bleed")] == lost


@pytest.mark.parametrize(
    ("feat", "save"),
    [("great-fortitude", "fort"), ("lightning-reflexes", "ref"), ("iron-will", "will")],
)
@pytest.mark.parametrize("rolled", ["fort", "ref", "will"])
def test_an_improved_save_is_rolled_again_once(feat, save, rolled):
    hex_ = {
        "name": "hex",
        "level": 0,
        "uses": 2,
        "damage": 1,
        "save": f"{rolled} negates",
        "dc": 15,
    }
    caster = {"spells": [hex_], "orders": [{"do": "cast"}] * 2}
    hero = {"features": [f"improved-{feat}"], "saves": {"fort": 0, "ref": 0, "will": 0}}
    dice = (10, 10, 2, 18) if rolled == save else (10, 10, 2)  # initiative comes first
    written = scenario(hero, caster, rounds=2, distance=30)
    log = play_with_dice(written, *dice, then=3, ruleset="rounds")
    assert log.of("save").pick("total") == [(18 if rolled == save else 2,), (3,)]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_default_agent_just_attacks(ruleset):
    feats = ["improved-bull-rush", "improved-overrun", "awesome-blow"]
    ogre, hero = {"base": "ogre", "features": feats}, {"base": "fighter", "level": 3}
    sides = {"west": {"members": {"ogre": ogre}}, "east": {"members": {"hero": hero}}}
    logs = many({"game": "pathfinder", "sides": sides}, 5, ruleset=ruleset)
    maneuvers = sum(len(log.of("roll", rolled_for="maneuver")) for log in logs)
    assert maneuvers == 0 < sum(len(log.of("attack", actor="ogre")) for log in logs)


def story(written):
    return str(des.run(written, seed=1, ruleset="rounds").story)


def test_the_end_of_a_rage_is_not_told_as_a_drain():
    rager = {"base": "barbarian", "hp": 50, "daily_rage": 1, "orders": [ATTACK]}
    told = story(scenario(rager, rounds=3))
    assert "back to 50 max hp" in told
    assert "drained" not in told


@pytest.mark.parametrize(("kind", "verb"), [("innate", "uses"), ("spell", "casts")])
def test_only_a_spell_is_cast(kind, verb):
    howl = {"name": "howl", "kind": kind, "level": 0, "area": 15, "targets": 2, "damage": 1}
    assert f"a {verb} howl" in story(
        scenario({"spells": [howl], "orders": [{"do": "cast"}]}, distance=30)
    )
