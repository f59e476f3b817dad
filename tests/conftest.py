"""Fixtures for running muster from Python."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

REPO = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def program():
    build = ["cargo", "build", "--quiet", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(build, cwd=REPO, check=True, stdout=subprocess.PIPE, text=True).stdout
    return next(path for line in messages.splitlines() if (path := json.loads(line).get("executable")))


@pytest.fixture
def muster(program, tmp_path):
    """Runs the program in `tmp_path`, beside `reference.toml`, whose numbers no balancing changes."""
    shutil.copy(REPO / "benches/reference.toml", tmp_path)

    def run(arguments, commands=()):
        feed = "".join(f"{command}\n" for command in commands)
        done = subprocess.run(
            [program, *arguments.split()], cwd=tmp_path, input=feed, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
