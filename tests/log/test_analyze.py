"""Splitting, querying, showing and saving."""

import csv
import re
from pathlib import Path

import pytest
from arena import JAB, brawl, tickfight

import des
from des.api.analysis import TABLES
from des.log.database import connect
from des.log.writer import encode, header, log_end

NAMES = ["</script><b>", "[red]x[/]", "=1+1", "a'b", "ゴブリン"]


def jabbers(jabs, names=("a", "c")):
    """Each member in the west lands so many jabs of 15 ticks, for 1 damage each."""
    member = {"spells": [JAB], "orders": [{"do": "cast", "repeat": jabs}]}
    return des.load(brawl(dict.fromkeys(names, member), {"b": {}}, time_limit=60))


def logged(name, *scenarios):
    lines = []
    for variant, scenario in enumerate(scenarios):
        lines.append(header(scenario, 1, variant, label=f"cell {variant}"))
        lines += [line | {"variant": variant} for line in des.run(scenario, seed=1).events]
    Path(name).write_bytes(encode([*lines, log_end(len(scenarios), variant, 0)]))
    return name


def damage(analysis):
    keys = analysis.spells.columns.index("ability")
    return [(*row[:keys], row[-2]) for row in analysis.spells.rows]


def test_variants_are_pooled_or_split():
    log = logged("l.jsonl", jabbers(1), jabbers(3))
    pooled = des.analyze(log)
    assert damage(pooled) == [("a", 4), ("c", 4)]
    assert pooled.notes == ["2 variants are pooled; --by variant keeps them apart"]
    assert damage(des.analyze(log, by="agent")) == [("idle", 8)]
    split = des.analyze(log, by=["variant", "side"])
    assert damage(split) == [(0, "cell 0", "west", 2), (1, "cell 1", "west", 6)]
    casting = [row["share"] for row in split.time if row["phase"] == "cast"]
    assert casting == [15 / 60, 45 / 60]


def test_several_logs_are_told_apart():
    logs = [logged("x.jsonl", jabbers(1, "a")), logged("y.jsonl", jabbers(2, "a"), jabbers(1, "a"))]
    analysis = des.analyze(*logs, "./x.jsonl")
    assert damage(analysis) == [("./x.jsonl", "a", 1), ("y.jsonl", "a", 3)]
    query = "SELECT f.log, label, count(*) FROM actions JOIN fights f USING (fight_id) GROUP BY ALL"
    assert sorted(des.analyze(logs, sql=query).rows) == [
        ("x.jsonl", "cell 0", 1),
        ("y.jsonl", "cell 0", 2),
        ("y.jsonl", "cell 1", 1),
    ]


def test_logs_joined_end_to_end_keep_their_fights_apart():
    one = Path(logged("l.jsonl", jabbers(2, "a"))).read_bytes()
    Path("l.jsonl").write_bytes(one * 2)
    analysis = des.analyze("l.jsonl")
    assert (analysis.fights, damage(analysis)) == (2, [("a", 4)])
    assert [row["ticks"] for row in analysis.time] == [60, 60, 120]


def test_names_stay_text():
    log = logged("l.jsonl", jabbers(1, NAMES))
    printed = tickfight("analyze", log).out
    assert all(name in printed for name in NAMES)
    found = tickfight("analyze", log, "--sql", "SELECT actor FROM actions ORDER BY 1", "--json")
    assert found.json == [{"actor": name} for name in sorted(NAMES)]
    page = des.analyze(log)._repr_html_()
    assert "&lt;/script&gt;&lt;b&gt;" in page
    assert "<b>" not in page

    tickfight("analyze", log, "--sql", 'SELECT actor, -1 AS "=x" FROM actions', "-o", "q.csv")
    with Path("q.csv").open(encoding="utf-8-sig", newline="") as file:
        saved = list(csv.DictReader(file))
    assert {row["actor"] for row in saved} == {*NAMES, "'=1+1"} - {"=1+1"}
    assert {row["'=x"] for row in saved} == {"-1"}


def test_the_answers_save_as_parquet_and_csv():
    log = logged("l.jsonl", jabbers(1, NAMES))
    analysis = des.analyze(log)
    assert tickfight("analyze", log, "-o", "out/all.parquet").status == 0
    for name, table in analysis.tables.items():
        saved = connect().sql(f"FROM 'out/all-{name}.parquet'")
        assert (saved.columns, saved.fetchall()) == (table.columns, table.rows)
    tickfight("analyze", log, "--table", "outcomes", "-o", "one.csv")
    lines = Path("one.csv").read_text("utf-8-sig").splitlines()
    assert lines == ["winner,reason,fights,share,mean_seconds", ",time_limit,1,1.0,6.0"]
    assert tickfight("analyze", log, "--json").json == analysis.to_dict()
    assert analysis.spells.to_pandas()["damage"].sum() == len(NAMES)


def test_any_result_of_sql_prints_as_json():
    log = logged("l.jsonl", jabbers(1))
    query = "SELECT 1.5 AS a, 'nan'::DOUBLE AS a, [DATE '2000-01-02'] AS b, {k: 2::HUGEINT} AS c"
    assert tickfight("analyze", log, "--sql", query, "--json").json == [
        {"a": 1.5, "a_1": None, "b": ["2000-01-02"], "c": {"k": 2}}
    ]
    assert tickfight("analyze", log, "--sql", "FROM events LIMIT 0", "--json").json == []
    long = tickfight("analyze", log, "--sql", "FROM range(5000)")
    assert len(long.out.splitlines()) == 1001
    assert "first 1,000 rows" in long.err


def test_no_extension_installs_itself():
    query = "SELECT value FROM duckdb_settings() WHERE name LIKE 'auto%_known_extensions'"
    assert des.analyze(logged("l.jsonl", jabbers(1)), sql=query).rows == [("false",), ("false",)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--sql", "SELECT actr FROM events"], "actor"),
        (["--sql", "FROM event"], "The views are events, fights"),
        (["--sql", "SELEKT"], "the query: Parser Error"),
        (["--sql", " "], "it is empty"),
        (["--sql", "SELECT actor::INT FROM events", "-o", "kept.csv"], "Conversion Error"),
        (["--by", "varient"], "Did you mean 'variant'?"),
        (["--by", "side,agent"], "do not go together"),
        (["--table", "spell"], "Did you mean 'spells'?"),
        (["-o", "out.xlsx"], ".csv or .parquet"),
        (["missing.jsonl"], "missing.jsonl: there is no such file"),
        (["--table", "time", "-o", "l.csv"], "a log that is being read"),
    ],
)
def test_mistakes_are_explained_and_lose_nothing(arguments, message):
    before = Path(logged("l.csv", jabbers(1))).read_bytes()
    Path("kept.csv").write_text("kept", "utf-8-sig")
    ran = tickfight("analyze", "l.csv", *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert (Path("l.csv").read_bytes(), Path("kept.csv").read_text("utf-8-sig")) == (before, "kept")


def test_the_help_names_every_table():
    assert set(TABLES) <= set(re.findall(r"\w+", tickfight("analyze", "--help").out))
