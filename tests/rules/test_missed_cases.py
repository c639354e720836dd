"""Cases at the edge of a rule. Each expected number is worked out from the rule."""

import pytest
from arena import brawl, duel, play, play_with_dice

import des

SURE = {"name": "brand", "kind": "light", "sure": True}
ATTACK = [{"do": "attack", "target": "b"}]


@pytest.mark.parametrize(("damage", "taken"), [(9, 8), (10, 10), (1, 0)])
def test_resistance_halves_and_rounds_down_before_vulnerability_doubles(damage, taken):
    striker = {"weapons": [SURE | {"damage": damage, "damage_type": "cold"}], "orders": ATTACK}
    log = play(duel(striker, {"resist": ["cold"], "vulnerable": ["cold"]}, time_limit="3s"))
    assert sum(one["amount"] for one in log.of("damage")) == taken


@pytest.mark.parametrize(("die", "falls"), [(19, False), (20, True)])
def test_undead_fortitude_fails_against_a_critical_hit(die, falls):
    pick = {"name": "pick", "kind": "light", "attack_bonus": 9, "damage": 3, "crit": "x2"}
    husk = {"hp": 2, "saves": {"con": 30}, "undead_fortitude": True}
    scenario = duel({"weapons": [pick], "orders": ATTACK}, husk, time_limit="3s")
    assert bool(play_with_dice(scenario, then=die).of("dead")) == falls


@pytest.mark.parametrize(
    "keys",
    [{"unseen": True}, {"triggers": {"fade": {"when": "start", "then": {"gives": "invisible"}}}}],
)
def test_one_who_is_not_seen_to_leave_gives_no_opening(keys):
    def openings(more):
        leaves = {"orders": [{"do": "move", "to": [-40, 0]}]} | more
        rules = {"opportunity_attacks": True}
        guard = {"agent": "default", "weapons": ["club"], "orders": [{"do": "wait", "for": "9s"}]}
        return play(duel(leaves, guard, rules=rules, time_limit="4s")).of("attack")

    assert (len(openings({})), len(openings(keys))) == (1, 0)


@pytest.mark.parametrize(("ac", "with_the_spell"), [(10, 14), (12, 14), (14, 14), (18, 18)])
def test_mage_armor_does_not_add_to_armor(ac, with_the_spell):
    cast = [{"do": "cast", "with": "mage-armor", "target": "a"}]
    late = [{"do": "wait", "for": "5s"}, {"do": "attack", "target": "a"}]
    mage = {"ac": ac, "spells": ["mage-armor"], "orders": cast}
    log = play(duel(mage, {"weapons": ["club"], "orders": late}, time_limit="9s"))
    assert log.of("attack").pick("ac") == [(with_the_spell,)]


@pytest.mark.parametrize("action", ["move", "draw"])
def test_the_default_agent_waits_for_what_an_action_needs(action):
    weapons = ["longsword"] if action == "move" else [{"base": "longbow", "ammo": 0}, "longsword"]
    scenario = duel({"agent": "default", "weapons": weapons}, time_limit="9s")
    scenario["distance"] = 20 if action == "move" else 5
    scenario["ruleset"] = {"extends": "action-times", "actions": {action: {"needs": "tick >= 33"}}}
    assert min(play(scenario).ticks("action", action=action)) >= 33


@pytest.mark.parametrize(
    "keys", [{"agent": "default"}, {"orders": [{"do": "cast", "with": "thorns"}]}]
)
def test_a_spell_with_no_range_is_cast_on_oneself(keys):
    spell = {"name": "thorns", "level": 2, "range": 0, "condition": "thorny"}
    thorny = {"every": "1 round", "then": {"to": "enemies", "within": 10, "harm": "4d6"}}
    foes = {name: {"hp": 40, "agent": "default", "weapons": ["club"]} for name in "bcd"}
    scenario = brawl({"a": {"hp": 60, "spells": [spell], "weapons": ["dagger"]} | keys}, foes)
    scenario["ruleset"] = {"extends": "action-times", "marks": {"thorny": thorny}}
    scenario["rules"] = {"interruption": "never"}
    assert play(scenario).of("condition", condition="thorny").pick("actor")[:1] == [("a",)]


@pytest.mark.parametrize(("feet", "step", "penalty"), [(205, "toward", -4), (200, "away", -2)])
def test_a_shot_has_the_range_penalty_of_the_moment_that_it_is_loosed(feet, step, penalty):
    move = {"do": "move", "to": [60 if step == "toward" else -60, 0]}
    archer = {"attack_bonus": 0, "ready": True, "weapons": ["longbow"], "at": [0, 0]}
    scenario = duel(archer | {"orders": [*ATTACK, move]}, {"at": [feet, 0]}, time_limit="4s")
    log = play_with_dice(scenario | {"rules": {"flight": True}}, then=10)
    [attack] = log.of("attack")
    assert log.ticks("move")[0] < attack["tick"]
    assert attack["roll"] + attack["bonus"] == 10 + penalty


def test_whoever_is_left_lying_by_a_beaten_side_dies():
    killer = {"weapons": [SURE | {"damage": 6}], "orders": ATTACK}
    scenario = duel(killer, {"hp": 5})
    scenario["sides"]["east"]["players"] = True
    assert play(scenario).of("dead").pick("actor", "cause") == [("b", "left behind")]
    assert des.odds(scenario, n=20, seed=1).any_death["east"].rate == 1
    assert des.LiveFight(scenario).odds(20)["heroes"]["b"]["dies"]["rate"] == 1


def test_one_who_lies_on_a_field_that_its_side_holds_does_not():
    weapon = {"weapons": [SURE | {"damage": 6}]}
    late = [{"do": "wait", "for": "2s"}, {"do": "attack", "target": "a"}]
    east = {"b": {"hp": 5, "at": [5, 0]}, "c": weapon | {"orders": late, "at": [0, 5]}}
    log = play(brawl({"a": weapon | {"hp": 5, "orders": ATTACK, "at": [0, 0]}}, east))
    assert (log.of("down").pick("actor"), log.of("dead").pick("actor")) == (
        [("b",), ("a",)],
        [("a",)],
    )


RUNAWAYS = {
    "delayed effects": {"after": 2, "then": ["again", "again", "again"]},
    "conditions": {"gives": "breeding"},
    "dice": {"harm": "times(900, times(900, 2d4))"},
}


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_rules_that_run_away_are_stopped_with_the_reason(kind):
    scenario = duel({"triggers": {"spark": {"when": "start", "then": RUNAWAYS[kind]}}})
    breeding = {"stacks": "separate", "every": 2, "then": {"gives": "breeding"}}
    scenario["ruleset"] = {"extends": "tccs", "marks": {"breeding": breeding}}
    with pytest.raises((des.InputError, des.FightError), match=kind):
        des.run(scenario, seed=1)


@pytest.mark.parametrize(
    ("condition", "spell", "ends"),
    [
        ("invisible", {"attack": "touch"}, True),
        ("invisible", {}, True),
        ("invisible", {"damage": None, "healing": 1}, False),
        ("sure-striking", {"attack": "touch"}, True),
        ("sure-striking", {}, False),
    ],
)
def test_a_spell_ends_a_condition_that_waits_for_an_attack(condition, spell, ends):
    caster = {
        "triggers": {"begin": {"when": "start", "then": {"gives": condition}}},
        "spells": [{"name": "dart", "level": 0, "damage": 1} | spell],
        "orders": ["cast"],
    }
    log = play(duel(caster, time_limit="4s"))
    assert len(log.of("cast")) == 1
    assert log.ticks("condition_end", condition=condition) == (log.ticks("cast") if ends else [])


def test_so_does_a_free_strike():
    fade = {"fade": {"when": "start", "then": [{"gives": "invisible"}]}}
    fade["lunge"] = {"when": "enemy enters reach", "then": "strike"}
    comes = {"orders": [{"do": "move", "toward": "a"}]}
    log = play(duel({"weapons": ["club"], "triggers": fade}, comes, distance=20, time_limit="4s"))
    assert log.ticks("condition_end", condition="invisible") == log.ticks("attack") != []


@pytest.mark.parametrize(
    ("defences", "taken"),
    [({"dr": 6}, 5), ({"dr": 2}, 9), ({"dr": 12}, 0), ({"resist": {"cold": 7}}, 4)],
)
def test_a_sneak_attack_and_its_weapon_meet_a_defence_together(defences, taken):
    knife = SURE | {"damage": 3, "damage_type": "cold", "crit": "none"}
    rogue = {"weapons": [knife], "sneak_attack": 8, "unseen": True, "orders": ATTACK}
    log = play(duel(rogue, defences, time_limit="3s"))
    assert sum(one["amount"] for one in log.of("damage")) == taken


def test_undead_fortitude_gives_no_save_against_radiant_damage():
    priest = {"weapons": [SURE | {"damage": 4, "damage_type": "radiant"}], "orders": ATTACK}
    log = play(duel(priest, {"hp": 2, "saves": {"con": 40}, "undead_fortitude": True}))
    assert (len(log.of("dead", cause=None)), log.of("note"), log.of("heal")) == (1, [], [])


@pytest.mark.parametrize("keys", [{"agent": "default"}, {"orders": ["cast"]}])
def test_a_harmful_burst_with_no_range_catches_all_round_its_caster_but_not_itself(keys):
    nova = {"name": "nova", "level": 1, "damage": 30, "range": 0, "area": 10}
    east = {"b": {"at": [5, 0]}, "c": {"at": [-10, 0]}, "d": {"at": [0, 20]}}
    log = play(brawl({"a": {"spells": [nova], "at": [0, 0]} | keys}, east, time_limit="5s"))
    assert sorted(log.of("damage", ability="nova").pick("target")) == [("b",), ("c",)]
    assert log.of("cast").pick("x", "y", "shape") == [(0, 0, "burst")]


def test_repeated_saves_go_on_once_a_fallen_victim_is_healed():
    hold = {"name": "grip", "condition": "shaken", "save": "negates", "repeats": True, "dc": 15}
    blow = {"name": "thump", "damage": 12}
    orders = [{"do": "cast", "with": "grip"}, {"do": "cast", "with": "thump"}]
    mends = {"mends": {"every": "3 rounds", "then": {"heal": 10}}}
    friend = {"c": {"at": [200, 0]}}
    victim = {"hp": 10, "at": [5, 0], "triggers": mends}
    caster = {"at": [0, 0], "spells": [hold, blow], "orders": orders}
    scenario = brawl({"a": caster}, {"b": victim} | friend, time_limit="5 rounds")
    log = play_with_dice(scenario, then=1)
    assert max(log.ticks("save")) > log.ticks("heal")[0]


@pytest.mark.parametrize("shape", ["cone", "line"])
def test_an_approach_brings_a_cone_or_a_line_into_range_on_a_diagonal(shape):
    spell = {"name": "gust", shape: 30, "damage": 4, "save": "none"}
    caster = {"at": [0, 0], "spells": [spell], "orders": [{"do": "cast", "approach": True}]}
    assert play(duel(caster, {"at": [30, 30]})).of("damage").pick("amount") == [(4,)]


def test_one_who_is_prone_and_held_still_attacks():
    held = {"weapons": ["dagger"], "conditions": ["prone", "grappled"], "agent": "default"}
    log = play(duel(held, game="5e", ruleset="rounds", time_limit="2 rounds"))
    assert len(log.of("attack", actor="a")) == 2


def test_a_repeated_save_against_an_area_spares_the_same_condition_from_another_source():
    dust = {"name": "dust", "area": 5, "condition": "shaken", "save": "negates", "repeats": True}
    caster = {"spells": [dust | {"dc": 15}], "orders": ["cast"]}
    scenario = duel(caster, {"conditions": ["shaken"]}, distance=50, time_limit="3 rounds")
    assert play_with_dice(scenario, 1, 20).of("save").pick("saved") == [(False,), (True,)]
    assert not play_with_dice(scenario, 1, 20).of("condition_end")
    alone = duel(caster, distance=50, time_limit="3 rounds")
    assert play_with_dice(alone, 1, 20).of("condition_end")
