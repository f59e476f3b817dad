"""One battle between two agents, as a PettingZoo environment."""

from typing import Any

import pettingzoo
from gymnasium import spaces
from gymnasium.utils import EzPickle

from muster._encoding import Encoding, Observation
from muster._native import Battle
from muster._types import Overrides, RulesSource
from muster.envs._battles import RENDER_METADATA, SELF_PLAY, Armies, Battles, IllegalRule

AGENTS = ["player_1", "player_2"]


class AECEnv(pettingzoo.AECEnv, EzPickle):  # type: ignore[misc]  # PettingZoo has no types.
    """A battle between `player_1` and `player_2`, who may each have several steps in a row. The reward is 1, 0 or -1.

    `armies` is "drawn", "same" for one drawn army on both sides, or the two players', such as
    `("40 Archer, Mage", None)`. An illegal action forfeits the battle, unless `illegal="raise"`. `version` is that of
    the `Encoding`.
    """

    metadata = {**RENDER_METADATA, "name": "muster_battle_v1", "is_parallelizable": False}

    def __init__(
        self,
        rules: RulesSource = "classic",
        *,
        armies: Armies = "drawn",
        illegal: IllegalRule = "forfeit",
        overrides: Overrides | None = None,
        version: int = 1,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self.encoding = Encoding(rules, overrides=overrides, version=version)
        """What the observations and the actions mean."""
        settings: dict[str, Any] = {"armies": armies, "illegal": illegal, "render_mode": render_mode}
        EzPickle.__init__(self, self.encoding.rules, version=version, **settings)
        self._battles = Battles(1, self.encoding, opponent=SELF_PLAY, side=None, threads=1, **settings)
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.agent_selection = AGENTS[0]
        self.observation_spaces = {agent: self._battles.observation_space() for agent in AGENTS}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self.encoding.action_count) for agent in AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins the battle of a seed, or the next of the last seed's sequence. `options` may hold new `armies`."""
        result = self._battles.reset([seed], options)
        self.agents = list(AGENTS)
        self.agent_selection = AGENTS[result.sides[0] - 1]
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: {"side": side, "illegal": False} for side, agent in enumerate(AGENTS, 1)}

    def observe(self, agent: str) -> Observation:
        """What an agent sees. Its mask is all 0 unless it is to act."""
        if agent not in AGENTS:
            raise ValueError(f"the agents are {' and '.join(AGENTS)}, not {agent!r}")
        observation, mask = self._battles.batch.observe(0, AGENTS.index(agent) + 1)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        """Plays the selected agent's action. Once the battle is over, each agent leaves with a step of None."""
        if not self.agents:
            raise ValueError("there is no agent to step; call reset")
        actor = self.agent_selection
        if self.terminations[actor]:
            self._was_dead_step(action)
            return
        result = self._battles.step([action])
        self.agent_selection = AGENTS[result.sides[0] - 1]
        if result.are_over[0]:
            reward = int(result.rewards[0])
            self.rewards = {agent: float(reward if agent == actor else -reward) for agent in AGENTS}
            self.terminations = dict.fromkeys(AGENTS, True)
            self.infos[actor] = {**self.infos[actor], "illegal": bool(result.are_forfeited[0])}
            self._accumulate_rewards()

    def battle(self) -> Battle:
        """A copy of the battle, with its real dice and its log."""
        return self._battles.batch.battle(0)

    def render(self) -> str | None:
        """The board as text, if `render_mode` is "ansi"."""
        return self._battles.render(0)

    def close(self) -> None:
        """There is nothing to release."""
