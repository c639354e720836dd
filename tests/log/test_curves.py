"""Curves and maps over many fights, held to exact duels and to the events themselves."""

import gzip
import math
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from arena import JAB, brawl, duel, tickfight

import des
from des.log import batches
from des.log.seeking import fights_at
from des.show.combatants import Combatants
from des.study.curves.grid import MAX_LEVELS, MAX_STEPS, Grid

RELEASED = Path(__file__).parents[1] / "released"


def jabbing(hp=8, **scenario):
    """`a` jabs for 4 at 1.5 s and 3 s, from 30 ft. `b` stands still."""
    orders = [{"do": "cast", "with": "jab", "target": "b", "repeat": 2}]
    caster = {"spells": [JAB | {"damage": 4}], "orders": orders, "at": [0, 0], "hp": 7}
    return duel(caster, {"at": [30, 5], "hp": hp}, **{"time_limit": "6s"} | scenario)


def logged(scenario, fights=3, log="l.jsonl"):
    des.odds(scenario, fights, seed=1, workers=1, log=log)
    return log


def texts(figure):
    return {
        text.get_text().strip() for text in figure.findobj(lambda one: hasattr(one, "get_text"))
    }


def test_a_scripted_duel_has_exact_curves():
    curves = des.curves(logged(jabbing()))
    of_b = {row["seconds"]: row for row in curves.over_time if row["member"] == "b"}
    assert [(of_b[t]["hp"], of_b[t]["up"], of_b[t]["going"]) for t in (0, 1.4, 1.5, 2.9, 3)] == [
        *[(8, 1, 1), (8, 1, 1), (4, 1, 1), (4, 1, 1), (0, 0, 0)]
    ]
    dealt = [row for row in curves.over_time if row["damage_a_second"] and row["member"]]
    assert [(row["member"], row["seconds"], row["damage_a_second"]) for row in dealt] == [
        *[("a", 1.5, 40), ("a", 3, 40)]  # 4 in a tenth of a second
    ]
    assert [row[2:] for row in curves.time.rows if row[2]] == [
        ("a", "cast", 3, 1),
        ("b", "idle", 3, 1),
    ]
    assert curves.squares.rows == [("", "west", 0, 0, 3, 0), ("", "east", 30, 5, 3, 1)]
    assert list(curves.to_pandas().columns) == list(curves.over_time.columns)


@pytest.fixture(scope="module")
def skirmishes(tmp_path_factory):
    return logged("skirmish", 20, tmp_path_factory.mktemp("curves") / "l.jsonl")


def test_curves_are_the_means_and_quantiles_of_each_fight_replayed(skirmishes, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 1)  # so that sums are merged across batches
    [curves] = des.curves(skirmishes).sets
    fights = list(des.LogReader(skirmishes))
    for index in range(0, len(curves.seconds), 7):
        moments = []
        for fight in fights:
            moments.append(combatants := Combatants(fight.header.scenario))
            for event in fight.events:
                if event["seconds"] <= curves.seconds[index] + 1e-9:
                    combatants.follow(event)
        for group in curves.groups:
            members = [
                [
                    one
                    for name, one in combatants.items()
                    if one.side == group.side and group.member in (None, name.partition("-")[0])
                ]
                for combatants in moments
            ]
            up = [sum(one.state == "up" for one in fight) for fight in members]
            hp = sorted(sum(max(0, one.hp) for one in fight) for fight in members)
            assert (group.up[index], group.hp[index]) == pytest.approx((np.mean(up), np.mean(hp)))
            for percent, values in group.hp_quantiles.items():
                assert values[index] == hp[math.ceil(percent * len(hp) / 100) - 1]


def test_curves_add_up_to_the_default_answers(skirmishes):
    curves, analysis = des.curves(skirmishes, by="side"), des.analyze(skirmishes, by="side")
    assert {
        (row["side"], row["phase"]): 20 * row["seconds"] for row in curves.time
    } == pytest.approx({(row["side"], row["phase"]): row["seconds"] for row in analysis.time})
    totals = analysis.sql("""
        SELECT c.side, sum(amount) FILTER (event = 'damage'), count(*) FILTER (event = 'interrupt'),
            count(*) FILTER (event = 'down')
        FROM events JOIN combatants c USING (fight_id, actor) GROUP BY ALL""")
    for group in curves.sets[0].groups:
        falls = sum(falls for _, falls in group.squares.values())
        found = [20 * mean for mean in (group.damage.sum(), group.interrupts.sum(), falls)]
        assert [found] == [pytest.approx(row[1:]) for row in totals.rows if row[0] == group.side]


def test_with_turns_a_round_goes_to_what_was_done_in_it():
    curves = des.curves(logged(jabbing(hp=99, ruleset="rounds", time_limit="4 rounds")))
    of_a = {row["phase"]: row["seconds"] for row in curves.time if row["member"] == "a"}
    assert of_a["cast"] == pytest.approx(12)  # two rounds
    assert set(of_a) == {"cast", "idle"}


def test_a_grid_stays_small_and_loses_nothing_as_times_and_levels_grow():
    grid = Grid()
    for scale in (1, 10, 100, 1000):
        grid.add(np.arange(1000) * 10_000 * scale, np.arange(1000) * scale, 1)
    assert grid.sums.shape <= (MAX_STEPS + 1, MAX_LEVELS + 1)
    # In the first minute are all of the first thousand, and 601, 61 and 7 of the others.
    assert (grid.step, grid.sums[:2].sum(), grid.sums.sum()) == (60_000_000, 1669, 4000)


def test_variants_logs_and_encounters_each_have_a_labelled_set():
    des.sweep(jabbing(), {"b.hp": [4, 8]}, 2, seed=1, workers=1, log="s.jsonl")
    apart = des.curves("s.jsonl", by="variant")
    assert [(one.label, one.groups[-1].hp[0]) for one in apart.sets] == [
        ("b.hp=4", 4),
        ("b.hp=8", 8),
    ]
    assert {"b.hp=4", "b.hp=8"} <= texts(apart.plot("hp"))
    pooled = des.curves("s.jsonl")
    assert pooled.sets[0].groups[-1].hp[0] == 6
    assert pooled.notes == ["2 variants are pooled; --by variant keeps them apart"]
    both = des.curves("s.jsonl", logged("day", 1))
    assert [one.label for one in both.sets][:3] == [
        "s.jsonl",
        "l.jsonl, gate",
        "l.jsonl, guardroom",
    ]


def test_a_crowd_is_drawn_by_member_or_else_by_side():
    curves = des.curves(logged(brawl({"a": {}}, {"b": {}, "c": {"count": 40}}, time_limit=1), 1))
    assert {"west", "east", "b", "c (all 40)"} <= texts(curves.plot())
    curves = des.curves(logged(brawl({"a": {}}, {f"b{n}": {} for n in range(30)}, time_limit=1), 1))
    assert curves.notes == ["the plots show whole sides, as there are over 24 members"]
    assert len(curves.plot().axes) == 2


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_released_logs_have_curves_and_a_page(version):
    text, parquet = (RELEASED / version / f"log.{kind}" for kind in ("jsonl", "parquet"))
    assert des.curves(text).squares.rows == des.curves(parquet).squares.rows != []
    assert "Fights to open" in des.write_report(parquet, "old.html").read_text("utf-8")


def test_plot_draws_one_picture_in_which_names_stay_text():
    name = "<b>$x^$'&"
    log = logged(brawl({name: {}, "c": {}}, {"b": {}}, time_limit=1), 2)
    ran = tickfight("analyze", log, "--plot", "all.svg")
    assert (ran.status, ran.out) == (0, "")
    drawn = set(ElementTree.parse("all.svg").getroot().itertext())
    assert {name, "Who is still up", "Where they stand and fall"} <= drawn
    assert "Interrupts suffered a second: none in any fight" in drawn
    for _ in range(2):  # the second replaces the first
        options = "--plot", "two.png", "--curve", "damage", "--curve", "time", "--json"
        assert tickfight("analyze", log, *options).json["fights"] == 2
    assert Path("two.png").read_bytes().startswith(b"\x89PNG")
    assert des.curves(log)._repr_html_().count('<img src="data:image/png') == 6


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--plot a.pdf", ".png or .svg"),
        ("--plot a.png --curve damge", "Did you mean 'damage'"),
        ("--curve hp", "Add --plot FILE"),
        ("--plot mine.png", "would replace"),
    ],
)
def test_bad_plot_options_are_refused(options, message):
    Path("mine.png").write_text("mine")
    ran = tickfight("analyze", logged(jabbing(), 1), *options.split())
    assert ran.status == 2
    assert message in ran.err


def test_fights_are_found_in_a_spaced_out_compressed_log(skirmishes):
    Path("l.jsonl.gz").write_bytes(
        gzip.compress(skirmishes.read_bytes().replace(b"\n", b"\r\n\r\n"))
    )
    log = des.LogReader("l.jsonl.gz")
    places = {one.place for one in des.curves("l.jsonl.gz").sets[0].endings[::5]}
    assert fights_at(log, places) == {place: log.fight(place.fight).events for place in places}
