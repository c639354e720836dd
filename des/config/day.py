"""This module turns a scenario with `encounters` into one flat scenario for each of its fights.

It also makes a scenario called `everyone`, with the members of all the fights. That one is never
played. It names the day's members and measures, and the fights share its rules, so that a condition
from one fight means the same in the next.

Below, `top_level` is the day as written without its `encounters`, and `own` is that made flat. The
day's *own* sides are those at its top level, which are in every fight.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from des.config.link import link, references_of
from des.config.resolve import games
from des.config.resolve.agents import Roster
from des.config.resolve.catalog import Catalog
from des.config.resolve.flatten import flatten
from des.documents import limits
from des.documents.diagnostics import Diagnostics
from des.documents.document import (
    Section,
    as_list,
    as_table,
    row,
    slug,
    table,
    table_or_empty,
    text,
    where_of,
)
from des.documents.problems import InputError, input_error, quote
from des.formats import values
from des.formats.model import correct_keys
from des.formats.scenario_file import DEFAULT_GAME, ScenarioFile

_RULES_OF_RESTS = "rest"  # the extra in which a game says what its rests do
_WHOLE_DAY_KEYS = ("game", "encounters", "python_agents")
_STARTING_STATE_KEYS = ("current_hp", "conditions", "pools")  # how a member begins the day
_PLACEMENT_KEYS = ("at", "joins", "orders", "guards")
# What an encounter may change in a member who is in every fight.
_PER_FIGHT_KEYS = (*_PLACEMENT_KEYS, "agent", "params", "ready", "surprised", "conditions")

MemberKey = tuple[str, str]  # the name of a side, and that of one of its members


@dataclass(frozen=True)
class FlatFight:
    """One fight of a day, as a scenario that needs no other file."""

    flat: Section
    names_in_day: dict[MemberKey, str]  # each member's name among everyone in the day
    has_own_rules: bool
    rests: list[str]  # those that follow it: "short" or "long"


@dataclass(frozen=True)
class FlatDay:
    """A day whose parts need no other file."""

    stored: Section  # the whole day, as a log's header holds it
    everyone: Section
    party_keys: set[MemberKey]  # the members of the scenario's own `sides`
    fights: list[FlatFight]


def with_agents_of_encounters(written: Section, diagnostics: Diagnostics) -> Section:
    """Return a day with the tactics that its encounters write in place added to its own."""
    agents = as_table(written.find("agents"), "`agents`")
    for entry in as_list(written.find("encounters")):
        for name, tactic in as_table(table_or_empty(entry).find("agents"), "`agents`").items():
            if agents.key(name) is not None and agents.find(name) != tactic:
                cause = f"the day has two agents called {quote(name)}"
                diagnostics.record(input_error(name, cause, "Rename one"))
            agents = agents.put(name, tactic)
    return written.put("agents", agents)


def flatten_day(
    written: Section, roster: Roster, notes: list[str], diagnostics: Diagnostics
) -> FlatDay:
    """Return a day's fights as flat, linked scenarios. Its `stored` form gives the same result."""
    entries = _read_encounters(written, diagnostics)
    top_level = _with_one_game(
        written.without("encounters"), [entry for entry, _ in entries], diagnostics
    )
    own = flatten(top_level, roster, notes, diagnostics)
    _require_a_party(own, written)
    flats = []
    for number, (entry, _) in enumerate(entries, start=1):
        fight = _as_scenario(top_level, own, entry, number, diagnostics)
        flats.append(flatten(fight, roster, notes, diagnostics))
    sides, names = _sides_of_everyone(own, flats)
    everyone = top_level.without("map", "until").put("sides", sides)
    everyone = everyone.put("catalog", _all_catalogs([top_level, *(entry for entry, _ in entries)]))
    everyone = flatten(everyone, roster, notes, diagnostics)

    # Link the rules once, with all that any fight refers to, so that the fights can share them.
    references = {_RULES_OF_RESTS}.union(*(references_of(flat, diagnostics) for flat in flats))
    agents = table(roster.tactics, roster.tactics.where)
    everyone = link(everyone.put("agents", agents), diagnostics, references)
    own = own.put("ruleset", everyone["ruleset"]).put("agents", agents)
    fights = []
    stored_entries: list[Section] = []
    for index, (entry, rests) in enumerate(entries):
        flat = flats[index].put("agents", agents)
        has_own_rules = any(entry.find(key) is not None for key in ("rules", "ruleset"))
        if has_own_rules:
            flat = link(flat, diagnostics, references)
        else:
            flat = flat.put("ruleset", everyone["ruleset"])
        fights.append(FlatFight(flat, names[index], has_own_rules, rests))
        stored_entries.append(_stored_encounter(flat, own, is_first=index == 0))
        stored_entries += [table({"rest": text(rest, None)}, None) for rest in rests]
    party_keys = {(side, name) for side in own["sides"] for name in _members(own, side)}
    stored = own.put("encounters", row(stored_entries, None))
    return FlatDay(stored, everyone, party_keys, fights)


def _all_catalogs(parts: list[Section]) -> object:
    """Return the catalogs of a day and its encounters as one list, or None if there are none."""
    catalogs = [catalog for part in parts for catalog in as_list(part.find("catalog"))]
    return row(catalogs, None) if catalogs else None


def _read_encounters(day: Section, diagnostics: Diagnostics) -> list[tuple[Section, list[str]]]:
    """Return each fight as it is written, with the rests that follow it."""
    written = day.find("encounters")
    # A single encounter may be written without a list around it.
    if isinstance(written, Section) and not (written.key("sides") or written.key("rest")):
        cause = "`encounters` must be a list"
        raise input_error(written, cause, "Start each fight with `- name: ...`")
    if len(as_list(written)) > limits.ENCOUNTERS:
        cause = f"there are more encounters than the limit of {limits.ENCOUNTERS}"
        raise input_error(written, cause)
    fights: list[tuple[Section, list[str]]] = []
    for entry in as_list(written):
        with diagnostics.continue_on_error():
            if not isinstance(entry, Section):
                cause = f"an encounter is a fight or a rest, not {quote(entry or 'nothing')}"
                fix = "Write a fight's `sides`, or `rest: short` or `rest: long`"
                raise input_error(entry or written, cause, fix)
            known = [*ScenarioFile.spellings().values(), "rest"]
            entry = correct_keys(entry, known, "an encounter", diagnostics)
            if entry.key("rest") is None:
                fights.append((_checked_fight(entry), []))
            elif fights:
                _, rests = fights[-1]
                rests.append(_read_rest(entry))
            elif diagnostics.has_errors:  # the fight before it was faulty, so only check the rest
                _read_rest(entry)
            else:
                raise input_error(entry, "a day begins with a fight, not a rest", "Leave it out")
    if diagnostics.has_errors:
        raise InputError  # it is empty, as `diagnostics` has the problems
    if not fights:
        cause = "`encounters` has no fight"
        raise input_error(written, cause, "List one or more, each with its `sides`")
    return fights


def _read_rest(entry: Section) -> str:
    """Return whether a rest is "short" or "long"."""
    for key in entry.without("rest"):
        cause = f"a rest cannot have {quote(key)}"
        raise input_error(key, cause, "Give the rest and the fight a `-` each")
    if entry.find("rest") is None:
        raise input_error(entry, "`rest` has no value", "Write `rest: short` or `rest: long`")
    return str(values.choice(entry.find("rest"), ("short", "long")))


def _checked_fight(entry: Section) -> Section:
    """Return a fight without its empty keys. Refuse one with no `sides`, or a key of the day."""
    for name in _WHOLE_DAY_KEYS:
        if entry.find(name) is not None:
            cause = f"`{name}` is for the whole day, and not for one encounter"
            raise input_error(entry.key(name), cause, "Write it at the top_level level")
    if entry.find("sides") is None:
        raise input_error(entry, "an encounter needs `sides`, or `rest`")
    return table({key: value for key, value in entry.items() if value is not None}, entry.where)


def _require_a_party(own: Section, written: Section) -> None:
    """Refuse a day in which nobody goes from fight to fight."""
    if not any(_members(own, side) for side in own["sides"]):
        cause = "a day needs `sides` of its own, with the party that is in every fight"
        fix = "Move the party out of `encounters`, to the top_level level"
        raise input_error(written.key("encounters"), cause, fix)


def _with_one_game(top_level: Section, entries: list[Section], diagnostics: Diagnostics) -> Section:
    """Return the top level with a `game`, chosen from the creatures of all the fights together.

    Otherwise each fight would choose a game from its own creatures, and the games could differ.
    """
    member_games = games.games_of_members(top_level, Catalog.of(top_level, diagnostics))
    for number, entry in enumerate(entries):
        catalog = Catalog.of(_layered(top_level, entry, "catalog"), diagnostics)
        for name, game in games.games_of_members(entry, catalog).items():
            member_games[f"{number} {name}"] = game
    chosen = games.chosen_game(top_level, member_games)
    would_differ = any(
        games.chosen_game(top_level, {name: game}) for name, game in member_games.items()
    )
    if chosen is None and would_differ:
        chosen = text(DEFAULT_GAME, None)
    return top_level if chosen is None else top_level.put("game", chosen)


def _layered(top_level: Section, entry: Section, key: str) -> Section:
    """Return the day's keys, with an encounter's `rules` or `catalog` laid over the day's own."""
    if entry.find(key) is None:
        return top_level
    layers = [*as_list(top_level.find(key)), *as_list(entry.find(key))]
    return top_level.put(key, row(layers, where_of(entry.find(key))))


def _as_scenario(
    top_level: Section, own: Section, entry: Section, number: int, diagnostics: Diagnostics
) -> Section:
    """Return fight `number` as a scenario: the day's keys and `own` sides, and then its own."""
    fight = top_level.without("about").put("name", text(f"fight {number}", entry.where))
    fight = _layered(_layered(fight, entry, "rules"), entry, "catalog")
    for key, value in entry.without("sides", "rules", "catalog", "agents").items():
        fight = fight.put(key, value)
    written_sides = as_table(entry.find("sides"), "`sides`", entry)
    sides = table(_own_sides(own, is_first=number == 1), written_sides.where)
    for name, side in written_sides.items():
        with diagnostics.continue_on_error():
            if sides.key(name) is not None:
                side = _side_with(sides.find(name), as_table(side, "a side", name))
            sides = sides.put(name, side)
    return fight.put("sides", sides)


def _own_sides(own: Section, is_first: bool) -> Section:
    """Return the day's own sides. After the first fight, leave out members' starting state."""
    sides: Section = own["sides"]
    if not is_first:
        for name, side in sides.items():
            members = {
                key: member.without(*_STARTING_STATE_KEYS)
                for key, member in _members(own, name).items()
            }
            sides = sides.put(name, side.put("members", table(members, side.where)))
    return sides


def _side_with(side: Section, changes: Section) -> Section:
    """Return one of the day's own sides, with an encounter's keys and members for it."""
    members = side.find("members")
    for name, member in as_table(changes.find("members"), "`members`").items():
        party_member = members.find(name)
        if party_member is not None:
            member = _party_member_with(name, party_member, member)
        members = members.put(name, member)
    for key, value in changes.without("members").items():
        side = _with_key(side, key, value)
    return side.put("members", members)


def _party_member_with(name: str, party_member: Section, changes: object) -> Section:
    """Return a member who is in every fight, with what one encounter says of it."""
    fix = f"An encounter may give it only {', '.join(_PER_FIGHT_KEYS)}. Name a newcomer differently"
    if changes is not None and not isinstance(changes, Section):
        raise input_error(name, f"{quote(name)} is in every fight already", fix)
    for key, value in table_or_empty(changes).items():
        if slug(key) not in map(slug, _PER_FIGHT_KEYS):
            cause = f"{quote(name)} is in every fight, so its {quote(key)} cannot change in one"
            raise input_error(key, cause, fix)
        party_member = _with_key(party_member, key, value)
    return party_member


def _with_key(owner: Section, key: str, value: object) -> Section:
    """Return a side or a member with one key of an encounter's. `params` add to those it has."""
    if slug(key) == "params" and isinstance(value, Section):
        inherited = table_or_empty(owner.find(key)).without(*value)
        value = table({**inherited, **value}, value.where)
    return owner.put(key, value)


def _members(flat: Section, side: str) -> Section:
    """Return the members of one side of a flat scenario, or none if it lacks the side."""
    return table_or_empty(table_or_empty(flat["sides"].get(side)).find("members"))


def _sides_of_everyone(
    own: Section, fights: list[Section]
) -> tuple[Section, list[dict[MemberKey, str]]]:
    """Return sides that have everyone in the day, and for each fight its members' names there.

    A name that an earlier fight has used on the same side gets the fight's number after it.
    """
    sides = table({}, where_of(own["sides"]))
    names: list[dict[MemberKey, str]] = []
    for number, flat in enumerate([own, *fights]):  # the party comes first, as number 0
        names.append({})
        for side_name, side in flat["sides"].items():
            empty_side = side.without("at").put("members", table({}, side.where))
            side_so_far = sides.get(side_name) or empty_side
            members = side_so_far.find("members")
            taken = {_name_without_number(name) for name in members}
            for name, member in _members(flat, side_name).items():
                is_in_party = flat is not own and name in _members(own, side_name)
                new_name = name
                if _name_without_number(name) in taken and not is_in_party:
                    new_name = text(f"{name} (fight {number})", where_of(name))
                if not is_in_party:
                    members = table(
                        {**members, new_name: member.without(*_PLACEMENT_KEYS)}, members.where
                    )
                names[-1][side_name, name] = new_name
            sides[side_name] = side_so_far.put("members", members)
    return sides, names[1:]  # without the party's entry


def _name_without_number(name: str) -> str:
    """Return a member's name without any number, so that `orc` and `orc-2` are seen to clash."""
    return re.sub(r"-\d+$", "", slug(name))


def _stored_encounter(flat: Section, own: Section, is_first: bool) -> Section:
    """Return a flat fight as an encounter of the stored day, which has only what the day lacks."""
    entry = _changed_keys(flat.without("sides", "game", "catalog"), own).put("name", flat["name"])
    day_catalog_count = len(as_list(own.find("catalog")))  # these come first in the fight's list
    if added_catalogs := as_list(flat.find("catalog"))[day_catalog_count:]:
        entry = entry.put("catalog", row(added_catalogs, None))
    own_sides = _own_sides(own, is_first)
    sides = table(flat["sides"], None)
    for side_name, own_side in own_sides.items():
        party_members = own_side.find("members")
        members = table({}, None)
        for name, member in _members(flat, side_name).items():
            if name not in party_members:
                members[name] = member
            elif changes := _changed_keys(member, party_members[name], among=_PER_FIGHT_KEYS):
                members[name] = changes
        side = _changed_keys(sides[side_name].without("members"), own_side)
        sides[side_name] = side.put("members", members)
    return entry.put("sides", sides)


def _changed_keys(new: Section, old: Section, among: tuple[str, ...] = ()) -> Section:
    """Return the keys whose values differ from the old ones. `among` limits which are looked at."""
    keys = [key for key in new if not among or slug(key) in map(slug, among)]
    return table({key: new[key] for key in keys if new[key] != old.find(key)}, None)
