"""Environments of the battle, for PettingZoo and Gymnasium.

Importing this registers `muster/Battle-v1`, for `gymnasium.make` and `gymnasium.make_vec`.
"""

import gymnasium

from muster.envs._aec import AECEnv
from muster.envs._single import GymEnv
from muster.envs._vector import VectorEnv

__all__ = ["AECEnv", "GymEnv", "VectorEnv", "env"]

env = AECEnv

gymnasium.register(
    "muster/Battle-v1",
    entry_point="muster.envs:GymEnv",
    vector_entry_point="muster.envs:VectorEnv",
    kwargs={"version": 1},
)
