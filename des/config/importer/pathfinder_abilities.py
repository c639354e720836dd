"""The named abilities of a Pathfinder block, and what `plus poison` in an attack stands for."""

from __future__ import annotations

import re
from dataclasses import dataclass

from des.config.formats import printed
from des.config.importer import abilities, defenses, powers, traits
from des.config.importer.attacks import add_riders
from des.config.importer.blocks import PATHFINDER
from des.config.importer.entry import Entry, Keys
from des.config.importer.facts import CONDITIONS, DAMAGE_TYPES, FACTS, HARMLESS
from des.config.importer.prose import AMOUNT, DICE, Prose, name_and_detail
from des.config.importer.riders import SCORE, affliction_in, effect_in, has_save
from des.config.importer.universal import universal_aura, universal_riders


@dataclass
class Ability:
    """What the lists at the top say of it, and what SPECIAL ABILITIES says."""

    detail: str = ""
    text: str = ""
    list: str = ""
    is_done: bool = False

    @property
    def whole(self) -> str:
        return ". ".join(filter(None, (self.detail, self.text)))


class Abilities:
    """A block's named abilities. Each is read for the attack that names it, or else at the end."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.named: dict[str, Ability] = {}
        self.has_spells = False

    def read_the_rest(self) -> None:
        """Those that no attack has asked for."""
        for name, ability in self.named.items():
            is_played = ability.is_done or self._ability(name, ability)
            if not is_played and not abilities.is_harmless(name, ability.text):
                self.entry.leave_out(name, ability.whole)

    def riders(self, written: str) -> list[Keys | str]:
        """What `plus trip`, `plus 1d6 fire` or `plus poison` stands for."""
        entry, name = self.entry, name_and_detail(written)[0]
        if re.fullmatch(rf"{AMOUNT} {DAMAGE_TYPES.pattern}(?: damage)?", name):
            if told := self.named.get(name.split()[1]):
                told.is_done = told.is_done or not has_save(Prose(told.text))
            return [name.removesuffix(" damage")]
        if re.match(rf"{AMOUNT} (?:points? of )?{SCORE}", name):
            return [self._drain(name)]
        if name in ("trip", "grab"):
            return [name]
        if name in ("rend", "distraction", ""):  # they are read with its special attacks
            return []
        ability = self.named.get(name) or self.named.get(f"{name} use")
        ability = ability or Ability(name_and_detail(written)[1])
        ability.is_done = True
        if name == "attach":
            return self._attach(ability.text)
        prose = Prose(ability.whole)
        rider = affliction_in(prose)
        if rider == {} or (rider is None and HARMLESS.fullmatch(name)):
            return []
        if rider is not None:
            rider = {"type": "poison"} | rider if "poison" in name else rider
        elif usual := universal_riders(name, ability.detail):
            if name == "burn":
                entry.guess("burn goes on for 3 rounds at most, and spares those who hit it")
            return usual
        else:
            rider = effect_in(prose)
        if "save" not in rider and "drain" not in rider:
            entry.leave_out(name, ability.whole)
            return []
        entry.leave_out_rest(name, prose)
        return [{"name": name[:40]} | rider]

    def _attach(self, written: str) -> list[Keys | str]:
        """It holds on with no roll. Its bite goes on as an attack, which has to hit."""
        if "automatic" in written and "damage" in written:
            self.entry.guess("it goes on biting while it is attached, but has to hit")
        self.entry.guess("it keeps its whole AC while it is attached")
        cmd = self.entry.read(printed.cmd, str(self.entry.keys.get("cmd", "")))
        escape = cmd.value + cmd.edges.get("grapple", 0) if cmd else 10
        return [{"name": "attach", "condition": "grappled", "escape": escape}]

    def _drain(self, written: str) -> Keys:
        """`1d6 Con drain`. An ability of that name may allow a save."""
        rider = effect_in(Prose(written))
        for name, ability in self.named.items():
            if re.fullmatch(SCORE + " (?:drain|damage)", name) and name[:3] in rider.get(
                "drain", ()
            ):
                prose = Prose(ability.text)
                if (told := effect_in(prose)).get("drain") == rider["drain"]:
                    ability.is_done = True
                    self.entry.leave_out_rest(name, prose)
                    return told
        return rider

    def _ability(self, name: str, ability: Ability) -> bool:
        entry = self.entry
        if kind := re.fullmatch(r"(\w+) traits", name):
            defenses.type_traits(entry, kind[1])
        elif kind := re.fullmatch(r"vulnerab\w+ to (.*)", name):
            defenses.vulnerable_to(entry, kind[1], "3/2")
        elif name == "immunity to magic" and "spells" in entry.keys.get("immune", ()):
            entry.leave_out("the spells that get past its immunity to magic")
        elif name == "incorporeal":
            entry.add("immune", *FACTS["incorporeal"])
            halved = {"weapons": "half", "spells": "half"}
            entry.keys["resist"] = entry.keys.get("resist", {}) | halved
        elif name == "amorphous":
            entry.add("immune", "criticals")
        elif name == "grab":
            return any("grab" in one.get("plus", ()) for one in entry.weapons)
        elif name == "poison" and not ability.is_done:
            return self._poison_of_a_weapon(ability)
        elif name in ("rend", "constrict", "sneak attack"):
            return self._extra_damage(name, ability)
        elif name == "death roll" and not re.search("trip|prone", ability.whole):
            return False  # ours always leaves its victim prone
        elif name == "powerful charge":
            return self._powerful_charge(ability.detail)
        elif powers.is_breath(name):
            return self._breath(name.replace("b.", "breath"), ability.whole)
        elif name == "swallow whole":
            return traits.swallow_whole(entry, ability.detail)
        elif name == "channel resistance" and (bonus := re.match(r"\+(\d)", ability.detail)):
            entry.keys.setdefault("saves_against", {})["turned"] = bonus[1]
        elif name == "staggered":
            entry.keys["triggers"] = {name: {"when": "start", "then": {"gives": name}}}
        elif name == "change shape" and re.fullmatch(r"(?:.*[;,] )?alter self", ability.detail):
            return not ability.text  # a disguise, unless it says more
        elif name == "web":
            return self._web(ability.detail)
        elif name == "fast healing":
            return "fast_healing" in entry.keys
        elif name == "spells":
            return self.has_spells
        else:
            return self._other_ability(name, ability)
        return True

    def _other_ability(self, name: str, ability: Ability) -> bool:
        entry, written = self.entry, ability.whole
        if not ability.text and (aura := universal_aura(name, ability.detail, entry.keys["level"])):
            entry.add("auras", aura)
            return True
        if abilities.plain_trait(entry, PATHFINDER, name, written):
            return True
        if self._is_in_its_attacks(name, ability.text):
            return True
        if ability.list == "aura" or "gaze" in name:
            within = "30" if "gaze" in name else ""
            return powers.around(entry, "auras", name, Prose(ability.text or written), within)
        if abilities.described(entry, name, written):
            return True
        if re.search(r"(?:target|creature) (?:hit|struck) by an? [\w' -]{1,30} melee", written):
            melee = [one for one in entry.weapons if one.get("kind") == "natural"]
            riders = self.riders(name) if melee else []
            for weapon in melee:
                add_riders(weapon, *riders)
            return bool(melee)
        is_action = "standard action" in written or ability.list == "attacks"
        return is_action and powers.power(entry, name, Prose(written))

    def _is_in_its_attacks(self, name: str, written: str) -> bool:
        """The text only explains an attack's line: its extra dice, or its volley of missiles."""
        weapons, prose = self.entry.weapons, Prose(written)
        if extra := prose.take(rf"an additional ({DICE}) (?:points of )?(\w+) damage"):
            is_there = any(f"{extra[1]} {extra[2]}" in one.get("plus", ()) for one in weapons)
            return is_there and not prose.unread()
        weapon = self.entry.weapon_called(name)
        most = prose.take(r"only ([1-9]\d?) \w+ in any 24-hour period")
        prose.strike(r"make an attack roll for each")
        if not weapon or not most or "range" not in weapon or prose.unread():
            return False
        weapon["ammo"] = most[1]
        return True

    def _breath(self, name: str, written: str) -> bool:
        """A second breath is often only named, as `sleep breath` is."""
        entry = self.entry
        first = next((one for one in entry.keys.get("spells", ()) if "dc" in one), None)
        conditions = CONDITIONS.names_in(name)
        save = "ref" if not conditions else "will" if "asleep" in conditions else "fort"
        if first and conditions and not written:
            written = (
                f"dc {first['dc']}, {conditions[0].replace('slow', 'slowed')} for 1d6+3 rounds"
            )
            entry.guess(f"{name} lasts 1d6+3 rounds, and has the DC of {first['name']}")
        usual = {"save": {"save": save}, "shape": {"cone": 30}, "often": {"recharge": "1d4 rounds"}}
        is_played = powers.breath(entry, name, Prose(written), usual)
        if is_played and first:
            entry.guess(powers.RECHARGED_APART)
        return is_played

    def _web(self, detail: str) -> bool:
        found = re.match(r"([+-]\d{1,2}) ranged.*?dc ([1-9]\d?)", detail)
        if found:
            web = {"name": "web", "kind": "innate", "range": 50, "attack": "touch", "uses": 8}
            stuck = {"condition": "entangled", "escape": found[2]}
            self.entry.add("spells", web | {"attack_bonus": int(found[1]), "plus": [stuck]})
        return bool(found)

    def _poison_of_a_weapon(self, ability: Ability) -> bool:
        """The attack's own line may not say `plus poison`."""
        named = re.search(r"(\w+) ?[:-] ?injury", ability.text)
        weapon = named and self.entry.weapon_called(named[1])
        if weapon:
            add_riders(weapon, *self.riders("poison"))
        return bool(weapon)

    def _extra_damage(self, name: str, ability: Ability) -> bool:
        entry = self.entry
        if not abilities.plain_trait(entry, PATHFINDER, name, ability.whole):
            return False
        key = name.replace(" ", "_")
        more = re.search(r"\b(?:plus|and) (.*)", ability.detail.partition(entry.keys[key])[2])
        if more and (
            dice := re.fullmatch(rf"({DICE}) {DAMAGE_TYPES.pattern}(?: damage)?", more[1])
        ):
            entry.keys[key] += f"+{dice[1]}"
            entry.guess(f"the {more[1]} of {name} is plain damage")
        elif more:
            entry.leave_out(f'part of {name} ("{more[0]}")')
        if name == "rend":
            named = re.match(r"(?:\d+ )?([a-z ]+),", ability.detail)
            weapon = entry.weapon_called(named[1] if named else "claw")
            if weapon is None:
                del entry.keys["rend"]
                return False
            weapon["rends"] = True
        return True

    def _powerful_charge(self, detail: str) -> bool:
        """It prints the whole damage of a charge, so the rider is what that adds."""
        found = re.fullmatch(rf"([a-z ]+)(?: \+\d+)?, ({DICE})(?: damage)?", detail)
        weapon = found and self.entry.weapon_called(found[1])
        if not found or not weapon:
            return False
        usual = self.entry.read(printed.damage, str(weapon["damage"]))
        charged = self.entry.read(printed.damage, found[2])
        if not usual or not charged or set(usual.dice.faces) != set(charged.dice.faces):
            return False
        more = len(charged.dice.faces) - len(usual.dice.faces)
        damage = f"{more}d{usual.dice.faces[0]}{charged.dice.bonus - usual.dice.bonus:+}"
        if more > 0:
            add_riders(weapon, {"name": "powerful charge", "if": "charged", "damage": damage})
        return more > 0
