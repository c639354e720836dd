import pytest
from arena import JAB, duel, many, play


def fight(a, b=None, **scenario):
    return play(duel(a, b, ruleset="count-up", rules={"opening": 0}, **scenario))


def test_a_first_action_comes_on_1d12_seconds():
    logs = many(duel({"orders": ["attack"]}, ruleset="count-up", time_limit=13), 150)
    assert {log.of("attack")[0]["seconds"] for log in logs} == set(range(1, 13))


@pytest.mark.parametrize(
    ("weapon", "speed"), [("dagger", 7), ({"base": "dagger", "weapon_speed": 3}, 3)]
)
def test_a_blow_lands_at_once_and_the_next_comes_a_weapons_speed_later(weapon, speed):
    log = fight({"weapons": [weapon], "orders": [{"do": "attack", "repeat": 3}]})
    assert log.ticks("attack") == [0, speed, 2 * speed]


def test_a_snapshot_skips_aiming_at_minus_6():
    log = fight({"weapons": "shortbow", "attack_bonus": 4, "orders": ["attack", "snapshot"]})
    assert [name for name, _, _ in log.phases()] == [
        "load",
        "draw",
        "aim",
        "recover",
        "load",
        "draw",
        "recover",
    ]
    assert log.of("attack").pick("tick", "bonus") == [(3 + 2 + 4, 4), (11 + 3 + 2, -2)]


def test_a_spell_is_followed_by_fatigue():
    mage = {"ac": 12, "spells": [JAB | {"casting_time": 4}], "orders": ["cast"]}
    knife = {
        "weapons": "dagger",
        "orders": [{"do": "wait", "ticks": 7}, {"do": "attack", "repeat": 2}],
    }
    log = fight(mage, knife)
    assert log.phases() == [("cast", 0, 4), ("fatigue", 4, 9)]
    assert log.of("attack").pick("tick", "ac") == [(7, 6), (14, 12)]


def test_longer_reach_strikes_first_on_a_tie():
    def armed(weapon):
        return {"hp": 1, "weapons": weapon, "attack_bonus": 50, "orders": ["attack"]}

    assert fight(armed("dagger"), armed("halberd")).of("attack").pick("actor") == [("b",)]
    assert fight(armed("dagger"), armed("club"))[-1]["reason"] == "all_down"
