"""What a rule does to its victim, from its sentences: the save, the harm, how long it lasts."""

from __future__ import annotations

import re

from des.config.importer.blocks import SIZE
from des.config.importer.entry import Keys
from des.config.importer.facts import CONDITIONS, CREATURE_TYPE, DAMAGE_TYPES
from des.config.importer.prose import AMOUNT, DICE, FEET, Prose

SCORE = r"(str|dex|con|int|wis|cha)(?:ength|terity|stit\w+|elligence|dom|risma)?\b"
TIME = rf"({AMOUNT}) (?:full |melee )?(round|minute|turn|hour|day)s?\b"
_SAVE = (
    r"(fort|ref|will|str|dex|con|int|wis|cha)"
    r"(?:itude|lex|ength|terity|stitution|elligence|dom|risma)?"
)
_SAVE_BONUS = r"(?:at|with) (?:an? )?(?:\w+ of )?([+-]\d)(?: bonus| penalty)?(?! to hit)"
_THROW = r"sav(?:e|es|ing throws?)"
_DC = r"dc:? ?([1-9]\d?)\b"
_OLD_SAVES = {
    "death": "poison|death(?: ray| magic)?",
    "wands": "(?:magic )?wands?|rods?",
    "paralysis": r"paraly\w+|petrif\w+|(?:turn to )?stone",
    "breath": "(?:dragon )?breath(?: weapons?| attacks?)?",
    "spells": "spells?|magic",
}
_OLD_SAVE = (
    rf"{_THROW} (?:vs\.?|versus|against) (?:{'|'.join(f'({s})' for s in _OLD_SAVES.values())})"
)
_HAS_SAVE = rf"{_OLD_SAVE}|\b{_SAVE} (?:{_THROW}|half|negates)|\b{_DC}"
# A sentence that holds only in some case, or that is one step of several.
_ASIDE = re.compile(
    r"^(?:if (?!the target is (?:an? |large|medium|small|huge)|the target can see|it fails)"
    r"|alternatively|against|otherwise|while|once (?!every|per|a day)"
    r"|on a success|success:|second fail)"
    r"|begins to|fails? by \d|reduced to 0|chance|immune"
    r"|\bnot\b(?! (?:undead|an?)\b)"
)
_KINDS = rf"(?:{CREATURE_TYPE}|elf|elves)s?"
_SOME_KINDS = rf"((?:an? )?{_KINDS}(?:,? (?:or|and) (?:an? )?{_KINDS}){{0,3}})"
_HOLD = r"grappled[\w ]{0,30} \(escape dc ([1-9]\d?)\)"
_NEXT_TURN = r"until the (?:start|end) of (?:[\w']+ ){1,3}next turn"
_LASTS = rf"(?:\bfor|\blasts|\blasting|^|~) ?{TIME}|{_NEXT_TURN}"
_AGAIN = (
    rf"repeats? the {_THROW} (?:at the end of|on) each of its turns|new {_THROW} each round"
    rf"|each round\b.{{0,60}} an? (?:new|additional) (?:dc \d+ )?(?:\w+ )?{_THROW}"
)
_KILLS = (
    r"\bor (?:die|be (?:slain|killed))\b|\b(?:causes?|causing|effect) (?:instant )?death\b"
    r"|\bkills? (?:the |its )?(?:victim|target)|\b(?:victims?|target) dies\b|\bis (?:fatal|deadly)"
)


def effect_in(prose: Prose, save: Keys | None = None, implied: str = "") -> Keys:
    """One rider, or no keys if the text states no effect that can be played.

    Only the sentence with the save is read for the effect, or else one beside it. `save` is the
    one that the block gives elsewhere, and `implied` a condition that the heading names.
    """
    at = prose.find(_HAS_SAVE)
    rider = (save or {}) | _limits(prose)
    rider |= {} if at is None else _save(prose, at)
    if prose.take(rf"\bno {_THROW}"):
        rider = {key: one for key, one in rider.items() if key not in ("save", "dc")}
    near = range(3) if at is None else (at, at + 1, at - 1, at - 2, 0)
    for index in (one for one in near if 0 <= one < len(prose.rest)):
        is_open = index == at or not _ASIDE.search(prose.rest[index])
        if is_open and (harm := _harm(prose, index)):
            return _whole(prose, index, rider | harm)
        if implied:
            return _whole(prose, index, rider | {"condition": implied})
    return {}


def _whole(prose: Prose, at: int, rider: Keys) -> Keys:
    rider = rider | _course(prose, at, rider, "save" in rider)
    # The text may say again what the line at the top of the block has said.
    if "save" in rider:
        prose.strike(rf"\bdc {rider.get('dc')}\b|\b{rider['save']}\w* {_THROW}")
    if "damage" in rider:
        prose.strike(
            rf"\b{re.escape(rider['damage'])} (?:points of )?(?:\w+ )?damage(?! at| each| per)"
        )
    return _in_order(rider)


def has_save(prose: Prose) -> bool:
    return prose.find(_HAS_SAVE) is not None


def save_sentence(prose: Prose) -> int:
    """The index of the sentence that has the save, or 0."""
    return prose.find(_HAS_SAVE) or 0


def hold_in(prose: Prose) -> Keys:
    """Fifth edition's `the target is grappled (escape DC 13)`, which allows no save."""
    at = prose.find(_HOLD)
    if at is None or re.search(_THROW, prose.rest[at].partition("(escape")[0]):
        return {}
    found = prose.take(_HOLD, at)
    assert found is not None
    is_fast = prose.take(r"(?:is|has the) restrained")
    prose.strike(r"grappl\w+")
    condition = "restrained" if is_fast else "grappled"
    return {"condition": condition, "escape": found[1]} | _size_limit(prose, at)


def affliction_in(prose: Prose) -> Keys | None:
    """Pathfinder's `save Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Str; cure 1 save`.

    None if the text is no such thing, and no keys if it is too slow to matter in a fight.
    """
    at = prose.find(r"\b(?:frequency|onset) .*\beffect\b")
    if at is None:
        return None
    rider = _save(prose, at)
    onset = prose.take(rf"onset {TIME}", at)
    rate = prose.take(rf"frequency 1[/ ](round|min|hour|day|week)\w*\.?(?: for {TIME})?", at)
    cure = prose.take(r"cure ([1-9])(?: consecutive)? saves?", at)
    if (onset and onset[2] in ("hour", "day")) or (rate and rate[1] in ("day", "week")):
        return {}
    harm = _harm(prose, at)
    if not harm:
        return None
    rider |= harm | _course(prose, at, harm, True)
    prose.take(r"\bsave\b", at)
    if onset:
        rider["after"] = _time(onset)
    if rate and rate[1] == "round" and (rate[2] or "/" in rate[0]):
        rider |= {"every": "1 round"} | ({"times": rate[2]} if (rate[2] or "").isdecimal() else {})
        rider |= {"cure": cure[1]} if cure and cure[1] != "1" else {}
    return _in_order(rider)


def _save(prose: Prose, at: int) -> Keys:
    found: Keys = {}
    if old := prose.take(_OLD_SAVE, at):
        found["save"] = list(_OLD_SAVES)[(old.lastindex or 1) - 1]
        if bonus := prose.take(_SAVE_BONUS, at):
            found["save_bonus"] = int(bonus[1])
    elif named := prose.take(rf"\b{_SAVE}(?: {_THROW}|(?=,? \(?(?:dc|half|negates)))", at):
        found["save"] = named[1]
    if dc := prose.take(rf"(?<!escape )\b{_DC}", at):
        found["dc"] = dc[1]
    return found


def _harm(prose: Prose, at: int) -> Keys:
    found: Keys = {}
    drain = {}
    while score := prose.take(
        rf"({AMOUNT}) (?:points? of )?{SCORE}(?! check| sav)(?: damage| drain)?", at
    ):
        drain[score[2]] = score[1]
    if score := prose.take(rf"{SCORE} score (?:is reduced|decreases) by ({AMOUNT})", at):
        drain[score[1]] = score[2]
    if levels := prose.take(r"\b([1-9]) (?:negative |experience |life |energy ){0,2}levels?\b", at):
        drain["level"] = levels[1]
        prose.strike(r"drain\w*|hit (?:points?|dic?e)|sav(?:es|ing throws)|spells")
    if prose.take(
        r"hit point maximum (?:is )?(?:reduced|decreases) by an amount equal to.*?taken", at
    ):
        drain["max_hp"] = "damage"
    if drain:
        found["drain"] = drain
    kind = rf"(?:({DAMAGE_TYPES.pattern}) )"
    points = r"(?:(?:hit )?points? of |hp (?:of )?)?"
    damage = prose.take(rf"({AMOUNT}) {points}(?:extra |additional )?{kind}?damage", at)
    if damage := damage or prose.take(rf"({DICE}) ({DAMAGE_TYPES.pattern})", at):
        found["damage"] = damage[1]
        found |= {"type": DAMAGE_TYPES.name_of(damage[2])} if damage[2] else {}
    elif prose.take(r"damage (?:\w+ ){0,2}equal to (?:[\w']+ ){1,3}(?:hit points?|hp)", at):
        found["damage"] = "hp"
    if push := prose.take(rf"pushed (?:up to )?{FEET}", at):
        found["push"] = push[1]
    if prose.take(_KILLS, at):
        found["kills"] = True
    elif condition := prose.take(CONDITIONS.pattern, at):
        found["condition"] = CONDITIONS.name_of(condition[0])
    return found


def _course(prose: Prose, at: int, harm: Keys, has_save: bool) -> Keys:
    """How long the harm lasts, and what a save does to it."""
    found: Keys = {}
    half = r"\bhal(?:f|ves)\b(?: as much| the)?(?: damage)?"
    if "damage" in harm and has_save and (said := prose.find(half)) is not None:
        prose.take(half, said)
        prose.take(r"\bdamage\b", said)
        found["half"] = True
    if "kills" in harm and (onset := prose.take(rf"\b(?:in|after|within) {TIME}")):
        found["after"] = _time(onset)
    if condition := harm.get("condition"):
        found |= _condition(prose, at, condition, has_save)
    if has_save:
        prose.strike(rf"(?:failed|successful|the|a|this) {_THROW}|{_THROW}(?= (?:for|negates))")
    return found


def _condition(prose: Prose, at: int, condition: str, has_save: bool) -> Keys:
    found: Keys = {}
    worse = prose.find(r"while poisoned|until this poison ends|while it is poisoned")
    if condition == "poisoned":
        found["type"] = "poison"
        if worse is not None and not re.search(r"fails? by", prose.rest[worse]):
            also = prose.take(r"(?:is|has the) (?:also )?(paralyzed|unconscious)", worse)
            found |= {"condition": CONDITIONS.name_of(also[1])} if also else {}
    if lasts := prose.take(_LASTS, at) or prose.take(_LASTS):
        found["lasts"] = _time(lasts) if lasts[1] else "1 round"
    # The rules count being petrified as a death, which no later save undoes.
    if has_save and condition != "petrified" and prose.take(_AGAIN):
        found["repeats"] = True
    if escape := prose.take(r".*\bdc ([1-9]\d?) (?:strength|escape artist).{0,24}check.*"):
        found["escape"] = escape[1]
    for index, rest in enumerate(prose.rest):
        for word in re.findall(CONDITIONS.pattern, rest):
            if CONDITIONS.name_of(word) == condition:
                prose.take(re.escape(word), index)
    return found


def _limits(prose: Prose) -> Keys:
    found = _size_limit(prose, None)
    if prose.take(r"(?:and )?creatures larger than (?:an )?ogres?"):
        found["up_to_size"] = "large"
    spared = prose.take(rf"(?:other than |isn't |\bnon-|except |excluding ){_SOME_KINDS}")
    if spared := spared or prose.take(rf"\b{_SOME_KINDS} [~ ]*are (?:immune|unaffected)"):
        found["spares"] = _kinds(spared[1])
    if only := prose.take(rf"\b(?:target is|targets one|every|each) {_SOME_KINDS}(?![\w'])"):
        found["affects"] = _kinds(only[1])
    return found


def _size_limit(prose: Prose, at: int | None) -> Keys:
    found = prose.take(rf"\b({SIZE}) or smaller", at)
    return {"up_to_size": found[1]} if found else {}


def _kinds(written: str) -> list[str]:
    return [one.removesuffix("s") for one in re.findall(_KINDS, written.replace("elves", "elf"))]


def _time(found: re.Match[str]) -> str:
    if found[2] == "day":
        return "24 hours"  # longer than any fight
    return f"{found[1]} {found[2]}{'s' * (found[1] != '1')}"


def _in_order(rider: Keys) -> Keys:
    return {key: rider[key] for key in ("name", "type", "save", "dc") if key in rider} | rider
