"""How reactions, conditions and spells of `5e` meet, by the System Reference Document 5.1."""

import pytest
from arena import RULESETS, brawl, play_with_dice

CLUB = {"name": "cudgel", "kind": "one-handed", "damage": 3, "attack_bonus": 5}
ZAP = {"name": "zap", "level": 3, "damage": 1, "range": 60}
CHARM = {"name": "allure", "kind": "innate", "range": 60, "condition": "charmed", "quickened": True}
WAIT = {"do": "wait", "for": "9 rounds"}


def cast(spell, target):
    return {"do": "cast", "with": spell, "target": target}


def attack(target, times=1):
    return {"do": "attack", "target": target, "repeat": times}


def until(round_):
    return {"do": "wait", "until": f"round >= {round_}"}


def member(turn, at, *orders, **keys):
    """A member who has this place in each round, follows its orders and takes the usual offers."""
    usual = {"initiative_bonus": 100 - 30 * turn, "at": at, "agent": "default", "weapons": [CLUB]}
    return usual | {"orders": [*orders, WAIT]} | keys


def scene(west, east, rounds=1, ruleset="rounds"):
    return brawl(west, east, game="5e", ruleset=ruleset, time_limit=f"{rounds} rounds")


def fight(*sides, **keys):
    """Play a fight in which every die shows 10, or its highest face if that is lower."""
    return play_with_dice(scene(*sides, **keys), then=10)


COUNTERS = {"spells": ["counterspell"], "slots": {3: 1}}
BARD = {"features": ["bardic-inspiration", "cutting-words"]}
# For each reaction: who has it, and what its enemy does to set it off.
REACTIONS = {
    "counterspell": (COUNTERS, cast("zap", "c")),
    "hellish rebuke": ({"spells": ["hellish-rebuke"], "slots": {1: 1}}, attack("a")),
    "opportunity attack": ({}, {"do": "move", "to": [40, 0]}),
    "giant killer": ({"features": ["giant-killer"]}, attack("a")),
    "cutting words": (BARD | {"ac": 15}, attack("a")),
    "the bard's cutting words": (BARD, attack("c")),
}


def reacts(reaction, charms=(), **enemy):
    """Return whether `a` takes a reaction against `b` in round 3, after the charms of round 1."""
    keys, provokes = REACTIONS[reaction]
    east = {}
    for turn, name, at, later in ((1, "b", [5, 0], [until(3), provokes]), (2, "d", [-30, 0], [])):
        charm = CHARM | {"duration": f"{dict(charms).get(name, 1)} rounds"}
        first = [cast("allure", "a")] if name in charms else []
        east[name] = member(turn, at, *first, *later, spells=[ZAP, charm], size="large", **enemy)
    west = {"a": member(3, [0, 0], **keys), "c": member(4, [0, 5], ac=15)}
    asked = "c" if reaction == "the bard's cutting words" else "a"
    return bool(fight(west, east, rounds=3).of("offer", cause=reaction, actor=asked))


@pytest.mark.parametrize("reaction", REACTIONS)
def test_no_harmful_reaction_is_aimed_at_a_charmer_or_at_one_unseen(reaction):
    assert reacts(reaction, {"d": 9})
    assert not reacts(reaction, {"b": 9})
    assert not reacts(reaction, unseen=True)


@pytest.mark.parametrize(
    ("charms", "is_taken"),
    [({"b": 1}, True), ({"b": 1, "d": 9}, True), ({"b": 9, "d": 1}, False)],
)
def test_each_charm_stops_reactions_only_while_it_lasts(charms, is_taken):
    assert reacts("counterspell", charms) == is_taken


@pytest.mark.parametrize(
    ("guard", "is_unseen", "roll"),
    [({}, False, 3), ({}, True, 17), ({"conditions": "seeing-invisible"}, True, 3)],
)
def test_protection_needs_to_see_the_attacker(guard, is_unseen, roll):
    # The victim sees the invisible, so that the attacker has no advantage.
    west = {
        "a": member(2, [0, 5], features=["protection"], shield=True, **guard),
        "c": member(3, [0, 0], conditions="seeing-invisible"),
    }
    east = {"b": member(1, [5, 0], attack("c"), unseen=is_unseen)}
    log = play_with_dice(scene(west, east), 1, 1, 1, 17, then=3)
    assert log.of("attack").pick("roll") == [(roll,)]


@pytest.mark.parametrize(("second", "is_lost"), [("hold-person", True), ("zap", False)])
@pytest.mark.parametrize("ruleset", ["rounds", "action-times"])
def test_a_countered_concentration_spell_ends_the_earlier_one(second, is_lost, ruleset):
    spells = ["bless", {"base": "hold-person", "level": 3}, ZAP]
    mage = member(1, [30, 0], cast("bless", "b"), cast(second, "a"), spells=spells)
    log = fight({"a": member(2, [0, 0], **COUNTERS)}, {"b": mage}, rounds=4, ruleset=ruleset)
    assert log.of("offer")
    assert bool(log.of("condition_end", condition="blessed")) == is_lost


def test_a_countered_spell_that_needs_no_concentration_spares_the_second_of_two_that_do():
    orders = [cast("bless", "b"), cast("shield-of-faith", "b"), until(3), cast("zap", "a")]
    mage = member(1, [30, 0], *orders, spells=["bless", "shield-of-faith", ZAP])
    log = fight({"a": member(2, [0, 0], **COUNTERS)}, {"b": mage}, rounds=3)
    assert log.of("offer")
    assert log.of("condition_end").pick("condition") == [("blessed",)]


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize(
    ("kind", "level", "is_stopped"),
    [
        ("wand", 3, True),
        ("staff", 3, True),
        ("scroll", 3, True),
        ("wand", 9, False),
        ("misc", 3, False),
    ],
)
def test_counterspell_stops_a_spell_from_an_item(kind, level, is_stopped, ruleset):
    item = ZAP | {"kind": kind, "level": level}
    west = {"a": member(2, [0, 0], **COUNTERS | {"slots": {3: 2}})}
    east = {"b": member(1, [30, 0], cast("zap", "a"), until(3), attack("a"), items=[item])}
    log = fight(west, east, rounds=4, ruleset=ruleset)
    assert len(log.of("offer", cause="counterspell")) == (kind != "misc")
    assert (1 not in [line["amount"] for line in log.of("damage")]) == is_stopped


@pytest.mark.parametrize(
    ("cure", "attacks"), [("greater-restoration", 1), ("remove-curse", 1), ("bless", 0)]
)
def test_a_curse_that_is_lifted_at_once_costs_no_action(cure, attacks):
    west = {
        "a": member(2, [0, 5], cast(cure, "c"), spells=[cure]),
        "c": member(3, [0, 0], attack("b"), save=-50),
    }
    east = {"b": member(1, [5, 0], cast("bestow-curse", "c"), spells=["bestow-curse"])}
    assert len(fight(west, east).of("attack")) == attacks


@pytest.mark.parametrize(
    ("orders", "blow_in", "kept"),
    [
        ([], 2, 0),
        ([], 3, 0),
        ([cast("false-life", "c")], 3, 8 - 3),
        ([until(2), cast("false-life", "c")], 3, 8 - 3),
        ([cast("false-life", "c")], 9, 8),
        ([until(2), cast("enhance-ability", "c")], 3, 12 - 3),
    ],
)
def test_the_end_of_heroism_takes_only_its_own_temporary_hit_points(orders, blow_in, kept):
    # Heroism gives 5, and ends in round 3 after any blow. A zap for 20 then shows what is left.
    priest = [cast("heroism", "c"), until(3), cast("blur", "a")]
    west = {
        "a": member(2, [0, 5], *priest, spells=["heroism", "blur"], wis=20),
        "c": member(3, [0, 0], *orders, spells=["false-life", "enhance-ability"], hp=50, save=50),
    }
    east = {
        "b": member(1, [5, 0], until(blow_in), attack("c")),
        "d": member(4, [30, 0], until(3), cast("zap", "c"), spells=[ZAP | {"damage": 20}]),
    }
    assert fight(west, east, rounds=3).of("damage", target="c")[-1]["hp"] == 50 - 20 + kept


@pytest.mark.parametrize(("speed", "stands"), [(10, False), (20, True)])
def test_one_whom_ray_of_frost_leaves_no_speed_cannot_stand_up(speed, stands):
    mage = member(1, [0, 0], cast("ray-of-frost", "b"), spells=["ray-of-frost"])
    victim = member(2, [5, 0], {"do": "stand"}, speed=speed, conditions="prone", ac=1)
    log = fight({"a": mage}, {"b": victim})
    assert bool(log.of("condition_end", condition="prone")) == stands


@pytest.mark.parametrize(("speed", "roll"), [(0, 17), (30, 3)])
def test_dodging_needs_some_speed(speed, roll):
    west = {"a": member(1, [0, 0], {"do": "defend"}, speed=speed)}
    log = play_with_dice(scene(west, {"b": member(2, [5, 0], attack("a"))}), 1, 1, 17, then=3)
    assert log.of("attack").pick("roll") == [(roll,)]


@pytest.mark.parametrize(("hp", "level", "after"), [(40, 4, 22), (41, 4, 23), (40, 3, 45)])
def test_the_fourth_level_of_exhaustion_halves_aid_too(hp, level, after):
    tired = [{"mark": "exhaustion", "amount": level}]
    priest = member(1, [0, 0], cast("aid", "a"), spells=["aid"], hp=hp, conditions=tired)
    assert fight({"a": priest}, {"b": member(2, [50, 0])}).of("heal").pick("hp") == [(after,)]


@pytest.mark.parametrize(
    ("condition", "is_hurt"), [("unconscious", False), ("asleep", False), ("paralyzed", True)]
)
def test_vicious_mockery_has_to_be_heard(condition, is_hurt):
    bard = member(1, [0, 0], cast("vicious-mockery", "b"), spells=["vicious-mockery"])
    log = fight({"a": bard}, {"b": member(2, [30, 0], conditions=condition, save=-50)})
    assert bool(log.of("damage")) == bool(log.of("condition", condition="mocked")) == is_hurt


def test_a_charm_with_no_source_stops_no_reaction():
    west = {"a": member(2, [0, 0], conditions="charmed", **COUNTERS)}
    assert fight(west, {"b": member(1, [30, 0], cast("zap", "a"), spells=[ZAP])}).of("offer")


@pytest.mark.parametrize("how", ["auras", "weapons"])
def test_a_monsters_charm_stops_reactions_too(how):
    charm = {"condition": "charmed", "lasts": "9 rounds"}
    keys = [charm | {"name": "song", "within": 30}] if how == "auras" else [CLUB | {"plus": charm}]
    siren = member(1, [5, 0], attack("a"), until(2), cast("zap", "c"), spells=[ZAP], **{how: keys})
    west = {"a": member(2, [0, 0], **COUNTERS), "c": member(3, [-40, 0])}
    assert fight(west, {"b": siren}, rounds=2).of("damage", target="c")
