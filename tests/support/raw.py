"""Streams on bare sockets, for when there are thousands or one must stall."""

import socket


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
