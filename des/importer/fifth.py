"""The stat blocks of fifth edition, in the layouts of 2014 and 2024."""

from __future__ import annotations

import re
from dataclasses import dataclass

from des.documents import limits
from des.importer import abilities, defenses, powers
from des.importer.attacks import add_riders, weapon_named
from des.importer.blocks import FIFTH, LABELS, SIZE, Block
from des.importer.entry import Entry, Keys
from des.importer.facts import CREATURE_TYPE, DAMAGE_TYPES, FACTS, HARMLESS
from des.importer.multiattack import read_multiattack
from des.importer.numbers import SCORES, put_scores, put_speed, without_commas
from des.importer.prose import AMOUNT, items_of, plain_sentences
from des.importer.riders import SCORE, riders_of
from des.importer.spells import read_spells
from des.importer.templates import match, read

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
_CLAUSE_END = r"(?=$|,? (?:plus|and|or)\b|, \d)"
_FIRST_HARM = re.compile(rf"{_HARM}{_CLAUSE_END}")
_MORE_HARM = re.compile(rf",? (?:plus|and) {_HARM}{_CLAUSE_END}")
_OTHER_HARM = re.compile(rf",? (?:or |plus )?{_HARM} (?:if|when|while|with|in|against) [^,]*")
_IN_TWO_HANDS = re.compile(r".* (?:used|wielded) (?:with|in) two hands(?: to make a melee attack)?")


@dataclass(frozen=True)
class _Ability:
    """One titled paragraph of a block: a trait, an action or a reaction."""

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
        """Fill in the entry: numbers, defences, attacks, other abilities, and last Multiattack."""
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
        """Sort the block's lines into labelled fields and titled abilities."""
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
        """Read the type, size, hit points, AC, speed, scores and saves."""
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
        """Add an ability as a weapon or a limited power, and return whether it
        is an attack at all.
        """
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
        aim = match("attack", found[3].rstrip())
        detail = read("item", ability.detail, with_lists=True)
        if aim is None or detail.facts.keys() - {"recharge", "uses"} or not detail.is_whole:
            entry.leave_out(ability.name, found[4])
            return True
        hit = ability.text[found.start(4) :] if len(ability.text) == found.end() else found[4]
        harm, riders = self._hit(ability.name, hit)
        if "up_to_size" in aim:
            size = {"up_to_size": aim["up_to_size"]}
            riders = [size | one if isinstance(one, dict) else one for one in riders]
            if harm["damage"]:
                entry.leave_out(f"the limit on whom its {ability.name} can strike")
        if not harm["damage"] and not riders:
            return True
        often, reach, far = powers.how_often(detail.facts), aim.get("reach"), aim.get("range")
        bonus = {"attack_bonus": int(found[2].replace(" ", ""))}
        if often:
            spell = {
                "name": ability.name,
                "kind": "innate",
                "range": far or max(5, int(reach or 5)),
            }
            spell |= bonus
            if "spell attack" not in found[0]:
                entry.guess(f"{ability.name} is an innate power and not a weapon, as it runs out")
            spell |= (harm if harm["damage"] else {"harmful": True}) | often
            add_riders(spell, *riders)
            if "long_range" in aim:
                entry.leave_out(f"the long range of {ability.name}")
            entry.add("spells", spell)
            return True
        for is_ranged in [one == "ranged" for one in found[1].split(" or ")]:
            name = f"thrown {ability.name}" if is_ranged and " or " in found[1] else ability.name
            weapon = weapon_named(entry, name, is_ranged) | bonus | harm
            if is_ranged:
                weapon |= {"range": max(5, int(far))} if far else {}
                if "long_range" in aim:
                    entry.guess("a normal range is a range increment, and a long range is not used")
                weapon |= {"ammo": "unlimited"} if "spell attack" in found[0] else {}
            elif reach and (int(reach) > 5 or "base" in weapon):
                weapon["reach"] = max(5, min(int(reach), limits.REACH))
            add_riders(weapon, *riders)
            (self.ranged if is_ranged else self.melee).append(entry.add_weapon(weapon))
        return True

    def _hit(self, name: str, written: str) -> tuple[Keys, list[Keys | str]]:
        """Return the damage of a hit, and the riders for all that comes with it."""
        first, *others = plain_sentences(written) or [""]
        harm, riders, rest = self._damage(name, first)
        sentences = [*filter(None, [re.sub(r"^,? and (?=the target|if|it)", "", rest)]), *others]
        reading = read("hit", ". ".join(sentences))
        effects = riders_of(reading)
        if effects is None and not harm["damage"]:
            self.entry.leave_out(name, written)
        elif effects is None:
            self.entry.leave_out_part(name, sentences[0], written)
        else:
            self.entry.leave_out_rest(name, reading)
        return harm, [*riders, *(effects or ())]

    def _damage(self, name: str, sentence: str) -> tuple[Keys, list[Keys | str], str]:
        """Read the figures that a hit opens with. Return its damage, any more, and the rest."""
        first = _FIRST_HARM.match(sentence)
        if first is None:
            return {"damage": 0}, [], sentence
        harm: Keys = {"damage": first[1]}
        if first[2]:
            harm["damage_type"] = DAMAGE_TYPES.name_of(first[2])
        more: list[Keys | str] = []
        at = first.end()
        while found := _MORE_HARM.match(sentence, at) or _OTHER_HARM.match(sentence, at):
            if found.re is _MORE_HARM:
                more.append(f"{found[1]} {found[2] or ''}".strip())
            elif _IN_TWO_HANDS.fullmatch(found[0]):
                self.entry.guess("a versatile weapon is used in one hand")
            else:
                self.entry.leave_out_part(name, found[0])
            at = found.end()
        return harm, more, sentence[at:]

    def _ability(self, ability: _Ability, detail: str) -> None:
        """Read a list of spells or play another ability.

        Report one that is neither played nor harmless.
        """
        entry, name = self.entry, ability.name
        written = f"{detail}. {ability.text}" if detail else ability.text
        if "spellcasting" in name:
            entry.check_lengths({name: written})
            read_spells(entry, written, is_innate="innate" in name)
        elif not self._play(ability, written) and not abilities.is_harmless(name, ability.text):
            entry.leave_out(name, ability.text)

    def _play(self, ability: _Ability, written: str) -> bool:
        """Play an ability that is no attack and no list of spells. Return whether it could be."""
        entry, name = self.entry, ability.name
        if ability.section == "actions":
            reading = read("power", written, with_lists=True)
            if powers.is_breath(name):
                return powers.breath(entry, name, reading, {})
            if name == "frightful presence":
                return powers.always_on(entry, name, reading, {"when": "turn"})
            if name == "invisibility" and read("turns invisible", written).facts:
                spell = {"base": name, "kind": "innate", "range": 0, "uses": "unlimited"}
                entry.add("spells", spell)
                return True
            return powers.power(entry, name, reading)
        if ability.section != ("reactions" if name == "parry" else "traits"):
            return False
        written = re.sub(r"^[a-z ,]{1,40} form only\. ", "", written)
        is_plain = abilities.plain_trait(entry, FIFTH, name, written) is not None
        return is_plain or abilities.described(entry, name, written)


def _opens(
    title: re.Match[str], last: list[str], named: list[tuple[re.Match[str], str, list[str]]]
) -> bool:
    """Return whether a title starts a new ability, as a wrapped line may begin `Strength.

    The ...`.
    """
    if not named or last is not named[-1][2] or title.re is _ATTACK_TITLE:
        return True
    if title.re is _LOWER_TITLE:
        return last[-1].endswith(".")
    # The text of these is not read, so whatever ran on into it would be lost without a word.
    before = named[-1][0][1].lower()
    if before in HARMLESS or FACTS["traits"][FIFTH].get(before):
        return last[-1].endswith(".") or not (title[2] or re.fullmatch(SCORE, title[1].lower()))
    is_list = "spellcasting" in before and any(":" in one for one in last[-3:])
    return is_list or last[-1].endswith((".", ":", ")", '"'))
