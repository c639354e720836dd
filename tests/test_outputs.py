"""What a command may replace, and what it leaves behind."""

import json
import os
import signal
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir
from pathlib import Path
from types import SimpleNamespace

import pytest
from arena import duel, tickfight
from hypothesis import given
from hypothesis import strategies as st

import des
from des import outputs
from des.files import Killed, new_path
from des.log.database import run_interruptibly

BRAWLER = {"hp": 3, "orders": [{"do": "attack", "repeat": 100}]}  # quicker to load than an agent
SCENARIO = json.dumps(duel(BRAWLER, BRAWLER))
STUDIES = {
    "odds": "odds s.json -n 2",
    "sweep": "sweep s.json --vary a.hp=3,4 -n 2",
    "balance": "balance s.json --vary a.hp=1..4 --target west=0.5 -n 2",
    "tournament": "tournament s.json --agents default,idle -n 2",
}
STUDIES = {kind: f"{command} --seed 1 --workers 1" for kind, command in STUDIES.items()}
# Each command writes the file that is named last.
WRITERS = {
    "log.jsonl": "run s.json --log",
    "log.jsonl.gz": f"{STUDIES['odds']} --log",
    "events.parquet": "analyze log.jsonl --table events -o",
    "time.csv": "analyze log.jsonl --table time -o",
    "query.parquet": "analyze log.jsonl --sql SELECT(1) -o",
    "page.html": "report log.jsonl -o",
    "bars.svg": "timing s.json --picture",
    "plot.png": f"{STUDIES['odds']} --plot",
    **{
        f"{kind}.{ending}": f"{command} -o"
        for kind, command in STUDIES.items()
        for ending in ("json", "csv", "parquet")
    },
}
ALIKE = [{"log.jsonl", "log.jsonl.gz"}, {"time.csv", "query.parquet"}, {"bars.svg", "plot.png"}]
ALIKE += [{name for name in WRITERS if name.startswith(kind)} for kind in STUDIES]
USERS = {
    "s.json": SCENARIO.encode(),
    "tactic.yaml": b"extends: default\n",
    "agent.py": b"class Mine:\n    def choose(self, view):\n        return None\n",
    "monsters.csv": b"name,hp\norc,6\n",
    "index.html": b"<!doctype html><p>mine",
    "map.png": b"\x89PNG\r\n\x1a\nmine",
    "map.svg": b'<?xml version="1.0"?><svg/>',
}
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs modes, links and signals")


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The contents of one file of each kind."""
    with chdir(tmp_path_factory.mktemp("files")):
        Path("s.json").write_text(SCENARIO)
        for name, command in WRITERS.items():
            ran = tickfight(*command.split(), name)
            assert ran.status == 0, ran.err
        return USERS | {name: Path(name).read_bytes() for name in WRITERS}


def lay_out(files):
    for name, data in files.items():
        Path(name).write_bytes(data)


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@posix
@pytest.mark.parametrize("name", WRITERS)
def test_no_file_of_another_kind_is_replaced_even_through_a_link(files, name, monkeypatch):
    lay_out(files)
    loaded = des.load("s.json")  # once, for all the commands below
    monkeypatch.setattr("des.cli.options.load_scenario", lambda *_: loaded)
    link = Path("link" + "".join(Path(name).suffixes))
    alike = next((names for names in ALIKE if name in names), {name})
    for victim in files.keys() - alike:
        link.symlink_to(victim)
        ran = tickfight(*WRITERS[name].split(), link)
        link.unlink()
        assert (ran.status, ran.out) == (2, ""), victim
        assert str(link) in ran.err
        assert contents() == files, victim


@posix
@pytest.mark.parametrize("name", WRITERS)
def test_a_command_replaces_its_own_file_which_keeps_its_mode(files, name):
    lay_out(files)
    Path(name).chmod(0o640)
    before = Path(name).stat()
    assert tickfight(*WRITERS[name].split(), name).status == 0
    assert Path(name).stat().st_ino != before.st_ino
    assert stat.S_IMODE(Path(name).stat().st_mode) == 0o640


@pytest.mark.parametrize("flag", ["--log s.json", "-o s.json", "-o sweep.csv", "--plot map.png"])
def test_a_study_is_refused_before_a_fight_is_played(files, flag, monkeypatch):
    lay_out(files)
    monkeypatch.setattr(
        "des.study.workers.batch.start_fight", lambda *_: pytest.fail("a fight was played")
    )
    assert "would replace" in tickfight(*STUDIES["odds"].split(), *flag.split()).err


def test_python_calls_keep_the_same_rule(files):
    lay_out(files | {"new.json.progress": b"mine"})
    before, fight = contents(), des.run("s.json", seed=1)
    for call in (
        lambda: des.run("s.json", log="s.json"),
        lambda: fight.save("odds.json"),
        lambda: fight.page("index.html"),
        lambda: fight.picture("map.svg"),
        lambda: des.odds("s.json", 2, workers=1).save("sweep.parquet"),
        lambda: des.sweep("s.json", {"a.hp": [1]}, 2, out="new.json", overwrite=True),
        lambda: des.analyze("log.jsonl").time.save("events.parquet"),
        lambda: des.analyze("log.jsonl").save("monsters.csv", "time"),
    ):
        with pytest.raises(des.InputError, match="would replace"):
            call()
    with pytest.raises(des.InputError, match="being read"):
        des.analyze("events.parquet", sql="FROM events LIMIT 3").save("events.parquet")
    ran = tickfight("analyze", "events.parquet", "--table", "events", "-o", "./events.parquet")
    assert "being read" in ran.err
    assert contents() == before


@given(
    st.sampled_from([b"", b"{", b"PAR1", b"\x1f\x8b", b"<?xml", b'{"event":"header"}\n']),
    st.binary(),
    st.sampled_from(["a.csv", "a.json"]),
)
def test_a_stray_file_is_no_kind_of_output(start, rest, name):
    Path(name).write_bytes(start + b"." + rest)
    assert outputs.kind_at(Path(name)) == ""


def test_a_name_is_held_from_when_it_is_chosen_and_freed_if_unused():
    with ExitStack() as stack:
        paths = [stack.enter_context(new_path(Path(), "a", ".jsonl")) for _ in range(3)]
        paths[1].write_text("kept")
    assert [path.name for path in paths] == ["a.jsonl", "a-2.jsonl", "a-3.jsonl"]
    assert contents() == {"a-2.jsonl": b"kept"}


def test_runs_at_once_each_get_their_own_files():
    command = [sys.executable, "-m", "des", "run", "standard", "--seed", "1", "--json"]
    with ThreadPoolExecutor(4) as pool:
        ran = [json.loads(out) for out in pool.map(subprocess.check_output, [command] * 4)]
    named = {Path(one[what]) for one in ran for what in ("log", "page")}
    assert len(named) == 8
    assert named == set(Path("logs").iterdir())


def stop(arguments, how, is_under_way):
    """Run Python, and send it a signal when it has got so far."""
    Path("tmp").mkdir()
    options = {"env": os.environ | {"TMPDIR": str(Path("tmp").resolve())}, "text": True}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *arguments], **options, **pipes) as process:
        try:
            while not is_under_way():
                with pytest.raises(subprocess.TimeoutExpired):
                    process.wait(0.02)
            process.send_signal(how)
            _, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert "Traceback" not in err
    Path("tmp").rmdir()  # so nothing was left in it
    return process.returncode


@posix
@pytest.mark.parametrize(
    ("arguments", "how", "status"),
    [
        ("-m des odds s.json -n 9000000 --workers 1 --log log.jsonl", "SIGINT", 130),
        ("-m des odds s.json -n 9000000 --workers 2 --log log.jsonl", "SIGTERM", 143),
        ("-c __import__('des').odds('s.json',9000000,workers=1,log='log.jsonl')", "SIGTERM", -15),
    ],
)
def test_a_study_that_is_stopped_leaves_the_old_log_and_nothing_else(files, arguments, how, status):
    lay_out(files)

    def is_logging():
        return any(draft.stat().st_size for draft in Path().glob(".*.partial"))

    assert stop(arguments.split(), signal.Signals[how], is_logging) == status
    assert contents() == files


@posix
@pytest.mark.parametrize(("how", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
@pytest.mark.parametrize("flags", [[], ["-o", "query.parquet"]])
def test_a_long_query_can_be_stopped(files, how, status, flags):
    lay_out(files)
    query = "COPY (SELECT 1) TO 'begun.csv'; SELECT sum(hash(range)) FROM range(10000000000000)"
    arguments = ["-m", "des", "analyze", "log.jsonl", "--sql", query, *flags]
    assert stop(arguments, signal.Signals[how], Path("begun.csv").exists) == status
    Path("begun.csv").unlink(missing_ok=True)  # DuckDB removes it if stopped while writing it
    assert contents() == files


def test_a_query_is_stopped_by_a_signal_that_comes_as_its_thread_starts(monkeypatch):
    begun, interrupted, start = threading.Event(), threading.Event(), threading.Thread.start

    def query():
        begun.set()
        interrupted.wait(5)

    def start_and_be_killed(thread):
        start(thread)
        begun.wait()
        raise Killed(signal.SIGTERM)

    monkeypatch.setattr(threading.Thread, "start", start_and_be_killed)
    with pytest.raises(Killed):
        run_interruptibly(SimpleNamespace(interrupt=interrupted.set), query)
    assert interrupted.is_set()
