# With the files beside it, a sample of format 1 that every later version must open. Never regenerate them.
name: format-1
seed: 18446744073709551615
games: 1000
rules: {chips: 5, dice: 2d3, one_die: {when: sum, at_most: 3, optional: true}}
strategies:
  - random
  - optimal
  - {name: heavy, weights: {5: 1.5}}
  - {name: loop, learn: {rounds: 2}}
  - {name: saved, policy: policy.json}
