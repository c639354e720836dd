"""These records say who fights, and hold all that a fight is played from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import final

from mypy_extensions import i64

from des.engine.plan.clock import Clock, Rounds
from des.engine.plan.floor import Floor
from des.engine.plan.formulas import Node
from des.engine.plan.orders import CompiledOrder, Policy
from des.engine.plan.rules import Mark, Moment, Pool, Trigger
from des.engine.plan.tables import Ability
from des.engine.plan.terrain import Terrain


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Item:
    """A weapon, spell or item as a combatant brings it."""

    name: str
    key: str  # its name as rules write it, such as `short-sword`
    uses: i64  # shots, castings or charges; or UNLIMITED
    stage: i64  # the stages before this one are already done
    keeps_to: i64  # and those before this one stay done if it is put away
    reach: i64  # how far its holder threatens, in squares
    missile: bool
    spell: bool
    spell_level: int  # or NO_SPELL
    shares_uses: list[int]  # the other gear that loses a use with it


@final
@dataclass(eq=False, repr=False, kw_only=True)
class TieKey:
    """One of the values that settle who goes first on a tick."""

    value: Node | None  # the lowest goes first; None is random
    shared: bool  # one roll for the whole side
    label: str  # what the log calls the roll; empty if it is not logged
    is_negated: bool  # the highest roll goes first, so `value` is minus the roll


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Sheet:
    """A stat block, shared by all who were listed under one name."""

    index: i64  # numbers the plan's stat blocks, from 0
    hp: Node
    ac: int  # as agents see it
    falls_at: Node  # the hit points at which it falls; never above 0
    dead_at: Node  # the hit points at which it dies
    lowest_hp: int  # one who falls is left with no fewer hit points than this
    items: list[Item]
    pools: list[Pool]
    triggers: list[Trigger]
    attacks: list[Ability]
    has_spells: bool
    declares: bool  # some spell of its own has to be declared before initiative is rolled
    is_summoned: bool  # it comes only when an effect calls it, and its death is not counted
    floor: Floor  # the map, as it is for a body of this size
    run: Ability
    stand: CompiledOrder
    flee: CompiledOrder  # the order that it follows when put to flight
    free_step_every: int  # native ticks; 0: it has no free step
    can_take_free_step: Node | None  # tested in play; None if it always holds
    opening: Node | None  # the delay before its first action
    ties: list[TieKey]  # what settles who goes first on a tick
    script: list[list[CompiledOrder]]  # each order, as the ways of carrying it out
    wards: list[int]  # the indexes of the combatants that it guards
    policy: Policy
    automatic: Policy | None  # keeps the side lane going by itself


@final
@dataclass(eq=False, repr=False, kw_only=True)
class RosterEntry:
    """One combatant, as it enters every fight."""

    name: str
    side: i64
    sheet: Sheet
    dice: i64  # picks its streams of dice, whoever else is added to the scenario
    shared_dice: i64  # likewise, for the tie-breaks of its whole stat block
    posts: list[int]  # a starting place for each post that its side may draw
    joins: int  # a tick of the clock; NEVER for a reserve, who counts for nothing until called in


@final
@dataclass(eq=False, repr=False, kw_only=True)
class Plan:
    """A scenario, compiled. It never changes, and all its fights share it."""

    clock: Clock
    rounds: Rounds
    terrain: Terrain
    sides: list[str]
    recruits: list[RosterEntry]  # every combatant, by index
    marks: dict[str, Mark]  # those that the rules declare, by name
    ranked: bool  # there is a tie rule
    ranked_by_round: bool  # the tie rule is rolled once a round
    moments: list[Moment]  # all that any trigger waits for
    has_busy_triggers: bool  # some of them come with every action, blow or step
    listened_for: list[Moment]  # those that a trigger waits to see happen to others
    watches_steps: bool  # some trigger waits for its owner or another to take a step
    watches_reach: bool  # some trigger waits for an enemy to step within or out of its reach
    tracks_origins: bool  # some rule ends the marks of one spell or zone, and no others
    draws_posts: bool  # sides draw their starting positions at random
    shares_posts: bool  # some may find their starting square taken
    longest_reach: i64
    lunge: i64  # the squares past its reach at which a blow that was begun in reach still lands
    hides_spells: bool  # a spell is unknown to its caster's enemies until they identify it
    widest: i64  # the most squares across that anyone is
    has_flyers: bool
    stalemate: int  # ticks of the clock without progress that end the fight
    time_limit: int  # a tick of the clock
    until: Node | None  # a condition that ends the fight early
    until_timed: bool  # it can come true by the clock alone
    indexes_crowds: bool = True  # it is quicker, and changes how ties between targets fall
    is_day: bool = False  # it lists everyone in a day of fights, and is never played itself
