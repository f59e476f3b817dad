#!/usr/bin/env python3
"""Checks that the balance lab's answers hold. Name the parts to run, or none for all. The minutes are of CPU time.

    coverage   intervals and false findings under greedy, where the truth is known       10
    experts    the same on classic under the default pilot, against a long run           45
    planted    each price of tactical made wrong by 15% and by 10%                       50
    check      the default --check on both shipped rulesets, on ten seeds                10
    shipped    both shipped rulesets under expert                                        15
    scrambled  three times: all prices made wrong, two tunes, and a report               30
    cost       the CPU time of a default report, beside that of --release BINARY          4

But for the times, the figures are the same on every machine. It exits with 1 if a target is missed.
"""

import argparse
import csv
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from os import cpu_count
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parent.parent
IDENTICAL = ROOT / "benches" / "identical-kinds.toml"
TUNED = "tuned.toml"
SHIPPED = ("classic", "tactical")
# No tuning has used the seeds from here on.
SEED = 12001
TRUTH_SEED = 12501
SCRAMBLE_SEEDS = (14001, 14011, 14021)
# None is the default effort.
EFFORTS = (200, 400, 1000, None)
Row = dict[str, str]


def read_csv(path: Path) -> list[Row]:
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@dataclass
class Figure:
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, row: Row, value: str, stem: str, scale: float = 1) -> "Figure":
        return cls(*(float(row[column]) / scale for column in (value, f"{stem}_low", f"{stem}_high")))

    @classmethod
    def mean(cls, figures: Iterable["Figure"]) -> "Figure":
        """Taken to be exact."""
        value = statistics.mean(figure.value for figure in figures)
        return cls(value, value, value)


@dataclass
class Report:
    # Each fair price over the listed one.
    prices: dict[str, Figure]
    scores: dict[str, Figure]
    health: dict[str, Row]
    findings: list[Row]

    @classmethod
    def read(cls, folder: Path) -> "Report":
        units = read_csv(folder / "units.csv")
        return cls(
            {row["unit"]: Figure.of(row, "fair_price", "fair", int(row["price"])) for row in units},
            {row["name"]: Figure.of(row, "score", "score") for row in read_csv(folder / "scores.csv")},
            {row["measure"]: row for row in read_csv(folder / "health.csv")},
            read_csv(folder / "findings.csv"),
        )

    def confirmed(self) -> list[Row]:
        return [finding for finding in self.findings if finding["confirmation"] == "confirmed"]

    def bears_out(self, finding: Row, found: "Report") -> bool:
        """Whether this report, taken as the truth, has the fault too: at least half as far out as a finding must be."""
        subject = finding["subject"]
        if finding["topic"] == "price":
            direction = 1 if found.prices[subject].value > 1 else -1
            return direction * (self.prices[subject].value - 1) > 0.025
        if subject in self.scores:
            direction = 1 if found.scores[subject].value > 0.5 else -1
            return direction * (self.scores[subject].value - 0.5) > 0.025
        return self.health[finding["topic"]]["verdict"] != "ok"


class Bench:
    def __init__(self, muster: Path, release: Path | None, out: Path) -> None:
        self.muster = muster
        self.release = release
        self.out = out
        self.has_missed = False

    def judge(self, is_met: bool, text: str) -> None:
        self.has_missed |= not is_met
        print(f"{'ok' if is_met else 'MISSED':<7}{text}", flush=True)

    def run(self, *arguments: object) -> str:
        command = [str(self.muster), *map(str, arguments)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def balance(self, name: str, *arguments: object) -> Path:
        """With --out, a part that was stopped goes on where it was."""
        folder = self.out / name
        self.run("balance", *arguments, "--out", folder, "--resume")
        return folder

    def report(self, name: str, rules: object, *options: object) -> Report:
        return Report.read(self.balance(name, "report", "--rules", rules, "--brief", *options))

    def reports(self, name: str, rules: object, runs: int, *options: object) -> list[Report]:
        """One for each of so many seeds. Their files are not kept."""

        def report(seed: int) -> Report:
            found = self.report(f"{name}-{seed}", rules, "--seed", seed, "--threads", 1, *options)
            shutil.rmtree(self.out / f"{name}-{seed}")
            return found

        with ThreadPoolExecutor(cpu_count()) as pool:
            return list(pool.map(report, range(SEED + 1, SEED + 1 + runs)))

    def truth(self, name: str, rules: object, runs: int, *options: object) -> Report:
        """The mean of several long runs, since each run's figures depend a little on how it matched its armies."""
        reports = [
            self.report(f"{name}-long-{run}", rules, "--seed", TRUTH_SEED + run, *options) for run in range(runs)
        ]
        truth = reports[0]
        truth.prices = {unit: Figure.mean(it.prices[unit] for it in reports) for unit in truth.prices}
        truth.scores = {name: Figure.mean(it.scores[name] for it in reports) for name in truth.scores}
        return truth

    def shown(self, rules: object) -> str:
        return self.run("rules", "show", rules)

    def prices(self, rules: object) -> dict[str, int]:
        return {unit["name"]: unit["price"] for unit in tomllib.loads(self.shown(rules))["units"]}


def repricing(prices: dict[str, int]) -> list[str]:
    return [f"--set=units.{unit}.price={price}" for unit, price in prices.items()]


def share(cases: Iterable[bool]) -> float:
    listed = list(cases)
    return sum(listed) / len(listed)


def judge_against(bench: Bench, title: str, truth: Report, reports: list[Report]) -> None:
    prices = share(it.low <= truth.prices[name].value <= it.high for run in reports for name, it in run.prices.items())
    scores = share(it.low <= truth.scores[name].value <= it.high for run in reports for name, it in run.scores.items())
    false = share(any(not truth.bears_out(finding, run) for finding in run.findings) for run in reports)
    figures = f"prices cover {prices:.1%}, scores {scores:.1%}; a false finding in {false:.1%} of {len(reports)} runs"
    bench.judge(min(prices, scores) >= 0.93 and false <= 0.05, f"{title}: {figures}")


def effort_options(games: int | None) -> list[object]:
    return ["--games", games] if games else []


def exact_multiples(bench: Bench) -> Path:
    """The identical kinds, with every figure that adds up made 1, 2 or 3 times as large."""
    text = f'extends = "{IDENTICAL.as_posix()}"\n'
    for number, unit in enumerate(tomllib.loads(IDENTICAL.read_text(encoding="utf-8"))["units"]):
        figures = (f"{key} = {(1 + number // 4) * unit[key]}\n" for key in ("price", "health", "attack", "armor"))
        text += f'[[units]]\nname = "{unit["name"]}"\n{"".join(figures)}'
    path = bench.out / "multiples.toml"
    path.write_text(text, encoding="utf-8")
    return path


def coverage(bench: Bench) -> None:
    for name, rules in (("identical", IDENTICAL), ("multiples", exact_multiples(bench)), ("classic", "classic")):
        truth = bench.truth(name, rules, 10, "--pilot", "greedy", "--games", 100_000)
        if name != "classic":
            truth.prices = dict.fromkeys(truth.prices, Figure(1, 1, 1))
        for games in EFFORTS:
            reports = bench.reports(name, rules, 200, "--pilot", "greedy", *effort_options(games))
            judge_against(bench, f"{name}, {games or 'default'} games", truth, reports)


def experts(bench: Bench) -> None:
    truth = bench.truth("experts", "classic", 4, "--confirm", "none", "--games", 12_000)
    for games, runs in zip(EFFORTS, (200, 80, 30, 12), strict=True):
        reports = bench.reports("experts", "classic", runs, "--confirm", "none", *effort_options(games))
        judge_against(bench, f"classic, {games or 'default'} games", truth, reports)


def planted(bench: Bench) -> None:
    prices = bench.prices("tactical")
    for size, target in ((0.15, 22), (0.10, 18)):
        found = 0
        cases = [(unit, sign) for unit in prices for sign in (1, -1)]
        for seed, (unit, sign) in enumerate(cases, SEED):
            wrong = round(prices[unit] * (1 + sign * size))
            report = bench.report(f"{unit}-{wrong}", "tactical", "--seed", seed, *repricing({unit: wrong}))
            is_right = (report.prices[unit].value < 1) == (sign > 0)
            found += is_right and any(finding["subject"] == unit for finding in report.confirmed())
            findings = [f"{finding['subject']} ({finding['confirmation']})" for finding in report.findings]
            print(f"       {unit} at {wrong}: {', '.join(findings)}", flush=True)
        bench.judge(
            found >= target, f"{size:.0%}: found and confirmed in {found} of {len(cases)}; the target is {target}"
        )


def check(bench: Bench) -> None:
    for rules in SHIPPED:
        reports = bench.reports("check", rules, 10)
        passed = sum(not report.confirmed() for report in reports)
        clean = sum(not report.findings for report in reports)
        bench.judge(passed >= 9, f"{rules} passes on {passed} of 10 seeds, and has no finding at all on {clean}")


def shipped(bench: Bench) -> None:
    for rules in SHIPPED:
        report = bench.report(rules, rules, "--pilot", "expert", "--confirm", "none", "--seed", SEED, "--games", 6000)
        for unit, price in bench.prices(rules).items():
            ratio = report.prices[unit]
            margin = (ratio.high - ratio.low) / 2
            text = f"{rules}: {unit} costs {price}, and is worth {price * ratio.value:.1f} ±{margin:.1%}"
            bench.judge(abs(ratio.value - 1) <= 0.05, text)
        for name, score in report.scores.items():
            margin = (score.high - score.low) / 2
            bench.judge(0.45 <= score.value <= 0.55, f"{rules}: {name} scores {score.value:.1%} ±{margin:.1%}")
        for measure, row in report.health.items():
            bench.judge(row["verdict"] == "ok", f"{rules}: {measure} is {float(row['share']):.1%}")


def scrambled(bench: Bench) -> None:
    for seed in SCRAMBLE_SEEDS:
        tune_twice(bench, seed)


def tune_twice(bench: Bench, seed: int) -> None:
    prices = bench.prices("tactical")
    chance = random.Random(seed)
    wrong = {unit: round(price * chance.uniform(0.6, 1.4)) for unit, price in prices.items()}
    once = bench.balance(f"once-{seed}", "tune", "--rules", "tactical", "--seed", seed, *repricing(wrong))
    twice = bench.balance(f"twice-{seed}", "tune", "--rules", once / TUNED, "--seed", seed + 1)
    tuned = [bench.prices(once / TUNED), bench.prices(twice / TUNED)]
    for unit, price in prices.items():
        print(f"       {unit:<14}{price:>5}{wrong[unit]:>5}{tuned[0][unit]:>5}{tuned[1][unit]:>5}")
    report = bench.report(f"tuned-{seed}", twice / TUNED, "--seed", seed + 2)
    findings = [finding["finding"] for finding in report.findings]
    bench.judge(not findings, f"after two tunes: {' '.join(findings) or 'no finding'}")


def cpu_seconds(muster: Path, *arguments: object) -> float:
    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = so_far()
    subprocess.run([muster, *map(str, arguments)], check=True, capture_output=True)
    return so_far() - start


def cost(bench: Bench) -> None:
    """Each program reports on its own shipped rulesets."""
    if not bench.release:
        print("       cost needs the first release's program: give --release")
        return
    for rules in SHIPPED:
        own = released = 0.0
        for seed in (SEED, SEED + 1):
            arguments = ["balance", "report", "--rules", rules, "--seed", seed, "--out", bench.out / "cost", "--force"]
            own += cpu_seconds(bench.muster, *arguments) / 2
            released += cpu_seconds(bench.release, *arguments) / 2
        bench.judge(own <= 2.5 * released, f"{rules}: {own / released:.2f} times ({own:.0f} s / {released:.0f} s)")


PARTS: dict[str, Callable[[Bench], None]] = {
    part.__name__: part for part in (coverage, experts, planted, check, shipped, scrambled, cost)
}


def run_parts(parts: dict[str, Callable[[Bench], None]], description: str) -> int:
    """Runs those that the command line names, and returns the exit status."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--out", type=Path, help="keep the runs in this folder, and go on from those that it has")
    parser.add_argument("--muster", type=Path, help="use this binary instead of building one")
    parser.add_argument("--release", type=Path, metavar="BINARY", help="the first release's program")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    if not arguments.muster:
        subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        out = (arguments.out or Path(scratch)).resolve()
        out.mkdir(parents=True, exist_ok=True)
        bench = Bench(arguments.muster or ROOT / "target" / "release" / "muster", arguments.release, out)
        for part in arguments.parts or parts:
            parts[part](bench)
    return int(bench.has_missed)


if __name__ == "__main__":
    sys.exit(run_parts(PARTS, __doc__))
