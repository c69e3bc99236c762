"""Times the steps of one plain Gymnasium environment, and of 4,096 in a vector.

The two take short turns, so that a busy machine slows both. The times include choosing the actions.
"""

import statistics
import time
from typing import Any

import gymnasium

import chips.gym  # noqa: F401

plain = gymnasium.make("chips/Chips-v0", rules={"chips": 9})
vector = gymnasium.make_vec("chips/Chips-v0", num_envs=4096, rules={"chips": 9})
plain_info: dict[str, Any] = plain.reset(seed=1)[1]
vector_info: dict[str, Any] = vector.reset(seed=1)[1]
rounds = []
for _repeat in range(51):
    began = time.perf_counter()
    for _step in range(10_000):
        *_, is_over, _is_cut, plain_info = plain.step(plain_info["action_mask"].argmax())
        if is_over:
            plain_info = plain.reset()[1]
    alone = 10_000 / (time.perf_counter() - began)

    began, steps = time.perf_counter(), 0
    for _step in range(200):
        *_, are_over, _are_cut, vector_info = vector.step(vector_info["action_mask"].argmax(axis=1))
        steps += vector.num_envs - int(are_over.sum())  # A step that only resets does not count.
    together = steps / (time.perf_counter() - began)
    rounds.append((alone, together, together / alone))
alone, together, ratio = map(statistics.median, zip(*rounds, strict=True))
print(f"{alone:,.0f} and {together:,.0f} steps a second: {ratio:.0f} times, the medians of 51")
