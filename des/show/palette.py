"""Phases and sides have these colours in every picture.

They are built round the Okabe-Ito set, which stays distinct to colour-blind readers, and they
show on a light or a dark ground. Red is kept for harm.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence

SIDE_COLOURS = (
    *("#2a7fd4", "#d95f1e", "#009e73", "#c463a0"),
    *("#a68c00", "#3aa6c9", "#8268cc", "#7d8590"),
)
_NAMED_SIDES = {"blue": 0, "red": 1, "orange": 1, "green": 2, "pink": 3, "gold": 4, "yellow": 4}
PASSING_TIME = "#a9b1bc"  # waiting, recovering: the page draws these faintly

_USUAL = {
    "#b5def5": ("draw",),
    "#56b4e9": ("nock",),
    "#2478b8": ("pull",),
    "#5a5fb0": ("span", "load", "rearm"),
    "#f0dc4a": ("aim",),
    "#f5ecb8": ("hold",),
    "#e69f00": ("swing",),
    "#b86e14": ("follow-up",),
    "#cc79a7": ("cast", "ready"),
    "#ecc3dc": ("use",),
    "#1fa97f": ("step",),
    "#74c9a4": ("close",),
    "#b4d9c8": ("blocked",),
    "#6c7a8c": ("defend", "take_cover"),
    "#c9b08c": ("unsheathe", "stand"),
    "#8c6256": ("stagger", "reorient", "fatigue"),
    PASSING_TIME: ("recover", "rest", "wait", "initiative"),
}
_COLOUR_OF = {name: colour for colour, names in _USUAL.items() for name in names}
_SPARE = ("#999933", "#88ccc4", "#8f4a85", "#eeaa88", "#3d7a4a", "#b3a6e6")


def phase_colours(names: Iterable[str]) -> dict[str, str]:
    """Return a colour for each phase, in the order given. Usual names always have the same one."""
    distinct = list(dict.fromkeys(names))
    # Other names take the spare colours first, and then the usual ones that no phase here needs.
    reserved = {PASSING_TIME, *(_COLOUR_OF[name] for name in distinct if name in _COLOUR_OF)}
    unused = [colour for colour in _USUAL if colour not in reserved]
    spare = itertools.cycle([*_SPARE, *unused])
    return {name: _COLOUR_OF.get(name) or next(spare) for name in distinct}


def side_colours(sides: Sequence[str]) -> dict[str, str]:
    """Return a colour for each side. One called `red` is not drawn in blue."""
    claimed_by: dict[str, str] = {}  # if `red` and `orange` claim one colour, the later side has it
    for side in sides:
        if side.lower() in _NAMED_SIDES:
            index = _NAMED_SIDES[side.lower()]
            claimed_by[SIDE_COLOURS[index]] = side
    named = {side: colour for colour, side in claimed_by.items()}
    unclaimed = itertools.cycle(colour for colour in SIDE_COLOURS if colour not in claimed_by)
    return {side: named.get(side) or next(unclaimed) for side in sides}


def ink_on(colour: str) -> str:
    """Return near black or white, whichever reads better on this colour."""
    # The power of 2.2 undoes the gamma of "#rrggbb", to give amounts of light from 0 to 1.
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(colour[1:]))
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue  # the weights of sRGB
    return "#14181f" if luminance > 0.2 else "#ffffff"
