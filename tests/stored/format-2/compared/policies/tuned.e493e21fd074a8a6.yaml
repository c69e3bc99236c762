{name: "tuned", weights: {1: -0.722, 2: 0.111, 3: 1.5, 4: 3.444}, x-chips-strategy: 1}
