"""Times the Python package: run this with a Python that has it installed."""

import statistics
import tempfile
import time
from collections.abc import Callable

import chips


def measure(what: str, repeats: int, work: Callable[[], object]) -> None:
    seconds = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    print(f"{what}: {1000 * statistics.median(seconds):,.0f} ms, the median of {repeats}")


measure("solve, default game", 101, lambda: chips.solve({"strategies": ["optimal"]}).summary)
measure("policy, 12 chips", 5, lambda: chips.policy(lambda _, __, moves: moves[0], {"chips": 12}))
with tempfile.TemporaryDirectory() as folder:
    grid = {"games": range(1, 101), "seed": range(500)}
    chips.run(
        {"strategies": ["fewest", "most"], "sweep": {"grid": grid}}, out=folder, progress=False
    )
    measure("load, 100,000 points", 3, lambda: chips.load(folder).summary)
