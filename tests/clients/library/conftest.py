import json
import shutil
from pathlib import Path

import pytest

from tests.clients.programs import output
from tests.support.manual import blocks
from tests.support.servers import ROOT


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """A folder outside the checkout, with the programs, and the library installed as its guide says."""
    folder = tmp_path_factory.mktemp("app")
    (folder / "package.json").write_text(json.dumps({"private": True}))
    (installing,) = blocks("docs/guides/client-library.md", "sh")
    quiet = {f"npm_config_{name}": "false" for name in ("audit", "fund", "update_notifier")}
    output("bash", "-euc", installing, cwd=folder, CLONE=ROOT, npm_config_offline="true", **quiet)
    shutil.copytree(Path(__file__).with_name("programs"), folder, dirs_exist_ok=True)
    return folder
