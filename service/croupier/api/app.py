"""Puts one worker's application together."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from flask import Flask, Request
from werkzeug.routing import MapAdapter

from croupier.api.http.credentials import Credentials
from croupier.api.http.languages import language_of_request
from croupier.api.http.middleware import Middleware, note_route
from croupier.api.http.problems import handle_errors
from croupier.api.http.unparsed import refuse_unparsed
from croupier.api.moves.over_http import HttpMoves
from croupier.api.moves.sent import MoveForm
from croupier.api.openapi import spec
from croupier.api.openapi.operations import Routes
from croupier.api.openapi.schemas import Schemas
from croupier.api.routes import actions, apps, following, games, health, rounds, seats, tables
from croupier.api.routes.pages import add_pages
from croupier.api.routes.picture import add_picture
from croupier.api.routes.play_page import add_play_page
from croupier.api.socket.messages import SocketMove, SocketOpening
from croupier.api.socket.session import SocketServices
from croupier.api.socket.upgrade import Sockets
from croupier.apps.webhooks.messages import Webhook
from croupier.config.settings import Config
from croupier.services import Services
from croupier_engine.refusal import Refusal


class _App(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Routes by path and method alone. Flask's would refuse an odd `Host`, and treat WebSocket routes
        apart."""
        return (
            self.url_map.bind("", path_info=request.path, default_method=request.method) if request else None
        )


class Application(NamedTuple):
    flask: Flask
    spec: Callable[[], bytes]
    tasks: list[Callable[[], None]]  # each to be run for ever, in a greenlet of its own
    refuse_unparsed: Callable[[Refusal], bytes]


def create_app(config: Config, restore_metrics: Callable[[], None] = lambda: None) -> Application:
    """Connects to Redis only when it is first needed."""
    services, credentials, schemas = Services(config), Credentials(config), Schemas()
    app = _App("croupier", static_folder=None)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    app.url_value_preprocessor(note_route)

    # Moves get their operation ids last, so that a game cannot take a core route's.
    by_action: dict[str, list[MoveForm]] = {}
    first, last = _core_routes(schemas, services, credentials, config, by_action)
    by_action |= actions.forms_by_action(schemas, {name for it in (*first, *last) for name in it.operations})
    by_path = actions.forms_by_path(by_action)
    routes = [*first, actions.routes(schemas, by_path), *last]
    with_moves = HttpMoves(app.wsgi_app, by_path, services.referee, credentials)
    app.wsgi_app = Middleware(with_moves, config.cors_origins)  # type: ignore[method-assign]

    messages = [schemas.request(SocketOpening), schemas.reply(SocketMove), schemas.reply(Webhook)]
    schemas.settle_names()
    for blueprint in routes:
        app.register_blueprint(blueprint)
    # Written when it is first asked for, since that takes a while and most workers never need it.
    document = cache(partial(spec.document, routes, messages))
    handle_errors(app, partial(language_of_request, services.referee, credentials))

    def before_metrics() -> None:
        restore_metrics()
        services.measure()

    add_pages(app, document, config.metrics_keys, before_metrics)
    add_play_page(app, services.limits, credentials)
    return Application(app, document, services.tasks, partial(refuse_unparsed, config.cors_origins))


def _core_routes(
    schemas: Schemas,
    services: Services,
    credentials: Credentials,
    config: Config,
    by_action: Mapping[str, Sequence[MoveForm]],
) -> tuple[list[Routes], list[Routes]]:
    """The routes that come before the moves' in the spec, and those that come after."""
    store, readers, referee = services.store, services.readers, services.referee
    for_sockets = SocketServices(
        store, readers, referee, credentials, schemas.request(SocketOpening)(), by_action
    )
    of_tables = tables.routes(schemas, referee, credentials)
    add_picture(of_tables, referee, services.limits, services.drawer, credentials)
    first = [games.routes(schemas), of_tables, seats.routes(schemas, referee, credentials)]
    last = [
        following.routes(schemas, store, readers, credentials, Sockets(for_sockets, credentials, config)),
        rounds.routes(schemas, services.past_rounds, credentials),
        apps.routes(schemas, services.listing, services.feeds, services.quick_match, credentials),
        health.routes(schemas, services.readiness),
    ]
    return first, last
