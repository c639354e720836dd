"""This module reads an old-school block's numbers, and looks up those that it does not print."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping

from des.formats import printed, traits, values
from des.importer import defenses
from des.importer.entry import Entry
from des.importer.facts import FACTS, row_for
from des.importer.numbers import put_modes
from des.importer.old_traits import play_traits
from des.importer.prose import dice_for
from des.importer.templates import read

BASIC, ADVANCED, ASCENDING = "basic", "advanced", "ascending"
_SAVES = ("death", "wands", "paralysis", "breath", "spells")
# `3`, `3+1`, `1-1`, `1/2` or `2d8+2`
_HIT_DICE = re.compile(
    r"(?<![\d.])(1/[248]|\d{1,2}(?: ?[+-] ?\d{1,2}(?![\dd])(?<!-\d(?=-)))?)(d\d{1,2}(?:[+-]\d)?)?"
)
# `120' (40')`, `fly 18"` or `180' (60') flying`
_MOVEMENT_MODE = re.compile(
    r"(?:\b([a-z]+)[.:]? )?(\d{1,4} ?(?:'|\"|ft)(?: ?\(\d{1,3}'?\))?)(?: ?\(?([a-z]+ing)\b)?"
)
# the end of `7 (12 in melee)`
_MORALE_IN_MELEE = re.compile(r"[,(] ?(\d{1,2}) (?:(?:after|once|when) engaged|in melee)\)?$")
_BARE_FEET = re.compile(r"(?:[a-z ,]*\d{1,3}')+")  # `10' fly 20'`
# the end of `12 (only hit by fire)`, but not of `5 (chain mail)`
_AC_REMARK = re.compile(r"\(([^()]*\b(?:only|immune|unless|except)\b[^()]*)\)")
_WORST_AC = 10
_ADVANCED_DEATH = -10
_AVERAGE_HIT_DIE = 4.5  # of a d8


class OldNumbers:
    """A reader of an old-school block's numbers.

    `edition` is basic (B/X and its kin), advanced (AD&D) or ascending (Basic Fantasy).
    """

    def __init__(self, entry: Entry, fields: Mapping[str, str]) -> None:
        """Tell the edition from the fields, and refuse a block with no armor class."""
        self.entry = entry
        self.fields = fields
        self.dice = 1.0  # hit dice, for looking up tables: 3+1 is 3.5, and 1-1 is 0.75
        # `6` or `6 [13]`
        ac = re.search(r"(-?\d{1,2})(?: ?\[ ?(-?\d{1,2}) ?\])?", fields.get("ac", ""))
        if "ac" not in fields:
            raise entry.lacks("armor class")
        self.ac = ac  # matches the AC, and any second one in square brackets
        has_advanced_field = fields.keys() & {"frequency", "resistance", "size"}
        # `12"`, `12`, `6/18` or `6, fl 18`
        moves_in_inches = re.match(r"\d{1,2}(?:\"|,|$|/|\.$| ?\(\d+\)$)", fields.get("move", ""))
        if ac and not ac[2] and int(ac[1]) > _WORST_AC:
            self.edition = ASCENDING
        elif not ac and not has_advanced_field and _BARE_FEET.fullmatch(fields.get("move", "")):
            # B/X would add the move of a round in brackets.
            self.edition = ASCENDING
            entry.guess("it is of Basic Fantasy, so its move is in feet a round")
        elif (has_advanced_field or moves_in_inches) and "(" not in fields.get("saves", ""):
            self.edition = ADVANCED
        else:
            self.edition = BASIC

    def read(self) -> None:
        """Read hit points, AC, attack bonus, speed, saves, morale, size and magic resistance."""
        self._hit_points()
        self._armor_class()
        self._attack_bonus()
        self._speed()
        self._saves()
        self._morale()
        entry = self.entry
        fields = self.fields
        # Only the later games print a second, ascending AC, and in those one dies at 0.
        if self.edition == ADVANCED and not (self.ac and self.ac[2]):
            entry.keys["dies_at"] = _ADVANCED_DEATH
            entry.guess(f"it is of AD&D, and so dies at {_ADVANCED_DEATH} hit points")
        size = re.split(r"[ ,(]|-(?!sized)", fields.get("size", ""))[0]  # the `l` of `l (9' tall)`
        if size := entry.read(printed.size, size):
            entry.keys["size"] = size
        if size == "large" and re.search(r"\([67]\D[^()]*tall", fields["size"]):  # `l (7' tall)`
            entry.keys["size"] = "medium"
            entry.guess("it takes up one square, as it is under 8 ft tall")
        resistance = fields.get("resistance", "nil").strip(".")
        if resistance not in ("nil", "standard", "none", "normal", "-"):
            entry.put("spell_resistance", resistance, traits.spell_resistance, "magic resistance:")
        if not re.match(r"nil|none|-", fields.get("psionics", "nil")):
            entry.leave_out("psionic ability")

    def _hit_points(self) -> None:
        """Set the hit points and the level from printed hit dice, hit points or a class level."""
        entry = self.entry
        written = self.fields.get("hd", "")
        first, _, detail = written.replace("*", "").partition("(")
        hit_dice = _HIT_DICE.search(first)
        # `1-4 hp` or `1d4 hit points`, in place of hit dice
        in_points = r"(\d{1,2}d\d{1,2}|\d{1,3}(?:-\d{1,3})?) ?(?:hp|hit points?)"
        # `9hp`, `13/18/22hp` or `hp 9`, in the brackets after the hit dice
        points = re.search(r"\b([1-9]\d{0,2})(?: ?/ ?\d+)* ?hp(?! per)|^hp ([1-9]\d{0,2})", detail)
        points = re.match(r"([1-9]\d{0,2})\b", self.fields.get("hp", "")) or points
        if points_for_dice := re.match(in_points, first):
            entry.keys["hp"] = dice_of(entry, points_for_dice[1]) or points_for_dice[1]
            highest = max(map(int, re.findall(r"\d+", points_for_dice[1])))
            is_under_one_die = highest <= 8
            self.dice = 0.5 if is_under_one_die else highest // _AVERAGE_HIT_DIE
        elif hit_dice:
            self._hit_dice(hit_dice, first)
        elif not points:
            raise entry.lacks("hit dice")
        if points:  # printed hit points take the place of rolled ones
            entry.keys.pop("hit_dice", None)
            entry.keys["hp"] = points[1] or points[2]
            if re.search(r"\d, ?\d", self.fields.get("hp", "")):  # `5, 7, 4`
                entry.guess(f"hit points are the first of {self.fields['hp']}")
        elif hit_dice and (each := re.match(r"([1-8]) ?hp per (?:hd|hit die|head)", detail)):
            del entry.keys["hit_dice"]
            entry.keys["hp"] = int(each[1]) * max(1, int(self.dice))
        if not hit_dice:
            self._dice_without_hit_dice(has_points=bool(points))
        entry.keys = {"level": max(1, int(self.dice))} | entry.keys
        # A sleep spell reads the `+1` of `4+1`, and the turning of undead reads the stars.
        bonus = re.search(r"\+ ?\d+|- ?1$", hit_dice[1]) if hit_dice else None
        if bonus:
            entry.keys["hit_dice_bonus"] = int(bonus[0].replace(" ", ""))
        first_figure = written.partition("(")[0].partition("/ ")[0]  # the `3*` of `3* / 5**`
        if stars := first_figure.count("*"):
            entry.keys["hit_dice_stars"] = stars

    def _dice_without_hit_dice(self, has_points: bool) -> None:
        """Set `dice` from the level of its class, or else estimate it from its hit points."""
        if level := re.search(r"[1-9]\d?", self.fields.get("class", "")):
            self.dice = int(level[0])
        elif has_points:
            self.dice = max(1, round(int(self.entry.keys["hp"]) / _AVERAGE_HIT_DIE))
            self.entry.guess(f"its hit points are those of {self.dice} hit dice")

    def _hit_dice(self, hit_dice: re.Match[str], written: str) -> None:
        """Read hit dice such as `3+1`, `1-1` or `1/2`. Of a range, take the first."""
        number, *rest = re.split(r"([+/-])", hit_dice[1].replace(" ", ""))  # `3`, `+` and `1`
        sign, second_number = rest or ("", "")
        is_range = sign == "-" and int(second_number) > int(number)
        if is_range or re.search(r"\d", written[hit_dice.end() :]):
            self.entry.guess(f"hit dice are the first of {written.strip()}")
        # The tables put `3+1` between 3 and 4, and `1-1` between 1/2 and 1.
        if sign == "/":
            self.dice = 0.5
        elif sign == "+":
            self.dice = int(number) + 0.5
        elif sign == "-" and not is_range:
            self.dice = int(number) - 0.25
        else:
            self.dice = float(number)
        self.dice = max(0.5, self.dice)
        dice = number if is_range else hit_dice[0].replace(" ", "")
        if self.entry.read(printed.hit_dice, dice) is None:
            dice = "1/2"
            self.entry.guess(f"hit dice of {written.strip()} are 1/2")
        self.entry.keys["hit_dice"] = dice

    def _armor_class(self) -> None:
        """Set the AC on the scale that the block uses, or guess that it has no armor."""
        ac = self.ac
        written = self.fields["ac"]
        if not ac:
            self.entry.keys["descending_ac"] = _WORST_AC - 1
            self._armor_in_words(written)
            self.entry.guess("it has no armor")
            return
        both = self.entry.read(printed.armor_class, ac[0]) if ac[2] else None  # `6 [13]`
        if both:
            # A bare figure of 10 or less would be ambiguous, so it is marked.
            self.entry.keys["ac"] = (
                both.value if both.value > _WORST_AC else f"{both.value} ascending"
            )
        elif self.edition == ASCENDING:
            self.entry.keys["ac"] = ac[1]
        else:
            self.entry.keys["descending_ac"] = ac[1]
        if re.search(r"\d", written[ac.end() :]):
            self.entry.guess(f"armor class is the first of {written}")
        remark = _AC_REMARK.search(written)
        if remark and not play_traits(self.entry, remark[1]):
            self.entry.leave_out(f"armor class: {remark[1]}")

    def _armor_in_words(self, written: str) -> None:
        """Play an immunity to weapons that stands in place of an AC, and report any other words."""
        facts = read("old armor", written).facts
        if "magic" in facts:
            defenses.only_magic_harms(self.entry)
        elif "all_weapons" in facts:
            self.entry.add("immune", "weapons")
        else:
            self.entry.leave_out(f"armor class: {written}")
        if "most" in facts:
            self.entry.guess("no magic weapon in this fight is one of the few that harm it")

    def _attack_bonus(self) -> None:
        """Set THAC0 or the attack bonus as printed, or else from its edition's table."""
        entry = self.entry
        fields = self.fields
        # the `18` of `18 [+1]`
        thac0 = re.search(r"(?<![\d+\[-])-?\d{1,2}\b", fields.get("thac0", "").rpartition(": ")[2])
        bonus = re.match(r"([+-]?\d{1,2})\b", fields.get("bonus", ""))
        bonus = bonus or re.search(r"\((\+\d{1,2})\)", fields.get("hd", ""))  # `12 (+10)`
        role = _class_in(fields.get("class", ""))
        if thac0:
            entry.keys["thac0"] = thac0[0]
            # a second figure, other than `[+1]` or `(+1)`
            if re.search(r"\d", re.sub(r"\[.*?\]|\([+-]\d+\)", "", thac0.string[thac0.end() :])):
                entry.guess(f"THAC0 is the first of {thac0.string}")
        elif bonus:
            entry.keys["attack_bonus"] = int(bonus[1])
        elif role and self.edition != ASCENDING:
            class_name, level = role
            entry.keys["thac0"] = row_for(FACTS["class_thac0"][self.edition][class_name], level)
            entry.guess(f"as a {class_name} of level {level}, it has THAC0 {entry.keys['thac0']}")
        elif self.edition == ASCENDING:
            entry.keys["attack_bonus"] = row_for(FACTS["ascending_attack_bonus"], self.dice)
            entry.guess(f"its hit dice give {entry.keys['attack_bonus']:+} to hit")
        else:
            entry.keys["thac0"] = row_for(FACTS["thac0"][self.edition], self.dice)
            entry.guess(f"its hit dice give THAC0 {entry.keys['thac0']}")

    def _speed(self) -> None:
        """Read the movement rate in its edition's unit: inches, feet a turn, or feet a round."""
        entry = self.entry
        written = self.fields.get("move", "")[:200]
        written = re.sub(r"^(\d{1,2}) \(([a-z]+ \d{1,2})\)$", r"\1, \2", written)  # `6 (fly 24)`
        in_inches = r"[\d/]+(?: \(\D*\))?|\d{1,2}, [a-z]+ \d{1,2}"  # `12`, `6/18` or `6, fly 24`
        if self.edition == ADVANCED or re.fullmatch(in_inches, written):
            written = _with_modes_named(written)
        elif self.edition == ASCENDING:
            written = re.sub(r" ?\([^()]*\)", "", written)  # how far it takes to turn
        modes = _MOVEMENT_MODE.findall(written)
        listed = [f"{after or before} {distance}".strip() for before, distance, after in modes]
        listed = [re.sub(r"(?<=\d)\)", "')", mode) for mode in listed]  # `(40)` is `(40')`
        # B/X prints the move of a turn, and then usually that of a round in brackets.
        if self.edition == BASIC and listed and not re.search('[("]', "".join(listed)):
            listed = [re.sub(r"(\d+)'", _by_the_round, mode) for mode in listed]
            entry.guess(f"a move of {written} is in feet a turn, and a third of that a round")
        speed = entry.read(printed.speed, ", ".join(listed))
        if speed is None:
            entry.guess("its speed is 30 ft")
        else:
            put_modes(entry, speed)
        if re.search(r"\bfl", written) and "fly" not in entry.keys:
            entry.leave_out(f"flying: {written}")

    def _saves(self) -> None:
        """Set the rolls that saves need: the five that are printed, a single one, or a class's."""
        entry = self.entry
        written = self.fields.get("saves") or self.fields.get("class", "")
        # `d12 w13 p14 b15 s16`
        five = re.match(r"d(\d\d?),? w(\d\d?),? p(\d\d?),? b(\d\d?),? s(\d\d?)", written)
        # `with dwarf bonuses` or `+2 vs. poison`
        if extra := re.search(r"\b(?:at|with) [^()]*|(?<![\w+-])[+-]\d[^()]*", written):
            entry.leave_out(f"saves {extra[0]}")
        if five:
            entry.keys["save_targets"] = dict(zip(_SAVES, five.groups(), strict=True))
        elif single := re.fullmatch(r"([1-9]\d?)\+?\.?", written):  # `14` or `14+`
            entry.keys["save_target"] = single[1]
        else:
            entry.keys["save_targets"] = dict(
                zip(_SAVES, self._save_as(written).split(), strict=True)
            )

    def _save_as(self, written: str) -> str:
        """Return five save targets, parted by spaces, for `F3`, `Magic-User: 4` or `Normal Man`.

        If no class is named, they are a fighter's.
        """
        kind = "fighter"
        level = math.ceil(self.dice) if self.dice >= 0.75 else 0  # half a die is a normal man
        if role := _class_in(written):
            kind, level = role
        elif re.match(r"n[mh]\b|normal|0", written):  # `nm`, `nh` or `normal man`
            level = 0
        else:
            self.entry.guess(f"it saves as a fighter of level {level}")
        tables = FACTS["saves"][self.edition]
        if kind not in tables:
            self.entry.guess(f"it saves as a B/X {kind} does")
        return str(row_for(tables.get(kind) or FACTS["saves"][BASIC][kind], level))

    def _morale(self) -> None:
        """Read the morale score, and whether it is rolled on 2d6 or on 2d10."""
        entry = self.entry
        written = self.fields.get("morale", "")
        if engaged := _MORALE_IN_MELEE.search(written):
            written = engaged[1]
            entry.guess("its morale is that of melee")
        # `9` or `11-12`, but not `50%`
        score = re.search(r"\b(\d{1,2})(?:-\d{1,2})?\b(?!%)", written)
        if not score or int(score[1]) > 20:
            if written and not re.match(r"n/?a|nil|none|-", written):
                entry.guess(f"with a morale of {written}, it never breaks")
            return
        on_2d10 = self.edition == ADVANCED or int(score[1]) > 12
        entry.keys["morale"] = f"{score[1]} on 2d10" if on_2d10 else score[1]
        # The books that give moves in inches print no such score, so it may be one of B/X.
        if on_2d10 and int(score[1]) <= 12 and '"' in self.fields.get("move", ""):
            entry.guess(f"morale of {score[1]} is rolled on 2d10, and not on 2d6")
        if re.search(r"\d", written[score.end() :]):
            entry.guess(f"morale is the first of {written}")


def _with_modes_named(written: str) -> str:
    """Rewrite an AD&D move with a name and a unit for each mode: `6/18` is `6", fly 18"`."""
    written = re.sub(r"\([^()]*\)", "", written)  # a class of manoeuvre, as in `Fl 18 (C)`
    written = written.replace("//", ", swim ")
    written = re.sub(r"(?<![\d/]/)(?<!/)/ ?(?=\d)", ", fly ", written)  # a single slash
    return re.sub(r"(\d+)(?![\d\"']| ?f)", r'\1"', written)  # a number with no unit


def _class_in(written: str) -> tuple[str, int] | None:
    """Return the class and level that `mu5` or `fighter: 4` names, if it names one."""
    found = re.match(r"([a-z])[a-z-]*:? ?([1-9]\d?)", written)
    by_initial = {name[0]: name for name in FACTS["saves"][BASIC]}
    if not found or found[1] not in by_initial:
        return None
    return by_initial[found[1]], int(found[2])


def _by_the_round(feet: re.Match[str]) -> str:
    """Convert a matched move in feet a turn to feet a round, which is a third of it."""
    return f"{math.ceil(int(feet[1]) / 3)}'"


def dice_of(entry: Entry, written: str) -> str | None:
    """Return printed damage as dice, such as `2d4+1` for `2-8+1`, or None if it is unreadable.

    If several sets of dice give the range, the choice is recorded as a guess.
    """
    written = written.replace(" ", "")
    if span := re.match(r"(\d{1,3})-(\d{1,3})(?!d)", written):  # `2-8`
        candidates = dice_for(int(span[1]), int(span[2]))
        if len(candidates) > 1:
            entry.guess(f"{span[0]} is {candidates[0]}")
        elif not candidates and span[1] == "1" and span[2] != "1":
            candidates = [f"1d{span[2]}"]  # no such die is made, but the range is clear
        written = candidates[0] + written[span.end() :] if candidates else written
    dice = entry.read(values.dice, written)
    return None if dice is None else str(dice)
