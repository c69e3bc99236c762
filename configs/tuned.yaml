# How far can a weight for each chip improve on `fewest`, on large boards?
games: 1e7
strategies:
  - fewest
  - {name: tuned, tune: {games: 3.2e5, rounds: 100}}
compare: fewest
sweep:
  zip:
    rules.chips: [10, 16, 24, 32, 40, 48, 64]
    rules.dice: [2d6, 3d6, 4d6, 6d6, 7d6, 8d6, 8d8]
