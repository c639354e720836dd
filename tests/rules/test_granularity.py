import pytest
from arena import RULESETS, duel, play

import des

LONGBOW = {
    "weapons": [{"base": "longbow", "str_rating": 3}],
    "orders": [{"do": "attack", "repeat": 2}],
}


@pytest.mark.parametrize(
    ("tick", "ends"),
    [
        ("0.1s", [10, 15, 38, 48]),
        ("0.5s", [2, 3, 8, 10]),
        ("1s", [1, 2, 4, 5]),
        ("6s", [1, 1, 1, 1]),
        ("0.07s", [15, 22, 55, 69]),
    ],
)
def test_phases_end_as_measured_from_the_start_of_the_action(tick, ends):
    log = play(duel(LONGBOW, tick=tick))
    found = [start + ticks for _, start, ticks in log.phases()]
    assert found == ends + [ends[-1] + end for end in ends]
    assert log.ticks("attack") == [ends[-1], 2 * ends[-1]]


def timeless(events, *times):
    return [
        {k: v for k, v in line.items() if not k.startswith(("tick", *times))} for line in events
    ]


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("scenario", ["skirmish", "mirror", "bridge"])
def test_a_finer_tick_gives_the_very_same_fight(ruleset, scenario):
    native, fine = (des.load(scenario, ruleset=ruleset, tick=tick) for tick in ("native", "0.001s"))
    for seed in range(3):
        assert timeless(des.run(fine, seed=seed).events) == timeless(
            des.run(native, seed=seed).events
        )


def test_a_coarser_tick_makes_ties():
    dagger, sword = ({"weapons": name, "orders": [{"do": "attack"}]} for name in ("dagger", "club"))
    assert play(duel(dagger, sword)).ticks("attack") == [10, 15]
    assert play(duel(dagger, sword, tick="2s")).ticks("attack") == [1, 1]


def test_under_phased_a_coarser_tick_changes_only_the_times():
    native, coarse = (des.run("skirmish", seed=4, ruleset="phased", tick=t) for t in ("1.5s", "6s"))
    assert timeless(coarse.events, "seconds") == timeless(native.events, "seconds")
    assert [line["tick"] for line in coarse.events] == [
        -(-line["tick"] // 4) for line in native.events
    ]


@pytest.mark.parametrize(
    ("written", "tick"), [("1.5s", 15), ("2 rounds", 120), (7, 7), ("0.25s", 3)]
)
def test_times_are_whole_native_ticks(written, tick):
    waiter = {"orders": [{"do": "wait", "for": written}, {"do": "swift"}]}
    assert play(duel(waiter)).ticks("action") == [0, tick]
    assert play(duel(waiter, tick="0.01s")).ticks("action") == [0, 10 * tick]


def test_every_action_takes_at_least_one_tick():
    free = {"weapons": "bite", "orders": [{"do": "swift", "repeat": 3}]}
    assert play(duel(free, rules={"swift_action": 0})).ticks("action") == [0, 1, 2]
