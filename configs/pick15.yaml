# Which strategy beats which at Pick 15?
# A Pick 15 tournament: every ordered pair of strategies, with the row moving first.
game: pick15
games: 1e7
strategies:
  - random
  - three-step # win if you can, else block, else pick at random
  - perfect
  - exploit # perfect, and as likely as can be to beat this opponent
  - {name: learn, learn: {games: 2e6, rounds: 6}}
