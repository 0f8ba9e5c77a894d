"""Talking to one Redis, a Sentinel or a Cluster: connections, key names and running scripts."""
