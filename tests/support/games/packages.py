"""Games as packages: built and installed by pip, or just as an installer leaves them."""

import ast
import os
import shutil
import subprocess
import sys

import croupier_engine
from tests.support.servers import ROOT, environment


def with_games(folder, **entry_points):
    """The variables with which `croupier` finds those games under the entry-point group."""
    metadata = folder / "site" / "some_games-1.0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: some-games\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in entry_points.items()]
    (metadata / "entry_points.txt").write_text("\n".join(["[croupier.games]", *lines]))
    return finding(metadata.parent, ROOT)


def finding(*folders):
    return {"PYTHONPATH": os.pathsep.join(map(str, folders))}


def install(package, folder):
    """Has pip build a copy of the package in that folder, and returns where it is installed."""
    source = shutil.copytree(package, folder / "source")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", "-qq", *offline]
    subprocess.run([*pip, "--target", folder / "site", source], check=True)
    return folder / "site"


def python_with(site, *arguments):
    command, variables = [sys.executable, *arguments], environment() | finding(site)
    done = subprocess.run(command, cwd=site, env=variables, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_own_tests(site, path):
    """Calls each test in the file, with no test runner to import, and returns how many there were."""
    script = (
        "import runpy, sys; sys.modules['pytest'] = None;"
        f"tests = runpy.run_path({str(path)!r});"
        "print(len([test() for name, test in tests.items() if name.startswith('test_')]))"
    )
    return int(python_with(site, "-c", script))


def private_imports(folder):
    """What its modules import, besides each other, the standard library and the engine's exported names."""
    names = set()
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                names |= {it.name for it in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names |= {f"{node.module}.{it.name}" for it in node.names}
    names -= {f"croupier_engine.{name}" for name in croupier_engine.__all__}
    return {name for name in names if name.partition(".")[0] not in sys.stdlib_module_names}
