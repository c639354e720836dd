"""`python -m des.log.reference` writes the log's JSON Schema and reference page to docs/."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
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

    def shape(fields: Iterable[Field]) -> dict[str, Any]:
        properties = {}
        for field in fields:
            json_type = JSON_TYPES[field.type]
            properties[field.name] = {
                "type": [json_type, "null"] if field.nullable else json_type,
                "description": field.about,
            }
        return {"required": list(properties), "properties": properties}

    common = shape(COMMON)
    common["properties"]["event"]["enum"] = list(EVENTS)
    kinds = {
        event: {"description": kind.about, **shape(kind.fields)} for event, kind in EVENTS.items()
    }
    kinds["header"]["properties"]["format"]["const"] = LOG_FORMAT
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"One line of a Tickfight log, format {LOG_FORMAT}",
        "type": "object",
        **common,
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
    fields = [field for kind in EVENTS.values() for field in kind.fields]
    usual: dict[str, Field] = {}  # for each name, the meaning that most events share
    for field, event_count in Counter(fields).most_common():
        if event_count > 1:
            usual.setdefault(field.name, field)

    def table(heading: str, rows: Iterable[Iterable[str]]) -> str:
        rule = "|---" * (heading.count("|") + 1) + "|"
        return "\n".join([f"| {heading} |", rule, *(f"| {' | '.join(row)} |" for row in rows)])

    def meanings(shown: Iterable[Field]) -> str:
        return table("Field | Is", ((f"`{field.name}`", field.about) for field in shown))

    def fields_cell(kind: EventKind) -> str:
        usual_names, explained = [], []
        for field in kind.fields:
            if usual.get(field.name) == field:
                usual_names.append(f"`{field.name}`")
            else:
                explained.append(f"`{field.name}`: {field.about}")
        return "<br>".join(filter(None, [", ".join(usual_names), *explained]))

    def of_type(kind: type) -> str:
        return ", ".join(f"`{name}`" for name in sorted(TYPES) if TYPES[name] is kind)

    parts = [
        old_page.partition(MARK)[0] + MARK,
        "## Every line",
        meanings(COMMON),
        "## Events",
        "A field that is only named here has its [usual meaning](#usual-meanings).",
        table(
            "Event | Means | Fields",
            ((f"`{event}`", kind.about, fields_cell(kind)) for event, kind in EVENTS.items()),
        ),
        "## Usual meanings",
        meanings(usual[name] for name in sorted(usual)),
        "## Types",
        table("Type | Fields", ((name, of_type(kind)) for kind, name in JSON_TYPES.items())),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    docs = Path("docs")
    (docs / PAGE).write_text(page((docs / PAGE).read_text("utf-8")), "utf-8")
    (docs / SCHEMA).write_text(json.dumps(schema(), indent=2) + "\n", "utf-8")
