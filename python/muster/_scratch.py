"""A temporary folder that belongs to an object."""

import os
import shutil
import tempfile
import weakref
from pathlib import Path


class ScratchFolder:
    """It is removed when nothing refers to it any more. A pickle holds its files, and unpickling makes a new one."""

    def __init__(self, files: dict[str, bytes] | None = None) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="muster-"))
        weakref.finalize(self, _remove, self.path, os.getpid())
        for name, content in (files or {}).items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_bytes(content)

    def __fspath__(self) -> str:
        return str(self.path)

    def __reduce__(self) -> tuple[type, tuple[dict[str, bytes]]]:
        files = (path for path in self.path.rglob("*") if path.is_file())
        return ScratchFolder, ({path.relative_to(self.path).as_posix(): path.read_bytes() for path in files},)


def _remove(path: Path, owner: int) -> None:
    # A fork has the object too, and must leave the folder to its parent.
    if os.getpid() == owner:
        shutil.rmtree(path, ignore_errors=True)
