"""Small fights for tests, and ways to read their logs."""

import contextlib
import io
import json
from dataclasses import dataclass

import des
from des.cli.main import main
from des.engine import referee
from des.engine.arrivals import create_fight, place_starters
from des.engine.state.fight import Journal

TIMELINES = ["action-times", "tccs", "combat-time", "phased", "count-up"]
TIMELINES += ["splinter", "count-up-opposed", "cast-bar"]
RULESETS = [*TIMELINES, "rounds"]
# A post: it does nothing, is hit on anything but a 1, and does not fall.
POST = {"hp": 1_000_000, "ac": 0}
# A spell that always hits.
JAB = {"name": "jab", "level": 0, "damage": 1, "uses": 99}


def duel(a, b=None, **scenario):
    """Members `a` of side `west` and `b` of side `east`, touching. They do only as ordered."""
    return brawl({"a": a}, {"b": b or {}}, **scenario)


def brawl(west, east, **scenario):
    def side(members):
        return {"agent": "idle", "members": {k: POST | v for k, v in members.items()}}

    return {"distance": 5, "sides": {"west": side(west), "east": side(east)}} | scenario


def play(scenario, seed=1, **options):
    return Log(des.run(scenario, seed=seed, **options).events)


def play_with_dice(scenario, *dice, then=None, **options):
    """The dice fall as listed, whoever rolls them. Then they show `then`, or fall by chance."""
    waiting, journal = list(dice), Journal(0, 0)

    def by_hand(roller, purpose, count, faces, summed):
        if not waiting and then is None:
            return None
        thrown = [waiting.pop(0) if waiting else min(then, faces) for _ in range(count)]
        assert all(1 <= die <= faces for die in thrown), f"{thrown} for {count}d{faces}"
        return thrown

    fight = create_fight(des.load(scenario, **options).plan, 1, 0, journal, by_hand)
    place_starters(fight)
    referee.play(fight)
    assert not waiting, f"these dice were never rolled: {waiting}"
    return Log(journal.events)


def many(scenario, fights, seed=1, **options):
    loaded = des.load(scenario, **options)
    return [Log(des.run(loaded, seed=seed, fight=k).events) for k in range(fights)]


class Log(list):
    def of(self, event, **fields):
        """The events of this kind whose fields have these values."""
        wanted = {"event": event, **fields}.items()
        return Log(line for line in self if all(line.get(k) == v for k, v in wanted))

    def ticks(self, event, **fields):
        return [line["tick"] for line in self.of(event, **fields)]

    def pick(self, *fields):
        return [tuple(line[field] for field in fields) for line in self]

    def phases(self, actor="a"):
        """Each phase's name, first tick and planned length."""
        return self.of("phase", actor=actor).pick("phase", "tick", "ticks")


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


def tickfight(*arguments):
    """Run the command line in this process."""
    out, err, status = io.StringIO(), io.StringIO(), 0
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code or 0
    return Ran(status, out.getvalue(), err.getvalue())
