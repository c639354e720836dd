"""This module shows results as HTML, for a notebook."""

from __future__ import annotations

import html
from collections.abc import Iterable

from des.show.table import Table


def paragraph(text: str) -> str:
    """Return text as an HTML paragraph."""
    return f"<p>{html.escape(text)}</p>"


def findings(headline: str, tables: Iterable[Table], notes: Iterable[str]) -> str:
    """Return a study's headline, tables and notes as HTML."""
    parts = [
        paragraph(headline),
        *(table._repr_html_() for table in tables),
        *map(paragraph, notes),
    ]
    # The classes keep a notebook from reading $x$ in a name as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
