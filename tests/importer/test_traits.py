"""Traits that are read into keys, and those like them that have to stay in `left_out`."""

import pytest
from arena import duel, play

PATHFINDER = """Mud Hulk CR 5
N Large magical beast
AC 17, touch 9, flat-footed 17
hp 50 (6d10+17)
Fort +8, Ref +5, Will +3{saves}
Speed 30 ft.
Melee bite +9 (1d8+5 plus grab), gore +9 (1d6+2 plus 1d6 fire)
Ranged 2 quills +4 (1d4)
Special Attacks {attacks}
Str 20, Dex 10, Con 16, Int 2, Wis 12, Cha 6
SPECIAL ABILITIES
{text}
"""
FIFTH = """Reed Cat
Large beast, unaligned
Armor Class 12
Hit Points 30 (4d10 + 8)
Speed 40 ft.
Challenge 1 (200 XP)
{}
Actions
Claw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) slashing damage.
Stomp. Melee Weapon Attack: +5 to hit, reach 5 ft., one prone creature. Hit: 9 (2d6 + 2) bludgeoning damage.
"""  # noqa: E501
OLD = "Pit Newt: AC 6 [13], HD 2 (9hp), Att 1 x bite (1d6), THAC0 18 [+1], MV 90' (30'), ML 7\n"


def pathfinder(attacks="pounce", saves="", text=""):
    return PATHFINDER.format(attacks=attacks, saves=saves, text=text)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        (pathfinder("trample (2d6+7, DC 18)"), {"trample": "2d6+7"}),
        (
            pathfinder("swallow whole (2d4 plus 1d6 acid, AC 13, 5 hp)"),
            {"swallow": "2d4+1d6", "gullet": 5},
        ),
        (pathfinder("death roll (1d8+5 plus trip)"), {"death_roll": "1d8+5"}),
        (pathfinder("light blindness"), {"light_blindness": True, "light_sensitivity": 1}),
        (pathfinder("earth mastery, rock catching"), {"earth_mastery": True, "rock_catching": 15}),
        (pathfinder("channel resistance +4"), {"saves_against": {"turned": 4}}),
        (
            pathfinder(saves="; +2 vs. poison, +4 vs. sleep"),
            {"saves_against": {"poison": 2, "asleep": 4}},
        ),
        (
            pathfinder(text="Embers (Ex) Its horns deal an additional 1d6 points of fire damage."),
            {},
        ),
        (pathfinder("change shape (alter self), staggered"), {}),
        (OLD + "Pale eyes: -2 to hit in full daylight.", {"light_sensitivity": 2}),
        (OLD + "It can attack for one round after losing all hit points.", {"dies_hard": True}),
        (OLD + "Cold attacks deal double damage to it.", {"vulnerable": {"cold": "double"}}),
        (OLD + "Swallow: On a natural 20 attack roll. 1d8 damage per round.", {"swallow": "1d8"}),
        (OLD + "Morale: Fearless once in melee (morale 12).", {"morale": 12}),
        (OLD + "Surprise: On a 1-4, due to near-invisibility.", {"surprises": "4 in 6"}),
        (OLD.replace("1d6", "1d6 + hold"), {"constrict": "1d6"}),
    ],
    ids=lambda one: "-".join(one) if isinstance(one, dict) else "",
)
def test_it_is_played(entry, text, keys):
    found = entry(text)
    assert {key: found.get(key) for key in keys} == keys
    assert "left_out" not in found
    beast = {"stat_block": text, "ac": "10 ascending", "orders": [{"do": "attack", "with": "bite"}]}
    assert play(duel(beast, time_limit="3 rounds")).of("attack")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (pathfinder(saves="; +2 vs. traps"), "saves at +2 vs. traps"),
        (pathfinder("change shape", text="Change Shape (Su) As a wolf it is faster."), "change"),
        (pathfinder(text="Rime (Ex) It deals an additional 1d6 points of cold damage."), "rime"),
        (OLD + "Greedy: Attack any fish.", "greedy"),
        (OLD + "Its Strength gives it +1 to damage.", "+1 to damage"),
        (FIFTH.format("Wary. The cat has advantage on saving throws against traps."), "wary"),
        (OLD + "It does an extra 1d8 damage to creatures, vehicles or walls of wood.", "1d8"),
    ],
    ids=lambda one: one[-12:],
)
def test_it_is_still_named(entry, text, named):
    assert any(named in one for one in entry(text)["left_out"])


def test_a_volley_has_its_ammunition(entry):
    quills = "Quills (Ex) They have a range of 60 feet. It has only 8 quills in any 24-hour period."
    found = entry(pathfinder(text=quills))
    assert (found["weapons"][-1]["ammo"], found.get("left_out")) == (8, None)


def test_a_charge_with_a_blow_at_the_fallen(entry):
    text = FIFTH.format(
        "Bowl Over. If the cat moves at least 20 ft. straight toward a creature and then hits it"
        " with a claw attack on the same turn, that target must succeed on a DC 13 Strength saving"
        " throw or be knocked prone. If the target is prone, the cat can make one stomp attack"
        " against it as a bonus action.\n"
        "Bold. The cat has advantage on saving throws against being charmed or frightened."
    )
    found = entry(text)
    assert (found["follow_up"], found.get("left_out")) == ("2d6+2", None)
    assert found["advantage_against"] == ["charmed", "frightened", "fear"]
    cat = {"stat_block": text, "agent": "default"}
    log = play(duel(cat, {"save": -50, "ac": -50}, distance=60, time_limit="4 rounds"))
    assert any("follow-up" in line.values() for line in log.of("damage"))
