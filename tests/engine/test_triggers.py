"""When triggers go off, for whom, and how a chain of them ends."""

import pytest
from engine.plain import ACT, SWING, act, after_act, doing, fight, move, rules, wait

import des
from des.engine.plan.rules import Moment

NOTE = {"gives": "noted"}
MARKS = {"noted": {"quiet": True}}
OF_MARKS = (Moment.MARK_ENDS, Moment.GIVER_FALLS, Moment.GIVER_CANNOT_ACT)
MOMENTS = [one.value for one in Moment if one not in (Moment.EVERY, *OF_MARKS)]
# Each as its tick, its owner and its target.
EXPECTED = {
    "start": [(0, "a", None), (0, "b", None), (0, "medic", None), (50, "late", None)],
    "short rest": [],  # only a day has rests
    "long rest": [],
    "casts a harmful spell": [],  # the cure is not one
    "moves": [(1, "a", None), (41, "a", None)],
    "closes": [(1, "a", "b")],
    "enemy enters reach": [(1, "b", "a")],
    "attacks": [(5, "a", "b"), (9, "a", "b")],
    "attacked": [(5, "b", "a"), (9, "b", "a")],
    "misses": [(5, "a", "b")],
    "missed": [(5, "b", "a")],
    "hits": [(9, "a", "b")],
    "hit": [(9, "b", "a")],
    "damaged": [(9, "b", "a"), (60, "b", "late")],
    "interrupted": [(9, "b", "a")],
    "falls": [(9, "b", "a"), (60, "b", "late")],
    "fells": [(9, "a", "b"), (60, "late", "b")],
    "ally falls": [(9, "medic", "b"), (60, "medic", "b")],
    "damaged while down": [(11, "b", "a")],
    "stabilized": [(15, "b", "medic")],
    "healed": [(17, "b", "medic")],
    "gets up": [(17, "b", None)],
    "stands": [(19, "b", None)],
    "enemy leaves reach": [(41, "b", "a")],
    "enemy moves in reach": [(41, "b", "a")],
    "dies": [(60, "b", "late")],
    "has a spell identified": [],  # the tests of casting races have one
}


@pytest.fixture(scope="module")
def every_moment():
    """`a` steps up, misses `b`, fells it and kicks it. `b` is tended, healed, and then killed."""
    actions = {
        "act": act({"harm": 99}),
        "spell": {"does": "cast", "phases": {"cast": ACT}},
    }
    triggers = {moment: {"when": moment, "then": NOTE} for moment in MOMENTS}
    kick = {
        "kick": {"when": "fells", "then": {"after": 2, "to": "target", "harm": 1}, "quiet": True}
    }
    a = doing(move(5), "attack", "attack", wait(31), move(0), at=[0, 0], triggers=kick)
    b = doing("work", "stand", hp=3, at=[10, 0])
    cure = {"name": "cure", "healing": 9}
    tending = [wait(12), {"do": "stabilize", "target": "b"}, {"do": "cast", "target": "b"}]
    west = {"a": a, "late": doing(wait(8), {"do": "act", "target": "b"}, joins=50, at=[-20, 0])}
    east = {"b": b, "medic": doing(*tending, spells=[cure], at=[15, 0])}
    return fight(rules(actions, triggers=triggers, marks=MARKS), west, east, 1, 10, time_limit=70)


@pytest.mark.parametrize("moment", MOMENTS)
def test_each_moment_sets_off_its_triggers(every_moment, moment):
    seen = every_moment.of("trigger", cause=moment).pick("tick", "actor", "target")
    if moment == "begins an action":
        assert seen == every_moment.of("action").pick("tick", "actor", "target") != []
    elif moment == "begins a turn":  # on a timeline, once in each round of 6 ticks
        assert [tick for tick, actor, _ in seen if actor == "a"] == list(range(6, 70, 6))
    else:
        assert sorted(seen) == EXPECTED[moment]


def test_damaged_goes_off_once_a_wave_with_the_total_against_whoever_did_most():
    thorns = {"thorns": {"when": "damaged", "then": {"to": "target", "harm": "damage"}}}
    west = {"weak": doing("act", level=2), "strong": doing("act", level=5)}
    log = fight(rules({"act": act({"harm": "level"})}), west, {"b": doing(triggers=thorns)})
    assert log.of("damage", cause="thorns").pick("tick", "target", "amount") == [(ACT, "strong", 7)]


def test_a_trigger_asks_about_the_type_of_harm_and_sees_what_is_left():
    types = ["fire", "fire", "cold", "acid"]
    then = [{"after": at, "harm": 10, "type": kind} for at, kind in enumerate(types, 1)]
    burn = {"when": "damaged", "type": ["fire", "acid"], "if": "hp < 90", "then": NOTE}
    log = after_act(then, doing(triggers={"burn": burn}), marks=MARKS)
    assert log.ticks("trigger") == [ACT + 2, ACT + 4]


def test_every_counts_from_arrival_and_stops_at_death():
    rot = {"rot": {"every": 4, "then": {"harm": 6}}}
    east = {"b": doing(), "late": doing(joins=3, hp=7, triggers=rot)}
    log = fight(rules(terms={"bleeding": 0}), {"a": doing()}, east)
    assert log.of("damage").pick("tick", "hp") == [(7, 1), (11, -5), (15, -11)]


def test_a_members_trigger_replaces_the_rulesets_and_for_picks_who_has_it():
    def sting(amount):
        return {"sting": {"when": "start", "for": "level > 1", "then": {"harm": amount}}}

    east = {"own": doing(level=2, triggers=sting(5)), "novice": doing(level=1)}
    log = fight(rules(triggers=sting(1)), {"a": doing(level=2)}, east)
    assert log.of("damage").pick("target", "amount") == [("a", 1), ("own", 5)]


def test_a_quiet_trigger_is_left_out_of_the_log_but_its_effects_are_not():
    b = doing(triggers={"sting": {"when": "start", "quiet": True, "then": {"harm": 1}}})
    log = fight(rules(), {"a": doing()}, {"b": b})
    assert (log.of("trigger"), log.of("damage").pick("cause")) == ([], [("sting",)])


@pytest.mark.parametrize(
    ("then", "end"),
    [({"to": "target", "harm": 100}, (SWING, "all_down")), ({"heal": 3}, (40, "time_limit"))],
    ids=["a death throe", "a second wind"],
)
def test_the_fight_waits_for_the_triggers_of_the_last_to_fall(then, end):
    b = doing(hp=3, triggers={"last": {"when": "falls", "then": then}})
    log = fight(rules(), {"a": doing("attack")}, {"b": b})
    assert log.of("fight_end").pick("tick", "reason") == [end]


def returning(name, hp):
    return doing(hp=hp, triggers={name: {"when": "damaged", "then": {"to": "target", "harm": 1}}})


def test_a_long_chain_plays_out_on_one_tick():
    a = returning("thorns", 200) | {"orders": ["act"]}
    log = after_act({"harm": 1}, returning("spikes", 200), a=a)
    assert log.of("down").pick("tick", "actor") == [(ACT, "b"), (ACT, "a")]
    assert len(log.of("damage")) == 1 + 200 + 200  # the first, and an answer to each of those felt


def test_an_endless_chain_is_an_error_that_names_its_triggers_and_no_others():
    triggers = {
        "spark": {"when": "start", "then": {"harm": 1}},
        "mend": {"when": "damaged", "then": {"heal": 1}},
        "relapse": {"when": "healed", "then": {"harm": 1}},
    }
    with pytest.raises(des.FightError, match=r"without end: 'mend', 'relapse'$"):
        fight(rules(), {"a": doing(triggers=triggers)}, {"b": doing()})
