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
    "scenarios, games, rulesets, agents, weapons, armors, spells, items, creatures, measures, facts"
)
_LISTED_IN_FULL = ("scenarios", "games", "rulesets", "agents")


def command(
    topic: Annotated[str | None, typer.Argument(metavar="[TOPIC]", help=_TOPICS)] = None,
    game: Annotated[str | None, typer.Option(help="Whose gear and creatures to show.")] = None,
    json: Json = False,
) -> None:
    """Show what is bundled, and the names that measures and conditions can use."""
    from dataclasses import asdict

    from des.config.contents import LEGENDS, TOPICS, contents, topic_named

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
        elif heading in LEGENDS:  # its names mean little without their descriptions
            lines = [f"  {len(entries)} of them: see `tickfight list {heading}`"]
        else:
            lines = _names_only(entries)
        print(printable("\n".join([heading, *lines])))


def _described(entries: list[Entry]) -> list[str]:
    """Return a line for each entry, with the descriptions lined up in a column."""
    width = max(len(entry.name) for entry in entries)
    return [f"  {entry.name:{width}}  {entry.about}".rstrip() for entry in entries]


def _names_only(entries: list[Entry]) -> list[str]:
    """Return the names of the entries as the lines of one indented paragraph."""
    import textwrap

    names = ", ".join(entry.name for entry in entries)
    return [f"  {line}" for line in textwrap.wrap(names, _WRAP_WIDTH, break_on_hyphens=False)]
