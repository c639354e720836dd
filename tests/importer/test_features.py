"""A pasted block's feats and class features are played, unless its numbers include them."""

import pytest
from arena import duel, play, play_with_dice

from des.config.resolve import bundled_features

NPC = """Wren CR 6
XP 2,400
Human {classes}
CG Medium humanoid (human)
Init +5
DEFENSE
AC 22, touch 16, flat-footed 17 (+6 armor, +5 Dex, +1 deflection)
hp 60 (7d10+14)
Fort +8, Ref +9, Will +5
OFFENSE
Speed 30 ft.
Melee {melee}
Ranged {ranged}
{lines}
STATISTICS
Str 16, Dex 20, Con 12, Int 10, Wis 12, Cha 14
Base Atk +7; CMB +10; CMD 26
Feats {feats}
{qualities}
"""
FIFTH = """Gate Knight
Medium humanoid, any alignment
Armor Class 12
Hit Points 40 (5d10 + 13)
Speed 30 ft.
STR DEX CON INT WIS CHA
16 (+3) 10 (+0) 12 (+1) 16 (+3) 10 (+0) 10 (+0)
Challenge 3 (700 XP)
{traits}
Actions
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (2d6) piercing damage{hit}
{actions}
"""
SPELLS = (
    "Spellcasting. The knight is a 5th-level spellcaster (spell save DC 14).\n"
    "1st level (2 slots): {}\n3rd level (1 slot): {}"
)
ARCHERY = "Deadly Aim, Manyshot, Point-Blank Shot, Precise Shot, Rapid Shot"
SWORD = "mwk longsword +11/+6 (1d8+3/19-20)"
BOW = "+1 composite longbow +13/+8 (1d8+4/x3)"


def npc(feats="Alertness", lines="", melee=SWORD, ranged=BOW, classes="fighter 7", qualities=""):
    return NPC.format(**locals())


def fifth(traits="", hit=".", actions=""):
    return FIFTH.format(**locals())


def one_round(text, weapon, target=None, distance=5):
    """One full attack in which every d20 shows 10, and every other die its highest face."""
    attacker = {"stat_block": text, "orders": [{"do": "attack", "with": weapon, "target": "b"}]}
    attacker |= {"agent": "default"}  # which takes the offers of features
    fight = duel(attacker, target, distance=distance, ruleset="rounds", time_limit="1 round")
    return play_with_dice(fight, then=10)


def bonuses(log):
    return [line["bonus"] for line in log.of("attack", actor="a")]


def harm(log):
    return sum(line["amount"] for line in log.of("damage", target="b"))


def test_an_archers_feats_are_played(entry):
    assert "left_out" not in entry(npc(ARCHERY))
    plain = one_round(npc(melee="-"), "composite longbow", distance=60)
    assert (bonuses(plain), harm(plain)) == ([13, 8], 2 * 12)
    # Rapid Shot and Deadly Aim are -2 each. There are four arrows, each with 4 more damage.
    skilled = one_round(npc(ARCHERY, melee="-"), "composite longbow", distance=60)
    assert (bonuses(skilled), harm(skilled)) == ([9, 9, 4], 4 * 16)


def test_no_other_feat_changes_a_printed_number():
    optional = {"power-attack", "deadly-aim", "rapid-shot", "manyshot", "point-blank-shot"}
    feats = [
        name.replace("-", " ").title()
        for name, feature in bundled_features.of_game("pathfinder").items()
        if feature.where.source.endswith("feats.yaml")
        and name not in {*optional, "two-weapon-rend", "stunning-fist", "deflect-arrows"}
        and "left_out" not in feature
    ]
    assert {"Toughness", "Dodge", "Weapon Finesse", "Double Slice"} <= set(feats)
    text = npc(", ".join(feats), melee="shortsword +9/+4 (1d6+3/19-20), dagger +9 (1d4+1/19-20)")
    log = one_round(text, "melee")
    assert (sorted(bonuses(log)), harm(log)) == ([4, 9, 9], 9 + 9 + 5)
    fight = duel({}, time_limit="1 round")
    fight["sides"]["west"]["members"]["a"] = {"stat_block": text}
    assert play(fight).of("join", actor="a")[0]["hp"] == 60
    for save, printed in (("fort", 8), ("ref", 9), ("will", 5)):
        club = {"base": "club", "plus": [{"save": save, "dc": 10, "damage": 1}]}
        foe = {"attack_bonus": 50, "weapons": [club], "orders": [{"do": "attack", "target": "a"}]}
        fight["sides"]["east"]["members"]["b"] |= foe
        log = play_with_dice(fight, then=10, ruleset="rounds")
        assert log.of("attack", actor="b")[0]["ac"] == 22
        assert log.of("save")[0]["total"] == 10 + printed


@pytest.mark.parametrize(
    ("melee", "lines"),
    [
        ("mwk longsword +9/+4 (1d8+8/19-20)", ""),
        ("mwk longsword +9/+4 (1d8+8/19-20) with Power Attack", ""),
        ("mwk longsword +9/+4* (1d8+8/19-20)", "* includes Power Attack"),
    ],
)
def test_a_printed_power_attack_is_not_taken_twice(entry, melee, lines):
    text = npc("Power Attack", lines, melee)
    assert "left_out" not in entry(text)
    assert any("include power attack" in note for note in entry(text)["guessed"])
    assert bonuses(one_round(text, "longsword")) == [9, 4]


def test_a_power_attack_that_is_not_printed_is_played():
    log = one_round(npc("Power Attack"), "longsword")
    assert (bonuses(log), harm(log)) == ([9, 4], 2 * (8 + 3 + 4))


def test_a_printed_rapid_shot_and_deadly_aim_are_not_taken_twice():
    text = npc(
        "Deadly Aim, Rapid Shot", melee="-", ranged="+1 composite longbow +9/+9/+4 (1d8+8/x3)"
    )
    log = one_round(text, "composite longbow", distance=60)
    assert (bonuses(log), harm(log)) == ([9, 9, 4], 3 * 16)


def test_a_feat_is_played_listed_or_dropped_by_its_exact_name(entry):
    found = entry(
        npc("DodgeB, Skill Focus (Swim), Whirlwind Attack, Greater Alertness, Cleave (1/day)")
    )
    assert found["features"] == ["dodge"]
    assert found["left_out"] == ["feats: whirlwind attack, greater alertness, cleave"]


@pytest.mark.parametrize(
    ("special", "features"),
    [
        ("rage (18 rounds/day)", [{"rage": {"daily_rage": 18}}]),
        ("smite evil 3/day (+2 attack and AC, +7 damage)", [{"smite-evil": {"daily_smites": 3}}]),
        ("favored enemy (elves +4, humanoids [orc] +2)", [{"favored-enemy": "elf +4, orc +2"}]),
        ("weapon training (heavy blades +1)", None),
        (
            "channel positive energy 6/day (DC 17, 3d6)",
            [{"channel-energy": {"channel_uses": 6, "channel_dice": 3, "channel_dc": 17}}],
        ),
        (
            "bardic performance 19 rounds/day (move action; fascinate [DC 15], inspire courage +2)",
            [
                {"bardic-performance": {"daily_performance": 19}},
                "quick-performance",
                "inspire-courage",
            ],
        ),
        (
            "flurry of blows, stunning fist (7/day, DC 14)",
            ["flurry-of-blows", {"stunning-fist": {"daily_stuns": 7}}],
        ),
    ],
)
def test_class_features_have_their_printed_numbers(entry, special, features):
    text = npc("Extra Rage, Stunning Fist" if "stun" in special else "Extra Rage")
    text = text.replace("\nSTATISTICS", f"Special Attacks {special}\nSTATISTICS")
    found = entry(text)
    assert [found.get(key) for key in ("features", "left_out", "guessed")] == [features, None, None]
    assert play(duel({"stat_block": text, "agent": "default"}, time_limit="1 round"))


@pytest.mark.parametrize(
    "special",
    [
        "smite evil 3/day (only in daylight)",
        "channel negative energy 6/day (DC 17, 3d8)",
        "favored enemy (evil outsiders +2)",
        "divine bond (mount)",
        "fascinate (DC 15)",
    ],
)
def test_a_class_feature_with_other_words_is_reported(entry, special):
    found = entry(npc(lines=f"Special Attacks {special}"))
    assert "features" not in found
    assert special.startswith(found["left_out"][0])


def test_a_number_that_a_feature_cannot_take_is_noted(entry):
    special = "Special Attacks smite evil 1/day (+2 attack and AC, +2 damage)"
    found = entry(npc(lines=special, classes="paladin 2/fighter 5"))
    assert "its smite evil has 7 for its damage, and not 2" in found["guessed"]


@pytest.mark.parametrize(
    ("special", "expected"),
    [
        ("rage (18 rounds/day)", [13, 8]),
        ("smite evil 3/day (+2 attack and AC, +7 damage)", [13, 8]),
        ("favored enemy (orcs +4)", [15, 10]),
    ],
)
def test_class_features_change_the_attacks(special, expected):
    text = npc(lines=f"Special Attacks {special}")
    assert bonuses(one_round(text, "longsword", {"type": ["orc", "evil"], "level": 7})) == expected


def test_a_printed_flurry_is_not_lengthened():
    melee = "unarmed strike +10/+5 (1d8+3) or flurry of blows +8/+8/+3 (1d8+3)"
    text = npc(lines="Special Attacks flurry of blows", melee=melee, classes="monk 7")
    assert bonuses(one_round(text, "flurry of blows")) == [8, 8, 3]


@pytest.mark.parametrize("game", ["5e", "d20", "old-school"])
def test_a_block_with_features_plays_under_another_game(game):
    special = "Special Attacks smite evil 3/day"
    text = npc("Power Attack, Improved Critical (longsword)", special)
    assert play(duel({"stat_block": text}, game=game, time_limit="1 round"))


SURGE = (
    "Action Surge (Recharges after a Short or Long Rest). On its turn, the knight can take one"
    " additional action."
)
SMITE = (
    "Divine Smite. When the knight hits with a melee weapon attack, it can expend a spell slot to"
    " deal an extra 2d8 radiant damage to the target.\n"
)


def fifth_round(text):
    knight = {"stat_block": text, "agent": "default"}
    return play_with_dice(duel(knight, ruleset="rounds", time_limit="1 round"), then=10)


def test_fifth_edition_class_features_are_played(entry):
    assert bonuses(fifth_round(fifth(SURGE))) == [5, 5]
    # Its highest slot is of level 3, which gives 4d8.
    smiter = fifth(SMITE + SPELLS.format("detect magic", "tongues"))
    assert harm(fifth_round(smiter)) == 12 + 32
    wind = "Second Wind (1/Short Rest). As a bonus action, the knight can regain {} hit points."
    assert entry(fifth(wind.format("10 (1d10 + 5)")))["features"] == ["second-wind"]
    assert entry(fifth(wind.format(20)))["spells"][0]["healing"] == 20


@pytest.mark.parametrize(
    "trait",
    [SURGE.replace("one", "two"), SURGE.replace("Recharges after a", "3/Day or"), SMITE],
)
def test_a_fifth_edition_feature_with_other_words_or_no_slots_is_reported(entry, trait):
    found = entry(fifth(trait))
    assert "features" not in found
    assert trait.lower().startswith(found["left_out"][0])


def test_a_pasted_mage_plays_shield_and_counterspell(entry):
    mage = fifth(SPELLS.format("shield", "counterspell"))
    assert "left_out" not in entry(mage)
    for foe, order, reaction in (
        ({"attack_bonus": 3, "weapons": "club"}, {"do": "attack"}, "shield spell"),
        (
            {"spells": "fireball", "slots": {3: 1}},
            {"do": "cast", "with": "fireball"},
            "counterspell",
        ),
    ):
        foe |= {"orders": [order | {"target": "a"}]}
        fight = duel({"stat_block": mage, "agent": "default", "ac": 12}, foe, ruleset="rounds")
        log = play_with_dice(fight | {"time_limit": "1 round"}, then=10)
        assert any(reaction in line.values() for line in log)
        assert not log.of("damage", target="a")
