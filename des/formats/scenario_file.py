"""This module defines the format of scenario and catalog files."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, model_validator

from des.documents import limits
from des.documents.document import Text
from des.documents.problems import InputError, input_error, quote
from des.engine.plan.dice import Dice
from des.formats import printed, traits, values
from des.formats.book_file import challenge_rating, experience
from des.formats.effect_file import Effects, GrantFile, Notes, Rest, Tags, Triggers
from des.formats.model import (
    ByName,
    Duration,
    Feet,
    Flag,
    FormulasByRule,
    Length,
    Model,
    Name,
    Names,
    Point,
    Pounds,
    RuleName,
    Seldom,
    Several,
    SharedModel,
    Unparsed,
    Whole,
    Words,
    Written,
    between,
    diagnostics_of,
    one_of,
    read_with,
)
from des.formats.order_file import OrderFile, Params, TacticFile
from des.formats.rider_file import (
    Immunities,
    Limited,
    Resistances,
    Riders,
    SaveBonuses,
    Size,
    Vulnerabilities,
)
from des.formats.sheet_file import NO_DICE

DEFAULT_GAME = "d20"
DEFAULT_RULESET = "action-times"
SIZES = printed.SIZES
MELEE = ("light", "one-handed", "two-handed", "pole-arm", "natural", "unarmed", "heavy-unarmed")
MISSILE = ("shortbow", "longbow", "light-crossbow", "heavy-crossbow", "sling", "thrown")
ALWAYS_IN_HAND = ("natural", "unarmed", "heavy-unarmed")
POWERS = ("spell", "innate", "breath")
DEVICES = ("potion", "ring", "wand", "rod", "staff", "scroll", "protection-scroll", "misc")
QUALITIES = ("normal", "magical", "cursed", "speed")
ARMOR_WEIGHTS = ("none", "light", "medium", "heavy")
_DEFAULT_TYPE = "humanoid"
USUAL_DC = 15  # what an old-school save is taken to be rolled against


def _uses(value: object) -> int:
    """Read a number of uses, with -1 for unlimited."""
    is_unlimited = values.tidy(value) in ("unlimited", "at will")
    return -1 if is_unlimited else values.whole(value, 0, limits.NUMBER)


def _spell_damage(value: object) -> Dice | Text:
    """Read a spell's damage: dice as they are printed, or a formula such as `(level)d6`."""
    formula_name = r"\b(?:hp|level|[a-z]+_[a-z_]+)\b"  # or any name like `caster_level`
    if re.search(formula_name, values.tidy(value)):
        return values.word(value)
    damage = printed.damage(value)
    if damage.crit is not None:
        raise input_error(value, f"{quote(value)} has a critical, which only a weapon can have")
    return damage.total


def _reach(value: object) -> int:
    """Read a weapon's reach, in feet."""
    return values.whole(value, least=5, most=limits.REACH, units=values.IN_FEET)


def _map(value: object) -> list[Text] | Text:
    """Read a map: a list of rows, or one piece of text."""
    if isinstance(value, list) and None in value:
        raise input_error(value, "a row is empty", "Quote a row that starts with # or ~")
    return list(map(values.word, value)) if isinstance(value, list) else values.word(value)


Uses = Annotated[int, read_with(_uses)]
Score = Annotated[int, between(0, 1000)]
AttackBonus = Annotated[int, read_with(lambda value: printed.attack_bonus(value).value)]
Damage = Annotated[Dice, read_with(lambda value: printed.damage(value).total)]


Chance = Annotated[traits.Chance, read_with(traits.chance)]


class GearFile(Model):
    """The keys that weapons, spells and items have in common."""

    short_for = "base"
    takes_own_keys = True

    base: Name = Field("", description="A catalog entry; what is written here overrides it")
    name: Name = Field("", description="By default, that of its base")
    type: Name = Field("", description="What rulesets know it as; by default, its base")
    about: Words = ""
    weight: Pounds = Field(Fraction(0), description="In pounds")
    damage: Damage = Field(NO_DICE, description="Final, as printed in a stat block")
    damage_type: Tags = Field([], description="Such as slashing or fire")
    counts_as: Tags = Field([], description="Such as magic or silver, to get past defences")
    attack_bonus: AttackBonus = Field(0, description="Final, and for this alone")
    flight_speed: Annotated[int, between(0, limits.NUMBER)] = Field(
        0, description="In feet a second, under `rules.flight`; 0 arrives at once"
    )
    usually: Written = Field("1", description="`do: best` passes it over unless this holds")
    needs: Written = Field("1", description="It cannot be used unless this holds")
    costs: FormulasByRule = Field({}, description="An amount from each of these pools, for a use")
    given_by: Name = Field("", description="The feature that it comes with; this is set for you")
    plus: Riders = Field([], description="What comes with a hit: 1d6 fire, trip, poison ...")
    then: Effects = Field([], description="What else happens to whoever is hit, or does not save")


class WeaponFile(GearFile):
    """A weapon, as a scenario or a catalog writes it."""

    what = "a weapon"
    rivals = (("damage", "dice"),)

    kind: Annotated[str, one_of(MELEE + MISSILE)] = Field("", description="What sets its timing")
    size: Size = "medium"
    dice: Damage = Field(NO_DICE, description="Damage before Strength is added")
    bonus: Whole = Field(0, description="A magic bonus to hit and to damage")
    touch: Flag = Field(False, description="It needs only to touch, so armor is no help")
    sure: Flag = Field(False, description="It never misses, as a swarm does not")
    rends: Flag = Field(False, description="Two hits with it bring on its owner's `rend`")
    crit: Annotated[tuple[int, int], read_with(values.critical)] = Field(
        (20, 2), description="19-20/x2, x3 or none"
    )
    str_rating: Score = 0
    range: Annotated[int, read_with(lambda value: printed.weapon_range(value).value)] = Field(
        30, description="The range increment, in feet"
    )
    reach: Annotated[int, read_with(_reach)] = Field(
        5, description="In feet; 10 by default for a pole-arm"
    )
    ammo: Uses = Field(20, description="Shots, or `unlimited`")
    quality: Annotated[str, one_of(QUALITIES)] = "normal"

    @property
    def later_attacks(self) -> list[int]:
        """Return the bonuses of the weapon's attacks after the first: 6 and 1 for `+11/+6/+1`."""
        return _later_attacks(self)


class SpellFile(GearFile, Limited):
    """A spell, a power or an item."""

    what = "a spell or item"
    depends = dict.fromkeys(("amount", "duration", "repeats"), "condition") | {
        "channel_every": "channel"
    }
    rivals = (
        ("area", "cone", "line"),
        ("flight_speed", "cone", "line"),
        ("range", "scaled_range"),
    )

    kind: Annotated[str, one_of(POWERS + DEVICES)] = ""
    level: Annotated[int, between(0, 100)] = 1
    casting_time: Duration = Field(values.NO_TIME, description="Where the ruleset asks for it")
    damage: Annotated[Dice | Text, read_with(_spell_damage)] = NO_DICE  # type: ignore[assignment]
    healing: Annotated[Dice | Text, read_with(_spell_damage)] = NO_DICE
    condition: RuleName = Field("", description="A mark of the ruleset, such as haste or asleep")
    amount: Written = Field("1", description="The size of the condition's bonus")
    duration: Length = Field("", description="It may be rolled; by default, the whole fight")
    repeats: Flag = Field(False, description="A new save each round ends the condition")
    harmful: Flag = Field(False, description="By default, it follows from what it does")
    range: Feet = Field(120, description="In feet; 0 is oneself")
    scaled_range: Written = Field("", description="In place of `range`: a formula, in feet")
    targets: Written = Field("", description="Its caster picks so many, in range or in `area`")
    rays: Written = Field("1", description="How many times it is rolled against its target")
    channel: Annotated[int, between(1, 100)] = Field(
        1, description="How many times it takes effect, while its caster does nothing else"
    )
    channel_every: Duration = Field(values.NO_TIME, description="By default, each round")
    area: Feet = Field(0, description="The radius of its burst, in feet")
    cone: Feet = Field(0, description="The length of a cone from the caster, in feet")
    line: Feet = Field(0, description="The length of a line from the caster, in feet")
    attack: Annotated[str, one_of(("none", "touch", "armor"))] = Field(
        "none", description="It has to hit: by touch, or against the whole AC"
    )
    save: Annotated[traits.SpellSave, read_with(traits.spell_save)] = Field(
        traits.SpellSave(), description="none, half, negates or `ref half`; half for an area"
    )
    dc: Annotated[int, between(1, 1000)] = Field(1, description="Derived if left out")
    uses: Uses = 1
    recharge: Annotated[traits.Recharge, read_with(traits.recharge)] = Field(
        traits.Recharge(), description="`1d4 rounds`, or `5-6` on a d6 each round"
    )
    restored_by: Rest = Field(
        "long rest", description="What brings its `uses` back; for an item, nothing by default"
    )
    grants: Name = Field("", description="A feature that stands for it, as for a reaction")
    on_cast: Effects = Field([], description="What happens once as it takes effect, such as a zone")
    summons: Annotated[Any, Unparsed] = Field(
        None, description="A `creature`, its `count`, `lasts`"
    )
    caster_level: Score = Field(0, description="By default, its caster's")
    upcast_of: Name = Field("", description="The spell that this casts from a higher slot")
    forms: Annotated[Any, Unparsed] = Field(None, description="Other spells that share its uses")
    form_of: Name = Field("", description="The spell whose uses this shares")
    reuse: Annotated[Any, Unparsed] = Field(None, description="What differs when it is used again")
    reuse_of: Name = Field("", description="The spell that has to be in effect, to use this")
    reuse_for: Length = Field("", description="How long it can be used again; by default, always")
    left_out: Notes = Field([], description="What its description has that is not played")
    quickened: Flag = False
    metamagic: Flag = False

    @property
    def rolls_to_hit(self) -> bool:
        """Return whether the spell needs an attack roll to take effect."""
        if self.has("attack"):
            return self.attack != "none"
        return self.has("attack_bonus")

    @property
    def original(self) -> str:
        """Return the spell of which this is an upcast, another form or a later use, if any."""
        return self.upcast_of or self.form_of or self.reuse_of

    @property
    def has_area(self) -> bool:
        """Return whether the spell covers a burst, a cone or a line."""
        return bool(self.area or self.cone or self.line)

    @model_validator(mode="after")
    def _refuse_dc_without_save(self, info: ValidationInfo) -> Self:
        """Record an error if the spell has a `dc` but nothing that could call for a save."""
        has_area_damage = self.has_area and self.has("damage")  # a save halves it by default
        has_effects = self.then or self.plus or self.on_cast
        may_allow_save = self.has("save") or has_effects or has_area_damage
        if self.has("dc") and not may_allow_save:
            error = input_error(self.place("dc"), "`dc` does nothing without `save`")
            diagnostics_of(info).record(error)
        return self


class ArmorFile(Model):
    """A suit of armor, as a scenario or a catalog writes it."""

    what = "an armor"
    short_for = "base"

    base: Name = ""
    name: Name = ""
    type: Name = ""
    about: Words = ""
    bonus: Score = 0
    weight: Annotated[str, one_of(ARMOR_WEIGHTS)] = "none"
    max_dex: Score = Field(1000, description="The most Dex bonus that counts toward AC")


class MemberFile(SharedModel):
    """A stat block, and what its `count` combatants are to do. Its game declares more keys."""

    what = "a member"
    keys_name_rules = True
    rivals = (
        ("hp", "hit_dice"),
        ("hp_formula", "hp"),
        ("hp_formula", "hit_dice"),
        ("save", "save_target"),
        ("routine", "routines"),
        ("summoned", "joins"),
        ("summoned", "at"),
    )
    short_for = "base"
    takes_own_keys = True

    base: Name = Field("", description="A catalog creature; what is written here overrides it")
    about: Words = ""
    game: Words = Field("", description="The game whose spells and gear it has")
    stat_block: Words = Field("", description="As it is printed; the other keys override it")
    type: Tags = Field([], description="Such as undead, humanoid or elf")
    count: Annotated[int, between(0, limits.MEMBERS)] = 1
    hp: Annotated[Dice, read_with(lambda value: printed.hit_points(value).dice)] = Field(
        NO_DICE, description="A number or dice"
    )
    hit_dice: Annotated[Dice, read_with(lambda value: printed.hit_dice(value).dice)] = Field(
        NO_DICE, description="In place of `hp`: 3+1, 1-1 or 1/2"
    )
    hp_formula: Written = Field("", description="In place of `hp`, as in `level * (6 + con_bonus)`")
    attack_bonus: AttackBonus = Field(0, description="Final; derived if left out")
    armor: ArmorFile = Field(default_factory=lambda: ArmorFile.read(None))
    dr: Annotated[traits.Defence, read_with(traits.damage_reduction)] = Field(
        traits.Defence("weapons"), description="Damage reduction against weapons: 5, or 10/magic"
    )
    immune: Immunities = Field(
        [], description="Types of damage, conditions, `weapons unless magic`, spells or criticals"
    )
    resist: Resistances = Field([], description="{cold: 10, fire: half}; a list means half")
    vulnerable: Vulnerabilities = Field([], description="{fire: 3/2}; a list means double")
    surprises: Chance = Field(
        traits.Chance(), description="The chance that it surprises its enemies"
    )
    surprised: Chance = Field(traits.Chance(), description="`true`, or a chance such as `2 in 6`")
    level: Score = 1
    cr: Annotated[Fraction, read_with(challenge_rating)] = Field(
        Fraction(0), description="Its challenge rating, for the book's rating of an encounter"
    )
    xp: Annotated[int, read_with(experience)] = Field(0, description="By default, that of its `cr`")
    max_level: Score = Field(0, description="The highest `level` that it may be given")
    by_level: Annotated[Any, Unparsed] = Field(
        None, description="Keys whose values go by its level"
    )
    save: Whole = Field(0, description="Its bonus to saves")
    save_target: Annotated[int, read_with(lambda value: printed.save_target(value).value)] = Field(
        USUAL_DC, description="In place of `save`: the roll that it needs"
    )
    saves: Annotated[dict[str, int], read_with(traits.saves, str | dict[str, int | str])] = Field(
        {}, description="Bonuses by name: fort, ref and will; the six scores; or the old five"
    )
    save_targets: Annotated[
        dict[str, int], read_with(traits.save_targets, str | dict[str, int])
    ] = Field({}, description="Rolls needed, by name: death, wands, paralysis, breath and spells")
    saves_against: SaveBonuses = Field(
        {}, description="More bonus against a condition or a type: {fear: 2, poison: 4}"
    )
    advantage_against: Tags = Field([], description="It saves twice against these, as for fear")
    fly: Feet = Field(0, description="Its speed in the air, in feet")
    speed: Annotated[int, read_with(lambda value: printed.speed(value).value)] = 30
    size: Size = "medium"
    attacks: Annotated[Fraction, read_with(values.attack_rate)] = Field(
        Fraction(1), description="A round: 1/2, 1, 3/2, 2 ..."
    )
    weapons: Several[WeaponFile] = Field([], description="The first is in hand")
    routine: Annotated[list[str], read_with(traits.routine, str | list[str])] = Field(
        [], description="Weapons that strike as one order: [bite, 2 claw]"
    )
    routines: Annotated[list[list[str]], read_with(traits.routines, list[str | list[str]])] = Field(
        [], description="Several, of which it uses one at a time"
    )
    spells: Several[SpellFile] = []
    slots: Annotated[dict[int, str], read_with(traits.slots, dict[str, int | str])] = Field(
        {}, description="By level, for its spells that have no `uses` of their own"
    )
    prepared: Flag = Field(False, description="Its `slots` are dealt out among its spells")
    spell_levels: Annotated[Any, Unparsed] = Field(
        None, description="Its class's level for catalog spells, as in `{hold-person: 3}`"
    )
    slots_restored_by: Rest = "long rest"
    auras: Riders = Field([], description="Tried each round on the enemies that are `within`")
    when_hit: Riders = Field([], description="What happens to whoever hits it in melee")
    on_death: Riders = Field([], description="What happens to those `within`, as it falls")
    left_out: Notes = Field([], description="What its stat block has that is not played")
    guessed: Notes = Field([], description="Readings that its stat block did not settle")
    items: Several[SpellFile] = []
    features: Annotated[Any, Unparsed] = Field(None, description="Feats, class features and traits")
    triggers: Triggers = Field({}, description="Its own, beside the ruleset's")
    rules: Annotated[Any, Unparsed] = Field(None, description="House rules for it alone")
    at: Point = Field((0, 0), description="[x, y] in feet")
    joins: Duration = Field(values.NO_TIME, description="When it enters the fight")
    summoned: Flag = Field(False, description="It enters only when an effect summons it")
    max_hp: Annotated[int, between(1, limits.NUMBER)] = Field(
        1, description="What its `hp` or `hit_dice` came to, if they have been rolled already"
    )
    current_hp: Annotated[int, between(-limits.NUMBER, limits.NUMBER)] = Field(
        0, description="What it has as it enters; by default, its maximum"
    )
    conditions: Several[GrantFile] = Field([], description="Those that it has as it enters")
    pools: FormulasByRule = Field({}, description="What is in each of these as it enters")
    ready: Flag = Field(False, description="Starts with its bow drawn")
    hidden_from_players: Flag = Field(False, description="At the table, until it is revealed")
    guards: Name = Field("", description="The member that tactics call its `ward`")
    agent: Words = Field("", description="A name or a path; by default, its side's")
    params: Params = Field({}, description="Its own values for its tactic's parameters")
    orders: Several[Seldom[OrderFile]] = Field(
        [], description="Carried out before its agent takes over"
    )

    @property
    def hp_dice(self) -> Dice:
        """Return the member's `hp` or `hit_dice`, whichever is written."""
        return self.hit_dice if self.has("hit_dice") else self.hp

    @property
    def written_hp(self) -> Dice:
        """Return the member's `max_hp`, or else its `hp` or `hit_dice`."""
        return Dice([], self.max_hp) if self.has("max_hp") else self.hp_dice

    @property
    def save_bonus(self) -> int:
        """Return the member's general bonus to saves.

        That is its `save`, or its `save_target` turned into a bonus, or else the mean of its named
        saves.
        """
        if self.has("save_target"):
            return USUAL_DC - self.save_target
        named_bonuses = self.named_saves.values()
        if self.has("save") or not named_bonuses:
            return self.save
        return sum(named_bonuses) // len(named_bonuses)

    def first_save_of(self, names: list[str]) -> int:
        """Return the member's bonus to the first of these saves it has, or its general bonus."""
        named = self.named_saves
        return next((named[name] for name in names if name in named), self.save_bonus)

    def has_save_among(self, names: list[str]) -> bool:
        """Return whether the stat block gives one of these named saves, or a general save."""
        return self.has("save") or self.has("save_target") or bool(self.named_saves.keys() & names)

    def save_bonus_against(self, *tags: str) -> int:
        """Return the member's best `saves_against` bonus for any of these tags, or else 0."""
        bonuses = [self.saves_against[tag] for tag in tags if tag in self.saves_against]
        return max(bonuses, default=0)

    @property
    def defences(self) -> list[traits.Defence]:
        """Return the member's immunities, resistances, vulnerabilities and damage reduction.

        Damage reduction that nothing bypasses is left out, as the ruleset subtracts that itself.
        """
        defences = [*self.immune, *self.resist, *self.vulnerable]
        if self.dr.unless:
            defences.append(self.dr)
        return defences

    def is_of(self, *types: str) -> bool:
        """Return whether the member has any of these creature types. By default it is humanoid."""
        member_types = self.type or [_DEFAULT_TYPE]
        return any(member_type in types for member_type in member_types)

    @property
    def hit_dice_count(self) -> int:
        """Return the member's level if that is written, or else its number of hit dice."""
        if self.has("level"):
            return self.level
        return max(1, self.hit_dice_rating.dice or len(self.hp_dice.faces))

    @property
    def hit_dice_rating(self) -> printed.HitDiceRating:
        """Return the count, the bonus and the stars of the member's `hit_dice`, as in `4+1*`."""
        return printed.hit_dice_rating(str(self.written.find("hit_dice")))

    @property
    def named_saves(self) -> dict[str, int]:
        """Return the member's bonus to each save that `saves` or `save_targets` names."""
        from_targets = {name: USUAL_DC - roll for name, roll in self.save_targets.items()}
        return from_targets | self.saves

    @property
    def all_routines(self) -> list[list[str]]:
        """Return the member's attack routines, whether it has one `routine` or several."""
        return [self.routine] if self.routine else self.routines

    @property
    def later_attacks(self) -> list[int]:
        """Return the bonuses of the member's attacks after the first: 6 and 1 for `+11/+6/+1`."""
        return _later_attacks(self)


def _later_attacks(file: WeaponFile | MemberFile) -> list[int]:
    """Return the bonuses after the first in a printed `attack_bonus`."""
    with suppress(InputError):  # any error was reported when the key was first read
        if file.has("attack_bonus"):
            return list(printed.attack_bonus(file.place("attack_bonus")).later)
    return []


class SideFile(Model):
    """A side of a fight: its members, and what they have in common."""

    what = "a side"
    keys_name_rules = True

    agent: Words = Field("default", description="A name or a path")
    params: Params = Field({}, description="Values for the parameters of its members' tactics")
    players: Flag = False
    surprised: Chance = Field(traits.Chance(), description="`true`, or a chance such as `2 in 6`")
    frontage: Annotated[int, between(1, limits.MEMBERS)] = Field(
        limits.MEMBERS, description="How many stand in a rank"
    )
    at: Point = Field((0, 0), description="The middle of its front rank")
    members: ByName[Seldom[MemberFile]] = {}


class CatalogFile(Model):
    """Entries that a `base` can name."""

    what = "a catalog"

    about: Words = ""
    weapons: ByName[WeaponFile] = {}
    armors: ByName[ArmorFile] = {}
    spells: ByName[SpellFile] = {}
    items: ByName[SpellFile] = {}
    creatures: ByName[Seldom[MemberFile]] = {}
    unplayed_spells: Names = Field([], description="Spells that are known only by name")


class ScenarioFile(Model):
    """Who fights whom, where, and under which rules."""

    what = "a scenario"

    name: Words = ""
    about: Words = Field("", description="What it shows, in a sentence")
    game: Annotated[Any, Unparsed] = Field(DEFAULT_GAME, description="A name or a path")
    ruleset: Annotated[Any, Unparsed] = Field(DEFAULT_RULESET, description="A name or a path")
    tick: Annotated[values.Time | None, read_with(values.tick)] = Field(
        None, description="The clock's tick, such as 0.5s, or `native`"
    )
    time_limit: Duration = Field(values.NO_TIME, description="By default, the ruleset's")
    rules: Annotated[Any, Unparsed] = Field(None, description="House rules: any option or number")
    distance: Annotated[int, read_with(lambda value: values.on_grid(value, 5))] = Field(
        30, description="Feet between the front ranks; 5 is touching"
    )
    map: Annotated[Any, read_with(_map, str | list[str])] = Field(
        None, description="A character a square: . open, # wall, ~ water, + cover"
    )
    until: Written = Field("", description="Ends each fight early")
    catalog: Annotated[Any, Unparsed] = Field(None, description="Catalog files of your own")
    agents: ByName[Seldom[TacticFile]] = Field({}, description="Tactics written in place, by name")
    python_agents: Annotated[Any, Unparsed] = Field(
        None, description="Their hashes, in a log's header"
    )
    sides: ByName[SideFile] = {}
    encounters: Annotated[Any, read_with(lambda value: value, list[dict[str, Any]])] = Field(
        None, description="A day: fights, each with any of these keys, and `rest: short` or `long`"
    )
    time_between: Duration = Field(
        values.Time(Fraction(600), "seconds"), description="In a day, the time before each fight"
    )
    saves_resources: Flag = Field(True, description="In a day, agents keep some for later fights")
