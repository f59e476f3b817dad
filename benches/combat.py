#!/usr/bin/env python3
"""Measures the optional rules and the abilities. Name the parts to run, or none for all. The minutes are of CPU time.

    duels      ten duels of a real roster, against their published ratios                 3
    roster     that roster's fair prices under a trained pilot, against its game's own   20
    frontier   expert-fast against greedy, and what each ability is worth                10
    speed      greedy battles with all of it on, and without, beside --release BINARY     1

But for the times, the figures are the same on every machine. It exits with 1 if a target is missed.
"""

import statistics
import sys
from pathlib import Path

from balance import ROOT, Bench, read_csv, run_parts
from speed import timed

HEROES3 = ROOT / "tests" / "cases" / "heroes3"
REFERENCE = ROOT / "benches" / "reference.toml"
# No training or tuning has used this seed.
SEED = 19002
DUEL_COUNT = 1000
# A breath can hit a friend. Every other ability of the library does its owner no harm.
MIXED_BLESSINGS = {"breath"}
SPEED_ROUNDS = 15


def duels(bench: Bench) -> None:
    for pilot, games in (("greedy", 400), ("expert-fast", 60)):
        for number, duel in enumerate(read_csv(HEROES3 / "duels.csv")):
            published = float(duel["a_for_each_b"])
            armies = f"{round(published * DUEL_COUNT)} {duel['a']}", f"{DUEL_COUNT} {duel['b']}"
            options = ("--rules", HEROES3 / "rules.toml", "--pilot", pilot, "--games", games, "--seed", SEED)
            rows = read_csv(bench.balance(f"duel-{pilot}-{number}", "duel", *armies, *options) / "duel.csv")
            even = next(row for row in rows if (row["army"], row["figure"]) == ("1", "break_even"))
            ratio = float(even["value"]) / DUEL_COUNT
            gap = ratio / published - 1
            text = f"{pilot}, {duel['a']} for each {duel['b']}: {ratio:.3f} against {published} ({gap:+.1%})"
            bench.judge(abs(gap) <= 0.12, text)


def ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    return [sum(other < value for other in values) + (values.count(value) + 1) / 2 for value in values]


def roster(bench: Bench) -> None:
    rules = HEROES3 / "rules.toml"
    pilot = bench.out / "pilot"
    if not pilot.exists():
        bench.run("train", "--rules", rules, "--army-games", 0, "--out", pilot)
    options = ("--pilot", pilot / "bot.toml", "--confirm", "none", "--games", 20_000, "--seed", SEED)
    prices = bench.report("roster", rules, *options).prices
    theirs = {row["name"]: int(row["ai_value"]) / int(row["gold"]) for row in read_csv(HEROES3 / "creatures.csv")}
    ours = {name: prices[name].value for name in theirs}
    correlation = statistics.correlation(ranks(list(ours.values())), ranks(list(theirs.values())))
    bench.judge(correlation > 0.56, f"rank correlation of fair price with ai_value, for each gold: {correlation:.2f}")
    scale = statistics.mean(theirs.values())
    for name in sorted(ours, key=lambda name: ours[name] / theirs[name]):
        own = prices[name]
        print(f"{'':<7}{name:<16}{own.value:.2f} ({own.low:.2f} to {own.high:.2f}) against {theirs[name] / scale:.2f}")


def frontier(bench: Bench) -> None:
    match = ("--bots", "expert-fast,greedy", "--same-armies", "--games", 2000, "--seed", SEED)
    bench.run("tournament", "--rules", "frontier", *match, "--out", bench.out / "match", "--force")
    standings = read_csv(bench.out / "match" / "standings.csv")
    score = next(float(row["score"]) for row in standings if row["bot"] == "expert-fast")
    bench.judge(score >= 0.9, f"expert-fast against greedy, with the same armies: {score:.1%}")
    options = ("--thorough", "abilities", "--confirm", "none", "--games", 4000, "--seed", SEED)
    folder = bench.balance("worth", "report", "--rules", "frontier", "--brief", *options)
    for row in read_csv(folder / "worth.csv"):
        is_sound = row["feature"] in MIXED_BLESSINGS or float(row["gold_high"]) >= 0
        worth = "{} gold ({} to {})".format(*(round(float(row[key])) for key in ("gold", "gold_low", "gold_high")))
        bench.judge(is_sound, f"{row['feature']} of {row['name']}: {worth}")


def speed(bench: Bench) -> None:
    def rate(program: Path, rules: object, games: int) -> float:
        options = f"--bots greedy,greedy --games {games} --threads 1 --logs none --force".split()
        command = [str(program), "tournament", *options, "--rules", str(rules), "--out", str(bench.out / "speed")]
        return games / timed(command).cpu_seconds

    of_release, of_basic = [], []
    for _ in range(SPEED_ROUNDS):
        basic = rate(bench.muster, REFERENCE, 25_000)
        of_basic.append(rate(bench.muster, "frontier", 8_000) / basic)
        if bench.release:
            of_release.append(basic / rate(bench.release, REFERENCE, 25_000))
    for ratios, target, what in (
        (of_release, 0.95, "the basic rules / the release's"),
        (of_basic, 0.25, "frontier / the basic rules"),
    ):
        if ratios:
            median = statistics.median(ratios)
            bench.judge(
                median >= target, f"battles a second, {what}: {median:.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
            )


if __name__ == "__main__":
    sys.exit(run_parts({part.__name__: part for part in (duels, roster, frontier, speed)}, __doc__))
