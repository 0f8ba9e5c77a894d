"""WebSocket clients for tests: a third party's, and one that sends whatever bytes it is given."""

import json
import socket
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side
from websockets.sync.client import connect

from tests.support.spec import committed_spec

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}


def connected(url, path, **more):
    """Whatever the server sends is kept until it is asked for, and no ping is sent unasked."""
    options = {"proxy": None, "ping_interval": None, "max_size": None, "max_queue": None, "close_timeout": 1}
    return connect(f"ws{url.removeprefix('http')}{path}/socket", open_timeout=20, **options, **more)


class _Client:
    """Every message that it receives is checked against the spec. `events` has those of all updates."""

    close_code = None

    def __init__(self):
        self.events, self.table, self.heartbeats = [], None, 0

    def next(self):
        """None once the server has closed the socket."""
        if (text := self.receive()) is None:
            return None
        message = json.loads(text)
        committed_spec().validate("SocketMessage", message)
        self.heartbeats += message["type"] == "heartbeat"
        if message["type"] == "update":
            self.events += message["update"]["events"]
            self.table = message["update"]["table"]
        return message

    def next_of(self, *types):
        for message in iter(self.next, None):
            if message["type"] in types:
                return message
            assert message["type"] in ("update", "heartbeat"), message
        raise AssertionError(f"the socket closed with {self.close_code}")

    def answer(self):
        return self.next_of("reply", "problem")

    def move(self, action, key=None, **body):
        self.send({"id": action, "action": action, "key": key, "body": body})
        answer = self.answer()
        assert answer["id"] == action
        return answer

    def until(self, version):
        while not self.table or self.table["version"] < version:
            self.next_of("update")
        return self.events

    def ending(self):
        """The codes of the problems that are still to come, and then the close's."""
        return [*(it["problem"]["code"] for it in iter(self.next, None) if "problem" in it), self.close_code]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()


class Socket(_Client):
    """The `websockets` package's client. With no `who`, it has yet to send its first message."""

    def __init__(self, party, *who, origin=None, **opening):
        super().__init__()
        self.connection = connected(party.api.url, party.path, origin=origin).__enter__()
        if who:
            self.send({"token": party.tokens[who[0]], **opening})

    def send(self, message):
        self.connection.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def receive(self):
        try:
            return self.connection.recv(45)
        except ConnectionClosed as closed:
            self.close_code = closed.rcvd and closed.rcvd.code
            return None


class RawSocket(_Client):
    """It reads only when asked to, and answers nothing."""

    def __init__(self, party, *who, receive_buffer=None, **opening):
        super().__init__()
        self.connection, self.pongs = socket.socket(), []
        if receive_buffer:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.connection.settimeout(45)
        self.connection.connect(("127.0.0.1", urlsplit(party.api.url).port))
        headers = "".join(f"{name}: {value}\r\n" for name, value in UPGRADE.items())
        self.write(f"GET {party.path}/socket HTTP/1.1\r\nHost: x\r\n{headers}\r\n".encode())
        head = b""
        while b"\r\n\r\n" not in head:
            head += (more := self.connection.recv(4096))
            assert more
        head, _, rest = head.partition(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 101 "), head
        self._protocol, self._frames = Protocol(Side.CLIENT, max_size=None), []
        self._protocol.receive_data(rest)
        if who:
            self.send({"token": party.tokens[who[0]], **opening})

    def write(self, data):
        self.connection.sendall(data)

    def send(self, message):
        self.write(text_frame(message))

    def receive(self):
        while True:
            self._frames = self._frames or self._protocol.events_received()
            if not self._frames:
                if not (data := self.connection.recv(1 << 16)):
                    return None
                self._protocol.receive_data(data)
            elif (next_frame := self._frames.pop(0)).opcode is Opcode.PONG:
                self.pongs.append(bytes(next_frame.data))
            elif next_frame.opcode is Opcode.CLOSE:
                self.close_code = int.from_bytes(next_frame.data[:2])
                return None
            elif next_frame.opcode is not Opcode.PING:
                return bytes(next_frame.data)


def frame(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def text_frame(message):
    return frame(Opcode.TEXT, json.dumps(message).encode())


def refused(answer):
    """The status and code of a socket's refusal."""
    return answer["problem"]["status"], answer["problem"]["code"]
