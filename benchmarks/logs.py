"""How fast logs are written and analysed: python benchmarks/logs.py [EVENTS ...]

A log takes about 170 bytes an event, in a temporary folder.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import des
from des.engine.arrivals import start_fight
from des.engine.referee import play
from des.engine.state.fight import Journal
from des.log.writer import encode, header, log_end

SIZES = (2_000_000, 20_000_000)
SEED = 1


def write(path: Path, least: int) -> tuple[int, float]:
    """Play and log whole fights on one core. Gives the events, and the seconds that they took."""
    scenario = des.load("skirmish")
    events = number = 0
    started = time.perf_counter()
    with path.open("wb") as file:
        file.write(encode([header(scenario, SEED)]))
        while events < least:
            journal = Journal(0, number)
            fight = start_fight(scenario.plan, SEED, number, journal)
            play(fight)
            fight.close()
            file.write(encode(journal.events))
            events, number = events + len(journal.events), number + 1
        file.write(encode([log_end(number, 0, number - 1)]))
    return events, time.perf_counter() - started


def analyze(*arguments: object, name: str = "analyze") -> tuple[float, float]:
    """Seconds and peak megabytes of the whole command, start-up included."""
    command = [sys.executable, "-P", "-m", "des", name, *map(str, arguments)]
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(command)}")
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - started, usage.ru_maxrss * unit / 1e6


def main() -> None:
    print("| Events | Job | Seconds | Events a second | Peak MB | File MB |")
    print("|--:|---|--:|--:|--:|--:|")
    for size in [int(size) for size in sys.argv[1:]] or SIZES:
        with tempfile.TemporaryDirectory() as folder:
            text, parquet = Path(folder, "log.jsonl"), Path(folder, "log.parquet")
            events, seconds = write(text, size)
            jobs = [
                ("play and write, one core", text, seconds, None),
                ("analyze JSON Lines", text, *analyze(text)),
                ("convert to Parquet", parquet, *analyze(text, "--table", "events", "-o", parquet)),
                ("analyze Parquet", parquet, *analyze(parquet)),
            ]
            for job, file, seconds, peak in jobs:
                print(
                    f"| {events:,} | {job} | {seconds:.2f} | {events / seconds:,.0f}"
                    f" | {'' if peak is None else round(peak)} | {file.stat().st_size / 1e6:,.0f} |"
                )


if __name__ == "__main__":
    main()
