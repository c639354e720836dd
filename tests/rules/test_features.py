"""Features, the pools that stand for uses and temporary hit points, and sheets after a fight."""

from pathlib import Path

import pytest
import yaml
from arena import Log, brawl, play, play_with_dice

import des

FEATURES = yaml.safe_load("""
power-attack:
  parameters: {traded: 1}
  changes: {melee_attack_modifier: -traded, weapon_damage_modifier: 2 * traded}
mighty: {changes: {str: 4}}
fireproof: {immune: [fire]}
flaming: {riders: {flames: {harm: flaming, type: fire}}}
stunning: {riders: {stun: {gives: {mark: stunned, lasts: 1}}}}
thorns: {triggers: {prick: {when: hit, then: {to: target, harm: 1}}}}
shout:
  pools: {breath: 1}
  actions: {shout: {phases: {shout: 2}, costs: {breath: 1}, then: {tell: shouts}}}
doubled: {order: 2, wraps: {weapon_harm: weapon_harm * 2 if doubled else weapon_harm}}
raised: {order: 1, wraps: {weapon_harm: Weapon_Harm + raised}}
""")
CLUB = {"name": "club", "kind": "one-handed", "dice": 3}


def duel(a=None, b=None, features=FEATURES, **sections):
    striker = {"hp": 50, "ac": 0, "level": 0, "weapons": [CLUB], "orders": ["attack"]}
    sides = {"west": {"a": striker | (a or {})}, "east": {"b": striker | (b or {})}}
    return {
        "distance": 5,
        "time_limit": "9s",
        "ruleset": {"extends": "action-times", "features": features} | sections,
        "sides": {name: {"agent": "idle", "members": one} for name, one in sides.items()},
    }


def taken(scenario, who="b"):
    return [one["amount"] for one in play_with_dice(scenario, then=10).of("damage", target=who)]


class TestFeatures:
    @pytest.mark.parametrize(
        ("written", "bonus", "damage"),
        [
            ({"features": ["power-attack"]}, -1, 5),
            ({"features": "Power Attack, mighty"}, 1, 7),
            ({"features": [{"power-attack": {"traded": 3}}]}, -3, 9),
            ({"features": {"power-attack": None}, "traded": 2}, -2, 7),
            ({"power_attack": True}, -1, 5),
            ({"features": ["power-attack"], "power_attack": False}, 0, 3),
        ],
    )
    def test_it_changes_the_stats_of_its_owner_alone(self, written, bonus, damage):
        log = play_with_dice(duel(written), then=10)
        assert sorted(log.of("attack").pick("actor", "bonus")) == [("a", bonus), ("b", 0)]
        assert sorted(log.of("damage").pick("actor", "amount")) == [("a", damage), ("b", 3)]

    def test_its_riders_and_triggers_are_its_owners_alone(self):
        scenario = duel({"features": [{"flaming": 4}, "thorns"]})
        assert (sorted(taken(scenario)), taken(scenario, "a")) == ([1, 3, 4], [3])

    def test_it_gives_defences(self):
        assert taken(duel({"features": {"flaming": 4}}, {"features": ["fireproof"]})) == [3, 0]

    def test_it_gives_an_action_and_a_pool(self):
        shouter = {"features": ["shout"], "orders": ["shout", "shout"]}
        assert play(duel(shouter)).of("note", cause="shouts").pick("actor") == [("a",)]
        with pytest.raises(des.InputError, match="shout"):
            des.load(duel(shouter, {"orders": ["shout"]}))

    def test_it_loads_the_conditions_that_it_names(self):
        log = play_with_dice(duel({"features": ["stunning"]}), then=10)
        assert log.of("condition").pick("actor", "condition") == [("b", "stunned")]

    def test_one_that_nobody_has_is_not_loaded(self):
        rules = des.load(duel({"features": ["thorns"]})).built.ruleset.file
        assert "prick" in rules.triggers
        assert ("breath" in rules.pools, "stunned" in rules.marks) == (False, False)

    def test_wraps_go_in_their_order_and_not_by_name(self):
        assert taken(duel({"features": ["doubled", {"raised": 1}]})) == [(3 + 1) * 2]

    def test_a_bundled_trait_is_a_feature(self):
        listed, as_key = duel(b={"features": [{"parry": 2}]}), duel(b={"parry": 2})
        assert play(listed) == play(as_key)

    @pytest.mark.parametrize(("level", "damage"), [(1, [3, 1]), (3, [5, 1]), (5, [5, 6])])
    def test_a_class_is_features_by_level(self, level, damage):
        growth = {"features": {1: {"flaming": 1}, 3: ["power-attack"], 5: {"flaming": 6}}}
        assert taken(duel({"level": level, "by_level": growth})) == damage

    def test_they_add_to_those_of_its_base(self):
        brute = {"hp": 50, "features": ["mighty"]}
        scenario = duel({"base": "brute", "features": ["power-attack"]})
        assert taken(scenario | {"catalog": {"creatures": {"brute": brute}}}) == [7]

    def test_a_stored_scenario_plays_the_same(self):
        loaded = des.load(duel({"features": ["power-attack", "thorns", "doubled"]}))
        stored = des.Scenario.from_text(loaded.text)
        assert des.run(stored, seed=1).events == des.run(loaded, seed=1).events
        assert loaded.warnings == []

    @pytest.mark.parametrize(
        ("features", "said"),
        [
            (["power-atack"], "Did you mean 'power-attack'"),
            ([{"power-attack": {"trade": 2}}], "Did you mean 'traded'"),
            (["thorns", "Thorns"], "written twice"),
        ],
    )
    def test_a_mistake_in_the_list_is_refused(self, features, said):
        with pytest.raises(des.InputError, match=said):
            des.load(duel({"features": features}))

    @pytest.mark.parametrize(
        ("feature", "said"),
        [
            ({"changes": {"strr": 1}}, "Did you mean 'str'"),
            ({"trigers": {}}, "Did you mean 'triggers'"),
            ({"marks": {"prone": {"ac": 1}}}, "already defined"),
            ({"wraps": {"weapon_hram": "1"}}, "Did you mean 'weapon_harm'"),
            ({"requires": ["stuned"]}, "Did you mean 'stunned'"),
        ],
    )
    def test_check_finds_a_mistake_in_one_that_nobody_has(self, feature, said):
        game = {"extends": "d20", "features": {"odd": feature}}
        Path("game.yaml").write_text(yaml.safe_dump(game))
        assert said in str(des.check("game.yaml"))


def test_a_game_adds_a_flag_to_auras():
    aura = {"within": 10, "damage": 1, "sound": True}
    declared = {"sound": {"if": "not target.deaf"}}
    for is_deaf, damage in [(False, [1, 1]), (True, [])]:
        scenario = duel(
            {"auras": [aura], "orders": None},
            {"deaf": is_deaf},
            rider_keys=declared,
            keys={"member": {"deaf": False}},
        )
        assert taken(scenario) == damage


class TestPools:
    def test_temporary_hit_points_are_lost_first(self):
        scenario = duel({"orders": ["attack"] * 3}, {"pools": {"temporary_hp": 4}})
        log = play_with_dice(scenario, then=10)
        assert log.of("damage", target="b").pick("amount", "hp") == [(3, 50), (3, 48), (3, 45)]
        assert log.of("pool").pick("remaining") == [(1,), (0,)]

    def test_an_effect_restores_ammunition(self):
        sling = {"name": "sling", "kind": "sling", "damage": 1, "range": 50, "ammo": 1}
        slinger = {"weapons": [sling], "orders": [{"do": "attack", "with": "sling", "repeat": 3}]}
        sections = {"pools": {"stones": {"of": "weapon", "uses": True}}}
        longer = {"time_limit": "60s"}
        assert taken(duel(slinger, **sections) | longer) == [1]
        sections["riders"] = {"returns": {"to": "me", "gain": {"stones": 1}}}
        assert taken(duel(slinger, **sections) | longer) == [1, 1, 1]


class TestSheetsAfterAFight:
    def first_fight(self):
        dart = {"name": "dart", "level": 1, "damage": 2}
        caster = {
            "hp": "4d8 + 20",
            "slots": {1: 3},
            "spells": [dart],
            "weapons": [{"base": "shortbow", "ammo": 5}],
            "pools": {"temporary_hp": 1},
            "conditions": [{"mark": "shaken", "lasts": "20s"}],
            "features": ["thorns"],
            "orders": ["cast", {"do": "attack", "with": "shortbow"}],
        }
        return duel(caster, {"weapons": [CLUB | {"sure": True, "crit": "none"}]})

    def test_a_survivor_has_what_the_fight_left_it(self):
        fight = des.run(self.first_fight(), seed=1)
        sheet = fight.sheets["a"]
        assert sheet["max_hp"] - sheet["current_hp"] == 3 - 1
        assert (sheet["slots"], sheet["weapons"][0]["ammo"]) == ({"1": 2}, 4)
        assert sheet["pools"] == {"temporary_hp": 0}
        assert sheet["conditions"] == [{"mark": "shaken", "amount": 1, "lasts": "11s"}]

    def test_it_enters_the_next_fight_as_it_left_the_last(self):
        sheets = des.run(self.first_fight(), seed=1).sheets
        second = duel() | {"time_limit": "0.1s"}
        second["sides"]["west"]["members"] = {"a": sheets["a"]}
        second["sides"]["east"]["members"] = {"b": sheets["b"]}
        after = des.run(second, seed=2).sheets
        sheets["a"]["conditions"][0]["lasts"] = "10.9s"
        assert after == sheets

    def test_the_dead_have_no_sheet(self):
        fight = des.run("standard", seed=1)
        dead = {name for (name,) in Log(fight.events).of("dead").pick("actor")}
        assert dead
        assert dead.isdisjoint(fight.sheets)


KNIGHTLY = yaml.safe_load("""
guard-style: {group: style, changes: {usual_ac: 1}}
duel-style: {group: style, changes: {weapon_damage_modifier: 2}}
keen-nose: {left_out: smelling, on_a_timeline: {changes: {weapon_damage_modifier: 10}}}
zap:
  pools: {sparks: 2}
  spells: [{name: zap, kind: innate, damage: 7, uses: unlimited, costs: {sparks: 1}}]
kick:
  weapons: [{name: boot, kind: unarmed, damage: 5, needs: target.hp < 50}]
  triggers: {kick: {when: hit, then: {strike: 1, using: boot}}}
rebuke:
  requires: [spell-slots]
  offers:
    rebuke:
      when: begins an action
      of: enemies
      if: target.casting_level >= 2
      costs: {spell_slots_1: 1}
      then: {to: target, counter: 1}
""")
KNIGHT = {
    "max_level": 3,
    "con": 14,
    "hp_formula": "4 + level * (6 + con_bonus)",
    "by_level": {"features": {1: ["guard-style"]}},
}


def with_knight(knight, other=None):
    scenario = duel(None, other, KNIGHTLY) | {"catalog": {"creatures": {"knight": KNIGHT}}}
    written = {"base": "knight", "level": 1, "weapons": [CLUB], "orders": ["attack"]} | knight
    scenario["sides"]["west"]["members"]["a"] = written
    return scenario


class TestClasses:
    @pytest.mark.parametrize(
        ("written", "hp"), [({}, 12), ({"level": 3, "con": 18}, 34), ({"hp": 9}, 9)]
    )
    def test_hit_points_follow_the_formula_unless_they_are_written(self, written, hp):
        assert play(with_knight(written)).of("join", actor="a").pick("hp") == [(hp,)]

    @pytest.mark.parametrize(("level", "nearest"), [(4, 3), (0, 1)])
    def test_a_level_that_the_class_lacks_is_refused(self, level, nearest):
        with pytest.raises(des.InputError, match=f"levels 1 to 3.*`level: {nearest}`"):
            des.load(with_knight({"level": level}))

    @pytest.mark.parametrize(("own", "ac", "damage"), [([], 11, 3), (["duel-style"], 10, 5)])
    def test_a_members_feature_replaces_its_classs_of_that_group(self, own, ac, damage):
        log = play_with_dice(with_knight({"features": own}), then=19)
        assert log.of("attack", target="a").pick("ac") == [(ac,)]
        assert log.of("damage", target="b").pick("amount") == [(damage,)]

    @pytest.mark.parametrize(("ruleset", "damage"), [("action-times", 13), ("rounds", 3)])
    def test_a_feature_may_differ_on_a_timeline_and_says_what_it_leaves_out(self, ruleset, damage):
        scenario = with_knight({"features": ["keen-nose"]})
        scenario["ruleset"]["extends"] = ruleset
        assert taken(scenario) == [damage]
        assert "part of keen nose (smelling)" in " ".join(des.load(scenario).warnings)

    def test_a_features_power_is_paid_from_its_pool_and_is_stored_once(self):
        zapper = {"features": ["zap"], "orders": [{"do": "cast", "with": "zap", "repeat": 3}]}
        scenario = with_knight(zapper) | {"time_limit": "60s"}
        assert taken(scenario) == [7, 7]
        text = des.load(scenario).text
        assert des.Scenario.from_text(text).text == text

    def test_a_strike_may_name_its_weapon(self):
        assert taken(with_knight({"features": ["kick"], "ac": 0, "orders": []})) == [5]

    def test_a_weapon_is_not_used_until_its_needs_hold(self):
        orders = [{"do": "attack", "with": "boot"}]
        for hp, damage in ((50, []), (49, [5])):
            kicker = {"features": ["kick"], "orders": orders}
            assert taken(with_knight(kicker, {"hp": hp, "orders": []})) == damage

    @pytest.mark.parametrize(("level", "damage"), [(1, [9]), (2, [])])
    def test_a_spell_may_grant_a_reaction_that_counters_and_spends_a_spell(self, level, damage):
        rebuker = {"spells": [{"name": "rebuke", "grants": "rebuke"}], "slots": {1: 1}}
        bolt = {"name": "bolt", "level": level, "damage": 9, "uses": 1}
        caster = {"spells": [bolt], "orders": [{"do": "cast", "repeat": 2}]}
        scenario = with_knight(rebuker | {"agent": "default", "hp": 99, "speed": 0}, caster)
        assert taken(scenario | {"distance": 30}, "a") == damage


def test_best_keeps_a_spell_for_when_it_is_usual_and_an_order_does_not():
    zap = {"name": "zap", "damage": 10, "uses": "unlimited", "usually": "target.hp > 75"}
    caster = {"spells": [zap]}
    chosen = brawl({"a": caster | {"agent": "default"}}, {"b": {"hp": 100}}, time_limit="10 rounds")
    assert len(play(chosen).of("cast")) == 3  # at 100, 90 and 80 hit points
    ordered = brawl({"a": caster | {"orders": [{"do": "cast", "repeat": 5}]}}, {"b": {"hp": 100}})
    assert len(play(ordered).of("cast")) == 5


def test_a_variant_is_another_way_to_cast_a_spell_and_shares_its_uses():
    doubling = {"variants": {"doubled": {"of": ["zap", "unknown"], "damage": 2}}}
    orders = [{"do": "cast", "with": name} for name in ("zap", "doubled zap", "doubled zap")]
    zap = {"name": "zap", "damage": 1, "uses": 2}
    caster = {"spells": [zap], "features": ["doubling"], "orders": orders}
    ruleset = {"extends": "action-times", "features": {"doubling": doubling}}
    scenario = brawl({"a": caster}, {"b": {}}, ruleset=ruleset)
    assert play(scenario).of("damage").pick("amount") == [(1,), (2,)]
    changed = des.load(scenario).changed({"distance": 10})
    assert play(changed).of("damage").pick("amount") == [(1,), (2,)]


def test_only_one_of_two_pays_to_counter_a_spell():
    rebuker = {"features": ["rebuke"], "slots": {1: 1}, "agent": "default", "count": 2}
    caster = {"spells": [{"name": "bolt", "level": 2, "damage": 9}], "orders": ["cast"]}
    log = play(with_knight(rebuker | {"speed": 0}, caster) | {"distance": 30})
    assert len(log.of("offer")) == 1


def test_a_roll_that_is_not_made_reads_its_values_as_zero():
    rolls = {
        "luck": {"needs": "hp < 0", "let": {"die": "1d6"}, "succeeds": "die > 3"}
        | {"else": {"harm": "die + 2"}}
    }
    jinx = {"name": "jinx", "harmful": True, "then": {"roll": "luck"}}
    assert taken(duel({"spells": [jinx], "orders": ["cast"]}, {"orders": []}, rolls=rolls)) == [2]


def test_a_zone_that_is_cast_again_strikes_with_its_new_dice():
    def cloud(damage):
        zone = {"mark": "slow", "each_turn": {"harm": damage}}
        return {"name": f"cloud{damage}", "area": 5, "on_cast": {"zone": zone}}

    first, second = cloud(9), cloud(2)
    first["on_cast"] = [first["on_cast"], {"after": "1s", "then": "end_spell"}]
    orders = [{"do": "cast", "with": "cloud9"}, {"do": "cast", "with": "cloud2"}]
    scenario = duel({"spells": [first, second], "orders": orders}, {"orders": []})
    assert set(taken(scenario | {"distance": 60, "time_limit": "20s"})) == {2}


@pytest.mark.parametrize(("condition", "bonus"), [("sickened", 2), ("nauseated", 0), ("turned", 0)])
def test_a_friend_who_cannot_attack_does_not_flank(condition, bonus):
    striker = {"at": [0, 0], "attack_bonus": 0, "orders": ["attack"]}
    friend = {"at": [10, 0], "conditions": [condition], "speed": 0}
    scenario = brawl({"a": striker, "c": friend}, {"b": {"at": [5, 0]}}, rules={"flanking": True})
    del scenario["distance"]
    assert play(scenario).of("attack", actor="a").pick("bonus") == [(bonus,)]
