"""This module reads the stat blocks of Pathfinder's first edition."""

from __future__ import annotations

import re
from collections.abc import Callable

from des.documents import limits
from des.documents.document import Text
from des.formats import printed, traits
from des.importer import defenses, features, printed_feats
from des.importer.abilities import add_save_bonus
from des.importer.attacks import add_riders, count_all_as, natural_damage_type, weapon_named
from des.importer.blocks import BASE_STATISTICS, IGNORED, LABELS, PATHFINDER, SIZE, Block
from des.importer.clauses import (
    is_nonlethal,
    limits_the_attack,
    with_plain_count,
    with_qualifiers_in_brackets,
)
from des.importer.entry import Entry, Keys
from des.importer.facts import CREATURE_TYPE, DAMAGE_TYPES, FACTS, IMMUNITIES, any_of
from des.importer.numbers import put_initiative, put_scores, put_speed, without_commas
from des.importer.pathfinder_abilities import Abilities, Ability
from des.importer.prose import AMOUNT, FEET, items_of, name_and_detail, states_a_condition
from des.importer.riders import SCORE
from des.importer.spells import read_spells

# `Poison (Ex) ` or `Poison (Ex; 3/day) `, with groups for the name and for any remark
_ABILITY = re.compile(
    r"([A-Z][\w' ,/-]{1,50}?) ?"
    r"(?:\((?i:(?:ex|su|sp)\b(?:(?:[,/]| or| and) ?(?:ex|su|sp)\b)*)([^()]{0,40})\):? ?)+"
)
# `le medium humanoid (human)`
_KIND = re.compile(
    rf"(?:^|\b(?:[lnc][gne]|n|alignment|any) )({SIZE}) ({CREATURE_TYPE})(?: \(([^()]*)\))?"
)
# `2 claws +7 (1d6+5)` or `longsword +9/+4 melee (1d8+3/19-20)`
_ATTACK = re.compile(
    r"(?P<name>.{1,80}?)(?: (?P<bonus>[+-]\d{1,2}(?:/[+-]\d{1,2}){0,5}))?"
    r"(?P<how>(?: melee| ranged| incorporeal| touch| attack){0,3})\*? ?\((?P<damage>.*)\)[*.]?"
)
# `1d6+5/19-20 fire`, but not `1d6 Str`
_DAMAGE = re.compile(
    rf"(?P<amount>{AMOUNT})(?![\dd])(?! (?:points? of )?{SCORE})"
    r"(?P<critical>(?:/[\dx-]+)*) ?(?P<words>.*)"
)
_ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
_ALIGNMENT = re.compile(rf"\b([LNC][GNE]) (?i:{SIZE} {CREATURE_TYPE})")  # `LE Medium humanoid`
# the `holy` of `+1 holy longsword`
_ENHANCEMENTS = (
    r"\b(?:(?:un)?holy|vorpal|axiomatic|anarchic|bane|wounding|dancing|disruption|slaying"
    r"|burst|thundering|vicious|merciful|brilliant energy|ghost touch|venom)\b"
)
# the `flaming` of `+1 flaming whip`
_ENERGIES = r"\b(?:flaming|frost|icy|shock|shocking|corrosive)(?= )"
# `AC 15 (+6 armor, -2 rage)` or `Base Statistics When not raging`
_RAGING = re.compile(r"^AC .*-2 rage|^Base Statistics.{0,30} not raging")
# `crossbow, light +4`, as some tools print a light crossbow.
_INVERTED = re.compile(
    r"\b([a-z]+), (light|heavy|hand|repeating|bastard|short|long|composite|great|two-bladed"
    r"|throwing|dire|spiked|dwarven|elven|orc)(?= [+-]\d)"
)
# `cleric of the sun 5` or `fighter 3`
_CLASS = re.compile(rf"\b({any_of(FACTS['classes'])})(?: of [a-z' ]{{1,30}})? (\d\d?)\b")
_MAX_OF_A_KIND = 20


def _has_size_and_type(written: str) -> bool:
    """Return whether a text has a creature's size and type, as in `LE Medium humanoid`."""
    return bool(_KIND.search(written.lower()))


class Pathfinder:
    """This reader fills in an entry from a Pathfinder block."""

    def __init__(self, block: Block, entry: Entry) -> None:
        """Sort the block's lines into fields, abilities and spell lists, ready for `read`."""
        self.entry = entry
        self.fields: dict[str, str] = {}
        self.abilities = Abilities(entry)
        self.spell_lists: list[tuple[bool, str]] = []  # whether each is innate, and its text
        self._sort_lines(block)
        attacks = " ".join(self.fields.get(key, "") for key in ("melee", "ranged"))
        lines = [line.text for line in block.lines]
        self.included_feats = printed_feats.named_as_included(lines, attacks)
        for name, level in _CLASS.findall(" ".join(lines[:4]).lower()):
            entry.classes[name] = int(level)
        self.abilities.is_printed_raging = any(_RAGING.search(line.text) for line in block.lines)

    def read(self) -> None:
        """Fill in the entry: numbers, defences, attacks, special abilities and spells."""
        self._numbers()
        self._defenses()
        self._routines(self.fields.get("melee", ""), is_ranged=False)
        self._routines(self.fields.get("ranged", ""), is_ranged=True)
        self.abilities.read_the_rest()
        for is_innate, written in self.spell_lists:
            read_spells(self.entry, written, is_innate)
        self._keep_its_own_form()
        features.read_feats(self.entry, self.fields.get("feats", ""), self.included_feats)
        if gear := self.fields.get("gear"):
            self.entry.leave_out(f"combat gear: {gear}")
        # A creature's own attacks get past the kind of damage reduction that it has itself.
        alignments = [kind for kind in self.entry.keys.get("type", ()) if kind in _ALIGNMENTS]
        count_all_as(self.entry, *re.findall("magic", self.fields.get("dr", "")), *alignments)
        # Spells go by a creature's alignment as well, though its attacks do not.
        if alignment := _ALIGNMENT.search(self.fields["head"]):
            by_initial = {name[0].upper(): name for name in _ALIGNMENTS}
            self.entry.add("type", *filter(None, map(by_initial.get, alignment[1])))

    def _keep_its_own_form(self) -> None:
        """Stop the default agent casting alter self, if that would leave it with no weapon."""
        if any(weapon.get("kind") != "natural" for weapon in self.entry.weapons):
            return
        for spell in self.entry.keys.get("spells", ()):
            if spell.get("base") == "alter-self":
                spell["usually"] = False
                self.entry.guess("it does not cast alter self, which takes away natural weapons")

    def _routines(self, line: str, is_ranged: bool) -> None:
        """Add a routine for each choice in a line such as `bite +4 (1d6) or 2 claws +4 (1d4)`."""
        line = printed_feats.IN_AN_ATTACK.sub("", line)
        for choice in items_of(line.lower(), r",? or(?: |(?=\d))|; ?(?:or )?"):
            routine = []
            for attack in items_of(_INVERTED.sub(r"\2 \1", choice), r",? and |, ?"):
                routine += self._attack(attack, is_ranged)
            self.entry.add_routine(routine)

    def _sort_lines(self, block: Block) -> None:
        """Sort each line into its field or its ability, or else join it to the line before."""
        fields: list[tuple[str, list[str]]] = [("head", [])]
        ability_texts: list[tuple[str, list[str]]] = []
        current = fields[0][1]  # the lines of the field or ability that is being read
        for line in block.lines:
            written = line.text.replace("\t", " ")
            label = LABELS[PATHFINDER].opening(written)
            if named := _ABILITY.match(written):
                remark = named[2].strip(" ,;.")
                current = [f"{remark}."] if remark else []
                current.append(written[named.end() :])
                ability_texts.append((named[1].lower(), current))
            elif written.lower() in ("special abilities", "description"):
                current = []  # a list that nothing keeps, so any lines under it are skipped
            elif printed_feats.FOOTNOTE.fullmatch(written):
                continue  # it is read with the feats
            elif BASE_STATISTICS.match(written):
                current = []  # its numbers when it is not as printed
            elif label and (not ability_texts or label[0] in (IGNORED, "feats")):
                current = [written]
                fields.append((label[0], current))
            elif not ability_texts and _has_size_and_type(written[:200]) and len(fields) < 4:
                fields[0][1].append(written)  # the size and type, a few fields below the name
            elif not ability_texts and fields[-1][0] == "qualities":
                current = []  # its description
            else:
                current.append(written)
        self.fields["head"] = " ".join(fields[0][1])[:500]
        for _, parts in fields[1:]:
            self._add_fields(" ".join(parts))
        self.entry.check_lengths(self.fields)
        self._name_abilities(ability_texts)

    def _name_abilities(self, ability_texts: list[tuple[str, list[str]]]) -> None:
        """Record each ability that a field lists, and add the lines of its paragraph by name."""
        for key in ("aura", "defenses", "weaknesses", "attacks", "qualities"):
            for item in items_of(self.fields.get(key, "").lower()):
                name, detail = name_and_detail(item)
                if numbered := re.fullmatch(r"([a-z' -]+) ([+\d].*)", name):  # `sneak attack +2d6`
                    name, detail = numbered[1], f"{numbered[2]} {detail}"
                self.abilities.add_listed(name, Ability(detail, listed_under=key))
        for name, parts in ability_texts:
            ability = self.abilities.named.setdefault(name, Ability())
            ability.text = " ".join(filter(None, (ability.text, *parts)))

    def _add_fields(self, line: str) -> None:
        """Split a line into its labelled fields, and keep any list of spells apart."""
        for key, written in LABELS[PATHFINDER].split(line):
            if key == "spells":
                self.entry.check_lengths({key: written})
                self.abilities.has_spells = True
                self.spell_lists.append(("like abilit" in line[:60].lower(), written))
            elif key != IGNORED:
                self.fields.setdefault(key, written.strip())
            elif _has_size_and_type(written[:200]) and not _has_size_and_type(self.fields["head"]):
                self.fields["head"] = written[:500]  # they have run on from a field such as XP

    def _numbers(self) -> None:
        """Read the type, size, hit points, AC, speed, scores, saves, CMB and CMD."""
        entry = self.entry
        fields = self.fields
        keys = entry.keys
        # `19, touch 12`
        ac = re.match(r"(-?\d{1,3})(?:.{0,40}?touch (-?\d{1,3}))?", fields.get("ac", ""))
        points = without_commas(fields.get("hp", ""))
        # `52 (8d8+16); fast healing 2`
        hp = re.match(r"([1-9]\d{0,3})(?: each)?(?: ?\(([^()]*)\))?(.*)", points)
        if not ac or not hp:
            raise entry.lacks("hit points" if ac else "armor class")
        if not fields.keys() & {"melee", "ranged", "scores"}:
            raise entry.lacks("attacks")
        if kind := _KIND.search(fields["head"].lower()):
            keys["type"] = [kind[2], *(subtype[:40] for subtype in items_of(kind[3] or ""))]
            keys["size"] = kind[1]
        hit_dice = re.findall(r"\b(\d{1,2}) ?HD", hp[2] or "")[:1]  # `8 HD; 5d8+3d10`
        hit_dice = hit_dice or re.findall(r"\b(\d{1,2})d\d", hp[2] or "")  # `5d8+3d10`
        keys["level"] = sum(map(int, hit_dice)) or 1
        keys |= {"hp": hp[1], "ac": ac[1]}
        if ac[2]:
            keys["touch_ac"] = ac[2]
        if flat_footed := re.search(r"flat-?footed (-?\d{1,3})", fields["ac"]):  # `flat-footed 17`
            keys["flat_footed_ac"] = flat_footed[1]
        for part, key in (("natural", "natural_armor"), ("shield", "shield")):
            if bonus := re.search(rf"\+(\d\d?) {part}\b", fields["ac"]):  # `+2 natural`
                keys[key] = bonus[1]
        if base_attack := re.match(r"\+?(\d\d?)\b", fields.get("base_attack", "")):
            keys["base_attack"] = base_attack[1]
        put_initiative(entry, fields.get("initiative", ""))
        # `+2 deflection vs. evil`
        for special in re.findall(r"[+-]\d+ [\w ]{0,20}\b(?:vs|against)\b[^,;)]*", fields["ac"]):
            entry.leave_out(f"AC {special}")
        self._healing(hp[3].lower())
        put_speed(entry, fields.get("speed", ""))
        put_scores(entry, f"str {fields.get('scores', '')}")
        self._saves()
        self._maneuvers("cmb", printed.cmb, "{:+} {}")
        self._maneuvers("cmd", printed.cmd, "{} vs. {}")

    def _saves(self) -> None:
        """Read the three saves, and play or report any remarks on them."""
        # `+4, ref +4, will +7; +2 vs. fear`, with a group for the remark after each save
        saves = r"([+-]?\d{1,2})(.*?)ref\w* ([+-]?\d{1,2})(.*?)will ([+-]?\d{1,2})(.*)"
        found = re.match(saves, self.fields.get("saves", "")[:300].lower())
        if not found:
            return
        fort, after_fort, ref, after_ref, will, after_will = found.groups()
        self.entry.keys["saves"] = {"fort": int(fort), "ref": int(ref), "will": int(will)}
        remarks = (after_fort + after_ref + after_will).strip(" ,;()")
        if "(" not in found[0]:
            self._save_bonuses(remarks)
        elif remarks:
            with_remarks = [(fort, after_fort), (ref, after_ref), (will, after_will)]
            if not self._bracketed_saves(with_remarks):
                self.entry.leave_out(f"saves at {remarks}")

    def _bracketed_saves(self, with_remarks: list[tuple[str, str]]) -> bool:
        """Play remarks such as that of `Will +2 (+3 vs. fear)`, and return whether all are such.

        `with_remarks` has each save's usual bonus and the text after it. A number in brackets is
        the whole bonus, and not an addition.
        """
        bonuses = []
        for usual, remark in with_remarks:
            if not remark.strip(" ,;"):
                continue
            found = re.fullmatch(r"\(\+(\d\d?) (?:vs\.?|against) ([^()]*)\)", remark.strip(" ,;"))
            against = IMMUNITIES.whole_list(found[2]) if found else None
            if not found or not against:
                return False
            bonuses.append((against, int(found[1]) - int(usual), found[2]))
        for against, bonus, words in bonuses:
            add_save_bonus(self.entry, against, bonus)
            self.entry.guess(f"its {bonus:+} against {words} counts for all three saves")
        return True

    def _save_bonuses(self, written: str) -> None:
        """Read `+2 vs. poison, +4 vs. fear`."""
        for item in items_of(written, r"[,;] ?(?=[+-]\d)"):
            found = re.fullmatch(r"\+([1-9]) (?:vs\.?|against) (.*)", item)
            if found and (against := IMMUNITIES.whole_list(found[2])):
                add_save_bonus(self.entry, against, int(found[1]))
            else:
                self.entry.leave_out(f"saves at {item}")

    def _maneuvers(self, key: str, reader: Callable[[Text], printed.Maneuvers], form: str) -> None:
        """Read CMB or CMD into `key`, and report the parts that are not played.

        `form` formats the figure for one maneuver, given its value and the maneuver's name.
        """
        entry = self.entry
        written = self.fields.get(key, "").strip(" .;,")
        # `+7 (+11 grapple)` or `-`
        found = re.match(r"([+-]?\d{1,3}|-(?!\d))(?: ?\([^()]*\))?", written)
        figures = found[0] if found else ""
        is_blank = bool(found and found[1] == "-")  # as a swarm's are
        if is_blank:  # read the dash as 0, so that the brackets after it are still read
            figures = "0" + figures.removeprefix("-")
        maneuvers = entry.read(reader, figures) if found else None
        if not found or not maneuvers:
            if written:
                entry.leave_out(f"{key.upper()} {written}")
            return
        specific = ", ".join(
            form.format(maneuvers.value + difference, maneuver)
            for maneuver, difference in maneuvers.edges.items()
        )
        if not is_blank:
            entry.keys[key] = f"{found[1]} ({specific})" if specific else maneuvers.value
        entry.add("immune", *maneuvers.barred)
        for part in filter(None, (*maneuvers.left_out, written[found.end() :].strip(" ;,"))):
            entry.leave_out(f"{key.upper()} {part}")

    def _healing(self, written: str) -> None:
        """Read the regeneration or fast healing that is printed after the hit points."""
        for item in items_of(written):
            name, detail = name_and_detail(item)
            # `regeneration 5`
            healing = re.fullmatch(r"(regeneration|fast healing) ([1-9]\d?)", name)
            stopper_pattern = rf"cold iron|silver|good|evil|{DAMAGE_TYPES.pattern}"
            other_words = re.sub(rf"{stopper_pattern}|\b(?:weapons?|spells?)\b", "", detail)
            is_a_list = DAMAGE_TYPES.whole_list(other_words) is not None
            if healing and healing[1] == "regeneration" and is_a_list:
                stoppers = re.findall(stopper_pattern, detail)
                regeneration: Keys = {"hp": healing[2], "rises": True}
                if stoppers:
                    regeneration["stopped_by"] = list(dict.fromkeys(stoppers))
                self.entry.keys["regeneration"] = regeneration
            elif healing and not detail:
                self.entry.keys["fast_healing"] = healing[2]
            else:
                self.entry.leave_out(item)

    def _defenses(self) -> None:
        """Read damage reduction, spell resistance, immunities, resistances and type traits."""
        entry = self.entry
        fields = self.fields
        if "dr" in fields:
            first, *others = items_of(fields["dr"].lower()) or [""]
            entry.put("dr", first.strip("."), traits.damage_reduction, "DR")
            for other in others:
                entry.leave_out(f"DR {other}")
        if "sr" in fields:
            entry.put("spell_resistance", fields["sr"], traits.spell_resistance, "SR")
        defenses.immune_to(entry, fields.get("immune", ""))
        defenses.resistant_to(entry, fields.get("resist", ""))
        for kind in entry.keys.get("type", ()):
            if kind in FACTS["types_with_traits"]:
                defenses.type_traits(entry, kind)
        if "swarm" in entry.keys.get("type", ()) and entry.keys["size"] == "tiny":
            defenses.resistant_to(entry, "slashing, piercing")

    def _attack(self, written: str, is_ranged: bool) -> list[str]:
        """Add a printed attack as a weapon, and return its name once for each time it strikes."""
        entry = self.entry
        counted = with_plain_count(written, entry.guess, _MAX_OF_A_KIND)
        attack = _ATTACK.fullmatch(counted) if len(written) < 300 else None
        name = attack and entry.read(printed.weapon_name, attack["name"])
        if not attack or not name or not (attack["bonus"] or "swarm" in name.words):
            entry.leave_out(written)
            return []
        damage, kinds, extras = self._damage(attack["damage"])
        if any(map(limits_the_attack, extras)):
            entry.leave_out(written)
            return []
        weapon = weapon_named(entry, attack["name"], is_ranged, damage.crit if damage else None)
        if any(map(is_nonlethal, extras)):
            entry.guess(f"the nonlethal damage of its {weapon['name']} is ordinary damage")
            extras = [extra for extra in extras if not is_nonlethal(extra)]
        if re.fullmatch(r"(?:unarmed strike )?flurry of blows", attack["name"]):
            weapon = {"name": "flurry of blows", "base": "unarmed-strike"}
        riders = [
            rider for extra in extras[:_MAX_OF_A_KIND] for rider in self.abilities.riders(extra)
        ]
        if bonus := attack["bonus"]:
            # `2 swords +6/+6` are two attacks, and not four.
            bonuses = bonus.split("/")
            if len(bonuses) == name.count and len(set(bonuses)) == 1:
                bonus = bonuses[0]
            weapon["attack_bonus"] = bonus if "/" in bonus else int(bonus)
        else:  # only a swarm has no bonus
            weapon["sure"] = True
            entry.guess("the swarm attacks one enemy beside it, and not all in its space")
        weapon["damage"] = str(damage.dice) if damage else 0
        weapon |= {"damage_type": kinds[0]} if kinds else natural_damage_type(weapon)
        if any("touch" in words for words in (attack["how"], *name.words[-1:])):
            weapon["touch"] = True
        weapon |= self._range(weapon) if is_ranged else self._reach(weapon["name"])
        add_riders(weapon, *riders)
        feats = self.fields.get("feats", "").lower()
        if printed_feats.trades_accuracy(entry, weapon, name, feats, is_ranged):
            self.included_feats.add("deadly aim" if is_ranged else "power attack")
        if "/" in str(bonus) and is_ranged and len(set(bonus.split("/")[:2])) == 1:  # `+13/+13/+8`
            self.included_feats.add("rapid shot")
        # The dice of a flaming weapon are usually among its riders. With none, they are missing.
        unplayed_energies = (
            re.findall(_ENERGIES, attack["name"]) if name.bonus and not riders else []
        )
        for word in (*re.findall(_ENHANCEMENTS, attack["name"]), *unplayed_energies):
            entry.leave_out(f"{word} weapon")
        return [entry.add_weapon(weapon)] * name.count

    def _damage(self, written: str) -> tuple[printed.Damage | None, list[str], list[str]]:
        """Split the brackets of an attack into its damage, the types of that, and its extras.

        For `1d6+5/19-20 fire plus grab`, the types are ["fire"] and the extras are ["grab"].
        """
        # The critical may stand last, as in `1d6 plus poison/19-20`. Move it to the dice.
        written = re.sub(r"^(\S+)( .*[a-z])((?:/[\dx-]+)+)$", r"\1\3\2", written)
        if re.match(r"[^()]*\) \(", written):  # a second pair of brackets follows the damage
            written = written.replace(") (", " (", 1) + ")"
        written = with_qualifiers_in_brackets(written)
        first, *extras = items_of(written, r" ?plus |,? and |[,;] ") or [""]
        parts = _DAMAGE.match(first)
        damage = parts and self.entry.read(printed.damage, parts["amount"] + parts["critical"])
        if not parts or not damage:
            return None, [], [first, *extras]
        kinds = DAMAGE_TYPES.whole_list(parts["words"]) or []
        if not kinds and parts["words"] not in ("", "damage"):
            extras.insert(0, parts["words"])
        return damage, kinds, extras

    def _reach(self, name: str) -> Keys:
        """Return the `reach` key of a melee weapon, if the block gives it more than 5 ft."""
        written = self.fields.get("reach", "").lower()
        if states_a_condition(written):
            self.entry.leave_out(f"reach {written}")
            return {}
        # `10 ft. with bite`
        for_this_weapon = re.search(
            rf"{FEET} with [^,;()]{{0,40}}{re.escape(name.split()[-1])}", written
        )
        reach = for_this_weapon or re.match(FEET, written)
        feet = int(reach[1]) if reach else 5
        if feet > limits.REACH:
            self.entry.leave_out(f"reach beyond {limits.REACH} ft")
        return {"reach": min(feet, limits.REACH)} if feet > 5 else {}

    def _range(self, weapon: Keys) -> Keys:
        """Return the `range` key of a missile, from the ability that describes it."""
        if "base" in weapon:
            return {}
        word = weapon["name"].split()[-1]
        descriptions = (
            ability.whole for name, ability in self.abilities.named.items() if word in name
        )
        if feet := re.search(FEET, " ".join(descriptions)[:2000]):
            return {"range": max(5, int(feet[1]))}
        self.entry.guess(f"{weapon['name']} has a range of 30 ft")
        return {}
