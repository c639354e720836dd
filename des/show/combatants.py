"""How each combatant stands, as the events of a fight go by."""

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


@dataclass
class CombatantState:
    """Where one combatant is and how it fares, as far as the log tells."""

    side: str
    hp: int
    max_hp: int
    x: int
    y: int
    state: str = "up"
    was_dismissed: bool = False  # it was summoned, and has gone again
    moved_at: int = -1
    # Each time that it holds a mark: when that runs out, and its amount.
    marks: dict[str, list[tuple[float, int]]] = field(default_factory=dict)


class Combatants(dict[str, CombatantState]):
    """The state of each combatant who has joined a fight, by name, as its events tell it."""

    def __init__(self, scenario: Scenario) -> None:
        self._marks = scenario.built.ruleset.mark_files

    def mark(self, name: str) -> MarkFile:
        """Return the ruleset's definition of a mark, or an empty one if it has none."""
        return self._marks.get(slug(name)) or MarkFile.read(None)

    def follow(self, event: Event) -> None:
        """Update the state of whoever an event is about."""
        kind = event["event"]
        if kind == "join":
            hp = event["hp"]
            self[event["actor"]] = CombatantState(event["side"], hp, hp, event["x"], event["y"])
        elif (one := self.get(subject_of(event) or "")) is not None:
            if "hp" in event:
                one.hp = event["hp"]
                one.max_hp = max(one.max_hp, one.hp)  # a game master's new total can raise it
            if kind in _STATES:
                one.state = kind
                one.was_dismissed = event.get("cause") == DISMISSED
            elif kind == "wither":
                one.max_hp = event["remaining"]
            elif kind == "move":
                one.x, one.y, one.moved_at = event["x"], event["y"], event["seq"]
            elif kind == "condition":
                self._give(one.marks.setdefault(event["condition"], []), event)
            elif kind == "condition_end" and (held := one.marks.pop(event["condition"], []))[1:]:
                one.marks[event["condition"]] = sorted(held)[1:]

    def _give(self, held: list[tuple[float, int]], event: Event) -> None:
        """Record a mark that is given. Its rules say whether that renews one or adds another."""
        mark, amount = self.mark(event["condition"]), event["amount"]
        if mark.stacks == "greatest" and not mark.on_target:
            held[:] = [other for other in held if other[1] != amount]
        elif mark.stacks != "separate":
            held.clear()
        ticks = math.inf if event["ticks"] is None else event["ticks"]
        held.append((event["tick"] + ticks, amount))
