"""Runs in Windows' Python, in a folder where linux/ has Linux's results. See windows_python.sh."""

import subprocess
import sys
import threading
from pathlib import Path

import chips

assert sys.platform == "win32"

played = chips.run(chips.example("billion"), set={"games": 100003}, device="builtin")
assert list(played.summary.checksum) == list(chips.load("linux").summary.checksum)

try:
    chips.run({"games": 1e15, "strategies": ["random"]}, device="builtin", out="long", timeout=4)
    raise AssertionError("the timeout did not stop the run")
except TimeoutError:
    assert Path("long/checkpoint.bin").stat().st_size > 0

rules = {"chips": 6}
own = chips.policy(lambda open, roll, moves: min(moves, key=len), rules=rules, name="größte 骰子")
config = {"games": 1000, "rules": rules, "strategies": [own, "fewest"]}
folder = Path("мои игры é")
summary = chips.run(config, device="builtin", out=folder).summary
assert list(summary.strategy) == ["größte 骰子", "fewest"]
assert summary.checksum[0] == summary.checksum[1]

# A virus scanner holds a new file open for a moment, as this does.
held = open(folder / "summary.csv")  # noqa: SIM115
threading.Timer(2, held.close).start()
assert chips.run(config, set={"games": 2000}, device="builtin", out=folder).summary.games[0] == 2000

command = [sys.executable, "-c", "import _chips_command; _chips_command.main()"]
line = [*command, "solve", "--example", "pub"]
assert b"11.188298" in subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True).stdout
print("All passed")
