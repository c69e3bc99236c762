"""Turns a Python function into a policy."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from ._config import Policy, call_with_config
from ._program import ConfigError, Error
from ._tables import Chips, as_tuples

Chooser = Callable[[Any, Any, Any], Any]

# Up to so many questions are asked again, to catch a function that draws random numbers.
REPEATS = 2000


def _roll_of(text: str, reads_each_die: bool) -> int | tuple[int, ...] | None:
    """A policy file has a total, the faces as "1+3", or 0 in a game without dice."""
    return tuple(map(int, text.split("+"))) if reads_each_die else int(text) or None


def _place(position: Chips, roll: Any) -> str:
    return f"position {position}" + ("" if roll is None else f" and roll {roll}")


def _sorted_chips(move: Iterable[Any]) -> list[Any]:
    """True equals 1, so a mask of booleans could pass for a move."""
    chips = sorted(move, key=str)
    if any(isinstance(chip, bool | np.bool_) for chip in chips):
        raise TypeError
    return chips


def _ask(function: Chooser, position: Chips, roll: Any, moves: tuple[Chips, ...]) -> list[Chips]:
    """Returns the move or the moves that the function chooses, in the order of `moves`."""
    try:
        answer = function(position, roll, list(moves))
    except Exception as error:
        raise Error(f"the function raised {error!r} at {_place(position, roll)}") from error
    try:
        items = list(answer)
        is_several = items and isinstance(items[0], Iterable) and not isinstance(items[0], str)
        legal = [sorted(move, key=str) for move in moves]
        chosen = [legal.index(_sorted_chips(move)) for move in (items if is_several else [items])]
    except (TypeError, ValueError):
        raise ConfigError(
            f"the function returned {answer!r} at {_place(position, roll)}, "
            f"where the legal moves are {moves}"
        ) from None
    if len(set(chosen)) < len(chosen):
        raise ConfigError(
            f"the function returned a move twice in {answer!r} at {_place(position, roll)}; "
            "the moves that it returns are equally likely, and a repeat cannot make one likelier"
        )
    return [moves[index] for index in sorted(chosen)]


def _answer_all(function: Chooser, text: bytes) -> str:
    """Takes the policy file of random play, which has every legal move, and keeps those chosen."""
    file = json.loads(text)
    reads_each_die = "flip" in file["rules"] or "totals" in file["rules"]
    asked = []
    for entry in file["positions"]:
        position = as_tuples(entry.get("open", entry.get("picked")))
        for roll, moves in entry["moves"].items():
            if len(moves) > 1:
                question = position, _roll_of(roll, reads_each_die), as_tuples(moves)
                entry["moves"][roll] = _ask(function, *question)
                asked.append((question, entry["moves"][roll]))
    for question, answer in asked[:: 1 + len(asked) // REPEATS]:
        if (again := _ask(function, *question)) != answer:
            raise ConfigError(
                f"the function chose {answer} and then {again} at {_place(*question[:2])}; "
                "to choose at random, return several moves, which are then equally likely"
            )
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
    `moves`, or several for an even choice among them, and the same again if it is asked again.
    `roll` is the total, or a tuple of faces if the rules read each die. `one_die` says when an
    optional one die is taken, as in a config: "low" by default, "always" or "never". In Pick 15,
    `open` is the numbers picked so far, and `roll` is None.
    """
    strategy = {"name": "random"} | ({"one_die": one_die} if one_die else {})
    config = {"game": game, "rules": rules, "strategies": [strategy]}
    seats = (1, 2) if game.lower() == "pick15" else (1,)
    files = [call_with_config("export", config, {"seat": seat}) for seat in seats]
    own_name: str = getattr(function, "__name__", "policy")
    return Policy(
        own_name if name is None else name, tuple(_answer_all(function, file) for file in files)
    )
