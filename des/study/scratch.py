"""A scratch fight is one that is never played, in which members' starting state can be read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from des.documents.document import slug
from des.engine.arrivals import arrive, create_fight
from des.engine.plan.clock import NEVER
from des.engine.plan.lineup import Plan
from des.engine.plan.orders import Policy
from des.engine.plan.rules import GIVER_MOMENTS, Effect, Moment, Trigger
from des.engine.referee import take_step
from des.engine.rules import marks
from des.engine.state.combatant import Combatant
from des.engine.state.fight import Fight
from des.engine.state.pending import Fired, Source
from des.engine.state.tick import Step


def after_entering(plan: Plan, indexes: Sequence[int]) -> Fight:
    """Return a fight that only these combatants have entered, with their starting triggers played.

    No agent's code is run, and the dice are the same each time.
    """
    posts = plan.recruits[0].posts
    recruits = [
        replace(
            entry,
            sheet=replace(entry.sheet, policy=Policy("nobody"), automatic=None),
            posts=entry.posts or posts,  # a reserve has no place of its own
            joins=0,
        )
        for entry in plan.recruits
    ]
    fight = create_fight(replace(plan, recruits=recruits, shares_posts=True), 0, 0, None, None)
    arrive(fight, [fight.combatants[index] for index in indexes])
    _settle(fight)
    return fight


def keep_lasting_marks(me: Combatant, also: Iterable[str]) -> None:
    """Take away the marks that pass by themselves, as surprise does, but not those named."""
    named = set(map(slug, also))
    kept = [
        held
        for held in me.marks
        if slug(held.mark.name) in named
        or (held.expires == NEVER and set(held.ends_on) <= set(GIVER_MOMENTS))
    ]
    marks.hold(me, kept)


def apply_to_self(fight: Fight, me: Combatant, effects: list[Effect]) -> None:
    """Roll and apply effects that a combatant has on itself."""
    if effects:
        trigger = Trigger(name="", moment=Moment.START, effects=effects, quiet=True)
        fight.tick.fired.append(
            Fired(trigger, me.index, me.index, 0, Source(me.index, 0, None, ""))
        )
        _settle(fight)


def _settle(fight: Fight) -> None:
    """Play the triggers that have fired and all that they set off, and stop before any choice."""
    tick = fight.tick
    while not fight.score.reason and (tick.fired or tick.step in (Step.ROLLED, Step.APPLIED)):
        take_step(fight)
