games: 3000001
rules: {chips: 6, one_die: {when: sum, at_most: 4}}
strategies: [random, optimal-win]
match: {seats: [[random, optimal-win], [optimal-win, optimal-win]]}
