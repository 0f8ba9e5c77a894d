"""Croupier installed outside the checkout, with only what its package declares."""

import subprocess
import sys
import tomllib
from random import Random

import pytest
from packaging.requirements import Requirement

from tests.support.api import Api, code
from tests.support.engine.story import STUD
from tests.support.servers import ROOT, Server

pytestmark = pytest.mark.stack


def a_wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def a_git_url(folder):
    return f"git+{ROOT.as_uri()}"


def install(folder, *arguments):
    programs = folder / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "-qq", *arguments], check=True, cwd=folder)
    return programs / "croupier"


def assert_it_works(folder, program):
    with Server(folder, [program]) as server:
        api = Api(server.url)
        party = api.table(game=STUD)
        with party.stream("Ann", after=0) as stream:
            table = party.start().play_out(Random(0))
            assert table["status"] == "finished"
            assert stream.until(table["version"]) == party.log()
        assert code(api.post("/v1/tables", {"game": STUD, "players": [{}]})) == (422, "invalid_request")
        assert code(api.http.get(api.url, headers={"Cookie": "x" * 9000})) == (431, "head_too_large")
        for page in (
            "/docs",
            "/docs/swagger-ui-bundle.js",
            "/play",
            "/play/client/package.json",
            "/play/client/spec.d.ts",
            "/metrics",
            "/readyz",
        ):
            assert api.get(page).status_code == 200
        assert api.get("/openapi.json").json()["paths"].keys() >= {"/v1/tables", "/v1/join"}
    assert '"level":"error"' not in server.log


@pytest.mark.parametrize("source", [a_wheel, a_git_url])
def test_it_plays_a_game_and_serves_its_pages_when_installed_from(tmp_path, source):
    pins = ROOT / "requirements" / "serve.txt"
    assert_it_works(tmp_path, install(tmp_path, "-c", pins, source(tmp_path)))


def test_it_works_with_the_lowest_version_of_each_declared_dependency(tmp_path):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lowest = []
    for requirement in map(Requirement, declared):
        bounds = [it.version for it in requirement.specifier if it.operator in (">=", "==", "~=")]
        assert bounds, f"{requirement} needs a lowest version, and one that was released"
        lowest.append(f"{requirement.name}=={bounds[0]}\n")
    (tmp_path / "lowest.txt").write_text("".join(lowest))
    assert_it_works(tmp_path, install(tmp_path, "-c", "lowest.txt", a_wheel(tmp_path)))
