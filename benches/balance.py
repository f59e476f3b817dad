#!/usr/bin/env python3
"""Checks that the balance lab finds what was planted, and that the shipped rulesets are balanced.

    python3 benches/balance.py planted     # 25 reports on tactical: about 12 CPU minutes
    python3 benches/balance.py scrambled   # one tune of tactical: about 4
    python3 benches/balance.py shipped     # both rulesets under the search pilot: about 50

The figures are the same on every machine. It exits with 1 if a target is missed.
"""

import argparse
import csv
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parent.parent
Table = list[dict[str, str]]

# Seeds that the shipped numbers were never tuned on, and the games that give margins of 2%.
SHIPPED = {"classic": "--seed 1001 --games 9000", "tactical": "--seed 1002 --games 18000"}
EQUILIBRIUM = "--seed 1002 --games 1500 --thorough armies"


class Lab:
    def __init__(self, muster: Path, out: Path) -> None:
        self.muster, self.out = muster, out

    def run(self, name: str, arguments: str, prices: dict[str, int] | None = None) -> Path:
        changes = [f"--set=units.{unit}.price={price}" for unit, price in (prices or {}).items()]
        command = [str(self.muster), "balance", *arguments.split(), *changes, "--out", str(self.out / name), "--force"]
        subprocess.run(command, check=True, capture_output=True)
        return self.out / name

    def prices(self, rules: str) -> dict[str, int]:
        shown = subprocess.run([str(self.muster), "rules", "show", rules], check=True, capture_output=True, text=True)
        return {unit["name"]: unit["price"] for unit in tomllib.loads(shown.stdout)["units"]}


def read(path: Path) -> Table:
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def judge(met: bool, text: str) -> bool:
    print(f"{'ok' if met else 'MISSED':<7}{text}", flush=True)
    return met


def planted(lab: Lab) -> bool:
    def fair_prices(run: Path) -> dict[str, float]:
        return {row["unit"]: float(row["fair_price"]) for row in read(run / "units.csv")}

    before, found = fair_prices(lab.run("unplanted", "report --rules tactical")), []
    for unit, price in lab.prices("tactical").items():
        for factor, verdict in ((1.25, "dear"), (0.75, "cheap")):
            run = lab.run(f"{unit}-{verdict}", "report --rules tactical", {unit: round(price * factor)})
            after = fair_prices(run)
            scale = sum(before[other] / after[other] for other in after if other != unit) / (len(after) - 1)
            error = after[unit] * scale / before[unit] - 1
            worst = next((row["finding"] for row in read(run / "findings.csv") if row["topic"] == "price"), "")
            unsure = sum(row["verdict"] == "unsure" for row in read(run / "units.csv"))
            met = worst.startswith(f"{unit} is {verdict}") and abs(error) <= 0.08
            found.append(judge(met, f"{error:+6.1%} from unplanted, {unsure} unsure: {worst}"))
    return judge(sum(found) >= 22, f"{sum(found)} of {len(found)} were found")


def scrambled(lab: Lab) -> bool:
    prices, draw = lab.prices("tactical"), random.Random(1)
    wrong = {unit: round(price * (0.6 + 0.8 * draw.random())) for unit, price in prices.items()}
    tuned = lab.prices(str(lab.run("scrambled", "tune --rules tactical", wrong) / "tuned.toml"))
    ratios = {unit: tuned[unit] / price for unit, price in prices.items()}
    factor = sum(ratios.values()) / len(ratios)
    for unit, price in prices.items():
        print(f"{unit:<14}{price:>5}{wrong[unit]:>5}{tuned[unit]:>5}{ratios[unit] / factor - 1:>+8.1%}")
    worst = max(abs(ratio / factor - 1) for ratio in ratios.values())
    return judge(worst <= 0.07, f"the farthest is {worst:.1%} off, after a common factor of {factor:.3f}")


def balanced(run: Path) -> bool:
    met = []
    for row in read(run / "units.csv"):
        fair, low, high = (float(row[column]) for column in ("fair_price", "fair_low", "fair_high"))
        gap, margin = int(row["price"]) / fair - 1, (high - low) / 2 / fair
        met.append(
            judge(
                abs(gap) <= 0.05 and round(margin, 2) <= 0.02, f"{row['unit']} costs {gap:+.1%} ±{margin:.1%} over fair"
            )
        )
    for row in read(run / "scores.csv"):
        score, margin = float(row["score"]), (float(row["score_high"]) - float(row["score_low"])) / 2
        met.append(
            judge(0.45 <= score <= 0.55 and round(margin, 2) <= 0.02, f"{row['name']} scores {score:.1%} ±{margin:.1%}")
        )
    for row in read(run / "health.csv"):
        if row["measure"] in ("annihilation", "hero-damage"):
            met.append(judge(row["ok"] == "yes", f"{row['measure']} is {float(row['share']):.1%}"))
    return all(met)


def shipped(lab: Lab) -> bool:
    met = []
    for rules, effort in SHIPPED.items():
        print(rules)
        met.append(balanced(lab.run(rules, f"report --rules {rules} --pilot search {effort}")))
    run = lab.run("equilibrium", f"report --rules tactical --pilot search {EQUILIBRIUM}")
    bought = sum(float(row["pick_rate"]) > 0 for row in read(run / "units.csv"))
    stacks = min(row["army"].count(",") for row in read(run / "armies.csv") if row["role"] == "mix")
    return judge(bought >= 9 and stacks > 1, f"{bought} kinds are bought, {stacks} or more to an army") and all(met)


def main() -> int:
    checks = {"planted": planted, "scrambled": scrambled, "shipped": shipped}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("check", choices=checks)
    parser.add_argument("--out", type=Path, help="keep the runs in this folder")
    parser.add_argument("--muster", type=Path, help="use this binary instead of building one")
    arguments = parser.parse_args()
    if not arguments.muster:
        subprocess.run(["cargo", "build", "--profile=release-lto", "--locked", "--quiet"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        lab = Lab(arguments.muster or ROOT / "target" / "release-lto" / "muster", arguments.out or Path(scratch))
        return 0 if checks[arguments.check](lab) else 1


if __name__ == "__main__":
    sys.exit(main())
