"""Tournaments and the lab as functions, functions as bots, and a run's positions."""

import gc
import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas
import pytest

import muster

REPO = Path(__file__).parents[2]


def wanderer(turn):
    return turn.random.choice(turn.legal)


def imitator(turn):
    return turn.imagine().suggest("search-fast", turn.seed)


def files_of(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_a_tournament_writes_the_programs_files_and_its_tables_drop_into_pandas(program, tmp_path):
    flags = "--bots greedy,random,caster --games 6 --seed 4 --rules tactical "
    flags += "--set battle.gold=3000 --gauntlet --level 1,2,3"
    done = subprocess.run(
        [program, "tournament", *flags.split(), "--out", tmp_path], capture_output=True, text=True, check=True
    )
    results = muster.tournament(
        ["greedy", "random", "caster"],
        games=6,
        seed=4,
        rules="tactical",
        overrides={"battle.gold": 3000},
        gauntlet=True,
        level=[1, 2, 3],
    )
    assert files_of(results) == files_of(tmp_path)
    assert str(results) == done.stdout
    for table in ("standings", "pairs", "units"):
        pandas.testing.assert_frame_equal(
            pandas.DataFrame(getattr(results, table)), pandas.read_csv(tmp_path / f"{table}.csv")
        )
    assert muster.Results(tmp_path).games == results.games
    assert (results.game(3).seed, results.game(3).winner) == (results.games[3]["seed"], results.games[3]["winner"])
    for games in (tmp_path / "games.csv", results, pandas.DataFrame(results.games)):
        assert muster.rate(games).standings == results.standings
    folder = results.folder
    del results
    gc.collect()
    assert not folder.exists()


@pytest.mark.parametrize("rules", ["tactical", "frontier"])
def test_a_function_knows_all_that_a_built_in_bot_does(rules):
    def games(bot):
        results = muster.tournament(
            [bot, "greedy"], games=4, rules=rules, level=[3, 1], overrides={"battle.max_rounds": 8}
        )
        return [results.game(number).commands() for number in range(4)]

    assert games(imitator) == games("search-fast")


def test_a_function_plays_the_same_games_on_any_threads_and_as_a_program(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import muster\nmuster.serve(lambda turn: print('a note') or turn.random.choice(turn.legal))"
    )
    (tmp_path / "wanderer.toml").write_text(f"command = ['{sys.executable}', 'bot.py']")
    expected = muster.tournament([tmp_path / "wanderer.toml", "greedy"], games=6).games
    assert [muster.tournament([wanderer, "greedy"], games=6, threads=threads).games for threads in (1, 3)] == [
        expected
    ] * 2


def test_a_function_is_called_on_the_callers_thread_with_a_memory_for_each_game():
    threads = set()
    first_turns = []

    def counting(turn):
        threads.add(threading.get_ident())
        if not turn.memory:
            first_turns.append(turn.state)
        turn.memory["has played"] = True
        return wanderer(turn)

    muster.tournament([counting, "greedy"], games=8, threads=4)
    assert (threads, len(first_turns)) == ({threading.get_ident()}, 8)
    assert all({} in state["players"] for state in first_turns)


def test_a_function_plays_the_realm_but_cannot_imagine_it():
    options = {"games": 2, "mode": "realm", "overrides": {"realm.max_days": 2}}
    assert {game["reason"] for game in muster.tournament([wanderer, "greedy"], **options).games} == {"round-limit"}
    with pytest.raises(ValueError, match="realm cannot be imagined"):
        muster.tournament([imitator, "greedy"], **options)


def test_an_illegal_command_forfeits_and_an_exception_stops_a_run_that_can_be_resumed(tmp_path):
    results = muster.tournament([lambda turn: "Pass", "random"], games=2)
    assert [game["cause"].split(":")[0] for game in results.games] == ["illegal command"] * 2
    with pytest.raises(TypeError, match="not None"):
        muster.tournament([lambda turn: None, "random"], games=2)

    games_left = 50

    def fragile(turn):
        nonlocal games_left
        games_left -= turn.state["phase"] == "race"
        return wanderer(turn) if games_left else 1 / 0

    with pytest.raises(ZeroDivisionError):
        muster.tournament([fragile, "greedy"], games=80, out=tmp_path, threads=1)
    games_left = -1
    resumed = muster.tournament([fragile, "greedy"], games=80, out=tmp_path, resume=True)
    assert games_left == -1 - (80 - 32)
    assert files_of(resumed) == files_of(muster.tournament([fragile, "greedy"], games=80))


@pytest.mark.parametrize("name", ["007", "=1+1", "a, b:c=d", "greedy!"])
def test_a_functions_name_stays_its_text(name):
    def bot(turn):
        return wanderer(turn)

    bot.__name__ = name
    assert {row["bot"] for row in muster.tournament([bot, bot], games=2).standings} == {name, f"{name}#2"}


def test_a_dict_names_the_bots_and_numpys_values_serve_as_pythons():
    bots = {"a, b": lambda turn: wanderer(turn), "c": lambda turn: wanderer(turn), "d, e": "greedy"}
    results = muster.tournament(bots, games=np.int64(2), same_armies=np.True_, level=np.array([1, 2, 3]))
    assert {row["bot"] for row in results.standings} == set(bots)
    assert all(game["army1"] == game["army2"] for game in results.games)


def test_temporary_results_outlive_their_process_and_a_fork_leaves_them_alone():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        results = pool.submit(muster.tournament, ["greedy", "random"], games=2).result()
    assert results.game(1).winner == results.games[1]["winner"] == 2
    script = """
import muster, os, sys
results = muster.tournament("greedy,random", games=2)
envs = muster.VectorEnv(64, threads=2)
if os.fork() == 0:
    print(len(envs.reset()[1]["side"]))
    sys.exit()
os.wait()
print(len(results.games))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120) == "64\n2\n"


def test_the_lookahead_example_is_short_and_passes_the_check_of_bots(monkeypatch):
    example = REPO / "examples/lookahead"
    assert len((example / "lookahead.py").read_text().splitlines()) <= 30
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    subprocess.run(["muster", "bots", "check", f"{example}/lookahead.toml:timeout_ms=60000"], check=True)


def test_the_lab_gives_the_programs_figures(program, tmp_path):
    subprocess.run(
        [program, "balance", "report", "--games=60", "--pilot=greedy", "--brief", "--out", tmp_path], check=True
    )
    report = muster.balance.report(muster.Rules("classic"), games=60, pilot="greedy", brief=True)
    assert report.units == muster.Results(tmp_path).units
    assert pandas.DataFrame(report.units).fair_price.dtype == float


def test_each_experiment_is_a_function():
    quick = {"games": 10, "pilot": "greedy"}
    duel = muster.balance.duel("40 Archer, Mage", "9 Devil", games=4, pilot=wanderer)
    assert len(duel.games) >= 4
    assert muster.balance.counter("40 Archer", **quick).counter
    assert len(muster.balance.sweep("units.Archer.attack=5,9", duel=("40 Archer", "9 Devil"), **quick).sweep) == 2
    assert muster.balance.compare("classic", muster.Rules(overrides={"units.Imp.price": 9}), **quick).compare
    tuned = muster.balance.tune(lock=["Archer", "Imp"], games=100, pilot="greedy")
    assert muster.Rules(tuned.folder / "tuned.toml").mode == "battle"
    assert muster.balance.objects(games=2).objects
    assert muster.balance.bounties(games=2).least_rewards


def test_a_failed_check_raises_but_a_verdict_does_not():
    with pytest.raises(muster.CheckFailed):
        muster.balance.report(overrides={"units.Archer.price": 5}, pilot="greedy", brief=True, check=True)
    assert muster.sprt("greedy", wanderer, elo1=50)["verdict"] == "H1"
    assert muster.sprt("random", "greedy", elo1=50)["verdict"] == "H0"


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: muster.tournament(["greedy", "random"], games=3), ValueError, "even"),
        (lambda: muster.tournament(["greedy", "random"], gaems=None), TypeError, "did you mean games"),
        (lambda: muster.tournament([lambda turn: "", lambda turn: ""]), ValueError, "two different functions"),
        (lambda: muster.balance.duel("--force", "9 Imp"), ValueError, 'the army "--force"'),
        (lambda: muster.tournament(["a,b/bot.toml", "random"]), ValueError, "has a comma"),
        (lambda: muster.tournament(wanderer), TypeError, "a list of bots"),
        (lambda: muster.tournament("greedy,random", games=2).game(-1), ValueError, "from 0"),
        (lambda: muster.rate("absent.csv"), FileNotFoundError, "absent.csv"),
        (lambda: muster.Results("absent"), FileNotFoundError, "absent"),
        (lambda: muster.tournament("greedy,random", games=2).standing, AttributeError, "they have games, pairs"),
        (lambda: muster.positions(muster.tournament("greedy,random", games=2, logs="none")), ValueError, "--logs none"),
        (lambda: muster.positions(REPO / "tests/stored/format-2/realm-run"), ValueError, "of the realm"),
    ],
)
def test_bad_input_raises_an_ordinary_exception(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("rules", ["tactical", "frontier"])
def test_exported_positions_are_those_of_the_runs_games(rules):
    def quitter(turn):
        return "Fly" if turn.state["round"] == 2 else wanderer(turn)

    run = muster.tournament(
        ["greedy", "random", quitter],
        games=14,
        rules=rules,
        gold=[3000, 4000, 5000],
        overrides={"battle.max_rounds": 5},
    )
    arrays = muster.positions(run, masks=True, threads=3)
    assert np.bincount(arrays["game"]).tolist() == [game["orders"] for game in run.games]
    encoding = muster.Encoding(run.game(0).rules)
    for number in (0, 3, 40):
        rows = iter(np.flatnonzero(arrays["game"] == number))
        whole = run.game(number)
        battle = run.game(number, 0)
        for command in whole.commands():
            if command.startswith("Forfeit"):
                break
            if battle.phase == "battle":
                outcome = {battle.to_move: 1, "draw": 0}.get(whole.winner, -1)
                expected = {
                    "action": encoding.action(battle, command),
                    "side": battle.to_move,
                    "outcome": outcome,
                    "game": number,
                }
                row = next(rows)
                np.testing.assert_equal(
                    {key: array[row] for key, array in arrays.items()}, expected | encoding.observe(battle)
                )
            battle.apply(command)
        assert next(rows, None) is None

    parts = list(muster.iter_positions(run, 100, threads=1))
    assert len(parts) > 2 and "action_mask" not in parts[0]
    for key in parts[0]:
        np.testing.assert_array_equal(np.concatenate([part[key] for part in parts]), arrays[key])


def test_a_damaged_run_is_not_exported(tmp_path):
    muster.tournament(["greedy", "random"], games=4, out=tmp_path)
    rules = tmp_path / "rules.toml"
    original = rules.read_text()
    rules.write_text(original.replace("max_rounds = 100", "max_rounds = 99"))
    with pytest.raises(muster.CheckFailed, match="game 0"):
        muster.positions(tmp_path)
    rules.write_text(original)
    logs = bytearray((tmp_path / "logs.zst").read_bytes())
    logs[100] ^= 1
    (tmp_path / "logs.zst").write_bytes(logs)
    with pytest.raises(muster.CheckFailed, match="logs.zst"):
        muster.positions(tmp_path)
