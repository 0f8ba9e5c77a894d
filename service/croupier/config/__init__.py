"""The settings, from flags and the environment."""
