# solved.json is this config's results.json from `chips solve`.
rules: {chips: 16, dice: 3d6, one_die: {when: highest, at_most: 6, optional: true}}
strategies: [fewest, random, optimal, optimal-clear]
