"""Hands, betting and pots. Nothing here knows of the Good, the Bad or the Ugly."""
