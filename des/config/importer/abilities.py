"""A named ability of a Pathfinder or fifth edition block: played, harmless, or left out."""

from __future__ import annotations

import re

from des.config.importer import powers, traits
from des.config.importer.attacks import add_riders, count_all_as
from des.config.importer.defenses import regeneration_in
from des.config.importer.entry import Entry
from des.config.importer.facts import FACTS, HARMLESS
from des.config.importer.prose import DICE, Prose
from des.config.importer.riders import effect_in

_FROM_THE_TEXT = {"dice": DICE, "number": r"\b[1-9]\d?\b"}
_AT_DEATH = r"^when (?:(?:it|(?:the|an?) [\w ]{1,24}) (?:is )?)?(?:dies|killed|slain|destroyed)"
_EACH_ROUND = r"starts its turn within|at the (?:start|end) of each of [\w' ]{1,24} turns, each"
_CHARGE = (
    r"if [\w ]{1,30} moves at least \d+ \w+\.? straight toward .{0,30}? hits it with "
    r"(?:an? |its )([\w ]{1,20}?)(?: attack)? on the same turn"
)
# Words by which an ability of no known name may matter, though it states no rule that we know of.
_OF_A_FIGHT = re.compile(
    r"\b(?:attack\w*|hits?|actions?|rounds?|turns?|ac|armou?r|weapons?|foes?|opponents?|targets?"
    r"|wound\w*|resist\w*|victims?|magic\w*|surpris\w+|morale|combat|melee"
    r"|see (?:main|below|above)|animate\w*)\b"
)


def is_harmless(name: str, written: str) -> bool:
    """Whether an ability has no bearing on a fight, by its name or by its text."""
    if HARMLESS.fullmatch(name):
        return True
    if re.search(r"statistics.{0,40} are the same in each form", written):
        return True
    is_lore = not _OF_A_FIGHT.search(written.lower()) and not Prose(written).unread()
    return bool(written) and is_lore


def plain_trait(entry: Entry, family: str, name: str, written: str) -> bool:
    """Play a trait that is a single key of the rules, and say whether it was one."""
    keys = dict(FACTS["traits"][family].get(name, {}))
    for key, value in keys.items():
        if pattern := _FROM_THE_TEXT.get(value):
            found = re.search(pattern, " ".join(Prose(written).sentences))
            if not found:
                return False
            keys[key] = found[0]
    entry.keys |= keys
    return bool(keys)


def described(entry: Entry, name: str, written: str) -> bool:
    """Play an ability that is always at work, if its text shows what kind it is."""
    prose = Prose(written)
    if prose.find(r"weapon attacks are magical") is not None:
        count_all_as(entry, "magic")
        return True
    if name == "regeneration" and regeneration_in(entry, prose):
        entry.leave_out_rest(name, prose)
        return True
    if traits.save_advantage(entry, prose):
        entry.leave_out_rest(name, prose)
        return True
    if charge := prose.take(_CHARGE):
        return _charge(entry, name, charge[1], prose)
    if prose.find(_AT_DEATH) is not None:
        return powers.around(entry, "on_death", name, prose)
    if prose.find(_EACH_ROUND) is not None:
        powers.when_hit(entry, name, Prose(written))
        prose.take(r".*hits it with a melee attack.*")
        return powers.around(entry, "auras", name, prose)
    return powers.when_hit(entry, name, prose)


def _charge(entry: Entry, name: str, weapon_name: str, prose: Prose) -> bool:
    weapon = entry.weapon_called(weapon_name)
    extra = prose.take(rf"an extra ({DICE})(?: (\w+))? damage")
    riders = [{"damage": extra[1]} | ({"type": extra[2]} if extra[2] else {})] if extra else []
    riders += filter(None, [effect_in(prose)])
    if weapon is None or not riders:
        return False
    riders += traits.follow_up(entry, prose)
    add_riders(weapon, *({"name": name, "if": "charged"} | rider for rider in riders))
    entry.leave_out_rest(name, prose)
    return True
