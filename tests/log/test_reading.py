"""Reading and verifying logs, sound or not."""

import gzip
import json
from pathlib import Path

import pytest
from arena import brawl, tickfight
from hypothesis import given
from hypothesis import strategies as st

import des
from des.log.writer import encode, header, log_end

FIGHTER = {"hp": 9, "weapons": ["longsword"], "agent": "default"}
SCENARIO = des.load(brawl({"fight_end": FIGHTER}, {"ゴブリン": FIGHTER}))
FIGHTS = [des.run(SCENARIO, seed=3, fight=k).events for k in range(3)]
LINES = [header(SCENARIO, 3), *(line for fight in FIGHTS for line in fight), log_end(3, 0, 2)]
LOG = encode(LINES)
THIRD = 2 + len(FIGHTS[0]) + len(FIGHTS[1])  # the line on which the third fight starts


def saved(data, name="log.jsonl"):
    Path(name).write_bytes(data)
    return name


def read(path):
    log = des.LogReader(path)
    return [fight.events for fight in log], log.loss


def changed(number, **values):
    return encode([*LINES[: number - 1], LINES[number - 1] | values, *LINES[number:]])


FORMS = {
    "gzip": gzip.compress(LOG),
    "bom and crlf": b"\xef\xbb\xbf" + LOG.replace(b"\n", b"\r\n"),
    "blank lines": b"\n" + LOG.replace(b"\n", b"\n\n"),
    "no last newline": LOG.rstrip(),
    "through another tool": "\n".join(json.dumps(x, sort_keys=True) for x in LINES).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_other_forms_of_a_log_read_the_same(form):
    path = saved(FORMS[form], "it's [a] log*.jsonl")
    assert read(path) == (FIGHTS, "")
    assert des.analyze(path) == des.analyze(saved(LOG))
    assert des.verify(path).events == len(LINES) - 2


def test_parquet_is_a_log_too():
    saved(b"not this one", "a.parquet")
    assert tickfight("analyze", saved(LOG), "--table", "events", "-o", "[a].parquet").status == 0
    assert read("[a].parquet") == (FIGHTS, "")
    assert des.LogReader("[a].parquet").header.scenario.text == SCENARIO.text
    assert des.analyze("[a].parquet") == des.analyze("log.jsonl")
    assert des.verify("[a].parquet").fights == 3

    tickfight("analyze", "log.jsonl", "--sql", f"FROM events LIMIT {THIRD + 1}", "-o", "b.parquet")
    loss = f"b.parquet:{THIRD}: the log is cut off; 2 lines of an unfinished fight left out"
    assert read("b.parquet") == (FIGHTS[:2], loss)
    assert des.analyze("b.parquet").notes == [loss]
    cut = saved(Path("b.parquet").read_bytes()[:-9], "c.parquet")
    assert "c.parquet: this is not a whole Parquet log" in tickfight("analyze", cut).err


@given(st.integers(LOG.index(b"\n") + 1, len(LOG)), st.sampled_from([b"", b"\0" * 99]))
def test_a_log_cut_anywhere_gives_every_whole_fight(length, padding):
    ends = [len(encode(LINES[:1]) + b"".join(map(encode, FIGHTS[:n]))) for n in range(4)]
    fights, loss = read(saved(LOG[:length] + padding))
    assert fights == FIGHTS[: sum(length >= end - (not padding) for end in ends[1:])]
    assert bool(loss) == (bool(padding) or length < len(LOG) - 1)


def test_every_command_states_the_loss():
    path = saved(encode(LINES[: THIRD + 2])[:-20])
    note = f"note: log.jsonl:{THIRD}: the log is cut off; 3 lines of an unfinished fight left out\n"
    for arguments in (["analyze"], ["analyze", "--table", "outcomes"]):
        ran = tickfight(*arguments, path)
        assert (ran.status, ran.err) == (0, note)
    ran = tickfight("verify", path)
    assert ran.status == 1
    assert ran.out.endswith("but the log is incomplete\n" + note.removeprefix("note: "))
    ran = tickfight("analyze", path, "--sql", "SELECT max(fight) AS last FROM events", "--json")
    assert (ran.json, ran.err) == ([{"last": 1}], note)
    assert "cut off" in repr(des.analyze(path, sql="SELECT 1"))


def test_a_cut_off_gzip():
    packed = gzip.compress(LOG, compresslevel=0)
    fights, loss = read(saved(packed[: -50 - len(encode(LINES[-1:]))], "log.jsonl.gz"))
    assert fights == FIGHTS[:2]
    assert f"{len(FIGHTS[2])} lines" in loss
    assert read(saved(packed[:-4], "log.jsonl.gz"))[0] == FIGHTS
    assert "damaged" in tickfight("analyze", saved(packed[:-8] + b"\0" * 8, "log.jsonl.gz")).err


WRITTEN = LOG.splitlines(keepends=True)
REFUSED = {
    "empty": (b"", "log.jsonl:1: this is not a Tickfight log"),
    "yaml": (b"sides: {}\n", "log.jsonl:1: this is not a Tickfight log"),
    "binary": (bytes(range(256)), "log.jsonl:1: this is not a Tickfight log"),
    "no header": (encode(LINES[1:]), "log.jsonl:1: this is not a Tickfight log"),
    "no fight": (WRITTEN[0], "it has no whole fight"),
    "no whole fight": (encode(LINES[:4]), "log.jsonl:2: the log is cut off; 3 lines"),
    "newer": (b'{"event":"header","format":7}\n', "log.jsonl:1: this log has format 7"),
    "newer further on": (LOG + changed(1, format=9), f":{len(LINES) + 1}: this log has format 9"),
    "torn line": (b"".join([*WRITTEN[:4], b'{"ev\n', *WRITTEN[5:]]), "log.jsonl:5: the log is dam"),
    "wrong type": (changed(5, tick="soon"), "log.jsonl:5: the log is damaged: `tick` is 'soon'"),
    "null": (changed(2, side=None), "log.jsonl:2: the log is damaged: `side` is null"),
    "lost line": (b"".join(WRITTEN[:4] + WRITTEN[5:]), "log.jsonl:5: the log is damaged: `seq`"),
    "lost end": (b"".join(WRITTEN[: THIRD - 2] + WRITTEN[THIRD - 1 :]), f":{THIRD - 1}: the log"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_not_a_sound_log_is_refused_with_its_line(case):
    data, message = REFUSED[case]
    ran = tickfight("analyze", saved(data))
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert tickfight("verify", "log.jsonl").status != 0


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr("des.log.reader.LONGEST_LINE", 1 << 20)
    with pytest.raises(des.InputError, match=f":{len(LINES) + 1}: the line is over the limit"):
        read(saved(LOG + b"x" * (2 << 20)))


def test_choosing_a_fight():
    log = des.LogReader(saved(LOG))
    assert (log.fight().events, log.fight(2).events) == (FIGHTS[0], FIGHTS[2])
    with pytest.raises(des.InputError, match=r"no fight 3\. Its last is fight 2"):
        log.fight(3)


def test_a_field_first_seen_after_100000_lines_is_in_sql():
    join, end = FIGHTS[0][0], FIGHTS[0][-1]
    common = {key: join[key] for key in ("variant", "fight", "tick", "seconds", "actor")}
    filler = [common | {"event": "dead", "seq": seq, "hp": 0} for seq in range(1, 100_001)]
    rare = common | {"event": "backfire", "seq": 100_001, "action_id": 1, "ability": "jab"}
    rare |= {"chance": 35, "harmful": True}
    path = saved(encode([LINES[0], join, *filler, rare, end | {"seq": 100_002}]))
    assert des.analyze(path, sql="SELECT seq, chance FROM events WHERE harmful").rows == [
        (100_001, 35)
    ]


def test_verify_names_the_first_line_that_differs():
    number, attack = next(
        (n, x) for n, x in enumerate(LINES, 1) if n > THIRD and x["event"] == "attack"
    )
    ran = tickfight("verify", saved(changed(number, roll=21)))
    assert ran.status == 1
    assert ran.out.startswith(
        f"log.jsonl:{number}: line {number} differs, in fight 2 of variant 0: roll"
    )
    verdict = des.verify("log.jsonl")
    assert (bool(verdict), verdict.fights, verdict.difference.replayed) == (False, 2, attack)


def test_verify_notices_a_lost_line_a_lost_fight_and_another_seed():
    assert des.verify(saved(b"".join(WRITTEN[:6] + WRITTEN[7:]))).difference.line == 7
    skipped = des.verify(saved(encode([LINES[0], *FIGHTS[0], *FIGHTS[2]])))
    assert (skipped.difference.line, skipped.difference.fields) == (2 + len(FIGHTS[0]), ["fight"])
    assert not des.verify(saved(changed(1, seed=4)))
    assert tickfight("verify", saved(changed(1, seed=-1))).status == 2


def test_verify_follows_each_header():
    des.run("skirmish", seed=5, fight=40, ruleset="phased", log="other.jsonl")
    ran = tickfight("verify", saved(LOG + Path("other.jsonl").read_bytes()), "--json")
    assert (ran.json["identical"], ran.json["fights"]) == (True, 4)


AGENT = """
import pathlib
import des

pathlib.Path("loaded").touch()

class Still(des.Agent):
    def decide(self, view):
        return None
"""


def test_a_log_never_loads_a_python_agent_by_itself():
    Path("still.py").write_text(AGENT)
    des.run(SCENARIO, seed=1, set={"ゴブリン.agent": Path("still.py")}, log="log.jsonl")
    Path("loaded").unlink()
    assert des.analyze("log.jsonl").notes == []
    refused = tickfight("verify", "log.jsonl")
    assert refused.status == 2
    assert "--agent" in refused.err
    assert not Path("loaded").exists()
    assert tickfight("verify", "log.jsonl", "--agent", "still.py").status == 0
