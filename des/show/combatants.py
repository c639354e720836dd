"""This module tracks each combatant's state as the events of a fight go by."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from des.config.scenario import Scenario
from des.documents.document import slug
from des.engine.state.events import DISMISSED
from des.engine.state.fight import Event
from des.formats.ruleset_file import MarkFile
from des.show.causes import subject_of

_STATES = ("up", "down", "dead", "fled")
_NOT_MOVED = -1  # below every `seq`


@dataclass
class CombatantState:
    """This records where one combatant is and how it fares, as far as the log tells."""

    side: str
    hp: int
    max_hp: int
    x: int
    y: int
    state: str = "up"
    was_dismissed: bool = False  # it was summoned, and has gone again
    moved_at: int = _NOT_MOVED  # the `seq` of its last move
    # For each mark, the stacks that it holds: the tick on which each runs out, and its amount.
    marks: dict[str, list[tuple[float, int]]] = field(default_factory=dict)

    @property
    def has_moved(self) -> bool:
        """Return whether it has taken a step or been pushed since it joined."""
        return self.moved_at != _NOT_MOVED


class Combatants(dict[str, CombatantState]):
    """This maps the name of each combatant who has joined a fight to its current state."""

    def __init__(self, scenario: Scenario) -> None:
        self._marks = scenario.built.ruleset.mark_files

    def mark(self, name: str) -> MarkFile:
        """Return the ruleset's definition of a mark, or an empty one if it has none."""
        return self._marks.get(slug(name)) or MarkFile.read(None)

    def has_mark(self, name: str) -> bool:
        """Return whether the ruleset has a mark of this name."""
        return slug(name) in self._marks

    def is_helpless(self, name: str) -> bool:
        """Return whether the named combatant has a mark that makes it helpless, such as sleep."""
        return any(self.mark(mark).helpless for mark in self[name].marks)

    def follow(self, event: Event) -> None:
        """Update the state of whoever an event is about."""
        kind = event["event"]
        if kind == "join":
            hp = event["hp"]
            self[event["actor"]] = CombatantState(event["side"], hp, hp, event["x"], event["y"])
            return
        combatant = self.get(subject_of(event) or "")
        if combatant is None:
            return  # the event is about nobody, as `fight_end` is
        if "hp" in event:
            combatant.hp = event["hp"]
            # A game master's new total can raise the maximum.
            combatant.max_hp = max(combatant.max_hp, combatant.hp)
        if kind in _STATES:
            combatant.state = kind
            combatant.was_dismissed = event.get("cause") == DISMISSED
        elif kind == "wither":  # its maximum hit points change
            combatant.max_hp = event["remaining"]
        elif kind == "move":
            combatant.x, combatant.y = event["x"], event["y"]
            combatant.moved_at = event["seq"]
        elif kind == "condition":
            self._add_stack(combatant.marks.setdefault(event["condition"], []), event)
        elif kind == "condition_end":
            # Only the stack that runs out first has ended. The mark goes with its last stack.
            stacks = sorted(combatant.marks.pop(event["condition"], []))
            if remaining := stacks[1:]:
                combatant.marks[event["condition"]] = remaining

    def _add_stack(self, stacks: list[tuple[float, int]], event: Event) -> None:
        """Add a newly given mark to its `stacks`, and drop those that its rules say it replaces.

        A stack is one giving of the mark: the tick on which it runs out, and its amount.
        """
        mark = self.mark(event["condition"])
        amount = event["amount"]
        if mark.stacks == "greatest" and not mark.on_target:
            # Other amounts are kept, as a lesser one counts again if it outlasts a greater.
            stacks[:] = [
                (end, other_amount) for end, other_amount in stacks if other_amount != amount
            ]
        elif mark.stacks != "separate":  # the new stack takes the place of the old
            stacks.clear()
        ticks = math.inf if event["ticks"] is None else event["ticks"]
        stacks.append((event["tick"] + ticks, amount))
