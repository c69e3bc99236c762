games: 2001
rules: {chips: 6, allow: "left_count + count < 6 || flips(2)"}
strategies: [fewest, random]
match: {until: 1700, shut_wins: false, seats: [[fewest, random], [random, random]]}
