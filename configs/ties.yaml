# How much does it matter how ties between moves are broken?
# "Flip the fewest chips" leaves many ties, and how they are broken is worth a whole point.
games: 1e8
strategies:
  - {name: fewest, prefer: [fewest]}
sweep:
  grid:
    strategies.fewest.ties: [high, random, low]
