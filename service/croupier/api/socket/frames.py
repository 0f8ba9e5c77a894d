"""Whole messages in and out of a WebSocket. The `websockets` package parses, and a wire does the I/O."""

from collections import deque

from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import Protocol, Side, State

from croupier.following.wire import SocketWire

MOST_MESSAGE_BYTES = 17 * 1024
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)


class Closed(Exception):
    """The socket has ended, and nothing more may be sent."""


class Frames:
    def __init__(self, wire: SocketWire) -> None:
        self._wire = wire
        self._protocol = Protocol(Side.SERVER, max_size=MOST_MESSAGE_BYTES)
        self._frames: deque[Frame] | None = None  # read, and not yet handled
        self._partial = b""
        self._is_text = False

    def next_message(self, may_read: bool) -> bytes | None:
        """The next whole message, or None if there is none yet. It reads the wire at most once, and never
        waits."""
        if not self._frames and may_read:
            self._read()
        while self._frames:
            frame = self._frames.popleft()
            self._is_text = self._is_text if frame.opcode is Opcode.CONT else frame.opcode is Opcode.TEXT
            self._partial += frame.data
            if frame.fin:
                message, self._partial = self._partial, b""
                return self._checked(message)
        self._frames = None  # an empty deque is most of a kilobyte
        if self._protocol.state is not State.OPEN:
            self._send_replies()
            raise Closed
        return None

    def _checked(self, message: bytes) -> bytes:
        if not self._is_text:
            return message
        try:
            message.decode()
        except UnicodeDecodeError:
            self.close(CloseCode.INVALID_DATA)
            raise Closed from None
        return message

    def _read(self) -> None:
        data = self._wire.receive()
        if data == b"":
            if self._wire.is_draining:
                self.close(CloseCode.SERVICE_RESTART)
            raise Closed
        if data:
            self._protocol.receive_data(data)
            events = self._protocol.events_received()
            self._frames = deque([it for it in events if isinstance(it, Frame) and it.opcode in _DATA])
            if self._protocol.state is State.OPEN:
                self._send_replies()

    def _send_replies(self) -> None:
        """Sends what the protocol has queued: pongs, or a closing frame."""
        if replies := b"".join(self._protocol.data_to_send()):
            self._wire.push(replies)

    def send(self, json: bytes) -> None:
        self._wire.push(Frame(Opcode.TEXT, json).serialize(mask=False))

    def ping(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_ping(b"")
            self._send_replies()

    def close(self, code: int) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code)
        self._send_replies()
