"""A stat block's shorthand keys, such as `plus` and `auras`, expand into effects and triggers.

A *rider* is an extra effect of a hit, such as poison. Each is written out as the dictionary that a
ruleset would have, and then read like any other effect. A key whose value is None is left out.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from des.config.compile.defences import (
    DamageKind,
    can_affect,
    defences_against,
    tags_of_mark,
    threat_tags,
)
from des.config.compile.ruleset import SAVE_BONUS, Ruleset
from des.config.formulas import arithmetic
from des.config.formulas.scope import plain
from des.config.resolve import extras
from des.config.resolve.lineup import MemberGroup
from des.documents.diagnostics import Diagnostics
from des.documents.document import from_python, slug, text, where_of
from des.documents.problems import Where, input_error, unknown
from des.engine.choice.readings import Who
from des.engine.plan.dice import Dice
from des.formats import syntax, values
from des.formats.effect_file import EffectFile, TriggerFile
from des.formats.model import Model
from des.formats.rider_file import RiderFile, RiderKeyFile
from des.formats.scenario_file import MISSILE, MemberFile, SpellFile, WeaponFile

Written = dict[str, Any]  # an effect, as it would be written in a ruleset
_EFFECT_KEYS = ("roll", "damage", "condition", "kills", "drain", "push", "then")
_DRAIN = "drain-"  # followed by what is drained, this is the name of a roll
_SAME = "same"  # as a damage type: more of the blow that the rider follows
_MAGIC_BLOW = ("strikes_as_magic", "weapon_is_enchanted")  # terms of the games that have them
_OUT_OF_REACH = "out_of_reach"  # a term that, in a game that has it, cuts one off from auras
_IS_STILL_THERE = "target.up or target.dying"
_IN_MELEE = "target.distance <= target.reach and not target.missile_in_hand"


class Riders:
    """This writes each rider out as effects in the ruleset's own format."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset

    def of_gear(self, file: WeaponFile | SpellFile) -> list[EffectFile]:
        """Return the effects that follow a hit with a weapon, or a failed save against a spell."""
        diagnostics = self.ruleset.diagnostics
        effects: list[EffectFile] = []
        if isinstance(file, WeaponFile):
            effects += self.ruleset.file.riders.values()  # those that the ruleset gives every hit
        elif file.condition:
            effects.append(generated_effect(self._spell_condition(file), file, diagnostics))
        for rider in file.plus:
            if rider.has("within"):
                cause = "`within` is for `auras` and `on_death`"
                diagnostics.record(input_error(rider.place("within"), cause))
            weapon = file if isinstance(file, WeaponFile) else None
            effects.append(generated_effect(self._rider(rider, weapon=weapon), rider, diagnostics))
        return [*effects, *file.then]

    def triggers_of(self, group: MemberGroup) -> Iterator[tuple[str, TriggerFile]]:
        """Yield named triggers for a member's starting state, auras, `when_hit` and `on_death`."""
        member = group.file
        if entering := _on_entering(
            member, self.ruleset.maximum_hp(group), self.ruleset.diagnostics
        ):
            yield _trigger(
                member, "as it enters", self.ruleset.diagnostics, when="start", then=entering
            )
        for rider in member.auras:
            yield self._aura(rider)
        for rider in member.when_hit:
            then = {"to": "target", "then": self._rider(rider)}
            test = _IN_MELEE
            if rider.within:
                test += f" and target.distance <= {rider.within}"
            yield _trigger(
                rider, "backlash", self.ruleset.diagnostics, when="hit", if_=test, then=then
            )
        for rider in member.on_death:
            yield _trigger(
                rider,
                "death throes",
                self.ruleset.diagnostics,
                when="falls",
                then=self._on_each_in_range(rider, "others"),
            )

    def _aura(self, rider: RiderFile) -> tuple[str, TriggerFile]:
        """Return the named trigger of an aura.

        With turns, it goes off as each victim's turn begins, or else as its owner's does.
        """
        when: Written = {"when": "start", "every": "1 round"}
        then = self._on_each_in_range(rider, "enemies")
        if self.ruleset.rounds.has_turns:
            when = {"when": "begins a turn"}
            if not rider.on_own_turn:
                when |= {"of": "enemies", "within": rider.within}
                test = f"target.up and target.in_sight and {then['if']}"
                then = {"to": "target", "if": test, "then": then["then"]}
        if tests := [f"({key.while_})" for key in self._game_keys_in(rider) if key.while_]:
            # It waits to see whether its owner is surprised, or has come round.
            then = {"next_wave": True, "if": " and ".join(tests), "then": then}
        return _trigger(rider, "aura", self.ruleset.diagnostics, **when, if_="up", then=then)

    def _game_keys_in(self, rider: RiderFile) -> list[RiderKeyFile]:
        """Return the game's definition, under `rider_keys`, of each such key that a rider sets.

        A game can add keys to riders, each with a test or a type. Refuse a key that nobody defines.
        """
        declared = {slug(name): key for name, key in self.ruleset.file.rider_keys.items()}
        keys = []
        for name, value in rider.written.items():
            key = declared.get(slug(name))
            if name not in rider.own_keys:  # a key that the format itself defines
                is_set = key is not None and getattr(rider, plain(name), False)
            elif key is None:
                known = [
                    *RiderFile.spellings().values(),
                    *declared,
                    *extras.rider_keys(self.ruleset.file.written),
                ]
                raise unknown(name, "key of a rider", known)
            else:
                is_set = value is not None and values.flag(value)
            if key is not None and is_set:
                if (key.while_ or key.if_) and not rider.has("within"):
                    raise input_error(name, f"`{name}` does nothing without `within`")
                keys.append(key)
        return keys

    def _on_each_in_range(self, rider: RiderFile, whom: str) -> Written:
        """Return an effect that applies a rider to each of the group `whom` within its range.

        With `once`, a victim is immune after its first exposure. With `until_saved`, it is immune
        after its first successful save.
        """
        if not rider.within:
            self.ruleset.diagnostics.record(
                input_error(rider.written, "this needs `within`, in feet")
            )
        tests = [f"({key.if_})" for key in self._game_keys_in(rider) if key.if_]
        if _OUT_OF_REACH in self.ruleset.scope.terms:
            tests.append(f"not ({_OUT_OF_REACH} or target.{_OUT_OF_REACH})")
        immunity: list[Written] = []
        if rider.once or rider.until_saved:
            # A hidden mark records who is not to be affected again.
            token = self.ruleset.hidden_mark(f"{rider.name} {rider.condition}")
            tests.append(f"not target.{token}")
            immunity.append({"gives": token})
        if rider.once:
            then = [self._rider(rider), *immunity]
        else:
            then = [self._rider(rider, on_a_save=immunity)]
        return {"to": whom, "within": rider.within, "if": " and ".join(tests) or "1", "then": then}

    def _spell_condition(self, file: SpellFile) -> Written:
        """Return the effect that gives a spell's condition, with any repeated save to end it."""
        gives = {"mark": file.condition, "amount": file.amount, "lasts": file.duration or None}
        return {"gives": gives, "then": self._saves_against_spell(file) if file.repeats else None}

    def _saves_against_spell(self, file: SpellFile) -> Written:
        """Return the effect that repeats the save against a spell's condition.

        A success spares the same condition from another source. If that condition on one victim is
        all that the spell leaves, it ends the whole spell.
        """
        save = {"roll": "save", "with": {"bonus": "spell_save_bonus"}}
        repeated = self._repeated_save(save, file.condition) | {"only_one": None}
        frees_victim = repeated | {"then": {"removes_own": file.condition}}
        if file.has_area or file.plus or file.then or file.on_cast:
            return frees_victim
        ends_spell = repeated | {"then": "end_spell"}
        return {"if": f"({file.targets or 1}) <= 1", "then": ends_spell, "else": frees_victim}

    def _rider(
        self, file: RiderFile, on_a_save: Sequence[Written] = (), weapon: WeaponFile | None = None
    ) -> Written:
        """Return a rider as one effect: its test, the victim's immunities, any save and results.

        `on_a_save` has extra effects for a victim who saves. `weapon` is the one that it rides on.
        """
        if not any(map(file.has, _EFFECT_KEYS)):
            self.ruleset.diagnostics.record(
                input_error(
                    file.written,
                    "this rider does nothing",
                    f"Add one of: {', '.join(_EFFECT_KEYS)}",
                )
            )
        can_save = any(
            map(file.has, ("save", "dc", "save_bonus", "half", "repeats", "until_saved"))
        )
        save = self._save(file) if can_save else None
        failed = self._on_failed_save(file, save, weapon)
        if file.every and file.times != 1:
            failed.append(self._later_doses(file, save, weapon))
        if file.after:
            failed = [{"after": file.after, "if": _IS_STILL_THERE, "then": failed}]
        saved = [self._half_damage(file, weapon), *on_a_save] if file.half else list(on_a_save)
        body: Written = {"then": failed}
        if save is not None:
            body = save | {"then": saved or None, "else": failed}
        return {
            "name": file.name or None,
            "if": file.if_,
            "then": {"if": self._define_can_affect(file), "then": body},
        }

    def _half_damage(self, file: RiderFile, weapon: WeaponFile | None) -> Written:
        """Return what follows a successful save: half damage, unless the victim evades it all."""
        evades = f"evades_{file.save}"
        is_hurt = f"not target.{evades}" if evades in self.ruleset.scope.terms else "1"
        return {"if": is_hurt, "then": self._damage(file, weapon, "dose // 2")}

    def _damage(
        self, file: RiderFile, weapon: WeaponFile | None, share: str, dice_factor: str = "1"
    ) -> Written:
        """Return the effect that rolls a rider's damage as `dose`, and deals the formula `share`.

        The formula `dice_factor` multiplies the number of its dice.
        """
        dose = file.damage
        if dice_factor != "1":
            dose = text(f"more_dice({dice_factor}, {syntax.as_expression(dose)})", where_of(dose))
        heals = {"to": "me", "heal": "dealt"} if file.heals else None
        harm = {"harm": share, "type": file.type or None, "then": heals}
        return {"let": {"dose": dose}} | (self._of_weapon(harm, file, weapon) if weapon else harm)

    def _of_weapon(self, harm: Written, file: RiderFile, weapon: WeaponFile) -> Written:
        """Make a rider's untyped or physical damage meet the defences against its weapon.

        It is more of the same blow, unless it comes later or the weapon does no damage itself.
        """
        is_later = file.after or file.every
        is_physical = file.type in self.ruleset.file.physical_damage
        has_weapons_type = file.type in ("", _SAME, *weapon.damage_type)
        if not (is_physical or (has_weapons_type and not is_later)):
            return harm
        scope = self.ruleset.scope.within(missile=Fraction(weapon.kind in MISSILE))
        kind = DamageKind.of(weapon, scope, self.ruleset)
        effect = self._of_blow(harm, file, weapon, kind)
        is_magic = magic_blow_test(self.ruleset)
        if not is_magic or effect.get("type") == _SAME:  # `type: same` makes this test itself
            return effect
        as_magic = self._of_blow(harm, file, weapon, kind.counting_as(["magic"], ()))
        return {"if": is_magic, "then": as_magic, "else": effect}

    def _of_blow(
        self, harm: Written, file: RiderFile, weapon: WeaponFile, kind: DamageKind
    ) -> Written:
        """Return a rider's damage as it follows a blow that does this kind of damage."""
        is_physical = file.type in self.ruleset.file.physical_damage
        tags = [*kind.tags, "weapons"] if is_physical else list(kind.tags)
        dr = "target.damage_reduction" if "damage_reduction" in self.ruleset.scope.terms else "0"
        apart = {"harm": f"{harm['harm']} - {dr}", "type": file.type or _SAME, "counts_as": tags}
        is_harmless = weapon.has("damage") and not (weapon.damage.faces or weapon.damage.bonus)
        if file.after or file.every or is_harmless:
            return harm | apart
        if file.type in ("", _SAME, *weapon.damage_type):
            return harm | {"type": _SAME}
        # It keeps its own type, unless points would then come off twice for one defence.
        points, is_shared = self._define_shared(kind, DamageKind((file.type,), tuple(tags)))
        test = f"{is_shared} and {points} + {dr} > 0"
        return {"if": test, "then": harm | {"type": _SAME}, "else": harm | apart}

    def _define_shared(self, blow: DamageKind, extra: DamageKind) -> tuple[str, str]:
        """Define and return two names that tell a formula of the target's defences.

        They are the points that come off the `extra` damage, and whether it fares as the `blow`.
        """
        of_blow = defences_against(self.ruleset, Who.TARGET, blow)
        own = defences_against(self.ruleset, Who.TARGET, extra)
        alike = [arithmetic.combine("==", of_blow[total], own[total]) for total in own]
        names = self.ruleset.names
        name = f"rider_defence_{len(names.given)}"
        names.given[f"{name}_is_shared"] = arithmetic.junction(alike, either=False)
        names.given[name] = own["best_points"]
        return name, f"{name}_is_shared"

    def _save(self, file: RiderFile) -> Written:
        """Return the roll of a rider's saving throw, with its DC and the victim's bonus."""
        bonus = f"target.{file.save}_save" if file.save else "target.save"
        dc = file.dc if file.has("dc") else "rider_dc"
        return {
            "roll": "save",
            "save": file.save or None,
            "with": {"dc": dc, "bonus": f"{bonus} + {SAVE_BONUS} + {file.save_bonus}"},
            "against": threat_tags(self.ruleset, [file.type], file.condition),
        }

    def _define_can_affect(self, file: RiderFile) -> str:
        """Define and return a name that tells a formula whether the rider can affect its target."""
        names = self.ruleset.names
        tags = [file.type]
        only_gives_condition = [key for key in _EFFECT_KEYS if file.has(key)] == ["condition"]
        if only_gives_condition:  # then immunity to the condition stops the whole rider
            tags += tags_of_mark(self.ruleset, file.condition)
        tags += [tag for key in self._game_keys_in(file) for tag in key.type]
        name = f"open_to_rider_{len(names.given)}"
        names.given[name] = can_affect(self.ruleset, Who.TARGET, tags, file)
        return name

    def _on_failed_save(
        self, file: RiderFile, save: Written | None, weapon: WeaponFile | None
    ) -> list[Written]:
        """Return what happens to whoever does not save."""
        effects = []
        if file.damage:
            # A critical hit may roll more dice, though not for what a save is allowed against.
            factor = self.ruleset.term_or("dice_factor", "1") if save is None else "1"
            effects.append(self._damage(file, weapon, "dose", factor))
        if file.condition:
            effects += self._rider_condition(file, save)
        for what, amount in file.drain.items():
            effects.append(self._drain(what, amount))
        if file.push:
            effects.append({"push": file.push})
        if file.kills:
            effects.append({"kill": 1})
        if file.roll:
            effects.append({"roll": file.roll})
        return [*effects, *(effect.written for effect in file.then)]

    def _rider_condition(self, file: RiderFile, save: Written | None) -> list[Written]:
        """Return the effects that give a rider's condition, and the rolls that may end it."""
        effects = []
        if file.repeats and save:
            effects.append(self._repeated_save(save, file.condition))
        if file.escape:
            escape = {"roll": "escape", "with": {"dc": file.escape}}
            effects.append(_repeat_until_success(escape, file.condition, self._until_next_turn()))
        grant = {"mark": file.condition, "amount": file.amount, "lasts": file.lasts or None}
        if file.hold:
            grant["ends_on"] = "giver cannot act"
        return [*effects, {"gives": grant}]

    def _repeated_save(self, save: Written, mark: str) -> Written:
        """Return an effect that repeats a save as often as the game says, until it ends a mark."""
        return _repeat_until_success(
            save, mark, self.ruleset.term_or("repeat_save_after", "1 round")
        )

    def _until_next_turn(self) -> str:
        """Return a formula for the wait until the target's next turn or, with no turns, a round."""
        return "target.next_turn_in" if self.ruleset.rounds.has_turns else "1 round"

    def _drain(self, what: str, amount: str) -> Written:
        """Return an effect that makes the game's roll for draining a score or a level.

        For example, `drain: {str: 1d4}` makes the roll that is named `drain-str`.
        """
        rolls = [slug(name) for name in self.ruleset.file.rolls]
        known = [plain(name.removeprefix(_DRAIN)) for name in rolls if name.startswith(_DRAIN)]
        if plain(what) not in known:
            raise unknown(what, "thing to drain", known)
        return {"let": {"damage": "dealt"}, "roll": _DRAIN + what, "with": {"points": amount}}

    def _later_doses(
        self, file: RiderFile, save: Written | None, weapon: WeaponFile | None
    ) -> Written:
        """Return the effect that repeats a rider at each interval of `every`, as a poison does.

        It keeps a count of doses and of saves in a row, and `again` schedules the next dose with
        new counts. The doses stop after `times` of them, or after `cure` saves in a row.
        """
        failed = [
            *self._on_failed_save(file, None, weapon),
            {"again": {"doses": "doses + 1", "saved_in_a_row": 0}},
        ]
        again = {"doses": "doses + 1", "saved_in_a_row": "saved_in_a_row + 1"}
        saved = {"if": f"saved_in_a_row + 1 < {file.cure}", "again": again}
        return {
            "after": file.every,
            "keeps": {"doses": 1, "saved_in_a_row": 0},
            "if": f"({_IS_STILL_THERE})" + (f" and doses < {file.times}" if file.times else ""),
            "then": failed if save is None else save | {"then": saved, "else": failed},
        }


def magic_blow_test(ruleset: Ruleset) -> str:
    """Return the formula for whether the game makes a blow magic, or nothing if it never does."""
    return " or ".join(term for term in _MAGIC_BLOW if term in ruleset.scope.terms)


def _on_entering(member: MemberFile, hp: Dice, diagnostics: Diagnostics) -> list[Written]:
    """Return the effects that give a member the wounds and conditions that it enters with."""
    effects: list[Written] = []
    if member.has("current_hp"):
        maximum = max(1, sum(hp.faces) + hp.bonus)  # the most that the dice can come to
        if member.current_hp > maximum:
            cause = f"`current_hp` is over its maximum of {maximum:,}"
            diagnostics.record(input_error(member.place("current_hp"), cause, "Raise `hp` too"))
        wounds = f"hp - ({member.current_hp})"
        effects.append({"if": f"{wounds} > 0", "tell": "is already wounded", "bleed": wounds})
    if member.conditions:
        effects.append({"gives": [condition.written for condition in member.conditions]})
    return effects


def _repeat_until_success(roll: Written, mark: str, interval: str) -> Written:
    """Return an effect that repeats a roll at an interval until it succeeds, and ends the mark."""
    # Saves go on for one who has fallen, as it may be healed.
    goes_on = "not (target.dead or target.fled)" if roll["roll"] == "save" else "target.up"
    return roll | {
        "after": interval,
        "only_one": f"{roll['roll']} from {mark}",
        "if": f"{goes_on} and target.{plain(mark)}",
        "then": {"removes": mark},
        "else": "again",
    }


def generated_effect(
    written: Written, origin: Model | None, diagnostics: Diagnostics
) -> EffectFile:
    """Read an effect that the compiler has written, as if it had come from a file.

    Its errors point at `origin`, the part of a file that it was generated from, if there is one.
    """
    where = None if origin is None else origin.written.where
    return EffectFile.read(from_python(written, where or Where("")), diagnostics)


def _trigger(
    origin: Model, usual_name: str, diagnostics: Diagnostics, **written: object
) -> tuple[str, TriggerFile]:
    """Return a generated trigger with its name: that of `origin`, or else `usual_name`.

    The keyword arguments are the trigger's keys, with `if_` for `if`. It is kept out of the log.
    """
    written = {key.rstrip("_"): value for key, value in written.items()} | {"quiet": True}
    document = from_python(written, origin.written.where or Where(""))
    return getattr(origin, "name", "") or usual_name, TriggerFile.read(document, diagnostics)
