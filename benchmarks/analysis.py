"""Weights, chances and curves as whole commands, on two workers. It needs Linux or macOS.

`python benchmarks/analysis.py EVENTS ...` times only curves and `states`, on logs of those sizes.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from fights import print_table

import logs

TARGETS = {
    "weights skirmish Ilsa": 15,
    "weights skirmish Tam": 15,
    "run standard --chances": 5,
    "run mirror --chances": 5,
}
STATES = "SELECT actor, avg(hp) FROM states WHERE tick <= 50 AND 50 < until_tick GROUP BY ALL"


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def row(arguments, target, folder):
    command = [sys.executable, "-P", "-m", "des", *arguments.split()]
    command += ["--seed", "1", "--workers", "2", "--json"]
    began, used = time.perf_counter(), cpu_seconds()
    found = json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)
    seconds, used = time.perf_counter() - began, cpu_seconds() - used
    if "weights" in found:
        fights, figures = found["fights"], [one["diff"] for one in found["weights"]]
    else:
        figures = [rate for one in found["chances"] for rate in one["sides"].values()]
        forks = found["chances"][0]["draws"]["count"]
        forks += sum(rate["count"] for rate in found["chances"][0]["sides"].values())
        fights = forks * (len(found["chances"]) - 1)
    widest = 50 * max(one["high"] - one["low"] for one in figures)
    figures = f"{fights:,}", f"±{widest:.2f}", f"{used:.1f}", f"{seconds:.1f}"
    return [f"`{arguments}`", *figures, str(target)]


def curve_rows(size, folder):
    log = Path(folder, "log.jsonl")
    events, _ = logs.write(log, size)
    jobs = {
        "analyze --plot": ["--plot", Path(folder, "curves.png")],
        "report": ["-o", Path(folder, "page.html")],
        "analyze --sql` on `states": ["--sql", STATES],
    }
    for job, options in jobs.items():
        used = cpu_seconds()
        seconds, peak = logs.analyze(log, *options, name=job.split()[0])
        yield [
            f"{events:,}",
            f"`{job}`",
            f"{cpu_seconds() - used:.1f}",
            f"{seconds:.1f}",
            f"{peak:.0f}",
        ]


if __name__ == "__main__":
    sizes = [int(size) for size in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        if not sizes:
            rows = [row(arguments, target, scratch) for arguments, target in TARGETS.items()]
            print_table(
                ["`tickfight`", "Fights", "Points", "CPU seconds", "Seconds", "Target"], rows
            )
        rows = [one for size in sizes or logs.SIZES for one in curve_rows(size, scratch)]
    print_table(["Events", "`tickfight`", "CPU seconds", "Seconds", "Peak MB"], rows)
