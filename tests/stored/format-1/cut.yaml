# `cut` is a run of this that stopped in the middle of the learner's second round, and `shard-*` are its shards.
games: 3000001
rules: {chips: 6}
strategies: [fewest, {name: loop, learn: {games: 20000001, rounds: 3, credit: move}}, random]
