"""Reads the program's CSV files into DataFrames. docs/results.md describes the files."""

import io
import json
import re
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

Chips = tuple[int | str, ...]

# The columns that name a seat's strategy. The swept keys come before the first of them.
SEAT = re.compile(r"strategy|first|second|seat_\d")
# The swept keys whose values are names or formulas, even if they look like numbers.
TEXT_KEY = re.compile(r"compare|rules\.allow|strategies\..*\.name", re.IGNORECASE)
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
GUARD = re.compile(r"\A'(?='* *(?:[=+@\t\r\n]|-(?![0-9.]+\Z)))")
# Before version 3.1, pandas drops a number's last digits unless it is asked not to.
PANDAS_VERSION = tuple(map(int, pd.__version__.split(".")[:2]))
EXACT_FLOATS: dict[str, Any] = {"float_precision": "round_trip"} if PANDAS_VERSION < (3, 1) else {}


def text_cell(cell: str) -> str:
    return GUARD.sub("", cell)


def chips_cell(cell: str) -> Chips:
    """Reads "1 2 9b" as (1, 2, "9b")."""
    return tuple(int(chip) if chip.isdigit() else chip for chip in cell.split() if chip != "none")


def as_tuples(value: Any) -> Any:
    return tuple(map(as_tuples, value)) if isinstance(value, list) else value


def _kinds(value: Any, depth: int = 0) -> set[tuple[int, type]]:
    """The kinds of value that this holds, each with how deep in tuples it lies."""
    if isinstance(value, tuple):
        return {(depth, tuple)}.union(*(_kinds(item, depth + 1) for item in value))
    return set() if value is None else {(depth, float if type(value) is int else type(value))}


def uniform(values: list[Any], texts: Iterable[Any] | None = None) -> Any:
    """Makes a column of values that can be sorted and stored, which mixed kinds cannot.

    Tuples of numbers and texts become tuples of texts. Any other mixture becomes a category of
    `texts`, with the numbers first and in order.
    """
    kinds = set[tuple[int, type]]().union(*map(_kinds, set(values)))
    if len(kinds) == len({depth for depth, _ in kinds}):
        return values
    if kinds == {(0, tuple), (1, float), (1, str)}:
        return [value and tuple(map(str, value)) for value in values]
    texts = list(texts) if texts is not None else [value and _text(value) for value in values]
    numbers = {t: v for t, v in zip(texts, values, strict=True) if type(v) in (int, float)}
    others = [
        text for text in dict.fromkeys(texts) if isinstance(text, str) and text not in numbers
    ]
    return pd.Categorical(texts, sorted(numbers, key=numbers.__getitem__) + others, ordered=True)


def _text(value: Any) -> str:
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _swept_cell(cell: str) -> Any:
    """A mapping stays JSON text, so that rows can be grouped by it."""
    try:
        return cell if "{" in cell else as_tuples(json.loads(cell))
    except ValueError:
        return text_cell(cell)


def read_csv(data: bytes, readers: dict[str, Callable[[str], Any]]) -> pd.DataFrame:
    """A column with a reader is converted by it. Only an empty cell is missing."""
    table: pd.DataFrame = pd.read_csv(
        io.BytesIO(data),
        dtype=dict.fromkeys(readers, "str"),
        keep_default_na=False,
        na_values=[""],
        **EXACT_FLOATS,
    )
    for name in readers.keys() & set(table.columns):
        cells = table[name].tolist()
        values = {cell: readers[name](cell) for cell in table[name].dropna().unique()}
        texts = (text_cell(cell) if cell in values else None for cell in cells)
        column = uniform([values.get(cell) for cell in cells], texts)
        table[name] = pd.Series(column, dtype="uint64" if name == "seed" else None)
    return table


def label_columns(names: Iterable[str]) -> tuple[list[str], list[str]]:
    """Returns the columns of the swept keys, and those of the seats."""
    names = list(names)
    seats = [name for name in names if SEAT.fullmatch(name)]
    return names[: names.index(seats[0] if seats else "measure")], seats


def _swept_readers(swept: Iterable[str]) -> dict[str, Callable[[str], Any]]:
    return {key: text_cell if TEXT_KEY.fullmatch(key) else _swept_cell for key in swept}


def read_cases_csv(data: bytes, swept: Iterable[str]) -> pd.DataFrame:
    """The headings have strategies' names in them, so they are guarded as text cells are."""
    return read_csv(data, _swept_readers(swept)).rename(columns=text_cell)


def read_results_csv(data: bytes) -> pd.DataFrame:
    swept, seats = label_columns(pd.read_csv(io.BytesIO(data), nrows=0).columns)
    texts = [*seats, "against", "checksum", "best", "runner_up", "solved"]
    return read_csv(data, _swept_readers(swept) | dict.fromkeys(texts, text_cell))
