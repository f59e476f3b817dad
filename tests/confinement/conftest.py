"""A folder in which muster runs bots under the real bubblewrap. Bots meet only what these tests set up."""

import csv
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import textwrap
import time
from pathlib import Path

import pytest

NOBODY = 65534
# It plays at random. A test gives it code to run at its start, and at each turn of the battle.
BOT = """
import json, os, random, socket, subprocess, sys, time
{start}
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        chance = random.Random(message["seed"])
    elif message["type"] == "turn":
        if message["state"]["phase"] == "battle":
{turn}
        legal = message["legal"]
        attacks = [command for command in legal if command.startswith("Attack")]
        print(chance.choice(attacks or legal), flush=True)
"""


class Arena:
    def __init__(self, path, program, user):
        self.path, self.program, self.user = path, program, user

    def bot(self, folder, start="", turn="pass"):
        """Writes a bot into a folder of its own. Its command line names this arena, by which `processes` finds it."""
        folder = self.path / folder
        folder.mkdir(parents=True, exist_ok=True)
        turn = textwrap.indent(textwrap.dedent(turn), " " * 12)
        (folder / "bot.py").write_text(BOT.format(start=textwrap.dedent(start), turn=turn))
        command = json.dumps(["python3", "bot.py", self.path.name])
        (folder / "bot.toml").write_text(f"command = {command}\ntimeout_ms = 60000\n")
        self.hand_over()

    def hand_over(self):
        """Gives every file to the user that muster runs as."""
        for path in [self.path, *self.path.rglob("*")] if self.user else []:
            os.chown(path, self.user, self.user, follow_symlinks=False)

    def start(self, arguments, **environment):
        return subprocess.Popen(
            [self.program, *shlex.split(arguments)],
            cwd=self.path,
            env={**os.environ, **environment},
            user=self.user,
            group=self.user,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, arguments, status=0, **environment):
        process = self.start(arguments, **environment)
        output = process.communicate()[0]
        assert process.returncode == status, output
        return output

    def rows(self, name):
        with (self.path / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def processes(self):
        """The command lines that have this arena's name as an argument."""
        found = []
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            try:
                arguments = path.read_bytes().decode(errors="replace").split("\0")
            except OSError:
                continue
            found += [arguments] if self.path.name in arguments else []
        return found

    @staticmethod
    def wait_until(holds):
        """The time allowed is only so that a hang fails the test."""
        deadline = time.monotonic() + 120
        while not holds():
            assert time.monotonic() < deadline, "it never came true"
            time.sleep(0.01)


@pytest.fixture(params=[None, NOBODY] if os.geteuid() == 0 else [None], ids=lambda user: f"user-{user or 'own'}")
def arena(request, program):
    """Root is also tested as an ordinary user, since the kernel holds the two to different limits."""
    assert shutil.which("bwrap"), "these tests need bubblewrap on PATH"
    with tempfile.TemporaryDirectory(prefix="arena") as folder:
        yield Arena(Path(folder), shutil.copy(program, folder), request.param)
