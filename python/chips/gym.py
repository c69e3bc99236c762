"""Chips as a Gymnasium environment. Importing this registers `chips/Chips-v0`.

The moves, the dice's chances and the scores all come from the program.
"""

import json
import operator
from bisect import bisect_right
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._config import Policy
from ._graph import CHOSEN, Bits, Flags, Graph, Indices
from ._program import ConfigError

try:
    import gymnasium
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError("chips.gym needs Gymnasium 1.1: pip install 'chips-sim[gym]'") from error

__all__ = ["ChipsEnv", "ChipsVectorEnv", "policy"]

Rules = Mapping[str, Any] | None
Info = dict[str, Any]

# A function is asked about so many states at once.
BATCH = 4096


def _spaces(graph: Graph) -> tuple[gymnasium.Space[Any], gymnasium.Space[Any]]:
    observations = gymnasium.spaces.MultiBinary(len(graph.chips) + len(graph.rolls))
    return observations, gymnasium.spaces.Discrete(len(graph.moves))


def _checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise ConfigError(f"render_mode is {mode!r}; use 'ansi' or None")
    return mode


def _as_text(graph: Graph, position: int, slot: int, is_over: bool) -> str:
    """Describes a game in one line, such as "open: 1 2 5; roll: 7"."""
    chips = " ".join(map(str, graph.open[position])) or "none"
    if is_over:
        return f"open: {chips}; the game is over"
    if slot == graph.choosing:
        return f"open: {chips}; choose the dice"
    return f"open: {chips}; roll: {graph.rolls[slot][1]}"


def _checked_reset_mask(mask: Any, games: int) -> Flags:
    """NumPy would take whole numbers for indices, so only booleans are accepted."""
    if not isinstance(mask, np.ndarray) or mask.dtype != np.bool_:
        raise TypeError("reset_mask must be a NumPy array with dtype=bool")
    if mask.shape != (games,):
        raise ValueError(f"reset_mask has the shape {mask.shape}, and must have ({games},)")
    if not mask.any():
        raise ValueError("reset_mask must be true for at least one game")
    return mask


def _checked_actions(actions: ArrayLike, games: int) -> Indices:
    """NumPy would round fractions down, and take a mask for the actions 0 and 1."""
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions must be whole numbers, and these are {array.dtype}")
    if array.shape not in ((games,), (games, 1)):
        raise ValueError(f"the actions have the shape {array.shape}, and must have ({games},)")
    return array.astype(np.int64, copy=False).reshape(games)


class ChipsEnv(gymnasium.Env[Bits, Any]):
    """One game. `chips` and `rolls` name the bits of an observation, and `moves` the actions."""

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self, rules: Rules = None, goal: str = "score", render_mode: str | None = None
    ) -> None:
        self.render_mode = _checked_render_mode(render_mode)
        self._graph = graph = Graph(rules, goal)
        self.chips, self.rolls, self.moves = graph.chips, graph.rolls, graph.moves
        self.observation_space, self.action_space = _spaces(graph)
        self._bounds = graph.bounds.tolist()
        self._position = graph.start
        self._slot = graph.choosing
        self._is_over = True
        self._mask = np.zeros(len(graph.moves), dtype=np.bool_)

    def _roll(self, dice: int) -> None:
        graph = self._graph
        self._mask = np.zeros(len(graph.moves), dtype=np.bool_)
        if dice == CHOSEN:
            self._slot = graph.choosing
            self._mask[graph.stop + 1 :] = True
        else:
            self._slot = bisect_right(self._bounds, dice + self.np_random.random())
            state = self._position * graph.slots + self._slot
            first, count = graph.firsts[state], graph.counts[state]
            self._mask[graph.legal[first : first + count] if count else graph.stop] = True

    def _observe(self) -> tuple[Bits, Info]:
        graph = self._graph
        observation = graph.before_roll[self._position].copy()
        if self._slot != graph.choosing:
            observation[len(graph.chips) + self._slot] = 1
        return observation, {"action_mask": self._mask.astype(np.int8)}

    def action_masks(self) -> Flags:
        return self._mask.copy()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bits, Info]:
        super().reset(seed=seed)
        self._position = self._graph.start
        self._is_over = False
        self._roll(int(self._graph.dice[self._position]))
        return self._observe()

    def _play(self, action: int) -> None:
        graph = self._graph
        goes_on = 0 <= action < len(self._mask) and self._mask[action] and action != graph.stop
        if goes_on:
            self._position -= int(graph.steps[action])
        is_choice = goes_on and action > graph.stop
        self._roll(action - graph.stop - 1 if is_choice else int(graph.dice[self._position]))
        self._is_over = not goes_on or bool(self._mask[graph.stop])

    def step(self, action: Any) -> tuple[Bits, float, bool, bool, Info]:
        """A game that has ended stays so until it is reset, and pays no more."""
        if isinstance(action, bool):
            raise TypeError("an action must be a whole number, and this is a boolean")
        number = operator.index(action)
        reward = 0.0
        if not self._is_over:
            self._play(number)
            reward = float(self._graph.rewards[self._position]) if self._is_over else 0.0
        observation, info = self._observe()
        return observation, reward, self._is_over, False, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return _as_text(self._graph, self._position, self._slot, self._is_over)


class ChipsVectorEnv(VectorEnv[Any, Any, Any]):
    """Many games, stepped together. A game that has ended is reset by the next step."""

    metadata: dict[str, Any] = ChipsEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules = None,
        goal: str = "score",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if max_episode_steps is not None and operator.index(max_episode_steps) < 1:
            raise ConfigError(f"max_episode_steps is {max_episode_steps}; give 1 or more, or None")
        self.render_mode = _checked_render_mode(render_mode)
        self._most_steps = max_episode_steps
        self._steps = np.zeros(num_envs, dtype=np.int64)
        self._graph = graph = Graph(rules, goal)
        self.num_envs = num_envs
        self.chips, self.rolls, self.moves = graph.chips, graph.rolls, graph.moves
        self.single_observation_space, self.single_action_space = _spaces(graph)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._rows = np.arange(num_envs) * len(graph.moves)  # Where each game's mask starts.
        self._positions = np.full(num_envs, graph.start)
        self._slots = np.full(num_envs, graph.choosing)
        self._is_over = np.ones(num_envs, dtype=np.bool_)
        self._masks = graph.masks(self._positions, self._slots)

    def _roll(self, dice: Indices) -> Indices:
        slots = self._graph.slots_at(dice + self.np_random.random(self.num_envs))
        return np.where(dice == CHOSEN, self._graph.choosing, slots)

    def _observe(self) -> tuple[Bits, Info]:
        self._masks = self._graph.masks(self._positions, self._slots)
        has_mask = np.ones(self.num_envs, dtype=np.bool_)
        info = {"action_mask": self._masks.astype(np.int8), "_action_mask": has_mask}
        return self._graph.observations(self._positions, self._slots), info

    def action_masks(self) -> Flags:
        return self._masks.copy()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Bits, Info]:
        chosen = np.ones(self.num_envs, dtype=np.bool_)
        if options and "reset_mask" in options:
            chosen = _checked_reset_mask(options["reset_mask"], self.num_envs)
        super().reset(seed=seed)
        self._steps[chosen] = 0
        self._positions[chosen] = self._graph.start
        self._slots[chosen] = self._roll(self._graph.dice[self._positions])[chosen]
        self._is_over[chosen] = False
        return self._observe()

    def step(self, actions: ArrayLike) -> tuple[Bits, NDArray[np.float64], Flags, Flags, Info]:
        graph, is_new = self._graph, self._is_over
        taken = _checked_actions(actions, self.num_envs)
        known = np.clip(taken, 0, len(graph.moves) - 1)
        is_legal = self._masks.take(self._rows + known) & (known == taken) & ~is_new
        taken = np.where(is_legal, known, graph.stop)
        self._positions = np.where(is_new, graph.start, self._positions - graph.steps[taken])
        dice = graph.dice[self._positions]
        if graph.has_choices:
            dice = np.where(taken > graph.stop, taken - graph.stop - 1, dice)
        self._slots = self._roll(dice)
        observations, info = self._observe()
        has_ended = ~is_new & ((taken == graph.stop) | self._masks[:, graph.stop])
        rewards = np.where(has_ended, graph.rewards[self._positions], 0.0)
        is_truncated = np.zeros_like(is_new)
        if self._most_steps is not None:
            self._steps = np.where(is_new, 0, self._steps + 1)
            is_truncated = self._steps >= self._most_steps
        self._is_over = has_ended | is_truncated
        return observations, rewards, has_ended, is_truncated, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        games = zip(self._positions, self._slots, self._is_over.tolist(), strict=True)
        return tuple(_as_text(self._graph, *game) for game in games)


def _ask(function: Callable[[Bits, Flags], ArrayLike], graph: Graph, states: Indices) -> Indices:
    positions, slots = np.divmod(states, graph.slots)
    masks = graph.masks(positions, slots)
    actions = np.asarray(function(graph.observations(positions, slots), masks.copy()))
    if actions.shape != states.shape or actions.dtype.kind not in "iu":
        raise ConfigError("the function must return a whole number for each observation")
    is_legal = (masks & (np.arange(len(graph.moves)) == actions[:, None])).any(axis=1)
    if not is_legal.all():
        at = int(is_legal.argmin())
        raise ConfigError(
            f"the function chose action {actions[at]} with {graph.open[positions[at]]} open, "
            f"where the mask allows only {np.flatnonzero(masks[at]).tolist()}"
        )
    return actions


def policy(
    function: Callable[[Bits, Flags], ArrayLike], rules: Rules = None, name: str | None = None
) -> Policy:
    """Turns an agent into a strategy, which a config can play or solve.

    `function(observations, masks)` gets batches of all the states that have a choice, and returns
    a legal action for each: the same again if it is asked again.
    """
    graph = Graph(rules, "score")
    has_choice = (graph.counts > 1).reshape(-1, graph.slots)
    has_choice[:, graph.choosing] = graph.dice == CHOSEN
    states = np.flatnonzero(has_choice)
    actions = np.full(len(graph.counts), -1)
    actions[graph.counts == 1] = graph.legal[graph.firsts[graph.counts == 1]]
    for first in range(0, len(states), BATCH):
        batch = states[first : first + BATCH]
        actions[batch] = _ask(function, graph, batch)
    last = states[(len(states) - 1) // BATCH * BATCH :]
    if len(last) and (_ask(function, graph, last) != actions[last]).any():
        raise ConfigError("the function chose other actions when asked again; make it greedy")

    entries = []
    for position, row in enumerate(actions.reshape(-1, graph.slots).tolist()):
        dice = int(graph.dice[position])
        dice = row[graph.choosing] - graph.stop - 1 if dice == CHOSEN else dice
        slots = [slot for slot in graph.slots_of[dice] if row[slot] >= 0]
        moves = {str(graph.rolls[slot][1]): [graph.moves[row[slot]]] for slot in slots}
        if graph.open[position] is not None:
            entries.append({"open": graph.open[position], "one_die": bool(dice), "moves": moves})
    head = {"kind": "chips-policy", "format": 1, "game": "chips", "seat": 1, "rules": graph.rules}
    own_name: str = getattr(function, "__name__", "agent")
    return Policy(own_name if name is None else name, (json.dumps(head | {"positions": entries}),))


gymnasium.register(
    "chips/Chips-v0",
    entry_point="chips.gym:ChipsEnv",
    vector_entry_point="chips.gym:ChipsVectorEnv",
)
