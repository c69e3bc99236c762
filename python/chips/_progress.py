"""Shows a call's progress: as a line of text in a terminal, and as a bar in a notebook."""

import html
import importlib
import sys
from pathlib import Path
from typing import Any

from tqdm import tqdm


def show_in_cell(display: Any, page: Path, title: str) -> None:
    """Puts a page in a notebook's cell, in a frame that keeps its script from the notebook."""
    text = html.escape(page.read_text(encoding="utf-8"))
    frame = (
        f'<iframe srcdoc="{text}" sandbox="allow-scripts allow-downloads allow-modals"'
        f' title="{title}" style="width: 100%; height: 50rem; border: 0"></iframe>'
    )
    display.display({"text/html": frame}, raw=True)


def notebook_display() -> Any:
    """Returns IPython's display module if this code runs in a notebook, and otherwise None."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return importlib.import_module("IPython.display") if hasattr(shell, "kernel") else None


class Progress:
    """Appears at the first update, and leaves nothing behind once it is closed."""

    def __init__(self) -> None:
        self._display = notebook_display()
        self._bar: Any = None

    def update(self, done: float, games_per_second: float, is_compiling: bool) -> None:
        rate = f"{tqdm.format_sizeof(games_per_second)} games/s" if games_per_second else ""
        status = "compiling" if is_compiling else rate
        if self._display:
            self._bar = self._bar or self._display.display({}, raw=True, display_id=True)
            markup = f'<progress value="{done}"></progress> {done:.0%} {html.escape(status)}'
            self._bar.update({"text/html": markup}, raw=True)
            return
        if self._bar is None:
            layout = "{l_bar}{bar}| {elapsed}<{remaining}{postfix}"
            self._bar = tqdm(total=1.0, initial=done, leave=False, bar_format=layout)
        self._bar.set_postfix_str(status, refresh=False)
        self._bar.update(done - self._bar.n)  # Checking a config and playing it each start from 0.

    def close(self) -> None:
        if self._bar is not None and self._display:
            self._bar.update({}, raw=True)
        elif self._bar is not None:
            self._bar.close()
