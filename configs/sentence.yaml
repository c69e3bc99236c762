# How good is a rule that fits in a sentence?
# The rule is: keep the next roll alive, and be rid of the highest chip.
# The second box is a pub's, with a switch to one die when the open chips add up to 6 or less.
games: 1e8
strategies:
  - fewest
  - {name: survive, prefer: [survive]}
  - {name: sentence, prefer: ["survive * (n - left_top)"], params: {n: 21}}
  - optimal
sweep:
  zip:
    rules: [{}, {chips: 9, one_die: {when: sum, at_most: 6}}]
    strategies.sentence.params.n: [21, 30]
