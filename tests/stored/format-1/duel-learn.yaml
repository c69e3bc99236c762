game: pick15
games: 300
strategies: [{learn: {rounds: 2}}]
