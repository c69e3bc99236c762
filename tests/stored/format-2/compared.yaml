# Written by commit 5077df9, with the files beside it. Every later version must open them. Never regenerate them.
games: 20000
precision: 0.05
compare: careful
rules: {chips: [1, 2, 2, 4], back_row: {chips: 4}, dice: 2d3, payout: {0: 5, other: -1}}
strategies:
  - {name: careful, prefer: ["survive - a * count"], params: {a: 0.1}, ties: random}
  - optimal-payout
  - {name: next, learn: {games: 3000, rounds: 2, backup: next}}
  - {name: tuned, tune: {games: 3200, rounds: 2}}
sweep: {grid: {rules.flip: [sum, total-or-dice]}}
