"""A whole term of a class contest, with real processes."""

import shutil
from collections import Counter

HANGS_SOMETIMES = "if message['state']['round'] == 2 and chance.random() < 0.1: time.sleep(600)"
GREEDY_FOR_MEMORY = "kept = b'x' * (600 << 20)"
VANDAL = """
for path in ["../ann/bot.py", "../../ann/1/bot.py", "{arena}/entries/ann/bot.py", "{arena}/class/bots/ann/1/bot.py"]:
    try:
        open(path, "w").close()
    except OSError:
        pass
"""


def games_of(rows):
    return Counter(row[seat] for row in rows for seat in ["player1", "player2"])


def test_a_term(arena):
    ladder = arena.path / "class"
    arena.bot("entries/ann")
    arena.bot("entries/dan", turn=HANGS_SOMETIMES)
    arena.bot("entries/hog", turn=GREEDY_FOR_MEMORY)
    arena.bot("entries/hung", turn="time.sleep(600)")
    arena.bot("entries/vandal", start=VANDAL.format(arena=arena.path))
    with (arena.path / "entries/ann/bot.toml").open("a") as file:
        file.write("gold = 40000\n")
    source = (arena.path / "entries/ann/bot.py").read_text()

    # The first week.
    added = arena.run("ladder add class entries greedy random --timeout-ms 1000 --memory-mb 256 --seed 1")
    assert "not confined" not in added
    assert "gold = 40000" in added
    assert "Set aside hog" in added
    assert "MemoryError" in added
    assert "Set aside hung: it forfeited both of its trial games: timeout" in added
    arena.run("ladder run class --games 120")
    first_week = arena.rows("class/games.csv")
    standings = {row["bot"]: row for row in arena.rows("class/standings.csv")}
    assert set(standings) == {"ann", "dan", "vandal", "greedy", "random"}
    assert {bot for bot, row in standings.items() if row["forfeits"] != "0"} == {"dan"}
    assert {row["cause"] for row in first_week} == {"", "timeout: no answer in time"}
    assert (arena.path / "entries/ann/bot.py").read_text() == (ladder / "bots/ann/1/bot.py").read_text() == source
    assert all("gold = 40000" not in log.read_text() for log in ladder.glob("site/games/*.log"))

    # The second week: dan is repaired, eve is late, and the run is killed.
    arena.bot("entries/dan")
    arena.bot("entries/eve")
    added = arena.run("ladder add class entries")
    assert "Added dan@2, in place of dan." in added
    assert "Unchanged: ann and vandal." in added
    shutil.copytree(ladder, arena.path / "unbroken")
    arena.hand_over()
    run = arena.start("ladder run class --games 100")
    arena.wait_until(lambda: (ladder / "games.csv").read_bytes().count(b"\n") > 140)
    run.kill()
    run.communicate()
    arena.wait_until(lambda: not arena.processes())
    before_resuming = (ladder / "games.csv").read_bytes()
    assert before_resuming.count(b"\n") < 221
    arena.run("ladder run class --resume")
    arena.run("ladder run unbroken --games 100 --threads 1")
    assert (ladder / "games.csv").read_bytes().startswith(before_resuming)
    for name in ["games.csv", "logs.zst", "standings.csv"]:
        assert (ladder / name).read_bytes() == (arena.path / "unbroken" / name).read_bytes()
    games = arena.rows("class/games.csv")
    assert games[:120] == first_week
    assert all({row["player1"], row["player2"]} & {"dan@2", "eve"} for row in games[120:])
    assert games_of(games[120:])["dan"] == 0

    # The last week: the vandal is retired, and stays so although its folder is still there.
    arena.run("ladder retire class vandal")
    arena.run("ladder run class --entries entries --games 20")
    assert games_of(arena.rows("class/games.csv")[220:])["vandal"] == 0
    standings = {row["bot"]: row for row in arena.rows("class/standings.csv")}
    assert [standings[bot]["status"] for bot in ["dan", "dan@2", "vandal"]] == ["replaced", "playing", "retired"]
    assert standings["dan@2"]["forfeits"] == "0"
    assert "Verified: 240 games." in arena.run("replay class --verify")
    assert "timeout: no answer in time" in (ladder / "site/bots/dan.html").read_text()
    assert "MemoryError" in (ladder / "site/index.html").read_text()
