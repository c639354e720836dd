"""The fights that the benchmarks play, and how they are timed."""

import itertools
import time

import des
from des.collecting import collecting_seldom
from des.engine.arrivals import start_fight
from des.engine.referee import play

WALLS = """\
..............................
.......#..........#...........
.......#....+.....#....+......
.......#..........#...........
...+.......######.............
..............................
...........#......+....#......
....+......#...........#......
...........#...........#......
..............................
"""


def standard(size, **options):
    return des.load("standard", set={"red.count": size, "blue.count": size}, **options)


def walled(**options):
    return des.load("mirror", set={"map": WALLS, "distance": 125}, **options)


def chokepoint(size):
    """Two square blocks, with a gate one square wide between them."""
    width = round(size**0.5) + 1
    bank = "." * (width + 2)
    rows = [bank + ("." if y == width // 2 else "#") + bank for y in range(width)]
    return standard(size).changed(
        {"map": rows, "distance": 20, "red.frontage": width, "blue.frontage": width}
    )


def player(scenario):
    """A function that plays the scenario's next fight, as a study does."""
    plan, numbers = scenario.plan, itertools.count()

    def play_next():
        fight = start_fight(plan, 1, next(numbers))
        play(fight)
        fight.close()

    return play_next


def events_a_fight(scenario, event, fights):
    runs = (des.run(scenario, seed=1, fight=number) for number in range(fights))
    return sum(line["event"] == event for run in runs for line in run.events) / fights


@collecting_seldom()  # as in any study; the peers get it too
def seconds_a_call(functions, each=0.2, rounds=7):
    """CPU time, taking turns so that all meet the same noise. Each keeps its best round."""
    best = [float("inf")] * len(functions)
    for _ in range(rounds):
        for at, function in enumerate(functions):
            calls, batch, start = 0, 1, time.process_time()
            while (spent := time.process_time() - start) < each:
                for _ in range(batch):
                    function()
                calls, batch = calls + batch, max(1, calls // 2)
            best[at] = min(best[at], spent / calls)
    return best


def print_table(headings, rows):
    for row in itertools.chain([headings, ["---"] * len(headings)], rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
