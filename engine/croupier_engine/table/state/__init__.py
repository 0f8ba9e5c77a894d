"""What a table holds, who is calling, and what can be read straight from the table."""
