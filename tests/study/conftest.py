from pathlib import Path

import pytest

import des

HAZARD = """
import os, signal
from pathlib import Path

choices = 0

class Hazard:
    def choose(self, view):
        global choices
        choices += 1
        armed = Path({armed!r})
        if choices > {after} and armed.exists():
            try:
                armed.rename(armed if {again} else armed.with_name("fired"))
            except FileNotFoundError:
                pass
            else:
                {deed}
        return next((o for o in view.options() if o.do == "attack"), None)
"""


@pytest.fixture
def scrap():
    """A short duel, with odds near even."""
    combatant = {"hp": 8, "ac": 10, "attack_bonus": 3, "weapons": ["longsword"]}
    sides = {
        "west": {"members": {"a": dict(combatant)}},
        "east": {"members": {"b": dict(combatant)}},
    }
    return {"distance": 5, "sides": sides}


@pytest.fixture
def hazard(scrap):
    """`scrap`, with an agent that runs a line of code in mid-study if the file `armed` exists."""

    def make(deed, after=60, again=False):
        armed = str(Path("armed").resolve())
        Path("hazard.py").write_text(HAZARD.format(**locals()))
        return des.load(scrap, set={"west.agent": "hazard.py"})

    return make


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr("des.study.schedule._FIRST_SIZE", 7)
    monkeypatch.setattr("des.study.schedule._LARGEST", 7)
