# Shut the Box as pubs play it: nine tiles, and a player may roll one die once 7, 8 and 9 are down.
# How often can you shut the box, and what does playing for that cost in score?
games: 1e8
rules:
  chips: 9
  one_die: {when: highest, at_most: 6, optional: true}
strategies: [fewest, highmax, random, optimal, optimal-clear]
