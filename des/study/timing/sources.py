"""This module traces where the numbers in an action come from, and the PATH that sets each."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

from des.config.compile.abilities import Abilities, Carried, CompiledAction
from des.config.compile.schedules import Addend
from des.config.formulas import stat_names
from des.config.formulas.arithmetic import Live, Value, Word
from des.config.formulas.formula import Formula
from des.config.formulas.scope import plain
from des.config.resolve.changes import in_path
from des.config.resolve.house_rules import default_sheet
from des.documents.document import Section, slug
from des.formats.scenario_file import MemberFile

# Only numbers and dice, with no names, as in `12`, `1/2`, `1d6! + 2` or `4d6kh3`.
_LITERAL = re.compile(r"(?=.*\d)(?:[-+\d./ d]|(?<=\d)[p!]|(?<=[\dp!])k[hl]?)+", re.IGNORECASE)
# One roll within a formula, such as `d10`, `2d6p` or `2d20kl1`.
_DICE = re.compile(r"\b\d*[dw]\d+(?:p|!(?!=))?(?:k[hl]?\d*)?(?!\w)", re.IGNORECASE)
_TERM = re.compile(r"-?\s*([A-Za-z_]\w*)")  # a single name, perhaps negated
# What a thing is picks an action or a table's row, and the row's PATH already says so.
_NOT_NUMBERS = ("kind", "type", "size", "weapon_size", "armor_weight")


@dataclass(frozen=True)
class Setting:
    """A number as `--set PATH=VALUE` would give it now. Another VALUE changes it."""

    path: str
    value: str


@dataclass(frozen=True)
class Part:
    """One number of a phase. `value` is in native ticks, or None if it is rolled in play."""

    label: str
    value: float | None
    dice: str  # the dice in it, if any
    formula: str
    path: str
    spelled_out: str  # the formula behind it, where `formula` only names a term
    settings: list[Setting]


class Sources:
    """This class traces the numbers in a member's action back to the rules and keys behind them."""

    def __init__(
        self,
        abilities: Abilities,
        gear: Carried | None,
        compiled: CompiledAction,
        own_rules: bool = False,
    ) -> None:
        """Work out the PATHs to the action `compiled` and to its phases.

        With `own_rules`, they lead to this member's rules, and not to everyone's.
        """
        self.ruleset = abilities.ruleset
        self.group = abilities.group
        self.gear = gear
        self.compiled = compiled
        self.scope = compiled.worked.scope
        name = compiled.action_name
        self._member_path = member_path(abilities)
        # A member's own rules come after everyone's, so only they are sure to change its numbers.
        self._rules_path = (
            f"{self._member_path}.rules" if own_rules or self.group.file.rules else "rules"
        )
        if plain(name) in self.scope.terms:  # the short PATH would mean the term of that name
            self.action_path = f"{self._rules_path}.actions.{name}"
            self.phases_path = f"{self.action_path}.phases"
        else:
            self.action_path = self.phases_path = f"{self._rules_path}.{name}"

    def of_phase(self, name: str) -> list[Part]:
        """Return the numbers that make up the length of the named phase."""
        worked = self.compiled.worked
        phase_path = f"{self.phases_path}.{name}"
        addends = worked.addends.get(name, [])
        parts = [self._part_of_addend(addend, phase_path) for addend in addends]
        file = self.compiled.action.phases.get(name)
        if file is None:  # the ruleset does not list this phase, so it has no other keys
            return parts
        if file.step:  # it is a move
            gait = self.compiled.gait
            if gait:
                speed = self.compiled.action.gaits[gait]
                parts.append(self.part("gait_speed", speed, f"{self.action_path}.gaits.{gait}"))
            if file.most_steps:
                parts.append(self.part("most steps", file.most_steps, f"{phase_path}.most_steps"))
        elif file.has("least"):  # its minimum length is shown only if that took effect
            total = _fixed_total(addends)
            was_raised = total is not None and total != worked.lengths.get(name)
            if was_raised:
                parts.append(self.part("at least", file.least, f"{phase_path}.least"))
        if file.has("repeat"):
            parts.append(self.part("times", file.repeat, f"{phase_path}.repeat"))
        return parts

    def of_channel(self, ticks: int, tick: Fraction) -> Part:
        """Return the time between the pulses of a channelled spell, `ticks` of `tick` seconds."""
        if self.ruleset.rounds.is_divided() or self.gear is None:  # `channel_every` has no effect
            return Part("base", ticks, "", str(ticks), "rules.round", "", [])
        path = f"{self._member_path}.{in_path(self.gear.name)}.channel_every"
        seconds = f"{float(ticks * tick):g}s"
        return Part("base", ticks, "", seconds, path, "", [])

    def part(self, label: str, formula: str, path: str) -> Part:
        """Evaluate a formula, and return it as a part with the settings that it read."""
        return self._build_part(label, formula, path, *self.scope.traced(formula))

    def reasons(self, term: str) -> list[str]:
        """Return the conditions in a term's formula that hold, as words to show.

        For example, if the formula names a term `off_hand` whose value is 1, the result has "off
        hand".
        """
        formula = self.scope.terms.get(term)
        if not isinstance(formula, str):  # it is a table or an option, or there is no such term
            return []
        names = dict.fromkeys(plain(dotted_name[0]) for dotted_name in Formula(formula).names())
        true_terms = [
            name for name in names if name in self.scope.terms and self.scope.value(name) == 1
        ]
        return [name.replace("_", " ") for name in true_terms]

    def _part_of_addend(self, addend: Addend, phase_path: str) -> Part:
        """Return one term of a phase's length as a part, with the PATH that sets it."""
        is_main_key = addend.key in ("ticks", "step")  # the phase's own PATH sets these
        path = phase_path if is_main_key else f"{phase_path}.{addend.key}"
        label = "base" if addend.key == "ticks" else addend.key.removeprefix("plus.")
        return self._build_part(label, addend.formula, path, addend.value, addend.read)

    def _build_part(
        self, label: str, formula: str, path: str, value: Value, names_read: dict[str, str]
    ) -> Part:
        """Build a part from a formula, its value and the names that it read.

        `names_read` maps each name to the row that was read, if the name is a table.
        """
        spelled_out = self._formula_behind(formula)
        settings = []
        for name, row in names_read.items():
            setting = self._setting(name, row)
            if setting is not None:
                settings.append(setting)
        number, dice = None, ""
        if isinstance(value, Fraction):
            number = int(value) if value.denominator == 1 else float(value)
        else:  # it is known only in play, so show the dice that it rolls
            formulas = [formula, *(setting.value for setting in settings)]
            dice = " and ".join(_DICE.findall(" ".join(formulas)))
        return Part(str(label), number, dice, str(formula), path, str(spelled_out), settings)

    def _formula_behind(self, formula: str) -> str:
        """Return the definition of the term that a formula only names, or "" if it has none.

        A definition that is only numbers and dice is left out, as it is shown as a setting.
        """
        single_name = _TERM.fullmatch(formula.strip())
        definition = self.scope.terms.get(plain(single_name[1])) if single_name else None
        if isinstance(definition, str) and not _LITERAL.fullmatch(definition):
            return definition
        return ""

    def _setting(self, name: str, row: str) -> Setting | None:
        """Return the `--set` that changes a name that a formula read, or None if there is none.

        If the name is a table, `row` is the row that was read.
        """
        if name in _NOT_NUMBERS and name in self.scope.values:
            return None
        if name in self.scope.values:  # a built-in key of the member or its gear
            return self._key_setting(name, _owner_of(name, self.gear))
        declared = self.ruleset.file.keys_  # the keys that the rules add
        if name in map(plain, declared.member):
            return self._key_setting(name, "member")
        if name in map(plain, declared.weapon | declared.spell):
            is_weapon = self.gear is not None and self.gear.verb == "attack"
            gear_keys = declared.weapon if is_weapon else declared.spell
            return self._key_setting(name, "gear") if name in map(plain, gear_keys) else None
        return self._term_setting(name, row)

    def _term_setting(self, name: str, row: str) -> Setting | None:
        """Return the `--set` for a ruleset's term or a table's `row`, unless it is a formula."""
        term = self.scope.terms.get(name)
        if isinstance(term, list):  # an option, whose first choice is in force
            return Setting(f"{self._rules_path}.{name}", str(term[0]))
        if isinstance(term, Section):  # a table
            if term.find("by") == "pace":
                return None  # this is the row for the usual pace, which changes nothing
            term, name = term[row], f"{name}.{row}"
        is_literal = isinstance(term, str) and _LITERAL.fullmatch(term)
        return Setting(f"{self._rules_path}.{name}", str(term)) if is_literal else None

    def _key_setting(self, name: str, owner: str) -> Setting | None:
        """Return the `--set` that changes a key of its `owner`, which is "member" or "gear".

        It is None if no PATH leads there, as when `owner` is "" because neither has the key.
        """
        value = self.scope.value(name)
        if owner == "member":
            path = self._member_path
        elif owner == "gear" and self.gear is not None and self.gear.name == self.gear.file.name:
            path = f"{self._member_path}.{in_path(self.gear.name)}"
        else:  # there is no owner, or the gear goes by a name that its file does not have
            return None
        if isinstance(value, Live):  # it is known only in play, so give its formula
            return Setting(f"{path}.{name}", str(self.scope.terms[name]))
        written = value.text if isinstance(value, Word) else str(value)
        if name in ("quickened", "metamagic"):  # formulas read these flags as numbers
            written = "true" if value else "false"
        return Setting(f"{path}.{stat_names.KEY_OF.get(name, name)}", written)


def member_path(abilities: Abilities) -> str:
    """Return how a PATH to this member's values starts: `archer`, or else `party.archer`."""
    sides, name = abilities.ruleset.names.lineup.sides, abilities.group.name
    escaped_name = in_path(name)
    needs_side = slug(name) in map(slug, sides) or name != escaped_name
    if needs_side:  # alone, the name would be taken for a side, or is not a plain word of a PATH
        side = sides[abilities.group.side]
        return f"{in_path(side)}.{in_path(name.removeprefix(f'{side}.'))}"
    return escaped_name


def _owner_of(name: str, gear: Carried | None) -> str:
    """Return "member" or "gear", whichever has the key behind a formula's name, or else ""."""
    dotted_key = stat_names.KEY_OF.get(name, name)  # as it is written in a file
    key = slug(dotted_key.split(".")[0])
    is_about_gear = name in stat_names.NO_GEAR  # that table has a default for each such name
    if is_about_gear:
        gear_has_key = gear is not None and key in type(gear.file).spellings()
        return "gear" if gear_has_key else ""
    member_keys = {*MemberFile.spellings(), *map(slug, default_sheet())}
    return "member" if key in member_keys else ""


def _fixed_total(addends: list[Addend]) -> Fraction | None:
    """Return the sum of the terms of a phase's length, or None if any is rolled in play."""
    values = [addend.value for addend in addends if isinstance(addend.value, Fraction)]
    return sum(values, Fraction(0)) if len(values) == len(addends) else None
