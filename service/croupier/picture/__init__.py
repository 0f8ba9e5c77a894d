"""A layout as a PNG. A worker imports only `drawer.py`, and the rest runs in a process of its own."""
