"""Pathfinder's spellcasting classes and their feats, against the Core Rulebook's arithmetic."""

import json

import pytest
from arena import POST, RULESETS, play, play_with_dice

import des

CLASSES = ["bard", "cleric", "druid", "sorcerer", "wizard"]
# It acts last, and fails its saves.
DUMMY = POST | {"initiative_bonus": -99, "saves": {"fort": -99, "ref": -99, "will": -99}}
UNDEAD = {"type": "undead"}
HURT = {"hp": 1000, "current_hp": 1}
SWORD = {"base": "longsword", "damage": 1, "attack_bonus": 0}


def scenario(hero, foes=({},), friends=(), rounds=1, distance=5):
    """Return a fight in which the hero `a` acts first. Its foes are `b0`..., its friends `c0`..."""
    west = {"a": {"initiative_bonus": 99} | hero}
    west |= {f"c{index}": DUMMY | friend for index, friend in enumerate(friends)}
    east = {f"b{index}": DUMMY | foe for index, foe in enumerate(foes)}
    return {
        "game": "pathfinder",
        "ruleset": "rounds",
        "distance": distance,
        "time_limit": f"{rounds} rounds",
        "sides": {
            "west": {"agent": "idle", "members": west},
            "east": {"agent": "idle", "members": east},
        },
    }


def fight(*arguments, face=10, **options):
    """Play a fight in which each die shows `face`, or its highest face if that is lower."""
    return play_with_dice(scenario(*arguments, **options), then=face)


def hero(base, level, *spells, **keys):
    """Return a character who casts these spells in turn."""
    orders = [{"do": "cast", "with": spell} for spell in spells]
    return {"base": base, "level": level, "orders": orders} | keys


def harm(log, victim="b0"):
    return [line["amount"] for line in log.of("damage", target=victim)]


def healing(log, patient):
    return [line["amount"] for line in log.of("heal", target=patient) if line["amount"]]


def dcs(log):
    return [line["dc"] for line in log.of("save")]


def castings(base, level, spell, foe=None, **keys):
    """Return how often a character can cast a spell, if it does so every round."""
    caster = hero(base, level, *[spell] * 14, **keys)
    log = fight(caster, [foe or {}], [HURT], rounds=14, distance=25)
    return len(log.of("cast", actor="a"))


# Hit points are the whole first die, then half a die + 1, with Con +1 for each level.
@pytest.mark.parametrize(
    ("base", "level", "hp", "ac", "saves"),
    [
        # AC is 10 + armor + shield + Dex. A good save is 2, 4, 7 and a poor one 0, 1, 3.
        ("bard", 1, 8 + 1, 10 + 3 + 2, (0 + 1, 2 + 2, 2 - 1)),
        ("bard", 5, 8 + 4 * 5 + 5, 10 + 5 + 2, (1 + 1, 4 + 2, 4 - 1)),
        ("bard", 11, 8 + 10 * 5 + 11 + 11, 10 + 6 + 2, (3 + 1, 7 + 2, 7 - 1)),  # Toughness
        ("cleric", 1, 8 + 1, 10 + 5 + 1, (2 + 1, 0, 2 + 3)),
        ("cleric", 5, 8 + 4 * 5 + 5 + 5, 10 + 7 + 1, (4 + 1, 1, 4 + 4)),
        ("cleric", 11, 8 + 10 * 5 + 11 + 11, 10 + 8 + 1, (7 + 1, 3, 7 + 6)),
        ("druid", 1, 8 + 1, 10 + 4 + 2 + 1, (2 + 1, 0 + 1, 2 + 3)),
        ("druid", 5, 8 + 4 * 5 + 5, 10 + 5 + 2 + 1, (4 + 1, 1 + 1, 4 + 4)),
        ("druid", 11, 8 + 10 * 5 + 11 + 11, 10 + 6 + 2 + 1, (7 + 1, 3 + 1, 7 + 6)),
        ("sorcerer", 1, 6 + 1, 10 + 2, (0 + 1, 0 + 2, 2 + 1)),
        ("sorcerer", 5, 6 + 4 * 4 + 5 + 5, 10 + 1 + 2, (1 + 1, 1 + 2, 4 + 1)),
        ("sorcerer", 11, 6 + 10 * 4 + 11 + 11, 10 + 4 + 2, (3 + 1, 3 + 2, 7 + 1)),
        ("wizard", 1, 6 + 1 + 3, 10 + 2, (0 + 1, 0 + 2, 2 + 1)),
        ("wizard", 5, 6 + 4 * 4 + 5 + 5, 10 + 1 + 2, (1 + 1, 1 + 2, 4 + 1)),
        ("wizard", 11, 6 + 10 * 4 + 11 + 11, 10 + 4 + 2, (3 + 1, 3 + 2, 7 + 1)),
    ],
)
def test_hit_points_ac_and_saves(base, level, hp, ac, saves):
    riders = [{"save": save, "dc": 1, "damage": 1} for save in ("fort", "ref", "will")]
    foe = {"weapons": [SWORD | {"attack_bonus": 50, "plus": riders}], "orders": [{"do": "attack"}]}
    log = fight(hero(base, level), [foe])
    assert log.of("attack").pick("ac") == [(ac,)]
    assert log.of("damage", target="a")[0]["hp"] == hp - 1
    assert tuple(line["total"] - 10 for line in log.of("save")) == saves


@pytest.mark.parametrize(
    ("base", "level", "bonuses", "damage"),
    [
        # Base attack + Dex + magic + Point-Blank Shot; a d6 + Str + magic + Point-Blank Shot.
        ("bard", 1, [0 + 2 + 1], 6 + 1),
        ("bard", 5, [3 + 2 + 1 + 1], 6 + 1 + 1 + 1),
        ("bard", 11, [8 + 2 + 2 + 1, 3 + 2 + 2 + 1], 6 + 1 + 2 + 1),
        # Base attack + Str + magic; the die + Str + magic.
        ("cleric", 1, [0 + 1], 8 + 1),
        ("cleric", 5, [3 + 1 + 1], 8 + 1 + 1),
        ("cleric", 11, [8 + 1 + 2, 3 + 1 + 2], 8 + 1 + 2),
        ("druid", 1, [0 + 2], 6 + 2),
        ("druid", 5, [3 + 2 + 1], 6 + 2 + 1),
        ("druid", 11, [8 + 2 + 1, 3 + 2 + 1], 6 + 2 + 1),
        # A light crossbow.
        ("sorcerer", 1, [0 + 2 + 1], 8 + 1),
        ("sorcerer", 5, [2 + 2 + 1], 8 + 1),
        ("sorcerer", 11, [5 + 2 + 1], 8 + 1),
        ("wizard", 1, [0 + 2], 8),
        ("wizard", 5, [2 + 2], 8),
        ("wizard", 11, [5 + 2], 8),
    ],
)
def test_a_full_attack(base, level, bonuses, damage):
    log = fight(hero(base, level, orders=[{"do": "attack"}]))
    assert [line["bonus"] for line in log.of("attack")] == bonuses
    assert harm(log) == [damage] * len(bonuses)


# The casting bonus is +3, +4 and +6 at levels 1, 5 and 11. Slots are the table's, then the bonus
# spells, then one for a domain or a school.
@pytest.mark.parametrize(
    ("base", "level", "spell", "damage", "dc", "slots"),
    [
        ("bard", 1, "hideous-laughter", 0, 10 + 1 + 3, 1 + 1),
        ("bard", 5, "glitterdust", 0, 10 + 2 + 4, 2 + 1),
        ("bard", 11, "hold-monster", 0, 10 + 4 + 6 + 1, 2 + 1),  # Spell Focus
        ("cleric", 1, "bless", 0, None, 1 + 1 + 1),
        ("cleric", 5, "searing-light", 2 * 8, None, 1 + 1 + 1),
        ("cleric", 11, "flame-strike", 11 * 6, 10 + 5 + 6 + 1, 2 + 1 + 1),
        ("druid", 1, "cure-light-wounds", 0, None, 1 + 1 + 1),
        ("druid", 5, "flaming-sphere", 3 * 6, 10 + 2 + 4, 2 + 1 + 1),
        ("druid", 11, "flame-strike", 11 * 6, 10 + 4 + 6, 3 + 1 + 1),
        ("sorcerer", 1, "magic-missile", 4 + 1, None, 3 + 1),
        ("sorcerer", 5, "scorching-ray", 4 * 6, None, 4 + 1),
        ("sorcerer", 11, "cone-of-cold", 11 * 6, 10 + 5 + 6 + 2, 4 + 1),
        # An evoker adds half its level, and at least 1.
        ("wizard", 1, "magic-missile", 4 + 1 + 1, None, 1 + 1 + 1),
        ("wizard", 5, "fireball", 5 * 6 + 2, 10 + 3 + 4 + 1, 1 + 1 + 1),
        ("wizard", 11, "chain-lightning", 11 * 6 + 5, 10 + 6 + 6 + 2, 1 + 1 + 1),
    ],
)
def test_a_main_spell_and_its_slots(base, level, spell, damage, dc, slots):
    log = fight(hero(base, level, spell), distance=25)
    assert sum(harm(log)) == damage
    assert dcs(log)[:1] == ([dc] if dc else [])
    assert castings(base, level, spell) == slots


def test_bonus_spells_and_dcs_follow_the_score_of_the_class():
    assert castings("cleric", 1, "bless", wis=20) == 1 + 2 + 1
    assert castings("cleric", 1, "bless", wis=11, cha=20) == 1 + 0 + 1
    assert castings("wizard", 1, "magic-missile", features="universalist-school") == 1 + 1
    log = fight(hero("cleric", 3, "hold-person", wis=12, cha=20), distance=25)
    assert dcs(log)[0] == 10 + 2 + 1


@pytest.mark.parametrize(
    ("base", "written", "level"),
    [("cleric", {}, 2), ("wizard", {}, 3), ("wizard", {"level": 1}, 1)],
)
def test_a_spell_has_its_level_for_the_class_unless_one_is_written(base, written, level):
    caster = hero(base, 5, "hold-person", spells=[{"base": "hold-person"} | written])
    assert dcs(fight(caster, distance=25))[0] == 10 + level + 4


def test_an_unknown_spell_among_spell_levels_is_refused():
    with pytest.raises(Exception, match="fireball"):
        des.load(scenario(hero("wizard", 5, spell_levels={"firebal": 2})))


@pytest.mark.parametrize(
    ("level", "name", "bonus"),
    [
        (1, "inspire courage", 1),
        (5, "inspire courage", 2),
        (11, "inspire courage (move action)", 3),
    ],
)
def test_inspire_courage(level, name, bonus):
    friend = {"weapons": [SWORD], "orders": [{"do": "attack"}]}
    log = fight(hero("bard", level, name), friends=[friend])
    assert log.of("attack", actor="c0").pick("bonus") == [(bonus,)]
    assert harm(log) == [1 + bonus]


@pytest.mark.parametrize(
    ("keys", "rounds"),
    [
        ({"level": 1}, 4 + 3),
        ({"level": 1, "features": "extra-performance"}, 4 + 3 + 6),
        ({"level": 5}, 4 + 4 + 2 * 4),
        ({"level": 11, "quick_performance": False}, 4 + 6 + 2 * 10),
    ],
)
def test_a_performance_lasts_for_its_rounds(keys, rounds):
    friend = {"weapons": [SWORD], "orders": [{"do": "attack", "repeat": 32}]}
    log = fight(hero("bard", 1, "inspire courage") | keys, friends=[friend], rounds=32)
    assert sum(line["bonus"] > 0 for line in log.of("attack", actor="c0")) == rounds


def test_a_performance_ends_when_the_bard_is_stunned():
    stunner = SWORD | {"sure": True, "plus": {"condition": "stunned", "lasts": "1 round"}}
    foe = {"weapons": [stunner], "orders": [{"do": "attack", "target": "a"}], "initiative_bonus": 0}
    friend = {"weapons": [SWORD], "orders": [{"do": "attack"}]}
    log = fight(hero("bard", 1, "inspire courage"), [foe], [friend])
    assert log.of("attack", actor="c0").pick("bonus") == [(0,)]


def test_a_dirge_ends_with_the_performance():
    foe = {"weapons": [SWORD], "orders": [{"do": "attack", "repeat": 3}]}
    bard = hero("bard", 8, "dirge of doom", daily_performance=2)
    assert fight(bard, [foe], rounds=3).of("attack").pick("bonus") == [(-2,), (-2,), (0,)]


def test_from_level_7_a_performance_leaves_the_standard_action_but_no_full_attack():
    bard = hero("bard", 11, "inspire courage (move action)")
    bard["orders"].append({"do": "attack"})
    assert len(fight(bard).of("attack", actor="a")) == 1


@pytest.mark.parametrize(("foe", "bonus"), [({}, -2), ({"immune": "fear"}, 0)])
def test_dirge_of_doom(foe, bonus):
    attacker = foe | {"weapons": [SWORD], "orders": [{"do": "attack"}]}
    log = fight(hero("bard", 8, "dirge of doom"), [attacker])
    assert log.of("attack", actor="b0").pick("bonus") == [(bonus,)]


@pytest.mark.parametrize(
    ("level", "dice", "uses"), [(1, 1, 3 + 2), (5, 3, 3 + 2), (11, 6, 3 + 2 + 2)]
)
def test_channel_energy(level, dice, uses):
    log = fight(hero("cleric", level, "channel energy (to heal)"), friends=[HURT, HURT | UNDEAD])
    assert (healing(log, "c0"), healing(log, "c1")) == ([6 * dice], [])
    log = fight(hero("cleric", level, "channel energy (to harm)"), [UNDEAD, {}])
    assert (harm(log), harm(log, "b1")) == ([6 * dice + level], [])  # with the Sun domain
    assert dcs(log) == [10 + level // 2 + 2]
    assert castings("cleric", level, "channel energy (to heal)") == uses


@pytest.mark.parametrize(("selective", "healed"), [(True, 1), (False, 3)])
def test_selective_channeling_passes_over_as_many_enemies_as_the_cha_bonus(selective, healed):
    cleric = hero("cleric", 1, "channel energy (to heal)", selective_channeling=selective)
    log = fight(cleric, [HURT] * 3, [HURT])
    assert sum(len(healing(log, f"b{index}")) for index in range(3)) == healed
    assert healing(log, "c0") == [6]


@pytest.mark.parametrize(("sun", "total"), [(False, 10 + 4), (True, 10)])
def test_channel_resistance_counts_except_against_the_sun_domain(sun, total):
    ghoul = UNDEAD | {"saves": {"will": 0}, "saves_against": {"turned": 4}}
    log = fight(hero("cleric", 1, "channel energy (to harm)", sun_domain=sun), [ghoul])
    assert log.of("save").pick("total") == [(total,)]


def test_an_incorporeal_creature_takes_all_of_a_channel():
    log = fight(
        hero("cleric", 1, "channel energy (to harm)"), [UNDEAD | {"conditions": "incorporeal"}]
    )
    assert harm(log) == [6 + 1]


def test_the_printed_numbers_of_a_channel_are_final():
    printed = {"channel_dice": 2, "channel_dc": 12, "channel_uses": 4}
    features = [{"channel-negative-energy": printed}, "extra-channel", "improved-channel"]
    orders = [{"do": "cast", "with": "channel negative energy"}] * 6
    log = fight({"hp": 9, "features": features, "orders": orders}, rounds=6)
    assert (harm(log), dcs(log), harm(log, "a")) == ([12] * 4, [12] * 4, [])


def test_negative_energy_spares_friends_with_selective_channeling_and_heals_the_undead():
    spells = ["channel negative energy (selective)", "channel negative energy (to heal)"]
    cleric = hero("cleric", 1, *spells, features=["channel-negative-energy", "improved-channel"])
    log = fight(cleric, friends=[HURT, HURT | UNDEAD], rounds=2)
    assert (harm(log), harm(log, "c0"), dcs(log)) == ([6], [], [10 + 2 + 2])
    assert (healing(log, "c0"), healing(log, "c1")) == ([], [6])


@pytest.mark.parametrize(("level", "healed"), [(5, 8 + 5), (6, (8 + 5) * 3 // 2)])
def test_the_healing_domain_empowers_cures_from_level_6(level, healed):
    log = fight(hero("cleric", level, "cure-light-wounds", **HURT), distance=25)
    assert healing(log, "a") == [healed]


@pytest.mark.parametrize(("blow", "healed"), [(12, [4 + 2]), (5, [])])
def test_rebuke_death_heals_only_below_0(blow, healed):
    attack = {"do": "attack", "target": "c0"}
    foe = {"weapons": [SWORD | {"damage": blow}], "orders": [attack], "initiative_bonus": 200}
    cleric = hero("cleric", 5, orders=[{"do": "cast", "with": "rebuke death", "target": "c0"}])
    assert healing(fight(cleric, [foe], [{"hp": 10}]), "c0") == healed


@pytest.mark.parametrize(
    ("base", "feature", "power", "damage"),
    [
        ("druid", "weather-domain", "storm burst", 6 + 2),
        ("cleric", "fire-domain", "fire bolt", 6 + 2),
        ("cleric", "air-domain", "lightning arc", 6 + 2),
        ("cleric", "earth-domain", "acid dart", 6 + 2),
        ("druid", "water-domain", "icicle", 6 + 2),
        ("sorcerer", "elemental-bloodline", "elemental ray", 6 + 2),
        ("wizard", "evocation-school", "force missile", 4 + 2),
    ],
)
def test_a_first_power_at_level_5(base, feature, power, damage):
    assert harm(fight(hero(base, 5, power, features=feature), distance=25)) == [damage]
    assert castings(base, 5, power, features=feature) == 3 + 4


def test_a_storm_burst_gives_2_off_attacks():
    archer = {"weapons": [SWORD | {"base": "longbow"}], "orders": [{"do": "attack", "repeat": 2}]}
    log = fight(hero("druid", 1, "storm burst"), [archer], distance=25, rounds=2)
    assert log.of("attack", actor="b0").pick("bonus") == [(-2,), (0,)]


@pytest.mark.parametrize(
    ("base", "feature", "level", "energy", "resisted"),
    [
        ("sorcerer", "elemental-bloodline", 2, "fire", 0),
        ("sorcerer", "elemental-bloodline", 3, "fire", 10),
        ("sorcerer", "elemental-bloodline", 9, "fire", 20),
        ("cleric", "fire-domain", 5, "fire", 0),
        ("cleric", "air-domain", 6, "lightning", 10),
        ("cleric", "water-domain", 12, "cold", 20),
        ("druid", "venom-immunity", 9, "poison", 30),
    ],
)
def test_resistances(base, feature, level, energy, resisted):
    foe = {
        "spells": [{"name": "jet", "damage": 30, "damage_type": energy}],
        "orders": [{"do": "cast"}],
    }
    log = fight(hero(base, level, features=feature, hp=99), [foe], distance=25)
    assert sum(harm(log, "a")) == 30 - resisted


def test_an_elemental_blast_leaves_its_victim_vulnerable_through_the_next_turn():
    sorcerer = hero("sorcerer", 10, "elemental blast", "elemental ray", "elemental ray")
    log = fight(sorcerer, distance=30, rounds=3)
    assert dcs(log) == [10 + 5 + 5]
    assert harm(log) == [10 * 6, (6 + 5) * 3 // 2, 6 + 5]
    assert castings("sorcerer", 10, "elemental blast") == 1
    assert castings("sorcerer", 8, "elemental blast") == 0


def test_intense_spells_adds_to_one_ray_only():
    log = fight(hero("wizard", 11, "scorching-ray"), distance=25)
    assert harm(log) == [4 * 6, 4 * 6, 4 * 6, 5]


@pytest.mark.parametrize(
    ("level", "bonus", "damage", "ac"),
    [
        # A leopard has +2 Str and +2 natural armor.
        (5, 3 + 3, [6 + 3, 3 + 3, 3 + 3], 10 + 1 + 2),
        # A tiger has +4 Str, -2 Dex and +4 natural armor, and is Large.
        (11, 8 + 4 - 1, [12 + 4, 8 + 4, 8 + 4], 10 + 0 + 4 - 1),
    ],
)
def test_wild_shape(level, bonus, damage, ac):
    foe = {"weapons": [SWORD], "orders": [{"do": "attack"}]}
    druid = hero("druid", level, spells=[], conditions="wild-shaped", agent="default")
    druid |= {"weather_domain": False}
    log = fight(druid, [foe])
    assert log.of("attack", actor="a").pick("bonus") == [(bonus,)] * 3
    assert harm(log) == damage
    assert log.of("attack", actor="b0").pick("ac") == [(ac,)]


def test_a_druid_with_spells_left_keeps_its_shape():
    druid = hero("druid", 6, agent="default")
    assert not fight(druid).of("condition", condition="wild-shaped")


def test_wild_shape_takes_the_standard_action_and_a_tiger_pounces():
    druid = hero("druid", 6, spells=[], slots={1: 0}, agent="default", weather_domain=False)
    log = fight(druid, distance=30)
    assert log.of("condition", condition="wild-shaped")
    assert not log.of("attack")
    log = fight(druid | {"conditions": "wild-shaped"}, distance=30)
    assert log.of("attack").pick("bonus") == [(4 + 4 - 1 + 2,)] * 3


@pytest.mark.parametrize(("natural_spell", "spells"), [(True, 1), (False, 0)])
def test_casting_in_wild_shape_needs_natural_spell(natural_spell, spells):
    keys = {"conditions": "wild-shaped", "natural_spell": natural_spell}
    assert len(fight(hero("druid", 5, "barkskin", **keys), distance=25).of("cast")) == spells


@pytest.mark.parametrize(("feat", "bonus"), [(True, 4), (False, 0)])
def test_combat_casting(feat, bonus):
    wizard = hero("wizard", 5, "magic-missile", combat_casting=feat)
    log = fight(wizard, [{"weapons": [SWORD], "initiative_bonus": 200}])
    check = log.of("roll", rolled_for="concentration-check")[0]["values"]
    assert json.loads(check)["total"] == 10 + 5 + 4 + bonus


@pytest.mark.parametrize(("damage", "summons"), [(9, 1), (10, 0)])
def test_combat_casting_does_not_help_against_damage(damage, summons):
    # 10 + level 5 + Wis 7 reaches 10 + the damage + level 3, up to 9 damage.
    bow = SWORD | {"base": "longbow", "damage": damage, "sure": True}
    foe = {"weapons": [bow], "orders": [{"do": "attack"}]}
    druid = hero("druid", 5, "summon-natures-ally-iii", wis=24)
    assert len(fight(druid, [foe], rounds=2, distance=25).of("cast")) == summons


@pytest.mark.parametrize(
    ("focus", "spell", "dc"),
    [
        ("enchantment", {}, 10 + 3 + 4 + 1),
        ("enchantment + illusion", {}, 10 + 3 + 4 + 1),
        ("evocation", {}, 10 + 3 + 4),
        ("evocation", {"school": "evocation"}, 10 + 3 + 4 + 1),
        ("enchantment", {"dc": 15}, 15),
    ],
)
def test_spell_focus_goes_by_school_and_leaves_a_printed_dc(focus, spell, dc):
    keys = {"features": [{"spell-focus": focus}], "spells": [{"base": "hold-person"} | spell]}
    assert dcs(fight(hero("wizard", 5, "hold-person", **keys), distance=25))[0] == dc


@pytest.mark.parametrize(("level", "bonus"), [(5, 0), (7, 2), (11, 4)])
def test_spell_penetration(level, bonus):
    def gets_past(resistance):
        foe = {"spell_resistance": resistance}
        return bool(harm(fight(hero("wizard", level, "magic-missile"), [foe], distance=25)))

    assert gets_past(10 + level + bonus)
    assert not gets_past(10 + level + bonus + 1)


@pytest.mark.parametrize(("feat", "bonus"), [(True, 2), (False, 0)])
def test_augment_summoning(feat, bonus):
    druid = hero("druid", 5, "summon-natures-ally-iii", augment_summoning=feat)
    written = scenario(druid, [{"agent": "idle"}], rounds=3, distance=25)
    del written["sides"]["west"]["agent"]
    gores = play_with_dice(written, then=10).of("attack", ability="gore")
    assert gores[-1]["bonus"] == 4 + bonus  # the boar's is +4


def test_a_class_keeps_its_bonus_spells_in_another_game():
    wizard = hero("wizard", 1, *["magic-missile"] * 4, game="pathfinder")
    log = play(scenario(wizard, rounds=4, distance=25) | {"game": "d20"})
    assert len(log.of("cast")) == 1 + 1  # its school is a feature, and so is left out


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_class_fights_under_every_ruleset(ruleset):
    party = {name: {"base": name, "level": 12} for name in CLASSES}
    ogres = {"ogre": {"base": "ogre", "count": 5, "hp": 400}}
    sides = {"party": {"members": party}, "ogres": {"members": ogres}}
    written = {"game": "pathfinder", "sides": sides, "time_limit": "4 rounds"}
    log = play(written, ruleset=ruleset)
    assert {line["actor"] for line in log.of("cast")} >= set(CLASSES)


@pytest.mark.parametrize("base", CLASSES)
def test_every_level_loads(base):
    party = {f"m{level}": {"base": base, "level": level} for level in range(1, 13)}
    sides = {"party": {"members": party}, "ogres": {"members": {"ogre": "ogre"}}}
    warnings = des.load({"game": "pathfinder", "ruleset": "rounds", "sides": sides}).warnings
    assert all(warning.startswith("not played") for warning in warnings)


def test_channeling_reports_that_it_heals_no_fallen_enemy():
    members = {"a": {"base": "cleric", "level": 1}}
    sides = {"west": {"members": members}, "east": {"members": {"b": {"hp": 9}}}}
    sheet = des.sheet({"game": "pathfinder", "sides": sides}, "a")
    assert "healing enemies who are down" in " ".join(sheet.not_played)
