"""This module defines the format of effects, and of rolls, triggers, offers and pools."""

from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, model_validator

from des.documents import limits
from des.documents.document import Text, as_list, slug, table, text
from des.documents.problems import input_error
from des.engine.plan.rules import GIVER_MOMENTS, Moment, Relation
from des.engine.rules.rolls import CountsAs, Crowd
from des.formats import traits, values
from des.formats.model import (
    ByName,
    Count,
    Feet,
    Flag,
    Formulas,
    FormulasByRule,
    Length,
    Model,
    Name,
    Names,
    RuleName,
    RuleNames,
    Seldom,
    Several,
    SharedModel,
    Words,
    Written,
    diagnostics_of,
    one_of,
    read_with,
)

MOMENTS = [moment.value for moment in Moment if moment not in (Moment.EVERY, *GIVER_MOMENTS)]
# The words that `ends_on` takes, and the moment that each stands for.
ENDINGS = {
    "damage": Moment.DAMAGED,
    "healing": Moment.HEALED,
    "attack": Moment.ATTACKS,
    "harmful spell": Moment.CASTS_TO_HARM,
    "move": Moment.MOVES,
    "action": Moment.BEGINS_ACTION,
    "stand": Moment.STANDS,
    "stabilize": Moment.STABILIZED,
    **{moment.value: moment for moment in GIVER_MOMENTS},
}
PARTIES = ("me", "target")
_NEED_NO_VALUE = (
    "interrupt",
    "counter",
    "identify",
    "leave",
    "strike",
    "riders",
    "kill",
    "end-spell",
    "stabilize",
)
# Kinds of effect by what they usually are to their target, which says whom a spell is for.
HARMFUL = (
    "harm",
    "bleed",
    "delay",
    "interrupt",
    "counter",
    "push",
    "leave",
    "spend",
    "kill",
    "wither",
)
HELPFUL = ("heal", "gain", "summon", "stabilize")
NEED_NO_SUBJECT = ("zone", "summon", "end-spell")  # so an area can have them, with no one target
# With these, each mark has to know the action that gave it.
NEED_ORIGINS = ("zone", "end-spell", "removes-own")


def _moments(value: object) -> list[Moment]:
    """Read a trigger's `when`: the moments that set it off, such as being hit."""
    return [Moment(values.choice(item, MOMENTS)) for item in as_list(value)]


def _endings(value: object) -> list[Moment]:
    """Read a list of the moments at which a mark or a spell ends, such as its owner being hit."""
    return [ENDINGS[values.choice(item, list(ENDINGS))] for item in as_list(value)]


Endings = Annotated[
    list[Moment], read_with(_endings, str | list[str]), Field(description=", ".join(ENDINGS))
]
Moments = Annotated[list[Moment], read_with(_moments, str | list[str])]
Tag = Annotated[str, read_with(traits.tag)]
Tags = Annotated[list[str], read_with(traits.tags, str | list[str])]
Notes = Annotated[
    list[str], read_with(lambda value: list(map(values.word, as_list(value))), str | list[str])
]
RESTS = ("each fight", "short rest", "long rest", "nothing")  # from the soonest to the latest
Rest = Annotated[str, one_of(RESTS)]
Party = Annotated[str, one_of(PARTIES)]
Whom = Annotated[str, one_of([relation.value for relation in Relation])]


class GrantFile(Model):
    """A mark that is given, with its amount and how long it lasts."""

    what = "a mark that is given"
    short_for = "mark"
    required = "mark"

    mark: RuleName = ""
    amount: Written = "1"
    lasts: Length = Field("", description="By default, until something ends it")
    ends_on: Endings = []


class ZoneFile(Model):
    """An area in which everyone has a mark."""

    what = "a zone"
    short_for = "mark"
    required = "mark"

    mark: RuleName = ""
    radius: Feet = Field(0, description="In feet; by default, the spell's `area`")
    lasts: Length = Field("", description="By default, until its spell is ended")
    affects: Whom = "anyone"
    follows: Flag = Field(False, description="It moves with whomever it is laid on")
    then: "Several[EffectFile]" = Field([], description="What happens to each one who comes inside")
    each_turn: "Several[EffectFile]" = Field([], description="And to one who starts a turn inside")


class SummonFile(Model):
    """A creature that is called into the fight."""

    what = "a summons"
    short_for = "member"
    required = "member"

    member: Name = Field("", description="One that has `summoned: true`")
    count: Written = Field("1", description="How many come")
    lasts: Length = Field("", description="By default, until its spell is ended")


class EffectFile(Model):
    """One thing that happens, or several that happen together."""

    what = "an effect"
    rivals = (("after", "next_wave"),)
    depends = {
        **dict.fromkeys(("type", "counts_as"), "harm"),
        "using": "strike",
        "with": "roll",
        "needs": "roll",
        "save": "roll",
        "against": "roll",
        "budget": "price",
        "price": "budget",
        "within": "to",
        **dict.fromkeys(("keeps", "only_one"), "after"),
    }

    if_: Written = Field("1", alias="if", description="Nothing happens unless this holds")
    to: Annotated[str, one_of([*PARTIES, *(group.value for group in Crowd)])] = Field(
        "", description="Whom it affects"
    )
    within: Feet = Field(0, description="For a group: how near they have to be")
    budget: Written = Field("", description="For a group: only those whose `price` this covers")
    price: Written = Field("", description="What each target takes from the `budget`")
    after: Length = Field("", description="It is put off for so long")
    next_wave: Flag = Field(False, description="It waits until this wave has been applied")
    keeps: Formulas = Field({}, description="Named values for then, which `again` can change")
    only_one: Name = Field("", description="It is dropped if one of this name awaits its target")
    let: Formulas = Field({}, description="Named values, each rolled once")
    name: Name = Field("", description="What the log calls the harm in it")

    harm: Written = Field("", description="Damage")
    type: Name = Field("", description="The type of the harm, such as fire")
    counts_as: Tags = Field([], description="Such as weapons or magic, for defences; or `natural`")
    bleed: Written = Field("", description="Hit points lost with no blow")
    heal: Written = ""
    kill: Written = Field("", description="Dies outright")
    wither: Written = Field("", description="Lowers the maximum hit points; below 0, raises it")
    stabilize: Written = Field("", description="Stops the bleeding of one who is dying")
    tell: Name = Field("", description="Words for the log and the story, such as `is shaken`")
    again: Formulas = Field({}, description="Inside an `after`: once more, with these `keeps`")
    gives: Several[GrantFile] = []
    removes: RuleNames = Field([], description="Marks")
    spend: FormulasByRule = Field({}, description="An amount from each of these pools")
    gain: FormulasByRule = Field({}, description="An amount for each of these pools")
    delay: Length = Field("", description="Puts off the phase under way, or the next action")
    interrupt: Written = Field("", description="Breaks off an action that is yet to land")
    counter: Written = Field("", description="Makes a spell that is yet to land fail, and be spent")
    identify: Written = Field("", description="Shows its enemies which spell it is casting")
    push: Written = Field("", description="Feet away or, below 0, toward")
    leave: Written = Field("", description="Leaves the field for good")
    strike: Written = Field("", description="So many blows with the weapon in hand")
    using: Name = Field("", description="The weapon to `strike` with; `held` allows a bow too")
    removes_own: RuleNames = Field([], description="Only what this same action gave of these marks")
    zone: Several[ZoneFile] = []
    summon: Several[Seldom[SummonFile]] = []
    end_spell: Written = Field("", description="Ends all that the spell behind this has left")
    riders: Flag = Field(False, description="The weapon's or the spell's own effects")

    roll: RuleName = Field("", description="A roll, whose outcome picks `then` or `else`")
    with_: Formulas = Field({}, alias="with", description="In place of the roll's own values")
    save: Annotated[str, read_with(traits.save_name)] = Field("", description="Which save it is")
    against: Tags = Field([], description="What the save is against, such as fear or poison")
    needs: Written = Field("1", description="Unless this holds, the roll fails unrolled")
    then: "Several[EffectFile]" = []
    else_: "Several[EffectFile]" = Field([], alias="else")

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, value: object, info: ValidationInfo) -> dict[str, Any]:
        """Expand an effect that is a lone word, such as `leave`, into a mapping."""
        if isinstance(value, Text) and slug(value) in _NEED_NO_VALUE:
            value = table({value: text("1", value.where)}, value.where)
        elif isinstance(value, Text) and slug(value) == "again":
            value = table({value: table({}, value.where)}, value.where)
        return cls.spelled(value, diagnostics_of(info))


Effects = Several[EffectFile]


class RollFile(SharedModel):
    """Named values, and a test of them that picks effects."""

    what = "a roll"
    depends = {"else": "succeeds"}

    about: Words = ""
    by: Party = Field("me", description="Who rolls the dice")
    needs: Written = Field("1", description="Unless this holds, it fails unrolled")
    let: Formulas = Field({}, description="Named values, each rolled once and in order")
    succeeds: Written = Field("", description="By default, always")
    then: Effects = []
    else_: Effects = Field([], alias="else")
    counts_as: Annotated[str, one_of([kind.value for kind in CountsAs])] = "nothing"
    tells: Names = Field([], description="The values that the log and the story show")


class TriggerFile(SharedModel):
    """Effects that follow a moment, or that repeat."""

    what = "a trigger"
    required = "then"
    depends = {"of": "when", "within": "of"}

    about: Words = ""
    for_: Written = Field("1", alias="for", description="Who has it")
    when: Moments = Field([], description=", ".join(MOMENTS))
    of: Whom = Field("", description="It waits for the moment to happen to one of these")
    within: Feet = Field(limits.FEET, description="How near that one has to be")
    every: Length = ""
    type: Names = Field([], description="With `when: damaged`, only harm of these types")
    if_: Written = Field("1", alias="if", description="Nothing happens unless this holds")
    then: Effects = []
    once: Flag = Field(False, description="It goes off once, however often a wave sets it off")
    quiet: Flag = Field(False, description="The log leaves it out, though not its effects")


ANY_ATTACK = "any-attack"  # under `during`: whichever roll the ruleset attacks with


class OfferFile(SharedModel):
    """What a combatant may take at a price, during a roll or after a moment."""

    what = "an offer"
    rivals = (("when", "during"),)
    depends = {"adds": "during", "by": "during", "of": "when", "within": "of"}

    about: Words = ""
    told_as: Name = Field("", description="What the story says of its taker, in place of its name")
    for_: Written = Field("1", alias="for", description="Who has it")
    when: Moments = Field([], description="It is made after this, as a trigger would be")
    of: Whom = Field("", description="It waits for the moment to happen to one of these")
    within: Feet = Field(limits.FEET, description="How near that one has to be")
    during: RuleName = Field(
        "", description="It is made in the middle of this roll, or `any attack`"
    )
    by: Party = Field("target", description="Which party to the roll may take it")
    if_: Written = Field("1", alias="if", description="It is not made unless this holds")
    usually: Written = Field("1", description="When an agent with no view of its own takes it")
    costs: FormulasByRule = Field({}, description="An amount from each of these pools")
    adds: Formulas = Field({}, description="An amount for each of these values of the roll")
    then: Effects = []


class PoolFile(SharedModel):
    """A number that is spent and refills, such as mana."""

    what = "a pool"
    short_for = "most"
    rivals = (
        ("slots", "uses", "absorbs", "per_turn"),
        ("refill", "per_turn"),
        ("most", "uses"),
        ("start", "uses"),
    )
    depends = {"every": "refill", "uses": "of"}

    about: Words = ""
    of: Annotated[str, one_of(("member", "weapon", "spell"))] = Field(
        "member", description="Each of these has its own"
    )
    most: Written = "0"
    slots: Count = Field(0, description="It stands for a member's spell slots of this level")
    uses: Flag = Field(False, description="It stands for a weapon's `ammo` or a spell's `uses`")
    absorbs: Flag = Field(False, description="Damage comes off it before hit points")
    per_turn: Flag = Field(False, description="It is filled for each of its owner's turns")
    restored_by: Rest = Field("long rest", description="What fills it between fights")
    start: Written = Field("", description="By default, its maximum")
    refill: Written = Field("", description="What it gains each time")
    every: Length = Field("ruleset.round", description="How often it refills")

    @model_validator(mode="after")
    def _require_a_maximum(self, info: ValidationInfo) -> Self:
        """Report a pool that has no maximum of its own and does not stand for uses or slots."""
        if not (self.has("most") or self.uses or self.slots):
            diagnostics_of(info).record(input_error(self.written, "a pool needs `most`"))
        return self


Triggers = ByName[TriggerFile]
