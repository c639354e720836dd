"""This module reads catalog files into layers, in which entries are found by slug."""

from __future__ import annotations

from functools import cache

from des.config.resolve import library
from des.documents.diagnostics import STRICT, Diagnostics
from des.documents.document import Section, as_list, as_table, slug, table, text, where_of
from des.formats import values
from des.formats.model import correct_keys
from des.formats.scenario_file import CatalogFile

Layer = dict[str, dict[str, Section]]  # one catalog's entries, by section and then by slug


@cache
def shared_layer() -> Layer:
    """Return the bundled catalog, indexed by section and slug."""
    return index_by_slug(
        [library.read_bundled(path) for path in library.bundled("catalog").values()], STRICT
    )


@cache
def game_layer(game: str) -> Layer:
    """Return a bundled game's own catalog, indexed by section and slug."""
    paths = library.of_game(game, "catalog").values()
    return index_by_slug([library.read_bundled(path) for path in paths], STRICT)


def index_by_slug(documents: list[Section], diagnostics: Diagnostics) -> Layer:
    """Index the entries of some catalogs by section and by slug. A later catalog wins."""
    layer: Layer = {}
    for document in documents:
        document = correct_keys(
            document, CatalogFile.spellings().values(), CatalogFile.what, diagnostics
        )
        # These spells get an entry with no effect, so that naming one is reported but is no error.
        for name in as_list(document.find("unplayed_spells")):
            with diagnostics.continue_on_error():
                known_by_name = table({"left_out": text("all of it", None)}, where_of(name))
                spells = layer.setdefault("spells", {})
                spells.setdefault(slug(values.name(name)), known_by_name)
        for section, entries in document.without("about", "unplayed_spells").items():
            with diagnostics.continue_on_error():
                named = {
                    slug(name): entry for name, entry in as_table(entries, f"`{section}`").items()
                }
                layer.setdefault(slug(section), {}).update(named)
    return layer


def bundled_entries(game: str, section: str) -> dict[str, Section]:
    """Return a section's entries by slug, from the shared catalog and a game's, which wins."""
    return shared_layer().get(section, {}) | game_layer(game).get(section, {})
