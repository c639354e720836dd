"""These policies get their answers from outside, and ask a person only when that is needed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from des.engine.choice.consider import consider, may_abort
from des.engine.plan.clock import LONG_AGO
from des.engine.plan.formulas import Number
from des.engine.plan.orders import Choice, CompiledOrder, Policy, Wake
from des.engine.plan.rules import Offer
from des.engine.plan.tables import Ends
from des.engine.space.distance import in_range
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context, preview_context
from des.engine.state.fight import Fight
from des.engine.state.lane import Lane, Rethink

Accepts = Callable[[Context, Offer], bool]
_REASONS_TO_ASK: Final = [Wake.HIT, Wake.TARGET_LOST, Wake.CONTACT]


class Outsider(Policy):
    """A policy that pauses the fight whenever it is asked. It never changes, so forks share it."""

    def __init__(
        self, name: str, reacts_to: list[Wake], on_offer: Accepts, reacts_beside: bool = True
    ) -> None:
        """Create the policy. With `reacts_beside`, it is woken even if it could not abort."""
        super().__init__(name)
        self.on_offer = on_offer  # says whether to take an offer
        self.reacts_to = reacts_to
        self.reacts_beside = reacts_beside
        self.is_outside = True
        self.patience = 0  # it sets no time of its own, so when idle it is asked again in a round

    def accepts(self, context: Context, offer: Offer) -> bool:
        """Return whether to take an offer, by asking outside."""
        return self.on_offer(context, offer)

    def goes_without_asking(self, fight: Fight, lane: Lane) -> bool:
        """Return whether `decide` can answer for this lane, so that the fight need not pause."""
        return False

    def after(self, fight: Fight, lane: Lane, choice: Choice | None) -> Outsider:
        """Return the policy to go on with, once it has given this answer."""
        return self


@final
class Person(Outsider):
    """A policy for a person at the table, who is asked only when there is something to decide.

    `intent` is an order that the person gave and that could not begin at once. `holding` is true
    during a hold that only the person can end.
    """

    def __init__(
        self, on_offer: Accepts, intent: CompiledOrder | None = None, holding: bool = False
    ) -> None:
        """Create the policy. While it is `holding`, anything that happens wakes it."""
        reacts_to = [*_REASONS_TO_ASK, Wake.ANYTHING] if holding else _REASONS_TO_ASK
        # A person is not pestered about side actions while the main action has to go on.
        super().__init__("person", reacts_to, on_offer, reacts_beside=False)
        self.intent = intent
        self.holding = holding
        # These two are set when the person chooses to wait.
        self.snapshot: list[int] = []  # hit points, enemies in reach and so on: see `_snapshot_for`
        self.waits_until = LONG_AGO  # the tick on which the person is asked even with no news

    def goes_without_asking(self, fight: Fight, lane: Lane) -> bool:
        """Return whether nothing has happened that calls for a decision by the person."""
        if lane.question.rethink is Rethink.AT_GATE:  # its action is waiting for its slot
            return not _has_lost_target(lane)
        if lane.is_free():
            if self._is_still_waiting(fight, lane):
                return True
            can_follow_earlier_order = self.decide(preview_context(fight, lane)) is not None
            return can_follow_earlier_order
        if lane.action.phase.ends is Ends.HOLD and self.holding:  # any news may be the cue
            return False
        return not self._has_cause_to_react(fight, lane)

    def _has_cause_to_react(self, fight: Fight, lane: Lane) -> bool:
        """Return whether a busy person's shot or spell is in danger, or its target is lost."""
        ability = lane.action.ability()
        reasons = lane.question.reasons
        is_shot_or_spell = ability is not None and (ability.missile or ability.is_spell())
        is_threatened = Wake.HIT in reasons or Wake.CONTACT in reasons
        has_yet_to_land = lane.action.phase.to_landing >= 0
        if is_shot_or_spell and is_threatened and has_yet_to_land:
            return may_abort(fight, lane)  # ask only if the person could give it up
        return Wake.TARGET_LOST in reasons

    def decide(self, context: Context) -> Choice | None:
        """Return the choice for the person's earlier order, if that can be carried out now."""
        if self.intent is None or context.lane.is_busy():
            return None
        choice = consider(context, self.intent)
        return choice if isinstance(choice, Choice) else None

    def after(self, fight: Fight, lane: Lane, choice: Choice | None) -> Outsider:
        """Return the policy to go on with, which remembers an order that could not begin yet."""
        if choice is None or choice.goal.passes:
            return self if lane.is_busy() else self._waiting_policy(fight, lane)
        until = choice.goal.hold_until
        # A `hold_until` that is the constant 0 never comes true, so only the person can end it.
        holding = isinstance(until, Number) and until.number == 0
        is_early = choice.begins is None and choice.wait > 0  # as when its slot is yet to come
        draws_first = choice.begins is not None and choice.begins is choice.goal.draw
        intent = choice.intention() if is_early or draws_first else None
        return Person(self.on_offer, intent, holding)

    def _is_still_waiting(self, fight: Fight, lane: Lane) -> bool:
        """Return whether the person chose to wait, and has had no news since."""
        return fight.now < self.waits_until and self.snapshot == _snapshot_for(
            fight, lane.combatant
        )

    def _waiting_policy(self, fight: Fight, lane: Lane) -> Person:
        """Return a policy that waits for news, for a round at most.

        If rounds have slots or turns, the person is asked in each of those instead.
        """
        waiter = Person(self.on_offer)
        if not fight.rounds.slotted and not fight.rounds.has_turns:
            is_new_wait = not self._is_still_waiting(fight, lane)
            waiter.snapshot = _snapshot_for(fight, lane.combatant)
            waiter.waits_until = (
                fight.after(fight.rounds.length) if is_new_wait else self.waits_until
            )
            waiter.patience = max(1, fight.clock.in_native(waiter.waits_until - fight.now))
        return waiter


def _snapshot_for(fight: Fight, me: Combatant) -> list[int]:
    """Return a snapshot of the facts whose change ends a combatant's wait.

    They are its hit points, how many stand on each side and, for each enemy, whether it is within
    reach and which spell it is casting.
    """
    news = [me.health.hp, *fight.score.standing]
    for lane in fight.lanes:
        other = lane.combatant
        ability = lane.action.ability()
        if other.side != me.side and other.is_up():
            longer_reach = max(me.reach(), other.reach())
            news.append(int(in_range(fight, me, other, longer_reach)))
            is_casting = ability is not None and ability.is_spell()
            news.append(lane.action.id if is_casting else 0)
    return news


def _has_lost_target(lane: Lane) -> bool:
    """Return whether a lane's harmful action is aimed at someone who is no longer up."""
    target = lane.action.target
    ability = lane.action.ability()
    return target is not None and not target.is_up() and ability is not None and ability.harmful
