"""Pathfinder's universal monster rules, for which a block prints only the numbers."""

from __future__ import annotations

import re

from des.config.importer.entry import Keys
from des.config.importer.prose import AMOUNT, FEET
from des.config.importer.riders import TIME


def universal_riders(name: str, detail: str) -> list[Keys | str]:
    """The riders for energy drain, paralysis or burn; none for any other name."""
    dc = re.search(r"dc ([1-9]\d?)", detail)
    dice, lasts = re.search(AMOUNT, detail.partition("dc")[0]), re.search(TIME, detail)
    rider: Keys = {"name": name}
    if name == "energy drain":
        levels = re.search(rf"({AMOUNT}) (?:negative )?level", detail)
        return [rider | {"type": "drain", "drain": {"level": levels[1] if levels else 1}}]
    if name == "paralysis" and dc and lasts:
        rider |= {"save": "fort", "dc": dc[1], "condition": "paralyzed", "lasts": lasts[0]}
        return [rider | ({"spares": ["elf"]} if "elves" in detail else {})]
    if name == "burn" and dc and dice:
        rider |= {"type": "fire", "save": "ref", "dc": dc[1], "damage": dice[0]}
        return [f"{dice[0]} fire", rider | {"after": "1 round", "every": "1 round", "times": 3}]
    return []


def universal_aura(name: str, detail: str, level: int) -> Keys:
    """The aura for stench, frightful presence or distraction; no keys for any other name."""
    dc, feet, lasts = (re.search(one, detail) for one in (r"dc ([1-9]\d?)", FEET, TIME))
    aura: Keys = {"name": name, "within": feet[1] if feet else 30}
    if dc and name == "stench":
        aura |= {"type": "poison", "save": "fort", "dc": dc[1], "condition": "sickened"}
        return aura | {"lasts": lasts[0] if lasts else "10 rounds", "once": True}
    if dc and name == "frightful presence":
        aura |= {"type": "mind", "save": "will", "dc": dc[1], "condition": "shaken"}
        return aura | {"lasts": "5d6 rounds", "up_to_level": max(1, level - 1), "once": True}
    if dc and name == "distraction":
        aura |= {"within": 5, "save": "fort", "dc": dc[1], "condition": "nauseated"}
        return aura | {"lasts": "1 round"}
    return {}
