# How good is a rule that fits in a sentence?
# The rule is: keep the next roll alive, and be rid of the highest chip.
# The second rules are the pub's, for a player who takes the one die once 6 or less is left.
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
