# What do two common variants cost?
# In "2 to go" the first move must flip the 2, and in "unlucky seven" a 7 ends the game.
# Each is one formula, which says whether a move is allowed.
games: 1e8
rules: {chips: 9}
strategies: [fewest, optimal]
sweep:
  grid:
    rules.allow:
      - none
      - "left_count + count < 9 || flips(2)"
      - "roll != 7"
