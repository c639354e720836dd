"""This module plays Pathfinder's universal monster rules, printed as a name and some numbers."""

from __future__ import annotations

from des.importer.entry import Keys
from des.importer.templates import Facts


def universal_riders(name: str, facts: Facts) -> list[Keys | str]:
    """Return the riders for energy drain, paralysis or burn, and none for any other name."""
    rider: Keys = {"name": name}
    if name == "energy drain" and facts.keys() <= {"levels", "dc"}:
        return [rider | {"type": "drain", "drain": {"level": facts.get("levels", 1)}}]
    if name == "paralysis" and facts.keys() - {"spares"} == {"dc", "lasts"}:
        return [rider | {"save": "fort", "dc": facts["dc"], "condition": "paralyzed"} | facts]
    if name == "burn" and facts.keys() == {"dc", "dice"}:
        rider |= {"type": "fire", "save": "ref", "dc": facts["dc"], "damage": facts["dice"]}
        burning = {"after": "1 round", "every": "1 round", "times": 3}
        return [f"{facts['dice']} fire", rider | burning]
    return []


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
        return aura | facts | {"up_to_level": max(1, level - 1), "once": True}
    if name == "distraction":
        aura |= {"within": 5, "save": "fort", "condition": "nauseated", "lasts": "1 round"}
        return aura | facts
    return {}
