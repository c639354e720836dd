"""A comparison is held to exact arithmetic: on logs written by hand, and on solved duels."""

import json
import math
from fractions import Fraction
from pathlib import Path
from statistics import NormalDist

import pytest
from arena import JAB, tickfight
from arena import duel as posts
from duels import duel, swordsman, wins

import des
from des.log.events import fill_in
from des.log.writer import encode, log_end
from des.study.compare import logged
from des.study.compare.parting import parting
from des.study.stats import Sums, Unpaired
from des.study.workers.sample import YES_OR_NO

RELEASED = Path(__file__).parents[1] / "released"
DUEL = duel(swordsman(2), swordsman(2))


def log_of(scenario, name, n=40, seed=1, **changes):
    des.odds(scenario, n, seed=seed, log=name, workers=1, set=changes)
    return name


def by_measure(result):
    return {found.measure: found for found in result.differences}


def by_hand(name, fights, seed=1):
    """Write a log in which `a` attacks. Each fight is its winner, its hits and its attacks."""
    header = json.loads(Path(log_of(DUEL, name, 1, seed)).read_text().splitlines()[0])
    lines = [header]
    for number, (winner, hits, attacks) in enumerate(fights):
        join = {"event": "join", "agent": "idle", "hp": 2, "x": 0, "y": 0}
        blow = {"event": "attack", "actor": "a", "target": "b", "ability": "longsword"}
        blow |= {"missile": False, "roll": 9, "bonus": 0, "ac": 9, "touch": False}
        events = [join | {"actor": "a", "side": "west"}, join | {"actor": "b", "side": "east"}]
        events += [blow | {"hit": k < hits, "critical": False} for k in range(attacks)]
        events += [{"event": "fight_end", "winner": winner, "reason": "until"}]
        place = {"variant": 0, "fight": number, "tick": 0, "seconds": 0.0}
        lines += [fill_in(event | place | {"seq": seq}) for seq, event in enumerate(events)]
    lines.append(log_end(len(fights), 0, len(fights) - 1))
    Path(name).write_bytes(encode(lines))
    return name


def test_paired_wins_have_bonett_and_prices_99_percent_interval():
    a = by_hand("a.jsonl", [("west", 0, 0)] * 30 + [("east", 0, 0)] * 18)
    b = by_hand("b.jsonl", [("west", 0, 0)] * 10 + [(None, 0, 0)] * 20 + [("west", 0, 0)] * 18)
    found = des.compare(a, b)
    # 20 pairs are lost and 18 gained. With one more of each, that is 21 and 19 of 50.
    margin = NormalDist().inv_cdf(0.995) * math.sqrt((40 / 50 - (2 / 50) ** 2) / 50)
    assert found.paired
    assert found.wins.mean == pytest.approx(-2 / 48)
    assert (found.wins.low, found.wins.high) == pytest.approx((-0.04 - margin, -0.04 + margin))
    assert (found.parting.fight, found.parting.among) == (10, 38)


def test_a_ratio_is_of_totals_and_its_interval_allows_for_every_measure(monkeypatch):
    monkeypatch.setattr(logged, "PAGE_FIGHTS", 64)  # so that there are several pages
    a = by_hand("a.jsonl", [("west", 1, 1), ("west", 0, 3)] * 100)
    b = by_hand("b.jsonl", [("west", 1, 1), ("west", 2, 3)] * 100)
    found = des.compare(a, b)
    assert list(by_measure(found)) == ["a.longsword.hit_rate", "b.hit_rate_against"]
    rate = found.differences[0]
    assert (rate.a, rate.b) == (1 / 4, 3 / 4)  # the means of the fights' own rates are 1/2 and 5/6
    # Hits less the rate times attacks, over 2 attacks a fight, are ±3/8 in A and ±1/8 in B.
    error = math.sqrt(200 * (1 / 4) ** 2 / 199 / 200)
    z = NormalDist().inv_cdf(1 - 0.005 / found.tested)
    t = z + (z**3 + z) / 4 / 199
    assert (rate.diff.low, rate.diff.high) == pytest.approx(
        (0.5 - t * error, 0.5 + t * error), 1e-4
    )


@pytest.mark.parametrize("seed", [1, 2])
def test_one_odd_fight_does_not_make_a_steady_ratio_differ(seed):
    steady = [("west", 1, 1)] * 97
    a = by_hand("a.jsonl", [*steady, ("west", 0, 1), ("west", 0, 1), ("west", 1, 1)])
    b = by_hand("b.jsonl", [*steady, ("west", 0, 1), ("west", 0, 0), ("west", 1, 1)], seed)
    assert des.compare(a, b).differences == []


def test_unpaired_rates_have_newcombes_interval():
    gap = Unpaired(Sums(bounds=YES_OR_NO), Sums(bounds=YES_OR_NO))
    gap.add([1] * 48 + [0] * 32, [1] * 56 + [0] * 14)
    found = gap.estimate()
    assert (found.low, found.high) == pytest.approx((0.0524, 0.3339), abs=5e-5)  # his own example


@pytest.mark.parametrize(("fights", "differs"), [(3, False), (4, True)])
def test_steady_unpaired_figures_differ_only_given_enough_fights(fights, differs):
    gap = Unpaired(Sums(), Sums())
    gap.add([5] * fights, [6] * 100)
    assert gap.is_detectable() is differs  # n of n is surely over half once n is above 1.96²


def test_a_duel_changes_by_what_arithmetic_says():
    found = des.compare(DUEL, {"a.ac": [11, 6]}, 400, seed=1, workers=1)
    exact = wins(2, 2, b_hits=Fraction(3, 4)) - wins(2, 2)
    assert found.wins.covers(exact)
    assert not found.wins.covers(0)
    rate = by_measure(found)["a.hit_rate_against"]
    assert rate.diff.covers(1 / 4)
    assert rate in found.differences[:2]
    assert "a.longsword.hit_rate" not in by_measure(found)


def test_measures_are_those_of_odds():
    changes = {"Ilsa.weapons": ["dagger"], "Ilsa.orders": []}
    logs = log_of("skirmish", "a.jsonl", 60), log_of("skirmish", "b.jsonl", 60, **changes)
    known = {"seconds", "falls", "deaths", "attacks", "finished", "damage", "interrupted"}
    known |= {"damage_taken", "interrupts_given"}
    found = [one for one in des.compare(*logs).differences if one.counter in known]
    odds = des.odds("skirmish", 60, seed=1, workers=1, measures=names_of(found))
    assert len({one.counter for one in found}) >= 4
    for one in found:
        if one.what != "dagger":
            assert one.a == pytest.approx(odds.measures[one.measure].mean), one.measure


def names_of(findings):
    return [one.measure for one in findings if one.what != "dagger"]


def race(**more):
    """`a` jabs `b` after 2 s, and so breaks a deadly spell that would land after 4.5 s."""
    jabber = {"hp": 5, "spells": [JAB], "orders": [{"do": "wait", "ticks": 5}, CAST_JAB]}
    bolt = {"name": "bolt", "level": 3, "damage": 9, "uses": 1}
    caster = {"spells": [bolt], "orders": [{"do": "cast", "with": "bolt", "target": "a"}]}
    return posts(jabber, caster, rules={"interruption": "always"}, time_limit=100) | more


CAST_JAB = {"do": "cast", "with": "jab", "target": "b"}


def test_it_says_who_breaks_a_spell_and_when_the_fights_part():
    found = des.compare(race(), vary={"a.orders.1.ticks": "50,5"}, n=30, seed=1, side="east")
    assert found.wins.mean == -1
    assert "b finishes bolt 1 fewer time, as a interrupts it 1 more time" in found.sentences()
    assert "a falls 100 points less often" in found.sentences()
    assert (found.parting.a.winner, found.parting.b.winner) == ("east", None)
    assert found.parting.seconds == 0.5
    assert "begins casting jab" in found.parting.b.text


def test_a_scenario_its_log_and_two_logs_give_one_answer():
    vary = "--vary", "a.hp=2,4", "-n", 40, "--seed", 1
    Path("duel.yaml").write_text(json.dumps(DUEL))
    played = tickfight("compare", "duel.yaml", *vary, "--log", "both.jsonl", "--json").json
    assert played["differences"][0]["measure"] == "a.starting_hp"
    assert played["differences"][0]["diff"] == {"mean": 2, "low": None, "high": None}
    a, b = log_of(DUEL, "a.jsonl.gz"), log_of(DUEL, "b.jsonl", **{"a.hp": 4})
    tickfight("analyze", b, "--table", "events", "-o", "b.parquet")
    for logs in (["both.jsonl"], [a, "b.parquet"], [a, "both.jsonl", "--variants", "0,1"]):
        found = tickfight("compare", *logs, "--json").json
        assert (found["wins"], found["differences"]) == (played["wins"], played["differences"])


def test_a_log_does_not_differ_from_itself_or_from_one_on_other_dice():
    a, b = log_of(DUEL, "a.jsonl", 200), log_of(DUEL, "b.jsonl", 150, seed=2)
    same, other = des.compare(a, a), des.compare(a, b)
    assert (same.paired, same.wins.mean, same.differences, same.parting) == (True, 0, [], None)
    assert (other.paired, other.a.fights, other.b.fights) == (False, 200, 150)
    assert (other.differences, other.parting) == ([], None)
    assert "seeds differ" in other.notes[0]


def test_fights_with_no_partner_are_left_out_and_reported():
    whole = Path(log_of(DUEL, "a.jsonl")).read_bytes()
    Path("cut.jsonl").write_bytes(whole[: whole.index(b'"fight":30,"seq":3')])
    found = des.compare("a.jsonl", "cut.jsonl")
    assert (found.a.fights, found.b.fights, found.wins.mean) == (30, 30, 0)
    assert "cut off" in found.notes[0]
    assert "10 fights with no partner" in found.notes[1]


def test_other_ticks_are_compared_in_seconds_and_other_members_are_named():
    a = log_of(race(), "a.jsonl")
    other = race(tick="0.05s")
    other["sides"]["east"]["members"]["c"] = {"hp": 9}
    found = des.compare(a, log_of(other, "b.jsonl"))
    assert (found.differences, found.a.only_here, found.b.only_here) == ([], [], ["c"])
    assert "0.1 s in A and 0.05 s in B" in found.notes[0]


def test_a_day_is_one_trial():
    weak = {"sides": {"east": {"agent": "idle", "members": {"b": {"hp": 1}}}}}
    foe = {"sides": {"east": DUEL["sides"]["east"]}}
    day = {"distance": 5, "sides": {"west": DUEL["sides"]["west"]}, "encounters": [weak, foe]}
    found = des.compare(day, {"a.hp": [1, 9]}, 30, seed=1, workers=1)
    assert (found.unit, found.a.fights) == ("day", 30)
    assert found.a.wins == des.odds(day, 30, seed=1, workers=1, set={"a.hp": 1}).sides["west"]
    assert found.parting.encounter == 1


def test_fights_in_turns_part_in_a_round():
    found = des.compare(DUEL, {"a.hp": [1, 9]}, 10, seed=1, workers=1, ruleset="rounds")
    fight = des.run(DUEL, seed=1, fight=found.parting.fight, ruleset="rounds", set={"a.hp": 1})
    [fall] = [event for event in fight.events if event["event"] == "down"]
    assert found.parting.when == f"in round {int(fall['seconds'] // 6) + 1}"
    assert "falls" in found.parting.a.text


@pytest.mark.parametrize("log", ["log.jsonl", "log.parquet"])
def test_released_logs_are_compared_on_what_they_share(log):
    old, newer = RELEASED / "0.1.0" / log, RELEASED / "0.2.0" / log
    found = des.compare(old, newer)
    assert (found.side, found.wins) == (None, None)
    assert found.a.only_here == ["watch", "raiders", "bandit", "witch"]
    assert "share no side" in found.headline()
    assert des.compare(old, old).a.wins.count == 2


def test_it_is_saved_and_read_back():
    found = des.compare(DUEL, {"a.hp": [1, 9]}, 30, seed=1, workers=1)
    for name in ("c.json", "c.json", "c.csv", "c.csv"):  # each may replace itself
        found.save(name)
    assert des.load_result("c.json") == found
    assert list(found.to_pandas()["measure"][:2]) == ["west.wins", "a.starting_hp"]
    assert "a has 8 more hit points" in found._repr_html_()
    [first, second, *_] = des.load_result("c.json").plot("hp").axes[0].lines
    assert (first.get_ydata()[0], second.get_ydata()[0]) == (1, 9)
    start = found.curves.to_pandas().query("member == 'a' and seconds == 0")
    assert list(zip(start["label"], start["hp"], strict=True)) == [
        ("A: a.hp=1", 1),
        ("B: a.hp=9", 9),
    ]
    damaged = found.to_json()
    del damaged["parting"]["events"][3]
    Path("c.json").write_text(json.dumps(damaged))
    with pytest.raises(des.InputError, match=r"parting\.events\.3"):
        des.load_result("c.json")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("charge", "not two logs"),
        ("charge --vary distance=30,60,90", "has 3 values"),
        ("charge --vary distance=30,60 --set distance=5", "both set and varied"),
        ("charge --vary ruleset=rounds,tccs --ruleset rounds", "both set and varied"),
        ("charge a.jsonl --vary distance=30,60", "logs are not"),
        ("charge --vary distance=30,60 --side nobody", "unknown side"),
        ("a.jsonl", "no variant 1. It has only one. Give a second log"),
        ("a.jsonl a.jsonl --seed 1 --set a.hp=3", "'seed' and 'set' cannot apply"),
        ("a.jsonl a.jsonl --variants 0", "two numbers"),
        ("a.jsonl twice.jsonl", "another log begins"),
        ("a.jsonl a.jsonl -o a.txt", "cannot be saved"),
    ],
)
def test_mistakes_are_refused(arguments, message):
    Path("twice.jsonl").write_bytes(2 * Path(log_of(DUEL, "a.jsonl", 2)).read_bytes())
    ran = tickfight("compare", *arguments.split())
    assert ran.status == 2
    assert message in ran.err


def test_a_clock_that_starts_late_does_not_make_the_opening_a_difference():
    a, b = (by_hand(f"{side}.jsonl", [(side, side == "west", 1)]) for side in ("west", "east"))
    first, second = (list(map(json.loads, Path(log).read_text().splitlines())) for log in (a, b))
    late = [event | {"seconds": 6.0} for event in second[1:-1]]
    assert parting([first[1:-1], late], [{}, {}]) == ((0, 0), [2, 2])  # the attack, after 2 joins
    found = des.compare(DUEL, {"ruleset": ["action-times", "tccs"]}, 20, seed=1, workers=1)
    assert "joins" not in found.parting.a.text + found.parting.b.text
    assert any("opens at 0 s in A and at 6 s in B" in note for note in found.notes)


@pytest.mark.parametrize("hit_points", [[1, 9], [9, 1]])
def test_a_blow_that_fells_in_one_fight_alone_is_shown_in_both(hit_points):
    found = des.compare(DUEL, {"a.hp": hit_points}, 10, seed=1, workers=1).parting
    stands, falls = sorted([found.a.text, found.b.text], key=len)
    assert "hits a for 1" in stands
    assert falls.startswith(stands.rstrip("."))
    assert "a falls" in falls


def test_a_fight_that_is_cut_short_is_a_draw_and_the_other_shows_its_next_event():
    found = des.compare(DUEL, {"time_limit": [1, 9000], "a.hp": [99, 99]}, 5, seed=1, workers=1)
    assert "Draws are 100.0% of A's fights and 0.0% of B's" in found.headline()
    fight = des.run(DUEL, seed=1, fight=found.parting.fight, set={"a.hp": 99})
    first_blow = next(event for event in fight.events if event["event"] == "attack")
    assert found.parting.b.seconds <= first_blow["seconds"]


def test_a_day_says_how_far_it_gets_and_what_its_counts_mean():
    foe = {"sides": {"east": DUEL["sides"]["east"]}}
    day = {"distance": 5, "sides": {"west": DUEL["sides"]["west"]}, "encounters": [foe] * 3}
    found = des.compare(day, {"a.hp": [1, 99]}, 30, seed=1, workers=1)
    assert any(note.startswith("a day reaches 1.") and "3.00 in B" in note for note in found.notes)
    said = "\n".join(found.sentences())
    assert "a joins a fight 1." in said
    assert "more falls (repeats in a fight not counted)" in said
    assert "first target" not in said


def test_a_first_target_is_an_enemy():
    mend = {"name": "mend", "level": 1, "healing": 1, "uses": 1}
    on_itself = {"do": "cast", "with": "mend", "target": "a"}
    scenario = posts({"hp": 50, "spells": [JAB, mend]}, {"hp": 50}, time_limit=100)
    scenario["sides"]["east"]["members"]["c"] = {"hp": 50}
    a = log_of(scenario, "a.jsonl", **{"a.orders": [on_itself, CAST_JAB]})
    b = log_of(scenario, "b.jsonl", **{"a.orders": [CAST_JAB | {"target": "c"}]})
    found = [one for one in des.compare(a, b).differences if one.counter == "opens_on"]
    assert {one.other: one.diff.mean for one in found} == {"b": -1, "c": 1}


def test_members_who_change_sides_are_noted_and_strangers_are_not_paired():
    def log_with(west, east):
        sides = {"west": {"members": {west: swordsman(2)}}}
        sides["east"] = {"members": {east: swordsman(2)}}
        return log_of({"distance": 5, "sides": sides}, f"{west}{east}.jsonl", 10)

    usual = log_with("a", "b")
    assert "a is on side west in A and east in B" in des.compare(usual, log_with("b", "a")).notes[0]
    strangers = des.compare(usual, log_with("c", "d"))
    assert (strangers.paired, strangers.parting) == (False, None)
    assert "share no member" in strangers.notes[0]


def test_a_day_is_not_compared_with_a_single_fight():
    foe = {"sides": {"east": DUEL["sides"]["east"]}}
    day = {"distance": 5, "sides": {"west": DUEL["sides"]["west"]}, "encounters": [foe] * 2}
    with pytest.raises(des.InputError, match=r"day\.jsonl has days"):
        des.compare(log_of(DUEL, "a.jsonl", 2), log_of(day, "day.jsonl", 2))


def test_a_plot_keeps_a_lone_number_and_says_which_letters_it_cannot_draw():
    name = "\N{CUNEIFORM SIGN A}"  # which none of the plots' fonts has
    west = {"members": {"unit-3": swordsman(2)}}
    east = {"members": {name: swordsman(2) | {"count": 2}}}
    log = log_of({"distance": 5, "sides": {"west": west, name + "s": east}}, "a.jsonl", 2)
    assert set(des.compare(log, log).curves.to_pandas()["member"].dropna()) == {"unit-3", name}
    assert (
        f"note: the plot's fonts lack {name}"
        in tickfight("compare", log, log, "--plot", "a.png").err
    )
    assert "fonts" not in tickfight("compare", log, log, "--plot", "a.svg").err
