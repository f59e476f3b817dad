"""The positions of a run's battles, in bulk."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from muster._encoding import Encoding
from muster._native import Export
from muster._types import PathOrName

Positions = dict[str, NDArray[Any]]


def positions(run: PathOrName, *, masks: bool = False, threads: int | None = None, version: int = 1) -> Positions:
    """Every position of a tournament's battles in which an order was given, as arrays with a row for each.

    `run` is the tournament's `Results` or its folder. The arrays are `observation`, as the `side` to move saw it; the
    `action` that it took; its `outcome`, which is 1, 0 or -1; the number of the `game`; and with `masks`, the
    `action_mask`. `version` is that of the `Encoding`. A log that does not verify raises `CheckFailed`.
    """
    export = Export(run, threads)
    return _arrays(export, Encoding(export.rules(), version=version), export.read(None), masks)


def iter_positions(
    run: PathOrName, rows: int = 10_000, *, masks: bool = False, threads: int | None = None, version: int = 1
) -> Iterator[Positions]:
    """As `positions`, for a run that would not fit in memory: in parts of whole games, each of about so many `rows`."""
    if rows < 1:
        raise ValueError(f"rows must be at least 1, not {rows}")
    export = Export(run, threads)
    encoding = Encoding(export.rules(), version=version)
    while count := export.read(rows):
        yield _arrays(export, encoding, count, masks)


def _arrays(export: Export, encoding: Encoding, rows: int, with_masks: bool) -> Positions:
    observations = encoding._empty_observations(rows)
    masks = encoding._empty_masks(rows) if with_masks else None
    actions = np.empty(rows, np.int64)
    outcomes = np.empty(rows, np.int8)
    sides = np.empty(rows, np.int8)
    games = np.empty(rows, np.int64)
    export.write(observations, masks, actions, outcomes, sides, games)
    arrays: Positions = {
        "observation": observations,
        "action": actions,
        "outcome": outcomes,
        "side": sides,
        "game": games,
    }
    return arrays if masks is None else {**arrays, "action_mask": masks}
