"""This module reads old-school stat blocks: those of AD&D, B/X and the games that follow them."""

from __future__ import annotations

import re
from copy import deepcopy

from des.formats.scenario_file import USUAL_DC
from des.importer import defenses, old_traits, powers
from des.importer.abilities import is_harmless
from des.importer.attacks import add_riders, natural_damage_type, weapon_named
from des.importer.blocks import Block
from des.importer.clauses import LIMIT, STARTS_A_QUALIFIER, is_nonlethal, limits_the_attack
from des.importer.entry import Entry, Keys
from des.importer.facts import DAMAGE_TYPES, FACTS
from des.importer.old_attacks import DAMAGE, Blow, routines_in
from des.importer.old_fields import fields_and_notes
from des.importer.old_notes import Notes
from des.importer.old_numbers import ADVANCED, OldNumbers, dice_of
from des.importer.prose import DICE, FEET, in_short, items_of, plain_sentences, states_a_limit
from des.importer.riders import has_limits_of_a_power, rider_of
from des.importer.spells import read_old_spells
from des.importer.templates import EFFECT_KEYS, Facts, Reading, match, read
from des.wording import counted

_NOTHING = re.compile(r"nil|none|n/?a|-|0|")  # `nil`, `n/a` or no text at all
# `constriction` or `blood drain`
_HOLD_WORDS = r"constrict(?:ion)?|squeeze|hold|entangle|blood(?: drain| sucking)?"
# `constriction (2d4)` or `1d4/round`
_HOLD = re.compile(rf"(?:(?:{_HOLD_WORDS}) ?)?(?:\(?({DICE})\)?)? ?(?:{_HOLD_WORDS})?(?:/round)?")
# what parts `poison, gaze` or `poison + gaze`, but not `regenerates, except fire`
_NEXT_SPECIAL = r"[,;] ?(?! ?(?:except|unless)\b)|(?<=[a-z]) \+ (?=[a-z])"
# `fire breath 3-18` or `breath weapon (3d6 fire)`
_BREATH = re.compile(r"(?:([a-z]+) )?breath(?: weapon)?(?: \((.*)\)|:? (.*))?")
_BOTH_HIT = r"if both (?:[a-z]+ )?hit"
# `hug for 2-16 if both paws hit`
_HUG = re.compile(
    rf"(?:bear )?hugs?(?: for)? \(?({DAMAGE.pattern})(?: damage)?\)?"
    rf"(?: \(?({_BOTH_HIT})\){{0,2}})?"
)
# `weapon +1`, but not `weapon +1 to hit`
_WEAPON_BONUS = re.compile(r"weapon(?: type)? ?\(?([+-]) ?(\d{1,2})(?![\dd]| to hit)")
_AT_ARMS_LENGTH = re.compile(r"range of 5[ -]?(?:ft|feet|')")  # `range of 5'`
_WEAPON_BY_VERB = {"bitten": "bite", "stung": "sting"}
_USUAL_WEAPON = "1d6"
# `immune to poison` or `+2 vs. paralysis`
_DEFENCE = re.compile(r"immun|resist|\b(?:vs|versus|against|by|from)\b")
_STEM = 6  # letters, which `paralysis` and `paralyzes` share
_MAX_QUOTED = 8  # sentences of one description
_LARGEST_PERSON = 4  # hit dice


class OldSchool:
    """This reader fills in an entry from an old-school block, labelled or on one line."""

    def __init__(self, block: Block, entry: Entry) -> None:
        """Sort the block into fields and notes, ready for `read`."""
        self.entry = entry
        self.fields, notes = fields_and_notes(block)
        entry.check_lengths(self.fields)
        self.notes = Notes(notes, entry.name)
        self.numbers = OldNumbers(entry, self.fields)
        items = items_of(self.fields["special"], _NEXT_SPECIAL)
        # The `onset 1d4 turns` of `bite (1d6 + poison); onset 1d4 turns` has no label of its own.
        line = "damage" if "damage" in self.fields else "attacks"
        while items and "+" in self.fields.get(line, "") and _is_a_qualifier(items[0]):
            self.fields[line] += f", {items.pop(0)}"
        self.specials = _with_their_qualifiers(items)

    def read(self) -> None:
        """Fill in the entry: numbers, attacks, special abilities, notes and a guessed type."""
        entry = self.entry
        fields = self.fields
        self._morale_once_blood_is_drawn()
        self.numbers.read()
        if not fields.keys() & {"attacks", "damage"}:
            raise entry.lacks("attacks")
        # Basic Fantasy marks the name or the AC of what plain weapons cannot harm.
        # The marks are `(m)` and `‡` for magic, and `(s)` and `†` for silver.
        if mark := re.search(r"\(([ms])\)|[‡†]", fields["ac"]):
            defenses.only_magic_harms(entry, or_silver=mark[0] in ("(s)", "†"))
        basic_keys = deepcopy(entry.keys)
        self._attacks()
        for special in self.specials:
            self._special(special)
        self._notes()
        # Only against this DC does a victim need the roll that its own block prints.
        for spell in entry.keys.get("spells", ()):
            if spell.get("save", "none") != "none":
                spell.setdefault("dc", USUAL_DC)
        if "*" in fields.get("hd", "") and not self._has_special_ability(basic_keys):
            entry.leave_out("whatever the * after its hit dice stands for")
        if "type" not in entry.keys:
            self._guess_type()

    def _guess_type(self) -> None:
        """Make it a humanoid if it has a class, or is armed and of few hit dice; else a monster."""
        entry = self.entry
        is_armed = any(weapon.get("kind") != "natural" for weapon in entry.weapons)
        is_person = "class" in self.fields or (is_armed and entry.keys["level"] <= _LARGEST_PERSON)
        kind = "humanoid" if is_person else "monster"
        entry.keys = {"type": [kind]} | entry.keys
        entry.guess(f"its type is {kind}")

    def _morale_once_blood_is_drawn(self) -> None:
        """Use the 10 of `Morale: 8 (10)`, if the notes say that it applies once blood is drawn.

        Morale is checked only after a loss, so the first figure would never be used.
        """
        second = re.fullmatch(r"\d+ \((\d+)\)", self.fields.get("morale", ""))  # `8 (10)`
        if second and self.notes.take_sentence("old morale"):
            self.fields["morale"] = second[1]
            self.entry.guess("blood has been drawn by the time that it checks morale")

    def _has_special_ability(self, basic_keys: Keys) -> bool:
        """Return whether the creature has any special ability, played or not.

        `basic_keys` are the keys that the entry had before its attacks and abilities were read.
        """
        entry = self.entry
        has_riders = any("plus" in weapon for weapon in entry.weapons)
        return bool(
            has_riders or entry.left_out or entry.keys != basic_keys or "immune" in basic_keys
        )

    def _attacks(self) -> None:
        """Read the lines of attacks and damage into weapons and routines."""
        entry = self.entry
        attacks = self.fields.get("attacks", "")[:300]
        damage = self.fields.get("damage", "")[:300]
        if to_hit := re.search(r"\(([+-]\d) to hit\)", attacks):  # `(+2 to hit)`
            entry.leave_out(f"{to_hit[1]} to hit")
            attacks = attacks.replace(to_hit[0], "").strip()
        if rate := re.fullmatch(r"[135]/2", attacks):  # `3/2`: three attacks in two rounds
            entry.keys["attacks"] = rate[0]
            attacks = "1"
        if attacks and _NOTHING.fullmatch(attacks):
            return
        if damage and _NOTHING.fullmatch(damage):
            damage = self._first_usual_special()  # with `D nil; SA poison`, the poison is all
        of_breaths: list[str] = []  # a breath is played with all of these, or is left out
        for blows in routines_in(attacks, damage, entry.guess):
            names = []
            for blow in blows:
                of_breaths += blow.extras if powers.is_breath(blow.name) else ()
                if name := self._add_attack(blow):
                    names += [name] * blow.count
            entry.add_routine(names)
        for limit in map(str.strip, LIMIT.findall(f"{attacks}; {damage}".lower())):
            is_of_hug = "rend" in entry.keys and re.fullmatch(_BOTH_HIT, limit)
            is_played = is_of_hug or any(limit in extra for extra in of_breaths)
            if not is_played and not any(limit in note for note in entry.left_out):
                entry.leave_out(f'a limit on its attacks ("{limit}")')
        if re.search(r"special|see below", f"{attacks} {damage}") and not self.notes.has_any():
            entry.leave_out("the special attack that it does not describe")

    def _first_usual_special(self) -> str:
        """Return the first special ability that is a usual effect, such as `poison`, or else ""."""
        for item in self.specials:
            if facts := _usual_effect(item):
                return str(facts["usual"])
        return ""

    def _add_attack(self, blow: Blow) -> str | None:
        """Add one attack as a weapon and return its name; None if it is a power or is left out."""
        entry = self.entry
        name = blow.name.removeprefix("by ").partition("/")[0].strip()
        dice = dice_of(entry, blow.damage) if blow.damage else None
        if self._play_as_a_power(name, dice, blow.extras):
            return None
        if dice and self._play_hug(" ".join([name, dice, *blow.extras]), needs_limit=True):
            return None
        if limit := next(filter(limits_the_attack, blow.extras), None):
            entry.leave_out(f"{name or 'attack'} ({limit.strip('()')})")
            if name.isalpha():
                entry.unplayed_attacks.append(name[:40])
            return None
        if dice is None and "weapon" in name:
            written = " ".join(self.fields.get(key, "") for key in ("damage", "attacks"))
            bonus = _WEAPON_BONUS.search(written)
            dice = _USUAL_WEAPON + ("".join(bonus.groups()) if bonus else "")
            entry.guess(f"its weapon does {dice}")
        is_magic = re.search(r"magic|spell|bolt|lightning|blast|charm|song", name)
        if is_magic or not (dice or blow.extras):
            entry.leave_out(" ".join([name or "attack", *blow.extras]))
            self.notes.take(name or "attack")  # marks its notes as read
            if name.isalpha() and not is_magic:
                entry.unplayed_attacks.append(name[:40])
            return None
        weapon = self._weapon(name, dice, blow.extras)
        # In `+ hold`, with `+ 1d4/round`, both are the same thing.
        repeats_each_round = any("/round" in extra for extra in blow.extras)
        extras = list(blow.extras)
        if repeats_each_round:
            extras = [extra for extra in extras if not re.fullmatch(_HOLD_WORDS, extra)]
        riders = [rider for extra in extras for rider in self._riders(extra, weapon)]
        add_riders(weapon, *riders)
        if dice or "plus" in weapon:
            return entry.add_weapon(weapon)
        entry.unplayed_attacks.append(str(weapon["name"]))
        return None

    def _play_hug(self, written: str, needs_limit: bool = False) -> bool:
        """Play `hug for 2-16 if both paws hit`, and return whether the text is such a hug.

        With `needs_limit`, one that does not say when it comes is not taken.
        """
        hug = _HUG.fullmatch(written)
        dice = hug and (hug[2] or not needs_limit) and dice_of(self.entry, hug[1])
        if not hug or not dice:
            return False
        self.entry.keys["rend"] = dice
        if not hug[2]:
            self.entry.guess("its hug comes when two claws hit, whatever their rolls")
        return True

    def _play_as_a_power(self, name: str, dice: str | None, extras: tuple[str, ...]) -> bool:
        """Play or report a breath, gaze, aura or defence, and return whether `name` is one."""
        if powers.is_breath(name):
            self._breath(name, dice, ", ".join(extras))
        elif "gaze" in name:
            self._gaze(" ".join([name, *extras]))
        elif name.split()[-1:] == ["aura"]:
            self._outside_the_routine("auras", "old aura", name, dice, extras)
        elif name.startswith("defensive "):
            self._outside_the_routine("when_hit", "old backlash", name, dice, extras)
        else:
            return False
        return True

    def _weapon(self, name: str, dice: str | None, extras: tuple[str, ...]) -> Keys:
        """Return the keys of a weapon, with its damage and any range, but with no riders yet."""
        entry = self.entry
        notes = self.notes.peek(name)
        # Rocks, spikes and the like are not in the catalog, so facts.yaml gives their ranges.
        usual_range = next((feet for word, feet in FACTS["missiles"].items() if word in name), 0)
        if re.search(r"spit|spray", name) and _AT_ARMS_LENGTH.search(notes):
            usual_range = 0  # as a missile, it would not be used on an adjacent enemy
        is_ranged = bool(usual_range or re.search(r"bow\b|sling|javelin|dart", name))
        weapon = weapon_named(entry, name, is_ranged) | {"damage": dice or 0}
        weapon |= natural_damage_type(weapon)
        if plus := re.search(r"[+-]\d", name):  # `sword +1`
            entry.guess(f"the {plus[0]} of its {weapon['name']} is in its numbers already")
        if usual_range:
            stated_range = _stated_range(" ".join([*extras, notes]))
            weapon["range"] = stated_range or usual_range
            if not stated_range:
                entry.guess(f"{weapon['name']} has a range of {usual_range} ft")
        return weapon

    def _outside_the_routine(
        self, key: str, template: str, name: str, dice: str | None, extras: tuple[str, ...]
    ) -> None:
        """Play an aura or a defence that is printed among the attacks, as a rider under `key`.

        It is left out unless its notes fit the template, and agree with the line of attacks.
        """
        written = self.notes.take(name.split()[-1])
        reading = read(template, written)
        printed = {"damage": dice} if dice else {}
        if kinds := DAMAGE_TYPES.names_in(name):
            printed["type"] = kinds[0]
        is_described = "damage" in reading.facts and not extras
        if not is_described or not reading.add(printed):
            self.entry.leave_out(name, written)
            return
        rider = {"name": name[:40]} | rider_of(reading.facts)
        if "within" in reading.facts:
            rider["within"] = reading.facts["within"]
            self.entry.guess(f"{name} spares its allies")
        self.entry.add(key, rider)

    def _riders(self, extra: str, weapon: Keys) -> list[Keys | str]:
        """Return the riders for an `extra` after the damage, such as `poison`, and its notes."""
        entry = self.entry
        if is_nonlethal(extra):
            entry.guess(f"the nonlethal damage of its {weapon['name']} is ordinary damage")
            return []
        if self._play_hug(extra, needs_limit=True):
            return []
        words = re.findall(r"[a-z]{3,}", extra)
        not_its_name = f"{weapon['name']} and round"  # so `poison bite` is called `poison`
        name = " ".join(word for word in words if word not in not_its_name)
        dice = re.search(DICE, extra)
        if (not name and not dice) or name == "range":
            return []  # it is no effect, and a range has been read with the weapon
        if name == "disease" or is_harmless(name):
            self._slow_disease(name)
            return []
        if dice and (kinds := DAMAGE_TYPES.whole_list(name)):
            if "/round" in extra:
                self._damage_aura(name, extra, {"damage": dice[0], "type": kinds[0]})
            elif states_a_limit(self.notes.peek(name)):
                entry.leave_out(extra, self.notes.take(name))
            else:
                return [f"{dice[0]} {kinds[0]}"]
            return []
        if name == "hug":
            if dice:  # otherwise its note says how much. `_notes` finds the claws
                entry.keys["rend"] = dice[0]
            elif not self.notes.peek("hug"):
                entry.leave_out(name)
            return []
        if extra == "hold" and self._hangs_on(weapon):
            return []
        hold = _HOLD.fullmatch(extra) if name or "/round" in extra else None  # not bare dice
        if hold and (riders := self._hold(name, hold, weapon)):
            return riders
        return self._described_rider(name, extra, weapon)

    def _described_rider(self, name: str, extra: str, weapon: Keys) -> list[Keys | str]:
        """Return the rider for an `extra` from the notes about it, or report it and return none."""
        # A note on its spit says nothing of the poison of its bite.
        other_missiles = [missile for missile in FACTS["missiles"] if missile not in weapon["name"]]
        stated = _usual_effect(extra)
        written = self.notes.take(stated.get("usual", name), other_missiles)
        is_understood = bool(stated) or extra == name  # it has no words that would be lost
        for special in self._specials_about(stated.get("usual", ""), weapon):
            more = _usual_effect(special)
            agrees = all(stated.get(key, value) == value for key, value in more.items())
            is_understood = is_understood and bool(more) and agrees
            stated = more | stated
        rider = self._effect(stated, read("old rider", written)) if is_understood else {}
        if not rider:
            self.entry.leave_out(extra, written)
            return []
        return [{"name": name[:40]} | rider]

    def _specials_about(self, effect: str, weapon: Keys) -> list[str]:
        """Return the special abilities that say more of a usual effect, such as a bite's poison."""
        others = {other["name"] for other in self.entry.weapons} | {"bite", "sting", "gaze"}
        others |= {"breath", "gas", "cloud", *FACTS["missiles"]}
        return [
            special
            for special in self.specials
            if effect
            and effect[:_STEM] in special
            and not _DEFENCE.search(special.partition("(")[0])
            and not any(other in special for other in others - {weapon["name"]})
        ]

    def _slow_disease(self, name: str) -> None:
        """Report a disease only if its note says that it acts fast enough to matter in a fight."""
        if re.search(r"\brounds?\b|immediately|at once|or die", self.notes.take(name)):
            self.entry.leave_out(name)
        else:
            self.entry.note_slow_disease(name)

    def _damage_aura(self, name: str, extra: str, damage: Keys) -> None:
        """Play `1d8 fire/round`, if the notes say how far it reaches."""
        facts = self.notes.take_sentence("old aura")
        near = re.search(rf"within {FEET}", self.notes.peek(name))  # `within 20'`
        if not facts and not near:
            self.entry.leave_out(extra)
        elif any(facts.get(key, value) != value for key, value in damage.items()):
            self.entry.leave_out(f"{extra}, which its description gives otherwise")
        else:
            within = near[1] if near and "within" not in facts else facts["within"]
            self.entry.add("auras", {"name": name, "within": within} | damage)
            self.entry.guess(f"{name} spares its allies")

    def _hangs_on(self, weapon: Keys) -> bool:
        """Play a bite that holds with no roll, and return whether the notes describe one."""
        entry = self.entry
        facts = read("old hanging on", self.notes.peek("hold")).facts
        if not facts:
            return False
        self.notes.take("hold")  # marks the note as read
        weapon["hangs_on"] = True
        entry.keys["hold_damage"] = facts.get("dice", weapon["damage"])
        if "dice" not in facts:
            entry.guess(f"it holds as {facts['other']} do: for {weapon['damage']} a round")
        if "breaks_free" in facts or "dice" not in facts:
            entry.guess("its victim fights on, and spends no attack on breaking free")
        return True

    def _hold(self, name: str, hold: re.Match[str], weapon: Keys) -> list[Keys | str]:
        """Play `+ 1d4/round` or `+ constriction` as a grab, if its damage is known."""
        dice = hold[1]  # from the line of attacks
        notes = self.notes.peek(name)
        if not dice and notes:
            dice = read("old hold", notes).facts.get("dice")
            if dice:
                self.notes.take(name)  # marks the note as read
        elif not dice and name == "hold":
            dice = weapon["damage"]  # a bare hold repeats the damage of the hit
        if not dice:
            return []
        self.entry.keys["blood_drain" if "blood" in name else "constrict"] = dice
        self.entry.guess(f"{name or hold[0]} is a grab, which does {dice} each round that it holds")
        return ["grab"]

    def _effect(self, stated: Facts, reading: Reading) -> Keys:
        """Return the rider for the facts `stated` in a line and the `reading` of its notes.

        Where neither says what a poison or the like does, it does what is usual. The result is
        empty if the effect cannot be played.
        """
        facts = {key: value for key, value in stated.items() if key not in ("usual", "weapon")}
        if not reading.is_whole or not reading.add(facts):
            return {}
        facts = dict(reading.facts)
        if has_limits_of_a_power(facts):
            return {}
        if "through_next_round" in facts:
            self.entry.guess(f"its victim is {facts['condition']} for a round and a half")
        usual = FACTS["usual_riders"].get(stated.get("usual"))
        if usual is None:
            return rider_of(facts) if facts.keys() & {"save", "score"} else {}
        rider = self._completed(facts, usual)
        if not rider:
            return {}
        usual_rider = usual["rider"]
        defaults = {key: usual_rider[key] for key in ("name", "type", "save") if key in usual_rider}
        rider = defaults | rider
        if self.numbers.edition == ADVANCED and rider.get("condition") == "paralyzed":
            rider["save"] = "death"  # AD&D has one column for paralysis, poison and death
        self.entry.leave_out_rest(usual_rider["name"], reading)
        return rider

    def _completed(self, facts: Facts, usual: Keys) -> Keys:
        """Return the rider for a poison or the like, taking from `usual` what the facts omit.

        `usual` is a row of `usual_riders` in facts.yaml. The result is empty if the facts cannot
        be played.
        """
        usual_rider = usual["rider"]
        has_outcome = any(key in facts for key in EFFECT_KEYS if key != "save")
        if not has_outcome and "condition" in usual_rider:  # the word `paralysis` says that much
            facts = facts | {"condition": usual_rider["condition"]}
            has_outcome = True
        rider = rider_of(facts) if has_outcome else {}
        if not rider and (has_outcome or "lasts" in facts):
            return {}  # what it states cannot be played, or is the length of an unknown effect
        has_usual_condition = rider.get("condition") == usual_rider.get("condition")
        lacks_duration = has_usual_condition and "lasts" in usual_rider and "lasts" not in rider
        if rider and not lacks_duration:
            return rider
        self.entry.guess(usual["about"])
        # The usual drain is a rider's key and no fact, so `rider_of` gives nothing for it.
        return rider_of(usual_rider | facts) or usual_rider | rider

    def _breath(self, name: str, dice: str | None, detail: str = "") -> None:
        """Play a breath weapon from its `dice`, the `detail` beside its name, and the notes."""
        entry = self.entry
        written = ". ".join(filter(None, (detail, self.notes.take("breath"))))
        reading = read("old breath", written, with_lists=True)
        stated = reading.effects[0]
        if dice and not reading.add({"damage": dice}):
            reading.not_understood.append(dice)
        outcomes = {"dice", *EFFECT_KEYS} - {"save"}
        is_usual = outcomes.isdisjoint(stated)  # the block does not say what it does
        if is_usual:
            stated["damage"] = "hp"
        if not powers.breath(entry, name, reading, {"save": "breath", "cone": 30, "uses": 3}):
            entry.leave_out(name, written)
            return
        if is_usual:
            entry.guess(f"{name} does damage equal to its hit points")
        if not powers.how_often(stated):
            entry.guess(f"{name} can be used three times")

    def _gaze(self, name: str) -> None:
        """Play a gaze as an aura if its effect is understood, and otherwise report it."""
        what = re.sub(r"\bgaze\b(?: attack)?|[()]", "", name).strip()  # `gaze (petrification)`
        stated = _usual_effect(what)
        reading = read("old gaze", self.notes.take("gaze"))
        rider = self._effect(stated, reading) if stated or not what else {}
        if rider:
            self.entry.add("auras", rider | {"name": "gaze", "within": 30, "gaze": True})
            self.entry.guess("its gaze reaches 30 ft, and nobody looks away")
        else:
            self.entry.leave_out(name)

    def _special(self, written: str) -> None:
        """Read an item of `SA poison, surprise on 1-4`."""
        entry = self.entry
        if _NOTHING.fullmatch(written) or is_harmless(written) or written == "disease":
            entry.note_slow_disease(written)
            return
        if re.fullmatch(r"see (?:below|text|above)", written):
            if not self.notes.has_any():
                entry.leave_out("the special abilities that it does not describe")
        elif breath := _BREATH.fullmatch(written):
            self._breath_among_specials(breath)
        elif "gaze" in written:
            self._gaze(written)
        elif _usual_effect(written):
            self._on_a_hit(written)
        elif not self._play_hug(written) and not old_traits.play_traits(entry, written):
            # A word or two may be only the name of an ability that the notes describe.
            note = self.notes.take(written) if len(written.split()) <= 2 else ""
            if not note or not self._headed_note(written, note):
                entry.leave_out(written)

    def _breath_among_specials(self, breath: re.Match[str]) -> None:
        """Read `fire breath 3-18`, or `breath weapon (3d6 fire, 30' cone)`."""
        kind, in_brackets, after_name = breath.groups()
        detail = in_brackets or after_name or ""
        if kind and not DAMAGE_TYPES.whole_list(kind):
            self.entry.leave_out(breath[0])
            return
        # `3-18` or `3d6 damage, `
        figures = re.match(rf"({DICE}|\d{{1,2}}-\d{{1,3}})(?: damage)?(?:$|, ?)", detail)
        dice = dice_of(self.entry, figures[1]) if figures else None
        name = f"{kind} breath" if kind else "breath"
        self._breath(name, dice, detail[figures.end() :] if figures else detail)

    def _on_a_hit(self, written: str) -> None:
        """Add an effect such as poison to the attacks likeliest to carry it, and note the guess."""
        weapons = self.entry.weapons
        named = [attack for attack in weapons if attack["name"] in written]
        # `poison sting` names an attack, and it is none of the creature's several.
        if "weapon" in _usual_effect(written) and not named and len(weapons) > 1:
            self.entry.leave_out(written)
            return
        bites = [attack for attack in weapons if attack["name"] in ("sting", "bite")]
        if named:
            carriers = named
        elif re.search("poison|venom", written):
            carriers = (bites or weapons)[-1:]  # its last bite or sting, or else its last attack
        else:
            carriers = weapons
        for weapon in carriers:
            _merge_riders(weapon, self._riders(written, weapon))
        if not carriers:
            self.entry.leave_out(written)
        elif len(weapons) > 1 and not named:
            self.entry.guess(
                f"{written} comes with {', '.join(attack['name'] for attack in carriers)}"
            )

    def _headed_note(self, name: str, written: str) -> bool:
        """Play a note with a heading, and return whether it could be."""
        entry = self.entry
        if re.fullmatch(r"spells(?: memori[sz]ed| known| prepared)?", name):
            is_arcane = self.fields.get("class", "").startswith(("m", "e"))  # magic-user or elf
            return read_old_spells(entry, written, is_arcane)
        if name.startswith("swallow"):
            return old_traits.swallow_on_a_roll(entry, written)
        if written.lower().strip(".") == "see main entry":
            return self._play_from_heading(name)
        if name == "undead":
            written = f"undead. {written}"
        # Some notes make sense only with their heading, such as `Surprise: On a 1-4`.
        texts = (written, f"{name}: {written}")
        return any(old_traits.play_traits(entry, text) for text in texts)

    def _play_from_heading(self, name: str) -> bool:
        """Play a `see main entry` note from its heading alone, and return whether it could be."""
        kinds = DAMAGE_TYPES.whole_list(name.removesuffix("immunity"))
        if name == "undead":
            defenses.undead(self.entry)
        elif name == "mundane damage immunity":
            defenses.only_magic_harms(self.entry)
            self.entry.guess("only magic weapons harm it, and not silver ones")
        elif kinds and name.endswith("immunity"):
            self.entry.add("immune", *kinds)
        else:
            return False
        return True

    def _notes(self) -> None:
        """Play or report each note and sentence that no attack has used, and settle any hug."""
        entry = self.entry
        self._breath_in_description()
        for name, written in self.notes.headed():
            if powers.is_breath(name) and "spells" not in entry.keys:
                self._breath(name, None)
            elif self._headed_note(name, written) or is_harmless(name, written):
                continue
            elif self.notes.is_lore(name):
                entry.guess(f"its note on {name} is lore")
            else:
                entry.leave_out(name, written)
        self._description()
        if "rend" in entry.keys:
            self._find_claws_for_hug()

    def _description(self) -> None:
        """Play the unread sentences that have no heading, and quote those that may be rules."""
        entry = self.entry
        unplayed = []
        for passage in self.notes.rules():
            unplayed += old_traits.play_passage(entry, passage)
        if len(unplayed) == 1 and self._effect_on_victims(unplayed[0]):
            unplayed = []
        if lore := self.notes.lore():
            entry.guess(f'{counted(len(lore), "sentence")} of lore, from "{in_short(lore[0])}"')
        for sentence in unplayed[:_MAX_QUOTED]:
            entry.leave_out(f'"{in_short(sentence)}"', sentence)
        if more := unplayed[_MAX_QUOTED:]:
            entry.leave_out(f"{len(more)} more sentences of its description", ". ".join(more))
        if self.notes.is_cut:
            entry.leave_out("the end of its description, which is too long to read")

    def _breath_in_description(self) -> None:
        """Play a breath that only the description has, if that gives its shape and its damage."""
        if "spells" in self.entry.keys or any("breath" in note for note in self.entry.left_out):
            return
        if any(powers.is_breath(heading) for heading, _ in self.notes.headed()):
            return  # it is read with the other headed notes
        facts = read("old breath", self.notes.peek("breath")).facts
        if "damage" in facts and facts.keys() & {"cone", "line", "cloud"}:
            self._breath("breath", None)

    def _effect_on_victims(self, sentence: str) -> bool:
        """Play a sentence such as `its victims turn to stone unless they save` as a rider.

        Return whether it was played. It is not if the creature has, or may have, a second way to
        make victims.
        """
        entry = self.entry
        if len(entry.weapons) != 1 or entry.left_out or entry.keys.keys() & {"spells", "auras"}:
            return False
        (weapon,) = entry.weapons
        means = _means_named_in(sentence)
        if means and entry.weapon_called(means) is None:
            return False  # `anyone stung` and `anyone hit by its gaze` say nothing of a bite
        facts = read("old victims", sentence).facts
        if facts.get("condition") == "petrified":
            facts.setdefault("save", "paralysis")  # their column in every old-school table
        if re.search(r"(?:vs\.?|versus|against) poison", sentence):
            facts.setdefault("type", "poison")
        rider = rider_of(facts)
        if "save" not in rider or "plus" in weapon:
            return False
        add_riders(weapon, rider)
        entry.guess(f'"{in_short(sentence)}" follows each hit of its {weapon["name"]}')
        return True

    def _find_claws_for_hug(self) -> None:
        """Mark the weapon whose two hits bring on the hug, or leave the hug out if none can."""
        entry = self.entry
        claws = entry.weapon_called("claw") or entry.weapon_called("paw")
        striking_twice = (
            weapon
            for weapon in entry.weapons
            if any(routine.count(weapon["name"]) > 1 for routine in entry.routines)
        )
        if hugging := claws or next(striking_twice, None):
            hugging["rends"] = True
        else:
            entry.leave_out(f"hug for {entry.keys.pop('rend')}")


def _with_their_qualifiers(items: list[str]) -> list[str]:
    """Return special abilities with each clause such as `save at +2` joined to the one before."""
    groups: list[list[str]] = []
    for item in items:
        if groups and _is_a_qualifier(item):
            groups[-1].append(item)
        else:
            groups.append([item])
    return [f"{first} ({', '.join(rest)})" if rest else first for first, *rest in groups]


def _is_a_qualifier(item: str) -> bool:
    """Return whether an item of a list says more of the one before it, and is no trait itself."""
    if not STARTS_A_QUALIFIER.match(item):
        return False
    return not any(match("old trait", sentence) for sentence in plain_sentences(item))


def _means_named_in(sentence: str) -> str:
    """Return the attack named in `anyone stung` or `anyone hit by its gaze must`, or else ""."""
    for verb, attack in _WEAPON_BY_VERB.items():
        if verb in sentence:
            return attack
    after_by = re.search(r"\bby .*?(\w+) (?:must|will|turn|die|is|are)", sentence)
    return after_by[1] if after_by else ""


def _stated_range(written: str) -> int | None:
    """Return the feet in `60' range`, `range of 60'` or `up to 60'`, if the text has one."""
    found = re.search(rf"{FEET} range|range of {FEET}|up to {FEET}", written)
    return max(5, int(found[1] or found[2] or found[3])) if found else None


def _usual_effect(written: str) -> Facts:
    """Return the facts of `poison`, `paralysis (save at +2)` or the like, and none for others."""
    sentences = plain_sentences(written)
    return (match("old extra", sentences[0]) or {}) if len(sentences) == 1 else {}


def _merge_riders(weapon: Keys, riders: list[Keys | str]) -> None:
    """Add riders to a weapon. A rider that it has by that name only gains its missing keys."""
    for rider in riders:
        existing = weapon.get("plus", ())
        namesakes = [old for old in existing if _have_one_name(old, rider)]
        if namesakes and isinstance(rider, dict):
            for key, value in rider.items():
                namesakes[0].setdefault(key, value)
        elif rider not in existing:
            add_riders(weapon, rider)


def _have_one_name(first: Keys | str, second: Keys | str) -> bool:
    """Return whether two riders are mappings, and not words such as `grab`, with the same name."""
    if isinstance(first, str) or isinstance(second, str):
        return False
    return first.get("name") == second.get("name")
