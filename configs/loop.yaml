# What does the strategy `learn` gain from more rounds?
# The strategy `learn` plays a round of random games, then three that play the policy so far and explore.
games: 2.5e7 # also the size of each round
strategies:
  - {name: loop, learn: {rounds: 4, explore: 0.2}}
  - optimal
