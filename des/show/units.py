"""This module finds the units of what a study varies and measures, for the axes of plots."""

from __future__ import annotations

from des.config.scenario import Scenario
from des.documents.document import slug

_BY_KEY = {
    "feet": "distance range reach area frontage within",
    "feet a round": "speed",
    "hit points": "hp damage damage-taken healing",
    "seconds": "seconds",
    "ticks": "ticks ticks-lost",
}
_UNITS = {key: unit for unit, keys in _BY_KEY.items() for key in keys.split()}


def with_unit(name: str, scenario_text: str = "") -> str:
    """Return a PATH or a measure, and its unit if it has one that its name does not give.

    So `distance` becomes "distance (feet)". The unit of a `rules.` PATH needs `scenario_text`.
    """
    *owners, key = map(slug, name.split("."))
    is_single_name = " " not in name  # and not a formula such as "damage / seconds"
    unit = _UNITS.get(key, "") if is_single_name else ""
    is_rule = bool(owners) and owners[0] == "rules"
    if is_rule and scenario_text:
        unit = _unit_of_rule(owners[-1], key, Scenario.from_text(scenario_text))
    return f"{name} ({unit})" if unit and unit != key else name


def _unit_of_rule(owner: str, key: str, scenario: Scenario) -> str:
    """Return the unit of the rule whose PATH ends in `owner.key`, or "" if it is unknown.

    Only a phase's length, such as `longbow.aim`, has a known unit: the ruleset's ticks.
    """
    file = scenario.built.ruleset.file
    phases = {
        (slug(name), slug(phase))
        for name, action in file.actions.items()
        for phase in action.phases
    }
    return f"{file.words.tick}s" if (owner, key) in phases else ""
