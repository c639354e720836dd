"""This module compiles what links the fights of a day: the party, its rests, and what it saves."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace

from des.config.compile.abilities import Abilities, Carried
from des.config.compile.build import Built
from des.config.compile.uses import slot_levels
from des.config.formulas.scope import plain
from des.config.resolve.lineup import MemberGroup
from des.documents.diagnostics import Diagnostics
from des.documents.document import slug
from des.documents.problems import quote
from des.engine.between_fights import (
    EACH_FIGHT,
    LONG_REST,
    NOT_TODAY,
    SHORT_REST,
    Cure,
    PartyMember,
)
from des.engine.plan.formulas import Number
from des.engine.plan.lineup import Plan, Sheet
from des.engine.plan.tables import UNLIMITED, Ability
from des.engine.state.day import Budget, Savings
from des.engine.utility.evaluator import Evaluator
from des.engine.utility.options import Option
from des.formats.effect_file import RESTS, EffectFile
from des.formats.scenario_file import POWERS, WeaponFile

MemberKey = tuple[str, str]  # the name of a side, and that of one of its members

# See `Savings`. With a higher _EASY_DANGER, a party loses some fights that only looked safe.
_EASY_DANGER = 0.02
_DIRE_DANGER = 0.6
_BADLY_HURT = 1 / 3
_MANY_CHARGES = 10  # an item with this many, such as a wand, is used as freely as a spell
_DEFAULT_MINUTES = {SHORT_REST: 60, LONG_REST: 480}  # in a game that does not say
_ALL_SPELLS = -1  # in place of a gear index, for the budget that a caster's spells share


@dataclass(frozen=True)
class Rest:
    """A short or a long rest."""

    name: str  # "short rest" or "long rest"
    kind: int  # SHORT_REST or LONG_REST
    seconds: float
    restores_max_hp: bool


@dataclass(frozen=True)
class DayFight:
    """One fight of a day, ready to be played, with the rests and the time that follow it."""

    name: str
    plan: Plan
    evaluator: Evaluator
    indexes_in_day: list[int]  # for each combatant, its index among everyone in the day
    party_members: list[PartyMember]  # in the same order in every fight
    party_side: int  # the index of the side whose defeat ends the day
    savings: Savings | None
    rests: list[Rest]
    seconds_after: float  # until the next fight, besides the rests


@dataclass(frozen=True)
class BuiltFight:
    """One fight of a day, compiled as a scenario of its own. The rest is as in `FlatFight`."""

    built: Built
    names_in_day: dict[MemberKey, str]
    rests: list[str]


def build_day_fights(
    everyone: Built, fights: list[BuiltFight], party_keys: set[MemberKey], diagnostics: Diagnostics
) -> list[DayFight]:
    """Return the day's fights, ready to be played in turn.

    `everyone` is the scenario with all the members of all the fights. This also adds to its names,
    so that `orc` in a measure means the orcs of every fight.
    """
    groups_in_day = {_key_of(everyone, group): group for group in everyone.lineup.groups}
    party_groups = {
        key: group
        for key, group in groups_in_day.items()
        if key in party_keys and group.actors and not group.file.summoned
    }
    party_side = _party_side_name(everyone, list(party_groups.values()))
    rests = [[_compile_rest(fight.built, length) for length in fight.rests] for fight in fights]
    day_fights = []
    for number, fight in enumerate(fights):
        built = fight.built
        resources = _party_resources(built, party_groups, _fights_until_restored(rests[number:]))
        evaluator = built.order_compilers[0].options.evaluator
        seconds_after = 0.0
        if number + 1 < len(fights):
            next_built = fights[number + 1].built
            seconds_after = _seconds_before(next_built)
            _warn_of_lost_marks(built, next_built, diagnostics)
        day_fight = DayFight(
            name=str(built.file.name),
            plan=built.plan,
            evaluator=evaluator,
            indexes_in_day=_link_to_everyone(fight, everyone, groups_in_day),
            party_members=[member for group in resources for member in group.party_members()],
            party_side=built.lineup.sides.index(party_side),
            savings=_savings(resources, evaluator) if built.file.saves_resources else None,
            rests=rests[number],
            seconds_after=seconds_after,
        )
        day_fights.append(day_fight)
    return day_fights


def _party_side_name(everyone: Built, party_groups: list[MemberGroup]) -> str:
    """Return the day's own side that has `players: true`, or else its first side."""
    candidates = [group for group in party_groups if group.side_file.players] or party_groups
    return everyone.lineup.sides[candidates[0].side if candidates else 0]


def _link_to_everyone(
    fight: BuiltFight, everyone: Built, groups_in_day: dict[MemberKey, MemberGroup]
) -> list[int]:
    """Return the index in `everyone` of each of a fight's combatants, and add their names there."""
    indexes_in_day: list[int] = []
    for group in fight.built.lineup.groups:
        side, name = _key_of(fight.built, group)
        indexes = groups_in_day[side, fight.names_in_day[side, name]].indexes
        indexes_in_day += indexes
        for alias in (name, f"{side}.{name}"):
            everyone.lineup.add_to_name(alias, indexes)
    return indexes_in_day


def _party_resources(
    built: Built, party_groups: dict[MemberKey, MemberGroup], fights_until_restored: list[int]
) -> list[_MemberResources]:
    """Return the resources of each of the party's stat blocks in one fight."""
    numbers = {_key_of(built, group): number for number, group in enumerate(built.lineup.groups)}
    return [
        _MemberResources(built, numbers[key], group_in_day, fights_until_restored)
        for key, group_in_day in party_groups.items()
    ]


def _key_of(built: Built, group: MemberGroup) -> MemberKey:
    """Return a group's side and its name as written, without any `side.` put before it."""
    side = built.lineup.sides[group.side]
    is_as_written = group.name in group.side_file.members
    return side, group.name if is_as_written else group.name.removeprefix(f"{side}.")


def _compile_rest(built: Built, length: str) -> Rest:
    """Return a "short" or a "long" rest, as a fight's rules have it."""
    kind = SHORT_REST if length == "short" else LONG_REST

    def number(term: str, default: int) -> int:
        return built.ruleset.scope.whole(built.ruleset.term_or(term, str(default)), least=0)

    minutes = number(f"{length}_rest_minutes", _DEFAULT_MINUTES[kind])
    restores_max_hp = kind == LONG_REST and number("long_rest_restores_max_hp", 0) != 0
    return Rest(f"{length} rest", kind, 60.0 * minutes, restores_max_hp)


def _seconds_before(built: Built) -> float:
    """Return a fight's `time_between` in seconds."""
    clock = built.plan.clock
    return float(
        built.file.time_between.exact(clock.native, built.ruleset.file.round) * clock.native
    )


def _fights_until_restored(rests_after: list[list[Rest]]) -> list[int]:
    """Return, for each `restored_by`, how many fights a resource must last, counting this one.

    `rests_after` has the rests after this fight, and after each later one. For "fight, fight, short
    rest, fight" the result is [1, 2, 3, 3]: each fight, short rest, long rest, nothing.
    """
    longest = [max((rest.kind for rest in rests), default=EACH_FIGHT) for rests in rests_after]
    counts = []
    for restored_by in range(len(RESTS)):
        restoring = [count for count, kind in enumerate(longest, start=1) if kind >= restored_by]
        counts.append(min(restoring, default=len(rests_after)))
    return counts


def _share_saved(fights: int) -> float:
    """Return the share of a resource to keep after this fight, if it must last `fights` fights."""
    return (fights - 1) / fights


def _warn_of_lost_marks(earlier: Built, later: Built, diagnostics: Diagnostics) -> None:
    """Warn of each condition that one fight's rules have, and the next one's lack."""
    for name, mark in earlier.plan.marks.items():
        if name not in later.plan.marks and not mark.quiet:
            diagnostics.warn(
                f"the rules of {quote(later.file.name)} have no {quote(name)},"
                f" so that condition does not last past {quote(earlier.file.name)}"
            )


def _savings(party: list[_MemberResources], evaluator: Evaluator) -> Savings | None:
    """Return what the party saves in one fight, or None if it has nothing to save."""
    gear_budgets: dict[int, dict[int, Budget]] = {}
    pool_budgets: dict[int, dict[int, Budget]] = {}
    for resources in party:
        for index in resources.group.indexes:  # each combatant needs `Budget` objects of its own
            by_gear = resources.gear_budgets()
            by_pool = resources.pool_budgets(by_gear)
            if by_gear or by_pool:
                gear_budgets[index], pool_budgets[index] = by_gear, by_pool
    if not gear_budgets:
        return None
    return Savings(
        gear_budgets=gear_budgets,
        pool_budgets=pool_budgets,
        threat=evaluator.threat,
        easy_danger=_EASY_DANGER,
        dire_danger=_DIRE_DANGER,
        badly_hurt=_BADLY_HURT,
    )


class _MemberResources:
    """The gear and pools of one of the party's stat blocks, and which rest restores each."""

    def __init__(
        self,
        built: Built,
        group_number: int,
        group_in_day: MemberGroup,
        fights_until_restored: list[int],
    ) -> None:
        """Read a group of one compiled fight. `group_in_day` is that group as the day begins."""
        self.options = built.order_compilers[group_number].options
        self.abilities: Abilities = built.order_compilers[group_number].abilities
        self.group = self.abilities.group
        self.sheet: Sheet = built.plan.recruits[self.group.first].sheet
        self.fights_until_restored = fights_until_restored
        self.starting_marks = {slug(condition.mark) for condition in group_in_day.file.conditions}
        carried = self.abilities.carried
        self.slot_levels = slot_levels(
            self.group.file, [(gear.file, gear.kind) for gear in carried]
        )
        declared_pools = self.abilities.ruleset.file.pools
        self.pool_files = [declared_pools.get(pool.name) for pool in self.sheet.pools]
        self.gear_restored_by = [self._rest_restoring_gear(gear) for gear in carried]
        self.pools_restored_by = [
            self._rest_restoring_pool(index) for index in range(len(self.pool_files))
        ]

    def party_members(self) -> list[PartyMember]:
        """Return the engine's record of each combatant who has this stat block."""
        ruleset = self.abilities.ruleset
        lingering = {}
        for key, file in ruleset.mark_files.items():
            mark = ruleset.marks[key]
            is_for_whole_day = key in self.starting_marks and not mark.ends_on
            if file.lingers or is_for_whole_day:
                lingering[mark.name] = file.recovers
        cures = [
            self._cure(option)
            for option in self.options.outside_combat
            if option.ability.heals and not option.ability.harmful
        ]
        first = PartyMember(
            index=self.group.first,
            cures=cures,
            gear_restored_by=self.gear_restored_by,
            pools_restored_by=self.pools_restored_by,
            rest_fills_pool=[file is None or not file.has("start") for file in self.pool_files],
            lingering=lingering,
        )
        return [replace(first, index=index) for index in self.group.indexes]

    def gear_budgets(self) -> dict[int, Budget]:
        """Return a budget for each spell, power and item that must last past this fight, by index.

        All the spells that must last equally long share one, in which a use counts for its level.
        """
        sharers: dict[tuple[int, int], list[Carried]] = defaultdict(list)
        for gear in self.abilities.carried:
            item = self.sheet.items[gear.index]
            fights = self.fights_until_restored[self.gear_restored_by[gear.index]]
            if item.spell and item.uses != UNLIMITED and fights > 1:
                resource = _ALL_SPELLS if gear.kind == "spell" else self._first_sharing_uses(gear)
                sharers[fights, resource].append(gear)
        budgets: dict[int, Budget] = {}
        for (fights, _), all_gear in sharers.items():
            costs = {self._first_sharing_uses(gear): _cost_of_use(gear) for gear in all_gear}
            budget = Budget(
                gear=list(costs),
                costs=list(costs.values()),
                pools=[],
                share_saved=_share_saved(fights),
            )
            budgets |= {gear.index: budget for gear in all_gear}
        return budgets

    def pool_budgets(self, gear_budgets: dict[int, Budget]) -> dict[int, Budget]:
        """Return a budget for each pool that must last past this fight, by index."""
        budgets: dict[int, Budget] = {}
        for index, pool in enumerate(self.sheet.pools):
            fights = self.fights_until_restored[self.pools_restored_by[index]]
            if pool.kept_in in gear_budgets:  # the pool stands for that gear's uses
                budgets[index] = gear_budgets[pool.kept_in]
            elif pool.kept_in < 0 and fights > 1 and self._stays_spent(index):
                budgets[index] = Budget(
                    gear=[], costs=[], pools=[index], share_saved=_share_saved(fights)
                )
        return budgets

    def _first_sharing_uses(self, gear: Carried) -> int:
        """Return the index of the first gear that shares its uses with this, as slots do."""
        return min(self.sheet.items[gear.index].shares_uses, default=gear.index)

    def _stays_spent(self, pool_index: int) -> bool:
        """Return whether what a member spends from a pool stays spent until a rest."""
        pool = self.sheet.pools[pool_index]
        return pool.refill is None and not pool.per_turn and not pool.absorbs

    def _rest_restoring_gear(self, gear: Carried) -> int:
        """Return the kind of rest that restores the uses of some gear, or NOT_TODAY."""
        file = self.abilities.carried[self._first_sharing_uses(gear)].file
        if isinstance(file, WeaponFile):  # its uses are ammunition
            return NOT_TODAY
        if self.slot_levels[gear.index] is not None:
            return RESTS.index(self.group.file.slots_restored_by)
        if gear.kind in POWERS or file.has("restored_by"):
            return RESTS.index(file.restored_by)
        return NOT_TODAY

    def _rest_restoring_pool(self, index: int) -> int:
        """Return the kind of rest that restores a pool, or NOT_TODAY."""
        pool, file = self.sheet.pools[index], self.pool_files[index]
        if pool.kept_in >= 0:  # the pool stands for that gear's uses
            return self.gear_restored_by[pool.kept_in]
        if file is None:  # no file declares the charge of a power that recharges
            return LONG_REST
        if file.per_turn:
            return EACH_FIGHT
        if file.slots and not file.has("restored_by"):
            return RESTS.index(self.group.file.slots_restored_by)
        return RESTS.index(file.restored_by)

    def _cure(self, option: Option) -> Cure:
        """Return a healing option as a cure, with what it costs and the rest that restores that."""
        ability = option.ability
        prices = [price for price in ability.costs if self._stays_spent(price.pool)]
        fixed_pools = [price.pool for price in prices]
        effect_pools = self._pools_spent_by_effects(ability)
        rests = [self.pools_restored_by[pool] for pool in fixed_pools + effect_pools]
        amounts = [price.amount.number for price in prices if isinstance(price.amount, Number)]
        cost = max([1, *amounts])
        is_consumable = False
        has_limited_uses = ability.gear >= 0 and self.sheet.items[ability.gear].uses != UNLIMITED
        if has_limited_uses:
            rest = self.gear_restored_by[ability.gear]
            rests.append(rest)
            cost = _cost_of_use(self.abilities.carried[ability.gear])
            is_consumable = (
                rest == NOT_TODAY and self.sheet.items[ability.gear].uses < _MANY_CHARGES
            )
        return Cure(
            option=option,
            restored_by=max(rests, default=EACH_FIGHT),
            cost=cost,
            is_consumable=is_consumable,
            pays_by_the_point=bool(effect_pools) and not fixed_pools and not has_limited_uses,
        )

    def _pools_spent_by_effects(self, ability: Ability) -> list[int]:
        """Return the pools that stay spent and that an ability's `spend` effects draw on."""
        if ability.gear < 0:
            return []
        names: set[str] = set()
        for part in self.abilities.carried[ability.gear].file.models():
            if isinstance(part, EffectFile):
                names.update(map(plain, part.spend))
        return [
            index
            for index, pool in enumerate(self.sheet.pools)
            if plain(pool.name) in names and self._stays_spent(index)
        ]


def _cost_of_use(gear: Carried) -> int:
    """Return what one use of some gear counts for: a spell's level, or else 1."""
    return max(1, getattr(gear.file, "level", 1)) if gear.kind == "spell" else 1
