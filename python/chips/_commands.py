"""A function for each command of the program."""

import json
import os
import tempfile
import webbrowser
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import Any

import pandas as pd

from ._config import Config, Policy, call_with_config, check_ordered
from ._program import StrPath, call, operand, utf8
from ._progress import notebook_display, show_in_cell
from ._result import Result
from ._tables import as_tuples, chips_cell, read_csv, text_cell, uniform

Rules = Mapping[str, Any] | None
Device = str | int | Iterable[int] | None

MOST_MISTAKES = 1_000_000


def _joined(items: Any, separator: str) -> Any:
    """Writes a list as an option takes it, and leaves a single value alone."""
    if isinstance(items, Iterable) and not isinstance(items, str):
        return separator.join(str(_joined(item, separator)) for item in items)
    return int(items) if isinstance(items, float) and items.is_integer() else items


def _produce(
    command: str,
    config: Config,
    settings: Mapping[str, Any] | None,
    out: StrPath | None,
    options: dict[str, Any],
    progress: bool,
    timeout: float | None,
) -> Result:
    with tempfile.TemporaryDirectory(prefix="chips-") as scratch:
        path = scratch if out is None else os.fspath(out)
        options = {"out": path, **options}
        call_with_config(command, config, options, settings, progress, timeout, out is None)
        folder = Path(path)
        is_beside_a_run = command == "solve" and (folder / "checkpoint.bin").exists()
        return Result(folder / "exact" if is_beside_a_run else folder, is_kept=out is not None)


def run(
    config: Config,
    *,
    set: Mapping[str, Any] | None = None,
    device: Device = "auto",
    out: StrPath | None = None,
    fresh: bool = False,
    progress: bool = True,
    timeout: float | None = None,
) -> Result:
    """Simulates every sweep point of a config, which is a mapping or the path of a YAML file.

    `set` overrides keys by their dotted paths. With `out`, the games are kept in that folder, and
    a later call plays only those that are missing, or all of them again with `fresh`. After
    `timeout` seconds it stops as Ctrl-C does, and raises TimeoutError.
    """
    options = {"device": _joined(device, ","), "fresh": bool(fresh)}
    return _produce("run", config, set, out, options, progress, timeout)


def solve(
    config: Config,
    *,
    set: Mapping[str, Any] | None = None,
    out: StrPath | None = None,
    progress: bool = True,
    timeout: float | None = None,
) -> Result:
    """As run(), with exact values only. It needs no `games` and no device."""
    return _produce("solve", config, set, out, {}, progress, timeout)


def example(name: str) -> dict[str, Any]:
    """Returns one of the built-in configs, such as "billion", to edit or to give to run()."""
    config: dict[str, Any] = json.loads(call("examples", operand(name), options={"json": True}))
    return config


def advise(
    open: Iterable[int | str] | None = None,
    roll: int | Iterable[int] | None = None,
    *,
    rules: Rules = None,
    goal: str | None = None,
    to_beat: int | None = None,
    leaders: int | None = None,
    picked: Iterable[int] | None = None,
) -> pd.DataFrame:
    """Returns a row for each legal move, best first, with its exact worth.

    `roll` is the total, or the faces. Without it there is a row for each number of dice that may be
    rolled. `goal` is "score", "clear" or "payout". For Pick 15, give only `picked`.
    """
    for key, items in {"open": open, "roll": roll, "picked": picked}.items():
        if isinstance(items, Iterable) and (key == "picked" or not isinstance(items, Set)):
            check_ordered(items, key)
    options = {
        "json": True,
        "open": _joined(open, ","),
        "roll": _joined(roll, "+"),
        "goal": goal,
        "to-beat": to_beat,
        "leaders": leaders,
        "picked": _joined(picked, ","),
    }
    config = {"game": "chips" if picked is None else "pick15", "rules": rules}
    advice = json.loads(call_with_config("advise", config, options))
    if roll is None and picked is None:
        return pd.DataFrame(advice["before_rolling"])
    moves = uniform([as_tuples(row["move"]) for row in advice["moves"]])
    rows = [row | {"move": move} for row, move in zip(advice["moves"], moves, strict=True)]
    worths = [name for row in advice["before_rolling"][:1] for name in row if name != "dice"]
    return pd.DataFrame(rows, columns=None if rows else ["move", *worths])


def coach(rules: Rules = None, *, out: StrPath | None = None) -> None:
    """Shows a page on which to play with hints: in a notebook's cell, or else in a browser.

    Without `rules`, it offers the common boxes. With `out`, the page is only saved to that file.
    """

    def write(path: StrPath) -> None:
        if rules is None:
            call("coach", options={"out": os.fspath(path)})
        else:
            call_with_config("coach", {"rules": rules}, {"out": os.fspath(path)})

    if out is not None:
        write(out)
    elif display := notebook_display():
        with tempfile.TemporaryDirectory(prefix="chips-") as folder:
            write(Path(folder, "coach.html"))
            show_in_cell(display, Path(folder, "coach.html"), "chips coach")
    else:
        page = Path(tempfile.mkdtemp(prefix="chips-"), "coach.html")  # The browser reads it later.
        write(page)
        webbrowser.open(page.as_uri())


def values(
    strategy: str | Mapping[str, Any] | Policy, rules: Rules = None, *, device: Device = "auto"
) -> pd.DataFrame:
    """Returns a row for each position that a strategy can reach, with what it is worth to it.

    A learner is trained first, on `device`, so it needs its own `games`.
    """
    with tempfile.TemporaryDirectory(prefix="chips-") as scratch:
        options = {"values": True, "out": scratch, "device": _joined(device, ",")}
        data = call_with_config("export", {"rules": rules, "strategies": [strategy]}, options)
    return read_csv(data, {"open": chips_cell})


def explain(
    strategy: str | Mapping[str, Any] | Policy,
    rules: Rules = None,
    *,
    goal: str | None = None,
    device: Device = "auto",
) -> pd.DataFrame:
    """Returns a row for each mistake that a strategy makes, costliest first.

    The costs add up to its gap to optimal play. `goal` is "score", "clear" or "payout".
    """
    with tempfile.TemporaryDirectory(prefix="chips-") as scratch:
        options = {"json": True, "top": MOST_MISTAKES, "goal": goal, "out": scratch}
        config = {"rules": rules, "strategies": [strategy]}
        data = call_with_config("explain", config, options | {"device": _joined(device, ",")})
    rows = json.loads(data)["mistakes"]
    names = ["open", "roll", "plays", "best", "frequency", "regret", "cost"]
    return pd.DataFrame({name: uniform([as_tuples(row[name]) for row in rows]) for name in names})


def devices() -> pd.DataFrame:
    """Returns a row for each device."""
    return pd.DataFrame(json.loads(call("devices", options={"json": True})))


def bench(
    *,
    device: Device = "auto",
    duration: int | None = None,
    label: str | None = None,
    workload: str | Iterable[str] | None = None,
    out: StrPath | None = None,
) -> pd.DataFrame:
    """Measures this machine, and returns a row for each device and workload.

    `duration` is in seconds, and `out` is a file in which to keep the record.
    """
    with tempfile.TemporaryDirectory(prefix="chips-") as scratch:
        record = operand(Path(scratch, "bench.json") if out is None else out)
        options = {
            "device": _joined(device, ","),
            "duration": duration,
            "label": label and utf8(label),
            "workload": _joined(workload, ","),
        }
        call("bench", options={**options, "out": record})
        data = call("bench", record, options={"show": True, "format": "csv"})
    return read_csv(data, dict.fromkeys(["label", "commit", "kernels", "driver"], text_cell))
