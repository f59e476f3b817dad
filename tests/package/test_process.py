"""The package in its process: the command, Ctrl-C, the GIL, the docstrings, and the manual's examples."""

import inspect
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import muster

REPO = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("muster")
# None of these would end within a day.
ENDLESS_CALLS = {
    "tournament": "muster.tournament(['search', 'search'], games=10**7)",
    "function": "muster.tournament([lambda turn: sum(range(10**6)) and time.sleep(10**5), 'random'])",
    "sprt": "muster.sprt('search', 'search', elo1=0.01, max_pairs=10**7)",
    "report": "muster.balance.report(games=10**6, pilot='search-deep')",
    "tune": "muster.balance.tune(games=10**6, pilot='search-deep')",
    "environment": "muster.VectorEnv(10**5, 'frontier', 'search-deep', side=2, threads=2).reset()",
}
# Only a hung test waits so long.
PATIENCE = 120


def test_the_command_is_the_program(program, tmp_path):
    for arguments in (["--version"], ["rules", "show", "tactical"], ["match", "greedy", "nobody"], ["--nothing"]):
        ours, programs = (
            subprocess.run([path, *arguments], cwd=tmp_path, capture_output=True) for path in (COMMAND, program)
        )
        assert (ours.returncode, ours.stdout, ours.stderr) == (programs.returncode, programs.stdout, programs.stderr)


def default_sigint():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def test_ctrl_c_stops_the_command_as_it_does_the_program(tmp_path):
    arguments = [COMMAND, "tournament", "--bots=greedy,random", "--games=1000000000", "--out", tmp_path]
    process = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, preexec_fn=default_sigint)
    while process.poll() is None and not (tmp_path / "games.csv").exists():
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    said = process.communicate(timeout=PATIENCE)[1]
    assert (process.returncode, "--resume" in said, "Traceback" in said) == (130, True, False)


@pytest.mark.parametrize("call", ENDLESS_CALLS.values(), ids=ENDLESS_CALLS)
def test_ctrl_c_raises_in_a_long_call_and_the_next_call_works(call):
    # Another thread sends the signal, which it can do only if the call has released the GIL.
    script = f"""
import muster, muster.envs, os, signal, threading, time
threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call}
except KeyboardInterrupt:
    print(len(muster.tournament(['greedy', 'random'], games=2).games))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=PATIENCE, preexec_fn=default_sigint
    )
    assert (done.stdout, done.stderr) == ("2\n", "")


def test_an_interrupted_environment_can_be_reset():
    script = """
import muster, os, signal, threading
envs = muster.VectorEnv(500, opponent="search", armies=["40 Archer", "40 Archer"], side=1)
envs.reset(seed=1)
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    while True:
        envs.step(envs.sample_actions())
except KeyboardInterrupt:
    print(len(envs.reset()[1]["side"]))
"""
    options = {"text": True, "timeout": PATIENCE, "preexec_fn": default_sigint}
    assert subprocess.check_output([sys.executable, "-c", script], **options) == "500\n"


def test_stopping_one_threads_run_leaves_anothers_alone():
    has_begun, other_has_failed = threading.Event(), threading.Event()
    games = []

    def patient(turn):
        has_begun.set()
        other_has_failed.wait(PATIENCE)
        return turn.legal[-1]

    thread = threading.Thread(target=lambda: games.extend(muster.tournament([patient, "greedy"], games=4).games))
    thread.start()
    has_begun.wait(PATIENCE)
    with pytest.raises(ZeroDivisionError):
        muster.tournament([lambda turn: 1 / 0, "greedy"])
    other_has_failed.set()
    thread.join()
    assert len(games) == 4


def test_a_bot_starts_without_numpy():
    script = "import muster, sys; muster.Battle().suggest(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_every_public_name_has_a_docstring():
    items = [
        getattr(module, name)
        for module in (muster, muster.balance)
        for name in module.__all__
        if name not in ("Bot", "__version__")
    ]
    members = [getattr(item, name) for item in items if inspect.isclass(item) for name in vars(item) if name[0] != "_"]
    described = [item for item in items + members if callable(item) or inspect.isdatadescriptor(item)]
    assert len(described) > 60
    assert [item for item in described if not inspect.getdoc(item)] == []


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/environments.md"])
def test_a_pages_examples_run(page, tmp_path):
    blocks = re.findall(r"^```python\n(.*?)^```", (REPO / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    assert blocks
    subprocess.run(
        [sys.executable, "-W", "error", "-c", "\n".join(blocks)], cwd=tmp_path, stdin=subprocess.DEVNULL, check=True
    )
