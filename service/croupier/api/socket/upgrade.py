"""Upgrades a request to a WebSocket."""

from flask import Response, request
from websockets.datastructures import Headers
from websockets.http11 import Request
from websockets.server import ServerProtocol

from croupier.api.http.credentials import Credentials
from croupier.api.socket.session import Session, SocketServices
from croupier.config.settings import Config
from croupier.following.wire import SocketWire
from croupier.monitoring.served import SERVED
from croupier.referee.tokens import Viewpoint
from croupier_engine.refusal import Refusal, invalid

_HANDSHAKE_HEADERS = ("Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version")


class Sockets:
    def __init__(self, services: SocketServices, credentials: Credentials, config: Config) -> None:
        self._services, self._credentials, self._origins = services, credentials, config.cors_origins

    def upgrade(self, table_id: str) -> Response:
        if "Authorization" in request.headers:
            detail = "A socket takes no Authorization header. Send the token in its first message."
            raise invalid("Authorization", detail)
        self._check_origin()
        viewer = self._credentials.viewer(table_id, Viewpoint(None))
        wire, accept, request_id = viewer.wire, _accept_key(), request.environ[SERVED].request_id
        if not isinstance(wire, SocketWire):
            raise Refusal(
                "upgrade_required", "This server has no sockets. Use `stream`, or run `croupier serve`."
            )

        wire.take_over()
        headers = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Accept": accept}
        response = Response(status="101 Switching Protocols", headers=headers)  # Werkzeug would use capitals
        del response.headers["Content-Type"]
        # By the time that the reply is closed, its head is sent and the request is no longer needed.
        response.call_on_close(request.environ.clear)
        response.call_on_close(Session(self._services, viewer, wire, request_id).run)
        return response

    def _check_origin(self) -> None:
        """A browser applies no CORS to a socket, so the server must."""
        origin = request.headers.get("Origin", "*").lower()
        is_own = origin.partition("://")[2] == request.headers.get("Host", "").lower()
        if "Origin" in request.headers and not ("*" in self._origins or origin in self._origins or is_own):
            raise Refusal(
                "forbidden", "That Origin is neither this server's own nor in CROUPIER_CORS_ORIGINS."
            )


def _accept_key() -> str:
    """Checks the handshake, and returns the `Sec-WebSocket-Accept` that answers it."""
    given = {name: request.headers[name] for name in _HANDSHAKE_HEADERS if name in request.headers}
    is_plain = request.method == "GET" and all(
        value.isascii() and value.isprintable() for value in given.values()
    )
    reply = ServerProtocol().accept(Request(request.path, Headers(given if is_plain else {})))
    if reply.status_code != 101:
        raise Refusal(
            "upgrade_required", "This route is a WebSocket, of version 13. Ask to upgrade, or use `stream`."
        )
    return reply.headers["Sec-WebSocket-Accept"]
