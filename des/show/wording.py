"""These functions format numbers and names, so that they read the same everywhere."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the story of one fight need not wait for these to load
    from des.study.stats import Estimate, Rate

NO_INTERVAL = "too little spread to tell"


def spoken(name: str) -> str:
    """Return a name with spaces in place of its hyphens and underscores."""
    return name.replace("-", " ").replace("_", " ")


def figure(number: Fraction | float, places: int = 2) -> str:
    """Format a number to at most `places` decimals, with no zeros at the end: 1.5, not 1.50.

    A number below 0.1 gets enough decimals for two digits, as in 0.0042.
    """
    size = abs(float(number))
    if 0 < size < 0.1:
        places = max(places, first_decimal_place(size) + 1)
    written = f"{float(number):.{places}f}"
    return written.rstrip("0").rstrip(".") if places else written


def first_decimal_place(size: Fraction | float) -> int:
    """Return the decimal place of a positive number's first digit that is not 0: 3 for 0.0042."""
    return -math.floor(math.log10(size))


def percent(share: float) -> str:
    """Return a percentage with one decimal, or with more if it is very near 0 or 100.

    So 0.0002 is "0.02%", and not a misleading "0.0%".
    """
    places = 1
    if share not in (0, 1):
        distance = min(share, 1 - share)  # from 0 or 1, whichever is nearer
        first_digit = first_decimal_place(distance)
        places = max(1, first_digit - 2)  # a percentage moves the point by two places
    return f"{share:.{places}%}"


def amount(value: float, sign: str = "") -> str:
    """Format a mean, with fewer decimals the larger it is. A `sign` of "+" forces a sign."""
    if abs(value) < 1:
        places = 3
    elif abs(value) < 100:
        places = 2
    else:
        places = 1
    return f"{value:{sign}z,.{places}f}"


def in_points(mean: float, low: float, high: float) -> str:
    """Format a difference of shares and its interval, as in "+4.0 points (+1.5 to +6.5)"."""
    return f"{100 * mean:+z.1f} points ({100 * low:+z.1f} to {100 * high:+z.1f})"


def between(figure: Rate | Estimate) -> str:
    """Return the confidence interval of a figure as "low to high"."""
    if figure.low is None or figure.high is None:
        return NO_INTERVAL
    from des.study.stats import Rate

    show = percent if isinstance(figure, Rate) else amount
    return f"{show(figure.low)} to {show(figure.high)}"


def with_interval(figure: Rate | Estimate) -> str:
    """Return a figure followed by its confidence interval in brackets."""
    from des.study.stats import Rate

    middle = percent(figure.rate) if isinstance(figure, Rate) else amount(figure.mean)
    return f"{middle} ({between(figure)})"
