"""Delivering an app's changes to its URL, at least once and in order for each table."""
