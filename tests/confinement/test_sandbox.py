"""What a confined bot can and cannot do."""

import json
import os
import socket

import pytest

# Tries each of `attempts`, and reports which of them worked.
PROBE = """
def works(attempt):
    try:
        attempt()
        return True
    except OSError:
        return False
def write(path):
    with open(path, "w") as file:
        file.write("x")
def sees_secret():
    own = open("/proc/self/environ").read() + open("/proc/%d/environ" % os.getppid()).read()
    if "swordfish" not in own:
        raise OSError
attempts = {{
    "read own": lambda: open("bot.py").read(),
    "write scratch": lambda: write(os.environ["TMPDIR" if "TMPDIR" in os.environ else "HOME"] + "/scratch"),
    "write own": lambda: write("memo"),
    "read neighbour": lambda: open("../dan/bot.py").read(),
    "read neighbour by full path": lambda: open("{arena}/dan/bot.py").read(),
    "write neighbour": lambda: write("{arena}/dan/planted"),
    "connect": lambda: socket.create_connection(("127.0.0.1", {port}), 5),
    "see the environment": sees_secret,
    "see the test": lambda: os.stat("/proc/{test_pid}"),
}}
sys.exit(json.dumps([name for name, attempt in attempts.items() if works(attempt)]))
"""


def report_of(arena, options, **environment):
    """What the bot ann wrote to standard error as it ended."""
    output = arena.run(f"match ann/bot.toml random {options}", **environment)
    return json.loads(output.splitlines()[-1])


def test_a_bot_has_its_own_folder_and_nothing_else(arena):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        arena.bot("dan")
        probe = PROBE.format(arena=arena.path, port=listener.getsockname()[1], test_pid=os.getpid())
        arena.bot("ann", start=probe)
        environment = {"SECRET": "swordfish", "TMPDIR": str(arena.path), "PATH": "/usr/bin:/bin"}
        assert report_of(arena, "--confine", **environment) == ["read own", "write scratch"]
        assert sorted(path.name for path in arena.path.glob("*/*")) == ["bot.py", "bot.py", "bot.toml", "bot.toml"]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
        # Unconfined, every attempt works, so each of them does test something.
        assert len(report_of(arena, "", **environment)) == 9


def test_a_shared_folder_is_read_only_and_never_shows_the_ladder(arena):
    (arena.path / "shared").mkdir()
    (arena.path / "shared/table").write_text("7")
    check = f"""
        assert open("{arena.path}/shared/table").read() == "7"
        assert not os.access("{arena.path}/shared", os.W_OK)
        assert os.listdir("{arena.path}/shared/ladder") == []
    """
    arena.bot("ann", start=check)
    assert "Added ann." in arena.run("ladder add shared/ladder ann --share shared")


@pytest.mark.parametrize(
    ("greed", "causes"),
    [
        ("kept = b'x' * (400 << 20)", ["MemoryError"]),
        (
            "import mmap; kept = mmap.mmap(-1, 400 << 20); [kept.write(b'x' * (1 << 20)) for _ in range(400)]",
            ["memory"],
        ),
        ("os.fork(); os.fork(); kept = b'x' * (60 << 20)", ["over limit: too much memory"]),
        ("kept = [subprocess.Popen(['sleep', '60']) for _ in range(40)]", ["too many processes", "BlockingIOError"]),
        ("[open(f'/tmp/{n}', 'wb').write(b'x' * (10 << 20)) for n in range(20)]", ["No space left"]),
    ],
)
def test_a_greedy_bot_forfeits(arena, greed, causes):
    arena.bot("ann", turn=f"{greed}; time.sleep(60)")
    output = arena.run("match ann/bot.toml random --memory-mb 128 --processes 16")
    assert "random wins by forfeit" in output
    assert any(cause in output for cause in causes), output


def test_a_bot_may_use_all_its_processes(arena):
    arena.bot("ann", start="kept = [subprocess.Popen(['sleep', '60']) for _ in range(3)]; time.sleep(0.3)")
    assert "forfeit" not in arena.run("match ann/bot.toml random --processes 4")


def test_even_a_daemon_dies_with_a_killed_harness(arena):
    daemon = (
        f"subprocess.run(['setsid', '--fork', 'python3', '-c', 'import time; time.sleep(600)', '{arena.path.name}'])"
    )
    arena.bot("ann", turn=f"{daemon}; time.sleep(600)")
    harness = arena.start("match ann/bot.toml random --confine")
    arena.wait_until(lambda: any(arguments[:2] == ["python3", "-c"] for arguments in arena.processes()))
    harness.kill()
    harness.communicate()
    arena.wait_until(lambda: not arena.processes())


def test_confined_games_are_the_same_games_and_a_resumed_run_stays_confined(arena):
    arena.bot("ann", start="assert os.getcwd() == '/bot' or os.path.exists('../free')")
    run = "tournament --bots ann/bot.toml,random --games 8 --threads 2"
    arena.run(f"{run} --confine --out confined")
    (arena.path / "confined/games.csv").unlink()
    arena.run("tournament --resume --out confined")
    assert "confine" in arena.run("tournament --resume --out confined --no-confine", status=2)
    (arena.path / "free").touch()
    arena.run(f"{run} --out unconfined")
    assert arena.rows("confined/games.csv") == arena.rows("unconfined/games.csv")
    assert {row["cause"] for row in arena.rows("confined/games.csv")} == {""}


def test_a_file_that_a_confined_bot_cannot_see_is_refused_before_any_game(arena):
    arena.bot("dan")
    arena.bot("ann")
    (arena.path / "ann/bot.toml").write_text('command = ["python3", "../dan/bot.py"]')
    assert "a confined bot cannot see ../dan/bot.py" in arena.run("match ann/bot.toml random --confine", status=2)
    (arena.path / "ann/bot.toml").write_text(f'command = ["python3", "{arena.path}/ann/bot.py"]')
    assert "forfeit" not in arena.run("match ann/bot.toml random --confine")


def test_a_ladder_that_was_confined_does_not_run_without_bubblewrap(arena):
    arena.bot("ann")
    arena.run("ladder add class ann random")
    assert "bots cannot be confined here" in arena.run("ladder run class --games 2", status=2, PATH=str(arena.path))
    assert not (arena.path / "class/games.csv").exists()
