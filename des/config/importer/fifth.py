"""The stat blocks of fifth edition, in the layouts of 2014 and 2024."""

from __future__ import annotations

import re
from dataclasses import dataclass

from des.config import limits
from des.config.importer import abilities, defenses, powers
from des.config.importer.attacks import add_riders, weapon_named
from des.config.importer.blocks import FIFTH, LABELS, SIZE, Block
from des.config.importer.entry import Entry, Keys
from des.config.importer.facts import CREATURE_TYPE, DAMAGE_TYPES, FACTS, HARMLESS
from des.config.importer.multiattack import read_multiattack
from des.config.importer.numbers import SCORES, put_scores, put_speed, without_commas
from des.config.importer.prose import AMOUNT, DICE, FEET, Prose, items_of
from des.config.importer.riders import SCORE, effect_in, hold_in
from des.config.importer.spells import read_spells

_SECTION = re.compile(r"traits|(?:bonus |legendary |lair |mythic )?actions|reactions|description")
_SMALL_WORDS = r"(?:of|the|and|with|in|to|from|on|or|a|for)"
_DETAIL = r"(?: ?\(([^()]{1,80})\))?"
_TITLE = re.compile(
    rf"([A-Z][\w'/-]*(?: (?:[A-Z][\w'/-]*|{_SMALL_WORDS})){{0,5}}){_DETAIL}\.(?: |$)"
)
# `Pack tactics. The ...`, but not `It dies. The ...`
_LOWER_TITLE = re.compile(
    r"(?!(?:It|Its|The|This|That|They|If|On|An?|Each|No|Roll)\b)"
    rf"([A-Z][\w'-]*(?: [a-z][\w'-]*){{1,2}}){_DETAIL}\. (?=[A-Z])"
)
_ATTACK_TITLE = re.compile(
    rf"(?!Melee|Ranged)([A-Z][\w' /+-]{{1,40}}?){_DETAIL}[.:]? "
    r"(?=(?:Melee|Ranged)[A-Za-z ]{0,20} Attack(?: Roll)?:)"
)
_ATTACK = re.compile(
    r"(melee|ranged|melee or ranged)(?: weapon| spell)? attack(?: roll)?:? ?([+-] ?\d{1,2})"
    r"(.{0,200}?)\bhit:(.*)"
)
_KIND = rf"({SIZE})(?: or \w+)? ({CREATURE_TYPE})(?: of \w+ (\w+?)s?\b)?(?: \(([^()]{{1,60}})\))?"
_HARM = rf"({AMOUNT}) (?:({DAMAGE_TYPES.pattern})(?: or \w+)? )?damage"


@dataclass(frozen=True)
class _Ability:
    name: str
    detail: str  # in the brackets after its name
    text: str
    section: str


class Fifth:
    """Reads a block of fifth edition into an entry."""

    def __init__(self, block: Block, entry: Entry) -> None:
        self.entry = entry
        self.fields: dict[str, str] = {}
        self.abilities: list[_Ability] = []
        self.melee: list[str] = []
        self.ranged: list[str] = []
        self._sort(block)

    def read(self) -> None:
        entry = self.entry
        self._numbers()
        defenses.immune_to(entry, self.fields.get("immune", ""))
        defenses.resistant_to(entry, self.fields.get("resist", ""))
        defenses.vulnerable_to(entry, self.fields.get("vulnerable", ""), "double")
        rest = [one for one in self.abilities if not self._attack(one)]
        shared = ""
        beyond: dict[str, list[str]] = {}
        for one in rest:
            if one.name == "breath weapons":
                shared = one.detail
            elif one.section.startswith(("legendary", "lair", "mythic")):
                beyond.setdefault(one.section, []).append(one.text)
            elif one.name != "multiattack":
                self._ability(one, one.detail or shared * powers.is_breath(one.name))
        for name in entry.for_the_fallen:
            entry.leave_out(name)
        for section, texts in beyond.items():
            entry.leave_out(section, " ".join(texts))
        if shared and len([one for one in entry.keys.get("spells", ()) if "recharge" in one]) > 1:
            entry.guess(powers.RECHARGED_APART)
        for one in rest:
            if one.name == "multiattack":
                read_multiattack(entry, one.text, self.melee, self.ranged)
        if "sneak_attack" in entry.keys and entry.routines:
            entry.guess("sneak attack comes with each hit that allows it, and not once a turn")

    def _sort(self, block: Block) -> None:
        fields: list[tuple[str, list[str]]] = [("head", [])]
        named: list[tuple[re.Match[str], str, list[str]]] = []
        last, section = fields[0][1], "traits"
        for line in block.lines:
            written = line.text.replace("\t", " ")
            label = None if named else LABELS[FIFTH].opening(written)
            title = _ATTACK_TITLE.match(written) or _TITLE.match(written)
            title = title or (None if label else _LOWER_TITLE.match(written))
            if _SECTION.fullmatch(written.lower()):
                section, last = written.lower(), []
            elif label and not (title and title[1].lower() not in ("speed", "senses", "languages")):
                fields.append((label[0], last := [written if label[0] == "scores" else label[1]]))
            elif title and fields[1:] and section != "description" and _opens(title, last, named):
                named.append((title, section, last := [written[title.end() :]]))
            else:
                last.append(written)
        by_key: dict[str, list[str]] = {}
        for key, parts in fields:
            by_key.setdefault(key, []).append(" ".join(parts))
        self.fields = {key: "; ".join(each) for key, each in by_key.items()}
        self.fields.pop("_", None)
        self.fields["challenge"] = self.fields.get("challenge", "")[:20]
        self.entry.check_lengths(self.fields)
        self.abilities = [
            _Ability(title[1].lower(), (title[2] or "").lower(), " ".join(parts), section)
            for title, section, parts in named
            if section != "description"
        ]

    def _numbers(self) -> None:
        entry, fields, keys = self.entry, self.fields, self.entry.keys
        ac = re.match(r"\d{1,2}", fields.get("ac", ""))
        hp = re.match(r"([1-9]\d{0,3})(?: ?\((\d{1,2})d)?", without_commas(fields.get("hp", "")))
        if not ac or not hp:
            raise entry.lacks("hit points" if ac else "armor class")
        if not self.abilities and not fields["challenge"]:
            raise entry.lacks("actions")
        if not any(
            one.section != "traits" or _ATTACK.match(one.text.lower()) for one in self.abilities
        ):
            entry.guess("it has no actions, as none are printed")
        if kind := re.search(_KIND, fields["head"].lower()):
            subtypes = [one for one in items_of(kind[4] or "") if not one.startswith("any")]
            keys |= {"type": [*filter(None, (kind[2], kind[3])), *subtypes], "size": kind[1]}
        keys |= {"level": hp[2] or 1, "hp": hp[1], "ac": ac[0]}
        other_ac = r"\d{1,2} (?:\([^()]*\) )?(?:with|while|in|when) [^,()]*"
        if other := re.search(other_ac, fields["ac"][ac.end() :]):
            entry.leave_out(f"AC {other[0]}")
        put_speed(entry, fields.get("speed", ""))
        put_scores(entry, fields.get("scores", ""))
        names = "|".join(SCORES)
        saves = {name: (int(keys.get(name, 10)) - 10) // 2 for name in SCORES}
        in_table = re.findall(
            rf"({names}) \d+ [+-]?\d+ ([+-]?\d{{1,2}})\b", fields.get("scores", "").lower()
        )
        listed = re.findall(rf"({names})\w* ([+-]\d{{1,2}})\b", fields.get("saves", "").lower())
        keys["saves"] = saves | {name: int(bonus) for name, bonus in (*in_table, *listed)}

    def _attack(self, ability: _Ability) -> bool:
        entry = self.entry
        found = _ATTACK.match(ability.text.lower())
        if not found or ability.section not in ("actions", "traits"):
            return False
        if "one prone" in found[3]:
            only_harm = re.fullmatch(r" ?\d+ \(([\dd +]+)\) \w+ damage\.?", found[4])
            if only_harm:
                entry.for_the_fallen[ability.name] = {"damage": only_harm[1].replace(" ", "")}
            else:
                entry.leave_out(ability.name, found[4])
            return True
        hit = ability.text[found.start(4) :] if len(ability.text) == found.end() else found[4]
        prose = Prose(hit)
        harm, riders = self._hit(prose)
        if limit := re.search(rf"({SIZE}) or smaller", found[3]):
            riders = [{"up_to_size": limit[1]} | r if isinstance(r, dict) else r for r in riders]
        if re.search(r"willing|incapacitated|grappled|restrained", found[3]):
            entry.leave_out(f"the limit on whom its {ability.name} can strike")
        if several := re.search(r"\b(?:two|three|four|all|each) (?:targets?|creatures?)", found[3]):
            entry.leave_out(f'part of {ability.name} ("{several[0]}")')
        if not harm["damage"] and not riders:
            entry.leave_out(ability.name, found[4])
            return True
        entry.leave_out_rest(ability.name, prose)
        often = powers.how_often(Prose(ability.detail))
        bonus = {"attack_bonus": int(found[2].replace(" ", ""))}
        reach, far = (
            re.search(rf"reach {FEET}", found[3]),
            re.search(r"range ([1-9]\d{0,2})", found[3]),
        )
        if often:
            spell = {"name": ability.name, "kind": "innate", "range": far[1] if far else 5} | bonus
            spell |= (harm if harm["damage"] else {"harmful": True}) | often
            add_riders(spell, *riders)
            entry.add("spells", spell)
            return True
        for is_ranged in [one == "ranged" for one in found[1].split(" or ")]:
            name = f"thrown {ability.name}" if is_ranged and " or " in found[1] else ability.name
            weapon = weapon_named(entry, name, is_ranged) | bonus | harm
            if is_ranged:
                weapon |= {"range": max(5, int(far[1]))} if far else {}
                weapon |= {"ammo": "unlimited"} if "spell attack" in found[0] else {}
            elif reach and (int(reach[1]) > 5 or "base" in weapon):
                weapon["reach"] = max(5, min(int(reach[1]), limits.REACH))
            add_riders(weapon, *riders)
            (self.ranged if is_ranged else self.melee).append(entry.add_weapon(weapon))
        return True

    def _hit(self, prose: Prose) -> tuple[Keys, list[Keys | str]]:
        """The damage of a hit, and all that comes with it."""
        harm: Keys = {"damage": 0}
        riders: list[Keys | str] = []
        if first := prose.rest and prose.take(f"^{_HARM}", 0):
            harm = {"damage": first[1]} | ({"damage_type": first[2]} if first[2] else {})
            if prose.take(
                rf"(?:or |, ){_HARM} (?:if|when) (?:used|wielded) (?:with|in) two hands", 0
            ):
                self.entry.guess("a versatile weapon is used in one hand")
            while more := prose.take(rf"(?:plus|and) {_HARM}(?! if)", 0):
                riders.append(f"{more[1]} {more[2] or ''}".strip())
        aside = prose.take(rf"(?:or|plus) {_HARM}.{{0,100}}", 0) if prose.rest else None
        if aside:
            self.entry.leave_out(aside[0])
        if blood := prose.take(rf".*loses ({DICE}) hit points due to blood loss"):
            prose.strike(r".*\b(?:attaches|detach\w*)\b.*")
            self.entry.keys["blood_drain"] = blood[1]
            self.entry.guess("it attaches itself by a grab, and goes on attacking")
            riders.append({"condition": "grappled", "escape": 10})
        is_charge = prose.take(
            r"the [\w ]{1,24} moved \d+\+ feet straight toward it.{0,30} the hit"
        )
        hold, effect = hold_in(prose), effect_in(prose)
        if is_charge and effect:
            return harm, [*riders, *filter(None, [hold]), {"if": "charged"} | effect]
        if "damage" in effect and (
            again := prose.take(r"at the start of each of (?:its|[\w' ]{1,24}) turns")
        ):
            self.entry.leave_out(f"{effect.pop('damage')} damage {again[0]}")
            effect = effect if "condition" in effect else {}
        elif "damage" in effect and "save" not in effect:
            self.entry.leave_out(f"{effect['damage']} damage in some cases")
            effect = {}
        return harm, [*riders, *filter(None, (hold, effect))]

    def _ability(self, ability: _Ability, detail: str) -> None:
        entry, name = self.entry, ability.name
        written = f"{detail}. {ability.text}" if detail and "only" not in detail else ability.text
        if "spellcasting" in name:
            entry.check_lengths({name: written})
            read_spells(entry, written, is_innate="innate" in name)
            return
        if powers.is_breath(name):
            is_played = powers.breath(entry, name, Prose(written), {"often": {}})
        elif name == "frightful presence":
            is_played = powers.around(entry, "auras", name, Prose(written))
        elif name == "invisibility" and ability.section != "traits":
            entry.add("spells", {"base": name, "kind": "innate", "range": 0, "uses": "unlimited"})
            return
        elif ability.section == "actions":
            is_played = powers.power(entry, name, Prose(written))
            is_played = is_played or powers.healing_touch(entry, name, Prose(written))
        else:
            told = written if name == "legendary resistance" else ability.text
            is_played = abilities.plain_trait(entry, FIFTH, name, told)
            is_played = is_played or abilities.described(entry, name, ability.text)
        if not is_played and not abilities.is_harmless(name, ability.text):
            entry.leave_out(name, ability.text)


def _opens(
    title: re.Match[str], last: list[str], named: list[tuple[re.Match[str], str, list[str]]]
) -> bool:
    """Whether the ability before is over: a wrapped line may start with `Strength. The ...`."""
    if not named or last is not named[-1][2] or title.re is _ATTACK_TITLE:
        return True
    if title.re is _LOWER_TITLE:
        return last[-1].endswith(".")
    # The text of these is not read, so whatever ran on into it would be lost without a word.
    before = named[-1][0][1].lower()
    if HARMLESS.fullmatch(before) or FACTS["traits"][FIFTH].get(before):
        return last[-1].endswith(".") or not (title[2] or re.fullmatch(SCORE, title[1].lower()))
    is_list = "spellcasting" in before and any(":" in one for one in last[-3:])
    return is_list or last[-1].endswith((".", ":", ")", '"'))
