# How many random games does the strategy `learn` need?
# Each policy trains on as many games as it is scored on, and learning.csv has its exact mean.
strategies:
  - {name: by-position, learn: {credit: position}}
  - {name: by-move, learn: {credit: move}} # the article's table
sweep:
  grid:
    games: [1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 2e6, 3e6, 5e6, 1e7, 3e7, 1e8]
