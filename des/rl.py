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
from des.config.compile.agent_orders import AgentOrders, wake_reasons
from des.config.scenario import ScenarioLike, load
from des.documents.problems import input_error, unknown
from des.engine.choice.facts import OF_COMBATANT
from des.engine.inputs import OrderWanted, Playthrough
from des.engine.state.combatant import Combatant as CombatantState
from des.engine.state.combatant import Status
from des.engine.state.context import Context, preview_context
from des.engine.state.fight import Fight
from des.study.seeds import settle_seed

Observation = dict[str, NDArray[Any]] | NDArray[Any]

FACTS = (
    *("up", "hp", "max_hp", "ac", "distance", "in_sight", "helpless", "threatened", "busy"),
    *("casting", "shooting", "swinging", "moving", "holding", "interruptible", "after_me"),
    *("has_spells", "has_missiles", "missile_in_hand", "ticks_left", "lands_in", "hits_me_in"),
)
# An observation has these for each combatant in turn, in the order of the scenario.
COLUMNS = ("is_me", "is_ally", "x", "y", *FACTS)
# The state has these. It leaves out the facts that depend on who is looking.
_RELATIVE_FACTS = ("distance", "in_sight", "after_me", "hits_me_in")
_ABSOLUTE_FACTS = tuple(name for name in FACTS if name not in _RELATIVE_FACTS)
STATE_COLUMNS = ("is_asked", "side", "x", "y", *_ABSOLUTE_FACTS)
_MAX_VALUE = 1000  # "never" is a million ticks, which would swamp every other figure
_CUT_SHORT = ("time_limit", "stalemate", "until")


class FightEnv(AECEnv):  # type: ignore[misc]
    """A scenario as a turn-taking environment.

    `learners` are members or sides, and by default everyone. The rest keep their own agents.

    The reward comes at the end: 1 for the winning side, -1 for the others, and 0 in a draw. One
    who falls stays in the episode, since it may be healed and shares its side's reward.

    With `flat`, an observation is one array, as most wrappers need, and the mask is in the info.
    """

    metadata = {"name": "tickfight_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self,
        scenario: ScenarioLike = "mirror",
        learners: Iterable[str] | str | None = None,
        *,
        reacts_to: Iterable[str] | str = (),
        flat: bool = False,
        render_mode: str | None = None,
    ) -> None:
        """Load the scenario and build the spaces. No fight starts until `reset`."""
        super().__init__()
        self.scenario = load(scenario)
        self.scenario.refuse_a_day("the environment")
        self.render_mode = render_mode
        self._flat = flat
        self._reacts_to = wake_reasons(reacts_to)
        lineup = self.scenario.built.lineup
        self._index_of = {
            str(lineup.actors[index]): index for index in self._learner_indexes(learners)
        }
        self.possible_agents = list(self._index_of)
        self._agent_orders = self._compile_orders()
        # All share one size, so that one policy can play them all. The spare actions are masked.
        self._action_count = max(len(self.orders(name)) for name in self.possible_agents)
        self.action_spaces = {
            name: spaces.Discrete(self._action_count) for name in self.possible_agents
        }
        self.observation_spaces = {
            name: self._make_observation_space() for name in self.possible_agents
        }
        self.state_space = self._box(STATE_COLUMNS)
        self._mask = np.zeros(self._action_count, np.int8)
        self._playthrough: Playthrough
        # These three make the fight again. The seed is drawn late, so that copies draw their own.
        self._seed: int | None = None
        self._fight_number = -1
        self._moves: list[tuple[str, int]] = []

    def __getstate__(self) -> dict[str, Any]:
        """Pickle everything but the fight, which a copy replays up to where it stands."""
        rebuilt = ("_playthrough", "_agent_orders")
        return {name: value for name, value in vars(self).items() if name not in rebuilt}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Restore a pickled environment, and replay its moves to rebuild the fight."""
        self.__dict__.update(state)
        self._agent_orders = self._compile_orders()
        if self._seed is not None:  # it has been reset, so it had a fight
            self._begin(self._seed)
            for name, action in self._moves:
                self._give(name, action)
            self.agent_selection = state["agent_selection"]  # it moves on after the fight's end

    def orders(self, agent: str) -> list[Order]:
        """Return what each of the agent's actions stands for.

        Action 0 waits, and is always allowed.
        """
        return list(self._agent_orders[agent].menu)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the agent's action space, which indexes its `orders`."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the agent's observation space."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin fight 0 of the batch with this seed or, with no seed, the next fight."""
        if seed is not None or self._seed is None:
            self._seed = settle_seed(seed)
            self._fight_number = -1
        self._fight_number += 1
        self._moves = []
        self._begin(self._seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._update_infos_or_finish()

    def step(self, action: int | None) -> None:
        """Give the selected agent's action, and play on until a learner is asked again."""
        name = self.agent_selection
        if self.terminations[name] or self.truncations[name]:
            self._was_dead_step(action)  # PettingZoo's way to remove an agent that is done
            return
        if action is None or not 0 <= action < self._action_count or not self._mask[action]:
            allowed = np.flatnonzero(self._mask).tolist()
            raise ValueError(f"{name} cannot take action {action} now. Its mask allows {allowed}")
        self._moves.append((name, int(action)))
        self._give(name, action)
        self._update_infos_or_finish()

    def observe(self, agent: str) -> Observation:
        """Return the field as this agent sees it, with its action mask unless `flat`."""
        me = self._combatant(agent)
        seen = _array(
            [_observation_row(other, self._seen_by(me)) for other in self._fight.combatants]
        )
        return seen if self._flat else {"observation": seen, "action_mask": self._mask_of(agent)}

    def state(self) -> NDArray[Any]:
        """Return the whole field, from nobody's point of view."""
        asked = self._combatant(self.agent_selection) if self._is_anyone_asked() else None
        return _array(
            [
                _state_row(self._seen_by(combatant), combatant is asked)
                for combatant in self._fight.combatants
            ]
        )

    def render(self) -> str:
        """Return the time and each combatant's hit points, position and phase as text."""
        fight = self._fight
        seen = [
            Combatant(fighter, self._seen_by(fighter))
            for fighter in fight.combatants
            if _has_arrived(fighter)
        ]
        lines = [
            f"{fighter.name}: {fighter.hp} hp at {fighter.at} {fighter.phase or ''}".strip()
            for fighter in seen
        ]
        return "\n".join([f"{fight.clock.seconds(fight.now):g} s", *lines])

    def close(self) -> None:
        """Do nothing, as the environment holds no resources."""

    def _learner_indexes(self, learners: Iterable[str] | str | None) -> list[int]:
        """Return the indexes of the combatants that `learners` names."""
        lineup = self.scenario.built.lineup
        names = lineup.sides if learners is None else learners
        chosen: set[int] = set()
        for name in [names] if isinstance(names, str) else names:
            if (indexes := lineup.find(name)) is None:
                raise unknown(name, "side or member", lineup.names())
            chosen.update(indexes)
        if not chosen:
            raise input_error(None, "nobody is a learner", "Name a side or a member")
        return sorted(chosen)

    @property
    def _fight(self) -> Fight:
        """Return the episode's fight."""
        return self._playthrough.fight

    def _seen_by(self, combatant: CombatantState) -> Context:
        """Return a context in which facts are read as this combatant sees them."""
        return preview_context(self._fight, self._fight.lane_of(combatant))

    def _combatant(self, name: str) -> CombatantState:
        """Return the combatant that an agent's name stands for."""
        return self._fight.combatants[self._index_of[name]]

    def _compile_orders(self) -> dict[str, AgentOrders]:
        """Return the compiler of orders for each combatant, by name."""
        by_name: dict[str, AgentOrders] = {}
        for compiler in self.scenario.built.order_compilers:
            agent_orders = AgentOrders(compiler, "learner", self.scenario.stand_ins)
            by_name |= dict.fromkeys(compiler.abilities.group.actors, agent_orders)
        return by_name

    def _box(self, columns: tuple[str, ...]) -> spaces.Box:
        """Return the space of an array with these columns for each combatant."""
        shape = (len(self.scenario.built.lineup.actors) * len(columns),)
        return spaces.Box(-_MAX_VALUE, _MAX_VALUE, shape, np.float32)

    def _make_observation_space(self) -> spaces.Space[Any]:
        """Return the space of one observation."""
        seen = self._box(COLUMNS)
        mask = spaces.Box(0, 1, (self._action_count,), np.int8)
        return seen if self._flat else spaces.Dict(observation=seen, action_mask=mask)

    def _mask_of(self, agent: str) -> NDArray[Any]:
        """Return an agent's action mask, which is all zeros unless it is the one to move."""
        return self._mask.copy() if agent == self.agent_selection else np.zeros_like(self._mask)

    def _begin(self, seed: int) -> None:
        """Start a fight and play it up to the first question for a learner."""
        self._playthrough = Playthrough(
            self.scenario.plan,
            seed,
            self._fight_number,
            choosers=self._index_of.values(),
            reacts_to=self._reacts_to,
            asks_offers=False,
            name="learner",
        )
        self._select_and_mask()

    def _give(self, name: str, action: int) -> None:
        """Give the order that an action stands for, and play on to the next question."""
        fight = self._fight
        agent_orders = self._agent_orders[name]
        lane = fight.lane_of(self._combatant(name))
        self._playthrough.answer(agent_orders.choose(fight, lane, agent_orders.menu[action]))
        self._select_and_mask()

    def _select_and_mask(self) -> None:
        """Select the learner who is asked, and mark the actions that it may take."""
        self._mask = np.zeros(self._action_count, np.int8)
        fight = self._fight
        if isinstance(question := self._playthrough.question, OrderWanted):
            lane = fight.lanes[question.combatant]
            self.agent_selection = str(lane.combatant.name)
            agent_orders = self._agent_orders[self.agent_selection]
            for action, order in enumerate(agent_orders.menu):
                is_refused = isinstance(agent_orders.consider(fight, lane, order), str)
                self._mask[action] = not is_refused

    def _is_anyone_asked(self) -> bool:
        """Return whether a learner is being asked for an action.

        Waiting is always allowed, so the mask is all zeros only when nobody is asked.
        """
        return bool(self._mask.any())

    def _update_infos_or_finish(self) -> None:
        """Update `infos`, and end the episode if no learner is being asked."""
        if not self._is_anyone_asked():
            self._finish()
        seconds = self._fight.clock.seconds(self._fight.now)
        self.infos: dict[str, dict[str, Any]] = {name: {"seconds": seconds} for name in self.agents}
        if self._flat:
            for name, info in self.infos.items():
                info["action_mask"] = self._mask_of(name)

    def _finish(self) -> None:
        """End the episode for every agent, and give the rewards."""
        fight = self._fight
        # PettingZoo calls an episode truncated if a limit cut it short, and otherwise terminated.
        ended = self.truncations if fight.score.reason in _CUT_SHORT else self.terminations
        has_winner = fight.score.winner >= 0
        for name in self.agents:
            ended[name] = True
            if has_winner:
                has_won = self._combatant(name).side == fight.score.winner
                self.rewards[name] = 1.0 if has_won else -1.0
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]


def _array(rows: list[list[int]]) -> NDArray[Any]:
    """Flatten rows into one array, clipped to the bounds of the space."""
    return np.array(rows, np.float32).clip(-_MAX_VALUE, _MAX_VALUE).ravel()


def _has_arrived(combatant: CombatantState) -> bool:
    """Return whether a combatant has entered the fight."""
    return combatant.health.status is not Status.TO_COME


def _state_row(context: Context, is_asked: bool) -> list[int]:
    """Return one combatant's row of the global state."""
    me = context.me
    if not _has_arrived(me):
        return [0] * len(STATE_COLUMNS)
    facts = [OF_COMBATANT[name].read(me, context) for name in _ABSOLUTE_FACTS]
    return [is_asked, me.side, *Combatant(me, context).at, *facts]


def _observation_row(other: CombatantState, context: Context) -> list[int]:
    """Return one combatant's row of an observation, with its position in feet from the viewer.

    The row is all zeros if either that combatant or the viewer has not yet joined the fight.
    """
    me = context.me
    if not _has_arrived(other) or not _has_arrived(me):
        return [0] * len(COLUMNS)
    other_x, other_y = Combatant(other, context).at
    my_x, my_y = Combatant(me, context).at
    facts = [OF_COMBATANT[name].read(other, context) for name in FACTS]
    return [other is me, other.side == me.side, other_x - my_x, other_y - my_y, *facts]
