"""The operator's commands, which work on Redis itself and need no token."""
