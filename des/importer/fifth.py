"""This module reads the stat blocks of fifth edition, in the layouts of 2014 and 2024."""

from __future__ import annotations

import re
from dataclasses import dataclass

from des.documents import limits
from des.importer import abilities, defenses, features, legendary, powers
from des.importer.attacks import add_riders, weapon_named
from des.importer.blocks import FIFTH, IGNORED, LABELS, SIZE, Block
from des.importer.entry import Entry, Keys
from des.importer.facts import CREATURE_TYPE, DAMAGE_TYPES, FACTS, HARMLESS
from des.importer.multiattack import read_multiattack, with_parts_counted
from des.importer.numbers import SCORES, put_initiative, put_scores, put_speed, without_commas
from des.importer.prose import AMOUNT, items_of, plain_sentences
from des.importer.riders import SCORE, riders_of
from des.importer.spells import read_spells
from des.importer.templates import Facts, match, read

# a heading such as `bonus actions`
_SECTION = re.compile(r"traits|(?:bonus |legendary |lair |mythic )?actions|reactions|description")
_LIMITED_DAMAGE = re.compile(r"\b(?:no|half|only|this|that)(?: the)? (\w+) damage")
_LEGENDARY = "legendary actions"
_SMALL_WORDS = r"(?:of|the|and|with|in|to|from|on|or|a|for)"
_DETAIL = r"(?: ?\(([^()]{1,80})\))?"  # ` (Recharge 5-6)`
# `Pack Tactics. ` or `Fire Breath (Recharge 5-6). `
_TITLE = re.compile(
    rf"([A-Z][\w'/-]*(?: (?:[A-Z][\w'/-]*|{_SMALL_WORDS})){{0,5}}){_DETAIL}\.(?: |$)"
)
# `Pack tactics. The ...`, but not `It dies. The ...`
_LOWER_TITLE = re.compile(
    r"(?!(?:It|Its|The|This|That|They|If|On|An?|Each|No|Roll)\b)"
    rf"([A-Z][\w'-]*(?: [a-z][\w'-]*){{1,2}}){_DETAIL}\. (?=[A-Z])"
)
# `Bite` before `Melee Weapon Attack:`, even with no full stop
_ATTACK_TITLE = re.compile(
    rf"(?!Melee|Ranged)([A-Z][\w' /+-]{{1,40}}?){_DETAIL}[.:]? "
    r"(?=(?:Melee|Ranged)[A-Za-z ]{0,20} Attack(?: Roll)?:)"
)
# `melee weapon attack: +6 to hit, reach 5 ft., one target. hit: ...`
_ATTACK = re.compile(
    r"(melee|ranged|melee or ranged)(?: weapon| spell)? attack(?: roll)?:? ?([+-] ?\d{1,2})"
    r"(.{0,200}?)\bhit:(.*)"
)
# `medium humanoid (goblinoid)` or `medium swarm of tiny beasts`
_KIND = rf"({SIZE})(?: or \w+)? ({CREATURE_TYPE})(?: of \w+ (\w+?)s?\b)?(?: \(([^()]{{1,60}})\))?"
_DAMAGE = rf"({AMOUNT}) (?:({DAMAGE_TYPES.pattern})(?: or \w+)? )?damage"  # `2d6+4 piercing damage`
_CLAUSE_END = r"(?=$|,? (?:plus|and|or)\b|, \d)"  # before `, plus`, ` and`, `, 1d6` or the end
_FIRST_DAMAGE = re.compile(rf"{_DAMAGE}{_CLAUSE_END}")  # `2d6 acid damage`, with no condition
_EXTRA_DAMAGE = re.compile(rf",? (?:plus|and) {_DAMAGE}{_CLAUSE_END}")  # ` plus 1d6 fire damage`
# `, or 2d8 slashing damage if it is enlarged`
_CONDITIONAL_DAMAGE = re.compile(
    rf",? (?:or |plus )?{_DAMAGE} (?:if|when|while|with|in|against) [^,]*"
)
# `, or 1d6 piercing damage if the swarm has half of its hit points or fewer`
_BLOODIED = re.compile(
    r",? or .* if the (?!target|creature)[a-z -]+ "
    r"(?:has half (?:of )?its hit points or fewer|is bloodied)"
)
# `, or 1d10 slashing damage if used with two hands`
_IS_FREE = "not (target.grappled or target.restrained)"
_IN_TWO_HANDS = re.compile(r".* (?:used|wielded) (?:with|in) two hands(?: to make a melee attack)?")


@dataclass(frozen=True)
class _Ability:
    """One titled paragraph of a block: a trait, an action or a reaction."""

    name: str
    detail: str  # in the brackets after its name
    text: str
    section: str


class Fifth:
    """This reader fills in an entry from a block of fifth edition."""

    def __init__(self, block: Block, entry: Entry) -> None:
        """Sort the block's lines into fields and abilities, ready for `read`."""
        self.entry = entry
        self.fields: dict[str, str] = {}
        self.abilities: list[_Ability] = []
        self.melee: list[str] = []  # the names of the weapons read so far, for Multiattack
        self.ranged: list[str] = []
        self.legendary_introduction: list[str] = []  # the lines before the first such action
        self._sort_lines(block)

    def read(self) -> None:
        """Fill in the entry: numbers, defences, attacks, other abilities, and last Multiattack."""
        entry = self.entry
        self._numbers()
        defenses.immune_to(entry, self.fields.get("immune", ""))
        defenses.resistant_to(entry, self.fields.get("resist", ""))
        defenses.vulnerable_to(entry, self.fields.get("vulnerable", ""), "double")
        others = []
        for ability in self.abilities:
            attack = _ATTACK.match(ability.text.lower())
            if attack and ability.section in ("actions", "traits"):
                self._attack(ability, attack)
            else:
                others.append(ability)
        multiattacks = [ability for ability in others if ability.name == "multiattack"]
        self._other_abilities([ability for ability in others if ability not in multiattacks])
        traits = [ability.text for ability in others if ability.section == "traits"]
        for multiattack in multiattacks:
            self._multiattack(multiattack, traits)
        self._legendary_actions([ability for ability in others if ability.section == _LEGENDARY])

    def _other_abilities(self, others: list[_Ability]) -> None:
        """Play or report the traits, powers and reactions, and report lair and mythic actions."""
        entry = self.entry
        # The paragraph `Breath Weapons` gives one recharge for all the breaths under it.
        breath_heading: _Ability | None = None
        unplayed_sections: dict[str, list[str]] = {}
        # Divine Smite spends slots, so it has to follow the list of spells.
        for ability in sorted(others, key=lambda other: other.name == "divine smite"):
            if ability.section.startswith(("lair", "mythic")):
                unplayed_sections.setdefault(ability.section, []).append(ability.text)
            elif ability.section == _LEGENDARY:
                continue  # these are read last
            elif ability.name == "breath weapons":
                breath_heading = ability
                if not read("breath weapons", ability.text).is_whole:
                    self._ability(ability, ability.detail)
            elif breath_heading and powers.is_breath(ability.name):
                self._listed_breath(ability, breath_heading)
            else:
                self._ability(ability, ability.detail)
        for section, texts in unplayed_sections.items():
            entry.leave_out(section, " ".join(texts))
        if breath_heading and breath_heading.detail:
            powers.share_one_breath(entry)

    def _listed_breath(self, breath: _Ability, heading: _Ability) -> None:
        """Play a breath with the recharge of its `heading`, unless that has an unusual text."""
        if read("breath weapons", heading.text).is_whole:
            self._ability(breath, breath.detail or heading.detail)
        else:
            self.entry.leave_out(breath.name, breath.text)

    def _multiattack(self, ability: _Ability, traits: list[str]) -> None:
        """Play a Multiattack, unless its title has a limit other than to one of its forms."""
        title = read("one form", ability.detail)
        if not title.is_whole:
            self.entry.leave_out(ability.name)
            return
        self.entry.leave_out_rest(ability.name, title)
        written = with_parts_counted(self.entry, ability.text, traits)
        read_multiattack(self.entry, written, self.melee, self.ranged)

    def _legendary_actions(self, options: list[_Ability]) -> None:
        """Play or report each legendary action, once all that it may name has been read."""
        entry = self.entry
        introduction = " ".join(self.legendary_introduction)
        if legendary.has_a_limit(introduction):
            entry.leave_out(_LEGENDARY, " ".join(option.text for option in options))
            return
        for option in options:
            if not legendary.play_option(entry, option.name, option.detail, option.text):
                entry.leave_out(f"legendary action: {option.name}", option.text)
        if self.legendary_introduction and not options:
            entry.leave_out(_LEGENDARY)
        legendary.put_number(entry, introduction)

    def _sort_lines(self, block: Block) -> None:
        """Sort the block's lines into labelled fields and titled abilities."""
        fields: list[tuple[str, list[str]]] = [("head", [])]  # the key and lines of each
        titled: list[tuple[re.Match[str], str, list[str]]] = []  # the title, section and lines
        current = fields[0][1]  # the lines of the field or ability that is being read
        section = "traits"
        for line in block.lines:
            written = line.text.replace("\t", " ")
            label = None if titled else LABELS[FIFTH].opening(written)  # fields come first
            title = _ATTACK_TITLE.match(written) or _TITLE.match(written)
            if not title and not label:
                title = _LOWER_TITLE.match(written)
            # `Immunity to Fear.` opens with a label but is a title. `Speed. 30 ft.` is a field.
            is_field = not title or title[1].lower() in ("speed", "senses", "languages")
            may_be_ability = len(fields) > 1 and section != "description"
            if _SECTION.fullmatch(written.lower()):
                section = written.lower()
                current = self.legendary_introduction if section == _LEGENDARY else []
            elif label and is_field:
                key, value = label
                current = [written if key == "scores" else value]  # `Str` is part of the scores
                fields.append((key, current))
            elif title and may_be_ability and _starts_an_ability(title, current, titled):
                current = [written[title.end() :]]
                titled.append((title, section, current))
            else:
                current.append(written)
        self._keep_fields(fields)
        self.abilities = [
            _Ability(title[1].lower(), (title[2] or "").lower(), " ".join(parts), section)
            for title, section, parts in titled
        ]

    def _keep_fields(self, fields: list[tuple[str, list[str]]]) -> None:
        """Set `self.fields` from each field's key and lines. Fields with one key are joined."""
        by_key: dict[str, list[str]] = {}
        for key, parts in fields:
            by_key.setdefault(key, []).append(" ".join(parts))
        self.fields = {key: "; ".join(texts) for key, texts in by_key.items()}
        self.fields.pop(IGNORED, None)
        self.fields["challenge"] = self.fields.get("challenge", "")[:20]
        self.entry.check_lengths(self.fields)

    def _numbers(self) -> None:
        """Read the type, size, hit points, AC, speed, scores and saves."""
        entry = self.entry
        fields = self.fields
        keys = entry.keys
        ac = re.match(r"\d{1,2}", fields.get("ac", ""))
        # `59 (7d10 + 21)`, for the points and the number of dice
        hp = re.match(r"([1-9]\d{0,3})(?: ?\((\d{1,2})d)?", without_commas(fields.get("hp", "")))
        if not ac or not hp:
            raise entry.lacks("hit points" if ac else "armor class")
        if not self.abilities and not fields["challenge"]:
            raise entry.lacks("actions")
        # A paste may lack the heading `Actions`, which leaves its attacks among the traits.
        has_actions = any(
            ability.section != "traits" or _ATTACK.match(ability.text.lower())
            for ability in self.abilities
        )
        if not has_actions:
            entry.guess("it has no actions, as none are printed")
        if kind := re.search(_KIND, fields["head"].lower()):
            size, main_type, swarm_of, tags = kind.groups()
            subtypes = [tag for tag in items_of(tags or "") if not tag.startswith("any")]
            keys |= {"type": [*filter(None, (main_type, swarm_of)), *subtypes], "size": size}
        keys |= {"level": hp[2] or 1, "hp": hp[1], "ac": ac[0]}
        other_ac = r"\d{1,2} (?:\([^()]*\) )?(?:with|while|in|when) [^,()]*"  # `15 with mage armor`
        if other := re.search(other_ac, fields["ac"][ac.end() :]):
            entry.leave_out(f"AC {other[0]}")
        beside_ac = fields["ac"].partition("Initiative ")[2]  # where the 2024 layout has it
        put_initiative(entry, fields.get("initiative", beside_ac))
        put_speed(entry, fields.get("speed", ""))
        put_scores(entry, fields.get("scores", ""))
        self._saves()

    def _saves(self) -> None:
        """Set each save to its printed bonus, or else to the modifier of its ability score."""
        entry, fields, keys = self.entry, self.fields, self.entry.keys
        names = "|".join(SCORES)
        saves = {name: (int(keys.get(name, 10)) - 10) // 2 for name in SCORES}
        # `dex 12 +1 +4`: the score, its modifier and its save
        in_table = re.findall(
            rf"({names}) \d+ [+-]?\d+ ([+-]?\d{{1,2}})\b", fields.get("scores", "").lower()
        )
        listed = []  # from `dex +4` or `dexterity +4`
        for item in items_of(fields.get("saves", "").lower()):
            if "(" in item:  # `con +7 (only against poison)`
                entry.leave_out(f"saves at {item}")
            else:
                listed += re.findall(rf"({names})\w* ([+-]\d{{1,2}})\b", item)
        keys["saves"] = saves | {name: int(bonus) for name, bonus in (*in_table, *listed)}

    def _attack(self, ability: _Ability, attack: re.Match[str]) -> None:
        """Add an attack as a weapon, or as a power if its uses are limited, or else report it.

        `attack` is the match of `_ATTACK` on the ability's text.
        """
        entry = self.entry
        modes, to_hit, targeting, on_hit = attack.groups()
        aim = match("attack", targeting.rstrip())  # its reach, its range and whom it can strike
        title = read("item", ability.detail, with_lists=True)
        if aim is None or not title.is_whole or title.facts.keys() - {"recharge", "uses"}:
            entry.leave_out(ability.name, on_hit)
            return
        # Capitals help to split sentences, so keep them if lower case has not changed the length.
        hit = ability.text[attack.start(4) :] if len(ability.text) == attack.end() else on_hit
        damage, riders = self._hit(ability.name, hit)
        if "up_to_size" in aim:
            if any("then" in rider for rider in riders):  # an effect has no key for a size
                entry.leave_out(ability.name, on_hit)
                return
            size = {"up_to_size": aim["up_to_size"]}
            riders = [size | rider if isinstance(rider, dict) else rider for rider in riders]
        if "up_to_size" in aim and damage["damage"]:
            entry.leave_out(f"the limit on whom its {ability.name} can strike")
        if not damage["damage"] and not riders:
            return  # `_hit` has reported what it does
        entry.leave_out_rest(ability.name, title)
        if "guess" in aim:
            entry.guess(aim["guess"])
        keys = {"attack_bonus": int(to_hit.replace(" ", ""))} | damage
        if "prone" in aim:
            keys["needs"] = "target.prone"
        if "not_held" in aim:
            keys["needs"] = f"target.prone and {_IS_FREE}" if "prone" in aim else _IS_FREE
            entry.guess(f"its {ability.name} spares the grappled or restrained, whoever holds them")
        is_spell = "spell attack" in attack[0]
        if usage := powers.how_often(title.facts):
            if not is_spell:
                entry.guess(f"{ability.name} is an innate power and not a weapon, as it runs out")
            self._add_limited_attack(ability.name, aim, keys | usage, riders)
            return
        if "melee" in modes:
            self._add_melee_weapon(ability.name, aim, keys, riders)
        if "ranged" in modes:
            name = f"thrown {ability.name}" if "melee" in modes else ability.name
            keys |= _range_keys(aim) | ({"ammo": "unlimited"} if is_spell else {})
            weapon = weapon_named(entry, name, is_ranged=True) | keys
            add_riders(weapon, *riders)
            self.ranged.append(entry.add_weapon(weapon))

    def _add_limited_attack(
        self, name: str, aim: Facts, keys: Keys, riders: list[Keys | str]
    ) -> None:
        """Add an attack with a recharge or a number of uses as a power, as no weapon has those."""
        entry = self.entry
        distance = aim.get("range") or max(5, int(aim.get("reach", 5)))
        spell = {"name": name, "kind": "innate", "range": distance} | keys
        if "bloodied_damage" in spell:  # only a weapon has this key
            entry.leave_out_part(name, f"{spell.pop('bloodied_damage')} when bloodied")
        if not spell["damage"]:
            del spell["damage"]
            spell["harmful"] = True
        add_riders(spell, *riders)
        if "long_range" in aim:
            entry.leave_out(f"the long range of {name}")
        entry.add("spells", spell)

    def _add_melee_weapon(
        self, name: str, aim: Facts, keys: Keys, riders: list[Keys | str]
    ) -> None:
        """Add a melee weapon with these keys and riders, and with the reach that `aim` gives."""
        weapon = weapon_named(self.entry, name) | keys
        # A reach of 5 ft is the default, but has to override that of a base from the catalog.
        if "reach" in aim and (int(aim["reach"]) > 5 or "base" in weapon):
            weapon["reach"] = max(5, min(int(aim["reach"]), limits.REACH))
        add_riders(weapon, *riders)
        name = self.entry.add_weapon(weapon)
        if "needs" not in weapon:  # or it would be a choice for `two melee attacks`
            self.melee.append(name)

    def _hit(self, name: str, written: str) -> tuple[Keys, list[Keys | str]]:
        """Return the damage of a hit, and the riders for all that comes with it.

        `written` is the text after `Hit:`. Whatever part of it cannot be played is reported.
        """
        first, *others = plain_sentences(written) or [""]
        damage, riders, rest = self._damage(name, first)
        rest = re.sub(r"^,? and (?=the target|if|it)", "", rest)  # `, and the target ...`
        sentences = [rest, *others] if rest else others
        reading = read("hit", ". ".join(sentences))
        effects = riders_of(reading)
        if effects is None and not damage["damage"]:
            self.entry.leave_out(name, written)
        elif effects is None:
            self.entry.leave_out_part(name, sentences[0], written)
            # `elves take no poison damage` limits the `plus 1d6 poison damage` before it.
            limited = _LIMITED_DAMAGE.findall(" ".join(sentences))
            for rider in [rider for rider in riders if str(rider).split()[-1] in limited]:
                riders.remove(rider)
                self.entry.leave_out(f"the {rider} damage of its {name}")
        else:
            self.entry.leave_out_rest(name, reading)
            if any("holds_one" in facts for facts in reading.effects):
                damage["holds_one"] = True
        return damage, [*riders, *(effects or ())]

    def _damage(self, name: str, sentence: str) -> tuple[Keys, list[Keys | str], str]:
        """Return the damage that opens a hit's sentence, riders for extra damage, and the rest.

        For `2d6 piercing damage plus 1d6 fire damage, and the target ...`, these are the keys for
        2d6 piercing, the rider `1d6 fire`, and `, and the target ...`.
        """
        first = _FIRST_DAMAGE.match(sentence)
        if first is None:
            return {"damage": 0}, [], sentence
        damage: Keys = {"damage": first[1]}
        if first[2]:
            damage["damage_type"] = DAMAGE_TYPES.name_of(first[2])
        riders: list[Keys | str] = []
        position = first.end()
        while clause := _next_damage_clause(sentence, position):
            if clause.re is _EXTRA_DAMAGE:
                riders.append(f"{clause[1]} {clause[2] or ''}".strip())
            elif _BLOODIED.fullmatch(clause[0]) and clause[2] == first[2]:
                damage["bloodied_damage"] = clause[1]
            elif _IN_TWO_HANDS.fullmatch(clause[0]):
                self.entry.guess("a versatile weapon is used in one hand")
            else:
                self.entry.leave_out_part(name, clause[0])
            position = clause.end()
        # `fire or cold damage`
        if types := re.search(rf"({DAMAGE_TYPES.pattern}) or \w+(?= damage)", sentence[:position]):
            self.entry.guess(f"the {types[0]} damage of its {name} is {types[1]}")
        return damage, riders, sentence[position:]

    def _ability(self, ability: _Ability, detail: str) -> None:
        """Read a list of spells or play another ability.

        Report one that is neither played nor harmless.
        """
        entry, name = self.entry, ability.name
        written = f"{detail}. {ability.text}" if detail else ability.text
        if "spellcasting" in name:
            entry.check_lengths({name: written})
            self._spells(written, is_innate="innate" in name)
            if ability.section in ("bonus actions", "reactions"):
                entry.guess(f"the spells among its {ability.section} take their usual time")
        elif not self._play(ability, written) and not abilities.cannot_matter(entry, name, written):
            entry.leave_out(name, ability.text)

    def _spells(self, written: str, is_innate: bool) -> None:
        """Read a list of spells. With no caster level, a creature casts at its challenge rating."""
        rating = re.match(r"([1-9]\d?)(?![\d/])", self.fields["challenge"])  # `4`, but not `1/2`
        read_spells(self.entry, written, is_innate, usual_level=int(rating[1]) if rating else 1)

    def _play(self, ability: _Ability, written: str) -> bool:
        """Play an ability that is no attack and no list of spells. Return whether it could be."""
        entry, name = self.entry, ability.name
        if abilities.keeps_its_form(entry, ability.text):
            return True
        if features.play_fifth_feature(entry, name, written):
            return True
        if ability.section == "actions":
            reading = read("power", written, with_lists=True)
            if powers.is_breath(name):
                return powers.breath(entry, name, reading, {})
            if name == "frightful presence":
                return powers.always_on(entry, name, reading, {"when": "turn", "on_its_turn": True})
            if name == "invisibility" and read("turns invisible", written).facts:
                spell = {"base": name, "kind": "innate", "range": 0, "uses": "unlimited"}
                entry.add("spells", spell)
                return True
            return powers.power(entry, name, reading)
        usual_section = "reactions" if name == "parry" else "traits"
        if ability.section != usual_section:
            return False  # no other reaction or bonus action is played
        form = read("one form", ability.detail)  # `wolf form only`
        if form.is_whole:
            written = ability.text
        is_plain = abilities.plain_trait(entry, FIFTH, name, written) is not None
        is_played = is_plain or abilities.play_passive_ability(entry, name, written)
        if is_played and form.is_whole:
            entry.leave_out_rest(name, form)
        return is_played


def _next_damage_clause(sentence: str, position: int) -> re.Match[str] | None:
    """Match the extra or conditional damage at a position, with groups for its amount and type."""
    return _EXTRA_DAMAGE.match(sentence, position) or _CONDITIONAL_DAMAGE.match(sentence, position)


def _range_keys(aim: Facts) -> Keys:
    """Return a ranged weapon's `range` and `long_range`. With one figure, they are the same."""
    if "range" not in aim:
        return {}
    normal_range = max(5, int(aim["range"]))
    return {"range": normal_range, "long_range": aim.get("long_range", normal_range)}


def _starts_an_ability(
    title: re.Match[str], current: list[str], titled: list[tuple[re.Match[str], str, list[str]]]
) -> bool:
    """Return whether what looks like a title starts a new ability.

    It may not, as a wrapped line can begin `Strength. The ...`. `current` has the lines of the
    paragraph being read, and `titled` the title, section and lines of each ability so far.
    """
    if not titled or title.re is _ATTACK_TITLE:
        return True
    previous_title, _, previous_lines = titled[-1]
    if current is not previous_lines:
        return True  # a heading has ended the previous ability
    if title.re is _LOWER_TITLE:
        return current[-1].endswith(".")
    # After a harmless or well-known trait, lean towards a new ability: text that is wrongly joined
    # to such a trait may never be reported.
    previous_name = previous_title[1].lower()
    if previous_name in HARMLESS or FACTS["traits"][FIFTH].get(previous_name):
        looks_wrapped = title[2] or re.fullmatch(SCORE, title[1].lower())  # `Wisdom (Perception).`
        return current[-1].endswith(".") or not looks_wrapped
    # A list of spells has no full stop at its end.
    is_list = "spellcasting" in previous_name and any(":" in line for line in current[-3:])
    return is_list or current[-1].endswith((".", ":", ")", '"'))
