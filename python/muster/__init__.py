"""A deterministic simulator and AI-tournament harness for a Heroes-style strategy game.

| To | Use |
| --- | --- |
| Step a game, copy it, and look ahead | `Battle`, `Realm`, `Rules` |
| Write a bot | `Turn`, `serve` |
| Rate bots, and price creatures | `tournament`, `sprt`, `rate`, `balance` |
| Train a model | `env`, `VectorEnv`, `GymEnv`, `Encoding`, `positions` |
"""

from importlib import import_module
from typing import TYPE_CHECKING

from muster import balance
from muster._bots import Turn, serve
from muster._command_line import Bot
from muster._native import VERSION as __version__
from muster._native import Battle, CheckFailed, Game, IllegalCommand, Realm, Rules
from muster._results import Results
from muster._tournaments import rate, sprt, tournament

__all__ = [
    "Battle",
    "Bot",
    "CheckFailed",
    "Encoding",
    "Game",
    "GymEnv",
    "IllegalCommand",
    "Realm",
    "Results",
    "Rules",
    "Turn",
    "VectorEnv",
    "__version__",
    "balance",
    "env",
    "envs",
    "iter_positions",
    "positions",
    "rate",
    "serve",
    "sprt",
    "tournament",
]

if TYPE_CHECKING:
    from muster import envs
    from muster._encoding import Encoding
    from muster._positions import iter_positions, positions
    from muster.envs import GymEnv, VectorEnv, env
else:
    # These need numpy or more, whose import would slow the start of the `muster` command and of every bot.
    _LAZY_MODULES = {
        "Encoding": "muster._encoding",
        "iter_positions": "muster._positions",
        "positions": "muster._positions",
        "GymEnv": "muster.envs",
        "VectorEnv": "muster.envs",
        "env": "muster.envs",
    }

    def __getattr__(name: str) -> object:
        if name == "envs":
            return import_module("muster.envs")
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module 'muster' has no attribute {name!r}")
        return getattr(import_module(_LAZY_MODULES[name]), name)

    def __dir__() -> list[str]:
        return __all__
