"""Input that could be taken in a way that the user did not mean."""

import pytest
from arena import duel, play, tickfight


@pytest.mark.parametrize(
    ("weapon", "ticks"),
    [
        ("short sword", 10),
        ({"name": "Short Sword", "damage": "1d4"}, 10),
        ({"name": "longbow", "damage": "1d8", "range": 150}, 45),
        ({"name": "shortsword", "kind": "two-handed", "damage": "1d4"}, 20),
        ({"name": "dagger", "damage": "1d4", "range": 10}, 20),
        ({"name": "table leg", "damage": "1d4"}, 15),
    ],
)
def test_a_weapon_named_like_one_in_the_catalog_is_as_quick(weapon, ticks):
    assert play(duel({"weapons": [weapon], "orders": ["attack"]})).ticks("attack") == [ticks]


def test_a_rule_that_is_both_an_action_and_a_phase_is_refused():
    ran = tickfight("timing", "skirmish", "--set", "rules.aim=5")
    assert ran.status == 2
    assert "rules.longbow.aim for the phase, or rules.aim.aim for the action" in ran.err
    assert tickfight("timing", "skirmish", "--set", "rules.aim.aim=5").status == 0


def test_a_tournament_says_when_the_side_decides_the_fights():
    def notes(*changes):
        options = ["--agents", "default,brawler", "-n", 20, "--seed", 1, "--workers", 1]
        return tickfight("tournament", "standard", *options, *changes).err

    assert "red won 100% of decided fights" in notes("--set", "blue.hp=1")
    assert "decided fights" not in notes()
