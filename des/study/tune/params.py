"""This module chooses the parameters to tune, and searches their values with CMA-ES."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from des.config.compile.order_compiler import OrderCompiler
from des.config.compile.params import names_in, names_read
from des.config.formulas.scope import plain
from des.config.resolve.changes import in_path
from des.config.resolve.lineup import MemberGroup
from des.config.scenario import Scenario
from des.documents.document import as_list, slug, text, where_of
from des.documents.problems import input_error, quote
from des.engine.plan.terrain import FEET
from des.formats import values
from des.formats.order_file import OrderFile
from des.study.axes import Values, read_axes

Number = int | float | str
Settings = dict[str, Number]  # the values of parameters, by PATH

_POPULATION = 12  # settings in a generation. It is above CMA-ES's usual, as scores are noisy
_GENERATIONS = 6  # for each parameter, and for two more, if the budget allows
_FEWEST_FIGHTS = 8  # of each setting in a generation
_FIRST_SPREAD = 0.3  # of each range, as a standard deviation
_OVERSHOOT_PENALTY = 0.5  # in wins, for lying a whole range past its end
_MOST_USUAL_STEPS = 60
_MOST_DECIMALS = 4  # with more, Python may write a float with an exponent


@dataclass(frozen=True)
class ParamRange:
    """One parameter's PATH, and the values to search, from least to greatest."""

    path: str
    values: list[Number]
    now: Number | None  # the value that it has already, or None if there is no one such value


def path_of(group: MemberGroup, side: str) -> str:
    """Return the PATH of a member of this side."""
    return f"{in_path(side)}.{in_path(group.name.removeprefix(f'{side}.'))}"


def players(scenario: Scenario) -> list[OrderCompiler]:
    """Return the order compiler of each stat block, in each fight of a scenario or a day."""
    fights = scenario.encounters or [scenario]
    return [member for fight in fights for member in fight.built.order_compilers]


def as_number(value: Fraction) -> Number:
    """Return a parameter's value as YAML and JSON write it: 3, 0.25, or else text such as "1/3"."""
    if value.denominator == 1:
        return int(value)
    return float(value) if 10**_MOST_DECIMALS % value.denominator == 0 else str(value)


def given_ranges(
    scenario: Scenario, side: str, vary: Mapping[str, Values]
) -> tuple[list[ParamRange], list[MemberGroup]]:
    """Return the ranges that the user gave, and the members whose parameters they change."""
    ranges, reached = [], []
    for axis in read_axes(vary):
        *owners, name = axis.path.split(".")
        if not owners or slug(owners[-1]) != "params":
            cause = f"{quote(axis.path)} is not a parameter of a tactic"
            fix = "Write SIDE.params.NAME or MEMBER.params.NAME, or use `sweep`"
            raise input_error(axis.path, cause, fix)
        numbers = sorted(
            {values.number(text(str(one), where_of(axis.path))) for one in axis.values}
        )
        ends = [scenario.changed({axis.path: as_number(numbers[end])}) for end in (0, -1)]
        changed = [
            member
            for member, low, high in zip(*map(players, (scenario, *ends)), strict=True)
            if low.params != high.params
        ]
        if not changed:
            fix = "Give it two values or more, and see that no member's own value hides it"
            raise input_error(axis.path, f"varying {quote(axis.path)} changes nothing", fix)
        if any(_side_of(member) != side for member in changed):
            raise input_error(axis.path, f"{quote(axis.path)} is not a parameter of {side}")
        # Another PATH to this parameter, such as the side's, may change the value that it has.
        has_rival = sum(plain(path.rpartition(".")[2]) == plain(name) for path in vary) > 1
        now = None if has_rival else _shared_value(changed, plain(name))
        ranges.append(ParamRange(str(axis.path), list(map(as_number, numbers)), now))
        reached += [member.abilities.group for member in changed]
    return ranges, reached


def usual_ranges(scenario: Scenario, side: str, agent: str) -> list[ParamRange]:
    """Return a range for each parameter that the side's members read under this tactic.

    A member that has a value of its own gets a range of its own.
    """
    tactic = scenario.built.file.agents[agent]
    odd_names = scenario.built.ruleset.names.odd
    reached: dict[tuple[str, str], list[OrderCompiler]] = {}  # by the owner's PATH and the name
    in_feet: set[str] = set()
    for member in players(scenario):
        group = member.abilities.group
        if member.params and _side_of(member) == side and group.agent == agent:
            read = names_read(tactic, group, odd_names)
            in_feet |= names_in(_in_feet([*tactic.lines, *tactic.reactions, *group.file.orders]))
            for name in filter(read.__contains__, member.params):
                is_own = name in map(plain, group.file.params)
                owner = path_of(group, side) if is_own else in_path(side)
                reached.setdefault((owner, name), []).append(member)
    return [
        ParamRange(
            f"{owner}.params.{name}",
            _values_around(members[0].params[name], name in in_feet),
            _shared_value(members, name),
        )
        for (owner, name), members in reached.items()
    ]


def _in_feet(orders: list[OrderFile]) -> Iterator[str]:
    """Yield the formulas that stand for distances and points in these orders."""
    for order in orders:
        for key, value in order.number_formulas.items():
            if key not in ("hold_for", "repeat"):
                yield from as_list(value)


def _values_around(value: Fraction, is_feet: bool) -> list[Number]:
    """Return the values to search if the user gives none: from 0 to three times this one.

    A value between 0 and 1 is taken for a share, and goes up to 1.
    """
    size = abs(value)
    if 0 < size < 1:
        step, end = Fraction(1, 20), Fraction(1)
    else:
        unit = Fraction(FEET if is_feet else 1) if size.denominator == 1 else Fraction(1, 10)
        end = max(3 * size, 10 * unit)
        step = unit * math.ceil(end / unit / _MOST_USUAL_STEPS)
    sign = -1 if value < 0 else 1
    steps = {sign * step * index for index in range(end // step + 1)}
    return [as_number(number) for number in sorted({value, *steps})]


def _side_of(member: OrderCompiler) -> str:
    """Return the name of a member's side."""
    return member.ruleset.names.lineup.sides[member.abilities.group.side]


def _shared_value(members: list[OrderCompiler], name: str) -> Number | None:
    """Return the value that all these members have for a parameter, or None if they differ."""
    first, *others = {member.params[name] for member in members}
    return None if others else as_number(first)


def settings_of(ranges: Sequence[ParamRange], chosen: Sequence[Number]) -> Settings:
    """Return one value of each range by its PATH, without those that change nothing."""
    pairs = zip(ranges, chosen, strict=True)
    return {one.path: value for one, value in pairs if value != one.now}


def evolve(
    ranges: Sequence[ParamRange],
    fights: int,
    seed: int,
    scores_of: Callable[[list[Settings], int], list[float]],
) -> list[Settings]:
    """Search the ranges in at most `fights` fights, and return the likeliest settings first.

    `scores_of` plays so many fights of each of some settings, on the same dice. The optimizer is
    CMA-ES with margin, which moves by ranks alone and does not freeze on whole numbers.
    """
    import numpy as np
    from cmaes import CMAwM

    # It searches the indexes of the values, so a list with uneven gaps is as good as a range.
    last = np.array([len(one.values) - 1 for one in ranges], dtype=float)
    optimizer = CMAwM(
        mean=last / 2,
        sigma=_FIRST_SPREAD,
        cov=np.diag(last**2),
        bounds=np.column_stack([np.zeros_like(last), last]),
        steps=np.ones_like(last),
        population_size=_POPULATION,
        seed=seed,
    )

    def settings_at(point: Any) -> Settings:
        indexes = np.clip(np.rint(point), 0, last).astype(int)
        return settings_of(ranges, [one.values[i] for one, i in zip(ranges, indexes, strict=True)])

    likely: list[Settings] = []  # each generation's best, and the mean that followed it
    means = [optimizer.mean.copy()]
    generations = min(_GENERATIONS * (len(ranges) + 2), fights // _POPULATION // _FEWEST_FIGHTS)
    for _ in range(generations):
        points, raw_points = zip(*(optimizer.ask() for _ in range(_POPULATION)), strict=True)
        population = list(map(settings_at, points))
        scores = scores_of(population, fights // generations // _POPULATION)
        # All points past an end play alike, so without a penalty the search could drift off there.
        raw = np.array(raw_points)
        overshoot = np.abs(raw - np.clip(raw, -0.5, last + 0.5)) / last
        losses = _OVERSHOOT_PENALTY * overshoot.sum(axis=1) - np.array(scores)
        optimizer.tell(list(zip(raw_points, losses, strict=True)))
        likely += [population[scores.index(max(scores))], settings_at(optimizer.mean)]
        means.append(optimizer.mean.copy())
    # Noise keeps the mean wandering about the best point, so its late average is nearer to that.
    late_average = np.mean(means[2 * len(means) // 3 :], axis=0)
    return [settings_at(late_average), *reversed(likely)]
