"""Old-school stat blocks, labelled or on one line: AD&D, B/X and the games that follow them."""

from __future__ import annotations

import re

from des.config.formats.scenario_file import USUAL_DC
from des.config.importer import defenses, powers
from des.config.importer.attacks import add_riders, natural_damage_type, weapon_named
from des.config.importer.blocks import Block
from des.config.importer.entry import Entry, Keys
from des.config.importer.facts import CONDITIONS, DAMAGE_TYPES, FACTS, HARMLESS, any_of
from des.config.importer.old_attacks import DAMAGE, Blow, routines_in
from des.config.importer.old_fields import fields_and_notes
from des.config.importer.old_notes import Notes, is_lore
from des.config.importer.old_numbers import ADVANCED, OldNumbers, dice_of
from des.config.importer.prose import AMOUNT, DICE, FEET, Prose, in_short, items_of
from des.config.importer.riders import SCORE, effect_in, has_save
from des.config.importer.spells import read_old_spells
from des.config.importer.traits import old_traits_in

_NOTHING = re.compile(r"nil|none|n/?a|-|0|")
_HOLDS = r"constrict|squeez|\bhold\b|blood|entangle|/round"
_DEADLY = r"\b(?:die|dies|death(?! ray)|kill|fatal|deadly|slain)"
_NEXT_SPECIAL = r"[,;] ?(?! ?(?:except|unless)\b)|(?<=[a-z]) \+ (?=[a-z])"
_SAVE_BONUS = r"\bsaves? (?:at |with )?([+-]\d)\b|([+-]\d) (?:to|on) (?:the )?saves?\b"
# Dice that count rounds or uses are no damage.
_BREATH_DICE = re.compile(
    rf"(?:{DICE}|(?<!recharge )\b\d{{1,2}}-\d{{1,3}})(?![\d+-]| ?(?:rounds?|turns?|times|/day))"
)
_WEAPON_BONUS = re.compile(r"weapon(?: type)? ?\(?([+-]) ?(\d{1,2})(?![\dd]| to hit)")
_SAVE_AGAINST = r"(?<=.)\bsav\w+ (?:throw )?(?:vs\.?|versus|against) \w+"
_USUAL_WEAPON = "1d6"
_LARGEST_PERSON = 4  # hit dice


class OldSchool:
    """Reads an old-school block into an entry."""

    def __init__(self, block: Block, entry: Entry) -> None:
        self.entry = entry
        self.fields, notes = fields_and_notes(block)
        entry.check_lengths(self.fields)
        self.notes = Notes(notes)
        self.numbers = OldNumbers(entry, self.fields)

    def read(self) -> None:
        entry, fields = self.entry, self.fields
        self.numbers.read()
        if not fields.keys() & {"attacks", "damage"}:
            raise entry.lacks("attacks")
        # Basic Fantasy marks the name or the AC of what plain weapons cannot harm.
        if mark := re.search(r"\(([ms])\)|[‡†]", fields["ac"]):
            defenses.only_magic_harms(entry, "silver" if mark[0] in ("(s)", "†") else "")
        plain = set(entry.keys)
        self._attacks()
        for special in items_of(fields["special"], _NEXT_SPECIAL):
            self._special(special)
        self._notes()
        # Only against this DC does a victim need the roll that its own block prints.
        for spell in entry.keys.get("spells", ()):
            if spell.get("save", "none") != "none":
                spell.setdefault("dc", USUAL_DC)
        if "*" in fields.get("hd", "") and not self._has_more_than(plain):
            entry.leave_out("whatever the * after its hit dice stands for")
        if "type" not in entry.keys:
            is_armed = any(one.get("kind") != "natural" for one in entry.weapons)
            is_person = "class" in fields or (is_armed and entry.keys["level"] <= _LARGEST_PERSON)
            kind = "humanoid" if is_person else "monster"
            entry.keys = {"type": [kind]} | entry.keys
            entry.guess(f"its type is {kind}")

    def _has_more_than(self, plain: set[str]) -> bool:
        entry = self.entry
        has_riders = any("plus" in one for one in entry.weapons)
        return bool(has_riders or entry.left_out or entry.keys.keys() - plain or "immune" in plain)

    def _attacks(self) -> None:
        entry, attacks = self.entry, self.fields.get("attacks", "")[:300]
        damage = self.fields.get("damage", "")[:300]
        if to_hit := re.search(r"\(([+-]\d) to hit\)", attacks):
            entry.leave_out(f"{to_hit[1]} to hit")
            attacks = attacks.replace(to_hit[0], "").strip()
        if rate := re.fullmatch(r"[135]/2", attacks):
            entry.keys["attacks"], attacks = rate[0], "1"
        if attacks and _NOTHING.fullmatch(attacks):
            return
        if re.search(r"\d ?(?:to|-) ?\d+(?: ?x|$)", attacks):
            entry.guess(f"its attacks are the fewest of {attacks}")
        if _NOTHING.fullmatch(damage):
            # With `D nil; SA poison`, the poison is all that it does.
            carried = re.search(any_of(FACTS["usual_riders"]), self.fields["special"])
            damage = carried[0] if carried and damage else ""
        for blows in routines_in(attacks, damage, entry.guess):
            names = [
                name for blow in blows if (name := self._blow(blow)) for _ in range(blow.count)
            ]
            entry.add_routine(names)
        if re.search(r"special|see below", f"{attacks} {damage}") and not self.notes.has_any():
            entry.leave_out("the special attack that it does not describe")

    def _blow(self, blow: Blow) -> str | None:
        """The name of the weapon that it becomes, unless it is a power or is left out."""
        entry, name = self.entry, blow.name.removeprefix("by ").partition("/")[0].strip()
        dice = dice_of(entry, blow.damage) if blow.damage else None
        if powers.is_breath(name):
            self._breath(name, dice)
            return None
        if "gaze" in name:
            self._gaze(" ".join([name, *blow.extras]))
            return None
        if dice is None and "weapon" in name:
            written = " ".join(self.fields.get(key, "") for key in ("damage", "attacks"))
            bonus = _WEAPON_BONUS.search(written)
            dice = _USUAL_WEAPON + ("".join(bonus.groups()) if bonus else "")
            entry.guess(f"its weapon does {dice}")
        if re.search(r"magic|spell|bolt|lightning|blast|charm|song", name) or not (
            dice or blow.extras
        ):
            entry.leave_out(" ".join([name or "attack", *blow.extras]))
            self.notes.about(name or "attack")
            return None
        feet = next((far for word, far in FACTS["missiles"].items() if word in name), 0)
        is_ranged = bool(feet or re.search(r"bow\b|sling|javelin|dart", name))
        weapon = weapon_named(entry, name, is_ranged) | {"damage": dice or 0}
        weapon |= natural_damage_type(weapon)
        if plus := re.search(r"[+-]\d", name):
            entry.guess(f"the {plus[0]} of its {weapon['name']} is in its numbers already")
        if feet:
            told = re.search(
                rf"{FEET} range|range of {FEET}|up to {FEET}",
                " ".join([*blow.extras, self.notes.peek(name)]),
            )
            weapon["range"] = max(5, int(next(filter(None, told.groups())))) if told else feet
            if not told:
                entry.guess(f"{weapon['name']} has a range of {feet} ft")
        # In `+ hold`, with `+ 1d4/round`, both are the same thing.
        goes_on = any("/round" in one for one in blow.extras)
        extras = [one for one in blow.extras if not (goes_on and re.fullmatch(_HOLDS, one))]
        add_riders(weapon, *(one for extra in extras for one in self._riders(extra, weapon)))
        return entry.add_weapon(weapon) if dice or "plus" in weapon else None

    def _riders(self, extra: str, weapon: Keys) -> list[Keys | str]:
        """What a word after the damage stands for. The notes may say more of it."""
        entry = self.entry
        name = " ".join(
            word
            for word in re.findall(r"[a-z]{3,}", extra)
            if word not in f"{weapon['name']} and round"
        )
        dice = re.search(DICE, extra)
        if (not name and not dice) or name == "range":
            return []
        if HARMLESS.fullmatch(name):
            self.notes.about(name)
            return []
        if dice and (kinds := DAMAGE_TYPES.names_in(name)):
            if "/round" not in extra:
                return [f"{dice[0]} {kinds[0]}"]
            # It harms all who are near, each round.
            if near := re.search(rf"within {FEET}", self.notes.about(name)):
                entry.add(
                    "auras", {"name": name, "within": near[1], "damage": dice[0], "type": kinds[0]}
                )
            else:
                entry.leave_out(extra)
            return []
        missiles = [one for one in FACTS["missiles"] if one not in weapon["name"]]
        written = self.notes.about(name, missiles)
        dice = dice or re.search(DICE, " ".join(Prose(written).sentences))
        if dice and name == "hug":
            entry.keys["rend"] = dice[0]  # `_notes` finds the claws, which may come later
            return []
        if name == "hold" and not dice and weapon["damage"]:
            dice = re.search(DICE, weapon["damage"])
        if dice and re.search(_HOLDS, extra):
            entry.keys["blood_drain" if "blood" in extra else "constrict"] = dice[0]
            entry.guess(f"{name or extra} is a grab, which does {dice[0]} each round that it holds")
            return ["grab"]
        if lost := re.search(rf"\bloses? ({AMOUNT}) {SCORE} per hit", written.lower()):
            entry.guess(f"one who has no {lost[2]} left is paralyzed")
            return [{"name": name[:40], "drain": {lost[2]: lost[1]}}]
        prose = Prose(f"{extra}. {written}" if re.search(r"\d|save", extra) else written)
        rider = self._effect(name, prose)
        if not rider:
            entry.leave_out(name or extra)
        else:
            entry.leave_out_rest(rider.get("name", name), prose)
        return [{"name": name[:40]} | rider] if rider and name else []

    def _effect(self, name: str, prose: Prose) -> Keys:
        """What the text says of it, or else what such a thing usually does."""
        usual = next(
            (one for word, one in FACTS["usual_riders"].items() if re.search(word, name)), None
        )
        if usual is None:
            rider = effect_in(prose)
            return rider if "save" in rider else {}
        known = usual["rider"]
        save = {key: known[key] for key in ("name", "type", "save") if key in known}
        is_told = has_save(prose) and not re.search(_DEADLY, " ".join(prose.sentences))
        rider = effect_in(prose, save, known.get("condition", ""))
        if is_told and not rider:
            return {}  # it does something else than is usual, which no key plays
        if not rider or ("lasts" in known and "lasts" not in rider):
            self.entry.guess(usual["about"])
            rider = known | rider
        if "save" in rider and (bonus := prose.take(_SAVE_BONUS)):
            rider["save_bonus"] = int(bonus[1] or bonus[2])
        if self.numbers.edition == ADVANCED and rider.get("condition") == "paralyzed":
            rider["save"] = "death"  # paralysis shares its column there
        prose.strike(r"poison\w*|drain\w*")
        return rider

    def _breath(self, name: str, dice: str | None) -> None:
        entry, written = self.entry, self.notes.about("breath")
        usual = {"save": {"save": "breath"}, "shape": {"cone": 30}, "often": {"uses": 3}}
        if (
            not re.search(rf"\d (?:\w+ ){{0,3}}damage|equal to|{CONDITIONS.pattern}", written)
            or dice
        ):
            harm = f"{dice} damage" if dice else "damage equal to its hit points"
            written = f"Save versus breath, {harm}. {written}"
            if not dice:
                entry.guess(f"{name} does {harm}")
        if not powers.how_often(Prose(written)):
            entry.guess(f"{name} can be used three times")
        if not powers.breath(entry, "breath", Prose(written), usual):
            entry.leave_out(name)

    def _gaze(self, name: str) -> None:
        prose = Prose(self.notes.about("gaze"))
        rider = self._effect(" ".join([name, *prose.sentences[:1]]), prose)
        if rider:
            self.entry.add("auras", rider | {"name": "gaze", "within": 30, "gaze": True})
            self.entry.guess("its gaze reaches 30 ft, and nobody looks away")
            self.entry.leave_out_rest("gaze", prose)
        else:
            self.entry.leave_out(name)

    def _special(self, written: str) -> None:
        """An item of `SA poison, surprise on 1-4`."""
        entry, prose = self.entry, Prose(written)
        if _NOTHING.fullmatch(written) or HARMLESS.fullmatch(written):
            return
        if re.fullmatch(r"see (?:below|text|above)", written):
            if not self.notes.has_any():
                entry.leave_out("the special abilities that it does not describe")
        elif defenses.defenses_in(entry, prose):
            entry.leave_out_rest(in_short(written), prose)
        elif powers.is_breath(written):
            dice = _BREATH_DICE.search(written)
            is_bare = dice and "damage" not in written[dice.end() :]
            self.notes.add("breath", _BREATH_DICE.sub("", written, 1) if is_bare else written)
            self._breath("breath", dice and dice_of(entry, dice[0]))
        elif "gaze" in written:
            self._gaze(written)
        elif (
            re.search(any_of(FACTS["usual_riders"]), re.sub(_SAVE_AGAINST, "", written))
            and "immun" not in written
        ):
            self._on_a_hit(written)
        elif "hug" in written and (dice := DAMAGE.search(written)) and dice_of(entry, dice[0]):
            entry.keys["rend"] = dice_of(entry, dice[0])
            if "both" not in written:
                entry.guess("its hug comes when two claws hit, whatever their rolls")
        elif not self._named(written, self.notes.about(written)):
            entry.leave_out(written)

    def _on_a_hit(self, written: str) -> None:
        """The block does not say which attack carries it."""
        weapons = self.entry.weapons
        named = [one for one in weapons if one["name"] in written]
        bites = [one for one in weapons if one["name"] in ("sting", "bite")] or weapons[-1:]
        carriers = named or (bites[-1:] if re.search("poison|venom", written) else weapons)
        for weapon in carriers:
            _add_anew(weapon, self._riders(written, weapon))
        if not carriers:
            self.entry.leave_out(written)
        elif len(weapons) > 1 and not named:
            self.entry.guess(f"{written} comes with {', '.join(one['name'] for one in carriers)}")

    def _named(self, name: str, written: str) -> bool:
        """A note with a heading. Some headings say enough by themselves."""
        entry = self.entry
        if re.fullmatch(r"spells(?: memori[sz]ed| known| prepared)?", name):
            return read_old_spells(entry, written)
        if name.startswith("regenerat"):
            written = ". ".join(filter(None, (written, self.notes.all_with("regenerat"))))
        prose = Prose(f"{name}: {written}" if re.match("surprise|regenerat", name) else written)
        is_played = old_traits_in(entry, name, prose) | defenses.defenses_in(entry, prose)
        if name.endswith("hug") and (dice := re.search(DICE, written)):
            entry.keys["rend"] = dice[0]
            return True
        if name == "undead":
            defenses.undead(entry)
        elif name == "mundane damage immunity" and not is_played:
            defenses.only_magic_harms(entry)
            entry.guess("only magic weapons harm it, and not silver ones")
        elif kinds := DAMAGE_TYPES.names_in(name.removesuffix("immunity")) * name.endswith(
            "immunity"
        ):
            entry.add("immune", *kinds)
        elif not is_played:
            return False
        entry.leave_out_rest(name, prose)
        return True

    def _notes(self) -> None:
        entry = self.entry
        for name, written in self.notes.headed():
            if powers.is_breath(name) and "spells" not in entry.keys:
                self._breath(name, None)
            elif not (
                HARMLESS.fullmatch(name) or self._named(name, written) or is_lore(name, written)
            ):
                entry.leave_out(name)
        dice = any_of(re.escape(str(one["damage"])) for one in entry.weapons)
        for prose in self.notes.rules():
            prose.strike(rf"(?<!additional )(?<!extra )\b{dice} points of damage(?! per| each| to)")
            old_traits_in(entry, "", prose)
            defenses.defenses_in(entry, prose)
            if unread := prose.unread():
                entry.leave_out(f'"{unread}"')
        if self.notes.is_cut:
            entry.leave_out("the end of its description, which is too long to read")
        if "rend" in entry.keys:
            claws = entry.weapon_called("claw") or entry.weapon_called("paw")
            twice = (
                w for w in entry.weapons if any(r.count(w["name"]) > 1 for r in entry.routines)
            )
            if weapon := claws or next(twice, None):
                weapon["rends"] = True
            else:
                entry.leave_out(f"hug for {entry.keys.pop('rend')}")


def _add_anew(weapon: Keys, riders: list[Keys | str]) -> None:
    """The line of damage may have named one of them already. The fuller telling stands."""
    for rider in riders:
        name = rider.get("name") if isinstance(rider, dict) else None
        has = weapon.get("plus", ())
        same = next((one for one in has if isinstance(one, dict) and one.get("name") == name), None)
        if same and isinstance(rider, dict):
            same |= {key: one for key, one in rider.items() if key not in same}
        elif rider not in has:
            add_riders(weapon, rider)
