"""The one path that a move takes, whether it came over HTTP or on a socket."""
