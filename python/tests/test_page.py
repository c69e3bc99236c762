"""The table of points, in the program's CSV and on the page in headless Chromium."""

import csv
import io
import json
import os
import re
import subprocess
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

import chips
from _chips_command import PROGRAM

CONFIGS = Path(__file__).parents[2] / "configs"
AXES = "x", "y", "colour"
ODD = '=1+1 "it\'s" </script><b>größte 🎲'
SWEEP = {
    "games": 2000,
    "exact": False,
    "strategies": ["fewest", "random", {"name": ODD, "prefer": ["count < 2 ? top : 0"]}],
    "sweep": {
        "grid": {"rules.chips": list(range(3, 13)), "rules.dice": ["1d6", "2d4", "2d6", "3d4"]}
    },
}


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    with pytest.warns(chips.ChipsWarning, match="never be flipped"):
        return chips.run(SWEEP, out=tmp_path_factory.mktemp("sweep"))


def visit(browser, result, view="", width=1400):
    metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    page = result.folder / "report.html"
    browser.get("about:blank")
    browser.get((page if page.exists() else result.report()).as_uri() + view)
    assert not browser.get_log("browser")


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def button(browser, text):
    return browser.find_element(By.XPATH, f"//button[.='{text}']")


def shown(browser):
    script = "return [...points.rows].map(row => [...row.cells].map(cell => cell.textContent))"
    heading, *rows = browser.execute_script(script)
    return pd.DataFrame(rows, columns=heading)


def test_the_table_pools_seeds_and_finds_gaps():
    config = {"games": 3000, "exact": False, "strategies": ["fewest", "most"], "compare": "fewest"}
    grid = {"seed": [1, 2, 3], "rules.chips": [6, 7]}
    result = chips.run(config | {"sweep": {"grid": grid}, "rules": {"payout": {0: 5}}})
    pooled = result.summary.groupby(["rules.chips", "strategy"], sort=False).mean(numeric_only=True)
    table = result.table
    assert list(table["mean"]) == pytest.approx(list(pooled["mean"]))
    assert list(table.payout) == pytest.approx(list(pooled.mean_payout))
    assert set(table.games) == {9000} and set(table.basis) == {"simulated"}
    assert list(table.mean_high - table["mean"]) == pytest.approx(
        list(1.96 * pooled.std_error / 3**0.5), rel=0.02
    )
    best = table.groupby("rules.chips")["mean"].transform("min")
    assert list(table.gap) == pytest.approx(list(table["mean"] - best))
    assert list(table.difference[1::2]) == pytest.approx(list(table.gap[1::2]))


def test_the_table_prefers_exact_values():
    result = chips.run({"games": 10, "strategies": ["fewest", "most"], "rank_by": "clear_rate"})
    table, points = result.table, result.data["points"]
    assert list(table["mean"]) == list(result.summary.exact_mean)
    assert list(table.mean_rolls) == [point["exact_mean_rolls"] for point in points]
    assert table.mean_low.isna().all() and set(table.basis) == {"exact"}
    assert table.gap[1] == pytest.approx(-result.summary.exact_clear_rate.diff()[1])


def test_sorting_and_filters_agree_with_the_summary(browser, sweep):
    visit(browser, sweep)
    assert find(browser, "main h2").text == "The results"
    assert find(browser, "#count").text == "120 of 120 rows match; showing 1 to 100"
    button(browser, "Next").click()
    assert len(shown(browser)) == 20
    Select(find(browser, "[name=strategy]")).select_by_visible_text("fewest")
    find(browser, "[name='clear_rate.min']").send_keys("5")
    find(browser, "[name='clear_rate.max']").send_keys("25")
    button(browser, "mean score").click()
    button(browser, "mean score").send_keys(Keys.ENTER)
    wanted = sweep.summary.query("strategy == 'fewest' and 0.05 <= clear_rate <= 0.25")
    wanted = wanted.sort_values("mean", ascending=False)
    assert 5 < len(wanted) < 35
    view = browser.current_url.split("#")[1]
    for _ in range(2):  # The second time, the address alone gives the view.
        table = shown(browser)
        assert find(browser, "#count").text == f"{len(wanted)} of 120 rows match"
        assert list(table.chips) == list(wanted["rules.chips"].astype(str))
        assert list(table["mean score"]) == [f"{mean:.4f}" for mean in wanted["mean"]]
        assert list(table["clear rate, %"]) == [f"{100 * rate:.4f}" for rate in wanted.clear_rate]
        visit(browser, sweep, f"#{view}")
    assert find(browser, "[name='clear_rate.max']").get_attribute("value") == "25"
    button(browser, "Reset").click()
    button(browser, "chips").click()
    button(browser, "chips").click()
    assert list(shown(browser).chips[:25:12]) == ["12", "11", "10"]


@pytest.mark.parametrize(("rows", "option"), [("points", "--table"), ("cases", "--cases")])
def test_the_saved_file_is_the_programs(browser, sweep, downloads, rows, option):
    visit(browser, sweep, "#rules.dice=2d6")
    assert ODD in set(shown(browser).strategy)
    if rows == "cases":
        find(browser, "[name=rows][value=cases]").click()
        assert len(shown(browser)) == 10 and f"{ODD}: mean score" in shown(browser)
    assert not browser.find_elements(By.XPATH, "//b[contains(., 'größte')]")
    button(browser, "Save as CSV").click()
    saved = downloads / f"{rows}.csv"
    for _ in range(200):
        time.sleep(0 if saved.exists() and saved.stat().st_size else 0.05)
    text = subprocess.check_output([PROGRAM, "show", sweep.folder, option], encoding="utf-8")
    wanted = pd.read_csv(io.StringIO(text)).query("`rules.dice` == '2d6'").reset_index(drop=True)
    pd.testing.assert_frame_equal(pd.read_csv(saved), wanted)
    assert "'=1+1" in text


def test_cases_have_the_figures_of_the_points(sweep):
    wide = sweep.table.set_index(["rules.chips", "rules.dice", "strategy"]).unstack()
    cases = sweep.cases.set_index(["rules.chips", "rules.dice"]).sort_index()
    assert len(cases.columns) == len(wide.columns)
    for figure, strategy in wide.columns:
        column = cases[f"{strategy}.{figure}"]
        pd.testing.assert_series_equal(
            column, wide[figure, strategy], check_names=False, check_dtype=False
        )


def marks(browser):
    """Returns where each mark of the page's chart is, and its colour, by row."""
    script = """return [...document.querySelectorAll("#chart .mark")].map((mark) => [
        mark.dataset.row - 1, mark.getCTM().e, mark.getCTM().f, mark.getAttribute("stroke")])"""
    table = pd.DataFrame(browser.execute_script(script), columns=["row", "x", "y", "colour"])
    return table.set_index("row").sort_index()


def test_the_chart_follows_the_table(browser, sweep):
    visit(browser, sweep)
    chosen = [find(browser, f"[name={axis}]").get_attribute("value") for axis in AXES]
    assert chosen == ["rules.chips", "mean", "strategy"] and len(marks(browser)) == 120
    for axis, name in zip(AXES, ["mean", "clear_rate", "rules.dice"], strict=True):
        Select(find(browser, f"[name={axis}]")).select_by_value(name)
    find(browser, "[name='clear_rate.min']").send_keys("5")
    wanted = sweep.summary.query("clear_rate >= 0.05")
    view = browser.current_url.split("#")[1]
    for _ in range(2):  # The second time, the address alone gives the view.
        drawn = marks(browser)
        assert list(drawn.index) == list(wanted.index)
        assert drawn.x.corr(wanted["mean"]) == pytest.approx(1)
        assert drawn.y.corr(wanted.clear_rate) == pytest.approx(-1)
        assert drawn.colour.nunique() == wanted["rules.dice"].nunique()
        assert drawn.groupby(wanted["rules.dice"]).colour.nunique().max() == 1
        visit(browser, sweep, f"#{view}")

    visit(browser, sweep, "#x=mean&y=clear_rate")
    row = sweep.summary["mean"].idxmax()
    assert row >= 100  # It is not on the table's first page.
    find(browser, f".mark[data-row='{row + 1}']").click()
    assert find(browser, "tr[aria-current]").get_attribute("data-row") == str(row + 1)
    assert f"{sweep.summary['mean'][row]:.4f}" in find(browser, "#point").text


def test_many_marks_are_thinned(browser, tmp_path):
    grid = {f"strategies.w.weights.{chip}": range(13) for chip in (1, 2, 3)}
    strategies = [{"name": "w", "weights": {4: 6}}]
    config = {"rules": {"chips": 5}, "strategies": strategies, "sweep": {"grid": grid}}
    result = chips.solve(config, out=tmp_path)
    visit(browser, result)
    means = result.summary.exact_mean[marks(browser).index]
    assert len(means) == 2000 and "a sample of 2,000 of the 2,197" in find(browser, "#chart").text
    assert means.max() == result.summary.exact_mean.max()


@pytest.mark.filterwarnings("ignore::chips.ChipsWarning")
@pytest.mark.parametrize("width", [1400, 400])
def test_the_designers_question(browser, tmp_path, width):
    """The guide gives this address."""
    guide = (CONFIGS.parent / "docs/guide.md").read_text()
    view = re.search(r"report\.html(#clear_rate_1[^`\s]*)", guide)[1]
    result = chips.solve(CONFIGS / "design.yaml", out=tmp_path)
    wanted = [
        row
        for row, point in enumerate(result.data["points"])
        if 0.08 <= point["exact_seat_clear_rates"][0] <= 0.15
        and point["exact_mean_rolls"] >= 100
        and np.ptp([point[f"exact_share_{seat}"] for seat in (1, 2, 3, 4)]) <= 0.01
    ]
    visit(browser, result, view, width)
    assert wanted and list(marks(browser).index) == wanted
    assert not list(tmp_path.glob("*.svg"))
    for heading in "clear rate of seat 1, %", "rolls in a match", "gap between seats, % points":
        cell = find(browser, f"td[data-heading='{heading}']")
        assert cell.is_displayed() and cell.rect["x"] + cell.rect["width"] <= width


def test_each_heading_means_one_thing(browser, tmp_path):
    match = {"rounds": 7, "shut_wins": True, "seats": [["fewest"] * 2, ["optimal", "fewest"]]}
    visit(browser, chips.solve({"strategies": ["fewest", "optimal"], "match": match}, out=tmp_path))
    script = """return [...document.querySelectorAll("th")].map(
        (cell) => [cell.textContent, cell.title || cell.firstChild.title])"""
    helps = pd.DataFrame(browser.execute_script(script), columns=["heading", "help"])
    figures = helps[~helps.heading.str.fullmatch(r"seat \d|note")]
    assert figures.groupby("heading").help.nunique().max() == 1 and figures.help.all()
    assert "gap" not in set(helps.heading)


def test_the_published_figure_stands_beside_ours(browser, tmp_path):
    result = chips.run(CONFIGS / "billion.yaml", set={"games": 1000}, out=tmp_path)
    visit(browser, result, width=400)
    point = result.data["points"][0]
    figures = [f"{point[name]:.4f}" for name in ("published", "mean", "exact_mean")]
    assert list(shown(browser).iloc[0]) == ["fewest", *figures]


def test_filters_list_their_values_in_order(browser, tmp_path):
    grid = {"rules.chips": [10, 6, 9]}
    visit(browser, chips.solve({"strategies": ["most"], "sweep": {"grid": grid}}, out=tmp_path))
    options = Select(find(browser, "[name='rules.chips']")).options
    assert [option.get_attribute("value") for option in options] == ["", "6", "9", "10"]


def test_the_keyboard_chooses_a_row(browser, sweep):
    visit(browser, sweep, "#rules.chips=9")
    button(browser, "basis").send_keys(Keys.TAB)
    browser.switch_to.active_element.send_keys(Keys.DOWN)
    number = sweep.summary.index[sweep.summary["rules.chips"] == 9][1]
    point = sweep.data["points"][number]
    assert browser.current_url.endswith(f"row={number + 1}")
    low, high = point["mean_interval"]
    assert f"{point['mean']:.4f} ({low:.4f} to {high:.4f})" in find(browser, "#point").text
    bars = browser.execute_script(
        "return [...document.querySelectorAll('.histogram div')].map(bar => bar.title)"
    )
    for score, count in zip(point["scores"], point["counts"], strict=True):
        assert bars[score] == f"score {score}: {count / 20:g}%"


def test_the_ranked_figure_is_in_view_on_a_phone(browser, sweep):
    visit(browser, sweep, "#row=3", width=420)
    cell = find(browser, "td.ranked")
    assert cell.text == f"{sweep.summary['mean'][0]:.4f}"
    assert cell.rect["x"] > 0 and cell.rect["x"] + cell.rect["width"] <= 420
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 420


@pytest.mark.filterwarnings("ignore::chips.ChipsWarning")
@pytest.mark.parametrize(
    "name", ["odd", "equality", "pub", "payout", "two-rows", "sentence", "tournament", "pick15"]
)
def test_a_rows_command_plays_its_games(browser, sweep, tmp_path, name):
    settings = {"games": 300}
    if name == "pick15":
        settings["strategies"] = ["random", "perfect"]
    result = sweep
    if name != "odd":
        result = chips.run(CONFIGS / f"{name}.yaml", set=settings, out=tmp_path / "all")
    env = os.environ | {"PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"}
    for row in len(result.table) - 1, len(result.table):
        visit(browser, result, f"#row={row}")
        command = find(browser, "#point pre").text
        subprocess.run(command, shell=True, check=True, cwd=tmp_path, env=env, capture_output=True)
        with open(tmp_path / "results/point/summary.csv", encoding="utf-8") as file:
            checksums = [line["checksum"] for line in csv.DictReader(file)]
        assert result.summary.checksum[row - 1] in checksums, json.dumps(command)
        assert len(checksums) == 1 or name == "pick15"


@pytest.mark.filterwarnings("ignore::chips.ChipsWarning")
@pytest.mark.parametrize("name", ["wide", "boards", "pub", "variants", "fairness", "pick15"])
def test_no_labels_collide(browser, tmp_path, name):
    grid = {
        "rules.chips": range(1, 13),
        "rules.dice": [f"{n}d{k}" for n in (1, 2, 3) for k in (4, 6, 8, 12)],
    }
    wide = {"strategies": ["fewest", "most"], "sweep": {"grid": grid}}
    visit(browser, chips.solve(wide if name == "wide" else CONFIGS / f"{name}.yaml", out=tmp_path))
    script = """
        const labels = [...document.querySelectorAll("svg text")].filter(
            (text) => !/rotate\\(-45/.test(text.getAttribute("transform")));
        const boxes = labels.map((text) => text.getBoundingClientRect());
        const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
            Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) >
                Math.min(a.height, b.height) / 4;
        return [labels.length, boxes.flatMap((a, i) => boxes.slice(0, i).flatMap(
            (b, j) => (meet(a, b) ? [[labels[i].textContent, labels[j].textContent]] : [])))];"""
    count, collisions = browser.execute_script(script)
    assert count > 20 and collisions == []
