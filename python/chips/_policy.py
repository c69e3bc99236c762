"""Turns a Python function into a policy."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from ._config import Policy, call_with_config
from ._program import ConfigError, Error
from ._tables import Chips, as_tuples

Chooser = Callable[[Any, Any, Any], Any]


def _roll_of(text: str, reads_each_die: bool) -> int | tuple[int, ...] | None:
    """A policy file has a total, the faces as "1+3", or 0 in a game without dice."""
    return tuple(map(int, text.split("+"))) if reads_each_die else int(text) or None


def _ask(function: Chooser, position: Chips, roll: Any, moves: tuple[Chips, ...]) -> Chips:
    def place() -> str:
        return f"position {position}" + ("" if roll is None else f" and roll {roll}")

    try:
        answer = function(position, roll, list(moves))
    except Exception as error:
        raise Error(f"the function raised {error!r} at {place()}") from error
    try:
        chosen = sorted(answer, key=str)
        return next(move for move in moves if sorted(move, key=str) == chosen)
    except (TypeError, ValueError, StopIteration):
        raise ConfigError(
            f"the function returned {answer!r} at {place()}, where the legal moves are {moves}"
        ) from None


def _answer_all(function: Chooser, text: bytes) -> str:
    """Takes the policy file of random play, which has every legal move, and keeps one of each."""
    file = json.loads(text)
    for entry in file["positions"]:
        position = as_tuples(entry.get("open", entry.get("picked")))
        for roll, moves in entry["moves"].items():
            if len(moves) > 1:
                rolled = _roll_of(roll, "flip" in file["rules"])
                entry["moves"][roll] = [_ask(function, position, rolled, as_tuples(moves))]
    return json.dumps(file)


def policy(
    function: Chooser,
    rules: Mapping[str, Any] | None = None,
    name: str | None = None,
    *,
    one_die: str | None = None,
    game: str = "chips",
) -> Policy:
    """Asks `function(open, roll, moves)` for its move wherever there is a choice.

    `open` and each of `moves` are tuples of chips, lowest first. The function returns one of
    `moves`. `roll` is the total, or a tuple of faces if the rules read each die. An optional one
    die is taken, unless `one_die` is "never". In Pick 15, `open` is the numbers picked so far, and
    `roll` is None.
    """
    strategy = {"name": "random"} | ({"one_die": one_die} if one_die else {})
    config = {"game": game, "rules": rules, "strategies": [strategy]}
    seats = (1, 2) if game.lower() == "pick15" else (1,)
    files = [call_with_config("export", config, {"seat": seat}) for seat in seats]
    own_name: str = getattr(function, "__name__", "policy")
    return Policy(
        own_name if name is None else name, tuple(_answer_all(function, file) for file in files)
    )
