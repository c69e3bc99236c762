"""Runs the program, and turns its messages and exit statuses into Python's own."""

import contextlib
import inspect
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from _chips_command import CANNOT_LOAD, LIBRARY_ADVICE, PROGRAM

from ._progress import Progress

StrPath = str | os.PathLike[str]

# The program stops within a second of Ctrl-C. It is killed if it takes this long.
STOP_SECONDS = 5
# A call that is done by then shows no progress.
QUIET_SECONDS = 1
# These parts of a message point into files that this package wrote, and that the caller never saw.
INTERNAL = re.compile(r"^(stdin|.*setting-\d+\.json)(:\d+:\d+)?: | on line 1(?= is)")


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


def utf8(text: str) -> str:
    """Returns an argument that reaches the program as this text in UTF-8, under any locale."""
    return os.fsdecode(text.encode(errors="surrogateescape"))


def _warn(message: str) -> None:
    """Warns, and blames the first caller outside this package."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("chips."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, ChipsWarning, stacklevel=level)


def _follow(log: Iterable[bytes], progress: bool) -> str:
    """Shows the events of --log-json as they come. Returns the error and any other output."""
    bar, due = Progress(), time.monotonic() + QUIET_SECONDS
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
            elif event["event"] == "progress" and progress and time.monotonic() > due:
                bar.update(event["done"], event["games_per_second"], event["compiling"])
    finally:
        bar.close()
    return "\n".join(complaints)


def _inherit(descriptor: int) -> tuple[int, dict[str, Any]]:
    """Returns the number by which a child will know a descriptor, and Popen's arguments for it."""
    if sys.platform == "win32":
        import msvcrt

        handle = msvcrt.get_osfhandle(descriptor)
        os.set_handle_inheritable(handle, True)
        attributes = {"handle_list": [handle]}
        return handle, {"startupinfo": subprocess.STARTUPINFO(lpAttributeList=attributes)}
    else:
        return descriptor, {"pass_fds": [descriptor]}


@contextlib.contextmanager
def _running(
    line: list[str], env: Mapping[str, str], **streams: Any
) -> Iterator[tuple[subprocess.Popen[bytes], Callable[[], object]]]:
    """Starts the program, and gives it with a function that asks it to save its games and stop.

    The request is a byte on a pipe, which needs no signal and no console. The program also stops
    if the pipe closes, as it does when Python is killed.
    """
    ends = os.pipe()
    with open(ends[0], "rb", 0) as reader, open(ends[1], "wb", 0) as writer:
        number, inherited = _inherit(reader.fileno())
        variables = {**os.environ, **env, "CHIPS_STOP_PIPE": str(number)}
        with subprocess.Popen(line, env=variables, **inherited, **streams) as process:
            try:
                yield process, lambda: writer.write(b"x")
            finally:
                try:
                    writer.write(b"x")
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        process.wait(STOP_SECONDS)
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
    timeout: float | None = None,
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
        streams = {"stdin": source, "stdout": output, "stderr": subprocess.PIPE}
        with _running(line, env or {}, **streams) as (process, stop):
            timer = threading.Timer(min(timeout or 0, threading.TIMEOUT_MAX), stop)
            due = time.monotonic() + (timeout or 0)
            if timeout is not None:
                timer.start()
            try:
                message = _follow(process.stderr or (), progress)
                status = process.wait()
            finally:
                timer.cancel()
        if status == 128 + signal.SIGINT and timeout is not None and time.monotonic() >= due:
            raise TimeoutError(f"chips was stopped after {timeout} seconds")
        if status:
            raise _failure(status, message)
        output.seek(0)
        return output.read()
