"""A table's fight once it has started: each entry becomes one input of a `Playthrough`."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any
from zlib import crc32

from des.agent.order import AIMS, FOLLOW, Name, Order
from des.agent.policy import PythonPolicy
from des.config.compile.agent_orders import AgentOrders
from des.config.scenario import Scenario
from des.documents.document import slug, text
from des.documents.problems import input_error, quote, unknown
from des.engine import overrulings
from des.engine.inputs import OrderFrom, OrderWanted, Playthrough, RollWanted, Seat
from des.engine.plan.lineup import Plan
from des.engine.plan.orders import Choice
from des.engine.plan.rules import Mark, Stacking
from des.engine.plan.tables import UNLIMITED
from des.engine.plan.terrain import FEET
from des.engine.state.combatant import Combatant
from des.engine.state.context import preview_context
from des.engine.state.fight import Event, Fight
from des.engine.state.lane import Lane
from des.formats import values
from des.live import entries, limits, mat
from des.live.agent_answers import AnswerRecord, RecordedPolicy

# The field of `Order` for each written key. They differ only for a Python keyword: `with_`.
_ORDER_KEYS = {field.name.rstrip("_"): field.name for field in fields(Order)}


@dataclass(frozen=True)
class Hands:
    """Whether a person plays a combatant, rolls real dice for it, and hides it from the players."""

    person: bool
    real_dice: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Stage:
    """A stage is a table's scenario as text, with the newcomers added since the stage before."""

    scenario: str
    newcomers: Sequence[str]


class Play:
    """A `Play` turns entries, which name combatants, into the engine's inputs.

    `stages` holds the text of the scenario as the fight began, and as it was after each addition,
    with the names of those added. They wait in reserve, and nothing that happens before they are
    called in depends on them. `scenario` is the last of the stages.
    """

    def __init__(
        self,
        scenario: Scenario,
        stages: Sequence[Stage],
        seed: int,
        hands: Mapping[str, Hands],
        time_only: bool,
        answers: AnswerRecord,
    ) -> None:
        """Start the fight, with the newcomers in reserve and Python agents' answers recorded."""
        reserves = [name for stage in stages for name in stage.newcomers]
        self.scenario = scenario = scenario.at_a_table(reserves)
        self.time_only = time_only
        self._index = {name: index for index, name in enumerate(scenario.built.lineup.actors)}
        self._orders: dict[int, AgentOrders] = {}  # a cache, by the index of the sheet
        self._marks = dict(scenario.built.ruleset.marks)
        _drop_triggers_of_later_stages(scenario.plan, stages)
        for sheet in {roster_entry.sheet for roster_entry in scenario.plan.recruits}:
            if isinstance(sheet.policy, PythonPolicy):
                sheet.policy = RecordedPolicy(sheet.policy, answers, self._order)
        seats = self._seats(hands)
        self.playthrough = Playthrough(scenario.plan, seed, seats=seats, logged=True)

    @property
    def fight(self) -> Fight:
        """Return the engine's fight as it stands."""
        return self.playthrough.fight

    @property
    def events(self) -> list[Event]:
        """Return the events of the fight so far."""
        assert self.fight.journal is not None
        return self.fight.journal.events

    def combatant(self, who: str) -> Combatant:
        """Return the combatant of this name, or raise an error that suggests one."""
        if who not in self._index:
            raise unknown(who, "combatant", self._index)
        return self.fight.combatants[self._index[who]]

    def asked(self) -> Lane:
        """Return the lane that is to be given an order."""
        question = self.playthrough.question
        if not isinstance(question, OrderWanted):
            raise input_error(None, "no order is wanted now")
        return self.fight.lanes[question.combatant]

    def orders_of(self, me: Combatant) -> AgentOrders:
        """Return the object that compiles a person's orders for this combatant."""
        if me.sheet.index not in self._orders:
            compiler = self.scenario.built.order_compilers[me.sheet.index]
            kind = mat.MatOrders if self.time_only else AgentOrders
            self._orders[me.sheet.index] = kind(compiler, "person", self.scenario.stand_ins)
        return self._orders[me.sheet.index]

    def answer(self, entry: entries.Answer) -> None:
        """Answer the fight's question with an order, some dice, or a yes or no."""
        match entry:
            case entries.Give():
                self.playthrough.answer(self.consider(entry))
            case entries.Roll():
                question = self.playthrough.question
                if not isinstance(question, RollWanted):
                    raise input_error(None, "no roll is wanted now")
                faces = _each_die(question, entry.dice) if entry.dice else entry.dice
                self.playthrough.answer(faces)  # None leaves the roll to the program
            case entries.Offer():
                self.playthrough.answer(entry.take)

    def overrule(self, entry: entries.Overruling | entries.Place | entries.Remove) -> None:
        """Apply a game master's ruling to the fight."""
        if isinstance(entry, entries.Stop):
            self.playthrough.overrule(overrulings.Stop(0))  # it must name a combatant; any will do
        else:
            self.playthrough.overrule(self._overruling(entry))

    def hand_over(self, hands: Mapping[str, Hands]) -> None:
        """Change who plays these combatants and who rolls their dice."""
        self.playthrough.overrule(*self._seats(hands))

    def call_in(self, hands: Mapping[str, Hands], at: entries.Point | None) -> None:
        """Bring on the newcomers that `hands` names: at the point `at`, or else at `_entrance`."""
        calls = [
            overrulings.CallIn(me.index, self._entrance(me) if at is None else self._square(at))
            for me in map(self.combatant, hands)
        ]
        self.playthrough.overrule(*self._seats(hands), *calls)

    def _entrance(self, me: Combatant) -> int:
        """Return the square where a newcomer enters.

        That is the square of a friend who is up, or else where its side began. A newcomer of a new
        side enters south of the others, at the scenario's starting distance.
        """
        terrain = self.fight.terrain
        # `posts` are a combatant's starting squares. One still in reserve has none.
        present = [other for other in self.fight.combatants if other.roster_entry.posts]
        friends = [other for other in present if other.side == me.side]
        for friend in friends:
            if friend.is_up():
                return friend.square
        if friends:
            first = friends[0]
            return first.sheet.floor.square_of(first.roster_entry.posts[0])
        fighting = [other for other in present if other.is_up()] or present
        column = sum(other.x for other in fighting) // len(fighting)
        row = max(other.y for other in fighting) + self.scenario.built.file.distance // FEET
        last_open_row = terrain.height - 2  # the field has a border of walls
        return min(row, last_open_row) * terrain.width + column

    def suggestion(self) -> Choice | None:
        """Return what the tactic of the combatant who is asked would do."""
        lane = self.asked()
        policy = lane.combatant.sheet.policy
        if isinstance(policy, PythonPolicy):  # asking one might change it, or take long
            policy = self.scenario.stand_ins.policies("default")[lane.combatant.index]
        return policy.decide(preview_context(self.fight, lane))

    def consider(self, entry: entries.Give) -> Choice | OrderFrom | None:
        """Return the choice that an order comes to, or refuse an impossible order.

        With positions off, the result may be an `OrderFrom`, which also has a square to act from.
        """
        lane = self.asked()
        order = self._order(entry.order)
        orders = self.orders_of(lane.combatant)
        if isinstance(orders, mat.MatOrders):
            return self._consider_on_mat(orders, order, entry)
        if entry.feet or entry.caught:
            raise input_error(None, "`feet` and `caught` are for a table with positions off")
        if order.do == FOLLOW:  # the person takes the tactic's suggestion
            return self.suggestion()
        return self._choice_for(order)

    def _consider_on_mat(
        self, orders: mat.MatOrders, order: Order, entry: entries.Give
    ) -> Choice | OrderFrom | None:
        """Do as `consider` does with positions off, using the entry's `feet` and `caught`."""
        me = self.asked().combatant
        if order.do == "move":
            if entry.feet is None:
                raise input_error(None, "say how many feet it moves")
            destination = mat.point_away(self.fight, me, entry.feet)
            return self._choice_for(Order("move", to=destination, gait=order.gait))
        choice = self._choice_for(order)
        if choice is None:
            return None
        has_area = choice.goal.ability.area >= 0
        if entry.caught or has_area:  # the game master says who is caught, by default the target
            caught = [self.combatant(who).index for who in entry.caught or ()]
            choice = mat.catching(choice, caught or [choice.target])
        return orders.at_distance(self.fight, me, order, choice, entry.feet)

    def _choice_for(self, order: Order) -> Choice | None:
        """Return the asked combatant's choice for an order, or refuse an impossible order."""
        lane = self.asked()
        choice = self.orders_of(lane.combatant).consider(self.fight, lane, order)
        if isinstance(choice, str):  # the reason why it is impossible
            raise input_error(None, f"{lane.combatant.name} cannot {order}: {choice}")
        return choice

    def _order(self, written: Mapping[str, object]) -> Order:
        """Build an `Order` from the keys that the page sent."""
        arguments: dict[str, Any] = {"do": ""}
        for key, value in written.items():
            if key not in _ORDER_KEYS:
                raise unknown(key, "key of an order", _ORDER_KEYS)
            # A `Name` is taken literally, where plain text might be a word such as `enemy`.
            is_name = key in AIMS and value in self._index
            arguments[_ORDER_KEYS[key]] = Name(value) if is_name else value
        return Order(**arguments)

    def _overruling(self, entry: entries.Entry) -> overrulings.Overruling:
        """Convert an entry about one combatant into the engine's overruling."""
        assert isinstance(entry, entries.OfOne)
        me = self.combatant(entry.who)
        match entry:
            case entries.Hurt(do="hurt"):
                return overrulings.Hurt(me.index, entry.amount)
            case entries.Hurt(do="heal"):
                hp = min(me.health.max_hp, me.health.hp + entry.amount)
                return overrulings.SetHitPoints(me.index, hp)
            case entries.SetHp():
                return overrulings.SetHitPoints(me.index, entry.hp)
            case entries.TemporaryHp():
                mark = self._mark(entries.GRANTED_HP)
                return overrulings.GiveMark(me.index, mark, entry.amount, UNLIMITED)
            case entries.Condition():
                lasts = UNLIMITED if entry.length is None else self._ticks(entry.length)
                return overrulings.GiveMark(me.index, self._mark(entry.name), entry.amount, lasts)
            case entries.Cure():
                return overrulings.RemoveMark(me.index, self._mark(entry.name))
            case entries.Delay():
                return overrulings.Delay(me.index, self._ticks(entry.length))
            case entries.Act():
                order = overrulings.improvised(entry.name, self._ticks(entry.length))
                return overrulings.Redirect(me.index, order)
            case entries.Rethink():
                return overrulings.Redirect(me.index, None)
            case entries.Place():
                return overrulings.Place(me.index, self._square(entry.at))
        return overrulings.SendOff(me.index)  # only `Remove` is left

    def _seats(self, hands: Mapping[str, Hands]) -> list[Seat]:
        """Convert who plays each combatant into the engine's form."""
        return [Seat(self._index[who], hand.person, hand.real_dice) for who, hand in hands.items()]

    def _square(self, at: entries.Point) -> int:
        """Return the square at a point in feet, or refuse one that is off the field."""
        square = self.fight.terrain.square_at(*at)
        if square < 0:
            raise input_error(None, f"{list(at)} is off the field")
        return square

    def _ticks(self, length: str | int) -> int:
        """Convert a length such as "2s" or "1 round" to ticks, within the limit."""
        ticks = self.scenario.built.ruleset.ticks(values.time(text(str(length), None)))
        if not 1 <= ticks <= limits.AMOUNT:
            cause = f"{quote(length)} is not from 1 tick to the limit of {limits.AMOUNT:,}"
            raise input_error(None, cause)
        return ticks

    def _mark(self, name: str) -> Mark:
        """Return the ruleset's mark of this name, or else a reminder: a mark with no effect.

        A reminder is made once and kept, so that a later `cure` finds the same mark.
        """
        if slug(name) not in self._marks:
            self._marks[slug(name)] = Mark(
                name=slug(name),
                key=crc32(slug(name).encode()),
                changes=[None] * len(self.scenario.built.ruleset.changed_stats),
                pace=0,
                helpless=False,
                incapacitates=False,
                flees=False,
                keeps_away=False,
                spares_giver=False,
                forbids=[],
                forbids_spells=False,
                on_target=False,
                ends_on=[],
                stacking=Stacking.REPLACE,
                most=limits.AMOUNT,
                triggers=[],
                quiet=False,
            )
        return self._marks[slug(name)]


def _each_die(question: RollWanted, dice: list[int]) -> list[int]:
    """Return the face of each die, from the numbers that a person typed.

    Where only the sum counts, the person may type that alone: 11 for 3d6 becomes [3, 4, 4].
    """
    count = question.count
    is_total = len(dice) == 1 and question.summed
    if not is_total:
        return dice
    total = dice[0]
    if not count <= total <= count * question.faces:
        return dice  # an impossible total is left for the engine to refuse
    return [(total + index) // count for index in range(count)]  # as even as can be


def _drop_triggers_of_later_stages(plan: Plan, stages: Sequence[Stage]) -> None:
    """Remove the triggers that a newcomer brought from the combatants who came before it.

    Otherwise adding a newcomer could change the part of the fight that has been played.
    """
    if len(stages) == 1:
        return
    triggers_by_stage = [
        set(json.loads(stage.scenario)["ruleset"].get("triggers", ())) for stage in stages
    ]
    stage_of = {name: index for index, stage in enumerate(stages) for name in stage.newcomers}
    for roster_entry in plan.recruits:
        own_stage = stage_of.get(roster_entry.name, 0)
        added_later = triggers_by_stage[-1] - triggers_by_stage[own_stage]
        roster_entry.sheet.triggers = [
            trigger for trigger in roster_entry.sheet.triggers if trigger.name not in added_later
        ]
