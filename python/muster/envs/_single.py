"""One battle against a bot, as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from muster._encoding import Encoding, Observation
from muster._native import Battle
from muster._types import Overrides, PathOrName, RulesSource
from muster.envs._battles import RENDER_METADATA, Armies, Battles, IllegalRule, Info, StepResult, row_of


class GymEnv(gymnasium.Env[Observation, np.int64], EzPickle):
    """The agent gives one side's orders, and the built-in bot `opponent` the other's. The reward is 1, 0 or -1.

    `side` is the agent's, which is otherwise drawn for each battle. `armies` is "drawn", "same" for one drawn army on
    both sides, or the agent's and the opponent's, such as `("40 Archer, Mage", None)`. An illegal action forfeits the
    battle, unless `illegal="raise"`. `version` is that of the `Encoding`.
    """

    metadata = RENDER_METADATA

    def __init__(
        self,
        rules: RulesSource = "classic",
        opponent: PathOrName = "random",
        *,
        side: int | None = None,
        armies: Armies = "drawn",
        illegal: IllegalRule = "forfeit",
        overrides: Overrides | None = None,
        version: int = 1,
        render_mode: str | None = None,
    ) -> None:
        self.encoding = Encoding(rules, overrides=overrides, version=version)
        """What the observations and the actions mean."""
        settings: dict[str, Any] = {"side": side, "armies": armies, "illegal": illegal, "render_mode": render_mode}
        EzPickle.__init__(self, self.encoding.rules, opponent, version=version, **settings)
        self._battles = Battles(1, self.encoding, opponent=opponent, threads=1, **settings)
        self._is_over = False
        self._mask = np.zeros(self.encoding.action_count, bool)
        self.render_mode = render_mode
        self.observation_space = self._battles.observation_space()
        self.action_space = spaces.Discrete(self.encoding.action_count)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Info]:
        """Begins the battle of a seed, or the next of the last seed's sequence. `options` may hold new `armies`."""
        result = self._battles.reset([seed], options)
        super().reset(seed=None if seed is None else int(seed))
        return self._take_in(result)

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        """Plays an action, and the opponent's answer. A battle is never truncated."""
        if self._is_over:
            raise ValueError("the battle is over; call reset")
        result = self._battles.step([action])
        observation, info = self._take_in(result)
        return observation, float(result.rewards[0]), self._is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The last observation's mask, under the name that sb3-contrib asks for."""
        return self._mask

    def battle(self) -> Battle:
        """A copy of the battle, with its real dice and its log."""
        return self._battles.batch.battle(0)

    def render(self) -> Any:
        """The board as text, if `render_mode` is "ansi"."""
        return self._battles.render(0)

    def _take_in(self, result: StepResult) -> tuple[Observation, Info]:
        observation = row_of(result.observations, 0)
        self._is_over = bool(result.are_over[0])
        self._mask = observation["action_mask"].astype(bool)
        return observation, {"side": int(result.sides[0]), "illegal": bool(result.are_forfeited[0])}
