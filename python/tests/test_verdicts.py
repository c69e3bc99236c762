"""Works out the verdicts of seeded random sweeps again, from results.json and the manual alone."""

import math
import random
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import chips

COMMAND = Path(sys.executable).with_name("chips")
BASES = ["exact", "paired", "independent", "seeds", "one-seed"]
SOLVED = {"mean": "optimal", "clear_rate": "optimal-clear", "payout": "optimal-payout"}
PAYOUT = {0: 9, "other": -1}


def quantile(level, freedom):
    return stats.t.isf(level / 2, freedom) if freedom else stats.norm.isf(level / 2)


@dataclass(frozen=True)
class Estimate:
    value: float
    below: float = 0
    above: float = 0
    basis: str = "exact"
    freedom: int = 0

    @property
    def margin(self):
        return max(self.below, self.above)

    def __neg__(self):
        return replace(self, value=-self.value, below=self.above, above=self.below)

    def __sub__(self, other):
        return Estimate(
            self.value - other.value,
            math.hypot(self.below, other.above),
            math.hypot(self.above, other.below),
            max(self.basis, other.basis, key=BASES.index),
            (self if self.margin > other.margin else other).freedom,
        )


def interval(mean, variance, games, bounds, basis):
    def side(room):
        return min(max(room, 0), quantile(0.05, 0) * math.sqrt(variance + 3 * (room / games) ** 2))

    return Estimate(mean, side(mean - bounds[0]), side(bounds[1] - mean), basis)


def over_seeds(rows, bounds, learns, basis):
    """Each row is a seed's games, simulated value, standard error and exact value."""
    games, played, errors, exact = zip(*rows, strict=True)
    values, seeds = (played if None in exact else exact), len(rows)
    estimate = Estimate(np.mean(values))
    if None in exact:
        variance = sum(error**2 for error in errors) / seeds**2
        estimate = interval(estimate.value, variance, sum(games), bounds, basis)
    if learns and len(set(values)) > 1:
        margin = quantile(0.05, seeds - 1) * stats.sem(values)
        freedom = seeds - 1 if margin >= estimate.margin else 0
        below, above = max(estimate.below, margin), max(estimate.above, margin)
        estimate = Estimate(estimate.value, below, above, freedom=freedom)
    return replace(estimate, basis="seeds" if seeds > 1 else "one-seed") if learns else estimate


def bounds_of(points, measure):
    top = sum(range(points[0]["swept"]["rules.chips"] + 1))
    return {"mean": (0, top), "payout": (-1, 9)}.get(measure, (0, 1))


def figure(point, measure):
    column = "mean_payout" if measure == "payout" else measure
    played, games = point[column], point["games"]
    if measure == "clear_rate":
        error = math.sqrt(played * (1 - played) / (games - 1))
    else:
        error = point["std_error" if measure == "mean" else "payout_std_error"]
    return games, played, error, point[f"exact_{column}"]


def value_of(points, measure):
    rows = [figure(point, measure) for point in points]
    return over_seeds(rows, bounds_of(points, measure), "learning" in points[0], "independent")


def difference(points, others, measure):
    """The value of `points` less that of `others`."""
    gap = value_of(points, measure) - value_of(others, measure)
    name = others[0]["strategy"]
    if any(point.get("comparison", {}).get("against") == points[0]["strategy"] for point in others):
        return -difference(others, points, measure)
    paired = [point for point in points if point.get("comparison", {}).get("against") == name]
    if not paired or gap.basis == "exact":
        return gap
    span = np.ptp(bounds_of(points, measure))
    pairs = [point["comparison"] | {"games": point["games"]} for point in paired]
    if measure == "mean":
        keys = "games", "difference", "std_error", "exact_difference"
        rows = [[pair[key] for key in keys] for pair in pairs]
        return over_seeds(rows, (-span, span), gap.basis in BASES[3:], "paired")
    if gap.basis == "seeds" or not len(pairs) == len(points) == len(others):
        return gap
    games = sum(pair["games"] for pair in pairs)
    differing = np.mean([pair["better_rate"] + pair["worse_rate"] for pair in pairs])
    basis = "one-seed" if gap.basis == "one-seed" else "paired"
    bounded = interval(gap.value, differing * span**2 / games, games, (-span, span), basis)
    return bounded if bounded.margin < gap.margin else gap


def lead_of(points, others, measure):
    gap = difference(points, others, measure)
    gap = replace(gap, value=0) if abs(gap.value) < 1e-12 else gap
    return -gap if measure == "mean" else gap


def cases_of(result):
    """Maps the swept values to each strategy's points, with one point for each seed."""
    cases = defaultdict(lambda: defaultdict(dict))
    for point in result.data["points"]:
        case = tuple(value for key, value in point["swept"].items() if key != "seed")
        cases[case][point["strategy"]].setdefault(point["seed"], point)
    return {
        case: {name: list(seeds.values()) for name, seeds in pools.items()}
        for case, pools in cases.items()
    }


def rank(pools, measure):
    sign = 1 if measure == "mean" else -1
    names = [name for name in pools if name != SOLVED[measure]]
    names.sort(key=lambda name: round(sign * value_of(pools[name], measure).value, 11))
    best, second = [*names, None, None][:2]
    if second and lead_of(pools[best], pools[second], measure).value < 0:
        best, second = second, best
    solved = best and pools.get(SOLVED[measure])
    return {
        "best": best,
        "runner_up": second,
        "lead": second and lead_of(pools[best], pools[second], measure),
        "gap": solved and lead_of(solved, pools[best], measure),
        "value": value_of(pools[best or SOLVED[measure]], measure),
    }


def holm(leads):
    """Returns the level of the last step, and the indices of the leads that pass."""
    tests = []
    for index, lead in enumerate(leads):
        if lead and lead.margin:
            t = quantile(0.05, lead.freedom) * lead.value / lead.below
            tails = stats.t.sf(t, lead.freedom) if lead.freedom else stats.norm.sf(t)
            tests.append((2 * tails, index))
    passed = []
    for p_value, index in sorted(tests):
        if p_value >= 0.05 / (len(tests) - len(passed)):
            break
        passed.append(index)
    return 0.05 / max(len(tests) - len(passed), 1), passed


def draw_config(draw):
    names = draw.sample(["fewest", "most", "highmax", "lowmax", "learn", *SOLVED.values()], 4)
    pays = "optimal-payout" in names or draw.random() < 0.3
    seeds = draw.choices([1, 2, 3, 4], k=draw.choice([1, 2, 4]))
    grid = {"rules.chips": draw.sample(range(5, 10), 3), "exact": draw.sample([True, False], 2)}
    excluded = [
        {"strategy": draw.choice(names), key: draw.choice(values)}
        for key, values in draw.choices([("seed", seeds), *grid.items()], k=draw.randrange(4))
    ]
    sweep = {"grid": grid | {"seed": seeds}} | ({"exclude": excluded} if excluded else {})
    return {
        "games": draw.choice([60, 700, 4000]),
        "strategies": names,
        "rules": {"payout": PAYOUT if pays else "none"},
        "compare": draw.choice([*names, "none"]),
        "rank_by": draw.choice(["mean", "mean", "clear_rate"]),
        "sweep": sweep,
    }


def check_measure(rows, cases, measure):
    assert list(zip(rows["rules.chips"], rows.exact, strict=True)) == list(cases)
    expected = [rank(pools, measure) for pools in cases.values()]
    level, passed = holm([verdict["lead"] for verdict in expected])
    for index, (row, verdict) in enumerate(zip(rows.itertuples(), expected, strict=True)):
        lead, gap, value = verdict["lead"], verdict["gap"], verdict["value"]
        for column in "best", "runner_up":
            name = getattr(row, column)
            assert (None if pd.isna(name) else name) == verdict[column]
        assert row.basis == (lead or gap or value).basis
        assert row.value == pytest.approx(value.value)
        assert row.gap_to_optimal == pytest.approx(gap.value if gap else np.nan, nan_ok=True)
        assert row.is_clear == (row.lead_low > 0)
        if lead:
            factor = quantile(level, lead.freedom) / quantile(0.05, lead.freedom)
            ends = lead.value - factor * lead.below, lead.value + factor * lead.above
            assert (row.lead, row.lead_low, row.lead_high) == pytest.approx(
                (lead.value, *ends), abs=1e-9
            )
            assert row.is_clear == (index in passed if lead.margin else lead.value > 0)


def check_ranges(result, measures):
    """A finding gives an extreme to one case only if that is clearly ahead of every other.

    Returns, for each extreme in the finding, whether it names one case.
    """
    nouns = {"mean score": "mean", "clear rate": "clear_rate", "mean payout": "payout"}
    pattern = r"With (\S+), the (.*) ranges from \S+ \((.*?)\) to \S+ \((.*?)\) over"
    named = []
    for strategy, noun, *ends in re.findall(pattern, result.finding):
        assert nouns[noun] in measures
        values = {
            case: value_of(pools[strategy], nouns[noun])
            for case, pools in cases_of(result).items()
            if strategy in pools
        }
        for text, pick in zip(ends, (min, max), strict=True):
            leader = pick(values, key=lambda case: round(values[case].value, 11))
            gaps = [values[leader] - value for case, value in values.items() if case != leader]
            level = 1 + sum(-gap.above - 1e-12 <= gap.value <= gap.below + 1e-12 for gap in gaps)
            if counted := re.match(r"(\d+) cases", text):
                assert int(counted[1]) == level
            else:
                assert len(re.split(", | and ", text.split(", which")[0])) == level
            assert level > 1 or f"rules.chips={leader[0]}" in text
            named.append(level == 1)
    return named


@pytest.mark.filterwarnings("ignore::chips.ChipsWarning")
def test_the_verdicts_of_random_sweeps():
    seen, named = set(), []
    for seed in range(40):
        config = draw_config(random.Random(seed))
        result = chips.run(config, device="reference")
        measures = [config["rank_by"], *(["payout"] if config["rules"]["payout"] == PAYOUT else [])]
        assert list(result.verdicts.measure.unique()) == measures
        for measure, rows in result.verdicts.groupby("measure"):
            check_measure(rows, cases_of(result), measure)
        assert not re.search("solved|optimal play", result.finding)
        named += check_ranges(result, measures)
        seen |= set(zip(result.verdicts.basis, result.verdicts.is_clear, strict=True))
    assert len(seen) == 2 * len(BASES)
    assert named.count(True) > 5 and named.count(False) > 5


@pytest.mark.parametrize("measure", ["mean", "clear_rate"])
def test_the_chart_of_gaps(measure):
    result = chips.solve({"strategies": ["fewest", "most", "lowmax"], "rank_by": measure}, out="o")
    values = result.summary[f"exact_{measure}"]
    gaps = values - values.min() if measure == "mean" else 100 * (values.max() - values)
    labels = re.findall(r">\s*(\d+\.\d+)\s*<", result.report().with_name("gap.svg").read_text())
    for gap in gaps[gaps > 0]:
        assert any(float(label) == pytest.approx(gap, abs=1e-3) for label in labels)


def show(config):
    result = chips.run(config, device="reference", out="o", fresh=True)
    return result, subprocess.check_output([COMMAND, "show", "o"], text=True)


def test_extremes_are_named_only_beyond_the_range_of_noise():
    """The 60 points differ only in their dice."""
    swept = {"seed": range(1, 61), "strategies.fewest.published": range(60)}
    config = {"games": 300, "exact": False, "strategies": ["fewest"], "sweep": {"zip": swept}}
    result, printed = show(config)
    ends = result.summary.sort_values("mean").iloc[[0, -1]]
    spread = np.ptp(ends["mean"]) / math.hypot(*ends.std_error)
    assert quantile(0.05, 0) < spread < stats.studentized_range.isf(0.05, 60, 1e4) / math.sqrt(2)
    assert "everywhere, within the noise" in printed and "cannot be told apart" in printed


@pytest.mark.parametrize("players", [2, 4, 6])
def test_the_margin_of_fairness_is_tukeys_and_bonferronis(players):
    match = {"players": players, "shut_wins": False}
    sweep = {"grid": {"rules.chips": [9, 10, 11]}}
    config = {"games": 4000, "exact": False, "strategies": ["most"], "match": match, "sweep": sweep}
    result, printed = show(config)
    margins = result.table.seat_gap_high - result.table.seat_gap
    assert "gap between seats" in printed
    for margin, point in zip(margins, result.data["points"], strict=True):
        shares = sorted(range(1, players + 1), key=lambda seat: point[f"share_{seat}"])
        error = sum(np.ptp(point[f"share_{shares[i]}_interval"]) for i in (0, -1)) / 4
        error /= quantile(0.05, 0)
        # The shares add up to 1, so they scatter as independent values with this deviation would.
        deviation = error * math.sqrt(players / (players - 1))
        tukey = stats.studentized_range.isf(0.05, players, 1e4) * deviation
        widening = quantile(0.05 / 3, 0) / quantile(0.05, 0)
        assert margin == pytest.approx(tukey * widening, rel=0.015)
