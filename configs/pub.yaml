# How often can you shut a pub's box, and what does playing for that cost in score?
# It has nine chips, and a player may roll one die once 7, 8 and 9 are down.
# The simple strategies switch to one die when 6 or less is open. Two of them never do, to show what it is worth.
games: 1e8
rank_by: clear_rate
rules:
  chips: 9
  one_die: {when: highest, at_most: 6, optional: true}
strategies:
  - fewest
  - {name: fewest-two-dice, builtin: fewest, one_die: never}
  - highmax
  - {name: highmax-two-dice, builtin: highmax, one_die: never}
  - random
  - optimal
  - optimal-clear
