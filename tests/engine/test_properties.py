"""What must hold in any fight at all."""

from itertools import pairwise

from arena import RULESETS
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import des
from des.config.resolve.catalog import Catalog
from des.documents.diagnostics import STRICT
from des.engine.arrivals import start_fight
from des.engine.fork import fork
from des.engine.plan.clock import NEVER
from des.engine.referee import play

CATALOG = Catalog(STRICT)
WIDTH, HEIGHT = 9, 6
ORDERS = [
    "attack",
    "defend",
    "take_cover",
    "charge",
    "cast",
    {"do": "aim", "ticks": 6},
    {"do": "wait", "ticks": 3},
    {"do": "other", "ticks": 2, "beside": True},
    {"do": "attack", "ticks": 2},
    {"do": "attack", "step": "away"},
    {"do": "attack", "hold_until": "target.busy", "hold_for": "4s"},
    {"do": "cast", "target": "random ally"},
    {"do": "move", "away_from": "nearest enemy", "distance": 20},
    {"do": "move", "toward": "farthest enemy", "until": "threatened"},
    {"do": "stabilize"},
]
FICKLE = {
    "lines": [
        {"do": "cast", "target": "random enemy"},
        {"do": "attack", "target": "random enemy"},
        "charge",
    ],
    "reactions": [
        {"when": ["hit", "targeted"], "do": "defend"},
        {"when": "anything", "do": "abort", "if": "hp % 2"},
    ],
}


def some(section, least, most):
    return st.lists(
        st.sampled_from(CATALOG.names(section)), min_size=least, max_size=most, unique=True
    )


members = st.fixed_dictionaries(
    {
        "base": st.sampled_from(CATALOG.names("creatures")),
        "hp": st.sampled_from([1, 8, "3d8"]),
        "weapons": some("weapons", 0, 2).map(lambda names: [*names, "dagger"]),
        # One is always a true spell, as a base with `slots` needs one.
        "spells": some("spells", 1, 3).map(lambda names: [*names, "acid-splash"]),
    },
    optional={
        "count": st.integers(1, 3),
        "items": some("items", 1, 2),
        "joins": st.integers(0, 30).map(lambda tenths: f"{tenths / 10} rounds"),
        "speed": st.sampled_from([0, 5, 30, 120]),
        "attacks": st.sampled_from(["1/2", "3/2", "3"]),
        "ready": st.booleans(),
        "agent": st.sampled_from(["idle", "fickle"]),
        "orders": st.lists(st.sampled_from(ORDERS), max_size=4),
    },
)
rows = st.text(st.sampled_from(".......#+~"), min_size=WIDTH, max_size=WIDTH)


@st.composite
def scenarios(draw):
    sides = {
        side: {
            "members": {
                f"{side}{n}": member
                for n, member in enumerate(draw(st.lists(members, min_size=1, max_size=3)))
            }
        }
        for side in "abc"[: draw(st.integers(2, 3))]
    }
    written = {
        "ruleset": draw(st.sampled_from(RULESETS)),
        "tick": draw(st.sampled_from(["native", "0.03s", "1s", "10s"])),
        "distance": draw(st.sampled_from([5, 15, 40])),
        "map": draw(st.none() | st.lists(rows, min_size=HEIGHT, max_size=HEIGHT)),
        "time_limit": "40 rounds",
        "agents": {"fickle": FICKLE},
        "sides": sides,
    }
    assume(written["map"] is None or "".join(written["map"]).count(".") >= 27)
    return des.load(written)


def check_log(events):
    hp, squares, down, helpless = {}, {}, set(), {}
    felled = {line["actor"] for line in events if line.get("condition") == "felled"}
    for before, line in pairwise(events):
        assert line["tick"] >= before["tick"]
    for line in events:
        event, actor = line["event"], line.get("actor")
        if event in ("action", "phase", "attack", "cast", "move"):
            assert actor not in down
            assert event == "move" or not helpless.get(actor)
        if event == "join":
            hp[actor] = line["hp"]
        elif event in ("damage", "heal", "bleed"):
            who = line.get("target", actor)
            assert line["amount"] >= 0
            hp[who] += line["amount"] if event == "heal" else -line["amount"]
            assert line["hp"] == hp[who]
        elif event == "down":
            assert hp[actor] <= 0
            down.add(actor)
            del squares[actor]
        elif event == "up":
            assert hp[actor] > 0
            down.remove(actor)
        elif event in ("condition", "condition_end") and line["condition"] in ("asleep", "held"):
            marks = helpless.setdefault(actor, set())
            (marks.add if event == "condition" else marks.remove)(line["condition"])
        if event in ("join", "move", "up"):
            squares[actor] = line["x"], line["y"]
            assert len(set(squares.values())) == len(squares)
    # A troll at 0 is only felled, and may get up again.
    assert down <= {name for name in hp if hp[name] <= 0} <= down | felled
    assert [line["event"] for line in events].index("fight_end") == len(events) - 1
    return hp


def outcome(fight):
    state = [
        (f.health.hp, f.square, f.tally.steps, f.tally.ticks_lost, [g.begun for g in f.gear])
        for f in fight.combatants
    ]
    return fight.now, fight.score.winner, fight.score.reason, state


@settings(max_examples=120)
@given(scenarios(), st.integers(0, 999))
def test_any_fight_is_sound_and_the_same_logged_unlogged_or_forked(scenario, seed):
    events = des.run(scenario, seed=seed).events
    hp = check_log(events)

    whole, fight = start_fight(scenario.plan, seed, 0), start_fight(scenario.plan, seed, 0)
    play(whole)
    twins = []
    for share in (0.1, 0.3, 0.7):
        fight.pause_after = int(share * whole.now)
        play(fight)
        twins.append(fork(fight))
    fight.pause_after = NEVER
    assert play(fight)
    assert {f.name: f.health.hp for f in fight.combatants if f.name in hp} == hp
    assert (fight.clock.seconds(fight.now), fight.score.reason) == (
        events[-1]["seconds"],
        events[-1]["reason"],
    )
    for twin in twins:
        assert play(twin)
        assert outcome(twin) == outcome(fight)
