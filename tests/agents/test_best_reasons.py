"""The log says why the default agent took its target. In each case only one answer is true."""

import pytest
from arena import play

import des

CLUB = {"base": "club", "damage": 4}
CLUBMAN = {"hp": 30, "attack_bonus": 5, "weapons": [CLUB]}
SLINGER = {"hp": 30, "attack_bonus": 5, "weapons": ["sling"], "speed": 0}
POST = {"hp": 40, "ac": 10, "weapons": [CLUB]}
WEST, EAST, FAR = [0, 5], [10, 5], [45, 5]  # the first two are beside the chooser


def first_choice(chooser, enemies):
    west = {"members": {"a": chooser | {"at": [5, 5]}}}
    sides = {"west": west, "east": {"agent": "idle", "members": enemies}}
    began = play({"time_limit": "1 round", "sides": sides}).of("action", actor="a")[0]
    return began["target"], began["reason"]


@pytest.mark.parametrize(
    ("chooser", "wanted", "other", "words"),
    [
        (CLUBMAN, {"at": EAST}, {"at": FAR}, "the only one in reach"),
        (CLUBMAN, {"at": [25, 5]}, {"at": [200, 5]}, "the nearest"),
        (CLUBMAN, {"at": EAST, "current_hp": 2}, {"at": WEST}, "nearly down"),
        (CLUBMAN, {"at": EAST, "hp": 8}, {"at": WEST}, "the weakest in reach"),
        (CLUBMAN, {"at": EAST, "ac": 5}, {"at": WEST, "ac": 24}, "the easiest to hurt in reach"),
        (
            CLUBMAN,
            {"at": EAST, "weapons": [CLUB | {"damage": 30}]},
            {"at": WEST},
            "the most dangerous in reach",
        ),
        (SLINGER, {"at": FAR}, {"at": [900, 5]}, "the only one in range"),
        (SLINGER, {"at": FAR, "hp": 8}, {"at": [40, 5]}, "the weakest"),
    ],
)
def test_it_names_what_sets_the_target_apart(chooser, wanted, other, words):
    target, reason = first_choice(chooser, {"other": POST | other, "wanted": POST | wanted})
    assert target == "wanted"
    assert reason.partition("best (target: ")[2].replace(";", ")").partition(")")[0] == words


@pytest.mark.parametrize(
    ("place", "words"), [(EAST, "as weak as any in reach"), (FAR, "the nearest")]
)
def test_a_member_with_nothing_to_weigh_says_why_too(place, words):
    _, reason = first_choice(CLUBMAN, {"post": POST | {"count": 3, "at": place}})
    assert reason.endswith(f"best (target: {words})")


@pytest.mark.parametrize("ruleset", ["action-times", "rounds"])
@pytest.mark.parametrize("scenario", ["standard", "troll-den"])
def test_in_a_crowd_every_action_at_an_enemy_says_why(scenario, ruleset):
    events = des.run(scenario, seed=1, ruleset=ruleset).events
    side = {event["actor"]: event["side"] for event in events if event["event"] == "join"}
    reasons = [
        event["reason"]
        for event in events
        if event["event"] == "action" and ": best" in event["reason"]
        if event["target"] and side[event["target"]] != side[event["actor"]]
    ]
    assert len(reasons) > 10
    assert [reason for reason in reasons if "(target: " not in reason] == []
