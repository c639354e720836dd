"""Dice are fair, independent, and in step between variants of a scenario."""

from collections import Counter
from itertools import product
from zlib import crc32

import pytest
from arena import duel, play
from engine.plain import act, doing, rules
from hypothesis import given
from hypothesis import strategies as st

from des.engine.plan.dice import Purpose
from des.engine.state.dice_source import DiceSource

ROLLS = 3600
USUAL = {"seed": 1, "fight": 0, "roller": 0, "purpose": 0, "roll": 0, "place": 0}
# Chi-squared lies outside these once in 5,000 times, by its degrees of freedom. Dice that are too
# even are as wrong as dice that are not even enough.
CHI_SQUARED = {19: (3.9, 50.8), 35: (12.0, 74.9)}


def die(faces, seed, fight, roller, purpose, roll, place):
    return DiceSource(seed, fight).die(roller, Purpose(f"roll {purpose}", 0), roll, place, faces)


def assert_even(seen, outcomes):
    counts, expected = Counter(seen), len(seen) / len(outcomes)
    least, most = CHI_SQUARED[len(outcomes) - 1]
    assert set(counts) == set(outcomes)
    assert least < sum((count - expected) ** 2 / expected for count in counts.values()) < most


@pytest.mark.parametrize("along", USUAL)
def test_dice_are_fair_and_tell_nothing_of_the_next(along):
    rolled = [die(60, **USUAL | {along: n}) - 1 for n in range(ROLLS)]
    assert_even([one // 3 for one in rolled], range(20))
    d6 = [one // 10 for one in rolled]
    assert_even(list(zip(d6[::2], d6[1::2], strict=True)), list(product(range(6), repeat=2)))


@pytest.mark.parametrize("other", ["seed", "fight", "roller", "purpose", "place"])
def test_a_stream_tells_nothing_of_its_neighbour(other):
    ours = [die(6, **USUAL | {"roll": n}) for n in range(ROLLS // 3)]
    theirs = [die(6, **USUAL | {"roll": n, other: USUAL[other] + 1}) for n in range(ROLLS // 3)]
    for pairs in (zip(ours, theirs, strict=True), zip(ours[1:], theirs, strict=False)):
        assert_even(list(pairs), list(product(range(1, 7), repeat=2)))


def test_every_part_of_a_large_seed_and_fight_number_counts():
    numbers = [0, 1, 2, 2**32, 2**32 + 1, 2**63]
    cups = [DiceSource(seed, fight) for seed in (*numbers, 2**64, 2**65) for fight in numbers]
    assert len({dice_source.die(0, Purpose("", 0), 0, 0, 2**30) for dice_source in cups}) == len(
        cups
    )


def in_plain_python(faces, seed, fight, roller, purpose, roll, place):
    """The same hash in integers that cannot overflow. Compiled, the engine's have 64 bits."""
    size, stride = 2**32, 0x61C88647

    def mix(word):
        word %= size
        for shift, factor in ((16, 0x21F0AAAD), (15, 0x735A2D97), (15, 1)):
            word = (word ^ word >> shift) * factor % size
        return word

    low, high = stride, 0
    for word in (seed, seed >> 32, seed >> 64, fight >> 32, fight):
        low = mix(low ^ word)
        high = mix(high + low)
        low = mix(low ^ high ^ stride)
    stream = mix(mix(low ^ roller) ^ crc32(f"roll {purpose}".encode()))
    return mix(mix(stream + place * stride) ^ mix(high + roll)) * faces // size + 1


@given(
    faces=st.integers(1, 10**9),
    seed=st.integers(0, 2**66),
    fight=st.integers(0, 2**63),
    roller=st.integers(0, 2**32 - 1),
    purpose=st.integers(0, 99),
    roll=st.integers(0, 10**9),
    place=st.integers(0, 1000),
)
def test_dice_are_the_same_compiled_and_interpreted(**which):
    assert 1 <= die(**which) == in_plain_python(**which) <= which["faces"]


def test_other_rolls_and_other_rollers_shift_no_die():
    def blows(a_orders, b_orders, **a):
        axe = {"weapons": [{"name": "axe", "damage": "1d100"}], "hp": 9999, "attack_bonus": 0}
        ruleset = rules({"act": act({"heal": "1d6"})}, terms={"attack_roll": "1d18 + 1"})
        log = play(duel(doing(*a_orders, **axe | a), doing(*b_orders, **axe), ruleset=ruleset))
        return log.of("attack", actor="a").pick("roll"), log.of("damage", actor="a").pick("amount")

    rolls, damage = blows(["attack"] * 8, [])
    assert len(set(rolls)) > 1 < len(set(damage))
    assert blows(["act", "attack"] * 8, ["attack"] * 8, hp="99d100") == (rolls, damage)
    # Misses roll no damage, and leave the attack rolls as they were.
    assert blows(["attack"] * 8, [], attack_bonus=-50) == (rolls, [])
