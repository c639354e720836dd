"""This module turns plots into the images that a page holds."""

from __future__ import annotations

import base64
from collections.abc import Mapping

from matplotlib.figure import Figure

from des.show.canvas import NARROW, WIDE
from des.show.plots import svg


def images(usual: Mapping[str, Figure], narrow: Mapping[str, Figure]) -> list[dict[str, object]]:
    """Return each plot, given by title, as two images: the usual one, and one for a phone."""
    return [
        {
            "title": title,
            "usual": _data_url(svg(figure)),
            "narrow": _data_url(svg(narrow[title])),
            "is_wide": figure.get_figwidth() > WIDE,
            "narrow_is_wide": narrow[title].get_figwidth() > NARROW,
        }
        for title, figure in usual.items()
    ]


def _data_url(drawing: str) -> str:
    """Return an SVG as a data URL. As an image, a plot keeps its styles and ids to itself."""
    return "data:image/svg+xml;base64," + base64.b64encode(drawing.encode()).decode()
