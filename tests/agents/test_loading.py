"""Where Python agents may come from, how they travel, and how they fail."""

import json
import pickle
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from arena import duel, play, tickfight

import des
from des import Order

STABBER = """
from des import Order

class Stabber:
    def choose(self, view):
        return Order("attack", target=view.enemies[0])
"""
TELLTALE = "open('ran', 'w').close()\n" + STABBER
FIELD = duel({"weapons": "dagger"}, time_limit=30)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def with_agent(agent):
    return des.load(FIELD, set={"a.agent": agent})


def stabs(scenario):
    return play(scenario).ticks("attack") == [10, 20, 30]


@pytest.mark.parametrize(
    ("given", "name"), [("my.py", "my"), (Path("my.py"), "my"), ("my.py:Stabber", "Stabber")]
)
def test_a_path_loads_it(given, name):
    write("my.py", STABBER)
    scenario = with_agent(given)
    assert stabs(scenario)
    assert play(scenario).of("join", actor="a").pick("agent") == [(name,)]


def test_an_entry_point_loads_it_even_from_a_data_file(tmp_path, monkeypatch):
    write("knives-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: knives\nVersion: 1\n")
    write("knives-1.dist-info/entry_points.txt", "[tickfight.agents]\nstab = knives:Stabber\n")
    write("knives.py", STABBER)
    monkeypatch.syspath_prepend(tmp_path)
    field = duel({"weapons": "dagger", "agent": "stab"}, time_limit=30)
    scenario = des.load(write("fight.json", json.dumps(field)))
    assert stabs(scenario)
    assert stabs(des.Scenario.from_text(scenario.text))


@pytest.mark.parametrize("name", ["my.py", "my.py:Stabber", "./my.py ", "my.PY"])
def test_data_cannot_run_it(name):
    write("my.py", TELLTALE)
    field = duel({"agent": name})
    write("fight.yaml", json.dumps(field))
    write("heir.yaml", json.dumps({"extends": name.partition(":")[0]}))
    for attempt in (
        lambda: des.load("fight.yaml"),
        lambda: des.load(field),
        lambda: des.Scenario.from_text(json.dumps(field)),
        lambda: with_agent("heir.yaml"),
    ):
        with pytest.raises(des.InputError, match="data files cannot run code"):
            attempt()
    assert not Path("ran").exists()


def test_a_bare_name_never_finds_the_users_python():
    write("agents/my.py", TELLTALE)
    with pytest.raises(des.InputError, match="unknown agent 'my'"):
        des.load(duel({"agent": "my"}))
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1", "has no agent. An agent is a class"),
        ("def (", "SyntaxError"),
        ("\nimport nowhere", r"ModuleNotFoundError.*my\.py, line 2"),
        ("raise SystemExit(3)", "SystemExit"),
        (STABBER + STABBER.replace("Stabber", "Other"), "several agents.*my.py:Stabber"),
        (STABBER + "    reacts_to = ['hitt']", "Did you mean 'hit'"),
    ],
)
def test_a_bad_file_is_explained(source, message):
    with pytest.raises(des.InputError, match=message):
        with_agent(write("my.py", source))


def test_an_instance_is_refused_as_its_memory_would_outlive_the_fight():
    class Mine:
        def choose(self, view):
            return None

    with pytest.raises(des.InputError, match="not the class of an agent"):
        with_agent(Mine())


def test_the_text_has_its_name_and_hash_and_needs_it_only_to_play():
    text = with_agent(write("my.py", STABBER)).text
    assert list(json.loads(text)["python_agents"]) == ["my"]
    assert "view.enemies" not in text
    stored = des.Scenario.from_text(text)
    assert stored.text == text
    with pytest.raises(des.InputError, match="--agent"):
        play(stored)
    renamed = des.Scenario.from_text(text, agents=[write("other.py", STABBER)])
    assert (stabs(renamed), renamed.text, renamed.notes) == (True, text, [])
    edited = des.Scenario.from_text(text, agents=[write("my.py", STABBER + "# edited")])
    assert edited.text != text
    assert "has changed" in edited.notes[0]


def test_a_namesake_of_a_bundled_agent_is_not_taken_for_it():
    stored = des.Scenario.from_text(with_agent(write("own/random.py", STABBER)).text)
    with pytest.raises(des.InputError, match="--agent"):
        play(stored)


def test_classes_that_differ_only_in_a_setting_have_different_hashes():
    def waiter(ticks):
        class Waiter:
            def choose(self, view):
                return Order("wait", ticks=ticks)

        return with_agent(Waiter).text

    assert waiter(1) == waiter(1) != waiter(2)


def test_it_travels_with_its_code_and_that_of_its_own_imports():
    write("own/stab_words.py", "def verb():\n    return 'attack'\n")
    write("own/my.py", "import stab_words\n" + STABBER.replace('"attack"', "stab_words.verb()"))
    scenario = with_agent("own/my.py")
    packed = pickle.dumps(scenario)
    for file in Path("own").glob("*.py"):
        file.unlink()
    worker = (
        "import des, json, pickle, sys; scenario = pickle.load(sys.stdin.buffer);"
        "print(json.dumps(des.run(scenario.changed({'b.ac': 0}), seed=1).events))"
    )
    ran = subprocess.run([sys.executable, "-c", worker], input=packed, capture_output=True)
    assert json.loads(ran.stdout) == play(scenario)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("1 / 0", r"raised ZeroDivisionError: division by zero \(in choose, line 6\)"),
        ("'attack'", "gave 'attack', which is not a des.Order"),
        ("Order('atack')", "impossible order `atack`.*Did you mean 'attack'"),
        ("Order('attack', 'longbow')", "impossible order `attack with longbow`"),
        ("Order('attack', target='nobody')", "unknown target 'nobody'"),
        ("Order('attack', target='b')", "no target in reach"),
        ("Order('abort')", "only for reacting"),
        ("Order.follow('brawlr')", "Did you mean 'brawler'"),
    ],
)
def test_a_failure_names_agent_fight_tick_and_the_command_that_replays_it(answer, message):
    body = f"Order('wait', ticks=7) if view.tick == 0 else {answer}"
    write("my.py", STABBER.replace('Order("attack", target=view.enemies[0])', body))
    write("a fight.yaml", json.dumps(duel({"weapons": "dagger"})))
    scenario = des.load("a fight.yaml", tick="0.05s", set={"distance": 50, "a.agent": "my.py"})
    with pytest.raises(des.FightError, match=message) as caught:
        des.run(pickle.loads(pickle.dumps(scenario)), seed=5, fight=3)
    said, command = str(caught.value).split("\nTo play it again: ")
    assert said.startswith("in fight 3, on tick 14, the agent 'my' of a ")
    again = tickfight(*shlex.split(command)[1:])
    assert again.status == 2
    assert "in fight 3, on tick 14" in again.err
