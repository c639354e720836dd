"""The classes of the game `old-school`. Every expected figure is worked out from the book."""

from collections import Counter

import pytest
from arena import POST, RULESETS, many, play, play_with_dice

import des

LAST_LEVEL = {"cleric": 12, "dwarf": 12, "elf": 10, "fighter": 12, "halfling": 8}
LAST_LEVEL |= {"magic-user": 12, "thief": 12}
SAVES = ("death", "wands", "paralysis", "breath", "spells")
WEST_FIRST = (6, 1)  # the two sides' initiative dice
STAB = {"orders": [{"do": "attack", "with": "melee", "repeat": 9}]}
SHOOT = {"orders": [{"do": "attack", "with": "missile"}]}
SWORDSMAN = {"hp": 99, "weapons": ["sword"], "orders": [{"do": "attack"}]}


def fight(west, east=None, rounds=1, **more):
    """Members who do only as ordered, by default against the post `b`."""
    sides = {"west": west, "east": east or {"b": POST}}
    return {
        "game": "old-school",
        "ruleset": "rounds",
        "distance": 5,
        "time_limit": f"{rounds} rounds",
        "sides": {name: {"agent": "idle", "members": members} for name, members in sides.items()},
    } | more


def hero(base, level=1, **keys):
    return {"a": {"base": base, "level": level} | keys}


def highest(scenario, *dice):
    """Play with these dice first, and then with every die at its highest."""
    return play_with_dice(scenario, *dice, then=100)


def blows(log):
    """The bonus and the damage of each attack by `a`. They must all hit."""
    attacks, damage = log.of("attack", actor="a"), log.of("damage", actor="a")
    return [(hit["bonus"], harm["amount"]) for hit, harm in zip(attacks, damage, strict=True)]


def ac_of(west, attacker=SWORDSMAN, **more):
    """The descending AC that an attack on `a` meets."""
    return 19 - highest(fight(west, {"b": attacker}, **more)).of("attack", target="a")[0]["ac"]


def save_targets(west):
    """The rolls that `a` needs for the five saves, against what is not magic."""
    riders = [{"save": save, "damage": 1} for save in SAVES]
    sting = {"name": "sting", "kind": "natural", "damage": 0, "sure": True, "plus": riders}
    log = highest(fight(west, {"b": SWORDSMAN | {"weapons": [sting]}}))
    return tuple(line["dc"] - (line["total"] - 20) for line in log.of("save"))


def casts(west, names):
    """How often `a` can cast each of these spells, at one who ignores them all."""
    orders = [{"do": "cast", "with": name, "repeat": 6} for name in names]
    post = POST | {"level": 20, "hit_dice": None, "save": 50}
    log = play(fight({"a": west["a"] | {"orders": orders}}, {"b": post}, 60))
    return Counter(line["ability"] for line in log.of("cast"))


# Hit points are the mean die plus Con for up to nine levels, rounded up, and then the fixed gain.
# AC is the armor's, less its magic, the shield and Dex. A bow in hand leaves no room for a shield.
# The attack is 19 - THAC0 + Str + magic, and the damage is the highest roll + Str + magic.
SHEETS = [
    ("cleric", 1, 4, 5 - 1, 0 + 1, 6 + 1, (11, 12, 14, 16, 15)),
    ("cleric", 5, 18, 3 - 1, 2 + 1 + 1, 6 + 1 + 1, (9, 10, 12, 14, 12)),
    ("cleric", 11, 32 + 2, 3 - 1 - 1, 5 + 1 + 2, 6 + 1 + 2, (6, 7, 9, 11, 9)),
    ("dwarf", 1, 5 + 1, 5 - 1, 0 + 2, 8 + 2, (8, 9, 10, 13, 12)),
    ("dwarf", 5, 23 + 5, 3 - 1, 2 + 2 + 1, 8 + 2 + 1, (6, 7, 8, 10, 10)),
    ("dwarf", 11, 41 + 9 + 6, 3 - 1 - 1, 7 + 2 + 2, 8 + 2 + 2, (2, 3, 4, 4, 6)),
    ("elf", 1, 4, 5 - 1 - 1, 0 + 1, 8 + 1, (12, 13, 13, 15, 15)),
    ("elf", 5, 18, 3 - 1 - 1, 2 + 1 + 1, 8 + 1 + 1, (10, 11, 11, 13, 12)),
    ("elf", 7, 25, 3 - 1 - 1 - 1, 5 + 1 + 1, 8 + 1 + 1, (8, 9, 9, 10, 10)),
    ("elf", 10, 32 + 2, 3 - 1 - 1 - 1, 7 + 1 + 2, 8 + 1 + 2, (6, 7, 8, 8, 8)),
    ("fighter", 1, 5 + 1, 5 - 1, 0 + 2, 8 + 2, (12, 13, 14, 15, 16)),
    ("fighter", 5, 23 + 5, 3 - 1, 2 + 2 + 1, 8 + 2 + 1, (10, 11, 12, 13, 14)),
    ("fighter", 7, 32 + 7, 3 - 1 - 1, 5 + 2 + 1, 8 + 2 + 1, (8, 9, 10, 10, 12)),
    ("fighter", 11, 41 + 9 + 4, 3 - 1 - 1, 7 + 2 + 2, 8 + 2 + 2, (6, 7, 8, 8, 10)),
    ("halfling", 1, 4, 5 - 2, 0 + 1, 6 + 1, (8, 9, 10, 13, 12)),
    ("halfling", 5, 18, 3 - 2, 2 + 1 + 1, 6 + 1 + 1, (6, 7, 8, 10, 10)),
    ("halfling", 8, 28, 3 - 1 - 2, 5 + 1 + 1, 6 + 1 + 1, (4, 5, 6, 7, 8)),
    ("magic-user", 1, 3, 9 - 1, 0, 4, (13, 14, 13, 16, 15)),
    ("magic-user", 5, 13, 9 - 1, 0 + 1, 4 + 1, (13, 14, 13, 16, 15)),
    ("magic-user", 6, 15, 9 - 1, 2 + 1, 4 + 1, (11, 12, 11, 14, 12)),
    ("magic-user", 11, 23 + 2, 9 - 1, 5 + 2, 4 + 2, (8, 9, 8, 11, 8)),
    ("thief", 1, 3, 7 - 2, 0, 8, (13, 14, 13, 16, 15)),
    ("thief", 5, 13, 7 - 2, 2 + 1, 8 + 1, (12, 13, 11, 14, 13)),
    ("thief", 11, 23 + 4, 7 - 1 - 2, 5 + 2, 8 + 2, (10, 11, 9, 12, 10)),
]


@pytest.mark.parametrize(("base", "level", "hp", "ac", "bonus", "damage", "saves"), SHEETS)
def test_a_class_has_the_numbers_of_the_book(base, level, hp, ac, bonus, damage, saves):
    log = highest(fight(hero(base, level, **STAB), rounds=3))
    assert log.of("join", actor="a")[0]["hp"] == hp
    assert blows(log) == [(bonus, damage)] * 3  # one attack a round
    assert ac_of(hero(base, level)) == ac
    assert save_targets(hero(base, level)) == saves


ARCANE = [["sleep", "magic-missile"], ["continual light", "web"], ["fireball", "lightning-bolt"]]
ARCANE += [["confusion", "polymorph-others"], ["hold-monster"], ["disintegrate"]]
ELVEN = [*ARCANE[:2], ["lightning-bolt", "haste"], *ARCANE[3:5]]
DIVINE = [["cure-light-wounds"], ["hold-person", "bless"], ["continual-light"]]
DIVINE += [["cure-serious-wounds"], ["dispel-evil"]]


@pytest.mark.parametrize(
    ("base", "level", "spells", "slots"),
    [
        ("cleric", 2, DIVINE[:1], [1]),
        ("cleric", 5, DIVINE[:2], [2, 2]),
        ("cleric", 11, DIVINE, [4, 4, 4, 3, 3]),
        ("elf", 1, [["sleep"]], [1]),
        ("elf", 5, [*ELVEN[:2], ["lightning-bolt"]], [2, 2, 1]),
        ("elf", 10, ELVEN, [3, 3, 3, 3, 2]),
        ("magic-user", 1, [["sleep"]], [1]),
        ("magic-user", 5, [*ARCANE[:2], ["fireball"]], [2, 2, 1]),
        ("magic-user", 11, ARCANE, [4, 3, 3, 3, 2, 1]),
    ],
)
def test_a_caster_has_the_spells_a_day_of_the_book(base, level, spells, slots):
    cast = casts(hero(base, level), [name for names in spells for name in names])
    assert [sum(cast[name] for name in names) for names in spells] == slots


def test_a_cleric_of_level_1_has_no_spell():
    with pytest.raises(des.InputError, match="cure-light-wounds"):
        casts(hero("cleric"), ["cure-light-wounds"])


@pytest.mark.parametrize(
    ("level", "spell", "damage"),
    [(5, "fireball", 5 * 6), (11, "fireball", 11 * 6), (5, "magic-missile", 7),
     (11, "magic-missile", 5 * 7)],
)  # fmt: skip
def test_spells_are_cast_at_the_casters_level(level, spell, damage):
    west = hero("magic-user", level, orders=[{"do": "cast", "with": spell}])
    log = highest(fight(west, {"b": POST | {"save": -50}}, distance=60))
    assert sum(line["amount"] for line in log.of("damage")) == damage


MISSILE, LIGHT, SHIELD = "magic-missile", "light-mu", "shield"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"spells": [MISSILE]}, {MISSILE: 3}),
        ({"spells": [MISSILE, SHIELD]}, {MISSILE: 2, SHIELD: 1}),
        ({"spells": [MISSILE, {"base": SHIELD, "uses": 2}]}, {MISSILE: 1, SHIELD: 2}),
        ({"spells": [MISSILE, SHIELD, LIGHT, "sleep"]}, {MISSILE: 3, SHIELD: 0}),
        ({"spells": [MISSILE, SHIELD], "prepared": False}, {MISSILE: 3, SHIELD: 0}),
        ({"spells": [MISSILE, SHIELD], "pools": {"spell_slots_1": 1}}, {MISSILE: 1, SHIELD: 0}),
        ({"spells": [MISSILE, "esp", "knock"], "level": 3}, {MISSILE: 1}),
        ({"spells": [MISSILE, SHIELD, LIGHT], "level": 3}, {MISSILE: 2, SHIELD: 0}),
    ],
)
def test_slots_are_dealt_out_among_prepared_spells(keys, expected):
    """A magic-user has three slots of the first level at level 7, and three in all at level 3."""
    cast = casts(hero("magic-user", **{"level": 7} | keys), expected)
    assert {name: cast[name] for name in expected} == expected


def test_prepared_slots_cannot_be_a_formula():
    with pytest.raises(des.InputError, match="plain numbers"):
        des.load(fight(hero("elf", slots={1: "level + 1"})))


def test_a_sheet_overrides_the_class():
    assert blows(highest(fight(hero("fighter", str=18, **STAB)))) == [(3, 8 + 3)]
    assert blows(highest(fight(hero("fighter", thac0=15, **STAB)))) == [(4, 8 + 2)]
    assert ac_of(hero("fighter", 9, armor="leather +2")) == 7 - 2 - 1
    assert ac_of(hero("fighter", descending_ac=6)) == 6
    assert save_targets(hero("dwarf", save_targets={"wands": 3})) == (8, 3, 10, 13, 12)
    assert save_targets(hero("dwarf", save_target=11)) == (11,) * 5


@pytest.mark.parametrize(("keys", "hp"), [({"hp": 9}, 9), ({"con": 18}, 22), ({"con": 3}, 4)])
def test_hit_points_follow_con_and_are_at_least_1_a_level(keys, hp):
    assert play(fight(hero("thief", 4, **keys))).of("join", actor="a")[0]["hp"] == hp


def test_a_cleric_keeps_trying_to_turn_undead():
    zombie = {"hit_dice": "2 (9hp)", "type": "undead"}
    west = hero("cleric", agent="default", spells=[])
    # At level 1 it needs 9. Each round has initiative, the turning roll and the Hit Dice.
    dice = (*WEST_FIRST, 4, 4, 1, 1, *WEST_FIRST, 4, 5, 1, 1)
    log = play_with_dice(fight(west, {"b": zombie}, 2, distance=50), *dice, then=1)
    assert [line["ability"] for line in log.of("cast")] == ["turn-undead"] * 2
    assert len(log.of("note")) == len(log.of("condition", condition="turned")) == 1


def test_a_friends_blessing_does_not_spoil_a_spell():
    cleric = {"base": "cleric", "level": 5, "orders": [{"do": "cast", "with": "bless"}]}
    west = hero("magic-user", 2, orders=[{"do": "cast", "with": MISSILE}]) | {"c": cleric}
    logs = many(fight(west, distance=60), 10)
    orders = {tuple(line["ability"] for line in log.of("cast")) for log in logs}
    assert orders == {("bless", MISSILE), (MISSILE, "bless")}


def test_a_caster_draws_no_weapon_in_the_round_of_its_spell():
    orders = [{"do": "cast", "with": MISSILE}, {"do": "draw", "with": "longbow"}]
    log = play(fight(hero("elf", 2, orders=orders), rounds=2))
    assert [tick // 10_000 for tick in log.ticks("draw")] == [1]


PLAIN, BACKSTAB = (0, 8), (4, 2 * 8)


@pytest.mark.parametrize(
    ("thief", "victim", "expected"),
    [
        ({}, {}, [PLAIN, PLAIN]),
        ({}, {"surprised": True}, [BACKSTAB, PLAIN]),
        ({}, {"conditions": ["held"]}, [BACKSTAB, BACKSTAB]),
        ({"conditions": ["invisible"]}, {}, [BACKSTAB, PLAIN]),
        ({"backstab": False}, {"surprised": True}, [PLAIN, PLAIN]),
        ({"str": 13}, {"surprised": True}, [(4 + 1, 2 * (8 + 1)), (1, 8 + 1)]),
    ],
)
def test_a_thief_backstabs_the_unaware(thief, victim, expected):
    log = highest(fight(hero("thief", **STAB, **thief), {"b": POST | victim}, 2))
    assert blows(log) == expected


def test_a_backstab_ignores_the_shield_and_is_not_for_missiles():
    victim = {"b": {"hp": 99, "armor": "chainmail", "shield": True, "surprised": True}}
    stabs = highest(fight(hero("thief", **STAB), victim, 2)).of("attack")
    assert stabs.pick("ac") == [(14,), (15,)]
    shot = highest(fight(hero("thief", **SHOOT), victim, distance=60))
    assert blows(shot) == [(2, 6)]


def creeping(level, roll, friend_at=(35, 0), **victim):
    """A thief rolls to move silently, walks up, and attacks twice."""
    orders = [{"do": "attack", "with": "melee", "approach": True, "repeat": 2}]
    west = hero("thief", level, hp=99, at=[0, 0], weapons=["sword"], orders=orders)
    west["c"] = POST | {"at": list(friend_at)}
    log = highest(fight(west, {"b": POST | {"at": [30, 0]} | victim}, 2), roll, 1, 6)
    return [damage for _, damage in blows(log)]


@pytest.mark.parametrize(("level", "chance"), [(1, 20), (5, 40), (7, 55), (11, 95), (12, 96)])
def test_a_thief_who_moves_silently_backstabs_once(level, chance):
    assert creeping(level, chance) == [16, 8]
    assert creeping(level, chance + 1) == [8, 8]


def test_moving_silently_fails_against_one_who_is_not_busy_or_has_attacked_the_thief():
    assert creeping(1, 1, friend_at=(0, 20)) == [8, 8]
    jab = {"name": "jab", "kind": "innate", "damage": 1}
    assert creeping(1, 1, spells=[jab], orders=[{"do": "cast", "target": "a"}]) == [8, 8]


@pytest.mark.parametrize(
    ("attacker", "bonus"),
    [
        ({}, 0),
        ({"size": "large"}, 2),
        ({"hp": None, "hit_dice": "4+1"}, 2),
        ({"level": 4, "morale": 10}, 2),  # as a pasted ogre is
        ({"hp": None, "hit_dice": "3"}, 0),
        ({"hp": None, "hit_dice": "4", "size": "medium"}, 0),
        ({"hp": None, "hit_dice": "4", "type": "undead"}, 0),
        ({"level": 9}, 0),
    ],
)
def test_a_halfling_is_harder_for_large_enemies_to_hit(attacker, bonus):
    assert ac_of(hero("halfling", descending_ac=5), SWORDSMAN | attacker) == 5 - bonus


@pytest.mark.parametrize(("keys", "bonus"), [({}, 2 + 1), ({"attack_bonus": 5}, 5)])
def test_a_halfling_has_a_bonus_with_missiles(keys, bonus):
    assert blows(highest(fight(hero("halfling", **SHOOT, **keys), distance=60))) == [(bonus, 6)]


@pytest.mark.parametrize(("individual", "first"), [(True, "a"), (False, "b")])
def test_a_halfling_has_a_bonus_to_individual_initiative(individual, first):
    scenario = fight(hero("halfling", dex=13), rules={"individual_initiative": individual})
    for then in (1, 6):  # whatever lots are drawn, 3 + 1 + 1 beats 4, and 3 does not
        assert play_with_dice(scenario, 3, 4, then=then).of("turn")[0]["actor"] == first


@pytest.mark.parametrize(("base", "paralyzed"), [("elf", False), ("fighter", True)])
def test_a_ghoul_cannot_paralyze_an_elf(base, paralyzed):
    ghoul = {"base": "ghoul", "attack_bonus": 30, "orders": [{"do": "attack"}]}
    log = play_with_dice(fight(hero(base, 5), {"b": ghoul}), then=2)
    assert log.of("damage")
    assert bool(log.of("condition", condition="paralyzed")) == paralyzed


@pytest.mark.parametrize("base", LAST_LEVEL)
def test_a_class_has_every_level_up_to_its_last(base):
    last = LAST_LEVEL[base]
    des.load(fight({f"a{n}": {"base": base, "level": n} for n in range(1, last + 1)}))
    with pytest.raises(des.InputError, match=f"levels 1 to {last}"):
        des.load(fight(hero(base, last + 1)))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_class_fights_under_every_ruleset(ruleset):
    party = {base: {"base": base, "level": 7, "agent": "default"} for base in LAST_LEVEL}
    giant = {"hp": 400, "level": 9, "type": "giant", "weapons": ["club"], "agent": "default"}
    log = play(fight(party, {"b": giant}, 8, ruleset=ruleset, distance=30))
    assert {line["actor"] for line in log.of("attack") + log.of("cast")} >= set(party)
