"""The manual's pages, for tests that run their examples."""

import os
import re
import shutil
import subprocess

import pytest

from tests.support.servers import ROOT

EXAMPLES = ROOT / "docs" / "examples"


def page(name):
    return (ROOT / name).read_text()


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def run_shell(script, url="", folder=None):
    if missing := [tool for tool in ("curl", "jq", "redis-cli") if tool in script and not shutil.which(tool)]:
        pytest.skip(f"needs {missing}")
    command = ["bash", "-euo", "pipefail", "-c", script.replace("http://localhost:8000", url)]
    environment = os.environ | {"NO_PROXY": "127.0.0.1"}
    return subprocess.run(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
