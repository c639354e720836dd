"""The keys of real monsters: each is played, and its log is read."""

import json
from fractions import Fraction

import icepool
import pytest
from arena import RULESETS, brawl, duel, many, play, play_with_dice, tickfight
from exact import assert_follows
from hypothesis import given, settings
from hypothesis import strategies as st

import des
from des.config.formulas.scope import plain
from des.config.resolve import extras
from des.documents.document import Section

ROUND = 60  # ticks, under action-times
FAIL, SAVE = 1, 20


def biter(*plus, blows=1, weapon=None, **keys):
    """Its bite always hits, for 1."""
    bite = {"name": "bite", "kind": "natural", "damage": 1, "sure": True, "crit": "none"}
    bite |= {"plus": list(plus)} | (weapon or {})
    return {"weapons": [bite], "orders": [{"do": "attack", "repeat": blows}]} | keys


def caster(casts=1, member=None, **spell):
    spell = {"name": "zap", "level": 0, "uses": casts} | spell
    order = {"do": "cast", "target": "nearest enemy", "repeat": casts}
    return {"spells": [spell], "orders": [order]} | (member or {})


def short(a, b=None, rounds=12, **scenario):
    return duel(a, b, time_limit=f"{rounds} rounds", **scenario)


def harm(log, target="b"):
    return [line["amount"] for line in log.of("damage", target=target)]


def conditions(log, actor="b"):
    return [line["condition"] for line in log.of("condition", actor=actor)]


def chance(p):
    p = Fraction(p)
    return icepool.Die({1: p.numerator, 0: p.denominator - p.numerator})


def long_run(a, b=None, **scenario):
    return play(
        duel(a, b, rules={"stalemate_rounds": 100_000}, time_limit="1200 rounds", **scenario)
    )


@pytest.mark.parametrize(("kind", "deaths"), [("undead", 1), ("construct", 1), ("animal", 0)])
def test_what_does_not_live_is_destroyed_at_0(kind, deaths):
    assert len(play(short(biter(), {"hp": 1, "type": kind})).of("dead", cause=None)) == deaths


class TestDefences:
    @pytest.mark.parametrize(
        ("weapon", "defences", "left"),
        [
            ({"damage_type": "fire"}, {"immune": "fire"}, 0),
            ({"damage_type": "cold"}, {"immune": "fire"}, 15),
            ({"damage_type": "electricity"}, {"resist": {"lightning": 10}}, 5),
            ({"damage_type": "fire"}, {"resist": ["fire"]}, 7),
            ({"damage_type": "fire"}, {"resist": ["fire", "weapons"]}, 7),
            ({"damage_type": "fire"}, {"vulnerable": {"fire": "3/2"}}, 22),
            ({"damage_type": "fire"}, {"vulnerable": "fire", "resist": {"fire": 5}}, 20),
            ({"damage_type": ["fire", "cold"]}, {"immune": "fire"}, 15),
            ({}, {"dr": "10/magic"}, 5),
            ({}, {"dr": "20/magic"}, 0),
            ({"bonus": 1}, {"dr": "10/magic"}, 15),
            ({"bonus": 1}, {"dr": "10/-"}, 5),
            ({"damage_type": "bludgeoning"}, {"dr": "5/bludgeoning"}, 15),
            ({"counts_as": "cold iron"}, {"dr": "10/cold iron and good"}, 5),
            ({"counts_as": ["good", "cold iron"]}, {"dr": "10/cold iron and good"}, 15),
            ({"counts_as": "silver"}, {"immune": "weapons unless magic or silver"}, 15),
            ({}, {"immune": "weapons unless magic or silver"}, 0),
        ],
    )
    def test_what_is_left_of_15(self, weapon, defences, left):
        assert harm(play(short(biter(weapon={"damage": 15} | weapon), defences))) == [left]

    @settings(max_examples=15, deadline=None)
    @given(st.integers(1, 40), st.integers(1, 40), st.sampled_from(RULESETS))
    def test_a_spell_meets_resistance_but_not_damage_reduction(self, force, less, ruleset):
        victim = {"resist": {"fire": less}, "dr": "50/silver"}
        log = play(short(caster(damage=force, damage_type="fire"), victim), ruleset=ruleset)
        assert harm(log) == [max(0, force - less)]

    def test_extra_dice_have_their_own_type_and_no_second_reduction(self):
        log = play(
            short(biter("6 fire", "4 cold", weapon={"damage": 9}), {"dr": 5, "immune": "cold"})
        )
        assert log.of("damage").pick("amount", "type") == [(4, None), (6, "fire")]

    def test_types_may_be_printed_with_the_damage(self):
        bite = biter(weapon={"damage": "9 slashing plus 4 fire plus 2 cold"})
        log = play(short(bite, {"dr": "5/slashing", "immune": "fire"}))
        assert log.of("damage").pick("amount", "type") == [(9, "slashing"), (2, "cold")]

    def test_no_critical_on_one_who_has_no_weak_spot(self):
        sword = {"weapons": {"base": "longsword", "damage": 5}, "orders": "attack"}
        assert harm(play_with_dice(short(sword), then=20)) == [10]
        assert harm(play_with_dice(short(sword, {"immune": "criticals"}), then=20)) == [5]

    @pytest.mark.parametrize(("resistance", "works"), [(14, "12/20"), ("25%", "3/4")])
    def test_spell_resistance(self, resistance, works):
        log = long_run(caster(1500, {"level": 5}, damage=1), {"spell_resistance": resistance})
        hits, shrugs = len(log.of("damage")), len(log.of("note", cause="is unaffected"))
        assert hits + shrugs == 1500
        assert_follows([1] * hits + [0] * shrugs, chance(works))

    def test_a_breath_is_no_spell(self):
        victim = {"spell_resistance": "100%", "immune": "spells"}
        assert harm(play(short(caster(damage=3, kind="breath"), victim))) == [3]

    def test_magic_resistance_saves_with_the_better_of_two_rolls(self):
        spell = caster(damage=8, save="half", dc=15)
        assert harm(play_with_dice(short(spell, {"spell_resistance": "advantage"}), 2, 15)) == [4]

    def test_a_touch_ignores_armor_and_damage_of_0_does_none(self):
        touch = {"touch": True, "damage": 0, "sure": False, "attack_bonus": 0}
        log = play_with_dice(
            short(biter({"condition": "dazed"}, weapon=touch), {"ac": 25, "touch_ac": 11}), 11
        )
        assert (log.of("attack").pick("ac"), harm(log), conditions(log)) == ([(11,)], [], ["dazed"])


class TestSaves:
    @pytest.mark.parametrize(
        ("save", "victim", "bonus"),
        [
            ("ref half", {"saves": {"fort": 9, "ref": 3, "will": 0}}, 3),
            ("dex half", {"saves": {"fort": 9, "ref": 3, "will": 0}}, 3),
            ("negates", {"saves": {"fort": 9, "ref": 3, "will": 1}}, 1),
            ("fort", {"save_targets": {"death": 12, "spells": 16}}, 3),
            ("will", {"save_targets": {"death": 12, "spells": 16}}, -1),
            ("will", {"saves": {"fort": 9}, "save": 2}, 2),
            ("will", {"saves": {"fort": 9, "ref": 4}}, 6),
        ],
    )
    def test_by_name_and_kin(self, save, victim, bonus):
        log = play_with_dice(short(caster(damage=2, save=save, dc=15), victim), 10)
        assert log.of("save").pick("total") == [(10 + bonus,)]

    @pytest.mark.parametrize(
        ("dc", "die", "saved"), [(99, 20, True), (99, 19, False), (1, 1, False), (1, 2, True)]
    )
    def test_a_20_saves_and_a_1_fails(self, dc, die, saved):
        log = play_with_dice(short(caster(damage=2, save="negates", dc=dc)), die)
        assert log.of("save").pick("saved") == [(saved,)]

    def test_evasion(self):
        for save, left in (("ref half", []), ("fort half", [4])):
            spell = caster(damage=8, save=save, dc=10)
            assert harm(play_with_dice(short(spell, {"evasion": True}), SAVE)) == left

    def test_legendary_resistance_runs_out(self):
        victim = {"legendary_resistance": 2, "agent": "default", "speed": 0}
        log = play_with_dice(short(caster(3, damage=2, save="will"), victim, distance=60), then=1)
        assert log.of("save").pick("saved") == [(True,), (True,), (False,)]

    @pytest.mark.parametrize(
        ("spell", "victim", "works"),
        [
            ("sleep", {"level": 4}, True),
            ("sleep", {"base": "young-dragon"}, False),
            ("sleep", {"hp": None, "hit_dice": 5, "ac": 20}, False),
            ("hold-person", {}, True),
            ("hold-person", {"base": "skeleton"}, False),
            ("hold-person", {"immune": "paralysis"}, False),
            ("turn-undead", {"base": "skeleton"}, True),
            ("turn-undead", {}, False),
        ],
    )
    def test_whom_a_spell_affects(self, spell, victim, works):
        log = play_with_dice(short(caster(base=spell), victim, distance=30), then=FAIL)
        assert (bool(conditions(log)), bool(log.of("note"))) == (works, not works)


class TestRiders:
    @pytest.mark.parametrize("ruleset", RULESETS)
    def test_paralysis_under_every_ruleset(self, ruleset):
        rider = {"save": "fort", "dc": 99, "condition": "paralyzed", "lasts": "2 rounds"}
        scenario = des.load(short(biter(rider)), ruleset=ruleset)
        log = play_with_dice(scenario, then=2)
        (began,), (ended,) = (log.ticks(kind, actor="b") for kind in ("condition", "condition_end"))
        assert ended - began == 2 * scenario.plan.rounds.length

    def test_how_often_and_how_long_it_paralyses(self):
        rider = {"save": "fort", "dc": 13, "condition": "dazed", "lasts": "1d4+1"}
        log = long_run(biter(rider, blows=2000), {"saves": {"fort": 2}})
        assert_follows([int(line["saved"]) for line in log.of("save")], chance("1/2"))
        lengths = [line["ticks"] for line in log.of("condition")]
        assert set(lengths) == {2, 3, 4, 5}

    @pytest.mark.parametrize(
        ("keys", "dc"), [({"level": 6, "con": 14}, 10 + 3 + 2), ({"thac0": 19, "ac": 12}, 15)]
    )
    def test_the_usual_dc(self, keys, dc):
        log = play(short(biter({"save": "fort", "kills": True}, **keys)))
        assert log.of("save").pick("dc") == [(dc,)]

    def test_save_or_die(self):
        scenario = short(biter({"type": "poison", "save": "death", "kills": True}))
        assert play_with_dice(scenario, 10, FAIL).of("dead").pick("actor") == [("b",)]
        assert not play_with_dice(scenario, 10, SAVE).of("dead")

    @pytest.mark.parametrize(
        ("rider", "victim"),
        [
            ({"type": "poison"}, {"immune": "poison"}),
            ({"spares": "elf"}, {"type": ["humanoid", "elf"]}),
            ({"up_to_size": "medium"}, {"size": "large"}),
            ({"if": "target.hp < 5"}, {}),
        ],
    )
    def test_some_are_spared_with_no_save(self, rider, victim):
        log = play(short(biter(rider | {"dc": 99, "kills": True}), victim))
        assert harm(log) == [1]
        assert not log.of("save")

    @pytest.mark.parametrize(
        ("cure", "saves", "rounds"),
        [
            (1, [FAIL] * 4, [0, 1, 2, 3]),
            (1, [SAVE], []),
            (1, [FAIL, FAIL, SAVE], [0, 1]),
            (2, [FAIL, SAVE, FAIL, SAVE], [0, 2]),
            (2, [FAIL, SAVE, SAVE], [0]),
        ],
    )
    def test_poison_goes_on_until_it_is_cured_or_has_run_its_course(self, cure, saves, rounds):
        poison = {"type": "poison", "dc": 15, "damage": 3, "every": "1 round", "times": 4}
        log = play_with_dice(short(biter(poison | {"cure": cure})), 10, *saves)
        assert len(log.of("save")) == len(saves)
        assert [tick // ROUND for tick in log.ticks("damage", type="poison")] == rounds

    def test_half_on_a_save_and_an_onset(self):
        rider = {"dc": 15, "damage": 9, "half": True}
        assert harm(play_with_dice(short(biter(rider)), 10, SAVE)) == [1, 4]
        bitten, stung = play(short(biter({"damage": 9, "after": "2 rounds"}))).ticks("damage")
        assert stung - bitten == 2 * ROUND

    def test_a_save_each_round_ends_it(self):
        rider = {"dc": 15, "condition": "paralyzed", "repeats": True}
        log = play_with_dice(short(biter(rider)), 10, FAIL, FAIL, SAVE)
        assert log.ticks("condition_end") == [log.ticks("condition")[0] + 2 * ROUND]

    def test_a_web_has_to_hit_and_can_be_escaped(self):
        web = caster(attack_bonus=5, plus={"condition": "entangled", "escape": 12})
        scenario = short(web, {"ac": 15, "cmb": 2, "base_attack": 0})
        assert not conditions(play_with_dice(scenario, 9))
        log = play_with_dice(scenario, 10, 9, 10)
        assert log.ticks("condition_end") == [log.ticks("condition")[0] + 2 * ROUND]

    @pytest.mark.parametrize(("die", "marks"), [(11, ["prone"]), (10, [])])
    def test_trip(self, die, marks):
        log = play_with_dice(short(biter("trip", cmb=4), {"cmd": 15}), 10, die)
        assert conditions(log) == marks

    def test_grab_and_constrict_until_it_breaks_free(self):
        snake = biter("grab", cmb=4, cmd=18, constrict=7)
        victim = {"cmd": 15, "cmb": 3, "base_attack": 0}
        assert not conditions(play_with_dice(short(snake, victim), 10, 6))
        log = play_with_dice(short(snake, victim), 10, 7, 14, 15)
        assert harm(log) == [1, 7, 7]
        assert log.ticks("condition_end") == [log.ticks("condition")[0] + 2 * ROUND]

    def test_the_grabbed_cannot_walk_until_the_holder_falls(self):
        friend = caster(damage=5) | {"at": [60, 0]}
        friend["orders"] = [{"do": "wait", "ticks": 100}, *friend["orders"]]
        held = {
            "at": [5, 0],
            "orders": [{"do": "wait", "ticks": 20}, {"do": "move", "to": [30, 0]}],
        }
        west = {"a": biter("grab", hp=5, cmb=30, at=[0, 0]), "far": {"at": [-100, 0]}}
        log = play_with_dice(brawl(west, {"b": held, "c": friend}, time_limit=300), then=2)
        assert log.ticks("condition_end") == log.ticks("down")
        assert log.ticks("down")[0] < log.ticks("move", actor="b")[0]

    def test_nobody_grabs_one_who_is_larger(self):
        assert not conditions(play(short(biter("grab", cmb=99), {"size": "large"})))

    def test_rake_and_blood_drain_come_with_a_hold(self):
        cat = biter("grab", cmb=30, cmd=99, rake=4, blood_drain=2)
        assert harm(play_with_dice(short(cat, rounds=2), then=10)) == [1, 2, 4, 4]

    @pytest.mark.parametrize(("size", "blows"), [("small", [1, 9, 9]), ("medium", [1])])
    def test_the_smaller_are_swallowed(self, size, blows):
        toad = biter("grab", cmb=30, cmd=99, swallow=9)
        assert harm(play_with_dice(short(toad, {"size": size}, rounds=4), then=10)) == blows

    @pytest.mark.parametrize(
        ("size", "save", "blows"), [("small", FAIL, [9]), ("small", SAVE, [4]), ("medium", 1, [])]
    )
    def test_the_smaller_are_trampled(self, size, save, blows):
        ox = {"trample": 9, "orders": {"do": "move", "toward": "b"}}
        assert harm(play_with_dice(short(ox, {"size": size}, distance=20), then=save)) == blows

    def test_level_drain(self):
        wight = biter({"drain": {"level": 1}}, blows=3)
        victim = {"hp": 40, "level": 3, "attack_bonus": 5}
        log = play(short(wight, victim | {"orders": [{"do": "wait", "ticks": 11}, "attack"]}))
        assert log.of("attack", actor="b").pick("bonus") == [(5 - 2,)]
        assert log.of("bleed", actor="b").pick("amount", "hp")[:2] == [(5, 34), (5, 28)]
        assert log.ticks("dead") == log.ticks("attack", actor="a")[2:]

    def test_drained_scores(self):
        strikes = {"attack_bonus": 5, "orders": [{"do": "wait", "ticks": 30}, "attack"]}
        log = play(short(biter({"drain": {"str": 5}}), strikes))
        assert log.of("attack", actor="b").pick("bonus") == [(5 - 2,)]
        assert "paralyzed" in conditions(play(short(biter({"drain": {"dex": 5}}, blows=2))))
        log = play(short(biter({"drain": {"con": 4}}, blows=3), {"level": 3}))
        assert log.of("bleed").pick("amount")[0] == (3 * 2,)
        assert log.ticks("dead") == log.ticks("attack")[2:]

    def test_life_drain_cannot_be_healed_and_feeds_the_drainer(self):
        drain = {"damage": 6, "heals": True, "drain": {"max_hp": "damage"}}
        vampire = biter(drain, triggers={"hurt": {"when": "start", "then": {"bleed": 20}}})
        log = play(short(vampire, {"hp": 30, "fast_healing": 10}))
        assert log.of("heal").pick("target", "amount") == [("a", 6), ("b", 1)]

    def test_push(self):
        assert play(short(biter({"push": 10}))).of("push").pick("amount") == [(10,)]

    @pytest.mark.parametrize(("distance", "blows"), [(25, [1, 5, 1]), (20, [1, 1])])
    def test_a_charge_needs_a_run_of_20_ft(self, distance, blows):
        boar = biter({"if": "charged", "damage": 5}, orders=["charge", "attack"])
        assert harm(play(short(boar, distance=distance))) == blows

    def test_an_aura_tries_each_enemy_that_near(self):
        stench = {"within": 10, "dc": 99, "condition": "sickened", "lasts": 5}
        east = {"b": {"at": [10, 0]}, "c": {"at": [15, 0]}}
        for once, ticks in ((False, [0, 60, 120]), (True, [0])):
            west = {"a": {"at": [0, 0], "auras": stench | {"once": once}}, "pal": {"at": [0, 5]}}
            log = play_with_dice(brawl(west, east, time_limit=150), then=2)
            assert log.of("condition").pick("actor", "tick") == [("b", tick) for tick in ticks]

    def test_a_gaze_petrifies_all_but_the_blind(self):
        gaze = {"within": 30, "gaze": True, "dc": 15, "condition": "petrified"}
        assert play_with_dice(short({"auras": gaze}), SAVE, FAIL).ticks("dead") == [ROUND]
        blind = {"triggers": {"dark": {"when": "start", "then": {"gives": "blinded"}}}}
        assert not play(short({"auras": gaze}, blind)).of("save")

    def test_a_burning_hide_hurts_only_in_melee(self):
        hide = {"when_hit": "3 fire"}
        assert harm(play(short(biter(), hide)), "a") == [3]
        assert harm(play(short(biter(weapon={"kind": "sling"}), hide)), "a") == []

    def test_a_death_burst(self):
        mephit = {"hp": 1, "on_death": {"within": 5, "damage": 7, "dc": 11, "half": True}}
        assert harm(play_with_dice(short(biter(), mephit), 10, SAVE), "a") == [3]


class TestTraits:
    @pytest.mark.parametrize("ruleset", RULESETS)
    def test_rend_comes_once_a_routine(self, ruleset):
        troll = biter(blows=2, weapon={"rends": True}, rend=50, routine="3 bite")
        log = play(short(troll), ruleset=ruleset)
        assert len(log.of("attack", actor="a")) >= 6
        if ruleset != "cast-bar":  # whose swing timer strikes as well
            assert log.of("damage", cause="rend").pick("amount") == [(50,)] * 2

    def test_rend_needs_both_claws_of_one_routine(self):
        claw = {"rends": True, "sure": False, "attack_bonus": 0}
        troll = biter(blows=3, weapon=claw, rend=50, routine="2 bite")
        assert harm(play_with_dice(short(troll), 1, 10, 10, 1, 10, 10)) == [1, 1, 1, 1, 50]

    @pytest.mark.parametrize(("distance", "blows"), [(25, 2), (20, 1)])
    def test_pounce(self, distance, blows):
        log = play(short(biter(pounce=True, orders="charge"), distance=distance))
        assert len(log.of("attack")) == blows

    def with_a_friend_at(self, square, a, b=None, **scenario):
        west = {"a": a | {"at": [0, 0]}, "pal": {"at": square}}
        return brawl(west, {"b": {"at": [5, 0]} | (b or {})}, time_limit=50, **scenario)

    @pytest.mark.parametrize(
        ("friend", "victim", "blows"),
        [
            ([10, 0], {}, [1, 7]),
            ([5, 5], {}, [1]),
            ([5, 5], {"surprised": True}, [1, 7]),
            ([5, 5], {"surprised": True, "uncanny_dodge": True}, [1]),
            ([10, 0], {"immune": "criticals"}, [1]),
            ([10, 0], {"immune": "weapons"}, [0, 0]),
            ([10, 0], {"dr": "3/magic"}, [0, 5]),
        ],
    )
    def test_sneak_attack(self, friend, victim, blows):
        assert harm(play(self.with_a_friend_at(friend, biter(sneak_attack=7), victim))) == blows

    @pytest.mark.parametrize(("friend", "roll"), [([5, 5], 17), ([20, 0], 3)])
    def test_pack_tactics(self, friend, roll):
        scenario = self.with_a_friend_at(friend, biter(pack_tactics=True))
        assert play_with_dice(scenario, 3, then=17).of("attack").pick("roll") == [(roll,)]

    @pytest.mark.parametrize(
        ("a", "b", "die"),
        [
            ({"reckless": True}, {}, icepool.d20.highest(2)),
            ({}, {"unseen": True}, icepool.d20.lowest(2)),
            ({"blood_frenzy": True}, {"unseen": True}, icepool.d20),
        ],
    )
    def test_advantage_and_disadvantage(self, a, b, die):
        log = long_run(biter(blows=1200, **a), b)
        assert_follows([line["roll"] for line in log.of("attack")[1:]], die)

    def test_martial_advantage_is_once_a_round(self):
        scenario = self.with_a_friend_at([5, 5], biter(blows=2, martial_advantage=7))
        assert harm(play(scenario)) == [1, 7, 1]

    @pytest.mark.parametrize(("is_on", "bonus"), [(True, 2), (False, 0)])
    def test_flanking_is_an_option(self, is_on, bonus):
        scenario = self.with_a_friend_at([10, 0], biter(attack_bonus=0), rules={"flanking": is_on})
        assert play(scenario).of("attack").pick("bonus") == [(bonus,)]

    def test_rage(self):
        log = play(short(biter(blows=2), {"ac": 12, "rage": 2}))
        assert (log.of("attack").pick("ac"), conditions(log)) == ([(12,), (10,)], ["raging"])

    def test_ferocity_fights_on_until_it_dies(self):
        log = play(short(biter(blows=9, weapon={"damage": 4}), {"hp": 4, "ferocity": True}))
        assert (conditions(log), log.of("down").pick("hp")) == (["staggered"], [(-12,)])

    @pytest.mark.parametrize(("damage", "blows"), [(7, 2), (8, 1)])
    def test_relentless(self, damage, blows):
        log = play(short(biter(blows=9, weapon={"damage": damage}), {"hp": 5, "relentless": 7}))
        assert (len(harm(log)), len(log.of("down"))) == (blows, 1)

    def test_undead_fortitude(self):
        zombie = {"hp": 5, "undead_fortitude": True, "saves": {"con": 3}}
        log = play_with_dice(short(biter(blows=9, weapon={"damage": 8}), zombie), 10, 10, 10, 9)
        assert (log.of("heal").pick("hp"), len(harm(log))) == ([(1,)], 2)
        assert log.of("dead")

    @pytest.mark.parametrize(("rules", "blows"), [({}, 0), ({"opportunity_attacks": True}, 1)])
    def test_opportunity_attacks_are_an_option(self, rules, blows):
        guard = biter(orders=[], speed=0, agent="watch", at=[0, 0])
        runner = {"at": [5, 0], "orders": {"do": "move", "to": [40, 0]}}
        agents = {"watch": {"lines": [{"do": "wait"}]}}
        assert len(play(short(guard, runner, rules=rules, agents=agents)).of("attack")) == blows

    @pytest.mark.parametrize(("kind", "lost"), [("natural", 2 + 1 + 4), ("sling", 2 + 1)])
    def test_the_helpless_lose_dex_and_shield(self, kind, lost):
        a = biter({"condition": "held"}, blows=2, weapon={"kind": kind})
        log = play(short(a, {"ac": 18, "dex": 14, "shield": 1}))
        assert log.of("attack").pick("ac") == [(18,), (18 - lost,)]

    def test_finishing_blows_are_an_option(self):
        a = biter({"condition": "held"}, blows=2, weapon={"damage": 6})
        assert not play(short(a)).of("save")
        log = play_with_dice(short(a, rules={"finishing_blows": True}), 10, 10, 15)
        assert (log.of("save").pick("dc"), len(log.of("dead"))) == ([(16,)], 1)


TROLL = {"hp": 20, "regeneration": {"hp": 5, "stopped_by": ["fire", "acid"], "rises": True}}


class TestRegeneration:
    @pytest.mark.parametrize("ruleset", RULESETS)
    def test_a_felled_troll_rises(self, ruleset):
        log = play(short(caster(damage=24), TROLL), ruleset=ruleset)
        assert [line["hp"] for line in log.of("heal", cause="regeneration")] == [1, 6, 11, 16, 20]
        assert conditions(log)[-2:] == ["felled", "prone"]
        assert log[-1]["reason"] == "time_limit"

    def test_the_story_tells_of_it(self, tmp_path):
        (tmp_path / "troll.json").write_text(json.dumps(short(caster(damage=24), TROLL)))
        story = tickfight("run", tmp_path / "troll.json", "--log", tmp_path / "a.jsonl").out
        assert story.index("b is knocked out") < story.index("Regeneration: b regains 5 hp")

    def test_fire_stops_it_for_a_round(self):
        log = play(short(caster(damage=5, damage_type="fire"), TROLL))
        assert log.ticks("heal") == [2 * ROUND]

    @pytest.mark.parametrize("blows", [[(22, "cold"), (1, "acid")], [(1, "fire"), (19, "cold")]])
    def test_it_dies_when_it_is_both_felled_and_seared(self, blows):
        spells = [{"name": t, "level": 0, "damage": n, "damage_type": t} for n, t in blows]
        orders = [{"do": "cast", "with": kind} for _, kind in blows]
        log = play(short({"spells": spells, "orders": orders}, TROLL))
        assert log.ticks("dead") == log.ticks("damage")[1:]

    def test_with_no_fire_it_can_be_hacked_down_but_not_killed(self):
        log = play(short(biter(blows=9, weapon={"damage": 8}), TROLL))
        assert (log.of("down").pick("hp"), log[-1]["winner"]) == ([(-12,)], "west")
        assert log.of("dead").pick("cause") == [("left behind",)]

    @pytest.mark.parametrize("key", ["regeneration", "fast_healing"])
    def test_others_heal_only_while_they_are_up(self, key):
        east = {"b": {"hp": 10, key: 3}, "c": {"at": [100, 0]}}
        for damage, heals in ((4, [3, 1]), (10, [])):
            log = play(brawl({"a": caster(damage=damage)}, east, time_limit=300))
            assert [line["amount"] for line in log.of("heal")] == heals


class TestSpells:
    def test_a_breath_of_its_hit_points_that_recharges_in_a_rolled_time(self):
        dragon = caster(3, {"hp": 33}, kind="breath", damage="hp", recharge="1d4 rounds")
        log = play_with_dice(short(dragon), 2, 4, 1)
        first, second, third = log.ticks("cast")
        assert harm(log) == [33] * 3
        assert ((second - first) // ROUND, (third - second) // ROUND) == (2, 4)

    def test_recharge_on_a_5_or_6(self):
        dragon = caster(2, kind="breath", damage=1, recharge="5-6", uses=None)
        first, second = play_with_dice(short(dragon), 4, 1, 5, then=1).ticks("cast")
        assert (second - first) // ROUND == 3

    def test_slots_are_shared(self):
        spells = [{"name": name, "level": 1, "damage": 1} for name in "xy"]
        spells.append({"name": "z", "level": 1, "damage": 1, "uses": 1})
        orders = [{"do": "cast", "with": name} for name in "xyxyzz"]
        log = play(short({"spells": spells, "slots": {1: 3}, "orders": orders}))
        assert "".join(line["ability"] for line in log.of("cast")) == "xyxz"

    @pytest.mark.parametrize(
        ("spell", "level", "most"),
        [
            ("fireball", None, 30),
            ("fireball", 7, 42),
            ("fireball", 15, 60),
            ("magic-missile", 1, 5),
            ("magic-missile", 7, 20),
        ],
    )
    def test_spells_grow_with_the_caster(self, spell, level, most):
        mage = caster(1, {"level": level}, base=spell, save="none")
        assert harm(play_with_dice(short(mage, distance=60), then=20)) == [most]

    def test_a_rolled_duration_and_a_save_each_round(self):
        spell = caster(condition="held", save="will", duration="1d4 rounds", repeats=True)
        log = play_with_dice(short(spell), FAIL, 3, FAIL, SAVE)
        ((began, length),) = log.of("condition").pick("tick", "ticks")
        assert (length, log.ticks("condition_end")) == (3 * ROUND, [began + 2 * ROUND])

    @pytest.mark.parametrize("ruleset", RULESETS)
    def test_a_scroll_is_cast_like_its_spell(self, ruleset):
        def phases(section, name):
            mage = {section: name, "level": 5, "orders": {"do": "cast"}}
            return play_with_dice(short(mage, distance=60), then=2, ruleset=ruleset).phases()

        assert phases("items", "scroll-of-fireball") == phases("spells", "fireball")


class TestConditions:
    @pytest.mark.parametrize(
        ("condition", "bonus", "ac"),
        [
            *[(name, -2, -2) for name in ("grappled", "entangled")],
            *[(name, -2, 0) for name in ("sickened", "shaken")],
            ("restrained", -4, -4),
            ("blinded", -4, -2 - 3),
            ("fatigued", -1, -1),
            ("inspired", 1, 0),
            ("blurred", 0, 1),
            ("invisible", 2, 4),
            *[(name, None, 0) for name in ("dazed", "nauseated")],
            ("stunned", None, -2 - 3),
        ],
    )
    def test_what_each_does_to_attack_and_ac(self, condition, bonus, ac):
        b = {"ac": 10, "dex": 16, "attack_bonus": 0}
        b["orders"] = [{"do": "wait", "ticks": 30}, "attack"]
        log = play(short(biter({"condition": condition}, blows=2), b))
        assert log.of("attack", actor="a").pick("ac") == [(10,), (10 + ac,)]
        assert log.of("attack", actor="b").pick("bonus") == [(bonus,)] * (bonus is not None)

    @pytest.mark.parametrize("ruleset", RULESETS)
    def test_the_frightened_run_and_come_back(self, ruleset):
        fear = caster(condition="frightened", duration="2 rounds", uses=1)
        log = play(short(fear, {"agent": "default"}, rounds=20, distance=100), ruleset=ruleset)
        (began,), (ended,) = (
            log.of(kind, condition="frightened") for kind in ("condition", "condition_end")
        )
        steps = log.of("move", actor="b")
        away = [step["x"] for step in steps if began["tick"] < step["tick"] < ended["tick"]]
        assert len(away) > 1
        assert away == sorted(away)
        assert steps[-1]["x"] < away[-1]

    def test_the_confused_babble_and_hurt_themselves(self):
        log = play_with_dice(short(caster(condition="confused"), rounds=3), 1, 2, 4, 5)
        assert (conditions(log), harm(log)) == (["confused", "dazed", "dazed"], [5])

    def test_the_charmed_do_not_fight(self):
        b = {"orders": [{"do": "wait", "ticks": 30}, "attack"]}
        assert not play(short(caster(condition="charmed"), b)).of("attack")


class TestMoraleAndSurprise:
    def band(self, size, morale, kills=1):
        east = {"gnoll": {"hp": 1, "count": size, "morale": morale}}
        return brawl({"a": caster(kills, damage=20)}, east, time_limit="9 rounds", distance=30)

    @pytest.mark.parametrize("ruleset", RULESETS)
    def test_who_fails_runs_and_leaves(self, ruleset):
        log = play(self.band(3, 1), ruleset=ruleset)
        assert len(log.of("fled")) == 2
        assert {line["actor"] for line in log.of("move")} == {
            one["actor"] for one in log.of("fled")
        }
        assert (log[-1]["winner"], log[-1]["reason"]) == ("west", "rout")

    def test_it_is_checked_at_the_first_loss_and_at_half_strength(self):
        log = play(self.band(6, "39 on 2d20", kills=5))
        first, _, third, *_ = log.ticks("down")
        assert log.ticks("roll") == [first] * 5 + [third] * 3

    @pytest.mark.parametrize(("morale", "holds"), [(7, "21/36"), ("13 on 2d10", "72/100")])
    def test_its_odds(self, morale, holds):
        logs = many(self.band(101, morale) | {"time_limit": 16}, 11)
        rolls = [int(line["success"]) for log in logs for line in log.of("roll")]
        assert_follows(rolls, chance(holds))

    def test_a_lone_creature_checks_at_half_its_hit_points(self):
        log = play(short(biter(blows=9), {"hp": 10, "morale": "39 on 2d20"}))
        assert log.ticks("roll") == log.ticks("damage")[4:5]

    def test_a_morale_that_cannot_fail_is_not_rolled(self):
        assert not play(self.band(6, 12, kills=5)).of("roll")

    def test_the_odds_show_routs(self, tmp_path):
        (tmp_path / "band.json").write_text(json.dumps(self.band(3, 1)))
        assert "rout" in tickfight("odds", tmp_path / "band.json", "-n", 4).out

    @pytest.mark.parametrize("ruleset", RULESETS)
    def test_the_surprised_lose_a_round(self, ruleset):
        scenario = des.load(short(biter(surprised=True, agent="default")), ruleset=ruleset)
        log = play(scenario)
        assert log.ticks("attack")[0] >= log[0]["tick"] + scenario.plan.rounds.length

    def test_a_side_rolls_once_for_all(self):
        scenario = brawl({"a": {"surprises": "2 in 6"}}, {"b": {"count": 3}}, time_limit=5)
        assert len(play_with_dice(scenario, 2).of("condition")) == 3
        assert not play_with_dice(scenario, 3).of("condition")
        scenario["sides"]["east"]["surprised"] = False
        assert not play_with_dice(scenario, then=1).of("condition")


class TestCatalog:
    @pytest.mark.parametrize(("size", "change"), [("small", 1), ("large", -1), ("gargantuan", -4)])
    def test_size_changes_what_is_derived(self, size, change):
        log = play(short(biter(size=size, base_attack=0), {"ac": None, "size": size}))
        assert log.of("attack").pick("bonus", "ac") == [(change, 10 + change)]

    @pytest.mark.parametrize(
        ("member", "bonus"),
        [
            ({"weapons": "longsword"}, 1),
            ({"weapons": "longsword", "shield": True}, 1 - 2),
            ({"base": "guard"}, 1 + 2),
            ({"base": "crossbowman"}, 1 + 1),
        ],
    )
    def test_who_is_strong_enough_for_its_weapon(self, member, bonus):
        assert play(short(member | {"orders": "attack"})).of("attack").pick("bonus") == [(bonus,)]

    @pytest.mark.parametrize(
        ("keys", "delay"),
        [({}, 4), ({"bonus": 1}, 2), ({"bonus": -1}, 6), ({"bonus": 2, "quality": "speed"}, 2)],
    )
    def test_a_bonus_makes_a_weapon_magical_under_tccs(self, keys, delay):
        a = {"weapons": {"base": "longsword"} | keys, "orders": "attack"}
        phases = play(short(a), ruleset="tccs").of("phase", phase="swing")
        assert phases.pick("ticks") == [(delay,)]

    def test_a_thrown_dagger(self):
        a = {"weapons": "thrown-dagger", "orders": {"do": "attack", "repeat": 5}}
        assert play(short(a, distance=20)).of("attack").pick("missile") == [(True,)] * 2

    @pytest.mark.parametrize(
        ("keys", "hp"),
        [({}, 36), ({"level": 1}, 12), ({"level": 7}, 60), ({"level": 7, "hp": 5}, 5)],
    )
    def test_a_class_grows_with_its_level(self, keys, hp):
        scenario = short({})
        scenario["sides"]["west"]["members"]["a"] = {"base": "fighter"} | keys
        assert play(scenario).of("join", actor="a").pick("hp") == [(hp,)]

    def test_a_level_past_the_table_is_reported(self):
        scenario = short({})
        scenario["sides"]["west"]["members"]["a"] = {"base": "fighter", "level": 15}
        assert "grows only to level 10" in " ".join(des.load(scenario).warnings)

    @pytest.mark.parametrize("ruleset", RULESETS)
    @pytest.mark.parametrize("name", ["troll-den", "dragon-lair"])
    def test_the_bundled_scenarios_are_fought_out_and_told(self, name, ruleset):
        fight = des.run(name, ruleset=ruleset, seed=1)
        assert fight.events[-1]["reason"] in ("last_standing", "rout", "all_down")
        assert "standing" in str(fight)


def with_extras(ruleset, names):
    return {"extends": ruleset, "requires": names}


class TestExtras:
    @pytest.mark.parametrize("ruleset", RULESETS)
    def test_a_plain_fight_takes_on_none(self, ruleset):
        file = des.load("mirror", ruleset=ruleset).built.ruleset.file
        assert {*file.marks, *file.rolls, *file.terms} & set(extras.names(Section())) == set()
        assert not file.riders

    @pytest.mark.parametrize("ruleset", RULESETS)
    def test_all_of_them_go_together(self, ruleset):
        scenario = des.load(short(biter()), ruleset=with_extras(ruleset, extras.names(Section())))
        assert "grab" in scenario.built.ruleset.file.rolls
        assert play(scenario).of("attack", actor="a")

    @pytest.mark.parametrize("name", extras.names(Section()))
    def test_each_requires_all_that_it_needs(self, name):
        assert des.load(duel({}), ruleset=with_extras("action-times", [name])).warnings == []

    @pytest.mark.parametrize("name", extras.names(Section()))
    def test_no_name_of_the_users_loads_one(self, name):
        own = f"Old {name}"
        member = {
            "weapons": [{"base": "club", "name": own}],
            "orders": [{"do": "attack", "with": own, "target": "b"}],
            "triggers": {name: {"when": "dies", "then": {"tell": name}}},
        }
        scenario = brawl({own: member}, {"b": {}}, name=name, until=f"{plain(own)}.down")
        plain_rules = des.load(duel({})).built.ruleset.file.written
        assert des.load(scenario).built.ruleset.file.written == plain_rules

    def test_a_trait_that_can_do_nothing_is_reported(self):
        assert "`rend` does nothing without `rends`" in des.load(short(biter(rend=5))).warnings[0]
        assert not des.load(short(biter("grab", constrict=5))).warnings

    def test_a_house_rule_changes_one(self):
        scenario = short(biter({"condition": "stunned"}, blows=2), rules={"stunned": {"ac": -7}})
        assert play(scenario).of("attack").pick("ac") == [(0,), (-7,)]

    def test_a_rulesets_own_mark_takes_the_place_of_one(self):
        ruleset = {"extends": "action-times", "marks": {"stunned": {"ac": 3}}}
        scenario = short(biter({"condition": "stunned"}, blows=2), {"dex": 18}, ruleset=ruleset)
        assert play(scenario).of("attack").pick("ac") == [(0,), (3,)]

    @pytest.mark.parametrize("name", ["troll-den", "dragon-lair"])
    def test_a_log_that_holds_some_plays_again(self, name, tmp_path):
        assert tickfight("odds", name, "-n", 2, "--log", tmp_path / "a.jsonl").status == 0
        assert tickfight("verify", tmp_path / "a.jsonl").status == 0

    @pytest.mark.parametrize(
        ("member", "message"),
        [
            ({"sneak_atack": "1d6"}, "Did you mean 'sneak_attack'"),
            (biter({"condition": "paralized"}), "Did you mean 'paralyzed'"),
            (biter("grabb"), "Did you mean 'grab'"),
            (biter({"save": "fort"}), "this rider does nothing"),
            (biter({"drain": {"luck": 1}}), "thing to drain"),
            (biter({"within": 5, "damage": 1}), "`within` is for"),
            ({"auras": "1d6 fire"}, "needs `within`"),
            ({"morale": 15}, "13 on 2d10"),
            ({"saves": {"fortt": 1}}, "Did you mean 'fort'"),
            (caster(damage=1, recharge=3), "is unclear"),
        ],
    )
    def test_mistakes(self, member, message):
        with pytest.raises(des.InputError, match=message):
            des.load(short(member))


@pytest.mark.parametrize(("feet", "burns"), [(5, True), (10, False)])
def test_within_keeps_a_backlash_from_an_attacker_with_reach(feet, burns):
    pike = {"name": "pike", "kind": "two-handed", "damage": 1, "reach": 10, "attack_bonus": 30}
    hide = {"damage": 3, "type": "fire", "within": 5}
    sides = {
        "red": {"members": {"ann": {"hp": 500, "speed": 0, "weapons": [pike]}}},
        "blue": {"agent": "idle", "members": {"imp": {"hp": 5, "when_hit": hide}}},
    }
    events = des.run({"distance": feet, "sides": sides}, seed=1).events
    hurt = {one["target"] for one in events if one["event"] == "damage"}
    assert hurt == ({"imp", "ann"} if burns else {"imp"})


@pytest.mark.parametrize(("kind", "level"), [("spell", 9), ("innate", 9), ("wand", 5)])
def test_only_an_item_ignores_its_users_caster_level(kind, level):
    bolt = {"name": "bolt", "kind": kind, "damage": "caster_level", "save": "none", "range": 60}
    caster = {"hp": 9, "level": 9, "items" if kind == "wand" else "spells": [bolt]}
    sides = {"red": {"members": {"ann": caster}}, "blue": {"members": {"imp": {"hp": 50}}}}
    damage = des.timing({"sides": sides}, "bolt", against="imp").damage
    assert [one.per_use for one in damage] == [level]


@pytest.mark.parametrize(("feet", "used"), [(5, {"bite", "claw"}), (10, {"bite"})])
def test_a_long_bite_is_used_alone_only_when_the_claws_cannot_reach(feet, used):
    bite = {"name": "bite", "kind": "natural", "damage": 20, "reach": 10}
    claw = {"name": "claw", "kind": "natural", "damage": 1}
    beast = {"hp": 50, "speed": 0, "weapons": [bite, claw], "routine": ["bite", "claw"]}
    sides = {
        "red": {"members": {"beast": beast}},
        "blue": {"agent": "idle", "members": {"post": {"hp": 100}}},
    }
    events = des.run({"distance": feet, "sides": sides}, seed=1).events
    assert {one["ability"] for one in events if one["event"] == "attack"} == used


@pytest.mark.parametrize(("keys", "damage"), [({"level": 1}, 0), ({}, 7)])
def test_spell_resistance_stops_an_innate_spell_but_no_other_power(keys, damage):
    bolt = {"name": "bolt", "kind": "innate", "damage": 7, "save": "none", "range": 60} | keys
    sides = {
        "red": {"members": {"imp": {"hp": 9, "spells": [bolt]}}},
        "blue": {"members": {"golem": {"hp": 50, "spell_resistance": 40}}},
    }
    found = des.timing({"sides": sides}, "bolt", against="golem").damage
    assert [one.per_use for one in found] == [damage]
