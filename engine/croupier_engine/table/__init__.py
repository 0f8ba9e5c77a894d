"""A table of any game: its seats, rounds, ledger, turns and views.

Every change is a function in `changes`. It takes `(now, table, ...)`, and returns an `Outcome` or raises a
`Refusal`. Everything that callers read is in `views`.
"""
