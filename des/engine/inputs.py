"""The one door for what comes from outside: orders, answers to offers, real dice and overrulings.

A fight is its plan, its seed and its inputs. It is played until it needs an input that it has not
been given, and then it stops and asks. Undoing drops the last input and plays again.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import final

from mypy_extensions import mypyc_attr

from des.engine.arrivals import create_fight, place_starters
from des.engine.fork import fork
from des.engine.overrulings import Overruling, Place, SetHitPoints, Stop
from des.engine.people import Outsider, Person
from des.engine.plan.dice import Purpose
from des.engine.plan.formulas import FightError
from des.engine.plan.lineup import Plan
from des.engine.plan.orders import Choice, Wake
from des.engine.plan.rules import Offer
from des.engine.referee import take_step, waiting_for_answer
from des.engine.rules.offers import is_usual
from des.engine.state.context import Context, preview_context
from des.engine.state.fight import Fight, Journal
from des.engine.state.lane import Lane
from des.engine.state.tick import Step
from des.engine.time import questions, waiting


@final
@dataclass(frozen=True)
class Seat:
    """Whether a person or its own agent plays a combatant, and whether its dice are real."""

    combatant: int
    by_person: bool
    real_dice: bool


@final
@dataclass(frozen=True)
class OrderFrom:
    """An order that is carried out from this square, where the game master puts the combatant."""

    square: int
    choice: Choice


Input = Choice | OrderFrom | bool | list[int] | None
Ruling = Overruling | Seat


@final
@dataclass(frozen=True)
class OrderWanted:
    """Answer with a choice that `consider` gave, or None to wait or to carry on."""

    combatant: int


@final
@dataclass(frozen=True)
class OfferMade:
    """Answer with True or False."""

    combatant: int
    offer: str


@final
@dataclass(frozen=True)
class RollWanted:
    """Answer with the face of each die, or None to have them rolled."""

    combatant: int
    purpose: str
    count: int
    faces: int
    summed: bool = field(default=False, compare=False)  # only their total counts


Question = OrderWanted | OfferMade | RollWanted


@mypyc_attr(native_class=False)
class _Unanswered(Exception):
    """Leaves a rule in mid-formula. The fight is played again once there is an answer."""


@final
@dataclass(frozen=True)
class _Entry:
    """The answer to a question, or rulings that are made after so many of the referee's steps."""

    question: Question | None
    answer: Input
    step: int
    rulings: list[Ruling]


@final
@dataclass(frozen=True)
class _Checkpoint:
    """A fight to play on from, so that going back costs no more late in a fight than early."""

    fight: Fight
    used: int
    steps: int
    events: int
    rollers: frozenset[int]


@final
class Playthrough:
    """A fight that stops to ask for what comes from outside, and that can be undone.

    `choosers` are the combatants whose orders come from outside, and `rollers` those whose dice do.

    `seats` do the same for people, who are asked only what is worth their while.

    `question` is what the fight waits for, or None once it is over. At a roll or an offer, `fight`
    has stopped in mid-rule: it is there to be looked at, and `at_rest` gives one to fork.
    """

    def __init__(
        self,
        plan: Plan,
        seed: int,
        number: int = 0,
        *,
        choosers: Iterable[int] = (),
        rollers: Iterable[int] = (),
        seats: Iterable[Seat] = (),
        reacts_to: Iterable[Wake] = (),
        asks_offers: bool = True,
        logged: bool = False,
        name: str = "outside",
    ) -> None:
        self.plan = plan
        self.seed = seed
        self.number = number
        self.asks_offers = asks_offers
        self.question: Question | None = None
        self._choosers = list(choosers)
        self._outsider = Outsider(name, list(reacts_to), self._accepts)
        self._rollers = self._first_rollers = frozenset(rollers)
        self._seats = list(seats)
        self._logged = logged
        self._entries: list[_Entry] = []
        self._undoings: list[tuple[int, list[_Entry]]] = []  # entries to keep, and those to add
        self._checkpoints: list[_Checkpoint] = []
        self._used = self._steps = 0
        self._rest = (0, 0)  # the entries used and the steps taken, when it was last between waves
        self._last = (0, 0)  # the same, before its latest step
        self._has_landed = False  # some effect has been applied since it was between waves
        self._is_guessing = False  # what has no answer is left to the program
        self.fight = self._line_up()
        self._play()

    @property
    def inputs(self) -> list[Input]:
        """Return the answers so far."""
        return [entry.answer for entry in self._entries if entry.question is not None]

    def answer(self, given: object) -> None:
        """Answer the question, and play on to the next.

        An answer that does not fit changes nothing.
        """
        question = self.question
        if question is None:
            raise FightError("the fight is over")
        checked = _checked(question, given)
        self._undoings.append((len(self._entries), []))
        try:
            self._take(question, checked)
        except FightError:
            self.undo()
            raise

    def overrule(self, *rulings: Ruling) -> None:
        """Make a game master's rulings, and play on.

        If a wave is being rolled they come before it, and the dice that were given still count.

        If the fight is over they come just before its end, which they may put off.
        Rulings that cannot be made are refused, and change nothing.
        """
        used, entry = self._place_for(list(rulings))
        given = self._entries[used:]
        self._undoings.append((used, given.copy()))
        try:
            self._go_back(used, [entry])
            while again := [one for one in given if one.question and one.question == self.question]:
                given.remove(again[0])
                self._take(again[0].question, again[0].answer)
        except FightError:
            self.undo()
            raise

    def undo(self) -> None:
        """Take back the last answer or rulings, and play the fight again up to that point."""
        if not self._undoings:
            raise FightError("there is nothing to undo")
        kept, entries = self._undoings.pop()
        self._go_back(kept, entries)

    def at_rest(self) -> Fight | None:
        """Return a fork of the fight as it last was between two waves, or None during the opening
        rolls.
        """
        used, step = self._rest
        if isinstance(self.question, OrderWanted) or self.question is None:
            return fork(self.fight)
        if not step:
            return None
        self._rewind(used)
        self._is_guessing = True  # a ruling there may wait on a roll
        try:
            self._play(max([step, *[entry.step for entry in self._entries[used:]]]))
            return fork(self.fight)
        finally:
            self._is_guessing = False
            self._rewind(used)
            self._play()

    def _place_for(self, rulings: list[Ruling]) -> tuple[int, _Entry]:
        """Return how many entries to keep, and the one to put after them."""
        if self.question is None:
            if self.fight.score.reason == "stopped" or any(isinstance(r, Stop) for r in rulings):
                raise FightError("the fight is over")
            return self._last[0], _Entry(None, None, self._last[1], rulings)
        used, step = self._rest
        overrules = any(isinstance(ruling, Overruling) for ruling in rulings)
        if overrules and not step:
            raise FightError("the opening rolls come first")
        if self._has_landed and any(isinstance(ruling, SetHitPoints) for ruling in rulings):
            raise FightError("an attack is being resolved: answer this first")
        for at in reversed(range(used, len(self._entries))):
            if (unsettled := self._entries[at]).question is None:
                if overrules:
                    raise FightError("the last overruling is being settled: answer this first")
                both = [*unsettled.rulings, *rulings]
                both.sort(key=lambda ruling: isinstance(ruling, Overruling))  # seats first
                return at, _Entry(None, None, unsettled.step, both)
        return used, _Entry(None, None, step, rulings)

    def _take(self, question: Question | None, given: Input) -> None:
        """Record an answer and play on.

        A roll or an offer stopped in mid-rule, so that is played again.
        """
        self._entries.append(_Entry(question, given, 0, []))
        if not isinstance(question, OrderWanted):
            self._rewind(len(self._entries))
        self._play()

    def _go_back(self, kept: int, entries: list[_Entry]) -> None:
        """Replace the inputs after the first `kept` with these, and play the fight again."""
        self._entries[kept:] = entries
        self._rewind(kept)
        self._play()

    def _rewind(self, used: int) -> None:
        """Go back to the last checkpoint that rests on no more than so many entries, or to the
        start.
        """
        checkpoints, journal = self._checkpoints, self.fight.journal
        while checkpoints and checkpoints[-1].used > used:
            checkpoints.pop()
        if not checkpoints or journal is None:
            self._used, self._steps, self._rollers = 0, 0, self._first_rollers
            self.fight = self._line_up()
            return
        self._play_on_from(checkpoints[-1], journal)

    def _play_on_from(self, last: _Checkpoint, journal: Journal) -> None:
        """Make a fork of a checkpoint the current fight, with the events that had been logged by
        then.
        """
        self._used, self._steps, self._rollers = last.used, last.steps, last.rollers
        self.fight = fork(last.fight)
        self.fight.journal = Journal(0, self.number)
        self.fight.journal.events = journal.events[: last.events]

    def _line_up(self) -> Fight:
        """Return a new fight, with the outside policies and the real dice in place."""
        journal = Journal(0, self.number) if self._logged else None
        by_hand = self._roll_by_hand if self._rollers or self._seats else None
        fight = create_fight(self.plan, self.seed, self.number, journal, by_hand)
        for index in self._choosers:
            fight.hand_over(fight.combatants[index], self._outsider)
        for seat in self._seats:
            self._seat(fight, seat)
        return fight

    def _play(self, until_step: int = -1) -> None:
        """Play on until a question has no answer, the fight is over, or `until_step` steps are
        taken.
        """
        self.question = None
        try:
            while not (fight := self.fight).score.reason:
                is_at_rest = fight.tick.step is Step.NONE and not fight.tick.fired
                if (is_at_rest and self._pause(fight)) or self._rule(fight):
                    continue
                if self._steps == until_step:
                    return
                self._last = (self._used, self._steps)
                self._has_landed = self._has_landed or fight.tick.step is Step.ROLLED
                if not self._steps:
                    place_starters(fight)
                elif not take_step(fight):
                    lane = waiting_for_answer(fight)
                    assert lane is not None
                    self._hear(fight, lane)
                self._steps += 1
        except _Unanswered:
            return

    def _pause(self, fight: Fight) -> bool:
        """Note a point between two waves, and keep a checkpoint there if one is due.

        Return whether it was.
        """
        used, steps, journal = self._used, self._steps, fight.journal
        self._rest, self._has_landed = (used, steps), False
        is_new = not self._checkpoints or self._checkpoints[-1].used < used
        if self._seats and journal is not None and steps and is_new:
            # A fork may log a tick's phases in another order. So play always goes on in one,
            # and a fight that has come back here reads the same as one that never left.
            fight.journal = None
            last = _Checkpoint(fight, used, steps, len(journal.events), self._rollers)
            self._checkpoints.append(last)
            self._play_on_from(last, journal)
            return True
        return False

    def _rule(self, fight: Fight) -> bool:
        """Make any rulings that are due before the next step, and give True if there were some."""
        if self._used == len(self._entries):
            return False
        entry = self._entries[self._used]
        if entry.question is not None or entry.step != self._steps:
            return False
        self._used += 1
        for ruling in entry.rulings:
            if isinstance(ruling, Seat):
                self._seat(fight, ruling)
            else:
                ruling.make(fight, fight.combatants[ruling.combatant])
        return True

    def _seat(self, fight: Fight, seat: Seat) -> None:
        """Hand a combatant to a person or back to its agent, and say whether it rolls real dice."""
        me, mine = fight.combatants[seat.combatant], frozenset([seat.combatant])
        self._rollers = self._rollers | mine if seat.real_dice else self._rollers - mine
        if not seat.by_person:
            # By its dice and not its index, which a newcomer to an earlier side would shift.
            fight.hand_over(
                me, me.sheet.policy.enlist(self.seed, self.number, me.roster_entry.dice)
            )
        elif not isinstance(fight.policies[me.index], Person):
            fight.hand_over(me, Person(self._accepts))
            me.script.skip(len(me.sheet.script))
        waiting.come_round(fight, me)  # its last policy may have stopped asking

    def _hear(self, fight: Fight, lane: Lane) -> None:
        """Give the referee a lane's answer: its policy's own, or else the next input."""
        me, policy = lane.combatant, fight.policy_of(lane)
        assert isinstance(policy, Outsider)
        if policy.goes_without_asking(fight, lane):
            choice = policy.decide(preview_context(fight, lane))
        else:
            given = self._next_input(OrderWanted(me.index))
            if isinstance(given, OrderFrom):
                Place(me.index, given.square).make(fight, me)
                given = given.choice
            choice = given if isinstance(given, Choice) else None
        fight.hand_over(me, policy.after(fight, lane, choice))
        questions.answer(fight, lane, choice)

    def _next_input(self, question: Question) -> Input:
        """Return the next recorded answer or, if there is none, stop the fight to ask this
        question.
        """
        if self._used == len(self._entries):
            if self._is_guessing:
                return None
            self.question = question
            raise _Unanswered
        self._used += 1
        return self._entries[self._used - 1].answer

    def _accepts(self, context: Context, offer: Offer) -> bool:
        """Return whether a person takes an offer, asking only if offers are to be asked."""
        if not self.asks_offers:
            return is_usual(context, offer)
        return self._next_input(OfferMade(context.me.index, offer.name)) is True

    def _roll_by_hand(
        self, roller: int, purpose: Purpose, count: int, faces: int, summed: bool
    ) -> list[int] | None:
        """Return the real dice for this roll, or None if the fight is to roll them itself."""
        if roller not in self._rollers:
            return None
        dice = self._next_input(RollWanted(roller, purpose.name, count, faces, summed))
        return dice.copy() if isinstance(dice, list) else None


def _checked(question: Question, given: object) -> Input:
    """Return an answer if it fits the question, and otherwise raise an error that says what is
    wanted.
    """
    if isinstance(question, OrderWanted):
        if given is None or isinstance(given, Choice | OrderFrom):
            return given
        raise FightError("an order is wanted")
    if isinstance(question, OfferMade):
        if isinstance(given, bool):
            return given
        raise FightError(f"{question.offer} is on offer: answer yes or no")
    if given is None:
        return None
    dice: list[object] = given if isinstance(given, list) else []
    shown = [die for die in dice if type(die) is int and 1 <= die <= question.faces]
    if len(dice) == len(shown) == question.count:
        return shown
    wanted = f"{question.count}d{question.faces}"
    raise FightError(f"{wanted} is wanted: give each die, from 1 to {question.faces}")
