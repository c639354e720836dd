"""Whole commands, on small and large inputs: wall time on all cores, the best of a few runs."""

import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml
from fights import print_table

TICKFIGHT = Path(sys.executable).with_name("tickfight")
ARMIES = "standard --set red.count=500 --set blue.count=500"
RACE = "race skirmish Ilsa.longbow Morwen.fireball"
COMMANDS = [
    "--help",
    "check skirmish",
    "timing",
    "run",
    RACE,
    f"{RACE} --head-start -10..9",
    f"{RACE} --head-start -100..99",
    "odds standard",
    "odds mirror",
    "odds mirror -n 2000 --tick 0.001s",
    "sweep standard --vary red.hp=21..40:1 --vary blue.ac=6..25:1 -n 20",
    "balance goblins --vary goblin.count=4..40 --target party=0.5",
    "tournament mirror --agents default,brawler,focus-fire,skirmisher -n 400",
    f"run {ARMIES}",
    f"odds {ARMIES} -n 20",
    "odds sides.yaml -n 100",
    "odds maze.yaml -n 100",
    "odds crowd.yaml -n 100",
    "odds long.yaml -n 100",
]


def side(**members):
    return {"members": members}


def maze(size):
    """A corridor that winds from the top left to the bottom."""
    walls = ["#" * (size - 1) + ".", "." + "#" * (size - 1)]
    return [walls[y // 2 % 2] if y % 2 else "." * size for y in range(size)]


def many(base, count, **member):
    return {"base": base, "count": count, **member}


SCENARIOS = {
    "sides": {"distance": 40, "sides": {f"s{n}": side(orc=many("orc", 3)) for n in range(40)}},
    "maze": {
        "map": maze(41),
        "sides": {
            "north": side(**{f"n{x}": {"base": "fighter", "at": [5 * x, 0]} for x in range(4)}),
            "south": side(**{f"s{x}": {"base": "orc", "at": [5 * x, 200]} for x in range(6)}),
        },
    },
    "crowd": {
        "distance": 100,
        "sides": {
            "tower": side(mage=many("mage", 20), combatant=many("fighter", 20)),
            "horde": side(goblin=many("goblin", 300)) | {"frontage": 30},
        },
    },
    "long": {"sides": {name: side(giant={"base": "ogre", "hp": 50_000}) for name in "ab"}},
}


def seconds(command, folder):
    seed = [] if command.startswith(("--", "check", "timing")) else ["--seed", "1"]
    times = []
    while len(times) < 5 and sum(times) < 6:
        start = time.perf_counter()
        subprocess.run(
            [TICKFIGHT, *shlex.split(command), *seed], cwd=folder, check=True, capture_output=True
        )
        times.append(time.perf_counter() - start)
    return min(times)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, scenario in SCENARIOS.items():
            Path(folder, f"{name}.yaml").write_text(yaml.safe_dump(scenario))
        rows = ([f"`{command}`", f"{seconds(command, folder):.2f}"] for command in COMMANDS)
        print_table(["`tickfight`", "Seconds"], rows)
