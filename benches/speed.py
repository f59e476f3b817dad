#!/usr/bin/env python3
"""Times whole muster runs beside OpenSpiel, and prints each figure against its target.

    pip install open_spiel
    python3 benches/speed.py

Every figure is a ratio of two measurements taken back to back, and the median of several such
rounds, so that a busy machine slows both sides alike. It exits with 1 if a target is missed.
"""

import argparse
import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MUSTER = ROOT / "target" / "release-lto" / "muster"
RULES = ROOT / "benches" / "reference.toml"
# About half a second of play each.
GAMES = {"random": 15_000, "greedy": 25_000}
PEER_SECONDS = 0.5
EXAMPLES = MUSTER.parent / "examples"
# The instant bot's set-up: five pieces, for a state and a legal list of a usual size.
RELAY_SETUP = ["Race Heaven", "Buy 30 Peasant", "Buy 20 Brute", "Buy 16 Archer", "Buy 4 Angel", "Done", "Hero Warrior"]
RELAY_GAMES = 150
PIPE_TRIPS = 30_000


@dataclass
class Run:
    cpu_seconds: float
    wall_seconds: float


@dataclass
class Figure:
    name: str
    ratios: list[float]
    target: float
    at_least: bool
    detail: str = ""

    def met(self) -> bool:
        median = statistics.median(self.ratios)
        return median >= self.target if self.at_least else median <= self.target

    def __str__(self) -> str:
        spread = f"({min(self.ratios):.2f} to {max(self.ratios):.2f})"
        target = f"{'>=' if self.at_least else '<='} {self.target}"
        verdict = "ok" if self.met() else "MISSED"
        median = statistics.median(self.ratios)
        return f"{self.name:<46}{median:6.2f} {spread:<17}{target:<9}{verdict:<7}{self.detail}"


def tournament_command(out: Path, bots: str, games: int, threads: int, logs: str) -> list[str]:
    options = f"--games {games} --threads {threads} --logs {logs} --force"
    return [str(MUSTER), "tournament", "--bots", bots, *options.split(), "--rules", str(RULES), "--out", str(out)]


def timed(command: list[str]) -> Run:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Run(usage.ru_utime + usage.ru_stime, time.perf_counter() - start)


def tournament(out: Path, bot: str, threads: int = 1, logs: str = "none", scale: int = 1) -> Run:
    return timed(tournament_command(out, f"{bot},{bot}", GAMES[bot] * scale, threads, logs))


def peer() -> tuple[float, float]:
    """Moves and games a CPU second of OpenSpiel's breakthrough, each game played wholly in C++."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import pyspiel

    game = pyspiel.load_game("breakthrough")
    bots = [pyspiel.make_uniform_random_bot(player, player + 1) for player in (0, 1)]
    moves = games = 0
    start = time.process_time()
    while (spent := time.process_time() - start) < PEER_SECONDS:
        for _ in range(10):
            state = game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, games)
            moves += state.move_number()
            games += 1
    return moves / spent, games / spent


def against_peer(out: Path, rounds: int) -> list[Figure]:
    orders, battles, peer_moves, peer_games = [], [], [], []
    for _ in range(rounds):
        seconds = tournament(out, "random").cpu_seconds
        with (out / "games.csv").open(newline="") as file:
            orders.append(sum(int(row["orders"]) for row in csv.DictReader(file)) / seconds)
        moves, games = peer()
        peer_moves.append(moves)
        peer_games.append(games)
        battles.append(GAMES["greedy"] / tournament(out, "greedy").cpu_seconds)

    def figure(name: str, ours: list[float], theirs: list[float], target: float) -> Figure:
        ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
        detail = f"{statistics.median(ours):,.0f} against {statistics.median(theirs):,.0f} a second"
        return Figure(name, ratios, target, True, detail)

    return [
        figure("random: orders / OpenSpiel's moves", orders, peer_moves, 5),
        figure("greedy: battles / OpenSpiel's games", battles, peer_games, 2),
    ]


def threads(out: Path, rounds: int) -> list[Figure]:
    def speed_up(bot: str) -> float:
        one, two = (tournament(out, bot, threads=count, scale=2) for count in (1, 2))
        return one.wall_seconds / two.wall_seconds

    def ceiling(bot: str) -> float:
        """What the machine gives two processes that share nothing."""
        alone = tournament(out, bot).wall_seconds
        with ThreadPoolExecutor() as pool:
            together = list(pool.map(lambda name: tournament(out / name, bot).wall_seconds, "ab"))
        return sum(alone / seconds for seconds in together)

    def figure(bot: str) -> Figure:
        ratios, ceilings = zip(*((speed_up(bot), ceiling(bot)) for _ in range(rounds)), strict=True)
        detail = f"two separate processes: {statistics.median(ceilings):.2f}"
        return Figure(f"{bot}: two threads / one", list(ratios), 1.8, True, detail)

    return [figure(bot) for bot in GAMES]


def logs(out: Path, rounds: int) -> list[Figure]:
    def cost(bot: str) -> float:
        return tournament(out, bot, logs="all").cpu_seconds / tournament(out, bot).cpu_seconds

    return [
        Figure(f"{bot}: time with logs / without", [cost(bot) for _ in range(rounds)], 1.35, False) for bot in GAMES
    ]


def memory(out: Path, _rounds: int) -> list[Figure]:
    def peak_megabytes(games: int) -> float:
        # GNU time is the parent here: a child of Python would start with Python's own peak.
        command = ["time", "-f", "%M", *tournament_command(out, "greedy,greedy", games, 2, "all")]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        return int(report.split()[-1]) / 1024

    small, large = peak_megabytes(100_000), peak_megabytes(1_000_000)
    return [
        Figure("peak MB, 1,000,000 games with logs", [large], 100, False),
        Figure("peak memory, 1,000,000 / 100,000 games", [large / small], 1.2, False),
    ]


def relay(out: Path, rounds: int) -> list[Figure]:
    def pipe_trips() -> float:
        command = [str(EXAMPLES / "bare_pipe"), str(PIPE_TRIPS), str(EXAMPLES / "instant_bot")]
        return PIPE_TRIPS / timed(command).wall_seconds

    def turns(legal: bool, options: list[str]) -> float:
        bot, command = out / "instant.toml", ["./instant_bot", *RELAY_SETUP]
        bot.write_text(f"command = {json.dumps(command)}\nlegal = {json.dumps(legal)}\n")
        seconds = timed([*tournament_command(out, f"{bot},random", RELAY_GAMES, 1, "all"), *options]).wall_seconds
        with (out / "games.csv").open(newline="") as file:
            games = list(csv.DictReader(file))
        if any(game["cause"] for game in games):
            sys.exit("the instant bot forfeited")
        # With one order a turn, every other order is the bot's.
        return sum(int(game["orders"]) // 2 + len(RELAY_SETUP) for game in games) / seconds

    def figure(name: str, legal: bool, *options: str) -> Figure:
        ours, bare = zip(*((turns(legal, list(options)), pipe_trips()) for _ in range(rounds)), strict=True)
        detail = f"{statistics.median(ours):,.0f} against {statistics.median(bare):,.0f} a second"
        ratios = [a / b for a, b in zip(ours, bare, strict=True)]
        return Figure(f"relay, {name}: turns / bare pipe", ratios, 0.25, True, detail)

    # A confined bot sees only its own folder.
    shutil.copy(EXAMPLES / "instant_bot", out)
    return [figure("with legal", True), figure("without legal", False), figure("confined", True, "--confine")]


PARTS: dict[str, Callable[[Path, int], list[Figure]]] = {
    "peer": against_peer,
    "threads": threads,
    "logs": logs,
    "memory": memory,
    "relay": relay,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument("--rounds", type=int, default=15, help="rounds to take the median of")
    arguments = parser.parse_args()
    build = "cargo build --profile=release-lto --locked --quiet --bins --example instant_bot --example bare_pipe"
    subprocess.run(build.split(), cwd=ROOT, check=True)
    all_met = True
    with tempfile.TemporaryDirectory() as folder:
        for part in arguments.only:
            for figure in PARTS[part](Path(folder), arguments.rounds):
                print(figure, flush=True)
                all_met &= figure.met()
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
