"""Studies as whole processes: time, scaling, memory, and what paired seeds are worth.

`python benchmarks/batches.py 0.05` runs it at a twentieth of the size. It needs Linux or macOS.
"""

import json
import os
import subprocess
import sys
import time

from fights import print_table

from des.study.stats import Z

SCALE = float(sys.argv[1]) if len(sys.argv) > 1 else 1
DUEL = "standard --set red.count=1 --set blue.count=1"
BYTES_IN_RSS = 1 if sys.platform == "darwin" else 1024


def tickfight(arguments):
    """Its result, its seconds, and the megabytes of its largest process."""
    command = [sys.executable, "-P", "-m", "des", *arguments.split(), "--seed", "1", "--json"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    seconds = time.perf_counter() - start
    return json.loads(printed), seconds, usage.ru_maxrss * BYTES_IN_RSS / 1e6


def best_times(*commands):
    rounds = [[tickfight(one)[1] for one in commands] for _ in range(3 if SCALE >= 1 else 1)]
    return map(min, zip(*rounds, strict=True))


def answers():
    commands = (
        "odds standard",
        "sweep standard --vary red.hp=21..40 --vary red.ac=6..25 -n 10",
        "balance standard --vary red.hp=10..90 --target red=0.5",
    )
    times = (f"{seconds:.2f}" for seconds in best_times(*commands))
    print_table(["Command", "Seconds"], zip((f"`{one}`" for one in commands), times, strict=True))


def scaling():
    fights = round(150_000 * SCALE)
    one, two = best_times(*(f"odds standard -n {fights} --workers {n}" for n in (1, 2)))
    row = [f"{fights:,}", f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f}"]
    print_table(["4v4 fights", "One worker", "Two workers", "Ratio"], [row])


def memory():
    sizes = 10_000, max(20_000, round(1_000_000 * SCALE))
    few, many = (tickfight(f"odds {DUEL} -n {fights} --workers 2")[2] for fights in sizes)
    row = [f"{few:.1f} MB", f"{many:.1f} MB", f"{many / few:.2f}"]
    print_table([*(f"{fights:,} duels" for fights in sizes), "Ratio"], [row])


def pairing():
    """One of the four on a side deals 1 more damage. Fights needed go as the interval squared."""
    plain = {"hp": 30, "ac": 15, "str": 16, "attack_bonus": 5}
    plain["weapons"] = [{"base": "longsword", "damage": "1d8+3", "crit": "none"}]
    members = json.dumps({"hero": plain, "guard": plain | {"count": 3}}).replace(" ", "")
    fights = round(40_000 * SCALE)
    vary = "--vary hero.longsword.damage=1d8+3,1d8+4"
    rows = tickfight(f"sweep standard --set red.members={members} {vary} -n {fights}")[0]["rows"]
    rates, diff = [row["odds"]["sides"]["red"]["rate"] for row in rows], rows[1]["diff"]["red"]
    apart = Z * (sum(rate * (1 - rate) for rate in rates) / fights) ** 0.5
    paired = (diff["high"] - diff["low"]) / 2
    row = [f"{fights:,}", f"{diff['mean']:+.2%}", f"±{paired:.2%}", f"±{apart:.2%}"]
    headings = ["Fights", "Difference", "Paired", "Independent", "Times fewer fights"]
    print_table(headings, [[*row, f"{(apart / paired) ** 2:.1f}"]])


if __name__ == "__main__":
    answers()
    scaling()
    memory()
    pairing()
