#!/usr/bin/env python3
"""Measures the shipped bots against each other, and the search's speed.

    python3 benches/strength.py           # about 10 CPU minutes
    python3 benches/strength.py --deep    # with search-deep, about 40 more

The scores are the same on every machine. It exits with 1 if a target is missed.
"""

import argparse
import csv
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MUSTER = ROOT / "target" / "release-lto" / "muster"

# Bot, opponent, whether they get the same armies, and the least score.
MATCHES = [
    ("greedy", "random", False, 0.97),
    ("search", "greedy", True, 0.90),
    ("search", "search-fast", True, 0.60),
    ("search", "greedy", False, 0.85),
]


def play(bot: str, opponent: str, rules: str, same_armies: bool, games: int) -> dict[str, float]:
    """The first bot's row of the standings, and the positions searched in a CPU second."""
    with tempfile.TemporaryDirectory() as out:
        options = f"--bots {bot},{opponent} --rules {rules} --games {games} --seed 1 --logs none"
        command = [str(MUSTER), "tournament", *options.split(), "--out", out, *["--same-armies"] * same_armies]
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        subprocess.run(command, check=True, capture_output=True)
        seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
        with open(Path(out, "games.csv"), newline="") as file:
            nodes = sum(int(row["nodes1"]) + int(row["nodes2"]) for row in csv.DictReader(file))
        with open(Path(out, "standings.csv"), newline="") as file:
            row = next(row for row in csv.DictReader(file) if row["bot"] == bot)
    return {"nodes_a_second": nodes / seconds, **{key: float(row[key]) for key in ("score", "elo_low", "elo_high")}}


def report(bot: str, opponent: str, rules: str, same_armies: bool, games: int, target: float) -> bool:
    result = play(bot, opponent, rules, same_armies, games)
    # Two bots' ratings are centred on 0, so the gap between them is twice either's.
    low, high = (1 / (1 + 10 ** (-2 * result[end] / 400)) for end in ("elo_low", "elo_high"))
    met = result["score"] >= target and low > 0.5
    title = f"{bot} v {opponent}, {rules}, {'same' if same_armies else 'own'} armies"
    speed = f"{result['nodes_a_second'] / 1e6:.2f} million positions a second" if result["nodes_a_second"] else ""
    score = f"{result['score']:6.1%} ({low:.1%} to {high:.1%})"
    print(f"{title:<48}{score:<26}>= {target:.0%} {'ok' if met else 'MISSED':<7}{speed}", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deep", action="store_true", help="also play search-deep against search")
    arguments = parser.parse_args()
    subprocess.run(["cargo", "build", "--profile=release-lto", "--locked", "--quiet"], cwd=ROOT, check=True)
    results = [
        report(bot, opponent, rules, same_armies, 1000, target)
        for rules in ("classic", "tactical")
        for bot, opponent, same_armies, target in MATCHES
    ]
    if arguments.deep:
        results.append(report("search-deep", "search", "tactical", True, 200, 0.5))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
