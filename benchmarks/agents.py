"""How well the bundled agents play. It takes about 25 minutes on two cores.

Run: python benchmarks/agents.py [--matches 100] [--only lookahead|timing] [--mirror] [--workers N]
`lookahead` plays `default` on mirror matches drawn at random, of up to four a side, which it was
not tuned on. With --mirror it plays the bundled `mirror`.
"""

import argparse
import itertools
import time
from concurrent.futures import ProcessPoolExecutor

from mirrors import RULESETS, draw_match

import des
from des.study.stats import wilson

SEED = 2027
FIRST = 2000  # of the matches; `lookahead` was developed on earlier ones
TIMED = 5  # matches of `mirror`, which is four a side, for the cost


def share(won, lost):
    if not won + lost:
        return "none decided"
    rate = wilson(won, won + lost)
    return f"{rate.rate:.1%} ({rate.low:.0%} to {rate.high:.0%})"


def drawn(ruleset):
    for match in map(draw_match, itertools.count(FIRST + RULESETS.index(ruleset), len(RULESETS))):
        if sum(one.get("count", 1) for one in match["sides"]["red"]["members"].values()) <= 4:
            yield match


def from_both_sides(scenario, ruleset, seed):
    """The fights of the two that `lookahead` won and lost, and the CPU seconds of one."""
    won = lost = seconds = 0
    for mine, theirs in (("red", "blue"), ("blue", "red")):
        loaded = des.load(scenario, ruleset=ruleset, set={f"{mine}.agent": "lookahead"})
        began = time.process_time()
        winner = des.run(loaded, seed=seed).winner  # `odds` would play its typical fight again
        seconds += time.process_time() - began
        won, lost = won + (winner == mine), lost + (winner == theirs)
    return won, lost, seconds / 2


def lookahead(matches, on_mirror, workers):
    yield "Ruleset", "`lookahead` wins, of decided fights", "CPU seconds for a 4v4"
    all_won = all_lost = 0
    with ProcessPoolExecutor(workers) as pool:

        def start(scenarios, ruleset):
            numbered = enumerate(scenarios, start=SEED)
            return [pool.submit(from_both_sides, one, ruleset, seed) for seed, one in numbered]

        jobs = {}
        for ruleset in RULESETS:
            timed = start(["mirror"] * (matches if on_mirror else min(TIMED, matches)), ruleset)
            others = itertools.islice(drawn(ruleset), matches)
            jobs[ruleset] = timed if on_mirror else start(others, ruleset), timed
        for ruleset, (played, timed) in jobs.items():
            won, lost = (sum(job.result()[at] for job in played) for at in (0, 1))
            seconds = sum(job.result()[2] for job in timed) / len(timed)
            all_won, all_lost = all_won + won, all_lost + lost
            yield f"`{ruleset}`", share(won, lost), f"{seconds:.1f}"
    yield "All", share(all_won, all_lost), ""


def timing(fights=400):
    yield "Under action-times", "Figure", "`brawler`", "The timing tactic"
    casters = {
        "bodyguard": {},
        "bodyguard, wizard on `default`": {"wizard.agent": "default"},
        "bodyguard, from 200 ft, one more bowman": {"distance": 200, "bowman.count": 3},
    }
    for name, changes in casters.items():
        shares = [broken(changes, agent, fights) for agent in ("brawler", "mage-hunter")]
        yield name, "spells broken (`mage-hunter`)", *shares
    chasers = {
        "charge": {},
        "charge, three against three": {"Ilsa.count": 3, "raider.count": 3},
        "charge, a foe of speed 10 from 60 ft": {"raider.speed": 10, "distance": 60},
    }
    for name, changes in chasers.items():
        shares = [kited(changes, agent, fights) for agent in ("brawler", "skirmisher")]
        yield name, "archers' wins (`skirmisher`)", *shares


def broken(changes, agent, fights):
    names = ["wizard.lost", "wizard.spells_begun"]
    changes = changes | {"bowman.agent": agent}
    odds = des.odds("bodyguard", fights, seed=SEED, set=changes, measures=names)
    lost, begun = (odds.measures[name].mean for name in names)
    return f"{lost / begun:.1%}"


def kited(changes, agent, fights):
    odds = des.odds("charge", fights, seed=SEED, set=changes | {"bow.agent": agent})
    return share(odds.sides["bow"].count, odds.sides["chargers"].count)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100, help="a ruleset; two fights each")
    parser.add_argument("--only", choices=["lookahead", "timing"])
    parser.add_argument("--mirror", action="store_true")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    tables = {
        "lookahead": lookahead(given.matches, given.mirror, given.workers),
        "timing": timing(),
    }
    for name in [given.only] if given.only else tables:
        for number, row in enumerate(tables[name]):
            print("|", " | ".join(row), "|", flush=True)
            if number == 0:
                print("|---" * len(row) + "|")
        print()


if __name__ == "__main__":
    main()
