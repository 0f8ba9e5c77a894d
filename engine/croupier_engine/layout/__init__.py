"""What lies on a table, as data that any screen can draw."""
