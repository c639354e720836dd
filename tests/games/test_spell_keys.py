"""The general mechanisms that the games' spells and conditions are written with."""

import pytest
from arena import JAB, brawl, duel, many, play, play_with_dice, tickfight

import des

FIRST, LAST = {"initiative_bonus": 50}, {"initiative_bonus": -50}
SWORD = {"base": "longsword", "damage": 1, "attack_bonus": 50}


def in_rounds(scenario, rounds, **additions):
    ruleset = {"extends": "rounds", **additions}
    return scenario | {"ruleset": ruleset, "time_limit": f"{rounds} rounds"}


def casts(*spells, **more):
    return FIRST | {"agent": "default", "spells": list(spells)} | more


def once(spell, target="b"):
    return FIRST | {"spells": [spell], "orders": [{"do": "cast", "target": target}]}


def test_a_spell_is_used_again_for_as_long_as_it_says_with_no_new_use():
    spell = JAB | {"damage": 10, "uses": 1, "reuse": {"damage": 20}, "reuse_for": "3 rounds"}
    log = play(in_rounds(duel(casts(spell), distance=100) | {"distance": 100}, 5))
    assert log.of("damage").pick("ability", "amount")[:3] == [
        ("jab", 10),
        ("jab (again)", 20),
        ("jab (again)", 20),
    ]
    assert len(log.of("cast")) == 3


def test_the_forms_of_a_spell_share_its_uses():
    weak, strong = JAB | {"damage": 5, "uses": 2}, {"name": "blast", "damage": 50}
    log = play(in_rounds(duel(casts(weak | {"forms": [strong]})), 4))
    assert log.of("cast").pick("ability") == [("blast",), ("blast",)]


def test_a_stored_scenario_does_not_gain_forms_and_later_uses_again():
    spell = JAB | {"forms": [{"name": "blast", "damage": 50}], "reuse": True}
    loaded = des.load(duel(casts(spell)))
    assert des.Scenario.from_text(loaded.text).text == loaded.text


@pytest.mark.parametrize(("targets", "hit"), [(1, ["b"]), (2, ["b", "c"]), (5, ["b", "c"])])
def test_a_caster_picks_so_many_targets_within_range(targets, hit):
    caster = once(JAB | {"range": 30, "targets": targets}) | {"at": [0, 0]}
    enemies = {"b": {"at": [30, 0]}, "c": {"at": [-30, 0]}, "d": {"at": [35, 0]}}
    scenario = brawl({"a": caster, "friend": {"at": [25, 0]}}, enemies)
    del scenario["distance"]
    assert [line["target"] for line in play(in_rounds(scenario, 1)).of("damage")] == hit


def test_one_who_has_to_spare_the_giver_attacks_another():
    smitten = {"marks": {"smitten": {"spares_giver": True}}}
    caster = once({"name": "charm", "condition": "smitten"}) | {"hp": 1}
    fighter = LAST | {"agent": "default", "weapons": [SWORD]}
    log = play(in_rounds(brawl({"a": caster, "c": {}}, {"b": fighter}), 3, **smitten))
    assert log.of("attack").pick("target") == [("c",)] * 3


@pytest.mark.parametrize(("against", "total"), [("fear", 16), ("poison", 10)])
def test_a_mark_adds_to_saves_against_what_it_names(against, total):
    marks = {"brave": {"saves_against": {"fear": 2}}}
    spell = {"name": "boo", "then": {"roll": "save", "save": "will", "against": against}}
    victim = {"save": 0, "conditions": [{"mark": "brave", "amount": 3}]}
    scenario = in_rounds(duel(once(spell | {"harmful": True}), victim), 1, marks=marks)
    assert play_with_dice(scenario, then=10).of("save").pick("total") == [(total,)]


@pytest.mark.parametrize(("against", "dice", "total"), [("fear", [3, 17], 17), ("poison", [3], 3)])
def test_advantage_against_a_condition_rolls_the_save_twice(against, dice, total):
    spell = {"name": "boo", "condition": "frightened", "save": "negates"}
    scenario = in_rounds(duel(once(spell), {"save": 0, "advantage_against": against}), 1)
    assert play_with_dice(scenario, 1, 1, *dice, then=1).of("save").pick("total") == [(total,)]


def test_one_who_is_immune_to_healing_is_not_healed():
    marks = {"chilled": {"immune": "healing"}}
    cure = once({"name": "cure", "healing": 5}, "a") | {"hp": 20, "current_hp": 3}
    assert play(in_rounds(duel(cure), 1)).of("heal").pick("amount") == [(5,)]
    chilled = cure | {"conditions": ["chilled"]}
    assert not play(in_rounds(duel(chilled), 1, marks=marks)).of("heal")


def test_the_maximum_of_hit_points_can_be_raised():
    aid = {"name": "aid", "range": 0, "then": [{"wither": -5}, {"heal": 5}]}
    caster = once(aid, "a") | {"hp": 20, "current_hp": 19}
    assert play(in_rounds(duel(caster), 1)).of("heal").pick("hp") == [(24,)]


@pytest.mark.parametrize(("succeeds", "stabilized"), [(True, 1), (False, 0)])
def test_a_game_can_make_first_aid_fail(succeeds, stabilized):
    medic = {"orders": [{"do": "stabilize", "target": "c"}]}
    scenario = brawl({"a": medic, "c": {"hp": 9, "current_hp": -1}}, {"b": {}})
    log = play(in_rounds(scenario, 1, terms={"first_aid_succeeds": succeeds}))
    assert len(log.of("stable")) == stabilized


def test_a_trigger_can_stabilize_and_its_log_is_read():
    tough = {"hp": 9, "current_hp": -1}
    tough["triggers"] = {"tough": {"when": "begins a turn", "then": "stabilize"}}
    fight = des.run(in_rounds(brawl({"a": {}, "c": tough}, {"b": {}}), 2), seed=1)
    assert [line["target"] for line in fight.events if line["event"] == "stable"] == ["c"]
    fight.save("fight.jsonl")
    assert tickfight("analyze", "fight.jsonl").status == 0


@pytest.mark.parametrize("ruleset", ["rounds", "action-times", "phased"])
@pytest.mark.parametrize("game", ["d20", "old-school"])
def test_a_turn_begins_once_a_round(ruleset, game):
    tired = {"triggers": {"tire": {"when": "begins a turn", "then": {"bleed": 1}}}}
    scenario = duel(tired | {"spells": [JAB]}, time_limit="3.1 rounds")
    if ruleset == "rounds":
        scenario["time_limit"] = "3 rounds"
    assert len(play(scenario, ruleset=ruleset, game=game).of("bleed")) == 3


def test_the_number_summoned_can_be_rolled():
    spell = {"name": "call", "range": 0, "summons": {"creature": "wolf", "count": "1d3"}}
    logs = many(in_rounds(duel(once(spell, "a")), 1), 40)
    assert {len(log.of("join")) - 2 for log in logs} == {1, 2, 3}


@pytest.mark.parametrize(
    ("written", "parts"),
    [("4+1** (19hp)", (4, 1, 2)), ("1-1", (1, -1, 0)), ("3", (3, 0, 0)), ("2d8", (2, 0, 0))],
)
def test_formulas_read_the_parts_of_hit_dice(written, parts):
    names = ("block.hit_dice", "block.hit_dice_bonus", "block.hit_dice_stars")
    test = " and ".join(f"{name} == {part}" for name, part in zip(names, parts, strict=True))
    trigger = {"when": "start", "if": test, "then": {"tell": "agrees"}}
    scenario = duel({"hp": None, "ac": None, "hit_dice": written, "triggers": {"check": trigger}})
    assert play(in_rounds(scenario, 1)).of("note").pick("cause") == [("agrees",)]


@pytest.mark.parametrize(("additions", "rounds"), [({}, 10), ({"rounds_in_turn": 60}, 60)])
def test_a_game_says_how_long_a_turn_is(additions, rounds):
    spell = {"name": "hex", "condition": "cursed", "duration": "1 turn"}
    log = play(in_rounds(duel(once(spell)), 70, **additions))
    assert log.ticks("condition_end")[0] - log.ticks("condition")[0] == rounds * 6000


@pytest.mark.parametrize(("roll", "asleep"), [(5, True), (6, False)])
def test_a_rider_can_go_by_how_badly_its_save_fails(roll, asleep):
    then = {"if": "total <= dc - 5", "gives": "asleep"}
    sting = SWORD | {"plus": {"save": "con", "dc": 10, "condition": "cursed", "then": then}}
    scenario = in_rounds(duel({"weapons": [sting], "orders": [{"do": "attack"}]}, {"save": 0}), 1)
    assert bool(play_with_dice(scenario, then=roll).of("condition", condition="asleep")) == asleep


def test_a_mark_can_forbid_spells_but_not_innate_powers():
    breath = JAB | {"name": "breath", "kind": "breath", "damage": 5}
    caster = casts(JAB | {"damage": 50}, breath, conditions=["hushed"])
    log = play(in_rounds(duel(caster), 2, marks={"hushed": {"forbids": "spells"}}))
    assert log.of("cast").pick("ability") == [("breath",), ("breath",)]


def test_the_default_agent_pins_down_a_melee_fighter_who_is_far_off():
    web = {"name": "web", "condition": "stuck", "duration": "5 rounds"}
    brute = LAST | {"agent": "default", "hp": 30, "weapons": [SWORD | {"damage": 10}]}
    scenario = duel(casts(JAB, web, hp=30), brute, distance=60)
    log = play(in_rounds(scenario, 1, marks={"stuck": {"forbids": "move"}}))
    assert log.of("cast").pick("ability") == [("web",)]


@pytest.mark.parametrize(("game", "dice"), [("d20", [4, 5, 5, 6]), ("5e", [4, 5, 5, 6])])
def test_higher_slots_are_used_with_what_they_add(game, dice):
    priest = casts("guiding-bolt", level=5, slots={1: 1, 2: 2, 3: 1})
    scenario = in_rounds(duel(priest, {"ac": -20}, distance=100), 4)
    log = play_with_dice(scenario, then=2, game=game)
    assert sorted(line["amount"] for line in log.of("damage")) == [2 * count for count in dice]


@pytest.mark.parametrize(("to", "moves"), [([10, 0], False), ([60, 0], True)])
def test_one_who_keeps_away_cannot_walk_to_a_point_nearer_the_giver(to, moves):
    caster = once({"name": "boo", "condition": "cowed"}) | {"at": [0, 0]}
    scenario = duel(caster, LAST | {"at": [40, 0], "orders": [{"do": "move", "to": to}]})
    del scenario["distance"]
    log = play(in_rounds(scenario, 1, marks={"cowed": {"keeps_away": True}}))
    assert bool(log.of("move")) == moves


def test_a_marks_trigger_can_end_the_spell_that_gave_it():
    marks = {"dozing": {"triggers": {"wake": {"when": "damaged", "then": "end_spell"}}}}
    spell = {"name": "doze", "then": {"gives": ["dozing", "cursed"]}}
    striker = LAST | {"weapons": [SWORD], "orders": [{"do": "attack"}]}
    scenario = in_rounds(brawl({"a": once(spell), "c": striker}, {"b": {}}), 1, marks=marks)
    ended = play_with_dice(scenario, then=10).of("condition_end", actor="b").pick("condition")
    assert sorted(ended) == [("cursed",), ("dozing",)]


def test_an_attack_that_only_drains_is_made_even_on_a_harmless_enemy():
    touch = {"name": "touch", "kind": "natural", "damage": 0, "plus": {"drain": {"str": 1}}}
    shade = {"agent": "default", "weapons": [touch], "immune": "weapons"}
    assert play(in_rounds(duel(shade), 1)).of("attack", ability="touch")


def test_repeated_saves_go_on_when_the_first_of_two_like_spells_ends():
    hold = {"name": "hold", "condition": "held", "save": "negates", "repeats": True}
    brief, long = hold | {"concentration": "2 rounds"}, hold | {"concentration": "9 rounds"}
    casters = {"a": once(brief), "c": once(long) | {"initiative_bonus": 0}}
    scenario = in_rounds(brawl(casters, {"b": LAST | {"save": -50}}), 6)
    assert play_with_dice(scenario, then=10).ticks("save")[-1] > 5 * 6000


def test_healing_for_several_passes_over_the_unhurt():
    cure = once({"name": "cure", "healing": 1, "targets": 2}, "a")
    hurt = {"hp": 9, "current_hp": 1}
    scenario = brawl({"a": cure | hurt, "unhurt": {"count": 3}, "far": hurt}, {"b": {}})
    assert play(in_rounds(scenario, 1)).of("heal").pick("target") == [("a",), ("far",)]


def test_the_default_agent_aims_at_an_enemy_whom_the_game_allows():
    warded = {"terms": {"can_use": "not target.shielded"}}
    enemies = {"b": {"hp": 5, "conditions": ["shielded"]}, "c": {"hp": 50}}
    scenario = brawl({"a": casts(JAB | {"damage": 5})}, enemies, distance=60)
    assert play(in_rounds(scenario, 2, **warded)).of("cast").pick("target") == [("c",), ("c",)]


@pytest.mark.parametrize("game", ["d20", "5e", "pathfinder", "old-school"])
@pytest.mark.parametrize(
    "effect",
    [
        {"to": "caught", "gives": "prone"},
        {"to": "caught", "budget": 1, "price": 1, "gives": "prone"},
        {"zone": "prone"},
    ],
)
def test_on_cast_passes_over_those_whom_the_spell_does_not_affect(game, effect):
    spell = {"name": "rebuke", "range": 60, "area": 10, "affects": "undead", "on_cast": effect}
    caster = {"spells": [spell], "orders": [{"do": "cast", "target": "c"}], "at": [0, 0]}
    victims = {"b": {"at": [40, 0]}, "c": {"at": [40, 5], "type": "undead"}}
    scenario = brawl({"a": caster}, victims, time_limit="2 rounds")
    del scenario["distance"]
    log = play(scenario | {"game": game, "ruleset": "rounds"})
    assert log.of("condition", condition="prone").pick("actor") == [("c",)]


@pytest.mark.parametrize(
    ("size", "limit", "falls"),
    [("gargantuan", "giant", True), ("giant", "gargantuan", True), ("colossal", "giant", False)],
)
def test_giant_and_gargantuan_are_one_size(size, limit, falls):
    spell = {"name": "topple", "range": 100, "condition": "prone", "up_to_size": limit}
    caster = {"spells": [spell], "orders": [{"do": "cast", "target": "b"}]}
    log = play(duel(caster, {"size": size}, distance=50, time_limit="2 rounds"))
    assert bool(log.of("condition", condition="prone")) == falls
