# What does playing for the win gain over playing for the score?
# Two players take turns at one box.
games: 1e8
rules: {chips: 9}
match: {players: 2}
strategies: [fewest, optimal, optimal-win]
