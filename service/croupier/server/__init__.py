"""Processes: gunicorn, its workers, and the private Redis."""
