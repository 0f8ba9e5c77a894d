"""Runs the benchmarks and prints their figures as Markdown. Use a quiet Linux machine."""

import argparse
import os
import platform
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from tests.bench import apps, bots, engine, hands, memory, moves, pictures

BENCHMARKS = {
    "moves": moves,
    "apps": apps,
    "memory": memory,
    "engine": engine,
    "hands": hands,
    "bots": bots,
    "pictures": pictures,
}

parser = argparse.ArgumentParser(prog="./run bench", description=__doc__, allow_abbrev=False)
parser.add_argument("--python", help="use this Python; ./run gives it a virtual environment in .tools")
parser.add_argument("--only", choices=BENCHMARKS, action="append", help="run this benchmark; may be repeated")
parser.add_argument("--repeats", type=int, default=5, help="times to measure each side (default: 5)")
parser.add_argument("--brief", action="store_true", help="of moves, only sockets, streams and their peer")
parser.add_argument("--smoke", action="store_true", help="a tiny run, whose figures mean nothing")
parser.add_argument("--chart", type=Path, help="write the CPU chart to this SVG file")
options = parser.parse_args()
options.repeats = 1 if options.smoke else options.repeats


def said_by(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


is_optimised = "--enable-optimizations" in (sysconfig.get_config_var("CONFIG_ARGS") or "")
print(
    f"{platform.python_implementation()} {platform.python_version()}, built"
    f" {'with' if is_optimised else 'without'} profile-guided optimisation."
    f" Redis {said_by('redis-server', '--version')[2].removeprefix('v=')},"
    f" Node {said_by('node', '--version')[0].removeprefix('v')}, {os.cpu_count()} cores."
)
for name in options.only or BENCHMARKS:
    with tempfile.TemporaryDirectory() as folder:
        BENCHMARKS[name].run(options, Path(folder))
