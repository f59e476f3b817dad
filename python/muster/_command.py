"""Running one of the program's commands in this process, with Python's values as its arguments."""

import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from muster._bots import BotFunction, Player
from muster._native import CheckFailed, Rules, override_texts, run_command
from muster._results import Results
from muster._types import PathOrName

Bot = PathOrName | BotFunction

# A list for one of these gives the flag once for each item. For any other, the items are joined by commas.
REPEATED_FLAGS = {"set", "lock", "bound"}


class ScratchFolder:
    """It is removed when nothing refers to it any more, which `TemporaryDirectory` would warn of."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="muster-"))
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


class Command:
    """A command line that is being put together."""

    def __init__(self, *words: str) -> None:
        self.words = list(words)
        self.values: list[str] = []
        self.functions: dict[str, BotFunction] = {}
        self.scratch = ScratchFolder()

    def add_values(self, values: Iterable[object]) -> None:
        """Adds arguments that have no flag."""
        self.values += map(self.text_of, values)

    def add_options(self, options: Mapping[str, Any]) -> None:
        """Adds `same_armies=True` as `--same-armies`, and `games=10` as `--games=10`."""
        for name, value in options.items():
            if value is None or value is False:
                continue
            if name == "overrides":
                name, value = "set", override_texts(value)
            flag = f"--{name.replace('_', '-')}"
            if value is True:
                self.words.append(flag)
                continue
            items = [self.text_of(item) for item in (value if isinstance(value, list | tuple) else [value])]
            self.words += [f"{flag}={item}" for item in (items if name in REPEATED_FLAGS else [",".join(items)])]

    def text_of(self, value: object) -> str:
        if isinstance(value, Rules | dict):
            rules = Rules(value)
            path = self.scratch.path / f"rules-{abs(hash(rules)):x}.toml"
            path.write_text(rules.to_toml(), encoding="utf-8")
            return str(path)
        if callable(value):
            return self.reference_of(value)
        return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)

    def reference_of(self, function: BotFunction) -> str:
        """How the command line names a function. No shipped bot has such a name."""
        reference = re.sub(r"[^\w.-]", "_", name_of(function)) + "()"
        if self.functions.setdefault(reference, function) != function:
            raise ValueError(f"two different functions are named {name_of(function)}; set the __name__ of one")
        return reference

    def run(self) -> tuple[str, list[str], str | None]:
        """Returns the command's text, its notes, and why its check did not pass, if it did not."""
        bots: dict[str, tuple[str, Callable[[], Player]]] = {
            reference: (name_of(function), partial(Player, function)) for reference, function in self.functions.items()
        }
        return run_command([*self.words, "--", *self.values], bots)

    def run_into(self, out: PathOrName | None) -> Results:
        """Runs a command that writes a folder. Without `out`, that is a temporary one, which the results own."""
        folder = self.scratch.path / "results" if out is None else Path(out)
        self.add_options({"out": folder})
        text, notes, failure = self.run()
        if failure is not None:
            raise CheckFailed(failure)
        results = Results(folder)
        results.text = text
        results.notes = notes
        results._scratch = self.scratch
        return results


def name_of(function: BotFunction) -> str:
    """A callable object without a name of its own goes by that of its class."""
    return str(getattr(function, "__name__", type(function).__name__))
