"""Trains a bot with sb3-contrib's MaskablePPO, and enters it in a tournament.

pip install . sb3-contrib
python3 examples/ppo/train.py --out ppo
"""

import argparse
import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from policy import Policy
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv, VecMonitor

import muster

ENVS = 128


class Adapter(VecEnv):
    """Stable-Baselines3 has a kind of vector environment of its own, which differs a little from Gymnasium's.

    A result comes only after many orders, so this also rewards each change in the lead in worth.
    """

    def __init__(self, env: muster.VectorEnv) -> None:
        self.env = env
        spaces: Any = env.single_observation_space
        super().__init__(env.num_envs, spaces["observation"], env.single_action_space)
        self.worth_figures = [env.encoding.figures["battle"].index(name) for name in ("own_worth", "enemy_worth")]

    def lead(self) -> NDArray[Any]:
        battle = self.env.encoding.split(self.last["observation"])["battle"]
        own, enemy = battle[:, self.worth_figures].T
        return np.asarray((own - enemy) / (own + enemy))

    def reset(self) -> NDArray[Any]:
        self.last, _info = self.env.reset(seed=self._seeds[0])
        self._reset_seeds()
        return self.last["observation"]

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.bool_], list[dict[str, Any]]]:
        lead_before = self.lead()
        self.last, results, are_over, _truncated, _info = self.env.step(self.actions)
        rewards = np.where(are_over, results, self.lead()) - lead_before
        return self.last["observation"], rewards, are_over, [{} for _ in are_over]

    def env_method(self, method_name: str, *arguments: Any, **keywords: Any) -> NDArray[Any]:
        """MaskablePPO calls only `action_masks`."""
        return self.last["action_mask"]

    def get_attr(self, attr_name: str, indices: Any = None) -> list[None]:
        return [None] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise NotImplementedError

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        self.env.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, required=True, help="a new folder for the model and its bot.toml")
    parser.add_argument("--rules", default="classic")
    parser.add_argument("--opponent", default="greedy", help="the bot to train against")
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=200, help="against each rival, afterwards")
    arguments = parser.parse_args()
    env = muster.VectorEnv(ENVS, arguments.rules, arguments.opponent, autoreset_mode="SameStep")
    arguments.out.mkdir(parents=True)

    # The network is too small to gain from threads.
    torch.set_num_threads(1)
    model = MaskablePPO(
        Policy,
        VecMonitor(Adapter(env)),
        policy_kwargs={"encoding": env.encoding},
        learning_rate=lambda share_left: 2e-3 * share_left,
        n_steps=64,
        batch_size=256,
        n_epochs=2,
        gae_lambda=0.85,
        ent_coef=0.005,
        seed=arguments.seed,
        device="cpu",
        verbose=1,
    )
    model.learn(arguments.steps, log_interval=10)
    model.save(arguments.out / "model.zip")
    print(f"Trained in {time.process_time() / 60:.1f} CPU minutes.")

    bot = arguments.out / "bot.toml"
    command = [sys.executable, str(Path(__file__).resolve().with_name("bot.py")), "model.zip"]
    bot.write_text(f'name = "ppo"\ncommand = {json.dumps(command, ensure_ascii=False)}\n', encoding="utf-8")
    results = muster.tournament([bot, "random", "greedy"], gauntlet=True, games=arguments.games, rules=arguments.rules)
    for pair in results.pairs:
        print(f"{pair['bot']} scores {pair['score']:.1%} against {pair['opponent']}.")


if __name__ == "__main__":
    main()
