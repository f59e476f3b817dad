#!/usr/bin/env python3
"""Times the Python package beside OpenSpiel's breakthrough, and prints each figure against its target.

    pip install . open_spiel
    python3 benches/python_package.py

Every figure is a ratio of two measurements taken back to back, and the median of several such
rounds, so that a busy machine slows both sides alike. It exits with 1 if a target is missed.
"""

import argparse
import os
import random
import statistics
import sys
import time
from collections.abc import Callable

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
import pyspiel
from speed import RULES, Figure

import muster

SECONDS = 0.5
PEER_GAME = pyspiel.load_game("breakthrough")
# Those of a look-ahead in the middle of a game.
MOVES_PLAYED = 10
COPIES_AT_ONCE = 1000
EXPORTED_GAMES = {"greedy": 20_000, "random": 2000}
FRESH_ROWS = 400_000

Rate = Callable[[], float]


def rate_of(work: Callable[[], int], clock: Callable[[], float] = time.process_time) -> float:
    """Repeats work that says how much it has done, and returns how much that is a second."""
    done = 0
    start = clock()
    while (spent := clock() - start) < SECONDS:
        done += work()
    return done / spent


def peer_steps() -> float:
    def play() -> int:
        state = PEER_GAME.new_initial_state()
        while not state.is_terminal():
            state.observation_tensor()
            state.apply_action(random.choice(state.legal_actions()))
        return int(state.move_number())

    return rate_of(play)


def vector_steps(rules: str, envs: int, threads: int, clock: Callable[[], float]) -> Rate:
    """A step is the agent's order and the opponent's answer. Drawing the actions counts too."""
    env = muster.VectorEnv(envs, rules, "random", threads=threads)
    env.reset(seed=1)
    return lambda: rate_of(lambda: len(env.step(env.sample_actions())[1]), clock)


def peer_children() -> float:
    state = PEER_GAME.new_initial_state()
    for _ in range(MOVES_PLAYED):
        state.apply_action(random.choice(state.legal_actions()))
    actions = random.choices(state.legal_actions(), k=COPIES_AT_ONCE)

    def copy() -> int:
        for action in actions:
            state.child(action)
        return len(actions)

    return rate_of(copy)


def children(rules: str) -> float:
    """Of ten battles with drawn armies, each with orders that are drawn from its legal ones."""
    battles = []
    for seed in range(10):
        battle = muster.Battle(rules, seed)
        while battle.phase != "battle":
            battle.apply(battle.suggest("random"))
        for _ in range(MOVES_PLAYED):
            battle.apply(battle.suggest("random"))
        battles.append((battle, random.choices(battle.legal(), k=COPIES_AT_ONCE)))

    def copy() -> int:
        for battle, orders in battles:
            for order in orders:
                battle.clone().apply(order)
        return len(battles) * COPIES_AT_ONCE

    return rate_of(copy)


def exports(rules: str, bot: str) -> dict[str, Rate]:
    """From the run's files to new arrays, with every log checked against its hash."""
    run = muster.tournament([bot, bot], games=EXPORTED_GAMES[bot], rules=rules)

    def in_parts() -> int:
        return sum(len(part["action"]) for part in muster.iter_positions(run, threads=1))

    def at_once() -> int:
        return len(muster.positions(run, threads=1)["action"])

    return {f"{bot}, in parts": lambda: rate_of(in_parts), f"{bot}, at once": lambda: rate_of(at_once)}


def fresh_rows(rules: str) -> float:
    """Observations a second that the system can give new memory for, which bounds an export at once."""
    shape = (FRESH_ROWS, muster.Encoding(rules).observation_length)
    return rate_of(lambda: len(np.ones(shape, np.float32)))


def compared(name: str, top: Rate, bottom: Rate, rounds: int, target: float, at_least: bool = True) -> Figure:
    rates = [(top(), bottom()) for _ in range(rounds)]
    medians = (statistics.median(column) for column in zip(*rates, strict=True))
    detail = "{:,.0f} against {:,.0f} a second".format(*medians)
    figure = Figure(name, [first / second for first, second in rates], target, at_least, detail)
    print(figure, flush=True)
    return figure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--rules", default=str(RULES))
    parser.add_argument("--envs", type=int, default=256)
    arguments = parser.parse_args()
    rules, envs, rounds = arguments.rules, arguments.envs, arguments.rounds
    random.seed(1)

    one, two = (vector_steps(rules, envs, threads, time.perf_counter) for threads in (1, 2))
    on_one_core = vector_steps(rules, envs, 1, time.process_time)
    figures = [
        compared("vector steps / OpenSpiel's steps", on_one_core, peer_steps, rounds, 3),
        compared("vector steps: two threads / one", two, one, rounds, 1.7),
        compared("time of clone and apply / of child()", peer_children, lambda: children(rules), rounds, 1.5, False),
    ]
    for bot in EXPORTED_GAMES:
        for name, export in exports(rules, bot).items():
            figures.append(compared(f"export of {name} / its steps", export, peer_steps, rounds, 3))
    bound = statistics.median(fresh_rows(rules) for _ in range(rounds))
    print(f"numpy.ones alone fills the memory of {bound:,.0f} observations a second.")
    return 0 if all(figure.met() for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
