"""A bot's score in the rows of a games.csv, with its 95% interval."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass
class Score:
    value: float
    error: float

    @classmethod
    def of(cls, games: Iterable[dict[str, str]], bot: str) -> "Score":
        """The two games of a seed are one sample, since they share their armies or their map."""
        by_seed = defaultdict(list)
        for game in games:
            seat = "1" if game["player1"] == bot else "2"
            by_seed[game["seed"]].append(0.5 if game["winner"] == "draw" else float(game["winner"] == seat))
        pairs = [statistics.mean(pair) for pair in by_seed.values()]
        error = statistics.stdev(pairs) / math.sqrt(len(pairs)) if len(pairs) > 1 else 0.5
        return cls(statistics.mean(pairs), error)

    @property
    def low(self) -> float:
        return max(self.value - 1.96 * self.error, 0)

    @property
    def high(self) -> float:
        return min(self.value + 1.96 * self.error, 1)

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"
