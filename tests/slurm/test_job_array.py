"""The job-array script on a real one-node Slurm. Needs root, and Debian's slurm-wlm and munge."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
SCRIPT = HERE.parents[1] / "scripts/slurm-tournament.sh"
RUN = "--bots greedy,random,greedy --games 50 --seed 9 --rules reference.toml"


@pytest.fixture(scope="module")
def cluster():
    # Short, since it holds sockets, and open to all, since munge demands that.
    folder = tempfile.mkdtemp(prefix="slurm", dir="/tmp")
    subprocess.run([HERE / "slurm-local.sh", "start", folder], check=True, stdout=subprocess.DEVNULL)
    yield {**os.environ, "SLURM_CONF": f"{folder}/slurm.conf"}
    subprocess.run([HERE / "slurm-local.sh", "stop", folder], check=True)
    shutil.rmtree(folder)


@pytest.fixture
def submit(cluster, program, tmp_path):
    """Submits a run, and waits until its jobs have left the queue."""

    def run(out):
        environment = {**cluster, "MUSTER": program}
        subprocess.run([SCRIPT, "3", out, *RUN.split()], cwd=tmp_path, env=environment, check=True)
        for _ in range(1200):
            if not subprocess.run(["squeue", "--noheader"], env=cluster, capture_output=True, check=True).stdout:
                return tmp_path / out
            time.sleep(0.25)
        pytest.fail("the jobs never ended")

    return run


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_shards_merge_into_the_files_of_one_run(muster, submit, tmp_path):
    muster(f"tournament {RUN} --out whole")
    assert files(submit("on 100% slurm") / "merged") == files(tmp_path / "whole")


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
