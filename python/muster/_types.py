"""Names for the types of common arguments."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from muster._native import Rules

Json = dict[str, Any]
PathOrName = str | PathLike[str]
RulesSource = PathOrName | Json | Rules
Overrides = Mapping[str, object] | Sequence[str]
