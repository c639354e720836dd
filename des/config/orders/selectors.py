"""How orders name a target, and a weapon or spell, when they do not name one outright."""

from __future__ import annotations

from collections.abc import Callable

from des.config.document import slug
from des.config.formats.scenario_file import MELEE, MISSILE, SpellFile
from des.config.plan.abilities import Carried
from des.config.plan.cast import Cast
from des.config.problems import unknown
from des.engine import orders
from des.engine.orders import Selector

PREFERENCES = {
    "nearest": orders.NEAREST,
    "farthest": orders.FARTHEST,
    "weakest": orders.WEAKEST,
    "strongest": orders.STRONGEST,
    "most-hurt": orders.MOST_HURT,
    "soonest": orders.SOONEST,
    "random": orders.ANY,
}
POOLS = {"enemy": orders.ENEMIES, "ally": orders.ALLIES, "friend": orders.FRIENDS}
LONERS = {
    "me": orders.SELF,
    "self": orders.SELF,
    "ward": orders.WARDS,
    "attacker": orders.ATTACKER,
    "current": orders.CURRENT,
}


def _spell(test: Callable[[SpellFile, bool], object]) -> Callable[[Carried], bool]:
    return lambda gear: isinstance(gear.file, SpellFile) and bool(test(gear.file, gear.is_harmful))


GEAR_KINDS: dict[str, Callable[[Carried], bool]] = {
    "weapon": lambda gear: gear.kind in MELEE + MISSILE,
    "melee": lambda gear: gear.kind in MELEE,
    "missile": lambda gear: gear.kind in MISSILE,
    "healing": _spell(lambda spell, harmful: spell.has("healing")),
    "bolt": _spell(lambda spell, harmful: spell.has("damage") and not spell.area),
    "blast": _spell(lambda spell, harmful: spell.has("damage") and spell.area),
    "hex": _spell(lambda spell, harmful: harmful and not spell.has("damage")),
    "buff": _spell(lambda spell, harmful: not harmful and spell.condition),
    "harmful": _spell(lambda spell, harmful: harmful),
}


def selector(written: str, cast: Cast) -> Selector:
    """A name, `enemy`, or either with a preference in front, as in `weakest acolyte`."""
    wanted = slug(written)
    readings = [(orders.NEAREST, written)] + [
        (prefers, wanted.removeprefix(f"{word}-"))
        for word, prefers in PREFERENCES.items()
        if wanted.startswith(f"{word}-")
    ]
    for prefers, name in readings:
        if (named := cast.find(name)) is not None:
            return Selector(among=orders.NAMED, prefers=prefers, named=named)
        if (among := (POOLS | LONERS).get(slug(name))) is not None:
            return Selector(among=among, prefers=prefers, named=[])
    phrases = [f"{word.replace('-', ' ')} {pool}" for word in PREFERENCES for pool in POOLS]
    names = [name for name in cast.names() if "." not in name]
    near = unknown(written, "target", [*names, *phrases, *LONERS])
    raise (
        near
        if "Did you mean" in str(near)
        else unknown(written, "target", [*names, "nearest enemy"])
    )
