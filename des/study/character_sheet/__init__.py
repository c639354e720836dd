"""This package works out a member's whole sheet, and where each of its numbers comes from."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from des.config.descriptions import one_line
from des.config.formulas import dice
from des.config.formulas.scope import plain
from des.config.resolve import extras, features
from des.config.scenario import Scenario
from des.documents import limits
from des.documents.document import slug, table_or_empty
from des.engine.plan.clock import NEVER
from des.formats.ruleset_file import AMOUNT
from des.study.character_sheet.data import Feature, Figure, SheetData, Supply
from des.study.character_sheet.figures import Figures
from des.study.character_sheet.gear import attacks_of, spells_of
from des.study.character_sheet.parts import parts_of_value
from des.study.character_sheet.pools import pools_in_use
from des.study.members import stat_block_of
from des.wording import long_time


def sheet_of(scenario: Scenario, name: str) -> SheetData:
    """Return the sheet of the member with this name, as it enters the fight."""
    abilities = stat_block_of(scenario, name)
    figures = Figures(scenario, abilities)
    member, rules = figures.member, figures.rules
    layout = rules.sheet_layout
    scores = [key for key, declared in rules.sheet.items() if declared.form == "ability-score"]
    saves = [slug(save) for save in layout.saves.split(",") if save.strip()]
    defences = [key.strip() for key in layout.defences.split(",") if member.has(key.strip())]
    ac, touch_ac = figures.armor_class(touch=False), figures.armor_class(touch=True)
    has_touch = "ac_against_touch" in abilities.scope.terms and touch_ac.value != ac.value
    slots, pools = _supplies(figures)
    sheet = SheetData(
        name=str(abilities.group.name),
        side=str(scenario.sides[abilities.group.side]),
        game=scenario.game,
        ruleset=scenario.ruleset,
        base=_base(scenario, figures),
        level=figures.of_key("level", "level"),
        scores={str(key): figures.of_key(key, key) for key in scores},
        hp=_hit_points(figures),
        current_hp=_current_hit_points(figures),
        ac=ac,
        touch_ac=touch_ac if has_touch and layout.touch_ac else None,
        descending_from=layout.descending_from or None,
        speed=figures.of_key("fly" if member.fly > member.speed else "speed", "speed"),
        initiative=figures.initiative(),
        saves={save: figures.save(save) for save in saves},
        saves_against=layout.saves_against or None,
        defences={key: one_line(member.written.find(key)) for key in defences},
        attacks=list(attacks_of(figures)),
        spells=list(spells_of(figures)),
        slots=slots,
        pools=pools,
        features=list(_features(figures)),
        conditions=list(_conditions(figures)),
        not_played=_not_played(scenario, figures),
    )
    figures.fight.close()
    return sheet


def _base(scenario: Scenario, figures: Figures) -> str | None:
    """Return the class or the creature that the member was written with, if any."""
    side_name = scenario.sides[figures.abilities.group.side]
    side = table_or_empty(table_or_empty(scenario.written.find("sides")).find(side_name))
    name = figures.abilities.group.name.removeprefix(f"{side_name}.")
    written = table_or_empty(side.find("members")).find(name)
    base = written if isinstance(written, str) else table_or_empty(written).find("base")
    return None if base is None else str(base)


def _hit_points(figures: Figures) -> Figure:
    """Return the member's maximum hit points, which may be dice."""
    member, abilities = figures.member, figures.abilities
    maximum = abilities.ruleset.maximum_hp(abilities.group)
    if member.has("hp_formula") and not member.has("max_hp"):
        parts = figures.breakdown(abilities.scope).of(member.hp_formula)
        return replace(figures.figure(parts), value=maximum.bonus)  # which is at least 1
    written = next(filter(None, map(member.written.find, ("max_hp", "hp", "hit_dice"))))
    parts = parts_of_value("", dice.printed(maximum), written)
    return figures.figure([replace(part, is_final=True) for part in parts])


def _current_hit_points(figures: Figures) -> Figure | None:
    """Return the hit points that a wounded member starts with."""
    member = figures.member
    if not member.has("current_hp"):
        return None
    return Figure(member.current_hp, "", *figures.source_of(member.written.find("current_hp")), [])


def _supplies(figures: Figures) -> tuple[list[Supply], list[Supply]]:
    """Return the member's slots by level, and those of its pools that outlast a turn."""
    member, me = figures.member, figures.me
    slots_left: dict[int, int] = {}
    pools = []
    in_use = pools_in_use(figures.abilities)
    for index, pool in enumerate(me.sheet.pools):
        declared = figures.rules.pools.get(pool.name)
        if declared is None or declared.uses or pool.per_turn:
            continue
        left, most = me.pool_level(index), pool.most.value(figures.context)
        has_limit = most < limits.NUMBER and not pool.absorbs
        is_once_a_round = pool.refill is not None and left == most == 1  # as a reaction is
        written = table_or_empty(member.written.find("pools")).find(pool.name)
        is_its_own = plain(pool.name) in in_use or written is not None or pool.absorbs
        if declared.slots:
            slots_left[declared.slots] = left
        elif is_its_own and (left or (most and has_limit)) and not is_once_a_round:
            name = pool.name if pool.gear is None else f"{pool.gear} {pool.name}"
            source = ("derived", None) if written is None else figures.source_of(written)
            rest = (
                None
                if pool.refill or not has_limit
                else _rest(declared.written.find("restored_by"))
            )
            pools.append(Supply(name, left, most if has_limit else None, rest, *source))
    slots = []
    for level, formula in sorted(member.slots.items()):
        most = figures.abilities.scope.whole(formula, least=0)
        rest = _rest(member.written.find("slots_restored_by"))
        source = figures.source_of(member.written.find("slots"))
        slots.append(Supply(str(level), slots_left.get(level, most), most, rest, *source))
    return slots, pools


def _rest(written: object) -> str:
    """Return the rest that brings something back, which is a long one unless it is written."""
    return one_line(written or "long rest")


def _features(figures: Figures) -> Iterator[Feature]:
    """Yield each of the member's features, and each trait that acts as one."""
    ruleset = figures.rules.written
    for key, value in figures.member.own_keys.items():
        definition = extras.feature_named(key, ruleset)
        if definition is not None and features.is_on(value):
            yield Feature(
                slug(key),
                _feature_amount(figures, key, value),
                one_line(definition.find("about") or ""),
                definition.find("left_out") != features.WHOLLY,
                *figures.source_of(key),
            )


def _feature_amount(figures: Figures, name: str, value: object) -> str | None:
    """Return a feature's dice or number, or None if it is simply there."""
    terms = {slug(feature): term for feature, term in figures.rules.sheet_layout.amounts.items()}
    if slug(name) not in terms:
        return None if slug(str(value)) == "true" else str(value)
    figure = figures.figure(figures.own.of(terms[slug(name)]))
    if not figure.dice:
        return f"{figure.value:g}"
    return figure.dice + (f"{figure.value:+g}" if figure.value else "")


def _conditions(figures: Figures) -> Iterator[str]:
    """Yield each condition that the member starts with, with its amount and its length."""
    fight = figures.fight
    for held in figures.me.marks:
        if not held.mark.quiet:
            mark = figures.abilities.ruleset.mark_files.get(slug(held.mark.name))
            words = held.mark.name + (f" {held.amount}" if held.amount != 1 else "")
            if mark is not None and mark.told_as:
                state = mark.told_as.partition(" ")[2].removeprefix("under ")
                words = state.replace(AMOUNT, str(held.amount))
            if held.expires != NEVER:
                seconds = (held.expires - fight.now) * fight.clock.tick
                words += f" for {long_time(seconds) or f'{float(seconds):g}s'}"
            yield words


def _not_played(scenario: Scenario, figures: Figures) -> list[str]:
    """Return what the scenario's warnings say is not played for the member."""
    group = figures.abilities.group
    name = group.name.removeprefix(f"{scenario.sides[group.side]}.")
    opening = f"not played for {name}: "
    return [note.removeprefix(opening) for note in scenario.warnings if note.startswith(opening)]
