# How do six ways to play compare, over a billion games each?
# Joe Ganley's table from "Analysis of The Game of Chips" (joeganley.com/code/chips.html), a billion
# games a row, with optimal play added. `published` is the article's figure.
seed: 1
games: 1e9
strategies:
  - {name: fewest, published: 16.8644}
  - {name: most, published: 32.3546}
  - {name: highmax, published: 16.8781}
  - {name: lowmax, published: 32.2283}
  - {name: random, published: 28.3982}
  - {name: learn, published: 17.2353} # trained on another billion games, played at random
  - optimal
