"""The folder that a tournament or an experiment has written."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, SupportsIndex

from muster._native import Battle, Realm, game_of_run, read_table
from muster._scratch import ScratchFolder
from muster._types import PathOrName

Table = list[dict[str, Any]]

# These hold names or prose, which stay text even where all of them look like numbers.
TEXT_COLUMNS = re.compile(
    r"(player|race|hero)[12]|bot|opponent|name|race|unit|ability|feature|subject|variant|object|building|target"
    r"|personality|(best|worst)_against|error_output"
)
NUMBER_TYPES: list[tuple[re.Pattern[str], Callable[[str], object]]] = [
    (re.compile(r"-?\d+", re.ASCII), int),
    (re.compile(r"-?\d+(\.\d+)?(e[+-]?\d+)?", re.ASCII), float),
]


class Results:
    """The results in a folder. Each of its CSV files is an attribute: `standings.csv` is `results.standings`.

    A table is a list of dicts, one for each row, so `pandas.DataFrame(results.standings)` takes it as it is. Numbers
    are numbers, and an empty cell is None.
    """

    def __init__(self, folder: PathOrName) -> None:
        # A scratch folder lasts only while something holds it.
        self._folder = folder if isinstance(folder, ScratchFolder) else Path(folder).absolute()
        self.tables = sorted(path.stem for path in self.folder.iterdir() if path.suffix == ".csv")
        """The names of the tables."""
        self.text = ""
        """What the command would have printed."""
        self.notes: list[str] = []
        """What it would have said besides, on standard error."""

    @property
    def folder(self) -> Path:
        """Where the files are. Without `out`, they are removed together with this object."""
        return Path(self._folder)

    def __getattr__(self, name: str) -> Table:
        tables = vars(self).get("tables", [])
        if name not in tables:
            raise AttributeError(f"these results have no table {name}; they have {', '.join(tables) or 'none'}")
        columns = read_table(self.folder / f"{name}.csv")
        names = [column[0] for column in columns]
        values = (_typed(column[0], column[1:]) for column in columns)
        table = [dict(zip(names, row, strict=True)) for row in zip(*values, strict=True)]
        setattr(self, name, table)
        return table

    def game(self, number: SupportsIndex, commands: SupportsIndex | None = None) -> Battle | Realm:
        """A tournament's game, by its number in `games`, after all its commands or the first so many."""
        return game_of_run(self.folder, number, commands)

    def __fspath__(self) -> str:
        return str(self.folder)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __str__(self) -> str:
        return self.text or repr(self)

    def __repr__(self) -> str:
        return f"<muster.Results in {self.folder}, with {', '.join(self.tables) or 'no tables'}>"


def _typed(column: str, cells: list[str]) -> list[object]:
    """The cells as the narrowest type that fits them all."""
    if column == "winner":
        # As a game gives it.
        return [int(cell) if cell.isdecimal() else cell for cell in cells]
    filled = set(cells) - {""}
    fitting = (convert for pattern, convert in NUMBER_TYPES if all(map(pattern.fullmatch, filled)))
    convert = str if TEXT_COLUMNS.fullmatch(column) else next(fitting, str)
    values = {cell: convert(cell) for cell in filled}
    return [values.get(cell) for cell in cells]
