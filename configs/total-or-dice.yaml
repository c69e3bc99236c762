# Flip the total's tile, or the tile of each die. How much harder is that than flipping any sum?
games: 1e8
rules: {chips: 9}
strategies: [fewest, most, optimal, optimal-clear]
sweep:
  grid: {rules.flip: [sum, total-or-dice]}
