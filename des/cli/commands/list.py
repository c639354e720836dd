"""This module defines the command `tickfight list`."""

from __future__ import annotations

from typing import Annotated

import typer

from des.cli.options import Json
from des.show.terminal import print_json, printable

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
    import textwrap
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
        lines = [heading]
        if topic is not None or heading in _LISTED_IN_FULL:
            width = max(len(entry.name) for entry in entries)
            lines += [f"  {entry.name:{width}}  {entry.about}".rstrip() for entry in entries]
            if heading in LEGENDS:
                lines.append(LEGENDS[heading])
        elif heading in LEGENDS:
            lines.append(f"  {len(entries)} of them: see `tickfight list {heading}`")
        else:
            names = ", ".join(entry.name for entry in entries)
            lines += [f"  {line}" for line in textwrap.wrap(names, 96, break_on_hyphens=False)]
        print(printable("\n".join(lines)))
