# Does this device give the same bytes as the reference engine?
# A little of everything that the kernels do. Run it on a new device and with --device reference: the
# result files must be the same, byte for byte.
seed: 0x123456789abcdef
games: 20011
strategies:
  - fewest
  - highmax
  - random
  - {name: loop, learn: {rounds: 2}}
  - {name: by-move, learn: {rounds: 2, credit: move}}
sweep:
  zip:
    games: [1100001, 20011]
    rules:
      - {}
      - chips: 9
        dice: [[1, 1, 2, 5], [2, 3, 3, 4, 7]]
        one_die: {when: sum, at_most: 6}
        score: digits
