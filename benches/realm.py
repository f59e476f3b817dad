#!/usr/bin/env python3
"""Measures the realm: its speed, how that grows with the map and the days, and its bots.

    python3 benches/realm.py

Times are CPU seconds of whole runs with logs, on one thread. It needs GNU time for the memory figures.
The scores are the same on every machine. It exits with 1 if a target is missed.
"""

import argparse
import csv
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Neither side attacks, so that most games last to its day limit.
PEACEFUL = "greedy:realm.attack_day=10000"


@dataclass
class Run:
    games: list[dict[str, str]]
    seconds: float
    megabytes: float

    def days_a_second(self) -> float:
        return sum(int(game["rounds"]) for game in self.games) / self.seconds

    def score(self, bot: str | None) -> float:
        """A bot's, or without one the first seat's."""
        seats = ["1" if bot in (None, game["player1"]) else "2" for game in self.games]
        points = [
            0.5 if g["winner"] == "draw" else float(g["winner"] == s) for g, s in zip(self.games, seats, strict=True)
        ]
        return statistics.mean(points)

    def conquests(self) -> float:
        return statistics.mean(game["reason"] == "conquest" for game in self.games)


def play(muster: Path, bots: str, games: int, *changes: str, threads: int = 1) -> Run:
    with tempfile.TemporaryDirectory() as out:
        options = f"--mode realm --bots {bots} --games {games} --threads {threads}".split()
        command = ["time", "-f", "%U %S %M", str(muster), "tournament", *options, "--out", out]
        report = subprocess.run([*command, *(f"--set={change}" for change in changes)], check=True, capture_output=True)
        user, system, kilobytes = map(float, report.stderr.split()[-3:])
        with open(Path(out, "games.csv"), newline="", encoding="utf-8") as file:
            return Run(list(csv.DictReader(file)), user + system, kilobytes / 1024)


def judge(met: bool, text: str) -> bool:
    print(f"{'ok' if met else 'MISSED':<7}{text}", flush=True)
    return met


def speed(muster: Path) -> list[bool]:
    rate = statistics.median(play(muster, "greedy,greedy", 100).days_a_second() for _ in range(3))
    met = [judge(rate >= 1000, f"{rate:,.0f} days a second on a 72 x 72 map; the target is 1,000")]
    bots = f"{PEACEFUL},{PEACEFUL}"
    growths = (("area", 1, ["generator.width=228", "generator.height=228"]), ("days", 10, ["realm.max_days=560"]))
    for name, days, changes in growths:
        pairs = [(play(muster, bots, 40), play(muster, bots, 40 // days, *changes)) for _ in range(3)]
        # By the day, since a few games end early all the same.
        time = statistics.median(days * usual.days_a_second() / large.days_a_second() for usual, large in pairs)
        memory = pairs[0][1].megabytes / pairs[0][0].megabytes
        met.append(
            judge(max(time, memory) <= 11, f"ten times the {name}: {time:.1f} x the time, {memory:.1f} x the memory")
        )
    return met


def strength(muster: Path) -> list[bool]:
    run = play(muster, "greedy,random", 400, threads=2)
    score, taken = run.score("greedy"), run.conquests()
    met = [
        judge(score >= 0.95 and taken > 0.5, f"greedy scores {score:.1%} against random; a castle falls in {taken:.1%}")
    ]
    run = play(muster, "greedy,greedy", 2000, threads=2)
    seat, taken = run.score(None), run.conquests()
    met.append(
        judge(
            0.45 <= seat <= 0.55,
            f"the first seat scores {seat:.1%} in greedy's own games; a castle falls in {taken:.1%}",
        )
    )
    for bot, rival in (("economist", "greedy"), ("raider", "greedy"), ("economist", "raider")):
        print(f"{'':<7}{bot} scores {play(muster, f'{bot},{rival}', 400, threads=2).score(bot):.1%} against {rival}")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--muster", type=Path, help="use this binary instead of building one")
    muster = parser.parse_args().muster
    if not muster:
        subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
        muster = ROOT / "target" / "release" / "muster"
    return 0 if all(speed(muster) + strength(muster)) else 1


if __name__ == "__main__":
    sys.exit(main())
