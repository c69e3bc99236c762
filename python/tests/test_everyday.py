"""Python as people use it: in notebooks, in searches, under odd locales, and killed."""

import html
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from jupyter_client.manager import start_new_kernel

import chips

CONFIGS = Path(__file__).parents[2] / "configs"
ENDLESS = {"games": 1e14, "strategies": ["random"]}


def python(code, **variables):
    line = [sys.executable, "-W", "error", "-c", code]
    return subprocess.run(line, capture_output=True, text=True, env=os.environ | variables)


def test_a_notebook_gets_a_table_a_page_and_no_text():
    cells = [
        "import chips\nfor n in range(3, 11): chips.solve({'seed': n, 'strategies': 'most'})",
        "result = chips.solve({'strategies': ['fewest', 'most']})\nresult",
        "result.show()",
        f"try: chips.run({ENDLESS}, timeout=2)\nexcept TimeoutError: pass",
    ]
    outputs = [[] for _ in cells]
    manager, client = start_new_kernel()
    try:
        for cell, messages in zip(cells, outputs, strict=True):
            client.execute_interactive(cell, output_hook=messages.append, timeout=60)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert not [m for cell in outputs for m in cell if m["msg_type"] in ("stream", "error")]
    quiet, table, page, bar = (
        [m["content"]["data"].get("text/html", "") for m in cell if "data" in m["content"]]
        for cell in outputs
    )
    assert quiet == []
    assert "fewest has the best" in table[0] and "mean_rolls" in table[0]
    assert "checksum" not in table[0] and "mean_low" not in table[0]
    assert page[0].startswith("<iframe") and 'id="points-data"' in html.unescape(page[0])
    assert "<progress" in bar[1] and bar[-1] == ""


def test_importing_is_silent_and_needs_no_gymnasium():
    done = python(
        "import sys, chips; chips.solve({'strategies': 'most'}); print('gymnasium' in sys.modules)"
    )
    assert (done.stdout, done.stderr) == ("False\n", "")


def test_a_timeout_keeps_the_games():
    with pytest.raises(TimeoutError):
        chips.run(ENDLESS, out="kept", timeout=1, progress=False)
    assert Path("kept/checkpoint.bin").stat().st_size > 0
    assert len(chips.run(ENDLESS | {"games": 10}, timeout=60).summary) == 1


def test_the_program_stops_with_its_parent():
    code = "import chips; chips.bench(duration=600, device='reference')"
    with subprocess.Popen([sys.executable, "-c", code]) as parent:
        while not (
            found := subprocess.run(["pgrep", "-P", str(parent.pid)], capture_output=True).stdout
        ):
            time.sleep(0.05)
        parent.kill()
    status = Path(f"/proc/{int(found)}/status")
    for _ in range(400):
        try:
            if "zombie" in status.read_text():
                return
        except OSError:
            return
        time.sleep(0.05)
    os.kill(int(found), signal.SIGKILL)
    pytest.fail("the program ran on")


def test_a_long_setting():
    config = {"strategies": ["fewest"], "rules": {"chips": 2}, "games": 1}
    assert len(chips.run(config, set={"sweep.grid.seed": range(30000)}).summary) == 30000
    with pytest.raises(chips.ConfigError, match=r"^[^/]*seed[^/]*$"):
        chips.run(config, set={"sweep.grid.seed": [*range(999), -1]})
    config["sweep"] = {"zip": {"seed": [1, 2], "rules.dice": ["1d2", "1d3"]}}
    assert len(chips.run(config, set={"rules.dice": [[1, 2] * 30] * 2}).summary) == 2


def test_any_locale():
    code = """if True:
        import chips
        name = "gr\\xf6\\xdfte \\U0001f3b2"
        mine = chips.policy(lambda open, roll, moves: moves[0], {"chips": 3}, name)
        settings = {"rules.chips": 3, "strategies": [mine], f"strategies.{name}.published": 1}
        assert chips.solve({}, set=settings).summary.strategy[0] == name
        assert chips.bench(workload="baseline", duration=1, label=name).label[0] == name"""
    done = python(code, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert not done.returncode, done.stderr


def test_setting_a_mapping_names_what_it_drops():
    config = {"rules": {"chips": 8, "dice": "3d4"}, "strategies": ["fewest"]}
    with pytest.warns(chips.ChipsWarning, match="drops its dice.*'rules.chips'"):
        chips.solve(config, set={"rules": {"chips": 9}})


def test_mixed_columns_sort_and_store():
    grid = {"rules.max_flip": ["none", 10, 2], "rules.dice": ["2d6", [[1, 2], [3, 4]]]}
    result = chips.solve({"rules": {"chips": 4}, "strategies": "most", "sweep": {"grid": grid}})
    assert list(result.summary["rules.max_flip"].sort_values().unique()) == ["2", "10", "none"]
    rules = {
        "chips": 3,
        "back_row": {"chips": 3},
        "one_die": {"when": "sum", "at_most": 6, "optional": True},
    }
    values = chips.values("fewest", rules)
    assert ("1", "2", "3", "1b", "2b", "3b") in {tuple(sorted(at, key=len)) for at in values.open}
    others = chips.explain("most", rules), chips.advise(roll=3, rules=rules)
    for table in (
        result.summary,
        result.table,
        result.distributions,
        result.verdicts,
        values,
        *others,
    ):
        for column in table:
            table.sort_values(column)
        table.to_parquet("table.parquet")
        assert len(pd.read_parquet("table.parquet")) == len(table) > 0


@pytest.mark.parametrize(
    ("goal", "column"), [("score", "exact_mean"), ("clear", "exact_clear_rate")]
)
def test_the_mistakes_cost_the_gap(goal, column):
    mistakes = chips.explain("fewest", rules={"chips": 9}, goal=goal)
    best = "optimal" if goal == "score" else "optimal-clear"
    values = chips.solve({"rules": {"chips": 9}, "strategies": ["fewest", best]}).summary[column]
    assert mistakes.cost.sum() == pytest.approx(abs(values[0] - values[1]))
    assert mistakes.cost[0] == mistakes.cost.max() and sum(mistakes.plays[0]) == mistakes.roll[0]


SWEPT = {
    "learner": {"strategies": ["learn"], "sweep": {"grid": {"games": [50, 500]}}},
    "builtin": {
        "strategies": [{"name": "x", "builtin": "fewest"}, "most", "optimal"],
        "sweep": {
            "grid": {"strategies.x.builtin": ["fewest", "random"]},
            "exclude": {"strategy": "optimal"},
        },
    },
    "rule": {
        "strategies": ["fewest"],
        "rules": {"one_die": {"at_most": 6}},
        "sweep": {"grid": {"rules.one_die.when": ["never", "sum"]}},
    },
    "match": {
        "strategies": ["fewest"],
        "match": {"until": 30},
        "sweep": {"grid": {"match.rounds": [1, 5]}},
    },
    "policy": {"strategies": [{"name": "p", "policy": "p.json"}]},
}


@pytest.mark.filterwarnings("ignore::chips.ChipsWarning")
@pytest.mark.parametrize("name", [*SWEPT, *(path.stem for path in sorted(CONFIGS.glob("*.yaml")))])
def test_the_config_of_a_result_gives_it_again(name):
    settings = {} if name in ("learner", "equality", "learn") else {"games": 200}
    if name in ("tuned", "large-boards"):
        settings |= {"sweep.zip": {"rules.chips": [8], "rules.dice": ["2d6"]}}
    if name == "policy":
        chips.policy(lambda open, roll, moves: moves[0]).save("p.json")
    if name == "learn":
        settings = {"sweep.grid.games": [10, 100]}
    if name == "pick15":
        settings["strategies"] = ["random", "exploit"]
    first = chips.run(SWEPT.get(name, CONFIGS / f"{name}.yaml"), set=settings, progress=False)
    assert chips.run(first.data["config"], progress=False).data["points"] == first.data["points"]


def test_the_config_of_a_solved_result_gives_it_again():
    first = chips.solve({"$schema": "chips.json", "strategies": "fewest"}, set={"rank_by": "none"})
    assert chips.solve(first.data["config"]).data == first.data
