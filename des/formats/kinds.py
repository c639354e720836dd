"""The four kinds of file, and telling them apart by what is in them."""

from __future__ import annotations

from collections import Counter
from functools import cache

from des.documents.document import Section, slug
from des.documents.problems import nearest
from des.formats.model import Model
from des.formats.order_file import TacticFile
from des.formats.ruleset_file import RulesetFile
from des.formats.scenario_file import CatalogFile, ScenarioFile

FORMATS: dict[str, type[Model]] = {
    "scenario": ScenarioFile,
    "ruleset": RulesetFile,
    "catalog": CatalogFile,
    "tactic": TacticFile,
}
_MOST_KEYS_READ = 50


def kinds_of(document: Section) -> list[str]:
    """Return the kinds that the most of its keys belong to. With only `about`, that is all four."""
    votes = Counter(dict.fromkeys(FORMATS, 0))
    for key in list(document)[:_MOST_KEYS_READ]:
        known = slug(key) if slug(key) in _owners() else nearest(slug(key), _owners())
        votes.update(_owners().get(known, []))
    return [kind for kind, count in votes.items() if count == max(votes.values())]


@cache
def _owners() -> dict[str, list[str]]:
    """Return, for each top-level key, the kinds of file that may have it."""
    keys = {key for model in FORMATS.values() for key in model.spellings()}
    return {key: [kind for kind, m in FORMATS.items() if key in m.spellings()] for key in keys}
