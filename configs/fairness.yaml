# Does going first help?
# Every seat plays for the win, with and without the rule that a shut box wins at once.
games: 1e7
rules: {chips: 9}
strategies: [optimal-win]
sweep:
  grid:
    match.players: {from: 2, to: 6}
    match.shut_wins: [true, false]
