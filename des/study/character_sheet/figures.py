"""This module works out one member's numbers, and traces each to where it was written."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from des.config.compile.abilities import Abilities, Carried
from des.config.compile.ruleset import SAVE_ADVANTAGE, SAVE_BONUS, SAVE_NAME
from des.config.formulas import stat_names
from des.config.formulas.arithmetic import Word
from des.config.formulas.scope import Scope, plain
from des.config.resolve import features, library
from des.config.scenario import Scenario
from des.documents.document import slug, table_or_empty, where_of
from des.engine.state.context import preview_context
from des.formats import traits
from des.formats.ruleset_file import FeatureFile
from des.study.character_sheet.data import Addend, Figure
from des.study.character_sheet.parts import (
    Breakdown,
    Part,
    parts_of_value,
    total,
    without_opposites,
)
from des.study.scratch import after_entering, keep_lasting_marks

_FINAL_KEYS = ("ac", "touch_ac", "attack_bonus", "damage", "healing", "dc")


class Figures:
    """This class gives the numbers of one stat block, as it enters the fight."""

    def __init__(self, scenario: Scenario, abilities: Abilities) -> None:
        """Bring the member into a scratch fight, with the conditions that it starts with."""
        self.abilities = abilities
        self.member = abilities.group.file
        self.rules = abilities.ruleset.file
        self._scenario_file = where_of(scenario.written.find("sides"))
        self.fight = after_entering(scenario.plan, [abilities.group.first])
        self.me = self.fight.combatants[abilities.group.first]
        keep_lasting_marks(self.me, [condition.mark for condition in self.member.conditions])
        self.context = preview_context(self.fight, self.fight.lane_of(self.me))
        self._labels = {plain(name): word for name, word in self.rules.sheet_layout.labels.items()}
        self._stats = abilities.ruleset.stats_of(self.member, abilities.group.side_file.players)
        # The feature behind each of `_stats.changes`, which are in this order.
        held = features.held_by(self.member.own_keys, self.rules.features)
        self._features = [name for name in held for _ in FeatureFile.read(held[name]).changes]
        self.own = self.breakdown(abilities.armed)

    def breakdown(
        self, scope: Scope, gear: Carried | None = None, lets: Mapping[str, str] | None = None
    ) -> Breakdown:
        """Return the means to break down the member's formulas in one of its scopes."""

        def parts_of_key(breakdown: Breakdown, name: str) -> list[Part] | None:
            return self._parts_of_key(breakdown, name, gear)

        return Breakdown(scope, self.context, self._labels, parts_of_key, self._features, lets=lets)

    def lets_of(self, roll: str) -> dict[str, str]:
        """Return the named values of one of the game's rolls, or none if it has no such roll."""
        rolls = (file for name, file in self.rules.rolls.items() if slug(name) == slug(roll))
        return {plain(name): formula for file in rolls for name, formula in file.let.items()}

    def initiative(self) -> Figure | None:
        """Return the member's initiative, or None if the ruleset rolls none."""
        keys = self.rules.tie_keys
        if rolled := next((key.high or key.low for key in keys if key.label), None):
            return self.figure(self.own.of(rolled))
        term = self.rules.sheet_layout.initiative
        formulas = [self.rules.opening, *(key.high or key.low for key in keys)]
        is_read = plain(term) in self.abilities.ruleset.read_by(formulas)
        return self.figure(self.own.of(term)) if is_read else None

    def armor_class(self, touch: bool) -> Figure:
        """Return the AC that a plain attack in melee has to reach."""
        lets = self.lets_of("attack")
        if "ac" not in lets:
            return self.figure(self.own.of("usual_ac"))
        weapon = {"melee": Fraction(1), "weapon.touch": Fraction(touch)}
        scope = self.abilities.ruleset.scope.within(**weapon)
        return self.figure(self._against_me(scope, lets | {"touch": str(int(touch))}).of("ac"))

    def save(self, name: str) -> Figure:
        """Return all that the member adds to the die, for the save of this name."""
        lets = self.lets_of("save")
        bonus = f"{plain(name)}_save"
        if not {"total", "roll", "bonus"} <= lets.keys():
            return self.figure(self.own.of(bonus))
        nothing = dict.fromkeys((SAVE_BONUS, SAVE_ADVANTAGE), Fraction(0))
        scope = self.abilities.ruleset.scope.within(**nothing, **{SAVE_NAME: Word(name)})
        lets |= {"roll": "0", "bonus": f"target.{bonus}"}
        return self.figure(self._against_me(scope, lets).of("total"))

    def _against_me(self, scope: Scope, lets: Mapping[str, str]) -> Breakdown:
        """Return the means to break down a roll that a blank stat block makes at the member."""
        return Breakdown(scope, None, self._labels, lambda *_: None, [], self.own, lets)

    def figure(self, parts: list[Part]) -> Figure:
        """Return the sum of some parts. If they all come from one key, it is not derived."""
        parts = without_opposites(parts)
        dice = "+".join(part.dice for part in parts if part.dice).replace("+-", "-")
        value = math.ceil(total(parts))  # as the engine rounds
        keys = {id(part.written) for part in parts}
        if len(keys) == 1 and parts[0].is_final:
            return Figure(value, dice, *self.source_of(parts[0].written), parts=[])
        addends = [
            Addend(part.label, _number(part.value), part.dice, self.source_of(part.written)[1])
            for part in parts
        ]
        return Figure(value, dice, "derived", None, addends)

    def of_key(self, key: str, name: str) -> Figure:
        """Return a key of the member that formulas call `name`, with what changes it."""
        figure = self.figure(self.own.of(name))
        if len(figure.parts) > 1:
            return figure
        return Figure(figure.value, figure.dice, *self.source_of(self.member.written.find(key)), [])

    def source_of(self, written: object) -> tuple[str, str | None]:
        """Return the kind of place that a value is from, and its file and line if the user's."""
        where = where_of(written)
        if where is None:
            return "default", None
        is_in_scenario = self._scenario_file and where.source == self._scenario_file.source
        if library.is_from_bundle(written) and not is_in_scenario:
            of_class = where_of(self.member.written.find("max_level"))
            return ("class" if of_class and of_class.source == where.source else "catalog"), None
        return ("stat block" if where.pasted else "written"), str(where)

    def _parts_of_key(
        self, breakdown: Breakdown, name: str, gear: Carried | None
    ) -> list[Part] | None:
        """Return the parts of a name that the stat block or its gear settles, or else None."""
        scope = breakdown.scope
        if name not in scope.values:
            save = name.removesuffix("_save")
            is_save = name.endswith("_save") and save in traits.SAVES and name not in scope.terms
            return self._parts_of_save(breakdown, save) if is_save else None
        changes = [
            (feature, change)
            for feature, (stat, change) in zip(self._features, self._stats.changes, strict=True)
            if plain(stat) == name
        ]
        value = self._stats.values.get(name) if changes else None
        written = self._written(name, gear)
        label = breakdown.label(name)
        parts = parts_of_value(label, scope.values[name] if value is None else value, written)
        if name.endswith((".damage", ".healing")):  # plain dice need no label
            parts = [replace(part, label="") for part in parts]
        if name.rpartition(".")[2] in _FINAL_KEYS and written is not None:
            parts = [replace(part, is_final=True) for part in parts]
        for feature, change in changes:
            amount = self.abilities.scope.value(change)
            parts += parts_of_value(breakdown.label(plain(feature)), amount)
        return parts

    def _parts_of_save(self, breakdown: Breakdown, save: str) -> list[Part]:
        """Return the parts of a save: as it is written, or else as the game derives it."""
        saves = [save, *self.rules.saves_in_place_of(save)]
        declared = self.rules.saves.get(save)
        if declared and declared.otherwise and not self.member.has_save_among(saves):
            return breakdown.of(declared.otherwise)
        keys = ("saves", "save_targets", "save", "save_target")
        written = next(filter(None, map(self.member.written.find, keys)), None)
        written = table_or_empty(written).find(save) or written
        bonus = Part(
            "base", Fraction(self.member.first_save_of(saves)), written=written, is_final=True
        )
        changes = [part for part in breakdown.of("save") if part.label != breakdown.label("save")]
        return [bonus, *changes]

    def _written(self, name: str, gear: Carried | None) -> object:
        """Return the value of the key behind a name in formulas, as it was written, or None."""
        if name in stat_names.NO_GEAR:
            if gear is None:
                return None
            key = stat_names.KEY_OF.get(name, name).rpartition(".")[2]
            written = gear.file.written
            return written.find(key) or (written.find("dice") if key == "damage" else None)
        for key, declared in self.rules.sheet.items():
            if declared.names.get("value", key) == name:
                return self.member.written.find(key)
        found: object = self.member.written
        for key in stat_names.KEY_OF.get(name, name.removeprefix("block.")).split("."):
            found = table_or_empty(found).find(key)
        return found


def _number(value: Fraction) -> float:
    """Return a fraction as JSON can hold it, and a whole one as an integer."""
    return int(value) if value.denominator == 1 else float(value)
