"""What players read, in their own language."""
