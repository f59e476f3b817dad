"""The environments, by their libraries' own checks and against the forward model."""

import hashlib
import json
import pickle
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from pettingzoo.test import api_test, render_test, seed_test

import muster

STORED = Path(__file__).parents[1] / "stored"
RULESETS = ["classic", "tactical", "frontier"]
SHORT = {"battle.max_rounds": 4}


def assert_same(first, second):
    assert data_equivalence(first, second, exact=True)


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
def test_pettingzoos_checks_pass(rules):
    api_test(muster.env(rules=rules), num_cycles=1000)
    seed_test(lambda: muster.env(rules=rules), num_cycles=500)
    render_test(lambda render_mode: muster.env(rules=rules, render_mode=render_mode))


@pytest.mark.parametrize("rules", RULESETS)
def test_gymnasiums_checks_pass_without_a_warning_of_theirs(rules):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # The checker draws its actions without the mask.
        warnings.filterwarnings("ignore", "an illegal action")
        check_env(gymnasium.make("muster.envs:muster/Battle-v1", rules=rules).unwrapped)


@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize("opponent", ["greedy", "self"])
def test_the_vector_environment_does_what_gymnasiums_own_does_with_single_ones(mode, opponent):
    ours = muster.VectorEnv(9, "tactical", opponent, threads=3, autoreset_mode=mode, overrides=SHORT)
    theirs = SyncVectorEnv([lambda: muster.GymEnv("tactical", opponent, overrides=SHORT)] * 9, autoreset_mode=mode)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert ours.metadata["autoreset_mode"] is mode
    ours, theirs = DictInfoToList(ours), DictInfoToList(theirs)

    def assert_alike(first, second):
        assert first[0] in ours.observation_space
        assert_same(first[:-1], second[:-1])
        np.testing.assert_equal(first[-1], second[-1])

    assert_alike(ours.reset(seed=5), theirs.reset(seed=5))
    ended = 0
    for _ in range(60):
        actions = ours.unwrapped.sample_actions()
        step = ours.step(actions)
        assert_alike(step, theirs.step(actions))
        ended += step[2].sum()
        if mode is AutoresetMode.DISABLED and step[2].any():
            with pytest.raises(ValueError, match="reset_mask"):
                ours.step(actions)
            assert_same(*(env.reset(options={"reset_mask": step[2]})[0] for env in (ours, theirs)))
    assert ended > 18
    assert_alike(ours.reset(seed=[1, *[None] * 8]), theirs.reset(seed=[1, *[None] * 8]))


def test_make_vec_and_gymnasiums_wrappers_take_it():
    envs = gymnasium.make_vec("muster.envs:muster/Battle-v1", 4, overrides=SHORT, side=1)
    assert isinstance(envs, muster.VectorEnv)
    recorded = RecordEpisodeStatistics(envs)
    recorded.reset(seed=1)
    for _ in range(4):
        *_, info = recorded.step(np.zeros(4, np.int32))
    assert info["episode"]["l"].tolist() == [4] * 4


@pytest.mark.parametrize("rules", RULESETS)
def test_an_episode_is_a_battle_of_the_forward_model(rules, tmp_path):
    envs = muster.VectorEnv(3, rules, "greedy")
    encoding = envs.encoding
    seen, info = envs.reset(seed=20)
    battle = envs.battle(2)
    side = info["side"][2]
    assert (battle.seed, battle.to_move) == (22, side)
    while battle.winner is None:
        assert_same({key: array[2] for key, array in seen.items()}, encoding.observe(battle))
        masked = [encoding.command(battle, action) for action in np.flatnonzero(seen["action_mask"][2])]
        assert sorted(masked) == sorted(battle.legal())
        actions = envs.sample_actions()
        order = encoding.command(battle, actions[2])
        assert encoding.action(battle, order) == actions[2]
        seen, rewards, ended, truncated, _ = envs.step(actions)
        battle.apply(order)
        while battle.winner is None and battle.to_move != side:
            battle.apply(battle.suggest("greedy"))
        assert (ended[2], truncated.any()) == (battle.winner is not None, False)
    assert rewards[2] == {side: 1, "draw": 0}.get(battle.winner, -1)
    assert np.flatnonzero(seen["action_mask"][2]).tolist() == [0]
    (tmp_path / "game.log").write_text(envs.battle(2).log())
    assert muster.Battle.from_log(tmp_path / "game.log").to_move is None


def test_the_round_limit_is_an_ending_with_the_winners_reward():
    env = muster.env(armies=["20 Archer", "10 Archer"], overrides=SHORT)
    env.reset(seed=1)
    endings = {}
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        assert not truncated
        if terminated:
            endings[agent] = reward, seen["action_mask"].any()
        else:
            assert not env.observe("player_2" if agent == "player_1" else "player_1")["action_mask"].any()
        env.step(None if terminated else 0)
    assert endings == {"player_1": (1, False), "player_2": (-1, False)}
    assert env.battle().state()["reason"] == "round-limit"


def test_armies_are_drawn_the_same_or_given_to_the_agent():
    def armies(**options):
        envs = muster.VectorEnv(20, **options)
        sides = envs.reset(seed=1)[1]["side"]
        assert set(sides) == {1, 2}
        players = [envs.battle(index).state()["players"] for index in range(20)]
        return [(both[side - 1]["army"], both[2 - side]["army"]) for both, side in zip(players, sides, strict=True)]

    assert all(own != other for own, other in armies())
    assert all(own == other for own, other in armies(armies="same"))
    given = armies(armies=("40 archers, Mage", None))
    assert all(own == [{"name": "Archer", "count": 40}] for own, _ in given)
    assert len({json.dumps(other) for _, other in given}) > 10


def test_an_observation_is_from_its_players_seat_and_says_nothing_of_names_or_dice():
    env = muster.env(armies=["20 Archer, Mage", "10 Imp, Warrior"])
    env.reset(seed=1)
    encoding = env.encoding
    columns = [encoding.figures["pieces"].index(name) for name in ("present", "hero", "x", "count")]
    pieces = encoding.split(env.observe("player_2")["observation"])["pieces"][..., columns]
    assert pieces[:, :3].tolist() == [[[1, 0, 0, 10], [1, 1, 0, 1], [0] * 4], [[1, 0, 11, 20], [1, 1, 11, 1], [0] * 4]]

    seen = env.observe("player_1")
    assert_same(encoding.observe(env.battle().clone(seed=99)), seen)
    renamed = muster.env(muster.Rules.from_toml(encoding.rules.to_toml().replace("Archer", "Bowman")))
    renamed.reset(seed=2, options={"armies": ["20 Bowman, Mage", "10 Imp, Warrior"]})
    assert_same(renamed.observe("player_1"), seen)


def test_an_illegal_action_forfeits_with_one_warning_or_raises():
    envs = muster.VectorEnv(2)
    envs.reset(seed=1)
    with pytest.warns(UserWarning, match='action 1 is "Wait", but'):
        _, rewards, ended, _, info = envs.step([0, 1])
    assert (rewards.tolist(), ended.tolist(), info["illegal"].tolist()) == ([0, -1], [False, True], [False, True])
    assert envs.battle(1).state()["reason"] == "forfeit"

    strict = muster.VectorEnv(2, illegal="raise")
    strict.reset(seed=1)
    before = strict.battle(0).commands()
    with pytest.raises(muster.IllegalCommand, match="environment 1"):
        strict.step([0, 1])
    assert strict.battle(0).commands() == before


def test_earlier_observations_are_left_alone():
    envs = muster.VectorEnv(4)
    first, _ = envs.reset(seed=1)
    kept = pickle.loads(pickle.dumps(first))
    for _ in range(5):
        envs.step(envs.sample_actions())
    assert_same(first, kept)


def test_a_pickle_has_the_settings():
    options = {"armies": "same", "overrides": {"battle.width": 9}}
    for env in (muster.VectorEnv(2, side=2, **options), muster.GymEnv(side=2, **options)):
        assert_same(pickle.loads(pickle.dumps(env)).reset(seed=np.int64(3)), env.reset(seed=3))
    assert pickle.loads(pickle.dumps(muster.env(**options))).encoding.rules == env.encoding.rules


def test_only_the_first_optional_figure_changes_the_shapes():
    def shapes(**stats):
        return muster.Encoding(overrides={f"units.Archer.{key}": value for key, value in stats.items()}).shapes

    assert shapes() == shapes(price=9, range=2, stamina=9) != shapes(luck=1) == shapes(shots=9, morale=2)


def reset_envs(count=2, **options):
    envs = muster.VectorEnv(count, **options)
    envs.reset(seed=1)
    return envs


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: muster.VectorEnv("classic"), TypeError, "num_envs"),
        (lambda: muster.GymEnv(opponent=None), TypeError, "self"),
        (lambda: reset_envs().battle(2), IndexError, "from 0 to 1"),
        (lambda: muster.VectorEnv(0), ValueError, "num_envs"),
        (lambda: muster.VectorEnv(10**9), ValueError, "num_envs"),
        (lambda: muster.VectorEnv(2, threads=0), ValueError, "threads"),
        (lambda: muster.VectorEnv(2, "realm"), ValueError, "ruleset of the realm"),
        (lambda: muster.VectorEnv(2, opponent="greedy:gold=9"), ValueError, "the environment gives"),
        (lambda: muster.VectorEnv(2, opponent=Path(__file__).parents[2] / "bots/example.toml"), ValueError, "external"),
        (lambda: muster.VectorEnv(2, opponent="self", side=1), ValueError, "self-play"),
        (lambda: muster.VectorEnv(2, armies="40 Archer"), ValueError, "a pair"),
        (lambda: muster.VectorEnv(2, armies=["40 Archr", None]), ValueError, "Archer"),
        (lambda: muster.VectorEnv(2, armies=["9999 Archer", None]), ValueError, "9999"),
        (lambda: muster.VectorEnv(2, version=2), ValueError, "version"),
        (lambda: muster.VectorEnv(2).step([0, 0]), ValueError, "reset"),
        (lambda: muster.VectorEnv(2).reset(seed=[1]), ValueError, "each of 2"),
        (lambda: muster.GymEnv().step(0), ValueError, "reset"),
        (lambda: muster.env().step(0), ValueError, "reset"),
        (lambda: reset_envs().step([0]), ValueError, "each of 2"),
        (lambda: reset_envs().step([0, -1]), ValueError, "environment 1: actions run from 0"),
        (lambda: reset_envs().step([0.0, 0.5]), TypeError, "whole number"),
        (lambda: muster.Encoding().observe(muster.Battle()), ValueError, "set-up"),
        (lambda: muster.Encoding("tactical").observe(reset_envs().battle(0)), ValueError, "other rules"),
        (lambda: muster.Encoding().command(reset_envs().battle(0), 1), muster.IllegalCommand, "Wait"),
        (lambda: muster.Encoding().action(reset_envs().battle(0), "Resign"), ValueError, "no order"),
    ],
)
def test_bad_input_raises_an_ordinary_exception(call, error, words):
    with pytest.raises(error, match=words):
        call()


def encoding_digest(run):
    """All that a trained model depends on."""
    encoding = muster.Encoding(run / "rules.toml", version=1)
    arrays = muster.positions(run, masks=True, version=1)
    digest = hashlib.sha256(json.dumps([encoding.shapes, encoding.figures, encoding.planes]).encode())
    for name in ("observation", "action_mask", "action"):
        digest.update(arrays[name].astype("<f8").tobytes())
    return digest.hexdigest()


def test_version_1_of_the_encoding_stays_as_it_is():
    stored = json.loads((STORED / "format-2/python/encoding-1.json").read_text())
    assert {run: encoding_digest(STORED / run) for run in stored} == stored
