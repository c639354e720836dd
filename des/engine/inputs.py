"""All that comes from outside enters here: orders, answers to offers, real dice and rulings.

A fight is its plan, its seed and its inputs. It is played until it needs an input that it has not
been given, and then it stops and asks. Undoing drops the last input and plays again.

An *entry* is one recorded input. A *step* is one call of the referee's `take_step`. The fight is
*at rest* between two waves, when no rule is half played.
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
    """A seat says whether a person plays a combatant, and whether its dice are real ones."""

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
    """The fight wants an order: a choice that `consider` gave, or None to wait or carry on."""

    combatant: int


@final
@dataclass(frozen=True)
class OfferMade:
    """The fight asks whether a combatant takes an offer. The answer is True or False."""

    combatant: int
    offer: str


@final
@dataclass(frozen=True)
class RollWanted:
    """The fight wants a roll: the face of each die, or None to have the program roll them."""

    combatant: int
    purpose: str
    count: int
    faces: int
    summed: bool = field(default=False, compare=False)  # only their total counts


Question = OrderWanted | OfferMade | RollWanted


@mypyc_attr(native_class=False)
class _Unanswered(Exception):
    """This stops play, even in mid-formula, when a question has no recorded answer yet."""


@final
@dataclass(frozen=True)
class _Entry:
    """One recorded input: the answer to a question or, with no question, a list of rulings."""

    question: Question | None
    answer: Input
    step: int  # rulings are made after this many of the referee's steps
    rulings: list[Ruling]


@final
@dataclass(frozen=True)
class _Checkpoint:
    """A saved fight to replay from, so that an undo costs no more late in a fight than early."""

    fight: Fight
    used: int  # how many entries had been played
    steps: int  # how many steps the referee had taken
    events: int  # how many events had been logged
    rollers: frozenset[int]  # the combatants whose dice came from outside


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
        """Set up fight `number` of the batch with this seed, and play to its first question.

        `name` and `reacts_to` are those of the choosers' policy. Without `asks_offers`, offers are
        taken or left as the ruleset advises.
        """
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
        self._entries: list[_Entry] = []  # every input so far, in order
        # For each undo: how many entries to keep, and the entries to put after them.
        self._undo_stack: list[tuple[int, list[_Entry]]] = []
        self._checkpoints: list[_Checkpoint] = []
        self._entries_played = 0  # how many of the entries have been played
        self._steps_taken = 0  # how many steps the referee has taken
        self._last_rest = (
            0,
            0,
        )  # `_entries_played` and `_steps_taken`, when last between two waves
        self._before_last_step = (0, 0)  # the same two, before the latest step
        self._has_landed = False  # an effect has been applied since `_last_rest`
        self._is_guessing = False  # the program answers whatever has no recorded answer
        self.fight = self._new_fight()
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
        checked = _checked_answer(question, given)
        self._undo_stack.append((len(self._entries), []))  # an undo keeps just the earlier entries
        try:
            self._record_answer(question, checked)
        except FightError:
            self.undo()
            raise

    def overrule(self, *rulings: Ruling) -> None:
        """Make a game master's rulings, and play on.

        If a wave is being rolled they come before it, and the dice that were given still count. If
        the fight is over they come just before its end, which they may put off. Rulings that cannot
        be made are refused, and change nothing.
        """
        used, entry = self._entry_for_rulings(list(rulings))
        displaced = self._entries[used:]
        self._undo_stack.append((used, displaced.copy()))
        try:
            self._replace_inputs(used, [entry])
            self._reuse_answers(displaced)
        except FightError:
            self.undo()
            raise

    def undo(self) -> None:
        """Take back the last answer or rulings, and play the fight again up to that point."""
        if not self._undo_stack:
            raise FightError("there is nothing to undo")
        kept, entries = self._undo_stack.pop()
        self._replace_inputs(kept, entries)

    def at_rest(self) -> Fight | None:
        """Return a fork of the fight as it last was between two waves.

        Return None during the opening rolls.
        """
        used, step = self._last_rest
        if isinstance(self.question, OrderWanted) or self.question is None:
            return fork(self.fight)
        if not step:  # the referee has yet to take a step
            return None
        # The fight has stopped in mid-rule. Replay it to the last rest, fork it, and come back.
        self._rewind(used)
        self._is_guessing = True  # a ruling there may wait on a roll
        try:
            ruling_steps = [entry.step for entry in self._entries[used:]]
            self._play(until_step=max([step, *ruling_steps]))
            return fork(self.fight)
        finally:
            self._is_guessing = False
            self._rewind(used)
            self._play()

    def _reuse_answers(self, entries: list[_Entry]) -> None:
        """Give old answers again, for as long as the fight asks questions that they answered.

        A ruling rewinds the fight, and this spares people from entering the same dice twice. Each
        entry is removed from the list as it is used.
        """
        while self.question is not None:
            matching = [entry for entry in entries if entry.question == self.question]
            if not matching:
                return
            entry = matching[0]
            entries.remove(entry)
            self._record_answer(entry.question, entry.answer)

    def _entry_for_rulings(self, rulings: list[Ruling]) -> tuple[int, _Entry]:
        """Return how many entries come before these rulings, and a new entry that holds them.

        Raise a FightError if they cannot be made at this point of the fight.
        """
        if self.question is None:  # the fight has ended, so they go before its last step
            is_stop = any(isinstance(ruling, Stop) for ruling in rulings)
            if is_stop or self.fight.score.reason == "stopped":
                raise FightError("the fight is over")
            used, step = self._before_last_step
            return used, _Entry(question=None, answer=None, step=step, rulings=rulings)
        used, step = self._last_rest
        overrules = any(isinstance(ruling, Overruling) for ruling in rulings)
        if overrules and not step:  # nobody has been placed on the field yet
            raise FightError("the opening rolls come first")
        if self._has_landed and any(isinstance(ruling, SetHitPoints) for ruling in rulings):
            raise FightError("an attack is being resolved: answer this first")
        for index in reversed(range(used, len(self._entries))):
            entry = self._entries[index]
            if entry.question is None:  # earlier rulings, which are still being settled
                if overrules:
                    raise FightError("the last overruling is being settled: answer this first")
                merged = [*entry.rulings, *rulings]
                merged.sort(key=lambda ruling: isinstance(ruling, Overruling))  # seats first
                return index, _Entry(question=None, answer=None, step=entry.step, rulings=merged)
        return used, _Entry(question=None, answer=None, step=step, rulings=rulings)

    def _record_answer(self, question: Question | None, given: Input) -> None:
        """Record an answer and play on.

        A roll or an offer stopped the fight in mid-rule, so the fight is first rewound.
        """
        self._entries.append(_Entry(question, given, step=0, rulings=[]))
        if not isinstance(question, OrderWanted):
            self._rewind(len(self._entries))
        self._play()

    def _replace_inputs(self, kept: int, entries: list[_Entry]) -> None:
        """Replace the inputs after the first `kept` with these, and play the fight again."""
        self._entries[kept:] = entries
        self._rewind(kept)
        self._play()

    def _rewind(self, used: int) -> None:
        """Go back to the last checkpoint within the first `used` entries, or else to the start."""
        checkpoints = self._checkpoints
        journal = self.fight.journal
        while checkpoints and checkpoints[-1].used > used:
            checkpoints.pop()
        if not checkpoints or journal is None:  # only a logged fight has checkpoints
            self._entries_played = 0
            self._steps_taken = 0
            self._rollers = self._first_rollers
            self.fight = self._new_fight()
            return
        self._play_on_from(checkpoints[-1], journal)

    def _play_on_from(self, checkpoint: _Checkpoint, journal: Journal) -> None:
        """Make a fork of a checkpoint the current fight, with the events logged up to then."""
        self._entries_played = checkpoint.used
        self._steps_taken = checkpoint.steps
        self._rollers = checkpoint.rollers
        self.fight = fork(checkpoint.fight)
        self.fight.journal = Journal(variant=0, fight=self.number)
        self.fight.journal.events = journal.events[: checkpoint.events]

    def _new_fight(self) -> Fight:
        """Return a new fight, with the outside policies and the real dice in place."""
        journal = Journal(variant=0, fight=self.number) if self._logged else None
        by_hand = self._roll_by_hand if self._rollers or self._seats else None
        fight = create_fight(self.plan, self.seed, self.number, journal, by_hand)
        for index in self._choosers:
            fight.hand_over(fight.combatants[index], self._outsider)
        for seat in self._seats:
            self._apply_seat(fight, seat)
        return fight

    def _play(self, until_step: int | None = None) -> None:
        """Play until a question has no answer, the fight ends, or step `until_step` is reached."""
        self.question = None
        try:
            while not self.fight.score.reason:
                fight = self.fight
                is_at_rest = fight.tick.step is Step.NONE and not fight.tick.fired
                if is_at_rest and self._checkpoint_if_due(fight):
                    continue  # `self.fight` is now a fork of the new checkpoint
                if self._make_due_rulings(fight):
                    continue
                if self._steps_taken == until_step:
                    return
                self._before_last_step = (self._entries_played, self._steps_taken)
                self._has_landed = self._has_landed or fight.tick.step is Step.ROLLED
                if not self._steps_taken:  # the first step is to set the field
                    place_starters(fight)
                elif not take_step(fight):  # it has paused for an order from outside
                    lane = waiting_for_answer(fight)
                    assert lane is not None
                    self._answer_for_lane(fight, lane)
                self._steps_taken += 1
        except _Unanswered:
            return  # `_next_input` has set `self.question`

    def _checkpoint_if_due(self, fight: Fight) -> bool:
        """Note a point between two waves, and return whether a checkpoint was saved there."""
        used = self._entries_played
        steps = self._steps_taken
        journal = fight.journal
        self._last_rest = (used, steps)
        self._has_landed = False
        has_new_input = not self._checkpoints or self._checkpoints[-1].used < used
        # Only a logged fight with people in it keeps checkpoints, one after each new input.
        if self._seats and journal is not None and steps and has_new_input:
            # A fork may log a tick's phases in another order. So play always goes on in a fork,
            # and a fight that has come back here reads the same as one that never left.
            fight.journal = None
            checkpoint = _Checkpoint(fight, used, steps, len(journal.events), self._rollers)
            self._checkpoints.append(checkpoint)
            self._play_on_from(checkpoint, journal)
            return True
        return False

    def _make_due_rulings(self, fight: Fight) -> bool:
        """Make the rulings that are due before the next step. Return whether there were any."""
        if self._entries_played == len(self._entries):
            return False
        entry = self._entries[self._entries_played]
        holds_rulings = entry.question is None
        if not holds_rulings or entry.step != self._steps_taken:
            return False
        self._entries_played += 1
        for ruling in entry.rulings:
            if isinstance(ruling, Seat):
                self._apply_seat(fight, ruling)
            else:
                ruling.make(fight, fight.combatants[ruling.combatant])
        return True

    def _apply_seat(self, fight: Fight, seat: Seat) -> None:
        """Hand a combatant to a person or back to its agent, and say whether it rolls real dice."""
        me = fight.combatants[seat.combatant]
        if seat.real_dice:
            self._rollers = self._rollers | frozenset([seat.combatant])
        else:
            self._rollers = self._rollers - frozenset([seat.combatant])
        if not seat.by_person:
            # Seeded by its dice and not its index, which a newcomer to an earlier side would shift.
            agent = me.sheet.policy.enlist(self.seed, self.number, me.roster_entry.dice)
            fight.hand_over(me, agent)
        elif not isinstance(fight.policies[me.index], Person):
            fight.hand_over(me, Person(self._accepts))
            me.script.skip(len(me.sheet.script))  # a person is not bound by scripted `orders`
        waiting.wake_if_able(fight, me)  # its last policy may have stopped asking

    def _answer_for_lane(self, fight: Fight, lane: Lane) -> None:
        """Give the referee a lane's answer: its policy's own, or else the next input."""
        me = lane.combatant
        policy = fight.policy_of(lane)
        assert isinstance(policy, Outsider)
        if policy.goes_without_asking(fight, lane):
            choice = policy.decide(preview_context(fight, lane))
        else:
            given = self._next_input(OrderWanted(me.index))
            if isinstance(given, OrderFrom):  # the game master moves the combatant first
                Place(me.index, given.square).make(fight, me)
                given = given.choice
            choice = given if isinstance(given, Choice) else None
        fight.hand_over(me, policy.after(fight, lane, choice))
        questions.answer(fight, lane, choice)

    def _next_input(self, question: Question) -> Input:
        """Return the next recorded answer or, with none left, stop the fight to ask this."""
        if self._entries_played == len(self._entries):
            if self._is_guessing:
                return None
            self.question = question
            raise _Unanswered
        self._entries_played += 1
        return self._entries[self._entries_played - 1].answer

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


def _checked_answer(question: Question, given: object) -> Input:
    """Return an answer that fits the question, or raise an error that says what is wanted."""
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
    # `isinstance` would let True and False pass as numbers.
    valid_dice = [die for die in dice if type(die) is int and 1 <= die <= question.faces]
    if len(dice) == len(valid_dice) == question.count:
        return valid_dice
    wanted = f"{question.count}d{question.faces}"
    raise FightError(f"{wanted} is wanted: give each die, from 1 to {question.faces}")
