"""The battles behind every environment."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from muster._encoding import Encoding, Observation
from muster._native import Batch
from muster._types import PathOrName
from muster._warnings import warn_caller

Armies = Literal["drawn", "same"] | Sequence[str | None]
IllegalRule = Literal["forfeit", "raise"]
Info = dict[str, Any]

RENDER_MODES = ["ansi", "human"]
RENDER_METADATA = {"render_modes": RENDER_MODES, "render_fps": 1}
SELF_PLAY = "self"
MOST_BATTLES = 1_000_000
MOST_OBSERVED_BYTES = 4 << 30
# Every figure is a whole number of 64 bits.
LARGEST_FIGURE = 2.0**63


class StepResult(NamedTuple):
    """What a reset or a step leaves, with a row for each battle."""

    observations: Observation
    sides: NDArray[np.int8]
    rewards: NDArray[np.float64]
    are_over: NDArray[np.bool_]
    are_forfeited: NDArray[np.bool_]


class Battles:
    """A batch of battles, whose methods take and give what the environments' do."""

    def __init__(
        self,
        count: int,
        encoding: Encoding,
        *,
        opponent: PathOrName,
        side: int | None,
        armies: Armies,
        illegal: IllegalRule,
        threads: int,
        render_mode: str | None,
    ) -> None:
        most = min(MOST_BATTLES, MOST_OBSERVED_BYTES // (4 * encoding.observation_length + encoding.action_count))
        if not isinstance(count, int | np.integer):
            raise TypeError(f"num_envs, the first argument, must be a whole number, not {count!r}")
        if not 1 <= count <= most:
            raise ValueError(f"with these rules, num_envs must be from 1 to {most}, not {count}")
        if illegal not in ("forfeit", "raise"):
            raise ValueError(f"illegal must be 'forfeit' or 'raise', not {illegal!r}")
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        if opponent is None:
            raise TypeError(f"opponent must be a built-in bot or {SELF_PLAY!r}, not None")
        bot = None if opponent == SELF_PLAY else opponent
        if bot is None and side is not None:
            raise ValueError("in self-play the agent has both sides; drop side")
        self.count = count
        self.encoding = encoding
        self.batch = Batch(encoding.rules, count, bot, side, threads)
        self.illegal = illegal
        self.render_mode = render_mode
        self.has_warned = False
        self.set_armies(armies)

    def set_armies(self, armies: Armies) -> None:
        if armies == "drawn":
            self.batch.set_armies([None, None])
        elif armies == "same":
            self.batch.set_armies(None)
        elif isinstance(armies, list | tuple) and [isinstance(army, str | None) for army in armies] == [True, True]:
            self.batch.set_armies(list(armies))
        else:
            example = ("40 Archer, Mage", None)
            raise ValueError(f"armies must be 'drawn', 'same' or a pair such as {example}, not {armies!r}")

    def observation_space(self) -> spaces.Space[Any]:
        figures = spaces.Box(-LARGEST_FIGURE, LARGEST_FIGURE, (self.encoding.observation_length,), np.float32)
        mask = spaces.Box(0, 1, (self.encoding.action_count,), np.int8)
        return spaces.Dict({"observation": figures, "action_mask": mask})

    def reset(
        self, seeds: Sequence[int | None], options: dict[str, Any] | None = None, chosen: ArrayLike | None = None
    ) -> StepResult:
        """Begins all the battles anew, or the `chosen` ones. One without a seed has the next of its sequence."""
        if options and "armies" in options:
            self.set_armies(options["armies"])
        flags = [True] * self.count if chosen is None else np.asarray(chosen, bool).tolist()
        return self._advance(self.batch.reset, flags, seeds)

    def step(self, actions: object) -> StepResult:
        given = np.asarray(actions)
        if given.dtype.kind not in "iu" or given.ndim != 1:
            shown = given.tolist()[0] if given.ndim == 1 and self.count == given.size == 1 else actions
            raise TypeError(f"an action is a whole number, and each environment takes one; not {shown!r}")
        numbers = np.ascontiguousarray(given, np.int64)
        if self.illegal == "raise":
            self.batch.check(numbers)
        result = self._advance(self.batch.step, numbers)
        if not self.has_warned and result.are_forfeited.any():
            self.has_warned = True
            cause = self.batch.forfeit(int(result.are_forfeited.argmax()))
            warn_caller(f"an illegal action forfeits its battle, so choose from action_mask: {cause}")
        return result

    def _advance(self, change: Any, *arguments: object) -> StepResult:
        observations = self.encoding._empty_observations(self.count)
        masks = self.encoding._empty_masks(self.count)
        results = change(*arguments, observations, masks)
        if self.render_mode == "human":
            print(*map(self.batch.battle, range(self.count)), sep="\n")
        return StepResult({"observation": observations, "action_mask": masks}, *results)

    def render(self, index: int) -> str | None:
        """Under "human" there is nothing to do, since each reset and step has printed the boards."""
        return str(self.batch.battle(index)) if self.render_mode == "ansi" else None


def row_of(observations: Observation, index: int) -> Observation:
    """A copy, which does not keep the whole batch alive."""
    return {key: array[index].copy() for key, array in observations.items()}
