# Does `fewest` still beat `highmax` as the board grows?
# Past 28 chips only simulation can say.
games: 1e7
strategies: [fewest, highmax]
compare: fewest
sweep:
  zip:
    rules.chips: [10, 16, 24, 32, 40, 48, 64]
    rules.dice: [2d6, 3d6, 4d6, 6d6, 7d6, 8d6, 8d8]
