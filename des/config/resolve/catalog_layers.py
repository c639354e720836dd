"""This module reads catalog files into layers, in which entries are found by slug."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path

from des.config.resolve import library
from des.documents.diagnostics import Diagnostics
from des.documents.document import Section, as_list, as_table, slug, table, text, where_of
from des.documents.lazy_reader import LazyFile
from des.formats import values
from des.formats.model import correct_keys
from des.formats.scenario_file import CatalogFile

Layer = Mapping[str, Mapping[str, Section]]  # one catalog's entries, by section and then by slug
_SECTIONS = ("creatures", "weapons", "armors", "spells", "items")


class _LazyEntries(Mapping[str, Section]):
    """One section of a bundled catalog, in which an entry is parsed when it is first looked up."""

    def __init__(self) -> None:
        self.readers: dict[str, Callable[[], Section]] = {}

    def __getitem__(self, name: str) -> Section:
        return self.readers[name]()

    def __contains__(self, name: object) -> bool:
        return name in self.readers

    def __iter__(self) -> Iterator[str]:
        return iter(self.readers)

    def __len__(self) -> int:
        return len(self.readers)


@cache
def shared_layer() -> dict[str, _LazyEntries]:
    """Return the bundled catalog, indexed by section and slug."""
    return _bundled_layer(library.bundled("catalog").values())


@cache
def game_layer(game: str) -> dict[str, _LazyEntries]:
    """Return a bundled game's own catalog, indexed by section and slug."""
    return _bundled_layer(library.of_game(game, "catalog").values())


def _bundled_layer(paths: Iterable[Path]) -> dict[str, _LazyEntries]:
    """Return what `index_by_slug` would for these bundled files, but with no entry parsed yet."""
    layer: dict[str, _LazyEntries] = {}
    for path in paths:
        file = LazyFile(path, _SECTIONS)
        for name in as_list(file.without_entries("about").find("unplayed_spells")):
            spells = layer.setdefault("spells", _LazyEntries())
            spells.readers.setdefault(slug(name), partial(_unplayed_spell, name))
        for section, readers in file.entries.items():
            by_slug = {slug(name): read for name, read in readers.items()}
            layer.setdefault(section, _LazyEntries()).readers.update(by_slug)
    return layer


def _unplayed_spell(name: str) -> Section:
    """Return an entry with no effect, so that naming this spell is reported but is no error."""
    return table({"left_out": text("all of it", None)}, where_of(name))


def index_by_slug(documents: list[Section], diagnostics: Diagnostics) -> Layer:
    """Index the entries of some catalogs by section and by slug. A later catalog wins."""
    layer: dict[str, dict[str, Section]] = {}
    for document in documents:
        document = correct_keys(
            document, CatalogFile.spellings().values(), CatalogFile.what, diagnostics
        )
        for name in as_list(document.find("unplayed_spells")):
            with diagnostics.continue_on_error():
                spells = layer.setdefault("spells", {})
                spells.setdefault(slug(values.name(name)), _unplayed_spell(name))
        for section, entries in document.without("about", "unplayed_spells").items():
            with diagnostics.continue_on_error():
                named = {
                    slug(name): entry for name, entry in as_table(entries, f"`{section}`").items()
                }
                layer.setdefault(slug(section), {}).update(named)
    return layer


def bundled_entries(game: str, section: str) -> Mapping[str, Section]:
    """Return a section's entries by slug, from the shared catalog and a game's, which wins."""
    entries = _LazyEntries()
    for layer in (shared_layer(), game_layer(game)):
        entries.readers |= layer.get(section, _LazyEntries()).readers
    return entries
