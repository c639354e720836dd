"""A small ruleset with one of each mechanism, and fights whose dice decide nothing.

A tick is a second. A blow takes 4 ticks and 2 more to recover from, and a spell takes 10.
"""

from arena import duel

RULESET = {
    "name": "every-rule",
    "extends": "count-up",
    "opening": 0,
    "keys": {"member": dict.fromkeys(("parries", "thorny", "timid", "wobbly"), 0)},
    "pools": {"focus": {"most": 6, "refill": 1, "every": 20}},
    "rolls": {
        "thrust": {
            "counts_as": "attack",
            "let": {"roll": 12, "bonus": 0, "ac": 10, "edge": "roll - ac"},
            "succeeds": "roll >= ac",
            "tells": ["edge"],
            "then": [{"harm": 3}],
        },
        "nerve": {
            "let": {"pluck": 2},
            "succeeds": "pluck > 5",
            "tells": ["pluck"],
            "else": ["leave"],
        },
    },
    "offers": {
        "parry": {"for": "parries", "during": "thrust", "adds": {"ac": 5}, "then": {"delay": 3}}
    },
    "triggers": {
        "thorns": {"for": "thorny", "when": "hit", "then": {"to": "target", "harm": 1}},
        "morale": {"for": "timid", "when": "damaged", "then": {"roll": "nerve"}},
        "stagger": {"for": "wobbly", "when": "damaged", "then": {"delay": 2}},
    },
    "marks": {
        "poisoned": {"every": 5, "then": {"harm": 2, "type": "poison"}},
        "gash": {"every": 5, "then": {"bleed": 4}},
    },
    "actions": {
        "poke": {
            "does": "attack",
            "order": "poke",
            "for": "melee",
            "roll": "thrust",
            "phases": {"lunge": {"ticks": 4, "lands": 1}, "recover": 2},
        },
        "chant": {"does": "cast", "order": "chant", "costs": {"focus": 2}, "phases": {"hum": 10}},
        "shove": {
            "targets": "enemy",
            "instant": 1,
            "phases": {"step-back": 1},
            "then": {"push": 10},
        },
        "hush": {"targets": "enemy", "phases": {"glare": 3}, "then": ["interrupt"]},
    },
}
POKER = {"weapons": ["dagger"], "orders": [{"do": "poke", "target": "b"}]}


def chanter(*effects, target="b"):
    spell = {"name": "hex", "level": 1, "uses": 9, "harmful": True, "then": list(effects)}
    return {"spells": [spell], "orders": [{"do": "chant", "with": "hex", "target": target}]}


def fight(a, b=None):
    willing = {"willing": {"lines": [{"do": "wait"}]}}  # unlike `idle`, it takes an offer
    placed = a | {"at": [0, 0]}, (b or {}) | {"at": [5, 0]}
    return duel(*placed, ruleset=RULESET, time_limit=40, agents=willing)


FIGHTS = {
    "thrust": fight(POKER, {"thorny": 1}),
    "parry": fight(POKER, chanter({"harm": 1}, target="a") | {"parries": 1, "agent": "willing"}),
    "stagger": fight(POKER, chanter({"harm": 1}, target="a") | {"wobbly": 1}),
    "rout": fight(POKER, chanter({"harm": 1}, target="a") | {"timid": 1, "hp": 9}),
    "poison": fight(chanter({"gives": {"mark": "poisoned", "lasts": 10}})),
    "gash": fight(chanter({"gives": "gash"}), {"hp": 7}),
    "sap": fight(chanter({"wither": 3}), {"hp": 7}),
    "fuse": fight(chanter({"after": 5, "harm": 6, "type": "fire"})),
    "taunt": fight(chanter({"tell": "blushes"})),
    "shove": fight({"orders": [{"do": "shove", "target": "b"}]}),
    "hush": fight({"orders": [{"do": "hush", "target": "b"}]}, chanter({"harm": 1}, target="a")),
}
