# What changes if the box has two chips of each number?
games: 1e8
rules:
  chips: [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]
strategies: [fewest, highmax, random, learn, optimal]
