"""This module makes JSON Schemas of the file formats, for completion in editors."""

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

_NULL = {"type": "null"}
# These are the catalog sections in which each model's `base` is looked for.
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
    json_schema = FORMATS[slug(kind)].model_json_schema(schema_generator=_AsWritten)
    return {"$schema": _AsWritten.schema_dialect, **json_schema, "title": f"Tickfight {slug(kind)}"}


class _AsWritten(GenerateJsonSchema):
    """This generator allows short forms: a name for a mapping, an item for a list, empty values."""

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        """Return a model's schema, with its short forms and the names that an editor can offer."""
        model: Any = schema["cls"]
        json_schema = super().model_schema(schema)
        json_schema["additionalProperties"] = model.takes_own_keys
        may_be_word = model.short_for or model in (EffectFile, RiderFile)  # as in `then: leave`
        json_schema["type"] = ["object", "null"]
        if may_be_word:
            json_schema["type"] += ["string", "number"]
        if model is MemberFile:  # the keys of its sheet are the game's, and not the model's
            declared = house_rules.default_sheet().items()
            json_schema["properties"] |= {
                key: {"description": str(key_file.about)} for key, key_file in declared
            }
        _add_examples(json_schema, model)
        return json_schema

    def function_plain_schema(
        self, schema: core_schema.PlainValidatorFunctionSchema
    ) -> JsonSchemaValue:
        """Describe a value that has its own reader by the forms in which it may be written."""
        return self.generate_inner(TypeAdapter(schema["metadata"]["written"]).core_schema)

    def list_schema(self, schema: core_schema.ListSchema) -> JsonSchemaValue:
        """Allow a single item wherever a list is allowed."""
        json_schema = super().list_schema(schema)
        return {"anyOf": [json_schema, json_schema["items"]]}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """Allow an empty value for any key that has a default."""
        # The models' defaults only stand for "not written", so they are left out.
        json_schema = self.generate_inner(schema["schema"])
        if not json_schema:  # an empty schema allows anything already
            return json_schema
        return {"anyOf": [json_schema, _NULL]}

    def field_title_should_be_set(self, schema: object) -> bool:
        """Leave titles out of the schema."""
        return False


def _add_examples(json_schema: JsonSchemaValue, model: Any) -> None:
    """Add to a model's schema the bundled names that an editor can offer for its keys."""
    names = {
        "base": Catalog(STRICT).names(*_BASES.get(model.__name__, ())),
        "game": list(library.bundled("game")),
        "ruleset": list(library.bundled("ruleset")),
        "agent": list(library.bundled("agent")),
    }
    for key in names.keys() & json_schema["properties"].keys():
        json_schema["properties"][key]["examples"] = names[key]
    if model.short_for == "base":  # `longbow` may be written for `{base: longbow}`
        json_schema["examples"] = names["base"]
