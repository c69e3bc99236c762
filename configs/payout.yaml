# Can any way of playing make a bet on the box pay?
# A clear board wins 8, a score up to 5 wins 1, and any other loses 1.
games: 1e8
rank_by: payout
rules:
  chips: 9
  payout: {0: 8, 1-5: 1, other: -1}
strategies: [fewest, random, optimal, optimal-clear, optimal-payout]
