#!/usr/bin/env python3
"""Measures the realm against its targets: its speed, how that grows, and its bots' strength.

    python3 benches/realm.py
    python3 benches/realm.py speed bounties

Times are CPU seconds of whole runs with logs, on one thread. It needs GNU time for the memory figures.
The scores and counts are the same on every machine. It exits with 1 if a target is missed.
"""

import argparse
import csv
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from score import Score

ROOT = Path(__file__).resolve().parent.parent
# Neither side attacks, so that most games last to its day limit.
PEACEFUL = "greedy:realm.attack_day=10000"
# The bots were tuned on other seeds.
SEED = 2027
# Ten times the room, wherever it comes from, and ten times the newcomers to fill it.
CROWD = {
    "adventurers.room": 40,
    "adventurers.tavern_room": 10,
    "adventurers.newcomers": 10,
    "buildings.Tavern.lodges": 20,
    "buildings.Great Tavern.lodges": 10,
    "buildings.Inn.lodges": 10,
}
# Every number of greedy's that `bots tune` can vary.
GREEDY_SETTINGS = (
    "payback_weeks=0..8",
    "attack_day=1..50",
    "upkeep_percent=30..150",
    "garrison_percent=0..70",
    "heroes=1..8",
    "tax=5..40",
    "source=10..80",
)

Rows = list[dict[str, str]]


@dataclass
class Run:
    games: Rows
    objects: Rows
    bounties: Rows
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


def rows(path: Path) -> Rows:
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def play(muster: Path, bots: str, games: int, *options: str, threads: int = 1, verify: bool = False) -> Run:
    with tempfile.TemporaryDirectory() as out:
        usual = f"--mode realm --bots {bots} --games {games} --seed {SEED} --threads {threads}".split()
        command = ["time", "-f", "%U %S %M", str(muster), "tournament", *usual, *options, "--out", out]
        user, system, kilobytes = map(
            float, subprocess.run(command, check=True, capture_output=True).stderr.split()[-3:]
        )
        if verify:
            subprocess.run([muster, "replay", out, "--verify"], check=True, stdout=subprocess.DEVNULL)
        played, visited, posted = (rows(Path(out, f"{name}.csv")) for name in ("games", "objects", "bounties"))
        return Run(played, visited, posted, user + system, kilobytes / 1024)


def judge(met: bool, text: str) -> bool:
    print(f"{'ok' if met else 'MISSED':<7}{text}", flush=True)
    return met


def speed(muster: Path) -> list[bool]:
    met = []
    for name, target, options in (
        ("without the living map", 750, ["--set=living=false"]),
        ("with everything", 500, []),
    ):
        rate = statistics.median(play(muster, "greedy,greedy", 60, *options).days_a_second() for _ in range(3))
        met.append(judge(rate >= target, f"{rate:,.0f} days a second {name}; the target is {target}"))
    return met


def growth(muster: Path) -> list[bool]:
    met, bots = [], f"{PEACEFUL},{PEACEFUL}"
    for name, days, changes in (
        ("area", 1, {"generator.width": 228, "generator.height": 228}),
        ("days", 10, {"realm.max_days": 560}),
        ("adventurers", 1, CROWD),
    ):
        options = [f"--set={key}={value}" for key, value in changes.items()]
        pairs = [(play(muster, bots, 20), play(muster, bots, 20 // days, *options)) for _ in range(3)]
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
    run = play(muster, "greedy,greedy", 6000, threads=2)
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


def beats(muster: Path, rival: str, target: float) -> bool:
    score = play(muster, f"greedy,{rival}", 1000, threads=2).score("greedy")
    return judge(score >= target, f"greedy scores {score:.1%} against {rival}; the target is {target:.0%}")


def objects(muster: Path) -> list[bool]:
    run = play(muster, "greedy,greedy", 200, "--map=showcase", threads=2, verify=True)
    kinds = [kind for kind in run.objects if kind["visitable"] != "no"]
    missed = [kind["object"] for kind in kinds if kind["visits"] == "0"]
    text = f"{len(kinds) - len(missed)} of {len(kinds)} kinds are visited on showcase, and every log verifies"
    return [
        judge(10 * len(missed) <= len(kinds), "; not ".join([text, *missed])),
        beats(muster, "greedy:realm.objects=mines", 0.75),
    ]


def bounties(muster: Path) -> list[bool]:
    met, run = [], play(muster, "greedy,greedy", 200, threads=2)
    for kind in ("Explore", "Kill", "Defend", "Rescue"):
        done = Counter(row["game"] for row in run.bounties if (row["kind"], row["outcome"]) == (kind, "completed"))
        each, share = done.total() / len(run.games), len(done) / len(run.games)
        met.append(judge(share > 0.5, f"{kind} is completed {each:.1f} times a game, and in {share:.0%} of games"))
    return [*met, beats(muster, "greedy:realm.bounties=none", 0.6)]


def expert(muster: Path) -> list[bool]:
    met = []
    for tactics, ruler, rival in (
        ("greedy", "greedy:name=expert:realm.kind=expert", "greedy"),
        ("expert-fast", "expert-fast:name=expert", "expert-fast:realm.kind=greedy"),
    ):
        score = play(muster, f"{ruler},{rival}", 400, threads=2).score("expert")
        met.append(judge(score >= 0.8, f"expert scores {score:.1%} against greedy, both fighting as {tactics}"))
    with tempfile.TemporaryDirectory() as folder:
        tuned = Path(folder, "tuned.toml")
        varied = [f"--vary=realm.{setting}" for setting in GREEDY_SETTINGS]
        tune = [str(muster), "bots", "tune", "greedy", "--mode=realm", *varied, "--out", str(tuned)]
        subprocess.run(tune, check=True, capture_output=True)
        gain = play(muster, f"{tuned},greedy", 400, threads=2).score("tuned")
        run = play(muster, f"greedy:name=expert:realm.kind=expert,{tuned}", 3000, threads=2)
    against_tuned = Score.of(run.games, "expert")
    text = f"expert scores {against_tuned} against a tuned greedy that scores {gain:.1%} against greedy"
    met.append(judge(against_tuned.low > 0.5, text))
    rate = play(muster, "expert-fast,expert-fast", 40).days_a_second()
    print(f"{'':<7}{rate:,.0f} days a second between two expert-fast")
    return met


def main() -> int:
    parts = {part.__name__: part for part in (speed, growth, strength, objects, bounties, expert)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--muster", type=Path, help="use this binary instead of building one")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in parts]:
        parser.error(f"no part is called {unknown[0]}")
    muster = arguments.muster
    if not muster:
        subprocess.run(["cargo", "build", "--profile=release-lto", "--locked", "--quiet"], cwd=ROOT, check=True)
        muster = ROOT / "target" / "release-lto" / "muster"
    met = [met for name in arguments.parts or parts for met in parts[name](muster)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
