"""Nothing is lost: the saved table, and the log that it exports."""

import errno
import json
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import RULESETS, duel, give, of, party, some_answer, started, try_to_overrule

import des
from des.live import screens

PATH = Path("game.table")
STEPS = st.tuples(
    st.sampled_from(["answer"] * 5 + ["overrule"] * 3 + ["undo"] * 2 + ["redo", "restart"]),
    st.integers(0, 9999),
)


def played(inputs=3):
    live = started(duel(), path=PATH)
    for _ in range(inputs):
        live.give("hurt", who="Bob", amount=1)
    return live


@settings(max_examples=10)
@given(st.sampled_from(RULESETS), st.lists(STEPS, min_size=15, max_size=30))
def test_any_run_of_inputs_undos_and_restarts_is_the_surviving_inputs_alone(ruleset, steps):
    scenario, surviving, undone = des.load(party(ruleset=ruleset)), [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.table")
        live = started(scenario, ["Ann", "witch"], path=path)
        for kind, number in steps:
            revision = live.revision
            if kind == "restart":
                live.close()
                live = des.LiveFight.open(path)
            elif kind == "undo" and surviving:
                live.undo()
                undone.append(surviving.pop())
            elif kind == "redo" and undone:
                live.redo()
                surviving.append(undone.pop())
            elif kind in ("answer", "overrule") and not live.is_over:
                if kind == "answer":
                    give(live, some_answer(live, number))
                else:
                    try_to_overrule(live, number)
                if live.revision > revision:
                    surviving.append(live.inputs[-1])
                    undone.clear()
        direct = started(scenario, ["Ann", "witch"])
        for written in surviving:
            give(direct, written)
        assert (live.events, live.question) == (direct.events, direct.question)
        assert not live.events or live.log() == direct.log()
        live.close()


def test_an_input_is_synced_to_disk_before_it_is_taken(monkeypatch):
    synced = []
    with played(0) as live:
        monkeypatch.setattr(
            os, "fsync", lambda file: synced.append((live.revision, PATH.read_text()))
        )
        live.give("hurt", who="Bob", amount=7)
    [(revision, text)] = synced
    assert (revision, live.revision) == (1, 2)
    assert json.loads(text.splitlines()[-1])["input"] == {"who": "Bob", "do": "hurt", "amount": 7}


@pytest.mark.parametrize("act", [lambda live: live.give("remove", who="Bob"), des.LiveFight.undo])
def test_what_cannot_be_saved_has_not_happened(monkeypatch, act):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    with played() as live:
        before = PATH.read_bytes(), live.play.events.copy(), live.inputs
        with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):  # noqa: PT012
            patch.setattr(os, "fsync", full)
            act(live)
        assert (PATH.read_bytes(), live.play.events, live.inputs) == before


@pytest.mark.parametrize("tail", [b'{"input":{"do":"hu', b"\0\0\0\0", b'\0\0\0"events":[]}\n'])
def test_a_line_that_a_power_cut_left_half_written_never_counted(tail):
    played().close()
    PATH.write_bytes(PATH.read_bytes() + tail)
    with des.LiveFight.open(PATH) as live:
        live.give("hurt", who="Bob", amount=5)
    with des.LiveFight.open(PATH) as live:
        assert of(live, "damage", "hp") == [(19,), (18,), (17,), (12,)]


@pytest.mark.parametrize(
    "line", ["oops", "{}", "[]", '{"input":{"do":"redo"},"kept":0,"events":[]}']
)
def test_damage_is_reported_with_its_line_and_the_file_is_left_alone(line):
    played().close()
    lines = PATH.read_text().splitlines()
    PATH.write_text(text := "\n".join([*lines[:2], line, *lines[2:], ""]))
    with pytest.raises(des.InputError, match=r"game\.table:3: the saved table is damaged"):
        des.LiveFight.open(PATH)
    assert PATH.read_text() == text


def test_a_table_is_open_in_one_place_and_replaces_no_file():
    with played(), pytest.raises(des.InputError, match="open in another Tickfight"):
        des.LiveFight.open(PATH)
    with pytest.raises(des.InputError, match="this file is in use"):
        des.LiveFight(duel(), path=PATH)
    with des.LiveFight.open(PATH) as live:
        assert len(live.inputs) == 4


def test_a_version_that_would_play_it_otherwise_still_opens_it_whole():
    with started(party(), path=PATH) as live:
        for number in range(12):
            give(live, some_answer(live, 30 + number))
    PATH.write_text(PATH.read_text().replace('"seed":1,', '"seed":2,'))  # as other dice would
    with des.LiveFight.open(PATH) as later:
        assert (later.events, later.story) == (live.events, live.story)
        assert later.log().splitlines()[1:] == live.log().splitlines()[1:]
        shown = screens.for_game_master(later)
        assert (shown["question"], "not played on" in shown["frozen"]) == (None, True)
        assert shown["replay"]["story"] == screens.for_game_master(live)["replay"]["story"]
        with pytest.raises(des.InputError, match="can be read and exported but not played on"):
            later.undo()


def test_a_later_format_is_refused_by_name():
    played().close()
    PATH.write_text(PATH.read_text().replace('{"table":1', '{"table":2'))
    with pytest.raises(des.InputError, match=r"format 2.*Upgrade Tickfight"):
        des.LiveFight.open(PATH)


@pytest.mark.parametrize("is_over", [False, True])
def test_analyze_and_report_read_its_log(is_over):
    with played() as live:
        live.give("add", side="west", creature="wolf", name="Fang")
        live.give("condition", who="Ann", name="on fire", length=3)
        live.give("act", who="Ann", name="pick the lock", length=2)
        if is_over:
            live.give("hurt", who="Bob", amount=100)
        live.save_log("fight.jsonl")
    found = des.analyze("fight.jsonl").sql(
        "select reason, winner from events where event = 'fight_end'"
    )
    assert list(found.rows) == [("last_standing", "west") if is_over else ("stopped", None)]
    assert "pick the lock" in des.write_report("fight.jsonl").read_text(encoding="utf-8")
    with pytest.raises(des.InputError, match="played at the table"):
        des.verify("fight.jsonl")


def test_a_table_that_is_cut_off_in_its_first_line_is_refused():
    Path("cut.table").write_text('{"table":1,"version":"0.')
    with pytest.raises(des.InputError, match="cut off before its first line"):
        des.LiveFight.open("cut.table")
