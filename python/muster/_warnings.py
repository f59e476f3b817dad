"""Warnings that name the user's line, however deep in the package they arise."""

import sys
import warnings
from types import FrameType


def warn_caller(message: str) -> None:
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_globals.get("__name__", "").startswith("muster."):
        frame = frame.f_back
        level += 1
    warnings.warn(message, stacklevel=level)
