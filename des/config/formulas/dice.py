"""This module builds the dice in formulas: computed counts, explosions, keeps and successes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from des.config.formulas import arithmetic
from des.config.formulas.arithmetic import Impossible, Live, OutOfRange, Value
from des.documents import limits
from des.engine.choice.readings import StatOf
from des.engine.plan.dice import Dice
from des.engine.plan.formulas import Either, Node, Number, Operation
from des.engine.rules.dice import DiceRoll, Named, RolledFor, Times


@lru_cache(arithmetic.SHARED)
def plain(count: int, faces: int) -> Live:
    """Return the value of dice such as `2d6`, of which none explodes or is dropped."""
    node = DiceRoll(count=Number(count), faces=faces)
    return Live(node, low=Fraction(count), high=Fraction(count * faces), rolls=True)


def printed(dice: Dice) -> Fraction | Live:
    """Return the value of dice as a stat block prints them, such as 2d6+1d4+3."""
    total: Fraction | Live = Fraction(0)
    for faces, alike in groupby(dice.faces):
        dice_roll = plain(len(list(alike)), abs(faces))  # negative faces mean subtracted dice
        total = arithmetic.combine("+" if faces > 0 else "-", total, dice_roll)
    return arithmetic.combine("+", total, Fraction(dice.bonus))


def with_count(count: Value, die: Value) -> Value:
    """Return dice with a computed count, as in `(level)d6`.

    The count is rounded down, and may be 0.
    """
    number = arithmetic.apply("floor", count)
    dice_roll = _as_dice_roll(die, "a count")
    if isinstance(number, Live):
        return _as_live(replace(dice_roll, count=number.node), number)
    if number > limits.DICE:
        raise Impossible(f"rolls more than the limit of {limits.DICE:,} dice")
    if number < 1:
        return Fraction(0)
    explodes_or_drops = dice_roll.again or dice_roll.keeps
    if explodes_or_drops:
        return _as_live(replace(dice_roll, count=Number(int(number))))
    return plain(int(number), dice_roll.faces)


def explode(rolled: Value, faces: Value | None = None) -> Value:
    """Return exploding dice, as in `3d6!`: a die that shows its highest face adds another.

    The added die has `faces` faces, or by default as many as the first.
    """
    return _exploding(rolled, faces, penalty=0)


def penetrate(rolled: Value, faces: Value | None = None) -> Value:
    """Return penetrating dice, as in `3d6p`, which explode with 1 taken off each added die."""
    return _exploding(rolled, faces, penalty=1)


def highest(rolled: Value, kept: Value = Fraction(1)) -> Value:
    """Return the sum of the highest few of some dice, as in `4d6kh3`."""
    return _keep(rolled, _known_integer(kept, "the number of dice to keep"))


def lowest(rolled: Value, kept: Value = Fraction(1)) -> Value:
    """Return the sum of the lowest few of some dice, as in `4d6kl3`."""
    return _keep(rolled, -_known_integer(kept, "the number of dice to keep"))


def successes(rolled: Value, at_least: Value, doubles: Value | None = None) -> Value:
    """Return how many of some dice show `at_least`. From `doubles` up, each counts twice."""
    if rolled == 0:  # no dice at all, as from `(0)d6`
        return rolled
    needed = arithmetic.whole(at_least)
    counted = replace(_as_dice_roll(rolled, "`successes`"), at_least=needed.node)
    if doubles is not None:
        counted.doubles = _known_integer(doubles, "the face that counts twice")
    return replace(_as_live(counted, needed), low=Fraction(0))


@lru_cache(arithmetic.SHARED)
def times(count: Value, each: Value) -> Value:
    """Return the sum of `count` separate rolls of the formula `each`."""
    number = arithmetic.apply("floor", count)
    rolled = arithmetic.live(each)
    if number == 1:
        return each
    if not rolled.rolls:  # it is the same each time, so a product will do
        return arithmetic.combine("*", arithmetic.combine("max", Fraction(0), number), each)
    counted = arithmetic.live(number)
    return arithmetic.joined(Times(counted.node, rolled.node), rolled.over, counted, rolled)


def more_dice(factor: Value, rolled: Value) -> Value:
    """Return a formula with `factor` times as many dice: `more_dice(2, 1d8+3)` is `2d8+3`."""
    if factor == 1:
        return rolled
    _refuse_let_value(rolled, "`more_dice`")
    times_as_many = arithmetic.whole(factor)

    def multiply(dice_roll: DiceRoll) -> Node:
        count = arithmetic.combine("*", times_as_many, Live(dice_roll.count))
        return replace(dice_roll, count=arithmetic.live(count).node)

    return _with_dice_changed(rolled, multiply)


def reroll(rolled: Value, up_to: Value) -> Value:
    """Return a formula in which each die that shows `up_to` or less is rolled again, once."""
    if up_to == 0:
        return rolled
    _refuse_let_value(rolled, "`reroll`")
    low_faces = _known_integer(up_to, "the highest face to roll again")

    def reroll_each(dice_roll: DiceRoll) -> Node:
        if dice_roll.again or dice_roll.keeps or dice_roll.at_least is not None:
            raise Impossible("gives `reroll` dice that explode, are dropped or count successes")
        if dice_roll.faces <= low_faces:  # every die is rolled again, which changes no odds
            return dice_roll
        # A formula cannot keep a die that it has tested, so a high face is drawn anew.
        die = plain(1, dice_roll.faces)
        is_low = arithmetic.combine("<=", die, Fraction(low_faces))
        high = arithmetic.combine("+", plain(1, dice_roll.faces - low_faces), Fraction(low_faces))
        each = Either(arithmetic.live(is_low).node, die.node, arithmetic.live(high).node)
        return Times(dice_roll.count, each)

    return _with_dice_changed(rolled, reroll_each)


def die_size(rolled: Value) -> Fraction:
    """Return the faces of a formula's first die, or 0 if it has none: 6 for `2d6+3`."""
    _refuse_let_value(rolled, "`die_size` or `one_die`")
    sizes: list[int] = []

    def note_size(dice_roll: DiceRoll) -> Node:
        sizes.append(dice_roll.faces)
        return dice_roll

    _with_dice_changed(rolled, note_size)
    return Fraction(sizes[0] if sizes else 0)


def one_die(rolled: Value) -> Value:
    """Return one die like a formula's first, or 0 if it has none: `1d6` for `2d6+3`."""
    faces = int(die_size(rolled))
    return plain(1, faces) if faces else Fraction(0)


_ROLLING = (explode, penetrate, highest, lowest, successes, times, more_dice, reroll, one_die)
FUNCTIONS: dict[str, Callable[..., Value]] = {
    function.__name__: function for function in (*_ROLLING, die_size)
}


def _exploding(rolled: Value, faces: Value | None, penalty: int) -> Value:
    """Make every die in a formula explode, with `penalty` taken off each die that is added."""
    _refuse_let_value(rolled, "`explode` or `penetrate`")
    added_faces = None if faces is None else _known_integer(faces, "the die to add")

    def explode_one(dice_roll: DiceRoll) -> Node:
        next_faces = added_faces or dice_roll.faces
        if next_faces <= 1:  # a die of one face would never stop
            return dice_roll
        return replace(dice_roll, again=next_faces, again_less=penalty)

    return _with_dice_changed(rolled, explode_one)


def _with_dice_changed(rolled: Value, change: Callable[[DiceRoll], Node]) -> Value:
    """Return a formula in which `change` has been applied to each group of dice."""

    def changed(node: Node) -> Node:
        """Copy a tree with its dice changed. Dice in a test or a count are left alone."""
        if isinstance(node, DiceRoll):
            return change(node)
        if isinstance(node, Operation):
            return Operation(node.sign, changed(node.left), changed(node.right), node.source)
        if isinstance(node, Either):
            return Either(node.test, changed(node.yes), changed(node.no))
        if isinstance(node, RolledFor):
            return RolledFor(node.purpose, node.by_target, changed(node.node))
        if isinstance(node, StatOf):
            return StatOf(node.who, [*map(changed, node.formulas)], node.unmarked)
        if isinstance(node, Times):
            return Times(node.count, changed(node.each))
        return node

    value = arithmetic.numeric(rolled)
    if isinstance(value, Fraction):
        return value
    return replace(value, node=changed(value.node), low=None, high=None)  # its old bounds are void


def _keep(rolled: Value, kept: int) -> Value:
    """Return dice of which only some count: the highest 3 if `kept` is 3, the lowest 3 if -3."""
    if rolled == 0:  # no dice at all, as from `(0)d6`
        return rolled
    dice_roll = _as_dice_roll(rolled, "`highest` or `lowest`")
    value = _as_live(replace(dice_roll, keeps=kept))
    if dice_roll.again or not isinstance(dice_roll.count, Number):
        return value  # with no bounds, as the dice explode or their count is known only in play
    count = min(abs(kept), dice_roll.count.number)
    return replace(value, low=Fraction(count), high=Fraction(count * dice_roll.faces))


def _refuse_let_value(value: Value, what: str) -> None:
    """Refuse a name that a rule's `let` defines, whose dice have already been added up.

    `what` is the function that needs the dice, for the message.
    """
    if isinstance(value, Live) and isinstance(value.node, Named):
        fix = "Write the dice in its place, or make it a term"
        raise Impossible(f"gives {what} a value of `let`, which is already added up. {fix}")


def _as_dice_roll(value: Value, what: str) -> DiceRoll:
    """Return the dice behind a value, and refuse anything but dice of one kind."""
    _refuse_let_value(value, what)
    if not isinstance(value, Live) or not isinstance(value.node, DiceRoll) or value.over != 1:
        raise Impossible(f"gives {what} something other than dice of one kind, such as 4d6")
    return value.node


def _known_integer(value: Value, what: str) -> int:
    """Return a value that has to be a small whole number, known before the fight."""
    if not isinstance(value, Fraction) or value.denominator != 1 or not 0 < value <= limits.DICE:
        # A number out of range may be right for another stat block; anything else never is.
        error_class = OutOfRange if isinstance(value, Fraction) else Impossible
        raise error_class(f"needs {what} as a whole number from 1 up, known before the fight")
    return int(value)


def _as_live(dice_roll: DiceRoll, *parts: Live) -> Live:
    """Return a roll of dice as a live value. `parts` are the live values that the roll uses."""
    return replace(arithmetic.joined(dice_roll, 1, *parts), rolls=True)
