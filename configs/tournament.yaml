# How many rounds does it take for the better player to win clearly more often?
# Optimal play meets `fewest`, in both orders.
games: 1e6
rules: {chips: 9}
strategies: [optimal, fewest]
match:
  seats: [[optimal, fewest], [fewest, optimal]]
sweep:
  grid: {match.rounds: [1, 2, 5, 10, 20, 50, 100, 200]}
