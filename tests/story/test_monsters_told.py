"""A monster's deeds, in a game master's words."""

import des


def story(red, blue, **keys):
    sides = {"red": {"members": red}, "blue": {"agent": "idle", "members": blue}}
    return " ".join(
        line.text for line in des.run({"time_limit": "6s", "sides": sides, **keys}, seed=1).story
    )


def test_each_of_two_claws_is_a_claw():
    told = story({"cat": {"hp": 9, "weapons": "2 claws"}}, {"post": {"hp": 99}}, distance=5)
    assert "cat's claw " in told
    assert "2 claws" not in told


def test_those_who_are_unaffected_share_a_sentence():
    spell = {"name": "knell", "damage": 1, "area": 10, "affects": "undead"}
    caster = {"hp": 9, "spells": [spell], "orders": [{"do": "cast", "target": [30, 0]}]}
    assert "ox-1 and ox-2 are unaffected" in story({"monk": caster}, {"ox": {"hp": 9, "count": 2}})


def test_one_who_runs_away_closes_with_nobody():
    hare = {"hp": 9, "at": [0, 0], "orders": [{"do": "move", "away_from": "fox"}]}
    foes = {"fox": {"hp": 9, "at": [-10, 0]}, "owl": {"hp": 9, "at": [15, 5]}}
    assert "hare runs past owl" in story({"hare": hare}, foes)


def test_a_name_in_the_plural_takes_a_bare_apostrophe():
    told = story({"raiders": {"hp": 9, "weapons": "club"}}, {"post": {"hp": 99}}, distance=5)
    assert "raiders' club" in told


def test_a_save_against_an_aura_names_it():
    stench = {"name": "stench", "within": 10, "save": "con", "dc": 1, "condition": "poisoned"}
    ghast = {"hp": 9, "auras": [stench]}
    told = story({"ghast": ghast}, {"ox": {"hp": 99, "con": 20}}, game="5e", distance=5)
    assert "ghast's stench: ox saves." in told


def test_a_countered_spell_is_lost_to_the_counterspell():
    mage = {"base": "wizard", "level": 5, "spells": ["fireball"], "orders": [{"do": "cast"}]}
    foe = {"base": "wizard", "level": 5, "spells": ["counterspell"], "agent": "default"}
    told = story({"mage": mage}, {"foe": foe}, game="5e", ruleset="rounds", distance=40)
    assert "mage loses the fireball to the counterspell" in told


def test_the_end_of_a_grapple_is_told():
    free = {"when": "start", "then": {"after": "2s", "removes": "grappled", "to": "me"}}
    ox = {"hp": 9, "conditions": ["grappled"], "triggers": {"free": free}}
    assert "ox is no longer grappled" in story({"ox": ox}, {"post": {"hp": 9}}, game="pathfinder")
