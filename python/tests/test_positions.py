"""Functions as strategies, advice, and the values of positions."""

import numpy as np
import pytest

import chips

PUB = {"chips": 6, "one_die": {"when": "sum", "at_most": 6, "optional": True}}


def means(rules, *strategies):
    return list(chips.solve({"rules": rules, "strategies": strategies}).summary.exact_mean)


@pytest.mark.parametrize(
    "rules",
    [{"chips": 9}, PUB, {"chips": [1, 1, 2, 3, 3]}, {"chips": 6, "flip": "total-or-dice"}],
)
def test_a_function_plays_as_the_formula_that_it_copies(rules):
    asked = []

    def keep_low(open, roll, moves):
        asked.append((open, roll))
        assert len(moves) > 1 and all(set(move) <= set(open) for move in moves)
        return np.array(max(moves, key=min)[::-1])

    mine = chips.policy(keep_low, rules=rules)
    assert len(asked) == 2 * len(set(asked)) > 0
    own, formula = means(rules, mine, {"prefer": ["bottom"]})
    assert own == formula


def test_a_policy_stands_wherever_a_strategy_can():
    first = chips.policy(lambda open, roll, moves: moves[0], PUB, "-a", one_die="never")
    first.save("first.json")
    others = [{"policy": "first.json"}, {"policy": first}, {"name": "highmax", "one_die": "never"}]
    assert len(set(means(PUB, first, *others))) == 1
    match = {"rules": PUB, "strategies": ["most"], "match": {"seats": [[first, "most"]]}}
    assert chips.solve(match, set={"strategies": [first, "most"]}).summary.exact_share_1[0] > 0.5
    lowest = chips.policy(lambda picked, roll, moves: min(moves), name="low", game="pick15")
    duel = chips.solve({"game": "pick15", "strategies": [lowest]})
    assert duel.summary.exact_first_win_rate[0] == 1  # It holds 1, 3, 5 and 7 first.
    rows = {"chips": 3, "back_row": {"chips": [3, 2, 1]}}
    assert len(set(means(rows, chips.policy(lambda o, r, moves: moves[0], rows), "highmax"))) == 1


def test_a_fault_in_the_function_names_its_place():
    place = r"position \(1, 2, 3\) and roll 3"
    with pytest.raises(chips.Error, match=f"ZeroDivisionError.*{place}") as failure:
        chips.policy(lambda open, roll, moves: 1 / 0, {"chips": 3})
    assert isinstance(failure.value.__cause__, ZeroDivisionError)
    for answer in [(2,), None, 3, "3"]:
        with pytest.raises(chips.ConfigError, match=f"returned .* {place}"):
            chips.policy(lambda open, roll, moves, answer=answer: answer, {"chips": 3})


@pytest.mark.parametrize("strategy", ["optimal", "random", {"name": "most", "one_die": "never"}])
def test_values_start_at_the_exact_figures(strategy):
    table = chips.values(strategy, rules=PUB)
    exact = chips.solve({"rules": PUB, "strategies": [strategy]}).summary.iloc[0]
    start, end = table.iloc[0], table.iloc[-1]
    assert (start.open, start.reach_chance) == ((1, 2, 3, 4, 5, 6), 1)
    assert start.expected_score == pytest.approx(exact.exact_mean)
    assert start.clear_chance == pytest.approx(exact.exact_clear_rate)
    assert (end.open, end.expected_score, end.clear_chance) == ((), 0, 1)
    assert end.reach_chance == pytest.approx(exact.exact_clear_rate)


def test_advice_agrees_with_the_values():
    advice = chips.advise(open=np.array([1, 2, 3, 5, 7, 9]), roll=8, rules={"chips": 9})
    assert set(advice.move) == {(1, 7), (3, 5), (1, 2, 5)}
    assert advice.expected_score.is_monotonic_increasing
    start = chips.advise(rules={"chips": 9}).expected_score[0]
    assert start == pytest.approx(chips.values("optimal", {"chips": 9}).expected_score[0])
    assert list(chips.advise([9], 2).columns)[:2] == ["move", "expected_score"]
    assert set(chips.advise([1, 3, 4], (1, 3), rules={"flip": "one"}).move) == {(1,), (3,), (4,)}
    assert set(chips.advise(picked=[]).result) == {"draw"}


def test_a_policy_for_other_rules_is_refused_by_its_name():
    mine = chips.policy(lambda open, roll, moves: moves[0], {"chips": 4}, name="mine")
    with pytest.raises(chips.ConfigError, match=r"^mine-\w+\.json: .*made for the rules"):
        means({"chips": 3}, mine)
