"""Damage against one member, as a table and as the lines of a plot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from des.config.scenario import Scenario
from des.show.palette import SIDE_COLOURS
from des.show.table import aligned_under_headings
from des.show.wording import figure, percent, spoken
from des.study.against import Damage
from des.wording import counted, listed

_KEY = "Means, on a target that is unhurt and has no marks, with nothing in the way."
_INEXACT = "~ is from an even spread of the dice, which have too many throws to try them all."


def describe(scenarios: Sequence[Scenario], target: str, damage: Sequence[Damage]) -> str:
    """Return a table of damage for each ruleset, as `timing --against` prints it."""
    lines: list[str] = []
    for scenario in scenarios:
        if own := [one for one in damage if one.ruleset == scenario.ruleset]:
            title = f"damage against {target} (AC {own[0].armor_class})"
            lines += [f"{scenario.name}, under {scenario.ruleset}: {title}", ""]
            lines += [*aligned_under_headings(list(_rows(own)), right=range(1, 4)), ""]
    return "\n".join([*lines, _KEY, *[_INEXACT] * any(not one.exact for one in damage)])


def to_plot(name: str, target: str, damage: Sequence[Damage]) -> tuple[str, list[Damage]]:
    """Return a title, and as many of the best options as there are colours."""
    harmful = [one for one in damage if one.to_hit is not None or one.per_use]
    timed = [one for one in harmful if one.per_second is not None]
    best = sorted(timed, key=lambda one: -(one.per_second or 0))[: len(SIDE_COLOURS)]
    some = f", the best {len(best)} of {len(timed)}" if len(best) < len(timed) else ""
    return f"{name} · damage against {target}{some}", best


def plotted(curves: Sequence[list[Damage]], with_ruleset: bool) -> dict[str, list[Damage]]:
    """Return the curves by name.

    Those that would hide one another are one, with all their names.
    """
    alike: dict[object, list[list[Damage]]] = {}
    for curve in curves:
        points = tuple((one.armor_class, round(one.per_second or 0, 9)) for one in curve)
        alike.setdefault(points, []).append(curve)
    return {
        listed([_line_name(curve[0], with_ruleset) for curve in same]): min(same, key=_is_limited)
        for same in alike.values()
    }


def _is_limited(curve: list[Damage]) -> bool:
    """Return whether a curve is that of an option with limited uses."""
    return curve[0].uses is not None


def _line_name(damage: Damage, with_ruleset: bool) -> str:
    """Return an option's name in the plot's legend."""
    return f"{damage.member}: {damage.option}" + f" ({damage.ruleset})" * with_ruleset


def _rows(damage: Sequence[Damage]) -> Iterator[list[str] | str]:
    """Yield the table's header, a heading for each member, and a row for each of its options."""
    yield ["", "to hit", "a use", "a second", ""]
    last = None
    for one in damage:
        if one.member != last:
            yield from [""] * bool(last) + [f"{one.member} ({one.side})"]
        last, about = one.member, "" if one.exact else "~"
        yield [
            f"  {one.option}",
            "" if one.to_hit is None else about + percent(round(one.to_hit, 9)),
            f"{about}{_mean(one.per_use)}",
            "varies" if one.per_second is None else f"{about}{_mean(one.per_second)}",
            "; ".join(_remarks(one)),
        ]


def _mean(value: float) -> str:
    """Format a mean with two decimals or, if it is very small, with two significant digits."""
    return figure(value) if 0 < value < 0.1 else f"{value:.2f}"


def _remarks(damage: Damage) -> Iterator[str]:
    """Yield the remarks on one option: its range, its uses, and the chance of each other effect."""
    if damage.feet is not None:
        yield f"at {damage.feet:,} ft"
    if damage.uses is not None:
        yield counted(damage.uses, "use")
    if damage.sustained is not None:
        yield f"{figure(damage.sustained)} a second once its pool is empty"
    chances = {spoken(mark): chance for mark, chance in damage.gives.items()}
    chances |= {"out of the fight": damage.ends} if damage.ends else {}
    yield from (f"{what} {percent(round(chance, 9))}" for what, chance in chances.items())
