"""A PettingZoo environment, in which the agent to move is whoever the timeline asks next."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from des.agent.combatant import Combatant
from des.agent.order import Order
from des.config.orders.repertoire import Repertoire, concern_bits
from des.config.problems import mistake, unknown
from des.config.scenario import ScenarioLike, load
from des.engine.arrivals import muster
from des.engine.facts import OF_COMBATANT
from des.engine.fight import Fight
from des.engine.fighter import TO_COME, Fighter
from des.engine.orders import Outside
from des.engine.referee import play, waiting_for_answer
from des.study.seeds import settle_seed

Observation = dict[str, NDArray[Any]]

FACTS = (
    *("up", "hp", "max_hp", "ac", "distance", "in_sight", "helpless", "threatened", "busy"),
    *("casting", "shooting", "swinging", "moving", "holding", "interruptible", "after_me"),
    *("has_spells", "has_missiles", "missile_in_hand", "ticks_left", "lands_in", "hits_me_in"),
)
# An observation has these for each combatant in turn, in the order of the scenario.
COLUMNS = ("is_me", "is_ally", "x", "y", *FACTS)
_MOST = 1000  # "never" is a million ticks, which would swamp every other figure
_CUT_SHORT = ("time_limit", "stalemate", "until")


class FightEnv(AECEnv):  # type: ignore[misc]
    """`learners` are members or sides, and by default everyone. The rest keep their own agents.

    The reward comes at the end: 1 for the winning side, -1 for the others, and 0 in a draw. One
    who falls stays in the episode, since it may be healed and shares its side's reward.
    """

    metadata = {"name": "tickfight_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self,
        scenario: ScenarioLike = "mirror",
        learners: Iterable[str] | str | None = None,
        *,
        reacts_to: Iterable[str] | str = (),
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.scenario = load(scenario)
        self.render_mode = render_mode
        self._cares = concern_bits(reacts_to)
        cast = self.scenario.built.cast
        self._index = {str(cast.actors[at]): at for at in self._chosen(learners)}
        self.possible_agents = list(self._index)
        self._repertoires: dict[str, Repertoire] = {}
        for book in self.scenario.built.order_books:
            repertoire = Repertoire(book, "learner", self.scenario.stand_ins)
            self._repertoires |= dict.fromkeys(book.abilities.group.actors, repertoire)
        # All share one size, so that one policy can play them all. The spare actions are masked.
        self._size = max(len(self.orders(name)) for name in self.possible_agents)
        shape = (len(cast.actors) * len(COLUMNS),)
        self.action_spaces = {name: spaces.Discrete(self._size) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(-_MOST, _MOST, shape, np.float32),
                action_mask=spaces.Box(0, 1, (self._size,), np.int8),
            )
            for name in self.possible_agents
        }
        self._seed, self._number = settle_seed(None), -1
        self._fight: Fight
        self._mask = np.zeros(self._size, np.int8)

    def orders(self, agent: str) -> list[Order]:
        """What each of the agent's actions stands for. Action 0 waits, and is always allowed."""
        return list(self._repertoires[agent].menu)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin fight 0 of the batch with this seed or, with no seed, the next fight."""
        if seed is not None:
            self._seed, self._number = settle_seed(seed), -1
        self._number += 1
        self._fight = muster(self.scenario.plan, self._seed, self._number)
        for name in self.possible_agents:
            self._fighter(name).mind = Outside("learner", self._cares, 0)
        self._fight.cares |= self._cares
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._play_on()

    def step(self, action: int | None) -> None:
        name = self.agent_selection
        if self.terminations[name] or self.truncations[name]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < self._size or not self._mask[action]:
            allowed = np.flatnonzero(self._mask).tolist()
            raise ValueError(f"{name} cannot take action {action} now. Its mask allows {allowed}")
        lane, repertoire = self._fighter(name).lane, self._repertoires[name]
        repertoire.give(lane, repertoire.menu[action])
        lane.decided = True
        self._play_on()

    def observe(self, agent: str) -> Observation:
        me = self._fighter(agent)
        rows = np.array([_row(other, me) for other in self._fight.fighters], np.float32)
        is_asked = agent == self.agent_selection
        return {
            "observation": rows.clip(-_MOST, _MOST).ravel(),
            "action_mask": self._mask.copy() if is_asked else np.zeros_like(self._mask),
        }

    def render(self) -> str:
        fight = self._fight
        seen = [Combatant(one, one.lane) for one in fight.fighters if one.state != TO_COME]
        lines = [f"{one.name}: {one.hp} hp at {one.at} {one.phase or ''}".strip() for one in seen]
        return "\n".join([f"{fight.clock.seconds(fight.now):g} s", *lines])

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _chosen(self, learners: Iterable[str] | str | None) -> list[int]:
        cast = self.scenario.built.cast
        names = cast.sides if learners is None else learners
        chosen: set[int] = set()
        for name in [names] if isinstance(names, str) else names:
            if (found := cast.find(name)) is None:
                raise unknown(name, "side or member", cast.names())
            chosen.update(found)
        if not chosen:
            raise mistake(None, "nobody is a learner", "Name a side or a member")
        return sorted(chosen)

    def _fighter(self, name: str) -> Fighter:
        return self._fight.fighters[self._index[name]]

    def _play_on(self) -> None:
        fight = self._fight
        lane = None if play(fight) else waiting_for_answer(fight)
        self.infos = {name: {"seconds": fight.clock.seconds(fight.now)} for name in self.agents}
        self._mask = np.zeros(self._size, np.int8)
        if lane is None:
            self._finish()
            return
        self.agent_selection = str(lane.fighter.name)
        repertoire = self._repertoires[self.agent_selection]
        for action, order in enumerate(repertoire.menu):
            self._mask[action] = not repertoire.propose(lane, order)

    def _finish(self) -> None:
        fight = self._fight
        ended = self.truncations if fight.reason in _CUT_SHORT else self.terminations
        for name in self.agents:
            ended[name] = True
            if fight.winner >= 0:
                self.rewards[name] = 1.0 if self._fighter(name).side == fight.winner else -1.0
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]


def _row(other: Fighter, me: Fighter) -> list[int]:
    """Positions are in feet from me. Whoever has not come yet sees, and shows, nothing."""
    if TO_COME in (other.state, me.state):
        return [0] * len(COLUMNS)
    there, here = Combatant(other, me.lane).at, Combatant(me, me.lane).at
    facts = [OF_COMBATANT[name].read(other, me.lane) for name in FACTS]
    return [other is me, other.side == me.side, there[0] - here[0], there[1] - here[1], *facts]
