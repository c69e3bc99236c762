# Which box is shut in 8 to 15% of turns, lasts long enough, and is fair to every seat?
# Four players who flip the fewest chips try 450 boxes. `chips solve` is enough, since every figure is exact.
games: 1e5
strategies: [fewest]
match: {players: 4}
sweep:
  grid:
    rules.chips: {from: 6, to: 10}
    rules.dice: [2d5, 2d6, 3d4, 1d12, 2d8]
    rules.max_flip: [2, 3, none]
    match.rounds: [1, 3, 5]
    match.shut_wins: [true, false]
