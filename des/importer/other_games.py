"""This module refuses the stat blocks of games that Tickfight does not have."""

from __future__ import annotations

import re

from des.documents.problems import Where, input_error
from des.importer.facts import FACTS, any_of

_SIGNS = {
    # Each sign is a pattern in facts.yaml for a line that only that game prints.
    game: re.compile(any_of(signs), re.MULTILINE)
    for game, signs in FACTS["other_games"].items()
}
_FIX = (
    "Blocks of fifth edition, Pathfinder's first edition, 3.5, B/X and AD&D are read."
    " Convert it to one of those, or write its keys by hand"
)


def refuse_other_games(subject: str, written: str, where: Where) -> None:
    """Raise an error about `subject` if the text is a block of a game that Tickfight lacks."""
    for game, sign in _SIGNS.items():
        if sign.search(written):
            cause = f"{subject} is in the layout of {game}, a game that Tickfight does not have"
            raise input_error(where, cause, _FIX)
