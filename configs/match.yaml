# Two players at one box. What does playing for the win gain over playing for the score?
games: 1e8
rules: {chips: 9}
match: {players: 2}
strategies: [fewest, optimal, optimal-win]
