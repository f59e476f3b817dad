"""Positions as arrays, and orders as numbers."""

import math
from typing import Any, NamedTuple, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from muster import _native
from muster._native import Battle, Rules
from muster._types import Overrides, RulesSource

Observation = dict[str, NDArray[Any]]
# An array of numpy, torch or the like.
Array = TypeVar("Array", bound=Any)


class Plane(NamedTuple):
    """The actions that differ only in the cell that their order ends in."""

    verb: str
    """Move, Attack or Cast."""
    slot: int | None
    """That of the piece that acts, or None for a spell of the hero's."""
    spell: int | None
    """The spell's place in its caster's list."""
    target: int | None
    """For a spell that sends a piece somewhere: that piece's slot, counting the enemy's after one's own."""


class Encoding:
    """How the battles of one ruleset become observations, and their orders actions.

    A model that was trained with one `version` keeps working with it in later releases. The default stays 1.
    """

    def __init__(self, rules: RulesSource = "classic", *, overrides: Overrides | None = None, version: int = 1) -> None:
        if version != _native.ENCODING_VERSION:
            raise ValueError(f"this muster has only version {_native.ENCODING_VERSION} of the encoding, not {version}")
        self.version = version
        self.rules = Rules(rules, overrides=overrides)
        self._native = _native.Encoding(self.rules)
        sections = self._native.sections()
        self.action_count = self._native.action_count()
        """The actions run from 0 to one less than this."""
        self.planes = [Plane(*fields) for fields in self._native.planes()]
        """After Pass, Wait and Defend, each of these has an action for every cell, row by row."""
        self.shapes = {name: tuple(shape) for name, shape, _figures in sections}
        """The sections of an observation in their order, each with the shape that `split` gives it."""
        self.figures = {name: figures for name, _shape, figures in sections if figures}
        """The names along the last axis of each section."""
        self.observation_length = sum(map(math.prod, self.shapes.values()))

    def observe(self, battle: Battle, side: SupportsIndex | None = None) -> Observation:
        """The `observation` and the `action_mask` of a side, by default the one to move."""
        if side is None:
            side = battle.to_move or 1
        observation, mask = self._native.observe(battle, side)
        return {"observation": observation, "action_mask": mask}

    def action(self, battle: Battle, command: str) -> int:
        """The number of a legal order."""
        return self._native.action(battle, command)

    def command(self, battle: Battle, action: SupportsIndex) -> str:
        """The order that a legal action stands for."""
        return self._native.command(battle, action)

    def split(self, observation: Array) -> dict[str, Array]:
        """Each section of an observation, or of a batch of them, in its own shape. It takes torch's tensors too."""
        *batch, length = observation.shape
        if length != self.observation_length:
            raise ValueError(f"an observation has {self.observation_length} figures, not {length}")
        sections = {}
        start = 0
        for name, shape in self.shapes.items():
            end = start + math.prod(shape)
            sections[name] = observation[..., start:end].reshape((*batch, *shape))
            start = end
        return sections

    def _empty_observations(self, rows: int) -> NDArray[np.float32]:
        return np.empty((rows, self.observation_length), np.float32)

    def _empty_masks(self, rows: int) -> NDArray[np.int8]:
        return np.empty((rows, self.action_count), np.int8)

    def __getstate__(self) -> tuple[Rules, int]:
        return self.rules, self.version

    def __setstate__(self, state: tuple[Rules, int]) -> None:
        rules, version = state
        Encoding.__init__(self, rules, version=version)

    def __repr__(self) -> str:
        sizes = f"{self.observation_length} figures and {self.action_count} actions"
        return f"<muster.Encoding {self.version} of {self.rules.name!r}, with {sizes}>"
