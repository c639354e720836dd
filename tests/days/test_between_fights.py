"""What passes from one fight of a day to the next, in days whose every number is fixed."""

import re

import pytest

import des

DUMMY = {"hp": 1, "ac": 1, "agent": "idle"}
CLUB = {"base": "club", "damage": "5", "sure": True}


def hero(**keys):
    return {"hp": 40, "weapons": [CLUB]} | keys


def fight(then=None, **keys):
    """Return a fight against a dummy, whose `then` happens to all the party as it starts."""
    trap = (
        {"trap": {"when": "start", "then": {"to": "enemies", "within": 500, **then}}}
        if then
        else {}
    )
    return {"sides": {"foes": {"members": {"dummy": DUMMY | {"triggers": trap}}}}} | keys


def only(name):
    return {"if": f"target.max_hp == {name}"}


def day(members, *encounters, **keys):
    sides = {"party": {"members": members}}
    return {"distance": 5, "sides": sides, "encounters": list(encounters)} | keys


def fights_of(run):
    """Return the events of each fight that was reached."""
    parts = []
    for event in run.events:
        if event["event"] == "encounter":
            parts.append([])
        parts[-1].append(event)
    return parts


def entering(scenario, name="Ann", seed=1):
    """Return the hit points with which a member enters each fight, or None if it stays out."""
    found = []
    for events in fights_of(des.run(scenario, seed=seed)):
        own = [e["hp"] for e in events if e["event"] in ("join", "wounded") and e["actor"] == name]
        found.append(own[-1] if own else None)
    return found


def conditions(scenario, number=1):
    """Return the amount and the seconds left of each condition that a fight begins with."""
    events = fights_of(des.run(scenario, seed=1))[number]
    tick = float(des.load(scenario).encounters[number].plan.clock.tick)
    return {
        e["condition"]: (e["amount"], e["ticks"] and e["ticks"] * tick)
        for e in events
        if e["event"] == "condition" and e["source"] is None and e["tick"] == events[1]["tick"]
    }


def mean(scenario, measure, n=3):
    return des.odds(scenario, n, seed=1, measures=[measure], workers=1).measures[measure].mean


HURT = fight({"bleed": 30})
SHORT, LONG = {"rest": "short"}, {"rest": "long"}


@pytest.mark.parametrize("ruleset", ["action-times", "rounds", "phased", "tccs", "cast-bar"])
def test_wounds_add_up(ruleset):
    scenario = day({"Ann": hero()}, *[fight({"bleed": 7})] * 3, ruleset=ruleset)
    assert entering(scenario) == [40, 33, 26]
    assert mean(scenario, "Ann.hp_left") == 19


def test_starting_wounds_are_for_the_first_fight_only():
    assert mean(day({"Ann": hero(current_hp=25)}, *[fight({"bleed": 5})] * 2), "Ann.hp_left") == 15


def test_rolled_hit_points_are_rolled_once():
    first, second = entering(day({"Ann": hero(hp="20d100")}, fight(), fight()))
    assert first == second


def test_the_dead_stay_dead_and_count_once():
    party = {"Ann": hero(), "Bo": hero(hp=9)}
    scenario = day(party, fight(only(9) | {"kill": 1}), LONG, fight(), fight())
    assert entering(scenario, "Bo") == [9, None, None]
    odds = des.odds(scenario, 4, seed=1, measures=["party.deaths"], workers=1)
    assert [row.any_death.count for row in odds.encounters] == [4, 0, 0]
    assert odds.measures["party.deaths"].mean == 1


def test_the_dying_are_tended_and_sit_out_until_they_are_healed():
    party = {"Ann": hero(), "Bo": hero(hp=9, level=5)}
    scenario = day(party, fight(only(9) | {"bleed": 11}), fight(), LONG, fight(), ruleset="rounds")
    assert entering(scenario, "Bo") == [9, None, 3]  # -2, and a night heals its level


def test_one_who_sits_out_is_lost_with_the_party():
    party = {"Ann": hero(), "Bo": hero(hp=9)}
    scenario = day(party, fight(only(9) | {"bleed": 11}), fight({"kill": 1}), fight())
    odds = des.odds(scenario, 2, seed=1, measures=["party.deaths"], workers=1)
    assert odds.measures["party.deaths"].mean == 2
    assert [(row.reached.count, row.won.count) for row in odds.encounters] == [
        (2, 2),
        (2, 0),
        (0, 0),
    ]
    assert odds.sides["foes"].count == 2


def test_one_who_fled_comes_back():
    party = {"Ann": hero(), "Bo": hero(hp=9)}
    assert entering(day(party, fight(only(9) | {"leave": 1}), fight()), "Bo") == [9, 9]


def test_a_draw_ends_the_day():
    run = des.run(day({"Ann": hero()}, fight(distance=500, time_limit="1 round"), fight()), seed=1)
    assert (run.winner, run.reason, len(run.encounters)) == (None, "time_limit", 1)


def test_ammunition_is_not_restored():
    bow = {"base": "longbow", "ammo": 2, "damage": "5", "sure": True}
    far = fight(distance=60)
    scenario = day({"Ann": hero(weapons=[bow, CLUB])}, far, LONG, far, LONG, far)
    assert mean(scenario, "Ann.longbow.spent") == 2


ZAP = {"name": "zap", "damage": "5", "uses": 1}


@pytest.mark.parametrize(
    ("keys", "rest", "casts"),
    [
        ({"spells": [ZAP]}, [], 1),
        ({"spells": [ZAP]}, [SHORT], 1),
        ({"spells": [ZAP]}, [LONG], 2),
        ({"spells": [ZAP | {"restored_by": "short rest"}]}, [SHORT], 2),
        ({"spells": [ZAP | {"restored_by": "each fight"}]}, [], 2),
        ({"spells": [ZAP | {"restored_by": "nothing"}]}, [LONG], 1),
        ({"items": [ZAP | {"kind": "wand"}]}, [LONG], 1),
        ({"items": [ZAP | {"kind": "wand", "restored_by": "long rest"}]}, [LONG], 2),
        ({"spells": [{"name": "zap", "damage": "5"}], "slots": {1: 1}}, [SHORT], 1),
        (
            {
                "spells": [{"name": "zap", "damage": "5"}],
                "slots": {1: 1},
                "slots_restored_by": "short rest",
            },
            [SHORT],
            2,
        ),
    ],
)
def test_uses_come_back_with_their_rest(keys, rest, casts):
    far = fight(distance=100)
    scenario = day({"Ann": hero(**keys)}, far, *rest, far, saves_resources=False)
    assert mean(scenario, "Ann.zap.spent") == casts


@pytest.mark.parametrize(
    ("pool", "rest", "left"),
    [
        ({}, [SHORT], 4),
        ({}, [LONG], 7),
        ({"restored_by": "short rest"}, [SHORT], 7),
        ({"refill": 1, "every": "5min"}, [], 6),  # twice in the 10 minutes between
    ],
)
def test_pools_carry_over(pool, rest, left):
    ann = hero(triggers={"tire": {"when": "start", "then": {"spend": {"grit": 3}}}})
    rules = {"pools": {"grit": {"most": 10} | pool}}
    assert mean(day({"Ann": ann}, fight(), *rest, fight(), rules=rules), "Ann.grit") == left


def test_rests_set_off_triggers():
    ann = hero(triggers={"nap": {"when": "short rest", "then": {"heal": 4}}})
    assert entering(day({"Ann": ann}, HURT, fight(), SHORT, fight())) == [40, 10, 14]


def test_conditions_keep_the_time_that_they_have_left():
    given = [{"mark": "blessed", "lasts": "30min"}, {"mark": "shielded", "lasts": "1min"}, "cursed"]
    scenario = day({"Ann": hero()}, fight({"gives": given}), fight(), SHORT, fight())
    seconds = des.run(scenario, seed=1).encounters[0]["seconds"]
    assert conditions(scenario) == {"blessed": (1, pytest.approx(20 * 60 - seconds))}
    assert conditions(scenario, 2) == {}
    assert set(conditions(scenario | {"time_between": "30s"})) == {"blessed", "shielded"}


@pytest.mark.parametrize("own_rules", [{}, {"ruleset": "phased"}])
def test_a_drain_lingers_into_a_fight_whose_enemies_have_none(own_rules):
    drain = fight({"roll": "drain-str", "with": {"points": 3}})
    scenario = day({"Ann": hero()}, drain, fight(**own_rules), LONG, fight())
    assert conditions(scenario, 1) == {"str-drained": (3, None)}
    assert conditions(scenario, 2) == {"str-drained": (2, None)}


def test_a_carried_condition_does_not_start_again():
    rules = {"marks": {"stung": {"triggers": {"sting": {"when": "start", "then": {"bleed": 2}}}}}}
    sting = fight({"gives": {"mark": "stung", "lasts": "5h"}})
    assert entering(day({"Ann": hero()}, sting, fight(), fight(), rules=rules)) == [40, 38, 38]


def test_a_condition_that_ends_with_the_fight_can_still_read_a_later_one():
    crash = {"when": "ends", "then": {"bleed": "strained"}}
    rules = {"marks": {"wild": {"triggers": {"crash": crash}}, "strained": {"quiet": True}}}
    wild = fight({"gives": ["wild", {"mark": "strained", "amount": 6}]})
    assert entering(day({"Ann": hero()}, wild, fight(), rules=rules)) == [40, 34]


def test_with_turns_the_time_left_is_rounded_up_to_whole_rounds():
    blessing = fight({"gives": {"mark": "blessed", "lasts": "3 rounds"}})
    scenario = day({"Ann": hero()}, blessing, fight(), ruleset="rounds", time_between="0s")
    assert conditions(scenario) == {"blessed": (1, pytest.approx(18))}  # under a round has gone


def test_damage_over_time_goes_on_after_the_fight():
    rules = {"marks": {"burning": {"every": "1 round", "then": {"bleed": 2}}}}
    burn = fight({"gives": {"mark": "burning", "lasts": "5 rounds"}})
    assert entering(day({"Ann": hero()}, burn, fight(), rules=rules)) == [40, 30]


def test_a_lowered_maximum_lasts_until_a_long_rest_in_5e():
    scenario = day({"Ann": hero()}, fight({"wither": 10}), fight(), LONG, fight(), game="5e")
    assert entering(scenario) == [40, 30, 40]


def test_a_night_heals_by_the_game():
    def healed(game, seed=1):
        scenario = day({"Ann": hero(level=6)}, HURT, SHORT, LONG, fight(), game=game)
        return entering(scenario, seed=seed)[1] - 10

    assert (healed("5e"), healed("pathfinder"), healed("d20")) == (30, 6, 6)
    assert {healed("old-school", seed) for seed in range(20)} == {1, 2, 3}


def test_hit_dice_are_spent_and_half_come_back():
    ann = hero(level=4, con=14, hit_die=1)  # so each of the 4 heals 3
    scenario = day(
        {"Ann": ann}, HURT, SHORT, fight(), SHORT, fight(), LONG, HURT, SHORT, fight(), game="5e"
    )
    assert entering(scenario) == [40, 22, 22, 40, 16]


@pytest.mark.parametrize(("hp", "faces"), [(32, 6), (38, 8), (44, 10), (50, 12)])
def test_the_hit_die_follows_from_hit_points(hp, faces):
    ann = hero(hp=hp, level=5, con=14)  # the first die at its greatest, and four at the average
    scenario = des.load(day({"Ann": ann}, fight({"bleed": hp - 1}), SHORT, game="5e"))
    events = [event for seed in range(15) for event in des.run(scenario, seed=seed).events]
    assert max(e["amount"] for e in events if e.get("cause") == "Hit Dice") == faces + 2


CURE = {"name": "cure", "healing": "8", "range": 5, "uses": 9}
IDLE = {"hp": 50, "agent": "idle"}


def test_cures_are_used_on_the_hurt_and_no_further():
    party = {"Ann": hero(), "Bo": IDLE | {"spells": [CURE]}}
    scenario = day(party, fight(only(40) | {"bleed": 30}), fight())
    assert entering(scenario) == [40, 34]  # 10, 18, 26, and then over 70%
    assert mean(scenario, "Bo.cure.spent") == 3


def test_the_fallen_are_healed_first():
    party = {
        "Ann": hero(current_hp=3),
        "Cy": hero(hp=9),
        "Bo": IDLE | {"spells": [CURE | {"uses": 1}]},
    }
    scenario = day(party, fight(only(9) | {"bleed": 10}), fight(), ruleset="rounds")
    assert (entering(scenario, "Cy")[1], entering(scenario)[1]) == (7, 3)


def test_potions_are_for_the_badly_hurt_and_come_after_spells():
    potions = CURE | {"name": "potion", "kind": "potion", "uses": 5}
    party = {"Ann": hero(), "Bo": IDLE | {"spells": [CURE | {"uses": 1}], "items": [potions]}}
    scenario = day(party, fight(only(40) | {"bleed": 30}), fight())
    assert entering(scenario) == [40, 26]
    assert (mean(scenario, "Bo.cure.spent"), mean(scenario, "Bo.potion.spent")) == (1, 1)


def test_what_a_rest_brings_back_is_used_up_before_it():
    party = {"Ann": hero(), "Bo": IDLE | {"spells": [CURE]}}
    assert entering(day(party, fight(only(40) | {"bleed": 30}), LONG, fight())) == [40, 40]


def test_a_cure_for_oneself_heals_nobody_else():
    party = {"Ann": hero(), "Bo": IDLE | {"spells": [CURE | {"range": 0}]}}
    scenario = day(party, HURT, fight())
    assert (entering(scenario)[1], entering(scenario, "Bo")[1]) == (10, 36)


def healing_between(scenario):
    """Return the spells, powers and items that heal anyone between fights, in order."""
    events = des.run(scenario, seed=1).events
    return [e["ability"] for e in events if e["event"] == "between" and e["type"] == "heal"]


def test_usually_holds_a_cure_back_only_in_a_fight():
    party = {"Ann": hero(), "Bo": IDLE | {"spells": [CURE | {"usually": "target.down"}]}}
    assert entering(day(party, fight(only(40) | {"bleed": 30}), fight())) == [40, 34]


@pytest.mark.parametrize(
    ("game", "healer", "cure"),
    [
        ("5e", "cleric", "cure|preserve life"),
        ("5e", "paladin", "lay on hands"),
        ("pathfinder", "cleric", "cure|channel"),
        ("pathfinder", "paladin", "lay on hands"),
        ("old-school", "cleric", "cure"),
    ],
)
def test_each_games_healers_heal_before_a_potion_is_drunk(game, healer, cure):
    ann = hero(current_hp=19, items=["potion-of-healing"], agent="idle")
    party = {"Ann": ann, "Bo": {"base": healer, "level": 5, "agent": "idle"}, "Cy": hero()}
    used = healing_between(day(party, fight(), fight(), game=game, ruleset="rounds"))
    assert re.match(cure, used[0])
    assert not [name for name in used if "potion" in name]


@pytest.mark.parametrize(("hp", "after"), [(24, 40), (30, 30)])
def test_a_pool_that_pays_by_the_point_is_not_free_and_wastes_nothing(hp, after):
    paladin = {"base": "paladin", "level": 10, "spells": [], "agent": "idle"}  # a pool of 50
    party = {"Ann": hero(current_hp=hp), "Bo": paladin}
    assert entering(day(party, fight(), fight(), game="5e"))[1] == after


@pytest.mark.parametrize("game", ["d20", "5e", "pathfinder", "old-school"])
def test_in_a_fight_a_potion_is_only_for_the_badly_hurt(game):
    def potions_used(hp):
        bo = {"hp": 40, "current_hp": hp, "items": ["potion-of-healing"], "weapons": [CLUB]}
        foe = {"hp": 60, "speed": 5, "weapons": [CLUB]}
        sides = {"party": {"members": {"Bo": bo}}, "foes": {"members": {"brute": foe}}}
        scenario = {"game": game, "ruleset": "rounds", "distance": 300, "sides": sides}
        return mean(scenario | {"time_limit": "2 rounds"}, "Bo.spells_spent", n=1)

    assert (potions_used(20), potions_used(5)) == (0, 1)


BERSERKER = {"Ann": {"base": "barbarian", "level": 6, "hp": 500}}


def test_a_frenzy_that_ends_between_fights_is_exhausting():
    scenario = day(BERSERKER, brute(1), fight(), game="5e", ruleset="rounds", saves_resources=False)
    assert conditions(scenario) == {"exhaustion": (1, None)}
    assert "Conditions that begin: exhaustion (Ann)." in str(des.run(scenario, seed=1))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_rage_goes_on_into_a_fight_that_follows_at_once(seed):
    scenario = day(BERSERKER, brute(1), brute(1), game="5e", ruleset="rounds")
    run = des.run(scenario | {"time_between": "0s", "saves_resources": False}, seed=seed)
    assert str(run).count("uses rage") == 1


def test_the_story_tells_what_a_rest_gives_back():
    wizard = {"base": "wizard", "level": 5, "pools": {"spell_slots_3": 0}, "agent": "idle"}
    scenario = day({"Ann": hero(), "Bo": wizard}, fight(), SHORT, fight(), game="5e")
    assert "Bo gains 1 slot of level 3 (arcane recovery)." in str(des.run(scenario, seed=1))


def test_nothing_is_told_of_enemies_after_a_fight():
    hex_ = [{"mark": "hexing", "lasts": "1min"}, {"mark": "hexed", "lasts": "1min"}]
    ending = {"when": "ends", "then": {"to": "others", "within": 500, "removes": "hexed"}}
    rules = {"marks": {"hexing": {"triggers": {"over": ending}}, "hexed": {}}}
    cast = [{"gives": hex_}, {"to": "enemies", "within": 500, "gives": "hexed"}]
    ann = hero(triggers={"hex": {"when": "start", "then": cast}})
    events = des.run(day({"Ann": ann}, fight(), fight(), rules=rules), seed=1).events
    assert {event["target"] for event in events if event["event"] == "between"} == {"Ann"}


def test_a_final_rest_does_not_hide_what_the_day_cost():
    odds = des.odds(day({"Ann": hero()}, HURT, LONG, game="5e"), 2, seed=1, workers=1)
    unrested = des.odds(day({"Ann": hero()}, HURT, game="5e"), 2, seed=1, workers=1)
    assert odds.difficulty.spent == unrested.difficulty.spent > 0


def brute(damage):
    weapon = CLUB | {"damage": str(damage)}
    return {"sides": {"foes": {"members": {"brute": {"hp": 60, "weapons": [weapon]}}}}}


def uses_by_fight(scenario, event):
    parts = fights_of(des.run(scenario, seed=1))
    return [sum(e["event"] == event and e["actor"] == "Ann" for e in events) for events in parts]


def test_spells_are_shared_out_until_they_come_back():
    ann = hero(hp=500, spells=[ZAP | {"damage": "12", "uses": 4}])
    scenario = day({"Ann": ann}, *[brute(10)] * 2, ruleset="rounds")
    assert uses_by_fight(scenario, "cast") == [2, 2]
    assert uses_by_fight(scenario | {"saves_resources": False}, "cast") == [4, 0]
    rested = day({"Ann": ann}, brute(10), LONG, brute(10), ruleset="rounds")
    assert uses_by_fight(rested, "cast") == [4, 4]


def test_nothing_is_saved_in_a_fight_that_goes_badly():
    ann = hero(hp=130, spells=[ZAP | {"damage": "15", "uses": 4}])
    scenario = day({"Ann": ann}, brute(30), brute(1), ruleset="rounds")
    assert uses_by_fight(scenario, "cast")[0] == 4


def test_offers_are_saved_too():
    smite = {"when": "hits", "costs": {"zeal": 1}, "then": {"to": "target", "harm": 1}}
    rules = {"pools": {"zeal": 4}, "offers": {"smite": smite}}
    scenario = day({"Ann": hero(hp=500)}, *[brute(10)] * 2, ruleset="rounds", rules=rules)
    assert uses_by_fight(scenario, "offer") == [2, 2]
    assert uses_by_fight(scenario | {"saves_resources": False}, "offer") == [4, 0]
