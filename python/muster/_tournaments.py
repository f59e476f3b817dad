"""Rating bots.

Each function runs the command of its name. Any further flag of that command is a keyword, with `_` for `-`.
"""

import json
from collections.abc import Iterable
from os import PathLike
from typing import Any

from muster._command import Bot, Command
from muster._results import Results
from muster._types import Json, Overrides, PathOrName, RulesSource


def tournament(
    bots: Iterable[Bot] | None = None,
    *,
    games: int | None = None,
    seed: int | str | None = None,
    rules: RulesSource | None = None,
    overrides: Overrides | None = None,
    same_armies: bool = False,
    threads: int | None = None,
    out: PathOrName | None = None,
    config: PathOrName | None = None,
    **options: Any,
) -> Results:
    """Plays a round robin, as `muster tournament` does. The results have `standings`, `pairs`, `games` and more.

    A bot is a shipped name, the path of a bot's file, or a function that takes a `Turn` and returns a command.
    `games` is for each pair of bots. Without `out`, the files are temporary. Any further flag of the command is a
    keyword, such as `gauntlet=True`, `mode="realm"` or `resume=True`.
    """
    command = Command("tournament")
    command.add_values([] if config is None else [config])
    if bots is not None:
        command.add_options({"bots": [bots] if isinstance(bots, str) else list(bots)})
    command.add_options({"rules": rules, "overrides": overrides, "games": games, "seed": seed})
    command.add_options({"same_armies": same_armies, "threads": threads, **options})
    return command.run_into(out)


def sprt(new: Bot, old: Bot, *, elo0: float = 0, elo1: float = 5, **options: Any) -> Json:
    """Plays until it is clear whether `new` is stronger than `old`, and returns what `muster sprt --json` prints.

    The bounds are in normalised Elo. `rules`, `overrides`, `seed` and any further flag of the command are keywords.
    """
    command = Command("sprt", "--json")
    command.add_values([new, old])
    command.add_options({"elo0": elo0, "elo1": elo1, **options})
    text, _notes, _failure = command.run()
    verdict: Json = json.loads(text)
    return verdict


def rate(files: PathOrName | Iterable[PathOrName], *, out: PathOrName | None = None, **options: Any) -> Results:
    """Rates the players of CSV or PGN files, as `muster rate` does. The results have `standings` and `pairs`.

    Any further flag of the command is a keyword, such as `players=["home", "away"]` or `seat="fit"`.
    """
    command = Command("rate")
    command.add_values([files] if isinstance(files, str | PathLike) else files)
    command.add_options(options)
    return command.run_into(out)
