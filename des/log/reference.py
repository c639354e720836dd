"""The log's JSON Schema and reference page. `python -m des.log.reference` writes them to docs/."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from des.log.events import COMMON, EVENTS, JSON_TYPES, Field
from des.version import LOG_FORMAT

PAGE, SCHEMA = "log.md", "log.schema.json"
MARK = (
    "<!-- From here on, `python -m des.log.reference` writes the page from des/log/events.py. -->"
)


def schema() -> dict[str, Any]:
    """What one line of a log may be."""

    def shape(fields: Iterable[Field]) -> dict[str, Any]:
        properties = {
            field.name: {
                "type": [JSON_TYPES[field.type], "null"]
                if field.nullable
                else JSON_TYPES[field.type],
                "description": field.about,
            }
            for field in fields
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


def page(old: str) -> str:
    """The page with its introduction kept, and its tables written afresh."""

    def table(fields: Iterable[Field]) -> str:
        rows = (f"| `{one.name}` | {JSON_TYPES[one.type]} | {one.about} |" for one in fields)
        return "\n".join(["| Field | Type | Is |", "|---|---|---|", *rows])

    parts = [old.partition(MARK)[0] + MARK, "## Every line", table(COMMON), "## Events"]
    parts.append(", ".join(f"[`{event}`](#{event})" for event in EVENTS))
    for event, kind in EVENTS.items():
        parts += [f"### `{event}`", kind.about, table(kind.fields)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    docs = Path("docs")
    (docs / PAGE).write_text(page((docs / PAGE).read_text("utf-8")), "utf-8")
    (docs / SCHEMA).write_text(json.dumps(schema(), indent=2) + "\n", "utf-8")
