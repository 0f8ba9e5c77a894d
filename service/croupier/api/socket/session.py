"""One WebSocket, from its first message to its close. Its moves go through the same code as HTTP's."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from gevent.event import Event
from marshmallow import Schema
from websockets.frames import CloseCode

from croupier.api.http import bodies, problems
from croupier.api.http.credentials import Credentials
from croupier.api.http.languages import language_at
from croupier.api.moves.sent import MoveForm, SentMove
from croupier.api.socket.frames import Closed, Frames
from croupier.api.socket.messages import LONGEST_ID, SocketMessage, SocketMove, SocketOpening
from croupier.config.apps import App
from croupier.following.follower import Follower
from croupier.following.readers import Reader, Readers, Viewer
from croupier.following.wire import SocketWire
from croupier.greenlets import give_way
from croupier.monitoring.served import Served
from croupier.referee import tokens
from croupier.referee.referee import Referee
from croupier.referee.splicing import Spliced
from croupier.referee.tokens import Viewpoint
from croupier.store.records import HOST_HOLDER
from croupier.store.store import Store
from croupier_engine.bounds import built
from croupier_engine.refusal import Refusal, TryLater, invalid

OPENING_SECONDS = 5
# Until its first message a socket counts as a spectator. If there is no room for one, it has only this long.
_UNPLACED_SECONDS = 1
_PINGS_MISSED = 2  # after which a socket stays open, but no longer makes its seat connected
_MOVE_FIELDS = frozenset(SocketMove.__struct_fields__)
_PING = {"type": "ping"}
_encode = msgspec.json.Encoder().encode
_HEARTBEAT = _encode(SocketMessage("heartbeat"))


class SocketServices(NamedTuple):
    """What all of a worker's sockets share."""

    store: Store
    readers: Readers
    referee: Referee
    credentials: Credentials
    opening_schema: Schema
    forms: Mapping[str, Sequence[MoveForm]]  # by action


class Session:
    def __init__(self, services: SocketServices, viewer: Viewer, wire: SocketWire, request_id: str) -> None:
        self._services, self._viewer, self._wire, self._request_id = services, viewer, wire, request_id
        self._frames = Frames(wire)
        self._unanswered_pings = 0

    def run(self) -> None:
        with suppress(OSError):
            try:
                self._follow(self._opening())
            except Closed:
                pass
            except OSError:  # the client has gone or stalled, which is no fault to log
                return
            except Exception as error:
                refusal = problems.as_refusal(error, self._request_id)
                self._refuse(None, refusal)
                self._frames.close(_close_code(refusal))
            self._wire.flush()

    def _opening(self) -> SocketOpening:
        readers, woken = self._services.readers, Event()
        place: Reader | TryLater
        try:
            place = readers.admit(self._viewer)
        except TryLater as no_room:
            place = no_room
        until = time.monotonic() + (OPENING_SECONDS if isinstance(place, Reader) else _UNPLACED_SECONDS)
        try:
            while (opening := self._read_opening(woken.is_set())) is None:
                woken.clear()
                self._wire.flush()
                self._wire.watch(woken.set)
                if not woken.wait(max(until - time.monotonic(), 0)) or time.monotonic() > until:
                    detail = f"Send the first message within {OPENING_SECONDS} seconds."
                    raise place if isinstance(place, TryLater) else Refusal("request_timeout", detail)
            return opening
        finally:
            if isinstance(place, Reader):
                readers.release(place)
            self._wire.unwatch()

    def _read_opening(self, may_read: bool) -> SocketOpening | None:
        while (message := self._frames.next_message(may_read)) is not None:
            may_read = False
            try:
                sent = bodies.read_json(message)
            except Refusal as unreadable:
                self._refuse(None, unreadable)
            else:
                if sent != _PING:
                    opening: SocketOpening = bodies.load(self._services.opening_schema, sent)
                    return opening
                self._frames.send(_HEARTBEAT)
            give_way()
        return None

    def _follow(self, opening: SocketOpening) -> None:
        services = self._services
        credential = services.credentials.of_token(opening.token and opening.token.strip())
        address = None if isinstance(credential, App) else self._viewer.address
        viewpoint = Viewpoint(credential, opening.seat, opening.external_id)
        self._viewer = self._viewer._replace(
            viewpoint=viewpoint, address=address, wants_layout=opening.layout
        )
        follower = Follower(services.store, services.readers, self._viewer, opening.after, opening.check)
        reader = follower.listen(self._send_update)
        try:
            self._send_update(follower.opening())
            while True:
                self._answer_messages(follower, reader)
                for update in follower.updates():
                    self._send_update(update) if update else self._beat(follower)
                    del update  # an idle socket should hold no table
                    self._wire.flush()
        finally:
            follower.close()

    def _beat(self, follower: Follower) -> None:
        """Only a ping can tell that a client has vanished behind a proxy, which still takes what is sent."""
        follower.set_present(self._unanswered_pings < _PINGS_MISSED)
        self._unanswered_pings += 1
        self._frames.send(_HEARTBEAT)
        self._frames.ping()

    def _answer_messages(self, follower: Follower, reader: Reader) -> None:
        message = self._frames.next_message(may_read=reader.is_interrupted)
        while message is not None:
            if self._wire.is_draining:
                self._frames.close(CloseCode.SERVICE_RESTART)
                raise Closed
            self._answer(follower, message)
            if (message := self._frames.next_message(may_read=False)) is not None:
                self._wire.flush()
                give_way()
        self._unanswered_pings = 0
        follower.set_present(True)
        # Whatever else has come is read only after every other connection has had its turn.
        reader.watch()

    def _answer(self, follower: Follower, message: bytes) -> None:
        credential, move_id = self._viewer.viewpoint.credential, None
        app = credential.name if isinstance(credential, App) else None
        served = Served(self._request_id, "SOCKET", table_id=self._viewer.table_id, app=app)
        try:
            sent = bodies.read_json(message)
            if sent == _PING:
                self._frames.send(_HEARTBEAT)
                return
            move_id = _id_in(sent)
            move = _move_in(sent)
            forms = self._forms(move.action)
            served.operation = forms[0].operation_id
            with follower:
                version = self._make(forms, move)
        except Exception as error:
            refusal = problems.as_refusal(error, self._request_id)
            served.code = refusal.code
            served.record(self._refuse(move_id, refusal))
            self._catch_up(follower, 0)
            return
        served.record(200)
        fault = self._catch_up(follower, version)
        if fault:
            self._refuse(move_id, fault)
        else:
            self._frames.send(_encode(SocketMessage("reply", move_id, version=version)))

    def _catch_up(self, follower: Follower, version: int) -> TryLater | None:
        """Sends pending updates between moves. A socket that is never idle would otherwise get none, and
        would not notice that its token had died."""
        try:
            for update in follower.catch_up(version):
                self._send_update(update)
        except TryLater as outage:
            return outage
        return None

    def _forms(self, action: str) -> Sequence[MoveForm]:
        if action not in self._services.forms:
            raise Refusal(
                "not_found", "There is no such action. A table's `actions` list those that are open."
            )
        return self._services.forms[action]

    def _make(self, forms: Sequence[MoveForm], sent: SocketMove) -> int:
        viewer, body = self._viewer, {} if sent.body is None else sent.body
        credential, seat, external_id = viewer.viewpoint
        if tokens.holder_of(credential) in (HOST_HOLDER, tokens.APP) and _names_no_seat(body):
            body = body | {"seat": seat, "external_id": external_id}
        done = SentMove(forms, body).make(
            self._services.referee, viewer.table_id, credential, viewer.address, _as_in_a_header(sent.key)
        )
        return done.page.snapshot.table.version

    def _send_update(self, update: Spliced) -> None:
        self._frames.send(b'{"type":"update","update":%b}' % update.json)

    def _refuse(self, move_id: str | None, refusal: Refusal) -> int:
        problem = problems.problem(
            refusal, lambda: language_at(self._services.referee, self._viewer.table_id, refusal)
        )
        self._frames.send(_encode(SocketMessage("problem", move_id, problem=problem)))
        return problem.status


def _id_in(sent: Any) -> str | None:
    """The message's `id`, even if the rest is invalid, so that its client can tell which was refused."""
    given = sent.get("id") if isinstance(sent, dict) else None
    return given[:LONGEST_ID].encode(errors="replace").decode() if isinstance(given, str) else None


def _move_in(sent: Any) -> SocketMove:
    if not isinstance(sent, dict):
        raise invalid("body", "Send a JSON object, in braces.")
    try:
        move = msgspec.convert(sent, SocketMove)
        is_sound = len(move.id) <= LONGEST_ID and sent.keys() <= _MOVE_FIELDS
    except (msgspec.ValidationError, UnicodeError):
        is_sound = False
    if is_sound:
        return move
    # This is slower, and words the refusal.
    return built(SocketMove, {bodies.safe_name(name): value for name, value in sent.items()})


def _names_no_seat(body: object) -> bool:
    return isinstance(body, dict) and body.get("seat") is None and body.get("external_id") is None


def _as_in_a_header(key: str | None) -> str:
    """The key as WSGI would give it from a header, in Latin-1, so that it matches one sent over HTTP."""
    return (key or "").encode(errors="replace").decode("latin-1").strip()


def _close_code(refusal: Refusal) -> int:
    if isinstance(refusal, TryLater):
        return CloseCode.TRY_AGAIN_LATER
    return CloseCode.INTERNAL_ERROR if refusal.code == "internal_error" else CloseCode.POLICY_VIOLATION
