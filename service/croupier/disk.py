"""Whether the private Redis's disk has room."""

import os
from pathlib import Path

ROOM_BYTES = 128 * 1024  # for the largest commit
ROOM_TO_RESUME_BYTES = 2 * ROOM_BYTES


def is_full(folder: Path, room: int = ROOM_BYTES) -> bool:
    try:
        disk = os.statvfs(folder)
    except OSError:  # the folder may be out of reach for now
        return False
    free = disk.f_bavail if os.geteuid() else disk.f_bfree
    return disk.f_blocks > 0 and free * disk.f_frsize < room  # some file systems have no size
