"""Croupier installed outside the checkout, with only what its package declares."""

import subprocess
import sys
from random import Random

import pytest

from tests.support.api import Api
from tests.support.servers import ROOT, Server
from tests.support.story import STUD

pytestmark = pytest.mark.stack


def a_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def a_git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [a_wheel, a_git_url])
def test_it_plays_a_game_and_serves_its_pages_when_installed_from(tmp_path, source):
    programs = tmp_path / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    pins = ROOT / "requirements" / "serve.txt"
    subprocess.run(
        [programs / "pip", "install", "-qq", "-c", pins, source(tmp_path)], check=True, cwd=tmp_path
    )

    with Server(tmp_path, [programs / "croupier"]) as server:
        api = Api(server.url)
        assert api.table(game=STUD).start().play_out(Random(0))["status"] == "finished"
        for page in ("/docs", "/docs/swagger-ui-bundle.js", "/openapi.json", "/play", "/metrics"):
            assert api.get(page).status_code == 200
