"""Streams, sockets and long polls that follow a table."""
