"""What a block prints for its own game: spells, initiative, legendary actions, holds and more."""

import pytest
from arena import brawl, duel, play, play_with_dice

import des

FIFTH = """Reef Tyrant
Large monstrosity, unaligned
Armor Class 14{initiative}
Hit Points 40 (5d10 + 13)
Speed {speed}
STR DEX CON INT WIS CHA
16 (+3) 10 (+0) 12 (+1) 10 (+0) 10 (+0) 10 (+0)
Challenge 6 (2,300 XP)
{traits}
Actions
Bite. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (2d6) piercing damage{hit}
{actions}
"""
PATHFINDER = """Ash Seer CR 6
LE Medium humanoid (human)
Init +6; Senses darkvision 60 ft.
AC 19, touch 12, flat-footed 17 (+4 armor, +2 Dex, +2 natural, +1 shield)
hp 52 (8d8+16)
Fort +4, Ref +4, Will +7
Speed 30 ft.
Melee {melee}
{lines}
STATISTICS
Str 10, Dex 14, Con 14, Int 18, Wis 12, Cha 10
Base Atk +4; CMB +4; CMD 16
"""
THIRD = """Bog Brute
Size/Type:\tLarge Giant
Hit Dice:\t5d8+15 (37 hp)
Initiative:\t+1
Speed:\t30 ft. (6 squares)
Armor Class:\t16 (-1 size, +1 Dex, +6 natural), touch 10, flat-footed 15
Base Attack/Grapple:\t+3/+12
Attack:\tClaw +7 melee (1d6+5) or javelin +3 ranged (1d8+5)
Full Attack:\t2 claws +7 melee (1d6+5) and bite +2 melee (1d8+2); or javelin +3 ranged (1d8+5)
Space/Reach:\t10 ft./10 ft.
Special Attacks:\tMud bath
Special Qualities:\tDarkvision 60 ft., damage reduction 5/magic, resistance to cold 10 and acid 5
Saves:\tFort +7, Ref +2, Will +1
Abilities:\tStr 21, Dex 12, Con 16, Int 6, Wis 10, Cha 7
Skills:\tSwim +9
Challenge Rating:\t3
"""
LEGENDARY = """Legendary Actions
The tyrant can take 2 legendary actions, choosing from the options below. The tyrant regains spent \
legendary actions at the start of its turn.
Detect. The tyrant makes a Wisdom (Perception) check.
"""


def fifth(hit=".", traits="", actions="", speed="30 ft.", initiative=""):
    return FIFTH.format(hit=hit, traits=traits, actions=actions, speed=speed, initiative=initiative)


def pathfinder(lines="", melee="dagger +4 (1d4/19-20)"):
    return PATHFINDER.format(lines=lines, melee=melee)


def cast(text, spell, *dice, then, target=None):
    caster = {"stat_block": text, "orders": [{"do": "cast", "with": spell, "target": "b"}]}
    scenario = duel(caster, {"save": -50} | (target or {}), distance=30, time_limit="2 rounds")
    return play_with_dice(scenario, *dice, then=then)


def harm(log):
    return [line["amount"] for line in log.of("damage") if line["target"] == "b"]


class TestNumbers:
    def test_pathfinder(self, entry):
        found = entry(pathfinder())
        keys = ("initiative_bonus", "touch_ac", "flat_footed_ac", "natural_armor", "shield")
        assert [found[key] for key in (*keys, "base_attack")] == [6, 12, 17, 2, 1, 4]
        assert found["type"] == ["humanoid", "human", "lawful", "evil"]
        assert "counts_as" not in found["weapons"][0]

    @pytest.mark.parametrize("printed", [" Initiative +7 (17)", "\nInitiative +7 (17)"])
    def test_initiative_in_the_layout_of_2024(self, entry, printed):
        assert entry(fifth(initiative=printed))["initiative_bonus"] == 7

    def test_one_who_cannot_walk_goes_by_its_fastest_way(self, entry):
        found = entry(fifth(speed="0 ft., burrow 40 ft., swim 10 ft."))
        assert found["speed"] == "40 ft"
        assert found["guessed"] == ["it moves over the ground as fast as it can burrow"]

    def test_long_range(self, entry):
        attack = "Ranged Weapon Attack: +2 to hit, range {} ft., one target. Hit: 2 (1d4) damage."
        actions = f"Dart. {attack.format('20/70')}\nSpit. {attack.format(15)}"
        _, dart, spit = entry(fifth(actions=actions))["weapons"]
        assert [(one["range"], one["long_range"]) for one in (dart, spit)] == [(20, 70), (15, 15)]

    @pytest.mark.parametrize(
        ("line", "dies_at"),
        [
            ('Imp: AC 5; MV 9"; HD 2; D 1-6', -10),
            ("Imp: AC 5, HD 2, MV 90' (30'), D 1d6", None),
            ("Imp: HD 2; AC 5[14]; Atk bite (1d6); Move 9", None),
        ],
    )
    def test_only_an_advanced_block_dies_below_zero(self, entry, line, dies_at):
        assert entry(line).get("dies_at") == dies_at

    def test_the_plus_and_the_stars_of_hit_dice_outlast_printed_hit_points(self, entry):
        found = entry("Imp: AC 5, HD 4+1** (19hp), Att 1 x bite (1d6 + poison), MV 90' (30')")
        assert (found["hp"], found["hit_dice_bonus"], found["hit_dice_stars"]) == (19, 1, 2)

    def test_a_dash_that_has_lost_its_semicolon(self, entry):
        assert "left_out" not in entry(pathfinder().replace("CMD 16", "CMD &mdash"))


class TestSpells:
    TWO_LISTS = (
        "Spell-Like Abilities (CL 9th)\n1/day-fireball (DC 17)\n"
        "Spells Prepared (CL 6th)\n3rd-lightning bolt (DC 16), {}"
    )

    @pytest.mark.parametrize(("spell", "dice"), [("fireball", 9), ("lightning-bolt", 6)])
    def test_each_list_has_its_own_caster_level(self, spell, dice):
        assert harm(cast(pathfinder(self.TWO_LISTS.format("fly")), spell, then=2)) == [2 * dice]

    @pytest.mark.parametrize(("feat", "damage"), [("maximized", 6 * 6), ("empowered", 18)])
    def test_metamagic_changes_the_damage(self, feat, damage):
        text = pathfinder(self.TWO_LISTS.format(f"{feat} fireball (DC 17)"))
        assert harm(cast(text, f"{feat} fireball", then=2)) == [damage]

    def test_other_metamagic_is_played_or_named(self, entry):
        found = entry(pathfinder(self.TWO_LISTS.format("quickened magic missile, widened sleep")))
        assert found["spells"][2]["quickened"]
        assert found["left_out"] == ['part of widened sleep ("widened")']

    def test_a_spell_in_both_lists_has_the_uses_of_both(self, entry):
        found = entry(pathfinder(self.TWO_LISTS.format("fireball (2, DC 16)")))
        assert [one["uses"] for one in found["spells"] if one["base"] == "fireball"] == [1, 2]

    def test_the_printed_bonus_to_hit_and_dc_count(self):
        spells = (
            "Spellcasting. It is a 5th-level spellcaster (spell save DC 19, +11 to hit with spell"
            " attacks).\nCantrips (at will): fire bolt, sacred flame"
        )
        bolt = cast(fifth(traits=spells), "fire-bolt", then=3)
        assert (bolt.of("attack").pick("bonus"), harm(bolt)) == ([(11,)], [2 * 3])
        assert cast(fifth(traits=spells), "sacred-flame", then=3).of("save").pick("dc") == [(19,)]

    def test_a_level_with_no_spell_that_is_played_still_has_its_slots(self):
        spells = (
            "Spellcasting. It is a 7th-level spellcaster (spell save DC 13).\n"
            "3rd level (1 slot): fireball\n4th level (1 slot): arcane eye"
        )
        assert harm(cast(fifth(traits=spells), "fireball (level 4)", then=2)) == [9 * 2]

    @pytest.mark.parametrize("printed", ["level 5 version", "cast at 5th level"])
    def test_a_spell_may_be_printed_with_its_level(self, entry, printed):
        text = fifth(
            traits=f"Innate Spellcasting. (spell save DC 13):\n1/day: fireball ({printed})"
        )
        assert "left_out" not in entry(text)
        assert harm(cast(text, "fireball", then=2)) == [10 * 2]

    def test_the_slots_of_a_pact(self, entry):
        spells = "Spellcasting. It knows these:\n1st-5th level (3 5th-level slots): fireball"
        found = entry(fifth(traits=spells))
        assert (found["slots"], "level" in found["spells"][0]) == ({"5": 3}, False)

    def test_a_spell_that_is_known_only_by_name_is_reported_unless_it_is_harmless(self, entry):
        found = entry(fifth(traits="Innate Spellcasting. It has:\nAt will: wish, detect magic"))
        assert (found.get("spells"), found["left_out"]) == (None, ["spells: wish"])

    def test_a_spell_that_only_the_shared_catalog_has_is_said_to_be_that_of_d20(self, entry):
        found = entry("Ulm: AC 7; MU5; hp 16; MV 120' (40'); D 1d6; Spells: sleep, guiding bolt")
        assert [note.split(" is ")[0] for note in found["guessed"] if "d20" in note] == [
            "guiding bolt"
        ]

    def test_a_spell_that_is_used_again_takes_no_dc_that_it_cannot_use(self):
        spells = "Spellcasting. (spell save DC 13):\n2nd level (1 slot): spiritual weapon"
        assert harm(cast(fifth(traits=spells), "spiritual-weapon", then=8)) == [8]

    def test_self_only(self, entry):
        listed = "At will-invisibility (self only), plane shift (self only)"
        found = entry(pathfinder(f"Spell-Like Abilities (CL 9th)\n{listed}"))
        assert [(one["base"], one["range"]) for one in found["spells"]] == [("invisibility", 0)]
        assert found["left_out"] == ["spells: plane shift"]

    def test_a_name_with_an_apostrophe_and_one_that_is_also_a_label(self, entry):
        found = entry(pathfinder("Spells Prepared (CL 3rd)\n2nd-bull's strength, resistance"))
        assert found["spells"][0]["base"] == "bulls-strength"
        assert "statistics" not in str(found)

    def test_a_single_innate_spell_with_no_number_of_uses(self, entry):
        trait = "Innate Spellcasting. It can innately cast sleep, requiring no material components."
        found = entry(fifth(traits=trait))
        assert (found["spells"][0]["uses"], found["guessed"]) == (1, ["it can cast sleep once"])

    @pytest.mark.parametrize(("role", "base"), [("MU5", "hold-person-mu"), ("C5", "hold-person")])
    def test_an_old_school_class_has_its_own_version(self, entry, role, base):
        found = entry(f"Ulm: AC 7; {role}; hp 16; MV 120' (40'); D 1d6; Spells: hold person")
        assert found["spells"][0]["base"] == base


class TestLegendaryActions:
    def test_attacks_are_made_as_often_as_their_cost_allows(self):
        def bites(title):
            text = fifth(actions=f"{LEGENDARY}{title}. The tyrant makes a bite attack.")
            foes = {name: {} for name in "bcd"}
            scenario = brawl({"a": {"stat_block": text, "agent": "default"}}, foes)
            log = play(scenario | {"ruleset": "rounds", "time_limit": "10 rounds"})
            return len(log.of("attack", actor="a")) - 10  # less those of its own turns

        # Its points come back as its turn starts, so there may be a round's worth more or fewer.
        assert 18 <= bites("Snap") <= 22
        assert 9 <= bites("Snap (Costs 2 Actions)") <= 11

    def test_a_power_is_only_a_legendary_action(self, entry):
        gust = (
            "Gust (Costs 2 Actions). Each creature within 10 feet of the tyrant must succeed on a"
            " DC 14 Dexterity saving throw or take 7 (2d6) bludgeoning damage and be knocked prone."
        )
        found = entry(fifth(actions=LEGENDARY + gust))
        (power,) = found["spells"]
        assert (found["legendary_actions"], found.get("left_out")) == (2, None)
        assert (power["legendary"], power["legendary_only"], power["area"]) == (2, True, 10)

    @pytest.mark.parametrize(
        "option",
        [
            "Snap. The tyrant makes a bite attack with advantage.",
            "Snap (1/Day). The tyrant makes a bite attack.",
            "Snap. The tyrant makes a tail attack.",
        ],
    )
    def test_one_that_is_not_understood_is_not_played(self, entry, option):
        found = entry(fifth(actions=LEGENDARY + option))
        assert "legendary_actions" not in found
        assert found["left_out"] == ["legendary action: snap"]


class TestConditions:
    SAVE = ". The target must succeed on a DC 15 Constitution saving throw or be "

    @pytest.mark.parametrize(
        ("words", "lasts"),
        [
            ("start of its", "target.until_turn_starts"),
            ("end of the target's", "target.until_turn_ends"),
            ("start of the tyrant's", "until_turn_starts"),
            ("end of the tyrant's", "until_turn_ends"),
        ],
    )
    def test_until_a_turn(self, entry, words, lasts):
        text = fifth(f"{self.SAVE}blinded until the {words} next turn.")
        assert entry(text)["weapons"][0]["plus"][0]["lasts"] == lasts

    @pytest.mark.parametrize(("edge", "loses_turn"), [("start", False), ("end", True)])
    def test_a_stun_until_the_end_of_a_turn_costs_that_turn(self, edge, loses_turn):
        text = fifth(f"{self.SAVE}stunned until the {edge} of its next turn.")
        first = {"stat_block": text, "initiative_bonus": 50, "orders": [{"do": "attack"}]}
        victim = {"save": -50, "agent": "default", "weapons": "club"}
        scenario = duel(first, victim, ruleset="rounds", time_limit="2 rounds")
        assert len(play_with_dice(scenario, then=10).of("attack", actor="b")) == 2 - loses_turn

    @pytest.mark.parametrize(
        ("roll", "marks"), [(15, []), (11, ["poisoned"]), (10, ["poisoned", "unconscious"])]
    )
    def test_a_save_that_fails_by_five(self, roll, marks):
        worse = " If the saving throw fails by 5 or more, the target is also unconscious"
        text = fifth(f"{self.SAVE}poisoned for 1 hour.{worse} while poisoned in this way.")
        biter = {"stat_block": text, "orders": [{"do": "attack"}]}
        log = play_with_dice(duel(biter, {"saves": {"con": 0}}, time_limit="2 rounds"), then=roll)
        given = [line["condition"] for line in log.of("condition") if line["condition"] != "prone"]
        assert given == marks

    def test_frightful_presence_waits_for_its_turn_and_drives_nobody_off(self):
        presence = (
            "Frightful Presence. Each creature of the tyrant's choice that is within 60 feet of the"
            " tyrant and aware of it must succeed on a DC 15 Wisdom saving throw or become"
            " frightened for 1 minute."
        )
        hero = {"save": -50, "agent": "default", "weapons": "club", "initiative_bonus": 50}
        scenario = duel({"stat_block": fifth(actions=presence), "hp": 999}, hero)
        log = play(scenario | {"ruleset": "rounds", "time_limit": "3 rounds"})
        frightened = log.ticks("condition", condition="frightened")[0]
        first, second, third = log.ticks("attack", actor="b")
        assert first < frightened < second < third

    def test_two_breaths_recharge_as_one(self, entry):
        breath = (
            "{} Breath. The tyrant exhales gas in a 15-foot cone. Each creature in that area must"
            " succeed on a DC 11 Constitution saving throw or be {} for 1 minute.\n"
        )
        both = breath.format("Foul", "poisoned") + breath.format("Dark", "blinded")
        text = fifth(actions=f"Breath Weapons (Recharge 6). It uses one of these.\n{both}")
        orders = [{"do": "cast", "with": name} for name in ("dark breath", "foul breath")]
        scenario = duel({"stat_block": text, "orders": orders}, time_limit="3 rounds")
        assert len(play_with_dice(scenario, then=2).of("save")) == 1

    def test_bleed(self):
        text = pathfinder("Special Attacks bleed (3)", melee="claw +4 (1d4 plus bleed)")
        log = play_with_dice(
            duel({"stat_block": text, "orders": [{"do": "attack"}]}, time_limit="3 rounds"), then=9
        )
        assert log.of("condition", condition="bleed").pick("amount") == [(3,)]

    def test_a_condition_that_a_game_lacks_is_played_as_the_nearest(self, entry):
        found = entry(fifth(f"{self.SAVE}panicked for 1 minute."))
        assert found["weapons"][0]["plus"][0]["condition"] == "frightened"
        assert found["guessed"] == ["panicked is played as frightened"]


class TestTraits:
    @pytest.mark.parametrize(("hp", "damage"), [(21, 2 * 4), (20, 4)])
    def test_a_swarm_bites_less_at_half_its_hit_points(self, hp, damage):
        text = fifth(
            ", or 3 (1d6) piercing damage if the swarm has half of its hit points or fewer."
        )
        swarm = {"stat_block": text, "hp": 40, "current_hp": hp, "orders": [{"do": "attack"}]}
        assert harm(play_with_dice(duel(swarm, time_limit="2 rounds"), then=4)) == [damage]

    def test_a_swarm_is_never_healed(self, entry):
        trait = "Swarm. The swarm can't regain hit points or gain temporary hit points."
        assert entry(fifth(traits=trait))["immune"] == ["healing"]

    @pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
    @pytest.mark.parametrize(
        ("escape", "hp", "bites_another"), [(99, 99, False), (1, 99, True), (99, 1, True)]
    )
    def test_jaws_that_hold_one_victim_bite_no_other(self, ruleset, escape, hp, bites_another):
        grip = (
            f", and the target is grappled (escape DC {escape}). Until this grapple ends, the"
            " target is restrained, and the tyrant can't bite another target."
        )
        lines = [{"do": "attack", "target": "b", "if": "round == 1"}]
        lines += [{"do": "attack", "target": "c", "if": "round > 1"}]
        jaws = {"stat_block": fifth(grip), "agent": "jaws"}
        scenario = brawl({"a": jaws}, {"b": {"hp": hp}, "c": {}}, ruleset=ruleset, game="d20")
        scenario |= {"agents": {"jaws": {"lines": lines}}, "time_limit": "5 rounds"}
        log = play_with_dice(scenario, then=10)
        assert log.of("attack", actor="a", target="b")
        assert bool(log.of("attack", actor="a", target="c")) == bites_another

    @pytest.mark.parametrize(("is_surprised", "damage"), [(True, 2 * 6 + 3 * 6), (False, 0)])
    def test_an_ambush(self, is_surprised, damage):
        traits = (
            "Ambusher. The tyrant has advantage on attack rolls against any creature it has"
            " surprised.\nSurprise Attack. If the tyrant surprises a creature and hits it with an"
            " attack during the first round of combat, the target takes an extra 10 (3d6) damage"
            " from the attack."
        )
        ambusher = {"stat_block": fifth(traits=traits), "orders": [{"do": "attack"}]}
        scenario = duel(ambusher, {"ac": 15, "surprised": is_surprised}, time_limit="1 round")
        assert sum(harm(play_with_dice(scenario, 2, then=15))) == damage

    @pytest.mark.parametrize(("distance", "damage"), [(20, 2 * 3 + 3), (15, 2 * 3)])
    def test_a_charge_of_fifteen_feet(self, distance, damage):
        charge = (
            "Charge. If the tyrant moves at least 15 feet straight toward a target and then hits it"
            " with its bite on the same turn, the target takes an extra 3 (1d6) piercing damage."
        )
        runner = {"stat_block": fifth(traits=charge), "orders": [{"do": "charge"}]}
        scenario = duel(runner, distance=distance, time_limit="2 rounds")
        assert sum(harm(play_with_dice(scenario, then=3))) == damage

    @pytest.mark.parametrize(
        ("statistics", "left_out"),
        [("are the same in each form", None), ("are those of the new form", ["shapechanger"])],
    )
    def test_a_change_of_shape_that_changes_no_numbers(self, entry, statistics, left_out):
        trait = (
            "Shapechanger. The tyrant can use its action to polymorph into a seal, or back into its"
            f" true form. Its statistics {statistics}."
        )
        assert entry(fifth(traits=trait)).get("left_out") == left_out

    @pytest.mark.parametrize(
        ("sentences", "routines"),
        [
            ("It makes two bite attacks (seal form) or two spear attacks (human form).", None),
            (
                "It makes two bite attacks. It can replace one attack with a tail attack.",
                [["2 bite"], ["bite", "tail"]],
            ),
            (
                "It makes two bite attacks. Alternatively, it can use its tail twice.",
                [["2 bite"], ["2 tail"]],
            ),
        ],
    )
    def test_more_kinds_of_multiattack(self, entry, sentences, routines):
        tail = "Tail. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 3 (1d6) damage."
        found = entry(fifth(actions=f"{tail}\nMultiattack. {sentences}"))
        assert (found.get("routines"), found.get("left_out")) == (routines, None)
        assert routines or found["routine"] == ["2 bite"]

    def test_a_trait_whose_every_sentence_is_idle_is_not_listed(self, entry):
        seeps = "Runny. It can move through a space as narrow as 1 inch wide without squeezing."
        assert "left_out" not in entry(fifth(traits=seeps))
        assert entry(fifth(traits=f"{seeps} It also splits."))["left_out"] == ["runny"]

    def test_an_aura_may_be_stated_twice(self, entry):
        aura = "Aura dread (30 ft., stunned for 1d4 rounds, Will DC 16 negates)"
        text = (
            "SPECIAL ABILITIES\nDread (Su) All creatures within a 30-foot radius must make a DC {}"
            " Will save or be stunned for 1d4 rounds."
        )
        assert entry(pathfinder(aura) + text.format(16))["auras"][0]["dc"] == 16
        assert "auras" not in entry(pathfinder(aura) + text.format(12))


class TestOtherGames:
    @pytest.mark.parametrize("text", [THIRD, THIRD.replace("Size/Type:\t", "").replace("\t", " ")])
    def test_three_and_a_half_is_played_as_pathfinder(self, entry, text):
        found = entry(text)
        keys = ("game", "hp", "level", "ac", "touch_ac", "flat_footed_ac", "initiative_bonus", "dr")
        assert [found[key] for key in keys] == ["pathfinder", 37, 5, 16, 10, 15, 1, "5/magic"]
        assert found["routines"] == [["2 claw", "bite"], ["javelin"]]
        assert (found["resist"], found["weapons"][0]["reach"]) == ({"cold": 10, "acid": 5}, 10)
        assert found["left_out"] == ["mud bath"]
        assert "3.5, and is played under the game pathfinder" in found["guessed"][0]

    def test_so_is_its_later_layout(self, entry):
        found = entry(pathfinder().replace("CMB +4; CMD 16", "Grp +4"))
        assert "3.5" in found["guessed"][0]

    def test_two_blocks_of_it_are_two_creatures(self):
        text = f"{THIRD}\n{THIRD.replace('Bog', 'Fen')}"
        assert [one["key"] for one in des.import_creatures(text).creatures] == [
            "bog-brute",
            "fen-brute",
        ]

    @pytest.mark.parametrize(
        ("game", "text"),
        [
            (
                "second edition",
                "Mud Imp Creature 1\nSmall Fiend\nPerception +7; darkvision\nStr -1, Dex +4\n"
                "AC 17; Fort +5, Ref +9, Will +7\nHP 15\nSpeed 20 feet\nMelee claw +9, Damage 1d4",
            ),
            (
                "fourth edition",
                "Mud Imp Level 3 Lurker\nSmall immortal humanoid XP 150\nHP 40; Bloodied 20\n"
                "AC 17; Fortitude 15, Reflex 15, Will 15\nSpeed 4",
            ),
            ("GURPS", "Mud Imp\nST: 8 HP: 8 Speed: 6.00\nDX: 12 Will: 10 Move: 6\nIQ: 9 Per: 10"),
            ("Savage", "Mud Imp\nAttributes: Agility d8, Smarts d6, Spirit d6\nPace: 6; Parry: 5"),
            ("Cthulhu", "Mud Imp\nSTR 40 CON 50 SIZ 30 DEX 70 INT 45\nPOW 60 HP 8\nMove: 8"),
            ("13th Age", "Mud Imp\n2nd level troop\nInitiative: +5\nAC 17 PD 15 MD 12 HP 30"),
        ],
    )
    def test_a_game_with_no_match_is_named(self, game, text):
        with pytest.raises(des.InputError, match=f"{game}.*Tickfight does not have"):
            des.import_creatures(text)


SAVE_OR = ". The target must succeed on a DC 30 Strength saving throw or "


def bitten(text, target, weapon="bite"):
    biter = {"stat_block": text, "orders": [{"do": "attack", "with": weapon, "target": "b"}]}
    return play_with_dice(duel(biter, target, time_limit="1 round"), then=10)


@pytest.mark.parametrize(
    ("kind", "immune", "harm", "falls"),
    [("fire", [], 24, 1), ("fire", ["fire"], 12, 1), ("poison", ["poison"], 12, 0)],
)
def test_immunity_to_a_riders_damage_stops_its_condition_only_for_poison(kind, immune, harm, falls):
    text = fifth(f"{SAVE_OR}take 7 (2d6) {kind} damage and be knocked prone.")
    log = bitten(text, {"immune": immune})
    assert sum(line["amount"] for line in log.of("damage")) == harm
    assert len(log.of("condition", condition="prone")) == falls


def test_immunity_to_a_breaths_damage_does_not_stop_its_condition():
    breath = (
        "Hot Breath (Recharge 6). The tyrant exhales fire in a 30-foot cone. Each creature in that"
        " area must succeed on a DC 30 Strength saving throw or take 7 (2d6) fire damage and be"
        " knocked prone."
    )
    log = cast(fifth(actions=breath), "hot breath", then=5, target={"immune": ["fire"]})
    assert log.of("condition", condition="prone")


def test_a_qualified_attack_is_not_the_plain_one(entry):
    found = entry(
        fifth(actions=LEGENDARY + "Maul. The tyrant makes one extra vicious bite attack.")
    )
    assert found["left_out"] == ["legendary action: maul"]
    assert "legendary" not in found["weapons"][0]


def test_turns_are_rounds_in_fifth_edition(entry):
    found = entry(fifth(f"{SAVE_OR}be stunned for 3 turns."))
    assert found["weapons"][0]["plus"][0]["lasts"] == "3 rounds"
    assert found["guessed"] == ["3 turns is taken for 3 rounds"]


@pytest.mark.parametrize(("conditions", "attacks"), [([], 0), (["prone"], 1)])
def test_an_attack_on_a_prone_creature_needs_one(conditions, attacks):
    stomp = (
        "Stomp. Melee Weapon Attack: +5 to hit, reach 5 ft., one prone creature. Hit: 9 (2d8)"
        " bludgeoning damage."
    )
    log = bitten(fifth(actions=stomp), {"conditions": conditions}, "stomp")
    assert len(log.of("attack", actor="a")) == attacks
