# Which dice suit which size of board?
# `chips report` draws a heat map of each strategy.
games: 1e7
strategies: [fewest, highmax, optimal]
sweep:
  grid:
    rules.chips: {from: 6, to: 12}
    rules.dice: [1d12, 2d6, 3d4, 2d8]
  exclude: [{rules.chips: 6, rules.dice: 2d8}] # leaves one combination out
