"""Tabular Q-learning on nine chips, graded exactly as it trains, and drawn beside Learn's curve.

python q_learning.py [GAMES]
"""

import sys
from typing import Any

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import chips
import chips.gym

RULES, GRADES, EXPLORE = {"chips": 9}, 8, 0.2
games = int(float(sys.argv[1])) if sys.argv[1:] else 4_000_000
envs = gymnasium.make_vec("chips/Chips-v0", num_envs=1024, rules=RULES)
random = np.random.default_rng(1)
observations, info = envs.reset(seed=1)
q = np.zeros((11 << 9, info["action_mask"].shape[1]))
visits = np.zeros_like(q)


def row(observations: NDArray[Any]) -> Any:
    """The table's row for nine bits of open chips, and the one of eleven rolls that fell."""
    return observations[:, :9] @ (1 << np.arange(9)) + (observations[:, 9:].argmax(axis=1) << 9)


def greedy(observations: NDArray[Any], masks: NDArray[Any]) -> Any:
    return np.where(masks, q[row(observations)], -np.inf).argmax(axis=1)


def exact_mean(strategy: Any) -> float:
    return float(chips.solve({"rules": RULES, "strategies": [strategy]}).summary["exact_mean"][0])


best, played, curve = exact_mean("optimal"), 0, dict[int, float]()
was_over = np.zeros(envs.num_envs, dtype=bool)
while played < games:
    masks, states = info["action_mask"], row(observations)
    at_random = (random.random(masks.shape) * masks).argmax(axis=1)
    explores = random.random(len(masks)) < EXPLORE
    actions = np.where(explores, at_random, greedy(observations, masks))
    observations, rewards, is_over, _, info = envs.step(actions)
    later = q[row(observations), greedy(observations, info["action_mask"])]
    errors = np.where(is_over, rewards, later) - q[states, actions]
    cells = states[~was_over], actions[~was_over]  # The step after a game's end only resets it.
    np.add.at(visits, cells, 1)
    np.add.at(q, cells, errors[~was_over] / visits[cells] ** 0.8)
    played, was_over = played + is_over.sum(), is_over
    if played >= games * (len(curve) + 1) / GRADES:
        curve[played] = exact_mean(chips.gym.policy(greedy, RULES)) - best
        print(f"{played:>11,} games: {curve[played]:.6f} behind optimal play")

learn = {"learn": {"games": games // GRADES, "rounds": GRADES, "backup": "next"}}
rounds = chips.run({"rules": RULES, "games": 1, "strategies": [learn]}).learning
assert rounds is not None
plt.plot(list(curve), list(curve.values()), marker="o", label="Q-learning")
plt.plot(rounds["training_games"], rounds["gap_to_optimal"], marker="s", label="Learn")
plt.gca().set(xlabel="training games", ylabel="points behind optimal play", yscale="log")
plt.legend()
plt.savefig("q-learning.png")
