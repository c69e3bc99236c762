"""The coach's page in headless Chromium, held against `chips advise`."""

import base64
import json
import random
import re
import subprocess

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

import chips
from _chips_command import PROGRAM

pytestmark = pytest.mark.filterwarnings("ignore::chips.ChipsWarning")

ONE_DIE = {"when": "highest", "at_most": 6, "optional": True}
RULES = {
    "plain": {"chips": 9},
    "pub": {"chips": 8, "one_die": ONE_DIE},
    "two rows": {"chips": 4, "back_row": {"chips": [7, 6, 5, 1], "front_counts": 2}},
    "repeats": {"chips": [1, 1, 2, 2, 3, 4, 4, 6], "dice": "2d4", "score": "count"},
    "arithmetic": {"chips": 9, "totals": ["sum", "difference", "product"], "max_flip": 2},
    "bet": {"chips": 7, "flip": "one", "payout": {0: 8, "1-5": 1, "other": -1}},
    "formula": {"chips": 8, "allow": "left_count < 7 || top > 2", "score": "digits"},
}
WORTHS = {"score": "expected_score", "clear": "clear_chance", "payout": "expected_payout"}


@pytest.fixture(scope="module")
def common(tmp_path_factory):
    page = tmp_path_factory.mktemp("coach") / "coach.html"
    chips.coach(out=page)
    return page


def visit(browser, page, view="", width=360):
    metrics = {"width": width, "height": 740, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser.get("about:blank")
    browser.get(page.as_uri() + view)
    assert not browser.get_log("browser")


def press(browser, text, within=""):
    script = """[...document.querySelectorAll(arguments[1] + " button")]
        .find((button) => button.textContent === arguments[0]).click()"""
    browser.execute_script(script, text, within)


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
    return browser.execute_script(script, selector)


def open_chips(browser):
    labels = browser.execute_script(
        "return [...document.querySelectorAll('.chip:not(.down)')].map((e) => e.ariaLabel)"
    )
    return [re.sub(r"Chip (back )?(\d+).*", lambda m: m[2] + "b" * bool(m[1]), x) for x in labels]


def move_text(move):
    return " + ".join(f"back {chip[:-1]}" if isinstance(chip, str) else str(chip) for chip in move)


def tap(browser, move):
    """Of equal chips it taps the first, although the program's own positions keep that one."""
    script = """[...document.querySelectorAll(".chip:not(.picked)")]
        .find((chip) => chip.ariaLabel === `Chip ${arguments[0]}, up`).click()"""
    for chip in move:
        browser.execute_script(script, move_text([chip]))
    if "Flip" in texts(browser, ".main button"):
        press(browser, "Flip")


def check_hints(browser, advice):
    for goal, column in WORTHS.items():
        if column in advice:
            unit = 100 if goal == "clear" else 1
            shown = [float(text.rstrip("%")) for text in texts(browser, f".hint .{goal} b")]
            assert shown == pytest.approx(list(unit * advice[column]), abs=0.005001)


def play_game(browser, rules, goal, draw):
    """Plays with real dice and poor moves. Returns the costs of its mistakes, by `chips advise`."""
    column, costs = WORTHS[goal], []
    while texts(browser, ".pad"):
        position = open_chips(browser)
        before = chips.advise(position, rules=rules, goal=goal)
        check_hints(browser, before)
        pads = sorted(before.dice, reverse=True)
        dice = draw.choice(pads)
        pad = f".pad:nth-child({1 + pads.index(dice)})"
        roll = draw.choice(texts(browser, f"{pad} button"))
        press(browser, roll, pad)
        costs.append(abs(before[column][before.dice == dice].item() - before[column][0]))

        advice = chips.advise(position, roll.replace(" & ", "+"), rules=rules, goal=goal)
        moves = [[int(c) if str(c).isdigit() else c for c in move] for move in advice.move]
        shown = [sorted(text[5:].split(" + ")) for text in texts(browser, ".hint button")]
        assert shown == [sorted(move_text(move).split(" + ")) for move in moves]
        if moves:
            check_hints(browser, advice)
            index = draw.randrange(len(moves))
            costs.append(abs(advice[column][index] - advice[column][0]))
            tap(browser, moves[index])
            assert len(open_chips(browser)) == len(position) - len(moves[index])
    return [cost for cost in costs if cost > 1e-9]


@pytest.mark.parametrize("name", RULES)
def test_hints_and_reviews_agree_with_advise(browser, tmp_path, name):
    rules, draw, mistakes = RULES[name], random.Random(name), 0
    chips.coach(rules, out=tmp_path / "coach.html")
    visit(browser, tmp_path / "coach.html")
    press(browser, "Hint")
    press(browser, "Use real dice")
    for goal in ["score", "clear", "payout" if "payout" in rules else "score"]:
        Select(browser.find_element(By.ID, "goal")).select_by_value(goal)
        costs = play_game(browser, rules, goal, draw)
        mistakes += len(costs)
        unit, sign = (100 if goal == "clear" else 1), (1 if goal == "score" else -1)
        parts = [
            float(text.replace("\u2212", "-").rstrip("%")) for text in texts(browser, ".sum td")
        ]
        best = chips.advise(rules=rules, goal=goal)[WORTHS[goal]][0]
        assert parts[:2] == pytest.approx([unit * best, sign * unit * sum(costs)], abs=0.005001)
        assert sum(parts[:3]) == pytest.approx(parts[3], abs=1e-9)
        assert len(texts(browser, ".mistake")) == len(costs)
        if goal == "score" and open_chips(browser):
            assert f"Your score is {parts[3]:.0f}." in texts(browser, "#status")[0]
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
        press(browser, "Play again")
    assert mistakes and not browser.get_log("browser")


def test_the_address_opens_a_position(browser, common):
    visit(browser, common, "#open=1,2,3,5,7,9&roll=8")
    assert texts(browser, ".hint button") == ["Flip 1 + 7", "Flip 3 + 5", "Flip 1 + 2 + 5"]
    assert texts(browser, ".hint .score b") == ["11.30", "11.84", "14.73"]
    # 2, 3, 5 and 9 make every total but 4 and 6, which fall in 3 and 5 ways.
    assert "4 or 6 would end the game (8 of the 36 throws)" in texts(browser, ".hint p")[0]
    tap(browser, [3, 5])
    press(browser, "Undo")
    assert len(open_chips(browser)) == 6 and len(texts(browser, ".hint")) == 3

    visit(browser, common, "#open=1-3,12&roll=1+2")
    assert Select(browser.find_element(By.ID, "box")).first_selected_option.text == "12 chips"
    assert sorted(texts(browser, ".hint button")) == ["Flip 1 + 2", "Flip 3"]
    visit(browser, common, "#open=1,99")
    assert "not possible" in texts(browser, "#status")[0]


def test_a_position_that_no_game_reaches_can_be_set_up(browser, tmp_path):
    chips.coach({"chips": 14}, out=tmp_path / "coach.html")
    visit(browser, tmp_path / "coach.html")
    press(browser, "Set up a position")
    for chip in 1, 13:
        tap(browser, [chip])
    press(browser, "9", ".pad")
    position = [*range(2, 13), 14]
    check_hints(browser, chips.advise(position, 9, rules={"chips": 14}))
    assert browser.current_url.endswith(f"#open={','.join(map(str, position))}&roll=9")


def test_the_keyboard_plays_a_whole_game(browser, common):
    visit(browser, common, width=1200)
    press(browser, "Hint")
    browser.find_element(By.CSS_SELECTOR, ".main button").send_keys(Keys.ENTER)
    while not texts(browser, ".sum"):
        assert browser.switch_to.active_element.get_attribute("aria-label").startswith("Chip")
        browser.find_element(By.CSS_SELECTOR, ".hint button").send_keys(Keys.ENTER)
        if not texts(browser, ".sum"):
            assert browser.switch_to.active_element.text == "Roll"
            browser.switch_to.active_element.send_keys(Keys.ENTER)
    assert texts(browser, ".praise")


def test_the_page_stands_alone_and_text_stays_text(browser, common, tmp_path):
    assert common.stat().st_size < 2e6
    assert not re.search(r"(src|href)=|url\(|@import|fetch\(", common.read_text())
    formula, page = "roll<7 || count>1", tmp_path / "odd.html"
    sweep = f"sweep.grid.rules.allow=[none, '{formula}']"
    subprocess.run([PROGRAM, "coach", "--set", sweep, "--out", page], check=True)
    visit(browser, page, "#box=2")
    assert texts(browser, "#box option") == ["extra rule: none", f"extra rule: {formula}"]
    assert any(formula in text for text in texts(browser, "details p"))


@pytest.mark.parametrize(("box", "target"), [(1, 11.2742), (2, 11.1882), (3, 16.7829)])
def test_the_card_has_the_mean_that_it_states(browser, common, box, target):
    """The targets are those of a simple hill climb, and Fewest's mean for the pub's box."""
    visit(browser, common, f"#box={box}")
    script = """return [...document.querySelectorAll(".card tr")].map(
        (row) => [...row.querySelectorAll("th, span")].map((cell) => cell.textContent))"""
    card = {
        int(roll): [tuple(map(int, move.split("+"))) for move in moves]
        for roll, *moves in browser.execute_script(script)
    }
    rules = [{"chips": 9}, {"chips": 9, "one_die": ONE_DIE}, {"chips": 10}][box - 1]
    player = chips.policy(
        lambda _, roll, moves: next(move for move in card[roll] if move in moves), rules
    )
    means = chips.solve({"rules": rules, "strategies": [player, "fewest", "optimal"]})
    stated = re.findall(r"\d+\.\d{4}", texts(browser, ".card .small")[0])
    assert stated == [f"{mean:.4f}" for mean in means.summary.exact_mean]
    assert float(stated[0]) <= target


def test_the_card_is_printed_on_one_page_or_left_out(browser, common, tmp_path):
    visit(browser, common, "#box=4")
    browser.execute_script("document.querySelector('.card').parentNode.open = true")
    pdf = base64.b64decode(browser.execute_cdp_cmd("Page.printToPDF", {})["data"])
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1
    chips.coach({"chips": 13, "dice": "4d6"}, out=tmp_path / "coach.html")
    visit(browser, tmp_path / "coach.html")
    assert not texts(browser, ".card")


@pytest.mark.parametrize("side", ["first", "second"])
def test_pick15(browser, common, side):
    visit(browser, common, "#box=5&opponent=perfect")
    Select(browser.find_element(By.ID, "side")).select_by_visible_text(side)
    browser.find_element(By.ID, "square").click()
    assert [text[0] for text in texts(browser, ".chip")] == list("276951438")
    press(browser, "Hint")
    words = {"win": "You can win", "draw": "A draw", "loss": "You could lose"}
    draw = random.Random(side)
    for _ in range(3):
        while texts(browser, ".hint"):
            hands = [re.findall(r"\d", text) for text in texts(browser, ".hands b")]
            first, second = hands if side == "first" else hands[::-1]
            picked = [(first, second)[i % 2][i // 2] for i in range(len(first) + len(second))]
            advice = chips.advise(picked=picked)
            shown = dict(
                zip(texts(browser, ".hint button"), texts(browser, ".outcome"), strict=True)
            )
            assert shown == {
                f"Pick {m[0]}": words[r] for m, r in zip(advice.move, advice.result, strict=True)
            }
            assert "win" not in set(advice.result)  # The perfect player never allows one.
            press(browser, draw.choice(sorted(shown)))
        assert "You win" not in texts(browser, "#status")[0]
        press(browser, "Play again")


def test_three_step_blocks_and_can_be_beaten(browser, common):
    visit(browser, common, "#picked=5,1")
    press(browser, "Pick 2")
    assert "The computer picked 8." in texts(browser, "#status")[0]
    for _ in range(2):
        press(browser, texts(browser, ".hint button")[0])
    assert "You win!" in texts(browser, "#status")[0]


def test_refusals(tmp_path):
    def refusal(*options):
        done = subprocess.run([PROGRAM, "coach", *options], capture_output=True, text=True)
        assert done.returncode == 2 and not list(tmp_path.glob("coach.html*"))
        return done.stderr

    assert "too large for the coach" in refusal("--set", "rules.chips=17")
    assert "limit of 24 MB" in refusal("--set", "rules={chips: 16, dice: 5d6, flip: one}")
    sweep = {"grid": {"rules.max_flip": list(range(1, 26))}}
    assert "more than 24 sets of rules" in refusal("--set", f"sweep={json.dumps(sweep)}")
    (tmp_path / "mine.html").write_text("mine")
    assert "left alone" in refusal("--out", "mine.html")
    assert (tmp_path / "mine.html").read_text() == "mine"
