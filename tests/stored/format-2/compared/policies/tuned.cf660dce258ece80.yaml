{name: "tuned", weights: {1: -1.548, 2: 0.937, 3: 2.222, 4: 2.738}, x-chips-strategy: 1}
