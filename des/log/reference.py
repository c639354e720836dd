"""`python -m des.log.reference` writes the log's JSON Schema and reference page to docs/."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from des.log.events import COMMON, EVENTS, JSON_TYPES, TYPES, EventKind, Field
from des.version import LOG_FORMAT

PAGE, SCHEMA = "log.md", "log.schema.json"
MARK = (
    "<!-- From here on, `python -m des.log.reference` writes the page from des/log/events.py. -->"
)


def schema() -> dict[str, Any]:
    """Return the JSON Schema of one line of a log."""

    def required_properties(fields: Iterable[Field]) -> dict[str, Any]:
        properties = {}
        for field in fields:
            json_type = JSON_TYPES[field.type]
            properties[field.name] = {
                "type": [json_type, "null"] if field.nullable else json_type,
                "description": field.about,
            }
        return {"required": list(properties), "properties": properties}

    common = required_properties(COMMON)
    common["properties"]["event"]["enum"] = list(EVENTS)
    kinds = {
        event: {"description": kind.about, **required_properties(kind.fields)}
        for event, kind in EVENTS.items()
    }
    kinds["header"]["properties"]["format"]["const"] = LOG_FORMAT
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of a Tickfight log, format {LOG_FORMAT}",
        "type": "object",
        **common,
        # A line must also match the definition, in `$defs`, of its own kind of event.
        "allOf": [
            {
                "if": {"properties": {"event": {"const": event}}},
                "then": {"$ref": f"#/$defs/{event}"},
            }
            for event in EVENTS
        ],
        "unevaluatedProperties": False,
        "$defs": kinds,
    }


def page(old_page: str) -> str:
    """Return the reference page with its introduction kept and its tables rewritten.

    A field that means the same in several events is explained once, under "Usual meanings".
    """
    usual = _usual_meanings()
    introduction = old_page.partition(MARK)[0]
    event_rows = [
        (f"`{event}`", kind.about, _fields_cell(kind, usual)) for event, kind in EVENTS.items()
    ]
    type_rows = [(name, _fields_of_type(kind)) for kind, name in JSON_TYPES.items()]
    parts = [
        introduction + MARK,
        "## Every line",
        _table_of_meanings(COMMON),
        "## Events",
        "A field that is only named here has its [usual meaning](#usual-meanings).",
        _table(("Event", "Means", "Fields"), event_rows),
        "## Usual meanings",
        _table_of_meanings(usual[name] for name in sorted(usual)),
        "## Types",
        _table(("Type", "Fields"), type_rows),
    ]
    return "\n\n".join(parts) + "\n"


def _usual_meanings() -> dict[str, Field]:
    """Return the commonest meaning of each field's name, if at least two events share one."""
    fields = [field for kind in EVENTS.values() for field in kind.fields]
    usual: dict[str, Field] = {}
    for field, event_count in Counter(fields).most_common():
        if event_count > 1:
            usual.setdefault(field.name, field)
    return usual


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a table in Markdown."""

    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |"

    rule = "|---" * len(headings) + "|"
    return "\n".join([line(headings), rule, *map(line, rows)])


def _table_of_meanings(fields: Iterable[Field]) -> str:
    """Return a Markdown table with the name and the description of each field."""
    return _table(("Field", "Is"), ((f"`{field.name}`", field.about) for field in fields))


def _fields_cell(kind: EventKind, usual: dict[str, Field]) -> str:
    """Return a table cell that names an event's usual fields, and then explains each other one."""
    usual_names, explained = [], []
    for field in kind.fields:
        if usual.get(field.name) == field:
            usual_names.append(f"`{field.name}`")
        else:
            explained.append(f"`{field.name}`: {field.about}")
    return "<br>".join(filter(None, [", ".join(usual_names), *explained]))


def _fields_of_type(kind: type) -> str:
    """Return a table cell that lists the fields whose values have this type."""
    return ", ".join(f"`{name}`" for name in sorted(TYPES) if TYPES[name] is kind)


if __name__ == "__main__":
    docs = Path("docs")
    (docs / PAGE).write_text(page((docs / PAGE).read_text("utf-8")), "utf-8")
    (docs / SCHEMA).write_text(json.dumps(schema(), indent=2) + "\n", "utf-8")
