"""This module puts what `verify` found into words."""

from __future__ import annotations

import orjson

from des.study.verify import VerdictData
from des.version import VERSION
from des.wording import counted

_MAX_LINE_SHOWN = 1000  # characters


def describe(verdict: VerdictData) -> str:
    """Return the text that the `verify` command prints."""
    return "\n".join(filter(None, [_finding(verdict), verdict.loss]))


def _finding(verdict: VerdictData) -> str:
    """Return a message that the log replays identically, or where it first differs."""
    if other := verdict.other_version:
        return (
            f"{verdict.log}: written by Tickfight {other}, which plays its fights differently"
            f" from this version, {VERSION}. Only {other} can verify it"
        )
    difference = verdict.difference
    if difference is None:
        matched = f"{counted(verdict.fights, 'fight')} and {verdict.events:,} events"
        but = ", but the log is incomplete" if verdict.loss else ""
        return f"{verdict.log}: {matched} replay identically{but}"
    where = f"fight {difference.replayed['fight']} of variant {difference.replayed['variant']}"
    opens_a_fight = difference.logged.get("seq") == 0
    if "fight" in difference.fields and opens_a_fight:
        what = "another fight is in its place, so a fight is missing or doubled"
    elif "event" in difference.fields:
        what = "event"  # it is another kind of event, so its other fields are bound to differ
    else:
        what = ", ".join(difference.fields)
    return (
        f"{verdict.log}:{difference.line}: line {difference.line} differs, in {where}: {what}\n"
        f"  logged:   {orjson.dumps(difference.logged).decode()[:_MAX_LINE_SHOWN]}\n"
        f"  replayed: {orjson.dumps(difference.replayed).decode()[:_MAX_LINE_SHOWN]}"
    )
