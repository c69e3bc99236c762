game: pick15
games: 1000
strategies: [exploit, three-step]
