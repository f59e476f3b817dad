#!/usr/bin/env python3
"""A muster bot for the realm, to copy and improve. It recruits, explores, and attacks the weak.

    muster bots check bots/example-realm.toml --mode realm

It reads one JSON message a line, and answers each "turn" with one of the commands offered.
docs/bots.md describes the messages.
"""

import json
import random
import sys
from typing import Any

Json = dict[str, Any]
Place = tuple[int, int, bool]

# How many times dearer than the enemy an army must be to attack.
ODDS = 2


def place(thing: Json) -> Place:
    return thing["x"], thing["y"], thing["below"]


def read_place(text: str) -> Place:
    """Reads "3 4" or "3 4 Below"."""
    x, y, *below = text.split()
    return int(x), int(y), bool(below)


class Lord:
    """Plays one game. Each game gets a new one, so that no game depends on an earlier one."""

    def __init__(self, start: Json) -> None:
        self.side: int = start["side"]
        # All chance comes from this seed, so that a game can be played again.
        self.random = random.Random(start["seed"])
        self.prices: dict[str, int] = {unit["name"]: unit["price"] for unit in start["rules"]["units"]}
        self.visited: set[Place] = set()

    def decide(self, turn: Json) -> str:
        state: Json = turn["state"]
        legal: list[str] = turn["legal"]
        self.visited.update(place(event["to"]) for event in turn["events"] if event["type"] == "travel")
        if state["phase"] == "battle":
            return "Auto"
        if "Pass" not in legal:
            # The set-up, or a new level's choice.
            return "Done" if "Done" in legal else self.random.choice(legal)
        return max(legal, key=lambda command: self.value(command, state))

    def value(self, command: str, state: Json) -> float:
        """Recruiting comes first, then the shortest safe journey, and then the end of the day."""
        verb, _, rest = command.partition(" ")
        if verb == "Buy" and rest.partition(" ")[2] in self.prices:
            return 2
        if verb == "Move":
            origin, goal = map(read_place, rest.split(" To "))
            if goal not in self.visited and self.is_safe(origin, goal, state):
                return 1 / max(abs(origin[0] - goal[0]), abs(origin[1] - goal[1]), 1)
        return 0 if verb == "Pass" else -1

    def is_safe(self, origin: Place, goal: Place, state: Json) -> bool:
        own, rival = state["players"][self.side - 1], state["players"][2 - self.side]
        army = next(hero["army"] for hero in own["heroes"] if place(hero) == origin)
        enemies = [site["guard"] for site in state["sites"] if place(site) == goal and site["owner"] != self.side]
        enemies += [hero["army"] for hero in rival["heroes"] if place(hero) == goal]
        return self.worth(army) >= ODDS * sum(map(self.worth, enemies))

    def worth(self, army: list[Json]) -> int:
        return sum(self.prices[stack["name"]] * int(stack["count"]) for stack in army)


def main() -> None:
    # Bytes in and out, so that names stay UTF-8 whatever the locale.
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "start":
            lord = Lord(message)
        elif message["type"] == "turn":
            sys.stdout.buffer.write(f"{lord.decide(message)}\n".encode())
            # Without this the answer stays in a buffer, and the bot loses on time.
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
