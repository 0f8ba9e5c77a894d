"""The use cases: load a table, let the engine decide, commit, and say what happened."""
