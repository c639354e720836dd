"""This module shows damage against one member, as a table and as the lines of a plot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from des.config.scenario import Scenario
from des.show.palette import SIDE_COLOURS
from des.show.table import aligned_under_headings
from des.show.timing import needs_first
from des.show.wording import figure, percent, spoken
from des.study.against import Damage
from des.wording import counted, listed

_KEY = "Means, on a target that is unhurt and has no conditions, with nothing in the way."
_INEXACT = "~ is from an even spread of the dice, which have too many outcomes to try them all."


def describe(scenarios: Sequence[Scenario], target: str, damage: Sequence[Damage]) -> str:
    """Return a table of damage for each ruleset, as `timing --against` prints it."""
    lines: list[str] = []
    for scenario in scenarios:
        options = [option for option in damage if option.ruleset == scenario.ruleset]
        if options:
            title = f"damage against {target} (AC {options[0].armor_class})"
            lines += [f"{scenario.name}, {scenario.rules}: {title}", ""]
            lines += [*aligned_under_headings(list(_rows(options)), right=range(1, 4)), ""]
    lines.append(_KEY)
    if not all(option.exact for option in damage):
        lines.append(_INEXACT)
    return "\n".join(lines)


def to_plot(name: str, target: str, damage: Sequence[Damage]) -> tuple[str, list[Damage]]:
    """Return a plot's title, and the options that do the most damage a second.

    There are at most as many options as there are colours to draw them in.
    """
    harmful = [option for option in damage if option.to_hit is not None or option.per_use]
    timed = [option for option in harmful if option.per_second is not None]
    timed.sort(key=lambda option: option.per_second or 0, reverse=True)
    best = timed[: len(SIDE_COLOURS)]
    selection = f", the best {len(best)} of {len(timed)}" if len(best) < len(timed) else ""
    return f"{name} · damage against {target}{selection}", best


def plotted(curves: Sequence[list[Damage]], with_ruleset: bool) -> dict[str, list[Damage]]:
    """Return the curves by their names in the legend. Identical curves are merged into one.

    A curve is one option's damage against each armor class.
    """
    # Rates are rounded, so that noise in a float does not keep two curves apart.
    by_points: dict[object, list[list[Damage]]] = {}
    for curve in curves:
        points = tuple((point.armor_class, round(point.per_second or 0, 9)) for point in curve)
        by_points.setdefault(points, []).append(curve)
    by_name = {}
    for identical in by_points.values():
        names = [_line_name(curve[0], with_ruleset) for curve in identical]
        by_name[listed(names)] = min(identical, key=_is_limited)  # an unlimited one, if any
    return by_name


def _is_limited(curve: list[Damage]) -> bool:
    """Return whether a curve is that of an option with limited uses."""
    return curve[0].uses is not None


def _line_name(damage: Damage, with_ruleset: bool) -> str:
    """Return an option's name in the plot's legend."""
    name = f"{damage.member}: {damage.option}"
    return f"{name} ({damage.ruleset})" if with_ruleset else name


def _rows(damage: Sequence[Damage]) -> Iterator[list[str] | str]:
    """Yield the table's header, a heading for each member, and a row for each of its options."""
    yield ["", "to hit", "a use", "a second", ""]
    last_member = None
    for option in damage:
        if option.member != last_member:
            if last_member:
                yield ""
            yield f"{option.member} ({option.side})"
        last_member = option.member
        tilde = "" if option.exact else "~"
        yield [
            f"  {option.option}",
            "" if option.to_hit is None else tilde + _chance(option.to_hit),
            f"{tilde}{_mean(option.per_use)}",
            "varies" if option.per_second is None else f"{tilde}{_mean(option.per_second)}",
            "; ".join(_remarks(option)),
        ]


def _mean(value: float) -> str:
    """Format a mean with two decimals or, if it is very small, with two significant digits."""
    return figure(value) if 0 < value < 0.1 else f"{value:.2f}"


def _remarks(damage: Damage) -> Iterator[str]:
    """Yield the remarks on one option: its range, its uses, and the chance of each other effect."""
    if damage.feet is not None:
        yield f"at {damage.feet:,} ft"
    if damage.preparations:
        yield needs_first(damage.preparations)
    if damage.uses is not None:
        yield counted(damage.uses, "use")
    if damage.sustained is not None:
        yield f"{figure(damage.sustained)} a second once its pool is empty"
    chances = {spoken(mark): chance for mark, chance in damage.gives.items()}
    if damage.ends:
        chances["out of the fight"] = damage.ends
    yield from (f"{what} {_chance(chance)}" for what, chance in chances.items())


def _chance(share: float) -> str:
    """Format a chance. It is rounded first, so that noise in a float cannot make 100% 99.999%."""
    return percent(round(share, 9))
