"""A running server's own folder, for its workers' metrics and a short path to the private Redis.

A cleaner of temporary files may remove any of it at any time, so all of it can be put back.
"""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

# On a disk that filled up, a worker would be killed for touching a new page of its metrics.
_IN_MEMORY = "/dev/shm"


class Scratch:
    def __init__(self) -> None:
        in_memory = not os.environ.get("TMPDIR") and os.access(_IN_MEMORY, os.W_OK)
        self.folder = Path(tempfile.mkdtemp(prefix="croupier-", dir=_IN_MEMORY if in_memory else None))
        self._owner = self.folder.stat().st_uid
        self._links: dict[Path, Path] = {}
        self._held: dict[Path, int] = {}

    def link(self, name: str, target: Path) -> Path:
        self._links[self.folder / name] = target
        self.restore()
        return self.folder / name

    def hold(self, pattern: str) -> None:
        """Keeps the matching files open. This process goes on writing to them through a mapping even if they
        are removed."""
        self._held = {path: os.open(path, os.O_RDONLY) for path in self.folder.glob(pattern)}

    def restore(self) -> None:
        """Puts back whatever has been removed. A held file comes back as a copy, which each call brings up to
        date."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self.folder.lstat().st_uid != self._owner:
            raise PermissionError(f"Another user has taken the place of {self.folder}")
        for link, target in self._links.items():
            with suppress(FileExistsError):
                link.symlink_to(target)
        for path, held in self._held.items():
            original = os.fstat(held)
            if not (path.exists() and os.path.samestat(path.stat(), original)):
                copy = path.with_suffix(".copy")
                copy.write_bytes(os.pread(held, original.st_size, 0))
                copy.replace(path)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
