"""A zone is an area of the field in which everyone has a mark."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, final

from des.engine.plan.rules import Mark, Relation, Trigger
from des.engine.state.area import Area
from des.engine.state.pending import Source


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Zone:
    """A zone never changes, so that forks can share it. `effects.zones` replaces it."""

    source: Source
    mark: Mark
    on_entering: Trigger  # gives the mark
    affects: Relation  # whom it affects, in relation to its maker
    area: Area
    caught: list[int] | None  # in place of the area, if the game master said whom it catches
    follows: int  # the combatant that it is centred on, or NOBODY if it stays where it is
    expires: int  # the tick on which it ends
    inside: list[int]  # the combatants who have been given its mark


NO_ZONES: Final[list[Zone]] = []
