"""The job-array script on a real one-node Slurm. Needs root, and Debian's slurm-wlm and munge."""

import csv
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
SCRIPT = HERE.parents[1] / "scripts/slurm-tournament.sh"
# More than the MaxArraySize of slurm-local.sh.
SHARDS = "3"
RUN = "--bots greedy,random,greedy --games 50 --seed 9 --rules reference.toml"
SLOW_BOT = """
import json, pathlib, sys, time
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        time.sleep(0.04)
        print("Resign" if message["state"]["phase"] == "battle" else message["legal"][-1], flush=True)
    elif message["type"] == "end":
        pathlib.Path("playing").touch()
"""


@pytest.fixture(scope="module")
def cluster():
    # Short, since it holds sockets, and open to all, since munge demands that.
    folder = tempfile.mkdtemp(prefix="slurm", dir="/tmp")
    subprocess.run([HERE / "slurm-local.sh", "start", folder], check=True, stdout=subprocess.DEVNULL)
    yield {**os.environ, "SLURM_CONF": f"{folder}/slurm.conf"}
    subprocess.run([HERE / "slurm-local.sh", "stop", folder], check=True)
    shutil.rmtree(folder)


def wait_until(holds):
    for _ in range(1200):
        if holds():
            return
        time.sleep(0.25)
    pytest.fail("it never came true")


def is_idle(cluster):
    return not subprocess.run(["squeue", "--noheader"], env=cluster, capture_output=True, check=True).stdout


@pytest.fixture
def submit(cluster, program, tmp_path):
    """Submits a run, and waits until its jobs have left the queue."""

    def run(out, arguments=RUN):
        environment = {**cluster, "MUSTER": program}
        subprocess.run([SCRIPT, SHARDS, out, *arguments.split()], cwd=tmp_path, env=environment, check=True)
        wait_until(lambda: is_idle(cluster))
        return tmp_path / out

    return run


def files(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("folder", ["on 100% slurm", r"on 100%a back\slash"])
def test_shards_merge_into_the_files_of_one_run(muster, submit, tmp_path, folder):
    muster(f"tournament {RUN} --out whole")
    out = submit(folder)
    assert files(out / "merged") == files(tmp_path / "whole")
    assert sorted(files(out / "output")) == ["merge.txt", "shard-0.txt", "shard-1.txt", "shard-2.txt", "slurm.txt"]


def test_the_shards_of_a_balance_experiment_merge_into_the_files_of_one_run(muster, submit, tmp_path):
    report = "balance report --rules reference.toml --pilot greedy --games 5000"
    muster(f"{report} --out whole")
    assert files(submit("run", report) / "merged") == files(tmp_path / "whole")


def test_a_failed_shard_is_named_and_a_second_submission_completes_the_run(muster, submit, tmp_path):
    muster(f"tournament {RUN} --out whole")
    obstacle = tmp_path / "run/shard-1"
    obstacle.parent.mkdir()
    obstacle.write_text("a file where the shard's folder should go")
    out = submit("run")
    assert "shard-1 holds no run" in (out / "output/merge.txt").read_text()
    assert not (out / "merged").exists()
    obstacle.unlink()
    assert files(submit("run") / "merged") == files(tmp_path / "whole")


def test_a_suspended_job_loses_no_game_on_time(cluster, program, tmp_path):
    (tmp_path / "slow.py").write_text(SLOW_BOT)
    (tmp_path / "slow.toml").write_text('command = ["python3", "slow.py"]\ntimeout_ms = 1500')
    command = shlex.join([program, "tournament", "--bots=slow.toml,random", "--games=20", "--out=run"])
    sbatch = ["sbatch", "--parsable", "--wrap", command]
    job = subprocess.run(sbatch, cwd=tmp_path, env=cluster, capture_output=True, check=True, text=True).stdout.strip()
    wait_until((tmp_path / "playing").exists)
    subprocess.run(["scontrol", "suspend", job], env=cluster, check=True)
    time.sleep(5)
    assert not (tmp_path / "run/standings.csv").exists()
    subprocess.run(["scontrol", "resume", job], env=cluster, check=True)
    wait_until(lambda: is_idle(cluster))
    with (tmp_path / "run/games.csv").open() as games:
        assert [game["cause"] for game in csv.DictReader(games)] == [""] * 20


def test_a_ladders_shards_add_the_games_that_one_machine_would_have(muster, submit, tmp_path):
    for ladder in ["one", "many"]:
        muster(f"ladder add {ladder} greedy random caster --rules reference.toml --seed 9 --no-confine")
        muster(f"ladder run {ladder} --games 20")
    for command in ["plan one --games 50 --shards 1", "run one --shard 0/1", "merge one"]:
        muster(f"ladder {command}")
    out = submit("many", "ladder --games 50")
    assert "70 games in all" in (out / "output/merge.txt").read_text()
    for name in ["games.csv", "logs.zst", "standings.csv"]:
        assert (out / name).read_bytes() == (tmp_path / "one" / name).read_bytes()
