"""This module imports pasted stat blocks, for `tickfight import` and a member's `stat_block`."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from des.config.resolve import bundled_features, house_rules
from des.config.resolve.catalog_layers import bundled_entries
from des.documents.diagnostics import Diagnostics, collect_errors
from des.documents.document import Section, from_python
from des.documents.problems import InputError, Problem, Where, input_error
from des.formats import values
from des.wording import listed

if TYPE_CHECKING:
    from des.importer.creatures import Creature
    from des.importer.entry import Known


def creatures_from(texts: list[tuple[str, Where]]) -> list[Creature]:
    """Return the creatures in these (text, place) pairs, and raise if any cannot be read."""
    creatures, skipped = readable_creatures(texts)
    if skipped:
        raise InputError(*skipped)
    return creatures


def readable_creatures(texts: list[tuple[str, Where]]) -> tuple[list[Creature], list[Problem]]:
    """Return the creatures that can be read, and the problems of the rest. Raise if none can."""
    # Only those who paste a block wait for the importer to load.
    from des.importer.creatures import creatures_of

    with collect_errors() as diagnostics:
        creatures, skipped = creatures_of(texts, _known, diagnostics)
        # If the import fails as a whole, the skipped blocks are reported with its other errors.
        if not creatures or diagnostics.has_errors:
            for problem in skipped:
                diagnostics.record(InputError(problem))
    return creatures, skipped


def member_from(stat_block: object, diagnostics: Diagnostics) -> Section:
    """Import a pasted stat block as the keys of a member, and warn of anything that was guessed."""
    written = values.word(stat_block)
    where = written.where or Where("stat_block")
    creature = _only_creature(str(written), where)
    if guessed := creature.entry.get("guessed"):
        diagnostics.warn(f"guessed for {creature.name}: {'; '.join(guessed)}")
    member: Section = from_python(creature.entry, replace(where, pasted=True))
    return member


@lru_cache(maxsize=256)
def _only_creature(written: str, where: Where) -> Creature:
    """Import the text of one stat block, and refuse a text that holds several."""
    creatures = creatures_from([(written, where)])
    if len(creatures) > 1:
        cause = (
            f"`stat_block` holds more than one: {listed([creature.name for creature in creatures])}"
        )
        raise input_error(where, cause, "Give each a member of its own")
    return creatures[0]


@cache
def _known(game: str) -> Known:
    """Return what the importer has to know of a bundled game: its catalog, features and sheet."""
    from des.importer.entry import Known

    weapons = bundled_entries(game, "weapons")
    features = bundled_features.of_game(game)
    spells = bundled_entries(game, "spells")
    return Known(game, weapons, spells, features, house_rules.default_sheet())
