"""This module reads a Pathfinder block's named abilities, and an attack's `plus poison`."""

from __future__ import annotations

import re
from dataclasses import dataclass

from des.formats import printed
from des.importer import abilities, defenses, features, powers
from des.importer.attacks import add_riders
from des.importer.blocks import PATHFINDER
from des.importer.entry import Entry, Keys
from des.importer.facts import CONDITIONS, DAMAGE_TYPES, FACTS
from des.importer.prose import AMOUNT, DICE, name_and_detail, plain_sentences, states_a_limit
from des.importer.riders import SCORE, has_limits_of_a_power, only_if, rider_of, riders_of
from des.importer.templates import match, read
from des.importer.universal import universal_aura, universal_riders

# `1d6 points of fire damage`
_EXTRA_DICE = re.compile(rf"({DICE}) (?:points of )?(?:\w+ )?({DAMAGE_TYPES.pattern}) damage")
# `creatures hit by a ghoul's melee attack must` or `any damaged by a rat swarm`
_EVERY_HIT = re.compile(
    r"[a-z ]+ by (?:[\w' -]{1,30}'s melee attacks? must|an? [a-z ]{1,24} swarm\b)"
)
# `a wooden weapon that strikes an ooze takes`, which says nothing of the creature's own attacks
_STRIKES_IT = re.compile(r"(?:an?|any) [a-z ]{0,24}(?:weapon|creature) that (?:strikes|hits) ")
_LONGEST_NAME = 40  # of a rider
_CHARGE_BONUS = 2  # to hit, which the game adds to any charge
_USUAL_ESCAPE = 10  # the DC to break free of a creature with no printed CMD


@dataclass
class Ability:
    """All that a block says of one named ability."""

    detail: str = ""  # in the brackets after its name
    text: str = ""  # its paragraph under SPECIAL ABILITIES
    listed_under: str = ""  # the field that names it, such as "aura"
    is_done: bool = False  # whether an attack has already used it

    @property
    def whole(self) -> str:
        """Return the ability's detail and text together."""
        return ". ".join(filter(None, (self.detail, self.text)))


class Abilities:
    """A block's named abilities. Each is read for the attack that names it, or else at the end."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.named: dict[str, Ability] = {}
        self.has_spells = False  # whether the block has a list of spells
        self.is_printed_raging = False  # whether its numbers already include a rage
        self._by_injury: set[str] = set()  # the poisons and diseases that need a wound

    def add_listed(self, name: str, ability: Ability) -> None:
        """Add an ability from a list such as Special Attacks. A different namesake is numbered."""
        numbered = name
        number = 1
        while numbered in self.named and self.named[numbered].detail != ability.detail:
            number += 1
            numbered = f"{name} {number}"
        self.named[numbered] = ability

    def read_the_rest(self) -> None:
        """Play or report each ability that no attack has asked for."""
        for name, ability in self.named.items():
            is_played = ability.is_done or self._ability(name, ability)
            if is_played or abilities.cannot_matter(self.entry, name, ability.whole):
                continue
            # With a paragraph of its own, it may not be the class feature of that name.
            if ability.text or not features.play_class_feature(self.entry, name, ability.detail):
                self.entry.leave_out(name, ability.whole)
                self._drop_what_it_limits(name, ability.text)
        powers.share_one_breath(self.entry)
        for weapon in self.entry.weapons:
            if "plus" in weapon and weapon["damage"] and not weapon.get("touch"):
                weapon["plus"] = self._needing_a_wound(weapon["plus"])

    def _needing_a_wound(self, riders: list[Keys | str]) -> list[Keys | str]:
        """Return the riders, with each injury poison or disease limited to a blow that wounds.

        Those go first, as `dealt` is the latest damage, which may be that of another rider.
        """
        injuries: list[Keys | str] = []
        others: list[Keys | str] = []
        for rider in riders:
            if isinstance(rider, dict) and rider.get("name") in self._by_injury:
                injuries.append(only_if("dealt", rider))
            else:
                others.append(rider)
        return injuries + others

    def _drop_what_it_limits(self, name: str, written: str) -> None:
        """Stop playing a printed number, if the text that is not played puts a limit on it.

        For example, fast healing that works "only in water" must not be played everywhere.
        """
        if not states_a_limit(written) and "against" not in written:
            return
        if name in ("fast healing", "regeneration"):
            self.entry.keys.pop(name.replace(" ", "_"), None)
        of_its_blows = [one for one in plain_sentences(written) if not _STRIKES_IT.match(one)]
        extra_dice = _EXTRA_DICE.findall(". ".join(of_its_blows))
        limited_riders = [f"{dice} {kind}" for dice, kind in extra_dice]
        for weapon in self.entry.weapons:
            riders = weapon.pop("plus", ())
            if kept := [rider for rider in riders if rider not in limited_riders]:
                weapon["plus"] = kept

    def riders(self, written: str) -> list[Keys | str]:
        """Return the riders that `plus trip`, `plus 1d6 fire` or `plus poison` stands for."""
        entry = self.entry
        name, detail = name_and_detail(written)
        if detail in ("see below", "see text"):
            detail = ""
        is_damage = re.fullmatch(
            rf"{AMOUNT} {DAMAGE_TYPES.pattern}(?: damage)?", name
        )  # `1d6 fire`
        is_drain = re.match(rf"{AMOUNT} (?:points? of )?{SCORE}", name)  # `1d4 str`
        if detail and (is_damage or is_drain):  # `1d6 fire (vs. undead)`
            entry.leave_out(written)
            return []
        if is_damage:
            return [name.removesuffix(" damage")]
        if is_drain:
            return self._drain(name)
        if name.split()[-1:] == ["bleed"] and "bleed" not in self._names_with_a_paragraph():
            return self._bleed(written)
        if name in ("rend", "distraction", "") and not detail:
            if name not in self.named:
                entry.leave_out(name)
            return []  # these are read among the special attacks
        if name in ("trip", "grab"):
            return self._maneuver(name, detail)
        # `plus poison` may be described under `Poison Use`.
        ability = self.named.get(name) or self.named.get(f"{name} use") or Ability()
        ability.is_done = True
        if detail not in ability.detail:  # both the attack and the list may have brackets
            ability.detail = ", ".join(filter(None, (ability.detail, detail)))
        if name == "attach" and read("attach", ability.whole).is_whole:
            return self._attach(ability.text)
        riders = self._affliction(name, ability)
        if riders is None:
            riders = self._described_riders(name, ability)
        if riders is None and not abilities.is_harmless(name, ability.whole):
            entry.leave_out(name, ability.whole)
        elif riders is None:
            entry.note_slow_disease(name)
        return riders or []

    def _maneuver(self, name: str, detail: str) -> list[Keys | str]:
        """Return the rider for `grab` or `trip`, or none if the block limits it in another way.

        A limit on size is played. `detail` is what the attack has in brackets after the name.
        """
        ability = self.named.get(name, Ability())
        ability.is_done = True
        reading = read(name, ". ".join(filter(None, (detail, ability.whole))))
        if not reading.is_whole:
            self.entry.leave_out(name, ability.whole)
            return []
        self.entry.leave_out_rest(name, reading)
        size = reading.facts.get("up_to_size")
        if size is None:
            return [name]
        own_size = self.entry.keys.get("size", "medium")
        if name == "grab" and printed.size_rank(size) > printed.size_rank(own_size):
            self.entry.leave_out_part(name, "targets larger than itself")
        return [{"name": name, "roll": name, "up_to_size": size}]

    def _names_with_a_paragraph(self) -> list[str]:
        """Return the names of the abilities that have a paragraph of their own."""
        return [name for name, ability in self.named.items() if ability.text]

    def _bleed(self, written: str) -> list[Keys | str]:
        """Return the rider for `1d4 bleed`, or for `bleed` with its amount among the specials."""
        ability = self.named.get("bleed", Ability())
        amounts = re.findall(AMOUNT, written) or [ability.detail.strip()]
        has_one_amount = len(amounts) == 1 and re.fullmatch(AMOUNT, amounts[0])
        # `1 con bleed` or `bleed (on a critical hit)`
        has_other_words = re.sub(rf"{AMOUNT}|\b(?:points? of|bleed)\b|\W", "", written)
        if not has_one_amount or has_other_words:
            self.entry.leave_out(written)
            return []
        ability.is_done = True
        if "d" in amounts[0]:
            self.entry.guess("its bleed is rolled once for each wound, and not each round")
        return [{"name": "bleed", "condition": "bleed", "amount": amounts[0]}]

    def _affliction(self, name: str, ability: Ability) -> list[Keys | str] | None:
        """Return the riders for a poison or a disease, or None if the text is not one.

        The list is empty for an affliction that is too slow to matter in a fight.
        """
        reading = read("affliction", ability.whole)
        unread = reading.not_understood
        slow = [sentence for sentence in unread if match("slow affliction", sentence) is not None]
        if slow:
            self.entry.guess(f"its {name} is too slow to matter in a fight")
            reading.not_understood = [sentence for sentence in unread if sentence not in slow]
            self.entry.leave_out_rest(name, reading)
            return []
        rider = rider_of(reading.facts)
        if not rider:
            return None
        self.entry.leave_out_rest(name, reading)
        if re.search(r"\binjury\b", ability.whole, re.IGNORECASE):
            self._by_injury.add(name[:_LONGEST_NAME])
        kind = {"type": "poison"} if "poison" in name else {}
        return [{"name": name[:_LONGEST_NAME]} | kind | rider]

    def _described_riders(self, name: str, ability: Ability) -> list[Keys | str] | None:
        """Return the riders that an ability's text gives a hit, or None if it is not understood."""
        reading = read("on a hit", ability.whole, with_lists=True)
        if reading.is_whole and (usual := universal_riders(name, reading.facts)):
            if name == "burn":
                self.entry.guess("burn goes on for 3 rounds at most, and spares those who hit it")
            return usual
        riders = riders_of(reading)
        if not riders:
            return None
        self.entry.leave_out_rest(name, reading)
        return [{"name": name[:_LONGEST_NAME]} | rider for rider in riders]

    def _attach(self, written: str) -> list[Keys | str]:
        """Return the riders for `attach`, which holds on with no roll.

        Its later bites still have to hit.
        """
        if "automatic" in written and "damage" in written:
            self.entry.guess("it goes on biting while it is attached, but has to hit")
        self.entry.guess("it keeps its whole AC while it is attached")
        cmd = self.entry.read(printed.cmd, str(self.entry.keys.get("cmd", "")))
        escape = _USUAL_ESCAPE
        if cmd:
            escape = cmd.value + cmd.edges.get("grapple", 0)  # its CMD against a grapple
        return [{"name": "attach", "condition": "grappled", "escape": escape}]

    def _drain(self, written: str) -> list[Keys | str]:
        """Return the riders for `1d6 Con drain`. An ability of that name may add a save or more."""
        rider = rider_of(match("drained", written) or {})
        for name, ability in self.named.items():
            is_drain = re.fullmatch(SCORE + " (?:drain|damage)", name)  # `strength drain`
            score = name[:3]  # `str`
            if is_drain and score in rider.get("drain", ()):
                reading = read("on a hit", ability.text)
                described = {} if has_limits_of_a_power(reading.facts) else rider_of(reading.facts)
                ability.is_done = described.get("drain") == rider["drain"]
                if not ability.is_done:
                    return []  # the two disagree, so `read_the_rest` deals with the ability
                self.entry.leave_out_rest(name, reading)
                return [described]
        if not rider:
            self.entry.leave_out(written)
        return [rider] if rider else []

    def _ability(self, name: str, ability: Ability) -> bool:
        """Play an ability that no attack has named, and return whether it could be."""
        entry = self.entry
        if not ability.whole and self._play_bare_name(name):
            return True
        if name == "immunity to magic" and "spells" in entry.keys.get("immune", ()):
            entry.leave_out("the spells that get past its immunity to magic")
            return True
        if name == "spells" and self.has_spells and read("casts spells", ability.text).is_whole:
            return True  # its list of spells is read apart from its abilities
        if name == "rage" and not ability.text:
            # If the numbers include a barbarian's rage, the feature would add it again.
            if self.is_printed_raging:
                entry.guess("it is raging from the start, as its printed numbers are")
            return self.is_printed_raging
        if name == "natural cunning" and (not ability.text or "flat-footed" in ability.text):
            entry.keys["uncanny_dodge"] = True
            entry.guess("its natural cunning is uncanny dodge, so unseen attackers gain less too")
            return True
        if name == "poison":  # which no attack's line has named
            return self._poison_of_a_weapon(ability)
        if name in ("rend", "constrict"):
            return self._extra_damage(name, ability)
        if powers.is_breath(name):
            in_full = name.replace("b.", "breath")  # `b. weapon`
            return self._breath(in_full, ability.whole)
        if not ability.text and self._play_from_brackets(name, ability.detail):
            return True
        return self._play_from_description(name, ability)

    def _play_bare_name(self, name: str) -> bool:
        """Play a universal rule that is printed as a bare name, and return whether it is one."""
        entry = self.entry
        if kind := re.fullmatch(r"(\w+) traits", name):  # `undead traits`
            defenses.type_traits(entry, kind[1])
        elif kind := re.fullmatch(r"vulnerab\w+ to (.*)", name):  # `vulnerability to cold`
            defenses.vulnerable_to(entry, kind[1], "3/2")
        elif name == "incorporeal":
            entry.add("immune", *FACTS["incorporeal"])
            entry.keys["resist"] = entry.keys.get("resist", {}) | {"magic": "half unless force"}
        elif name == "amorphous":
            entry.add("immune", "criticals")
        elif name == "all-around vision":
            entry.add("immune", "flanking")
        elif name == "staggered":
            entry.keys["triggers"] = {name: {"when": "start", "then": {"gives": name}}}
        else:
            return False
        return True

    def _play_from_brackets(self, name: str, detail: str) -> bool:
        """Play a universal rule that has only a name, and some numbers in brackets."""
        entry = self.entry
        # `channel resistance +2`
        if name == "channel resistance" and (bonus := re.fullmatch(r"\+(\d) ?", detail)):
            abilities.add_save_bonus(entry, ["turned"], int(bonus[1]))
            return True
        if name == "bravery":  # it is played if the line of saves gave the same bonus against fear
            return detail.strip() == f"+{entry.keys.get('saves_against', {}).get('fear')}"
        if name == "change shape":
            if not re.fullmatch(r"(?:.*[;,] )?alter self", detail):  # which is only a disguise
                entry.guess("it does not change shape, and fights in the form that is printed")
            return True
        if name == "powerful charge":
            return self._powerful_charge(detail)
        if name == "swallow whole":
            return self._swallow_whole(detail)
        if name == "web":
            return self._web(detail)
        facts = read("item", detail, with_lists=True).facts
        if aura := universal_aura(name, facts, entry.keys["level"]):
            entry.add("auras", aura)
        return bool(aura)

    def _play_from_description(self, name: str, ability: Ability) -> bool:
        """Play an ability from its paragraph and brackets, and return whether it could be."""
        entry = self.entry
        written = ability.whole
        facts = abilities.plain_trait(entry, PATHFINDER, name, written)
        if facts is not None:
            if name == "trample" and "dc" in facts:
                self._check_trample_dc(int(facts["dc"]))
            return True
        if name == "staggered" and read("staggered", written).is_whole:
            return self._play_bare_name(name)
        if not written:
            return False
        reading = read("power", written, with_lists=True)
        if ability.detail and ability.text:  # the text often repeats the numbers in the brackets
            reading.merge_restatement()
        if "gaze" in name:
            return powers.always_on(entry, name, reading, {"when": "turn", "within": 30})
        if ability.listed_under == "aura":
            return powers.always_on(entry, name, reading, {"when": "turn"})
        # Each of these plays the ability, and returns True, only if the text is of its kind.
        return (
            self._only_explains_extra_dice(written)
            or self._play_volley_limits(name, written)
            or abilities.play_passive_ability(entry, name, written)
            or self._add_to_natural_weapons(name, written)
            or self._add_to_named_weapon(name, written)
            or powers.power(entry, name, reading)
        )

    def _check_trample_dc(self, printed_dc: int) -> None:
        """Note a printed DC that differs from the one that the rule of trample works out."""
        keys = self.entry.keys
        usual_dc = 10 + keys["level"] // 2 + (int(keys.get("str", 10)) - 10) // 2
        if printed_dc != usual_dc:
            self.entry.guess(f"its trample has the usual DC of {usual_dc}, and not {printed_dc}")

    def _only_explains_extra_dice(self, written: str) -> bool:
        """Return whether the text only explains the extra dice that an attack's line has."""
        facts = read("extra dice", written).facts
        extra = f"{facts.get('damage')} {facts.get('type')}"
        return any(extra in weapon.get("plus", ()) for weapon in self.entry.weapons)

    def _play_volley_limits(self, name: str, written: str) -> bool:
        """Limit the ranged attack of this name to its shots a day and its range, as a text says.

        Return whether the text says so.
        """
        reading = read("volley", written)
        weapon = self.entry.weapon_called(name)
        if "uses" not in reading.facts or weapon is None or "range" not in weapon:
            return False
        weapon["ammo"] = reading.facts["uses"]
        weapon["range"] = reading.facts.get("range", weapon["range"])
        self.entry.leave_out_rest(name, reading)
        return True

    def _add_to_natural_weapons(self, name: str, written: str) -> bool:
        """Add an ability to all natural weapons, if its text says that every melee hit has it."""
        first_sentence = next(iter(plain_sentences(written)), "")
        melee = [attack for attack in self.entry.weapons if attack.get("kind") == "natural"]
        if not melee or not _EVERY_HIT.match(first_sentence):
            return False
        riders = self.riders(name)
        for weapon in melee:
            add_riders(weapon, *riders)
        return True

    def _add_to_named_weapon(self, name: str, written: str) -> bool:
        """Add an ability to the weapon that its text says delivers it, if there is one."""
        named = read("on a hit", written).facts.get("weapon")
        weapon = self.entry.weapon_called(named) if named else None
        if weapon is not None:
            add_riders(weapon, *self.riders(name))
        return weapon is not None

    def _grabs(self) -> bool:
        """Return whether any of the creature's weapons grabs on a hit."""
        riders = [rider for weapon in self.entry.weapons for rider in weapon.get("plus", ())]
        return any(
            rider.get("roll") == "grab" if isinstance(rider, dict) else rider == "grab"
            for rider in riders
        )

    def _swallow_whole(self, detail: str) -> bool:
        """Play swallow whole from its printed numbers, for a creature that can grab."""
        entry = self.entry
        facts = read("pathfinder swallow whole", detail).facts
        if not facts or not self._grabs():
            return False
        dice = [facts[key] for key in ("dice", "more_dice") if key in facts]
        entry.keys |= {"swallow": "+".join(dice), "gullet": facts["number"]}
        entry.guess("one who is swallowed takes plain damage, and attacks its usual AC at -4")
        return True

    def _breath(self, name: str, written: str) -> bool:
        """Play a breath weapon. A second one that is only named takes the DC of the first."""
        entry = self.entry
        first_breath = next(
            (spell for spell in entry.keys.get("spells", ()) if "dc" in spell), None
        )
        conditions = CONDITIONS.names_in(name)  # `sleep breath` gives `asleep`
        # This save is used only if the text names none.
        if not conditions:
            save = "ref"
        elif "asleep" in conditions:
            save = "will"
        else:
            save = "fort"
        if first_breath and conditions and not written:
            condition = conditions[0].replace("slow", "slowed")
            written = f"dc {first_breath['dc']}, {condition} for 1d6+3 rounds"
            entry.guess(f"{name} lasts 1d6+3 rounds, and has the DC of {first_breath['name']}")
        usual = {"save": save, "cone": 30, "recharge": "1d4 rounds"}
        return powers.breath(entry, name, read("power", written, with_lists=True), usual)

    def _web(self, detail: str) -> bool:
        """Play a web from its printed numbers, and return whether they were understood."""
        facts = read("pathfinder web", detail).facts
        if facts:
            # The range and the uses are those of the universal rule, and so are not printed.
            web = {"name": "web", "kind": "innate", "range": 50, "attack": "touch", "uses": 8}
            stuck = {"condition": "entangled", "escape": facts["escape"]}
            self.entry.add("spells", web | {"attack_bonus": facts["number"], "plus": [stuck]})
        return bool(facts)

    def _poison_of_a_weapon(self, ability: Ability) -> bool:
        """Add a poison to the weapon that its text names, and return whether there is one.

        The attack's own line may not mention the poison.
        """
        named = re.search(r"(\w+) ?[:-] ?injury", ability.text)  # `Bite-injury`
        weapon = named and self.entry.weapon_called(named[1])
        if weapon:
            add_riders(weapon, *self.riders("poison"))
        return bool(weapon)

    def _extra_damage(self, name: str, ability: Ability) -> bool:
        """Import rend or constrict, and return whether its text was understood.

        `plain_trait` sets the entry's key of that name to the first dice, and this adds the rest.
        """
        entry = self.entry
        facts = abilities.plain_trait(entry, PATHFINDER, name, ability.whole)
        if facts is None:
            return False
        if "more_dice" in facts:
            entry.keys[name] += f"+{facts['more_dice']}"
            entry.guess(f"the {facts['more_dice']} {facts['type']} of {name} is plain damage")
        if name == "rend":
            weapon = entry.weapon_called(facts.get("weapon", "claw"))
            if weapon is None:
                del entry.keys["rend"]
                return False
            hits_needed = facts.get("number", "2")
            if hits_needed == "2":
                weapon["rends"] = True
            else:
                weapon["rends_together"] = True
                entry.keys["rend_hits"] = hits_needed
        return True

    def _powerful_charge(self, detail: str) -> bool:
        """Play a powerful charge as a rider: its printed damage less the weapon's usual damage."""
        # `gore +6, 2d6+6`
        found = re.fullmatch(rf"([a-z ]+)(?: \+(\d+))?, ({DICE})(?: damage)?", detail)
        weapon = found and self.entry.weapon_called(found[1])
        if not found or not weapon:
            return False
        usual = self.entry.read(printed.damage, str(weapon["damage"]))
        charged = self.entry.read(printed.damage, found[3])
        if not usual or not charged or set(usual.dice.faces) != set(charged.dice.faces):
            return False  # dice of different sizes cannot be subtracted
        extra_dice = len(charged.dice.faces) - len(usual.dice.faces)
        extra_bonus = charged.dice.bonus - usual.dice.bonus
        damage = f"{extra_dice}d{usual.dice.faces[0]}{extra_bonus:+}"
        if extra_dice > 0:
            add_riders(weapon, {"name": "powerful charge", "if": "charged", "damage": damage})
            played = int(str(weapon.get("attack_bonus", 0)).partition("/")[0]) + _CHARGE_BONUS
            if found[2] and int(found[2]) != played:
                weapon["charge_to_hit"] = int(found[2]) - played
        return extra_dice > 0
