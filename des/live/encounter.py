"""The scenario of a table while it is being set up, and the edits that are made to it.

It is read as a stored scenario is, so nothing in it can open a file or run code.
"""

from __future__ import annotations

import copy
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from des.config.formulas.scope import plain
from des.config.resolve import extras
from des.config.resolve.catalog import Catalog
from des.config.resolve.changes import in_path, set_path
from des.config.resolve.lineup import MemberGroup
from des.config.resolve.pasted import creatures_from
from des.config.scenario import Scenario
from des.documents.diagnostics import STRICT, collect_errors
from des.documents.document import as_table, from_python, plain_copy, slug, table, text
from des.documents.problems import InputError, Problem, Where, input_error, quote, unknown
from des.documents.yaml_reader import parse
from des.engine.arrivals import start_fight
from des.engine.plan.terrain import FEET
from des.engine.state.fight import Event, Journal
from des.formats import printed
from des.formats.scenario_file import DEFAULT_RULESET, WeaponFile
from des.live import entries, limits
from des.live.recent import renumbered
from des.show.pages.replay import map_rows
from des.study.axes import with_numbers

Document = dict[str, Any]
SOURCE = "the encounter"
_STORED = Where(SOURCE, stored=True)
# The name of a dummy member of an empty side, as a scenario needs two sides with someone on each.
_PLACEHOLDER = "(nobody yet)"
_FEET_APART = 30  # the sides' starting distance when positions are off


class Encounter:
    """A table's scenario, as a document that `edited` makes changed copies of.

    `agents` are the classes of its Python agents.
    """

    def __init__(self, document: Document, agents: Iterable[object] = ()) -> None:
        self.document = document
        self.agents = list(agents)

    @classmethod
    def empty(cls) -> Encounter:
        """Return an encounter with two empty sides, and the user's own catalog."""
        sides = {"heroes": {"players": "true", "members": {}}, "monsters": {"members": {}}}
        document: Document = {"name": "Encounter", "ruleset": DEFAULT_RULESET, "sides": sides}
        with collect_errors() as diagnostics:
            catalog = Catalog.of(table({}, Where("", folder=Path())), diagnostics).own
        if catalog:
            document["catalog"] = plain_copy(catalog)
        return cls(document)

    @classmethod
    def of(cls, scenario: Scenario) -> Encounter:
        """Return a scenario's encounter, in the shortest form that needs no file of the user's.

        It tries the scenario as the user wrote it, then with all but its ruleset copied in, and
        then with everything copied in. A form will do if it loads as the same scenario.
        """
        scenario.refuse_a_day("the table")
        agents = [agent.kind for agent in scenario.python_agents.values()]
        flat = json.loads(scenario.text)
        written = plain_copy(scenario.written)
        rules = {key: written[key] for key in ("ruleset", "rules") if key in written}
        with_named_ruleset = {key: value for key, value in flat.items() if key != "ruleset"} | rules
        for document in (written, with_named_ruleset, flat):
            candidate = cls(document, agents)
            try:
                same_scenario = scenario.restated(candidate._with_placeholders(), SOURCE)
            except (InputError, KeyError, AttributeError):  # it names a file, or spells keys oddly
                continue
            if same_scenario is not None:
                candidate.scenario = _within_limit(same_scenario)  # so it is not built again
                return candidate
        return cls(flat, agents)

    @cached_property
    def scenario(self) -> Scenario:
        """Return the scenario that the document loads as."""
        return _within_limit(Scenario.from_text(self._with_placeholders(), SOURCE, self.agents))

    def _with_placeholders(self) -> str:
        """Return the document as JSON, with dummy members added if it lacks two occupied sides."""
        document = copy.deepcopy(self.document)
        taken = {slug(name) for side in document["sides"].values() for name in side["members"]}
        names = (f"{_PLACEHOLDER} {number}" for number in itertools.count())
        free = (name for name in names if slug(name) not in taken)
        for side in self._placeholder_sides():
            document["sides"][side]["members"][next(free)] = {"hp": 1}
        return json.dumps(document)

    @property
    def is_ready(self) -> bool:
        """Return whether two sides have someone on them, so that a fight can start."""
        return not self._placeholder_sides()

    @property
    def names(self) -> list[str]:
        """Return the names of all the combatants."""
        return list(self.members)

    @cached_property
    def members(self) -> dict[str, tuple[str, str]]:
        """Return each combatant's side and bare name, as in `{"red.orc": ("red", "orc")}`.

        The dummy members of empty sides are left out.
        """
        lineup = self.scenario.built.lineup
        empty = self._placeholder_sides()
        sides = (lineup.sides[group.side] for group in lineup.group_of)
        return {
            name: (side, name.removeprefix(f"{side}."))
            for name, side in zip(lineup.actors, sides, strict=True)
            if side not in empty
        }

    @cached_property
    def hidden(self) -> set[str]:
        """Return the combatants whom the scenario itself hides from the players."""
        groups = self.scenario.built.lineup.groups
        return {name for group in groups if group.file.hidden_from_players for name in group.actors}

    def hiding(self, hidden: set[str]) -> Encounter:
        """Return a copy in which exactly the `hidden` combatants are hidden from the players."""
        document = copy.deepcopy(self.document)
        to_change = hidden.symmetric_difference(self.hidden)
        for who in sorted(to_change):
            members, name = self._single_out(document, who)
            members[name]["hidden_from_players"] = who in hidden
        return Encounter(document, self.agents)

    @cached_property
    def opening(self) -> list[Event]:
        """Return the `join` event of each combatant who is there from the start.

        The page draws the field from these events while the encounter is being set up.
        """
        journal = Journal(0, 0)
        start_fight(self.scenario.plan, 0, 0, journal).close()  # only to fill the journal
        names = set(self.names)  # without the dummy members
        joins = [
            event
            for event in journal.events
            if event["event"] == "join" and event["actor"] in names
        ]
        return renumbered(joins)

    def group_of(self, who: str) -> MemberGroup:
        """Return the member that a combatant belongs to: its stat block and all who share it."""
        lineup = self.scenario.built.lineup
        return lineup.group_of[lineup.actors.index(who)]

    def friends_of(self, who: str) -> list[str]:
        """Return everyone on a combatant's side, itself included."""
        side = self.group_of(who).side
        return [name for name in self.names if self.group_of(name).side == side]

    def to_hit(self, who: str) -> int | None:
        """Return a combatant's own attack bonus, or else that of its first weapon to have one.

        Return None if no attack bonus is written anywhere.
        """
        stat_block = self.group_of(who).file
        if stat_block.has("attack_bonus"):
            return stat_block.attack_bonus
        weapons = list(self._weapons_with_a_bonus(who).values())
        return weapons[0].attack_bonus if weapons else None

    def as_yaml(self) -> str:
        """Return the encounter as the text of a scenario file."""
        written = with_numbers(self.document)
        return yaml.safe_dump(written, sort_keys=False, allow_unicode=True, default_flow_style=None)

    def filled_in(self) -> Encounter:
        """Return this encounter as it is played, with its ruleset and catalog entries copied in."""
        filled = Encounter(json.loads(self.scenario.text), self.agents)
        filled.scenario = self.scenario
        return filled

    def without_positions(self) -> Encounter:
        """Return a copy with no map and no positions, and the sides 30 ft apart."""
        document = copy.deepcopy(self.document)
        _clear_positions(document, _FEET_APART)
        document.pop("map", None)
        return Encounter(document, self.agents)

    def with_newcomers(self, entry: entries.Add) -> Encounter:
        """Return a copy with the entry's creatures, who join mid-fight and need no start square."""
        document = copy.deepcopy(self.document)
        self._add(document, entry)
        return Encounter(plain_copy(document), self.agents)

    def with_condition(self, name: str) -> Encounter:
        """Return a copy whose ruleset also has the rules of the bundled condition `name`.

        The document must have its ruleset copied in, as `filled_in` leaves it.
        """
        ruleset = as_table(from_python(self.document["ruleset"], _STORED), "")
        extended = extras.with_extra(ruleset, name, STRICT)
        return Encounter(self.document | {"ruleset": plain_copy(extended)}, self.agents)

    def edited(
        self, entry: entries.Add | entries.Remove | entries.Place | entries.Edit
    ) -> Encounter:
        """Return a copy with the entry's edit made, or refuse an edit that breaks the scenario."""
        document = copy.deepcopy(self.document)
        match entry:
            case entries.Add():
                self._add(document, entry)
            case entries.Remove():
                members, name = self._single_out(document, entry.who)
                del members[name]
            case entries.Place():
                self._pin_everyone(document)
                members, name = self._single_out(document, entry.who)
                members[name]["at"] = list(entry.at)
            case entries.Change():
                document = self._change(document, entry)
            case entries.Rename():
                self._rename(document, entry)
            case entries.Choose():
                if entry.ruleset is not None:
                    document["ruleset"] = entry.ruleset
                if entry.distance is not None:
                    _clear_positions(document, entry.distance)
            case entries.Map():
                self._lay_map(document, entry.size)
            case entries.Draw():
                self._pin_everyone(document)
                document["map"] = self._painted_map(entry)
        edited = Encounter(plain_copy(document), self.agents)
        edited.opening  # noqa: B018 (raises if the scenario cannot be loaded or started)
        self._refuse_new_problems(edited)
        return edited

    def _refuse_new_problems(self, edited: Encounter) -> None:
        """Refuse an edit that adds a problem. Old ones pass, so that they can be fixed in turn."""
        problems = edited._problems_as_a_file()
        if not problems:
            return
        old_problems = self._problems_as_a_file()
        new_problems = [problem for problem in problems if problem not in old_problems]
        if new_problems:
            raise InputError(*new_problems)

    def _problems_as_a_file(self) -> tuple[Problem, ...]:
        """Return the problems that this encounter would have as a scenario file.

        A file that a user typed is checked more strictly than a stored scenario such as this.
        """
        try:
            Scenario.check_as_typed(self._with_placeholders(), SOURCE, self.agents)
        except InputError as error:
            return error.problems
        return ()

    def _placeholder_sides(self) -> list[str]:
        """Return the empty sides that need a dummy member for two sides to be occupied."""
        sides = self.document["sides"]
        empty = [name for name, side in sides.items() if not side["members"]]
        occupied = len(sides) - len(empty)
        lacking = max(0, 2 - occupied)
        return empty[:lacking]

    def _add(self, document: Document, entry: entries.Add) -> None:
        """Add the entry's creatures to a side of the document, each under a name of its own."""
        members = document["sides"].setdefault(entry.side, {"members": {}})["members"]
        lineup = self.scenario.built.lineup
        taken = {slug(name) for name in lineup.names()}

        def free_name(wanted: str) -> str:
            """Return the first of "orc", "orc-2", "orc-3" and so on that refers to nobody yet."""
            name, number = wanted, 1
            while slug(name) in taken or lineup.find(name):
                number += 1
                name = f"{wanted}-{number}"
            return name

        for creature, stat_block in _creatures(entry):
            for _ in range(entry.count):
                name = free_name(creature)
                taken.add(slug(name))
                members[name] = copy.deepcopy(stat_block)

    def _single_out(self, document: Document, who: str) -> tuple[Document, str]:
        """Give a combatant a stat block of its own in the document, so that it can be edited alone.

        A member `orc` with `count: 2` is split into the members `orc-1` and `orc-2`.
        Return the `members` mapping of the combatant's side, and its key in that mapping.
        """
        if who not in self.names:
            raise unknown(who, "combatant", self.names)
        group = self.group_of(who)
        side = self.scenario.built.lineup.sides[group.side]
        members = document["sides"][side]["members"]
        # A name that two sides share is "red.orc" in the lineup, but "orc" in the document.
        is_in_document = group.name in members or who in members
        has_prefix = group.name.startswith(f"{side}.") and not is_in_document
        prefix = f"{side}." if has_prefix else ""
        group_key = group.name.removeprefix(prefix)
        key_of = {actor: actor.removeprefix(prefix) for actor in group.actors}
        if group_key in members:  # if not, an earlier call has split the group
            _replace(members, group_key, self._one_member_each(members[group_key], group, key_of))
        return members, key_of[who]

    def _one_member_each(
        self, written: Document | str, group: MemberGroup, key_of: dict[str, str]
    ) -> Document:
        """Return a copy of a written member for each of its combatants, by the combatant's key."""
        # A member may be written as only the name of a catalog entry.
        stat_block: Document = written if isinstance(written, dict) else {"base": written}
        copies = {}
        for actor, key in key_of.items():
            copies[key] = member = copy.deepcopy(stat_block)
            if len(group.actors) > 1:
                member["count"] = 1
                if group.file.has("at"):  # or all would start on the one square
                    member["at"] = self._place_of(actor)
        return copies

    def _place_of(self, who: str) -> list[int]:
        """Return a combatant's starting position, in feet."""
        for join in self.opening:
            if join["actor"] == who:
                return [join["x"], join["y"]]
        # It arrives later, so the opening has no event for it.
        plan = self.scenario.plan
        roster_entry = plan.recruits[self.scenario.built.lineup.actors.index(who)]
        starting_square = roster_entry.posts[0]
        return list(plan.terrain.feet(starting_square))

    def _pin_everyone(self, document: Document, east: int = 0, south: int = 0) -> None:
        """Write each combatant's position into the document, shifted by `east` and `south` feet.

        Otherwise those with no written position would be lined up afresh when one is moved.
        """
        for who in self.names:
            members, name = self._single_out(document, who)
            x, y = self._place_of(who)
            members[name]["at"] = [x + east, y + south]

    def _change(self, document: Document, entry: entries.Change) -> Document:
        """Return the document with one key of a combatant's stat block set, as `--set` would.

        An empty value removes the key.
        """
        _, name = self._single_out(document, entry.who)
        side, _ = self.members[entry.who]
        member_path = f"{in_path(side)}.{in_path(name)}"
        written = str(entry.value).strip()
        with collect_errors() as diagnostics:
            value = text(written, _STORED) if written else None
            if written.startswith(("[", "{")):  # a list or a mapping, in YAML
                value = parse(written, _STORED, diagnostics, lines=False)
            changes = {entry.key: value}
            if slug(entry.key) == "attack-bonus" and value is not None:
                changes |= self._weapon_bonus_changes(entry.who, printed.attack_bonus(value).value)
            changed = from_python(document, _STORED)
            for key, new_value in changes.items():
                path = text(f"{member_path}.{key}", _STORED)
                changed = set_path(changed, path, new_value, diagnostics)
        as_changed: Document = plain_copy(changed)
        return as_changed

    def _weapon_bonus_changes(self, who: str, to_hit: int) -> Document:
        """Return each weapon's new attack bonus, by PATH, for when its owner's becomes `to_hit`.

        A weapon's own bonus overrides its owner's, so it has to move by the same amount.
        """
        difference = to_hit - (self.to_hit(who) or 0)
        changes = {}
        for name, weapon in self._weapons_with_a_bonus(who).items():
            written = printed.attack_bonus(weapon.place("attack_bonus")).moved_by(difference)
            changes[f"{in_path(name)}.attack_bonus"] = text(written, _STORED)
        return changes

    def _weapons_with_a_bonus(self, who: str) -> dict[str, WeaponFile]:
        """Return a combatant's weapons that have an attack bonus of their own, by name."""
        stat_blocks = (compiler.abilities for compiler in self.scenario.built.order_compilers)
        carried = next(block.carried for block in stat_blocks if who in block.group.actors)
        return {
            gear.name: gear.file
            for gear in carried
            if isinstance(gear.file, WeaponFile) and gear.file.has("attack_bonus")
        }

    def _rename(self, document: Document, entry: entries.Rename) -> None:
        """Rename a combatant in the document, and in everything that refers to it."""
        others = set(self.scenario.built.lineup.names()) - {entry.who}
        if slug(entry.name) in map(slug, others):
            raise input_error(None, f"the name {quote(entry.name)} is taken")
        members, name = self._single_out(document, entry.who)
        _replace(members, name, {entry.name: members[name]})
        for written in _orders_and_members(document):
            for key in ("target", "toward", "away_from", "guards"):
                if written.get(key) == entry.who:
                    written[key] = entry.name
        _rename_in_summons(document, entry.who, entry.name)
        if "until" in document:
            # This matches the "ogre" of "ogre.hp", but not of "big_ogre.hp" or "raiders.ogre.hp".
            old = rf"(?<![\w.]){re.escape(plain(entry.who))}(?=\.)"
            new = plain(entry.name)
            document["until"] = re.sub(old, lambda _: new, document["until"], flags=re.IGNORECASE)

    def _lay_map(self, document: Document, size: tuple[int, int] | None) -> None:
        """Give the document a blank map of `size` squares, and move everyone to its middle.

        With no size, take the map away and leave everyone in place.
        """
        document.pop("map", None)
        places = [self._place_of(who) for who in self.names] or [[0, 0]]
        east = south = 0  # the feet by which everyone moves
        if size is not None:
            width, height = size
            document["map"] = ["." * width] * height
            east = _shift_to_centre([x for x, _ in places], width)
            south = _shift_to_centre([y for _, y in places], height)
        _clear_positions(document, distance=None)
        self._pin_everyone(document, east, south)
        # The points that written orders name move with everyone.
        for written in _orders_and_members(document):
            for key in ("to", "target", "toward", "step"):
                point = written.get(key)
                if isinstance(point, list):
                    written[key] = [_shifted(point[0], east), _shifted(point[1], south)]

    def _painted_map(self, entry: entries.Draw) -> list[str]:
        """Return the rows of the map with the entry's squares painted."""
        rows = [list(row) for row in map_rows(self.scenario) or ()]
        if not rows:
            raise input_error(None, "there is no map to draw on", "Lay one first")
        for x, y in entry.squares:
            column, row = x // FEET, y // FEET
            if not (0 <= row < len(rows) and 0 <= column < len(rows[0])):
                raise input_error(None, f"{[x, y]} is off the map")
            rows[row][column] = entry.ground
        return ["".join(row) for row in rows]


def _creatures(entry: entries.Add) -> Iterator[tuple[str, Document]]:
    """Yield the name and the stat block of each creature that the entry adds."""
    if (entry.creature is None) == (entry.stat_block is None):
        raise input_error(None, "give either a creature or a stat block")
    if entry.creature is not None:
        yield entry.name or entry.creature, {"base": entry.creature}
        return
    for creature in creatures_from([(entry.stat_block or "", Where("the stat block"))]):
        yield entry.name or creature.name, plain_copy(from_python(creature.entry, _STORED))


def _shift_to_centre(positions: list[int], squares: int) -> int:
    """Return the feet to add to x or y `positions`, to centre them in a map `squares` long."""
    twice_the_middle = (min(positions) + max(positions)) // FEET
    twice_the_centre = squares - 1  # both are doubled, to stay whole numbers of squares
    return (twice_the_centre - twice_the_middle) // 2 * FEET


def _clear_positions(document: Document, distance: int | None) -> None:
    """Remove every `at` from the document, so that the engine lines the sides up by itself.

    They start `distance` feet apart or, if that is None, the default distance.
    """
    document.pop("distance", None)
    if distance is not None:
        document["distance"] = distance
    for side in document["sides"].values():
        for written in (side, *side["members"].values()):
            if isinstance(written, dict):
                written.pop("at", None)


def _shifted(coordinate: str | int, feet: int) -> str | int:
    """Return one coordinate of an order's point, moved by so many feet. It may be a formula."""
    try:
        return int(coordinate) + feet
    except ValueError:
        return f"({coordinate}) + {feet}"


def _orders_and_members(document: Document) -> Iterator[Document]:
    """Yield each member and each written order: the mappings that may name a combatant or point."""
    for side in document["sides"].values():
        for member in side["members"].values():
            if not isinstance(member, dict):
                continue  # it is only the name of a catalog entry
            yield member
            orders = member.get("orders")
            if not isinstance(orders, list):  # one order may be written without a list
                orders = [orders]
            yield from (order for order in orders if isinstance(order, dict))


def _rename_in_summons(written: object, old: str, new: str) -> None:
    """Rename a member in each `summon`, however deep in spells, triggers or rules it lies."""
    if isinstance(written, list):
        for item in written:
            _rename_in_summons(item, old, new)
    elif isinstance(written, dict):
        if "summon" in written:
            written["summon"] = _renamed_summons(written["summon"], old, new)
        for value in written.values():
            _rename_in_summons(value, old, new)


def _renamed_summons(summons: object, old: str, new: str) -> object:
    """Return a `summon` with a member renamed. It is `wolf`, `{member: wolf}` or a list of them."""
    if isinstance(summons, list):
        return [_renamed_summons(item, old, new) for item in summons]
    if isinstance(summons, dict) and "member" in summons:
        return summons | {"member": _renamed_summons(summons["member"], old, new)}
    names_old = isinstance(summons, str) and slug(summons) == slug(old)
    return new if names_old else summons


def _replace(members: Document, key: str, new: Document) -> None:
    """Replace the member `key` with the `new` members, at the same position in `members`.

    The position matters, as a side lines up in the order in which its members are written.
    """
    old = list(members.items())
    members.clear()
    for name, member in old:
        members.update(new if name == key else {name: member})


def _within_limit(scenario: Scenario) -> Scenario:
    """Return the scenario, unless it has more combatants than a table allows."""
    if len(scenario.plan.recruits) > limits.COMBATANTS:
        raise input_error(None, f"a table has a limit of {limits.COMBATANTS} combatants")
    return scenario
