# long.csv is this config's summary.csv.
games: 1e8
strategies: [fewest, highmax, random]
