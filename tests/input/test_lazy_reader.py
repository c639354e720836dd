"""A bundled catalog that is parsed an entry at a time is the same as one that is parsed whole."""

import pytest

from des.config.resolve import catalog_layers, library
from des.documents.diagnostics import STRICT
from des.documents.document import where_of
from des.documents.lazy_reader import LazyFile


def with_places(value):
    if isinstance(value, dict):
        parts = [(with_places(key), with_places(item)) for key, item in value.items()]
    elif isinstance(value, list):
        parts = [with_places(item) for item in value]
    else:
        parts = value
    return where_of(value), parts


@pytest.mark.parametrize("game", [None, *library.bundled("game")])
def test_each_bundled_entry_has_the_values_and_lines_of_the_whole_file(game):
    paths = library.of_game(game, "catalog") if game else library.bundled("catalog")
    whole = catalog_layers.index_by_slug([*map(library.read_bundled, paths.values())], STRICT)
    lazy = catalog_layers.game_layer(game) if game else catalog_layers.shared_layer()
    assert lazy.keys() == whole.keys()
    for section, entries in whole.items():
        assert list(lazy[section]) == list(entries)
        for name in reversed(list(entries)):  # so that an alias is met before its anchor
            assert with_places(lazy[section][name]) == with_places(entries[name])


def test_only_the_entry_that_is_wanted_and_those_of_its_anchors_are_parsed(tmp_path):
    path = tmp_path / "catalog.yaml"
    path.write_text(
        "spells:\n"
        "  first: {range: &near 5}\n"
        "  second: {range: &near 10}\n"
        "  longer: {range: &nearest 1}\n"
        "  broken: {range: [\n"
        "  wanted:\n"
        "    range: *near\n"
        "    damage: 2*level\n"
    )
    wanted = LazyFile(path, ["spells"]).entries["spells"]["wanted"]()
    assert wanted == {"range": "10", "damage": "2*level"}
    assert [value.where.line for value in wanted.values()] == [3, 8]
