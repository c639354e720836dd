"""The spellcasting classes of `5e`, held to arithmetic from the System Reference Document 5.1."""

import pytest
from arena import RULESETS, Log, brawl, play, play_with_dice

import des

CLASSES = ["bard", "cleric", "druid", "sorcerer", "warlock", "wizard"]
FIRST, LAST = {"initiative_bonus": 50}, {"initiative_bonus": -50}
# With every die showing 10, or its highest face, this attack totals 10 + its bonus.
CLUB = {"name": "cudgel", "kind": "one-handed", "damage": 5, "attack_bonus": 0}
FRAIL = {"save": -50}  # it fails every save
RING = ([45, 0], [55, 0], [50, -5], [50, 10])  # round the squares [50, 0] and [50, 5]
SCORES = ("str", "dex", "con", "int", "wis", "cha")


def scene(west, east, rounds=1, **scenario):
    limits = {"game": "5e", "ruleset": "rounds", "time_limit": f"{rounds} rounds"}
    return brawl(west, east, **limits | scenario)


def hero(base, level, *orders, **keys):
    """A member of a class, who goes first, takes the usual offers and does only as ordered."""
    return {"base": base, "level": level, "orders": list(orders)} | FIRST | keys


def fight(west, east, rounds=1, die=10, **scenario) -> Log:
    """Play a fight in which every die shows `die`, or its highest face if that is lower."""
    written = scene(west, east, rounds, **scenario)
    written["agents"] = {"patient": {"lines": [{"do": "wait"}]}}
    for side, members in zip(written["sides"].values(), (west, east), strict=True):
        side["agent"] = "patient"
        side["members"] |= {name: keys for name, keys in members.items() if "base" in keys}
    return play_with_dice(written, then=die)


def cast(spell, target="b", **keys):
    return {"do": "cast", "with": spell, "target": target} | keys


def striker(bonus, target="a", **keys):
    orders = [{"do": "attack", "target": target, "repeat": 9}]
    return {"weapons": [CLUB | {"attack_bonus": bonus}], "orders": orders} | LAST | keys


def caster(*spells, target="a", **keys):
    orders = [cast(spell["name"], target) for spell in spells]
    return {"spells": list(spells), "orders": orders} | LAST | keys


def amounts(log, event="damage", target="b"):
    return [line["amount"] for line in log.of(event, target=target)]


def left_in(log, pool, actor="a"):
    return [line["remaining"] for line in log.of("pool", actor=actor, pool=pool)]


# Hit points: the die's top at level 1 and its fixed value after, each + 2 for Con 14 or 15.
D8 = {1: 8 + 2, 5: 10 + 4 * (5 + 2), 11: 10 + 10 * (5 + 2)}
D6 = {1: 6 + 2, 5: 8 + 4 * (4 + 2), 11: 8 + 10 * (4 + 2)}
HP = dict.fromkeys(CLASSES, D8) | {"wizard": D6, "sorcerer": {k: D6[k] + k for k in D6}}
AC = {
    "bard": {1: 11 + 2, 5: 12 + 2, 11: 12 + 2},
    "cleric": {1: 16 + 2, 5: 17 + 2, 11: 18 + 2},
    "druid": {1: 11 + 2 + 2, 5: 12 + 2 + 2, 11: 12 + 2 + 2},
    "sorcerer": dict.fromkeys(D6, 13 + 2),
    "warlock": {1: 11 + 2, 5: 12 + 2, 11: 12 + 2},
    "wizard": dict.fromkeys(D6, 10 + 2),
}
PROFICIENCY = {1: 2, 5: 3, 11: 4}
CASTING = {1: 3, 5: 4, 11: 5}  # scores of 16, 18 and 20
# The bonus of each score, where None is the casting score; and the two proficient saves.
SAVES = {
    "bard": ((-1, 2, 2, 0, 1, None), "dex cha"),
    "cleric": ((2, 0, 2, -1, None, 1), "wis cha"),
    "druid": ((-1, 2, 2, 1, None, 0), "int wis"),
    "sorcerer": ((-1, 2, 2, 0, 1, None), "con cha"),
    "warlock": ((-1, 2, 2, 0, 1, None), "wis cha"),
    "wizard": ((-1, 2, 2, None, 1, 0), "int wis"),
}
# Its cantrip, and the damage of each hit with the highest dice.
CANTRIPS = {
    "bard": ("vicious-mockery", {1: [4], 5: [2 * 4], 11: [3 * 4]}),
    "cleric": ("sacred-flame", {1: [8], 5: [2 * 8], 11: [3 * 8]}),
    "druid": ("produce-flame", {1: [8], 5: [2 * 8], 11: [3 * 8]}),
    "sorcerer": ("fire-bolt", {1: [10], 5: [2 * 10], 11: [3 * 10 + 5]}),
    "warlock": ("eldritch-blast", {1: [10], 5: [10 + 4] * 2, 11: [10 + 5] * 3}),
    "wizard": ("fire-bolt", {1: [10], 5: [2 * 10], 11: [3 * 10 + 5]}),
}
SLOTS = {1: {1: 2}, 5: {1: 4, 2: 3, 3: 2}, 11: {1: 4, 2: 3, 3: 3, 4: 3, 5: 2, 6: 1}}
PACT_SLOTS = {1: {1: 1}, 5: {3: 2}, 11: {5: 3}}
each_class = pytest.mark.parametrize("name", CLASSES)
each_level = pytest.mark.parametrize("level", [1, 5, 11])


@each_class
@each_level
def test_hit_points_armor_class_and_saves(name, level):
    tests = [{"roll": "save", "save": score, "with": {"dc": -50}} for score in SCORES]
    foe = striker(
        -50, triggers={"tests": {"when": "attacks", "then": {"to": "target", "then": tests}}}
    )
    log = fight({"a": hero(name, level)}, {"b": foe})
    assert log.of("join", actor="a").pick("hp") == [(HP[name][level],)]
    assert log.of("attack").pick("ac") == [(AC[name][level],)]
    bonuses, proficient = SAVES[name]
    assert [line["total"] - 10 for line in log.of("save")] == [
        (CASTING[level] if bonus is None else bonus) + PROFICIENCY[level] * (score in proficient)
        for score, bonus in zip(SCORES, bonuses, strict=True)
    ]


@each_class
@each_level
def test_one_cantrip_a_round_with_its_own_score(name, level):
    spell, damage = CANTRIPS[name]
    casting_score = SCORES[SAVES[name][0].index(None)]
    higher = {score: 30 for score in ("int", "wis", "cha") if score != casting_score}
    keys = higher | {"pools": {"sorcery_points": 0}} if name == "sorcerer" and level > 1 else higher
    log = fight({"a": hero(name, level, cast(spell, repeat=9), **keys)}, {"b": FRAIL}, rounds=2)
    assert amounts(log) == 2 * damage[level]
    bonuses = {line["bonus"] for line in log.of("attack")} | {s["dc"] - 8 for s in log.of("save")}
    assert bonuses == {PROFICIENCY[level] + CASTING[level]}


@each_class
@each_level
def test_the_slots_of_each_level(name, level):
    spark = {"name": "spark", "damage": "1000 * spell_level"}
    member = hero(name, level, spells=[spark], agent="default", weapons="unarmed")
    if name == "sorcerer":
        member |= {
            "features": {"font-of-magic": False, "quickened-spell": False, "twinned-spell": False}
        }
    log = fight({"a": member}, {"b": {}}, rounds=20)
    cast_at = [amount // 1000 for amount in amounts(log) if amount >= 1000]
    expected = (PACT_SLOTS if name == "warlock" else SLOTS)[level]
    assert {slot: cast_at.count(slot) for slot in cast_at} == expected


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_class_fights_under_every_ruleset(ruleset):
    party = {name: {"base": name, "level": 11} for name in CLASSES}
    foes = {"foe": {"hp": 5000, "weapons": [CLUB], "count": 2}}
    sides = {"party": {"members": party}, "foes": {"members": foes}}
    log = play({"game": "5e", "sides": sides, "time_limit": "3 rounds"}, ruleset=ruleset)
    assert {line["actor"] for line in log.of("action", action="cast")} == set(CLASSES)


@each_class
def test_every_level_loads(name):
    members = {f"level-{level}": {"base": name, "level": level} for level in range(1, 13)}
    sides = {"party": {"members": members}, "foes": {"members": {"post": {"hp": 1}}}}
    assert len(des.load({"game": "5e", "ruleset": "rounds", "sides": sides}).plan.recruits) == 13


def test_a_written_armor_class_is_final():
    log = fight({"a": hero("sorcerer", 1, ac=17)}, {"b": striker(-50)})
    assert log.of("attack").pick("ac") == [(17,)]


# The reaction spells.


def test_shield_lasts_through_the_round_and_takes_the_lowest_slot():
    wizard = hero("wizard", 3, slots={1: 1, 2: 1})
    log = fight({"a": wizard}, {"b": striker(6, attacks=2)}, rounds=3)
    assert log.of("attack").pick("ac", "hit") == [(17, False)] * 4 + [(12, True)] * 2
    assert [p for (p,) in log.of("pool", actor="a").pick("pool") if "slots" in p] == [
        "spell_slots_1",
        "spell_slots_2",
    ]


def test_shield_is_not_wasted_on_a_blow_that_hits_anyway():
    assert not fight({"a": hero("wizard", 1)}, {"b": striker(7)}).of("offer")


def test_shield_needs_a_voice():
    wizard = hero("wizard", 1, conditions="silenced")
    assert amounts(fight({"a": wizard}, {"b": striker(6)}), target="a") == [5]


def test_shield_stops_each_magic_missile_of_the_round():
    mage = caster({"base": "magic-missile", "name": "darts"})
    log = fight({"a": hero("wizard", 1)}, {"b": mage, "c": mage})
    assert (len(log.of("cast")), len(log.of("offer"))) == (2, 1)
    assert not log.of("damage")


@pytest.mark.parametrize(
    ("spell_level", "slots", "die", "paid", "is_countered"),
    [
        (3, {3: 1, 5: 1}, 1, 3, True),
        (4, {3: 1, 5: 1}, 1, 5, True),
        (5, {3: 1}, 11, 3, True),  # 11 + 4 against 10 + 5
        (5, {3: 1}, 10, 3, False),
    ],
)
def test_counterspell(spell_level, slots, die, paid, is_countered):
    mage = caster({"name": "zap", "level": spell_level, "damage": 1})
    log = fight({"a": hero("wizard", 5, slots=slots)}, {"b": mage}, die=die)
    assert left_in(log, f"spell_slots_{paid}") == [0]
    assert amounts(log, target="a") == ([] if is_countered else [1])


@pytest.mark.parametrize(("keys", "distance"), [({"kind": "breath"}, 5), ({}, 65)])
def test_counterspell_stops_no_breath_and_nothing_far_off(keys, distance):
    mage = caster({"name": "zap", "level": 3, "damage": 1} | keys)
    log = fight({"a": hero("wizard", 5)}, {"b": mage}, distance=distance)
    assert amounts(log, target="a") == [1]


@pytest.mark.parametrize(("save", "damage"), [(4, 4 * 10), (5, 4 * 10 // 2)])
def test_hellish_rebuke_from_a_third_level_slot(save, damage):
    log = fight({"a": hero("warlock", 5)}, {"b": striker(20, save=save)}, rounds=3)
    assert amounts(log) == [damage] * 2  # against DC 15, and it has two slots


def test_a_monster_with_slots_has_the_reaction_spells():
    mage = {"ac": 12, "slots": {1: 1}, "spells": "shield"}
    assert fight({"a": mage}, {"b": striker(6)}).of("attack").pick("ac") == [(17,)]


def test_a_pasted_mage_has_the_reaction_spells():
    block = """Hedge Mage
    Medium humanoid, neutral
    Armor Class 12
    Hit Points 40 (9d8)
    Speed 30 ft.
    STR DEX CON INT WIS CHA
    9 (-1) 14 (+2) 11 (+0) 17 (+3) 12 (+1) 11 (+0)
    Challenge 1 (200 XP)
    Spellcasting. It is a 5th-level spellcaster (spell save DC 14). It has these spells prepared:
    1st level (4 slots): shield
    Actions
    Dagger. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 2 (1d4) piercing damage.
    """
    written = scene({"a": {}}, {"b": striker(6)})
    written["sides"]["west"] = {"members": {"a": {"stat_block": block}}}
    assert play_with_dice(written, then=10).of("attack", actor="b").pick("ac") == [(17,)]


# The bard.


@pytest.mark.parametrize(("level", "die", "uses"), [(1, 6, 3), (5, 8, 4), (11, 10, 5)])
def test_bardic_inspiration_adds_its_die_once_each(level, die, uses):
    bard = hero("bard", level, cast("bardic inspiration", "c", repeat=9))
    log = fight({"a": bard, "c": striker(0, "b", attacks=2)}, {"b": {"ac": 12}}, rounds=6)
    bonuses = [line["bonus"] for line in log.of("attack")]
    assert bonuses == [die, 0] * uses + [0, 0] * (6 - uses)


def test_bardic_inspiration_helps_a_save_and_leaves_the_action_for_a_spell():
    bard = hero("bard", 1, cast("bardic inspiration", "c"), cast("thunderwave"))
    mage = caster({"name": "zap", "damage": 1, "save": "wis negates", "dc": 12}, target="c")
    log = fight({"a": bard, "c": {"at": [-30, 0]}}, {"b": mage})
    assert log.of("save", actor="c").pick("total") == [(10 + 6,)]
    assert len(log.of("cast", actor="a")) == 2


def test_cutting_words_takes_a_reaction():
    log = fight({"a": hero("bard", 5)}, {"b": striker(5, attacks=2)})
    assert log.of("attack").pick("bonus", "hit") == [(5 - 8, False), (5, True)]
    assert left_in(log, "inspirations") == [3]


@pytest.mark.parametrize(("feet", "bonuses"), [(55, [5 - 8, 5, 5, 5]), (60, [5] * 4)])
def test_cutting_words_guards_a_friend_once_a_round(feet, bonuses):
    party = {"a": hero("bard", 5, at=[-feet, 0]), "c": {"ac": 14, "at": [0, 0]}}
    foes = {name: striker(5, "c", attacks=2, at=at) for name, at in (("b", [5, 0]), ("d", [5, 5]))}
    log = fight(party, foes)
    assert [line["bonus"] for line in log.of("attack")] == bonuses
    assert left_in(log, "inspirations") == [3] * (feet == 55)


def test_jack_of_all_trades_helps_initiative():
    log = fight({"a": {"base": "bard", "level": 9}}, {"b": {}})
    assert log.of("tie", actor="a").pick("roll") == [(10 + 2 + 4 // 2,)]


# The cleric.


def test_disciple_of_life_and_blessed_healer():
    cleric = hero("cleric", 6, cast("cure-wounds (level 2)", "c"), current_hp=1)
    log = fight({"a": cleric, "c": {"current_hp": 1}}, {"b": {}})
    assert amounts(log, "heal", "c") == [2 * 8 + 4 + (2 + 2)]
    assert amounts(log, "heal", "a") == [2 + 2]


def test_blessed_healer_gives_nothing_for_healing_oneself():
    cleric = hero("cleric", 6, cast("cure-wounds", "a"), current_hp=1)
    assert amounts(fight({"a": cleric}, {"b": {}}), "heal", "a") == [8 + 4 + 3]


@pytest.mark.parametrize(("level", "destroyed"), [(2, ""), (5, "b"), (8, "bc"), (11, "bcd")])
def test_turning_and_destroying_undead(level, destroyed):
    ratings = {"b": "1/2", "c": 1, "d": 2, "e": 3}
    foes = {name: FRAIL | {"type": "undead", "challenge": cr} for name, cr in ratings.items()}
    log = fight({"a": hero("cleric", level, cast("turn undead"))}, foes | {"living": FRAIL})
    assert {line["actor"] for line in log.of("dead")} == set(destroyed)
    turned = {line["actor"] for line in log.of("condition", condition="turned")}
    assert turned == set(ratings) - set(destroyed)


@pytest.mark.parametrize(("level", "uses"), [(1, 0), (5, 1), (11, 2)])
def test_the_uses_of_channel_divinity(level, uses):
    zombie = {"type": "undead", "save": 50}
    orders = [cast("turn undead", repeat=9)] if uses else []
    log = fight({"a": hero("cleric", level, *orders)}, {"b": zombie}, rounds=3)
    assert len(log.of("cast")) == uses


def test_preserve_life_shares_its_hit_points_and_stops_at_half():
    friends = {"c": {"hp": 40, "current_hp": 4}, "d": {"hp": 40, "current_hp": 12}}
    friends |= {"e": {"hp": 40, "current_hp": 20}}
    log = fight({"a": hero("cleric", 5, cast("preserve life", "c"))} | friends, {"b": {}})
    assert log.of("heal").pick("target", "amount") == [("c", 16), ("d", 8)]


def test_divine_strike_is_once_a_turn():
    cleric = hero("cleric", 8, {"do": "attack"}, attacks=2)
    assert amounts(fight({"a": cleric}, {"b": {}})) == [6 + 2, 8, 6 + 2]


def test_the_agent_keeps_healing_word_for_the_fallen():
    cleric = hero("cleric", 1, agent="default", spells=["healing-word", "sacred-flame"])
    friends = {"c": {"hp": 30, "current_hp": 0}, "d": {"hp": 30, "current_hp": 12}}
    log = fight({"a": cleric} | friends, {"b": striker(-50, "d")}, rounds=3)
    assert log.of("heal").pick("target") == [("c",)]


# The druid.

BEAST_WEAPONS = {2: "wolf bite", 5: "hooves", 11: "dire wolf bite"}


@pytest.mark.parametrize(
    ("level", "hp", "ac", "bonus", "damage"),
    [(2, 11, 13, 4, 2 * 4 + 2), (5, 19, 11, 6, 2 * 6 + 4), (11, 37, 14, 5, 2 * 6 + 3)],
)
def test_wild_shape_has_the_beasts_numbers_until_its_hit_points_go(level, hp, ac, bonus, damage):
    druid = hero(
        "druid", level, cast("wild shape", "a"), {"do": "attack", "with": BEAST_WEAPONS[level]}
    )
    foe = striker(50, save=50) | {"weapons": [CLUB | {"attack_bonus": 50, "damage": hp // 2 + 2}]}
    log = fight({"a": druid}, {"b": foe}, rounds=3)
    assert [line["ac"] for line in log.of("attack", actor="b")] == [ac, ac, 16]
    assert log.of("attack", actor="a").pick("bonus") == [(bonus,)]
    assert amounts(log) == [damage]
    hurt = [line["hp"] for line in log.of("damage", target="a")]
    assert hurt[0] - hurt[1] == 2 * (hp // 2 + 2) - hp  # what is left over reaches the druid
    assert left_in(log, "wild_shapes") == [1]


def test_a_beast_casts_no_spell():
    druid = hero("druid", 2, cast("wild shape", "a"), cast("produce-flame"))
    assert len(fight({"a": druid}, {"b": {}}, rounds=3).of("cast")) == 1


@pytest.mark.parametrize(
    ("name", "harm", "taken"), [("druid", "poison", 0), ("warlock", "fire", 5)]
)
def test_natures_ward_and_fiendish_resilience(name, harm, taken):
    mage = caster({"name": "zap", "damage": 10, "damage_type": harm})
    assert sum(amounts(fight({"a": hero(name, 10)}, {"b": mage}), target="a")) == taken


# The sorcerer.


@pytest.mark.parametrize("level", [5, 11])
def test_a_quickened_spell_leaves_the_action_for_a_cantrip(level):
    orders = [cast("magic-missile"), cast("fire-bolt")]
    log = fight({"a": hero("sorcerer", level, *orders)}, {"b": {}})
    assert len(log.of("cast")) == 2
    assert left_in(log, "sorcery_points") == [level - 2]


def test_a_quickened_spell_allows_no_second_spell_of_a_level():
    sorcerer = hero("sorcerer", 5, cast("magic-missile", repeat=2))
    assert len(fight({"a": sorcerer}, {"b": {}}).of("cast")) == 1


def test_a_twinned_fire_bolt_rolls_for_each_target():
    sorcerer = hero("sorcerer", 3, cast("twinned fire bolt"))
    log = fight({"a": sorcerer}, {"b": {"ac": 15}, "c": {"ac": 16}})
    assert log.of("attack").pick("target", "hit") == [("b", True), ("c", False)]
    assert (amounts(log), left_in(log, "sorcery_points")) == ([10], [2])


def test_twinned_haste_takes_three_points():
    sorcerer = hero("sorcerer", 5, cast("twinned haste", "c"), spells="haste")
    log = fight({"a": sorcerer, "c": {}}, {"b": {}})
    assert {line["actor"] for line in log.of("condition", condition="haste")} == {"a", "c"}
    assert left_in(log, "sorcery_points") == [2]


def test_a_heightened_spell_hinders_one_target():
    sorcerer = hero("sorcerer", 10, cast("hold-person (level 3)"), quickened_spell=False)
    written = scene({"a": {}}, {"b": {}, "c": {}})
    written["sides"]["west"] = {"members": {"a": sorcerer}}
    log = play_with_dice(written, 1, 1, 1, 9, 3, 8, then=1)  # three for initiative
    assert log.of("save").pick("total")[:2] == [(3,), (8,)]
    assert left_in(log, "sorcery_points") == [7]


def test_points_become_a_slot_when_none_is_left():
    sorcerer = hero("sorcerer", 5, cast("fireball"), slots={3: 1}, pools={"spell_slots_3": 0})
    log = fight({"a": sorcerer}, {"b": FRAIL}, rounds=2, distance=60)
    assert (amounts(log), left_in(log, "sorcery_points")) == ([8 * 6], [0])


@pytest.mark.parametrize(
    ("features", "spell", "damage"),
    [
        ([], "scorching-ray", 3 * 12 + 4),
        ([], "shocking-grasp", 16),
        (["blue-dragon-ancestor"], "shocking-grasp", 16 + 4),
        (["blue-dragon-ancestor"], "fire-bolt", 20),
    ],
)
def test_elemental_affinity_adds_to_one_roll_of_its_type(features, spell, damage):
    sorcerer = hero("sorcerer", 6, cast(spell), features=features)
    assert sum(amounts(fight({"a": sorcerer}, {"b": {}}))) == damage


def test_a_dragon_ancestor_adds_nothing_before_level_6():
    assert amounts(fight({"a": hero("sorcerer", 4, cast("fire-bolt"))}, {"b": {}})) == [10]


# The warlock.


def test_repelling_blast_pushes_for_each_beam():
    log = fight({"a": hero("warlock", 5, cast("eldritch-blast"))}, {"b": {}}, distance=30)
    assert len(log.of("move", actor="b")) == 20 // 5


def test_dark_ones_blessing():
    log = fight({"a": hero("warlock", 5, cast("eldritch-blast"))}, {"b": {"hp": 1}, "c": {}})
    assert left_in(log, "temporary_hp") == [5 + 4]


def test_dark_ones_own_luck_is_once_between_rests():
    zap = {"name": "zap", "level": 0, "damage": 1, "save": "int negates", "dc": 12}
    log = fight({"a": hero("warlock", 6)}, {"b": caster(zap), "c": caster(zap)}, distance=70)
    assert log.of("save", actor="a").pick("total") == [(20,), (10,)]


def test_the_mystic_arcanum_is_cast_once_with_no_slot():
    warlock = hero("warlock", 11, cast("circle-of-death", repeat=2))
    log = fight({"a": warlock}, {"b": FRAIL}, rounds=2, distance=100)
    assert (amounts(log), left_in(log, "spell_slots_5")) == ([8 * 6], [])


def test_the_invocations_of_a_blade():
    features = ["thirsting-blade", "lifedrinker", "armor-of-shadows", "fiendish-vigor"]
    orders = [{"do": "attack"}, cast("false-life", "a")]
    warlock = hero("warlock", 12, *orders, features=features, armor={"bonus": 0})
    log = fight({"a": warlock}, {"b": striker(-50)}, rounds=2)
    assert amounts(log) == [4 + 2, 5] * 2
    assert log.of("attack", actor="b")[0]["ac"] == 13 + 2
    assert left_in(log, "temporary_hp") == [4 + 4]


# The wizard.


@pytest.mark.parametrize(("level", "hurt"), [(1, set()), (2, {"b", "d"})])
def test_sculpt_spells_lets_the_agent_burn_a_melee(level, hurt):
    wizard = hero("wizard", level, agent="default", spells="fireball", slots={3: 1}, at=[0, 0])
    friends = {name: {"at": at} for name, at in zip("cefg", RING, strict=True)}
    foes = {"b": striker(-50, "c", at=[50, 0]), "d": striker(-50, "c", at=[50, 5])}
    log = fight({"a": wizard} | friends, foes)
    assert {line["target"] for line in log.of("damage")} == hurt


@pytest.mark.parametrize(("level", "damage"), [(5, []), (6, [2 * 6 // 2])])
def test_potent_cantrip(level, damage):
    wizard = hero("wizard", level, cast("acid-splash"))
    assert amounts(fight({"a": wizard}, {"b": {"save": 50}}, distance=30)) == damage


@pytest.mark.parametrize(("spell", "damage"), [("fireball", 8 * 6 + 5), ("acid-splash", 2 * 6)])
def test_empowered_evocation(spell, damage):
    wizard = hero("wizard", 10, cast(spell))
    assert amounts(fight({"a": wizard}, {"b": FRAIL}, distance=50)) == [damage]


@pytest.mark.parametrize(
    ("level", "left", "regained"),
    [(1, {1: 0}, {1: 1}), (5, {1: 0, 2: 0}, {1: 1, 2: 1}), (11, {1: 0, 5: 0, 6: 0}, {1: 1, 5: 1})],
)
def test_recovering_slots_once_a_day(level, left, regained):
    pools = {f"spell_slots_{slot}": count for slot, count in left.items()}
    rest = {"when": "begins a turn", "if": "recover_slots_left", "then": {"roll": "recover-slots"}}
    log = fight({"a": hero("wizard", level, pools=pools, triggers={"rest": rest})}, {"b": {}}, 2)
    changes = {slot: left_in(log, f"spell_slots_{slot}") for slot in left}
    assert changes == {slot: [regained[slot]] if slot in regained else [] for slot in left}
