"""Acting when a table's deadline comes: for a late player, a bot or a timer."""
