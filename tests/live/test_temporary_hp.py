"""The game master grants temporary hit points, which healing does not restore."""

import pytest
from tables import RULESETS, duel, of

import des


@pytest.mark.parametrize("ruleset", RULESETS)
def test_they_are_lost_first_and_not_healed(ruleset, tmp_path):
    with des.LiveFight(duel(ruleset=ruleset), seed=1, path=tmp_path / "a.table") as live:
        live.give("start")
        live.give("hp", who="Bob", hp=200)
        live.give("temporary_hp", who="Bob", amount=9)
        live.give("temporary_hp", who="Bob", amount=5)  # in place of the 9
        live.give("hurt", who="Bob", amount=8)
        assert of(live, "damage", "hp")[-1] == (197,)
        live.give("heal", who="Bob", amount=50)
        live.give("hurt", who="Bob", amount=1)
        assert of(live, "damage", "hp")[-1] == (199,)
        events = live.events.copy()
    with des.LiveFight.open(tmp_path / "a.table") as reopened:
        assert reopened.events == events
