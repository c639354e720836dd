"""This module turns two names, such as `Ilsa.longbow`, into a fight of only those two actions."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from des.config.compile.abilities import Abilities
from des.config.compile.selectors import GEAR_KINDS
from des.config.resolve.changes import in_path
from des.config.resolve.lineup import MemberGroup
from des.config.scenario import Scenario
from des.documents.document import NAMED, slug, table_or_empty
from des.documents.problems import InputError, input_error, nearest, quote, unknown
from des.engine.plan.rules import Kind
from des.engine.plan.tables import Ability
from des.study.members import stat_block_of
from des.study.timing.preparations import Preparations
from des.study.timing.reactions import refuse_reaction
from des.study.timing.ways import ways_of

Order = dict[str, object]
Actions = dict[str, tuple[Order, Ability]]  # by name
Changes = list[tuple[str, object]]

# A tactic with no lines at all refuses every offer. This one takes those that the ruleset advises.
_AGENT = "only-takes-offers"
_TACTIC = {"lines": [{"do": "wait", "if": "false"}]}


@dataclass(frozen=True)
class Entrant:
    """One combatant of a scenario, and the action that it races with."""

    index: int  # in the scenario's lineup
    group: MemberGroup
    path: str  # the PATH of its stat block
    action: str  # as `timing` names it
    order: Order  # with no target yet
    ability: Ability
    preparations: list[str]  # the order words of the actions that have to come first


def entrant_called(scenario: Scenario, written: str) -> Entrant:
    """Return the entrant that MEMBER.ACTION names, or raise an error with the nearest match."""
    lineup = scenario.built.lineup
    # Either name may have dots in it, so the member is the longest name that fits.
    heads = [written[:dot] for dot, letter in enumerate(written) if letter == "."]
    if not heads:
        raise input_error(
            written, f"{quote(written)} is not MEMBER.ACTION", "Write it as in Ilsa.longbow"
        )
    member = next((head for head in reversed(heads) if lineup.find(head) is not None), heads[0])
    abilities = stat_block_of(scenario, member)
    group, actions = abilities.group, _actions_of(abilities)
    wanted = written[len(member) + 1 :]
    action = next((name for name in actions if _key(name) == _key(wanted)), None)
    if action is None:
        refuse_reaction(wanted, [abilities])
        what = f"action of {group.name} under {scenario.ruleset}:"
        # With no near match, a list of every action would bury the member's own gear.
        gear = [carried.name for carried in abilities.carried if carried.name in actions]
        raise unknown(wanted, what, actions if nearest(wanted, actions) else gear, at=written)
    index, *_ = lineup.find(member) or []  # of several who share a stat block, the first
    order, ability = actions[action]
    preparations = Preparations(scenario).before(abilities, ability)
    return Entrant(index, group, _path_of(scenario, group), action, order, ability, preparations)


def fight_with(day: Scenario, first: str, second: str) -> Scenario:
    """Return the first fight of a day that both entrants are in, as a scenario of its own."""
    agents = [agent.kind for agent in day.python_agents.values()]
    for fight in day.encounters:
        with suppress(InputError):  # one of them is not in this fight
            for written in (first, second):
                entrant_called(fight, written)
            return Scenario.from_text(fight.text, agents=agents)
    for written in (first, second):
        entrant_called(day, written)  # a misspelled name gets its nearest match
    cause = f"no fight of the day has both {quote(first)} and {quote(second)}"
    raise input_error(None, cause, "Name two members of one fight, as its `sides` call them")


def _key(name: str) -> str:
    """Return an action's name in the one spelling that `charge.lance` and `Charge lance` share."""
    return slug(name.replace(".", " "))


def _actions_of(abilities: Abilities) -> Actions:
    """Return the order and the ability for each name of an action that a member can take."""
    by_gear: Actions = {}
    by_verb: Actions = {}
    charges: Actions = {}
    for way in ways_of(abilities):
        ability, gait = way.ability, str(way.actions[0].gait)
        verb = str(ability.action)
        if ability.kind is Kind.WAIT:
            continue
        if ability.kind not in (Kind.CAST, Kind.USE, Kind.DRAW):  # those have to say what with
            by_verb.setdefault(verb, ({"do": verb}, ability))
        if gait and ability.kind is Kind.MOVE:
            by_verb.setdefault(gait, ({"do": verb, "gait": gait}, ability))
            by_verb.setdefault(f"{verb} {gait}", by_verb[gait])
        if ability.name and way.name == ability.name:  # it is no routine of several weapons
            gear = str(ability.name)
            order: Order = {"do": verb, "with": f"{NAMED} {gear}" if gear in GEAR_KINDS else gear}
            name = gear if verb in ("attack", "cast", "use") else f"{verb} {gear}"
            by_gear.setdefault(name, (order, ability))
            if verb == "attack" and ability.melee:  # with no such action, it is a move and a blow
                charges.setdefault("charge", ({"do": "charge"}, ability))
                charges.setdefault(f"charge {gear}", (order | {"do": "charge"}, ability))
    return charges | by_verb | by_gear


def _path_of(scenario: Scenario, group: MemberGroup) -> str:
    """Return the PATH of a stat block. It has the side's name in front only if it needs that."""
    side = scenario.sides[group.side]
    name = group.name.removeprefix(f"{side}.")
    is_ambiguous = name != group.name or slug(name) in map(slug, scenario.sides)
    return f"{in_path(side)}.{in_path(name)}" if is_ambiguous else in_path(name)


def alone_together(scenario: Scenario, first: Entrant, second: Entrant) -> Scenario:
    """Return a scenario in which each entrant, from its usual place, does only its own action.

    Everyone else is left out, except that two friends keep their nearest enemy as a target.
    """
    if first.group is second.group:
        cause = f"both actions are of {quote(first.group.name)}, and a race needs two members"
        fix = "Write a second member, or compare one member's actions with `tickfight timing`"
        raise input_error(None, cause, fix)
    lineup = scenario.built.lineup
    are_friends = first.group.side == second.group.side
    kept = [first.index, second.index]
    if are_friends:
        kept.append(_nearest_enemy(scenario, first.index))
    places = {lineup.group_of[index].name: _place_of(scenario, index) for index in kept}
    changes: Changes = [
        (key, None) for key in ("until", "time_limit") if scenario.built.file.has(key)
    ]
    agents = table_or_empty(scenario.written.find("agents"))
    changes.append(("agents", {**agents, _AGENT: _TACTIC}))
    for name, side in scenario.built.file.sides.items():
        changes.append((f"{in_path(name)}.agent", "idle"))
        if side.params:  # they are for the tactic that has just been replaced
            changes.append((f"{in_path(name)}.params", {}))
    for group in lineup.groups:
        path = _path_of(scenario, group)
        if group.file.params:
            changes.append((f"{path}.params", {}))
        if group.name in places:
            changes += _from_the_start(group, path, places[group.name])
        elif group.actors and not group.file.summoned:
            changes.append((f"{path}.count", 0))
    for entrant, rival in ((first, second), (second, first)):
        enemy = lineup.group_of[kept[-1]] if are_friends else rival.group
        orders: list[Order] = [{"do": verb} for verb in entrant.preparations]
        changes.append((f"{entrant.path}.orders", [*orders, _aimed(scenario, entrant, enemy)]))
        changes.append((f"{entrant.path}.agent", _AGENT))
        changes.append((f"{entrant.path}.rules.opening", 0))
    return scenario.changed(changes)


def _from_the_start(group: MemberGroup, path: str, place: list[int]) -> Changes:
    """Return the changes that put one idle combatant of a stat block in a place from the start."""
    usual = {"count": 1, "joins": 0, "summoned": False, "agent": "idle", "orders": []}
    changes: Changes = [(f"{path}.{key}", usual[key]) for key in usual if group.file.has(key)]
    return [*changes, (f"{path}.at", place)]


def _aimed(scenario: Scenario, entrant: Entrant, enemy: MemberGroup) -> Order:
    """Return an entrant's order. If it is harmful or a move, it goes for this enemy."""
    side = scenario.sides[enemy.side]  # without it, the name could be taken for that of a side
    target = f"{NAMED} {side}.{enemy.name.removeprefix(f'{side}.')}"
    if entrant.ability.kind is Kind.MOVE:
        return entrant.order | {"toward": target}
    if entrant.ability.harmful:
        can_move = "move" in scenario.built.ruleset.actions
        return entrant.order | {"target": target, "approach": can_move}
    return entrant.order


def _place_of(scenario: Scenario, index: int) -> list[int]:
    """Return where a combatant starts, as `[x, y]` in feet."""
    entry = scenario.plan.recruits[index]
    post = entry.side if scenario.plan.draws_posts else 0
    return list(scenario.plan.terrain.feet(entry.posts[post]))


def _nearest_enemy(scenario: Scenario, index: int) -> int:
    """Return the index of the enemy who starts nearest to a combatant."""
    recruits = scenario.plan.recruits
    x, y = _place_of(scenario, index)

    def feet_to(other: int) -> int:
        other_x, other_y = _place_of(scenario, other)
        return max(abs(other_x - x), abs(other_y - y))

    enemies = [
        other
        for other, entry in enumerate(recruits)
        if entry.side != recruits[index].side and not entry.sheet.is_summoned
    ]
    return min(enemies, key=feet_to)
