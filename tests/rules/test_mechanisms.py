"""Rules that need more than one combatant's own state, each written in YAML alone."""

from pathlib import Path

import pytest
import yaml
from arena import RULESETS, Log, play, play_with_dice, tickfight

import des
from des import LiveFight, Order

# Spells take 1.5 s under `action-times` at level 0, and everyone does only as ordered.
POST = "hp: 100, ac: 0"


def scenario(text):
    written = yaml.safe_load(text.replace("POST", POST))
    for side in written["sides"].values():
        side.setdefault("agent", "idle")
    return written


def amounts(log, target):
    return [one["amount"] for one in log.of("damage", target=target)]


WARD = """
time_limit: 20s
ruleset:
  extends: action-times
  marks:
    fire-ward: {resist: [fire], immune: [frightened]}
sides:
  west:
    members:
      a:
        POST
        spells: [{name: ward, level: 0, range: 0, condition: fire-ward, duration: 5s}]
        orders: [{do: wait, for: 2s}, cast]
  east:
    members:
      b:
        POST
        spells: [{name: flame, level: 0, damage: 9, damage_type: fire, uses: 9}]
        orders: [cast, {do: wait, for: 3s}, cast, {do: wait, for: 5s}, cast]
""".replace("        POST", "        hp: 100")


class TestDefencesOfConditions:
    def test_a_condition_gives_fire_resistance_while_it_lasts(self):
        assert amounts(play(scenario(WARD)), "a") == [9, 4, 9]

    @pytest.mark.parametrize(
        ("own", "taken"),
        [({"resist": ["fire"]}, 4), ({"resist": {"fire": 3}}, 3), ({"vulnerable": ["fire"]}, 8)],
    )
    def test_it_combines_with_those_of_the_stat_block(self, own, taken):
        written = scenario(WARD)
        written["sides"]["west"]["members"]["a"] |= own
        assert amounts(play(written), "a")[1] == taken

    def test_the_game_says_how_they_stack(self):
        written = scenario(WARD) | {"rules": {"damage_taken": "floor(damage * all_shares)"}}
        written["sides"]["west"]["members"]["a"]["resist"] = ["fire"]
        assert amounts(play(written), "a") == [4, 2, 4]

    def test_a_weapon_deals_whichever_of_its_types_is_not_resisted(self):
        written = scenario(WARD)
        written["sides"]["east"]["members"]["b"]["spells"][0]["damage_type"] = ["fire", "cold"]
        assert amounts(play(written), "a") == [9, 9, 9]
        written["sides"]["west"]["members"]["a"]["resist"] = ["cold"]
        assert amounts(play(written), "a") == [9, 4, 9]

    def test_it_can_keep_another_condition_off(self):
        written = scenario(WARD)
        scare = {"condition": "frightened", "duration": 1}
        written["sides"]["east"]["members"]["b"]["spells"][0] |= scare
        log = play(written)
        first, _, last = log.ticks("cast", actor="b")
        assert log.ticks("condition", condition="frightened") == [first, last]


SHIELD = """
distance: 5
time_limit: 20s
ruleset:
  extends: action-times
  offers:
    shield:
      during: any attack
      if: ac <= roll + bonus < ac + 5
      costs: {spell_slots_1: 1}
      adds: {ac: 5}
sides:
  west:
    agent: default
    members:
      a:
        hp: 100
        ac: 10
        slots: {1: 3}
        spells: [{name: dart, level: 1, damage: 1}]
        orders: [{do: cast, target: b}, {do: wait, for: 8s}, {do: cast, target: b}, {do: wait, for: 20s}]
  east:
    members:
      b:
        hp: 100
        weapons: [{name: club, damage: 2, attack_bonus: 0}]
        orders: [{do: wait, for: 3s}, {do: attack, repeat: 4}]
"""  # noqa: E501


class TestSpellSlots:
    def test_a_reaction_and_a_spell_spend_the_same_slots(self):
        log = play_with_dice(scenario(SHIELD), then=12)
        assert log.of("attack").pick("hit") == [(False,), (False,), (True,), (True,)]
        assert log.of("pool").pick("remaining") == [(2,), (1,), (0,)]
        assert len(log.of("cast")) == 1

    def test_slots_need_no_spell_of_their_level(self):
        written = scenario(SHIELD)
        written["sides"]["west"]["members"]["a"]["spells"][0]["level"] = 0
        assert len(play_with_dice(written, then=12).of("offer")) == 3

    @pytest.mark.parametrize(
        ("member", "said"),
        [
            ({"pools": {"spell_slots_1": 4}}, "over its maximum of 3"),
            ({"pools": {"spell_slots_2": 0}}, "no `slots` of level 2"),
        ],
    )
    def test_it_cannot_start_with_slots_that_it_does_not_have(self, member, said):
        written = scenario(SHIELD)
        written["sides"]["west"]["members"]["a"] |= member
        with pytest.raises(des.InputError, match=said):
            des.load(written)

    def test_a_spell_is_not_charged_its_slot_twice(self):
        written = scenario(SHIELD)
        written["ruleset"]["actions"] = {"spell": {"costs": {"spell_slots_1": 1}}}
        with pytest.raises(des.InputError, match="already spends"):
            des.load(written)

    def test_they_can_start_part_spent(self):
        written = scenario(SHIELD)
        written["sides"]["west"]["members"]["a"]["pools"] = {"spell_slots_1": 1}
        log = play_with_dice(written, then=12)
        assert (len(log.of("cast")), log.of("offer")) == (1, [])


BLESS = """
time_limit: 20s
ruleset:
  extends: action-times
  marks:
    concentrating:
      stacks: exclusive
      ends_on: [damage, giver cannot act]
      triggers: {broken: {when: ends, then: end spell, quiet: true}}
sides:
  west:
    members:
      a:
        hp: 100
        at: [0, 0]
        spells:
          - {name: bless, level: 0, area: 10, condition: blessed, uses: 2, on_cast: {to: me, gives: concentrating}}
        orders: [{do: cast, target: [40, 0]}]
      pal: {POST, count: 3, at: [40, 0]}
  east:
    members:
      b:
        hp: 100
        at: [0, 30]
        spells: [{name: dart, level: 0, damage: 1}]
        orders: [{do: wait, for: 5s}, {do: cast, target: a}]
"""  # noqa: E501


class TestEndingASpell:
    def test_its_conditions_end_on_three_targets_when_its_caster_is_hit(self):
        log = play(scenario(BLESS))
        [hit] = log.ticks("damage", target="a")
        ended = log.of("condition_end", condition="blessed").pick("tick", "actor")
        assert sorted(ended) == [(hit, "pal-1"), (hit, "pal-2"), (hit, "pal-3")]

    def test_the_same_condition_from_another_caster_stays(self):
        written = scenario(BLESS)
        members = written["sides"]["west"]["members"]
        members["c"] = members["a"] | {"at": [0, -10]}
        log = play(written)
        assert log.of("condition_end").pick("actor", "condition") == [("a", "concentrating")]

    def test_a_second_spell_ends_the_first(self):
        written = scenario(BLESS)
        written["sides"]["west"]["members"]["a"]["orders"].append({"do": "cast", "target": [0, 0]})
        log = play(written)
        second = log.ticks("cast", actor="a")[1]
        assert log.ticks("condition_end", condition="blessed")[:3] == [second] * 3
        assert log.ticks("condition_end", condition="blessed", actor="a") == log.ticks("damage")

    def test_its_delayed_effects_are_dropped(self):
        written = scenario(BLESS)
        spell = written["sides"]["west"]["members"]["a"]["spells"][0]
        spell["then"] = [{"after": "1s", "tell": "glows"}, {"after": "9s", "tell": "fades"}]
        assert {one["cause"] for one in play(written).of("note")} == {"glows"}


COUNTER = """
time_limit: 10s
ruleset:
  extends: action-times
  keys: {member: {counters: false}}
  offers:
    counterspell:
      for: counters
      when: begins an action
      of: enemies
      within: 60
      if: target.casting
      then: {to: target, interrupt: 1}
sides:
  west:
    agent: default
    members:
      a: {POST, counters: true, at: [0, 0], orders: [{do: wait, for: 20s}]}
      pal: {POST, at: [0, 5], spells: [{name: dart, level: 0, damage: 1}], orders: [cast, {do: wait, for: 20s}]}
  east:
    members:
      near: {POST, at: [60, 0], spells: [{name: dart, level: 0, damage: 1}], orders: [cast]}
      far: {POST, at: [65, 0], spells: [{name: dart, level: 0, damage: 1}], orders: [cast]}
      walker: {POST, at: [20, 0], orders: [{do: move, to: [20, 20]}]}
"""  # noqa: E501


class TestListening:
    def test_an_offer_is_made_when_an_enemy_within_60_ft_begins_a_spell(self):
        log = play(scenario(COUNTER))
        assert log.of("offer").pick("tick", "actor", "target") == [(0, "a", "near")]
        assert sorted(log.of("cast").pick("actor")) == [("far",), ("pal",)]

    def test_a_trigger_hears_of_an_allys_damage_and_not_of_its_own(self):
        written = scenario(COUNTER)
        members = written["sides"]["west"]["members"]
        mend = {"when": "damaged", "of": "allies", "then": {"to": "target", "heal": "damage"}}
        members["a"] |= {"counters": False, "triggers": {"mend": mend}}
        for name, victim in (("near", "pal"), ("far", "a")):
            written["sides"]["east"]["members"][name]["orders"] = [{"do": "cast", "target": victim}]
        assert play(written).of("heal").pick("actor", "target", "amount") == [("a", "pal", 1)]


CLOUD = """
time_limit: 30s
ruleset:
  extends: action-times
  marks:
    choking: {triggers: {fumes: {when: start, every: 1 round, then: {harm: 3, type: poison}}}}
sides:
  west:
    members:
      a:
        hp: 100
        at: [0, 0]
        spells: [{name: cloud, level: 0, area: 10, on_cast: {zone: {mark: choking, lasts: 15s}}}]
        orders: [{do: cast, target: [50, 0]}]
  east:
    members:
      stays: {POST, at: [50, 0]}
      leaves: {POST, at: [55, 0], orders: [{do: wait, for: 3s}, {do: move, to: [90, 0]}]}
      enters: {POST, at: [50, 30], orders: [{do: wait, for: 12s}, {do: move, to: [50, 10]}]}
      outside: {POST, at: [50, -15]}
      immune: {POST, at: [45, 0], immune: [poison]}
"""


class TestZones:
    def test_a_cloud_hurts_whoever_is_in_it(self):
        log = play(scenario(CLOUD))
        [cast] = log.ticks("cast")
        assert log.ticks("damage", target="stays") == [cast, cast + 60, cast + 120]
        assert log.ticks("damage", target="leaves") == [cast]
        assert log.ticks("damage", target="enters") == log.ticks("move", actor="enters")[-1:]
        assert (amounts(log, "outside"), sum(amounts(log, "immune"))) == ([], 0)
        assert log.ticks("condition_end", actor="stays") == [cast + 150]

    @pytest.mark.parametrize("shape", ["cone", "line"])
    @pytest.mark.parametrize("delay", [{}, {"after": "1s"}])
    def test_it_keeps_the_shape_of_its_spell(self, shape, delay):
        written = scenario(CLOUD)
        spell = {"name": "fumes", "level": 0, shape: 30, "on_cast": {"zone": "choking"} | delay}
        written["sides"]["west"]["members"]["a"] |= {"at": [25, 0], "spells": [spell]}
        written["sides"]["east"]["members"]["outside"]["at"] = [15, 0]
        log = play(written)
        assert amounts(log, "stays")
        assert amounts(log, "a") == amounts(log, "outside") == []

    @pytest.mark.parametrize(
        "effect", [{"harm": 3}, {"zone": {"mark": "choking", "follows": True}}]
    )
    def test_an_area_has_no_one_target_for_on_cast(self, effect):
        written = scenario(CLOUD)
        written["sides"]["west"]["members"]["a"]["spells"][0]["on_cast"] = effect
        with pytest.raises(des.InputError, match="to: me"):
            des.load(written)

    @pytest.mark.parametrize("fate", ["kill", {"gives": "stunned"}, {"bleed": 101}])
    def test_it_ends_at_once_if_its_caster_stopped_concentrating_while_it_flew(self, fate):
        written = scenario(CLOUD) | {"rules": {"flight": True}}
        written["ruleset"]["marks"] |= yaml.safe_load(BLESS)["ruleset"]["marks"]
        on_cast = [{"zone": "choking"}, {"to": "me", "gives": "concentrating"}]
        members = written["sides"]["west"]["members"]
        members["a"]["spells"][0] |= {"flight_speed": 10, "on_cast": on_cast}
        members["c"] = {"hp": 9, "at": [0, 10]}
        assert amounts(play(written), "stays")
        members["a"]["triggers"] = {"end": {"when": "start", "then": {"after": "4s", "then": fate}}}
        assert amounts(play(written), "stays") == []

    def test_the_game_master_can_place_someone_in_or_out_of_it(self):
        live = self.at_a_table()
        live.order(Order("cast", "cloud", "stays"))
        live.give("place", who="stays", at=[0, 50])
        live.give("place", who="outside", at=[50, 0])
        log = Log(live.events)
        assert log.ticks("condition_end", actor="stays") == log.ticks("cast")
        assert log.ticks("condition", actor="outside") == log.ticks("cast")

    def test_with_positions_off_it_holds_those_whom_the_game_master_names(self):
        live = self.at_a_table(time_only=True)
        live.order(Order("cast", "cloud", "stays"), caught=["outside"])
        while not Log(live.events).of("cast"):
            live.order(Order("wait", ticks=30))
        assert Log(live.events).of("condition").pick("actor") == [("outside",)]

    def at_a_table(self, time_only=False):
        written = scenario(CLOUD)
        del written["sides"]["west"]["members"]["a"]["orders"]
        written["sides"]["west"]["players"] = True
        live = LiveFight(written, seed=1)
        live.give("choose", time_only=time_only)
        live.give("start")
        return live

    def test_it_outlasts_its_caster(self):
        written = scenario(CLOUD)
        dies = {"end": {"when": "start", "then": {"after": "4s", "then": "kill"}}}
        written["sides"]["west"]["members"]["a"]["triggers"] = dies
        written["sides"]["west"]["members"]["c"] = {"hp": 9, "at": [0, 10]}
        assert amounts(play(written), "stays") == [3, 3, 3]

    def test_one_that_follows_its_caster_spares_its_allies(self):
        written = scenario(CLOUD)
        zone = {"mark": "choking", "radius": 5, "follows": True, "affects": "enemies"}
        written["sides"]["west"]["members"]["a"] |= {
            "spells": [{"name": "thorns", "level": 0, "range": 0, "on_cast": {"zone": zone}}],
            "orders": ["cast", {"do": "move", "to": [50, -20]}],
        }
        log = play(written)
        assert set(log.of("damage").pick("target")) == {("outside",)}

    def test_the_default_agent_lays_it_on_its_enemies(self):
        written = scenario(CLOUD)
        written["sides"]["west"]["members"]["a"] |= {"orders": [], "agent": "default"}
        assert amounts(play(written), "stays")[:1] == [3]


SUMMONS = """
time_limit: 30s
sides:
  west:
    members:
      a:
        hp: 100
        at: [0, 0]
        spells: [{name: call, level: 0, range: 0, uses: 3, on_cast: {summon: {member: wolf, lasts: 10s}}}]
        orders: [cast]
      wolf: {base: wolf, hp: 20, summoned: true, agent: default}
  east:
    members:
      b: {POST, at: [30, 0]}
"""  # noqa: E501


class TestSummoning:
    def test_a_summoned_creature_fights_and_leaves_when_its_spell_runs_out(self):
        log = play(scenario(SUMMONS))
        [cast] = log.ticks("cast")
        assert log.ticks("join", actor="wolf") == [cast]
        assert log.of("fled").pick("tick", "actor", "cause") == [(cast + 100, "wolf", "dismissed")]
        assert cast < min(log.ticks("attack")) <= max(log.ticks("attack")) <= cast + 100

    def test_it_leaves_when_its_spell_is_ended(self):
        written = scenario(SUMMONS) | {"ruleset": yaml.safe_load(BLESS)["ruleset"]}
        caster = written["sides"]["west"]["members"]["a"]
        caster["spells"][0]["on_cast"] = {"summon": "wolf", "gives": "concentrating"}
        written["sides"]["east"]["members"]["b"] |= {
            "spells": [{"name": "dart", "level": 0, "damage": 1}],
            "orders": [{"do": "wait", "for": "1s"}, {"do": "cast", "target": "a"}],
        }
        log = play(written, set={"rules.interruption": "never"})
        assert log.ticks("fled", actor="wolf") == log.ticks("damage", target="a") != []

    def test_it_can_be_renamed_at_a_table(self):
        live = LiveFight(scenario(SUMMONS))
        live.give("rename", who="wolf", name="Fang")
        assert play(yaml.safe_load(live.scenario_yaml())).of("attack")[0]["actor"] == "Fang"

    def test_each_of_a_group_comes_once(self):
        written = scenario(SUMMONS)
        written["sides"]["west"]["members"]["wolf"]["count"] = 2
        written["sides"]["west"]["members"]["a"]["orders"] *= 3
        assert play(written).of("join").pick("actor")[2:] == [("wolf-1",), ("wolf-2",)]

    def test_one_that_is_never_summoned_counts_for_nothing(self):
        written = scenario(SUMMONS)
        written["sides"]["west"]["members"]["a"] |= {"orders": [], "hp": 1}
        written["sides"]["east"]["agent"] = "default"
        assert des.odds(written, n=10, seed=1).sides["east"].rate == 1

    def test_its_death_is_not_one_of_its_sides(self):
        written = scenario(SUMMONS)
        written["sides"]["east"]["members"]["b"] |= {
            "spells": [{"name": "bolt", "level": 0, "damage": 99}],
            "orders": [{"do": "wait", "for": "2s"}, {"do": "cast", "target": "wolf"}],
        }
        written["rules"] = {"interruption": "never"}
        odds = des.odds(written, n=5, seed=1, measures=["west.deaths"])
        assert odds.members["wolf"].dies.rate == 1
        assert (odds.any_death["west"].rate, odds.measures["west.deaths"].mean) == (0, 0)

    @pytest.mark.parametrize("ruleset", RULESETS)
    def test_the_default_agent_summons_and_the_story_and_page_tell_of_it(self, ruleset):
        written = scenario(SUMMONS) | {"time_limit": "12 rounds"}
        written["sides"]["west"]["members"]["a"] |= {"orders": [], "agent": "default"}
        Path("call.yaml").write_text(yaml.safe_dump(written, sort_keys=False))
        ran = tickfight("run", "call.yaml", "--ruleset", ruleset, "--seed", 1)
        assert (ran.status, "wolf vanishes" in ran.out) == (0, True), ran.err

    def test_one_who_is_there_already_cannot_be_summoned(self):
        written = scenario(SUMMONS)
        written["sides"]["west"]["members"]["wolf"]["summoned"] = False
        with pytest.raises(des.InputError, match="Give it `summoned: true`"):
            des.load(written)


class TestEnteringAFight:
    def entering(self, **keys):
        healer = {"hp": 30, "spells": [{"name": "cure", "healing": 50}]}
        members = {"a": healer | {"orders": [{"do": "cast", "target": "a"}]} | keys}
        sides = {"west": {"members": members}, "east": {"members": {"b": {"hp": 9}}}}
        return {"time_limit": "9s", "sides": {k: v | {"agent": "idle"} for k, v in sides.items()}}

    def test_it_starts_wounded_and_can_be_healed_to_its_maximum(self):
        log = play(self.entering(current_hp=12))
        assert (log.of("heal").pick("amount", "hp"), log.of("damage")) == ([(18, 30)], [])

    def test_it_can_start_down(self):
        assert play(self.entering(current_hp=-2)).of("down").pick("tick", "hp") == [(0, -2)]

    def test_a_hit_point_is_weighed_as_one_more_to_enter_with(self):
        weights = des.weights(self.entering(current_hp=12), "a", n=2, seed=1).weights
        [changes] = [one.set for one in weights if one.label == "+1 hit point"]
        assert sorted(changes.values()) == [13, 31]

    def test_more_than_its_maximum_is_refused(self):
        with pytest.raises(des.InputError, match="over its maximum of 30"):
            des.load(self.entering(current_hp=31))

    def test_it_starts_with_conditions(self):
        log = play(self.entering(conditions=["shaken", {"mark": "stunned", "lasts": "2s"}]))
        assert log.of("condition").pick("tick", "condition") == [(0, "shaken"), (0, "stunned")]
        assert log.ticks("action", action="cast") == [20]


GAME = """
name: duelists
about: Two dice and a stat against a guard. It has no d20, armor class or dying.
extends: base
keys:
  member: {might: 0, guard: 7}
terms:
  usual_ac: guard
rolls:
  attack:
    let: {total: 2d6 + might}
    succeeds: total >= target.guard
    tells: [total]
    then: {harm: total - target.guard + weapon.damage}
"""
DUEL = """
game: duelists.yaml
distance: 5
sides:
  west: {members: {a: {hp: 9, might: 2, weapons: [{name: foil, kind: light, damage: 1}]}}}
  east: {agent: idle, members: {b: {hp: 9, guard: 8}}}
"""


class TestAnotherGame:
    @pytest.fixture(autouse=True)
    def _files(self, _in_a_scratch_folder):
        Path("duelists.yaml").write_text(GAME)
        Path("duel.yaml").write_text(DUEL)

    # The other two have attack rolls of their own, which are made of the terms of d20.
    @pytest.mark.parametrize("ruleset", sorted({*RULESETS} - {"splinter", "count-up-opposed"}))
    def test_it_plays_under_each_timing(self, ruleset):
        log = play_with_dice("duel.yaml", then=4, ruleset=ruleset)
        # 4 + 4 + 2 beats a guard of 8 by 2, and the foil adds 1.
        assert amounts(log, "b") == [3, 3, 3]
        assert log.of("dead").pick("actor", "cause") == [("b", None)]

    def test_the_timing_is_the_rulesets(self):
        times = {one: Log(des.run("duel.yaml", ruleset=one, seed=1).events) for one in RULESETS[:2]}
        assert len({log.of("roll")[0]["seconds"] for log in times.values()}) == 2

    def test_all_rulesets_are_those_that_suit_it(self):
        timed = {one.ruleset for one in des.timing("duel.yaml", ruleset="all").actions}
        assert timed == {*RULESETS} - {"splinter", "count-up-opposed"}

    def test_the_rules_of_d20_are_not_there(self):
        with pytest.raises(des.InputError, match="unknown key of a member 'evasion'"):
            des.load("duel.yaml", set={"a.evasion": True})

    @pytest.mark.parametrize("key", ["ac", "morale", "attack_bonus", "dr"])
    def test_a_key_of_d20_is_reported(self, key):
        [warning] = des.load("duel.yaml", set={f"a.{key}": 5}).warnings
        assert "has no use for" in warning
        assert key in warning

    def test_it_declares_keys_in_printed_forms(self):
        sheet = """
sheet:
  hide: {form: armor class, names: {value: hide, written: has_hide}}
  fury: {fields: {bonus: number, roused_by: words}}
triggers:
  roused: {when: damaged, type: roused_by, then: {heal: bonus + hide * has_hide}}
"""
        Path("duelists.yaml").write_text(GAME + sheet)
        keys = {"b.hide": "1 (scales)", "b.fury": {"bonus": 1, "roused_by": "cold, melee"}}
        log = play_with_dice("duel.yaml", then=4, set=keys)
        assert log.of("heal")[0]["amount"] == 2
        with pytest.raises(des.InputError, match=r"hide: .*'thick'"):
            des.load("duel.yaml", set={"b.hide": "thick"})

    def test_its_log_needs_no_file(self):
        des.run("duel.yaml", seed=1, log="duel.jsonl")
        Path("duelists.yaml").unlink()
        assert tickfight("verify", "duel.jsonl").status == 0

    def test_a_game_may_extend_d20_and_be_chosen_or_varied(self):
        Path("hardy.yaml").write_text("extends: d20\nterms: {sure_miss: 19}\n")
        ran = tickfight("run", "mirror", "--game", "hardy.yaml", "--seed", 1, "--json")
        assert "--game hardy.yaml" in ran.json["replay"]
        swept = des.sweep("standard", {"game": ["d20", "hardy.yaml"]}, n=5, seed=1)
        assert [row.values["game"] for row in swept.rows] == ["d20", "hardy.yaml"]

    def test_a_ruleset_is_refused_as_a_game(self):
        Path("timed.yaml").write_text("extends: tccs\n")
        with pytest.raises(des.InputError, match="a ruleset and not a game"):
            des.load("mirror", game="timed.yaml")

    def test_check_takes_a_game(self):
        assert str(des.check("duelists.yaml")) == "duelists.yaml: a valid game"
