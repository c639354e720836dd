"""Some rulesets divide a round into slots: its ticks, each for certain kinds of action.

Each combatant then chooses once a slot, in its rank.
"""

from __future__ import annotations

from des.engine.state.fight import Fight
from des.engine.state.lane import Lane
from des.engine.time import phases, questions
from des.engine.time.ranks import queue_by_rank, rank_of


def open_slot(fight: Fight) -> None:
    """As a new slot begins, queue each lane that is idle or may still change its mind."""
    for lane in fight.tick.watching:
        if not lane.is_due() and (lane.question.alert or lane.action.phase.open):
            fight.tick.due.append(lane)


def ask_in_turn(fight: Fight, lane: Lane) -> None:
    """Ask a free lane now, or when its rank comes, or in the next slot if its turn has passed."""
    rank = rank_of(fight, lane) if fight.plan.ranked else 0
    has_chosen_in_this_slot = lane.question.said_at == fight.now
    if has_chosen_in_this_slot or rank < fight.tick.rank:
        phases.rest(fight, lane, fight.now + 1)
    elif rank > fight.tick.rank:
        questions.set_alert(lane, True)  # so that it is asked when its rank is called
        queue_by_rank(fight, [lane])
    else:
        questions.ask(fight, lane)
