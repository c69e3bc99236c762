# How much easier is the box if a class may add, subtract, multiply and divide the dice?
# `chips coach --example classroom` makes a page on which pupils can play each of these rules.
games: 1e7
rank_by: clear_rate
rules: {chips: 9}
strategies: [random, fewest, optimal-clear]
sweep:
  grid:
    rules.totals:
      - [sum]
      - [sum, difference]
      - [sum, difference, product]
      - [sum, difference, product, quotient]
