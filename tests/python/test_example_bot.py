"""The example bot in bots/, run as its users run it."""

import csv
import shutil
import subprocess
from pathlib import Path

import pytest

BOTS = Path(__file__).resolve().parents[2] / "bots"


@pytest.fixture(autouse=True)
def example(tmp_path):
    for name in ("example.py", "example.toml"):
        shutil.copy(BOTS / name, tmp_path)


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("rules", ["classic", "tactical"])
def test_it_beats_random_and_never_forfeits(muster, tmp_path, rules):
    muster(f"tournament --bots example.toml,random --games 100 --rules {rules} --timeout-ms 60000 --out run")
    assert [game["cause"] for game in rows(tmp_path / "run/games.csv")] == [""] * 100
    best = rows(tmp_path / "run/standings.csv")[0]
    assert best["bot"] == "example"
    assert float(best["score"]) >= 0.8


def test_it_passes_the_check(muster):
    assert "No faults" in muster("bots check example.toml --timeout-ms 60000")


def test_it_assumes_no_names(muster, tmp_path):
    rules = (tmp_path / "reference.toml").read_text()
    names = {"Heaven": "Süd", "Archer": "Bogen Schütze", "Mage": "魔法 使い", "Fireball": "Hit At Will"}
    for old, new in names.items():
        rules = rules.replace(f'"{old}"', f'"{new}"')
    (tmp_path / "renamed.toml").write_text(rules, encoding="utf-8")
    muster("tournament --bots example.toml,example.toml --games 10 --rules renamed.toml --timeout-ms 60000 --out run")
    games = rows(tmp_path / "run/games.csv")
    assert [game["cause"] for game in games] == [""] * 10
    assert any(game["race1"] == "Süd" for game in games)


def test_the_check_notices_chance_that_ignores_the_seed(program, tmp_path):
    script = tmp_path / "example.py"
    script.write_text(script.read_text().replace('random.Random(start["seed"])', "random.Random()"))
    done = subprocess.run([program, "bots", "check", "example.toml"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "changes from run to run" in done.stdout


def test_the_realm_example_passes_the_check(muster, tmp_path):
    for name in ("example_realm.py", "example-realm.toml"):
        shutil.copy(BOTS / name, tmp_path)
    small = "--set realm.max_days=9 --set generator.width=24 --set generator.height=24"
    assert "No faults" in muster(f"bots check example-realm.toml --mode realm {small} --timeout-ms 60000")
