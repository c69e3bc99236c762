"""Plays and solves Chips (Shut the Box) and Pick 15 through the `chips` program.

>>> import chips
>>> result = chips.run({"games": 1e8, "strategies": ["fewest", "optimal"]})
>>> result.summary[["strategy", "mean", "exact_mean"]]
"""

from importlib.metadata import version

from ._commands import advise, bench, coach, devices, example, explain, run, solve, values
from ._config import Policy
from ._policy import policy
from ._program import CheckError, ChipsWarning, ConfigError, Error
from ._result import Result, load

__version__ = version("chips-sim")
__all__ = [
    "CheckError",
    "ChipsWarning",
    "ConfigError",
    "Error",
    "Policy",
    "Result",
    "advise",
    "bench",
    "coach",
    "devices",
    "example",
    "explain",
    "load",
    "policy",
    "run",
    "solve",
    "values",
]
