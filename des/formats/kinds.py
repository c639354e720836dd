"""There are four kinds of file, which are told apart by their top-level keys."""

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
_MAX_KEYS_READ = 50


def kinds_of(document: Section) -> list[str]:
    """Return the kinds of file that fit the most keys of a document, allowing for typos.

    Several may tie: a document with only `about` fits all four.
    """
    kinds_by_key = _kinds_by_key()
    votes = Counter(dict.fromkeys(FORMATS, 0))  # each key votes for the kinds that may have it
    for key in map(slug, list(document)[:_MAX_KEYS_READ]):
        known_key = key if key in kinds_by_key else nearest(key, kinds_by_key)
        votes.update(kinds_by_key.get(known_key, []))
    most_votes = max(votes.values())
    return [kind for kind, count in votes.items() if count == most_votes]


@cache
def _kinds_by_key() -> dict[str, list[str]]:
    """Return, for each top-level key, the kinds of file that may have it."""
    kinds: dict[str, list[str]] = {}
    for kind, model in FORMATS.items():
        for key in model.spellings():
            kinds.setdefault(key, []).append(kind)
    return kinds
