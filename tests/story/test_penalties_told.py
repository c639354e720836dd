"""What a break costs is told with it."""

import pytest
from arena import JAB, duel

import des

HEX = {"name": "hex", "level": 3, "damage": 1, "casting_time": 9, "uses": 9}
REEL = {"penalty": {"reel": 3}}
PAYS = "takes a time penalty of 3 s (reel)."
TIMID = {"lines": [{"do": "cast", "if": "hp == 99"}], "reactions": [{"when": "hit", "do": "abort"}]}


def said_of_b(rule, key="on_hit", jabs=1):
    """`b` begins a hex of 9 s, and is jabbed at 2 s, and again at 4 s if there are two `jabs`."""
    cast = {"on_hit": None, key: "oops"}
    ruleset = {
        "name": "priced",
        "extends": "count-up",
        "opening": 0,
        "breaks": {"oops": rule},
        "actions": {"spell": {"phases": {"cast": cast, "fatigue": None}}},
    }
    a = {"spells": [JAB | {"casting_time": 2}], "orders": [{"do": "cast", "target": "b"}] * jabs}
    b = {"hp": 99, "spells": [HEX], "agent": "timid"}
    agents = {"timid": TIMID if key == "on_abort" else {"lines": TIMID["lines"]}}
    story = des.run(duel(a, b, ruleset=ruleset, agents=agents, time_limit=20), seed=1).story
    told = [(line.tick, line.text.removeprefix("a's jab hits b for 1. ")) for line in story]
    return [(tick, text) for tick, text in told if tick and text.startswith("b")]


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        (REEL, [(2, f"b has to break off the hex, 7 s short, but keeps it, and {PAYS}")]),
        (
            REEL | {"back_to": "itself"},
            [
                (2, f"b is interrupted in the cast, losing 2 s, and {PAYS}"),
                (14, "b's hex hits a for 1."),
            ],
        ),
        (
            {"back_to": "itself", "spends": True},
            [
                (2, "b is interrupted in the cast, losing 2 s and what the hex cost."),
                (11, "b's hex hits a for 1."),
            ],
        ),
        (
            {"penalty": {"reel": {"ticks": 3, "lands": 1}}},
            [(2, f"b has the cast cut short and {PAYS}"), (5, "b's hex hits a for 1.")],
        ),
        (
            {"spends": True, "penalty": {"reel": 3, "sulk": 4}},
            [
                (2, f"b loses the hex, 7 s short, and {PAYS}"),
                (5, "b takes a time penalty of 4 s (sulk)."),
            ],
        ),
    ],
)
def test_the_price_of_being_hit_is_told(rule, told):
    assert said_of_b(rule) == told


def test_the_price_of_giving_up_is_told():
    assert said_of_b(REEL, "on_abort") == [(2, f"b gives up the hex after 2 s and {PAYS}")]


def test_a_spell_is_not_lost_again_by_a_blow_during_the_penalty():
    rule = {"penalty": {"reel": {"ticks": 3, "on_hit": "oops"}}}
    assert said_of_b(rule, jabs=2)[1:] == [(4, f"b has the reel cut short and {PAYS}")]
