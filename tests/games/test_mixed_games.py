"""Creatures keep their own game's spells, under any other game and any ruleset."""

import pytest
from arena import RULESETS, duel, play

import des

GAMES = ["d20", "5e", "pathfinder", "old-school"]
SPELLS_A_CASTER = 20


def casters_of_every_spell(game):
    spells = [
        entry.name for entry in des.contents("spells", game) if "all of it" not in entry.about
    ]
    return {
        f"caster-{start}": {
            "hp": 30,
            "level": 9,
            "game": game,
            "spells": spells[start : start + SPELLS_A_CASTER],
        }
        for start in range(0, len(spells), SPELLS_A_CASTER)
    }


@pytest.mark.parametrize("host", GAMES)
@pytest.mark.parametrize("guest", GAMES)
def test_every_spell_of_a_game_loads_in_every_game(guest, host):
    guards = {"guard": {"base": "guard", "count": 4}}
    sides = {"west": {"members": casters_of_every_spell(guest)}, "east": {"members": guards}}
    # Each pair is tried under another ruleset, which keeps the test quick.
    ruleset = RULESETS[(GAMES.index(guest) * len(GAMES) + GAMES.index(host)) % len(RULESETS)]
    scenario = des.load({"game": host, "ruleset": ruleset, "sides": sides})
    assert scenario.game == host
    assert des.Scenario.from_text(scenario.text).text == scenario.text


def test_a_guests_spell_has_the_numbers_of_its_own_game():
    caster = {"game": "5e", "spells": ["fireball"], "orders": [{"do": "cast", "target": "b"}]}
    scenario = des.load(duel(caster, {"save": -50}, distance=100, game="pathfinder"))
    assert any("made for 5e" in warning for warning in scenario.warnings)
    totals = [play(scenario, seed).of("damage")[0]["amount"] for seed in range(60)]
    assert 25 < sum(totals) / len(totals) < 31  # 8d6 is 28 on average, and Pathfinder's 5d6 is 17.5


@pytest.mark.parametrize(
    ("games", "chosen"), [(["5e", None], "5e"), (["5e", "5e"], "5e"), (["5e", "pathfinder"], "d20")]
)
def test_the_default_game_is_that_of_the_creatures(games, chosen):
    assert des.load(duel({"game": games[0]}, {"game": games[1]})).game == chosen


def test_an_unknown_game_is_refused_with_a_suggestion():
    with pytest.raises(des.InputError, match="pathfinder"):
        des.load(duel({"game": "pathfindr"}))


@pytest.mark.parametrize("game", ["5e", "pathfinder"])
@pytest.mark.parametrize(("damage_type", "taken"), [("fire", 5), ("slashing", 0)])
def test_a_defence_against_weapons_does_not_stop_energy(game, damage_type, taken):
    touch = {"name": "touch", "kind": "natural", "damage": 5, "sure": True}
    attacker = {"weapons": [touch | {"damage_type": damage_type}], "orders": [{"do": "attack"}]}
    scenario = duel(attacker, {"immune": "weapons unless silver"}, game=game, time_limit="1 round")
    assert play(scenario).of("damage").pick("amount") == [(taken,)]


def test_a_misspelt_ruleset_does_not_make_the_games_spells_unknown():
    with pytest.raises(des.InputError) as refused:
        des.load(duel({"spells": ["spiritual-weapon"]}, game="5e", ruleset="rouns"))
    assert [problem.unknown for problem in refused.value.problems] == [("ruleset", "rouns")]


@pytest.mark.parametrize("game", ["5e", "d20"])
def test_a_guests_feature_is_reported_though_the_host_has_one_of_that_name(game):
    raider = {"game": "pathfinder", "hp": 20, "features": [{"rage": {"daily_rage": 18}}]}
    sides = {"west": {"members": {"Ulf": raider}}, "east": {"members": {"post": {"hp": 9}}}}
    warnings = des.load({"game": game, "sides": sides}).warnings
    assert "not played for Ulf: features of pathfinder: rage" in warnings
