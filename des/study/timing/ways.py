"""This module lists all that one member can do, as the rows of a timing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice

from des.config.compile.abilities import Abilities, Carried, CompiledAction
from des.config.compile.blows import compile_routine, routines_of
from des.engine.plan.rules import Kind
from des.engine.plan.tables import Ability
from des.formats.scenario_file import ALWAYS_IN_HAND, MELEE

_KindByVerb = dict[str, Kind]  # the kind of action that each word of an order stands for


@dataclass(frozen=True)
class Way:
    """What one order comes to: an action, or a routine.

    A ruleset plays a routine as an action for each of its `blows`, or as one for them all.
    """

    actions: list[CompiledAction]
    blows: list[Ability] = field(default_factory=list)  # of a routine

    @property
    def ability(self) -> Ability:
        """Return the ability of the first action."""
        return self.actions[0].ability

    @property
    def weapons(self) -> list[str]:
        """Return the name of the weapon of each attack in a routine."""
        return [str(blow.name) for blow in self.blows]

    @property
    def name(self) -> str | None:
        """Return the names of a routine's weapons, or else the ability's name."""
        return ", ".join(dict.fromkeys(self.weapons)) or self.ability.name

    def landings(self, beat: int) -> Iterator[Ability]:
        """Yield the ability that takes effect at each landing of one use.

        `beat` is 0 on even uses and 1 on odd, which differ at three attacks every two rounds.
        """
        action_per_blow = len(self.actions) > 1
        for index, action in enumerate(self.actions):
            if not self.blows:  # it is not a routine
                blows = [action.ability]
            elif action_per_blow:
                blows = [self.blows[index]]
            else:  # one action makes all the blows in turn
                blows = self.blows
            landings = sum(phase.lands for phase in action.ability.schedules[beat].phases)
            yield from islice(cycle(blows), landings)


def ways_of(abilities: Abilities) -> Iterator[Way]:
    """Yield all that a member can do: its gear in order, then routines, moves and the rest."""
    kinds: _KindByVerb = {}
    for verb, named_actions in abilities.ruleset.actions.items():
        _, last_action = named_actions[-1]  # a verb may have an action for each kind of gear
        kinds[verb] = last_action.kind
    routines = routines_of(abilities)
    yield from _gear_ways(abilities, kinds, routines)
    yield from _mixed_routine_ways(abilities, kinds, routines)
    yield from _other_ways(abilities, kinds)


def _gear_ways(
    abilities: Abilities, kinds: _KindByVerb, routines: list[list[Carried]]
) -> Iterator[Way]:
    """Yield each way to use one weapon, spell or item."""
    for gear in abilities.carried:
        usable = (Kind.ATTACK,) if gear.verb == "attack" else (Kind.CAST, Kind.USE)
        # A weapon that is a routine by itself, as `2 claws` is, never strikes only once.
        own_routine = next((routine for routine in routines if _uses_only(routine, gear)), None)
        for verb, kind in kinds.items():
            if kind in usable and _suits(verb, gear):
                if own_routine:
                    yield from _routine_way(abilities, verb, own_routine)
                else:
                    yield from _single_action_way(abilities, verb, gear)


def _mixed_routine_ways(
    abilities: Abilities, kinds: _KindByVerb, routines: list[list[Carried]]
) -> Iterator[Way]:
    """Yield each way to attack with a routine of different weapons, such as a bite and claws."""
    for routine in routines:
        if routine and not _uses_only(routine, routine[0]):
            for verb, kind in kinds.items():
                if kind is Kind.ATTACK and all(_suits(verb, gear) for gear in routine):
                    yield from _routine_way(abilities, verb, routine)


def _other_ways(abilities: Abilities, kinds: _KindByVerb) -> Iterator[Way]:
    """Yield the moves at each gait, and then drawing each weapon and the actions with no gear."""
    moves_first = sorted(kinds, key=lambda verb: kinds[verb] is not Kind.MOVE)
    for verb in moves_first:
        if kinds[verb] is Kind.DRAW:
            for gear in abilities.carried:
                needs_drawing = gear.verb == "attack" and gear.kind not in ALWAYS_IN_HAND
                if needs_drawing:
                    yield from _single_action_way(abilities, verb, gear)
        elif kinds[verb] not in (Kind.ATTACK, Kind.CAST, Kind.USE):  # it uses no gear
            compiled = abilities.get(verb)
            if compiled:
                for gait in compiled.action.gaits or [""]:  # such as walk and run, or else none
                    yield from _single_action_way(abilities, verb, None, gait)


def _uses_only(routine: list[Carried], weapon: Carried) -> bool:
    """Return whether every attack of a routine is made with this weapon."""
    return all(gear is weapon for gear in routine)


def _single_action_way(
    abilities: Abilities, verb: str, gear: Carried | None, gait: str = ""
) -> Iterator[Way]:
    """Yield the single action for this verb and gear, if the member has one."""
    if compiled := abilities.get(verb, gear, gait):
        yield Way([compiled])


def _routine_way(abilities: Abilities, verb: str, routine: list[Carried]) -> Iterator[Way]:
    """Yield the actions that carry out a routine of attacks, if the member can."""
    if compiled := compile_routine(abilities, routine, verb, holds=False):
        attacks = compiled.abilities
        # The ruleset has one action that makes all the attacks, or else each is an action.
        actions = [compiled.together] if compiled.together else attacks
        blows = attacks if len(attacks) > 1 else []  # a lone attack is shown as a plain action
        yield Way([abilities.derivation_of(action) for action in actions], blows)


def _suits(verb: str, gear: Carried) -> bool:
    """Return whether a verb can be used with this gear. Only a melee weapon can charge."""
    if verb == "charge":
        return gear.kind in MELEE
    if verb in ("cast", "use"):
        return verb == gear.verb
    return True
