"""Speeds, shots that are led or stray, acting on the move, and blows at one who runs."""

import pytest
from arena import POST, TIMELINES, brawl, duel, many, play, play_with_dice

import des

BOW = {"base": "longbow", "damage": 5, "crit": "none", "flight_speed": 100}
SHOOT = {"do": "attack", "target": "b"}
ARCHER = {"weapons": [BOW], "attack_bonus": 0, "at": [0, 0], "orders": [SHOOT]}
LOOSED = 45


def bonus_from(to_hit, target, **scenario):
    rules = {"extends": "action-times", "actions": {"longbow": {"to_hit": to_hit}}}
    rules["terms"] = {"range_penalty": 0}
    return play(duel(ARCHER, target, ruleset=rules, **scenario)).of("attack")[0]["bonus"]


def runner(start, to, **order):
    return {"at": start, "orders": [{"do": "move", "to": to} | order]}


# Under action-times a speed of 30 is 30 ft a second, so it has run 130 ft as the arrow is loosed.
@pytest.mark.parametrize(
    ("target", "speeds"),
    [
        (runner([200, 0], [5, 0]), (30, 30, 0)),
        (runner([-60, 0], [-290, 0]), (30, -30, 0)),
        (runner([50, -130], [50, 135]), (30, 0, 30)),
        (runner([50, -180], [50, 135]), (30, 21, 21)),
        (runner([100, 0], [5, 0], gait="jog"), (15, 15, 0)),
        (runner([100, 0], [50, 0]), (0, 0, 0)),
    ],
)
def test_speeds_as_seen_by_the_shooter(target, speeds):
    facts = ("current_speed", "closing_speed", "crossing_speed")
    assert tuple(bonus_from(f"target.{fact}", target) for fact in facts) == speeds


def test_with_turns_a_speed_is_the_last_turns_move_over_a_round():
    target = runner([90, 0], [60, 0]) | {"initiative_bonus": 50}
    rules = {"extends": "rounds", "terms": {"for_range": "-target.closing_speed"}}
    assert play(duel(ARCHER, target, ruleset=rules)).of("attack")[0]["bonus"] == 30 // 6


LEADING = {"rules": {"flight": True, "leading": True}}


@pytest.mark.parametrize("speed", [15, 20, 30, 40, 55])
@pytest.mark.parametrize("to", [[150, 900], [900, 600], [-600, 600]])
def test_a_led_arrow_finds_one_who_holds_its_course(speed, to):
    target = runner([150, -150], to) | {"speed": speed}
    rules = LEADING["rules"] | {"field_margin": 1000}
    log = play(duel(ARCHER, target, rules=rules))
    assert log.of("attack")
    assert not log.of("wasted")


@pytest.mark.parametrize(
    "orders",
    [
        [{"do": "move", "to": [150, 290], "ticks": LOOSED + 1}],  # it stops
        [{"do": "move", "to": [150, 290], "ticks": LOOSED + 1}, {"do": "move", "to": [290, 0]}],
        [{"do": "wait", "ticks": LOOSED + 1}, {"do": "move", "to": [150, 290]}],  # it sets off
    ],
)
def test_a_led_arrow_misses_one_who_changes_course(orders):
    target = {"at": [150, -135], "orders": orders}
    led = play(duel(ARCHER, target, **LEADING))
    assert (led.of("attack"), led.of("wasted")[0]["cause"]) == ([], "target changed course")
    assert play(duel(ARCHER, target, rules={"flight": True})).of("attack")


def crowd(**rules):
    bystanders = {"near": [25, 0], "aside": [25, 5], "beyond": [70, 0], "far": [100, 0]}
    others = {name: {"at": at} for name, at in bystanders.items()}
    return brawl({"a": ARCHER}, {"b": {"at": [50, 0]}} | others, rules=rules)


def test_a_miss_may_stray_to_each_one_on_its_line_until_it_hits():
    # It misses, strays toward the first and misses, and strays toward the second and hits.
    log = play_with_dice(crowd(stray_shots=True), 1, 25, 1, 25, 10)
    assert log.of("attack").pick("target", "hit") == [
        ("b", False),
        ("near", False),
        ("beyond", True),
    ]
    assert log.of("damage").pick("target", "amount") == [("beyond", 5)]


def test_a_shot_strays_only_by_the_option_after_a_miss_and_by_its_chance():
    assert len(play_with_dice(crowd(), 1).of("attack")) == 1
    assert len(play_with_dice(crowd(stray_shots=True), 10, then=1).of("attack")) == 1
    assert len(play_with_dice(crowd(stray_shots=True), 1, 26, 26, then=1).of("attack")) == 1


WALK = {"do": "move", "to": [0, 30], "gait": "walk", "beside": True}
ON_THE_MOVE = {"rules": {"on_the_move": True}}


def test_a_shot_on_the_move_takes_a_penalty_and_the_next_does_not():
    archer = ARCHER | {"orders": [WALK | {"to": [0, 15]}, SHOOT, SHOOT]}
    log = play(duel(archer, {"at": [50, 0]}, **ON_THE_MOVE))
    assert log.of("attack").pick("tick", "bonus") == [(LOOSED, -4), (2 * LOOSED, 0)]


@pytest.mark.parametrize(("die", "is_cast"), [(11, False), (12, True)])
def test_a_spell_on_the_move_takes_one_check(die, is_cast):
    spell = {"name": "zap", "level": 3, "damage": 1}  # d20 + level 1 against 10 + 3
    caster = {"at": [0, 0], "spells": [spell], "orders": [WALK, {"do": "cast"}]}
    log = play_with_dice(duel(caster, {"at": [50, 0]}, **ON_THE_MOVE), die, then=1)
    assert bool(log.of("cast")) == is_cast


AXE = {"weapons": ["greataxe"], "attack_bonus": 50}
RUNS = {"orders": [{"do": "move", "away_from": "a", "distance": 280}]}


def test_a_blow_does_not_reach_one_who_has_run_off():
    swings = AXE | {"orders": ["attack"]}
    log = play(duel(swings, RUNS))
    assert (log.of("attack"), log.of("wasted")[0]["cause"]) == ([], "out of reach")
    assert play(duel(swings, RUNS, rules={"far_blows": True})).of("attack")


def test_one_step_back_does_not_escape_a_blow():
    steps_back = {"orders": [{"do": "move", "away_from": "a", "distance": 5}]}
    assert play(duel(AXE | {"orders": ["attack"]}, steps_back)).of("attack")


def gaps_at_blows(log):
    places, gaps = {}, []
    for event in log:
        if event["event"] in ("join", "move"):
            places[event["actor"]] = event["x"], event["y"]
        elif event["event"] == "attack":
            gaps.append(max(abs(a - b) for a, b in zip(places["a"], places["b"], strict=True)))
    return gaps


@pytest.mark.parametrize("ruleset", TIMELINES)
def test_a_faster_pursuer_strikes_one_who_keeps_running_from_close_by(ruleset):
    pursuer = AXE | {"agent": "default", "speed": 60}
    flees = POST | {"speed": 20, "orders": [{"do": "move", "away_from": "a", "distance": 2000}]}
    scenario = duel(pursuer, flees, distance=20, ruleset=ruleset, time_limit="5 rounds")
    scenario["rules"] = {"field_margin": 2500}
    for log in many(scenario, 2):
        gaps = gaps_at_blows(log)
        assert gaps
        assert max(gaps) <= 10


def test_the_story_tells_a_blow_on_the_run_once():
    pursuer = AXE | {"speed": 60, "orders": ["charge"]}
    story = str(des.run(duel(pursuer, RUNS, distance=20, time_limit="5s"), seed=1))
    assert story.count("a runs after b, to strike on the run") == 1
    assert "free step" not in story


@pytest.mark.parametrize("tick", ["0.05s", "0.3s", "0.5s", "1s"])
def test_a_steady_runner_has_its_speed_and_is_found_on_any_clock(tick):
    target = runner([150, -150], [150, 290])
    assert bonus_from("target.current_speed", target, tick=tick) == 30
    assert play(duel(ARCHER, target, tick=tick, **LEADING)).of("attack")


@pytest.mark.parametrize(
    ("scenario", "warning"),
    [
        ({"rules": {"leading": True}}, "without `flight: true`"),
        (LEADING | {"ruleset": "rounds"}, "where a move takes no time"),
    ],
)
def test_leading_that_can_do_nothing_is_reported(scenario, warning):
    loaded = des.load(duel(ARCHER, runner([150, -150], [150, 290]), **scenario))
    assert any(warning in line for line in loaded.warnings)
    assert not play(loaded).of("wasted")


def test_a_move_beside_that_the_rules_do_not_allow_is_reported():
    loaded = des.load(duel(ARCHER | {"orders": [WALK]}, {"at": [50, 0]}))
    assert any("rules.on_the_move" in line for line in loaded.warnings)
