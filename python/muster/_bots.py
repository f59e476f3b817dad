"""A Python function as a bot, in a tournament's own process or in one of its own."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from muster._native import Battle, Rules
from muster._types import Json


@dataclass
class Turn:
    """What a bot is given when it must choose a command. It holds only what its player may know."""

    side: int
    """1 or 2."""
    state: Json = field(repr=False)
    """The game as this player sees it."""
    legal: list[str] = field(repr=False)
    """The commands on offer. Any other legal one is accepted too."""
    events: list[Json] = field(repr=False)
    """What has happened since this bot's last turn."""
    _conversation: "Conversation" = field(repr=False)

    @property
    def rules(self) -> Json:
        """The ruleset, in the shape of its file."""
        rules: Json = self._conversation.start["rules"]
        return rules

    @property
    def options(self) -> Json:
        """The `[options]` of an external bot's file."""
        options: Json = self._conversation.start.get("options", {})
        return options

    @property
    def seed(self) -> int:
        """The bot's own seed in this game, which says nothing of the dice."""
        return int(self._conversation.start["seed"])

    @property
    def random(self) -> Random:
        """The bot's generator for this game. A bot that draws all its chance from it plays the same games again."""
        return self._conversation.random

    @property
    def memory(self) -> dict[Any, Any]:
        """Whatever the bot keeps from turn to turn. It is empty at the start of each game."""
        return self._conversation.memory

    def imagine(self, seed: int | None = None) -> Battle:
        """The battle as it stands, to try commands on. Its dice are of `seed`, or else drawn from `random`.

        In the set-up, a drawn army stands in for the other player's secret one. A realm cannot be imagined.
        """
        dice = self.random.getrandbits(63) if seed is None else seed
        return Battle.from_state(self._conversation.battle_rules, self.state, dice)


BotFunction = Callable[[Turn], str]


class Conversation:
    """A function's part in one game: it reads that game's messages, and keeps what lasts through it."""

    def __init__(self, function: BotFunction) -> None:
        self.function = function
        self.start: Json = {}
        self.memory: dict[Any, Any] = {}

    @cached_property
    def random(self) -> Random:
        return Random(self.start["seed"])

    @cached_property
    def battle_rules(self) -> Rules:
        if "realm" in self.start["rules"]:
            raise ValueError("a realm cannot be imagined, since a lord's view leaves out what the map hides")
        return _rules_of(json.dumps(self.start["rules"]))

    def answer(self, lines: bytes) -> str:
        """Takes the lines up to and including a turn."""
        *earlier, turn = map(json.loads, lines.splitlines())
        if earlier:
            self.start = earlier[0]
        return self.decide(turn)

    def decide(self, turn: Json) -> str:
        if "state" not in turn:
            raise ValueError("a turn has a patch in place of its state; drop patch = true from the bot's file")
        command = self.function(Turn(self.start["side"], turn["state"], turn.get("legal", []), turn["events"], self))
        if not isinstance(command, str):
            raise TypeError(f"a bot must return a command as text, such as 'Pass', not {command!r}")
        return command


@lru_cache(maxsize=8)
def _rules_of(document: str) -> Rules:
    """The same rules come with each game, and what built-in bots work out for them is kept with them."""
    return Rules(json.loads(document))


def serve(function: BotFunction) -> None:
    """Plays as an external bot: answers each turn on standard input with `function(turn)`, until the input ends.

    Whatever the function prints goes to standard error, where it does no harm.
    """
    answers = sys.stdout.buffer
    conversation = Conversation(function)
    with redirect_stdout(sys.stderr):
        for message in map(json.loads, sys.stdin.buffer):
            if message["type"] == "start":
                conversation = Conversation(function)
                conversation.start = message
            elif message["type"] == "turn":
                answers.write(f"{conversation.decide(message).strip()}\n".encode())
                answers.flush()
