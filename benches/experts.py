#!/usr/bin/env python3
"""Measures the experts. Name the parts to run, or none for all. The minutes are of CPU time, roughly.

    strength   against search, with the time of a decision, and split by kind and hero   6
    ranking    each bot against the next weaker one, from medium to expert-deep         20
    unseen     against search-fast on 31 rulesets that no training has seen              4
    training   default trainings on five of those, against search                        8
    armies     the rush bots, and a search for the army that beats expert's             15
    prices     fair prices under two trained pilots, and with four times the nodes      40
    vectors    each set of vector instructions                                           1

The scores are the same on every machine. It exits with 1 if a target is missed.
"""

import argparse
import csv
import itertools
import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomllib
import unseen_rules
from score import Score

ROOT = Path(__file__).resolve().parent.parent
MUSTER = ROOT / "target" / "release" / "muster"
TIMED_MATCH = ROOT / "target" / "release" / "examples" / "timed_match"
SHIPPED = ("classic", "tactical")
# No training has used these seeds, or the rulesets that UNSEEN_SEEDS give.
SEED = 7001
ARMIES_SEED = 7101
UNSEEN_SEEDS = range(7001, 7031)
Row = dict[str, str]


@dataclass(frozen=True)
class Army:
    hero: str
    # Each kind, with its share of the gold.
    shares: tuple[tuple[str, int], ...]


def read_csv(path: Path) -> list[Row]:
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def gold_by_kind(army: str, prices: dict[str, int]) -> dict[str, int]:
    """Of an army as games.csv writes it."""
    stacks = (stack.split(" ", 1) for stack in army.split(", "))
    return {kind: int(count) * prices[kind] for count, kind in stacks}


class Bench:
    def __init__(self, out: Path) -> None:
        self.out = out
        self.has_missed = False

    def report(self, what: str, result: object, target: str = "", is_met: bool = True) -> None:
        self.has_missed |= not is_met
        verdict = f"{target}: {'ok' if is_met else 'MISSED'}" if target else ""
        print(f"{what:<58}{result!s:<28}{verdict}", flush=True)

    def muster(self, *arguments: object) -> str:
        return subprocess.run([MUSTER, *map(str, arguments)], check=True, capture_output=True, text=True).stdout

    def play(self, rules: object, bots: list[object], games: int, seed: int, *options: str) -> list[Row]:
        """The first bot meets each of the others."""
        config = self.out / "match.toml"
        config.write_text(f'pairing = "gauntlet"\nbots = {json.dumps(list(map(str, bots)))}\n', encoding="utf-8")
        arguments = ["--rules", rules, "--games", games, "--seed", seed, "--logs", "none", *options]
        self.muster("tournament", config, *arguments, "--out", self.out / "match", "--force")
        return read_csv(self.out / "match" / "games.csv")

    def timed(self, rules: str, bot: str, rival: str, games: int, simd: str = "") -> tuple[list[Row], float, float]:
        """The games, and each bot's CPU microseconds for a decision."""
        command = [str(part) for part in (TIMED_MATCH, rules, bot, rival, games, SEED, self.out / "timed")]
        environment = {**os.environ, **({"MUSTER_SIMD": simd} if simd else {})}
        done = subprocess.run(command, check=True, capture_output=True, text=True, env=environment)
        if done.stderr:
            raise LookupError(done.stderr)
        own_time, rivals_time = map(float, done.stdout.split())
        return read_csv(self.out / "timed" / "games.csv"), own_time, rivals_time

    def document(self, rules: str) -> dict[str, Any]:
        return tomllib.loads(self.muster("rules", "show", rules))

    def prices(self, rules: str) -> dict[str, int]:
        return {unit["name"]: unit["price"] for unit in self.document(rules)["units"]}

    def unseen_ruleset(self, seed: int) -> Path:
        path = self.out / f"unseen-{seed}.toml"
        path.write_text(unseen_rules.ruleset(seed), encoding="utf-8")
        return path

    def train(self, rules: object, seed: int) -> tuple[Path, str, float]:
        """A default training on two threads: the bot's file, its name, and the seconds that it took."""
        folder = self.out / f"trained-{Path(str(rules)).stem}-{seed}"
        start = time.monotonic()
        self.muster("train", "--rules", rules, "--seed", seed, "--threads", 2, "--out", folder, "--force")
        seconds = time.monotonic() - start
        return folder / "bot.toml", tomllib.loads((folder / "bot.toml").read_text(encoding="utf-8"))["name"], seconds


def strength(bench: Bench) -> None:
    for rules, fast_target, target in (("classic", 0.62, 0.75), ("tactical", 0.80, 0.88)):
        fast_games, _, _ = bench.timed(rules, "expert-fast", "search", 1000)
        score = Score.of(fast_games, "expert-fast")
        bench.report(f"{rules}: expert-fast v search", score, f"{fast_target:.0%}", score.value >= fast_target)
        report_time(bench, "expert-fast / search-fast", bench.timed(rules, "expert-fast", "search-fast", 1000))
        timed = bench.timed(rules, "expert", "search", 1000)
        score = Score.of(timed[0], "expert")
        bench.report(f"{rules}: expert v search", score, f"{target:.0%}", score.value >= target)
        report_time(bench, "expert / search", timed)
        blind_spots(bench, rules, fast_games)


def report_time(bench: Bench, bots: str, timed: tuple[list[Row], float, float]) -> None:
    _, own, rivals = timed
    bench.report(f"  time, {bots}", f"{own / rivals:.2f} ({own:.0f} / {rivals:.0f} µs)", "1.25", own <= 1.25 * rivals)


def blind_spots(bench: Bench, rules: str, games: list[Row]) -> None:
    prices = bench.prices(rules)
    groups = defaultdict(list)
    for game in games:
        gold = gold_by_kind(game["army1"], prices)
        leader = max(gold, key=gold.__getitem__)
        groups[leader].append(game)
        groups[game["hero1"]].append(game)
    for name, group in sorted(groups.items()):
        score = Score.of(group, "expert-fast")
        bench.report(f"  expert-fast led by {name}, {len(group)} games", score, "not under 50%", score.high >= 0.5)


def ranking(bench: Bench) -> None:
    for rules in SHIPPED:
        for bot, rival in (("medium", "easy"), ("hard", "medium"), ("expert", "hard")):
            report_stronger(
                bench, bot, f"{rules}: {bot} v {rival}, own armies", bench.play(rules, [bot, rival], 400, SEED)
            )
        for bot, rival, count in (("expert", "expert-fast", 400), ("expert-deep", "expert", 80)):
            games = bench.play(rules, [bot, rival], count, SEED, "--same-armies")
            report_stronger(bench, bot, f"{rules}: {bot} v {rival}", games)
        timed = bench.timed(rules, "expert-deep", "search-deep", 30)
        report_stronger(bench, "expert-deep", f"{rules}: expert-deep v search-deep", timed[0])
        report_time(bench, "expert-deep / search-deep", timed)


def report_stronger(bench: Bench, bot: str, match: str, games: list[Row]) -> None:
    score = Score.of(games, bot)
    bench.report(match, score, "over 50%", score.value > 0.5)


def unseen(bench: Bench) -> None:
    scores = []
    for path in [*map(bench.unseen_ruleset, UNSEEN_SEEDS), ROOT / "benches" / "reference.toml"]:
        score = Score.of(bench.play(path, ["expert-fast", "search-fast"], 300, SEED, "--same-armies"), "expert-fast")
        bench.report(f"{path.stem}: expert-fast v search-fast", score, "not under 50%", score.high >= 0.5)
        scores.append(score.value)
    bench.report("their mean", f"{statistics.mean(scores):.1%}", "60%", statistics.mean(scores) >= 0.6)


def training(bench: Bench) -> None:
    scores = []
    for path in map(bench.unseen_ruleset, UNSEEN_SEEDS[:5]):
        bot, name, seconds = bench.train(path, 1)
        bench.report(f"{path.stem}: train", f"{seconds:.0f} s", "300 s", seconds <= 300)
        before = Score.of(bench.play(path, ["expert-fast", "search"], 300, SEED, "--same-armies"), "expert-fast")
        after = Score.of(bench.play(path, [bot, "search"], 300, SEED, "--same-armies"), name)
        bench.report("  against search, before", before)
        bench.report("  and after", after)
        scores.append(after.value)
    bench.report("their mean after", f"{statistics.mean(scores):.1%}", "55%", statistics.mean(scores) >= 0.55)


class ArmyHunt:
    """Looks for the fixed army that does best against the experts' mix. It shares no code with their own search."""

    def __init__(self, bench: Bench, rules: str) -> None:
        self.bench = bench
        self.rules = rules
        self.chance = random.Random(ARMIES_SEED)
        document = bench.document(rules)
        self.heroes = [hero["name"] for hero in document["heroes"]]
        self.prices = bench.prices(rules)
        self.race_of = {unit["name"]: unit["race"] for unit in document["units"]}

    def kin_of(self, kind: str) -> list[str]:
        return [other for other, race in self.race_of.items() if race == self.race_of[kind]]

    def any_army(self) -> Army:
        kin = self.kin_of(self.chance.choice(list(self.race_of)))
        kinds = self.chance.sample(kin, self.chance.randint(1, min(len(kin), 5)))
        return Army(self.chance.choice(self.heroes), tuple((kind, self.chance.randint(1, 100)) for kind in kinds))

    def changed(self, army: Army) -> Army:
        shares = {kind: max(1, round(share * self.chance.uniform(0.6, 1.6))) for kind, share in army.shares}
        kind = self.chance.choice(self.kin_of(army.shares[0][0]))
        if self.chance.random() < 0.6 and (shares.pop(kind, None) is None or not shares):
            shares[kind] = self.chance.randint(1, 60)
        stacks = list(shares.items())[:7]
        if self.chance.random() < 0.3:
            self.chance.shuffle(stacks)
        return Army(army.hero if self.chance.random() < 0.85 else self.chance.choice(self.heroes), tuple(stacks))

    def scored(self, pilot: str, armies: list[Army], games: int, seed: int) -> list[tuple[Score, Army, str]]:
        """Each army's score with what it bought, the best first."""
        files = [self.bench.out / f"army-{number}.toml" for number in range(len(armies))]
        for file, army in zip(files, armies, strict=True):
            shares = json.dumps([f"{share}% {kind}" for kind, share in army.shares])
            table = f'[army]\nhero = "{army.hero}"\nstrategy = "shares"\nshares = {shares}\n'
            file.write_text(f'extends = "{pilot}"\n{table}', encoding="utf-8")
        played = self.bench.play(self.rules, [pilot, *files], games, seed)
        results = []
        for file, army in zip(files, armies, strict=True):
            own = [game for game in played if file.stem in (game["player1"], game["player2"])]
            bought = own[0]["army1" if own[0]["player1"] == file.stem else "army2"]
            results.append((Score.of(own, file.stem), army, f"{bought}, {army.hero}"))
        return sorted(results, key=lambda result: -result[0].value)

    def best(self, pilot: str, armies: list[Army], games: int, keep: int) -> list[Army]:
        """The best different armies. Races take turns, so that one that starts badly is still improved."""
        by_race = defaultdict(list)
        seen = set()
        for _, army, bought in self.scored(pilot, armies, games, self.chance.randrange(10**9)):
            if bought not in seen:
                seen.add(bought)
                by_race[self.race_of[army.shares[0][0]]].append(army)
        in_turns = [army for rank in itertools.zip_longest(*by_race.values()) for army in rank if army]
        return in_turns[:keep]

    def own_armies(self, count: int) -> list[Army]:
        """Those that the experts buy most often."""
        games = self.bench.play(self.rules, ["medium:army.strategy=equilibrium", "random"], 2000, ARMIES_SEED)[::2]
        bought = Counter((game["hero1"], game["army1"]) for game in games).most_common(count)
        return [Army(hero, tuple(gold_by_kind(army, self.prices).items())) for (hero, army), _ in bought]

    def run(self) -> tuple[Score, str]:
        """Evolves armies under the quick pilot, and lets `expert` choose among the last, then scores it afresh."""
        leaders = self.best("expert-fast", [self.any_army() for _ in range(160)], 20, 24)
        for _ in range(5):
            leaders = self.best("expert-fast", leaders, 60, 8)
            offspring = [self.changed(army) for army in leaders for _ in range(6)]
            leaders += self.best("expert-fast", offspring, 30, 12)
        finalists = self.best("expert-fast", leaders, 150, 8) + self.own_armies(8)
        finalists = self.best("expert", self.best("expert", finalists, 80, 4), 240, 1)
        score, _, bought = self.scored("expert", finalists, 1000, ARMIES_SEED)[0]
        return score, bought


def armies(bench: Bench) -> None:
    for rules in SHIPPED:
        for rush in sorted((ROOT / "benches" / "matches").glob("*-rush.toml")):
            score = Score.of(bench.play(rules, [rush, "expert"], 1000, ARMIES_SEED), rush.stem)
            bench.report(f"{rules}: {rush.stem} v expert", score, "58% at most", score.value <= 0.58)
        score, army = ArmyHunt(bench, rules).run()
        bench.report(f"{rules}: expert with the best fixed army v expert", score, "58% at most", score.value <= 0.58)
        print(f"  {army}")


def fair_prices(bench: Bench, rules: str, pilot: str, games: int, seed: int) -> dict[str, Score]:
    """The logarithm of each kind's fair price."""
    out = bench.out / f"prices-{rules}-{seed}"
    options = ["--rules", rules, "--pilot", pilot, "--confirm", "none", "--brief", "--games", games, "--seed", seed]
    bench.muster("balance", "report", *options, "--out", out, "--force")
    prices = {}
    for row in read_csv(out / "units.csv"):
        value, low, high = (math.log(float(row[column])) for column in ("fair_price", "fair_low", "fair_high"))
        prices[row["unit"]] = Score(value, (high - low) / 2 / 1.96)
    return prices


def prices(bench: Bench) -> None:
    nodes = tomllib.loads((ROOT / "bots" / "expert-fast.toml").read_text(encoding="utf-8"))["tactics"]["nodes"]
    for rules, games in zip(SHIPPED, (9000, 18000), strict=True):
        first, second = (str(bench.train(rules, seed)[0]) for seed in (1, 2))
        base = fair_prices(bench, rules, first, games, SEED)
        others = {"another seed": second, "4 × the nodes": f"{first}:tactics.nodes={4 * nodes}"}
        for seed, (what, pilot) in enumerate(others.items(), SEED + 1):
            for kind, price in fair_prices(bench, rules, pilot, games, seed).items():
                change = price.value - base[kind].value
                noise = 1.96 * math.hypot(price.error, base[kind].error)
                result = f"{math.exp(base[kind].value):.1f}: {math.expm1(change):+.1%} ± {noise:.1%}"
                is_met = abs(math.expm1(change)) - noise <= 0.04
                bench.report(f"{rules}: {kind}, {what}", result, "4% beyond noise", is_met)


def vectors(bench: Bench) -> None:
    """Each set's time is taken as a share of search-fast's in the same games."""
    portable_games, own, rivals = bench.timed("tactical", "expert-fast", "search-fast", 400, "portable")
    portable = own / rivals
    bench.report("portable: expert-fast / search-fast", f"{portable:.2f}")
    for simd in ("avx2", "avx512", "neon"):
        try:
            games, own, rivals = bench.timed("tactical", "expert-fast", "search-fast", 400, simd)
        except LookupError:
            continue
        result = f"{own / rivals:.2f}, {portable * rivals / own:.1f} × portable"
        bench.report(f"{simd}: expert-fast / search-fast", result, "the same games", games == portable_games)


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part for part in (strength, ranking, unseen, training, armies, prices, vectors)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--out", type=Path, help="keep the rulesets, trained bots and reports in this folder")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    build = ["cargo", "build", "--release", "--locked", "--quiet", "--bin=muster", "--example=timed_match"]
    subprocess.run(build, cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench((arguments.out or Path(scratch)).resolve())
        bench.out.mkdir(parents=True, exist_ok=True)
        for part in arguments.parts or PARTS:
            PARTS[part](bench)
    return int(bench.has_missed)


if __name__ == "__main__":
    sys.exit(main())
