"""The spells of the game `old-school`, held to figures typed from the book."""

from dataclasses import dataclass

import pytest
from arena import RULESETS, brawl, duel, play, play_with_dice

import des
from des.config.resolve import library
from des.config.resolve.catalog import Catalog
from des.config.resolve.catalog_layers import game_layer
from des.documents.diagnostics import STRICT
from des.documents.document import text

ROUND = 10_000  # ticks
TURN = 60  # rounds
LEVEL = 11  # of the caster
EVER = None
# The rolls needed, which are out of reach and tell the saves apart.
SAVES = {"death": 21, "wands": 22, "paralysis": 25, "breath": 24, "spells": 30}


@dataclass
class Row:
    """The figures of one spell. A pair is the least and the most that dice can give."""

    level: int
    range: int  # in feet; a touch is 5
    area: int = 0  # a radius, or a line's length. A square is a circle of like area
    save: str = ""
    penalty: int = 0
    damage: tuple = (0, 0)
    healing: tuple = (0, 0)
    gives: str = ""
    lasts: int | tuple | None = EVER  # in rounds
    kills: bool = False
    ends: str = ""
    summons: tuple = (0, 0)
    on: str = "humanoid"  # the type of its target
    hit_dice: str = "1"  # and its Hit Dice
    helps: bool = False


def boon(*figures, **more):
    return Row(*figures, helps=True, **more)


def blinds(level, lasts):
    return Row(level, 120, save="spells", gives="blinded", lasts=lasts)


def holds(level, feet, turns, **more):
    return Row(level, feet, save="spells", gives="held", lasts=turns * TURN, **more)


BOOK = {
    "magic-missile": Row(1, 150, damage=(5 * 2, 5 * 7)),
    "fireball": Row(3, 240, 20, "spells", damage=(LEVEL, 6 * LEVEL)),
    "lightning-bolt": Row(3, 60, 60, "spells", damage=(LEVEL, 6 * LEVEL)),
    "cause-light-wounds": Row(1, 5, damage=(2, 7)),
    "cause-serious-wounds": Row(4, 5, damage=(4, 14)),
    "finger-of-death": Row(5, 120, save="death", kills=True),
    "raise-dead": Row(5, 120, save="spells", kills=True, on="undead"),
    "dispel-evil": Row(5, 30, save="spells", penalty=2, kills=True, on="undead"),
    "disintegrate": Row(6, 60, save="death", kills=True),
    "flesh-to-stone": Row(6, 120, save="paralysis", gives="petrified", kills=True),
    "death-spell": Row(6, 240, 30, "death", kills=True),
    "cure-light-wounds": boon(1, 5, healing=(2, 7)),
    "cure-paralysis": boon(1, 5, ends="paralyzed"),
    "cure-serious-wounds": boon(4, 5, healing=(4, 14)),
    "cure-disease": boon(3, 30, ends="diseased"),
    "remove-curse": boon(3, 5, ends="cursed"),
    "remove-curse-mu": boon(4, 5, ends="cursed"),
    "remove-fear": boon(1, 5),
    "bless": boon(2, 60, 10, gives="blessed", lasts=6 * TURN),
    "haste": boon(3, 240, 30, gives="haste", lasts=3 * TURN),
    "striking": boon(3, 30, gives="hard-striking", lasts=TURN),
    "growth-of-animal": boon(3, 120, gives="overgrown", lasts=12 * TURN, on="animal"),
    "shield": boon(1, 0, gives="force-shielded", lasts=2 * TURN),
    "mirror-image": boon(2, 0, gives="mirrored", lasts=6 * TURN),
    "invisibility": boon(2, 240, gives="invisible"),
    "invisibility-10-radius": boon(3, 120, 10, gives="invisible"),
    "protection-from-evil": boon(1, 0, gives="evil-warded", lasts=12 * TURN),
    "protection-from-evil-mu": boon(1, 0, gives="evil-warded", lasts=6 * TURN),
    "protection-from-evil-10-radius": boon(4, 0, 10, gives="evil-warded"),
    "protection-from-evil-10-radius-mu": boon(3, 0, 10, gives="evil-warded"),
    "protection-from-normal-missiles": boon(3, 30, gives="missile-warded", lasts=12 * TURN),
    "resist-cold": boon(1, 0, 30, gives="cold-warded", lasts=6 * TURN),
    "resist-fire": boon(2, 30, gives="fire-warded", lasts=2 * TURN),
    "anti-magic-shell": boon(6, 0, gives="spell-warded", lasts=12 * TURN),
    "sleep": Row(1, 240, gives="asleep", lasts=(4 * TURN, 16 * TURN)),
    "sleep-single": Row(1, 240, gives="asleep", lasts=(4 * TURN, 16 * TURN), hit_dice="4+1"),
    "charm-person": Row(1, 120, save="spells", gives="charmed"),
    "charm-monster": Row(4, 120, save="spells", gives="charmed", on="beast", hit_dice="4"),
    "charm-monster-group": Row(4, 120, save="spells", gives="charmed", on="beast"),
    "snake-charm": Row(2, 60, gives="charmed", lasts=(2 * TURN, 5 * TURN), on="snake"),
    "hold-person": holds(2, 180, 9, penalty=2),
    "hold-person-mu": holds(3, 120, LEVEL, penalty=2),
    "hold-person-group": holds(2, 180, 9),
    "hold-person-group-mu": holds(3, 120, LEVEL),
    "hold-monster": holds(5, 120, 6 + LEVEL, penalty=2, on="beast"),
    "hold-monster-group": holds(5, 120, 6 + LEVEL, on="beast"),
    "confusion": Row(4, 120, 30, gives="confused", lasts=12),
    "cause-fear": Row(1, 120, save="spells", gives="frightened", lasts=2 * TURN),
    "blight": Row(2, 60, 10, "spells", gives="blighted", lasts=6 * TURN),
    "curse": Row(3, 5, save="spells", gives="cursed"),
    "curse-mu": Row(4, 5, save="spells", gives="cursed"),
    "cause-disease": Row(3, 30, save="spells", gives="diseased"),
    "light": blinds(1, 12 * TURN),
    "light-mu": blinds(1, (6 + LEVEL) * TURN),
    "darkness": blinds(1, 12 * TURN),
    "darkness-mu": blinds(1, (6 + LEVEL) * TURN),
    "continual-light": blinds(3, EVER),
    "continual-light-mu": blinds(2, EVER),
    "continual-darkness": blinds(3, EVER),
    "continual-darkness-mu": blinds(2, EVER),
    "phantasmal-force": Row(2, 240, 10, "spells", gives="unconscious", lasts=(TURN, 4 * TURN)),
    "feeblemind": Row(5, 240, save="spells", penalty=4, gives="feebleminded"),
    "polymorph-others": Row(4, 60, save="spells", gives="polymorphed"),
    "web": Row(2, 10, 5, gives="entangled", lasts=(2 * TURN, 8 * TURN)),
    "silence-15-radius": Row(2, 180, save="spells", gives="silenced"),
    "cloudkill": Row(5, 30, 15, "death", damage=(1, 1), gives="fogged", kills=True),
    "insect-plague": Row(5, 480, 30, gives="turned"),
    "wall-of-fire": Row(4, 60, 10, gives="penned"),
    "wall-of-ice": Row(4, 120, 10, gives="penned", lasts=12 * TURN),
    "growth-of-plants": Row(4, 120, 30, gives="entangled"),
    "transmute-rock-to-mud": Row(5, 120, 30, gives="mired"),
    "sticks-to-snakes": boon(4, 120, summons=(2, 16)),
    "animate-dead": boon(5, 60, summons=(LEVEL, LEVEL)),
    "conjure-elemental": boon(5, 240, summons=(1, 1)),
    "conjure-earth-elemental": boon(5, 240, summons=(1, 1)),
    "conjure-air-elemental": boon(5, 240, summons=(1, 1)),
    "conjure-fire-elemental": boon(5, 240, summons=(1, 1)),
    "conjure-water-elemental": boon(5, 240, summons=(1, 1)),
    "invisible-stalker": boon(6, 0, summons=(1, 1)),
    "turn-undead": Row(1, 60, kills=True, on="undead"),
}
# The mark of each zone that runs out, and the turns that it lasts.
ZONES = {
    "protection-from-evil-10-radius": ("evil-warded", 12),
    "silence-15-radius": ("silenced", 12),
    "web": ("enmeshed", 48),
    "cloudkill": ("fogged", 6),
    "wall-of-ice": ("ice-ringed", 12),
}
OTHER_SPELLINGS = {
    "fire-ball": "fireball",
    "silence": "silence-15-radius",
    "cause-lt.-wounds": "cause-light-wounds",
    "cause-sr.-wounds": "cause-serious-wounds",
} | {
    name.replace("-radius", f"{feet}-radius"): name
    for name in ("silence-15-radius", "invisibility-10-radius", "protection-from-evil-10-radius")
    for feet in "'\N{RIGHT SINGLE QUOTATION MARK}"
}
CATALOG = game_layer("old-school")["spells"]


def old(scenario, rounds=1, **more):
    return (
        scenario
        | {"game": "old-school", "ruleset": "rounds", "time_limit": f"{rounds} rounds"}
        | more
    )


def caster(spell, level=LEVEL, **order):
    return {"level": level, "spells": [spell], "orders": [{"do": "cast", "with": spell} | order]}


def casting(name, row):
    """The spell is cast once at `b`, who cannot dodge or save, or else at its caster."""
    subject = {"type": row.on, "save_targets": SAVES, "current_hp": 500, "at": [5, 0]}
    subject |= {"hp": None, "ac": None, "hit_dice": f"{row.hit_dice} (9000hp)"}
    subject["conditions"] = [row.ends or "held"] if row.ends or row.range == 5 else []
    mage = {"at": [0, 0]} | caster(name, target="b" if row.range else "me")
    if row.helps:
        return old(brawl({"a": mage, "b": subject}, {"c": {"at": [400, 0]}}))
    subject["at"] = [min(row.range, 50), 0]
    return old(brawl({"a": mage}, {"b": subject, "c": {"at": [400, 0]}}))


def total(log, event):
    return sum(line["amount"] for line in log.of(event, target="b"))


def bearers(log, condition):
    return sorted({line["actor"] for line in log.of("condition", condition=condition)})


def test_every_played_spell_has_a_row():
    played = {name for name, spell in CATALOG.items() if spell.find("left_out") != "all of it"}
    assert played == {*BOOK, *OTHER_SPELLINGS}


@pytest.mark.parametrize("name", [*BOOK, *OTHER_SPELLINGS])
def test_a_spell_has_the_figures_of_the_book(name):
    row = BOOK[OTHER_SPELLINGS.get(name, name)]
    scenario = des.load(casting(name, row))
    ability = scenario.plan.recruits[0].sheet.script[0][0].ability
    written = Catalog(STRICT, game="old-school").gear("spells", text(name, None))
    assert int(written.get("level", 1)) == row.level
    area = 5 * ability.area if written.keys() & {"area", "line"} else 0
    assert (5 * ability.reach, area) == (row.range, row.area)
    assert ability.harmful != row.helps

    lasts = row.lasts if isinstance(row.lasts, tuple) else (row.lasts, row.lasts)
    for end, die in enumerate((1, 20)):  # every die at its lowest, and then at its highest
        log = play_with_dice(scenario, then=die)
        assert log.of("cast", ability=name)
        needed = [dc - total + die for dc, total in log.of("save").pick("dc", "total")]
        assert needed == ([SAVES[row.save] + row.penalty] if row.save else [])
        assert (total(log, "damage"), total(log, "heal")) == (row.damage[end], row.healing[end])
        assert bool(log.of("dead", actor="b")) == row.kills
        assert len(log.of("join")) - 3 == row.summons[end]
        if row.ends:
            assert log.of("condition_end", condition=row.ends)
        if row.gives:
            ticks = log.of("condition", condition=row.gives)[0]["ticks"]
            assert (ticks and ticks / ROUND) == lasts[end]


@pytest.mark.parametrize("name", ZONES)
def test_a_zone_lasts_as_long_as_the_book_says(name):
    mark, turns = ZONES[name]
    scenario = casting(name, BOOK[name]) | {"ruleset": "action-times", "time_limit": "3000 rounds"}
    scenario["rules"] = {"stalemate_rounds": 3000, mark: {"quiet": False}}
    log = play(scenario, set={"b.level": 5, "b.current_hp": 5000})
    begins, ends = (log.ticks(event, condition=mark)[0] for event in ("condition", "condition_end"))
    assert ends - begins == turns * TURN * 60  # ticks in a round of this ruleset


@pytest.mark.parametrize("ruleset", ["rounds", "tccs"])
def test_every_spell_can_be_cast_and_every_condition_given(ruleset):
    casters, victims = {}, {}
    for index, (name, row) in enumerate(BOOK.items()):
        y = 600 * (index // 9)  # each pair is too far from the rest to disturb them
        x = 600 * (index % 9)
        target = f"v{index}" if not row.helps else "me"
        casters[f"c{index}"] = caster(name, target=target) | {"at": [x, y], "current_hp": 50}
        victims[f"v{index}"] = {"type": row.on, "at": [x + 5, y]}
    conditions = [
        name
        for name, path in library.of_game("old-school", "extras").items()
        if name in library.read_bundled(path).get("marks", {})
    ]
    victims["all"] = {"conditions": conditions, "at": [300, 300]}
    log = play(old(brawl(casters, victims), 3, ruleset=ruleset))
    assert {line["ability"] for line in log.of("cast")} == set(BOOK)
    given = {line["condition"] for line in log.of("condition", actor="all")}
    assert given >= set(conditions) - {"enmeshed"}  # which is not logged


def test_a_spell_that_is_not_played_is_reported():
    scenario = des.load(old(duel({"spells": ["magic jar", "sleep"]})))
    assert "magic jar" in " ".join(scenario.warnings)


def crowd(**kinds):
    """Enemies by name, each given as its Hit Dice, a count and any more keys."""
    return {
        name: {"hp": None, "ac": None, "hit_dice": dice, "count": count, "save": -30, **dict(*more)}
        for name, (dice, count, *more) in kinds.items()
    }


def cast_at(spell, enemies, die, level=LEVEL, rounds=1):
    """Play the spell at these enemies, with every die showing `die`."""
    return play_with_dice(
        old(brawl({"a": caster(spell, level)}, enemies), rounds, distance=50), then=die
    )


UNDEAD = {"type": "undead"}


@pytest.mark.parametrize(
    ("enemies", "die", "sleepers"),
    [
        (crowd(orc=("1", 9)), 3, 6),
        (crowd(rat=("1/2", 9)), 2, 4),
        (crowd(bugbear=("3+1", 3)), 3, 2),
        (crowd(bear=("4", 3)), 4, 2),
        (crowd(bear=("4", 3)), 1, 0),
        (crowd(ogre=("4+1", 1), troll=("5", 1), zombie=("1", 1, UNDEAD)), 8, 0),
    ],
)
def test_sleep_takes_2d8_hit_dice(enemies, die, sleepers):
    assert len(bearers(cast_at("sleep", enemies, die), "asleep")) == sleepers


@pytest.mark.parametrize(("hit_dice", "sleepers"), [("4+1", 1), ("4+2", 0), ("5+1", 0)])
def test_sleep_may_instead_take_one_of_4_plus_1(hit_dice, sleepers):
    mage = {"agent": "default", "spells": ["sleep"]}
    ogres = crowd(ogre=(hit_dice, 3, {"weapons": ["club"]}))
    assert len(bearers(play(old(brawl({"a": mage}, ogres), distance=100)), "asleep")) == sleepers


def test_a_reversed_form_shares_the_use_of_its_spell():
    orders = [{"do": "cast", "with": name} for name in ("blight", "bless")]
    cleric = {"spells": [{"base": "bless", "forms": ["blight"]}], "orders": orders}
    assert play(old(duel(cleric), 3, distance=30)).of("cast").pick("ability") == [("blight",)]


@pytest.mark.parametrize(
    ("hit_dice", "dice", "victims"),
    [("2", (2, 3), ["a"]), ("2", (3, 3), []), ("2", (4, 4), []), ("2", (4, 5), ["c"]),
     ("2+1", (16,), ["a"]), ("2+1", (15, 4, 5), ["c"])],
)  # fmt: skip
def test_the_confused_roll_for_each_turn(hit_dice, dice, victims):
    confused = {"hp": None, "ac": None, "hit_dice": f"{hit_dice} (9hp)", "conditions": ["confused"]}
    scenario = old(brawl({"a": {}}, {"b": ATTACKER | confused, "c": {}}))
    log = play_with_dice(scenario, 6, 1, *dice, then=2)
    assert [line["target"] for line in log.of("attack")] == victims


def test_resist_fire_helps_the_save_and_takes_1_off():
    target = {"b": {"conditions": ["fire-warded"]}}
    log = cast_at("fireball", target, 14, level=5)
    assert total(log, "damage") == 5 * 6 // 2 - 1  # 14 + 2 just makes a save of 16


def test_sleep_takes_the_weakest_first():
    log = cast_at("sleep", crowd(bear=("4", 1), gnoll=("2", 1), orc=("1", 2)), 3)
    assert bearers(log, "asleep") == ["gnoll", "orc-1", "orc-2"]


@pytest.mark.parametrize("spell", ["hold-person", "hold-person-group", "charm-person"])
@pytest.mark.parametrize(
    ("target", "works"),
    [
        (crowd(ogre=("4+1", 1)), True),
        (crowd(chief=("5", 1)), False),
        ({"brute": {"level": 4, "hit_dice_bonus": 2, "save": -30}}, False),
        (crowd(wolf=("2", 1, {"type": "animal"})), False),
        ({"lord": {"level": 9, "save": -30}}, True),
    ],
)
def test_a_spell_for_persons_works_up_to_4_plus_1_hit_dice_and_on_any_character(
    spell, target, works
):
    assert bool(cast_at(spell, target, 1).of("condition")) == works


@pytest.mark.parametrize(
    ("spell", "condition", "count"),
    [
        ("hold-person-group", "held", 2),
        ("hold-monster-group", "held", 2),
        ("charm-monster-group", "charmed", 6),
        ("confusion", "confused", 6),
    ],
)
def test_dice_say_how_many_a_spell_takes(spell, condition, count):
    assert len(bearers(cast_at(spell, crowd(orc=("1", 8)), 2), condition)) == count


def test_the_death_spell_takes_4d8_hit_dice_of_up_to_7():
    assert len(cast_at("death-spell", crowd(bear=("4", 5)), 3).of("dead")) == 3
    assert len(cast_at("death-spell", crowd(troll=("7", 1), giant=("8", 1)), 8).of("dead")) == 1
    assert not cast_at("death-spell", crowd(troll=("7+1", 1)), 8).of("dead")


def test_snake_charm_takes_a_hit_die_for_each_level():
    log = cast_at("snake-charm", crowd(cobra=("2", 5, {"type": "snake"})), 1, level=6)
    assert len(bearers(log, "charmed")) == 3


@pytest.mark.parametrize(("level", "missiles"), [(1, 1), (5, 1), (6, 3), (10, 3), (11, 5)])
def test_magic_missile_has_two_more_for_each_five_levels(level, missiles):
    assert total(cast_at("magic-missile", {"b": {}}, 1, level), "damage") == 2 * missiles


# The columns are 1, 2, 2*, 3, 4, 5, 6 and 7 to 9 Hit Dice.
TURNING = {
    1: "7 9 11 - - - - -",
    2: "T 7 9 11 - - - -",
    4: "D T T 7 9 11 - -",
    6: "D D D T T 7 9 11",
    8: "D D D D D T T 7",
    10: "D D D D D D D T",
    11: "D D D D D D D D",
}


@pytest.mark.parametrize("level", TURNING)
def test_turning_undead_follows_the_table(level):
    for dice, entry in zip(
        ("1", "2", "2*", "3", "4", "5", "6", "9"), TURNING[level].split(), strict=True
    ):
        undead = crowd(b=(dice, 1, UNDEAD | {"max_hp": 9}))
        scenario = des.load(old(brawl({"a": caster("turn-undead", level)}, undead), distance=50))
        needed = {"-": 13, "T": 2, "D": 2}.get(entry) or int(entry)
        for roll in {max(2, needed - 1), min(12, needed)}:
            log = play_with_dice(scenario, 6, 1, roll // 2, roll - roll // 2, then=1)
            outcome = "D" if log.of("dead") else "T" if bearers(log, "turned") else "-"
            assert outcome == ("-" if roll < needed else "D" if entry == "D" else "T"), (dice, roll)


@pytest.mark.parametrize(
    ("enemies", "die", "destroyed"),
    [
        (
            crowd(wight=("3", 2, UNDEAD), skeleton=("1", 2, UNDEAD)),
            3,
            ["skeleton-1", "skeleton-2", "wight-1"],
        ),
        (crowd(mummy=("5", 1, UNDEAD), wight=("3", 1, UNDEAD)), 1, ["wight"]),
        (crowd(orc=("1", 1), lich=("10", 1, UNDEAD)), 6, []),
    ],
)
def test_turning_takes_2d6_hit_dice_from_the_weakest_and_at_least_one(enemies, die, destroyed):
    log = cast_at("turn-undead", enemies, die)
    assert sorted(line["actor"] for line in log.of("dead")) == destroyed


def test_bless_passes_over_those_in_melee():
    west = {"a": caster("bless") | {"at": [0, 0]}, "c": {"at": [5, 0]}}
    assert bearers(play(old(brawl(west, {"b": {"at": [10, 0]}}))), "blessed") == ["a"]


ATTACKER = {"weapons": [{"base": "sword", "damage": 3}], "orders": [{"do": "attack", "repeat": 9}]}


def test_each_attack_destroys_a_mirror_image_until_none_is_left():
    log = play_with_dice(old(duel(caster("mirror-image"), ATTACKER), 5), 6, 1, 3, then=20)
    assert log.of("attack").pick("hit") == [(False,)] * 3 + [(True,)] * 2


@pytest.mark.parametrize(("ac", "in_melee", "shot_at"), [(10, 15, 17), (16, 16, 17), (19, 19, 19)])
def test_shield_sets_an_ac_and_does_not_add_to_it(ac, in_melee, shot_at):
    archer = ATTACKER | {"weapons": ["sling"], "at": [50, 0]}
    scenario = brawl({"a": caster("shield") | {"ac": ac}}, {"b": ATTACKER, "c": archer})
    log = play_with_dice(old(scenario), 6, 1, then=2)
    assert dict(log.of("attack").pick("actor", "ac")) == {"b": in_melee, "c": shot_at}


def test_striking_harms_one_whom_only_magic_harms():
    scenario = duel(
        ATTACKER | {"conditions": ["hard-striking"]}, {"immune": "weapons unless magic"}
    )
    assert total(play_with_dice(old(scenario), then=4), "damage") == 3 + 4


@pytest.mark.parametrize(("bonus", "damage"), [(0, 0), (1, 5)])
def test_only_a_magic_missile_weapon_harms_one_who_is_protected(bonus, damage):
    archer = ATTACKER | {"weapons": [{"base": "longbow", "bonus": bonus}]}
    scenario = old(duel(archer, {"conditions": ["missile-warded"]}), distance=50)
    assert total(play_with_dice(scenario, then=4), "damage") == damage


def test_invisibility_ends_with_any_spell():
    log = play(old(duel(caster("shield") | {"conditions": ["invisible"]})))
    assert log.of("condition_end", condition="invisible")


def test_the_diseased_gain_nothing_from_healing():
    patient = caster("cure-serious-wounds") | {
        "hp": 30,
        "current_hp": 5,
        "conditions": ["diseased"],
    }
    log = play(old(duel(patient)))
    assert log.of("cast")
    assert not any(line["amount"] for line in log.of("heal"))


@pytest.mark.parametrize(("roll", "is_calmed"), [(11, True), (10, False)])
def test_remove_fear_gives_a_save_with_the_casters_level(roll, is_calmed):
    coward = {"conditions": ["frightened", "held"]}  # needs 16, and 11 with 5 levels
    scenario = brawl({"a": caster("remove-fear", 5, target="c"), "c": coward}, {"b": {}})
    log = play_with_dice(old(scenario), 6, 1, roll)
    assert bool(log.of("condition_end", condition="frightened")) == is_calmed


def test_one_who_saves_against_dispel_evil_flees():
    scenario = old(duel(caster("dispel-evil"), UNDEAD | {"save": 30}))
    assert bearers(play(scenario), "turned") == ["b"]


@pytest.mark.parametrize(("save", "follows"), [(-30, True), (30, False)])
def test_silence_follows_one_who_fails_its_save(save, follows):
    walker = {"save": save, "orders": [{"do": "move", "away_from": "enemy", "distance": 25}]}
    log = play_with_dice(old(duel(caster("silence"), walker), distance=50), 6, 1, then=2)
    assert bearers(log, "silenced") == ["b"]
    assert bool(log.of("condition_end", condition="silenced")) != follows


def test_silence_has_a_radius_of_15_ft():
    enemies = {name: {"at": [x, 0]} for name, x in [("b", 50), ("c", 65), ("d", 70)]}
    log = play(old(brawl({"a": caster("silence") | {"at": [0, 0]}}, enemies)))
    assert bearers(log, "silenced") == ["b", "c"]


@pytest.mark.parametrize(("victim", "rounds"), [({"type": "giant"}, 2), ({"str": 19}, 4)])
def test_the_strong_break_out_of_a_web_sooner(victim, rounds):
    log = play(old(duel(caster("web"), victim), distance=10))
    assert log.of("condition", condition="entangled", actor="b")[0]["ticks"] == rounds * ROUND


@pytest.mark.parametrize(
    ("victim", "damage"), [({"level": 4}, 3), ({"level": 4} | UNDEAD, 6), ({"level": 3}, 0)]
)
def test_only_4_hit_dice_or_more_cross_a_wall_of_fire(victim, damage):
    walker = victim | {"orders": [{"do": "move", "away_from": "enemy", "distance": 30}]}
    log = play_with_dice(old(duel(caster("wall-of-fire"), walker), distance=50), 6, 1, then=3)
    assert total(log, "damage") == damage
    assert bool(log.of("move")) == bool(damage)


def test_mud_slows_a_walker_to_a_step_a_round():
    walker = {"orders": [{"do": "wait", "for": "1 round"}, {"do": "move", "toward": "enemy"}]}
    log = play_with_dice(
        old(duel(caster("transmute-rock-to-mud"), walker), 3, distance=100), then=1
    )
    assert 1 <= len(log.of("move")) <= 2


def test_cloudkill_only_hurts_those_of_5_hit_dice():
    log = play_with_dice(old(duel(caster("cloudkill"), {"level": 5}), 4, distance=30), then=1)
    assert (total(log, "damage"), log.of("save")) == (4, [])


def test_a_caster_who_concentrates_does_nothing_else_until_attacked():
    summoner = caster("conjure-elemental") | {"weapons": ["dagger"]}
    summoner["orders"].append({"do": "attack", "repeat": 9})
    late = ATTACKER | {
        "orders": [{"do": "wait", "for": "2 rounds"}, {"do": "attack", "target": "a"}]
    }
    log = play_with_dice(old(duel(summoner, late), 5), then=1)
    struck_at = log.ticks("attack", actor="b")[0]
    assert log.ticks("fled", cause="dismissed") == [struck_at]
    assert all(tick > struck_at for tick in log.ticks("attack", actor="a"))


WAIT = {"do": "wait", "for": "1 round"}


@pytest.mark.parametrize(
    ("spell", "works"),
    [("magic-missile", False), ("hold-person", False), ("sleep", False),
     ("hold-person-group", False), ("fireball", True), ("lightning-bolt", True)],
)  # fmt: skip
def test_only_an_area_reaches_the_invisible(spell, works):
    log = cast_at(spell, crowd(b=("1", 1, {"conditions": ["invisible"]})), 2)
    assert bool(log.of("damage") or bearers(log, "held") or bearers(log, "asleep")) == works


@pytest.mark.parametrize(
    ("first", "second", "cancels"),
    [("darkness", "light", True), ("light-mu", "darkness-mu", True), ("light", "light", False),
     ("continual-darkness", "continual-light", True), ("continual-darkness", "light", False)],
)  # fmt: skip
def test_light_and_darkness_cancel_each_other(first, second, cancels):
    friend = caster(second, target="c")
    friend["orders"].insert(0, WAIT)
    scenario = brawl({"a": friend, "c": {"save": -30}}, {"b": caster(first, target="c")})
    log = play(old(scenario, 3, distance=50))
    assert bearers(log, "blinded") == ["c"]
    assert bool(log.of("condition_end", condition="blinded")) == cancels


@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
def test_a_friend_wakes_a_sleeper(ruleset):
    west = {"a": {"orders": [{"do": "wake", "target": "c"}]}, "c": {"conditions": ["asleep"]}}
    log = play(old(brawl(west, {"b": {}}), 2, ruleset=ruleset, distance=50))
    assert log.of("condition_end", condition="asleep")


@pytest.mark.parametrize(
    "spell", ["charm-person", "feeblemind", "light", "cause-fear", "confusion", "polymorph-others"]
)
def test_a_caster_who_loses_its_mind_or_sight_loses_its_elemental(spell):
    enemy = caster(spell, target="a")
    enemy["orders"].insert(0, WAIT)
    summoner = caster("conjure-elemental") | {"save": -30, "type": "humanoid"}
    log = play_with_dice(old(duel(summoner, enemy), 3, distance=60), then=3)
    assert log.of("fled", cause="dismissed")


@pytest.mark.parametrize(
    ("conditions", "bonus", "damage"),
    [(["diseased", "blighted"], -2, 3 - 1), (["blessed", "overgrown"], 1, 2 * 3),
     (["blessed", "hard-striking"], 1, 3 + 6), (["diseased", "cursed"], -2, 3)],
)  # fmt: skip
def test_spells_on_one_statistic_do_not_combine(conditions, bonus, damage):
    fighter = ATTACKER | {"attack_bonus": 0, "conditions": conditions}
    log = play_with_dice(old(duel(fighter)), then=20)
    assert (log.of("attack")[0]["bonus"], total(log, "damage")) == (bonus, damage)


def test_protection_from_evil_does_not_add_to_other_spells():
    warded = {"ac": 10, "conditions": ["evil-warded", "fire-warded", "invisible"]}
    assert cast_at("fireball", {"b": warded}, 13).of("save")[0]["total"] == 13 - 1 + 2
    assert play(old(duel(ATTACKER, warded))).of("attack")[0]["ac"] == 10 + 4


def test_a_blessing_adds_to_wounds_caused_by_touch():
    cleric = caster("cause-serious-wounds") | {"conditions": ["blessed"]}
    assert total(play_with_dice(old(duel(cleric)), then=20), "damage") == 14 + 1


def test_a_snake_in_melee_is_charmed_only_for_rounds():
    log = play_with_dice(old(duel(caster("snake-charm"), {"type": "snake"})), then=1)
    assert log.of("condition", condition="charmed")[0]["ticks"] == 2 * ROUND


def test_a_snake_can_be_made_to_grow():
    west = {"a": caster("growth-of-animal", target="c"), "c": {"type": "snake"}}
    assert bearers(play(old(brawl(west, {"b": {}}))), "overgrown") == ["c"]


@pytest.mark.parametrize("attacker", [ATTACKER, caster("cause-light-wounds")])
def test_an_image_takes_the_blow_for_a_helpless_caster(attacker):
    mage = {"conditions": ["paralyzed", {"mark": "mirrored", "amount": 1}]}
    log = play_with_dice(old(duel(attacker, mage)), then=20)
    assert log.of("attack").pick("hit") == [(False,)]
    assert log.of("condition_end", condition="mirrored")
    assert not log.of("damage")


def test_a_helpless_caster_is_hit_once_its_images_are_gone():
    mage = {"conditions": ["paralyzed", {"mark": "mirrored", "amount": 2}]}
    log = play_with_dice(old(duel(ATTACKER, mage), 3), then=1)
    assert log.of("attack").pick("hit") == [(False,), (False,), (True,)]


@pytest.mark.parametrize("seed", range(4))
def test_cloudkill_acts_once_a_round_on_one_who_steps_in_and_out(seed):
    steps = [{"do": "move", "to": [x, 0]} for x in (50, 45) * 9]
    walker = {"level": 1, "save": 30, "at": [45, 0], "orders": [WAIT, *steps]}
    mage = caster("cloudkill", target=[30, 0]) | {"at": [0, 0]}
    log = play(old(duel(mage, walker), 3), seed=seed)
    for event in ("save", "damage"):
        assert [tick // ROUND for tick in log.ticks(event)] == [0, 1, 2]


@pytest.mark.parametrize(("dice", "casts"), [((16,), True), ((15, 2, 3), False)])
def test_the_confused_cast_only_when_they_act_freely(dice, casts):
    cleric = caster("cure-light-wounds", 3, target="me") | {"conditions": ["confused"]}
    log = play_with_dice(old(duel(cleric | {"current_hp": 3})), 6, 1, *dice, then=2)
    assert bool(log.of("heal")) == casts


@pytest.mark.parametrize(
    ("spell", "hit_dice", "works"),
    [("insect-plague", "2", True), ("insect-plague", "2+1", False),
     ("charm-monster-group", "3", True), ("charm-monster-group", "3+1", False),
     ("charm-monster", "3", False), ("charm-monster", "3+1", True)],
)  # fmt: skip
def test_a_plus_puts_hit_dice_over_a_limit(spell, hit_dice, works):
    log = cast_at(spell, crowd(b=(hit_dice, 1)), 2)
    assert bool(bearers(log, "turned") or bearers(log, "charmed")) == works


@pytest.mark.parametrize("hit_dice", ["1", "6"])
def test_an_agent_chooses_the_form_of_charm_monster_that_works(hit_dice):
    mage = {"agent": "default", "spells": ["charm-monster"]}
    enemy = crowd(b=(hit_dice, 1, {"weapons": ["club"]}))
    assert bearers(play(old(brawl({"a": mage}, enemy), distance=100)), "charmed") == ["b"]


def test_a_written_level_counts_in_place_of_hit_dice():
    assert not bearers(cast_at("sleep", crowd(b=("1", 1, {"level": 6})), 8), "asleep")


def test_those_driven_off_by_insects_stop_running_when_the_spell_ends():
    enemy = caster("magic-missile", target="a") | {"at": [-50, 0]}
    enemy["orders"].insert(0, WAIT)
    cleric = caster("insect-plague", target="b") | {"at": [0, 0]}
    log = play(old(brawl({"a": cleric}, {"b": {"level": 1, "at": [100, 0]}, "c": enemy}), 3))
    assert log.ticks("condition_end", condition="turned") == [log.ticks("damage", target="a")[0]]


@pytest.mark.parametrize(
    ("spell", "condition"),
    [("hold-person-group", "held"), ("hold-person-group-mu", "held"), ("confusion", "confused"),
     ("hold-monster-group", "held"), ("charm-monster-group", "charmed")],
)  # fmt: skip
def test_those_whom_a_spell_cannot_affect_do_not_use_up_its_count(spell, condition):
    zombie = UNDEAD | {"immune": "undead traits"}
    enemies = {f"z{n}": zombie | {"at": [45 + 5 * (n % 4), 5 * (n // 4) - 10]} for n in range(20)}
    enemies["orc"] = {"level": 1, "save": -30, "at": [70, 0]}
    mage = caster(spell, target="z9") | {"at": [0, 0]}
    assert bearers(play(old(brawl({"a": mage}, enemies))), condition) == ["orc"]


def test_a_spell_that_counts_heads_takes_those_listed_first():
    enemies = {name: {"save": -30, "at": [x, 0]} for name, x in [("d", 60), ("b", 50), ("c", 70)]}
    mage = caster("hold-person-group", target="b") | {"at": [0, 0]}
    assert bearers(play_with_dice(old(brawl({"a": mage}, enemies)), then=1), "held") == ["d"]


def test_a_caster_stays_invisible_between_declaring_a_spell_and_casting_it():
    mage = caster("mirror-image") | {"ac": 10, "conditions": ["invisible"]}
    log = play_with_dice(old(duel(mage, ATTACKER)), 1, 6, then=2)
    assert log.of("attack")[0]["ac"] == 10 + 4
    assert log.ticks("condition_end", condition="invisible") == log.ticks("cast")


@pytest.mark.parametrize("spell", ["invisibility", "invisibility-10-radius"])
def test_an_invisible_caster_can_make_itself_invisible_again(spell):
    mage = caster(spell, target="me") | {"ac": 10, "conditions": ["invisible"]}
    assert play_with_dice(old(duel(mage, ATTACKER)), 6, 1, then=2).of("attack")[0]["ac"] == 10 + 4


def test_striking_makes_the_whole_blow_magic():
    fighter = ATTACKER | {"conditions": ["hard-striking"]}
    scenario = duel(fighter, {"resist": {"weapons": "half unless magic"}})
    assert total(play_with_dice(old(scenario), then=4), "damage") == 3 + 4


def test_shield_gives_its_ac_to_one_whose_own_shield_does_not_count():
    mage = {"ac": None, "shield": True, "weapons": ["staff"], "conditions": ["force-shielded"]}
    archer = ATTACKER | {"weapons": ["sling"], "at": [50, 0]}
    log = play(old(brawl({"a": mage}, {"b": ATTACKER, "c": archer})))
    assert dict(log.of("attack").pick("actor", "ac")) == {"b": 15, "c": 17}


@pytest.mark.parametrize(
    ("element", "victim"), [("earth", {}), ("air", {"fly": 30}), ("fire", {"type": "cold"})]
)
@pytest.mark.parametrize(("immune", "damage"), [([], 4 * 8), (["weapons unless magic"], 0)])
def test_an_elementals_extra_damage_needs_a_blow_that_harms(element, victim, immune, damage):
    elemental = {"base": f"conjured-{element}-elemental", "ac": None, "orders": [{"do": "attack"}]}
    log = play_with_dice(old(duel(elemental, victim | {"immune": immune})), then=8)
    assert total(log, "damage") == damage


@pytest.mark.parametrize(("weapon", "kills"), [("thrown-dagger", True), ("sling", False)])
def test_a_thrown_blade_kills_a_sleeper(weapon, kills):
    scenario = duel(ATTACKER | {"weapons": [weapon]}, {"conditions": ["asleep"]})
    assert bool(play_with_dice(old(scenario, distance=20), then=20).of("dead")) == kills


def test_a_blade_neither_kills_nor_wakes_the_unconscious():
    log = play_with_dice(old(duel(ATTACKER, {"conditions": ["unconscious"]}), 2), then=1)
    assert (total(log, "damage"), log.of("dead"), log.of("condition_end")) == (2 * 3, [], [])


@pytest.mark.parametrize(
    ("victim", "moves"), [({"size": "large"}, False), ({"size": "huge"}, True), ({"fly": 30}, True)]
)
def test_only_the_huge_and_flyers_pass_through_a_thicket(victim, moves):
    walker = victim | {"orders": [{"do": "move", "toward": "enemy"}]}
    log = play_with_dice(old(duel(caster("growth-of-plants"), walker), distance=100), 6, 1)
    assert bool(log.of("move")) == moves


@pytest.mark.parametrize("spell", ["sleep", "hold-person-group", "turn-undead"])
def test_a_spell_for_a_group_takes_nobody_behind_a_wall(spell):
    victim = {"level": 1, "save": -30} | (UNDEAD if spell == "turn-undead" else {})
    enemies = {"hidden": victim | {"at": [20, 10]}, "seen": victim | {"at": [20, 0]}}
    mage = caster(spell, 2, target="seen") | {"at": [0, 0]}
    scenario = old(brawl({"a": mage}, enemies), map=[".....", "#####", "....."])
    del scenario["distance"]
    assert {line["actor"] for line in play_with_dice(scenario, then=4).of("condition")} == {"seen"}


ABSENT_MINDED = ["charmed", "polymorphed", "frightened", "turned", "routed", "concentrating"]
WAKE = {"do": "wake", "target": "c"}
LONG_WAIT = {"do": "wait", "for": "9 rounds"}


def begun(log, actor):
    return {line["action"] for line in log.of("action", actor=actor)}


@pytest.mark.parametrize("condition", [*ABSENT_MINDED, "held", "blinded", "silenced"])
def test_only_one_in_its_right_mind_wakes_a_friend(condition):
    # It cannot run, so only the condition keeps it from its order.
    waker = {"conditions": [condition, "entangled"], "orders": [WAKE]}
    log = play(old(brawl({"a": waker, "c": {"conditions": ["asleep"]}}, {"b": {}})))
    woken = bool(log.of("condition_end", condition="asleep"))
    assert woken == (condition in ("blinded", "silenced"))


@pytest.mark.parametrize(("save", "woken"), [(1, False), (20, True)])
def test_the_confused_wake_a_friend_only_when_they_act_freely(save, woken):
    waker = {"level": 3, "conditions": ["confused"], "orders": [WAKE]}
    scenario = old(brawl({"a": waker, "c": {"conditions": ["asleep"]}}, {"b": {}}))
    log = play_with_dice(scenario, 6, 1, save, then=1)
    assert bool(log.of("condition_end", condition="asleep")) == woken


@pytest.mark.parametrize("condition", [*ABSENT_MINDED, "silenced"])
def test_only_one_in_its_right_mind_draws_a_weapon(condition):
    member = {"conditions": [condition, "entangled"], "weapons": ["sword", "mace"]}
    log = play(old(duel(member | {"orders": [{"do": "draw", "with": "mace"}]})))
    assert ("draw" in begun(log, "a")) == (condition == "silenced")


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("condition", ["polymorphed", "silenced"])
def test_only_one_in_its_right_mind_gives_first_aid(ruleset, condition):
    medic = {"conditions": [condition], "orders": [{"do": "stabilize", "target": "c"}]}
    west = {"a": medic, "c": {"hp": 5, "current_hp": -1, "dies_at": -10}}
    log = play(old(brawl(west, {"b": {}}), 2, ruleset=ruleset))
    assert ("stabilize" in begun(log, "a")) == (condition == "silenced")


@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
@pytest.mark.parametrize(
    ("order", "ends"), [(WAIT, False), (WAKE, False), ({"do": "take_cover"}, True)]
)
def test_no_action_is_taken_while_a_spell_is_kept_up(ruleset, order, ends):
    mage = caster("wall-of-fire", target="b")
    mage["orders"] += [order, LONG_WAIT]
    scenario = brawl({"a": mage, "c": {"conditions": ["asleep"]}}, {"b": {}}, distance=40)
    log = play(old(scenario, 4, ruleset=ruleset))
    assert bearers(log, "concentrating") == ["a"]
    assert bool(log.of("condition_end", condition="concentrating")) == ends
    assert not log.of("condition_end", condition="asleep")


@pytest.mark.parametrize(
    ("weapon", "feet", "victims"),
    [("sword", 5, ["near"]), ("sword", 30, []), ("shortbow", 5, ["near"]),
     ("shortbow", 30, ["near"]), ("thrown-dagger", 30, ["near"]), ("thrown-dagger", 35, [])],
)  # fmt: skip
def test_the_confused_attack_their_nearest_friend_with_what_is_in_hand(weapon, feet, victims):
    confused = {"level": 1, "conditions": ["confused"], "weapons": [weapon], "at": [0, 0]}
    west = {"a": confused, "far": {"at": [0, 50]}, "near": {"at": [feet, 0]}}
    log = play_with_dice(old(brawl(west, {"b": {"at": [200, 0]}})), 6, 1, then=6)
    assert [line["target"] for line in log.of("attack")] == victims


@pytest.mark.parametrize("condition", ["held", "asleep", "entangled"])
@pytest.mark.parametrize(("element", "dice"), [("earth", 4), ("air", 3)])
def test_a_flyer_who_cannot_move_is_on_the_ground(element, dice, condition):
    elemental = {"base": f"conjured-{element}-elemental", "ac": None, "orders": [{"do": "attack"}]}
    log = play_with_dice(old(duel(elemental, {"fly": 30, "conditions": [condition]})), then=8)
    assert total(log, "damage") == dice * 8


def cast_in_turn(first, second, victim, level=9):
    """Play two casters' spells at `b`, a round apart, with every die showing 4."""
    late = caster(second, level, target="b")
    late["orders"].insert(0, WAIT)
    west = {"a": caster(first, 3, target="b") | {"at": [0, 0]}, "c": late | {"at": [0, 5]}}
    east = crowd(b=("2", 1, victim | {"at": [30, 0], "conditions": ["entangled"]}))
    return play_with_dice(old(brawl(west, east), 3), then=4)


@pytest.mark.parametrize("first", ["insect-plague", "turn-undead"])
def test_undead_who_are_already_running_can_be_destroyed(first):
    log = cast_in_turn(first, "turn-undead", {"type": "undead"})
    assert (bearers(log, "turned"), log.of("dead").pick("actor")) == (["b"], [("b",)])


def test_a_lasting_charm_takes_a_snake_under_snake_charm():
    log = cast_in_turn("snake-charm", "charm-monster-group", {"type": "snake"})
    assert bearers(log, "charmed") == ["b"]
    assert log.of("save").pick("actor") == [("b",)]


@pytest.mark.parametrize(
    ("condition", "felled"), [("blinded", []), ("asleep", []), ("silenced", ["b"])]
)
def test_an_illusion_fells_neither_its_caster_nor_those_who_cannot_see_it(condition, felled):
    mage = caster("phantasmal-force", target="b") | {"save": -30}
    log = play(old(duel(mage, {"save": -30, "conditions": [condition]})))
    assert bearers(log, "unconscious") == felled
