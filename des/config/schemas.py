"""JSON Schemas of the file formats, for completion in editors."""

from __future__ import annotations

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from des.config.resolve import house_rules, library
from des.config.resolve.catalog import Catalog
from des.documents.diagnostics import STRICT
from des.documents.document import slug
from des.documents.problems import unknown
from des.formats.effect_file import EffectFile
from des.formats.kinds import FORMATS
from des.formats.rider_file import RiderFile
from des.formats.scenario_file import MemberFile

_NOTHING = {"type": "null"}
_BASES = {
    "MemberFile": ("creatures",),
    "WeaponFile": ("weapons",),
    "ArmorFile": ("armors",),
    "SpellFile": ("spells", "items"),
}


def schema(kind: str) -> dict[str, Any]:
    """Return the JSON Schema of a scenario, ruleset, catalog or tactic."""
    if slug(kind) not in FORMATS:
        raise unknown(kind, "kind of file", FORMATS)
    found = FORMATS[slug(kind)].model_json_schema(schema_generator=_AsWritten)
    return {"$schema": _AsWritten.schema_dialect, **found, "title": f"Tickfight {slug(kind)}"}


class _AsWritten(GenerateJsonSchema):
    """Adds the short forms: a name for a mapping, one item for a list, and empty values."""

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        """Return a model's schema, with its short forms and the names that an editor can offer."""
        model: Any = schema["cls"]
        found = super().model_schema(schema)
        found["additionalProperties"] = model.takes_own_keys
        may_be_word = model.short_for or model in (EffectFile, RiderFile)  # as in `then: leave`
        found["type"] = ["object", "null", *(["string", "number"] if may_be_word else [])]
        if model is MemberFile:
            declared = house_rules.default_sheet().items()
            found["properties"] |= {key: {"description": str(one.about)} for key, one in declared}
        names = {
            "base": Catalog(STRICT).names(*_BASES.get(model.__name__, ())),
            "game": list(library.bundled("game")),
            "ruleset": list(library.bundled("ruleset")),
            "agent": list(library.bundled("agent")),
        }
        for key in names.keys() & found["properties"].keys():
            found["properties"][key]["examples"] = names[key]
        return found | ({"examples": names["base"]} if model.short_for == "base" else {})

    def function_plain_schema(
        self, schema: core_schema.PlainValidatorFunctionSchema
    ) -> JsonSchemaValue:
        """Describe a value that has its own reader by the forms in which it may be written."""
        return self.generate_inner(TypeAdapter(schema["metadata"]["written"]).core_schema)

    def list_schema(self, schema: core_schema.ListSchema) -> JsonSchemaValue:
        """Allow a single item wherever a list is allowed."""
        found = super().list_schema(schema)
        return {"anyOf": [found, found["items"]]}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """Allow an empty value for any key that has a default."""
        # The models' defaults only stand for "not written", so they are left out.
        found = self.generate_inner(schema["schema"])
        return found and {"anyOf": [found, _NOTHING]}

    def field_title_should_be_set(self, schema: object) -> bool:
        """Leave titles out of the schema."""
        return False
