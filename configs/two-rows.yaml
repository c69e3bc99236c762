# How much harder is a box with two rows?
# A box with 9 to 1 behind 1 to 9. A back chip can go once the one before it has, and front chips score double.
games: 1e8
rules:
  chips: 9
  back_row: {chips: [9, 8, 7, 6, 5, 4, 3, 2, 1], front_counts: 2}
  one_die: {when: sum, at_most: 6, optional: true}
strategies: [fewest, highmax, random, optimal]
