"""The `croupier` command."""

import argparse
import difflib
import os
import sys
from importlib.metadata import version

from croupier import logs
from croupier.config import PREFIX, CannotStart, Config, read_config, variables
from croupier.server.serve import serve


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="croupier", description="A referee for party card games.")
    parser.add_argument("--version", action="version", version=version("croupier"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("spec", help="print the OpenAPI document")
    flags = commands.add_parser(
        "serve", help="run the server", epilog=f"Settings can also be variables: {', '.join(variables())}."
    )
    flags.add_argument("--host", help=f"the address to listen on (default: {Config.host})")
    flags.add_argument("--port", help=f"the port, or 0 for any that is free (default: {Config.port})")
    flags.add_argument("--workers", metavar="N", help=f"worker processes (default: {Config.workers})")
    flags.add_argument("--redis-url", metavar="URL", help="Redis 7 or later (default: start a private one)")
    flags.add_argument(
        "--data-dir", metavar="DIR", help=f"for the private Redis (default: ./{Config.data_dir})"
    )
    return parser


def _warn_of_typos() -> None:
    """Only a warning, because orchestrators set variables of their own with the same prefix."""
    known = [variable.removeprefix(PREFIX) for variable in variables()]
    for name in (variable.removeprefix(PREFIX) for variable in os.environ if variable.startswith(PREFIX)):
        if name not in known and (close := difflib.get_close_matches(name, known, n=1, cutoff=0.8)):
            logs.log.warning("%s%s is not a setting. Did you mean %s%s?", PREFIX, name, PREFIX, close[0])


def main() -> None:
    arguments = _parser().parse_args()
    if arguments.command == "spec":
        from croupier.api.app import create_app  # late, for the reason that `serve` gives
        from croupier.api.spec import spec_as_json

        sys.stdout.buffer.write(spec_as_json(create_app(Config()).spec))
        return
    try:
        config = read_config(vars(arguments), os.environ)
        logs.use_json(config.log_level)
        _warn_of_typos()
        serve(config)
    except CannotStart as reason:
        sys.exit(f"croupier: {reason}")
