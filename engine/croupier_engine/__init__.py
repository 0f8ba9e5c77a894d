"""The rules of the games, as pure functions. Time and seeds arrive as arguments."""
