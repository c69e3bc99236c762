"""Running configs, and what comes back."""

import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import chips

SOURCE = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("chips")
SMALL = {"games": 1000, "strategies": ["fewest", "most"]}


def run(config, **options):
    return chips.run(config, device="reference", **options)


def test_a_run_is_the_commands_own():
    config = SOURCE / "configs/billion.yaml"
    line = [COMMAND, "run", config, "--set", "games=1000", "--device", "reference", "--out", "own"]
    printed = subprocess.run(line, capture_output=True, text=True, check=True).stdout
    result = run(config, set={"games": np.float64(1e3)}, out="-out")
    assert Path("-out/results.json").read_bytes() == Path("own/results.json").read_bytes()
    assert result.finding == printed.split("\n\n")[-1].strip() == chips.load("-out").finding
    assert result.summary.exact_mean[0] == pytest.approx(16.863635)
    assert list(result.summary.exact_clear_rate) == [
        point["exact_clear_rate"] for point in result.data["points"]
    ]
    assert list(result.learning.strategy) == ["learn"]
    assert result.differences is None and result.replicates is None
    assert result.report() == Path("-out/report.html").absolute()
    exact = chips.solve({"strategies": ["optimal"]}, out="-out")
    assert list(exact.summary.strategy) == ["optimal"]
    assert run(SMALL, out="-out") and result.report().parent != result.folder


def test_without_out_nothing_is_left_and_threads_do_not_collide():
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda seed: run(SMALL | {"seed": seed}), [1, 2, 1, 2]))
    sums = [result.summary.checksum[0] for result in results]
    assert sums[:2] == sums[2:] and sums[0] != sums[1]
    page = pickle.loads(pickle.dumps(results[0])).report()
    assert results[0].finding in page.read_text()
    shutil.rmtree(page.parent)
    assert os.listdir() == []


def test_text_comes_back_as_it_was_given():
    names = ["-x", "'-x", "-5", "'-5", "=1+1", "NA", "007", "1e5", "null", " ", 'a "b",\r\nc']
    names += ["$(touch owned)", "\x85\u2028\x7f\ufffe", "\U0001f3b2", "<b>", "\\u0041"]
    strategies = [{"name": name, "prefer": ["-top\n+ 1"]} for name in names]
    result = run({"games": 10, "strategies": strategies, "compare": "-x"})
    assert list(result.summary.strategy) == names
    assert list(result.differences.strategy) == names[1:]
    assert set(result.differences.against) == {"-x"}
    assert list(result.distributions.strategy.unique()) == names
    assert "<b>" not in result._repr_html_() and "<table" in result._repr_html_()
    assert result.finding in repr(result)
    Path("-").write_text("strategies: [most]")
    assert list(chips.solve("-").summary.strategy) == ["most"]


def test_swept_values_keep_their_types():
    grid = {
        "seed": np.array([1, 2**64 - 1], dtype=np.uint64),
        "rules.chips": [5, np.array([1, 2, 2])],
        "exact": [np.True_, False],
        "games": range(10, 12),
        "strategies.w.weights.1": np.linspace(0, 0.3, 4)[2:],
    }
    strategy = {"name": "w", "weights": {np.int64(1): 0}}
    result = run({"strategies": (strategy,), "sweep": {"grid": grid}})
    summary = result.summary
    assert list(summary.seed.unique()) == [1, 2**64 - 1]
    assert list(summary["rules.chips"].unique()) == ["5", "[1, 2, 2]"]
    assert summary.exact.dtype == bool
    assert list(summary["strategies.w.weights.1"].unique()) == pytest.approx([0.2, 0.3])
    assert len(result.replicates) == 16
    totals = result.distributions.groupby(list(grid), sort=False)[["count", "exact_chance"]].sum()
    assert list(totals["count"]) == list(summary.games)
    assert list(totals.exact_chance) == pytest.approx(list(summary.exact.astype(float)))


def test_matches_pick15_and_released_folders():
    match = chips.solve(SMALL | {"match": {}, "sweep": {"grid": {"match.players": [2, 3]}}})
    assert match.summary.seat_3.isna().sum() == 4
    assert match.distributions["count"].isna().all()
    duel = chips.solve({"game": "pick15", "strategies": ["perfect"]})
    assert duel.distributions.to_dict("records")[0]["exact_chance"] == 1
    old = chips.load(SOURCE / "tests/stored/format-1/folder")
    assert old.distributions["count"].sum() == old.summary.games.sum() > 0 and old.finding


def test_statuses_become_errors_and_warnings(monkeypatch):
    with pytest.raises(chips.ConfigError, match="^unknown key 'gmaes'; did you mean 'games'"):
        run(SMALL | {"gmaes": 1})
    with pytest.raises(chips.ConfigError, match="chips.policy"):
        run(SMALL | {"strategies": [max]})
    with pytest.raises(chips.ConfigError, match="limit"):
        run(SMALL | {"sweep": {"grid": {"seed": range(10**12)}}})
    with pytest.raises(chips.ConfigError, match="no results.json"):
        chips.load("nowhere")
    with pytest.warns(chips.ChipsWarning, match="'learn' is left out") as caught:
        chips.solve({"strategies": ["learn", "most"]})
    assert caught[0].filename == __file__
    with monkeypatch.context() as patch:
        patch.setenv("OCL_ICD_VENDORS", f"{os.getcwd()}/")
        with pytest.raises(chips.Error, match="no OpenCL GPU") as failure:
            chips.run(SMALL, device="gpu")
        assert failure.type is chips.Error
    monkeypatch.setenv("LD_PRELOAD", os.environ["CHIPS_BUILD"] + "/tests/libfaults.so")
    monkeypatch.setenv("CHIPS_FAULT", "count")
    monkeypatch.setenv("CHIPS_FAULT_AFTER", "0")
    with pytest.raises(chips.CheckError, match="device 0"):
        chips.run(SMALL, device=0)


def test_a_library_that_cannot_be_loaded_is_explained(monkeypatch):
    Path("libm.so.6").touch()
    monkeypatch.setenv("LD_LIBRARY_PATH", os.getcwd())
    with pytest.raises(chips.Error, match="(?s)libm.*apt-get install"):
        chips.solve(SMALL)
    # Python needs that library too, so for the command it is hidden only once Python has started.
    monkeypatch.delenv("LD_LIBRARY_PATH")
    script = "import os, _chips_command; os.environ['LD_LIBRARY_PATH'] = '.'; _chips_command.main()"
    command = [sys.executable, "-c", script]
    assert b"apt-get install" in subprocess.run(command, capture_output=True).stderr


def test_an_interrupt_keeps_the_games_and_leaves_no_process(capsys):
    checkpoint = Path("long/checkpoint.bin")

    def interrupt():
        while not (checkpoint.exists() and checkpoint.stat().st_size):
            time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        run(SMALL | {"games": 1e13}, out="long")
    assert Path(f"/proc/self/task/{os.getpid()}/children").read_text() == ""
    assert "%|" in capsys.readouterr().err
    assert json.loads(Path("long/run.json").read_text())["games_played"] > 0


def test_devices_and_bench():
    assert "cpu" in set(chips.devices()["type"])
    rates = chips.bench(device="reference", duration=1, label="-1e5").set_index("workload")
    assert rates.games_per_second["fewest"] > 0 and set(rates.label) == {"-1e5"}


def test_the_example():
    tour = [sys.executable, SOURCE / "python/examples/tour.py", "3000"]
    printed = subprocess.run(tour, capture_output=True, text=True, check=True).stdout
    assert "behind it" in printed and Path("gaps.png").stat().st_size > 0


def test_each_policy_plays_under_its_own_name():
    def make(k):
        policy = chips.policy(lambda open, roll, moves: moves[k % len(moves)], {"chips": 5})
        return {"name": f"k{k}", "policy": policy}

    config = {"rules": {"chips": 5}}
    alone = [chips.solve(config | {"strategies": [make(k)]}).summary.exact_mean[0] for k in (0, 1)]
    together = chips.solve(config | {"strategies": (make(k % 2) | {"name": k} for k in range(12))})
    assert list(together.summary.exact_mean) == alone * 6 and alone[0] != alone[1]
    grid = {"strategies.k0.policy": [make(k)["policy"] for k in (0, 1)]}
    swept = chips.solve(config | {"strategies": [make(0)], "sweep": {"grid": grid}})
    assert list(swept.summary.exact_mean) == alone and "/" not in repr(swept)


def test_a_policy_chooses_at_random_by_returning_several_moves():
    generator = np.random.default_rng(1)
    with pytest.raises(chips.ConfigError, match="return several moves"):
        chips.policy(lambda open, roll, moves: moves[generator.integers(len(moves))])
    even = chips.policy(lambda open, roll, moves: moves, name="even")
    means = chips.solve({"strategies": [even, "random"]}).summary.exact_mean
    assert means[0] == pytest.approx(means[1], rel=1e-12)


def test_only_ordered_lists_are_taken():
    for values in pd.DataFrame([5, 6]), {5, 6}, frozenset([5]):
        with pytest.raises(chips.ConfigError, match="no list in a fixed order"):
            chips.solve(SMALL | {"sweep": {"grid": {"rules.chips": values}}})
    with pytest.raises(chips.ConfigError, match="no list in a fixed order"):
        chips.advise(picked={1, 2})
    for values in pd.Series([5, 6]), {5: 0, 6: 0}.keys():
        result = chips.solve(SMALL | {"sweep": {"grid": {"rules.chips": values}}})
        assert list(result.summary["rules.chips"].unique()) == [5, 6]


def test_swept_texts_stay_texts():
    strategies = [{"name": "1.10", "builtin": "fewest"}, {"name": "1.1", "builtin": "most"}]
    grid = {"rules.allow": [None, "1"], "compare": ["1.10", "1.1"]}
    result = chips.solve({"strategies": strategies, "sweep": {"grid": grid}})
    assert list(result.summary["rules.allow"].unique()) == ["none", "1"]
    assert list(result.verdicts["compare"].unique()) == ["1.10", "1.1"]
    assert set(result.verdicts.best) == {"1.10"}


def test_an_example_can_be_edited_and_solved():
    config = chips.example("pub")
    assert config["rules"]["chips"] == 9
    config["strategies"] = ["fewest"]
    assert chips.solve(config).summary.exact_mean[0] == pytest.approx(11.188298, abs=1e-6)
    with pytest.raises(chips.ConfigError, match="pub"):
        chips.example("pubb")
