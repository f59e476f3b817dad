#!/usr/bin/env python3
"""A muster bot to copy and improve. It strikes where that pays most, or else advances.

    muster bots check bots/example.toml
    muster tournament --bots bots/example.toml,random --games 200

It reads one JSON message a line, and answers each "turn" with one command. It names no creature,
hero or spell, so it plays by any ruleset. docs/bots.md describes the messages.
"""

import json
import random
import sys
from typing import Any

Json = dict[str, Any]
Cell = tuple[int, int]


def distance(a: Cell, b: Cell) -> int:
    """Steps may be diagonal."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


class Player:
    """Plays one game. Each game gets a new one, so that no game depends on an earlier one."""

    def __init__(self, start: Json) -> None:
        rules = start["rules"]
        self.side: int = start["side"]
        # All chance comes from this seed, so that a game can be played again.
        self.random = random.Random(start["seed"])
        self.units: dict[str, Json] = {unit["name"]: unit for unit in rules["units"]}
        self.heroes: dict[str, Json] = {hero["name"]: hero for hero in rules["heroes"]}
        self.spells: dict[str, Json] = {spell["name"]: spell for spell in rules["spells"]}

    def decide(self, turn: Json) -> str:
        state: Json = turn["state"]
        legal: list[str] = turn["legal"]
        if state["phase"] == "battle":
            board = {(piece["x"], piece["y"]): piece for piece in state["pieces"]}
            # Shuffled, so that equal orders are equally likely.
            self.random.shuffle(legal)
            return max(legal, key=lambda order: self.order_value(order, board))
        if state["phase"] == "buy":
            # Armour counts for each creature, so one thick stack is hard to hurt: buy once.
            return "Done" if "Done" in legal else max(legal, key=self.purchase_value)
        # A race, a hero, or a point to spend.
        return self.random.choice(legal)

    def purchase_value(self, purchase: str) -> float:
        """Rates "Buy 60 Archer". The list offers each kind with the most that the purse allows."""
        _, count, name = purchase.split(" ", 2)
        unit = self.units[name]
        return float(int(count) ** 2 * unit["attack"] * unit["health"] * unit["range"])

    def order_value(self, order: str, board: dict[Cell, Json]) -> float:
        """Damage counts in full, and a step towards the enemy for a little."""
        verb, *words = order.split(" ")
        if verb == "Pass":
            return 0
        # Every other order ends in a cell: "Move 0 2 To 1 2", "Attack 2 3 At 4 3", "Cast Fireball At 3 4".
        target = (int(words[-2]), int(words[-1]))
        if verb == "Cast":
            # Only a damage spell has a power.
            return float(self.spells[" ".join(words[:-3])].get("power", 0))
        origin = (int(words[0]), int(words[1]))
        if verb == "Attack":
            # A volley may aim at an empty cell, which this bot does not bother with.
            return self.damage(board[origin], board[target]) if target in board else -1
        # A battle is won by destroying the stacks, so heroes are not worth chasing.
        prey = [cell for cell, piece in board.items() if piece["side"] != self.side and not piece["hero"]]
        steps_gained = min(distance(origin, cell) for cell in prey) - min(distance(target, cell) for cell in prey)
        return steps_gained / 100

    def damage(self, attacker: Json, target: Json) -> float:
        """Force less armour, leaving out crit and abilities. Below zero, the attacker is the one hurt."""
        force = attacker["count"] * self.figures(attacker)["attack"]
        armor = target["count"] * self.figures(target)["armor"]
        return float(min(force - armor, target["health"]))

    def figures(self, piece: Json) -> Json:
        return (self.heroes if piece["hero"] else self.units)[piece["name"]]


def main() -> None:
    # Bytes in and out, so that names stay UTF-8 whatever the locale.
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "start":
            player = Player(message)
        elif message["type"] == "turn":
            # Standard output is for answers alone; print anything else with file=sys.stderr.
            sys.stdout.buffer.write(f"{player.decide(message)}\n".encode())
            # Without this the answer stays in a buffer, and the bot loses on time.
            sys.stdout.buffer.flush()
        # "end" needs no answer, nor does any type that a later version adds.


if __name__ == "__main__":
    main()
