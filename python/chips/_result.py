"""The results of a run, as DataFrames."""

import html
import json
import tempfile
import webbrowser
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ._program import ConfigError, Error, StrPath, call, operand
from ._progress import notebook_display, show_in_cell
from ._tables import label_columns, read_cases_csv, read_results_csv

FILES = (
    "results.json",
    "run.json",
    "summary.csv",
    "differences.csv",
    "replicates.csv",
    "learning.csv",
)


class Result:
    """A copy in memory of a run's result files. Each table is parsed when it is first used.

    `folder` is where the files are kept, or None for a run without `out`.
    """

    def __init__(self, source: Path, is_kept: bool) -> None:
        self.folder = source.absolute() if is_kept else None
        paths = [source / name for name in FILES]
        self._files = {path.name: path.read_bytes() for path in paths if path.exists()}

    def _table(self, name: str) -> pd.DataFrame | None:
        return read_results_csv(self._files[name]) if name in self._files else None

    def _copy_to(self, folder: str) -> str:
        for name, data in self._files.items():
            Path(folder, name).write_bytes(data)
        return folder

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each sweep point."""
        return read_results_csv(self._files["summary.csv"])

    @cached_property
    def differences(self) -> pd.DataFrame | None:
        """With `compare`, each strategy's difference from the one that `compare` names."""
        return self._table("differences.csv")

    @cached_property
    def replicates(self) -> pd.DataFrame | None:
        """Where `seed` is swept, the sweep points pooled over it."""
        return self._table("replicates.csv")

    @cached_property
    def learning(self) -> pd.DataFrame | None:
        """A row for each round of a learner."""
        return self._table("learning.csv")

    @cached_property
    def data(self) -> Any:
        """All of results.json. Its "points" are in the order of the summary's rows."""
        return json.loads(self._files["results.json"])

    @cached_property
    def distributions(self) -> pd.DataFrame:
        """A row for each sweep point and score, with its `count` and its `exact_chance`."""
        points = self.data["points"]
        summary = read_results_csv(self._files["summary.csv"])  # The user may change the other.
        swept, seats = label_columns(summary.columns)
        if points and "games" in points[0]["swept"]:
            swept.append("games")
        rows = np.repeat(np.arange(len(points)), [len(point["scores"]) for point in points])
        table = summary[swept + seats].iloc[rows].reset_index(drop=True)
        for name in ("score", "count", "exact_chance"):
            lists = (point[f"{name}s"] or [np.nan] * len(point["scores"]) for point in points)
            table[name] = np.array(list(chain.from_iterable(lists)))
        return table

    @cached_property
    def finding(self) -> str:
        """The conclusion that the program's output ends with, with a line for each paragraph."""
        with tempfile.TemporaryDirectory(prefix="chips-") as folder:
            return _finding_of(self._copy_to(folder))

    def _shown(self, option: str) -> bytes:
        with tempfile.TemporaryDirectory(prefix="chips-") as folder:
            return call("show", self._copy_to(folder), options={option: True})

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each strategy and case, with seeds pooled and exact values where known."""
        return read_results_csv(self._shown("table"))

    @cached_property
    def cases(self) -> pd.DataFrame:
        """A row for each case, with columns such as "fewest.mean" for each strategy's figures."""
        swept, _ = label_columns(self.table.columns)
        return read_cases_csv(self._shown("cases"), swept)

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        """A row for each case and ranked measure: which strategy is best, and how surely."""
        return read_results_csv(self._shown("verdicts"))

    def report(self, *, rank_by: str | None = None) -> Path:
        """Writes the page of charts, and returns its path.

        The page goes in the run's folder. If there is none, or a later run has replaced its
        results, the page goes in a new temporary folder, which is not deleted.
        """
        stored = self.folder / "results.json" if self.folder else None
        if stored and stored.exists() and stored.read_bytes() == self._files["results.json"]:
            folder = stored.parent
        else:
            folder = Path(self._copy_to(tempfile.mkdtemp(prefix="chips-")))
        call("report", operand(folder), options={"rank-by": rank_by})
        return folder / "report.html"

    def show(self, *, rank_by: str | None = None) -> None:
        """Puts the report's page in a notebook's cell or, elsewhere, opens it in a browser."""
        display = notebook_display()
        if not display:
            webbrowser.open(self.report(rank_by=rank_by).absolute().as_uri())
            return
        with tempfile.TemporaryDirectory(prefix="chips-") as folder:
            call("report", self._copy_to(folder), options={"rank-by": rank_by})
            show_in_cell(display, Path(folder, "report.html"), "chips report")

    def _brief_table(self) -> pd.DataFrame:
        return self.table.dropna(axis="columns", how="all")

    def __repr__(self) -> str:
        return f"{self._brief_table()!r}\n\n{self.finding}"

    def _repr_html_(self) -> str:
        sentences = "".join(f"<p>{html.escape(line)}</p>" for line in self.finding.splitlines())
        rows = pd.get_option("display.max_rows")
        table = self._brief_table().to_html(max_rows=rows, notebook=True, na_rep="")
        # These classes keep a notebook from reading a name with dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{sentences}{table}</div>'


def _finding_of(folder: StrPath) -> str:
    return call("show", operand(folder), options={"finding": True}).decode().rstrip("\n")


def load(folder: StrPath) -> Result:
    """Opens the result folder of a finished run."""
    finding = _finding_of(folder)  # The program refuses results that are damaged or too new.
    if not Path(folder, "summary.csv").exists():
        raise ConfigError(f"{folder} has no summary.csv; run its config again to write it")
    try:
        result = Result(Path(folder), is_kept=True)
    except OSError as error:
        raise Error(str(error)) from error
    result.finding = finding
    return result
