"""Rating bots.

Each function runs the command of its name. Any further flag of that command is a keyword, with `_` for `-`.
"""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, runtime_checkable

from muster._command_line import Bot, CommandLine
from muster._results import Results
from muster._types import Json, Overrides, PathOrName, RulesSource


@runtime_checkable
class DataFrame(Protocol):
    """The part of a pandas `DataFrame` that `rate` uses."""

    def to_csv(self, path: Any, /, *, index: bool) -> object: ...


def tournament(
    bots: Iterable[Bot] | Mapping[str, Bot] | None = None,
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
    A dict gives each its name. `games` is for each pair of bots.

    Without `out`, the files are temporary. Any further flag of the command is a keyword, such as `gauntlet=True`,
    `mode="realm"` or `resume=True`.
    """
    line = CommandLine("tournament")
    line.add_values([] if config is None else [config])
    if bots is not None:
        line.add_options({"bots": _references(bots, line)})
    line.add_options({"rules": rules, "overrides": overrides, "games": games, "seed": seed})
    line.add_options({"same_armies": same_armies, "threads": threads, **options})
    return line.run_into(out)


def _references(bots: Iterable[Bot] | Mapping[str, Bot], line: CommandLine) -> list[str]:
    if isinstance(bots, str):
        return [bots]
    if not isinstance(bots, Iterable):
        raise TypeError("a tournament takes a list of bots, or a dict of them by name")
    named = bots.items() if isinstance(bots, Mapping) else [(None, bot) for bot in bots]
    for _name, bot in named:
        if not callable(bot) and "," in os.fsdecode(bot).partition("=")[0]:
            raise ValueError(f"{bot} has a comma, which would split it; give each bot a path without one")
    return [line.bot(bot, name) for name, bot in named]


def sprt(new: Bot, old: Bot, *, elo0: float = 0, elo1: float = 5, **options: Any) -> Json:
    """Plays until it is clear whether `new` is stronger than `old`, and returns what `muster sprt --json` prints.

    The bounds are in normalised Elo. `rules`, `overrides`, `seed` and any further flag of the command are keywords.
    """
    line = CommandLine("sprt")
    line.add_values([new, old])
    line.add_options({"json": True, "elo0": elo0, "elo1": elo1, **options})
    text, _notes, _failure = line.run()
    verdict: Json = json.loads(text)
    return verdict


def rate(
    files: PathOrName | Iterable[PathOrName] | DataFrame, *, out: PathOrName | None = None, **options: Any
) -> Results:
    """Rates the players of CSV or PGN files, as `muster rate` does. The results have `standings` and `pairs`.

    A tournament's `Results` stand for their games, and a data frame of pandas for a CSV file.
    Any further flag of the command is a keyword, such as `players=["home", "away"]` or `seat="fit"`.
    """
    line = CommandLine("rate")
    if isinstance(files, DataFrame):
        files.to_csv(line.inputs.path / "games.csv", index=False)
        files = line.inputs.path / "games.csv"
    given = [files] if isinstance(files, str | os.PathLike) else files
    line.add_values(file.folder / "games.csv" if isinstance(file, Results) else file for file in given)
    line.add_options(options)
    return line.run_into(out)
