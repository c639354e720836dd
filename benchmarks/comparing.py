"""How well and how fast `compare` works: python benchmarks/comparing.py [PART ...]

The parts are `first` and `second` (planted causes), `alike` (false alarms) and `large`. The last
takes 7 GB in a temporary folder, and needs Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import orjson
from fights import print_table

import des
from des.log.writer import encode, log_end

FIGHTS = 300  # of each variant, where the command plays 1,000


def walled(name, squares):
    """Return a bundled scenario's map, with a wall on each of these (column, row) squares."""
    rows = [list(row) for row in des.load(name).written["map"].split()]
    for column, row in squares:
        rows[row][column] = "#"
    return "\n".join(map("".join, rows))


# Each is a kind of cause, a scenario, the member that it is planted on, and the change.
# The ranking was tuned on these.
FIRST = [
    ("a slower bow", "skirmish", "Ilsa", {"Ilsa.rules.longbow.aim": 25}),
    ("lower AC", "skirmish", "Brand", {"Brand.rules.overall_ac_modifier": -3}),
    ("a lost spell", "skirmish", "Morwen", {"Morwen.spells": ["magic-missile"]}),
    ("a worse tactic", "mirror", "red-archer", {"red-archer.agent": "random"}),
    ("a wall", "bridge", "Ilsa", {"map": walled("bridge", [(6, 1), (6, 2), (5, 1)])}),
    ("fewer hit points", "troll-den", "Hulda", {"Hulda.hp": 30}),
    ("worse aim", "bridge", "halberdier", {"halberdier.rules.overall_attack_modifier": -3}),
    ("weaker blows", "ambush", "captain", {"captain.rules.weapon_damage_modifier": -3}),
    ("slower on foot", "bodyguard", "orc", {"orc.speed": 15}),
    ("a late arrival", "ambush", "rider", {"rider.joins": "3 rounds"}),
    ("fewer of them", "brawl", "wolf", {"wolf.count": 4}),
    ("a slower spell", "mirror", "blue-mage", {"blue-mage.rules.ticks_per_level": 25}),
    ("a worse weapon", "goblins", "Brand", {"Brand.weapons": ["dagger"]}),
    ("an unready bow", "bodyguard", "bowman", {"bowman.ready": False}),
    ("fewer uses", "bodyguard", "wizard", {"wizard.magic-missile.uses": 1}),
    ("worse saves", "skirmish", "Brand", {"Brand.save": -5}),
    ("another target", "skirmish", "Tam", {"Tam.orders.1.target": "Zealot-1"}),
    ("a starting condition", "brawl", "ogre", {"ogre.conditions": ["shaken"]}),
    ("a lower level", "dragon-lair", "Ilsa", {"Ilsa.level": 2}),
    ("a slower swing", "brawl", "Wren", {"Wren.rules.melee.swing": 40}),
]
# These were written once the choice of the top three was fixed.
SECOND = [
    ("an unloaded crossbow", "ambush", "south-bow", {"south-bow.ready": False}),
    ("no armor", "bridge", "Brand", {"Brand.armor": "none"}),
    ("lost spells", "troll-den", "Oswin", {"Oswin.spells": []}),
    ("a worse tactic", "bodyguard", "Brand", {"Brand.agent": "brawler"}),
    ("a wall", "ambush", "north-bow", {"map": walled("ambush", [(12, 2), (13, 2), (14, 2)])}),
    ("two more hit points", "goblins", "goblin", {"goblin.hp": 8}),
    ("lower Dexterity", "mirror", "blue-archer", {"blue-archer.dex": 10}),
    ("lower Strength", "brawl", "Brand", {"Brand.str": 10}),
    ("a weaker bow", "skirmish", "Tam", {"Tam.shortbow.str_rating": 0}),
    ("few arrows", "bridge", "Ilsa", {"Ilsa.longbow.ammo": 2}),
    ("a wound", "dragon-lair", "Oswin", {"Oswin.current_hp": 8}),
    ("a worse place", "bodyguard", "wizard", {"wizard.at": [40, 0]}),
    ("an immunity", "skirmish", "Ilsa", {"Ilsa.immune": "fire"}),
    ("better morale", "dragon-lair", "gnoll", {"gnoll.morale": 12}),
    ("a lost attack", "dragon-lair", "dragon", {"dragon.routine": ["claw", "bite"]}),
    ("one more", "troll-den", "ghoul", {"ghoul.count": 4}),
    ("a smaller spell", "goblins", "Morwen", {"Morwen.fireball.damage": "2d6"}),
    ("more speed", "ambush", "thug", {"thug.speed": 50}),
    ("a potion less", "day", "Brand", {"Brand.items": []}),
    ("higher AC", "mirror", "red-cleric", {"red-cleric.rules.overall_ac_modifier": 4}),
]
ALIKE = ("skirmish", "bridge", "brawl", "bodyguard", "charge")


def logged(scenario, seed, path, fights=FIGHTS):
    des.odds(scenario, fights, seed=seed, log=path, workers=1)
    return path


def planted(causes, folder, seed):
    """Compare two logs for each cause, so that nothing but their events can give it away."""
    rows = []
    for kind, name, member, change in causes:
        before = folder / f"{name}-{seed}.jsonl"
        if not before.exists():
            logged(name, seed, before)
        after = logged(des.load(name, set=change), seed, folder / "changed.jsonl")
        found = des.compare(before, after)
        places = [place for place, one in enumerate(found.differences, 1) if one.who == member]
        first = found.sentences()[0] if found.differences else ""
        rows.append([kind, name, member, str(min(places, default="none")), first])
    print_table(["Cause", "Scenario", "Member", "Its place", "The first difference"], rows)
    print(f"In the top three: {sum(row[3] in ('1', '2', '3') for row in rows)} of {len(rows)}\n")


def alike(folder, runs=20):
    """Compare each scenario with itself on other dice. No seed is used twice."""
    rows = []
    for name in ALIKE:
        measures = wins = either = 0
        for run in range(runs):
            a = logged(name, 1000 + 2 * run, folder / "a.jsonl", 100)
            b = logged(name, 1001 + 2 * run, folder / "b.jsonl", 100)
            found = des.compare(a, b)
            measures += bool(found.differences)
            wins += not found.wins.covers(0)
            either += bool(found.differences) or not found.wins.covers(0)
        rows.append([name, *map(str, (runs, found.tested, measures, wins, either))])
    print_table(["Scenario", "Runs", "Measures", "Any differs", "Wins differ", "Either"], rows)


def repeated(source, path, least):
    """Write a log of at least so many events, by repeating a log's fights under new numbers."""
    header, *lines, _ = source.read_bytes().splitlines(keepends=True)
    fights = {}
    for line in lines:
        fights.setdefault(orjson.loads(line)["fight"], []).append(line)
    texts = [(b"".join(lines), len(lines)) for lines in fights.values()]
    events = number = 0
    with path.open("wb") as file:
        file.write(header)
        while events < least:
            text, length = texts[number % len(texts)]
            file.write(
                text.replace(b'"fight":%d,' % (number % len(texts)), b'"fight":%d,' % number)
            )
            events, number = events + length, number + 1
        file.write(encode([log_end(number, 0, number - 1)]))
    return path


def large(folder, sizes=(2_000_000, 20_000_000)):
    """Time the whole command, start-up included."""
    slower = des.load("skirmish", set=FIRST[0][3])
    sources = logged("skirmish", 1, folder / "a.jsonl"), logged(slower, 1, folder / "b.jsonl")
    rows = []
    for size in sizes:
        logs = [repeated(log, log.with_stem(f"long-{log.stem}"), size) for log in sources]
        began = time.perf_counter()
        command = [sys.executable, "-P", "-m", "des", "compare", *map(str, logs)]
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        if status:
            sys.exit(f"failed: {' '.join(command)}")
        seconds, used = time.perf_counter() - began, usage.ru_utime + usage.ru_stime
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        rows.append([f"{size:,}", f"{used:.1f}", f"{seconds:.1f}", f"{peak:.0f}"])
    print_table(["Events in each log", "CPU seconds", "Seconds", "Peak MB"], rows)


PARTS = {
    "first": lambda folder: planted(FIRST, folder, seed=1),
    "second": lambda folder: planted(SECOND, folder, seed=2),
    "alike": alike,
    "large": large,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Path(scratch))
