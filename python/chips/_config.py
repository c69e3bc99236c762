"""Hands a config of Python values to the program, as JSON on its standard input."""

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Iterable, Mapping, MappingView, Set
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ._program import ConfigError, StrPath, call, operand, utf8

Config = Mapping[str, Any] | StrPath

# The program refuses a list long before this, so a huge range need not be written out.
LONGEST_LIST = 2_000_000
# A longer value of `set` goes in a file, since a command line has little room.
LONGEST_ARGUMENT = 200


@dataclass(frozen=True)
class Policy:
    """A strategy that lists its moves. It can stand in a config wherever a strategy can."""

    name: str
    files: tuple[str, ...] = field(repr=False)  # The text of each seat's policy file.

    def save(self, path: StrPath, seat: int = 1) -> None:
        """Writes a policy file, for the key `policy` of a YAML config."""
        Path(path).write_text(self.files[seat - 1], encoding="utf-8")


def _write_policy(policy: Policy, scratch: Path) -> str | list[str]:
    """Returns the names of the policy's files, which results and errors may show."""
    stem = re.sub(r"[^\w-]", "_", policy.name[:50], flags=re.ASCII)
    names = []
    for text in policy.files:
        names.append(f"{stem}-{hashlib.sha256(text.encode()).hexdigest()[:16]}.json")
        (scratch / names[-1]).write_text(text, encoding="utf-8")
    return names[0] if len(names) == 1 else names


def check_ordered(values: Iterable[Any], key: str) -> None:
    """Refuses a set, whose order changes from run to run, and a table, which lists its labels."""
    is_set = isinstance(values, Set) and not isinstance(values, MappingView)
    if is_set or getattr(values, "ndim", 1) != 1:
        advice = "sorted(...)" if is_set else "one of its columns, or a list"
        kind = type(values).__name__
        raise ConfigError(f"'{key}' has a {kind}, which is no list in a fixed order; give {advice}")


def _plain(value: Any, key: str, scratch: Path) -> Any:
    """Converts the value of `key`, which may be a dotted path, to the types of JSON."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Policy):
        if key == "strategies":
            return {"name": value.name, "policy": _write_policy(value, scratch)}
        return _write_policy(value, scratch) if key.split(".")[-1] == "policy" else value.name
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {str(name): _plain(item, str(name), scratch) for name, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        check_ordered(value, key)
        return [_plain(item, key, scratch) for item in islice(value, LONGEST_LIST)]
    hint = "; write a formula as text, or make it a strategy with chips.policy()"
    hint = hint if callable(value) else ""
    raise ConfigError(f"'{key}' has a {type(value).__name__}, which a config cannot hold{hint}")


def _spell(value: Any, key: str, scratch: Path) -> str:
    """Returns JSON that is YAML too, which takes no raw controls and no surrogate pairs."""
    text = json.dumps(_plain(value, key, scratch), ensure_ascii=False)
    return re.sub("[\x7f-\uffff]", lambda match: f"\\u{ord(match[0]):04x}", text)


def _setting(key: str, value: Any, number: int, scratch: Path) -> str:
    text = _spell(value, key, scratch)
    if len(text) <= LONGEST_ARGUMENT:
        return utf8(f"--set={key}={text}")
    path = scratch / f"setting-{number}.json"
    path.write_text(text, encoding="utf-8")
    return utf8(f"--set={key}=@") + os.fspath(path)


def call_with_config(
    command: str,
    config: Config,
    options: Mapping[str, Any],
    settings: Mapping[str, Any] | None = None,
    progress: bool = True,
    timeout: float | None = None,
    is_scratch: bool = False,
) -> bytes:
    """Runs a command on a config, with a --set for each of the settings.

    With `is_scratch`, its results will be deleted, so it need not wait for them to reach the disk.
    """
    if not isinstance(settings, Mapping | None):
        raise ConfigError("'set' must be a dict, such as {'rules.chips': 9}")
    with tempfile.TemporaryDirectory(prefix="chips-") as folder:
        scratch = Path(folder)
        pairs = enumerate((settings or {}).items())
        sets = [_setting(key, value, number, scratch) for number, (key, value) in pairs]
        source, text = "-", b""
        if isinstance(config, Mapping):
            text = _spell(config, "", scratch).encode()
        else:
            source = operand(config)
        env = {"CHIPS_POLICIES": folder} | ({"CHIPS_SCRATCH": "1"} if is_scratch else {})
        return call(
            command,
            *sets,
            source,
            options=options,
            stdin=text,
            progress=progress,
            env=env,
            timeout=timeout,
        )
