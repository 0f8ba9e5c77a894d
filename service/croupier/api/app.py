"""Puts one worker's application together."""

from collections.abc import Callable
from typing import Any, NamedTuple

from apispec import APISpec
from flask import Flask, Request
from werkzeug.routing import MapAdapter

from croupier.api.edge import Edge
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

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """No route depends on the host or builds a URL, so neither is parsed."""
        return (
            self.url_map.bind("", path_info=request.path, default_method=request.method) if request else None
        )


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
    handle_errors(app)
    app.wsgi_app = Edge(app.wsgi_app, config.cors_origins)  # type: ignore[method-assign]

    api, schemas = Api(app), Schemas()
    for routes in (
        games.routes(schemas),
        tables.routes(schemas, referee, config),
        seats.routes(schemas, referee, config),
        actions.routes(schemas, referee),
        events.routes(schemas, store, Readers(topology, store, config)),
        health.routes(schemas, store),
    ):
        api.register_blueprint(routes)
    add_pages(app, api.spec)
    return Application(app, api.spec, clock)
