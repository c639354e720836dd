"""This module makes the page of a log of many fights: its curves, and some fights to replay."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from des.show.canvas import NARROW
from des.show.curves import PLOTS, figure
from des.show.pages.images import images
from des.study.curves.results import CurveSet


def curve_images(sets: Sequence[CurveSet], names: Iterable[str] = PLOTS) -> list[dict[str, object]]:
    """Return these plots of the sets, as the `plots` of `study.html`."""
    titles = {name: PLOTS[name] for name in names}
    usual = {title: figure(sets, name) for name, title in titles.items()}
    return images(usual, {title: figure(sets, name, NARROW) for name, title in titles.items()})
