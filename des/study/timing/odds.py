"""This module finds the chance of each value of a formula that is made of dice and numbers."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations_with_replacement

from des.config.formulas import arithmetic
from des.engine.plan.formulas import Either, Node, Number, Operation
from des.engine.rules.dice import DiceRoll, RolledFor, Times

Odds = dict[int, Fraction]  # a distribution: the chance of each value
_MAX_CASES = 20_000
_RAREST = 10**6  # a die stops exploding where the chance of going on is one in so many


class Unknowable(Exception):
    """This exception means that a value depends on the fight, or has too many outcomes to list."""


def outcomes(node: Node, read: Callable[[Node], int] | None = None) -> Odds:
    """Return the exact chance of each value. Raises `Unknowable` if they cannot be listed.

    `read` gives a value to each part that depends on the fight.

    For example, `1d2 + 1` gives {2: 1/2, 3: 1/2}.
    """
    return _Dice(extra_explosions=0, read=read).outcomes(node)


def is_endless(node: Node) -> bool:
    """Return whether a formula has no maximum, because its dice explode."""
    with_one_more_explosion = _Dice(extra_explosions=1).outcomes(node)
    return max(with_one_more_explosion) > max(outcomes(node))


def check_size(cases: int) -> None:
    """Raise `Unknowable` if there are too many cases to work through quickly."""
    if cases > _MAX_CASES:
        raise Unknowable


class _Dice:
    """This class calculates the exact distribution of a formula's value."""

    def __init__(self, extra_explosions: int, read: Callable[[Node], int] | None = None) -> None:
        self._read = read  # gives the value of a node that depends on the fight
        self._extra_explosions = extra_explosions  # followed beyond the usual depth

    def outcomes(self, node: Node) -> Odds:
        """Return the chance of each value of this node."""
        if isinstance(node, Number):
            return _certain(node.number)
        if isinstance(node, RolledFor):  # it only says what its dice are for
            return self.outcomes(node.node)
        if isinstance(node, Operation):
            return _combined(node.sign.value, self.outcomes(node.left), self.outcomes(node.right))
        if isinstance(node, Either):  # `yes if test else no`
            test = _followed_by(self.outcomes(node.test), lambda value: _certain(value != 0))
            return _followed_by(test, lambda holds: self.outcomes(node.yes if holds else node.no))
        if isinstance(node, Times):  # the sum of `count` separate rolls of `each`
            return _followed_by(
                self.outcomes(node.count), lambda n: _sum_of(n, self.outcomes(node.each))
            )
        if isinstance(node, DiceRoll):
            return _followed_by(
                self.outcomes(node.count), lambda count: self._odds_of_roll(node, count)
            )
        # Any other kind of node reads the fight.
        if self._read is None:
            raise Unknowable
        return _certain(self._read(node))

    def _odds_of_roll(self, dice: DiceRoll, count: int) -> Odds:
        """Return the distribution of a roll of `count` dice, as a total or as successes."""
        if dice.at_least is None:  # the faces are added up, and not counted as successes
            return self._odds_of_total(dice, count, lambda face: face)
        explodes = dice.again != 0
        if explodes and dice.keeps:
            raise Unknowable  # each die that is added may be kept or dropped by itself
        return _followed_by(
            self.outcomes(dice.at_least),
            lambda needed: self._odds_of_total(
                dice, count, lambda face: dice.successes(face, needed)
            ),
        )

    def _odds_of_total(self, dice: DiceRoll, count: int, score: Callable[[int], int]) -> Odds:
        """Return the distribution of the kept dice's total, counting `score(face)` for each."""
        if not dice.keeps:  # none is dropped
            return _sum_of(count, self._one_die(dice, score))
        die = self._one_die(dice, lambda face: face)
        count = max(0, count)
        check_size(math.comb(len(die) + count - 1, count))
        odds: Odds = defaultdict(Fraction)
        keeps_highest, kept = dice.keeps > 0, abs(dice.keeps)
        # The faces are sorted so that each combination lists the kept dice first.
        for faces in combinations_with_replacement(sorted(die, reverse=keeps_highest), count):
            chance = _orderings(faces) * math.prod(die[face] for face in faces)
            odds[sum(map(score, faces[:kept]))] += chance
        return odds

    def _one_die(self, dice: DiceRoll, score: Callable[[int], int]) -> Odds:
        """Return the distribution of `score(face)` for one die, with any that it adds by exploding.

        A die explodes on its highest face: another is rolled and added, and may explode too.
        """
        check_size(dice.faces)
        added = _certain(0)  # what the highest face gains
        added_faces = dice.again  # the faces of each added die, or 0 if it does not explode
        if added_faces:
            penalty = dice.again_less  # taken off each added die
            explosions = math.ceil(math.log(_RAREST, added_faces)) + self._extra_explosions
            for _ in range(explosions):  # build the chain from its last die back to its first
                values = [score(face - penalty) for face in range(1, added_faces + 1)]
                added = _odds_of_die(values, added)
        return _odds_of_die([score(face) for face in range(1, dice.faces + 1)], added)


def _odds_of_die(values: list[int], added: Odds) -> Odds:
    """Return the distribution of a die with these face values, whose top face gains `added`."""
    *lower_faces, top_face = values
    chance_of_face = Fraction(1, len(values))
    odds: Odds = defaultdict(Fraction)
    for value in lower_faces:
        odds[value] += chance_of_face
    for extra, chance in added.items():
        odds[top_face + extra] += chance_of_face * chance
    return odds


def _orderings(faces: tuple[int, ...]) -> int:
    """Return in how many orders dice can show these faces: 3 for (6, 6, 1)."""
    orderings = math.factorial(len(faces))
    for repeats in Counter(faces).values():
        orderings //= math.factorial(repeats)
    return orderings


def _certain(value: int) -> Odds:
    """Return the distribution of a value that is certain."""
    return {int(value): Fraction(1)}


def _followed_by(first: Odds, then: Callable[[int], Odds]) -> Odds:
    """Return the distribution of a second roll that depends on the value of a first.

    `then(value)` gives the distribution of the second roll when the first has that value.
    """
    odds: Odds = defaultdict(Fraction)
    cases = 0
    for first_value, first_chance in first.items():
        following = then(first_value)
        cases += len(following)
        check_size(cases)
        for value, chance in following.items():
            odds[value] += first_chance * chance
    return odds


def _sum_of(count: int, each: Odds) -> Odds:
    """Return the distribution of the sum of `count` independent rolls of `each`."""
    # The sum gains values with each roll, so the work grows with the square of `count`.
    rough_pairs_to_combine = max(0, count) * (count - 1) * len(each) ** 2 // 4
    check_size(rough_pairs_to_combine)
    odds = _certain(0)
    for _ in range(count):
        odds = _combined("+", odds, each)
    return odds


def _combined(sign: str, left: Odds, right: Odds) -> Odds:
    """Return the distribution of `left sign right`, for two independent values.

    The sign `abs` takes only the left value. An impossible result, such as a division by zero,
    raises `Unknowable`.
    """
    check_size(len(left) * len(right))
    odds: Odds = defaultdict(Fraction)
    for left_value, left_chance in left.items():
        for right_value, right_chance in right.items():
            try:
                value = (
                    Fraction(abs(left_value))
                    if sign == "abs"
                    else arithmetic.combine(sign, Fraction(left_value), Fraction(right_value))
                )
            except arithmetic.Impossible:
                raise Unknowable from None
            assert isinstance(value, Fraction)
            odds[int(value)] += left_chance * right_chance
    return odds
