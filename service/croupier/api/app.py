"""Puts one worker's application together."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from apispec import APISpec
from flask import Flask
from flask_cors import CORS

from croupier.api.observing import observe
from croupier.api.pages import add_pages
from croupier.api.problems import handle_errors
from croupier.api.routes import actions, events, games, health, seats, tables
from croupier.api.schemas import Schemas
from croupier.api.spec import Api
from croupier.config import Config
from croupier.live.clock import Clock
from croupier.live.readers import Readers
from croupier.referee.tables import Referee
from croupier.store.link import Link
from croupier.store.tables import Store
from croupier.store.topology import Topology


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func  # nothing here is async, and flask-smorest asks several times a request


class Application(NamedTuple):
    flask: Flask
    spec: APISpec
    clock: Clock


def create_app(config: Config) -> Application:
    """Connects to Redis only when it is first needed."""
    topology = Topology(config.redis_url or "")
    store = Store(Link(topology))
    referee = Referee(store, config)
    clock = Clock(store, referee)
    referee.commits.on_deadline = clock.expect

    app = _App("croupier", static_folder=None)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    observe(app)
    handle_errors(app)
    anywhere = "*" in config.cors_origins
    CORS(
        app,
        # As exact patterns, since flask-cors takes the brackets of an IPv6 address for a pattern anyway.
        origins="*" if anywhere else [re.compile(re.escape(origin) + "$") for origin in config.cors_origins],
        send_wildcard=anywhere,
        expose_headers=["Date", "Retry-After", "X-Request-ID"],
        max_age=7200,
    )

    api, schemas = Api(app), Schemas()
    for routes in (
        games.routes(schemas),
        tables.routes(schemas, referee, config),
        seats.routes(schemas, referee, config),
        actions.routes(schemas, referee),
        events.routes(schemas, store, Readers(topology, config)),
        health.routes(schemas, store),
    ):
        api.register_blueprint(routes)
    add_pages(app, api.spec)
    return Application(app, api.spec, clock)
