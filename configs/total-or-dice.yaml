# How much harder is it to flip only the total's chip, or the chip of each die?
games: 1e8
rules: {chips: 9}
strategies: [fewest, most, optimal, optimal-clear]
sweep:
  grid: {rules.flip: [sum, total-or-dice]}
