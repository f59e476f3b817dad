"""Running one of the program's commands in this process, with Python's values as its arguments."""

import difflib
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from muster._bots import BotFunction, Conversation
from muster._native import CheckFailed, Rules, flags_of, override_texts, run_command
from muster._results import Results
from muster._scratch import ScratchFolder
from muster._types import PathOrName, RulesSource

Bot = PathOrName | BotFunction
"""A shipped name or the path of a bot's file, with any overrides, or a function."""

# A list for one of these gives the flag once for each item. For any other, the items are joined by commas.
REPEATED_FLAGS = {"set", "lock", "bound", "share"}


class CommandLine:
    """A command line that is being put together."""

    def __init__(self, *command: str) -> None:
        self.words = list(command)
        self.values: list[str] = []
        self.takes_value = dict(flags_of(command) or [])
        self.functions: dict[str, tuple[str, BotFunction]] = {}
        self.inputs = ScratchFolder()

    def add_values(self, values: Iterable[object]) -> None:
        """Adds arguments that have no flag."""
        self.values += map(self.text_of, values)

    def add_options(self, options: Mapping[str, Any]) -> None:
        """Adds `same_armies=True` as `--same-armies`, and `games=10` as `--games=10`. None and False add nothing."""
        for keyword, value in options.items():
            flag = self.flag_of(keyword)
            if value is None or value is False:
                continue
            if value is True or not self.takes_value[flag]:
                self.words += [f"--{flag}"] if value else []
                continue
            items = [self.text_of(item) for item in self.items_of(flag, value)]
            self.words += [f"--{flag}={item}" for item in (items if flag in REPEATED_FLAGS else [",".join(items)])]

    def flag_of(self, keyword: str) -> str:
        flag = "set" if keyword == "overrides" else keyword.replace("_", "-")
        if flag not in self.takes_value:
            near = difflib.get_close_matches(keyword, [known.replace("-", "_") for known in self.takes_value], 1)
            raise TypeError(f"there is no keyword {keyword}" + (f"; did you mean {near[0]}?" if near else ""))
        return flag

    def items_of(self, flag: str, value: Any) -> Iterable[object]:
        if flag == "set":
            return override_texts(value)
        if flag == "rules":
            return [self.ruleset(value)]
        if isinstance(value, Mapping):
            raise TypeError(f"{flag} takes a value or a list, not a dict")
        return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]

    def text_of(self, value: object) -> str:
        if callable(value):
            return self.bot(value)
        return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)

    def ruleset(self, source: RulesSource) -> PathOrName:
        """Rules that have no name and no file get a file."""
        if not isinstance(source, Rules | dict):
            return source
        rules = Rules(source)
        path = self.inputs.path / f"rules-{abs(hash(rules)):x}.toml"
        path.write_text(rules.to_toml(), encoding="utf-8")
        return path

    def bot(self, bot: Bot, name: str | None = None) -> str:
        """How the command line names a bot, which results are to call `name` if that is given."""
        if not callable(bot):
            return os.fsdecode(bot) + ("" if name is None else f":name={json.dumps(name, ensure_ascii=False)}")
        name = name or str(getattr(bot, "__name__", type(bot).__name__))
        # No shipped bot has brackets in its name.
        reference = re.sub(r"[^\w.-]", lambda other: f"%{ord(other[0]):x}", name) + "()"
        if self.functions.setdefault(reference, (name, bot)) != (name, bot):
            raise ValueError(f"two different functions are named {name}; give a dict of names, or set a __name__")
        return reference

    def run(self) -> tuple[str, list[str], str | None]:
        """Returns the command's text, its notes, and why its check did not pass, if it did not."""
        bots: dict[str, tuple[str, Callable[[], Conversation]]] = {
            reference: (name, partial(Conversation, function)) for reference, (name, function) in self.functions.items()
        }
        return run_command([*self.words, "--", *self.values], bots)

    def run_into(self, out: PathOrName | None) -> Results:
        """Runs a command that writes a folder. Without `out`, that is a temporary one, which the results own."""
        folder = ScratchFolder() if out is None else out
        self.add_options({"out": folder})
        text, notes, failure = self.run()
        if failure is not None:
            raise CheckFailed(failure)
        results = Results(folder)
        results.text = text
        results.notes = notes
        return results
