"""Finds the program inside the chips package, and starts it as the `chips` command.

This is apart from that package so that the command does not wait for pandas to be imported.
"""

import importlib.util
import os
import signal
import subprocess
import sys


def _find_program() -> str:
    """After `pip install -e`, the package has two folders, and only the built one has `bin`."""
    spec = importlib.util.find_spec("chips")
    name = "chips.exe" if sys.platform == "win32" else "chips"
    folders = spec.submodule_search_locations if spec else None
    paths = [os.path.join(folder, "bin", name) for folder in folders or ["chips"]]
    return next(filter(os.path.exists, paths), paths[0])


PROGRAM = _find_program()

# The dynamic loader exits with this status if a shared library is missing.
CANNOT_LOAD = 127
LIBRARY_ADVICE = (
    "A C library that chips needs is missing. On Debian or Ubuntu, install them all with\n"
    "  sudo apt-get install libgomp1 ocl-icd-libopencl1 libyaml-0-2 libjansson4 libxxhash0"
    " libutf8proc-dev libuv1-dev"
)


def main() -> None:
    trial = subprocess.run([PROGRAM, "--version"], capture_output=True, text=True)
    if trial.returncode == CANNOT_LOAD:
        sys.exit(trial.stderr + LIBRARY_ADVICE)
    line = [PROGRAM, *sys.argv[1:]]
    if sys.platform == "win32":
        # The program gets Ctrl-C too, and is left to save its games.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call(line))
    else:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and exec keeps that.
        os.execv(PROGRAM, line)
