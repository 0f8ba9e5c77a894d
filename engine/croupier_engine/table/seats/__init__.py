"""People and bots: joining, leaving, bans, claims, the waiting list and the ledger."""
