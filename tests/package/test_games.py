"""The forward model: the same games as the program's, copies of them, and games made from a state."""

import copy
import json
import pickle
import random
import subprocess
from pathlib import Path

import pytest

import muster

STORED = Path(__file__).parents[1] / "stored"
SHORT_REALM = {"realm.max_days": 6}


def play(game, bots=("greedy", "random"), until=lambda game: False):
    while game.to_move and not until(game):
        game.apply(game.suggest(bots[game.to_move - 1]))
    return game


def in_battle(rules="tactical", seed=3, orders=8):
    game = play(muster.Battle(rules, seed), until=lambda game: game.phase == "battle")
    for _ in range(orders):
        game.apply(game.suggest("random"))
    return game


def run(program, folder, *arguments, commands=()):
    feed = "".join(f"{command}\n" for command in commands)
    return subprocess.run(
        [program, *arguments], cwd=folder, input=feed, capture_output=True, text=True, check=True
    ).stdout


@pytest.mark.parametrize(
    ("new_game", "options"),
    [
        (lambda: muster.Battle(seed=7), []),
        (lambda: muster.Battle(rules="tactical", seed=7), ["--rules", "tactical"]),
        (
            lambda: muster.Battle("frontier", 7, overrides={"battle.max_rounds": 9}),
            ["--rules=frontier", "--set=battle.max_rounds=9"],
        ),
        (lambda: muster.Realm(seed=7, overrides=SHORT_REALM), ["--mode=realm", "--set=realm.max_days=6"]),
        (lambda: muster.Realm(seed=7, map="ford", overrides=SHORT_REALM), ["--map=ford", "--set=realm.max_days=6"]),
    ],
)
def test_a_game_has_the_programs_states_views_and_log(program, tmp_path, new_game, options):
    game = new_game()
    ours = [(game.state(), game.events(), game.legal(), game.view(2))]
    while game.to_move:
        game.apply(game.suggest("greedy" if game.to_move == 1 else "random"))
        ours.append((game.state(), game.events(), game.legal(), game.view(2)))

    def lines(*more):
        text = run(program, tmp_path, "play", "--json", "--seed=7", *options, *more, commands=game.commands())
        return map(json.loads, text.splitlines())

    both = zip(lines("--legal", "--log=game.log"), lines("--view=2"), strict=True)
    assert ours == [(whole["state"], whole["events"], whole["legal"], seen["state"]) for whole, seen in both]
    assert game.log() == (tmp_path / "game.log").read_text()
    assert game.winner == game.state()["winner"]
    assert type(game).from_log(tmp_path / "game.log").log() == game.log()


@pytest.mark.parametrize("bots", [("search-fast", "expert-fast"), ("greedy", "random")])
@pytest.mark.parametrize("kind", [muster.Battle, muster.Realm])
def test_suggestions_are_the_commands_of_a_match(program, tmp_path, kind, bots):
    options = ["--mode=realm", "--set=realm.max_days=6"] if kind is muster.Realm else []
    run(program, tmp_path, "match", *bots, "--seed=5", "--log=game.log", *options)
    match = kind.from_log(tmp_path / "game.log")
    game = kind(match.rules, 5)
    for number, command in enumerate(match.commands()):
        bot = bots[game.to_move - 1]
        assert game.suggest(bot) == game.suggest(bot) == command
        game.apply(command)
        if number % 50 == 49:
            game = game.clone()


def test_a_refusal_has_our_message_and_changes_nothing():
    game = muster.Battle(seed=1)
    with pytest.raises(muster.IllegalCommand, match="did you mean.*Heaven"):
        game.apply("Race Haeven")
    with pytest.raises(ValueError):
        game.apply("Pass")
    assert (game.state(), game.commands()) == (muster.Battle(seed=1).state(), [])
    game.apply("  race HEAVEN # mine\r\n")
    assert (game.commands(), game.events(2)) == (["Race Heaven"], [])
    assert game.events(1) == [{"type": "race", "side": 1, "name": "Heaven"}]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: muster.Battle("clasic"), ValueError, "classic"),
        (lambda: muster.Battle("realm"), ValueError, "ruleset of the realm"),
        (lambda: muster.Realm("classic"), ValueError, "ruleset of the battle"),
        (lambda: muster.Battle(5), TypeError, "rules are a name"),
        (lambda: muster.Battle(seed=-1), ValueError, "a seed is from 0"),
        (lambda: muster.Battle(overrides={"battle.width": 99}), ValueError, "width"),
        (lambda: muster.Battle(overrides={"name": None}), ValueError, "no value"),
        (lambda: muster.Battle().suggest(play), TypeError, "built-in bot"),
        (lambda: muster.Battle(overrides="battle.width=9"), TypeError, "a dict"),
        (lambda: muster.Rules.from_toml("extends = 'classic'\nbattle.gold = 'x'"), ValueError, ":2: gold"),
        (lambda: muster.Rules({"units": [None, 3]}), ValueError, "the ruleset"),
        (lambda: muster.Battle().view(0), ValueError, "1 or 2"),
        (lambda: muster.Battle().suggest("gredy"), ValueError, "greedy"),
        (lambda: play(muster.Battle()).suggest(), ValueError, "over"),
        (lambda: muster.Battle().clone(seed=1).log(), ValueError, "no log"),
        (lambda: muster.Battle.from_log("absent.log"), FileNotFoundError, "absent.log"),
        (lambda: muster.Battle.from_log(STORED / "format-1/battle.log", 10**6), ValueError, "the log has"),
        (lambda: muster.Battle.from_state("classic", {}), ValueError, "missing field `phase`"),
        (lambda: muster.Battle.from_state("classic", in_battle("frontier").state()), ValueError, "by these rules"),
    ],
)
def test_bad_input_raises_an_ordinary_exception(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_changed_log_is_refused_and_an_unfinished_one_goes_on(tmp_path):
    game = play(muster.Battle(seed=2))
    log = tmp_path / "game.log"
    log.write_text(game.log().replace("seed = 2", "seed = 3"))
    with pytest.raises(muster.CheckFailed, match="game.log"):
        muster.Battle.from_log(log)
    log.write_text(in_battle().log())
    assert play(muster.Battle.from_log(log)).log() == play(in_battle()).log()
    assert muster.Battle.from_log(log, 3).commands() == in_battle().commands()[:3]


def test_a_realm_of_the_first_format_goes_on_to_a_log_that_verifies(program, tmp_path):
    game = muster.Realm.from_log(STORED / "format-1/realm-unfinished.log")
    (tmp_path / "game.log").write_text(play(game, ("greedy", "greedy")).log())
    assert "Verified" in run(program, tmp_path, "replay", "game.log", "--verify")


@pytest.mark.parametrize(
    "duplicate", [muster.Game.clone, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
@pytest.mark.parametrize(
    "new_game",
    [
        lambda: in_battle("frontier"),
        lambda: in_battle("frontier").clone(seed=9),
        lambda: muster.Battle.from_state("frontier", in_battle("frontier").state(), 9),
        lambda: play(muster.Realm(seed=4, overrides=SHORT_REALM), until=lambda game: len(game.commands()) > 60),
    ],
)
def test_a_copy_is_independent_and_rolls_the_same_dice(duplicate, new_game):
    game = new_game()
    before = game.state()
    twin = duplicate(game)
    assert (type(twin), twin.rules, twin.events()) == (type(game), game.rules, game.events())
    play(twin)
    assert game.state() == before
    assert (play(game).state(), game.commands()) == (twin.state(), twin.commands())


def test_other_seeds_give_a_copy_other_dice():
    game = in_battle("frontier")
    commands = play(game.clone(), ("greedy", "greedy")).commands()[len(game.commands()) :]

    def first_blow(seed):
        twin = game.clone(seed)
        for command in commands:
            twin.apply(command)
            if any(event["type"] == "strike" for event in twin.events()):
                return json.dumps(twin.events())

    assert first_blow(1) == first_blow(1)
    assert len({first_blow(seed) for seed in range(10)}) > 1


def test_a_long_history_is_dropped_without_recursion():
    game = muster.Battle(seed=1)
    for seed in range(500_000):
        game = game.clone(seed)
    assert game.seed == seed
    del game


@pytest.mark.parametrize("rules", ["classic", "frontier"])
def test_a_view_becomes_a_game_in_every_phase(rules):
    game = muster.Battle(rules, 11)
    choices = random.Random(1)
    while side := game.to_move:
        imagined = muster.Battle.from_state(game.rules, game.view(side), seed=1)
        assert (imagined.view(side), imagined.legal()) == (game.view(side), game.legal())
        assert imagined.suggest("search-fast", 5) == game.suggest("search-fast", 5)
        if game.phase in ("race", "buy", "hero"):
            assert play(imagined).winner is not None
        game.apply(game.suggest("greedy") if choices.random() < 0.7 else choices.choice(game.legal()))


def test_an_edited_state_is_checked():
    state = in_battle().state()
    first, second = state["pieces"][:2]
    first.update(x=second["x"], y=second["y"])
    with pytest.raises(ValueError, match=f"piece {second['id']}: {second['x']} {second['y']} is taken"):
        muster.Battle.from_state("tactical", state)


def test_rules_are_values():
    rules = muster.Rules("frontier", overrides=["battle.gold=9000"])
    assert (
        rules
        == muster.Rules(rules.to_dict())
        == muster.Rules.from_toml(rules.to_toml())
        == pickle.loads(pickle.dumps(rules))
    )
    assert rules != muster.Rules("frontier") == muster.Rules(rules, overrides={"battle.gold": 12000})
    assert (rules.name, rules.mode, muster.Rules("realm").mode) == ("frontier", "battle", "realm")


def test_a_warning_of_the_program_is_pythons():
    with pytest.warns(UserWarning, match="formula") as caught:
        muster.tournament("greedy,random", games=2, overrides={"units.Archer.defence": 3})
    assert caught[0].filename == __file__


def test_an_override_can_be_a_table_a_flag_or_a_word():
    changes = {"far_shot": {"beyond": 5, "percent": 50}, "friendly_fire": False, "grid": "hex"}
    battle = muster.Rules(overrides={f"battle.{key}": value for key, value in changes.items()}).to_dict()["battle"]
    assert {key: battle[key] for key in changes} == changes


def test_stored_pickles_still_open():
    for game, state in pickle.loads((STORED / "format-2/python/games.pickle").read_bytes()):
        # A later version may add fields, which the stored state lacks.
        assert [(key, game.state()[key]) for key in state] == list(state.items())
        assert play(game).winner is not None


def test_a_pickle_of_a_later_format_says_so():
    unpickle, (rules, saved) = in_battle().__reduce__()
    with pytest.raises(ValueError, match="newer muster"):
        unpickle(rules, saved.replace('"format":1', '"format":2'))
