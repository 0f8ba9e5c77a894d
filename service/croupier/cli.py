"""The `croupier` command. Each subcommand imports what only it needs, so that the others start quickly."""

import argparse
import difflib
import gc
import os
import sys
from importlib.metadata import version
from pathlib import Path

from croupier.config.apps import app_variables
from croupier.config.settings import Config, read_config, variables
from croupier.config.variables import PREFIX, CannotStart
from croupier.monitoring import logs
from croupier_engine.registry import BadGame, register_installed


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="croupier", description="A referee for party card games.")
    parser.add_argument("--version", action="version", version=version("croupier"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("spec", help="print the OpenAPI document")
    texts = commands.add_parser("catalogues", help="update a game's translations from its source")
    texts.add_argument("packages", metavar="FOLDER", type=Path, nargs="+", help="a package's folder")
    suite = commands.add_parser("conformance", help="play a game at random, and check what it promises")
    suite.add_argument("game", metavar="GAME", help="an installed game's id, or module:NAME")
    suite.add_argument("--tables", metavar="N", type=int, help="how many tables to play (default: 100)")
    suite.add_argument(
        "--patience", metavar="N", type=int, help="the most moves of a round or a match (default: 2000)"
    )
    suite.add_argument("--seed", metavar="N", type=int, default=0, help="of the first table (default: 0)")
    _add_tables(commands.add_parser("tables", help="list, show or close any table"))
    spread = commands.add_parser("spread", help="spread the shards evenly over a Redis Cluster's primaries")
    spread.add_argument("--redis-url", metavar="URL", help="the Cluster's (default: CROUPIER_REDIS_URL)")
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


def _add_tables(parser: argparse.ArgumentParser) -> None:
    verbs = parser.add_subparsers(dest="verb", required=True)
    listing = verbs.add_parser("list", help="print a line for each table, newest first")
    listing.add_argument("--app", metavar="NAME", help="only this app's")
    showing = verbs.add_parser("show", help="print a table's seats and latest events, with no hidden card")
    closing = verbs.add_parser("close", help="delete a table, as its host could")
    for verb in (showing, closing):
        verb.add_argument("table", metavar="TABLE", help="its id or join code")
    for verb in (listing, showing, closing):
        verb.add_argument("--redis-url", metavar="URL", help="the server's (default: its private Redis)")
        verb.add_argument("--data-dir", metavar="DIR", help=f"the server's (default: ./{Config.data_dir})")


def _warn_of_typos() -> None:
    """Only a warning, because orchestrators set variables of their own with the same prefix."""
    known = [variable.removeprefix(PREFIX) for variable in (*variables(), *app_variables(os.environ))]
    for name in (variable.removeprefix(PREFIX) for variable in os.environ if variable.startswith(PREFIX)):
        if name not in known and (close := difflib.get_close_matches(name, known, n=1, cutoff=0.8)):
            logs.log.warning("%s%s is not a setting. Did you mean %s%s?", PREFIX, name, PREFIX, close[0])


def _print_spec(arguments: argparse.Namespace) -> None:
    from croupier.api.app import create_app

    register_installed()
    sys.stdout.buffer.write(create_app(Config()).spec())


def _update_catalogues(arguments: argparse.Namespace) -> None:
    from croupier import catalogues

    packages = [folder for folder in arguments.packages if not catalogues.is_page(folder)]
    if wrong := [folder for folder in packages if not (folder / "__init__.py").is_file()]:
        raise CannotStart(f"{wrong[0]} is not a package's folder: it has no __init__.py.")
    for package in arguments.packages:
        for language, lacking in catalogues.update(package).items():
            print(f"{package / 'locale' / language}.po: {lacking} to translate")


def _check_game(arguments: argparse.Namespace) -> None:
    from croupier_conformance.command import report
    from croupier_conformance.suite import PATIENCE, TABLES

    tables = TABLES if arguments.tables is None else arguments.tables
    patience = PATIENCE if arguments.patience is None else arguments.patience
    if tables < 1 or patience < 1:
        raise CannotStart(f"{'--tables' if tables < 1 else '--patience'} must be at least 1.")
    if not report(arguments.game, tables, arguments.seed, patience):
        sys.exit(1)


def _manage_tables(arguments: argparse.Namespace) -> None:
    from gevent import monkey

    config = read_config(vars(arguments), os.environ)
    monkey.patch_all()  # the store is written for gevent, which must come before Redis's client
    from croupier.admin.tables import run

    register_installed()
    run(config, arguments)


def _spread_shards(arguments: argparse.Namespace) -> None:
    from croupier.admin.spread import run

    run(read_config(vars(arguments), os.environ).redis_url)


def _serve(arguments: argparse.Namespace) -> None:
    config = read_config(vars(arguments), os.environ)
    register_installed()
    from croupier.server.serve import serve

    with logs.as_json(config.log_level):
        _warn_of_typos()
        serve(config)


def main() -> None:
    # Imports and requests make many objects and almost no cycles, so the usual collections find nothing.
    gc.set_threshold(50_000)
    arguments = _parser().parse_args()
    commands = {
        "spec": _print_spec,
        "catalogues": _update_catalogues,
        "conformance": _check_game,
        "tables": _manage_tables,
        "spread": _spread_shards,
        "serve": _serve,
    }
    try:
        commands[arguments.command](arguments)
    except (CannotStart, BadGame) as reason:
        sys.exit(f"croupier: {reason}")
    finally:
        gc.freeze()  # or Python would search every object for cycles on its way out
