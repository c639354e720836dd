"""This module defines the format of ruleset files, in which nearly every value is a formula."""

from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from des.documents import limits
from des.documents.document import Section, Text, as_list, slug
from des.documents.problems import input_error
from des.engine.plan.rules import Kind, Stacking
from des.formats import values
from des.formats.book_file import EncounterBuildingFile, SheetLayoutFile
from des.formats.effect_file import (
    EffectFile,
    Effects,
    Endings,
    GrantFile,
    Notes,
    OfferFile,
    PoolFile,
    RollFile,
    Tags,
    TriggerFile,
    Triggers,
)
from des.formats.model import (
    ByName,
    Feet,
    Flag,
    Formulas,
    FormulasByRule,
    Length,
    Lengths,
    Model,
    Name,
    Names,
    RuleName,
    RuleNames,
    Scalar,
    Seldom,
    Several,
    SharedModel,
    Unparsed,
    Whole,
    Words,
    Written,
    between,
    one_of,
    read_with,
)
from des.formats.rider_file import (
    Immunities,
    Resistances,
    RiderKeyFile,
    SaveBonuses,
    Vulnerabilities,
)
from des.formats.sheet_file import SheetKeyFile
from des.formats.traits import Defence

CHANNEL = "channel"  # the phase before each later pulse of a channelled spell
_DOABLE: list[Kind] = [kind for kind in Kind if kind not in (Kind.ABORT, Kind.LOOSE)]
_EVERYTHING: list[Kind] = [kind for kind in _DOABLE if kind is not Kind.STAND]
KINDS = {kind.value: kind for kind in _DOABLE} | {"charge": Kind.ATTACK}
# A mark's short keys, and the terms of the common rules that each of them changes.
SHORT_CHANGES = {
    "attack": ("melee_attack_modifier", "missile_attack_modifier"),
    "melee_attack": ("melee_attack_modifier",),
    "missile_attack": ("missile_attack_modifier",),
    "ac": ("melee_ac_modifier", "missile_ac_modifier"),
    "melee_ac": ("melee_ac_modifier",),
    "missile_ac": ("missile_ac_modifier",),
    "damage": ("weapon_damage_modifier",),
    "cover": ("cover_modifier",),
}


def _forbidden(value: object) -> list[str]:
    """Read the words for what a mark forbids."""
    choices = ("attack", "cast", "spells", "use", "move", "draw", "everything")
    return [values.choice(item, choices) for item in as_list(value)]


def _options(value: object) -> Section:
    """Read a ruleset's `options`, each of which is a value or a list of choices."""
    for key, option in _definitions(value).items():
        if isinstance(option, Section) or option == []:
            raise input_error(key, f"{key} must be a value or a list of choices")
        for choice in as_list(option):
            values.word(choice)  # raises unless it is a scalar
    return _definitions(value)


def _terms(value: object) -> Section:
    """Read a ruleset's `terms`, each of which is a formula or a table."""
    for key, term in _definitions(value).items():
        is_table = isinstance(term, Section) and term.find("by")
        if not isinstance(term, Text) and not is_table:
            raise input_error(key, f"{key} must be a formula, or a table with `by`")
        if isinstance(term, Section):
            for formula in _definitions(term).values():
                values.word(formula)  # raises unless it is a scalar
    return _definitions(value)


def _definitions(value: object) -> Section:
    """Read a mapping in which every name has a value."""
    if not isinstance(value, Section):
        raise input_error(value, "it must be a mapping of `name: value`")
    for key, item in value.items():
        if item is None:
            raise input_error(key, f"{key} has no value")
    return value


Terms = Annotated[Section, read_with(_terms, dict[str, Scalar | dict[str, Scalar]])]


class PhaseFile(Model):
    """One stretch of an action's time, such as `aim`."""

    what = "a phase"
    short_for = "ticks"
    rivals = tuple((key, "until", "step") for key in ("ticks", "plus", "least"))
    depends = {"most_steps": "step"}

    ticks: Written = Field("0", description="Its length, which `rules.ACTION.PHASE` sets")
    plus: Formulas = Field({}, description="What is added to that, each under a label")
    least: Written = Field("0", description="It is never shorter than this")
    if_: Written = Field("1", alias="if", description="It is left out unless this holds")
    repeat: Written = Field("1", description="How many times it is played")
    lands: Written = Field("", description="How many times the action lands at its end")
    until: Name = Field(
        "", description="It ends at: trigger, a slot, next round, own turn or planned end"
    )
    step: Written = Field("", description="Makes it a run of steps, each of so many ticks")
    most_steps: Written = ""
    costs: FormulasByRule = Field({}, description="Paid as it begins, or for each step")
    keeps: Flag = Field(False, description="Once done it stays done, though the action is dropped")
    open: Flag = Field(False, description="At each slot it may be given up for something else")
    mark: RuleName = Field("", description="A mark that holds while it lasts")
    on_hit: Name = Field("", description="The break that damage causes")
    on_abort: Name = Field("", description="The break for a change of mind, or `never`")
    before: Name = Field("", description="Where to put a phase that is added")


class BreakFile(SharedModel):
    """What damage, or a change of mind, does to a phase."""

    what = "a break"
    depends = {"against": "save", "penalty_if": "penalty"}

    if_: Written = Field("1", alias="if", description="Nothing happens unless this holds")
    save: Written = Field("", description="The phase goes on if this reaches `against`")
    against: Written = "0"
    automatic: Written = Field("0", description="If this holds, there is no save")
    back_to: Name = Field("", description="A phase to start over from, or `itself`")
    spends: Written = Field("0", description="If this holds, the spell or charge is lost")
    penalty: ByName[PhaseFile] = Field({}, description="Phases to play in place of the rest")
    penalty_if: Written = "1"
    then: Effects = Field([], description="What else happens to whoever is broken off")


class ActionFile(SharedModel):
    """Something to do: its phases, and what happens as it lands."""

    what = "an action"
    depends = {"range": "targets"}

    about: Words = ""
    like: Name = Field("", description="An action to copy; what is written here overrides it")
    does: Annotated[str, one_of(list(KINDS))] = Field("", description="What happens as it lands")
    order: Name = Field("", description="The word after `do:`; by default `does`, or its name")
    for_: Written = Field(
        "1", alias="for", description="Whom and what it is for; the last match wins"
    )
    phases: ByName[PhaseFile] = {}
    instant: Written = Field("", description="How many times it lands as it begins")
    scale: Written = Field("1", description="Multiplies the time from its start, rounding up")
    gaits: Formulas = Field({}, description="Each gait's `gait_speed`, the fastest first")
    slots: Names = Field([], description="Where in the round it may begin")
    needs: Written = Field("1", description="It cannot begin unless this holds")
    to_hit: Written = "0"
    backfire: Written = Field("0", description="The percent chance that a spell backfires")
    gives: GrantFile | None = Field(None, description="A mark for oneself, as it lands")
    roll: RuleName = Field(
        "", description="Made as it lands; by default `attack` or `spell`, with gear"
    )
    then: Effects = Field([], description="What follows the roll's success, or else the landing")
    on_begin: Effects = Field([], description="What happens to oneself as it begins")
    targets: Annotated[str, one_of(("enemy", "ally"))] = Field("", description="With no gear")
    range: Feet = Field(5, description="How far off that target may be")
    costs: FormulasByRule = Field({}, description="An amount from each of these pools, as it lands")
    single: Written = Field("0", description="If this holds, it uses one weapon and no routine")
    straight: Flag = Field(False, description="It moves only along the line to its target")
    remarks: Formulas = Field({}, description="Words for the story, each with its test at the end")
    automatic: Flag = Field(False, description="It repeats by itself, beside all else")
    beside: Flag = Field(False, description="It may run beside the main action")
    ready_at: Name = Field("", description="Where a member that is `ready` starts")
    starts_at: Name = Field("", description="Where everyone starts, the first time")
    on_abort: Name = Field("", description="The break for a change of mind, or `never`")

    @property
    def kind(self) -> Kind:
        """Return the kind of action that the `does` key names."""
        return KINDS[self.does or "nothing"]


AMOUNT = "{amount}"  # in a mark's `told_as`


def _told_as(value: object) -> Text:
    """Return a mark's words for the story, which must be such that it can also tell their end."""
    words = values.name(value)
    if not words.startswith(("is ", "has ")) or "{" in words.replace(AMOUNT, ""):
        cause = f"`told_as` starts with `is` or `has`, and can fill in only {AMOUNT}"
        raise input_error(value, cause, "Write `is on fire`, or the like")
    return words


class MarkFile(SharedModel):
    """A condition, which changes its bearer's stats and may have triggers."""

    what = "a mark"
    depends = {"every": "then", "then": "every", "recovers": "lingers"}

    about: Words = ""
    told_as: Annotated[str, read_with(_told_as)] = Field(
        "", description="What the story says of its bearer, such as `is on fire`"
    )
    attack: Written = "0"
    melee_attack: Written = "0"
    missile_attack: Written = "0"
    ac: Written = "0"
    melee_ac: Written = "0"
    missile_ac: Written = "0"
    damage: Written = "0"
    pace: Written = Field("0", description="1 hastes and -1 slows")
    harmful: Flag = Field(False, description="By default, it follows from what it does")
    helpless: Flag = False
    flees: Flag = Field(False, description="Its bearer runs from the nearest enemy")
    keeps_away: Flag = Field(False, description="Its bearer cannot move toward whoever gave it")
    spares_giver: Flag = Field(False, description="Its bearer cannot aim harm at whoever gave it")
    type: Tags = Field([], description="Who is immune to one of these cannot get it")
    immune: Immunities = Field([], description="As in a stat block, while it lasts")
    resist: Resistances = []
    vulnerable: Vulnerabilities = []
    saves_against: SaveBonuses = {}
    advantage_against: Tags = []
    cover: Written = "0"
    changes: FormulasByRule = Field({}, description="An amount for each of these keys or terms")
    forbids: Annotated[list[str], read_with(_forbidden, str | list[str])] = Field(
        [],
        description="attack, cast, spells (but not innate powers), use, move, draw or everything",
    )
    on_target: Flag = Field(False, description="It counts only against the action's target")
    ends_on: Endings = []
    stacks: Annotated[str, one_of([rule.value for rule in Stacking])] = "greatest"
    most: Written = Field("", description="Its amount is never more than this")
    lingers: Flag = Field(False, description="With no time limit, it still outlasts the fight")
    recovers: Annotated[int, between(0, limits.NUMBER)] = Field(
        0, description="How much of its amount a long rest takes off"
    )
    every: Length = Field("", description="How often `then` happens to its bearer")
    then: Effects = []
    triggers: Triggers = Field({}, description="Its bearer has these while it lasts")
    quiet: Flag = Field(False, description="The log leaves it out")

    @property
    def shows_amount(self) -> bool:
        """Return whether a reader is told the mark's bare amount, as for levels that add up."""
        return self.stacks == "add" and not self.told_as

    @property
    def incapacitates(self) -> bool:
        """Return whether the mark's bearer cannot act at all."""
        return self.helpless or "everything" in self.forbids

    @property
    def forbidden_kinds(self) -> list[Kind]:
        """Return the kinds of action that the mark forbids altogether."""
        if "everything" in self.forbids:
            return _EVERYTHING
        # `spells` is not a kind of action, so it is not listed here.
        return [Kind(word) for word in self.forbids if word != "spells"]

    @property
    def defences(self) -> list[Defence]:
        """Return the immunities, resistances and vulnerabilities that the mark gives."""
        return [*self.immune, *self.resist, *self.vulnerable]

    def gives_immunity_to(self, *tags: str) -> bool:
        """Return whether the mark makes its bearer wholly immune to any of these tags."""
        return any(defence.against in tags and defence.is_immunity for defence in self.immune)

    def all_triggers(self, name: str) -> dict[str, TriggerFile]:
        """Return the mark's triggers, by name.

        The keys `every` and `then` make one more trigger, which takes the mark's own `name`.
        """
        if not self.every:
            return self.triggers
        return self.triggers | {name: self._own_trigger}

    @cached_property
    def _own_trigger(self) -> TriggerFile:
        """Return the trigger that the mark's own `every` and `then` stand for."""
        trigger_keys = ("every", "then", "quiet")
        other_keys = [key for key in self.written if slug(key) not in trigger_keys]
        return TriggerFile.read(self.written.without(*other_keys))

    def all_changes(self) -> list[tuple[str, str]]:
        """Return a (stat, formula) pair for each stat that the mark changes.

        A short key such as `ac` is expanded into the stats that it stands for.
        """
        written = [(key, getattr(self, key)) for key in SHORT_CHANGES if self.has(key)]
        if self.helpless:
            written.append(("helplessness", "1"))
        written += self.changes.items()
        changes = []
        for key, formula in written:
            stats = SHORT_CHANGES.get(slug(key).replace("-", "_"), [key])
            changes += [(stat, formula) for stat in stats]
        return changes


class TieKeyFile(Model):
    """One way to settle who goes first on a tick."""

    what = "a tie key"
    short_for = "low"

    low: Written = Field("", description="The lowest goes first; `lot` is random")
    high: Written = Field("", description="The highest goes first")
    by_side: Written = Field("0", description="If this holds, a side shares one roll")
    label: Name = Field("", description="Logs the roll under this name")


class TiesFile(Model):
    """The ways to settle a tie, in the order that they are tried."""

    what = "the tie rule"

    rolled: Annotated[str, one_of(("each tie", "each round"))] = "each tie"
    order: Several[TieKeyFile] = Field([], description="What is still tied is simultaneous")


class TurnsFile(Model):
    """The order in which combatants take their turns."""

    what = "the order of turns"
    required = "order"

    rolled: Annotated[str, one_of(("once", "each round"))] = "once"
    order: Several[TieKeyFile] = Field([], description="Who goes first; the first key counts most")


class KeysFile(Model):
    """The keys that a ruleset adds to members, weapons and spells, with their defaults."""

    what = "a ruleset's own keys"

    member: Lengths = {}
    weapon: Lengths = {}
    spell: Lengths = {}


class WordsFile(Model):
    """The story's words for time, for a free step and for rules."""

    what = "a ruleset's words"

    time: Annotated[str, one_of(("seconds", "ticks", "rounds", "turns"))] = Field(
        "seconds", description="How the story tells the time"
    )
    tick: Name = Field("tick", description="What the rules call a tick")
    step: Name = Field("free step", description="What the rules call a free step")
    names: ByName[Name] = Field({}, description="What the story calls a rule, by the rule's name")
    wraps_after: Annotated[int, between(0, 10**6)] = Field(
        0, description="The count shown restarts"
    )


class SaveFile(Model):
    """What a game says of one named save."""

    what = "a save"

    or_else: Names = Field([], description="The saves that stand in for it, the nearest first")
    otherwise: Name = Field("", description="The term that is its bonus, if no `save` is written")
    usual_for: Names = Field([], description="Kinds of spell or item, or outcomes such as half")


class FeatureFile(SharedModel):
    """A named bundle of rules that a member may have: a feat, a class feature or a trait."""

    what = "a feature"

    about: Words = ""
    requires: RuleNames = Field([], description="Other features or conditions to load with it")
    group: Name = Field("", description="A member's own feature replaces its class's of this group")
    chooses: Name = Field("", description="What its owner names as its value: weapon or creature")
    left_out: Notes = Field([], description="What its description has that is not played")
    with_turns: Annotated[Any, Unparsed] = Field(None, description="More keys, under `rounds`")
    on_a_timeline: Annotated[Any, Unparsed] = Field(None, description="More keys, with no turns")
    weapons: Annotated[Any, Unparsed] = Field(None, description="Added to those of its owner")
    spells: Annotated[Any, Unparsed] = Field(None, description="Spells and powers, likewise")
    variants: Annotated[Any, Unparsed] = Field(None, description="Other ways to cast its spells")
    parameters: Lengths = Field({}, description="Keys that its owner may set, with their defaults")
    changes: FormulasByRule = Field({}, description="What it adds to its owner's keys or terms")
    immune: Immunities = Field([], description="As in a stat block")
    resist: Resistances = []
    vulnerable: Vulnerabilities = []
    wraps: FormulasByRule = Field({}, description="Everyone's new formula for each of these terms")
    order: Whole = Field(0, description="Its `wraps` go round those of a lower order")
    terms: Terms = Field(default_factory=Section, description="Named formulas and tables")
    marks: ByName[MarkFile] = {}
    rolls: ByName[RollFile] = {}
    actions: ByName[ActionFile] = Field({}, description="Only its owner has these")
    riders: ByName[EffectFile] = Field({}, description="Effects of its owner's hits with a weapon")
    triggers: Triggers = {}
    offers: ByName[Seldom[OfferFile]] = {}
    pools: ByName[Seldom[PoolFile]] = {}

    @property
    def defences(self) -> list[Defence]:
        """Return the immunities, resistances and vulnerabilities that the feature gives."""
        return [*self.immune, *self.resist, *self.vulnerable]

    @cached_property
    def own_formulas(self) -> list[str]:
        """Return the formulas in the feature's fields and terms, but not in nested models."""
        terms = [formula for term in self.terms.values() for formula in formulas_of(term)]
        return [*self.parameters.values(), *self.changes.values(), *self.wraps.values(), *terms]


class RulesetFile(SharedModel):
    """A game, a timing system, or a timing system laid over its game."""

    what = "a ruleset"
    rivals = (("turns", "ties"), ("turns", "slots"))

    name: Words = ""
    about: Words = ""
    credit: Words = ""
    extends: Words = Field("", description="A ruleset to start from")
    game: Words = Field("", description="In a game's file, its name; by default, the file's")
    extras: Flag = Field(False, description="It may use the conditions and traits of d20")
    content: Name = Field("", description="The bundled game whose conditions and catalog it uses")
    guests: Names = Field([], description="The other games whose creatures are in the fight")
    upcasting: Annotated[str, one_of(("never", "spare slots", "always"))] = Field(
        "never", description="When a spell may be cast from a slot of a higher level"
    )
    under: Annotated[Any, Unparsed] = Field(
        None, description="A game's changes to bundled rulesets"
    )
    requires: RuleNames = Field([], description="Extras to load, though nothing refers to them")
    rules: Annotated[Any, read_with(lambda value: value, Any)] = Field(
        None, description="Changes to it, written as in a scenario"
    )
    tick: Annotated[values.Time | None, read_with(values.tick)] = None
    round: Annotated[int, between(1, 100_000)] = Field(1, description="In ticks")
    physical_damage: Tags = Field([], description="Only these types count as from `weapons`")
    rounds_in_turn: Annotated[int, between(1, 1000)] = Field(10, description="As in `2d4 turns`")
    start: Annotated[int, between(0, 1000)] = Field(
        0, description="The tick that the count starts on"
    )
    slots: Names = Field(
        [], description="A name for each tick of the round, if actions wait for one"
    )
    words: WordsFile = Field(default_factory=lambda: WordsFile.read(None))
    sheet: ByName[Seldom[SheetKeyFile]] = Field(
        {}, description="Keys of members, as they are printed"
    )
    sheet_layout: SheetLayoutFile = Field(default_factory=lambda: SheetLayoutFile.read(None))
    encounter_building: Seldom[EncounterBuildingFile] | None = Field(
        None, description="The book's method"
    )
    types: ByName[Tags] = Field({}, description="Types of creature, with the immunities of each")
    saves: ByName[SaveFile] = Field({}, description="Which named save stands in for which")
    rider_keys: ByName[RiderKeyFile] = Field({}, description="What these keys of riders mean")
    # A game may have hundreds, so each is read only when a member has it.
    features: Annotated[Section, read_with(_definitions, dict[str, FeatureFile])] = Field(
        default_factory=Section, description="Feats, class features and traits, by name"
    )
    keys_: KeysFile = Field(default_factory=lambda: KeysFile.read(None), alias="keys")
    options: Annotated[Section, read_with(_options, dict[str, Scalar | list[Scalar]])] = Field(
        default_factory=Section, description="A value, or choices with the default first"
    )
    terms: Terms = Field(default_factory=Section, description="Named formulas and tables")
    opening: Written = Field("0", description="Ticks before a combatant's first action")
    ties: TiesFile = Field(default_factory=lambda: TiesFile.read(None))
    turns: Seldom[TurnsFile] | None = Field(
        None, description="With this, each combatant acts in turn"
    )
    on_abort: Name = Field("never", description="The usual break for a change of mind")
    marks: ByName[MarkFile] = {}
    breaks: ByName[BreakFile] = {}
    actions: ByName[ActionFile] = {}
    rolls: ByName[RollFile] = {}
    riders: ByName[EffectFile] = Field({}, description="Effects of every hit with a weapon")
    before_cast: ByName[EffectFile] = Field({}, description="Effects as any spell is begun")
    on_cast: ByName[EffectFile] = Field({}, description="Effects of every spell, once for each")
    triggers: Triggers = {}
    offers: ByName[Seldom[OfferFile]] = {}
    pools: ByName[Seldom[PoolFile]] = {}

    @property
    def tie_keys(self) -> list[TieKeyFile]:
        """Return the keys that settle who goes first: in the order of turns, or else on a tick."""
        return self.ties.order if self.turns is None else self.turns.order

    def saves_in_place_of(self, name: str) -> list[str]:
        """Return the saves that a creature uses if it lacks this one, the nearest first."""
        return self.saves[name].or_else if name in self.saves else []

    def usual_save(self, kind: str, outcome: str) -> str:
        """Return the save for a spell that names none: by its kind, or else by its outcome.

        The outcome is what a success does, such as `half`. Each save lists these in `usual_for`.
        """
        for wanted in (kind, outcome):
            for name, save in self.saves.items():
                if wanted in save.usual_for:
                    return name
        return "none"

    @cached_property
    def own_formulas(self) -> list[str]:
        """Return the formulas in the ruleset's fields and terms, but not in nested models."""
        terms = [formula for term in self.terms.values() for formula in formulas_of(term)]
        return [self.opening, *terms] if self.has("opening") else terms


def formulas_of(term: object) -> list[str]:
    """Return the formulas of a term. A table has several, and a list of choices none."""
    if isinstance(term, Section):
        return list(term.values())
    return [term] if isinstance(term, str) else []
