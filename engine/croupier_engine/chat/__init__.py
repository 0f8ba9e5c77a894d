"""Moves in words: parses what a player typed, and makes buttons whose texts parse back to their moves.

It works only from an action's inputs and its move's `words`, so it serves any game.
"""
