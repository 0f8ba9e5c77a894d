"""A table of any game: its seats, rounds, ledger, turns and views.

`changes` has every change, as `(now, table, ...) -> Outcome` or a `Refusal`. `views` has every reading.
"""
