"""A game's positions, rolls and legal moves as NumPy arrays, from `chips export --graph`.

A "state" is a position with a "slot": one of the rolls or, as the last slot, the choice of dice
before a roll. The actions are the game's moves, and then STOP and the choices of dice.
"""

import json
from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._config import call_with_config
from ._program import ConfigError
from ._tables import as_tuples

Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]
Bits = NDArray[np.int8]

STOP = "stop"
DICE_CHOICES = ("all dice", "one die")
# A position's `dice` is an index into DICE_CHOICES, or this where the player chooses.
CHOSEN = 2
# Up to this size, every state's mask is kept, which makes a step of many games twice as quick.
MOST_MASK_BYTES = 1 << 26
# The guide table has so many cells for each unit of a draw. A power of two keeps their edges exact.
GUIDE_CELLS = 1024


class Graph:
    def __init__(self, rules: Mapping[str, Any] | None, goal: str) -> None:
        file = json.loads(call_with_config("export", {"rules": rules}, {"graph": True}))
        if goal not in ("score", "clear", "payout"):
            raise ConfigError(f"the goal is {goal!r}; use 'score', 'clear' or 'payout'")
        if goal == "payout" and "payout" not in file["rules"]:
            raise ConfigError("the goal 'payout' needs a payout in the rules")
        self.rules: dict[str, Any] = file["rules"]
        self.start: int = file["start"]
        self.chips = [place[0] for place in file["places"]]
        self._read_rolls(file["rolls"])
        self._read_positions(file["positions"], goal)
        self.moves: list[Any] = [as_tuples(move["chips"]) for move in file["moves"]]
        self.stop = len(self.moves)
        self.moves += [STOP, *(DICE_CHOICES if self.has_choices else ())]
        steps = [move["step"] for move in file["moves"]]
        self.steps = np.array(steps + [0] * (len(self.moves) - self.stop), dtype=np.int64)
        self._all_masks: Flags | None = None
        if len(self.counts) * len(self.moves) <= MOST_MASK_BYTES:
            self._all_masks = self.masks(*np.divmod(np.arange(len(self.counts)), self.slots))

    def _read_rolls(self, rolls: list[list[dict[str, Any]]]) -> None:
        self.rolls = [(DICE_CHOICES[dice], roll["roll"]) for dice in (0, 1) for roll in rolls[dice]]
        self.choosing = len(self.rolls)
        self.slots = self.choosing + 1
        width = len(self.chips) + self.choosing
        self._roll_bits = np.eye(self.slots, width, len(self.chips), dtype=np.int8)
        self.slots_of = [range(len(rolls[0])), range(len(rolls[0]), self.choosing)]
        # A number from 0 to 1 falls on a roll of all the dice, and one from 1 to 2 on the one die.
        self.bounds = np.concatenate(
            [
                dice + np.cumsum([0] + [roll["chance"] for roll in rolls[dice][:-1]])
                for dice in (0, 1)
                if rolls[dice]
            ]
        )[1:]
        edges = np.arange((CHOSEN + 1) * GUIDE_CELLS + 2) / GUIDE_CELLS
        self._guide = np.searchsorted(self.bounds, edges, side="right")

    def _read_positions(self, positions: list[Any], goal: str) -> None:
        blank = {"open": None, "mask": 0, "score": 0, "payout": 0, "moves": [None, None]}
        positions = [position or blank for position in positions]
        self.open = [position["open"] for position in positions]
        masks = np.array([position["mask"] for position in positions])
        is_open = (masks[:, None] >> np.arange(len(self.chips)) & 1).astype(np.int8)
        self.before_roll = np.pad(is_open, [(0, 0), (0, self.choosing)])  # Its observation.
        scores = np.array([position["score"] for position in positions], dtype=float)
        payouts = np.array([position["payout"] for position in positions], dtype=float)
        self.rewards = {"score": 0 - scores, "clear": 1.0 * (masks == 0), "payout": payouts}[goal]

        lists = [
            moves
            for position in positions
            for rolls, slots in zip(position["moves"], self.slots_of, strict=True)
            for moves in (rolls or [()] * len(slots))
        ]
        counts = np.zeros((len(positions), self.slots), dtype=np.int64)
        counts[:, :-1] = np.fromiter(map(len, lists), np.int64).reshape(len(positions), -1)
        self.counts = counts.ravel()  # By state: its legal moves, from its first in `legal`.
        self.firsts = np.cumsum(self.counts) - self.counts
        self.legal = np.fromiter(chain.from_iterable(lists), np.int32)

        may_roll = np.array([[bool(rolls) for rolls in at["moves"]] for at in positions])
        self.offers_one_die = may_roll[:, 1]
        is_choice = may_roll.all(axis=1) & counts.any(axis=1)
        self.dice = np.where(is_choice, CHOSEN, self.offers_one_die)
        self.has_choices = bool(is_choice.any())

    def slots_at(self, draws: NDArray[np.float64]) -> Indices:
        """Finds each draw's roll in a guide table, and searches only where a cell has several."""
        cells = (draws * GUIDE_CELLS).astype(np.int64)
        slots: Indices = self._guide.take(cells)
        unsure = np.flatnonzero(slots != self._guide.take(cells + 1))
        slots[unsure] = np.searchsorted(self.bounds, draws[unsure], side="right")
        return slots

    def observations(self, positions: Indices, slots: Indices) -> Bits:
        bits: Bits = self.before_roll.take(positions, axis=0) | self._roll_bits.take(slots, axis=0)
        return bits

    def masks(self, positions: Indices, slots: Indices) -> Flags:
        states = positions * self.slots + slots
        if self._all_masks is not None:
            return self._all_masks.take(states, axis=0)
        counts = self.counts[states]
        rows = np.repeat(np.arange(len(states)), counts)
        offsets = np.repeat(self.firsts[states] - (np.cumsum(counts) - counts), counts)
        masks = np.zeros((len(states), len(self.moves)), dtype=np.bool_)
        masks[rows, self.legal[offsets + np.arange(len(rows))]] = True
        is_choosing = slots == self.choosing
        masks[:, self.stop] = (counts == 0) & ~is_choosing
        masks[:, self.stop + 1 :] = is_choosing[:, None]
        return masks
