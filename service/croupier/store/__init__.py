"""What is stored for a table, and the scripts that read and write it."""
