"""What each caller is shown of a table and of its past rounds."""
