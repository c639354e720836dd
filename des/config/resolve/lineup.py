"""This module lists who is in the fight, and the names that they go by."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import slug
from des.documents.problems import input_error, quote
from des.formats import values
from des.formats.scenario_file import MemberFile, ScenarioFile, SideFile


class MemberGroup(NamedTuple):
    """A group is one entry under `members`: a stat block, and all the combatants who share it."""

    name: str
    side: int  # the index of its side
    side_file: SideFile
    file: MemberFile
    actors: list[str]  # the names of its combatants
    first: int  # the index in the lineup of its first combatant

    @property
    def indexes(self) -> list[int]:
        """Return where its combatants come in the lineup."""
        return list(range(self.first, self.first + len(self.actors)))

    @property
    def agent(self) -> str:
        """Return the name of its agent, which by default is its side's."""
        return str(self.file.agent or self.side_file.agent)


class Lineup:
    """A lineup has every combatant in order, with its group and the names that stand for it.

    At a table, `reserves` names those who were added in mid-fight, in that order. They come last,
    and nothing that is worked out for the others may depend on them. Elsewhere it is None.
    """

    def __init__(
        self,
        scenario: ScenarioFile,
        diagnostics: Diagnostics,
        reserves: Sequence[str] | None = None,
    ) -> None:
        """Number the combatants: those present at the start, then the summoned, then reserves."""
        self.diagnostics = diagnostics
        self.is_open = reserves is not None  # anyone may yet join
        self.sides = [str(name) for name in scenario.sides]
        self._has_players = any(side.players for side in scenario.sides.values())
        self.groups: list[MemberGroup] = []
        self.actors: list[str] = []  # each combatant's name
        self.group_of: list[MemberGroup] = []  # each combatant's group
        self._named: dict[str, list[int]] = {}  # the combatants that each name stands for
        self._check_size(scenario)
        self.starting_groups: list[MemberGroup] = []  # those that are not summoned or reserves
        self._add_members(scenario, reserves or ())
        for side_index, side_name in enumerate(self.sides):  # a side's name stands for all on it
            groups = [group for group in self.groups if group.side == side_index]
            members = [index for group in groups for index in group.indexes]
            self._named.setdefault(side_name, members)
        self._by_slug = {slug(name): name for name in self._named}

    def _add_members(self, scenario: ScenarioFile, reserves: Sequence[str]) -> None:
        """Add every member: those present at the start, then the summoned, then the reserves."""
        shared_names = _shared_names(scenario)
        reserve_sides: dict[str, tuple[int, SideFile]] = {}
        summoned: list[tuple[int, SideFile, str, MemberFile, bool]] = []  # arguments for `_add`
        for side_index, (side_name, side) in enumerate(scenario.sides.items()):
            with self.diagnostics.continue_on_error():
                values.name(side_name)  # only to report an invalid name
            for name, member in side.members.items():
                with self.diagnostics.continue_on_error():
                    values.name(name)
                name_is_shared = not shared_names.isdisjoint(_all_names(name, member))
                if name in reserves:
                    reserve_sides[name] = side_index, side
                elif member.summoned:
                    summoned.append((side_index, side, name, member, name_is_shared))
                else:
                    self._add(side_index, side, name, member, name_is_shared)
        self.starting_groups = self.groups.copy()
        for entry in summoned:
            self._add(*entry)
        for name in reserves:
            side_index, side = reserve_sides[name]
            self._add(side_index, side, name, side.members[name], name_is_shared=False)

    def is_hero(self, group: MemberGroup) -> bool:
        """Return whether a group is on the players' side, which by default is the first side.

        A summoned creature is never a hero.
        """
        if group.file.summoned:
            return False
        return group.side_file.players if self._has_players else group.side == 0

    def at_the_start(self) -> Lineup:
        """Return a copy without the reserves and the summoned."""
        count = sum(len(group.actors) for group in self.starting_groups)
        lineup = copy(self)
        lineup.groups = self.starting_groups
        lineup.actors = self.actors[:count]
        lineup.group_of = self.group_of[:count]
        return lineup

    def names(self) -> list[str]:
        """Return every name that stands for a side, a group or one combatant."""
        return list(self._named)

    def add_to_name(self, name: str, indexes: list[int]) -> None:
        """Have a name stand for these combatants too, as one that several fights of a day use."""
        self._named[name] = list(dict.fromkeys([*self._named.get(name, []), *indexes]))
        self._by_slug.setdefault(slug(name), name)

    def find(self, name: str) -> list[int] | None:
        """Return the indexes of the combatant, group or side of this name, or None.

        `orc` also stands for `orc-1` and `orc-2` where they are written out one by one.
        """
        known = name if name in self._named else self._by_slug.get(slug(name))
        if known is not None:
            return self._named[known]
        numbered = re.compile(rf"{re.escape(slug(name))}-\d+")
        groups = [group for group in self.starting_groups if numbered.fullmatch(slug(group.name))]
        return [index for group in groups for index in group.indexes] or None

    def _add(
        self, side_index: int, side: SideFile, name: str, member: MemberFile, name_is_shared: bool
    ) -> None:
        """Add a stat block and its combatants.

        A name that is on two sides gets its side in front, as in `rangers.guard`.
        """
        prefix = f"{self.sides[side_index]}."
        short_names = _numbered(name, member.count)
        actors = [prefix + actor if name_is_shared else actor for actor in short_names]
        group_name = prefix + name if name_is_shared else str(name)
        group = MemberGroup(group_name, side_index, side, member, actors, first=len(self.actors))
        if taken := [actor for actor in short_names if prefix + actor in self._named]:
            self.diagnostics.record(
                input_error(name, f"two members are called {quote(taken[0])}", "Rename one")
            )
        # The group and each of its combatants can be named with or without the side in front.
        stands_for = {name: group.indexes}
        stands_for |= {actor: [index] for index, actor in enumerate(short_names, start=group.first)}
        for short_name, indexes in stands_for.items():
            self._named[prefix + short_name] = indexes
            self._named[short_name] = [*self._named.get(short_name, []), *indexes]
        self.groups.append(group)
        self.actors += actors
        self.group_of += [group] * len(actors)

    def _check_size(self, scenario: ScenarioFile) -> None:
        """Refuse a scenario with too many members, or with fewer than two non-empty sides."""
        counts = [
            sum(member.count for member in side.members.values())
            for side in scenario.sides.values()
        ]
        has_someone = [
            any(member.count and not member.summoned for member in side.members.values())
            for side in scenario.sides.values()
        ]
        if sum(counts) > limits.MEMBERS:
            cause = f"{sum(counts):,} members is over the limit of {limits.MEMBERS:,}"
            raise input_error(scenario.place("sides"), cause)
        # A side can be empty just because its members were refused.
        maybe_refused = len(counts) >= 2 and self.diagnostics.has_errors
        if sum(has_someone) < 2 and not maybe_refused:
            cause = "a fight needs two sides with someone on each"
            fix = "List two or more under `sides`, each with `members`"
            self.diagnostics.record(input_error(scenario.place("sides"), cause, fix))


def _shared_names(scenario: ScenarioFile) -> set[str]:
    """Return the names that belong to more than one member, such as a `guard` on each side."""
    counts: Counter[str] = Counter()
    for side in scenario.sides.values():
        for name, member in side.members.items():
            counts.update(_all_names(name, member))
    return {name for name, count in counts.items() if count > 1}


def _all_names(name: str, member: MemberFile) -> set[str]:
    """Return a member's own name and the names of its combatants."""
    return {name, *_numbered(name, member.count)}


def _numbered(name: str, count: int) -> list[str]:
    """Return the names of a member's combatants, such as `goblin-1` and `goblin-2`."""
    return [str(name)] if count == 1 else [f"{name}-{number + 1}" for number in range(count)]
