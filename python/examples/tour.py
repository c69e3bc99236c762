"""A tour of the chips package. Each `# %%` starts a cell, so it also opens as a notebook.

python tour.py [GAMES]
"""

# %% Play the published table. Give 1e9 games to match all its digits.
import sys

import chips

games = float(sys.argv[1]) if sys.argv[0].endswith("tour.py") and sys.argv[1:] else 1e8
strategies = ["fewest", "most", "highmax", "lowmax", "random", "learn", "optimal"]
table = chips.run({"games": games, "strategies": strategies})
print(table.summary[["strategy", "mean", "std_error", "exact_mean"]])
print(table.finding)

# %% Solve a sweep, and draw how much each simple rule gives away as the board grows.
sweep = chips.solve(
    {
        "strategies": ["fewest", "highmax", "optimal"],
        "sweep": {"grid": {"rules.chips": range(6, 13)}},
    }
)
means = sweep.summary.pivot(index="rules.chips", columns="strategy", values="exact_mean")
gaps = means[["fewest", "highmax"]].sub(means["optimal"], axis="index")
axes = gaps.plot(marker="o", xlabel="chips", ylabel="points behind optimal play")
axes.figure.figure.savefig("gaps.png")


# %% Turn a function into a strategy.
def keep_low(open: tuple[int, ...], roll: int, moves: list[tuple[int, ...]]) -> tuple[int, ...]:
    """Plays the move whose lowest chip is highest, to keep the low chips for later."""
    return max(moves, key=min)


rules = {"chips": 9}
mine = chips.policy(keep_low, rules=rules, name="keep-low")

# %% Hold it against optimal play on the same dice, and find the positions where it is furthest off.
duel = chips.run(
    {"games": games, "rules": rules, "strategies": [mine, "optimal"], "compare": "optimal"}
)
print(duel.differences)
both = chips.values(mine, rules).merge(
    chips.values("optimal", rules), on="open", suffixes=("", "_optimal")
)
both["behind"] = both["expected_score"] - both["expected_score_optimal"]
print(both.nlargest(5, "behind")[["open", "reach_chance", "behind"]])
print(duel.finding)
