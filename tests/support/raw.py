"""Bare sockets, for when there are thousands, or one must stall, trickle or vanish."""

import ctypes
import http.client
import socket
import struct
import sys

import pytest

_SO_ATTACH_FILTER = 26
_DROP_EVERYTHING = struct.pack("HBBI", 0x06, 0, 0, 0)  # one BPF instruction: return 0


def connect(server, seconds=30):
    return socket.create_connection(("127.0.0.1", server.port), timeout=seconds)


def read_reply(connection):
    """Its `body` has been read."""
    reply = http.client.HTTPResponse(connection)
    reply.begin()
    reply.body = reply.read()
    return reply


def vanish(connection):
    """The kernel drops all that arrives for it, unanswered, as when a phone loses its signal."""
    if sys.platform != "linux":
        pytest.skip("needs Linux's socket filters")
    program = ctypes.create_string_buffer(_DROP_EVERYTHING)
    try:
        connection.setsockopt(
            socket.SOL_SOCKET, _SO_ATTACH_FILTER, struct.pack("HP", 1, ctypes.addressof(program))
        )
    except OSError as error:
        pytest.skip(f"cannot filter a socket here: {error}")


def raw_stream(server, party, who=None, receive_buffer=None):
    connection = socket.socket()
    if receive_buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", server.port))
    token = f"Authorization: Bearer {party.tokens[who]}\r\n" if who else ""
    connection.sendall(f"GET {party.path}/stream HTTP/1.1\r\nHost: x\r\n{token}\r\n".encode())
    return connection


def read_until(connection, marker):
    received = b""
    while marker not in received:
        more = connection.recv(1 << 16)
        assert more, "the stream ended"
        received = received[-100:] + more
