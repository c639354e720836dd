"""A log says whether it is whole, and a fight that is missing or doubled is noticed."""

import json
from pathlib import Path

import pytest
from arena import duel, tickfight
from hypothesis import given, settings
from hypothesis import strategies as st

import des
from des.log.database import connect, json_source
from des.log.writer import encode, header, log_end

SCENARIO = des.load(duel({"hp": 4, "agent": "default"}, {"hp": 4, "agent": "default"}))
FIGHTS = [des.run(SCENARIO, seed=1, fight=k).events for k in range(4)]
forms = pytest.mark.parametrize("form", ["jsonl", "parquet"])


def saved(lines, form="jsonl"):
    Path("l.jsonl").write_bytes(encode(lines))
    if form == "parquet":
        connect().sql(f"FROM {json_source(Path('l.jsonl'), 1 << 20)}").to_parquet("l.parquet")
    return f"l.{form}"


def lines_of(numbers, **opening):
    """What is left of a log of four fights."""
    events = [line for number in numbers for line in FIGHTS[number]]
    return [header(SCENARIO, 1) | opening, *events, log_end(4, 0, 3)]


def faults(log):
    """What the fast reader and the careful one have to say, which must be the same."""

    def carefully():
        reader = des.LogReader(log)
        list(reader)
        return reader.loss

    said = []
    for read in (lambda: "".join(des.analyze(log).notes), carefully):
        try:
            said.append(read())
        except des.InputError as error:
            said.append(str(error))
    assert said[0] == said[1]
    return said[0]


@forms
@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (lines_of([0, 2, 3]), "fight 1 is missing"),
        (lines_of([1, 2, 3]), "fight 0 is missing"),
        (lines_of([0, 1, 2]), "fights are missing: it has 3 of 4"),
        (lines_of([0, 1, 2, 3])[:-1], "the log is cut off"),
        (lines_of([0, 1])[:-1] + lines_of([2, 3], fight=2)[:-1] + [log_end(2, 0, 3)], "cut off"),
        (lines_of([0, 1, 1, 3]), "the log is damaged: fight 1 of variant 0 is doubled"),
        (lines_of([0, 1, 2, 3]) + FIGHTS[3], "the log is damaged: it goes on after"),
        (lines_of([0, 1, 2, 3]) * 2, "fight 0 of variant 0 is doubled"),
        (lines_of([0, 2], format=1)[:-1], "fight 1 is missing"),
        (lines_of([0, 0], format=1)[:-1], "fight 0 of variant 0 is doubled"),
    ],
)
def test_what_is_wrong_is_said_and_the_log_does_not_verify(lines, words, form):
    log = saved(lines, form)
    assert words in faults(log)
    assert tickfight("verify", log).status != 0


@settings(max_examples=15)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=5))
def test_only_each_fight_once_and_in_order_is_whole(numbers):
    assert (faults(saved(lines_of(numbers))) == "") == (numbers == [0, 1, 2, 3])


@forms
def test_whole_logs_pass_with_or_without_an_end_as_their_format_has_it(form):
    for lines in (lines_of(range(4)), lines_of(range(3), format=1)[:-1]):
        assert faults(saved(lines, form)) == ""
        assert des.verify(f"l.{form}")


def test_every_study_writes_a_whole_log():
    options = {"seed": 1, "workers": 1}
    des.balance(SCENARIO, {"a.hp": "1..9"}, {"west": 0.5}, 3, log="b.jsonl", **options)
    des.tournament(SCENARIO, "default,idle", 2, log="t.jsonl.gz", **options)
    des.odds(SCENARIO, precision=0.2, log="o.jsonl", **options)
    assert all(map(des.verify, ["b.jsonl", "t.jsonl.gz", "o.jsonl"]))


def test_a_missing_variant_is_noticed():
    des.sweep(SCENARIO, {"a.hp": [2, 3, 4]}, 2, seed=1, workers=1, log="s.jsonl")
    tickfight("analyze", "s.jsonl", "--sql", "FROM events WHERE variant <> 1", "-o", "s.parquet")
    assert "variant 1 is missing" in des.verify("s.parquet").loss


@forms
@pytest.mark.parametrize("event", ["action", "attack", "down"])
def test_a_changed_name_is_damage_at_its_line(form, event):
    lines = lines_of(range(4))
    at = max(at for at, line in enumerate(lines) if line["event"] == event)
    lines[at] = lines[at] | {"actor": "zed"}
    log = saved(lines, form)
    assert faults(log).startswith(f"{log}:{at + 1}: the log is damaged: 'zed' never joins")


@pytest.mark.parametrize("change", [{"tick": -1}, {"seconds": 1e9}, {"fight": 2}, {"variant": 1}])
def test_a_line_from_another_time_or_fight_is_damage(change):
    lines = lines_of([0, 1])
    lines[4] = lines[4] | change
    assert faults(saved(lines)).startswith("l.jsonl:5: the log is damaged")


def test_a_field_that_an_older_format_lacked_is_null():
    lines = lines_of([0], format=1)[:-1]
    at = next(at for at, line in enumerate(lines) if line["event"] == "action")
    lines[at] = {key: value for key, value in lines[at].items() if key != "target"}
    assert des.LogReader(saved(lines)).fight().events[at - 1]["target"] is None


def test_a_log_of_a_version_that_plays_differently_is_not_called_faulty():
    ran = tickfight("verify", saved(lines_of(range(4), version="0.0.9", seed=2)))
    assert (ran.status, ran.err) == (1, "")
    assert "written by Tickfight 0.0.9, which plays its fights differently" in ran.out
    assert (des.verify("l.jsonl").difference, des.verify("l.jsonl").loss) == (None, "")
    assert "missing" in des.verify(saved(lines_of([0, 3], version="0.0.9", seed=2))).loss
    assert des.verify(saved(lines_of(range(4), version="0.0.9")))


def test_a_log_from_before_moves_had_a_heading_opens_whole():
    des.run("charge", seed=1, log="l.jsonl")
    lines = [json.loads(line) for line in Path("l.jsonl").read_text().splitlines()]
    assert "toward" in [line.pop("heading", None) for line in lines]
    lines[0]["format"] = 2
    Path("l.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    tickfight("report", "l.jsonl", "-o", "l.html")
    assert "toward Ilsa" in Path("l.html").read_text("utf-8")
