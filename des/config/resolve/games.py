"""This module settles which game a scenario is played under, and which its creatures are of."""

from __future__ import annotations

from contextlib import suppress

from des.config.resolve import guests, house_rules, library
from des.config.resolve.catalog import Catalog
from des.documents.diagnostics import Diagnostics, collect_errors
from des.documents.document import Section, Text, row, slug, table_or_empty, text
from des.documents.problems import InputError
from des.formats.scenario_file import DEFAULT_GAME


def games_of_members(scenario: Section, catalog: Catalog) -> dict[str, Text]:
    """Return the game of each member that has one, by the member's name.

    A mistake in a member is ignored here, as it is reported when the member is filled in.
    """
    games: dict[str, Text] = {}
    for side in table_or_empty(scenario.find("sides")).values():
        members = table_or_empty(table_or_empty(side).find("members"))
        for name, member in members.items():
            with suppress(InputError), collect_errors() as ignored:
                if isinstance(game := catalog.game_of(member, ignored), Text):
                    games[name] = game
    return games


def chosen_game(scenario: Section, member_games: dict[str, Text]) -> object:
    """Return the game to play under, as it is written, or None to leave that to the ruleset.

    The scenario's own `game` comes first. Failing that, if all the members that name a game name
    the same one, and the ruleset suits any game, that one is chosen.
    """
    written = scenario.find("game")
    members_agree = len(set(map(slug, member_games.values()))) == 1
    if written is not None or not members_agree:
        return written
    with suppress(InputError), collect_errors() as ignored:  # a bad ruleset is reported later
        ruleset = scenario.find("ruleset")
        if ruleset is None or _suits_any_game(ruleset, ignored):
            return next(iter(member_games.values()))
    return None


def catalog_for(scenario: Section, member: object, diagnostics: Diagnostics) -> Catalog:
    """Return the catalog that fills in a member: that of its own game, or else the scenario's."""
    catalog = Catalog.of(scenario, diagnostics)
    game = catalog.game_of(member, diagnostics)
    if game is None:
        game = chosen_game(scenario, games_of_members(scenario, catalog))
    return catalog.in_game(content_of(game, diagnostics))


def with_guests(
    ruleset: Section, member_games: dict[str, Text], diagnostics: Diagnostics
) -> Section:
    """Return the ruleset with `guests`: the games of members that were made for another game.

    The user is warned of each such game, and the ruleset gains the keys that its members need.
    """
    own_game = ruleset.find("game") or DEFAULT_GAME
    names_by_game: dict[str, list[str]] = {}
    for name, game in member_games.items():
        with diagnostics.continue_on_error():
            content = content_of(game, diagnostics)
            if content != (ruleset.find("content") or DEFAULT_GAME):
                names_by_game.setdefault(content, []).append(name)
    for content, names in names_by_game.items():
        diagnostics.warn(
            f"{', '.join(names)}: made for {content}, whose spells and gear are used."
            f" Rolls, saves, dying and conditions are those of {own_game},"
            " and a condition that it lacks may do less than in the creature's own game"
        )
    is_listed_already = list(names_by_game) == ruleset.find("guests")  # as in a stored ruleset
    if not names_by_game or is_listed_already:
        return ruleset
    guest_games = row([text(content, None) for content in names_by_game], None)
    return guests.with_guest_keys(ruleset.put("guests", guest_games))


def content_of(game: object, diagnostics: Diagnostics) -> str:
    """Return the name of the bundled game whose catalog and conditions a game uses."""
    gathered = house_rules.gather_game(game, diagnostics)
    return DEFAULT_GAME if gathered is None else str(gathered.find("content") or DEFAULT_GAME)


def _suits_any_game(ruleset: object, diagnostics: Diagnostics) -> bool:
    """Return whether a ruleset can be played under any game, because it extends plain d20."""
    if isinstance(ruleset, Text) and slug(ruleset) in library.bundled("ruleset"):
        return True  # every bundled ruleset does
    if isinstance(ruleset, Section) and ruleset.find("extends") is None:
        return False  # it is complete in itself, as a stored one is
    is_over_d20: bool = house_rules.gather(ruleset, diagnostics).find("game") == DEFAULT_GAME
    return is_over_d20
