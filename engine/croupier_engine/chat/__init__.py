"""Moves in words: reading what a player typed, and writing buttons that read back.

All of it works from an action's inputs and its move's `words`, so it serves any game.
"""
