"""The Gymnasium environment, against the solver."""

import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import chips
import chips.gym
from chips._graph import Graph

OPTIONAL = {"chips": 7, "one_die": {"when": "sum", "at_most": 9, "optional": True}}
HOUSE_RULES = [
    ({"chips": 9}, "score"),
    ({"chips": 3, "score": "digits"}, "score"),  # The first roll often has no move.
    (OPTIONAL, "clear"),
    ({"chips": 4, "one_die": {"when": "highest", "at_most": 6, "optional": True}}, "score"),
    ({"chips": 6, "one_die": {"when": "highest", "at_most": 4}, "max_flip": 2}, "score"),
    ({"chips": [1, 1, 2, 3, 5], "dice": "2d4", "payout": {0: 9, "1-3": 2, "other": -1}}, "payout"),
    ({"chips": 4, "back_row": {"chips": [4, 3, 2, 1], "front_counts": 2}, "dice": "2d3"}, "score"),
    ({"chips": 7, "flip": "total-or-dice", "allow": "left_count != 2 || roll > 6"}, "score"),
]
EXACT = {
    "score": ("exact_mean", -1),
    "clear": ("exact_clear_rate", 1),
    "payout": ("exact_mean_payout", 1),
}


def whimsical(observations, masks):
    """A fixed policy that depends on every bit of the observation."""
    weights = np.random.default_rng(0).random((observations.shape[1], masks.shape[1]))
    return np.where(masks, np.sin(1000 * (1.0 + observations) @ weights), -2).argmax(axis=1)


def assert_mean(returns, strategy, rules, goal):
    column, sign = EXACT[goal]
    exact = sign * chips.solve({"rules": rules, "strategies": [strategy]}).summary[column][0]
    assert abs(np.mean(returns) - exact) < 4 * np.std(returns) / len(returns) ** 0.5


@pytest.mark.parametrize(("rules", "goal"), HOUSE_RULES)
def test_the_mean_return_is_the_exact_value(rules, goal):
    strategy = chips.gym.policy(whimsical, rules)
    envs = gymnasium.make_vec("chips/Chips-v0", num_envs=60_000, rules=rules, goal=goal)
    observations, info = envs.reset(seed=1)
    returns, is_playing = np.zeros(envs.num_envs), np.ones(envs.num_envs, dtype=bool)
    while is_playing.any():
        assert info["action_mask"].any(axis=1).all()
        observations, rewards, is_over, _, info = envs.step(
            whimsical(observations, info["action_mask"])
        )
        returns += rewards * is_playing
        is_playing &= ~is_over
    assert_mean(returns, strategy, rules, goal)

    env = gymnasium.make("chips/Chips-v0", rules=rules, goal=goal)
    check_env(env.unwrapped)
    returns = np.zeros(2000)
    for game in range(len(returns)):
        (observation, _), is_over = env.reset(seed=game), False
        while not is_over:
            action = whimsical(observation[None], env.unwrapped.action_masks()[None])[0]
            observation, reward, is_over, _, _ = env.step(action)
            returns[game] += reward
    assert_mean(returns, strategy, rules, goal)


def test_an_agent_can_play_optimally_where_it_chooses_the_dice():
    env = gymnasium.make("chips/Chips-v0", rules=OPTIONAL).unwrapped
    worth = chips.values("optimal", OPTIONAL).set_index("open")["expected_score"].to_dict()

    def choose(observation, mask):
        open = tuple(np.flatnonzero(observation[:7]) + 1)
        if not observation[7:].any():
            dice = chips.advise(open, rules=OPTIONAL).dice[0]
            return env.moves.index("one die" if dice == 1 else "all dice")
        left = {a: tuple(c for c in open if c not in env.moves[a]) for a in np.flatnonzero(mask)}
        return min(left, key=lambda action: worth.get(left[action], np.inf))

    agent = chips.gym.policy(lambda *batch: list(map(choose, *batch)), OPTIONAL)
    means = chips.solve({"rules": OPTIONAL, "strategies": [agent, "optimal"]}).summary.exact_mean
    assert means[0] == pytest.approx(means[1], rel=1e-12)


def test_seeds_resets_and_illegal_actions():
    envs = gymnasium.make_vec("chips/Chips-v0", num_envs=64, rules={"chips": 9})
    first, info = envs.reset(seed=5)
    assert first in envs.observation_space and (envs.reset(seed=5)[0] == first).all()
    assert (envs.reset()[0] != first).any()
    actions = envs.action_masks().argmin(axis=1)
    actions[:2] = -1, 10**6
    _, rewards, is_over, _, _ = envs.step(actions)
    assert is_over.all() and (rewards == -45).all()
    observations, rewards, is_over, _, info = envs.step(actions)
    assert observations[:, :9].all() and not is_over.any() and not rewards.any()
    before = envs.step(info["action_mask"].argmax(axis=1))[0]
    after, _ = envs.reset(options={"reset_mask": np.arange(64) < 10})
    assert after[:10, :9].all() and (after[10:] == before[10:]).all()

    env = gymnasium.make("chips/Chips-v0", rules={"chips": 9})
    assert env.step(env.reset(seed=1)[1]["action_mask"].argmin())[1:3] == (-45, True)


def test_sixteen_chips():
    rules = {"chips": 16, "dice": "3d6"}
    envs = gymnasium.make_vec("chips/Chips-v0", num_envs=50, rules=rules)
    envs.step(envs.reset(seed=1)[1]["action_mask"].argmax(axis=1))
    observations, *_, info = envs.step(envs.action_masks().argmax(axis=1))
    for bits, mask in zip(observations, info["action_mask"], strict=True):
        open, total = set(np.flatnonzero(bits[:16]) + 1), envs.rolls[bits[16:].argmax()][1]
        legal = [m for m in envs.moves[:-1] if set(m) <= open and sum(m) == total] or ["stop"]
        assert [envs.moves[action] for action in np.flatnonzero(mask)] == legal


def test_refusals():
    with pytest.raises(chips.ConfigError, match="up to 16 chips"):
        gymnasium.make("chips/Chips-v0", rules={"chips": 17, "dice": "3d6"})
    with pytest.raises(chips.ConfigError, match="needs a payout"):
        gymnasium.make("chips/Chips-v0", goal="payout")
    with pytest.raises(chips.ConfigError, match="the mask allows only"):
        chips.gym.policy(lambda observations, masks: masks.argmin(axis=1))
    random = np.random.default_rng(1)
    with pytest.raises(chips.ConfigError, match="asked again"):
        chips.gym.policy(lambda _, masks: (random.random(masks.shape) * masks).argmax(axis=1))


def test_the_example():
    line = [sys.executable, Path(__file__).parents[1] / "examples/q_learning.py", "4e5"]
    lines = subprocess.check_output(line, text=True).splitlines()
    gaps = [float(line.split()[2]) for line in lines]
    assert len(gaps) == 8 and 0 < gaps[-1] < min(0.3, gaps[0] / 2)
    assert Path("q-learning.png").stat().st_size > 0


@pytest.mark.parametrize("rules", [OPTIONAL, {"dice": "5d8"}, {"chips": 6, "dice": "2d4"}])
def test_the_guide_table_finds_the_rolls_that_a_search_does(rules):
    graph = Graph(rules, "score")
    edges = np.concatenate([graph.bounds, np.nextafter(graph.bounds, 0), [0, 1, 2, 3]])
    draws = np.concatenate([edges, 3 * np.random.default_rng(1).random(10_000)])
    assert (graph.slots_at(draws) == np.searchsorted(graph.bounds, draws, side="right")).all()


def test_a_game_that_has_ended_stays_ended():
    env = chips.gym.ChipsEnv({"chips": 9})
    env.reset(seed=1)
    last, reward, is_over, _, info = env.step(-1)
    assert (reward, is_over) == (-45, True)
    for _ in range(20):
        observation, reward, is_over, _, info = env.step(info["action_mask"].argmax())
        assert (reward, is_over) == (0, True)
        assert (observation == last).all()


def test_arguments_that_numpy_would_read_in_two_ways_are_refused():
    envs = gymnasium.make_vec("chips/Chips-v0", num_envs=4)
    envs.reset(seed=1)
    for mask in np.array([0, 1, 0, 1]), [False, True, False, True], True:
        with pytest.raises(TypeError, match="dtype=bool"):
            envs.reset(options={"reset_mask": mask})
    for mask in np.array([True]), np.zeros(4, dtype=bool):
        with pytest.raises(ValueError, match="reset_mask"):
            envs.reset(options={"reset_mask": mask})
    for actions in [0.9] * 4, [True] * 4:
        with pytest.raises(TypeError, match="whole numbers"):
            envs.step(actions)
    with pytest.raises(ValueError, match="shape"):
        envs.step([[0, 0], [0, 0]])
    env = chips.gym.ChipsEnv()
    env.reset(seed=1)
    for action in 0.9, True, np.True_:
        with pytest.raises(TypeError):
            env.step(action)


def test_a_step_limit_truncates_games():
    envs = gymnasium.make_vec("chips/Chips-v0", num_envs=500, max_episode_steps=2)
    _, info = envs.reset(seed=1)
    steps, was_over, truncated = np.zeros(500), np.zeros(500, dtype=bool), 0
    for _ in range(12):
        observations, rewards, is_over, is_cut, info = envs.step(info["action_mask"].argmax(axis=1))
        steps = np.where(was_over, 0, steps + 1)
        assert (is_cut == (steps == 2)).all()
        assert observations[was_over, :10].all()
        assert not rewards[~is_over].any()
        was_over, truncated = is_over | is_cut, truncated + is_cut.sum()
    assert truncated > 1000


def test_games_are_rendered_as_text():
    rules = {"chips": [1, 3], "dice": [[3]]}
    env = gymnasium.make("chips/Chips-v0", rules=rules, render_mode="ansi")
    env.reset(seed=1)
    assert env.render() == "open: 1 3; roll: 3"
    env.step(env.unwrapped.moves.index((3,)))
    assert env.render() == "open: 1; the game is over"
    envs = gymnasium.make_vec("chips/Chips-v0", num_envs=2, rules=OPTIONAL, render_mode="ansi")
    envs.reset(seed=1)
    assert [line[:26] for line in envs.render()] == ["open: 1 2 3 4 5 6 7; roll:"] * 2
    for make in chips.gym.ChipsEnv, chips.gym.ChipsVectorEnv:
        with pytest.raises(chips.ConfigError, match="ansi"):
            make(render_mode="human")


def test_a_policy_function_cannot_repeat_a_move_or_return_a_mask():
    with pytest.raises(chips.ConfigError, match="twice"):
        chips.policy(lambda open, roll, moves: [moves[0], moves[0], moves[1]], {"chips": 4})
    with pytest.raises(chips.ConfigError, match="legal moves"):
        chips.policy(lambda open, roll, moves: [True, 2], {"chips": 3, "dice": [[3]]})
