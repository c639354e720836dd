"""This module plays Pathfinder's universal monster rules, printed as a name and some numbers."""

from __future__ import annotations

from des.importer.entry import Keys
from des.importer.templates import Facts

_BURN_ROUNDS = 3


def universal_riders(name: str, facts: Facts) -> list[Keys | str]:
    """Return the riders for energy drain, paralysis or burn, and none for any other name.

    There are also none if the facts are not exactly those that the rule is printed with.
    """
    rider: Keys = {"name": name}
    if name == "energy drain" and facts.keys() <= {"levels", "dc"}:
        return [rider | {"type": "drain", "drain": {"level": facts.get("levels", 1)}}]
    if name == "paralysis" and facts.keys() - {"spares"} == {"dc", "lasts"}:
        return [rider | {"save": "fort", "dc": facts["dc"], "condition": "paralyzed"} | facts]
    if name == "burn" and facts.keys() == {"dc", "dice"}:
        rider |= {"type": "fire", "save": "ref", "dc": facts["dc"]}
        return [f"{facts['dice']} fire", rider | {"then": _burning(facts["dice"], facts["dc"])}]
    return []


def _burning(dice: str, dc: str) -> Keys:
    """Return the effect of being on fire: damage each round, until a save puts the fire out.

    A rider's `every` would not do, as it runs once for each failed save, and fires do not add up.
    """
    save = {"roll": "save", "save": "ref", "against": ["fire"], "with": {"dc": dc}}
    burns = {"harm": dice, "type": "fire"}
    goes_on = {"again": {"burns": "burns + 1"}}
    return {
        "after": "1 round",
        "only_one": "burn",
        "keeps": {"burns": 0},
        "if": f"(target.up or target.dying) and burns < {_BURN_ROUNDS}",
        "then": {
            "if": "burns == 0",  # the save against catching fire counts for the first round
            "then": [burns, goes_on],
            "else": save | {"else": [dict(burns), dict(goes_on)]},
        },
    }


def universal_aura(name: str, facts: Facts, level: int) -> Keys:
    """Return the aura for stench, frightful presence or distraction, and no keys for any other."""
    if "dc" not in facts or not facts.keys() <= {"dc", "within", "lasts"}:
        return {}
    aura: Keys = {"name": name, "within": 30}
    if name == "stench":
        aura |= {"type": "poison", "save": "fort", "condition": "sickened", "lasts": "10 rounds"}
        return aura | facts | {"until_saved": True}
    if name == "frightful presence":
        aura |= {"type": "mind", "save": "will", "condition": "shaken", "lasts": "5d6 rounds"}
        return aura | facts | {"up_to_level": max(1, level - 1), "once": True, "on_own_turn": True}
    if name == "distraction":
        aura |= {"within": 5, "save": "fort", "condition": "nauseated", "lasts": "1 round"}
        return aura | facts
    return {}
