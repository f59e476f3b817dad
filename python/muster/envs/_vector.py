"""Many battles as one Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces, vector
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from muster._encoding import Encoding, Observation
from muster._native import Battle
from muster._types import Overrides, PathOrName, RulesSource
from muster.envs._battles import RENDER_METADATA, Armies, Battles, IllegalRule, Info, StepResult, row_of


class VectorEnv(vector.VectorEnv[Observation, NDArray[np.int64], NDArray[Any]], EzPickle):
    """`num_envs` battles, which are stepped together in Rust. The results do not depend on the number of `threads`.

    The arguments are those of `GymEnv`, and `autoreset_mode` is any of Gymnasium's three. `opponent="self"` has the
    agent give both sides' orders: an observation is then for `info["side"]`, and a reward for the side that has just
    acted.
    """

    metadata = {**RENDER_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        rules: RulesSource = "classic",
        opponent: PathOrName = "random",
        *,
        threads: int = 1,
        side: int | None = None,
        armies: Armies = "drawn",
        illegal: IllegalRule = "forfeit",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        overrides: Overrides | None = None,
        version: int = 1,
        render_mode: str | None = None,
    ) -> None:
        self.encoding = Encoding(rules, overrides=overrides, version=version)
        """What the observations and the actions mean."""
        settings: dict[str, Any] = {
            "threads": threads,
            "side": side,
            "armies": armies,
            "illegal": illegal,
            "render_mode": render_mode,
        }
        EzPickle.__init__(
            self, num_envs, self.encoding.rules, opponent, autoreset_mode=autoreset_mode, version=version, **settings
        )
        self._battles = Battles(num_envs, self.encoding, opponent=opponent, **settings)
        self._are_over = np.zeros(num_envs, bool)
        self.num_envs = num_envs
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode
        self.single_observation_space = self._battles.observation_space()
        self.single_action_space = spaces.Discrete(self.encoding.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Begins new battles. Environment i has the seed `seed + i`, unless `seed` is a list.

        `options` may hold new `armies`, and a `reset_mask` that says which environments to reset.
        """
        if isinstance(seed, int | np.integer):
            seeds: Sequence[int | None] = range(int(seed), int(seed) + self.num_envs)
        else:
            seeds = [None] * self.num_envs if seed is None else seed
        result = self._battles.reset(list(seeds), options, (options or {}).get("reset_mask"))
        super().reset(seed=None if seeds[0] is None else int(seeds[0]))
        self._are_over = result.are_over
        return result.observations, _info(result)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Plays an action in each battle, and the opponent's answer. No battle is ever truncated."""
        if self.autoreset_mode is AutoresetMode.DISABLED and self._are_over.any():
            raise ValueError(f"environment {self._are_over.argmax()} has ended; reset it with a reset_mask")
        result = self._battles.step(actions)
        observations = result.observations
        info = _info(result)
        if self.autoreset_mode is AutoresetMode.DISABLED:
            self._are_over = result.are_over.copy()
        elif self.autoreset_mode is AutoresetMode.SAME_STEP and result.are_over.any():
            restarted = self._battles.reset([None] * self.num_envs, chosen=result.are_over)
            observations = restarted.observations
            info = {**_info(restarted), **_final_info(result)}
        return observations, result.rewards, result.are_over, np.zeros(self.num_envs, bool), info

    def sample_actions(self) -> NDArray[np.int64]:
        """A legal action for each environment, all equally likely. The draws follow from the battles' seeds."""
        return self._battles.batch.draw_actions()

    def battle(self, index: int) -> Battle:
        """A copy of one environment's battle, with its real dice and its log."""
        return self._battles.batch.battle(index)

    def render(self) -> tuple[Any, ...] | None:
        """Each board as text, if `render_mode` is "ansi"."""
        return tuple(map(self._battles.render, range(self.num_envs))) if self.render_mode == "ansi" else None


def _info(result: StepResult, holders: NDArray[np.bool_] | None = None) -> Info:
    """In Gymnasium's way, each key has one with `_` before it, which says which environments have it."""
    has_key = np.ones(len(result.sides), bool) if holders is None else holders
    return {
        "side": result.sides,
        "_side": has_key.copy(),
        "illegal": result.are_forfeited,
        "_illegal": has_key.copy(),
    }


def _final_info(result: StepResult) -> Info:
    """What the battles that have ended leave behind, when the next ones begin in the same step."""
    final_observations = np.full(len(result.sides), None, object)
    for index in np.flatnonzero(result.are_over):
        final_observations[index] = row_of(result.observations, int(index))
    return {
        "final_obs": final_observations,
        "_final_obs": result.are_over.copy(),
        "final_info": _info(result, result.are_over),
        "_final_info": result.are_over.copy(),
    }
