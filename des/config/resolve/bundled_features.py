"""This module lends a game's bundled features to a ruleset, and takes back those that nobody has.

They are in the files of `configs/games/GAME/features`. Only the features in use stay in the flat
scenario, so that a log's header does not grow with the number of classes and feats.
"""

from __future__ import annotations

from functools import cache

from des.config.resolve import features, library
from des.documents.cache import Cache
from des.documents.diagnostics import STRICT
from des.documents.document import Section, as_list, merged, section_of, slug, table, text
from des.formats.scenario_file import DEFAULT_GAME

_ruleset_cache = Cache(32)


@cache
def of_game(game: str, has_turns: bool = True) -> Section:
    """Return the features of a bundled game, by name, as they are with turns or on a timeline."""
    found: dict[str, object] = {}
    for path in library.of_game(game, "features").values():
        document = library.read_bundled(path)
        for name in as_list(document.find("unplayed_features")):
            found[name] = table({"left_out": text(features.WHOLLY, name.where)}, name.where)
        for name, feature in section_of(document, "features").items():
            found[name] = _for_timing(feature, has_turns)
    return table(found, None)


def games_with(name: str) -> list[str]:
    """Return the bundled games that have a feature of this name."""
    return [game for game in library.bundled("game") if of_game(game).key(name) is not None]


def added_to(ruleset: Section) -> Section:
    """Return a ruleset with all the bundled features of its game. Its own definitions win."""
    return _ruleset_cache.by_identity((ruleset,), lambda: _added_to(ruleset), STRICT)


def without_unused(ruleset: Section, used: set[str]) -> Section:
    """Return a ruleset without the bundled features whose slugs are not in `used`."""
    bundled = _of_ruleset(ruleset)
    defined = features.defined_in(ruleset)
    unused = [name for name in bundled if slug(name) not in used]
    # One that the ruleset defines in its own way stays, as `tickfight check` should see it.
    kept = defined.without(*(name for name in unused if defined.find(name) is bundled[name]))
    if len(kept) == len(defined):
        return ruleset
    return ruleset.put("features", kept) if kept else ruleset.without("features")


def _added_to(ruleset: Section) -> Section:
    """Return what `added_to` does, with no cache."""
    own = features.defined_in(ruleset)
    bundled = _of_ruleset(ruleset)
    if not own and not bundled:
        return ruleset
    has_turns = ruleset.find("turns") is not None
    timed = {name: _for_timing(feature, has_turns) for name, feature in own.items()}
    return ruleset.put("features", table({**timed, **bundled.without(*own)}, own.where))


def _of_ruleset(ruleset: Section) -> Section:
    """Return the bundled features of a ruleset's game."""
    game = str(ruleset.find("content") or DEFAULT_GAME)
    return of_game(game, ruleset.find("turns") is not None)


def _for_timing(feature: object, has_turns: bool) -> object:
    """Return a feature with its `with_turns`, or else its `on_a_timeline`, merged into it."""
    if not isinstance(feature, Section):
        return feature  # this is reported when the feature is read
    if feature.key("with_turns") is None and feature.key("on_a_timeline") is None:
        return feature
    changes = section_of(feature, "with_turns" if has_turns else "on_a_timeline")
    return merged(feature.without("with_turns", "on_a_timeline"), changes)
