"""This module works out, once, all that passes between the fights of a day."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, replace

from des.config.compile.abilities import Abilities, Carried
from des.config.compile.build import Built
from des.config.compile.uses import slot_levels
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
from des.engine.plan.lineup import Plan, Sheet
from des.engine.plan.tables import UNLIMITED
from des.engine.state.day import Budget, Savings
from des.engine.utility.evaluator import Evaluator
from des.formats.effect_file import RESTS
from des.formats.scenario_file import POWERS, WeaponFile

MemberKey = tuple[str, str]  # the name of a side, and that of one of its members

# See `Savings`. With a higher EASY, a party loses some fights that only looked safe.
EASY = 0.02
DIRE = 0.6
BADLY_HURT = 1 / 3
_MANY_CHARGES = 10  # an item with this many, such as a wand, is used as freely as a spell
_USUAL_MINUTES = {SHORT_REST: 60, LONG_REST: 480}  # in a game that does not say


@dataclass(frozen=True)
class Rest:
    """A short or a long rest."""

    name: str  # "short rest" or "long rest"
    kind: int  # SHORT_REST or LONG_REST
    seconds: float
    restores_max_hp: bool


@dataclass(frozen=True)
class Stage:
    """One fight of a day, and the time after it."""

    name: str
    plan: Plan
    evaluator: Evaluator
    places: list[int]  # by combatant: its index among everyone in the day
    travellers: list[PartyMember]  # in the same order in every fight
    party: int  # the index of the side whose defeat ends the day
    savings: Savings | None
    rests: list[Rest]
    seconds_after: float  # until the next fight, besides the rests


@dataclass(frozen=True)
class BuiltFight:
    """One compiled fight of a day, with what the day says of it."""

    built: Built
    names_in_day: dict[MemberKey, str]
    rests: list[str]


def build_stages(
    everyone: Built, fights: list[BuiltFight], travellers: set[MemberKey], diagnostics: Diagnostics
) -> list[Stage]:
    """Return the day's fights, ready to be played in turn.

    A name that several fights use is made to stand for all of its bearers in `everyone`.
    """
    groups_in_day = {_key_of(everyone, group): group for group in everyone.lineup.groups}
    own_keys = [key for key, group in groups_in_day.items() if key in travellers and group.actors]
    own_keys = [key for key in own_keys if not groups_in_day[key].file.summoned]
    party_groups = [groups_in_day[key] for key in own_keys]
    heroes = [group for group in party_groups if group.side_file.players] or party_groups
    party = everyone.lineup.sides[heroes[0].side if heroes else 0]
    rests = [[_rest(fight.built, name) for name in fight.rests] for fight in fights]
    stages = []
    for number, fight in enumerate(fights):
        built = fight.built
        places = []
        for group in built.lineup.groups:
            side, name = key = _key_of(built, group)
            indexes = groups_in_day[side, fight.names_in_day[key]].indexes
            places += indexes
            for alias in (name, f"{side}.{name}"):
                everyone.lineup.add_to_name(alias, indexes)
        numbers = {_key_of(built, group): index for index, group in enumerate(built.lineup.groups)}
        blocks = [
            _Block(built, numbers[key], groups_in_day[key], _fights_until(rests[number:]))
            for key in own_keys
        ]
        evaluator = built.order_compilers[0].options.evaluator
        following = fights[number + 1].built if number + 1 < len(fights) else None
        if following is not None:
            _warn_of_lost_marks(built, following, diagnostics)
        stage = Stage(
            name=str(built.file.name),
            plan=built.plan,
            evaluator=evaluator,
            places=places,
            travellers=[traveller for block in blocks for traveller in block.travellers()],
            party=built.lineup.sides.index(party),
            savings=_savings(blocks, evaluator) if built.file.saves_resources else None,
            rests=rests[number],
            seconds_after=0.0 if following is None else _seconds_before(following),
        )
        stages.append(stage)
    return stages


def _key_of(built: Built, group: MemberGroup) -> MemberKey:
    """Return the names under which a group is written."""
    side = built.lineup.sides[group.side]
    is_as_written = group.name in group.side_file.members
    return side, group.name if is_as_written else group.name.removeprefix(f"{side}.")


def _rest(built: Built, length: str) -> Rest:
    """Return a "short" or a "long" rest, as a fight's rules have it."""
    kind = SHORT_REST if length == "short" else LONG_REST

    def number(term: str, default: int) -> int:
        return built.ruleset.scope.whole(built.ruleset.term_or(term, str(default)), least=0)

    minutes = number(f"{length}_rest_minutes", _USUAL_MINUTES[kind])
    restores_max_hp = kind == LONG_REST and number("long_rest_restores_max_hp", 0) != 0
    return Rest(f"{length} rest", kind, 60.0 * minutes, restores_max_hp)


def _seconds_before(built: Built) -> float:
    """Return a fight's `time_between`."""
    clock = built.plan.clock
    return float(
        built.file.time_between.exact(clock.native, built.ruleset.file.round) * clock.native
    )


def _fights_until(rests: list[list[Rest]]) -> list[int]:
    """Return how many fights there are until a resource is back, by when it comes back.

    `rests` has those after this fight, and after each later one.
    """
    longest = [max((rest.kind for rest in after), default=EACH_FIGHT) for after in rests]
    return [
        next((count for count, kind in enumerate(longest, 1) if kind >= comes_back), len(rests))
        for comes_back in range(len(RESTS))
    ]


def _share_saved(fights: int) -> float:
    """Return the share of a resource to keep, if it has to last so many `fights`."""
    return (fights - 1) / fights


def _warn_of_lost_marks(earlier: Built, later: Built, diagnostics: Diagnostics) -> None:
    """Warn of each condition that one fight's rules have, and the next one's lack."""
    for name, mark in earlier.plan.marks.items():
        if name not in later.plan.marks and not mark.quiet:
            diagnostics.warn(
                f"the rules of {quote(later.file.name)} have no {quote(name)},"
                f" so that condition does not last past {quote(earlier.file.name)}"
            )


def _savings(blocks: list[_Block], evaluator: Evaluator) -> Savings | None:
    """Return what the party saves in one fight, or None if it has nothing to save."""
    of_gear: dict[int, dict[int, Budget]] = {}
    of_pools: dict[int, dict[int, Budget]] = {}
    for block in blocks:
        for index in block.group.indexes:
            gear, pools = block.budgets()
            if gear or pools:
                of_gear[index], of_pools[index] = gear, pools
    if not of_gear:
        return None
    return Savings(
        gear_budgets=of_gear,
        pool_budgets=of_pools,
        threat=evaluator.threat,
        easy_danger=EASY,
        dire_danger=DIRE,
        badly_hurt=BADLY_HURT,
    )


class _Block:
    """The stat block of a member who is in every fight, as one fight has compiled it."""

    def __init__(
        self, built: Built, number: int, in_day: MemberGroup, fights_until: list[int]
    ) -> None:
        """Work out when each piece of the block's gear, and each of its pools, comes back."""
        self.options = built.order_compilers[number].options
        self.abilities: Abilities = built.order_compilers[number].abilities
        self.group = self.abilities.group
        self.sheet: Sheet = built.plan.recruits[self.group.first].sheet
        self.fights_until = fights_until
        self.enters_with = {slug(condition.mark) for condition in in_day.file.conditions}
        carried = self.abilities.carried
        self.slot_levels = slot_levels(
            self.group.file, [(gear.file, gear.kind) for gear in carried]
        )
        self.pool_files = [self.abilities.ruleset.file.pools.get(p.name) for p in self.sheet.pools]
        self.gear_comes_back = [self._gear_comes_back(gear) for gear in carried]
        self.pools_come_back = [
            self._pool_comes_back(index) for index in range(len(self.pool_files))
        ]

    def travellers(self) -> list[PartyMember]:
        """Return the engine's record of each combatant who has this stat block."""
        ruleset = self.abilities.ruleset
        lingering = {}
        for key, file in ruleset.mark_files.items():
            mark = ruleset.marks[key]
            if file.lingers or (key in self.enters_with and not mark.ends_on):
                lingering[mark.name] = file.recovers
        first = PartyMember(
            index=self.group.first,
            cures=self._cures(),
            gear_restored_by=self.gear_comes_back,
            pools_restored_by=self.pools_come_back,
            rest_fills_pool=[file is None or not file.has("start") for file in self.pool_files],
            lingering=lingering,
        )
        return [replace(first, index=index) for index in self.group.indexes]

    def budgets(self) -> tuple[dict[int, Budget], dict[int, Budget]]:
        """Return the budget of each piece of gear and of each pool that has to last, by index.

        All the spells that come back together share one, in which a use counts for its level.
        """
        shared: dict[tuple[int, Hashable], list[Carried]] = defaultdict(list)
        for gear in self.abilities.carried:
            item = self.sheet.items[gear.index]
            if item.spell and item.uses != UNLIMITED:
                fights = self.fights_until[self.gear_comes_back[gear.index]]
                shared[fights, "spells" if gear.kind == "spell" else self._holder(gear)].append(
                    gear
                )
        of_gear: dict[int, Budget] = {}
        for (fights, _), all_gear in shared.items():
            if fights > 1:
                weights = {self._holder(gear): self._weight(gear) for gear in all_gear}
                budget = Budget(list(weights), list(weights.values()), [], _share_saved(fights))
                of_gear |= {gear.index: budget for gear in all_gear}
        of_pools: dict[int, Budget] = {}
        for index, pool in enumerate(self.sheet.pools):
            fights = self.fights_until[self.pools_come_back[index]]
            if pool.kept_in in of_gear:
                of_pools[index] = of_gear[pool.kept_in]
            elif pool.kept_in < 0 and fights > 1 and self._runs_out(index):
                of_pools[index] = Budget([], [], [index], _share_saved(fights))
        return of_gear, of_pools

    def _holder(self, gear: Carried) -> int:
        """Return the index of the first gear that has the same uses as this."""
        return min(self.sheet.items[gear.index].shares_uses, default=gear.index)

    def _weight(self, gear: Carried) -> int:
        """Return how dear a use of some gear is: a spell's level, or else 1."""
        return max(1, getattr(gear.file, "level", 1)) if gear.kind == "spell" else 1

    def _runs_out(self, index: int) -> bool:
        """Return whether what is spent from a pool stays spent until a rest."""
        pool = self.sheet.pools[index]
        return pool.refill is None and not pool.per_turn and not pool.absorbs

    def _gear_comes_back(self, gear: Carried) -> int:
        """Return when the uses of some gear come back."""
        file = self.abilities.carried[self._holder(gear)].file
        if isinstance(file, WeaponFile):
            return NOT_TODAY
        if self.slot_levels[gear.index] is not None:
            return RESTS.index(self.group.file.slots_restored_by)
        if gear.kind in POWERS or file.has("restored_by"):
            return RESTS.index(file.restored_by)
        return NOT_TODAY

    def _pool_comes_back(self, index: int) -> int:
        """Return when a pool is restored."""
        pool, file = self.sheet.pools[index], self.pool_files[index]
        if pool.kept_in >= 0:
            return self.gear_comes_back[pool.kept_in]
        if file is None or file.per_turn:  # the first is the charge of a power that recharges
            return LONG_REST if file is None else EACH_FIGHT
        if file.slots and not file.has("restored_by"):
            return RESTS.index(self.group.file.slots_restored_by)
        return RESTS.index(file.restored_by)

    def _cures(self) -> list[Cure]:
        """Return each way in which the member can heal itself or a friend."""
        cures = []
        for option in self.options.everything:
            ability = option.ability
            if not ability.heals or ability.harmful:
                continue
            spent = [cost.pool for cost in ability.costs if self._runs_out(cost.pool)]
            comes_back = [self.pools_come_back[pool] for pool in spent]
            weight, is_consumed = 1, False
            if ability.gear >= 0 and self.sheet.items[ability.gear].uses != UNLIMITED:
                gear = self.abilities.carried[ability.gear]
                comes_back.append(self.gear_comes_back[gear.index])
                weight = self._weight(gear)
                has_few_uses = self.sheet.items[gear.index].uses < _MANY_CHARGES
                is_consumed = has_few_uses and comes_back[-1] == NOT_TODAY
            soonest = max(comes_back, default=EACH_FIGHT)
            cures.append(
                Cure(
                    option=option,
                    restored_by=soonest,
                    cost=weight,
                    is_consumable=is_consumed,
                    pays_by_the_point=False,
                )
            )
        return cures
