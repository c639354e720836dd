"""Input past a limit is refused quickly, and below the limits the work grows with the input."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from arena import brawl, duel

import des
from des.documents import limits
from des.documents.document import slug
from des.study import limits as study_limits

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (2, 2))
from des.cli.main import main
main(sys.argv[1:])
"""


def alias_bomb():
    rows = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join(["k0: &k0 [x]", *rows])


def term_bomb():
    terms = {f"t{n}": " + ".join([f"abs(t{n - 1})"] * 20) for n in range(1, 15)}
    return duel({}, rules={"terms": {"t0": "1d6", **terms}, "start_jitter": "t14"})


def blocks(size, **keys):
    return brawl({f"m{n}": keys for n in range(size)}, {"b": {}})


def crowd_of_tactics():
    scenario = blocks(900, agent="long")
    return scenario | {"agents": {"long": {"lines": ["attack"] * limits.ORDERS}}}


PAST = {
    "dice": (lambda: duel({"hp": "999999999d6"}), limits.DICE),
    "members": (lambda: duel({"count": 10**9}), limits.MEMBERS),
    "members in all": (lambda: blocks(900, count=5000), limits.MEMBERS),
    "brackets": (lambda: "sides: " + "[" * 50_000 + "]" * 50_000, limits.NESTING),
    "formula": (lambda: duel({}, until="(" * 50_000 + "1" + ")" * 50_000), limits.FORMULA_LENGTH),
    "aliases": (alias_bomb, limits.VALUES),
    "values": (lambda: "sides: [" + "1," * 900_000 + "]", limits.VALUES),
    "terms": (term_bomb, limits.FORMULA_NODES),
    "bytes": (lambda: "#" * (limits.FILE_BYTES + 1), limits.FILE_BYTES),
    "map": (lambda: duel({}, map="." * 100_000 + "\n." * 100_000), limits.MAP_SQUARES),
    "lines in all": (crowd_of_tactics, limits.ORDERS_IN_ALL),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs resource limits")
@pytest.mark.parametrize("what", PAST)
def test_it_is_refused_within_2_seconds_and_300_mb(what, write):
    make, limit = PAST[what]
    content = make()
    write("f.yaml", (content if isinstance(content, str) else json.dumps(content)).encode())
    command = [sys.executable, "-c", CAPPED, "check", "f.yaml"]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ended.returncode == 2, ended.stderr[-500:]
    assert re.search(rf"limit.* {limit:,}", ended.stderr)


@pytest.mark.parametrize(
    ("scenario", "limit"),
    [
        (blocks(limits.STAT_BLOCKS), limits.STAT_BLOCKS),
        ({"sides": {n: {} for n in range(limits.SIDES + 1)}}, limits.SIDES),
        (duel({"weapons": ["club"] * (limits.GEAR + 1)}), limits.GEAR),
        (duel({"orders": ["stand"] * (limits.ORDERS + 1)}), limits.ORDERS),
        (duel({}, catalog=[{}] * (limits.CATALOGS + 1)), limits.CATALOGS),
        (duel({}, distance=limits.FEET + 5), limits.FEET),
        (duel({}, time_limit="999999999 hours"), limits.TICKS),
        (duel({}, rules={"melee.swing.repeat": 201}), limits.PHASES),
        (
            duel({"at": [-10_000] * 2}, {"at": [10_000] * 2}, rules={"field_margin": 9000}),
            limits.FIELD_SQUARES,
        ),
    ],
)
def test_the_other_limits_are_named(scenario, limit):
    with pytest.raises(des.InputError, match=rf"limit.* {limit:,}"):
        des.load(scenario)


def calls_to_load(scenario):
    """The work done, counted so that a busy machine cannot change it."""
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += event in ("call", "c_call")

    des.load(duel({}))
    slug.cache_clear()  # or the second load would find its names ready
    sys.setprofile(count)
    try:
        des.load(scenario)
    finally:
        sys.setprofile(None)
    return calls


def long_map(size):
    return duel({}, map=["." * 19 + "#"] * size)


@pytest.mark.parametrize(
    ("make", "size"),
    [
        (lambda size: duel({"count": size}, {"count": size}), 500),
        (lambda size: blocks(size, orders={"do": "attack", "if": "b.hp > 0"}), 15),
        (long_map, 100),
    ],
    ids=["members", "stat blocks", "map"],
)
def test_four_times_the_input_is_at_most_four_times_the_work(make, size):
    assert calls_to_load(make(4 * size)) < 4 * calls_to_load(make(size))


def test_the_page_of_limits_states_each_one():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")
    stated = {name: value for value, name in re.findall(r"\| ([0-9,.]+) \| `([A-Z_]+)` \|", page)}
    actual = {
        name: f"{value:,}"
        for module in (limits, study_limits)
        for name, value in vars(module).items()
        if name.isupper()
    }
    assert stated == actual
