# How often can you clear the board in Thai style, and does it pay?
# Thai style, or Jackpot: flip one chip, that of either die or of their total. Clearing the board pays.
games: 1e8
rank_by: clear_rate
rules:
  chips: 9
  flip: one
strategies: [highmax, lowmax, random, optimal, optimal-clear]
