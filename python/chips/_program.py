"""Runs the program, and turns its messages and exit statuses into Python's own."""

import inspect
import json
import os
import re
import signal
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from tqdm.auto import tqdm

from _chips_command import CANNOT_LOAD, LIBRARY_ADVICE, PROGRAM

StrPath = str | os.PathLike[str]

# The program stops within a second of Ctrl-C. It is killed if it takes this long.
STOP_SECONDS = 5
# These parts of a message point into files that this package wrote, and that the caller never saw.
INTERNAL = re.compile(r"^stdin:\d+:\d+: | on line 1(?= is)")


class Error(Exception):
    """A device or a file failed. This is also the base of the other errors."""


class ConfigError(Error):
    """A config or an argument is not valid."""


class CheckError(Error):
    """A result failed its check against the exact solver or the reference engine."""


class ChipsWarning(UserWarning):
    """A warning from the program, such as of a setting that has no effect."""


def operand(path: StrPath) -> str:
    """Returns a path in a form that cannot be taken for an option or for standard input."""
    text = os.fspath(path)
    return "./" + text if text.startswith("-") else text


def _warn(message: str) -> None:
    """Warns, and blames the first caller outside this package."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("chips."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, ChipsWarning, stacklevel=level)


def _follow(log: Iterable[bytes], progress: bool) -> str:
    """Shows the events of --log-json as they come. Returns the error and any other output."""
    bar = None
    complaints = []
    try:
        for line in log:
            if not line.startswith(b'{"event"'):  # A driver or the loader wrote this.
                complaints.append(line.decode(errors="replace").rstrip())
                continue
            event = json.loads(line)
            if event["event"] == "warning":
                _warn(INTERNAL.sub("", event["message"]))
            elif event["event"] == "error":
                complaints.append(INTERNAL.sub("", event["message"]))
            elif event["event"] == "progress" and progress:
                if bar is None:
                    layout = "{l_bar}{bar}| {elapsed}<{remaining}{postfix}"
                    bar = tqdm(total=1.0, initial=event["done"], leave=False, bar_format=layout)
                rate = event["games_per_second"]
                status = f"{tqdm.format_sizeof(rate)} games/s" if rate else ""
                bar.set_postfix_str("compiling" if event["compiling"] else status, refresh=False)
                bar.update(max(event["done"] - bar.n, 0))
    finally:
        if bar is not None:
            bar.close()
    return "\n".join(complaints)


def _stop(process: subprocess.Popen[bytes]) -> None:
    """Asks a running program to save its games and stop, and waits until it has gone."""
    try:
        process.send_signal(signal.SIGINT)
        process.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        pass
    finally:
        process.kill()
        process.wait()


def _failure(status: int, message: str) -> BaseException:
    if status in (-signal.SIGINT, 128 + signal.SIGINT):
        return KeyboardInterrupt()
    if status == CANNOT_LOAD:
        return Error(f"{message}\n{LIBRARY_ADVICE}")
    kind = {2: ConfigError, 3: CheckError}.get(status, Error)
    return kind(message or f"chips ended with status {status}")


def call(
    command: str,
    *arguments: str,
    options: Mapping[str, Any] | None = None,
    stdin: bytes = b"",
    progress: bool = True,
    env: Mapping[str, str] | None = None,
) -> bytes:
    """Runs a command and returns its output. An option that is None or False is left out."""
    flags = [
        f"--{name}" if value is True else f"--{name}={value}"
        for name, value in (options or {}).items()
        if value is not None and value is not False
    ]
    # Only standard error is a pipe, so the program never waits for another pipe to be drained.
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as output:
        source.write(stdin)
        source.seek(0)
        line = [PROGRAM, command, "--log-json", *flags, *arguments]
        variables = {**os.environ, **(env or {})}
        with subprocess.Popen(
            line, stdin=source, stdout=output, stderr=subprocess.PIPE, env=variables
        ) as process:
            try:
                message = _follow(process.stderr or (), progress)
                status = process.wait()
            finally:
                _stop(process)
        if status:
            raise _failure(status, message)
        output.seek(0)
        return output.read()
