"""Orders, real dice, offers and overrulings, from Python."""

import pytest
from arena import TIMELINES
from tables import RULESETS, duel, give, of, party, some_answer, started

import des
from des import Order
from des.live import prompts
from des.show.story.time import TimeWords

ATTACK = Order("attack", "longsword", "Bob")
# A swing takes 4 ticks, and a cast 6 that any damage breaks. A tick is a second.
RULES = {
    "extends": "d20",
    "name": "plain",
    "tick": "1s",
    "round": 6,
    "breaks": {"lost": {"spends": True}},
    "actions": {
        "attack": {"does": "attack", "phases": {"swing": 4}, "on_abort": "free"},
        "cast": {"does": "cast", "phases": {"cast": {"ticks": 6, "on_hit": "lost"}}},
        "move": {"does": "move", "phases": {"step": {"step": 1}}},
        "draw": {"does": "draw", "phases": {"unsheathe": 1}},
        "stand": {"does": "stand", "phases": {"stand": 1}},
    },
}
CASTER = {"spells": [{"base": "magic-missile", "damage": 3}]}


def plain(west=None, east=None, real_dice=(), **scenario):
    return started(duel(west, east, ruleset=RULES, **scenario), real_dice)


def asked(live):
    return live.question["kind"], live.question["who"], live.play.fight.now


def hp_of(live, who):
    return live.play.combatant(who).health.hp


def test_real_dice_decide_an_attack():
    live = plain(real_dice=["Ann"])
    live.order(ATTACK)
    assert (*asked(live), live.question["faces"]) == ("roll", "Ann", 4, 20)
    live.give("roll", dice=[10])
    live.give("roll", dice=[4, 3])
    assert of(live, "damage", "tick", "amount", "hp") == [(4, 7, 13)]
    assert asked(live) == ("order", "Ann", 4)


@pytest.mark.parametrize("total", range(2, 9))
def test_a_total_will_do_for_dice_that_are_only_added(total):
    live = plain(real_dice=["Ann"])
    live.order(ATTACK)
    live.give("roll", dice=[10])
    live.give("roll", dice=[total])
    assert hp_of(live, "Bob") == 20 - total


def test_a_total_will_not_do_where_each_die_matters():
    live = plain(real_dice=["Ann"], rules={"attack_roll": "highest(2d20)"})
    live.order(ATTACK)
    with pytest.raises(des.FightError, match="2d20 is wanted: give each die"):
        live.give("roll", dice=[20])


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"do": "roll", "dice": [3]}, "no roll is wanted"),
        ({"do": "offer", "take": True}, "an order is wanted"),
        ({"do": "order", "order": {"do": "attack", "target": "Ann"}}, "nobody attacks itself"),
        ({"do": "order", "order": {"do": "attack", "with": "longbow"}}, "Ann cannot attack"),
        ({"do": "order", "order": {"do": "attack", "colour": "red"}}, "unknown key of an order"),
        ({"do": "order", "order": {"do": "wait"}, "feet": 10}, "positions off"),
        ({"do": "hurt", "who": "Bib", "amount": 1}, "unknown combatant 'Bib'"),
        ({"do": "hurt", "who": "Bob", "amount": 0}, "'amount': input should be greater"),
        ({"do": "place", "who": "Ann", "at": [5, 0]}, r"no room for Ann at \[5, 0\]"),
        ({"do": "place", "who": "Ann", "at": [5000, 0]}, "off the field"),
        ({"do": "delay", "who": "Ann", "length": "soon"}, "'soon'"),
        ({"do": "cure", "who": "Ann", "name": "prone"}, "does not have the condition prone"),
        ({"do": "choose", "ruleset": "tccs"}, "the fight has started"),
        ({"do": "dance"}, "'dance'"),
    ],
)
def test_an_impossible_input_is_refused_and_changes_nothing(written, message):
    live = plain()
    before = live.revision, live.inputs, live.question, live.play.events.copy()
    with pytest.raises((des.InputError, des.FightError), match=message):
        give(live, written)
    assert (live.revision, live.inputs, live.question, live.play.events) == before


@pytest.mark.parametrize("dice", [[0], [21], [3, 4], []])
def test_an_impossible_roll_is_refused(dice):
    live = plain(real_dice=["Ann"])
    live.order(ATTACK)
    with pytest.raises(des.FightError, match="1d20 is wanted"):
        live.give("roll", dice=dice)
    assert asked(live) == ("roll", "Ann", 4)


def test_a_preview_races_the_order_against_the_enemys_spell():
    live = plain(east=CASTER | {"orders": [{"do": "cast", "target": "Ann"}]})
    live.order(Order("wait", ticks=1))
    said = "lands at 5 s, 1 s before Bob's magic missile"
    assert live.preview(ATTACK) == said
    assert asked(live) == ("order", "Ann", 1)


# Over 100 ft, a shot flies for 4 s.
BOW = {"base": "shortbow", "range": 100, "flight_speed": 25}
SHOOT = Order("attack", "shortbow", "Bob")
FAR_APART = {"distance": 100, "rules": {"flight": True}}


def test_a_preview_counts_the_flight_of_the_shot():
    casts = CASTER | {"orders": [{"do": "cast", "target": "Ann"}]}
    live = plain(west={"weapons": [BOW]}, east=casts, **FAR_APART)
    live.order(Order("wait", ticks=1))
    said = "lands at 9 s, 3 s after Bob's magic missile; free again at 5 s"
    assert live.preview(SHOOT) == said


@pytest.mark.parametrize(
    ("waits", "race", "next_up"),
    [
        (1, "lands at 7 s, 1 s before", "shortbow → Ann, landing at 8 s"),
        (5, "lands at 11 s, 3 s after", "shortbow in the air until 8 s"),
    ],
)
def test_an_enemys_shot_is_timed_by_its_arrival(waits, race, next_up):
    archer = {"weapons": [BOW], "attack_bonus": 30, "orders": [{"do": "attack", "target": "Ann"}]}
    live = plain(west=CASTER, east=archer, **FAR_APART)
    live.order(Order("wait", ticks=waits))
    assert live.preview(Order("cast", "magic-missile", "Bob")) == f"{race} Bob's shortbow"
    turns = {turn["who"]: turn["what"] for turn in prompts.outlook(live.playing())["turns"]}
    assert turns["Bob"].endswith(next_up)


@pytest.mark.parametrize("ruleset", TIMELINES)
def test_a_preview_has_the_tick_on_which_the_blow_then_lands(ruleset):
    live = started(duel(ruleset=ruleset), real_dice=["Ann"])
    foreseen = None
    while not of(live, "attack"):
        if live.question["kind"] == "roll":  # as middling as a preview's dice
            count, faces = live.question["count"], live.question["faces"]
            live.give("roll", dice=[(faces + 1 + at % 2) // 2 for at in range(count)])
        else:
            foreseen = foreseen or live.preview(ATTACK)
            live.order(ATTACK)
    landed = TimeWords(live.scenario).time(of(live, "attack", "tick")[0][0])
    assert foreseen.replace("at about", "at").startswith(f"lands at {landed}")


def test_a_weapon_is_drawn_and_used_on_one_order():
    live = plain(west={"weapons": ["dagger", "longsword"]})
    live.order(ATTACK)
    assert of(live, "attack", "tick", "ability") == [(1 + 4, "longsword")]


def test_an_offer_comes_up_by_itself():
    parry = {"parry": {"during": "attack", "adds": {"ac": 100}, "about": "Turn the blow."}}
    east = {"orders": [{"do": "attack", "target": "Ann"}]}
    live = started(duel(east=east, ruleset=RULES | {"offers": parry}))
    live.order(Order("wait", ticks=5))
    assert live.question == {
        "kind": "offer",
        "who": "Ann",
        "for": "parry",
        "about": "Turn the blow.",
    }
    live.give("offer", take=True)
    assert of(live, "attack", "ac") == [(110,)]


def test_a_shot_can_be_held_until_its_archer_says():
    live = started(duel({"weapons": ["longbow"]}, {"agent": "default"}, distance=200))
    [held] = (one for one in live.question["options"] if "till I say" in one["label"])
    live.give("order", order=held["order"] | {"target": "Bob"})
    live.give("order", order={"do": "wait"})
    assert not live.question["free"]
    assert not of(live, "attack")
    now = live.play.fight.now
    live.order(Order("loose"))
    assert of(live, "attack", "tick", "actor")[0] == (now, "Ann")


def test_whoever_waits_is_asked_again_in_a_round_or_when_an_enemy_arrives():
    live = plain(east={"orders": [{"do": "move", "toward": "Ann"}]}, distance=45)
    live.order(Order("wait"))
    assert asked(live) == ("order", "Ann", 6)
    live.order(Order("wait"))
    assert asked(live) == ("order", "Ann", 8)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_left_to_its_agents_it_is_the_fight_that_run_plays(ruleset):
    scenario = des.load(party(ruleset=ruleset))
    live = des.LiveFight(scenario, seed=1)
    live.give("hand", who=live.heroes, person=False)
    live.give("start")
    played = des.run(scenario, seed=1).events
    assert [e for e in live.events if "hp" in e] == [e for e in played if "hp" in e]


def test_a_combatant_changes_hands_both_ways():
    live = plain(west={"hp": 1000})
    live.give("hand", who=["Bob"], person=True)
    live.order(Order("wait", ticks=2))
    assert asked(live) == ("order", "Bob", 0)
    live.give("hand", who=["Ann", "Bob"], person=False)
    assert of(live, "fight_end", "winner") == [("west",)]


def test_the_game_masters_wound_breaks_a_spell_and_a_new_total_does_not():
    live = plain(east=CASTER | {"orders": [{"do": "cast", "target": "Ann"}]})
    live.order(Order("wait", ticks=2))
    live.give("hp", who="Bob", hp=15)
    assert not of(live, "interrupt")
    live.give("hurt", who="Bob", amount=4)
    assert (hp_of(live, "Bob"), of(live, "interrupt", "tick", "ticks_short")) == (11, [(2, 4)])


def test_healing_stops_at_the_most_and_a_new_total_can_raise_the_dead():
    sides = duel()["sides"]
    sides["east"]["members"]["Cob"] = {"hp": 5}
    live = plain(sides=sides)
    live.give("hurt", who="Bob", amount=3)
    live.give("heal", who="Bob", amount=50)
    assert hp_of(live, "Bob") == 20
    live.give("hurt", who="Bob", amount=40)
    assert of(live, "dead", "actor") == [("Bob",)]
    live.give("hp", who="Bob", hp=25)
    assert of(live, "up", "actor", "hp") == [("Bob", 25)]


@pytest.mark.parametrize("name", ["blessed", "on-fire"])
def test_a_condition_runs_out_by_itself_or_is_ended(name):
    live = plain()
    live.give("condition", who="Bob", name=name, length="3s")
    live.give("condition", who="Ann", name=name)
    live.order(Order("wait", ticks=5))
    live.give("cure", who="Ann", name=name)
    ended = of(live, "condition_end", "tick", "actor", "condition")
    assert ended == [(3, "Bob", name), (5, "Ann", name)]


def test_a_delay_puts_off_what_is_under_way():
    live = plain(east={"orders": [{"do": "attack", "target": "Ann"}]})
    live.order(Order("wait", ticks=1))
    live.give("delay", who="Bob", length=3)
    live.order(Order("wait", ticks=20))
    assert of(live, "attack", "tick") == [(4 + 3,)]


def test_an_action_of_any_name_takes_the_place_of_the_one_under_way():
    live = plain(east={"orders": [{"do": "attack", "target": "Ann"}]})
    live.give("act", who="Ann", name="pick the lock", length=2)
    assert asked(live) == ("order", "Ann", 2)
    live.give("act", who="Bob", name="sneeze", length="1 round")
    live.order(Order("wait", ticks=20))
    assert not of(live, "attack")
    named = [one for one in of(live, "phase", "tick", "ability", "ticks") if one[1] != "longsword"]
    assert [one for one in named if one[1]] == [(0, "pick the lock", 2), (2, "sneeze", 6)]
    assert "Bob begins: sneeze." in [line.text for line in live.story]


def test_a_place_a_newcomer_and_a_removal():
    live = plain()
    live.order(Order("wait", ticks=3))
    live.give("place", who="Bob", at=[50, 10])
    live.give("add", side="east", creature="orc", name="Grub", at=[20, 20])
    live.give("remove", who="Bob")
    assert of(live, "move", "actor", "x", "y")[0] == ("Bob", 50, 10)
    assert of(live, "join", "tick", "actor", "x", "y")[2:] == [(3, "Grub", 20, 20)]
    assert not live.is_over
    live.give("remove", who="Grub")
    assert of(live, "fight_end", "winner") == [("west",)]


@pytest.mark.parametrize("side", ["heroes", "monsters"])
def test_newcomers_change_nothing_of_the_fight_before_them(side):
    scenario = party()
    scenario["sides"]["monsters"]["members"]["orc"]["count"] = 11  # one short of a crowd
    live = started(scenario)
    for number in range(8):
        give(live, some_answer(live, 30 + number))
    before = live.events.copy()
    live.give("add", side=side, creature="ogre", count=2)
    assert live.events[: len(before)] == before
    assert of(live, "join", "actor")[-2:] == [("ogre",), ("ogre-2",)]


def test_an_overruling_between_two_rolls_comes_before_both():
    live = plain(real_dice=["Ann"])
    live.order(ATTACK)
    live.give("roll", dice=[10])
    live.give("condition", who="Ann", name="blessed", amount=2)
    live.give("roll", dice=[1, 1])
    assert of(live, "attack", "roll", "bonus") == [(10, 2)]
    live.undo()
    live.undo()
    live.give("roll", dice=[1, 1])
    assert of(live, "attack", "roll", "bonus") == [(10, 0)]


def time_only(scenario):
    live = des.LiveFight(scenario, seed=1)
    live.give("choose", time_only=True)
    live.give("start")
    return live


def test_with_positions_off_anyone_is_in_reach_and_a_move_is_only_its_time():
    live = time_only(duel(ruleset=RULES, distance=200))
    live.order(ATTACK)
    live.order(Order("move"), feet=35)
    assert of(live, "attack", "tick", "actor") == [(4, "Ann")]
    live.order(Order("wait", ticks=50))
    assert asked(live) == ("order", "Bob", 35 // 5)
    with pytest.raises(des.InputError, match="an agent needs positions"):
        live.give("hand", who=["Bob"], person=False)


@pytest.mark.parametrize(("feet", "bonus"), [(None, 0), (100, 0), (105, -2), (250, -4)])
def test_with_positions_off_the_game_master_says_the_range(feet, bonus):
    bow = {"weapons": [{"base": "longbow", "range": 100}]}
    live = time_only(duel(bow, ruleset=RULES))
    live.order(Order("attack", "longbow", "Bob"), feet=feet)
    live.order(Order("wait", ticks=5))
    assert of(live, "attack", "bonus") == [(bonus,)]


def test_with_positions_off_the_game_master_says_who_is_caught():
    live = time_only(party(ruleset=RULES))
    while not of(live, "cast"):
        if live.question["who"] == "Di":
            live.order(Order("cast", "fireball", "witch"), caught=["witch", "Ann"])
        else:
            live.order(Order("wait", ticks=10))
    assert of(live, "damage", "target") == [("witch",), ("Ann",)]


def test_the_odds_from_here_know_how_it_stands():
    sure = {"weapons": [{"base": "longsword", "damage": 10}], "attack_bonus": 100}
    live = plain(west=sure, east={"agent": "default", "hp": 1000} | sure)
    assert live.odds(20)["heroes"]["Ann"]["dies"]["rate"] == 1
    live.give("hp", who="Bob", hp=1)
    live.give("condition", who="Bob", name="held")
    odds = live.odds(20)
    assert (odds["fights"], odds["sides"]["west"]["rate"]) == (20, 1)
    assert odds["heroes"]["Ann"]["falls"]["rate"] == 0


@pytest.mark.parametrize(
    ("shape", "aim", "caught"),
    [
        ({"area": 10}, (20, 0), ["Bob", "Cy"]),
        ({"area": 10}, (5, 0), ["Ann", "Bob"]),
        ({"area": 10}, "Cy", ["Bob", "Cy"]),
        ({"cone": 20}, (5, 0), ["Bob"]),
        ({"line": 30}, (5, 0), ["Bob", "Cy"]),
        ({"cone": 20}, (-5, 0), []),
    ],
)
def test_a_preview_names_whom_an_area_then_catches(shape, aim, caught):
    blast = {"name": "blast", "damage": 1, "save": "none"} | shape
    scenario = duel({"spells": [blast], "at": [0, 0]}, {"at": [15, 0]})
    scenario["sides"]["east"]["members"]["Cy"] = {"hp": 9, "at": [30, 0]}
    live, order = started(scenario), Order("cast", "blast", aim)
    assert live.preview(order).endswith(f"it catches {' and '.join(caught) or 'nobody'}")
    live.order(order)
    assert sorted(who for (who,) in of(live, "damage", "target")) == caught


def test_a_suggested_walk_names_the_blow_that_it_is_for():
    live = started(duel({"agent": "default"}, distance=30))
    assert live.question["suggestion"]["label"] == "move → Bob, then longsword"


def test_a_preview_aims_as_the_spell_will_at_those_whom_it_can_affect():
    knell = {"name": "knell", "damage": 9, "save": "none", "area": 5, "affects": "undead"}
    scenario = duel({"spells": [knell], "weapons": [], "at": [0, 0]})
    # A burst that touches one skeleton can take in the other, or else two oxen.
    scenario["sides"]["east"]["members"] = {
        "Bones": {"base": "skeleton", "hp": 9, "at": [50, 0]},
        "Rags": {"base": "skeleton", "hp": 9, "at": [50, 10]},
    } | {f"ox {x} {y}": {"hp": 9, "at": [x, y]} for x in (50, 55) for y in (-10, 20)}
    live, order = started(scenario), Order("best", "knell")
    assert live.preview(order).endswith("it catches Bones and Rags")
    live.order(order)
    assert sorted(of(live, "damage", "target")) == [("Bones",), ("Rags",)]
