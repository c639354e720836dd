"""`balance` across a second PATH, and a sweep that compares within its rows."""

import csv
import math
from pathlib import Path

import pytest
import yaml
from arena import JAB, duel, tickfight
from duels import duel as fair_duel
from duels import swordsman, wins

import des
from des.study.balance import Search

DAMAGES = {"a.jab.damage": "1,2,3,9"}


def drill():
    """Each jab takes 1.5 s, so a fight lasts 1.5 s for each `damage` in the target's `hp`."""
    return duel({"spells": [JAB], "orders": [{"do": "cast", "with": "jab", "repeat": 99}]})


def curve_of(seconds, hp="1..30", across=DAMAGES, n=400):
    target = {"seconds": seconds}
    return des.balance(drill(), {"b.hp": hp}, target, n, across=across, seed=1, workers=1)


def test_each_row_has_the_exact_answer_or_says_that_there_is_none():
    curve = curve_of(9)
    found = {row.at: row.balance.value for row in curve.rows}
    assert [math.ceil(found[damage] / damage) for damage in (1, 2, 3)] == [6, 6, 6]
    assert (found[9], curve.rows[3].balance.nearest) == (None, 30)  # it would take 46
    assert "No value in the range was found to reach it at a.jab.damage=9." in curve.headline()
    assert curve.tables()[0].rows[3][1] == "none"
    assert curve.fights == sum(row.balance.fights for row in curve.rows)
    line, met, none = curve.plot().axes[0].lines
    assert math.isnan(line.get_ydata()[3])
    assert met.get_xydata().tolist() == [[damage, found[damage]] for damage in (1, 2, 3)]
    assert none.get_xydata().tolist() == [[9, 30]]


def test_a_duel_is_even_where_the_hit_points_are_and_each_row_is_a_plain_search():
    field, arguments = fair_duel(swordsman(1), swordsman(1)), ({"a.hp": "1..6"}, {"west": 0.5}, 600)
    curve = des.balance(field, *arguments, across={"b.hp": [2, 4]}, seed=1, workers=1)
    assert [row.balance.value for row in curve.rows] == [2, 4]
    alone = des.balance(field, *arguments, set={"b.hp": 4}, seed=1, workers=1)
    assert (alone.trials, alone.achieved) == (
        curve.rows[1].balance.trials,
        curve.rows[1].balance.achieved,
    )


def test_a_jump_and_a_range_with_no_answer_are_said_plainly():
    assert curve_of(7, across={"a.jab.damage": [1]}).tables()[0].rows[0][-1].startswith("it jumps")
    assert "no value of b.hp was found to bring seconds to" in curve_of(99, n=5).headline()


def test_the_command_saves_plots_and_reports_a_curve_over_words():
    Path("drill.yaml").write_text(yaml.safe_dump(drill()))
    flags = ["--vary", "b.hp=1d1,2d1,3d1", "--across", "rules.interruption=never,always"]
    flags += ["--target", "seconds=3", "-n", 5, "--workers", 1, "--seed", 1, "--log", "all.jsonl"]
    flags += ["-o", "curve.json", "-o", "curve.csv", "--plot", "curve.svg"]
    for _ in range(2):  # the second run replaces the files of the first
        printed = tickfight("balance", "drill.yaml", *flags, "--json").json
    assert des.load_result("curve.json").to_json() == printed
    rows = list(csv.DictReader(Path("curve.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["rules.interruption"], row["b.hp"]) for row in rows] == [
        ("never", "2d1"),
        ("always", "2d1"),
    ]
    assert tickfight("verify", "all.jsonl").status == 0
    assert "The curve" in des.write_report("curve.json").read_text("utf-8")


def test_ctrl_c_keeps_the_rows_so_far(monkeypatch):
    run, searches = Search.run, []

    def stop_in_the_second(search):
        searches.append(run(search))
        if len(searches) == 2:
            raise KeyboardInterrupt
        return searches[-1]

    monkeypatch.setattr(Search, "run", stop_in_the_second)
    with pytest.raises(des.Interrupted) as stopped:
        curve_of(9, n=5)
    curve = stopped.value.result
    assert [row.balance.complete for row in curve.rows] == [True, False]
    assert curve.tables()[0].rows[1][-1].startswith("stopped")


@pytest.mark.parametrize(
    ("across", "words"),
    [
        ({"B.hp": "1,2"}, "is the PATH that is searched"),
        ({"distance": "5,10", "a.hp": "1,2"}, "Give one --across"),
        ({"distance": "5,7"}, "not on the grid"),
    ],
)
def test_a_bad_second_axis_is_refused(across, words):
    with pytest.raises(des.InputError, match=words):
        curve_of(9, across=across)


def test_a_sweep_compares_within_its_rows(small_batches):
    vary = {"a.jab.damage": [1, 3], "b.hp": [3, 6, 2]}
    swept = des.sweep(drill(), vary, 20, measures="seconds", within_rows=True, seed=1, workers=1)
    assert [row.diff["seconds"].mean for row in swept.rows] == [0, 4.5, -1.5, 0, 1.5, 0]
    table = swept.tables()[0]
    assert (table.columns[-1], table.rows[3][-1]) == ("Against b.hp=3", "")
    assert table.marked == [1, 2, 4]


def test_differences_in_wins_within_a_row_are_those_of_exact_arithmetic():
    Path("duel.yaml").write_text(yaml.safe_dump(fair_duel(swordsman(1), swordsman(1))))
    flags = ["--vary", "b.hp=1,3", "--vary", "a.hp=1,2", "--side", "west", "-n", 500, "--seed", 1]
    flags += ["--workers", 1, "-o", "rows.json"]
    rows = tickfight("sweep", "duel.yaml", *flags, "--within-rows", "--json").json["rows"]
    for row, b_hp in ((rows[1], 1), (rows[3], 3)):
        diff = row["diff"]["west"]
        assert diff["low"] < wins(b_hp, 2) - wins(b_hp, 1) < diff["high"]
    assert "--within-rows" in des.write_report("rows.json").read_text("utf-8")
    assert "different study" in tickfight("sweep", "duel.yaml", *flags).err
    assert "two axes" in tickfight("sweep", "duel.yaml", *flags[2:-2], "--within-rows").err
