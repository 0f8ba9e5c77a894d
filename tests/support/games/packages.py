"""Games as an installer leaves them, without the wait for one."""

import os
import subprocess

from tests.support.servers import CROUPIER, ROOT, environment


def croupier_with(folder, **entry_points):
    """The `croupier` command, with those games under the entry-point group."""
    metadata = folder / "site" / "some_games-1.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: some-games\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in entry_points.items()]
    (metadata / "entry_points.txt").write_text("\n".join(["[croupier.games]", *lines]))
    return croupier_finding(metadata.parent, ROOT)


def croupier_finding(*folders):
    return ("env", f"PYTHONPATH={os.pathsep.join(map(str, folders))}", *CROUPIER)


def run(*command, folder):
    return subprocess.run(
        command, cwd=folder, env=environment(port=0), capture_output=True, text=True, timeout=120
    )
