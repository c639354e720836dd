"""A table's history is its list of steps. The encounter, and who plays whom, are read from it."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from des.documents.problems import input_error
from des.live.encounter import Encounter
from des.live.play import Hands

# A step is one input that has not been undone, with all that the input changed. Its keys are:
#   input      the input, as `des.live.entries` reads it (the first step has `seed` in its place)
#   encounter  the encounter's document, after an edit while setting up
#   time_only  whether positions are off
#   hands      by combatant, the fields of `Hands` that have been chosen
#   scenario   the text of the scenario to play, when the fight starts or its scenario grows
#   added      the names of the newcomers, when the scenario grows in mid-fight
#   answers    what Python agents answered while the step was played
# A step has only the keys that it changed, so the last step with a key holds the current value.
Step = dict[str, Any]
_CACHED_ENCOUNTERS = 8


class EncounterCache:
    """This cache keeps the encounters that were used last, as each is slow to build."""

    def __init__(self, agents: list[object]) -> None:
        """Start empty. `agents` are the classes of the table's Python agents."""
        self._agents = agents
        self._by_json: dict[str, Encounter] = {}  # from the least recently used to the most

    def get(self, as_json: str) -> Encounter:
        """Return the encounter that this JSON describes, and build it if it is not cached."""
        encounter = self._by_json.get(as_json) or Encounter(json.loads(as_json), self._agents)
        self.put(as_json, encounter)
        return encounter

    def put(self, as_json: str, encounter: Encounter) -> None:
        """Cache an encounter as the most recently used, and drop the oldest if there is no room."""
        if as_json in self._by_json:
            encounter = self._by_json.pop(as_json)  # the cached one may have done more of its work
        self._by_json[as_json] = encounter
        if len(self._by_json) > _CACHED_ENCOUNTERS:
            least_recent = next(iter(self._by_json))
            del self._by_json[least_recent]


class History:
    """A history holds a table's steps, and says how the table stands after the last of them."""

    def __init__(self, steps: list[Step], encounters: EncounterCache) -> None:
        self.steps = steps
        self.encounters = encounters

    def _latest(self, key: str) -> Any:
        """Return the value of a key in the last step that has the key, or None if none has."""
        return next((step[key] for step in reversed(self.steps) if key in step), None)

    @property
    def has_started(self) -> bool:
        """Return whether the setting up is over and the fight has begun."""
        return self._latest("scenario") is not None

    @property
    def time_only(self) -> bool:
        """Return whether positions are off, as the figures are on a real mat."""
        return bool(self._latest("time_only"))

    @property
    def as_set_up(self) -> Encounter:
        """Return the encounter as it was set up, without newcomers to the fight."""
        return self.encounters.get(json.dumps(self._latest("encounter")))

    @property
    def current(self) -> Encounter:
        """Return the encounter as it is being played, or as it is set up if it has not started."""
        played = self._latest("scenario")
        return self.as_set_up if played is None else self.encounters.get(played)

    @property
    def heroes(self) -> list[str]:
        """Return the combatants on the players' sides or, if none is marked, on the first side."""
        encounter = self.current
        groups = encounter.scenario.built.lineup.groups
        players_sides = {group.side for group in groups if group.side_file.players}
        hero_sides = players_sides or {0}
        return [who for who in encounter.names if encounter.group_of(who).side in hero_sides]

    @property
    def chosen_hands(self) -> dict[str, dict[str, bool]]:
        """Return the fields of `Hands` that inputs have set, by combatant, with no defaults."""
        return self._latest("hands") or {}

    @property
    def hands(self) -> dict[str, Hands]:
        """Return who plays each combatant. By default, people play only the heroes."""
        heroes = set(self.heroes)
        chosen = self.chosen_hands
        encounter = self.current
        hands = {}
        for who in encounter.names:
            defaults = {"person": who in heroes, "hidden": who in encounter.hidden}
            hands[who] = Hands(**(defaults | chosen.get(who, {})))
            if self.time_only:  # an agent needs positions
                hands[who] = replace(hands[who], person=True)
        return hands

    def check_ready(self) -> None:
        """Raise an input error unless two sides have someone on them."""
        if not self.as_set_up.is_ready:
            raise input_error(None, "a fight needs two sides with someone on each")
