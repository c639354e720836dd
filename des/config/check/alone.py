"""A lone ruleset, catalog or tactic is checked in a made-up scenario that uses all of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from des.config.check.dead_lines import dead_lines
from des.config.check.every_rule import check_every_rule
from des.config.compile.abilities import Abilities, Carried
from des.config.compile.build import Built, build
from des.config.compile.params import check_params
from des.config.compile.ruleset import Ruleset
from des.config.compile.schedules import in_order, stage_of
from des.config.compile.selectors import GEAR_KINDS
from des.config.link import link
from des.config.resolve import features, house_rules, tactic_files
from des.config.resolve.agents import Roster
from des.config.resolve.catalog import GEAR_LISTS, Catalog
from des.config.resolve.changes import set_path
from des.config.resolve.flatten import flatten
from des.documents import limits
from des.documents.diagnostics import Diagnostics, collect_errors
from des.documents.document import (
    Section,
    as_list,
    as_table,
    from_python,
    slug,
    table_or_empty,
    text,
    where_of,
)
from des.documents.problems import InputError, Where, nearest, quote, unknown
from des.documents.yaml_reader import SAFE_LOADER
from des.formats.model import correct_keys
from des.formats.order_file import OrderFile
from des.formats.ruleset_file import ActionFile
from des.formats.scenario_file import (
    DEVICES,
    MELEE,
    MISSILE,
    POWERS,
    CatalogFile,
    MemberFile,
)

Changes = Mapping[str, object]
_WITH_WEAPONS, _WITH_SPELLS = ("attack", "charge", "draw"), ("cast", "use")
_SAMPLE_GEAR = yaml.load(Path(__file__).with_name("sample_gear.yaml").read_bytes(), SAFE_LOADER)
_MAX_ATTEMPTS = 4


def is_game(path: Path, diagnostics: Diagnostics) -> bool:
    """Return whether a file in the format of a ruleset has no timing, and so is a game."""
    merged = house_rules.gather(text(_unambiguous_path(path), Where(str(path))), diagnostics)
    actions = as_table(merged.find("actions"), "`actions`")
    has_timing = merged.find("tick") is not None or actions.key("move") is not None
    return not has_timing and merged.find("game") is not None


def check_ruleset(
    path: Path, document: Section, changes: Changes, diagnostics: Diagnostics
) -> list[str]:
    """Compile every action for every kind of gear, and return notes on what is never used."""
    role = "game" if is_game(path, diagnostics) else "ruleset"
    # The file itself is the scenario's game or ruleset, so no change may replace that.
    changes = {key: value for key, value in changes.items() if key != role}
    every_feature = dict.fromkeys(features.defined_in(document), True)
    built = _build_test_scenario(
        path,
        {role: _unambiguous_path(path)},
        {"tester": {"hp": 10, **every_feature}},
        changes,
        diagnostics,
    )
    ruleset = built.ruleset
    where = document.where or Where(str(path))
    # A game with no `spell` roll has no magic, so it is not tried with spells.
    with_spells = role == "ruleset" or "spell" in ruleset.file.rolls
    member = _member_with_all_gear(ruleset, with_spells, where, diagnostics)
    abilities = Abilities(ruleset, built.lineup.groups[0]._replace(file=member))
    check_every_rule(abilities)
    chosen = set(_compile_every_action(abilities))
    if role == "game":
        return []  # its actions are those of the ruleset that it was tried under
    for action in ruleset.file.actions.values():
        with diagnostics.continue_on_error():
            _check_references(ruleset, action)
    return _notes_on_coverage(abilities, chosen)


def _notes_on_coverage(abilities: Abilities, chosen: set[str]) -> list[str]:
    """Return notes on the actions that are not `chosen` for any gear, and on gear with none."""
    notes: list[str] = []
    for name in abilities.ruleset.file.actions:
        if name not in chosen:
            notes.append(
                f"{where_of(name)}: no catalog weapon, spell or item gets the action {quote(name)}"
            )
    lacking = [gear.kind for gear in abilities.carried if _lacks_action(abilities, gear)]
    if lacking:
        notes.append(f"it has no action for gear of kind {', '.join(dict.fromkeys(lacking))}")
    return notes


def _member_with_all_gear(
    ruleset: Ruleset, with_spells: bool, where: Where, diagnostics: Diagnostics
) -> MemberFile:
    """Return a member that has every catalog weapon, and a made-up piece of gear of each kind."""
    catalog = Catalog(diagnostics, game=ruleset.file.content)
    sheet = {
        "weapons": [
            *(catalog.gear("weapons", text(name, where)) for name in catalog.names("weapons")),
            *({"name": kind, "kind": kind, "dice": "1d6"} for kind in MELEE + MISSILE),
        ],
    }
    if with_spells:
        sheet["spells"] = [{"name": kind, "kind": kind, "damage": 1} for kind in POWERS + DEVICES]
    return MemberFile.read(from_python(sheet, where), diagnostics)


def check_catalog(
    path: Path, document: Section, changes: Changes, diagnostics: Diagnostics
) -> list[str]:
    """Compile every entry of a catalog on a made-up member. There are never any notes to return."""
    document = correct_keys(
        document, CatalogFile.spellings().values(), CatalogFile.what, diagnostics
    )
    members: list[dict[str, Any]] = []
    for section in ("armors", "creatures", *GEAR_LISTS):
        with diagnostics.continue_on_error():
            names = list(as_table(document.find(section), f"`{section}`"))
            members += _members_using(document, section, names, diagnostics)
    members = members or [{"hp": 1}]  # a catalog with no entries is still built once
    batch_size = limits.STAT_BLOCKS - 1  # the opponent takes one
    for start in range(0, len(members), batch_size):
        batch = enumerate(members[start : start + batch_size], start=1)
        named = {member.get("base", f"holder {number}"): member for number, member in batch}
        with diagnostics.continue_on_error():
            _build_test_scenario(path, {"catalog": [document]}, named, changes, diagnostics)
    return []


def check_tactic(
    path: Path, document: Section, changes: Changes, diagnostics: Diagnostics
) -> list[str]:
    """Compile every line of a tactic, and return notes on it.

    An unknown name that resembles no known one is assumed to belong to some scenario. A member
    of that name is added, and the tactic is compiled again.
    """
    with_parents = tactic_files.gather(path, path.stem, diagnostics)
    sheet, invented_gear = _stat_block_for(with_parents, diagnostics)
    members: dict[str, object] = {"tester": sheet | {"agent": _unambiguous_path(path)}}
    for retries_left in reversed(range(_MAX_ATTEMPTS)):
        try:
            with collect_errors(diagnostics.warnings) as attempt:
                notes = list(dead_lines(_build_test_scenario(path, {}, members, changes, attempt)))
            break
        except InputError as error:
            missing = _missing(error, "target", "side or member")
            missing_spells = _missing(error, "spell")
            if not (missing or missing_spells) or not retries_left:
                raise
            members |= {name: {"hp": 1} for name in missing}
            sheet["spells"] += [{"name": name, "damage": 1} for name in missing_spells]
            invented_gear += missing_spells
    invented_members = [name for name in members if name != "tester"]
    if assumed := [*invented_members, *invented_gear]:
        notes.append(f"it needs a scenario that has {', '.join(map(quote, assumed))}")
    return notes


def _missing(error: InputError, *kinds: str) -> list[str]:
    """Return the unknown names of these kinds in an error, except those that look like typos."""
    names = []
    for problem in error.problems:
        if problem.unknown and not problem.guess:
            what, name = problem.unknown
            if what in kinds:
                names.append(name)
    return names


CHECKS: dict[str, Callable[[Path, Section, Changes, Diagnostics], list[str]]] = {
    "ruleset": check_ruleset,
    "catalog": check_catalog,
    "game": check_ruleset,
    "tactic": check_tactic,
}


def _unambiguous_path(path: Path) -> str:
    """Write a path so that it cannot be taken for the name of a bundled file."""
    return str(path) if path.is_absolute() else f"./{path}"


def _build_test_scenario(
    path: Path,
    keys: dict[str, object],
    members: Mapping[str, object],
    changes: Changes,
    diagnostics: Diagnostics,
) -> Built:
    """Compile a made-up scenario with these members on one side, in order to test a lone file.

    `keys` are the scenario's other keys, such as its `ruleset`.
    """
    sides = {"testers": members, "opponents": {"opponent": {"hp": 1}}}
    written = {
        "agents": {"no one": {}},  # a tactic with no lines
        "sides": {
            name: {"agent": "no one", "members": side_members}
            for name, side_members in sides.items()
        },
    }
    scenario = from_python(keys | written, Where(str(path)))
    for key, value in changes.items():
        where = where_of(key) or Where(f"set {key}", trusted=True)
        with diagnostics.continue_on_error():
            scenario = set_path(scenario, text(key, where), from_python(value, where), diagnostics)
    roster = Roster(scenario, [], [], diagnostics)
    flat = link(flatten(scenario, roster, [], diagnostics), diagnostics)
    built = build(flat, policies={}, diagnostics=diagnostics)
    check_params([(built.file, built.ruleset.names)], diagnostics)
    return built


def _stat_block_for(tactic: Section, diagnostics: Diagnostics) -> tuple[dict[str, Any], list[str]]:
    """Return a stat block with all the gear that a tactic names, and the names of invented gear.

    Gear that no catalog has is made up, so that the tactic can still be compiled.
    """
    catalog = Catalog(diagnostics)
    sheet: dict[str, list[object]] = {section: [*_SAMPLE_GEAR[section]] for section in GEAR_LISTS}
    seen = {*GEAR_KINDS, *(name for names in _SAMPLE_GEAR.values() for name in names)}
    invented = []
    for line, name in _gear_named_in(tactic):
        if slug(name) in seen or len(seen) >= limits.GEAR:
            continue
        seen.add(slug(name))
        sections = [section for section in GEAR_LISTS if slug(name) in catalog.names(section)]
        if sections:
            sheet[sections[0]].append(name)
        # A name that is close to a known one is left off, to be reported as a typo.
        elif not nearest(name, [*catalog.names(*GEAR_LISTS), *GEAR_KINDS]):
            is_spell = slug(str(line.find("do"))) in _WITH_SPELLS
            sheet["spells" if is_spell else "weapons"].append({"name": name, "damage": 1})
            invented.append(name)
    return {"hp": 10, **sheet}, invented


def _gear_named_in(tactic: Section) -> Iterator[tuple[Section, str]]:
    """Yield (line, name) for each name under `with` in a tactic's lines and reactions."""
    for line in [*as_list(tactic.find("lines")), *as_list(tactic.find("reactions"))]:
        if not isinstance(line, Section):
            continue
        for name in as_list(line.find("with")):
            if isinstance(name, str):
                yield line, name


def _members_using(
    catalog: Section, section: str, names: list[str], diagnostics: Diagnostics
) -> Iterator[dict[str, Any]]:
    """Yield members that between them use each entry of a section."""
    if section == "armors":
        yield from ({"hp": 1, "armor": name} for name in names)
    elif section == "creatures":
        for name in names:
            entry = catalog.find(section)[name]
            yield _member_from(name, table_or_empty(entry), diagnostics)
    else:  # weapons, spells or items: each member carries as many as it may
        for start in range(0, len(names), limits.GEAR):
            yield {"hp": 1, section: names[start : start + limits.GEAR]}


def _member_from(name: str, creature: Section, diagnostics: Diagnostics) -> dict[str, Any]:
    """Return one member based on a catalog's creature, without the keys that need a scenario."""
    # Only a scenario can say whom its orders name, and where it may stand. So those keys are
    # read here to report any mistake in their form, and are then blanked out.
    for order in as_list(creature.find("orders")):
        OrderFile.read(order, diagnostics)
    placing = {key: creature.find(key) for key in ("at", "count")}
    MemberFile.read(from_python(placing, Where("")), diagnostics)
    hp = {} if creature.find("hp") or creature.find("hit_dice") else {"hp": 1}
    return {"base": name, "count": 1, **hp, "at": None, "guards": None, "orders": None}


def _compile_every_action(abilities: Abilities) -> Iterator[str]:
    """Compile every action at each gait and pace, and yield the name of each that is chosen.

    Of the actions for one verb, a piece of gear gets the last whose `for` holds of it.
    """
    kinds_done: set[tuple[str, str]] = set()
    for verb, actions in abilities.ruleset.actions.items():
        _, last_action = actions[-1]
        for gear in _gear_to_try(abilities, last_action.does):
            with abilities.ruleset.diagnostics.continue_on_error():
                scope = abilities.scope if gear is None else gear.scope
                matches = [(name, action) for name, action in actions if scope.number(action.for_)]
                if not matches:
                    continue
                name, action = matches[-1]
                # One gear of each kind is enough, and a mistake is then reported once.
                key = (name, gear.kind if gear else "")
                if key in kinds_done:
                    continue
                kinds_done.add(key)
                yield name
                _compile_gaits_and_paces(abilities, verb, gear, action)


def _compile_gaits_and_paces(
    abilities: Abilities, verb: str, gear: Carried | None, action: ActionFile
) -> None:
    """Compile an action at each of its gaits, and when slowed or hasted, to report its mistakes."""
    for gait in action.gaits or [""]:  # "" is for an action that has no gaits
        if ability := abilities.get(verb, gear, gait, holds=True):
            ability.at_pace(-1)  # slowed
            ability.at_pace(1)  # hasted


def _gear_to_try(abilities: Abilities, does: str) -> list[Carried | None]:
    """Return the gear that an action with this `does` can use, or [None] if it uses none."""
    if does in _WITH_WEAPONS:
        return [gear for gear in abilities.carried if gear.verb == "attack"]
    if does in _WITH_SPELLS:
        return [gear for gear in abilities.carried if gear.verb == does]
    return [None]


def _lacks_action(abilities: Abilities, gear: Carried) -> bool:
    """Return whether the ruleset has no action for using this piece of gear."""
    with abilities.ruleset.diagnostics.continue_on_error():
        return not any(
            gear.scope.number(action.for_)
            for _, action in abilities.ruleset.actions.get(gear.verb, [])
        )
    return False  # a `for` had a mistake, which has been reported


def _check_references(ruleset: Ruleset, action: ActionFile) -> None:
    """Check that the slots, phases, marks and breaks that an action names all exist."""
    phases = in_order(action.phases)
    breaks = [*map(slug, ruleset.file.breaks), "never"]
    # Each look-up below is made only for the error that it raises at an unknown name.
    ruleset.slots(action)
    for name in filter(None, (action.ready_at, action.starts_at)):
        stage_of(name, phases)
    for phase in action.phases.values():
        if phase.mark:
            ruleset.mark_named(phase.mark)
        for name in filter(None, (phase.on_hit, phase.on_abort, action.on_abort)):
            if slug(name) not in breaks:
                raise unknown(name, "break", breaks)
