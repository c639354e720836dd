"""This module defines the command `tickfight list`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from des.cli.options import Json
from des.show.terminal import print_json, printable

if TYPE_CHECKING:
    from des.config.contents import Entry

_WRAP_WIDTH = 96  # columns
_TOPICS = (
    "scenarios, games, rulesets, agents, classes, features, weapons, armors, spells, items,"
    " creatures, measures, facts"
)
_LISTED_IN_FULL = ("scenarios", "games", "rulesets", "agents")


def command(
    topic: Annotated[str | None, typer.Argument(metavar="[TOPIC]", help=_TOPICS)] = None,
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help="A class, feature or spell to show in full."),
    ] = None,
    game: Annotated[
        str | None, typer.Option(help="Whose classes, features and gear to show.")
    ] = None,
    json: Json = False,
) -> None:
    """Show what is bundled, and the names that measures and conditions can use."""
    from dataclasses import asdict

    from des.config.contents import LEGENDS, TOPICS, contents, topic_named

    if topic is not None and name is not None:
        _show_in_full(topic, name, game, json)
        return
    topics = TOPICS if topic is None else [topic_named(topic)]
    by_topic = {heading: contents(heading, game) for heading in topics}
    if json:
        print_json(
            {heading: [asdict(entry) for entry in entries] for heading, entries in by_topic.items()}
        )
        return
    for heading, entries in by_topic.items():
        # With no topic named, the long lists are abridged.
        if topic is not None or heading in _LISTED_IN_FULL:
            lines = _described(entries)
            if heading in LEGENDS:
                lines.append(LEGENDS[heading])
        elif heading in (*LEGENDS, "features"):  # its names mean little without their descriptions
            lines = [f"  {len(entries)} of them: see `tickfight list {heading}`"]
        else:
            lines = _names_only(entries)
        if heading in ("classes", "features") and game is None:
            lines.append(
                "Each game has its own: add --game, with a name from `tickfight list games`."
            )
        print(printable("\n".join([heading, *lines])))


def _show_in_full(topic: str, name: str, game: str | None, json: bool) -> None:
    """Print one class, feature or catalog entry, with long lines wrapped."""
    import textwrap
    from dataclasses import asdict

    from des.config.contents import describe

    description = describe(topic, name, game)
    if json:
        print_json(asdict(description))
        return
    for line in description.lines():
        wrapped = textwrap.fill(
            line, _WRAP_WIDTH, subsequent_indent=" " * 6, break_on_hyphens=False
        )
        print(printable(wrapped))


def _described(entries: list[Entry]) -> list[str]:
    """Return a line for each entry, with the descriptions lined up in a column."""
    width = max((len(entry.name) for entry in entries), default=0)
    return [f"  {entry.name:{width}}  {entry.about}".rstrip() for entry in entries]


def _names_only(entries: list[Entry]) -> list[str]:
    """Return the names of the entries as the lines of one indented paragraph."""
    import textwrap

    names = ", ".join(entry.name for entry in entries)
    return [f"  {line}" for line in textwrap.wrap(names, _WRAP_WIDTH, break_on_hyphens=False)]
