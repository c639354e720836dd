"""Commands that could lose a file or mislead with a number, run as a user would run them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from arena import duel, tickfight

import des
from des import files

COMMAND = [sys.executable, "-m", "des"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_spreadsheet_of_the_users_is_not_replaced(encoding):
    des.run("mirror", seed=1).save("fight.jsonl")
    Path("loot.csv").write_bytes(mine := "Item,Wert\r\nDolch,2 €\r\n".encode(encoding))
    ran = tickfight("analyze", "fight.jsonl", "--table", "time", "-o", "loot.csv")
    assert (ran.status, "would replace" in ran.err) == (2, True)
    assert Path("loot.csv").read_bytes() == mine


def test_a_picture_of_the_users_is_not_replaced():
    from matplotlib.figure import Figure

    Figure().savefig("mine.png")
    mine = Path("mine.png").read_bytes()
    assert tickfight("run", "mirror", "--picture", "mine.png").status == 2
    assert Path("mine.png").read_bytes() == mine


def test_a_log_is_written_though_nobody_reads_the_story():
    des.run("mirror", seed=1).save("fight.jsonl")
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, "run", "goblins", "--seed", "7", "--log", "fight.jsonl"]
    subprocess.run(command, stdout=writing, check=False)
    os.close(writing)
    des.run("goblins", seed=7).save("wanted.jsonl")
    written, wanted = (
        Path(one).read_text().splitlines() for one in ("fight.jsonl", "wanted.jsonl")
    )
    assert written[1:] == wanted[1:]


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_catalog_that_is_sent_to_a_file_is_utf_8(encoding):
    Path("beast.txt").write_text("Höllenhund: AC 4, HD 3, Att 1 x Zähne (1d6)", encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    ran = subprocess.run(
        [*COMMAND, "import", "beast.txt"], capture_output=True, env=environment, check=True
    )
    [beast] = yaml.safe_load(ran.stdout.decode("utf-8"))["creatures"].values()
    assert beast["weapons"][0]["name"] == "zähne"


def test_macos_is_asked_to_reach_the_disk_itself(monkeypatch):
    import fcntl

    calls = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda *arguments: calls.append(arguments))
    files.sync_to_disk(7)
    assert calls == [(7, 51)]


# A blow takes 1 s, and is paid for as it lands with 4 s of refill. A full pool gains nothing.
@pytest.mark.parametrize(("most", "seconds"), [(80, 4), (50, 4), (45, 4.5), (40, 5)])
def test_a_rate_allows_for_a_pool_that_refills_by_a_formula(most, seconds):
    ruleset = {
        "extends": "action-times",
        "pools": {"wind": {"most": most, "start": 0, "refill": "4 if haste else 1", "every": 1}},
        "actions": {"melee": {"costs": {"wind": 40}}},
    }
    blade = {"name": "blade", "kind": "light", "sure": True, "damage": 6, "crit": "none"}
    Path("winded.yaml").write_text(yaml.safe_dump(duel({"weapons": [blade]}, ruleset=ruleset)))
    [row] = tickfight("timing", "winded.yaml", "blade", "--against", "b", "--json").json["damage"]
    assert row["per_second"] == pytest.approx(6 / seconds)


def test_a_sweep_over_the_length_of_a_tick_counts_ticks_in_one_unit():
    varied = {"tick": ["1s", "2s", "6s"]}
    swept = des.sweep("goblins", varied, ruleset="tccs", measures=["ticks_lost"], n=30, seed=1)
    means = {row.odds.measures["ticks_lost"].mean for row in swept.rows}
    assert len(means) == 1
    assert means != {0}


def test_an_agents_mistake_is_told_in_words():
    Path("boss.py").write_text(
        "from des import Order\n\n"
        "class Boss:\n"
        "    def choose(self, view):\n"
        "        return Order('best', target=view.enemies[-1])\n"
    )
    ran = tickfight("odds", "mirror", "--set", "red.agent=boss.py", "-n", 5)
    assert ran.status != 0
    assert ": :" not in ran.err
    assert "target" in ran.err
